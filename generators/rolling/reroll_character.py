"""One part of a character anew. What must follow from it changes; the rest, hand edits too, stays."""

from collections.abc import Callable

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from ..mechanics import health_of
from ..mechanics.gear import carrying_capacity, gear_of, load_of
from ..mechanics.training import is_trained
from ..model.character import Character, Item, Spell
from ..model.entry import Streams
from ..rules import Rules
from .abilities import class_features, specialty_spells
from .advancement import streams_of
from .character import buy_gear, grow_to_level, roll_character, roll_specialties
from .details import TRAPPING, UsedResults, roll_details, roll_name
from .draw import reroll_until_different
from .shopping import Shopper, in_sheet_order
from .stats import roll_stats

CHARACTER_PARTS = ("name", "stats", "class", "gear", "spells", "details", "all")
_ALL_OF_A_CHARACTER = ("name", "stats", "class", "gear", "spells", "details", "talents", "purse")


def reroll_character(
    rules: Rules, old: Character, part: str, used: UsedResults, class_id: str | None = None
) -> Character:
    def attempt(streams: Streams) -> Character:
        start = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        if part == "name":
            return replace(start, name=roll_name(rules, streams("name"), used))
        if part == "class":
            return _class(rules, old, start, used, class_id)
        if part == "all":
            return _all(rules, start, used, class_id)
        return _details(rules, start, used) if part == "details" else _PARTS[part](rules, start)

    keys: dict[str, Callable[[Character], object]] = {
        "name": lambda each: each.name,
        "stats": lambda each: each.stats,
        "gear": lambda each: sorted(item.name for item in each.gear),
        "spells": lambda each: sorted(spell.name for spell in each.spells),
        "class": lambda each: (each.class_, each.specialties),
    }
    key = keys.get(part, lambda each: replace(each, seed="", rerolls={}))
    return reroll_until_different(
        old, streams_of(old), _ALL_OF_A_CHARACTER if part == "all" else (part,), attempt, key
    )


def _replayed(rules: Rules, character: Character) -> Character:
    """What the seed alone would have made of these rolled stats and this class."""
    rolled = {stat: character.rolled.get(stat, character.stats[stat]) for stat in rules.rulebook.stats}
    return grow_to_level(
        rules.rulebook, replace(character, rolled=rolled, features=()), min(character.level, limits.LEVEL)
    )


def _is_own(rules: Rules, item: Item) -> bool:
    """Found, written in or written over, rather than bought from the price list."""
    listed = rules.rulebook.gear.get(item.id)
    marks = (item.magic, item.bonus, item.silver, item.note, item.unknown)
    return listed is None or item.name != listed.name or any(marks)


def _lightened(rules: Rules, character: Character, had: Character) -> Character:
    """Buy a pack, or sell back the least needed gear, until the load is no worse than it was."""
    rulebook, stream = rules.rulebook, streams_of(character)("gear", "lighter")
    allowed = max(0, load_of(rulebook, had.gear) - carrying_capacity(rulebook, had.stats, had.gear))
    character_class, shopper = rulebook.classes.get(character.class_ or ""), _shopper(rules, character)
    if shopper.room + allowed >= 0:
        return character
    fuel = {gear_of(rulebook, item).comes_with for item in character.gear}

    def need(item: Item) -> int:
        listed = gear_of(rulebook, item)
        if listed.kind != "gear":
            return ("weapon", "shield", "armor").index(listed.kind) + 1 if item.paid else 9
        if listed.role in ("oddment", "supply"):
            return 4 if character_class and item.id in character_class.tools else 0
        return 5 if listed.comes_with else 6

    spare = [item for item in character.gear[::-1] if not _is_own(rules, item) and item.id not in fuel]
    for item in sorted([item for item in spare if load_of(rulebook, [item])], key=need):
        shopper.pack(stream)
        if shopper.room + allowed >= 0:
            break
        sold = [each for each in shopper.items if each is item or _fuels(rules, each, item)]
        kept = tuple(each for each in shopper.items if not any(each is one for one in sold))
        coins = shopper.coins + sum(each.paid for each in sold)
        shopper = _shopper(rules, replace(character, gear=kept, coins=coins))
    if any(need(item) == 5 and item not in shopper.items for item in spare):
        shopper.necessities(stream)  # Torches take less room than a lantern and its oil.
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)


def _shopper(rules: Rules, character: Character) -> Shopper:
    return Shopper(rules, character, character.gear, character.coins)


def _fuels(rules: Rules, fuel: Item, item: Item) -> bool:
    return fuel.id == gear_of(rules.rulebook, item).comes_with and not _is_own(rules, fuel)


