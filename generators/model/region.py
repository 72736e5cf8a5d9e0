"""The facts of a region: its land, and the sites, people, factions and mystery that are linked by id."""

from typing import Any, Literal

from msgspec.structs import replace

from ..maps.hexes import Hex
from ..maps.plan import Plan
from ..validation import NonNegative, Positive
from .character import Character
from .document import Document
from .dungeon import Boss, Dungeon, Room, Rumor
from .encounter import Encounter, Loot
from .entry import Fact, SeededEntry, saved_default
from .npc import Npc
from .plots import ClueKind
from .tone import Tone
from .town import Place, Settlement, Town, TownRumor

SiteKind = Literal["town", "dungeon", "lair", "landmark"]
Question = Literal["who", "why", "where"]
TOWN_ID = "s1"  # Of the home town, and of a town that stands alone.


class SiteDungeon(Fact, frozen=True, kw_only=True):
    """A dungeon, without what it shares with its region and its site."""

    seed: str = ""
    theme: str = ""
    habitat: str = ""
    was: str = ""
    now: str = ""
    holder: str = ""
    boss: Boss | None = None
    hook: str = ""
    rumors: tuple[Rumor, ...] = ()
    wandering: tuple[Encounter, ...] = ()
    rooms: tuple[Room, ...] = ()
    map: Plan
    rerolls: dict[str, NonNegative] = {}


class Site(SeededEntry, frozen=True, kw_only=True):
    id: str
    kind: SiteKind
    name: str
    hex: str
    text: str = ""
    feature: str = ""  # What a party can do there.
    gossip: str = ""  # What a true rumor would say of a landmark.
    twisted_gossip: str = ""
    encounter: Encounter | None = None
    loot: Loot | None = None
    notes: str = ""
    places: tuple[Place, ...] = ()
    about: Settlement | None = None
    dungeon: SiteDungeon | None = None


class Faction(SeededEntry, frozen=True, kw_only=True):
    id: str
    name: str
    text: str = ""
    leader: str = saved_default("")
    seat: str = saved_default("")
    hold: str = ""  # Their quarters at the seat.
    agent: str = ""
    errand: str = ""  # What the agent does.
    asset: str = ""
    goal: str = ""
    stake: str = ""  # The site that the goal is about.
    rival: str = ""
    clock: tuple[str, ...] = saved_default(())
    stops: tuple[str, ...] = ()  # How each step of the clock is prevented.
    members: Encounter | None = None
    notes: str = ""


class Clue(Fact, frozen=True, kw_only=True):
    kind: ClueKind = saved_default("trace")
    text: str
    shows: str = ""
    site: str
    npc: str = ""  # Who gives a testimony.
    place: str = ""
    room: Positive | None = None


class Conclusion(Fact, frozen=True, kw_only=True):
    question: Question = saved_default("who")
    text: str
    clues: tuple[Clue, ...] = saved_default(())


class Suspect(Fact, frozen=True, kw_only=True):
    npc: str
    suspicion: str = ""
    marks: tuple[str, ...] = ()  # What anyone can see. The clues point to these.
    answer: str = ""  # What comes of asking.


class Mystery(SeededEntry, frozen=True, kw_only=True):
    name: str = ""
    problem: str = ""
    opening: str = ""
    solution: str = ""
    patron: str = ""
    culprit: str = ""
    site: str = ""  # Where the hideout is.
    sign: str = ""  # What anyone can see there.
    hideout: str = ""
    cornered: str = ""
    leads: tuple[str, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    conclusions: tuple[Conclusion, ...] = saved_default(())
    clock: tuple[str, ...] = ()
    stops: tuple[str, ...] = ()
    notes: str = ""

    @property
    def clues(self) -> list[Clue]:
        return [clue for each in self.conclusions for clue in each.clues]


class Going(Fact, frozen=True, kw_only=True):
    """One kind of ground: how long a hex of it takes, and what is met there."""

    terrain: str
    hours: Positive
    text: str = ""
    encounters: tuple[Encounter, ...] = ()


class Weather(Fact, frozen=True, kw_only=True):
    text: str
    effect: str = ""


class Region(Document, frozen=True, kw_only=True):
    KIND = "region"
    name: str = ""
    level: Positive = 1
    tone: Tone | None = None
    notes: str = ""
    mystery: Mystery | None = None
    factions: tuple[Faction, ...] = ()
    npcs: tuple[Npc, ...] = ()
    rumors: tuple[TownRumor, ...] = ()
    sites: tuple[Site, ...] = ()
    weather: tuple[Weather, ...] = ()
    travel: tuple[Going, ...] = ()
    hexes: tuple[Hex, ...] = ()
    map_wobble: NonNegative = 0  # Not the seed, since a player's map is drawn from it.
    party: tuple[Character, ...] = ()
    rerolls: dict[str, NonNegative] = {}
    names_in_text: dict[str, str] = {}  # See links.py.


def _shared(source: Document | SiteDungeon, target: type[Fact], *but: str) -> dict[str, Any]:
    names = set(source.__struct_fields__) & set(target.__struct_fields__)
    return {name: getattr(source, name) for name in names.difference(but)}


def as_region(town: Town) -> Region:
    """Return a town as the one site of a region without land, so that one code serves both."""
    site = Site(
        seed=town.seed,
        rerolls=town.rerolls,
        id=TOWN_ID,
        kind="town",
        name=town.name,
        hex="",
        notes=town.notes,
        places=town.places,
        about=town.about,
    )
    people = tuple(replace(each, site=each.site or TOWN_ID) for each in town.npcs)
    return Region(**_shared(town, Region, "name", "notes", "rerolls", "npcs"), npcs=people, sites=(site,))


def as_town(region: Region, habitat: str) -> Town:
    (site,) = region.sites
    assert site.about
    return Town(
        **_shared(region, Town, "name", "notes", "rerolls"),
        name=site.name,
        habitat=habitat,
        notes=site.notes,
        places=site.places,
        about=site.about,
        rerolls=site.rerolls,
    )


def whole_dungeon(region: Region, site: Site) -> Dungeon:
    """Return a site's dungeon as the document that it would be on its own."""
    assert site.dungeon
    return Dungeon(
        **_shared(site.dungeon, Dungeon),
        variant=region.variant,
        modules=region.modules,
        rules=region.rules,
        party=region.party,
        level=region.level,
        tone=region.tone,
        name=site.name,
        notes=site.notes,
    )


def site_dungeon(dungeon: Dungeon) -> SiteDungeon:
    return SiteDungeon(**_shared(dungeon, SiteDungeon))
