"""What explains a hex map: a legend of the symbols that it uses, a compass and a scale."""

from collections.abc import Collection
from math import ceil

from ...chance import Stream
from ...slots import fill
from ..geometry import Box, Point, circle, closed, oval, rectangle, unit_vector
from ..lettering import one_line, shortened, text_width
from ..svg import LABEL_STYLE, NUMBER_STYLE, Figure, figures, svg_paths, svg_text
from ..symbols import place
from . import terrain_symbols as terrain
from .curves import curve, ribbon
from .grid import MILES_PER_HEX
from .labels import HexWords
from .markers import KINDS, Layers, marker_symbol, stack
from .paper import MM_PER_POINT
from .roads import Crossing, crossing_ink, road_ink

_SYMBOL, _ROW, _GAP = 1.5, 1.22, 0.55  # in the legend's own squares
_MAX_EMS = 9


def _symbols(art: bool) -> dict[str, Layers]:
    """Return each symbol by the name of its label, in the legend's order."""

    def some(draw: terrain.Draw, size: float, *places: Point) -> Layers:
        return [place(draw(Stream("legend", n), size, art), at) for n, at in enumerate(places)]

    bends = curve([(-0.65, 0.12), (-0.25, -0.1), (0.2, 0.1), (0.65, -0.1)], 0.1)
    halves = [0.03 + 0.007 * n for n in range(len(bends))]
    banked = [Figure("solid", ribbon(bends, halves))]
    flowing = [Figure("shade" if art else "floor", ribbon(bends[3:], [half - 0.05 for half in halves[3:]]))]
    brook = [Figure("solid", ribbon(curve([(0.08, -0.48), (0, 0), (-0.08, 0.48)], 1), [0.06] * 3))]
    banks = [Figure("bold", [(side * 0.48, 0), (side * 0.66, 0)]) for side in (-1, 1)]
    pond = curve(
        closed([(-0.6, 0.05), (-0.25, -0.3), (0.15, -0.22), (0.58, -0.12), (0.35, 0.28), (-0.15, 0.3)]), 0.1
    )
    pool = [Figure("shade", pond)] if art else []
    bay = [Figure("shade", rectangle(-0.65, -0.38, 0.65, 0.38))] if art else []
    return {
        "terrain_plains": some(terrain.grass, 1.2, (-0.3, 0), (0.3, 0.25)),
        "terrain_forest": some(terrain.tree, 0.9, (0, 0.2), (-0.36, 0.4), (0.34, 0.42)),
        "terrain_hills": some(terrain.hill, 0.75, (0.2, 0.05), (-0.18, 0.3)),
        "terrain_mountain": some(terrain.peak, 0.66, (0, 0.42)),
        "terrain_swamp": some(terrain.reeds, 1.25, (0, 0.25)),
        "terrain_sea": [bay, *some(terrain.wave, 1, (-0.1, -0.06), (0.1, 0.22))],
        "terrain_lake": [
            pool,
            [Figure("door", pond)] if not art else [Figure("bold", pond)],
            [Figure("crack", oval(0, 0.02, 0.33, 0.12, 0.4, 0.45))],
        ],
        "legend_river": [banked, flowing],
        "legend_road": [road_ink([(-0.75, 0), (0.75, 0)])],
        **{
            f"legend_{kind}": [brook + banks, crossing_ink(Crossing(kind, (0, 0), (1, 0), 0.07))]
            for kind in ("bridge", "ford")
        },
        **{f"marker_{kind}": marker_symbol(kind, 0.86 if kind == "town" else 0.98)[0] for kind in KINDS},
    }


