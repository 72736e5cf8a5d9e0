"""The frame of a plan and the type on it: numbers, exits, north and the scale. Sizes are in feet."""

from collections.abc import Mapping
from typing import NamedTuple

from ...chance import Stream
from ...slots import fill
from ..hexes import Bearing
from ..lettering import one_line, shortened, text_width
from ..svg import CAPTION_STYLE, NUMBER_STYLE, SANS, svg_text
from ..symbols import north
from .ink import FEET_PER_SQUARE, Ink
from .labels import TownWords
from .plan import TownPlan, unpacked
from .vectors import Shape, apart, chord, clockwise, heading, middle, oblong, ring, sides, unit
from .water import leaving_point

_SCALE_FEET = 100
_PLAIN_STYLE = f'font-family="{SANS}" text-anchor="middle"'


class _Plaque(NamedTuple):
    at: float  # where along its side it would like to be
    text: str
    is_scale: bool = False


class Lettering:
    """Exits and the scale sit in gaps of the frame, where they hide nothing."""

    def __init__(self, plan: TownPlan, type_size: float, art: bool) -> None:
        self._plan, self._size = plan, type_size
        self._ink = Ink(Stream("frame", plan.wobble))
        self._texts: list[str] = []
        self._discs: list[Shape] = []
        frame = oblong(complex(plan.width, plan.height) / 2, 1, plan.width, plan.height)
        for a, b in sides(frame):
            over = unit(b - a) * 4
            self._ink.line("door" if art else "fine", [a - over, b + over])
        frame = oblong(middle(frame), 1, plan.width + 8, plan.height + 8)
        if art:
            self._ink.line("crack", self._ink.shaky(frame + frame[:1], 60, 0.4))
        self._ink.new_layer()
        self._roofs = [
            (each.number, clockwise(unpacked(part)))
            for each in plan.buildings
            for part in (each.roof, each.wing)
            if part
        ]

    def svg(self) -> str:
        return self._ink.svg() + "".join(self._texts)

    def _text(self, text: str, at: complex, size: float, style: str, upright: bool = True) -> None:
        at /= FEET_PER_SQUARE
        self._texts.append(svg_text(text, at.real, at.imag, size / FEET_PER_SQUARE, style, upright))

    def _hides(self, center: complex, radius: float, own: int = 0) -> float:
        """Return how much a disc would be in the way. Keyed buildings and other discs count most."""
        disc = ring(center, radius, 8)
        near = [
            (n, roof)
            for n, roof in self._roofs
            if abs(roof[0] - center) < 70 + radius and (n != own or not n)
        ]
        cost = sum(20 if n else 1 for n, roof in near if not apart(disc, roof))
        cost += sum(8 for n, roof in near if n and not apart(disc, roof, radius * 0.7))
        return cost + sum(100 for other in self._discs if not apart(disc, other, 1))

    def add_badge(self, number: int, roof: Shape) -> Shape:
        """Set a number against its building, and return its disc."""
        radius, center = self._size * 0.86, middle(roof)
        margin = radius + self._size * 0.7

        def cost(point: complex) -> float:
            inside = (
                margin < point.real < self._plan.width - margin
                and margin < point.imag < self._plan.height - margin
            )
            return self._hides(point, radius, number) + (0 if inside else 50) + abs(point - center) / 40

        ways = [heading(n / 16) for n in range(16)]
        at = min(((chord(roof, center, way) or [center])[-1] + way * radius * 0.5 for way in ways), key=cost)
        self._discs.append(ring(at, radius, 8))
        self._ink.shape("floor", ring(at, radius + 2, 20))
        self._ink.shape("bold", ring(at, radius, 28))
        self._text(str(number), at, self._size * (1.32 if number < 10 else 1), NUMBER_STYLE)
        return self._discs[-1]

    def add_compass(self, words: TownWords) -> None:
        plan, radius = self._plan, self._size * 1.55
        margin = radius + self._size * 0.9
        corners = [
            complex(x, y) for y in (margin, plan.height - margin) for x in (plan.width - margin, margin)
        ]
        roads = [point for way in plan.ways if way.bearing for point in unpacked(way.line)]
        at = min(
            corners, key=lambda c: self._hides(c, radius) + 5 * any(abs(p - c) < radius * 2.2 for p in roads)
        )
        self._ink.shape("door", ring(at, radius, 36))
        self._ink.new_layer()
        for pen, line in north():
            self._ink.line(pen, [at + complex(x, y + 0.34) * radius * 0.88 for x, y in line])
        letter = shortened(one_line(words.exit_north), 1.6)
        self._text(letter, at - radius * 0.55j, self._size * 0.9, NUMBER_STYLE)

    def add_plaques(self, exits: Mapping[Bearing, str], words: TownWords) -> None:
        """Set each exit's label where its road leaves, and the scale where there is most room."""
        width, height = self._plan.width, self._plan.height
        edges = [(complex(0, height), 1 + 0j), (0j, 1 + 0j), (0j, 1j), (complex(width, 0), 1j)]
        plaques: list[list[_Plaque]] = [[], [], [], []]
        for way in self._plan.ways:
            if way.bearing and (text := one_line(exits.get(way.bearing, ""))):
                point = leaving_point(self._plan, way.line)
                offsets = [(point - start) / along for start, along in edges]
                side = min(range(4), key=lambda n: abs(offsets[n].imag))
                plaques[side].append(_Plaque(offsets[side].real, text))
        side, at = max(
            ((side, at) for side in (0, 1) for at in (0, width)),
            key=lambda place: min([340, *(abs(p.at - place[1]) for p in plaques[place[0]])]),
        )
        plaques[side].append(_Plaque(at, shortened(one_line(fill(words.feet, number=_SCALE_FEET)), 8), True))
        for (start, along), row in zip(edges, plaques, strict=True):
            self._add_row(start, along, width if along == 1 else height, sorted(row))

    def _add_row(self, start: complex, along: complex, length: float, row: list[_Plaque]) -> None:
        size = self._size
        room = length - 2 * size
        for most in range(22, 0, -1):
            texts = [shortened(plaque.text, most) for plaque in row]
            widths = [
                (text_width(t) + 1.5) * size + (_SCALE_FEET + size / 2 if p.is_scale else 0)
                for t, p in zip(texts, row, strict=True)
            ]
            if sum(widths) <= room:
                break
        edge = size
        for n, (plaque, text, width) in enumerate(zip(row, texts, widths, strict=True)):
            left = min(max(plaque.at - width / 2, edge), length - size - sum(widths[n:]))
            edge = left + width
            center = start + along * (left + width / 2)
            x, y = width / 2 - size * 0.15, size * 0.68
            outline = (
                -x,
                complex(y / 2 - x, -y),
                complex(x - y / 2, -y),
                x,
                complex(x - y / 2, y),
                complex(y / 2 - x, y),
            )
            self._ink.shape("object", [center + along * corner for corner in outline])
            if plaque.is_scale:
                bar = center - x + size * 0.7
                self._ink.shape("fine", oblong(bar + _SCALE_FEET / 2, 1, _SCALE_FEET, size * 0.3))
                for quarter in (0.125, 0.625):
                    self._ink.shape(
                        "solid", oblong(bar + _SCALE_FEET * quarter, 1, _SCALE_FEET / 4, size * 0.3)
                    )
                self._text(text, center + _SCALE_FEET / 2 + size / 4, size * 0.92, _PLAIN_STYLE)
            else:
                self._text(text, center, size, CAPTION_STYLE, upright=along == 1)
