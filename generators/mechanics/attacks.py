"""A character's attacks and armor, worked out from their gear, features and specialties."""

from typing import Literal
from msgspec.structs import replace
from ..dice_ladder import stepped
from ..validation import DiceText
from ..model.character import Character, Item
from ..model.saved_rules import PROTECTIVE_KINDS, FeatureRule, Gear, SavedRules, allows_gear, is_any_of
from .armor import armor_of
from .combat_stats import Protection, WeaponAttack, WornArmor
from .gear import gear_of, magic_bonus
from .health import health_of
from .training import is_trained, specialty_rule



def feature_effects(rules: SavedRules, character: Character) -> dict[str, tuple[FeatureRule, int]]:
    """Return, for each effect that a character has, its feature and how many times that was taken."""
    features = [(rules.features.get(feature.id), feature.times) for feature in character.features]
    return {rule.effect: (rule, times) for rule, times in features if rule and rule.effect}


def _rules_with(rules: SavedRules, character: Character, effect: str) -> list[FeatureRule]:
    found = (rules.features.get(feature.id) for feature in character.features)
    return [rule for rule in found if rule and rule.effect == effect]


def _change(rules: SavedRules, character: Character, how: Literal["adds", "steps"], what: str) -> int:
    """Return what a character's features do to something that is worked out from their gear."""
    return sum(
        getattr(rules.features[each.id], how).get(what, 0) * each.times
        for each in character.features
        if each.id in rules.features
    )


def weapon_attacks(rules: SavedRules, character: Character) -> list[WeaponAttack]:
    """Return an attack for each weapon, then one for bare hands."""
    carried = [(item, gear_of(rules, item)) for item in character.gear]
    weapons = [(item, gear) for item, gear in carried if gear.kind == "weapon"]
    one_handed = sum(item.quantity for item, gear in weapons if gear.hands == 1 and not gear.missile)
    unarmed = Gear(name=rules.words.unarmed, cost=0, kind="weapon", tags=("unarmed",))
    return [_attack(rules, character, item, gear, one_handed) for item, gear in [*weapons, (None, unarmed)]]


def _attack(
    rules: SavedRules, character: Character, item: Item | None, gear: Gear, one_handed: int
) -> WeaponAttack:
    combat, effects = rules.combat, feature_effects(rules, character)
    stat = combat.missile if gear.missile else combat.melee
    gear_id, magic = (item.id, magic_bonus(item)) if item else ("", 0)
    character_class, two_handed = rules.class_of(character.class_), gear.hands == 2
    for rule in _rules_with(rules, character, "finesse"):
        if is_any_of(gear_id, gear, rule.gear) and character.stats.get(rule.stat, 0) > character.stats[stat]:
            stat = rule.stat
    extras = [gear.extra, combat.two_handed_extra if two_handed else None]
    if gear.damage and (steps := _change(rules, character, "steps", "damage")):
        gear = replace(gear, damage=DiceText(stepped(gear.damage, steps)))
    attack = WeaponAttack(
        name=gear.name,
        stat=stat,
        target=character.stats[stat] + magic,
        missile=gear.missile,
        attacks=character.level if "attack-per-level" in effects else 1,
        penalty=combat.two_handed_roll if two_handed and combat.roll_to_hit else None,
        untrained=gear_id in rules.gear and not is_trained(character_class, gear_id, gear),
        plus=(combat.two_handed_damage if two_handed else 0) + _change(rules, character, "adds", "damage"),
        per_die=magic,
        magic=magic,
        silver=bool(item and item.silver),
        armed=item is not None,
        extra="+".join(filter(None, extras)),
        advantage=gear.advantage or (two_handed and combat.two_handed_advantage),
        two_handed=two_handed,
    )
    pool = effects["damage-pool"][0] if "damage-pool" in effects else None
    attack = health_of(rules).with_damage(attack, character, gear, pool)
    specialties = [
        each
        for each in character.specialties
        if allows_gear(gear_id, gear.tags, (rule := specialty_rule(rules, each)).weapons)
        and (one_handed >= 2 or not rule.paired)
    ]
    if best := max(specialties, key=lambda each: each.level, default=None):
        more = sum(best.level >= level for level in rules.training.attacks_at)
        target = attack.target + best.level * rules.training.bonus
        attack = attack._replace(target=target, attacks=attack.attacks + more, specialty=best.name)
    return attack


def worn_armor(rules: SavedRules, character: Character) -> list[WornArmor]:
    """Return the best suit, shield and helm. A spare one protects nobody."""
    character_class, armor, best = rules.class_of(character.class_), armor_of(rules), []
    carried = [(item, gear_of(rules, item)) for item in character.gear]
    for kind in PROTECTIVE_KINDS:
        found = [
            WornArmor(
                gear.name,
                kind == "shield",
                armor.protection(gear, bool(magic_bonus(item))),
                item.id in rules.gear and not is_trained(character_class, item.id, gear),
            )
            for item, gear in carried
            if gear.kind == kind
        ]
        if found:
            piece = max(found, key=lambda piece: piece.protection.worth)
            if kind == "armor":
                piece = piece._replace(protection=armor.improved(piece.protection, _change(rules, character, "adds", "armor")))
            best.append(piece)
        elif kind == "armor":
            skins = _rules_with(rules, character, "tough-skin")
            best += [WornArmor(rule.name, False, armor.improved(Protection(), rule.up_to)) for rule in skins[:1]]
    return best
