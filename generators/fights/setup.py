"""One fight's mechanics, and its creatures as their stat blocks have them."""

from typing import NamedTuple

from .. import limits
from ..chance import Stream, dice
from ..errors import HackpressError
from ..mechanics import armor_of, foe_armor_of, health_of, stat_test_of
from ..mechanics.combat_stats import WeaponAttack
from ..mechanics.compatibility import mismatched_kinds
from ..mechanics.effects import why_idle
from ..mechanics.fighters import DamageRoll, Defenses, FoeGroup, TestTarget, dice_roller, effort_of
from ..model.encounter import Encounter
from ..model.rulebook import Special
from ..model.saved_rules import SavedRules

MAX_PER_SIDE = 1_000


def can_harm(weapon: WeaponAttack | None, special: Special) -> bool:
    """Return whether a weapon gets through a creature's special. None stands for a shield bash."""
    if special.needs is None or weapon is None:
        return special.needs is None
    if special.needs == "silver" and weapon.silver:
        return True
    return (special.needs == "magic" or special.magic_works) and weapon.magic >= max(1, special.bonus)


def _number_of(foe: Encounter) -> int:
    return foe.number or len(foe.hp) or 1


class Opponent(NamedTuple):
    """One kind of creature in the fight."""

    foe: Encounter
    group: FoeGroup
    saves: list[Special]

    def is_harmed_by(self, weapon: WeaponAttack | None) -> bool:
        return all(can_harm(weapon, special) for special in self.foe.specials)


class FightSetup:
    """The rules' kinds of test, health and armor, and the creatures under them."""

    def __init__(self, rules: SavedRules, foe: Encounter, stream: Stream) -> None:
        self.rules = rules
        self.foe = foe
        self.stream = stream
        self.health = health_of(rules).for_fight(stream)
        self.armor = armor_of(rules).for_fight(stream)
        self.stat_test = stat_test_of(rules).for_fight(stream)
        self._refuse_unplayable([foe, *foe.allies])
        self.opponents = [self._opponent(place, each) for place, each in enumerate((foe, *foe.allies))]

    def _refuse_unplayable(self, foes: list[Encounter]) -> None:
        mismatches = [*mismatched_kinds(self.rules), *self.stat_test.rules_problems()]
        if mismatches:
            raise HackpressError(*(problem.under("rules") for problem in mismatches))
        number = sum(map(_number_of, foes))
        for foe in foes:
            if foe.kind != "creature" or foe.hd is None:
                raise HackpressError(f"{foe.name} can't be fought: it is not a creature with an 'hd'.")
            for key, value, maximum in (("number", number, MAX_PER_SIDE), ("hd", foe.hd, limits.MAX_DICE)):
                if value > maximum:
                    cause = f"'{key}' is {value:,}, and a fight can be played with {maximum:,} at most"
                    raise HackpressError(f"{foe.name}: {cause}.", hint="Lower it.")

    def _opponent(self, place: int, foe: Encounter) -> Opponent:
        rules, combat, block = self.rules, self.rules.combat, self.health.stat_block(foe)
        saves = [special for special in foe.specials if special.save in rules.stats]
        health, sides = self.health.creature_health(block)
        listed = {attack.name for attack in block.attacks}

        def saves_forced_by(name: str) -> tuple[str, ...]:
            """Return the saves that a hit forces. Any hit carries a special whose attack is not listed."""
            on_hit = (each for each in saves if each.when == "hit")
            return tuple(each.save for each in on_hit if each.attack == name or each.attack not in listed)

        def blow(name: str, count: int, damage: str, plus: int = 0) -> DamageRoll:
            return DamageRoll(
                stat=combat.melee,
                attacks=count,
                roll=dice_roller(damage, self.stream),
                highest=dice(damage).high,
                plus=plus,
                saves=saves_forced_by(name),
                effort=effort_of(damage),
            )

        if self.health.body_is_damage:
            blows = [DamageRoll(stat=combat.melee, sides=sides, saves=saves_forced_by(""))]
        elif block.attacks:
            blows = [blow(attack.name, attack.count, attack.damage) for attack in block.attacks]
        else:
            blows = [blow("", 1, combat.damage_die or "0", block.rating)]
        armor = foe_armor_of(rules).for_fight(self.stream)
        parries = combat.parry and block.stat(combat.parry)
        group = FoeGroup(
            place=place,
            number=_number_of(foe),
            hd=block.hd,
            sleeps=foe.mind != "mindless",
            health=dice_roller(health, self.stream),
            defenses=Defenses(
                armor=armor,
                pieces=[armor.starting_value(piece) for piece in block.pieces],
                sides=sides,
                resistance=self.health.resistance({stat: block.stat(stat) for stat in rules.stats}),
                criticals=combat.criticals,
                parry=TestTarget(parries) if parries else None,
            ),
            attack=block.stat(combat.melee),
            initiative=block.stat(combat.initiative),
            blows=tuple(blows),
            saves=tuple(each.save for each in saves if each.when == "turn"),
            effort=effort_of(health) + len(block.pieces),
        )
        return Opponent(foe, group, saves)

    def can_play(self, effect: str | None) -> bool:
        """Return whether a feature's effect means anything under these kinds of test and health."""
        return effect not in (None, "uncounted") and not why_idle(self.rules, effect)
