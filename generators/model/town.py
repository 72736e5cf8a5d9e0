"""The facts of a settlement: its story, its plan and its keyed places."""

from typing import Literal

from ..maps.hexes import Bearing
from ..maps.towns import TownPlan, TownSize
from ..validation import NonNegative, Positive
from .document import Document
from .encounter import Encounter
from .entry import Fact, SeededEntry, saved_default
from .npc import Npc
from .tone import Tone

Truth = Literal["true", "twisted", "false"]


class Place(Fact, frozen=True, kw_only=True):
    """A keyed building. Its number on the plan is its place in the list, from 1."""

    id: str
    name: str
    kind: str = ""
    text: str = ""
    keeper: str = saved_default("")
    sells: tuple[str, ...] = ()
    notes: str = ""


class Trouble(Fact, frozen=True, kw_only=True):
    text: str
    cause: str = ""
    worse: str = ""  # After a week.
    worst: str = ""  # After a month.


class Job(Fact, frozen=True, kw_only=True):
    text: str
    catch: str = ""
    site: str = ""  # Where it leads, in a region.
    foes: Encounter | None = None  # The numbers of one of the armed strangers that it names.


class Price(Fact, frozen=True, kw_only=True):
    name: str
    cost: NonNegative
    scarce: bool = False


class TownExit(Fact, frozen=True, kw_only=True):
    bearing: Bearing
    site: str = ""
    name: str = ""  # Of a place beyond the map, where the road leads to no site.
    hours: Positive


class Settlement(Fact, frozen=True, kw_only=True):
    size: TownSize = saved_default("village")
    origin: str = ""
    ruler: str = ""
    rule: str = ""
    arrival: str = ""
    trouble: Trouble | None = None
    job: Job | None = None
    shortage: str = ""
    scarce: str = ""  # The kind of goods.
    prices: tuple[Price, ...] = ()
    exits: tuple[TownExit, ...] = ()
    spare_names: tuple[str, ...] = ()
    map: TownPlan


class TownRumor(SeededEntry, frozen=True, kw_only=True):
    id: str
    text: str
    truth: Truth
    hex: str = ""
    teller: str = ""
    subject: str = ""  # The id of the site, place or person that it speaks of.
    really: str = ""


class Town(Document, frozen=True, kw_only=True):
    KIND = "town"
    name: str
    habitat: str = ""
    level: Positive = 1
    tone: Tone | None = None
    notes: str = ""
    places: tuple[Place, ...] = ()
    npcs: tuple[Npc, ...] = ()
    rumors: tuple[TownRumor, ...] = ()
    about: Settlement
    rerolls: dict[str, NonNegative] = {}
    names_in_text: dict[str, str] = {}  # See links.py.
