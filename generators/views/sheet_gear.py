"""A character's gear, slot by slot."""

from msgspec.structs import replace

from ..mechanics.gear import carrying_capacity, counts_load, gear_of, load_of, magic_bonus
from ..mechanics.marks import Marks, boxes
from ..model.character import Character, Item
from ..model.saved_rules import PROTECTIVE_KINDS, SavedRules
from ..slots import counted, fill
from ..words import upper_first
from .icons import item_icon
from .marking import ENTRY
from .parts import Line, Section, paragraphs
from .usage import usage_marks

_MAX_EMPTY_SLOTS = 16
_SPARE_LINES = 6  # Where there is no limit to the load.


def _item_line(rules: SavedRules, item: Item, slot: str, place: int) -> Line:
    gear, words = gear_of(rules, item), rules.words
    marks: Marks | None = None
    remarks = []
    if gear.bundle > 1:
        marks = boxes(gear.bundle * item.quantity)
        if gear.usage_die:
            remarks.append(fill(words.die_each, die=gear.usage_die))
        elif gear.uses:
            remarks.append(counted(words.uses_each, gear.uses))
    elif gear.kind not in PROTECTIVE_KINDS:
        marks = usage_marks(gear, item.quantity)
    if gear.note:
        remarks.append(gear.note)
    if bonus := magic_bonus(item):
        remarks.append(words.enchanted if item.text and not item.bonus else f"{words.enchanted} +{bonus}")
    if item.silver:
        remarks.append(words.silver)
    if gear.carry:
        remarks.append(counted(words.extra_slots, gear.carry))
    text = item.name
    if item.quantity > 1:
        text += f" ×{item.quantity:,}"
    if remarks:
        text += f" ({', '.join(remarks)})"
    fields = ("name", "quantity", "note") if item.quantity > 1 else ("name", "note")
    part, key = ENTRY.part("gear", item.name), ENTRY.at("gear", place).filled(item, *fields)
    line = Line("item", text=text, number=slot, marks=marks, field=f"gear-{place + 1}", part=part, key=key)
    return replace(line, icon=item_icon(rules, item))


def _effect_lines(item: Item, place: int) -> list[Line]:
    lines = paragraphs(item.text, part=ENTRY.part("gear", item.name), key=f"gear.{place}.text")
    return [replace(line, kind="note") for line in lines]


def coins_line(rules: SavedRules, coins: int | None) -> Line:
    line = Line("item", upper_first(rules.words.coins), field="coins")
    return line if coins is None else replace(line, text=f"{coins:,}", key="coins")


def gear_section(rules: SavedRules, character: Character, brief: bool) -> Section:
    lines = []
    weightless = []
    slots_used = 0
    for place, item in enumerate(character.gear):
        if load := load_of(rules, [item]):
            lines.append(_item_line(rules, item, str(slots_used + 1), place))
            lines += _effect_lines(item, place)
            slots_used += load
        else:
            weightless.append(_item_line(rules, item, "–", place))
            weightless += _effect_lines(item, place)
    capacity = carrying_capacity(rules, character.stats, character.gear)
    last_slot = min(
        capacity, slots_used + (2 if brief else _MAX_EMPTY_SLOTS if counts_load(rules) else _SPARE_LINES)
    )
    for slot in range(slots_used + 1, last_slot + 1):
        lines.append(Line("item", number=str(slot), field=f"slot-{slot}"))
    aside = fill(rules.words.slots_used, used=f"{slots_used:,}", capacity=f"{capacity:,}")
    if not counts_load(rules):
        aside = ""
    elif slots_used > capacity:
        aside += f", {rules.words.overloaded}"
    return Section(
        "gear",
        rules.words.gear,
        (*lines, *weightless, coins_line(rules, character.coins)),
        aside,
        part="gear",
    )
