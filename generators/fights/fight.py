"""One party against a group of creatures, played out round by round."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from ..chance import Stream
from ..dice_ladder import steps_down
from ..errors import HackpressError
from ..mechanics.fighters import CharacterFighter, DamageRoll, Fighter, Stance, TestTarget
from ..mechanics.stat_tests import CRITICAL
from ..model.character import Character
from ..model.encounter import Encounter
from ..model.saved_rules import SavedRules
from .casters import Caster, FightSpell, caster_of
from .heroes import HeroMaker
from .pools import split_pool
from .setup import MAX_PER_SIDE, FightSetup

MAX_ROUNDS = 100
# Work is counted in dice thrown and not in seconds, so that a limit falls alike on every machine.
_TEST_EFFORT = 4
_MAX_EFFORT = 1_000_000
_PUSH_DIE_SHRINKS_UP_TO = 2
_LEAST_DIE_TO_PUSH = 6  # Below it, a character does not risk the last step.
_HEALTH_LEFT = attrgetter("health_left")


class Outcome(NamedTuple):
    won: bool
    someone_out: bool
    rounds: int


class Fight:
    """A fight that can be played many times. Each `play` starts afresh."""

    def __init__(self, rules: SavedRules, party: Sequence[Character], foe: Encounter, stream: Stream) -> None:
        if not 1 <= len(party) <= MAX_PER_SIDE:
            raise HackpressError(f"A fight takes from 1 to {MAX_PER_SIDE:,} characters, not {len(party):,}.")
        setup = FightSetup(rules, foe, stream)
        self.setup = setup
        self.stat_test = setup.stat_test
        self.health = setup.health
        self.groups = [each.group for each in setup.opponents]
        self.foes_initiative = max(group.initiative for group in self.groups)
        self.die = stream.die
        self.has_tide = rules.combat.tide
        self.actions = rules.combat.actions
        self.heroes = [HeroMaker(setup, character).fighter() for character in party]
        casters = (caster_of(setup, character) for character in party)
        self.casters = {hero: caster for hero, caster in zip(self.heroes, casters, strict=True) if caster}
        self.effort = 0
        self.standing: list[CharacterFighter] = []
        self.foes: list[Fighter] = []  # Those that stand, the one with the least left first.
        self.someone_out = False
        self.round = 0
        self.tide = 0
        self.lead = 0  # This round's harm by the characters, less that by the creatures.

    def begin(self) -> None:
        self.effort = sum((group.effort + 1) * group.number for group in self.groups) + len(self.heroes)
        self._check_effort()
        for hero in self.heroes:
            hero.rest()
        for caster in self.casters.values():
            caster.rest()
        self.standing = [hero for hero in self.heroes if hero.health_left]
        self.someone_out = len(self.standing) < len(self.heroes)
        self.foes = sorted([foe for group in self.groups for foe in group.fresh_fighters()], key=_HEALTH_LEFT)
        self.round = self.tide = self.lead = 0

    def play(self) -> Outcome:
        self.begin()
        standing = self.standing
        foes = self.foes
        while standing and foes and self.round < MAX_ROUNDS:
            if not self.round or self.stat_test.each_round:
                before, after = self.stat_test.turn_order(standing, self.foes_initiative)
                for hero in after:
                    if hero.first_actions < 0:
                        self._push(hero)
            self.play_round(before, after)
        return Outcome(bool(standing) and not foes, self.someone_out, self.round)

    def play_round(self, before: list[CharacterFighter], after: list[CharacterFighter]) -> None:
        self.round += 1
        self.effort += len(self.heroes)
        for hero in before:
            self.hero_turn(hero)
        for foe in self.foes[:]:
            self.foe_turn(foe)
        for hero in after:
            self.hero_turn(hero)
        if self.has_tide:
            self.tide = max(-1, min(1, self.lead))
            self.lead = 0

    def _check_effort(self) -> None:
        if self.effort > _MAX_EFFORT:
            raise HackpressError(
                f"The fight with {self.setup.foe.name} is too large to play: it takes over {_MAX_EFFORT:,}"
                " dice.",
                hint="Lower the number of creatures, or the levels, attacks or dice on either side.",
            )

    def _stance(self, hero: CharacterFighter, foe: Fighter) -> Stance:
        matchup = hero.matchups[foe.group]
        return matchup.missile if matchup.missile and len(self.standing) > 1 else matchup.melee

    def _push(self, hero: CharacterFighter) -> None:
        """Roll the Usage Die that pays for a repeated action or the worst roll, if there is one."""
        if hero.push_die and self.die(hero.push_die) <= _PUSH_DIE_SHRINKS_UP_TO:
            hero.push_die = [*steps_down(hero.push_die), 0][1]
            hero.is_spent = not hero.push_die

    def _after_test(self, hero: CharacterFighter) -> None:
        if self.stat_test.natural == self.stat_test.sides:
            self._push(hero)

    def hero_turn(self, hero: CharacterFighter) -> None:
        if not (hero.health_left and self.foes):
            return
        self._act(hero)
        if self.actions > 1:
            repeats, hero.first_actions = self.actions - 1 + hero.first_actions, 0
            for _ in range(repeats):
                if not self.foes or (hero.full_push_die and hero.push_die < _LEAST_DIE_TO_PUSH):
                    return
                self._push(hero)
                self._act(hero)

    def _act(self, hero: CharacterFighter) -> None:
        foes = self.foes
        caster = self.casters.get(hero)
        if caster and (spell := caster.choose(hero, foes, self.someone_out and bool(self._patients()))):
            self._cast(hero, caster, spell)
            return
        foe = foes[0] if len(self.groups) == 1 else self._target(hero)
        stance = self._stance(hero, foe)
        blow = stance.blow
        if not blow.harms:
            return
        if blow.pool > 1:
            targets = foes
            if len(self.groups) > 1:
                targets = [each for each in foes if self._stance(hero, each).blow.harms]
            for foe, number in split_pool(blow, targets):
                self._attack(hero, self._stance(hero, foe), foe, number)
            foes.sort(key=_HEALTH_LEFT)
            self.effort += len(foes)
            return
        for _ in range(blow.attacks):
            self._attack(hero, stance, foe, blow.pool or hero.health_left)
            if not foe.health_left:
                if not foes:
                    return
                foe = self._target(hero)
                stance = self._stance(hero, foe)
                if not stance.blow.harms:
                    return

    def _target(self, hero: CharacterFighter) -> Fighter:
        """Return the foe with the least left among those that this character can harm, if there is one."""
        for foe in self.foes:
            if self._stance(hero, foe).blow.harms:
                return foe
        return self.foes[0]

    def _patients(self) -> list[CharacterFighter]:
        """Return those who are out from their wounds, and could be healed back into the fight."""
        return [hero for hero in self.heroes if not (hero.health_left or hero.is_helpless)]

    def _cast(self, hero: CharacterFighter, caster: Caster, spell: FightSpell) -> None:
        self.effort += _TEST_EFFORT + len(self.foes)
        self._check_effort()
        if not caster.cast(spell):
            return
        if spell.does == "heal":
            for patient in self._patients()[: max(0, spell.targets())]:
                patient.health_left = min(patient.max_health, max(1, spell.amount()))
                self.standing.append(patient)
            return
        is_sleep = spell.does == "sleep"
        for foe in (
            caster.sleepers(self.foes, spell.amount()) if is_sleep else self.foes[: max(0, spell.targets())]
        ):
            self.effort += _TEST_EFFORT + spell.blow.effort
            roll = TestTarget(caster.target, hero.matchups[foe.group].hd_penalty)
            if not spell.needs_test or self.stat_test.passes(roll):
                self._hurt_foe(
                    foe, foe.health_left if is_sleep else self.health.hit(spell.blow, 1, foe, False)
                )
        self.foes.sort(key=_HEALTH_LEFT)

    def _attack(self, hero: CharacterFighter, stance: Stance, foe: Fighter, number: int) -> None:
        blow = stance.blow
        self.effort += _TEST_EFFORT + blow.effort
        if self.effort > _MAX_EFFORT:
            self._check_effort()
        result = self.stat_test.character_attack(stance.attack, self.tide, hero.is_spent)
        if hero.push_die:
            self._after_test(hero)
        if not result or (foe.defenses.parry and self._parries(foe, foe.defenses.parry)):
            return
        mighty = hero.mighty_blows > 0 and not blow.missile and not foe.defenses.armor.cancels(foe.armor_left)
        if mighty:
            hero.mighty_blows -= 1
        if blow.sides:
            self.effort += number + (foe.health_left + len(foe.armor_left) if foe.defenses.sides else 0)
        luck = (mighty or blow.advantage) - hero.is_spent
        self._hurt_foe(foe, self.health.hit(blow, number, foe, result == CRITICAL, luck))

    def _parries(self, fighter: Fighter, parry: TestTarget, penalty: int = 0, hindered: bool = False) -> bool:
        """Try to cancel a hit, which anyone may once a round."""
        if fighter.parried_in == self.round:
            return False
        fighter.parried_in = self.round
        return self.stat_test.passes(parry, -penalty, hindered)

    def _hurt_foe(self, foe: Fighter, dealt: int) -> None:
        self.lead += dealt
        if dealt < foe.health_left:
            foe.health_left -= dealt
        else:
            foe.health_left = 0
            self.foes.remove(foe)

    def foe_turn(self, foe: Fighter) -> None:
        standing = self.standing
        group = self.groups[foe.group]
        hero = None
        for stat in group.saves:
            if not standing:
                return
            hero = hero if hero and hero.health_left else self._pick_target()
            self._roll_save(hero, foe, stat)
        for blow in group.blows:
            for _ in range(blow.attacks):
                if not (standing and foe.health_left):
                    return
                hero = hero if hero and hero.health_left else self._pick_target()
                self._defend(hero, foe, blow)

    def _pick_target(self) -> CharacterFighter:
        standing = self.standing
        return standing[self.die(len(standing)) - 1 if len(standing) > 1 else 0]

    def _defend(self, hero: CharacterFighter, foe: Fighter, blow: DamageRoll) -> None:
        self.effort += _TEST_EFFORT + blow.effort
        if self.effort > _MAX_EFFORT:
            self._check_effort()
        stance = self._stance(hero, foe)
        defense = stance.shield_defense if stance.shield_defense and hero.shield else stance.defense
        result = self.stat_test.creature_attack(defense, self.groups[foe.group], self.tide, hero.is_spent)
        if hero.push_die:
            self._after_test(hero)
        if result == CRITICAL and defense is stance.shield_defense:
            hero.shield = False
        if hero.shield and 0 < self.stat_test.natural <= hero.matchups[foe.group].bash_up_to:
            self._hurt_foe(foe, self.health.past_armor(hero.level, foe))
            self.foes.sort(key=_HEALTH_LEFT)
            self.effort += len(self.foes)
        parry = hero.defenses.parry
        if result and not (
            parry and self._parries(hero, parry, hero.matchups[foe.group].hd_penalty, hero.is_spent)
        ):
            self._take_hit(hero, foe, blow, result == CRITICAL)
            for stat in blow.saves:
                if hero.health_left:
                    self._roll_save(hero, foe, stat)

    def _take_hit(self, hero: CharacterFighter, foe: Fighter, blow: DamageRoll, critical: bool) -> None:
        """Apply a hit to a character, who gives up a shield and then their healing to stay standing."""
        armor_before_hit = hero.armor_left[:] if hero.sunders and hero.shield else None
        if blow.sides:
            self.effort += foe.health_left + hero.health_left
        dealt = self.health.hit(blow, foe.health_left, hero, critical)
        if hero.shield and hero.defenses.armor.is_destroyed(hero.armor_left[0]):
            hero.shield = False
        if not dealt:
            return
        loss = self.health.loss(hero, dealt)
        if loss >= hero.health_left and armor_before_hit is not None:
            hero.armor_left = [0, *armor_before_hit[1:]]
            hero.shield = False
            return
        self.lead -= dealt
        while hero.health_left <= loss < hero.max_health and hero.heals and hero.heal:
            hero.heals -= 1
            hero.health_left = min(hero.max_health, hero.health_left + max(1, hero.heal()))
            self.effort += hero.heal_effort
            self._check_effort()
        if loss < hero.health_left:
            hero.health_left -= loss
        else:
            self._take_out(hero)

    def _roll_save(self, hero: CharacterFighter, foe: Fighter, stat: str) -> None:
        self.effort += _TEST_EFFORT
        self._check_effort()
        if not self.stat_test.passes(hero.matchups[foe.group].saves[stat], 0, hero.is_spent):
            hero.is_helpless = True
            self._take_out(hero)

    def _take_out(self, hero: CharacterFighter) -> None:
        hero.health_left = 0
        self.standing.remove(hero)
        self.someone_out = True
