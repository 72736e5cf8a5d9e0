"""The numbers that characters and creatures fight with. Sheets print them and fights play them."""

from typing import NamedTuple

from ..chance import dice
from ..results.character import Character, Item
from ..results.encounter import Encounter
from ..rules.book import Book, FeatureRule, Gear, by_rank, matches
from ..rules.schema import Attack
from ..shapes import Roll
from ..steps import pool_of, stepped
from .kit import Protection, gear_of, magic_bonus, protection
from .training import is_trained, rule_for

_UNARMED = Gear(name="Unarmed", cost=0, kind="weapon", tags=("unarmed",))


class Strike(NamedTuple):
    """One way for a character to attack."""

    name: str
    stat: str
    target: int  # The stat, with a magic weapon's or a specialty's bonus.
    missile: bool = False
    attacks: int = 1
    penalty: Roll | None = None  # Added to the roll for a two-handed weapon.
    untrained: bool = False
    dice: str = ""  # Of damage; a whole pool where there is one.
    plus: int = 0  # Added to the damage once.
    per_die: int = 0  # Added to each damage die.
    pooled: bool = False  # The dice are split among targets.
    magic: int = 0
    silver: bool = False
    specialty: str = ""
    armed: bool = True


class Piece(NamedTuple):
    """A worn suit or a carried shield."""

    name: str
    is_shield: bool
    protection: Protection
    untrained: bool = False


def effects(book: Book, character: Character) -> dict[str, tuple[FeatureRule, int]]:
    """The rule behind each of a character's mechanics, and how many times it was taken."""
    rules = [(book.features.get(feature.id), feature.times) for feature in character.features]
    return {rule.effect: (rule, times) for rule, times in rules if rule and rule.effect}


def strikes(book: Book, character: Character) -> list[Strike]:
    """One for each weapon, then bare hands."""
    gear = [(item, gear_of(book, item)) for item in character.gear]
    weapons = [(item, each) for item, each in gear if each.kind == "weapon"]
    one_handed = sum(item.quantity for item, each in weapons if each.hands == 1 and not each.missile)
    return [_strike(book, character, item, each, one_handed) for item, each in [*weapons, (None, _UNARMED)]]


def _strike(book: Book, character: Character, item: Item | None, gear: Gear, one_handed: int) -> Strike:
    combat, values, has = book.combat, character.values, effects(book, character)
    stat, magic = combat.missile if gear.missile else combat.melee, magic_bonus(item) if item else 0
    both_hands, key = gear.hands == 2, item.id if item else ""
    strike = Strike(
        name=gear.name,
        stat=stat,
        target=character.stats[stat] + magic,
        missile=gear.missile,
        attacks=character.level if "attack-per-level" in has else 1,
        penalty=combat.two_handed_roll if both_hands else None,
        untrained=key in book.gear and not is_trained(book.classes.get(character.class_ or ""), key, gear),
        plus=combat.two_handed_damage if both_hands else 0,
        per_die=magic,
        magic=magic,
        silver=bool(item and item.silver),
        armed=item is not None,
    )
    if book.health.kind == "wounds":
        rating = combat.unarmed_rating if gear.rating is None else gear.rating
        strike = strike._replace(target=character.stats[stat], dice=combat.damage_die or "0", per_die=0)
        strike = strike._replace(plus=rating + magic)
    elif book.health.kind == "dice-pools":
        number, sides = pool_of(values.body_dice or "1d6")
        strike = strike._replace(dice=f"{number}d{stepped(sides, combat.two_handed_steps * both_hands)}")
    elif "damage-pool" in has:
        named = dice(has["damage-pool"][0].dice or "d6").pools  # A plain number names no die.
        pool = f"{min(character.level, 1000)}d{named[0].sides if named else 6}"
        strike = strike._replace(dice=pool, pooled=True, attacks=1)
    else:
        strike = strike._replace(dice=(values.damage if item else values.unarmed) or "1")
    skilled = [
        each
        for each in character.specialties
        if matches(key, gear.tags, (rule := rule_for(book, each)).weapons) and one_handed >= 2 * rule.paired
    ]
    if best := max(skilled, key=lambda each: each.level, default=None):
        more = sum(best.level >= level for level in book.training.attacks_at)
        target = strike.target + best.level * book.training.bonus
        strike = strike._replace(target=target, attacks=strike.attacks + more, specialty=best.name)
    return strike


def pieces(book: Book, character: Character) -> list[Piece]:
    """The best suit and the best shield: a spare one protects nobody."""
    trade, best = book.classes.get(character.class_ or ""), {}
    carried = [(item, gear_of(book, item)) for item in character.gear]
    for kind in ("armor", "shield"):
        found = [
            Piece(
                gear.name,
                kind == "shield",
                protection(book, gear, bool(magic_bonus(item))),
                item.id in book.gear and not is_trained(trade, item.id, gear),
            )
            for item, gear in carried
            if gear.kind == kind
        ]
        if found:
            best[kind] = max(found, key=lambda piece: piece.protection.worth)
    return list(best.values())


class StatBlock(NamedTuple):
    """A creature in one variant's numbers. Only those that the variant has are set."""

    hd: int
    hit_dice: str = ""  # For hit points, or as BODY dice.
    attacks: tuple[Attack, ...] = ()
    fixed_damage: int = 0
    pieces: tuple[Protection, ...] = ()
    attribute: int = 0
    wounds: int = 0
    rating: int = 0

    @property
    def armor_points(self) -> int:
        return sum(piece.points for piece in self.pieces)


def stat_block(book: Book, foe: Encounter) -> StatBlock:
    foes, hd = book.foes, foe.hd or 1
    worn = [book.gear[key] for key in foe.wears if key in book.gear]
    shields = [protection(book, gear) for gear in worn if gear.kind == "shield"]
    natural = by_rank(foes.armor, hd, 0)
    if book.health.kind == "wounds":
        attribute = by_rank(foes.attribute, hd, 0)
        rating = by_rank(foes.rating, hd, 0)
        armor = (Protection(rating=natural),)
        return StatBlock(hd, pieces=armor, attribute=attribute, wounds=attribute // 10, rating=rating)
    hit_dice = f"{hd}d{pool_of(foes.hit_die or 'd8')[1]}"
    if book.health.kind == "dice-pools":
        return StatBlock(hd, hit_dice, pieces=tuple(protection(book, gear) for gear in worn))
    if book.armor.kind == "saves":
        weight = book.armor.weights.get(foe.weight or by_rank(foes.weights, hd, ""))
        protections = [*([Protection(points=weight.points, save=weight.save)] if weight else []), *shields]
    else:
        points = natural + sum(shield.points for shield in shields)
        protections = [Protection(points=min(points, points if foes.most_armor is None else foes.most_armor))]
    usual = Attack(name="damage", damage=by_rank(foes.damage, hd, Roll("0")))
    fixed = 0 if foe.attacks else hd + 1
    return StatBlock(hd, foe.hp_dice or hit_dice, foe.attacks or (usual,), fixed, tuple(protections))
