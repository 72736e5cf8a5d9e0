"""The rules that printing and fighting need. A saved file holds these, so fields are only ever added."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from ..validation import DiceText, DieText, Formula, NonNegative, Percent, Positive, Signed
from .labels import Words
from .mechanics_rules import (
    AdvancementRules,
    ArmorRules,
    Casting,
    CombatRules,
    FoeRules,
    HealthRules,
    LoadRules,
    SmallChange,
    SmallCount,
    SpellEffect,
    TestRules,
    ValueRule,
)
from .rule import Rule

T = TypeVar("T")

GearKind = Literal["weapon", "armor", "shield", "helm", "gear"]
PROTECTIVE_KINDS = ("armor", "shield", "helm")
Effect = Literal[
    "attack-per-level",
    "self-heal",
    "shield-sunder",
    "shield-bash",
    "mighty-blow",
    "damage-pool",
    "quick",
    "keen",
    "finesse",
    "tough-skin",
    "none",
    "uncounted",
]


class VariantLook(Rule, frozen=True, kw_only=True):
    """How a variant's pages look."""

    emblem: Literal["gem", "pips", "hammer", "skull", "star"] = "star"
    style: Literal["block", "round", "poster", "ledger"] = "block"
    # The drawings of a sheet. Each that is not given goes by the style.
    frame: Literal["arch", "seal", "banner", "dice", "tomb", "arrows"] | None = None
    stats: Literal["facets", "ringed", "studded", "soft", "shaded", "thorny"] | None = None
    health: Literal["heart", "drop", "flask"] | None = None
    armor: Literal["heater", "buckler", "tower"] | None = None


class Stat(Rule, frozen=True, kw_only=True):
    name: str = ""
    covers: str = ""
    stands_for: tuple[str, ...] = ()


class CharacterClass(Rule, frozen=True, kw_only=True):
    name: str
    icon: str = ""
    also: tuple[str, ...] = ()
    key: str = ""
    favored: tuple[str, ...] = ()
    may_favor: tuple[str, ...] = ()  # A player may favor any one of these, in place of the one in `favored`.
    hp: Formula | None = None
    hit_die: Formula | None = None
    damage: DiceText | None = None
    unarmed: DiceText | None = None
    vitality_die: DieText | None = None
    body_die: DieText | None = None
    head_die: DieText | None = None
    body_chance: Percent = 50
    weapons: tuple[str, ...] | None = None
    armor: tuple[str, ...] | None = None
    trained: str = ""
    tools: tuple[str, ...] = ()
    casting: Casting | None = None
    purse: Formula | None = None
    gear: tuple[str, ...] = ()
    gear_at_lowest_hp: tuple[str, ...] = ()


class Everyone(CharacterClass, frozen=True, kw_only=True):
    """What a character with no class has, and what a class has unless it says otherwise."""

    name: str = ""


class Origin(Rule, frozen=True, kw_only=True):
    name: str
    icon: str = ""
    purse: Formula | None = None
    gear: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    backgrounds: str = ""  # A table, in place of `making.backgrounds`.


class Pick(Rule, frozen=True, kw_only=True):
    """So many features of the group that has this pick's id, taken at each of some levels."""

    name: str
    count: SmallCount = 1
    levels: tuple[Positive, ...] = (1,)
    classes: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    from_origin: SmallCount = 0
    most_unique: SmallCount = 1


class FeatureRule(Rule, frozen=True, kw_only=True):
    name: str
    icon: str = ""
    text: str = ""
    classes: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    group: str = ""
    repeatable: bool = False
    uses: SmallCount = 0
    effect: Effect | None = None
    dice: Formula | None = None
    up_to: NonNegative = 0
    stat: str = ""
    gear: tuple[str, ...] = ()  # It is of no use without one of these ids or tags.
    adds: dict[str, SmallChange] = {}
    steps: dict[str, SmallChange] = {}
    only_classes: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    unique: bool = False
    requires: tuple[str, ...] = ()  # Any one of these features.
    grants: dict[str, SmallCount] = {}  # Further features, by group.
    spells: SmallCount = 0


class SpecialtyRule(Rule, frozen=True, kw_only=True):
    name: str
    icon: str = ""
    stat: str
    text: str = ""
    callings: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    paired: bool = False
    armor: tuple[str, ...] | None = None
    excludes: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    spells: str = ""


class SpecialtyLimits(Rule, frozen=True, kw_only=True):
    """What specialties give."""

    start: SmallCount = 0
    most: Positive = 6
    bonus: NonNegative = 0
    attacks_at: tuple[Positive, ...] = ()


