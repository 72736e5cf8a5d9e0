"""What a party and its foes have that a fight does not play."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from ..mechanics.attacks import feature_effects
from ..mechanics.gear import carrying_capacity, gear_of, load_of, magic_bonus
from ..model.character import Character, Feature
from ..model.rulebook import Special
from ..slots import fill
from ..words import lower_title
from .casters import playable_spells
from .setup import FightSetup

# A saved file does not say whose a feature is, so the built-in ones that do nothing in a fight are listed.
PEACEFUL = frozenset({"deft", "hale", "maker", "warded", "wary", "woodcraft"})
_SKILL_GROUPS = ("skill", "career")
_ONE_IS_PLAYED = ("self-heal", "mighty-blow", "damage-pool")  # Of several features that have the effect.


def not_counted(setup: FightSetup, party: Sequence[Character]) -> tuple[str, ...]:
    """Return the names of all that could matter in the fight but is not played, each once."""
    played = sum(len(playable_spells(setup, character)) for character in party)
    names = []
    if played < sum(len(character.spells) for character in party):
        words = setup.rules.words
        names.append(fill(words.other_magic, magic=lower_title(words.magic)) if played else words.magic)
    for character in party:
        names += _uncounted_of_character(setup, character)
    names += [
        _special_name(special)
        for each in setup.opponents
        for special in each.foe.specials
        if not _is_played(setup, special)
    ]
    return tuple(dict.fromkeys(names))


def _uncounted_of_character(setup: FightSetup, character: Character) -> Iterator[str]:
    rules = setup.rules
    effects = feature_effects(rules, character)
    played = [
        rule
        for rule in rules.features.values()
        if rule.effect in effects and setup.can_play(rule.effect)
        if rule.effect not in _ONE_IS_PLAYED or rule is effects[rule.effect][0]
    ]
    for feature in character.features:
        if rules.features.get(feature.id) not in played and _may_affect_fight(setup, feature):
            yield feature.name
    for item in character.gear:
        # Of a magic weapon or suit only the bonus is played, and not what else its text says.
        if magic_bonus(item) and (item.text or gear_of(rules, item).kind == "gear"):
            yield (
                item.name
                if gear_of(rules, item).kind == "gear"
                else fill(rules.words.but_for_bonus, name=item.name)
            )
        elif (gear := gear_of(rules, item)).kind == "weapon" and gear.uses:
            yield fill(rules.words.running_out, name=item.name)
    if 0 < carrying_capacity(rules, character.stats, character.gear) < load_of(rules, character.gear):
        yield rules.words.load


def _may_affect_fight(setup: FightSetup, feature: Feature) -> bool:
    rule = setup.rules.features.get(feature.id)
    if rule and rule.effect:
        return True
    if feature.id in PEACEFUL:
        # Help with a stat's tests may matter after all where the creature forces one.
        return any(
            re.search(rf"\b{re.escape(each.save)}\b", feature.text)
            for opponent in setup.opponents
            for each in opponent.saves
        )
    return feature.group not in _SKILL_GROUPS


def _is_played(setup: FightSetup, special: Special) -> bool:
    return special.save in setup.rules.stats if special.save else special.needs is not None


def _special_name(special: Special) -> str:
    return special.name or shorten(special.text, 40, placeholder="…").rstrip(".")
