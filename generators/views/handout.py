"""The GM's pages for one evening."""

from ..results.document import Handout
from ..results.encounter import Encounter, Hireling
from ..rules.book import Book, Gear
from ..words import counted
from .combat import stat_block
from .foe import counters, encounter_block, stat_cells, uncounted_note
from .kit import protection
from .loot import coins_text, hoard_block
from .parts import Block, Column, Line, Section, boxes, steps
from .trackers import armor_text, tracker_line

_HOURS = 4
_CHECKS_AN_HOUR = 4
_LIGHTS = 3
_TIDE_ROUNDS = 6


def _remark(book: Book, gear: Gear) -> str:
    if gear.kind in ("armor", "shield"):
        return armor_text(protection(book, gear))
    if gear.kind == "weapon":
        hands = "two hands" * (gear.hands == 2)
        return ", ".join(filter(None, (f"rating {gear.rating}" * bool(gear.rating), hands)))
    uses = gear.usage_die or (counted(gear.uses, "use") if gear.uses else "")
    return f"{gear.bundle}, {uses} each" if gear.bundle > 1 else uses or gear.note


def price_list(book: Book) -> list[Block]:
    stalls = (("Weapons", ("weapon",)), ("Armor", ("armor", "shield")), ("Gear", ("gear",)))
    columns = (Column("", 0.5), Column("", 0.38), Column("", 0.12, "right"))
    blocks: list[Block] = []
    for title, kinds in stalls:
        offers = [gear for gear in book.gear.values() if gear.kind in kinds]
        offers.sort(
            key=lambda gear: (kinds.index(gear.kind), gear.name if kinds == ("gear",) else "", gear.cost)
        )
        if rows := tuple(
            Line("row", cells=(gear.name, _remark(book, gear), f"{gear.cost:,}")) for gear in offers
        ):
            blocks.append((Section("prices", title, rows, book.words.coins, columns=columns),))
    return blocks


def tracks(book: Book) -> list[Block]:
    hours = tuple(Line("item", f"Hour {hour}", marks=boxes(_CHECKS_AN_HOUR)) for hour in range(1, _HOURS + 1))
    lights = []
    for gear in book.gear.values():
        fuel = book.gear.get(gear.comes_with, gear)
        if gear.role == "light":
            marks = steps(fuel.usage_die) if fuel.usage_die else boxes(fuel.uses or 0)
            lights += [Line("item", text=gear.name, marks=marks)] * _LIGHTS
    sections = [
        Section("checks", "Encounter checks", hours),
        Section("light", "Light", tuple(lights)),
    ]
    for key, tracker in book.trackers.items():
        if tracker.reader != "player":
            marks = tracker_line(key, tracker).marks
            rounds = tuple(
                Line("item", number=str(place), marks=marks) for place in range(1, _TIDE_ROUNDS + 1)
            )
            sections.append(Section(key, tracker.name, rounds))
    return [(section,) for section in sections if section.lines]


def _hireling(book: Book, hireling: Hireling) -> list[Line]:
    block = stat_block(book, Encounter(name="", hd=1))
    wage = f"{hireling.trade}, {coins_text(book, hireling.wage)} a day. {hireling.quirk}"
    marks = counters(book, block, 1, (hireling.hp,) if hireling.hp else ()).marks
    return [Line("text", f"{hireling.name},", wage), Line("text", marks=marks)]


def people(book: Book, handout: Handout) -> list[Block]:
    commoner = Encounter(name="", hd=1, mind="speaking")
    numbers = Line("stats", cells=stat_cells(book, commoner, stat_block(book, commoner)))
    names = tuple(Line("item", text=name, marks=boxes(1)) for name in handout.names)
    blocks: list[Block] = [(Section("names", "Spare names", names),)] if names else []
    for place, hireling in enumerate(handout.hirelings):
        first = [] if place else [numbers]
        blocks.append(
            (Section("hirelings", "" if place else "Hirelings", (*first, *_hireling(book, hireling))),)
        )
    return blocks


def wandering(book: Book, encounters: list[Encounter]) -> list[Block]:
    blocks = [encounter_block(book, each, label=f"{roll}. ") for roll, each in enumerate(encounters, 1)]
    return blocks + uncounted_note(encounters)


def hoards(book: Book, handout: Handout) -> list[Block]:
    return [hoard_block(book, hoard, f"Hoard {place}") for place, hoard in enumerate(handout.hoards, 1)]
