"""Scatters the symbols of terrain over whatever room is left, and stacks them from back to front."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from math import floor
from typing import NamedTuple

from ...chance import Stream
from ..geometry import Box, Point, bounds, overlaps
from ..svg import Figure
from . import terrain_symbols as symbols
from .grid import neighbors
from .land import Hex, Terrain
from .paper import Mask, Paper

_VARIANTS = 12


class _Sowing(NamedTuple):
    """One round of symbols over the hexes of a terrain."""

    terrain: Terrain
    draw: symbols.Draw
    size: float
    tries: float  # in each square
    room: Point  # How far it keeps others off, across and down. Each of two adds its own.


_SOWINGS = (
    _Sowing("mountain", symbols.peak, 1.2, 1.6, (0.68, 0.44)),
    _Sowing("mountain", symbols.peak, 0.92, 3, (0.56, 0.36)),
    _Sowing("mountain", symbols.peak, 0.62, 4, (0.44, 0.27)),
    _Sowing("hills", symbols.hill, 1.1, 2, (0.62, 0.33)),
    _Sowing("hills", symbols.hill, 0.8, 3, (0.52, 0.29)),
    _Sowing("forest", symbols.tree, 1.05, 8, (0.26, 0.215)),
    _Sowing("forest", symbols.tree, 0.8, 6, (0.24, 0.2)),
    _Sowing("swamp", symbols.reeds, 1, 5, (0.46, 0.34)),
    _Sowing("swamp", symbols.puddle, 1, 5, (0.36, 0.22)),
    _Sowing("plains", symbols.grass, 1, 2.2, (0.58, 0.42)),
    _Sowing("sea", symbols.wave, 1, 1.5, (0.95, 0.55)),
)

# For hexes so full of other things that they would not show their terrain.
_GLEANINGS = (
    _Sowing("mountain", symbols.peak, 0.45, 25, (0.3, 0.2)),
    _Sowing("hills", symbols.hill, 0.58, 25, (0.36, 0.18)),
    _Sowing("forest", symbols.tree, 0.68, 25, (0.19, 0.15)),
    _Sowing("swamp", symbols.reeds, 0.7, 25, (0.28, 0.18)),
    _Sowing("plains", symbols.grass, 0.9, 6, (0.45, 0.35)),
)
_ENOUGH: dict[Terrain, int] = {"mountain": 2, "hills": 2, "forest": 8, "swamp": 2, "plains": 1}


class _Shape(NamedTuple):
    ink: list[Figure]
    box: Box
    parts: tuple[Box, ...]  # These fit it more closely than its box.


@cache
def _shape(draw: symbols.Draw, size: float, variant: int, is_shaded: bool) -> _Shape:
    stream = Stream("terrain", draw.__name__, size, variant)
    ink = draw(stream, size * stream.uniform(0.9, 1.1), is_shaded)
    left, top, right, bottom = box = bounds(point for figure in ink for point in figure.line)
    if draw not in (symbols.peak, symbols.hill):
        return _Shape(ink, box, (box,))
    steps = ((1, 0.25), (0.68, 0.6), (0.3 if draw is symbols.peak else 0.5, 1))
    return _Shape(ink, box, tuple((left * wide, top * high, right * wide, bottom) for wide, high in steps))


def _shifted(box: Box, x: float, y: float) -> Box:
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y


class Scenery:
    def __init__(self, paper: Paper, taken: Mask, dry: Mask, wet: Mask) -> None:
        """`dry` and `wet` are where symbols of land and of the sea may stand."""
        self._paper, self._taken, self._dry, self._wet = paper, taken, dry, wet
        self._planted: list[tuple[float, float, _Shape]] = []
        self._near: defaultdict[tuple[int, int], list[tuple[float, float, Point]]] = defaultdict(list)
        self._counts: Counter[str] = Counter()  # of symbols, by hex
        for number, sowing in enumerate(_SOWINGS + _GLEANINGS):
            for one in paper.hexes.values():
                if one.terrain == sowing.terrain and not self._has_enough(sowing, one):
                    self._sow(sowing, one, paper.stream("scenery", number, one.id))

    def _has_enough(self, sowing: _Sowing, one: Hex) -> bool:
        enough = _ENOUGH.get(one.terrain, 0) / (1 if self._paper.art else 2)
        return sowing in _GLEANINGS and self._counts[one.id] >= enough

    def _sow(self, sowing: _Sowing, one: Hex, stream: Stream) -> None:
        paper = self._paper
        thinning = 1 if paper.art else 1.45
        room = sowing.room[0] * thinning, sowing.room[1] * thinning
        around = [paper.hexes[other].terrain for other in neighbors(one.id) if other in paper.hexes]
        firs = 45 * around.count("mountain") + 14 * around.count("hills") if one.terrain == "forest" else 0
        for x, y in self._places(one, stream, sowing.tries):
            draw = symbols.fir if stream.chance(firs) else sowing.draw
            shape = _shape(draw, sowing.size, stream.die(_VARIANTS), paper.art)
            y -= shape.box[1] * 0.36  # It is its bulk that must lie in the hex, and not its foot.
            if self._taken.has((x, y)) or self._is_crowded(x, y, room):
                continue
            if self._fits(shape, x, y, one.terrain == "sea"):
                self._planted.append((x, y, shape))
                for cell in self._cells((x - room[0], y - room[1], x + room[0], y + room[1])):
                    self._near[cell].append((x, y, room))
                if draw is not symbols.puddle:
                    self._counts[one.id] += 1
                if self._has_enough(sowing, one):
                    return

    def _places(self, one: Hex, stream: Stream, tries: float) -> Iterator[Point]:
        """Yield points in a hex. They keep back from other terrain, which rounds off a wood's corners."""
        paper, random = self._paper, stream.random
        middle_x, middle_y = paper.center(one.id)
        kin = {n for n in neighbors(one.id) if n in paper.hexes and paper.hexes[n].terrain == one.terrain}
        for _ in range(round(tries * paper.across * paper.across)):
            dx, dy = 1.16 * (random() - 0.5), random() - 0.5
            if 0.866 * abs(dx) + 0.5 * abs(dy) > 0.5:
                continue
            dx, dy = dx * paper.across, dy * paper.across
            is_central = dx * dx + dy * dy < (0.44 * paper.across) ** 2
            if is_central or paper.hex_at((middle_x + 1.5 * dx, middle_y + 1.5 * dy)) in kin:
                yield middle_x + dx, middle_y + dy

    @staticmethod
    def _cells(box: Box) -> list[tuple[int, int]]:
        rows = range(floor(box[1]), floor(box[3]) + 1)
        return [(column, row) for column in range(floor(box[0]), floor(box[2]) + 1) for row in rows]

    def _is_crowded(self, x: float, y: float, room: Point) -> bool:
        across, down = room
        for cell in self._cells((x - across, y - down, x + across, y + down)):
            for u, v, (wide, high) in self._near[cell]:
                dx, dy = (u - x) / (across + wide), (v - y) / (down + high)
                if dx * dx + dy * dy < 1:
                    return True
        return False

    def _fits(self, shape: _Shape, x: float, y: float, is_afloat: bool) -> bool:
        parts = [_shifted(part, x, y) for part in shape.parts]
        if any(map(self._taken.touches, parts)):
            return False
        if is_afloat:
            return self._wet.covers((x - 0.95, y - 0.7, x + 0.95, y + 0.65))
        return all(map(self._dry.covers, parts))

    def layers(self) -> list[list[Figure]]:
        """Return as few layers as let each symbol hide those behind it, since each costs a few elements."""
        layers: list[list[Figure]] = []
        behind: defaultdict[tuple[int, int], list[tuple[Box, int]]] = defaultdict(list)
        for x, y, shape in sorted(self._planted, key=lambda each: each[1]):
            box = _shifted(shape.box, x, y)
            cells = self._cells(box)
            depth = max(
                (n + 1 for cell in cells for other, n in behind[cell] if overlaps(box, other)), default=0
            )
            for cell in cells:
                behind[cell].append((box, depth))
            if depth == len(layers):
                layers.append([])
            layers[depth] += [Figure(pen, [(u + x, v + y) for u, v in line]) for pen, line in shape.ink]
        return layers
