"""Advancing a character by one level or one adventure."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..mechanics import advancement_of, health_of
from ..mechanics.casting import casting_of
from ..mechanics.training import specialty_rule
from ..mechanics.values import changed, describe_changes, following, numbers_of
from ..model.character import Character, Feature
from ..model.entry import Streams
from ..model.rulebook import Rulebook
from ..words import join_words
from .abilities import granted_spells, specialty_spells, spells_at_level
from .choices import Choices
from .picks import picks_at, spells_owed, take_pick, take_talent, with_grants


def streams_of(character: Character) -> Streams:
    """Return a character's streams. One written by hand has no seed, so its name is used."""
    return Streams(character.seed or character.name, character.rerolls)


def with_favored_stat(rulebook: Rulebook, character: Character, choices: Choices) -> Character:
    """Return the character with the stat that was chosen among the class's. It lasts until another is."""
    character_class = rulebook.class_of(character.class_)
    if not advancement_of(rulebook).favors_stats:
        return character
    open_ones = [stat for stat in choices.stats if stat in character_class.may_favor]
    choices.stats[:] = open_ones[1:]  # The class's fixed ones need no choosing.
    return replace(character, favored=open_ones[0]) if open_ones else character


def _chosen_gains(rulebook: Rulebook, character: Character, choices: Choices) -> dict[str, str]:
    """Take from the choices as many stats as one step has room for, each with its specialty to raise."""
    gains: dict[str, str] = {}
    advancement = advancement_of(rulebook)

    def take(stat: str, specialty: str) -> bool:
        fits = stat not in gains and len(gains) < advancement.stats_to_choose(character.level + 1)
        if fits:
            gains[stat] = specialty
        return fits

    for each in character.specialties if advancement.raises_specialties else ():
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


def take_features(
    rulebook: Rulebook, character: Character, choices: Choices, before: Sequence[Feature]
) -> Character:
    """Return the character with the talent and picks of their level, and all that these grant."""
    streams, level = streams_of(character), character.level
    # Making a stream is slow, so none is made for a step that the game lacks.
    if rulebook.making.talents:
        character = take_talent(
            rulebook,
            character,
            streams("talents", level) if level > 1 else streams("talents"),
            choices.talents,
        )
    for group in picks_at(rulebook, character, level):
        character = take_pick(
            rulebook, character, group, streams("class", "pick", group, level), choices.talents
        )
    if any(rule.grants for rule in rulebook.features.values()):
        character = with_grants(
            rulebook, character, before, streams("class", "grants", level), choices.talents
        )
    if owed := spells_owed(rulebook, character.features) - spells_owed(rulebook, before):
        spells = granted_spells(
            rulebook, character, owed, streams("spells", "granted", level), choices.spells
        )
        character = replace(character, spells=spells)
    return character


def advance(
    rulebook: Rulebook, character: Character, choices: Choices | None = None
) -> tuple[Character, list[str]]:
    """Return the character one step on, and a report of what was rolled and gained."""
    choices = choices or Choices()
    streams = streams_of(character)
    level = character.level + 1
    health = health_of(rulebook)
    advancement = advancement_of(rulebook)
    values, gain = health.gain_level(
        character.class_,
        character.values,
        numbers_of(character.stats, level),
        streams("class", "health", level),
    )
    step = advancement.step(
        character, streams("class", "adventure", level), _chosen_gains(rulebook, character, choices)
    )
    report = [gain, *step.report]

    stats = dict(character.stats)
    stream = streams("stats", level)
    for stat, attempts in step.attempts.items():
        stats[stat], outcome = advancement.raise_stat(stat, stats[stat], attempts, stream)
        report.append(outcome)
    new = replace(character, level=level, stats=stats, values=values, specialties=step.specialties)
    new = changed(rulebook, following(rulebook, new, character), step.gain.adds, step.gain.steps)
    new = take_features(rulebook, new, choices, character.features)
    report += describe_changes(rulebook, values, new.values)
    if taken := [each.name for each in new.features if each not in character.features]:
        report.append(f"Took {join_words(taken)}")

    stream = streams("spells", level)
    spells = spells_at_level(
        rulebook, casting_of(rulebook, new.class_), new.spells, level, stream, choices.spells
    )
    spells = specialty_spells(rulebook, step.specialties, spells, stream, choices.spells)
    if learned := [spell.name for spell in spells if spell not in character.spells]:
        report.append(f"Learned {join_words(learned)}")
    return replace(new, spells=spells), [line for line in report if line]
