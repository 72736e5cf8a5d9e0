"""Each kind of test: who rolls, what passes, and who acts first."""

from ..chance import Stream, dice
from ..rules.book import Book
from .fighters import Check, Hero, Horde, Roller, roller

MISS, HIT, CRITICAL = range(3)
Order = tuple[list[Hero], list[Hero]]  # Those who act before the creatures, and after.


class Checks:
    """`tide` is 1 while the characters have the Tide, −1 while the creatures do, and else 0."""

    sides: int
    players_defend: bool

    def __init__(self, book: Book, stream: Stream) -> None:
        self.stream, self.die = stream, stream.die
        self.edge = book.tests.edge
        self.each_round = book.combat.initiative_each_round
        self.penalties: dict[str, Roller] = {}
        self.shown = 0  # The natural roll of the last test.

    def beats(self, shown: int, total: int, target: int) -> bool:
        raise NotImplementedError

    def attack(self, check: Check, tide: int) -> int:
        """How a character's attack goes."""
        raise NotImplementedError

    def assault(self, defense: Check, horde: Horde, tide: int) -> int:
        """How a creature's attack goes."""
        raise NotImplementedError

    def order(self, heroes: list[Hero], horde: Horde) -> Order:
        raise NotImplementedError

    def passes(self, check: Check, bonus: int = 0) -> bool:
        shown = self.die(self.sides)
        if check.disadvantage:
            shown = max(shown, self.die(self.sides))
        self.shown = shown
        total = shown + check.modifier - bonus
        if check.penalty:
            if check.penalty not in self.penalties:
                self.penalties[check.penalty] = roller(check.penalty, self.stream)
            total += self.penalties[check.penalty]()
        return self.beats(shown, total, check.target)

    def chance(self, check: Check) -> float:
        """About how often a test passes, for choosing a weapon."""
        middle = dice(check.penalty or "0").middle
        passing = sum(
            self.beats(shown, shown + check.modifier + added, check.target)
            for shown in range(1, self.sides + 1)
            for added in (int(middle), int(middle + 0.5))
        )
        share = passing / 2 / self.sides
        return share * share if check.disadvantage else share


class D20Under(Checks):
    """Only players roll."""

    sides = 20
    players_defend = True

    def beats(self, shown: int, total: int, target: int) -> bool:
        return shown == 1 or (total < target and shown != 20)

    def attack(self, check: Check, tide: int) -> int:
        if not self.passes(check, tide * self.edge):
            return MISS
        return CRITICAL if self.shown == 1 else HIT

    def assault(self, defense: Check, horde: Horde, tide: int) -> int:
        if self.passes(defense):
            return MISS
        return CRITICAL if self.shown == 20 else HIT

    def order(self, heroes: list[Hero], horde: Horde) -> Order:
        before: list[Hero] = []
        after: list[Hero] = []
        for hero in heroes:
            # Rolled each round, a 1 gives a turn on either side and a 20 gives none.
            if self.passes(hero.initiative):
                before.append(hero)
                if self.each_round and self.shown == 1:
                    after.append(hero)
            elif not (self.each_round and self.shown == 20):
                after.append(hero)
        return before, after


class Percentile(Checks):
    """Everyone rolls their own attacks, and the highest attribute acts first."""

    sides = 100
    players_defend = False

    def beats(self, shown: int, total: int, target: int) -> bool:
        return total <= target

    def attack(self, check: Check, tide: int) -> int:
        if not self.passes(check, self.edge if tide > 0 else 0):
            return MISS
        return CRITICAL if self.shown == 1 else HIT

    def assault(self, defense: Check, horde: Horde, tide: int) -> int:
        shown = self.die(100)
        if shown > horde.attribute + (self.edge if tide < 0 else 0):
            return MISS
        return CRITICAL if shown == 1 else HIT

    def order(self, heroes: list[Hero], horde: Horde) -> Order:
        ranked = sorted(heroes, key=lambda hero: -hero.initiative.target)
        quicker = sum(hero.initiative.target >= horde.attribute for hero in ranked)
        return ranked[:quicker], ranked[quicker:]


CHECKS: dict[str, type[Checks]] = {"d20-under": D20Under, "percentile": Percentile}
