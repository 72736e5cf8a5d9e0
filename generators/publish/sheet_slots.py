"""Gear as a grid of slots, each with its picture and the marks of its use."""

from math import ceil

from msgspec.structs import replace

from ..views.parts import Line, Section, paragraph
from . import panels
from .panels import SMALL, Panel, Piece, Tile, label, place, text_height, text_mm

_NAME_SIZE = 8
_MOST_ACROSS = 8
_COINS_WIDTH = 17
_DIE = 4.7
_BOX = 3.3
_MAX_ROW_HEIGHT = 34


def split_gear(section: Section) -> tuple[Section, Section]:
    """Return the slots and coins, and what stands under an item, such as its effect, as paragraphs."""
    slots: list[Line] = []
    remarks = []
    named = None
    for line in section.lines:
        if line.kind == "item":
            slots.append(line)
        else:
            lead = line.lead or ("" if named is slots[-1] else slots[-1].text.partition(" (")[0])
            remarks.append(paragraph(lead, line.text, line.marks, line.field, part=line.part, key=line.key))
            named = slots[-1]
    return replace(section, lines=tuple(slots)), replace(section, lines=tuple(remarks), aside="")


def _marks(line: Line, right: float, height: float, room: float) -> tuple[list[Piece], float, float]:
    """Return a slot's marks in its upper right corner, with their width and the height down to their end."""
    if not line.marks:
        return [], 0, 0
    count = len(line.marks.labels)
    if line.marks.kind == "blank":
        pieces = [
            Piece("text", place(right - 11, 1, 11, 4.5, _NAME_SIZE), "line", field=f"{line.field}-now"),
            label(right - 12, 5.8, 12, SMALL, line.marks.labels[0], "die"),
        ]
        return pieces, 11, 8.4
    pitch = _DIE if line.marks.kind == "steps" else _BOX
    across = max(1, min(ceil(count / max(1, int(height / pitch))), int(room / pitch)))
    width, bottom = across * pitch, 0.8 + ceil(count / across) * pitch
    if line.marks.kind == "steps":
        return (
            panels.step_dice(line.marks, line.field, right - width * 1.04, 0.7, pitch, across),
            width,
            bottom,
        )
    return panels.box_rows(count, line.field, right - width / 2, 0.8, pitch, across), width, bottom


def _slot(line: Line, width: float, height: float) -> tuple[list[Piece], float]:
    """Return the pieces of a slot so tall, and the least height that it needs."""
    if not line.text:
        return [panels.write_in(0.8, 3.4, width - 1.6, height - 4, _NAME_SIZE, line.field, "lines")], 0
    name, bracket, remark = line.text.partition(" (")
    remark = (bracket + remark).strip()
    written = text_height(remark, width - 1.4, _NAME_SIZE, lead=name)
    above = height - written - 1.6
    marks, marks_width, marks_bottom = _marks(line, width - 0.9, above, width - 10)
    size = min(above - 0.5, 13.5, width - marks_width - 4.5)
    left = max(3.2, min((width - size) / 2, width - marks_width - size - 1.8))
    style = place(0.7, height - written - 0.7, width - 1.4, written + 0.3, _NAME_SIZE)
    pieces = [
        panels.icon(line.icon, left, 0.9 + (above - size) / 2, size),
        Piece("text", style, "thing", remark, name, field=line.field)
        if remark
        else Piece("text", style, "thing name", name, field=line.field),
    ]
    return pieces + marks, max(5.6, marks_bottom - 0.7) + written + 1.6


def _coins(line: Line, width: float, height: float) -> tuple[Tile, float]:
    box = max(_COINS_WIDTH, text_mm(line.text, 10, "bold") + 4)
    word = text_mm(line.lead, 9, "bold") + 1.5
    whole = 6 + word + box
    pieces = [
        panels.icon("two-coins", 0.6, (height - 4.4) / 2, 4.4),
        label(5.6, height / 2 - 1.7, word, 9, line.lead, "name left"),
        Piece("text", place(6 + word, 0, box, height, 10), "purse", line.text, field=line.field),
    ]
    return Tile(place(width - whole, -0.9, whole, height), "coins", pieces, key=line.key), whole


def _without_spare_rows(slots: list[Line]) -> list[Line]:
    """Return the slots with only as many empty ones as fill the last row, and at least two."""
    used = [line for line in slots if line.text]
    spare = max(2, ceil((len(used) + 2) / _MOST_ACROSS) * _MOST_ACROSS - len(used))
    dropped = [line for line in slots if not line.text][spare:]
    return [line for line in slots if line not in dropped]


def slots_panel(
    section: Section, width: float, least: float, font_size: float, *, spare_rows: bool = True
) -> Panel | None:
    """Return the grid, in rows at least so tall, or nothing if a slot has too many words for it."""
    *slots, coins = section.lines
    if not spare_rows and any(line.text for line in slots):
        slots = _without_spare_rows(slots)
    rows, across = panels.even_rows(len(slots), _MOST_ACROSS)
    heading = replace(section, lines=())
    y = panels.heading_height(heading, width, font_size) + 0.5
    purse, purse_width = _coins(coins, width, y)
    tiles, top = [], y
    for row in (slots[start : start + across] for start in range(0, rows * across, across)):
        each = width / max(1, len(row))
        height = least
        while (needed := max((_slot(line, each, height)[1] for line in row), default=0)) > height + 0.01:
            height = min(needed, height + 1)
            if height > _MAX_ROW_HEIGHT:
                return None
        for index, line in enumerate(row):
            style = place(index * each, y, each, height)
            tiles.append(
                Tile(style, "item slot", _slot(line, each, height)[0], line.part, line.key, line.number)
            )
        y += height if row else 0
    edge = [Tile(place(0, top, width, y - top), "edge", [])] if slots else []
    return Panel(heading, width, y + 0.3, [*tiles, *edge, purse], heading_width=width - purse_width - 1.5)
