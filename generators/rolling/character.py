"""One whole character."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import dice
from ..mechanics import health_of
from ..model.character import Character, Item, Specialty
from ..model.entry import Streams
from ..model.rulebook import Rulebook
from ..rules import Rules
from .abilities import (
    choose_calling,
    choose_specialties,
    class_features,
    specialty_spells,
    starting_spells,
    take_talent,
)
from .advancement import advance, streams_of
from .details import Details, UsedResults, roll_details, roll_name
from .shopping import Shopper, in_sheet_order
from .stats import roll_stats, swap_key_stat


def roll_character(
    rules: Rules,
    streams: Streams,
    *,
    level: int,
    class_id: str | None,
    used: UsedResults,
    name: str | None = None,
    own_stats: dict[str, int] | None = None,
) -> Character:
    rulebook = rules.rulebook
    rolled = own_stats or roll_stats(rulebook, streams("stats"))
    details = roll_details(rules, streams("details"), used)
    specialties, calling = roll_specialties(rulebook, rolled, streams, used)
    purse = dice(rulebook.making.purse)
    stream = streams("purse")
    character = Character(
        seed=streams.seed,
        rerolls=streams.rerolls,
        name=roll_name(rules, streams("name"), used) if name is None else name,
        class_=class_id,
        calling=calling,
        rolled=rolled,
        own_stats=own_stats is not None,
        stats=rolled,
        specialties=specialties,
        purse=sum(max(0, purse.roll(stream)) for _ in range(level)),
    )
    character = grow_to_level(rulebook, with_details(character, details), level)
    return buy_gear(rules, character, details.trappings)


def with_details(character: Character, details: Details) -> Character:
    return replace(character, features=details.skills, **details.texts)


def roll_specialties(
    rulebook: Rulebook, stats: dict[str, int], streams: Streams, used: UsedResults
) -> tuple[tuple[Specialty, ...], str]:
    if not rulebook.specialties:
        return (), ""
    specialties = choose_specialties(rulebook, stats, streams("class", "specialties"))
    return specialties, choose_calling(rulebook, specialties, streams("class", "calling"), used["callings"])


def grow_to_level(rulebook: Rulebook, character: Character, level: int) -> Character:
    """From the stats as rolled, the class and a career's skills, through every level."""
    streams, character_class = streams_of(character), rulebook.classes.get(character.class_ or "")
    stats = (
        dict(character.rolled)
        if character.own_stats
        else swap_key_stat(rulebook, character.rolled, character_class)
    )
    features = (*class_features(rulebook, character.class_), *character.features)
    specialties = tuple(replace(each, level=1) for each in character.specialties)
    spells = (
        starting_spells(rulebook, character_class.casting, streams("spells"))
        if character_class and character_class.casting
        else ()
    )
    character = replace(
        character,
        level=1,
        stats=stats,
        values=health_of(rulebook).starting_values(character.class_, stats, streams("class", "health")),
        features=take_talent(rulebook, features, streams("talents"))[0]
        if rulebook.making.talents
        else features,
        specialties=specialties,
        spells=specialty_spells(rulebook, specialties, spells, streams("spells", "effects"))
        if specialties
        else spells,
    )
    for _ in range(level - 1):
        character = advance(rulebook, character)[0]
    return character


def buy_gear(rules: Rules, character: Character, kept: Sequence[Item]) -> Character:
    streams = streams_of(character)
    shopper = Shopper(rules, character, kept, max(0, character.purse - sum(item.paid for item in kept)))
    shopper.outfit([streams("gear", step) for step in ("needs", "arms", "oddments")])
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)
