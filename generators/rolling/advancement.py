"""Advancing a character by one level or one adventure."""

from msgspec.structs import replace

from ..mechanics import advancement_of, health_of
from ..mechanics.training import specialty_rule
from ..model.character import Character
from ..model.entry import Streams
from ..model.rulebook import Rulebook
from ..words import join_words
from .abilities import specialty_spells, spells_at_level, take_talent
from .choices import Choices


def streams_of(character: Character) -> Streams:
    """Return a character's streams. One written by hand has no seed, so its name is used."""
    return Streams(character.seed or character.name, character.rerolls)


def with_favored_stat(rulebook: Rulebook, character: Character, choices: Choices) -> Character:
    """Return the character with the stat that was chosen among the class's. It lasts until another is."""
    character_class = rulebook.classes.get(character.class_ or "")
    if advancement_of(rulebook).raises_specialties or character_class is None:
        return character
    open_ones = [stat for stat in choices.stats if stat in character_class.may_favor]
    choices.stats[:] = open_ones[1:]  # The class's fixed ones need no choosing.
    return replace(character, favored=open_ones[0]) if open_ones else character


def _chosen_gains(rulebook: Rulebook, character: Character, choices: Choices) -> dict[str, str]:
    """Take from the choices as many stats as one step has room for, each with its specialty to raise."""
    gains: dict[str, str] = {}

    def take(stat: str, specialty: str) -> bool:
        fits = stat not in gains and len(gains) < rulebook.advancing.stats_per_adventure
        if fits:
            gains[stat] = specialty
        return fits

    if not advancement_of(rulebook).raises_specialties:
        return gains
    for each in character.specialties:
        rule = specialty_rule(rulebook, each)
        effects = rulebook.spells.get(rule.spells, {}).values()
        named = [key for key in choices.specialties if rulebook.specialties[key].name == each.name]
        is_needed = any(spell in effects and (spell.level or 0) > each.level for spell in choices.spells)
        if (
            (named or is_needed)
            and each.level < rulebook.training.most
            and take(each.stat, each.name)
            and named
        ):
            choices.specialties.remove(named[0])
    choices.stats[:] = [stat for stat in choices.stats if not take(stat, "")]
    return gains


def advance(
    rulebook: Rulebook, character: Character, choices: Choices | None = None
) -> tuple[Character, list[str]]:
    """Return the character one step on, and a report of what was rolled and gained."""
    choices = choices or Choices()
    streams = streams_of(character)
    level = character.level + 1
    health = health_of(rulebook)
    advancement = advancement_of(rulebook)
    values, gain = health.gain_level(character.class_, character.values, streams("class", "health", level))
    step = advancement.step(
        character, streams("class", "adventure", level), _chosen_gains(rulebook, character, choices)
    )
    report = [gain, *step.report]

    stats = dict(character.stats)
    stream = streams("stats", level)
    for stat, attempts in step.attempts.items():
        stats[stat], outcome = advancement.raise_stat(stat, stats[stat], attempts, stream)
        report.append(outcome)
    values = health.follow_stats(values, character.stats, stats)
    report += health.describe_changes(character.values, values)

    features, talent = take_talent(rulebook, character.features, streams("talents", level), choices.talents)
    if talent:
        report.append(f"Took {talent}")

    stream = streams("spells", level)
    character_class = rulebook.classes.get(character.class_ or "")
    casting = character_class.casting if character_class else None
    spells = spells_at_level(rulebook, casting, character.spells, level, stream, choices.spells)
    spells = specialty_spells(rulebook, step.specialties, spells, stream, choices.spells)
    if learned := [spell.name for spell in spells if spell not in character.spells]:
        report.append(f"Learned {join_words(learned)}")

    advanced = replace(
        character,
        level=level,
        stats=stats,
        values=values,
        features=features,
        specialties=step.specialties,
        spells=spells,
    )
    return advanced, [line for line in report if line]
