"""A list of what the rules offer, or of what a party has."""

from typing import Literal

from ..validation import DiceText, NonNegative
from .document import Document
from .encounter import Encounter
from .entry import Fact
from .saved_rules import Gear

Subject = Literal["spells", "talents", "backgrounds", "gear", "items", "creatures", "icons"]


class CatalogEntry(Fact, frozen=True, kw_only=True):
    """One thing to choose. Only the fields that suit it are set."""

    name: str
    id: str = ""
    group: str = ""  # Its heading: a spell list, a class, a kind of gear, or the member who has it.
    users: tuple[str, ...] = ()  # The classes or specialties that it is limited to, by name.
    level: NonNegative | None = None
    text: str = ""
    stat: str = ""
    uses: NonNegative = 0
    skills: tuple[str, ...] = ()
    trapping: str = ""
    gear: Gear | None = None
    seen_as: str = ""
    looks: str = ""
    creature: Encounter | None = None  # One of them, at its lowest HD.
    hd: DiceText | None = None
    number: DiceText | None = None
    habitats: tuple[str, ...] = ()
    icon: str = ""  # In place of the one that its name gives.

    LATER_KEYS = ("icon",)


class Catalog(Document, frozen=True, kw_only=True):
    KIND = "catalog"
    what: Subject
    scope: str = ""  # What it was narrowed to, in words.
    entries: tuple[CatalogEntry, ...]
