"""From the numbers on a character's sheet to a fighter."""

from dataclasses import replace

from ..chance import dice
from ..chance.formula import filled
from ..dice_ladder import count_and_sides
from ..errors import HackpressError, Problem
from ..mechanics.attacks import feature_effects, weapon_attacks, worn_armor
from ..mechanics.combat_stats import WeaponAttack
from ..mechanics.fighters import (
    CharacterFighter,
    DamageRoll,
    Defenses,
    Matchup,
    Stance,
    TestTarget,
    dice_roller,
    effort_of,
)
from ..mechanics.gear import gear_of
from ..mechanics.training import specialty_rule
from ..mechanics.values import numbers_of
from ..model.character import Character
from ..model.saved_rules import is_any_of
from .setup import FightSetup, Opponent

_LEAST_CHANCE = 0.01


class HeroMaker:
    def __init__(self, setup: FightSetup, character: Character) -> None:
        rules = setup.rules
        missing = [
            f"'{stat}' is missing from its stats" for stat in rules.stats if stat not in character.stats
        ]
        if getattr(character.values, setup.health.value_key) is None:
            missing.append(f"'{setup.health.value_key}' is missing from its values")
        if (
            push_die := rules.combat.push_die
        ) in rules.values and push_die not in character.values.usage_dice:
            missing.append(f"'{push_die}' is missing from the usage_dice of its values")
        if missing:
            raise HackpressError(*(Problem(f"{character.name}: {cause}.", "Add it.") for cause in missing))
        self.setup = setup
        self.rules = rules
        self.character = character
        self.effects = feature_effects(rules, character)
        self.worn = sorted(worn_armor(rules, character), key=lambda piece: not piece.is_shield)
        self.has_shield = any(piece.is_shield for piece in self.worn)
        self.weapons = weapon_attacks(rules, character)
        if any(each.armed and not each.missile for each in self.weapons):
            self.weapons = [each for each in self.weapons if each.armed or each.specialty]

    def fighter(self) -> CharacterFighter:
        setup, combat, character = self.setup, self.rules.combat, self.character
        body = setup.health.fighting_health(character.values)
        push_die = character.values.usage_dice.get(combat.push_die)
        hero = CharacterFighter(
            health_left=body.maximum,
            armor_left=[],
            defenses=Defenses(
                armor=setup.armor,
                pieces=[setup.armor.starting_value(piece.protection) for piece in self.worn],
                sides=body.sides,
                resistance=setup.health.resistance(character.stats),
                criticals=combat.defense_criticals or combat.criticals,
                parry=TestTarget(self._save_target(combat.parry)) if combat.parry else None,
            ),
            max_health=body.maximum,
            ladder=list(body.ladder),
            matchups=[self._matchup(each) for each in setup.opponents],
            initiative=TestTarget(character.stats[combat.initiative], advantage="quick" in self.effects),
            level=character.level,
            has_shield=self.has_shield,
            full_push_die=count_and_sides(push_die)[1] if push_die else 0,
            sunders="shield-sunder" in self.effects,
        )
        for effect, (rule, times) in self.effects.items():
            uses = max(1, rule.uses) * times
            if effect == "self-heal":
                rolled = filled(rule.dice or "1", numbers_of(character.stats, character.level))
                hero.heal = setup.health.healing(rolled)
                hero.max_heals = uses
                hero.heal_effort = effort_of(rolled) + 1
            elif effect == "mighty-blow":
                hero.max_mighty_blows = uses
        return hero

    def _save_target(self, stat: str) -> int:
        """Return a stat with the bonus of a specialty in defense, which counts only in its own armor."""
        rules, character = self.rules, self.character
        names = [piece.name for piece in self.worn]
        worn = [(item.id, gear_of(rules, item)) for item in character.gear if item.name in names]
        levels = []
        for specialty in character.specialties:
            armor = specialty_rule(rules, specialty).armor
            if armor is None or not specialty.stat == stat == rules.health.wounds_stat:
                continue
            is_unarmored = all(gear.kind != "armor" for _, gear in worn)
            if any(is_any_of(*each, armor) for each in worn) if armor else is_unarmored:
                levels.append(specialty.level)
        return character.stats[stat] + max(levels, default=0) * rules.training.bonus

    def _matchup(self, opponent: Opponent) -> Matchup:
        """Find the best way to fight it in melee, and the best way to shoot if that is better still."""
        combat = self.rules.combat
        hd_penalty = max(0, opponent.group.hd - self.character.level) if combat.powerful_foes else 0
        untrained = [piece.protection for piece in self.worn if piece.untrained]
        hindrance = TestTarget(
            0,
            hd_penalty + sum(piece.points for piece in untrained),
            disadvantage=any(not piece.points for piece in untrained),
        )
        stances = [(weapon, self._stance(weapon, hindrance, opponent)) for weapon in self.weapons]
        # Of equals, the first wins, and melee comes first.
        stances.sort(
            key=lambda option: (
                -self._harm(option[0], option[1], opponent) / self._risk(option[1]),
                option[0].missile,
            )
        )
        best_weapon, best_stance = stances[0]
        bashes = (
            "shield-bash" in self.effects
            and self.setup.can_play("shield-bash")
            and opponent.is_harmed_by(None)
        )
        return Matchup(
            melee=next(stance for weapon, stance in stances if not weapon.missile),
            missile=best_stance if best_weapon.missile else None,
            saves={
                each.save: TestTarget(self._save_target(each.save), hd_penalty) for each in opponent.saves
            },
            bash_up_to=self.effects["shield-bash"][0].up_to if bashes else 0,
            hd_penalty=hd_penalty,
            worth=self._harm(best_weapon, best_stance, opponent),
        )

    def _blow(self, weapon: WeaponAttack, opponent: Opponent) -> DamageRoll:
        stream = self.setup.stream
        blow = DamageRoll(
            stat=weapon.stat,
            attacks=weapon.attacks,
            plus=weapon.plus,
            missile=weapon.missile,
            harms=opponent.is_harmed_by(weapon),
            effort=sum(effort_of(each) for each in (weapon.penalty, weapon.extra) if each),
            extra=dice_roller(weapon.extra, stream) if weapon.extra else None,
            advantage=weapon.advantage,
        )
        if weapon.pooled or self.setup.health.body_is_damage:
            number, sides = count_and_sides(weapon.dice)
            return replace(blow, sides=sides, pool=number if weapon.pooled else 0, per_die=weapon.per_die)
        rolled = dice(weapon.dice)
        return replace(
            blow,
            roll=dice_roller(weapon.dice, stream),
            highest=rolled.high,
            plus=weapon.plus + weapon.per_die * rolled.counted,
            effort=blow.effort + effort_of(weapon.dice),
        )

    def _stance(self, weapon: WeaponAttack, hindrance: TestTarget, opponent: Opponent) -> Stance:
        combat, stats, chance = self.rules.combat, self.character.stats, self.setup.stat_test.chance
        penalty = weapon.penalty or ""
        attack = replace(
            hindrance,
            target=weapon.target,
            penalty=penalty,
            disadvantage=hindrance.disadvantage or weapon.untrained,
            critical_up_to=max(1, self.effects["keen"][0].up_to) if "keen" in self.effects else 1,
        )
        parry = replace(
            hindrance,
            target=stats[combat.melee],
            penalty=penalty if self.setup.health.two_hands_hinder_defense else "",
        )
        defense = parry
        if combat.dodge and not (weapon.armed and parry.target >= stats[combat.dodge]):
            defense = replace(parry, target=stats[combat.dodge])
        with_shield = replace(parry, advantage=True)
        uses_shield = (
            combat.shield_advantage
            and self.has_shield
            and not weapon.two_handed
            and chance(with_shield) >= chance(defense)
        )
        return Stance(self._blow(weapon, opponent), attack, defense, with_shield if uses_shield else None)

    def _harm(self, weapon: WeaponAttack, stance: Stance, opponent: Opponent) -> float:
        """Return about what a weapon deals in a turn."""
        if not stance.blow.harms:
            return 0.0
        test, defenses = self.setup.stat_test, opponent.group.defenses
        # A light weapon may not get through what never wears out.
        stopped = defenses.resistance.get(weapon.stat, 0)
        if not defenses.armor.soaks:
            stopped += defenses.armor.soak(defenses.pieces)
        hits = weapon.attacks * (test.chance(stance.attack) if test.rolls_to_hit else 1)
        return hits * self.setup.health.average_damage(weapon, stopped)

    def _risk(self, stance: Stance) -> float:
        """Return how often its wielder is hit, as far as the weapon bears on that."""
        test = self.setup.stat_test
        if not (test.players_defend and test.rolls_to_hit):
            return 1.0
        return max(_LEAST_CHANCE, 1 - test.chance(stance.shield_defense or stance.defense))
