"""From the numbers on sheets and stat blocks to fighters."""

from dataclasses import replace

from .. import limits
from ..chance import Stream, dice
from ..dice_ladder import count_and_sides
from ..errors import HackpressError
from ..mechanics import health_of, stat_test_of
from ..mechanics.attacks import feature_effects, weapon_attacks, worn_armor
from ..mechanics.combat_stats import WeaponAttack, WornArmor
from ..mechanics.compatibility import mismatched_kinds
from ..mechanics.fighters import (
    CharacterFighter,
    DamageRoll,
    FoeGroup,
    Stance,
    TestTarget,
    dice_roller,
    effort_of,
)
from ..mechanics.gear import gear_of
from ..mechanics.training import specialty_rule
from ..model.character import Character
from ..model.encounter import Encounter
from ..model.rulebook import Special
from ..model.saved_rules import SavedRules, allows_gear

MAX_PER_SIDE = 1_000


def harms(strike: WeaponAttack | None, special: Special) -> bool:
    """Whether a weapon, or with None a shield's rim, gets through a special."""
    if special.needs is None or strike is None:
        return special.needs is None
    if special.needs == "silver" and strike.silver:
        return True
    return (special.needs == "magic" or special.magic_works) and strike.magic >= max(1, special.bonus)


class FightSetup:
    """The rules' kinds of test, health and armor, and both sides drawn up under them."""

    def __init__(self, rules: SavedRules, foe: Encounter, stream: Stream) -> None:
        self.rules, self.foe, self.stream = rules, foe, stream
        self.health = health_of(rules).for_fight(stream)
        self.armor = self.health.armor
        self.stat_test = stat_test_of(rules).for_fight(stream)
        self.number = foe.number or len(foe.hp) or 1
        self._refuse_unplayable()
        self.block = self.health.stat_block(foe)
        self.saves = [special for special in foe.specials if special.save in rules.stats]
        self.foe_group = self._foe_group()

    def _refuse_unplayable(self) -> None:
        rules, foe = self.rules, self.foe
        if mismatches := [problem.under("rules") for problem in mismatched_kinds(rules)]:
            raise HackpressError(*mismatches)
        if foe.kind != "creature" or foe.hd is None:
            raise HackpressError(f"{foe.name} can't be fought: it is not a creature with an 'hd'.")
        for key, value, most in (("number", self.number, MAX_PER_SIDE), ("hd", foe.hd, limits.DICE)):
            if value > most:
                cause = f"'{key}' is {value:,}, and a fight can be played with {most:,} at most"
                raise HackpressError(f"{foe.name}: {cause}. Lower it.")

    def _foe_group(self) -> FoeGroup:
        block, stat = self.block, self.rules.combat.melee
        health, sides = self.health.creature_health(block)
        listed = {attack.name for attack in block.attacks}

        def forced_by(name: str) -> tuple[str, ...]:
            """Where a special's attack is not played as listed, any hit carries it."""
            on_hit = (each for each in self.saves if each.when == "hit")
            return tuple(each.save for each in on_hit if each.attack == name or each.attack not in listed)

        def blow(name: str, count: int, damage: str, plus: int = 0) -> DamageRoll:
            roll, effort = dice_roller(damage, self.stream), effort_of(damage)
            return DamageRoll(
                stat=stat, attacks=count, roll=roll, plus=plus, saves=forced_by(name), effort=effort
            )

        if self.health.body_is_damage:
            blows = [DamageRoll(stat=stat, sides=sides, saves=forced_by(""))]
        elif block.attacks:
            blows = [blow(attack.name, attack.count, attack.damage) for attack in block.attacks]
        else:
            blows = [blow("", 1, self.rules.combat.damage_die or "0", block.rating)]
        return FoeGroup(
            number=self.number,
            health=dice_roller(health, self.stream),
            sides=sides,
            armor=[self.armor.starting_value(piece) for piece in block.pieces],
            resistance=self.health.resistance(dict.fromkeys(self.rules.stats, block.attribute)),
            attribute=block.attribute,
            blows=tuple(blows),
            saves=tuple(each.save for each in self.saves if each.when == "turn"),
            effort=effort_of(health) + len(block.pieces),
        )

    def hero(self, character: Character) -> CharacterFighter:
        rules, stats = self.rules, character.stats
        lacking = [f"'{stat}' is missing from its stats" for stat in rules.stats if stat not in stats]
        if getattr(character.values, self.health.value_key) is None:
            lacking.append(f"'{self.health.value_key}' is missing from its values")
        if lacking:
            raise HackpressError(*(f"{character.name}: {cause}. Add it." for cause in lacking))
        body = self.health.fighting_health(character.values)
        worn = sorted(worn_armor(rules, character), key=lambda piece: not piece.is_shield)
        outclassed = max(0, self.block.hd - character.level) if rules.combat.powerful_foes else 0
        melee, missile = self._stances(character, worn, outclassed)
        hero = CharacterFighter(
            health_left=body.maximum,
            armor_left=[],
            sides=body.sides,
            resistance=self.health.resistance(stats),
            max_health=body.maximum,
            ladder=list(body.ladder),
            armor=[self.armor.starting_value(piece.protection) for piece in worn],
            melee=melee,
            missile=missile,
            initiative=TestTarget(stats[rules.combat.initiative]),
            saves={
                each.save: TestTarget(
                    stats[each.save] + self._save_bonus(character, worn, each.save), outclassed
                )
                for each in self.saves
            },
            level=character.level,
            has_shield=any(piece.is_shield for piece in worn),
        )
        self._add_features(hero, character)
        return hero

    def plays(self, effect: str | None) -> bool:
        """Whether a feature's effect means anything under these kinds of test and health."""
        if effect in ("shield-bash", "damage-pool"):
            return self.stat_test.players_defend and not self.health.body_is_damage
        return effect not in (None, "uncounted")

    def _add_features(self, hero: CharacterFighter, character: Character) -> None:
        for effect, (rule, times) in feature_effects(self.rules, character).items():
            uses = max(1, rule.uses) * times
            if effect == "shield-sunder":
                hero.sunders = True
            elif effect == "self-heal":
                hero.heal, hero.most_heals = self.health.healing(rule.dice or "1"), uses
                hero.heal_effort = effort_of(rule.dice or "1") + 1
            elif effect == "mighty-blow":
                hero.most_mighty_blows = uses
            elif effect == "shield-bash" and self.plays(effect):
                hero.bash_up_to = rule.up_to * all(harms(None, each) for each in self.foe.specials)

    def _save_bonus(self, character: Character, worn: list[WornArmor], stat: str) -> int:
        """A specialty of the stat that gives Wounds helps its saves, in the armor that it is for."""
        if stat != self.rules.health.wounds_stat:
            return 0
        names = [piece.name for piece in worn if not piece.is_shield]
        suits = [(item.id, gear_of(self.rules, item).tags) for item in character.gear if item.name in names]
        levels = [
            each.level
            for each in character.specialties
            if each.stat == stat
            and (armor := specialty_rule(self.rules, each).armor) is not None
            and (allows_gear(*suits[0], armor) if suits else not armor)
        ]
        return max(levels, default=0) * self.rules.training.bonus

    def _stances(
        self, character: Character, worn: list[WornArmor], outclassed: int
    ) -> tuple[Stance, Stance | None]:
        """The best way to fight in melee, and the best way to shoot if that is better still."""
        untrained = [piece.protection for piece in worn if piece.untrained]
        defense = TestTarget(
            character.stats[self.rules.combat.melee],
            outclassed + sum(piece.points for piece in untrained),
            disadvantage=bool(untrained) and self.armor.untrained_has_disadvantage,
        )
        ways = weapon_attacks(self.rules, character)
        if any(each.armed and not each.missile for each in ways):
            ways = [each for each in ways if each.armed or each.specialty]
        stances = [(each, self._stance(each, defense)) for each in ways]
        # Of equals, the first wins, and melee comes first.
        stances.sort(key=lambda way: (-self._worth(*way), way[0].missile))
        melee = next(stance for strike, stance in stances if not strike.missile)
        return melee, stances[0][1] if stances[0][0].missile else None

    def _stance(self, strike: WeaponAttack, defense: TestTarget) -> Stance:
        penalty = strike.penalty or ""
        blow = DamageRoll(
            stat=strike.stat,
            attacks=strike.attacks,
            plus=strike.plus,
            missile=strike.missile,
            harms=all(harms(strike, special) for special in self.foe.specials),
            effort=effort_of(penalty) if penalty else 0,
        )
        if strike.pooled or self.health.body_is_damage:
            number, sides = count_and_sides(strike.dice)
            blow = replace(blow, sides=sides, pool=number * strike.pooled, per_die=strike.per_die)
        else:
            kept = dice(strike.dice).counted
            blow = replace(
                blow,
                roll=dice_roller(strike.dice, self.stream),
                plus=strike.plus + strike.per_die * kept,
                effort=blow.effort + effort_of(strike.dice),
            )
        attack = TestTarget(
            strike.target, defense.modifier, penalty, defense.disadvantage or strike.untrained
        )
        if self.health.two_hands_hinder_defense:
            defense = replace(defense, penalty=penalty)
        return Stance(blow, attack, defense)

    def _worth(self, strike: WeaponAttack, stance: Stance) -> float:
        """The harm that a weapon deals for each hit that its wielder takes."""
        foe_group, chance = self.foe_group, self.stat_test.chance
        # Resistance comes with armor that never wears out, which a light weapon may not get through.
        stopped = (
            foe_group.resistance[strike.stat] + self.armor.soak(foe_group.armor)
            if foe_group.resistance
            else 0
        )
        dealt = (
            stance.blow.harms
            * strike.attacks
            * chance(stance.attack)
            * self.health.average_damage(strike, stopped)
        )
        return dealt / (1 - chance(stance.defense)) if self.stat_test.players_defend else dealt