def _stats(rules: Rules, old: Character) -> Character:
    rolled = roll_stats(rules.rulebook, streams_of(old)("stats"))
    stats = old.stats | _replayed(rules, replace(old, rolled=rolled, own_stats=False)).stats
    values = health_of(rules.rulebook).follow_stats(old.values, old.stats, stats)
    return _lightened(rules, replace(old, rolled=rolled, own_stats=False, stats=stats, values=values), old)


def _gear(rules: Rules, old: Character) -> Character:
    kept = [item for item in old.gear if _is_own(rules, item)]
    spent = sum(item.paid for item in old.gear)
    return replace(buy_gear(rules, replace(old, purse=old.coins + spent), kept), purse=old.purse)


def _own_spells(rules: Rules, character: Character) -> tuple[Spell, ...]:
    listed = {rule.name for spells in rules.rulebook.spells.values() for rule in spells.values()}
    return tuple(spell for spell in character.spells if spell.name not in listed)


def _spells(rules: Rules, old: Character) -> Character:
    spells = _replayed(rules, old).spells
    if old.specialties:
        spells = specialty_spells(rules.rulebook, old.specialties, (), streams_of(old)("spells"))
    return replace(old, spells=(*spells, *_own_spells(rules, old))) if spells else old


def _details(rules: Rules, old: Character, used: UsedResults) -> Character:
    details = roll_details(rules, streams_of(old)("details"), used)
    kept = [each for each in old.features if each.group != "career"]
    skills = [each for each in details.skills if each.id not in [one.id for one in kept]]
    gear = [item for item in old.gear if item.id != TRAPPING]
    new = replace(old, features=(*kept, *skills), gear=(*gear, *details.trappings), **details.texts)
    return _lightened(rules, new, old)


def _other_class(rules: Rules, old: Character, stream: Stream) -> str | None:
    others = [key for key in rules.rulebook.classes if key != old.class_] or list(rules.rulebook.classes)
    return stream.pick(others) if others else None


def _class(
    rules: Rules, was: Character, old: Character, used: UsedResults, class_id: str | None
) -> Character:
    rulebook, streams = rules.rulebook, streams_of(old)
    specialties, calling = roll_specialties(rulebook, old.stats, streams, used)
    chosen = class_id or _other_class(rules, old, streams("class"))
    fresh = _replayed(rules, replace(old, class_=chosen, specialties=specialties))
    # The swap and the gains follow the class, unless the GM has set the stats by hand.
    stats = fresh.stats if _replayed(rules, was).stats == old.stats else old.stats
    values, before = (fresh.values, fresh.stats) if rulebook.classes else (old.values, old.stats)
    lost, gained = class_features(rulebook, old.class_), class_features(rulebook, chosen)
    kept = [each for each in old.features if each.id not in [one.id for one in (*lost, *gained)]]
    new = replace(
        old,
        class_=chosen,
        calling=calling,
        specialties=fresh.specialties,
        stats=stats,
        values=health_of(rulebook).follow_stats(values, before, stats),
        features=(*gained, *kept),
        spells=(*fresh.spells, *_own_spells(rules, old)),
    )
    return _lightened(rules, _retrained(rules, new, old), old)


def _retrained(rules: Rules, character: Character, old: Character) -> Character:
    """Off-class gear is sold back, and what it fetches buys what the new class needs."""
    rulebook = rules.rulebook
    character_class, former = (
        rulebook.classes.get(character.class_ or ""),
        rulebook.classes.get(old.class_ or ""),
    )
    sold = [
        item
        for item in character.gear
        if not _is_own(rules, item)
        and (
            not is_trained(character_class, item.id, gear_of(rulebook, item))
            or item.id in (former.tools if former else ())
        )
    ]
    spent_with = {gear_of(rulebook, item).comes_with for item in sold}
    sold += [item for item in character.gear if item.id in spent_with and item.id]
    kept = [item for item in character.gear if item not in sold]
    shopper, stream = (
        Shopper(rules, character, kept, sum(item.paid for item in sold)),
        streams_of(character)("class", "gear"),
    )
    shopper.room += 1  # A weapon comes before an oddment, which is then sold to make room.
    shopper.free_weapon(stream)
    shopper.equip(stream)
    shopper.protect("armor", 1)
    return replace(character, gear=in_sheet_order(shopper.items), coins=character.coins + shopper.coins)


def _all(rules: Rules, old: Character, used: UsedResults, class_id: str | None) -> Character:
    streams, classes = streams_of(old), list(rules.rulebook.classes)
    chosen = class_id or (streams("class").pick(classes) if classes else None)
    new = roll_character(rules, streams, level=min(old.level, limits.LEVEL), class_id=chosen, used=used)
    return replace(new, player=old.player, notes=old.notes, unknown=old.unknown)


_PARTS: dict[str, Callable[[Rules, Character], Character]] = {
    "stats": _stats,
    "gear": _gear,
    "spells": _spells,
}
