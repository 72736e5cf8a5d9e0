"""The facts of an encounter and of loot."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ..errors import KeyPath, Problem
from ..validation import DiceText, DieText, NonNegative, Positive, Signed, problem_at
from .entry import Fact, SeededEntry, saved_default
from .rulebook import Attack, Mind, Special
from .tone import Tone

MAX_ALLIES = 20
Share = Annotated[float, Meta(ge=0, le=1)]
DANGEROUS = ("deadly", "flee")  # The ratings of fights that should show their danger first.


class LootItem(Fact, frozen=True, kw_only=True):
    """`seen_as` and `looks` are for the players; the price, `text` and `secret` for the GM."""

    name: str
    value: NonNegative | None = None  # The total, where there are several.
    magic: bool = False
    quantity: Positive = 1
    usage_die: DieText | None = None
    uses: NonNegative | None = None
    text: str = ""
    seen_as: str = ""
    looks: str = ""
    secret: str = ""
    icon: str = ""

    LATER_KEYS = ("icon",)


class Loot(Fact, frozen=True, kw_only=True):
    coins: NonNegative = saved_default(0)
    items: tuple[LootItem, ...] = saved_default(())


class Hoard(SeededEntry, frozen=True, kw_only=True):
    level: Positive = saved_default(1)
    coins: NonNegative = saved_default(0)
    items: tuple[LootItem, ...] = saved_default(())
    tone: Tone | None = None

    LATER_KEYS = ("tone",)


class Reaction(Fact, frozen=True, kw_only=True):
    roll: Signed
    name: str = ""
    text: str
    goods: LootItem | None = None
    number: NonNegative = 0  # Of reinforcements.
    hp: tuple[NonNegative, ...] = ()


class Rating(Fact, frozen=True, kw_only=True):
    """How dangerous an encounter is to one party, from many simulated fights."""

    win: Share
    margin: Share = saved_default(0.0)
    out_of_action: Share = saved_default(0.0)
    rounds: Annotated[float, Meta(ge=0, le=1000)] = saved_default(0.0)
    word: str
    fights: NonNegative = saved_default(0)
    not_counted: tuple[str, ...] = saved_default(())


class Encounter(SeededEntry, frozen=True, kw_only=True):
    kind: Literal["creature", "distraction", "text"] = saved_default("creature")
    creature: str = ""
    icon: str = ""  # In place of the creature's.
    name: str
    habitat: str = ""
    level: Positive = saved_default(1)
    tone: Tone | None = None
    hd: Positive | None = None
    number: Positive | None = None
    hp: tuple[NonNegative, ...] = ()
    hp_dice: DiceText | None = None  # Only if hit points are not rolled from the HD.
    mind: Mind | None = None
    weight: str = ""
    wears: tuple[str, ...] = ()
    attacks: tuple[Attack, ...] = ()
    specials: tuple[Special, ...] = ()
    look: str = ""
    wants: str = ""
    distance: str = ""
    doing: str = ""
    sign: str = ""
    text: str = ""
    reaction: tuple[Reaction, ...] = saved_default(())
    loot: Loot | None = saved_default(None)
    threat: Rating | None = None
    notes: str = ""
    allies: tuple["Encounter", ...] = ()  # The further creatures of a mixed group.
    armor: NonNegative | None = None  # These two are only set if they are not those of its HD.
    stats: dict[str, NonNegative] = {}

    LATER_KEYS = ("allies", "tone", "armor", "stats", "icon")

    @property
    def members(self) -> tuple["Encounter", ...]:
        return (self, *self.allies)

    @property
    def names(self) -> tuple[str, ...]:
        """The id of each member or, where it is of no listed creature, its title."""
        return tuple(each.creature or each.name for each in self.members)

    @classmethod
    def is_own_value(cls, key: str, raw: object, *, is_valid: bool) -> bool:
        """Allies that name a `creature` are ours even with a fault in them, and a list without HD is not."""
        if key != "allies" or not isinstance(raw, list):
            return is_valid
        allies = [each for each in raw if isinstance(each, dict)]
        return any("creature" in each for each in allies) or (
            is_valid and all("hd" in each for each in allies)
        )


class Hireling(Fact, frozen=True, kw_only=True):
    name: str
    trade: str = ""
    wage: NonNegative = saved_default(0)
    hp: NonNegative | None = None
    quirk: str = ""


def missing_hd(encounter: Encounter, keys: KeyPath) -> Iterator[Problem]:
    """Yield a problem for a hand-edited creature that has no HD, and for faulty allies."""
    if encounter.kind == "creature" and encounter.hd is None:
        yield problem_at(keys, "'hd' is missing.", "Add it, or make the kind 'text'.")
    yield from ally_problems(encounter, keys)


def ally_problems(encounter: Encounter, keys: KeyPath = ()) -> Iterator[Problem]:
    """Yield what would keep an ally off the page or out of a fight."""
    if encounter.allies and encounter.kind != "creature":
        yield problem_at((*keys, "allies"), "only a creature has allies.", "Make the kind 'creature'.")
    if len(encounter.allies) > MAX_ALLIES:
        yield problem_at((*keys, "allies"), f"a group has {MAX_ALLIES} allies at most.", "Split it.")
    for place, ally in enumerate(encounter.allies):
        at = (*keys, "allies", place)
        if ally.kind != "creature":
            yield problem_at((*at, "kind"), "an ally must be a creature.", "Put other text in 'notes'.")
        elif ally.hd is None:
            yield problem_at(at, "'hd' is missing.", "Add it.")
        if ally.allies:
            yield problem_at((*at, "allies"), "an ally has no allies of its own.", "List them all together.")
