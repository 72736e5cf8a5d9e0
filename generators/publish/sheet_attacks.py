"""Attacks as rows: the weapon's picture, its name, how to hit, and its dice drawn by type."""

import re

from msgspec.structs import replace

from ..views.parts import Line, Section, join_nonempty
from . import panels
from .panels import Panel, Piece, Tile, die_shape, label, place, text_height, text_mm

_DICE_AND_SIGNS = re.compile(r"[0-9]*d[0-9]+|[+−-] ?[0-9]+(?![0-9]*d)|[0-9]+ \+|[0-9]+|\S")
_MAX_DICE_SHARE = 0.42  # Of a row's width.


def _damage(text: str, right: float, height: float, size: float, room: float) -> tuple[list[Piece], float]:
    """Return damage such as `d8 + d4` drawn up to the right edge, and its width. If it is too long, none."""
    terms, points = _DICE_AND_SIGNS.findall(text), min(10.5, size * 1.2)
    widths = [size if die_shape(term) else text_mm(term, points, "bold") + 1 for term in terms]
    if sum(widths) > room or any(len(term) > 4 for term in terms) or any(term.isalpha() for term in terms):
        return [], 0
    pieces, x = [], right - sum(widths)
    for term, width in zip(terms, widths, strict=True):
        if die_shape(term):
            pieces.append(panels.die(term, x, (height - size) / 2, size))
        else:
            pieces.append(label(x, height / 2 - points * 0.195, width, points, term, "pip"))
        x += width
    return pieces, sum(widths)


def _blank_row(line: Line, width: float, height: float) -> list[Piece]:
    spans = ((0, 0.42), (0.44, 0.34), (0.8, 0.2))
    return [
        Piece("text", place(start * width - 1.2, 1.2, 1, height - 2.4), "divider") for start, _ in spans[1:]
    ] + [
        panels.write_in(
            start * width, height / 2 - 2.4, share * width, 4.8, 9, f"{line.field}-{number}", "left"
        )
        for number, (start, share) in enumerate(spans, 1)
    ]


def _row(line: Line, width: float, least: float, font_size: float) -> tuple[list[Piece], float]:
    if line.field:
        return _blank_row(line, width, least), least
    name, to_hit, damage = line.cells
    dice, _, remark = damage.partition(", ")
    size = min(least - 1.2, 10.5)
    dice_width = _damage(dice, width, least, size, width * _MAX_DICE_SHARE)[1]
    how = join_nonempty("; ", to_hit, remark if dice_width else damage)
    left = size + 1.4
    room = width - left - dice_width - 0.8
    name_height = text_height(name, room, font_size + 0.5, "bold")
    written = name_height + text_height(how, room, font_size)
    height = max(least, written + 1.2)
    top = (height - written) / 2
    return [
        panels.icon(line.icon, 0, (height - size) / 2 + 0.3, size - 0.6),
        label(left, top, room, font_size + 0.5, name, "name left"),
        label(left, top + name_height, room, font_size, how, "left"),
        *_damage(dice, width, height, size, width * _MAX_DICE_SHARE)[0],
    ], height


def attacks_panel(section: Section, width: float, height: float, font_size: float) -> Panel:
    """Return the attacks, spread over this height if they need less."""
    is_blank = bool(section.lines[0].field)
    aside = " · ".join(each.name for each in section.columns) if is_blank else section.aside
    heading = replace(section, lines=(), columns=(), aside=aside or section.columns[-1].name)
    y = panels.heading_height(heading, width, font_size)
    least = max(7.6, min(13.5, (height - y) / len(section.lines)))
    tiles = []
    for line in section.lines:
        pieces, row_height = _row(line, width, least, font_size)
        tiles.append(Tile(place(0, y, width, row_height), "attack", pieces, line.part, line.key))
        y += row_height
    return Panel(heading, width, y, tiles)
