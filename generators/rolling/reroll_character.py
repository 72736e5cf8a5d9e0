"""Rerolling one part of a character. What follows from it changes; the rest, hand edits too, stays."""

from collections.abc import Callable
from enum import IntEnum, auto

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from ..mechanics import health_of
from ..mechanics.gear import carrying_capacity, gear_of, load_of
from ..mechanics.training import is_trained
from ..model.character import Character, Item, Spell
from ..model.entry import Streams
from ..model.saved_rules import CharacterClass, Gear
from ..rules import Rules
from .abilities import class_features, specialty_spells
from .advancement import streams_of
from .character import buy_gear, grow_to_level, roll_character, roll_specialties
from .details import TRAPPING_ID, UsedResults, roll_details, roll_name
from .draw import reroll_until_different
from .shopping import Shopper, in_sheet_order
from .stats import roll_stats

CHARACTER_PARTS = ("name", "stats", "class", "gear", "spells", "details", "all")
_ALL_STREAMS = ("name", "stats", "class", "gear", "spells", "details", "talents", "purse")


class _Need(IntEnum):
    """How much a character needs an item. The least needed is sold first."""

    ODDMENT = auto()
    WEAPON = auto()
    SHIELD = auto()
    ARMOR = auto()
    CLASS_TOOL = auto()
    FUELED_NECESSITY = auto()  # Such as a lantern, which comes with oil.
    NECESSITY = auto()
    FREE_ARMS = auto()


def reroll_character(
    rules: Rules, old: Character, part: str, used: UsedResults, class_id: str | None = None
) -> Character:
    def attempt(streams: Streams) -> Character:
        start = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        if part == "name":
            return replace(start, name=roll_name(rules, streams("name"), used))
        if part == "class":
            return _reroll_class(rules, old, start, used, class_id)
        if part == "all":
            return _reroll_all(rules, start, used, class_id)
        if part == "details":
            return _reroll_details(rules, start, used)
        reroll = {"stats": _reroll_stats, "gear": _reroll_gear, "spells": _reroll_spells}[part]
        return reroll(rules, start)

    keys: dict[str, Callable[[Character], object]] = {
        "name": lambda each: each.name,
        "stats": lambda each: each.stats,
        "gear": lambda each: sorted(item.name for item in each.gear),
        "spells": lambda each: sorted(spell.name for spell in each.spells),
        "class": lambda each: (each.class_, each.specialties),
    }
    key = keys.get(part, lambda each: replace(each, seed="", rerolls={}))
    return reroll_until_different(
        old, streams_of(old), _ALL_STREAMS if part == "all" else (part,), attempt, key
    )


def _regrow(rules: Rules, character: Character) -> Character:
    """Return what the seed alone would have made of these rolled stats and this class."""
    rolled = {stat: character.rolled.get(stat, character.stats[stat]) for stat in rules.rulebook.stats}
    return grow_to_level(
        rules.rulebook, replace(character, rolled=rolled, features=()), min(character.level, limits.MAX_LEVEL)
    )


def _is_custom(rules: Rules, item: Item) -> bool:
    """Return whether an item was found, written in or edited, rather than bought from the price list."""
    listed = rules.rulebook.gear.get(item.id)
    additions = (item.magic, item.bonus, item.silver, item.note, item.unknown)
    return listed is None or item.name != listed.name or any(additions)


def _need_for(item: Item, gear: Gear, character_class: CharacterClass | None) -> _Need:
    if gear.kind != "gear":
        if not item.paid:
            return _Need.FREE_ARMS
        return {"weapon": _Need.WEAPON, "shield": _Need.SHIELD, "armor": _Need.ARMOR}[gear.kind]
    if gear.role in ("oddment", "supply"):
        return _Need.CLASS_TOOL if character_class and item.id in character_class.tools else _Need.ODDMENT
    return _Need.FUELED_NECESSITY if gear.comes_with else _Need.NECESSITY


def _lighten_load(rules: Rules, character: Character, old: Character) -> Character:
    """Buy a pack, or sell back the least needed gear, until the load is no worse than that of `old`."""
    rulebook = rules.rulebook
    old_overload = max(0, load_of(rulebook, old.gear) - carrying_capacity(rulebook, old.stats, old.gear))
    shopper = _make_shopper(rules, character)
    if shopper.free_slots + old_overload >= 0:
        return character
    stream = streams_of(character)("gear", "lighter")
    character_class = rulebook.classes.get(character.class_ or "")

    def need(item: Item) -> _Need:
        return _need_for(item, gear_of(rulebook, item), character_class)

    supplies = {gear_of(rulebook, item).comes_with for item in character.gear}
    sellable = [
        item for item in character.gear[::-1] if not _is_custom(rules, item) and item.id not in supplies
    ]
    for item in sorted([item for item in sellable if load_of(rulebook, [item])], key=need):
        shopper.buy_pack(stream)
        if shopper.free_slots + old_overload >= 0:
            break
        sold = [each for each in shopper.items if each is item or _came_with(rules, each, item)]
        kept = tuple(each for each in shopper.items if not any(each is one for one in sold))
        coins = shopper.coins + sum(each.paid for each in sold)
        shopper = _make_shopper(rules, replace(character, gear=kept, coins=coins))
    if any(need(item) == _Need.FUELED_NECESSITY and item not in shopper.items for item in sellable):
        shopper.buy_necessities(stream)  # Torches take less room than a lantern and its oil.
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)


