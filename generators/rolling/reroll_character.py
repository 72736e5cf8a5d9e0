"""Rerolling one part of a character. What follows from it changes; the rest, hand edits too, stays."""

from collections.abc import Callable

from msgspec.structs import replace

from ..chance import Stream
from ..mechanics import advancement_of
from ..mechanics.gear import gear_of
from ..mechanics.training import is_trained
from ..mechanics.values import following, with_features
from ..model.character import Character, Spell
from ..model.entry import Streams
from ..model.rulebook import pickable_groups
from ..rules import Rules
from . import reroll_small
from .abilities import class_features, granted_spells, origin_features, specialty_spells
from .advancement import streams_of
from .basket import in_sheet_order
from .character import buy_gear, grow_to_level, roll_character, roll_specialties
from .character_locks import (
    WITHIN,
    locked_stats,
    with_locked_gear_marked,
    with_locked_parts,
    with_locked_spells,
)
from .details import DETAIL_TABLES, TRAPPING_ID, UsedResults, roll_details, roll_name, roll_text
from .draw import reroll_until_different
from .kits import has_starting_gear, roll_start
from .parts import Part, is_locked
from .picks import spells_owed
from .selling import is_custom, lighten_load
from .shopping import Shopper
from .stats import roll_stats

CHARACTER_PARTS = (
    "name",
    "stats",
    "class",
    "hp",
    "gear",
    "spells",
    "details",
    "background",
    *DETAIL_TABLES,
    "all",
)
_ALL_STREAMS = ("name", "stats", "class", "gear", "spells", "details", "talents", "purse")


def reroll_character(
    rules: Rules, old: Character, part: Part, used: UsedResults, class_id: str | None = None
) -> Character:
    """Return the character with one part different, if it can be. What is locked stays."""
    rules = rules.for_entry(old.seed, old.tone)
    if part.name == "all" and old.locked_parts:
        for name in ("name", "class", "stats", "hp", "spells", "details", "gear"):
            if not is_locked(old.locked_parts, Part(name), WITHIN):
                old = reroll_character(rules, old, Part(name), used, class_id)
        return old

    def attempt(streams: Streams) -> Character:
        start = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        if part.member:
            return _MEMBER_REROLLS[part.name](rules, start, part.member)
        new = _reroll_part(rules, old, with_locked_gear_marked(start), part.name, used, class_id)
        return with_locked_parts(rules, new, old)

    keys: dict[str, Callable[[Character], object]] = {
        "name": lambda each: each.name,
        "stats": lambda each: each.stats,
        "gear": lambda each: sorted(item.name for item in each.gear),
        "spells": lambda each: sorted(spell.name for spell in each.spells),
        "class": lambda each: (
            each.class_,
            each.origin,
            each.specialties,
            [] if each.class_ else each.features,
        ),
    }
    key = keys.get(part.name, lambda each: replace(each, seed="", rerolls={}))
    if part.member:
        streams: tuple[str, ...] = (str(part) if part.name == "stats" else f"{part.name}.one",)
    else:
        streams = _ALL_STREAMS if part.name == "all" else (part.name,)
    return reroll_until_different(old, streams_of(old), streams, attempt, key)


_MEMBER_REROLLS = {
    "stats": reroll_small.reroll_stat,
    "gear": reroll_small.reroll_item,
    "spells": reroll_small.reroll_spell,
    "talents": reroll_small.reroll_talent,
}


def _reroll_part(
    rules: Rules, original: Character, old: Character, part: str, used: UsedResults, class_id: str | None
) -> Character:
    """`old` is the `original` with the reroll counted."""
    if part == "name":
        return replace(old, name=roll_name(rules, streams_of(old)("name"), used))
    if part == "class":
        return _reroll_class(rules, original, old, used, class_id)
    if part == "all":
        return _reroll_all(rules, old, used, class_id)
    if part in ("details", "background"):
        return _reroll_details(rules, old, used, part)
    if part in DETAIL_TABLES:
        return replace(old, **{part: roll_text(rules, DETAIL_TABLES[part], streams_of(old)(part), used)})
    rerolls = {
        "stats": _reroll_stats,
        "hp": reroll_small.reroll_health,
        "gear": _reroll_gear,
        "spells": _reroll_spells,
    }
    return rerolls[part](rules, old)


def _last_level(rules: Rules, character: Character) -> int:
    return min(character.level, advancement_of(rules.rulebook).last_level)


def _regrow(rules: Rules, character: Character) -> Character:
    """Return what the seed alone would have made of these rolled stats, this class and this origin."""
    rolled = {stat: character.rolled.get(stat, character.stats[stat]) for stat in rules.rulebook.stats}
    return grow_to_level(
        rules.rulebook, replace(character, rolled=rolled, features=(), gear=()), _last_level(rules, character)
    )


def _regrown_stats(rules: Rules, character: Character) -> dict[str, int]:
    """Return those stats, but with what the features that the character really has add to them."""
    return with_features(rules.rulebook, _regrow(rules, character), character.features).stats


def _reroll_stats(rules: Rules, old: Character) -> Character:
    new = replace(old, rolled=roll_stats(rules.rulebook, streams_of(old)("stats")), own_stats=False)
    new = replace(new, stats=old.stats | _regrown_stats(rules, new) | locked_stats(old))
    return lighten_load(rules, following(rules.rulebook, new, old), old)


