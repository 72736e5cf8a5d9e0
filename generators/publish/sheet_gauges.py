"""Health and armor as shapes to write in. A line's shape follows from its value and its marks."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..views.parts import Line, Section
from ..views.sheet import CharacterSheet
from . import panels
from .panels import SMALL, Panel, Piece, Tile, die_shape, drawing, figure, label, place, text_height

_CAPTION_SIZE = 8
_BADGE = (0.17, 0.76)  # As in artwork/shapes.py.
_MIN_BOX = 2.9
_MIN_WIDTH = 18.5
_SHIELD_SHARE = 0.94
_MAX_CAPTION_HEIGHT = 23  # With the marks that stand under a shape.
_MAX_SMALL_CAPTION_HEIGHT = 13.5


def _shape_of(sheet: CharacterSheet, section: Section, line: Line) -> str:
    if section.id == "armor":
        return sheet.look.armor
    if shape := die_shape(line.value):
        return f"large-{shape}"
    return sheet.look.health if line is section.lines[0] else "orb"


def _maximum_and_now(sheet: CharacterSheet, line: Line, shape: str, x: float, size: float) -> list[Piece]:
    """Return a shape that is empty for a pencil, with the maximum in a ring at its side."""
    assert line.marks
    is_track = line.kind == "track"
    left, top, ring = x + _BADGE[0] * size, _BADGE[1] * size, 0.29 * size
    has_word = size >= 24
    shown, field = (line.value, line.field) if is_track else (line.figure, "")
    pieces = [
        drawing(f"{shape}-badge", x, 0, size, "vessel"),
        Piece("drawing", place(left - ring / 2 - 0.6, top - ring / 2 - 0.6, ring + 1.2, ring + 1.2), "badge"),
        figure(left, top - (0.9 if has_word else 0), ring * 0.88, size * 0.52, shown, field),
        label(
            x + size * (0.35 if has_word else 0.33),
            size * (0.66 if has_word else 0.55),
            size * 0.4,
            SMALL,
            line.marks.labels[0],
            "tag",
        ),
        panels.write_in(
            x + size * 0.27, size * 0.33, size * 0.46, size * 0.3, size * 0.6, f"{line.field}-now"
        ),
    ]
    if has_word:
        pieces.insert(3, label(left - ring / 2, top + size * 0.045, ring, SMALL, sheet.words.maximum, "tag"))
    return pieces


def _marks_below(line: Line, width: float, y: float) -> tuple[list[Piece], float]:
    """Return the marks that have no room in their shape, and their height."""
    assert line.marks
    count = len(line.marks.labels)
    if line.marks.kind == "steps":
        size = 6 if count * 6.3 <= width else 5
        rows, across = panels.even_rows(count, int(width / size / 1.04))
        left = (width - across * size * 1.04) / 2
        return panels.step_dice(line.marks, line.field, left, y, size, across), rows * size + 0.4
    pitch = 4.2 if count <= 5 and width > 21 else 3.5
    across = min(count, 5)
    return panels.box_rows(count, line.field, width / 2, y, pitch, across), -(-count // across) * pitch + 0.4


def _figure_and_marks(line: Line, shape: str, width: float, size: float) -> tuple[list[Piece], float]:
    """Return a shape with its number, and the height that it takes with its marks."""
    marks, middle = line.marks, width / 2
    shown, field = (line.value, line.field) if line.kind == "track" else (line.figure, "")
    pieces = [drawing(shape, middle - size / 2, 0, size, "vessel")]
    center = size * {"large-d4": 0.58, "drop": 0.58, "flask": 0.57, "heart": 0.47}.get(shape, 0.49)
    if marks and marks.kind == "boxes" and not shape.startswith("large"):
        rows, across = panels.even_rows(len(marks.labels), 4 if len(marks.labels) <= 8 else 5)
        pitch = min(5.2, size * 0.58 / across, size * 0.3 / rows)
        if pitch >= _MIN_BOX and rows <= 2:
            top = center - (size * 0.27 + rows * pitch) / 2
            pieces.append(figure(middle, top + size * 0.11, size * 0.42, size * 0.7, shown, field))
            boxes = panels.box_rows(len(marks.labels), line.field, middle, top + size * 0.26, pitch, across)
            return pieces + boxes, size
    room = size * (0.4 if shape == "large-d4" else 0.55)
    pieces.append(figure(middle, center, room, size * 0.85, shown, field))
    if not marks:
        return pieces, size
    below, height = _marks_below(line, width, size + 0.5)
    if marks.kind == "ticks":
        below.append(label(0, size + height + 0.5, width, _CAPTION_SIZE, " · ".join(marks.labels), "caption"))
        height += text_height(" · ".join(marks.labels), width, _CAPTION_SIZE, "italic")
    return pieces + below, size + height + 0.3


def _gauge(
    sheet: CharacterSheet, section: Section, line: Line, width: float, size: float
) -> tuple[list[Piece], float]:
    shape = _shape_of(sheet, section, line)
    if line.marks and line.marks.kind == "blank":
        shape = "orb" if shape.startswith("large") else shape
        pieces, y = _maximum_and_now(sheet, line, shape, (width - size) / 2, size), size
    else:
        pieces, y = _figure_and_marks(line, shape, width, size)
    y += 0.7
    remark = section.aside if line is section.lines[0] and section.id == "health" else ""
    if line.lead:
        pieces.append(label(0, y, width, _CAPTION_SIZE, line.lead, "caption name"))
        y += text_height(line.lead, width, _CAPTION_SIZE, "bold")
    if text := line.text or remark:
        field = "" if line.lead else line.field
        pieces.append(Piece("text", place(0, y, width, size=_CAPTION_SIZE), "caption", text, field=field))
        y += text_height(text, width, _CAPTION_SIZE, "italic")
    if not text and (not line.lead or (sheet.character is None and section.id == "armor")):
        pieces.append(
            Piece("text", place(1, y + 1, width - 2, 3.4, _CAPTION_SIZE), "caption line", field=line.field)
        )
        y += 4.6
    return pieces, y


def gauge_width(section: Section, size: float) -> float:
    """Return the width of one of a section's shapes with the room beside it."""
    return max(_MIN_WIDTH, size * (_SHIELD_SHARE if section.id == "armor" else 1) + 1.5)


