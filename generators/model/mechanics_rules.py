"""The sections of the rules that say how tests, harm, fights, advancing and casting work."""

from typing import Annotated, Literal

from msgspec import Meta

from ..validation import DiceText, DieText, Formula, NonNegative, Positive
from .rule import Rule

MechanicKind = str  # The key of a class in one of the registries in `mechanics`.
Critical = Literal["double", "maximum", "no-armor", "none"]
SmallCount = Annotated[int, Meta(ge=0, le=100)]
SmallChange = Annotated[int, Meta(ge=-100, le=100)]


class TestRules(Rule, frozen=True, kw_only=True):
    kind: MechanicKind
    edge: NonNegative = 1  # The size of a small bonus, such as the Tide's.
    or_equal: bool = False
    foes_roll: bool | None = None  # With none, it goes by the kind.


class HealthRules(Rule, frozen=True, kw_only=True):
    kind: MechanicKind
    on_excess: Literal["step", "out"] = "step"
    dice: dict[str, DieText] = {}
    wounds_stat: str = ""
    magic_stat: str = ""


class ArmorWeight(Rule, frozen=True, kw_only=True):
    points: NonNegative
    save: Positive
    up_to: NonNegative = 0  # The most Armor Points that a suit of this weight has in the price list.


class ArmorRules(Rule, frozen=True, kw_only=True):
    kind: MechanicKind
    weights: dict[str, ArmorWeight] = {}


class CombatRules(Rule, frozen=True, kw_only=True):
    melee: str
    missile: str
    initiative: str
    initiative_each_round: bool = False
    powerful_foes: bool = False
    criticals: Critical = "none"
    two_handed_roll: DiceText | None = None
    two_handed_damage: NonNegative = 0
    two_handed_steps: SmallCount = 0
    unarmed_rating: NonNegative = 1
    damage_die: DieText | None = None
    tide: bool = False
    roll_to_hit: bool = True
    defense_criticals: Critical | None = None  # If they differ from those of attacks.
    two_handed_extra: DiceText | None = None
    two_handed_advantage: bool = False
    dodge: str = ""  # A stat that may defend in place of the melee one.
    parry: str = ""  # A stat that may cancel one hit a round.
    shield_advantage: bool = False
    hard_shots: tuple[str, ...] = ()  # The ranges at which a shot has Disadvantage.
    actions: Annotated[int, Meta(ge=1, le=10)] = 1
    push_die: str = ""  # The Usage Die among `values` that pays for repeating an action.


class LoadRules(Rule, frozen=True, kw_only=True):
    stat: str = ""
    items: NonNegative = 0


class ValueRule(Rule, frozen=True, kw_only=True):
    """A number or a Usage Die of the game's own, which every character has."""

    name: str
    start: Formula | None = None
    usage_die: DieText | None = None
    tracked: bool = False  # Whether the number is spent in play, and so needs boxes.


class LevelGain(Rule, frozen=True, kw_only=True):
    stats: SmallCount = 0
    adds: dict[str, SmallChange] = {}
    steps: dict[str, SmallChange] = {}


class AdvancementRules(Rule, frozen=True, kw_only=True):
    kind: MechanicKind
    test: DiceText | None = None
    gain: DiceText | None = None
    most: Positive | None = None
    stats_per_adventure: SmallCount = 3
    last_level: Annotated[int, Meta(ge=1, le=40)] | None = None
    table: Annotated[tuple[LevelGain, ...], Meta(max_length=39)] = ()  # From level 2.


class Casting(Rule, frozen=True, kw_only=True):
    spells: str
    stat: str = ""
    book: DiceText = DiceText("1")
    book_levels: Positive = 1
    per_level: SmallCount = 1
    slots: tuple[tuple[SmallCount, ...], ...] = ()
    kind: MechanicKind = "test"  # Where there are no slots.
    first: tuple[str, ...] = ()  # The spells that a first book is drawn from, if not all.


class SpellEffect(Rule, frozen=True, kw_only=True):
    """What a spell does in a simulated fight."""

    does: Literal["damage", "heal", "sleep"]
    dice: Formula
    targets: DiceText = DiceText("1")
    test: bool = False  # Whether the caster must pass a test for it to take hold.


class FoeRules(Rule, frozen=True, kw_only=True):
    """A creature's numbers by its HD, from 1; the last of a list serves all above it."""

    hit_die: DieText | None = None
    damage: tuple[DiceText, ...] = ()
    armor: tuple[NonNegative, ...] = ()
    most_armor: NonNegative | None = None
    weights: tuple[str, ...] = ()
    attribute: tuple[NonNegative, ...] = ()
    rating: tuple[NonNegative, ...] = ()
    hp: Formula | None = None  # Over `hd`, in place of a roll of the Hit Dice.
    armor_hp: tuple[NonNegative, ...] = ()  # Hit points for a worn suit, by its points from 1.
    armor_kind: MechanicKind = ""  # If it is not the characters'.
    most_hd: Positive | None = None
    fixed_damage: bool = True  # Whether HD + 1 is offered beside a roll of damage.