class Gear(Rule, frozen=True, kw_only=True):
    name: str
    icon: str = ""
    cost: NonNegative
    kind: GearKind = "gear"
    role: Literal["light", "fire", "food", "pack", "supply", "oddment", "service"] = "oddment"
    tags: tuple[str, ...] = ()
    popularity: NonNegative = 2
    comes_with: str = ""
    note: str = ""
    slots: NonNegative = 1
    carry: NonNegative = 0
    bundle: Positive = 1
    usage_die: DieText | None = None
    uses: NonNegative | None = None
    hands: Literal[1, 2] = 1
    missile: bool = False
    rating: Signed | None = None
    points: NonNegative | None = None
    armor_die: DieText | None = None
    av: NonNegative | None = None
    damage: DiceText | None = None  # In place of its wielder's.
    extra: DiceText | None = None
    advantage: bool = False
    price: DiceText | None = None  # Rolled for each purchase. `cost` is then its usual worth.
    for_sale: bool = True


class ReferenceRule(Rule, frozen=True, kw_only=True):
    """A rule in prose. With a `table`, its rows follow the text."""

    name: str
    text: str = ""
    reader: Literal["all", "gm", "player", "caster", "none"] = "all"
    brief: bool = False
    house: bool = False
    table: str = ""
    rows: dict[str, str] = {}
    more: str = ""  # Follows the text, which the mechanics may have worded.


class Tracker(Rule, frozen=True, kw_only=True):
    name: str
    labels: tuple[str, ...] = ()
    boxes: SmallCount = 0
    reader: Literal["all", "gm", "player"] = "player"


class Icons(Rule, frozen=True, kw_only=True):
    """The icon of each thing, by its id or the slug of its name: a name in the set, or in `pictures`."""

    creatures: dict[str, str] = {}
    classes: dict[str, str] = {}
    origins: dict[str, str] = {}
    gear: dict[str, str] = {}
    spells: dict[str, str] = {}
    features: dict[str, str] = {}
    specialties: dict[str, str] = {}
    items: dict[str, str] = {}  # Magic items and valuables.
    habitats: dict[str, str] = {}
    pictures: dict[str, str] = {}  # The user's own, as data URLs, so that a saved file needs no folder.

    def over(self, other: "Icons") -> "Icons":
        """Return these icons, with the other's for what they lack.

        If that adds nothing, it is this very object, since only the default itself is left out of a file.
        """
        both = Icons(**{name: getattr(other, name) | getattr(self, name) for name in self.__struct_fields__})
        return self if both == self else both


class SavedRules(Rule, frozen=True, kw_only=True):
    name: str = ""
    credit: str = ""
    modules: dict[str, str] = {}
    face: VariantLook = VariantLook()
    icons: Icons = Icons()
    words: Words = Words()
    stats: Annotated[dict[str, Stat], Meta(min_length=1, max_length=12)]
    tests: TestRules
    health: HealthRules
    armor: ArmorRules
    combat: CombatRules
    load: LoadRules = LoadRules()
    advancing: AdvancementRules
    training: SpecialtyLimits = SpecialtyLimits()
    foes: FoeRules
    classes: dict[str, CharacterClass] = {}
    features: dict[str, FeatureRule] = {}
    specialties: dict[str, SpecialtyRule] = {}
    gear: dict[str, Gear] = {}
    reference: dict[str, ReferenceRule] = {}
    trackers: dict[str, Tracker] = {}
    everyone: Everyone = Everyone()
    origins: dict[str, Origin] = {}
    picks: dict[str, Pick] = {}
    values: dict[str, ValueRule] = {}
    spell_effects: dict[str, SpellEffect] = {}  # By the spell's name.

    def class_of(self, class_id: str | None) -> CharacterClass:
        """Return a class, or what everyone has if there is no such class."""
        return self.classes.get(class_id or "", self.everyone)


def by_rank(values: tuple[T, ...], rank: int, default: T) -> T:
    """Return the entry for a level or HD, counted from 1."""
    return values[min(rank, len(values)) - 1] if values else default


def is_any_of(gear_id: str, gear: Gear, words: tuple[str, ...]) -> bool:
    """Return whether one of these words is the gear's id, tag or kind, or `missile` for such a weapon."""
    kind = "missile" if gear.missile else gear.kind
    return gear_id in words or kind in words or any(map(words.__contains__, gear.tags))


def allows_gear(gear_id: str, tags: tuple[str, ...], allowed: tuple[str, ...] | None) -> bool:
    """Return whether a list of gear ids and tags allows an item. None allows everything."""
    return allowed is None or gear_id in allowed or not set(tags).isdisjoint(allowed)
