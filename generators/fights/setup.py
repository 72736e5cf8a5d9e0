"""From the numbers on sheets and stat blocks to fighters."""

from dataclasses import replace

from .. import limits
from ..chance import Stream, dice
from ..dice_ladder import count_and_sides
from ..errors import HackpressError, Problem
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


def can_harm(weapon: WeaponAttack | None, special: Special) -> bool:
    """Return whether a weapon gets through a creature's special. None stands for a shield bash."""
    if special.needs is None or weapon is None:
        return special.needs is None
    if special.needs == "silver" and weapon.silver:
        return True
    return (special.needs == "magic" or special.magic_works) and weapon.magic >= max(1, special.bonus)


class FightSetup:
    """The rules' kinds of test, health and armor, and both sides' fighters under them."""

    def __init__(self, rules: SavedRules, foe: Encounter, stream: Stream) -> None:
        self.rules = rules
        self.foe = foe
        self.stream = stream
        self.health = health_of(rules).for_fight(stream)
        self.armor = self.health.armor
        self.stat_test = stat_test_of(rules).for_fight(stream)
        self.number = foe.number or len(foe.hp) or 1
        self._refuse_unplayable()
        self.block = self.health.stat_block(foe)
        self.saves = [special for special in foe.specials if special.save in rules.stats]
        self.foe_group = self._make_foe_group()

    def _refuse_unplayable(self) -> None:
        rules = self.rules
        foe = self.foe
        if mismatches := [problem.under("rules") for problem in mismatched_kinds(rules)]:
            raise HackpressError(*mismatches)
        if foe.kind != "creature" or foe.hd is None:
            raise HackpressError(f"{foe.name} can't be fought: it is not a creature with an 'hd'.")
        for key, value, maximum in (("number", self.number, MAX_PER_SIDE), ("hd", foe.hd, limits.MAX_DICE)):
            if value > maximum:
                cause = f"'{key}' is {value:,}, and a fight can be played with {maximum:,} at most"
                raise HackpressError(f"{foe.name}: {cause}.", hint="Lower it.")

    def _make_foe_group(self) -> FoeGroup:
        block = self.block
        stat = self.rules.combat.melee
        health, sides = self.health.creature_health(block)
        listed = {attack.name for attack in block.attacks}

        def saves_forced_by(name: str) -> tuple[str, ...]:
            """Return the saves that a hit forces. Any hit carries a special whose attack is not listed."""
            on_hit = (each for each in self.saves if each.when == "hit")
            return tuple(each.save for each in on_hit if each.attack == name or each.attack not in listed)

        def blow(name: str, count: int, damage: str, plus: int = 0) -> DamageRoll:
            roll = dice_roller(damage, self.stream)
            effort = effort_of(damage)
            return DamageRoll(
                stat=stat, attacks=count, roll=roll, plus=plus, saves=saves_forced_by(name), effort=effort
            )

        if self.health.body_is_damage:
            blows = [DamageRoll(stat=stat, sides=sides, saves=saves_forced_by(""))]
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

    def make_hero(self, character: Character) -> CharacterFighter:
        rules = self.rules
        stats = character.stats
        missing = [f"'{stat}' is missing from its stats" for stat in rules.stats if stat not in stats]
        if getattr(character.values, self.health.value_key) is None:
            missing.append(f"'{self.health.value_key}' is missing from its values")
        if missing:
            raise HackpressError(*(Problem(f"{character.name}: {cause}.", "Add it.") for cause in missing))
        body = self.health.fighting_health(character.values)
        worn = sorted(worn_armor(rules, character), key=lambda piece: not piece.is_shield)
        hd_penalty = max(0, self.block.hd - character.level) if rules.combat.powerful_foes else 0
        melee, missile = self._best_stances(character, worn, hd_penalty)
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
                    stats[each.save] + self._save_bonus(character, worn, each.save), hd_penalty
                )
                for each in self.saves
            },
            level=character.level,
            has_shield=any(piece.is_shield for piece in worn),
        )
        self._add_features(hero, character)
        return hero

    def can_play(self, effect: str | None) -> bool:
        """Return whether a feature's effect means anything under these kinds of test and health."""
        if effect in ("shield-bash", "damage-pool"):
            return self.stat_test.players_defend and not self.health.body_is_damage
        return effect not in (None, "uncounted")

    def _is_harmed_by(self, weapon: WeaponAttack | None) -> bool:
        return all(can_harm(weapon, special) for special in self.foe.specials)

    def _add_features(self, hero: CharacterFighter, character: Character) -> None:
        for effect, (rule, times) in feature_effects(self.rules, character).items():
            uses = max(1, rule.uses) * times
            if effect == "shield-sunder":
                hero.sunders = True
            elif effect == "self-heal":
                hero.heal = self.health.healing(rule.dice or "1")
                hero.max_heals = uses
                hero.heal_effort = effort_of(rule.dice or "1") + 1
            elif effect == "mighty-blow":
                hero.max_mighty_blows = uses
            elif effect == "shield-bash" and self.can_play(effect) and self._is_harmed_by(None):
                hero.bash_up_to = rule.up_to

    def _save_bonus(self, character: Character, worn: list[WornArmor], stat: str) -> int:
        """Return a specialty's bonus to saves: only of the stat that gives Wounds, and in its own armor."""
        if stat != self.rules.health.wounds_stat:
            return 0
        names = [piece.name for piece in worn if not piece.is_shield]
        suits = [(item.id, gear_of(self.rules, item).tags) for item in character.gear if item.name in names]
        levels = []
        for specialty in character.specialties:
            armor = specialty_rule(self.rules, specialty).armor
            if specialty.stat != stat or armor is None:
                continue
            wears_its_armor = allows_gear(*suits[0], armor) if suits else not armor
            if wears_its_armor:
                levels.append(specialty.level)
        return max(levels, default=0) * self.rules.training.bonus

    def _best_stances(
        self, character: Character, worn: list[WornArmor], hd_penalty: int
    ) -> tuple[Stance, Stance | None]:
        """Return the best way to fight in melee, and the best way to shoot if that is better still."""
        untrained = [piece.protection for piece in worn if piece.untrained]
        defense = TestTarget(
            character.stats[self.rules.combat.melee],
            hd_penalty + sum(piece.points for piece in untrained),
            disadvantage=bool(untrained) and self.armor.untrained_has_disadvantage,
        )
        weapons = weapon_attacks(self.rules, character)
        if any(each.armed and not each.missile for each in weapons):
            weapons = [each for each in weapons if each.armed or each.specialty]
        stances = [(each, self._make_stance(each, defense)) for each in weapons]
        # Of equals, the first wins, and melee comes first.
        stances.sort(key=lambda option: (-self._weapon_worth(*option), option[0].missile))
        melee = next(stance for weapon, stance in stances if not weapon.missile)
        best_weapon, best_stance = stances[0]
        return melee, best_stance if best_weapon.missile else None

    def _make_stance(self, weapon: WeaponAttack, defense: TestTarget) -> Stance:
        penalty = weapon.penalty or ""
        blow = DamageRoll(
            stat=weapon.stat,
            attacks=weapon.attacks,
            plus=weapon.plus,
            missile=weapon.missile,
            harms=self._is_harmed_by(weapon),
            effort=effort_of(penalty) if penalty else 0,
        )
        if weapon.pooled or self.health.body_is_damage:
            number, sides = count_and_sides(weapon.dice)
            blow = replace(blow, sides=sides, pool=number if weapon.pooled else 0, per_die=weapon.per_die)
        else:
            kept = dice(weapon.dice).counted
            blow = replace(
                blow,
                roll=dice_roller(weapon.dice, self.stream),
                plus=weapon.plus + weapon.per_die * kept,
                effort=blow.effort + effort_of(weapon.dice),
            )
        attack = TestTarget(
            weapon.target, defense.modifier, penalty, defense.disadvantage or weapon.untrained
        )
        if self.health.two_hands_hinder_defense:
            defense = replace(defense, penalty=penalty)
        return Stance(blow, attack, defense)

    def _weapon_worth(self, weapon: WeaponAttack, stance: Stance) -> float:
        """Return the harm that a weapon deals for each hit that its wielder takes."""
        if not stance.blow.harms:
            return 0.0
        foes = self.foe_group
        stopped = 0
        if foes.resistance:
            # Resistance comes with armor that never wears out, which a light weapon may not get through.
            stopped = foes.resistance[weapon.stat] + self.armor.soak(foes.armor)
        hits = weapon.attacks * self.stat_test.chance(stance.attack)
        dealt = hits * self.health.average_damage(weapon, stopped)
        if self.stat_test.players_defend:
            return dealt / (1 - self.stat_test.chance(stance.defense))
        return dealt
