"""The keys of a rules file, beyond the saved `Book`: what only rolling needs."""

from typing import Annotated, Literal

from msgspec import Meta

from ..maps.plan import Furniture
from ..shapes import Percent, Positive, Roll, Signed, Whole
from .book import Book, Few, Rule

Mind = Literal["speaking", "animal", "mindless"]
Texts = Annotated[tuple[str, ...], Meta(min_length=1)]


class About(Rule, frozen=True, kw_only=True):
    """What a folder says of itself. These keys are not merged."""

    name: str = ""
    credit: str = ""
    about: str = ""
    extends: str = ""
    includes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    extend_tables: tuple[str, ...] = ()


class AfterHigh(Rule, frozen=True, kw_only=True):
    at_least: Signed
    roll: Roll


class Making(Rule, frozen=True, kw_only=True):
    stats: Roll
    after_high: AfterHigh | None = None
    swap: bool = False
    purse: Roll
    free_hands: Literal[1, 2] = 1
    backgrounds: str = "backgrounds"
    talents: tuple[str, ...] = ()


class SpellRule(Rule, frozen=True, kw_only=True):
    name: str
    text: str
    level: Positive | None = None


class ReactionRule(Rule, frozen=True, kw_only=True):
    id: str
    name: str
    again: bool = False


class Meeting(Rule, frozen=True, kw_only=True):
    habitats: Texts
    distraction_one_in: Whole
    hd_below: Whole
    hd_above: Whole
    group_hd: Whole
    group_hd_per_level: Whole
    distances: Texts
    reactions: Annotated[tuple[ReactionRule, ...], Meta(min_length=1)]


class Treasure(Rule, frozen=True, kw_only=True):
    coins_per_hd: Roll
    hoard_per_level: Roll
    magic: Percent
    magic_per_level: Percent


class Rulebook(Book, frozen=True, kw_only=True):
    house: dict[str, str] = {}
    terms: dict[str, str] = {}
    counted_uses: dict[str, Whole] = {}
    making: Making
    spells: dict[str, dict[str, SpellRule]] = {}
    encounters: Meeting
    loot: Treasure


class Attack(Rule, frozen=True, kw_only=True):
    name: str
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    damage: Roll


class Special(Rule, frozen=True, kw_only=True):
    name: str = ""
    text: str
    house: bool = False
    save: str = ""
    attack: str = ""
    when: Literal["hit", "turn"] = "hit"
    needs: Literal["magic", "silver"] | None = None
    magic_works: bool = True
    bonus: Few = 0


class Find(Rule, frozen=True, kw_only=True):
    name: str
    value: Whole = 0
    text: str = ""


class Creature(Rule, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1)]
    plural: str = ""
    hd: Roll
    mind: Mind = "speaking"
    habitats: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    number: Roll = Roll("d6")
    money: bool = False
    hp: Roll | None = None
    weight: str = ""
    wears: tuple[str, ...] = ()
    look: str = ""
    wants: str = ""
    signs: tuple[str, ...] = ()
    doing: tuple[str, ...] = ()
    loot: tuple[Find, ...] = ()
    attacks: tuple[Attack, ...] = ()
    specials: tuple[Special, ...] = ()


class Chamber(Rule, frozen=True, kw_only=True):
    name: str
    text: str
    size: Literal["small", "middling", "large"] = "middling"
    furniture: Furniture = "none"


class Theme(Rule, frozen=True, kw_only=True):
    habitats: tuple[str, ...] = ()
    natural: Percent = 0
    names: Texts
    was: Texts
    creatures: tuple[str, ...] = ()
    holders: Texts
    hooks: Texts
    prizes: Texts
    true_rumors: Texts
    false_rumors: Texts
    keys: Texts
    entrances: Annotated[tuple[Chamber, ...], Meta(min_length=1)]
    rooms: Annotated[tuple[Chamber, ...], Meta(min_length=1)]
    dressing: Texts


class World(Rule, frozen=True, kw_only=True):
    """Large, and so read only when something other than a character is rolled."""

    creatures: dict[str, Creature] = {}
    themes: dict[str, Theme] = {}
