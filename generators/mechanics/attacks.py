"""A character's attacks and armor, worked out from their gear, features and specialties."""

from ..model.character import Character, Item
from ..model.saved_rules import FeatureRule, Gear, SavedRules, allows_gear
from .armor import armor_of
from .combat_stats import WeaponAttack, WornArmor
from .gear import gear_of, magic_bonus
from .health import health_of
from .training import is_trained, specialty_rule

_UNARMED = Gear(name="Unarmed", cost=0, kind="weapon", tags=("unarmed",))


def feature_effects(rules: SavedRules, character: Character) -> dict[str, tuple[FeatureRule, int]]:
    """Return, for each effect that a character has, its feature and how many times that was taken."""
    features = [(rules.features.get(feature.id), feature.times) for feature in character.features]
    return {rule.effect: (rule, times) for rule, times in features if rule and rule.effect}


def weapon_attacks(rules: SavedRules, character: Character) -> list[WeaponAttack]:
    """Return an attack for each weapon, then one for bare hands."""
    carried = [(item, gear_of(rules, item)) for item in character.gear]
    weapons = [(item, gear) for item, gear in carried if gear.kind == "weapon"]
    one_handed = sum(item.quantity for item, gear in weapons if gear.hands == 1 and not gear.missile)
    return [_attack(rules, character, item, gear, one_handed) for item, gear in [*weapons, (None, _UNARMED)]]


def _attack(
    rules: SavedRules, character: Character, item: Item | None, gear: Gear, one_handed: int
) -> WeaponAttack:
    combat, effects = rules.combat, feature_effects(rules, character)
    stat = combat.missile if gear.missile else combat.melee
    gear_id, magic = (item.id, magic_bonus(item)) if item else ("", 0)
    character_class = rules.classes.get(character.class_ or "")
    attack = WeaponAttack(
        name=gear.name,
        stat=stat,
        target=character.stats[stat] + magic,
        missile=gear.missile,
        attacks=character.level if "attack-per-level" in effects else 1,
        penalty=combat.two_handed_roll if gear.hands == 2 else None,
        untrained=gear_id in rules.gear and not is_trained(character_class, gear_id, gear),
        plus=combat.two_handed_damage if gear.hands == 2 else 0,
        per_die=magic,
        magic=magic,
        silver=bool(item and item.silver),
        armed=item is not None,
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
    """Return the best suit and the best shield. A spare one protects nobody."""
    character_class, armor, best = rules.classes.get(character.class_ or ""), armor_of(rules), []
    carried = [(item, gear_of(rules, item)) for item in character.gear]
    for kind in ("armor", "shield"):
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
            best.append(max(found, key=lambda piece: piece.protection.worth))
    return best
