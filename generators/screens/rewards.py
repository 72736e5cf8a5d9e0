"""What comes after an adventure: a new level with its choices, and a picker of things to give."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..editing.characters import category_of, learnable
from ..editing.gifts import giftable
from ..errors import HackpressError, collecting_notes
from ..jobs.editing import all_coins, things_in
from ..jobs.leveling import level_up_asking
from ..kinds import kind_of
from ..kinds.parties import as_party
from ..model.character import Character
from ..model.document import Characters, Document
from ..names import Named
from ..rolling.offers import questions
from .actions import Json, action
from .changing import change
from .files import saved_rolls
from .open_rolls import OpenRoll
from .roll_view import Showing
from .workspace import Workspace

_MAX_LOOT_FILES = 8
_MAX_FROM_A_FILE = 100
_LEARNED = {"spell": "Spells", "talent": "Talents and features", "specialty": "Specialties"}


@action("character.questions")
def level_questions(workspace: Workspace, file: str, index: int) -> Json:
    """Return what a player may decide at their next level."""
    with workspace.rolls.holding(file) as roll:
        party = as_party(roll.document)
        character = party.characters[kind_of(party).places(party, [index])[0]]
        asked = questions(roll.rules, character)
    listed = [
        each._asdict() | {"alternatives": [one._asdict() for one in each.alternatives]} for each in asked
    ]
    return {"name": character.name, "questions": listed}


@action("character.level_up")
def level_up(
    workspace: Workspace, showing: Showing, indexes: tuple[int, ...] = (), choose: tuple[str, ...] = ()
) -> Json:
    report: list[str] = []

    def make(roll: OpenRoll) -> Document:
        party, gains = level_up_asking(as_party(roll.document), indexes, roll.rules, choose, None)
        report.extend(gains)
        return party

    return change(workspace, showing, make) | {"report": report}


def _group(title: str, how: str, things: Iterable[Named[Any]], prefix: str = "") -> Json:
    """`how` is the keyword of `document.edit` that takes a thing's `value`."""
    texts = {each.name: getattr(each.value, "text", "") for each in things}
    listed = [{"name": name, "text": text, "value": prefix + name} for name, text in texts.items()]
    return {"title": title, "how": how, "things": listed}


def _saved_loot(workspace: Workspace, but: str) -> Iterator[Json]:
    files = [name for name, kind in saved_rolls(workspace.folder).items() if kind != Characters.KIND]
    for name in [name for name in files if name != but][:_MAX_LOOT_FILES]:
        try:
            with collecting_notes():
                source = workspace.request().load(name)
        except HackpressError:
            continue  # It says what is wrong when it is opened.
        group = _group(f"From {name}", "give", things_in(source)[:_MAX_FROM_A_FILE], f"{name}#")
        if coins := all_coins(source):
            money = f"{coins:,} {source.rules.words.coins}"
            group["things"].insert(0, {"name": money, "text": "All of them.", "value": f"{name}#coins"})
        yield group


@action("document.gifts")
def gifts(workspace: Workspace, file: str, index: int) -> Json:
    """Return all that an entry can be given or taught, in groups."""
    with workspace.rolls.holding(file) as roll:
        document, rules, kind = roll.document, roll.rules, kind_of(roll.document)
    entry = kind.entries(document)[kind.places(document, [index])[0]]
    groups = [*_saved_loot(workspace, file)]
    groups += [_group(title, "give", things) for title, things in giftable(rules, "").items()]
    if isinstance(entry, Character):
        known = learnable(rules.rulebook, entry)
        for category, title in _LEARNED.items():
            some = [each for each in known if category_of(each.value) == category]
            groups.append(_group(title, "learn", some, f"{category}:"))
    return {"coins": rules.rulebook.words.coins, "groups": [each for each in groups if each["things"]]}
