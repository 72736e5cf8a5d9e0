"""The GM's pages for one evening."""

from ..mechanics import armor_of, health_of
from ..mechanics.marks import boxes, die_steps
from ..mechanics.money import coins_text
from ..model.document import Handout
from ..model.encounter import Encounter, Hireling
from ..model.saved_rules import Gear, SavedRules
from ..words import count_noun
from .foe import encounter_block, health_counters, uncounted_note
from .loot import hoard_block
from .parts import Block, Column, Line, Section
from .sheet import tracker_line

_HOURS = 4
_CHECKS_AN_HOUR = 4
_LIGHTS = 3
_TIDE_ROUNDS = 6


def _remark(rules: SavedRules, gear: Gear) -> str:
    if gear.kind in ("armor", "shield"):
        return armor_of(rules).describe(armor_of(rules).protection(gear))
    if gear.kind == "weapon":
        hands = "two hands" * (gear.hands == 2)
        return ", ".join(filter(None, (f"rating {gear.rating}" * bool(gear.rating), hands)))
    uses = gear.usage_die or (count_noun(gear.uses, "use") if gear.uses else "")
    return f"{gear.bundle}, {uses} each" if gear.bundle > 1 else uses or gear.note


def price_list(rules: SavedRules) -> list[Block]:
    stalls = (("Weapons", ("weapon",)), ("Armor", ("armor", "shield")), ("Gear", ("gear",)))
    columns = (Column("", 0.5), Column("", 0.38), Column("", 0.12, "right"))
    blocks: list[Block] = []
    for title, kinds in stalls:
        offers = [gear for gear in rules.gear.values() if gear.kind in kinds]
        offers.sort(
            key=lambda gear: (kinds.index(gear.kind), gear.name if kinds == ("gear",) else "", gear.cost)
        )
        if rows := tuple(
            Line("row", cells=(gear.name, _remark(rules, gear), f"{gear.cost:,}")) for gear in offers
        ):
            blocks.append((Section("prices", title, rows, rules.words.coins, columns=columns),))
    return blocks


def track_blocks(rules: SavedRules) -> list[Block]:
    hours = tuple(Line("item", f"Hour {hour}", marks=boxes(_CHECKS_AN_HOUR)) for hour in range(1, _HOURS + 1))
    lights = []
    for gear in rules.gear.values():
        fuel = rules.gear.get(gear.comes_with, gear)
        if gear.role == "light":
            marks = die_steps(fuel.usage_die) if fuel.usage_die else boxes(fuel.uses or 0)
            lights += [Line("item", text=gear.name, marks=marks)] * _LIGHTS
    sections = [
        Section("checks", "Encounter checks", hours),
        Section("light", "Light", tuple(lights)),
    ]
    for key, tracker in rules.trackers.items():
        if tracker.reader != "player":
            marks = tracker_line(key, tracker).marks
            rounds = tuple(
                Line("item", number=str(place), marks=marks) for place in range(1, _TIDE_ROUNDS + 1)
            )
            sections.append(Section(key, tracker.name, rounds))
    return [(section,) for section in sections if section.lines]


def _hireling(rules: SavedRules, hireling: Hireling) -> list[Line]:
    commoner = Encounter(name="", hd=1, number=1, hp=(hireling.hp,) if hireling.hp else ())
    wage = f"{hireling.trade}, {coins_text(rules, hireling.wage)} a day. {hireling.quirk}"
    marks = health_counters(rules, commoner).marks
    return [Line("text", f"{hireling.name},", wage), Line("text", marks=marks)]


def people_blocks(rules: SavedRules, handout: Handout) -> list[Block]:
    commoner = Encounter(name="", hd=1, mind="speaking")
    numbers = Line("stats", cells=health_of(rules).stat_cells(commoner))
    names = tuple(Line("item", text=name, marks=boxes(1)) for name in handout.names)
    blocks: list[Block] = [(Section("names", "Spare names", names),)] if names else []
    for place, hireling in enumerate(handout.hirelings):
        first = [] if place else [numbers]
        blocks.append(
            (Section("hirelings", "" if place else "Hirelings", (*first, *_hireling(rules, hireling))),)
        )
    return blocks


def wandering_blocks(rules: SavedRules, encounters: list[Encounter]) -> list[Block]:
    blocks = [encounter_block(rules, each, label=f"{roll}. ") for roll, each in enumerate(encounters, 1)]
    return blocks + uncounted_note(encounters)


def hoard_blocks(rules: SavedRules, handout: Handout) -> list[Block]:
    return [hoard_block(rules, hoard, f"Hoard {place}") for place, hoard in enumerate(handout.hoards, 1)]
