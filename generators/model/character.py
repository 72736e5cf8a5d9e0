"""A character's facts."""

from typing import Literal

from msgspec import field

from ..validation import DiceText, DieText, NonNegative, PoolText, Positive, Signed
from .entry import Fact, SeededEntry, saved_default
from .saved_rules import GearKind
from .tone import Tone


class Values(Fact, frozen=True, kw_only=True):
    """A character's health, damage and magic points at their full. Only those that the rules use are set."""

    hp: Positive | None = None
    damage: DiceText | None = None
    unarmed: DiceText | None = None
    vitality_die: DieText | None = None
    body_dice: PoolText | None = None
    head_dice: PoolText | None = None
    wounds: NonNegative | None = None
    magic_points: NonNegative | None = None
    # Those of the game's own, by their ids under `values` in the rules.
    numbers: dict[str, Signed] = {}
    usage_dice: dict[str, DieText] = {}

    LATER_KEYS = ("numbers", "usage_dice")


class Feature(Fact, frozen=True, kw_only=True):
    id: str = ""
    name: str
    text: str = ""
    group: str = ""
    times: Positive = 1


class Spell(Fact, frozen=True, kw_only=True):
    name: str
    level: NonNegative | None = saved_default(None)
    text: str = ""
    icon: str = ""

    LATER_KEYS = ("icon",)


class Specialty(Fact, frozen=True, kw_only=True):
    name: str
    stat: str
    level: Positive = saved_default(1)


class Item(Fact, frozen=True, kw_only=True):
    """A piece of gear. A field that is not set comes from the price list, by the item's id."""

    id: str = saved_default("")
    name: str
    kind: GearKind = saved_default("gear")
    hands: Literal[1, 2] | None = None
    quantity: Positive = saved_default(1)
    paid: NonNegative = saved_default(0)
    usage_die: DieText | None = None
    uses: NonNegative | None = None
    missile: bool | None = None
    rating: Signed | None = None
    points: NonNegative | None = None
    armor_die: DieText | None = None
    magic: bool = False
    bonus: NonNegative = 0
    silver: bool = False
    icon: str = ""
    note: str = ""
    given: bool = False  # By the GM, so that a reroll of the gear leaves it.
    text: str = ""  # Its effect, which the sheet prints.
    # As it was in the loot. These are the GM's, and no sheet prints them.
    value: NonNegative | None = None
    seen_as: str = ""
    looks: str = ""
    secret: str = ""
    # As in the price list, and in place of what that says.
    av: NonNegative | None = None
    damage: DiceText | None = None

    LATER_KEYS = ("given", "text", "value", "seen_as", "looks", "secret", "av", "damage", "icon")


class Bond(Fact, frozen=True, kw_only=True):
    """The other end of a bond: that character's seed, and their name as the bond's text has it."""

    seed: str
    name: str


class Character(SeededEntry, frozen=True, kw_only=True):
    name: str
    class_: str | None = field(name="class", default_factory=lambda: None)
    calling: str = ""
    icon: str = ""  # In place of the class's: a name in the set, or a picture.
    level: Positive = saved_default(1)
    rolled: dict[str, Signed] = {}
    own_stats: bool = False
    stats: dict[str, NonNegative]
    values: Values = saved_default(Values())
    features: tuple[Feature, ...] = saved_default(())
    spells: tuple[Spell, ...] = saved_default(())
    specialties: tuple[Specialty, ...] = saved_default(())
    purse: NonNegative = saved_default(0)
    coins: NonNegative = saved_default(0)
    gear: tuple[Item, ...] = saved_default(())
    background: str = ""
    look: str = ""
    habit: str = ""
    want: str = ""
    trinket: str = ""
    bond: str = ""
    bonded_to: Bond | None = None
    favored: str = ""  # The stat that the player chose to roll twice for, where the class has a choice.
    tone: Tone | None = None
    player: str = saved_default("")
    notes: str = saved_default("")
    origin: str = ""

    LATER_KEYS = ("bond", "favored", "tone", "origin", "icon")
