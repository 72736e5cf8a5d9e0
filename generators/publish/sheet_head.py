"""The head of a sheet: the framed picture, the name and the stats."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ..slots import fill
from ..views.icons import is_own_picture
from ..views.marking import marked
from ..views.parts import Line, Section, paragraphs, shortened
from ..views.sheet import CharacterSheet, StatBox
from . import panels
from .measure import MM_PER_POINT
from .panels import SMALL, Panel, Piece, Tile, drawing, label, place, size_to_fit, text_height, text_mm

MAX_NAME_LENGTH = 70
_MAX_PLAYER_LENGTH = 26
_MAX_COVERS_LENGTH = 48
_MAX_STATS_IN_A_ROW = 8
_MIN_STAT_WIDTH = 14.5
_MIN_ROLE_SIZE = 8
_MIN_NAME_SIZE = 9


class _Window(NamedTuple):
    """Where a frame shows its picture, in hundredths of the frame. See artwork/portraits.py."""

    left: float
    top: float
    bottom: float
    shape: str
    eye: float  # How far down the middle of an icon is.


_WINDOWS = {
    "arch": _Window(20, 15, 83.5, "arched", 52),
    "seal": _Window(17, 12, 78, "oval", 45),
    "banner": _Window(21, 16, 83.5, "square", 50),
    "dice": _Window(18, 13, 83.5, "arched", 50),
    "tomb": _Window(21, 17, 83.5, "arched", 52),
    "arrows": _Window(17, 12, 78, "oval", 45),
}


class HeadSize(NamedTuple):
    """The measures of one size of head, in mm and points."""

    cut: str  # "whole" or "half".
    side: float
    top: float
    portrait: float
    title: float  # The height of the game's name, the character's and their role.
    name_size: float
    role_size: float
    stat: float
    covers: bool
    least_bottom: float  # A user's own template may print the released head, which ends here.


LARGE = HeadSize("whole", 11, 9, 60, 26, 36, 11.5, 24, True, 63)
SMALLER = HeadSize("whole", 11, 9, 51, 20.5, 26, 10, 21.5, True, 63)
HALF = HeadSize("half", 10, 7, 30, 15.2, 19, 9, 14, False, 38.5)


class Head(NamedTuple):
    about: dict[str, Any]  # For the template.
    bottom: float
    notes: list[Section]  # The character's notes, after any text that was too long for the head.


def portrait_tile(sheet: CharacterSheet, x: float, y: float, size: float, ribbon: str) -> Tile:
    """Return the frame, with the character's picture in it and a few words on its ribbon."""
    frame, unit = sheet.look.frame, size / 100
    window, alt = _WINDOWS[frame], fill(sheet.words.portrait, name=shortened(sheet.name, MAX_NAME_LENGTH))
    pieces = []
    if is_own_picture(sheet.icon):
        width, height = (100 - 2 * window.left) * unit, (window.bottom - window.top) * unit
        style = place(window.left * unit, window.top * unit, width, height, width / MM_PER_POINT)
        pieces.append(Piece("icon", style, f"window {window.shape}", alt, name=sheet.icon))
    elif sheet.icon:
        pieces.append(panels.icon(sheet.icon, 26 * unit, (window.eye - 24) * unit, 48 * unit, alt))
    glory = f" glory-{frame}" if sheet.icon and not is_own_picture(sheet.icon) else ""
    pieces.append(drawing(f"frame-{frame}{glory}", 0, 0, size, "picture"))
    if ribbon:
        points = size_to_fit(ribbon, 73 * unit, size * 0.19, "name")
        top = 89.9 * unit - points * MM_PER_POINT * panels.LEADING / 2
        pieces.append(
            label(
                11 * unit,
                top,
                78 * unit,
                points,
                marked(ribbon, part="class") if ribbon != sheet.role else ribbon,
                "ribbon",
            )
        )
    return Tile(place(x, y, size, size), "portrait", pieces)


def ribbon_text(sheet: CharacterSheet, size: float) -> str:
    """Return what fits on the ribbon of a frame so large: the role, or the role without its level."""
    choices = (sheet.role, sheet.role.rpartition(", ")[0]) if sheet.character else ()
    return next((text for text in choices if text_mm(text, 6.5, "name") <= size * 0.7), "")


