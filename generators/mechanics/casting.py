"""Each way of casting: which spells a caster may have, what limits them, and what a casting costs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from ..model.character import Character, Spell
from ..model.mechanics_rules import Casting
from ..model.saved_rules import SavedRules, by_rank
from ..slots import counted
from ..words import lower_title
from .base import Mechanic
from .fighters import TestTarget
from .marks import Marks, boxes
from .stat_tests import StatTest


@dataclass(slots=True)
class Reserves:
    """What a caster has left in one fight."""

    slots: dict[int, int] = field(default_factory=dict)  # By spell level.
    points: int = 0
    cast: set[str] = field(default_factory=set)
    lost: set[str] = field(default_factory=set)


class CastingKind(Mechanic, ABC):
    def __init__(self, rules: SavedRules, casting: Casting) -> None:
        super().__init__(rules)
        self.casting = casting

    def slots(self, level: int) -> dict[int, int]:
        """Return how many slots a caster of this level has, by spell level."""
        return {}

    def spell_levels(self, level: int) -> list[int]:
        """Return the levels of spell that a caster of this level can cast."""
        return list(range(1, level + 1))

    def highest_spell_level(self, level: int) -> int:
        """Return the highest level of spell that such a caster may know, which a first book may pass."""
        return max([self.casting.book_levels, *self.spell_levels(level)])

    # On paper

    @abstractmethod
    def rule_text(self) -> str: ...

    def note(self, level: int) -> str:
        """Return what a sheet says above the spells."""
        return ""

    def spell_marks(self) -> Marks | None:
        """Return the marks beside each spell."""
        return boxes(1)

    # In a fight

    def reserves(self, character: Character) -> Reserves:
        return Reserves(slots=self.slots(character.level))

    def prepared(self, spells: list[Spell], level: int) -> list[Spell]:
        """Return those of these spells, the most wanted first, that are ready for a fight."""
        return spells

    def can_cast(self, left: Reserves, spell: Spell) -> bool:
        return spell.name not in left.lost

    @abstractmethod
    def cast(self, left: Reserves, spell: Spell, target: int, test: StatTest) -> bool:
        """Pay for a casting, and return whether the spell works. `target` is the casting stat."""

    def _keeps(self, left: Reserves, spell: Spell, roll: TestTarget, test: StatTest) -> bool:
        """Test, with Disadvantage for a spell that was cast before. A failure loses the spell."""
        passed = test.passes(roll, 0, spell.name in left.cast)
        (left.cast if passed else left.lost).add(spell.name)
        return passed


class Slots(CastingKind):
    """A spell works, and then a failed test costs a slot of its level."""

    def slots(self, level: int) -> dict[int, int]:
        return dict(enumerate(by_rank(self.casting.slots, level, ()), 1))

    def spell_levels(self, level: int) -> list[int]:
        return [spell_level for spell_level, slots in self.slots(level).items() if slots]

    def rule_text(self) -> str:
        if not self.casting.stat:
            return "Each casting uses a slot of its level, until you rest eight hours."
        return (
            "Cast from your book, or from memory for as many spells as your level. Then test, adding the "
            "spell’s level: fail, and lose a slot of that level until you rest eight hours."
        )

    def spell_marks(self) -> Marks | None:
        return None

    def can_cast(self, left: Reserves, spell: Spell) -> bool:
        return left.slots.get(spell.level or 1, 0) > 0

    def cast(self, left: Reserves, spell: Spell, target: int, test: StatTest) -> bool:
        if not (self.casting.stat and test.passes(TestTarget(target, spell.level or 0))):
            left.slots[spell.level or 1] -= 1
        return True


class Memory(CastingKind):
    """A memorized spell works, and then a failed test forgets it."""

    def rule_text(self) -> str:
        return (
            "An hour a day memorizes as many as your level, none above it: tick them. From memory, "
            "one works; "
            "then test, adding its level, or forget it. Repeats in one evening have {disadvantage}."
        )

    def note(self, level: int) -> str:
        return counted(self.words.memorized, level, level=lower_title(self.words.level), highest=level)

    def prepared(self, spells: list[Spell], level: int) -> list[Spell]:
        return [spell for spell in spells if (spell.level or 0) <= level][:level]

    def cast(self, left: Reserves, spell: Spell, target: int, test: StatTest) -> bool:
        self._keeps(left, spell, TestTarget(target, spell.level or 0), test)
        return True


class ByTest(CastingKind):
    """A spell works only if the test is passed."""

    def spell_levels(self, level: int) -> list[int]:
        return list(range(1, max(level, self.casting.book_levels) + 1))

    def rule_text(self) -> str:
        return (
            f"Test {self.casting.stat or 'as the GM says'} to cast, with {{disadvantage}} if you "
            "have cast that one today. "
            "Fail, and it does nothing and is locked until a long rest: tick it."
        )

    def cast(self, left: Reserves, spell: Spell, target: int, test: StatTest) -> bool:
        return self._keeps(left, spell, TestTarget(target), test)


class Points(CastingKind):
    """An effect of a specialty costs a magic point."""

    def rule_text(self) -> str:
        return f"Each costs one {lower_title(self.words.magic_points).removesuffix('s')}."

    def reserves(self, character: Character) -> Reserves:
        return Reserves(points=character.values.magic_points or 0)

    def can_cast(self, left: Reserves, spell: Spell) -> bool:
        return left.points > 0

    def cast(self, left: Reserves, spell: Spell, target: int, test: StatTest) -> bool:
        left.points -= 1
        return True


# By the value of `casting.kind` in a rules file.
CASTING_KINDS: dict[str, type[CastingKind]] = {"slots": Slots, "memory": Memory, "test": ByTest}


def casting_of(rules: SavedRules, class_id: str | None) -> CastingKind | None:
    """Return how a class casts, if it does. One that has slots casts by them, whatever it inherited."""
    casting = rules.class_of(class_id).casting
    return (Slots if casting.slots else CASTING_KINDS[casting.kind])(rules, casting) if casting else None


def specialty_casting(rules: SavedRules) -> CastingKind | None:
    """Return how the effects of specialties are cast, where they cost magic points."""
    stat = rules.health.magic_stat
    return Points(rules, Casting(spells="", stat=stat)) if stat else None
