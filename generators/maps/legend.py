"""The strip under a map: north, the scale, and the symbols that this map uses."""

from collections.abc import Collection
from typing import NamedTuple

from . import symbols
from .geometry import rectangle
from .ink import SANS, Mark, marks, paths, text
from .plan import FEET, Door

TYPE_MM = 2.4  # 6.8 pt
ABOVE = 0.3
STYLE = f'font-family="{SANS}"'
DOORS: dict[str, Door] = {"Door": "open", "Stuck": "stuck", "Locked": "locked", "Secret": "secret"}


class Entry(NamedTuple):
    symbol: list[Mark]
    width: float
    words: str


def type_size(square_mm: float) -> float:
    """Small type, in squares: it grows with a large map, and never shrinks with a small one."""
    return max(0.5, TYPE_MM / square_mm)


class Legend:
    """Rows of entries that fit a width. Sizes are in squares."""

    def __init__(self, used: Collection[str], width: float, square_mm: float) -> None:
        self._size = type_size(square_mm)
        self._pitch = max(1.3, self._size * 1.5)
        entries = _entries(used)
        for count in range(1, len(entries) + 1):
            each = -(-len(entries) // count)
            self._rows = [entries[n : n + each] for n in range(0, len(entries), each)]
            self.width = max(map(self._row_width, self._rows))
            if self.width <= width:
                break
        self.height = ABOVE + len(self._rows) * self._pitch

    def _entry_width(self, entry: Entry) -> float:
        return entry.width + 0.25 + self._size * (0.2 + 0.44 * len(entry.words))

    def _row_width(self, row: list[Entry]) -> float:
        width = -0.55
        for entry in row:
            width += self._entry_width(entry) + 0.55
        return width

    def svg(self, middle: float, top: float) -> str:
        drawn, words = [], []
        for n, row in enumerate(self._rows):
            x, y = middle - self._row_width(row) / 2, top + ABOVE + (n + 0.5) * self._pitch
            for entry in row:
                drawn += symbols.put(entry.symbol, (x + entry.width / 2, y))
                words.append(text(entry.words, x + entry.width + 0.25, y, self._size, STYLE))
                x += self._entry_width(entry) + 0.55
        return paths(drawn) + "".join(words)


def _entries(used: Collection[str]) -> list[Entry]:
    bar = [Mark("thing", rectangle(-1, -0.12, 1, 0.12)), Mark("solid", rectangle(-1, -0.12, 0, 0.12))]
    wall = marks("wall", [[(-0.62, 0), (0.62, 0)]])
    steps = [Mark("thing", rectangle(-0.05, -0.5, 1.4, 0.5)), *symbols.stairs_down(1.4)]
    known = [
        Entry(symbols.put(symbols.arrow(), (0.4, 0), (-1, 0)), 0.8, "Entrance"),
        Entry(symbols.put(steps, (-0.7, 0)), 1.4, "Stairs down"),
        *(
            Entry(
                wall + symbols.put(symbols.door(door), (0, 0), (1, 0) if door == "secret" else (0, 1)),
                1.3,
                words,
            )
            for words, door in DOORS.items()
        ),
        Entry(symbols.trap(), 0.8, "Trap"),
    ]
    always = [Entry(symbols.north(), 0.6, "North"), Entry(bar, 2, f"{2 * FEET} ft")]
    return always + [entry for entry in known if entry.words in used]
