"""A character's plain damage, healing and sleep spells, and which of them to cast."""

from collections.abc import Sequence
from typing import NamedTuple

from ..chance import dice
from ..chance.formula import filled
from ..mechanics.casting import CastingKind, casting_of, specialty_casting
from ..mechanics.fighters import CharacterFighter, DamageRoll, DiceRoller, Fighter, dice_roller, effort_of
from ..mechanics.training import specialty_rule
from ..mechanics.values import numbers_of
from ..model.character import Character, Spell
from ..model.saved_rules import SavedRules
from .setup import FightSetup


class FightSpell(NamedTuple):
    spell: Spell
    does: str
    blow: DamageRoll
    amount: DiceRoller  # Of healing, or of HD put to sleep.
    targets: DiceRoller
    needs_test: bool
    average: float
    most_targets: float
    chance: float  # That it takes hold.


def casting_for(rules: SavedRules, character: Character) -> CastingKind | None:
    by_specialty = any(specialty_rule(rules, each).spells for each in character.specialties)
    return specialty_casting(rules) if by_specialty else casting_of(rules, character.class_)


def playable_spells(setup: FightSetup, character: Character) -> list[Spell]:
    """Return the spells that a fight can play. Damage dice that are read one by one have no such spells."""
    if setup.health.body_is_damage or not casting_for(setup.rules, character):
        return []
    return [spell for spell in character.spells if spell.name in setup.rules.spell_effects]


class Caster:
    def __init__(self, setup: FightSetup, character: Character, kind: CastingKind) -> None:
        self.setup = setup
        self.character = character
        self.kind = kind
        self.stat = kind.casting.stat or setup.rules.combat.melee
        self.target = character.stats[self.stat]
        known = sorted(playable_spells(setup, character), key=lambda spell: -(spell.level or 0))
        self.spells = [self._fight_spell(spell) for spell in kind.prepared(known, character.level)]
        self.rest()

    def _fight_spell(self, spell: Spell) -> FightSpell:
        setup, effect = self.setup, self.setup.rules.spell_effects[spell.name]
        rolled = filled(effect.dice, numbers_of(self.character.stats, self.character.level))
        roll = dice_roller(rolled, setup.stream)
        return FightSpell(
            spell,
            effect.does,
            DamageRoll(stat=self.stat, roll=roll, highest=dice(rolled).high, effort=effort_of(rolled)),
            setup.health.healing(rolled) if effect.does == "heal" else roll,
            dice_roller(effect.targets, setup.stream),
            effect.test,
            dice(rolled).middle,
            dice(effect.targets).middle,
            min(1.0, self.target / setup.stat_test.sides) if effect.test else 1.0,
        )

    def rest(self) -> None:
        self.left = self.kind.reserves(self.character)
        self.ready = self._castable()

    def _castable(self) -> list[FightSpell]:
        return [each for each in self.spells if self.kind.can_cast(self.left, each.spell)]

    def choose(self, hero: CharacterFighter, foes: Sequence[Fighter], has_patient: bool) -> FightSpell | None:
        """Return healing if someone needs it, or else the spell that does most, if it beats the weapon."""
        best, most = None, hero.matchups[foes[0].group].worth
        for each in self.ready:
            if each.does == "heal":
                if has_patient:
                    return each
                continue
            if each.does == "sleep":
                harm = float(sum(foe.health_left for foe in self.sleepers(foes, int(each.average))))
            else:
                harm = each.average * min(each.most_targets, len(foes))
            harm *= each.chance
            if harm > most:
                best, most = each, harm
        return best

    def sleepers(self, foes: Sequence[Fighter], hd: int) -> list[Fighter]:
        """Return those whom so many HD of sleep would take, the weakest first."""
        taken = []
        for foe in foes:
            group = self.setup.opponents[foe.group].group
            if group.sleeps and group.hd <= hd:
                taken.append(foe)
                hd -= group.hd
        return taken

    def cast(self, spell: FightSpell) -> bool:
        works = self.kind.cast(self.left, spell.spell, self.target, self.setup.stat_test)
        self.ready = self._castable()
        return works


def caster_of(setup: FightSetup, character: Character) -> Caster | None:
    kind = casting_for(setup.rules, character)
    return Caster(setup, character, kind) if kind and playable_spells(setup, character) else None
