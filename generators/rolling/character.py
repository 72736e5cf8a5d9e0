"""Rolling one whole character."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import dice
from ..chance.formula import filled
from ..mechanics.values import numbers_of, starting_values, with_features
from ..model.character import Character, Item, Specialty, Spell
from ..model.entry import Streams
from ..model.rulebook import Rulebook
from ..rules import Rules
from .abilities import (
    choose_calling,
    choose_specialties,
    class_features,
    origin_features,
    specialty_spells,
    starting_spells,
)
from .advancement import advance, streams_of, take_features, with_favored_stat
from .basket import in_sheet_order
from .choices import Choices, find_choices
from .chosen_gear import buy_chosen
from .details import Details, UsedResults, roll_details, roll_name
from .kits import can_ever_afford, roll_entries, roll_start, shops
from .offers import check_all_met, starting_specialties
from .picks import roll_origin
from .shopping import Shopper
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
    origin = choices.origin
    if rulebook.origins and not origin:
        origin = roll_origin(rulebook, streams("class", "origin"), choices.talents)
    details = roll_details(rules, streams("details"), used, choices.background, origin)
    specialties, calling = roll_specialties(rules, rolled, streams, used, wanted)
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
        origin=origin,
    )
    character = with_favored_stat(rulebook, with_details(character, details), choices)
    character = grow_to_level(rulebook, character, level, choices)
    check_all_met(rulebook, character, choices, as_chosen)
    start = roll_start(rules, character, streams, choices.kit)
    character = replace(character, purse=start.purse)
    kept = (*details.trappings, *start.items, *_for_lowest_health(rules, character))
    if choices.gear:
        kept = buy_chosen(
            rules, replace(character, gear=kept, coins=character.purse), choices.gear, is_new=not start.items
        ).gear
    return buy_gear(rules, character, kept)


def _for_lowest_health(rules: Rules, character: Character) -> tuple[Item, ...]:
    """Return what a class gives for the worst roll of starting hit points."""
    rulebook, streams = rules.rulebook, streams_of(character)
    character_class = rulebook.class_of(character.class_)
    if not (character_class.gear_at_lowest_hp and character_class.hp and character.values.hp):
        return ()
    hp = dice(filled(character_class.hp, numbers_of(character.stats, 1)))
    if hp.roll(streams("class", "health")) > hp.low:
        return ()
    return roll_entries(rules, character, character_class.gear_at_lowest_hp, streams("class", "consolation"))


def with_details(character: Character, details: Details) -> Character:
    return replace(character, features=details.skills, **details.texts)


def roll_specialties(
    rules: Rules, stats: dict[str, int], streams: Streams, used: UsedResults, wanted: Sequence[str] = ()
) -> tuple[tuple[Specialty, ...], str]:
    """Return the specialties and a calling to match. Both are empty in a game without specialties."""
    rulebook = rules.rulebook
    if not rulebook.specialties:
        return (), ""

    def is_affordable(specialties: tuple[Specialty, ...]) -> bool:
        return can_ever_afford(rules, Character(name="", stats=stats, specialties=specialties))

    specialties = choose_specialties(rulebook, stats, streams("class", "specialties"), wanted, is_affordable)
    return specialties, choose_calling(rulebook, specialties, streams("class", "calling"), used["callings"])


def grow_to_level(
    rulebook: Rulebook, character: Character, level: int, choices: Choices | None = None
) -> Character:
    """Build level 1 from the rolled stats, the class and a career's skills, then advance to `level`."""
    choices = choices or Choices()
    streams = streams_of(character)
    character_class = rulebook.class_of(character.class_)
    if character.own_stats:
        stats = dict(character.rolled)
    else:
        stats = swap_key_stat(rulebook, character.rolled, character_class)

    specialties = tuple(replace(specialty, level=1) for specialty in character.specialties)
    spells: tuple[Spell, ...] = ()
    if character_class.casting:
        spells = starting_spells(rulebook, character_class.casting, streams("spells"), choices.spells)
    if specialties:
        spells = specialty_spells(rulebook, specialties, spells, streams("spells", "effects"), choices.spells)

    features = (
        *class_features(rulebook, character.class_),
        *origin_features(rulebook, character.origin),
        *character.features,
    )
    character = replace(
        character,
        level=1,
        stats=stats,
        values=starting_values(rulebook, character.class_, stats, streams("class", "health")),
        features=(),
        specialties=specialties,
        spells=spells,
    )
    character = take_features(rulebook, with_features(rulebook, character, features), choices, ())
    for _ in range(level - 1):
        character = advance(rulebook, character, choices)[0]
    return character


def buy_gear(rules: Rules, character: Character, kept: Sequence[Item]) -> Character:
    """Return the character with the `kept` items and whatever the rest of the purse buys."""
    streams = streams_of(character)
    shopper = Shopper(rules, character, kept, max(0, character.purse - sum(item.paid for item in kept)))
    if shops(rules.rulebook, character):
        shopper.outfit(streams)
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)
