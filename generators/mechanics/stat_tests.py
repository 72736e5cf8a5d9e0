"""Each way of testing a stat: who rolls, what passes, and who acts first."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from ..chance import Stream, dice
from ..model.saved_rules import SavedRules
from .base import Mechanic
from .combat_stats import WeaponAttack
from .fighters import CharacterFighter, DiceRoller, FoeGroup, TestTarget, dice_roller

MISS, HIT, CRITICAL = range(3)
# Those who act before the creatures, and those who act after.
TurnOrder = tuple[list[CharacterFighter], list[CharacterFighter]]


class StatTest(Mechanic, ABC):
    """In a fight, `tide` is 1 while the characters have the Tide, −1 while the creatures do, and else 0."""

    sides: ClassVar[int]
    players_defend: ClassVar[bool]

    @abstractmethod
    def succeeds(self, natural: int, total: int, target: int) -> bool:
        """Return whether a roll passes. `total` is the `natural` roll with its modifiers."""

    # On paper

    @abstractmethod
    def to_hit_text(self, attack: WeaponAttack) -> str:
        """Return what a sheet says in an attack's "To hit" column."""

    def attacks_note(self, unarmed: WeaponAttack) -> str:
        """Return what a sheet says beside its Attacks heading."""
        return ""

    # In a fight

    def for_fight(self, stream: Stream) -> Self:
        self.edge = self.rules.tests.edge
        self.each_round = self.rules.combat.initiative_each_round
        self.natural = 0  # The natural roll of the last test.
        self._penalties: dict[str, DiceRoller] = {}
        return super().for_fight(stream)

    @abstractmethod
    def character_attack(self, test: TestTarget, tide: int) -> int:
        """Return MISS, HIT or CRITICAL for a character's attack."""

    @abstractmethod
    def creature_attack(self, defense: TestTarget, foe_group: FoeGroup, tide: int) -> int:
        """Return MISS, HIT or CRITICAL for a creature's attack."""

    @abstractmethod
    def turn_order(self, heroes: list[CharacterFighter], foe_group: FoeGroup) -> TurnOrder: ...

    def passes(self, test: TestTarget, bonus: int = 0) -> bool:
        """Roll a test."""
        natural = self.die(self.sides)
        if test.disadvantage:
            natural = max(natural, self.die(self.sides))
        self.natural = natural
        total = natural + test.modifier - bonus
        if test.penalty:
            if test.penalty not in self._penalties:
                self._penalties[test.penalty] = dice_roller(test.penalty, self.stream)
            total += self._penalties[test.penalty]()
        return self.succeeds(natural, total, test.target)

    def chance(self, test: TestTarget) -> float:
        """Return about how often a test passes, for choosing a weapon."""
        middle = dice(test.penalty or "0").middle
        passing = sum(
            self.succeeds(natural, natural + test.modifier + added, test.target)
            for natural in range(1, self.sides + 1)
            for added in (int(middle), int(middle + 0.5))
        )
        share = passing / 2 / self.sides
        return share * share if test.disadvantage else share


class D20Under(StatTest):
    """Only players roll, and they must roll under the stat."""

    sides = 20
    players_defend = True

    def succeeds(self, natural: int, total: int, target: int) -> bool:
        return natural == 1 or (total < target and natural != 20)

    def to_hit_text(self, attack: WeaponAttack) -> str:
        parts = [f"under {attack.stat} {attack.target}"]
        if attack.penalty:
            parts.append(f"roll +{attack.penalty}")
        if attack.untrained:
            parts.append("Disadvantage")
        return ", ".join(parts)

    def attacks_note(self, unarmed: WeaponAttack) -> str:
        return f"{unarmed.attacks:,} each turn" if unarmed.attacks > 1 else ""

    def character_attack(self, test: TestTarget, tide: int) -> int:
        if not self.passes(test, tide * self.edge):
            return MISS
        return CRITICAL if self.natural == 1 else HIT

    def creature_attack(self, defense: TestTarget, foe_group: FoeGroup, tide: int) -> int:
        if self.passes(defense):
            return MISS
        return CRITICAL if self.natural == 20 else HIT

    def turn_order(self, heroes: list[CharacterFighter], foe_group: FoeGroup) -> TurnOrder:
        before: list[CharacterFighter] = []
        after: list[CharacterFighter] = []
        for hero in heroes:
            # Rolled each round, a 1 gives a turn on either side and a 20 gives none.
            if self.passes(hero.initiative):
                before.append(hero)
                if self.each_round and self.natural == 1:
                    after.append(hero)
            elif not (self.each_round and self.natural == 20):
                after.append(hero)
        return before, after


class Percentile(StatTest):
    """Everyone rolls their own attacks, and the highest attribute acts first."""

    sides = 100
    players_defend = False

    def succeeds(self, natural: int, total: int, target: int) -> bool:
        return total <= target

    def to_hit_text(self, attack: WeaponAttack) -> str:
        times = {1: "", 2: ", twice"}.get(attack.attacks, f", {attack.attacks} times")
        return f"{attack.stat} {attack.target} or less{times}"

    def character_attack(self, test: TestTarget, tide: int) -> int:
        if not self.passes(test, self.edge if tide > 0 else 0):
            return MISS
        return CRITICAL if self.natural == 1 else HIT

    def creature_attack(self, defense: TestTarget, foe_group: FoeGroup, tide: int) -> int:
        natural = self.die(100)
        if natural > foe_group.attribute + (self.edge if tide < 0 else 0):
            return MISS
        return CRITICAL if natural == 1 else HIT

    def turn_order(self, heroes: list[CharacterFighter], foe_group: FoeGroup) -> TurnOrder:
        ranked = sorted(heroes, key=lambda hero: -hero.initiative.target)
        quicker = sum(hero.initiative.target >= foe_group.attribute for hero in ranked)
        return ranked[:quicker], ranked[quicker:]


# By the value of `tests.kind` in a rules file.
TEST_KINDS: dict[str, type[StatTest]] = {"d20-under": D20Under, "percentile": Percentile}


def stat_test_of(rules: SavedRules) -> StatTest:
    return TEST_KINDS[rules.tests.kind](rules)