def gauge_panel(sheet: CharacterSheet, section: Section, size: float, font_size: float) -> Panel | None:
    """Return a section's lines as shapes side by side, or nothing if their words are too many for that."""
    each = gauge_width(section, size)
    width = each * len(section.lines)
    heading = Section(section.id, section.title, (), ornament=section.ornament, part=section.part)
    if section.id == "armor" and len(section.lines) > 1:
        heading = replace(heading, aside=section.aside)
    top, tiles, tallest = panels.heading_height(heading, width, font_size), [], 0.0
    for index, line in enumerate(section.lines):
        pieces, height = _gauge(sheet, section, line, each, size)
        if height > size + _MAX_CAPTION_HEIGHT:
            return None
        classes = f"gauge {line.kind}"
        tiles.append(Tile(place(index * each, top, each, height), classes, pieces, line.part, line.key))
        tallest = max(tallest, height)
    return Panel(heading, width, top + tallest, tiles)


def split_health(sections: Sequence[Section]) -> tuple[Section, Section]:
    """Return the tracks of a sheet's health, and its other lines, such as conditions, with no heading."""
    health = next(section for section in sections if section.id == "health")
    tracks = tuple(line for line in health.lines if line.kind == "track")
    others = tuple(line for line in health.lines if line.kind != "track")
    return replace(health, lines=tracks), Section(health.id, "", others)


def gauges_in_a_row(
    sheet: CharacterSheet, size: float, most: int
) -> tuple[list[tuple[Section, Panel]], tuple[Section, ...]]:
    """Return health and armor as at most so many small shapes, and the sections that are left."""
    tracks, conditions = split_health(sheet.sections)
    armor = [section for section in sheet.sections if section.id == "armor" and not section.aside]
    drawn: list[tuple[Section, Panel]] = []
    for section in (tracks, *armor):
        if 0 < len(section.lines) <= most - sum(len(each.lines) for each, _ in drawn):
            # With no heading above them, a blank sheet's shapes need its word below.
            lines = tuple(
                line if line.lead or line.text else replace(line, lead=section.title)
                for line in section.lines
            )
            panel = gauge_panel(sheet, replace(section, title="", lines=lines), size, _CAPTION_SIZE)
            if panel and panel.height <= size + _MAX_SMALL_CAPTION_HEIGHT:
                drawn.append((section, panel))
    ids = {section.id for section, _ in drawn}
    rest = tuple(section for section in sheet.sections if section.id not in ids)
    return drawn, (conditions, *rest) if "health" in ids and conditions.lines else rest
