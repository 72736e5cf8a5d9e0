"""One party against one group of creatures, played out round by round."""

from collections.abc import Sequence
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from ..chance import Stream
from ..errors import HackpressError
from ..results.character import Character
from ..results.encounter import Encounter
from ..rules.book import Book
from .checks import CRITICAL
from .fighters import Blow, Fighter, Hero, Stance
from .muster import MOST_A_SIDE, Muster

MOST_ROUNDS = 100
# Work is counted in dice thrown and not in seconds, so that a limit falls alike on every machine.
_TEST_EFFORT = 4
_MOST_EFFORT = 1_000_000
_LEFT = attrgetter("left")


class Outcome(NamedTuple):
    won: bool
    someone_out: bool
    rounds: int


class Fight:
    """It can be played again and again: each `play` starts afresh."""

    def __init__(self, book: Book, party: Sequence[Character], foe: Encounter, stream: Stream) -> None:
        if not 1 <= len(party) <= MOST_A_SIDE:
            raise HackpressError(f"A fight takes from 1 to {MOST_A_SIDE:,} characters, not {len(party):,}.")
        self.muster = muster = Muster(book, foe, stream)
        self.checks, self.health, self.armor = muster.checks, muster.health, muster.armor
        self.horde, self.die, self.has_tide = muster.horde, stream.die, book.combat.tide
        self.heroes = [muster.hero(character) for character in party]
        self.effort = 0
        self.standing: list[Hero] = []
        self.foes: list[Fighter] = []  # Those that stand, the one with the least left first.
        self.tide = 0
        self.lead = 0  # This round's harm by the characters, less that by the creatures.

    def begin(self) -> None:
        self.effort = (self.horde.effort + 1) * self.horde.number + len(self.heroes)
        self._mind_the_effort()
        for hero in self.heroes:
            hero.rest()
        self.standing = [hero for hero in self.heroes if hero.left]
        self.foes = self.horde.muster()
        self.tide = self.lead = 0

    def play(self) -> Outcome:
        self.begin()
        standing, foes, rounds = self.standing, self.foes, 0
        while standing and foes and rounds < MOST_ROUNDS:
            if not rounds or self.checks.each_round:
                before, after = self.checks.order(standing, self.horde)
            rounds += 1
            self.play_round(before, after)
        return Outcome(bool(standing) and not foes, len(standing) < len(self.heroes), rounds)

    def play_round(self, before: list[Hero], after: list[Hero]) -> None:
        self.effort += len(self.heroes)
        for hero in before:
            self.hero_turn(hero)
        for foe in self.foes[:]:
            self.foe_turn(foe)
        for hero in after:
            self.hero_turn(hero)
        if self.has_tide:
            self.tide, self.lead = (self.lead > 0) - (self.lead < 0), 0

    def _mind_the_effort(self) -> None:
        if self.effort > _MOST_EFFORT:
            raise HackpressError(
                f"The fight with {self.muster.foe.name} is too large to play: it takes over {_MOST_EFFORT:,}"
                " dice. Lower the number of creatures, or the levels, attacks or dice on either side."
            )

    def _stance(self, hero: Hero) -> Stance:
        return hero.missile if hero.missile and len(self.standing) > 1 else hero.melee

    def hero_turn(self, hero: Hero) -> None:
        stance, foes = self._stance(hero), self.foes
        blow = stance.blow
        if not (hero.left and foes and blow.harms):
            return
        if blow.pool > 1:
            for foe, number in self._split(blow):
                self._attack(hero, stance, foe, number)
            foes.sort(key=_LEFT)
            self.effort += len(foes)
            return
        for _ in range(blow.attacks):
            self._attack(hero, stance, foes[0], blow.pool or hero.left)
            if not foes:
                return

    def _split(self, blow: Blow) -> list[tuple[Fighter, int]]:
        """Weakest first, each foe gets the dice that should fell it, or one if armor will cancel them."""
        usual, spare, shares = (blow.sides + 1) / 2 + blow.per_die, blow.pool, []
        for foe in self.foes[:spare]:
            needed = ceil((foe.left + self.armor.soak(foe.guard) - blow.plus) / usual)
            number = 1 if self.armor.cancels(foe.guard) else min(spare, max(1, needed))
            shares.append((foe, number))
            if not (spare := spare - number):
                return shares
        at = next((at for at, (foe, _) in enumerate(shares) if not self.armor.cancels(foe.guard)), 0)
        shares[at] = shares[at][0], shares[at][1] + spare
        return shares

    def _attack(self, hero: Hero, stance: Stance, foe: Fighter, number: int) -> None:
        blow = stance.blow
        self.effort += _TEST_EFFORT + blow.effort
        if self.effort > _MOST_EFFORT:
            self._mind_the_effort()
        if not (result := self.checks.attack(stance.attack, self.tide)):
            return
        mighty = hero.mighty_blows > 0 and not blow.missile and not self.armor.cancels(foe.guard)
        hero.mighty_blows -= mighty
        if blow.sides:
            self.effort += number + (foe.left + len(foe.guard) if foe.sides else 0)
        self._hurt_foe(foe, self.health.hit(blow, number, foe, result == CRITICAL, mighty))

    def _hurt_foe(self, foe: Fighter, dealt: int) -> None:
        self.lead += dealt
        if dealt < foe.left:
            foe.left -= dealt
        else:
            foe.left = 0
            self.foes.remove(foe)

    def foe_turn(self, foe: Fighter) -> None:
        standing, hero = self.standing, None
        for stat in self.horde.saves:
            if not standing:
                return
            hero = hero if hero and hero.left else self._pick()
            self._save(hero, stat)
        for blow in self.horde.blows:
            for _ in range(blow.attacks):
                if not (standing and foe.left):
                    return
                hero = hero if hero and hero.left else self._pick()
                self._defend(hero, foe, blow)

    def _pick(self) -> Hero:
        standing = self.standing
        return standing[self.die(len(standing)) - 1 if len(standing) > 1 else 0]

    def _defend(self, hero: Hero, foe: Fighter, blow: Blow) -> None:
        self.effort += _TEST_EFFORT + blow.effort
        if self.effort > _MOST_EFFORT:
            self._mind_the_effort()
        result = self.checks.assault(self._stance(hero).defense, self.horde, self.tide)
        if hero.bash_up_to and hero.shield and self.checks.shown <= hero.bash_up_to:
            self._hurt_foe(foe, self.health.past_armor(hero.level, foe))
            self.foes.sort(key=_LEFT)
            self.effort += len(self.foes)
        if result:
            self._take(hero, foe, blow, result == CRITICAL)
            for stat in blow.saves:
                if hero.left:
                    self._save(hero, stat)

    def _take(self, hero: Hero, foe: Fighter, blow: Blow, critical: bool) -> None:
        """A hit on a character, who gives up a shield and then their healing to stay standing."""
        unharmed = hero.guard[:] if hero.sunders and hero.shield else None
        if blow.sides:
            self.effort += foe.left + hero.left
        dealt = self.health.hit(blow, foe.left, hero, critical)
        if hero.shield and self.armor.gone(hero.guard[0]):
            hero.shield = False
        if not dealt:
            return
        loss = self.health.loss(hero, dealt)
        if loss >= hero.left and unharmed is not None:
            hero.guard, hero.shield = [0, *unharmed[1:]], False
            return
        self.lead -= dealt
        while hero.left <= loss < hero.most and hero.heals and hero.heal:
            hero.heals -= 1
            hero.left = min(hero.most, hero.left + max(1, hero.heal()))
            self.effort += hero.heal_effort
            self._mind_the_effort()
        if loss < hero.left:
            hero.left -= loss
        else:
            self._fall(hero)

    def _save(self, hero: Hero, stat: str) -> None:
        self.effort += _TEST_EFFORT
        self._mind_the_effort()
        if not self.checks.passes(hero.saves[stat]):
            self._fall(hero)

    def _fall(self, hero: Hero) -> None:
        hero.left = 0
        self.standing.remove(hero)
