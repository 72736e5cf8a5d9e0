"""The rules that printing and fighting need. A saved file holds these, so fields are only ever added."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from ..shapes import Die, Percent, Positive, Roll, Signed, Whole

T = TypeVar("T")

GearKind = Literal["weapon", "armor", "shield", "gear"]
Effect = Literal[
    "attack-per-level", "self-heal", "shield-sunder", "shield-bash", "mighty-blow", "damage-pool", "uncounted"
]
Few = Annotated[int, Meta(ge=0, le=100)]


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Face(Rule, frozen=True, kw_only=True):
    """How a variant's pages look."""

    emblem: Literal["gem", "pips", "hammer", "skull", "star"] = "star"
    style: Literal["block", "round", "poster", "ledger"] = "block"


class Words(Rule, frozen=True, kw_only=True):
    coins: str = "coins"
    magic: str = "Spells"


class Stat(Rule, frozen=True, kw_only=True):
    name: str = ""
    covers: str = ""
    stands_for: tuple[str, ...] = ()


class Tests(Rule, frozen=True, kw_only=True):
    kind: Literal["d20-under", "percentile"]
    edge: Whole = 1  # The size of a small bonus, such as the Tide's.


class Health(Rule, frozen=True, kw_only=True):
    kind: Literal["hit-points", "vitality-die", "dice-pools", "wounds"]
    on_excess: Literal["step", "out"] = "step"
    dice: dict[str, Die] = {}
    wounds_stat: str = ""
    magic_stat: str = ""


class Weight(Rule, frozen=True, kw_only=True):
    points: Whole
    save: Positive
    up_to: Whole = 0  # The most Armor Points that a suit of this weight has in the price list.


class Armor(Rule, frozen=True, kw_only=True):
    kind: Literal["points", "saves", "die", "rating"]
    weights: dict[str, Weight] = {}


class Combat(Rule, frozen=True, kw_only=True):
    melee: str
    missile: str
    initiative: str
    initiative_each_round: bool = False
    powerful_foes: bool = False
    criticals: Literal["double", "no-armor", "none"] = "none"
    two_handed_roll: Roll | None = None
    two_handed_damage: Whole = 0
    two_handed_steps: Few = 0
    unarmed_rating: Whole = 1
    damage_die: Die | None = None
    tide: bool = False


class Load(Rule, frozen=True, kw_only=True):
    stat: str = ""
    items: Whole = 0


class Advancing(Rule, frozen=True, kw_only=True):
    kind: Literal["levels", "adventures"]
    test: Roll
    gain: Roll
    most: Positive | None = None
    stats_per_adventure: Few = 3


class Casting(Rule, frozen=True, kw_only=True):
    spells: str
    stat: str = ""
    book: Roll = Roll("1")
    book_levels: Positive = 1
    per_level: Few = 1
    slots: tuple[tuple[Few, ...], ...] = ()


class CharacterClass(Rule, frozen=True, kw_only=True):
    name: str
    also: tuple[str, ...] = ()
    key: str = ""
    favored: tuple[str, ...] = ()
    hp: Roll | None = None
    hit_die: Roll | None = None
    damage: Roll | None = None
    unarmed: Roll | None = None
    vitality_die: Die | None = None
    body_die: Die | None = None
    head_die: Die | None = None
    body_chance: Percent = 50
    weapons: tuple[str, ...] | None = None
    armor: tuple[str, ...] | None = None
    trained: str = ""
    tools: tuple[str, ...] = ()
    casting: Casting | None = None


class FeatureRule(Rule, frozen=True, kw_only=True):
    name: str
    text: str
    classes: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    group: str = ""
    repeatable: bool = False
    uses: Few = 0
    effect: Effect | None = None
    dice: Roll | None = None
    up_to: Whole = 0


class SpecialtyRule(Rule, frozen=True, kw_only=True):
    name: str
    stat: str
    text: str = ""
    callings: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    paired: bool = False
    armor: tuple[str, ...] | None = None
    excludes: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    spells: str = ""


class Training(Rule, frozen=True, kw_only=True):
    """What specialties give."""

    start: Few = 0
    most: Positive = 6
    bonus: Whole = 0
    attacks_at: tuple[Positive, ...] = ()


class Gear(Rule, frozen=True, kw_only=True):
    name: str
    cost: Whole
    kind: GearKind = "gear"
    role: Literal["light", "fire", "food", "pack", "supply", "oddment"] = "oddment"
    tags: tuple[str, ...] = ()
    popularity: Whole = 2
    comes_with: str = ""
    note: str = ""
    slots: Whole = 1
    carry: Whole = 0
    bundle: Positive = 1
    usage_die: Die | None = None
    uses: Whole | None = None
    hands: Literal[1, 2] = 1
    missile: bool = False
    rating: Signed | None = None
    points: Whole | None = None
    armor_die: Die | None = None


class Foes(Rule, frozen=True, kw_only=True):
    """A creature's numbers by its HD, from 1; the last of a list serves all above it."""

    hit_die: Die | None = None
    damage: tuple[Roll, ...] = ()
    armor: tuple[Whole, ...] = ()
    most_armor: Whole | None = None
    weights: tuple[str, ...] = ()
    attribute: tuple[Whole, ...] = ()
    rating: tuple[Whole, ...] = ()


class Reference(Rule, frozen=True, kw_only=True):
    """A rule in prose. With a `table`, its rows follow the text."""

    name: str
    text: str = ""
    reader: Literal["all", "gm", "player", "caster"] = "all"
    brief: bool = False
    house: bool = False
    table: str = ""
    rows: dict[str, str] = {}


class Tracker(Rule, frozen=True, kw_only=True):
    name: str
    labels: tuple[str, ...] = ()
    boxes: Few = 0
    reader: Literal["all", "gm", "player"] = "player"


class Book(Rule, frozen=True, kw_only=True):
    name: str = ""
    credit: str = ""
    modules: dict[str, str] = {}
    face: Face = Face()
    words: Words = Words()
    stats: Annotated[dict[str, Stat], Meta(min_length=1, max_length=12)]
    tests: Tests
    health: Health
    armor: Armor
    combat: Combat
    load: Load
    advancing: Advancing
    training: Training = Training()
    foes: Foes
    classes: dict[str, CharacterClass] = {}
    features: dict[str, FeatureRule] = {}
    specialties: dict[str, SpecialtyRule] = {}
    gear: dict[str, Gear] = {}
    reference: dict[str, Reference] = {}
    trackers: dict[str, Tracker] = {}


def by_rank(values: tuple[T, ...], rank: int, default: T) -> T:
    """The entry for a level or HD, counted from 1."""
    return values[min(rank, len(values)) - 1] if values else default


def matches(gear_id: str, tags: tuple[str, ...], allowed: tuple[str, ...] | None) -> bool:
    """Whether a list of gear ids and tags lets an item in. No list lets in everything."""
    return allowed is None or gear_id in allowed or not set(tags).isdisjoint(allowed)
