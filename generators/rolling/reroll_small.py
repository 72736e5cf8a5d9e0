"""Rerolling one small thing of a character: a stat, health, a spell, a talent or a piece of gear."""

from msgspec.structs import replace

from ..chance import dice
from ..mechanics import advancement_of, health_of
from ..mechanics.gear import KEEPSAKE_ID, gear_of
from ..mechanics.values import added_by_features, following, values_at_level
from ..model.character import Character
from ..model.entry import Streams
from ..rules import Rules
from .abilities import make_feature, make_spell, origin_features
from .advancement import streams_of
from .basket import gear_category
from .details import no_used_results
from .items import carried_item
from .kits import roll_start
from .loot import roll_magic_item
from .picks import is_open, with_changed_features
from .shopping import Shopper
from .stats import swap_key_stat


def reroll_stat(rules: Rules, old: Character, stat: str) -> Character:
    """Roll the stat's dice again, and add what it has gained by advancing."""
    rulebook, gained, first_rolls = rules.rulebook, 0, old.rolled
    rolled = max(0, dice(rulebook.making.stats).roll(streams_of(old)(f"stats.{stat}")))
    if old.rolled.keys() >= rulebook.stats.keys():
        character_class = None if old.own_stats else rulebook.classes.get(old.class_ or "")
        most = advancement_of(rulebook).most_gained(old.level) + max(
            0, added_by_features(rulebook, old, stat)
        )
        placed = swap_key_stat(rulebook, old.rolled, character_class)
        gained = max(0, min(most, old.stats[stat] - placed.get(stat, 0)))
        # The next reroll counts the gains from this roll, unless a swap would move it.
        again = placed | {stat: rolled}
        if most and swap_key_stat(rulebook, again, character_class) == again:
            first_rolls = again
    stats = old.stats | {stat: min(rolled + gained, max(rolled, rulebook.advancing.most or rolled + gained))}
    return following(rulebook, replace(old, stats=stats, rolled=first_rolls), old)


def reroll_health(rules: Rules, old: Character) -> Character:
    """Roll the starting health and each level's gain again. Health that is not rolled stays."""
    health, stream = health_of(rules.rulebook), streams_of(old)("hp")
    if not health.rolled_keys:
        return old
    values = values_at_level(rules.rulebook, old, lambda _: stream)
    return replace(
        old, values=replace(old.values, **{key: getattr(values, key) for key in health.rolled_keys})
    )


def reroll_spell(rules: Rules, old: Character, name: str) -> Character:
    """Put another spell of the same list and level in this one's place."""
    place, spell = next((place, each) for place, each in enumerate(old.spells) if each.name == name)
    character_class, lists = rules.rulebook.class_of(old.class_), rules.rulebook.spells
    if character_class.casting:
        homes = [character_class.casting.spells]
    else:
        homes = [key for key, spells in lists.items() if name in [rule.name for rule in spells.values()]]
    known = {each.name for each in old.spells}
    others = [
        rule
        for key in homes
        for rule in lists.get(key, {}).values()
        if rule.level == spell.level and rule.name not in known
    ]
    if not others:
        return old
    rule = streams_of(old)("spells.one", name).pick(others)
    new = make_spell(rule)
    return replace(old, spells=(*old.spells[:place], new, *old.spells[place + 1 :]))


def reroll_talent(rules: Rules, old: Character, name: str) -> Character:
    """Put another talent of the same group in this one's place."""
    place, talent = next((place, each) for place, each in enumerate(old.features) if each.name == name)
    features, known = rules.rulebook.features, {each.id for each in old.features}
    group = features[talent.id].group if talent.id in features else talent.group
    before, after = old.features[:place], old.features[place + 1 :]
    without = replace(old, features=(*before, *after))
    is_of_origin = talent.id in features and old.origin in features[talent.id].origins
    others = [
        key
        for key, rule in features.items()
        if group and rule.group == group and key not in known and is_open(rules.rulebook, without, key)
        if not is_of_origin or old.origin in rule.origins
    ]
    if not others or talent.id in [each.id for each in origin_features(rules.rulebook, old.origin)]:
        return old
    stream = streams_of(old)("talents.one", name)
    key = stream.pick(others)
    new = replace(make_feature(key, features[key]), group=talent.group)
    return with_changed_features(rules.rulebook, old, (*before, new, *after), stream)


def reroll_item(rules: Rules, old: Character, name: str) -> Character:
    """Trade one item for another of its sort. What came with it goes too, and coins change hands."""
    rulebook, stream = rules.rulebook, streams_of(old)("gear.one", name)
    place, item = next((place, each) for place, each in enumerate(old.gear) if each.name == name)
    before, after = list(old.gear[:place]), list(old.gear[place + 1 :])
    if item.id == KEEPSAKE_ID:
        start = roll_start(rules, old, Streams(str(stream.random())))
        fresh = [each for each in start.items if each.id == KEEPSAKE_ID and each not in old.gear]
        return replace(old, gear=(*before, *(fresh[:1] or [item]), *after))
    if item.magic:
        used = no_used_results()
        used["magic-items"].update(each.name for each in old.gear)
        other = roll_magic_item(rules, stream, used)
        return replace(old, gear=(*before, carried_item(rules, other), *after)) if other else old
    gear, refund = gear_of(rulebook, item), item.paid
    still_needed = {gear_of(rulebook, each).comes_with for each in (*before, *after)}
    for some in (before, after):
        for supply in [each for each in some if each.id and each.id == gear.comes_with and each.paid]:
            if supply.id not in still_needed and f"gear.{supply.name}" not in old.locked_parts:
                some.remove(supply)
                refund += supply.paid
    shopper = Shopper(rules, old, [*before, *after], old.coins + refund)
    shopper.free_slots = max(shopper.free_slots, gear.slots)  # An overloaded character may still swap.
    offers = [each for each in shopper.for_sale.get(gear_category(gear), ()) if not shopper.has(each.id)]
    offers = [each for each in offers if each.id != item.id and each.gear.popularity]
    is_free = not item.paid and item.id in rulebook.gear
    if is_free:
        offers = [
            each
            for each in offers
            if each.gear.cost <= gear.cost and shopper.affordable([each], -each.gear.cost)
        ]
    else:
        offers = shopper.affordable(offers)
    if not offers:
        return old
    shopper.buy(offers, stream, free=is_free)
    bought = shopper.items[len(before) + len(after) :]
    return replace(old, gear=(*before, *bought, *after), coins=shopper.coins)
