"""Rolling one whole character."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import dice
from ..mechanics import health_of
from ..model.character import Character, Item, Specialty, Spell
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
from .advancement import advance, streams_of, with_favored_stat
from .choices import Choices, find_choices
from .chosen_gear import buy_chosen
from .details import Details, UsedResults, roll_details, roll_name
from .offers import check_all_met, starting_specialties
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
    choose: Sequence[str] = (),
) -> Character:
    rules = rules.in_one_tone(streams.seed)
    rulebook = rules.rulebook
    rolled = own_stats or roll_stats(rulebook, streams("stats"))
    choices = find_choices(rules, choose, class_id, level)
    wanted = starting_specialties(rulebook, choices)
    as_chosen = choices.copy()
    details = roll_details(rules, streams("details"), used, choices.background)
    specialties, calling = roll_specialties(rulebook, rolled, streams, used, wanted)
    purse_dice = dice(rulebook.making.purse)
    purse_stream = streams("purse")
    character = Character(
        seed=streams.seed,
        rerolls=streams.rerolls,
        name=roll_name(rules, streams("name"), used) if name is None else name,
        class_=class_id,
        calling=calling,
        tone=rules.one_tone,
        rolled=rolled,
        own_stats=own_stats is not None,
        stats=rolled,
        specialties=specialties,
        purse=sum(max(0, purse_dice.roll(purse_stream)) for _ in range(level)),
    )
    character = with_favored_stat(rulebook, with_details(character, details), choices)
    character = grow_to_level(rulebook, character, level, choices)
    check_all_met(rulebook, character, choices, as_chosen)
    kept = details.trappings
    if choices.gear:
        kept = buy_chosen(
            rules, replace(character, gear=kept, coins=character.purse), choices.gear, is_new=True
        ).gear
    return buy_gear(rules, character, kept)


def with_details(character: Character, details: Details) -> Character:
    return replace(character, features=details.skills, **details.texts)


def roll_specialties(
    rulebook: Rulebook, stats: dict[str, int], streams: Streams, used: UsedResults, wanted: Sequence[str] = ()
) -> tuple[tuple[Specialty, ...], str]:
    """Return the specialties and a calling to match. Both are empty in a game without specialties."""
    if not rulebook.specialties:
        return (), ""
    specialties = choose_specialties(rulebook, stats, streams("class", "specialties"), wanted)
    return specialties, choose_calling(rulebook, specialties, streams("class", "calling"), used["callings"])


def grow_to_level(
    rulebook: Rulebook, character: Character, level: int, choices: Choices | None = None
) -> Character:
    """Build level 1 from the rolled stats, the class and a career's skills, then advance to `level`."""
    choices = choices or Choices()
    streams = streams_of(character)
    character_class = rulebook.classes.get(character.class_ or "")
    if character.own_stats:
        stats = dict(character.rolled)
    else:
        stats = swap_key_stat(rulebook, character.rolled, character_class)

    # Making a stream is slow, so none is made for a step that the game lacks.
    features = (*class_features(rulebook, character.class_), *character.features)
    if rulebook.making.talents:
        features = take_talent(rulebook, features, streams("talents"), choices.talents)[0]
    specialties = tuple(replace(specialty, level=1) for specialty in character.specialties)
    spells: tuple[Spell, ...] = ()
    if character_class and character_class.casting:
        spells = starting_spells(rulebook, character_class.casting, streams("spells"), choices.spells)
    if specialties:
        spells = specialty_spells(rulebook, specialties, spells, streams("spells", "effects"), choices.spells)

    character = replace(
        character,
        level=1,
        stats=stats,
        values=health_of(rulebook).starting_values(character.class_, stats, streams("class", "health")),
        features=features,
        specialties=specialties,
        spells=spells,
    )
    for _ in range(level - 1):
        character = advance(rulebook, character, choices)[0]
    return character


def buy_gear(rules: Rules, character: Character, kept: Sequence[Item]) -> Character:
    """Return the character with the `kept` items and whatever the rest of the purse buys."""
    streams = streams_of(character)
    shopper = Shopper(rules, character, kept, max(0, character.purse - sum(item.paid for item in kept)))
    shopper.outfit(streams)
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)
