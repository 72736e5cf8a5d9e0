"""One party against one group of creatures, played out round by round."""

from collections.abc import Sequence
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from ..chance import Stream
from ..errors import HackpressError
from ..mechanics.fighters import CharacterFighter, DamageRoll, Fighter, Stance
from ..mechanics.stat_tests import CRITICAL
from ..model.character import Character
from ..model.encounter import Encounter
from ..model.saved_rules import SavedRules
from .setup import MAX_PER_SIDE, FightSetup

MAX_ROUNDS = 100
# Work is counted in dice thrown and not in seconds, so that a limit falls alike on every machine.
_TEST_EFFORT = 4
_MAX_EFFORT = 1_000_000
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
        self.armor = setup.armor
        self.foe_group = setup.foe_group
        self.die = stream.die
        self.has_tide = rules.combat.tide
        self.heroes = [setup.make_hero(character) for character in party]
        self.effort = 0
        self.standing: list[CharacterFighter] = []
        self.foes: list[Fighter] = []  # Those that stand, the one with the least left first.
        self.tide = 0
        self.lead = 0  # This round's harm by the characters, less that by the creatures.

    def begin(self) -> None:
        self.effort = (self.foe_group.effort + 1) * self.foe_group.number + len(self.heroes)
        self._check_effort()
        for hero in self.heroes:
            hero.rest()
        self.standing = [hero for hero in self.heroes if hero.health_left]
        self.foes = self.foe_group.fresh_fighters()
        self.tide = self.lead = 0

    def play(self) -> Outcome:
        self.begin()
        standing = self.standing
        foes = self.foes
        rounds = 0
        while standing and foes and rounds < MAX_ROUNDS:
            if not rounds or self.stat_test.each_round:
                before, after = self.stat_test.turn_order(standing, self.foe_group)
            rounds += 1
            self.play_round(before, after)
        return Outcome(bool(standing) and not foes, len(standing) < len(self.heroes), rounds)

    def play_round(self, before: list[CharacterFighter], after: list[CharacterFighter]) -> None:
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

    def _stance(self, hero: CharacterFighter) -> Stance:
        return hero.missile if hero.missile and len(self.standing) > 1 else hero.melee

    def hero_turn(self, hero: CharacterFighter) -> None:
        stance = self._stance(hero)
        foes = self.foes
        blow = stance.blow
        if not (hero.health_left and foes and blow.harms):
            return
        if blow.pool > 1:
            for foe, number in self._split_pool(blow):
                self._attack(hero, stance, foe, number)
            foes.sort(key=_HEALTH_LEFT)
            self.effort += len(foes)
            return
        for _ in range(blow.attacks):
            self._attack(hero, stance, foes[0], blow.pool or hero.health_left)
            if not foes:
                return

    def _split_pool(self, blow: DamageRoll) -> list[tuple[Fighter, int]]:
        """Return each target with its share of the dice.

        Weakest first, each foe gets the dice that should fell it, or one if armor will cancel them.
        """
        average_per_die = (blow.sides + 1) / 2 + blow.per_die
        spare = blow.pool
        shares = []
        for foe in self.foes[:spare]:
            needed = ceil((foe.health_left + self.armor.soak(foe.armor_left) - blow.plus) / average_per_die)
            number = 1 if self.armor.cancels(foe.armor_left) else min(spare, max(1, needed))
            shares.append((foe, number))
            spare -= number
            if not spare:
                return shares
        # The rest go to the first foe that they can hurt.
        index = next((i for i, (foe, _) in enumerate(shares) if not self.armor.cancels(foe.armor_left)), 0)
        foe, number = shares[index]
        shares[index] = (foe, number + spare)
        return shares

    def _attack(self, hero: CharacterFighter, stance: Stance, foe: Fighter, number: int) -> None:
        blow = stance.blow
        self.effort += _TEST_EFFORT + blow.effort
        if self.effort > _MAX_EFFORT:
            self._check_effort()
        result = self.stat_test.character_attack(stance.attack, self.tide)
        if not result:
            return
        mighty = hero.mighty_blows > 0 and not blow.missile and not self.armor.cancels(foe.armor_left)
        if mighty:
            hero.mighty_blows -= 1
        if blow.sides:
            self.effort += number + (foe.health_left + len(foe.armor_left) if foe.sides else 0)
        self._hurt_foe(foe, self.health.hit(blow, number, foe, result == CRITICAL, mighty))

    def _hurt_foe(self, foe: Fighter, dealt: int) -> None:
        self.lead += dealt
        if dealt < foe.health_left:
            foe.health_left -= dealt
        else:
            foe.health_left = 0
            self.foes.remove(foe)

    def foe_turn(self, foe: Fighter) -> None:
        standing = self.standing
        hero = None
        for stat in self.foe_group.saves:
            if not standing:
                return
            hero = hero if hero and hero.health_left else self._pick_target()
            self._roll_save(hero, stat)
        for blow in self.foe_group.blows:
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
        result = self.stat_test.creature_attack(self._stance(hero).defense, self.foe_group, self.tide)
        if hero.bash_up_to and hero.shield and self.stat_test.natural <= hero.bash_up_to:
            self._hurt_foe(foe, self.health.past_armor(hero.level, foe))
            self.foes.sort(key=_HEALTH_LEFT)
            self.effort += len(self.foes)
        if result:
            self._take_hit(hero, foe, blow, result == CRITICAL)
            for stat in blow.saves:
                if hero.health_left:
                    self._roll_save(hero, stat)

    def _take_hit(self, hero: CharacterFighter, foe: Fighter, blow: DamageRoll, critical: bool) -> None:
        """Apply a hit to a character, who gives up a shield and then their healing to stay standing."""
        armor_before_hit = hero.armor_left[:] if hero.sunders and hero.shield else None
        if blow.sides:
            self.effort += foe.health_left + hero.health_left
        dealt = self.health.hit(blow, foe.health_left, hero, critical)
        if hero.shield and self.armor.is_destroyed(hero.armor_left[0]):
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

    def _roll_save(self, hero: CharacterFighter, stat: str) -> None:
        self.effort += _TEST_EFFORT
        self._check_effort()
        if not self.stat_test.passes(hero.saves[stat]):
            self._take_out(hero)

    def _take_out(self, hero: CharacterFighter) -> None:
        hero.health_left = 0
        self.standing.remove(hero)
