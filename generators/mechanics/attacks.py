"""A character's attacks and armor, worked out from their gear, features and specialties."""

from msgspec.structs import replace

from ..dice_ladder import stepped
from ..model.character import Character, Item
from ..model.saved_rules import PROTECTIVE_KINDS, FeatureRule, Gear, SavedRules, allows_gear, is_any_of
from ..slots import fill
from ..validation import DiceText
from .armor import armor_of
from .combat_stats import Protection, WeaponAttack, WornArmor
from .gear import gear_of, magic_bonus
from .health import health_of
from .training import is_trained, specialty_rule
from .values import added_by_features


def feature_effects(rules: SavedRules, character: Character) -> dict[str, tuple[FeatureRule, int]]:
    """Return, for each effect that a character has, its best feature and how many times that was taken."""
    features = [(rule, each.times) for each in character.features if (rule := rules.features.get(each.id))]
    features.sort(key=lambda each: each[0].up_to)
    return {rule.effect: (rule, times) for rule, times in features if rule.effect}


def _rules_with(rules: SavedRules, character: Character, effect: str) -> list[FeatureRule]:
    found = (rules.features.get(feature.id) for feature in character.features)
    return [rule for rule in found if rule and rule.effect == effect]


def _damage_steps(rules: SavedRules, character: Character) -> int:
    """Return by how many sizes features and levels raise the damage die of a weapon that has its own."""
    features = [
        (rules.features[each.id], each.times) for each in character.features if each.id in rules.features
    ]
    by_level = sum(row.steps.get("damage", 0) for row in rules.advancing.table[: character.level - 1])
    return by_level + sum(rule.steps.get("damage", 0) * times for rule, times in features)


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
    for feature in _rules_with(rules, character, "finesse"):
        if (
            is_any_of(gear_id, gear, feature.gear)
            and character.stats.get(feature.stat, 0) > character.stats[stat]
        ):
            stat = feature.stat
    extras = [gear.extra, combat.two_handed_extra if two_handed else None]
    if gear.damage and (steps := _damage_steps(rules, character)):
        gear = replace(gear, damage=DiceText(stepped(gear.damage, steps)))
    attack = WeaponAttack(
        name=gear.name,
        stat=stat,
        target=character.stats[stat] + magic,
        missile=gear.missile,
        attacks=character.level if "attack-per-level" in effects else 1,
        penalty=combat.two_handed_roll if two_handed and combat.roll_to_hit else None,
        untrained=gear_id in rules.gear and not is_trained(character_class, gear_id, gear),
        plus=(combat.two_handed_damage if two_handed else 0) + added_by_features(rules, character, "damage"),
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
                piece = piece._replace(
                    protection=armor.improved(piece.protection, added_by_features(rules, character, "armor"))
                )
            best.append(piece)
        elif kind == "armor":
            skins = sorted(_rules_with(rules, character, "tough-skin"), key=lambda rule: -rule.up_to)
            best += [
                WornArmor(rule.name, False, armor.improved(Protection(), rule.up_to)) for rule in skins[:1]
            ]
    return best


def describe_piece(rules: SavedRules, is_shield: bool, piece: Protection) -> str:
    """Return what a suit, helm or shield does, in a few words."""
    texts = [armor_of(rules).describe(piece)]
    if is_shield and rules.combat.shield_advantage:
        texts.append(fill(rules.words.shield_edge, advantage=rules.words.advantage))
    return ", ".join(filter(None, texts))
