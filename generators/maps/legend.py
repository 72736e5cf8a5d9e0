"""The strip under a map: north, the scale, and the symbols that this map uses."""

from collections.abc import Collection
from math import ceil
from typing import NamedTuple

from ..slots import fill
from . import symbols
from .geometry import rectangle
from .labels import MapWords
from .plan import FEET_PER_SQUARE, Door
from .svg import LABEL_STYLE, Figure, figures, svg_paths, svg_text

_MIN_TYPE_MM = 2.4  # 6.8 pt
_TOP_MARGIN = 0.3
DOOR_BY_LABEL: dict[str, Door] = {
    "legend_door": "open",
    "legend_stuck": "stuck",
    "legend_locked": "locked",
    "legend_secret": "secret",
}


class _LegendEntry(NamedTuple):
    symbol: list[Figure]
    width: float
    label: str


def type_size(square_mm: float) -> float:
    """Return the size of small type in squares. It grows with a large map, and never shrinks on paper."""
    return max(0.5, _MIN_TYPE_MM / square_mm)


class Legend:
    """Rows of entries that fit a width. Sizes are in squares."""

    def __init__(self, used: Collection[str], width: float, square_mm: float, words: MapWords) -> None:
        self._type_size = type_size(square_mm)
        self._row_height = max(1.3, self._type_size * 1.5)
        entries = _entries(used, words)
        for count in range(1, len(entries) + 1):
            per_row = ceil(len(entries) / count)
            self._rows = [entries[n : n + per_row] for n in range(0, len(entries), per_row)]
            self.width = max(map(self._row_width, self._rows))
            if self.width <= width:
                break
        self.height = _TOP_MARGIN + len(self._rows) * self._row_height

    def _entry_width(self, entry: _LegendEntry) -> float:
        return entry.width + 0.25 + self._type_size * (0.2 + 0.44 * len(entry.label))

    def _row_width(self, row: list[_LegendEntry]) -> float:
        width = -0.55
        for entry in row:
            width += self._entry_width(entry) + 0.55
        return width

    def svg(self, middle: float, top: float) -> str:
        drawn = []
        labels = []
        for n, row in enumerate(self._rows):
            x = middle - self._row_width(row) / 2
            y = top + _TOP_MARGIN + (n + 0.5) * self._row_height
            for entry in row:
                drawn += symbols.place(entry.symbol, (x + entry.width / 2, y))
                labels.append(svg_text(entry.label, x + entry.width + 0.25, y, self._type_size, LABEL_STYLE))
                x += self._entry_width(entry) + 0.55
        return svg_paths(drawn) + "".join(labels)


def _entries(used: Collection[str], words: MapWords) -> list[_LegendEntry]:
    bar = [Figure("object", rectangle(-1, -0.12, 1, 0.12)), Figure("solid", rectangle(-1, -0.12, 0, 0.12))]
    wall = figures("wall", [[(-0.62, 0), (0.62, 0)]])
    steps = [Figure("object", rectangle(-0.05, -0.5, 1.4, 0.5)), *symbols.stairs_down(1.4)]
    known = [
        _LegendEntry(symbols.place(symbols.arrow(), (0.4, 0), (-1, 0)), 0.8, "legend_entrance"),
        _LegendEntry(symbols.place(steps, (-0.7, 0)), 1.4, "legend_stairs_down"),
        *(
            _LegendEntry(
                wall + symbols.place(symbols.door(door), (0, 0), (1, 0) if door == "secret" else (0, 1)),
                1.3,
                label,
            )
            for label, door in DOOR_BY_LABEL.items()
        ),
        _LegendEntry(symbols.trap(), 0.8, "legend_trap"),
    ]
    always = [
        _LegendEntry(symbols.north(), 0.6, words.legend_north),
        _LegendEntry(bar, 2, fill(words.feet, number=2 * FEET_PER_SQUARE)),
    ]
    return always + [
        entry._replace(label=getattr(words, entry.label)) for entry in known if entry.label in used
    ]
