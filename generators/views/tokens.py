"""A token for each figure that may stand on the table."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..model.character import Character
from ..model.encounter import Encounter
from ..model.saved_rules import SavedRules
from .icons import character_icon, creature_icon

_MAX_OF_ONE_KIND = 100  # As many as a card has counters for.


class Token(Struct, frozen=True):
    icon: str
    name: str
    number: str = ""  # Among several of one kind, in the order of their counters.
    is_character: bool = False
    entry: int | None = None


def _creature_tokens(rules: SavedRules, foe: Encounter, entry: int | None) -> Iterator[Token]:
    most_numerous = max(foe.members, key=lambda each: each.number or 0)  # Reinforcements are of its kind.
    for member in foe.members if foe.kind == "creature" else ():
        called = sum(reaction.number for reaction in foe.reaction) if member is most_numerous else 0
        count = min((member.number or len(member.hp) or 1) + called, _MAX_OF_ONE_KIND)
        icon = creature_icon(rules, member)
        for number in range(1, count + 1):
            yield Token(icon, member.name, str(number) if count > 1 else "", entry=entry)


def tokens_of(
    rules: SavedRules, figures: Iterable[tuple[int | None, Character | Encounter]]
) -> Iterator[Token]:
    """Yield the tokens of characters and of encounters, which come with the numbers of their entries."""
    for entry, figure in figures:
        if isinstance(figure, Character):
            yield Token(character_icon(rules, figure), figure.name, is_character=True, entry=entry)
        else:
            yield from _creature_tokens(rules, figure, entry)
