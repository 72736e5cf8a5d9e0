"""The GM's pages for one evening."""

from msgspec.structs import replace

from ..mechanics import armor_of, health_of
from ..mechanics.attacks import describe_piece
from ..mechanics.marks import boxes
from ..mechanics.money import coins_text
from ..model.document import Handout
from ..model.encounter import Encounter, Hireling
from ..model.labels import Words
from ..model.saved_rules import PROTECTIVE_KINDS, Gear, SavedRules
from ..slots import fill
from ..words import lower_first
from .foe import health_counters, pictured_encounter, uncounted_note
from .icons import gear_icon
from .loot import hoard_block, hoard_worth
from .marking import Scope
from .parts import Block, Column, Line, Section, of_entry
from .sheet import tracker_line
from .usage import usage_marks, usage_text

_HOURS = 4
_CHECKS_PER_HOUR = 4
_LINES_PER_LIGHT = 3
_LINES_PER_TRACKER = 6
_PRICE_COLUMNS = (Column("", 0.47), Column("", 0.35), Column("", 0.18, "right"))


def price_groups(words: Words) -> list[tuple[str, tuple[str, ...]]]:
    """Return each heading of the price list, and the kinds of gear under it."""
    return [(words.weapons, ("weapon",)), (words.armor, PROTECTIVE_KINDS), (words.gear, ("gear",))]


def gear_remark(rules: SavedRules, gear: Gear) -> str:
    if gear.kind in PROTECTIVE_KINDS:
        return describe_piece(rules, gear.kind == "shield", armor_of(rules).protection(gear))
    if gear.kind == "weapon":
        remarks = ["+".join(filter(None, (gear.damage, gear.extra)))] if gear.damage or gear.extra else []
        if gear.advantage:
            remarks.append(rules.words.better_of_two)
        if gear.rating:
            remarks.append(f"{lower_first(rules.words.rating)} {gear.rating}")
        if gear.hands == 2:
            remarks.append(rules.words.two_hands)
        return ", ".join(remarks)
    if gear.bundle > 1:
        return f"{gear.bundle}, {fill(rules.words.die_each, die=usage_text(rules.words, gear))}"
    return usage_text(rules.words, gear) or gear.note


def price_text(gear: Gear) -> str:
    if not gear.for_sale:
        return "–"
    return gear.price.replace("*", "×") if gear.price else f"{gear.cost:,}"


def price_order(gear: Gear) -> tuple[bool, str, int]:
    """Plain gear goes by name, and the rest by cost, with shields after suits."""
    return gear.kind == "shield", gear.name if gear.kind == "gear" else "", gear.cost


def price_list(rules: SavedRules) -> list[Block]:
    blocks: list[Block] = []
    for title, kinds in price_groups(rules.words):
        for_sale = sorted(
            (gear for gear in rules.gear.values() if gear.kind in kinds and gear.for_sale), key=price_order
        )
        rows = tuple(
            Line(
                "row",
                cells=(gear.name, gear_remark(rules, gear), price_text(gear)),
                picture=gear_icon(rules, gear.name),
            )
            for gear in for_sale
        )
        if rows:
            blocks.append((Section("prices", title, rows, rules.words.coins, columns=_PRICE_COLUMNS),))
    return blocks


def tracker_blocks(rules: SavedRules) -> list[Block]:
    """Return what the GM ticks off in play: encounter checks, light, and the rules' own trackers."""
    hours = [
        Line("item", f"{rules.words.hour} {hour}", marks=boxes(_CHECKS_PER_HOUR))
        for hour in range(1, _HOURS + 1)
    ]
    lights = []
    for gear in rules.gear.values():
        if gear.role == "light":
            fuel = rules.gear.get(gear.comes_with, gear)
            icon = gear_icon(rules, gear.name)
            lights += [Line("item", text=gear.name, marks=usage_marks(fuel), picture=icon)] * _LINES_PER_LIGHT
    sections = [
        Section("checks", rules.words.encounter_checks, tuple(hours)),
        Section("light", rules.words.light, tuple(lights)),
    ]
    for key, tracker in rules.trackers.items():
        if tracker.reader != "player":
            marks = tracker_line(key, tracker).marks
            numbers = range(1, _LINES_PER_TRACKER + 1)
            rounds = tuple(Line("item", number=str(number), marks=marks) for number in numbers)
            sections.append(Section(key, tracker.name, rounds))
    return [(section,) for section in sections if section.lines]


def _hireling_lines(rules: SavedRules, hireling: Hireling, place: int) -> tuple[Line, ...]:
    commoner = Encounter(name="", hd=1, number=1, hp=(hireling.hp,) if hireling.hp else ())
    wage = fill(rules.words.wage, wage=coins_text(rules, hireling.wage))
    text = f"{hireling.trade}, {wage}. {hireling.quirk}"
    scope = Scope().at("hirelings", place)
    return (
        Line("text", f"{hireling.name},", text, key=scope.filled(hireling, "name", "trade", "wage", "quirk")),
        Line("text", marks=health_counters(rules, commoner).marks, key=scope.filled(hireling, "hp")),
    )


def people_blocks(rules: SavedRules, handout: Handout) -> list[Block]:
    """Return the spare names and the hirelings, who share one heading and one stat line."""
    blocks: list[Block] = []
    if handout.names:
        names = tuple(
            Line("item", text=name, marks=boxes(1), key=f"names.{place}")
            for place, name in enumerate(handout.names)
        )
        blocks.append((Section("names", rules.words.spare_names, names, part="names"),))
    if handout.hirelings:
        commoner = Encounter(name="", hd=1, mind="speaking")
        stat_line = Line("stats", cells=health_of(rules).stat_cells(commoner))
        first, *others = [_hireling_lines(rules, each, place) for place, each in enumerate(handout.hirelings)]
        blocks.append((Section("hirelings", rules.words.hirelings, (stat_line, *first), part="hirelings"),))
        blocks += [(Section("hirelings", "", lines, part="hirelings"),) for lines in others]
    return blocks


def _wandering_block(rules: SavedRules, foe: Encounter, roll: int) -> Block:
    first, *rest = pictured_encounter(rules, foe, label=f"{roll}. ")
    if foe.threat and foe.threat.word == "deadly" and foe.sign:
        first = replace(first, lines=(*first.lines, Line("note", text=rules.words.fair_warning)))
    return (first, *rest)


def wandering_blocks(rules: SavedRules, encounters: list[Encounter], numbers: list[int]) -> list[Block]:
    blocks = [
        of_entry(number, _wandering_block(rules, foe, roll))
        for roll, (number, foe) in enumerate(zip(numbers, encounters, strict=True), 1)
    ]
    return blocks + uncounted_note(rules.words, encounters)


def hoard_blocks(rules: SavedRules, handout: Handout) -> list[Block]:
    blocks = (
        hoard_block(
            rules, hoard, f"{rules.words.hoard} {place + 1}", scope=Scope(parts=()).at("hoards", place)
        )
        for place, hoard in enumerate(handout.hoards)
    )
    # A narrow column has room beside the heading for the worth alone.
    return [
        (replace(section, part="hoards", aside=f"{hoard_worth(hoard):,}"),)
        for (section,), hoard in zip(blocks, handout.hoards, strict=True)
    ]
