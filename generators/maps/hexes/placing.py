"""Finds room on a hex map for its numbers, its markers and their names. None of them touches another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ..geometry import Box, Point, distance, middle, overlaps, unit_vector
from ..lettering import cut_short, one_line, settings, shortened, text_width
from ..svg import CAPTION_STYLE, SANS, SERIF
from .curves import curve
from .markers import KINDS, NAMED, SETTLED, Marker, marker_symbol
from .paper import Mask, Paper
from .roads import Roads, crossing_box

MIN_POINTS = 5
LEADING = 1.02
_MIN_NUMBERED_MM = 6.5  # Of smaller hexes, one in four has its number.
_MIN_ROOMY_MM = 19  # From this size, lesser sites are named too.
_NUMBER_STYLE = f'font-family="{SERIF}" text-anchor="middle" fill="#333"'
_TOWN_STYLE = f'font-family="{SANS}" font-weight="700" text-anchor="middle"'
_DUNGEON_STYLE = f'{_TOWN_STYLE} font-style="italic"'
_NARROWING = {_TOWN_STYLE: 1, _DUNGEON_STYLE: 0.96, CAPTION_STYLE: 0.92}
_EMPHASIS = {"town": 1.1, "village": 1, "dungeon": 0.9}  # of a name's size
_GAPS = (0, 0.15, 0.35)  # between a symbol and a name above or below it
# Where a marker may stand, in hexes from the middle.
_PLACES = [(0.0, 0.0)] + [
    (reach * dx, reach * dy)
    for reach, count in ((0.1, 6), (0.2, 12), (0.3, 12), (0.37, 12))
    for dx, dy in (unit_vector(n / count) for n in range(count))
]


class Text(NamedTuple):
    lines: tuple[str, ...]
    box: Box
    size: float
    style: str


class _Setting(NamedTuple):
    lines: tuple[str, ...]
    size: float
    cost: float = 0


class Placed(NamedTuple):
    marker: Marker
    size: float
    box: Box


def _box_at(point: Point, half_x: float, half_y: float) -> Box:
    return point[0] - half_x, point[1] - half_y, point[0] + half_x, point[1] + half_y


def _is_clear(box: Box, others: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    return not any(left < c and a < right and top < d and b < bottom for a, b, c, d in others)


def _is_within(box: Box, frame: Box) -> bool:
    return frame[0] <= box[0] and frame[1] <= box[1] and box[2] <= frame[2] and box[3] <= frame[3]


def _symbol_size(marker: Marker, across: float) -> float:
    size = min(1.35, 0.62 + 0.15 * across) if marker.kind in NAMED else min(1.05, 0.55 + 0.11 * across)
    return round(size, 2)


def _shifts(reach_x: float, reach_y: float, gaps: Sequence[float]) -> Iterator[tuple[float, float, float]]:
    """Yield where a name may lie from its symbol, and how awkward that is. Just below it is best."""
    for side in (1, -1):
        for share in (0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75):
            yield side * reach_x, share * reach_y, 0.25 + 0.3 * abs(share)
            for gap in gaps:
                yield (
                    share * reach_x,
                    side * (reach_y + gap),
                    0.35 * abs(share) + gap + (0.15 if side < 0 else 0),
                )


class Placing:
    def __init__(self, paper: Paper, markers: Sequence[Marker], roads: Roads, water: Mask, wet: Mask) -> None:
        """`water` is the rivers and the shores, and `wet` the seas and lakes."""
        self._paper, self._roads, self._water, self._wet = paper, roads, water, wet
        self._lines = Mask(water, roads.mask)
        self._crossings = [crossing_box(crossing) for crossing in roads.crossings]
        self.numbers = [self._number(one) for one in paper.hexes if self._is_numbered(one)]
        # Names keep off the rim too.
        for a, b in (side for outline in paper.rim for side in pairwise(outline)):
            self._lines.add_line(curve([a, b], 0.12), 0.06)
        self.names: list[Text] = []
        self.placed: list[Placed] = []
        for marker in sorted(markers, key=lambda marker: KINDS.index(marker.kind)):
            if placed := self._place(marker, [each.box for each in self.placed]):
                self.placed.append(placed)
        for index in range(len(self.placed)):
            if self.placed[index].marker.kind in NAMED or paper.hex_mm >= _MIN_ROOMY_MM:
                self._name(self.placed[index])

    def _is_numbered(self, hex_id: str) -> bool:
        return self._paper.hex_mm >= _MIN_NUMBERED_MM or int(hex_id[:2]) % 2 == int(hex_id[2:]) % 2 == 1

    def _number(self, hex_id: str) -> Text:
        """Return a hex's number, at its top, and a little aside if a river or a road is there."""
        paper = self._paper
        size = paper.points(min(7, max(MIN_POINTS, 4 + paper.hex_mm / 11)))
        half_x, half_y = 1.08 * size, 0.42 * size
        x, top = paper.center(hex_id, 0, -0.475)
        slack = max(0, 0.33 * paper.across - half_x)
        boxes = [
            _box_at((x + shift * slack, top + half_y), half_x, half_y) for shift in (0, -0.5, 0.5, -1, 1)
        ]
        box = min(
            boxes, key=lambda box: self._lines.share(box) + (0 if _is_clear(box, self._crossings) else 1)
        )
        return Text((hex_id,), box, size, _NUMBER_STYLE)

    def _texts_in(self, window: Box) -> list[Box]:
        return [text.box for text in (*self.numbers, *self.names) if overlaps(text.box, window)]

    def _place(self, marker: Marker, others: list[Box]) -> Placed | None:
        """Return the best place for a marker in its hex. In a crowd it shrinks."""
        paper = self._paper
        center = paper.center(marker.hex)
        window = _box_at(center, paper.across, paper.across)
        fixed = self._texts_in(window) + [box for box in others if overlaps(box, window)]
        crossings = [box for box in self._crossings if overlaps(box, window)]
        is_settled = marker.kind in SETTLED
        wanted = paper.center(marker.hex, 0, 0.06 if marker.kind in NAMED else 0.2)
        if is_settled:
            wanted = self._roads.hubs.get(marker.hex, wanted)
        elif marker.kind not in NAMED and paper.hex_mm < _MIN_ROOMY_MM:  # The terrain needs the middle.
            wanted = paper.center(marker.hex, paper.stream("side", marker.hex).pick((-0.2, 0.2)), 0.2)

        def in_the_way(box: Box) -> float:
            cost = 6 * self._water.share(box) + 2 * self._wet.share(box)
            cost += 0 if is_settled else 3 * self._roads.mask.share(box)
            return cost + (0 if _is_clear(box, crossings) else 0.6)

        full = _symbol_size(marker, paper.across)
        points = [wanted, *(paper.center(marker.hex, dx, dy) for dx, dy in _PLACES)]
        points.sort(key=lambda point: distance(point, wanted))
        for size in (full, 0.8 * full, 0.6 * full):
            _, (_, _, half_x, half_y) = marker_symbol(marker.kind, size)
            best, least = None, inf
            for point in points:
                if (away := distance(point, wanted) / paper.across) >= least:
                    break
                box = _box_at(point, half_x, half_y)
                is_free = self._is_inside(center, point, half_x, half_y) and _is_clear(box, fixed)
                if is_free and (cost := away + in_the_way(box)) < least:
                    best, least = box, cost
            if best:
                return Placed(marker, size, best)
        return None

    def _is_inside(self, center: Point, point: Point, half_x: float, half_y: float) -> bool:
        """Return whether a symbol lies so far within a hex that no one could take it for another's."""
        dx, dy = abs(point[0] - center[0]) + 0.75 * half_x, abs(point[1] - center[1]) + 0.75 * half_y
        return max(dy, 0.866 * dx + 0.5 * dy) <= 0.5 * self._paper.across

    def _settings(self, marker: Marker) -> Iterator[list[_Setting]]:
        """Yield sets of ways to letter a name, each a last resort for the one before."""
        paper, text = self._paper, one_line(marker.label)
        if not text:
            return
        if marker.kind not in NAMED:
            size = paper.points(min(7.5, 3.6 + paper.hex_mm / 9))
            yield [_Setting(lines, size) for lines in settings(text, 0.85 * paper.across / size)]
            return
        points = max(5.5, min(11.5, 4.4 + paper.hex_mm / 4.6) * _EMPHASIS[marker.kind])
        full, small = paper.points(points), paper.points(max(MIN_POINTS, 0.82 * points))
        yield [
            _Setting(lines, size, cost)
            for size, cost in ((full, 0), (small, 0.7))
            for lines in settings(text, max(13, 1.2 * paper.across / size))
        ]
        for ems in (12, 9, 6, 4):
            yield [_Setting(cut_short(text, ems), small), _Setting((shortened(text, ems),), small, 3)]

    def _name(self, placed: Placed) -> None:
        for ways in self._settings(placed.marker):
            choices = [choice for setting in ways for choice in self._beside(placed, setting)]
            for _, text in sorted(choices)[:12]:
                if self._make_room(text):
                    return

    def _beside(self, placed: Placed, setting: _Setting) -> Iterator[tuple[float, Text]]:
        """Yield the free places for a name next to its symbol, each with what it costs in looks."""
        paper, kind, (lines, size, cost) = self._paper, placed.marker.kind, setting
        is_lesser = kind not in NAMED
        style = CAPTION_STYLE if is_lesser else _TOWN_STYLE if kind in SETTLED else _DUNGEON_STYLE
        half_x = size * (_NARROWING[style] * max(map(text_width, lines)) / 2 + 0.1)
        half_y = size * (LEADING * (len(lines) - 1) + 1) / 2
        cost += 0.12 * len(lines) + 0.5 * max(0, 2 * half_x / paper.across - 1)
        x, y = middle(placed.box)
        reach_x, reach_y = placed.box[2] - x + half_x + 0.04, placed.box[3] - y + half_y + 0.01
        window = _box_at((x, y), reach_x + half_x, reach_y + half_y + max(_GAPS))
        near = [each for each in self.placed if overlaps(each.box, window)]
        movable = [each.box for each in near if each.marker.kind not in NAMED and not is_lesser]
        fixed = self._texts_in(window) + [each.box for each in near if each.box not in movable]
        for dx, dy, awkwardness in _shifts(reach_x, reach_y, _GAPS[:1] if is_lesser else _GAPS):
            box = _box_at((x + dx, y + dy), half_x, half_y)
            if not _is_clear(box, fixed) or not _is_within(box, paper.box):
                continue
            hidden = 12 * half_x * half_y * self._lines.share(box)
            hidden += 0 if _is_clear(box, self._crossings) else 2
            hidden += 0 if _is_clear(box, movable) else 0.3
            if not is_lesser or (hidden < 0.5 and paper.hex_at(middle(box)) == placed.marker.hex):
                yield cost + awkwardness + hidden, Text(lines, box, size, style)

    def _make_room(self, text: Text) -> bool:
        """Add a name, if the lesser markers under it can stand elsewhere in their hexes."""
        moved = list(self.placed)
        for index, each in enumerate(moved):
            if overlaps(each.box, text.box):
                again = self._place(
                    each.marker, [text.box, *(other.box for other in moved if other is not each)]
                )
                if not again:
                    return False
                moved[index] = again
        self.placed = moved
        self.names.append(text)
        return True