def _make_shopper(rules: Rules, character: Character) -> Shopper:
    return Shopper(rules, character, character.gear, character.coins)


def _came_with(rules: Rules, supply: Item, item: Item) -> bool:
    """Return whether `supply` was bought along with `item`, as oil is with a lantern."""
    return supply.id == gear_of(rules.rulebook, item).comes_with and not _is_custom(rules, supply)


def _reroll_stats(rules: Rules, old: Character) -> Character:
    rolled = roll_stats(rules.rulebook, streams_of(old)("stats"))
    stats = old.stats | _regrow(rules, replace(old, rolled=rolled, own_stats=False)).stats
    values = health_of(rules.rulebook).follow_stats(old.values, old.stats, stats)
    return _lighten_load(rules, replace(old, rolled=rolled, own_stats=False, stats=stats, values=values), old)


def _reroll_gear(rules: Rules, old: Character) -> Character:
    kept = [item for item in old.gear if _is_custom(rules, item)]
    spent = sum(item.paid for item in old.gear)
    return replace(buy_gear(rules, replace(old, purse=old.coins + spent), kept), purse=old.purse)


def _custom_spells(rules: Rules, character: Character) -> tuple[Spell, ...]:
    listed = {rule.name for spells in rules.rulebook.spells.values() for rule in spells.values()}
    return tuple(spell for spell in character.spells if spell.name not in listed)


def _reroll_spells(rules: Rules, old: Character) -> Character:
    spells = _regrow(rules, old).spells
    if old.specialties:
        spells = specialty_spells(rules.rulebook, old.specialties, (), streams_of(old)("spells"))
    return replace(old, spells=(*spells, *_custom_spells(rules, old))) if spells else old


def _reroll_details(rules: Rules, old: Character, used: UsedResults) -> Character:
    details = roll_details(rules, streams_of(old)("details"), used)
    kept = [each for each in old.features if each.group != "career"]
    skills = [each for each in details.skills if each.id not in [one.id for one in kept]]
    gear = [item for item in old.gear if item.id != TRAPPING_ID]
    new = replace(old, features=(*kept, *skills), gear=(*gear, *details.trappings), **details.texts)
    return _lighten_load(rules, new, old)


def _pick_other_class(rules: Rules, old: Character, stream: Stream) -> str | None:
    others = [key for key in rules.rulebook.classes if key != old.class_] or list(rules.rulebook.classes)
    return stream.pick(others) if others else None


def _reroll_class(
    rules: Rules, original: Character, old: Character, used: UsedResults, class_id: str | None
) -> Character:
    rulebook = rules.rulebook
    streams = streams_of(old)
    specialties, calling = roll_specialties(rulebook, old.stats, streams, used)
    chosen = class_id or _pick_other_class(rules, old, streams("class"))
    fresh = _regrow(rules, replace(old, class_=chosen, specialties=specialties))
    # The swap and the gains follow the class, unless the GM has set the stats by hand.
    stats = fresh.stats if _regrow(rules, original).stats == old.stats else old.stats
    basis = fresh if rulebook.classes else old
    lost = class_features(rulebook, old.class_)
    gained = class_features(rulebook, chosen)
    kept = [each for each in old.features if each.id not in [one.id for one in (*lost, *gained)]]
    new = replace(
        old,
        class_=chosen,
        calling=calling,
        specialties=fresh.specialties,
        stats=stats,
        values=health_of(rulebook).follow_stats(basis.values, basis.stats, stats),
        features=(*gained, *kept),
        spells=(*fresh.spells, *_custom_spells(rules, old)),
    )
    return _lighten_load(rules, _replace_untrained_gear(rules, new, old), old)


def _replace_untrained_gear(rules: Rules, character: Character, old: Character) -> Character:
    """Sell back off-class gear, and spend what it fetches on what the new class needs."""
    rulebook = rules.rulebook
    character_class = rulebook.classes.get(character.class_ or "")
    old_class = rulebook.classes.get(old.class_ or "")
    sold = [
        item
        for item in character.gear
        if not _is_custom(rules, item)
        and (
            not is_trained(character_class, item.id, gear_of(rulebook, item))
            or item.id in (old_class.tools if old_class else ())
        )
    ]
    sold_supplies = {gear_of(rulebook, item).comes_with for item in sold}
    sold += [item for item in character.gear if item.id in sold_supplies and item.id]
    kept = [item for item in character.gear if item not in sold]
    shopper = Shopper(rules, character, kept, sum(item.paid for item in sold))
    stream = streams_of(character)("class", "gear")
    shopper.free_slots += 1  # A weapon comes before an oddment, which is then sold to make room.
    shopper.take_free_weapon(stream)
    shopper.buy_tools(stream)
    shopper.buy_protection("armor")
    return replace(character, gear=in_sheet_order(shopper.items), coins=character.coins + shopper.coins)


def _reroll_all(rules: Rules, old: Character, used: UsedResults, class_id: str | None) -> Character:
    streams = streams_of(old)
    chosen = class_id or None
    if not chosen and rules.rulebook.classes:
        chosen = streams("class").pick(list(rules.rulebook.classes))
    new = roll_character(rules, streams, level=min(old.level, limits.MAX_LEVEL), class_id=chosen, used=used)
    return replace(new, player=old.player, notes=old.notes, unknown=old.unknown)
