"""What a party and its foes have that a fight does not play."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from ..results.character import Character, Feature
from ..rules.schema import Special
from ..views.combat import effects
from ..views.kit import capacity, gear_of, load_of, magic_bonus
from .muster import Muster

# A saved file does not say whose a feature is, so ours that do nothing in a fight are listed.
PEACEFUL = frozenset({"deft", "hale", "maker", "warded", "wary", "woodcraft"})
_SKILL_GROUPS = ("skill", "career")


def not_counted(muster: Muster, party: Sequence[Character]) -> tuple[str, ...]:
    names = [muster.book.words.magic] if any(character.spells for character in party) else []
    for character in party:
        names += _of_character(muster, character)
    names += [_name(special) for special in muster.foe.specials if not _is_played(muster, special)]
    return tuple(dict.fromkeys(names))


def _of_character(muster: Muster, character: Character) -> Iterator[str]:
    book = muster.book
    played = [rule for effect, (rule, _) in effects(book, character).items() if muster.plays(effect)]
    for feature in character.features:
        if book.features.get(feature.id) not in played and _bears(muster, feature):
            yield feature.name
    for item in character.gear:
        if magic_bonus(item) and gear_of(book, item).kind == "gear":
            yield item.name
    if 0 < capacity(book, character.stats, character.gear) < load_of(book, character.gear):
        yield "Load"


def _bears(muster: Muster, feature: Feature) -> bool:
    rule = muster.book.features.get(feature.id)
    if rule and rule.effect:
        return True
    if feature.id in PEACEFUL:
        # Help with a stat's tests may matter after all where the creature forces one.
        return any(re.search(rf"\b{re.escape(each.save)}\b", feature.text) for each in muster.saves)
    return feature.group not in _SKILL_GROUPS


def _is_played(muster: Muster, special: Special) -> bool:
    return special.save in muster.book.stats if special.save else special.needs is not None


def _name(special: Special) -> str:
    return special.name or shorten(special.text, 40, placeholder="…").rstrip(".")
