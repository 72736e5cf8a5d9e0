"""Everything within the rim of a hex map, from the bottom layer to the top."""

from collections.abc import Sequence
from itertools import pairwise

from ..geometry import Box, Polyline, closed, grown, middle
from ..svg import Figure, Pen, figures, svg_paths, svg_text
from .curves import ribbon
from .grid import neighbors
from .markers import Layers, Marker, marker_symbol, stack
from .paper import Mask, Paper
from .placing import LEADING, Placing, Text
from .rivers import Rivers
from .roads import Roads, crossing_box, crossing_ink
from .scenery import Scenery
from .shores import Shores


class HexPicture:
    def __init__(self, paper: Paper, markers: Sequence[Marker]) -> None:
        self.paper = paper
        self._shores, self._rivers = Shores(paper), Rivers(paper)
        self.roads = Roads(paper, self._rivers, self._shores.wet)
        self._water = Mask(self._rivers.mask)
        for line in self._shores.lines:
            self._water.add_line(line, 0.08)
        self.placing = Placing(paper, markers, self.roads, self._water, self._shores.wet)
        self._texts = [*self.placing.numbers, *self.placing.names]

    def shown(self) -> set[str]:
        """Return the labels of the legend that this picture needs."""
        lines = (("legend_river", self._rivers.banks()), ("legend_road", self.roads.lines))
        return {
            *(f"terrain_{one.terrain}" for one in self.paper.hexes.values()),
            *(label for label, drawn in lines if drawn),
            *(f"legend_{crossing.kind}" for crossing in self.roads.crossings),
            *(f"marker_{each.marker.kind}" for each in self.placing.placed),
        }

    def svg(self) -> str:
        paper, shores, rivers, roads = self.paper, self._shores, self._rivers, self.roads
        covered, inked = Mask(), Mask()
        for box in (*(each.box for each in self.placing.placed), *map(crossing_box, roads.crossings)):
            covered.add(grown(box, -0.04))
            inked.add(grown(box, 0.03))
        for text in self._texts:
            covered.add(text.box)
            inked.add(grown(text.box, -0.01))
        dry = Mask()
        dry.add_inside([*paper.rim, *shores.outlines])
        scenery = Scenery(paper, Mask(inked, self._water, roads.mask), dry, shores.wet)
        water: Pen = "shade" if paper.art else "floor"
        symbols: Layers = []
        for marker, size, box in self.placing.placed:
            stack(symbols, marker_symbol(marker.kind, size)[0], middle(box))
        rim = figures("solid", (ribbon(line, [0.033] * len(line)) for line in paper.rim))
        layers = [
            rivers.banks(),
            figures(water, shores.outlines) + shores.ink(),
            rivers.water(water),
            shores.ripples(inked),
            *scenery.layers(),
            [*figures("grid", self._grid()), *rim, *roads.ink(covered)],
            [
                self._backing(text.box, water)
                for text in self._texts
                if text in self.placing.names or self._water.touches(text.box)
            ],
            [figure for crossing in roads.crossings for figure in crossing_ink(crossing)],
            *symbols,
        ]
        return "".join(map(svg_paths, layers)) + "".join(map(_lettered, self._texts))

    def _grid(self) -> list[Polyline]:
        """Return the sides that two hexes share, each once."""
        paper = self.paper
        return [
            [a, b]
            for one in paper.hexes
            for (a, b), other in zip(pairwise(closed(paper.corners(one))), neighbors(one), strict=True)
            if one < other and other in paper.hexes
        ]

    def _backing(self, box: Box, water: Pen) -> Figure:
        """Return a patch of the ground's own color, which hides the lines under a text."""
        left, top, right, bottom = box
        cut = 0.1
        corners = [(left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)]
        corners += [(right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut)]
        return Figure(water if self._shores.wet.share(box) > 0.5 else "floor", corners)


def _lettered(text: Text) -> str:
    x, y = middle(text.box)
    # A name has descenders, so its capitals sit a little high.
    first = y - text.size * (LEADING * (len(text.lines) - 1) / 2 + (0 if text.lines[0].isdigit() else 0.06))
    return "".join(
        svg_text(line, x, first + n * LEADING * text.size, text.size, text.style)
        for n, line in enumerate(text.lines)
    )
