"""A character's facts."""

from typing import Literal

from msgspec import field

from ..rules.book import GearKind
from ..shapes import Die, Pool, Positive, Roll, Signed, Whole
from .fact import Entry, Fact, always


class Values(Fact, frozen=True, kw_only=True):
    """Maximums, and only those that the rules in force have."""

    hp: Positive | None = None
    damage: Roll | None = None
    unarmed: Roll | None = None
    vitality_die: Die | None = None
    body_dice: Pool | None = None
    head_dice: Pool | None = None
    wounds: Whole | None = None
    magic_points: Whole | None = None


class Feature(Fact, frozen=True, kw_only=True):
    id: str = ""
    name: str
    text: str = ""
    group: str = ""
    times: Positive = 1


class Spell(Fact, frozen=True, kw_only=True):
    name: str
    level: Whole | None = always(None)
    text: str = ""


class Specialty(Fact, frozen=True, kw_only=True):
    name: str
    stat: str
    level: Positive = always(1)


class Item(Fact, frozen=True, kw_only=True):
    """What an item does not say of itself comes from the price list, by its id."""

    id: str = always("")
    name: str
    kind: GearKind = always("gear")
    hands: Literal[1, 2] | None = None
    quantity: Positive = always(1)
    paid: Whole = always(0)
    usage_die: Die | None = None
    uses: Whole | None = None
    missile: bool | None = None
    rating: Signed | None = None
    points: Whole | None = None
    armor_die: Die | None = None
    magic: bool = False
    bonus: Whole = 0
    silver: bool = False
    note: str = ""


class Character(Entry, frozen=True, kw_only=True):
    name: str
    class_: str | None = field(name="class", default_factory=lambda: None)
    calling: str = ""
    level: Positive = always(1)
    rolled: dict[str, Signed] = {}
    own_stats: bool = False
    stats: dict[str, Whole]
    values: Values = always(Values())
    features: tuple[Feature, ...] = always(())
    spells: tuple[Spell, ...] = always(())
    specialties: tuple[Specialty, ...] = always(())
    purse: Whole = always(0)
    coins: Whole = always(0)
    gear: tuple[Item, ...] = always(())
    background: str = ""
    look: str = ""
    habit: str = ""
    want: str = ""
    trinket: str = ""
    player: str = always("")
    notes: str = always("")
