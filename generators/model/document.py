"""What one command rolled, with the rules that printing it needs."""

from collections.abc import Mapping
from hashlib import blake2b
from itertools import count, islice
from typing import Any, ClassVar, Literal, Self

import msgspec
from msgspec import field
from msgspec.structs import replace

from ..validation import NonNegative, Positive, Signed
from ..version import VERSION
from .character import Character
from .encounter import Encounter, Hireling, Hoard
from .entry import Fact, saved_default
from .saved_rules import SavedRules

FORMAT = 1


class Options(Fact, frozen=True, kw_only=True):
    """The options that were given, under their names on the command line.

    These fields are the options of format 1. One that was declared later needs no field: it is kept in
    `unknown`, is saved beside the others, and is read with `get`.
    """

    count: NonNegative | None = None
    level: Positive | None = None
    classes: tuple[str, ...] = field(name="class", default=())
    name: str | None = None
    stats: tuple[int, ...] = ()
    blank: bool = False
    habitat: str | None = None
    creature: str | None = None
    table: str | None = None
    party: bool = False
    threat: str | None = None
    rooms: Positive | None = None
    layout: str | None = None
    paper: str | None = None
    fillable: bool | None = None
    card: str | None = None
    flip: Literal["long", "short"] | None = None
    back_offset: tuple[float, ...] | None = None
    bleed: float | None = None
    sides: Literal["both", "fronts", "backs"] | None = None
    reverse: bool | None = None
    player_map: bool | None = None
    no_art: bool | None = None

    def get(self, name: str) -> Any:
        """Return an option's value, or None if it was not given."""
        return getattr(self, name) if name in self.__struct_fields__ else (self.unknown or {}).get(name)

    def given(self) -> dict[str, Any]:
        """Return the options that were given, by name."""
        values = {name: getattr(self, name) for name in self.__struct_fields__ if name != "unknown"}
        values |= self.unknown or {}
        return {
            name: value for name, value in values.items() if value not in (None, ()) and value is not False
        }

    def updated(self, values: Mapping[str, Any]) -> Self:
        """Return the options with these in place of the old. A value of None changes nothing."""
        given = {name: value for name, value in values.items() if value is not None}
        fields = {name: given.pop(name) for name in self.__struct_fields__ if name in given}
        without_field = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in given.items()
            if value != ()
        }
        unknown = (self.unknown or {}) | without_field
        return replace(self, **fields, unknown=unknown or None)


class Document(Fact, frozen=True, kw_only=True):
    KIND: ClassVar[str]

    variant: str
    modules: tuple[str, ...] = saved_default(())
    seed: str = saved_default("")
    command: str = ""
    options: Options = saved_default(Options())
    version: str = ""
    folders: dict[str, str] = {}
    digest: str = ""
    dropped_numbers: tuple[Positive, ...] = ()  # Of entries that are gone. No other entry takes them.
    rejected_creatures: tuple[str, ...] = ()  # Never rolled into this document.
    avoided_names: tuple[str, ...] = ()  # Rolled only when nothing else fits.
    locked_parts: tuple[str, ...] = ()
    rules: SavedRules

    def holds(self) -> str:
        """Return its kind as a message names it: "encounters", or "a dungeon"."""
        return self.KIND if self.KIND.endswith("s") else f"a {self.KIND}"

    def entry_numbers(self, entries: int) -> list[int]:
        """Return the numbers of so many entries: from 1, but for those that were dropped."""
        dropped = set(self.dropped_numbers)
        return list(islice((number for number in count(1) if number not in dropped), entries))

    def fingerprint(self) -> str:
        """Return a hash of the rules, the seed and all that was rolled."""
        rolled = [name for name in self.__struct_fields__ if name not in Document.__struct_fields__]
        rolled = [name for name in rolled if name not in self.LATER_KEYS or getattr(self, name)]
        facts = [self.variant, self.modules, self.seed, self.rules, *(getattr(self, name) for name in rolled)]
        return blake2b(msgspec.json.encode(facts, enc_hook=str), digest_size=8).hexdigest()

    def sealed(self) -> Self:
        """Return the document with its fingerprint, which marks it as just what its seed gives."""
        return replace(self, version=VERSION, digest=self.fingerprint())

    def is_untouched(self) -> bool:
        """Return whether the document was sealed and has not changed since."""
        return bool(self.digest) and self.digest == self.fingerprint()


class Characters(Document, frozen=True, kw_only=True):
    KIND = "characters"
    LATER_KEYS = ("reason", "retired")
    reason: str = ""  # Why a party keeps together.
    characters: tuple[Character, ...]
    retired: tuple[Character, ...] = ()


class Encounters(Document, frozen=True, kw_only=True):
    KIND = "encounters"
    encounters: tuple[Encounter, ...]
    party: tuple[Character, ...] = ()  # Whom the ratings are for.


class Hoards(Document, frozen=True, kw_only=True):
    KIND = "hoards"
    LATER_KEYS = ("item_cards",)
    hoards: tuple[Hoard, ...]
    item_cards: dict[str, Positive] = {}  # The numbers that items had before the file was changed.

    def card_numbers(self) -> list[dict[str, int]]:
        """Return, for each hoard, the card number of each item in turn, under its key in `item_cards`."""
        unused = count(max(self.item_cards.values(), default=0) + 1)
        numbers = []
        for number, hoard in zip(self.entry_numbers(len(self.hoards)), self.hoards, strict=True):
            own: dict[str, int] = {}
            for item in hoard.items:
                key = f"{number}/{item.name}"
                while key in own:
                    key += "+"
                own[key] = self.item_cards.get(key) or next(unused)
            numbers.append(own)
        return numbers

    def with_cards_kept(self) -> Self:
        """Return the document with its items' numbers written down, so that a change leaves them."""
        return replace(
            self,
            item_cards=self.item_cards
            | {key: number for own in self.card_numbers() for key, number in own.items()},
        )


class Handout(Document, frozen=True, kw_only=True):
    KIND = "handout"
    habitat: str
    level: Positive
    encounters: tuple[Encounter, ...] = saved_default(())
    hoards: tuple[Hoard, ...] = saved_default(())
    names: tuple[str, ...] = saved_default(())
    hirelings: tuple[Hireling, ...] = saved_default(())
    party: tuple[Character, ...] = ()
    rerolls: dict[str, NonNegative] = {}


class TableRow(Fact, frozen=True, kw_only=True):
    low: Signed
    high: Signed
    text: str
    extra: dict[str, str] = {}
    open_end: Literal["", "up", "down"] = ""  # As in 13+, which only a modifier reaches.


class SavedTable(Fact, frozen=True, kw_only=True):
    name: str
    dice: str
    columns: tuple[str, ...] = ()
    rows: tuple[TableRow, ...]


class Tables(Document, frozen=True, kw_only=True):
    KIND = "tables"
    tables: tuple[SavedTable, ...]