def _stat(
    sheet: CharacterSheet, stat: StatBox, width: float, size: float, covers: bool
) -> tuple[list[Piece], float]:
    middle, points = width / 2, size_to_fit(stat.id, width - 3, max(7, size * 0.4), "figure")
    tab = min(width - 0.6, max(size * 0.56, text_mm(stat.id, points, "figure") + 2.4))
    value, y = "" if stat.value is None else str(stat.value), size * 0.83
    pieces = [
        drawing(sheet.look.stat, middle - size / 2, 0, size, "score"),
        label(middle - tab / 2, y, tab, points, stat.id, "tab"),
        panels.figure(middle, size * 0.5, size * 0.52, size * 0.98, value, stat.id, "figure value"),
    ]
    y += points * MM_PER_POINT * 1.35 * -(-text_mm(stat.id, points, "figure") // tab) + 0.6
    if stat.tick:
        tick = Piece(
            "boxes",
            place(middle + size * 0.27, -0.3, 4, size=11),
            "mattered",
            field=f"{stat.id}-tick",
            numbers=(0,),
        )
        pieces.append(tick)
    texts = (
        [(f"{sheet.words.resist} {stat.resistance}", "resist", "bold")] if stat.resistance is not None else []
    )
    if covers:
        texts.insert(0, (shortened(stat.name, _MAX_COVERS_LENGTH), "covers name", "bold"))
        texts.insert(1, (shortened(stat.covers, _MAX_COVERS_LENGTH), "covers", "italic"))
    for text, classes, style in texts:
        if text:
            pieces.append(label(0.2, y, width - 0.4, 7 if covers else SMALL + 0.5, text, classes))
            y += text_height(text, width - 0.4, 7, style)
    return pieces, y


def stats_panel(sheet: CharacterSheet, width: float, largest: float, *, covers: bool) -> Panel:
    """Return the stats as dice. Many go in several rows, and are smaller."""
    most = min(_MAX_STATS_IN_A_ROW, int(width / _MIN_STAT_WIDTH)) if covers else int(width / 11.5)
    rows, across = panels.even_rows(len(sheet.stats), most)
    each = width / across
    size = min(largest * (0.68 if rows > 1 and covers else 1), each * 1.06)
    tiles, y = [], 0.0
    for start in range(0, len(sheet.stats), across):
        row = sheet.stats[start : start + across]
        drawn = [_stat(sheet, stat, each, size, covers and rows == 1) for stat in row]
        height, left = max(height for _, height in drawn), (width - each * len(row)) / 2
        for index, (stat, (pieces, _)) in enumerate(zip(row, drawn, strict=True)):
            mark = f"stats.{stat.id}" if sheet.character else ""
            tiles.append(Tile(place(left + index * each, y, each, height), "stat", pieces, mark, mark))
        y += height
    return Panel(Section("scores", "", (), part="stats" if sheet.character else ""), width, y, tiles)


def fitted_name(name: str, width: float, largest: float) -> tuple[str, float]:
    """Return a name and the size of its type. One that would be too small to read is cut short."""
    name = shortened(name, MAX_NAME_LENGTH)
    while len(name) > 8 and text_mm(name, _MIN_NAME_SIZE, "name") > width * 0.95:
        name = shortened(name.removesuffix("…"), len(name) - 4)
    return name, size_to_fit(name, width * 0.98, largest, "name")


def plan_head(sheet: CharacterSheet, size: HeadSize, face_width: float, beside: float = 0) -> Head:
    """Return the head. `beside` is the width at its right, under the player's name, that is kept free."""
    words, left = sheet.words, size.side + size.portrait + 3
    width = face_width - size.side - left
    room = width - beside
    name, name_size = fitted_name(sheet.name, room, size.name_size)
    notes: list[Line] = (
        paragraphs(sheet.name, words.name, part="name", key="name") if name != sheet.name else []
    )
    ribbon = ribbon_text(sheet, size.portrait)
    role, background = "" if ribbon == sheet.role else sheet.role, sheet.background

    def role_width() -> float:
        return text_mm(role, 1, "bold") + text_mm(f" · {background}", 1, "italic")

    if sheet.character and role_width() * _MIN_ROLE_SIZE > room:
        notes += paragraphs(background, words.background, part="background", key="background")
        background = ""
    if sheet.character and role_width() * _MIN_ROLE_SIZE > room:
        notes += paragraphs(role, words.character_class, part="class")
        role = shortened(role, int(room / 2.2))
    if len(sheet.player) > _MAX_PLAYER_LENGTH:
        notes += paragraphs(sheet.player, words.player, key="player")
        sheet = replace(sheet, player=shortened(sheet.player, _MAX_PLAYER_LENGTH))
    notes += sheet.notes
    stats = stats_panel(sheet, room, size.stat, covers=size.covers)
    stats_top = size.top + size.title + (2.6 if size.covers else 0.6)
    about = {
        "sheet": sheet,
        "name": name,
        "name_size": name_size,
        "cut": {"name": size.cut},
        "first": True,
        "role": role,
        "background": background,
        "role_size": min(size.role_size, 0.98 * room / role_width()),
        "head_place": place(left, size.top, width, size.title),
        "beside": beside,
        "rule": sheet.look.rule,
        "stats_place": place(left, stats_top, room, stats.height),
        "stats": stats,
        "portrait": portrait_tile(sheet, size.side, size.top, size.portrait, ribbon),
    }
    bottom = max(size.top + size.portrait, stats_top + stats.height) + (2.5 if size.covers else 1.5)
    sections = [Section("notes", words.notes, tuple(notes), ornament=sheet.look.rule)] if notes else []
    return Head(about, max(bottom, size.least_bottom), sections)
