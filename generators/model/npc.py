"""The facts of a person whom the GM plays."""

from typing import Literal

from .document import Document
from .encounter import Encounter
from .entry import Fact, SeededEntry, saved_default
from .tone import Tone

Age = Literal["young", "grown", "old"]


class Tie(Fact, frozen=True, kw_only=True):
    text: str
    to: str = ""  # The other's id, if they are in the document. They have a tie back.


class Npc(SeededEntry, frozen=True, kw_only=True):
    id: str
    name: str
    trade: str = saved_default("")
    age: Age = saved_default("grown")
    icon: str = ""
    tone: Tone | None = None
    site: str = ""  # In a region, the id of the site where they live.
    found: str = ""  # Their whereabouts, unless they keep a place.
    detail: str = ""
    manner: str = ""
    want: str = saved_default("")
    offer: str = ""
    secret: str = saved_default("")
    unlock: str = ""  # What brings the secret out.
    gossip: str = ""  # What a rumor would say of the secret.
    ties: tuple[Tie, ...] = ()
    stats: Encounter | None = None
    notes: str = ""


class Npcs(Document, frozen=True, kw_only=True):
    KIND = "npcs"
    npcs: tuple[Npc, ...]
    names_in_text: dict[str, str] = {}  # See links.py.
