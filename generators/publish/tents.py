"""A name tent: half a page that is folded once, and stands before its player."""

from ..press.sizes import Size
from ..views.parts import join_nonempty, shortened
from ..views.sheet import CharacterSheet
from . import panels
from .faces import Face
from .measure import MM_PER_POINT
from .panels import Piece, Tile, label, place, size_to_fit, text_mm
from .sheet_head import MAX_NAME_LENGTH, fitted_name, portrait_tile, ribbon_text, stats_panel

_SIDE = 11
_EDGE = 8  # Between a side's foot and what is on it.
_MAX_ROLE_LENGTH = 90
_MAX_PLAYER_LENGTH = 40


def _name_lines(name: str, width: float) -> tuple[list[str], float]:
    """Return a name in one line or two, whichever gives larger type, and the size of that type."""
    words = shortened(name, MAX_NAME_LENGTH).split()
    splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]

    def size(lines: list[str]) -> float:
        return min(size_to_fit(line, width, 48 if len(lines) > 1 else 72, "name") for line in lines)

    best = max([[" ".join(words)], *splits], key=size)
    return best, size(best)


def _front(sheet: CharacterSheet, width: float, height: float) -> list[Tile]:
    """Return what the table sees: the picture, and a name to read from across it."""
    size = height - _EDGE - 6
    ribbon = ribbon_text(sheet, size)
    left = _SIDE + size + 5
    room = width - left - _SIDE
    lines, points = _name_lines(sheet.name, room)
    step = points * MM_PER_POINT * 1.04
    top = (size - 17 - step * len(lines)) / 2
    pieces = [label(0, top + index * step, room, points, line, "title") for index, line in enumerate(lines)]
    role = (
        join_nonempty(" · ", "" if ribbon == sheet.role else sheet.role, sheet.background)
        if sheet.character
        else ""
    )
    role = shortened(role, _MAX_ROLE_LENGTH)
    player, word = shortened(sheet.player, _MAX_PLAYER_LENGTH), text_mm(sheet.words.player, 9, "bold") + 2
    pieces += [
        Piece("drawing", place(0, size - 14.5, room), "flourish", name=sheet.look.rule),
        label(0, size - 11.5, room, size_to_fit(role, room, 13, "italic"), role, "caption left"),
        label(0, size - 3.6, word, 9, sheet.words.player, "name left"),
        Piece(
            "text",
            place(word, size - 4.8, room - word, 4.8, size_to_fit(player, room - word, 12, "plain")),
            "line left",
            player,
        ),
    ]
    mark = "name" if sheet.character else ""
    return [
        Tile(place(left, 6, room, size), "nameplate", pieces, mark, mark),
        portrait_tile(sheet, _SIDE, 6, size, ribbon),
    ]


def name_tent(sheet: CharacterSheet, paper: Size, footer: float) -> Face:
    """Return a tent. Its upper half is upside down, and its lower shows the player their stats."""
    width, height = paper.width, paper.height / 4
    room = width - 2 * _SIDE
    name, points = fitted_name(sheet.name, room, 24)
    free = height - footer - 19
    size, covers = 27.0, True
    while (stats := stats_panel(sheet, room, size, covers=covers)).height > free and size > 12:
        size, covers = size - 3, size > 21
    about = {
        "sheet": sheet,
        "name": name,
        "name_size": points,
        "front": _front(sheet, width, height),
        "stats": stats,
        "stats_place": panels.place(_SIDE, 18 + max(0, free - stats.height) / 2, room, stats.height),
    }
    return Face("tent", width, 2 * height, [], about)