def _reroll_gear(rules: Rules, old: Character) -> Character:
    kept = [item for item in old.gear if is_custom(rules, item)]
    funds, purse = old.coins + sum(item.paid for item in old.gear), old.purse
    if has_starting_gear(rules.rulebook):
        # A kit has its own purse. What was gained or spent in play stays so.
        start = roll_start(rules, replace(old, level=_last_level(rules, old)), streams_of(old))
        kept += [item for item in start.items if item.name not in [each.name for each in kept]]
        funds, purse = max(0, funds + start.purse - purse), start.purse
    return replace(buy_gear(rules, replace(old, purse=funds), kept), purse=purse)


def _custom_spells(rules: Rules, character: Character) -> tuple[Spell, ...]:
    listed = {rule.name for spells in rules.rulebook.spells.values() for rule in spells.values()}
    return tuple(spell for spell in character.spells if spell.name not in listed)


def _reroll_spells(rules: Rules, old: Character) -> Character:
    fresh = _regrow(rules, old)
    owed = spells_owed(rules.rulebook, old.features) - spells_owed(rules.rulebook, fresh.features)
    spells = granted_spells(rules.rulebook, fresh, owed, streams_of(old)("spells", "owed"))
    if old.specialties:
        spells = specialty_spells(rules.rulebook, old.specialties, (), streams_of(old)("spells"))
    return (
        replace(old, spells=(*with_locked_spells(spells, old), *_custom_spells(rules, old)))
        if spells
        else old
    )


def _reroll_details(rules: Rules, old: Character, used: UsedResults, part: str) -> Character:
    details = roll_details(rules, streams_of(old)(part), used, origin=old.origin)
    texts = details.texts if part == "details" else {part: details.texts[part]}
    if "background" in old.locked_parts:
        return replace(old, **texts)
    kept = [each for each in old.features if each.group != "career"]
    skills = [each for each in details.skills if each.id not in [one.id for one in kept]]
    gear = [item for item in old.gear if item.id != TRAPPING_ID]
    new = replace(
        with_features(rules.rulebook, old, (*kept, *skills)), gear=(*gear, *details.trappings), **texts
    )
    return lighten_load(rules, new, old)


def _pick_other_class(rules: Rules, old: Character, stream: Stream) -> str | None:
    others = [key for key in rules.rulebook.classes if key != old.class_] or list(rules.rulebook.classes)
    return stream.pick(others) if others else None


def _reroll_class(
    rules: Rules, original: Character, old: Character, used: UsedResults, class_id: str | None
) -> Character:
    rulebook = rules.rulebook
    streams = streams_of(old)
    specialties, calling = roll_specialties(rules, old.stats, streams, used)
    chosen = class_id or _pick_other_class(rules, old, streams("class"))
    origins = [key for key in rulebook.origins if key != old.origin and not rulebook.classes]
    origin = streams("class", "origin").pick(origins) if origins else old.origin
    fresh = _regrow(rules, replace(old, class_=chosen, origin=origin, specialties=specialties, favored=""))
    # Talents stay if the new class may have them. Picks hang on the class and origin, so they are made anew.
    repicked = pickable_groups(rulebook) - set(rulebook.making.talents)
    lost = (*class_features(rulebook, old.class_), *origin_features(rulebook, old.origin))
    gained = [each for each in fresh.features if each.group not in rulebook.making.talents]
    kept = [
        each
        for each in old.features
        if each.id not in [one.id for one in (*lost, *gained)] and each.group not in repicked
        if each.id not in rulebook.features or chosen in (rulebook.features[each.id].only_classes or [chosen])
    ]
    fresh = with_features(rulebook, fresh, (*gained, *kept))
    # The swap and the gains follow the class, unless the GM has set the stats by hand.
    by_hand = with_features(rulebook, old, fresh.features)
    stats = fresh.stats if _regrown_stats(rules, original) == old.stats else by_hand.stats
    basis = fresh if rulebook.classes else by_hand
    new = replace(
        old,
        class_=chosen,
        origin=origin,
        calling=calling,
        favored="",
        specialties=fresh.specialties,
        stats=stats | locked_stats(old),
        values=basis.values,
        features=fresh.features,
        spells=(*fresh.spells, *_custom_spells(rules, old)),
    )
    new = following(rulebook, new, basis)
    is_kept = is_locked(old.locked_parts, Part("background"), WITHIN)
    if origin != old.origin and rulebook.origins[origin].backgrounds and not is_kept:
        new = _reroll_details(rules, new, used, "background")
    if has_starting_gear(rulebook):
        return _reroll_gear(rules, new)
    return lighten_load(rules, _replace_untrained_gear(rules, new, old), old)


def _replace_untrained_gear(rules: Rules, character: Character, old: Character) -> Character:
    """Sell back off-class gear, and spend what it fetches on what the new class needs."""
    rulebook = rules.rulebook
    character_class = rulebook.classes.get(character.class_ or "")
    old_class = rulebook.classes.get(old.class_ or "")
    sold = [
        item
        for item in character.gear
        if not is_custom(rules, item)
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
    new = roll_character(rules, streams, level=_last_level(rules, old), class_id=chosen, used=used)
    return replace(
        new, bond=old.bond, bonded_to=old.bonded_to, player=old.player, notes=old.notes, unknown=old.unknown
    )
