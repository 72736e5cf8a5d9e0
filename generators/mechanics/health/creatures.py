"""The creatures' side of a kind of health: their numbers, their stat line and their counters."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from ...chance import Stream, dice
from ...chance.formula import filled
from ...dice_ladder import count_and_sides
from ...model.encounter import Encounter
from ...model.labels import Words
from ...model.rulebook import Attack
from ...model.saved_rules import by_rank
from ...slots import fill
from ...validation import DiceText
from ...words import lower_title
from ..armor import foe_armor_of
from ..base import Mechanic
from ..combat_stats import StatBlock
from ..marks import MAX_BOXES_PER_CREATURE, Marks

_HIGHEST_HD_IN_GUIDE = 12


class CreatureGuide(NamedTuple):
    """What a GM needs to make up a creature on the spot: a rule, and perhaps a table by HD."""

    text: str
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class CreatureHealth(Mechanic):
    """The half of `Health` that is about creatures. By default they have hit points and roll damage."""

    creatures_have_hit_points: ClassVar[bool] = True

    def _hit_dice(self, hd: int) -> str:
        return f"{hd}d{count_and_sides(self.rules.foes.hit_die or 'd8')[1]}"

    def _hp_dice(self, foe: Encounter) -> str:
        """Return a creature's own hit points, or those of its HD and of the suit that it wears."""
        foes, hd = self.rules.foes, foe.hd or 1
        if foe.hp_dice:
            return foe.hp_dice
        rolled = filled(foes.hp, {"hd": hd}) if foes.hp else self._hit_dice(hd)
        suits = [gear for key in foe.wears if (gear := self.rules.gear.get(key)) and gear.kind == "armor"]
        if suits and suits[0].points and foes.armor_hp:
            rolled += f"+{by_rank(foes.armor_hp, suits[0].points, 0)}"
        return rolled if dice(rolled).pools else str(dice(rolled).low)

    def _block(self, foe: Encounter) -> StatBlock:
        """Return what a creature's numbers have under every kind of health."""
        hd = foe.hd or 1
        return StatBlock(
            hd,
            pieces=foe_armor_of(self.rules).creature_pieces(foe),
            attribute=by_rank(self.rules.foes.attribute, hd, 0),
            stats=tuple((stat, value) for stat, value in foe.stats.items() if stat in self.rules.stats),
        )

    def stat_block(self, foe: Encounter) -> StatBlock:
        hd = foe.hd or 1
        damage = by_rank(self.rules.foes.damage, hd, DiceText("0"))
        offers_fixed = self.rules.foes.fixed_damage and dice(damage).pools and not foe.attacks
        return self._block(foe)._replace(
            hit_dice=self._hp_dice(foe),
            attacks=foe.attacks or (Attack(name=lower_title(self.words.damage), damage=damage),),
            fixed_damage=hd + 1 if offers_fixed else 0,
        )

    def roll_creature_hp(
        self, hd: int, own_dice: DiceText | None, number: int, stream: Stream, wears: tuple[str, ...] = ()
    ) -> tuple[int, ...]:
        """Return the hit points of so many creatures, or nothing where creatures have none."""
        if not self.creatures_have_hit_points:
            return ()
        rolled = dice(self._hp_dice(Encounter(name="", hd=hd, hp_dice=own_dice, wears=wears)))
        return tuple(max(1, rolled.roll(stream)) for _ in range(number))

    def creature_health(self, block: StatBlock) -> tuple[str, int]:
        """Return the roll for a creature's health, and the sides of its BODY dice."""
        return block.hit_dice, 0

    # On paper

    def _attribute_cells(self, block: StatBlock) -> tuple[str, ...]:
        """Return a creature's stats, where it has any to roll against."""
        own = tuple(cell for stat, value in block.stats for cell in (stat, str(value)))
        has_others = block.attribute and len(block.stats) < len(self.rules.stats)
        return (self.words.attributes, str(block.attribute), *own) if has_others else own

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        """Return a creature's stat line: names and values in turn."""
        block = self.stat_block(foe)
        attacks = ", ".join(_attack_text(self.words, attack) for attack in block.attacks)
        if block.fixed_damage:
            attacks += f" ({block.fixed_damage})"
        armor = foe_armor_of(self.rules).stat_cells(block)
        return (self.words.hd, str(block.hd), *self._attribute_cells(block), *armor, "", attacks)

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        """Return a label, and a panel for each of so many creatures in which to track its health."""
        labels = (*map(str, foe.hp[:number]), *[""] * (number - len(foe.hp)))
        armor = foe_armor_of(self.rules).boxes_per_creature(self.stat_block(foe))
        return "", Marks("counters", labels, min(armor, MAX_BOXES_PER_CREATURE))

    def group_health_text(self, foe: Encounter) -> str:
        """Return a group's health in a few words, where there is no room for counters."""
        return f"{self.words.hp} {', '.join(map(str, foe.hp))}" if foe.hp else ""

    def _blocks_by_hd(self) -> list[StatBlock]:
        highest = min(_HIGHEST_HD_IN_GUIDE, self.rules.foes.most_hd or _HIGHEST_HD_IN_GUIDE)
        return [self.stat_block(Encounter(name="", hd=hd)) for hd in range(1, highest + 1)]

    def creature_guide(self) -> CreatureGuide:
        words, foes, blocks = self.words, self.rules.foes, self._blocks_by_hd()
        armor = [foe_armor_of(self.rules).summary(each) for each in blocks]
        columns: list[tuple[str, Sequence[object]]] = [
            (words.hd, [each.hd for each in blocks]),
            (words.hp, [each.hit_dice if foes.hp else "" for each in blocks]),
            (words.attributes, [each.attribute for each in blocks]),
            (words.damage, [each.attacks[0].damage for each in blocks]),
            (words.or_fixed, [each.fixed_damage for each in blocks]),
            (armor[0][0], [number for _, number in armor]),
        ]
        header, cells = zip(*((name, map(str, cells)) for name, cells in columns if any(cells)), strict=True)
        text = fill(
            words.guide_hit_dice,
            die=foes.hit_die or "",
            hit_points=lower_title(words.hit_points),
            hd=words.hd,
        )
        return CreatureGuide(words.guide_rows if foes.hp else text, header, tuple(zip(*cells, strict=True)))


def _attack_text(words: Words, attack: Attack) -> str:
    damage = f"({words.no_damage})" if attack.damage == "0" else attack.damage
    return f"{attack.count} {attack.name} {damage}" if attack.count > 1 else f"{attack.name} {damage}"
