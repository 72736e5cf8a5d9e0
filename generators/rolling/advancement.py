"""Advancing a character by one level or one adventure."""

from msgspec.structs import replace

from ..mechanics import advancement_of, health_of
from ..model.character import Character
from ..model.entry import Streams
from ..model.rulebook import Rulebook
from ..words import join_words
from .abilities import specialty_spells, spells_at_level, take_talent


def streams_of(character: Character) -> Streams:
    """Return a character's streams. One written by hand has no seed, so its name is used."""
    return Streams(character.seed or character.name, character.rerolls)


def advance(rulebook: Rulebook, character: Character) -> tuple[Character, list[str]]:
    """Return the character one step on, and a report of what was rolled and gained."""
    streams = streams_of(character)
    level = character.level + 1
    health = health_of(rulebook)
    advancement = advancement_of(rulebook)
    values, gain = health.gain_level(character.class_, character.values, streams("class", "health", level))
    step = advancement.step(character, streams("class", "adventure", level))
    report = [gain, *step.report]

    stats = dict(character.stats)
    stream = streams("stats", level)
    for stat, attempts in step.attempts.items():
        stats[stat], outcome = advancement.raise_stat(stat, stats[stat], attempts, stream)
        report.append(outcome)
    values = health.follow_stats(values, character.stats, stats)
    report += health.describe_changes(character.values, values)

    features, talent = take_talent(rulebook, character.features, streams("talents", level))
    if talent:
        report.append(f"Took {talent}")

    stream = streams("spells", level)
    character_class = rulebook.classes.get(character.class_ or "")
    casting = character_class.casting if character_class else None
    spells = spells_at_level(rulebook, casting, character.spells, level, stream)
    spells = specialty_spells(rulebook, step.specialties, spells, stream)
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
