"""The keys of a faction and of a mystery in a rules file. Their texts name roles in braces."""

from typing import Annotated, Literal

from msgspec import Meta

from .rule import Rule
from .tone import Tone

Name = Annotated[str, Meta(min_length=1)]
ClueKind = Literal["testimony", "trace", "document"]
CluePlace = Literal["town", "scene", "dungeon", "away"]


class ClockStep(Rule, frozen=True, kw_only=True):
    text: str
    stop: str = ""  # How a party can prevent it.


Clock = Annotated[tuple[ClockStep, ...], Meta(max_length=12)]


class FactionLeader(Rule, frozen=True, kw_only=True):
    trade: str = ""
    creature: str = ""
    offer: str = ""


class FactionRule(Rule, frozen=True, kw_only=True):
    tone: Tone | None = None
    name: Name
    about: str = ""
    seat: Literal["town", "wild"] = "town"
    hold: str = ""
    leader: FactionLeader = FactionLeader()
    members: str = ""
    agent: str = ""
    asset: str = ""
    goal: str
    clock: Clock = ()


class ClueRule(Rule, frozen=True, kw_only=True):
    kind: ClueKind
    at: CluePlace
    text: str
    shows: str = ""


class ConclusionRule(Rule, frozen=True, kw_only=True):
    text: str
    clues: Annotated[tuple[ClueRule, ...], Meta(min_length=1, max_length=4)]


class Innocent(Rule, frozen=True, kw_only=True):
    suspicion: str
    shares: Annotated[int, Meta(ge=0, le=3)] = 0  # The culprit's mark that they have too, from 1.
    cleared: str = ""


class Leads(Rule, frozen=True, kw_only=True):
    town: str = ""
    scene: str = ""
    dungeon: str = ""
    away: str = ""


class MysteryRule(Rule, frozen=True, kw_only=True):
    tone: Tone | None = None
    name: Name
    problem: str
    opening: str = ""
    truth: str
    leads: Leads = Leads()
    marks: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    # Both innocents have the first, and each has one of the others, so that no suspect stands out.
    decoys: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    suspicion: str = ""
    denial: str = ""
    first: Innocent | None = None
    second: Innocent | None = None
    hideout: str = ""
    sign: str = ""
    cornered: str = ""
    clock: Clock = ()
    who: ConclusionRule
    why: ConclusionRule
    where: ConclusionRule


FACTION_ROLES = (
    "faction",
    "leader",
    "agent",
    "seat",
    "town",
    "stake",
    "rival",
    "landmark",
    "lair",
    "dungeon",
)
MYSTERY_ROLES = (
    *("town", "patron", "culprit", "first", "second", "witness", "ruler"),
    *("spot", "scene", "dungeon", "away", "place", "way", "pay"),
)
