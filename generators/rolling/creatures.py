"""Finding the creatures of the bestiary: by name, or those that suit a level and a habitat."""

from collections.abc import Collection

from ..chance import dice
from ..errors import OptionError, Problem, mention
from ..model.rulebook import Creature
from ..rules import Rules
from ..rules.tones import suits_tone
from ..words import find_id, slug


def find_creature(rules: Rules, name: str) -> str:
    """Return the id of the creature with this id, name or plural."""
    creatures = rules.world.creatures
    if name in creatures:
        return name
    ids_by_name = {
        spelling: key
        for key, creature in creatures.items()
        for spelling in (slug(creature.name), slug(creature.plural))
        if spelling
    }
    return ids_by_name.get(slug(name)) or find_id("creature", name, creatures)


def find_habitat(rules: Rules, name: str | None) -> str:
    """Return a habitat's id. With no name, it is the first that the rules have."""
    habitats = rules.rulebook.encounters.habitats
    return habitats[0] if name is None else find_id("habitat", name, habitats)


def hd_range_for(rules: Rules, level: int) -> range:
    """Return the Hit Dice that suit a level."""
    rule = rules.rulebook.encounters
    return range(max(1, level - rule.hd_below), level + rule.hd_above + 1)


def hd_gap(creature: Creature, wanted: range) -> int:
    """Return by how many Hit Dice a creature misses a range, or 0 if it can be in it."""
    hd = dice(creature.hd)
    return max(0, hd.low - wanted.stop + 1, wanted.start - hd.high)


def lives_in(creature: Creature, habitat: str) -> bool:
    """A creature that names no habitat lives in all."""
    return not creature.habitats or habitat in creature.habitats


def suitable_creatures(
    rules: Rules, level: int, habitat: str, among: Collection[str] = (), excluded: Collection[str] = ()
) -> list[str]:
    """Return the ids of the creatures that suit the level, the habitat and, if any does, the tone.

    Those `among` take the place of the habitat's, if any of them suits the level.
    """
    creatures, wanted = rules.world.creatures, hd_range_for(rules, level)
    of_level = [key for key, each in creatures.items() if not hd_gap(each, wanted) and key not in excluded]
    suitable = (
        [key for key in of_level if key in among]
        or [key for key in of_level if lives_in(creatures[key], habitat)]
        or [key for key in _nearest_creatures(rules, wanted, habitat, among) if key not in excluded]
    )
    if not suitable:
        cause = f"No creature of the {habitat} suits level {level}, but for those that are left out."
        hint = f"Try another {mention('habitat')} or {mention('level')}, "
        hint += f"or name one with {mention('creature')}."
        raise OptionError(Problem(cause, hint, code="no-creature"))
    return [key for key in suitable if suits_tone(creatures[key], rules.tone)] or suitable


def _nearest_creatures(rules: Rules, wanted: range, habitat: str, among: Collection[str]) -> list[str]:
    """Return the creatures here whose HD come nearest to those wanted, which a small bestiary may lack."""
    creatures = rules.world.creatures
    if not creatures:
        hint = "Add one as [creatures.ID] in a rules file, or add a file named bestiary.csv."
        raise OptionError("These rules have no creatures.", hint=hint)
    gaps = {
        key: hd_gap(each, wanted)
        for key, each in creatures.items()
        if key in among or lives_in(each, habitat)
    }
    if not gaps:
        hint = f"Try another {mention('habitat')}, or add this one to a creature's habitats."
        raise OptionError(f"No creature lives in the {habitat}.", hint=hint)
    least = min(gaps.values())
    return [key for key, gap in gaps.items() if gap == least]
