"""The facts of an encounter and of loot."""

from typing import Annotated, Literal

from msgspec import Meta

from ..rules.schema import Attack, Mind, Special
from ..shapes import Die, Positive, Roll, Whole
from .fact import Entry, Fact, always

Share = Annotated[float, Meta(ge=0, le=1)]


class LootItem(Fact, frozen=True, kw_only=True):
    """`seen_as` and `looks` are for the players; the price, `text` and `secret` for the GM."""

    name: str
    value: Whole | None = None  # Of them all, where there are several.
    magic: bool = False
    quantity: Positive = 1
    usage_die: Die | None = None
    uses: Whole | None = None
    text: str = ""
    seen_as: str = ""
    looks: str = ""
    secret: str = ""


class Loot(Fact, frozen=True, kw_only=True):
    coins: Whole = always(0)
    items: tuple[LootItem, ...] = always(())


class Hoard(Entry, frozen=True, kw_only=True):
    level: Positive = always(1)
    coins: Whole = always(0)
    items: tuple[LootItem, ...] = always(())


class Reaction(Fact, frozen=True, kw_only=True):
    roll: Positive
    name: str = ""
    text: str
    goods: LootItem | None = None
    number: Whole = 0  # Of reinforcements.
    hp: tuple[Whole, ...] = ()


class Rating(Fact, frozen=True, kw_only=True):
    """How a fight went for one party, over many plays."""

    win: Share
    margin: Share = always(0.0)
    out_of_action: Share = always(0.0)
    rounds: Annotated[float, Meta(ge=0, le=1000)] = always(0.0)
    word: str
    fights: Whole = always(0)
    not_counted: tuple[str, ...] = always(())


class Encounter(Entry, frozen=True, kw_only=True):
    kind: Literal["creature", "distraction", "text"] = always("creature")
    creature: str = ""
    name: str
    habitat: str = ""
    level: Positive = always(1)
    hd: Positive | None = None
    number: Positive | None = None
    hp: tuple[Whole, ...] = ()
    hp_dice: Roll | None = None  # Where they are not its HD.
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
    reaction: tuple[Reaction, ...] = always(())
    loot: Loot | None = always(None)
    threat: Rating | None = None
    notes: str = ""


class Hireling(Fact, frozen=True, kw_only=True):
    name: str
    trade: str = ""
    wage: Whole = always(0)
    hp: Whole | None = None
    quirk: str = ""
