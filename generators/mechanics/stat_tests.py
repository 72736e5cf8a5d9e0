"""Each way of testing a stat: who rolls, what passes, and who acts first."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Self

from ..chance import Stream, dice
from ..errors import Problem
from ..model.saved_rules import SavedRules
from ..slots import counted, fill
from ..validation import problem_at
from .base import Mechanic
from .combat_stats import WeaponAttack
from .fighters import CharacterFighter, DiceRoller, FoeGroup, TestTarget, dice_roller

MISS, HIT, CRITICAL = range(3)
# Those who act before the creatures, and those who act after.
TurnOrder = tuple[list[CharacterFighter], list[CharacterFighter]]


class StatTest(Mechanic, ABC):
    """Either players roll to defend and for initiative, or foes roll to hit and the highest stat acts first.

    In a fight, `tide` is 1 while the characters have the Tide, −1 while the creatures do, and else 0.
    """

    sides: ClassVar[int]
    foes_usually_roll: ClassVar[bool]

    def __init__(self, rules: SavedRules) -> None:
        super().__init__(rules)
        tests = rules.tests
        self.players_defend = not (self.foes_usually_roll if tests.foes_roll is None else tests.foes_roll)
        self.rolls_to_hit = rules.combat.roll_to_hit
        self.edge = tests.edge
        self.margin = 1 if tests.or_equal else 0
        self._known_passing: dict[tuple[int, int], int] = {}

    def rules_problems(self) -> Iterator[Problem]:
        if not (self.players_defend or self.rules.foes.attribute):
            hint = "Add it, or let the players defend with foes_roll = false under [tests]."
            yield problem_at(("foes",), "'attribute' is missing.", hint, names=("attribute",))

    @abstractmethod
    def succeeds(self, natural: int, total: int, target: int) -> bool:
        """Return whether a roll passes. `total` is the `natural` roll with its modifiers."""

    # On paper

    @abstractmethod
    def rule_text(self) -> str:
        """Return how a test is rolled, for the rules reference."""

    @abstractmethod
    def to_hit_text(self, attack: WeaponAttack) -> str:
        """Return what a sheet says in an attack's "To hit" column."""

    def _hindrances(self, attack: WeaponAttack) -> list[str]:
        penalty = [fill(self.words.roll_plus, dice=attack.penalty)] if attack.penalty else []
        return [*penalty, self.words.disadvantage] if attack.untrained else penalty

    def attacks_note(self, unarmed: WeaponAttack) -> str:
        """Return what a sheet says beside its Attacks heading."""
        return ""

    # In a fight

    def for_fight(self, stream: Stream) -> Self:
        self.each_round = self.rules.combat.initiative_each_round and self.players_defend
        self.natural = 0  # The natural roll of the last test.
        self._penalties: dict[str, DiceRoller] = {}
        return super().for_fight(stream)

    def _roll(self, luck: int) -> int:
        """Set the natural roll, and return what it counts as. `luck` is above 0 with Advantage."""
        natural = self.die(self.sides)
        if luck:
            natural = (min if luck > 0 else max)(natural, self.die(self.sides))
        self.natural = natural
        return natural

    def passes(self, test: TestTarget, bonus: int = 0, hindered: bool = False) -> bool:
        """Roll a test. Any mix of Advantage and Disadvantage cancels."""
        total = self._roll(test.advantage - (hindered or test.disadvantage)) + test.modifier - bonus
        if test.penalty:
            if test.penalty not in self._penalties:
                self._penalties[test.penalty] = dice_roller(test.penalty, self.stream)
            total += self._penalties[test.penalty]()
        return self.succeeds(self.natural, total, test.target)

    def character_attack(self, test: TestTarget, tide: int, hindered: bool = False) -> int:
        """Return MISS, HIT or CRITICAL for a character's attack."""
        if not self.rolls_to_hit:
            return HIT
        passed = self.passes(test, self.edge * (tide if self.players_defend or tide > 0 else 0), hindered)
        if self.natural <= test.critical_up_to and (passed or self.natural > 1):
            return CRITICAL
        return HIT if passed else MISS

    def creature_attack(self, defense: TestTarget, foes: FoeGroup, tide: int, hindered: bool = False) -> int:
        """Return MISS, HIT or CRITICAL for a creature's attack."""
        if not self.rolls_to_hit:
            return HIT
        if self.players_defend:
            if self.passes(defense, 0, hindered):
                return MISS
            return CRITICAL if self.natural == self.sides else HIT
        natural = self.die(self.sides)
        if not self.succeeds(natural, natural - (self.edge if tide < 0 else 0), foes.attack):
            return MISS
        return CRITICAL if natural == 1 else HIT

    def turn_order(self, heroes: list[CharacterFighter], foes_initiative: int) -> TurnOrder:
        if not self.players_defend:
            ranked = sorted(heroes, key=lambda hero: -hero.initiative.target)
            quicker = sum(hero.initiative.target >= foes_initiative for hero in ranked)
            return ranked[:quicker], ranked[quicker:]
        before: list[CharacterFighter] = []
        after: list[CharacterFighter] = []
        for hero in heroes:
            passed = self.passes(hero.initiative, 0, hero.is_spent)
            extreme = {1: 1, self.sides: -1}.get(self.natural, 0)
            if not self.each_round:
                hero.first_actions = extreme
                extreme = 0
            # Rolled each round, the best roll gives a turn on either side and the worst gives none.
            if passed:
                before.append(hero)
            if extreme > 0 or not (passed or extreme):
                after.append(hero)
        return before, after

    def _passing_rolls(self, modifier: int, target: int) -> int:
        key = modifier, target
        if key not in self._known_passing:
            rolls = range(1, self.sides + 1)
            self._known_passing[key] = sum(self.succeeds(roll, roll + modifier, target) for roll in rolls)
        return self._known_passing[key]

    def chance(self, test: TestTarget) -> float:
        """Return about how often a test passes, for choosing a weapon."""
        middle = dice(test.penalty or "0").middle
        passing = sum(
            self._passing_rolls(test.modifier + added, test.target)
            for added in (int(middle), int(middle + 0.5))
        )
        share = passing / 2 / self.sides
        if test.advantage == test.disadvantage:
            return share
        return share * share if test.disadvantage else 1 - (1 - share) ** 2