class Legend:
    """A table of symbols and their words. Its sizes are in mm, and do not depend on the map's scale."""

    def __init__(self, used: Collection[str], words: HexWords, square_mm: float, *, art: bool) -> None:
        self._square_mm = square_mm
        self._type_size = max(0.56, 6.3 * MM_PER_POINT / square_mm)
        self._entries = [
            (symbol, shortened(one_line(getattr(words, name)), _MAX_EMS))
            for name, symbol in _symbols(art).items()
            if name in used
        ]

    def _column_widths(self, rows: int) -> list[float]:
        labels = [label for _, label in self._entries]
        columns = (labels[n : n + rows] for n in range(0, len(labels), rows))
        return [_SYMBOL + 0.15 + self._type_size * max(map(text_width, column)) + _GAP for column in columns]

    def size(self, rows: int) -> Point:
        return (sum(self._column_widths(rows)) - _GAP) * self._square_mm, rows * _ROW * self._square_mm

    def rows_within(self, width_mm: float) -> int:
        """Return the fewest rows that fit a width."""
        count = len(self._entries)
        return next((rows for rows in range(1, count) if self.size(rows)[0] <= width_mm), count)

    def rows_beside(self, height_mm: float) -> int:
        """Return the rows of the fewest even columns that fit a height."""
        count = len(self._entries)
        return ceil(count / ceil(count / max(1, int(height_mm / (_ROW * self._square_mm)))))

    def svg(self, rows: int, corner: Point, square_mm: float) -> str:
        """Return the legend with its top left at a point of a map whose squares have this size."""
        widths = self._column_widths(rows)
        layers: Layers = []
        labels = []
        for index, (symbol, label) in enumerate(self._entries):
            column, row = divmod(index, rows)
            x, y = sum(widths[:column]), (row + 0.5) * _ROW
            stack(layers, symbol, (x + _SYMBOL / 2, y))
            labels.append(svg_text(label, x + _SYMBOL + 0.15, y, self._type_size, LABEL_STYLE))
        move = (
            f"translate({corner[0] * 100:.0f} {corner[1] * 100:.0f}) scale({self._square_mm / square_mm:.4f})"
        )
        return f'<g transform="{move}">{"".join(map(svg_paths, layers))}{"".join(labels)}</g>'


def compass(box: Box, size: float, words: HexWords) -> str:
    """Return a compass rose that fills the height of a box, under its letter."""
    radius = (box[3] - box[1] - 1.1 * size) / 2
    x, y = (box[0] + box[2]) / 2, box[3] - radius

    def at(turns: float, reach: float) -> Point:
        dx, dy = unit_vector(turns)
        return x + dx * reach * radius, y + dy * reach * radius

    layers = [
        figures("fine", [circle(x, y, 0.66 * radius)]) + figures("hatch", [circle(x, y, 0.58 * radius)])
    ]
    for first, reach, waist in ((0.125, 0.62, 0.17), (0, 1, 0.22)):
        layers.append([])
        for turns in (first + n / 4 for n in range(4)):
            tip, before, after = at(turns, reach), at(turns - 0.125, waist), at(turns + 0.125, waist)
            layers[-1] += [
                Figure("object", closed([(x, y), before, tip, after])),
                Figure("solid", [(x, y), tip, after]),
            ]
    letter = shortened(one_line(words.exit_north), 2 * radius / size)
    return "".join(map(svg_paths, layers)) + svg_text(letter, x, box[1] + 0.5 * size, size, NUMBER_STYLE)


def scale_bar(box: Box, across: float, size: float, words: HexWords) -> str:
    """Return a bar as long as a hex is across, with a part for each mile, and its words, in a box."""
    left, top = box[0] + 0.05, box[1] + 1.3 * size
    mile = across / MILES_PER_HEX
    black = (
        rectangle(left + n * mile, top, left + (n + 1) * mile, top + 0.17) for n in range(0, MILES_PER_HEX, 2)
    )
    label = shortened(one_line(fill(words.hex_scale, number=MILES_PER_HEX)), (box[2] - box[0]) / size)
    bar = [Figure("object", rectangle(left, top, left + across, top + 0.17)), *figures("solid", black)]
    return svg_paths(bar) + svg_text(
        label, left, box[1] + 0.55 * size, size, f'{LABEL_STYLE} font-style="italic"'
    )