class D20Under(StatTest):
    """A d20 under the stat, or with `or_equal`, at or under it."""

    sides = 20
    foes_usually_roll = False

    def succeeds(self, natural: int, total: int, target: int) -> bool:
        return natural == 1 or (total < target + self.margin and natural != 20)

    def terms(self) -> dict[str, str]:
        against = f"the characters have a +{self.edge} penalty on attack rolls"
        return {
            "advantage": self.words.advantage,
            "disadvantage": self.words.disadvantage,
            "points": "$1",
            "tide-for": f"a −{self.edge} bonus on attack rolls",
            "tide-against": against if self.players_defend else "the foes have that bonus",
        }

    def rule_text(self) -> str:
        return (
            f"Roll a d20 {'at or ' if self.margin else ''}below the {self.words.stat}. A 1 always "
            "passes; a 20 never does. "
            "{advantage}: roll two, keep the better. {disadvantage}: the worse."
        )

    def to_hit_text(self, attack: WeaponAttack) -> str:
        if not self.rolls_to_hit:
            return self.words.always_hits
        roll = fill(
            self.words.roll_at_most if self.margin else self.words.roll_under,
            stat=attack.stat,
            value=attack.target,
        )
        return ", ".join([roll, *self._hindrances(attack)])

    def attacks_note(self, unarmed: WeaponAttack) -> str:
        return counted(self.words.each_turn, unarmed.attacks) if unarmed.attacks > 1 else ""


class Percentile(StatTest):
    """A d100 at or under the stat. Advantage and Disadvantage move the stat."""

    sides = 100
    foes_usually_roll = True
    luck = 10

    def succeeds(self, natural: int, total: int, target: int) -> bool:
        return total <= target

    def _roll(self, luck: int) -> int:
        self.natural = self.die(100)
        return self.natural - luck * self.luck

    def terms(self) -> dict[str, str]:
        against = f"the characters have a −{self.edge} penalty to hit"
        return {
            "advantage": f"+{self.luck}",
            "disadvantage": f"−{self.luck}",
            "points": "$(count * 5)",
            "tide-for": f"a +{self.edge} bonus to hit",
            "tide-against": against if self.players_defend else "the foes have that bonus",
        }

    def rule_text(self) -> str:
        return f"Roll d100 at or under the {self.words.stat}."

    def to_hit_text(self, attack: WeaponAttack) -> str:
        words, parts = self.words, [self.words.always_hits]
        if self.rolls_to_hit:
            target = attack.target - (self.luck if attack.untrained else 0)
            parts = [
                fill(words.roll_at_most, stat=attack.stat, value=target),
                *self._hindrances(attack._replace(untrained=False)),
            ]
        if attack.attacks > 1:
            parts.append(words.twice if attack.attacks == 2 else counted(words.times, attack.attacks))
        return ", ".join(parts)


# By the value of `tests.kind` in a rules file.
TEST_KINDS: dict[str, type[StatTest]] = {"d20-under": D20Under, "percentile": Percentile}


def stat_test_of(rules: SavedRules) -> StatTest:
    return TEST_KINDS[rules.tests.kind](rules)
