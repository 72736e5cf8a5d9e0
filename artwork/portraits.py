"""The frames of a character's picture, and the rule that goes with each.

publish/sheet_head.py has the place of each frame's window and of the ribbon: change the two together.
A rule is 780 long, lies along y = 100, and is cut off where its heading ends.
"""

from collections.abc import Callable
from typing import NamedTuple

from .ink import Ink, Point, box, circle, line, mirrored, polar, polygon
from .shapes import rounded
from .textures import Wobble, hatching, rubble, spikes, spokes, star

_MIDDLE = (50, 45)
_RULE_LENGTH = 780


class PortraitFrame(NamedTuple):
    surround: Callable[[], Ink]
    window: str
    rule: Callable[[], Ink]
    eye: Point = (50, 52)  # The middle of the icon.


def _round_top(left: float, top: float, bottom: float) -> str:
    radius = 50 - left
    return f"M{left} {bottom}V{top + radius}A{radius} {radius} 0 0 1 {100 - left} {top + radius}V{bottom}Z"


def _arch() -> Ink:
    wobble, spring = Wobble(4), (50, 45)
    ink = Ink().stroke(rubble((50, 54), 50, 53, seed=3), 0.45).keep(box(0, 0, 100, 90))
    ink.erase(_round_top(14, 9, 99))
    for row in range(4):
        for flip in (False, True):
            outer, top = (10.5, 13.5)[row % 2] + wobble(-0.6, 0.6), 45 + row * 10.2
            stone = [(outer, top), (20, top), (20, top + 10.2), (outer + wobble(-0.5, 0.5), top + 10.2)]
            ink.solid(polygon(*(mirrored(stone) if flip else stone)), 0.75)
    for step in (0, 1, 2, 3, 8, 7, 6, 5, 4):
        start, reach = 180 + 20 * step, 43 if step == 4 else (37, 39.5)[step % 2]
        inner = [polar(spring, 30, start + turn) for turn in (20, 10, 0)]
        ink.solid(polygon(*inner, polar(spring, reach, start), polar(spring, reach, start + 20)), 0.75)
        ink.stroke(line(polar(spring, reach - 1.8, start + 3), polar(spring, reach - 1.8, start + 10)), 0.3)
    return ink


def _seal() -> Ink:
    wobble = Wobble(9)
    wax = [polar(_MIDDLE, (45.5, 41.5)[step % 2] + wobble(-0.6, 0.6), step * 7.5) for step in range(48)]
    ink = Ink()
    for flip in (False, True):
        tail = [(22, 62), (4, 82), (13, 82), (14, 91), (34, 72)]
        ink.fill(polygon(*(mirrored(tail) if flip else tail)))
    ink.solid(rounded(wax, 0.5), 1.2).fill(circle(_MIDDLE, 39.3)).erase(circle(_MIDDLE, 38.7))
    ink.fill(star(polar(_MIDDLE, 36, step * 30), 2.4) for step in range(12))
    return ink.fill(circle(polar(_MIDDLE, 36, step * 10), 0.55) for step in range(36) if step % 3)


def _banner() -> Ink:
    cloth = box(13, 10, 87, 88)
    ink = Ink().fill(polygon((13, y), (19, y + 3.5), (13, y + 7)) for y in range(12, 82, 7))
    ink.fill(polygon((87, y), (81, y + 3.5), (87, y + 7)) for y in range(12, 82, 7))
    ink.stroke(cloth, 1).solid(box(7, 4.2, 93, 7.2), 0.8)
    for flip in (False, True):
        point = [(0, 5.7), (6, 2), (8.5, 5.7), (6, 9.4)]
        cord, tassel = [(9.6, 7), (8.4, 26), (7.2, 46)], [(7.2, 44), (4, 60), (7, 58), (10, 60)]
        point, cord, tassel = (mirrored(each) if flip else each for each in (point, cord, tassel))
        ink.fill(polygon(*point)).stroke(line(*cord), 0.6).fill(polygon(*tassel)).fill(circle(cord[2], 1.9))
    for x in range(17, 84, 15):
        ink.solid(box(x, 2.6, x + 6, 12), 0.7)
    return ink


def _dice() -> Ink:
    def square(inset: float) -> list[Point]:
        return [(8 + inset, 3 + inset), (92 - inset, 3 + inset), (92 - inset, 91), (8 + inset, 91)]

    ink = Ink().stroke(rounded(square(2), 0.13), 1.2)
    ink.fill(circle((x, y), 0.7) for x in (13.5, 86.5) for y in range(24, 84, 4))
    ink.fill(circle((x, 8.5), 0.7) for x in range(28, 74, 4))
    for center, turn, pips in (
        ((13, 11.5), -16, 5),
        ((87, 11.5), 14, 3),
        ((9, 66), 12, 2),
        ((91, 66), -14, 4),
    ):
        reach = 12.5 if center[1] < 50 else 9.5
        ink.solid(rounded([polar(center, reach, turn + 45 + 90 * step) for step in range(4)], 0.22), 1)
        corners = range(4) if pips > 3 else (0, 2)
        spots = [polar(center, reach * 0.47, turn + 45 + 90 * step) for step in corners]
        ink.fill(circle(spot, reach * 0.13) for spot in spots + ([center] if pips % 2 else []))
    return ink


def _tomb() -> Ink:
    wobble = Wobble(2)
    stone = "M14 90V30H10.5V25H17Q22 8 50 1.5Q78 8 83 25H89.5V30H86V90Z"
    ink = Ink().stroke(hatching(-50, 1.5), 0.35).keep(stone).erase("M14 90V25Q24 6 50 3Q74 10 79 27L82 90Z")
    ink.stroke(stone, 1.2).stroke([line((50, 5), (50, 14)), line((46.6, 8.2), (53.4, 8.2))], 1.3)
    cracks = [((27, 11), (30, 15), (28.5, 18), (32, 21)), ((14, 52), (17, 55), (16, 58), (21, 62))]
    ink.stroke((line(*each) for each in cracks), 0.55)
    for x in (*range(2, 19, 2), *range(82, 99, 2)):
        tip = (min(99, max(1, x + wobble(-4, 4))), 86 - wobble(7, 20))
        ink.fill(polygon((x - 0.7, 88), tip, (x + 0.7, 88)))
    return ink


def _arrows() -> Ink:
    ink = Ink().fill(spikes(_MIDDLE, 48, 35, 44, 1.1))
    for step in range(8):
        angle, reach = 45 * step, (45 if step == 6 else 49.5, 56)[step % 2]
        barbs = [polar(polar(_MIDDLE, reach - 11, angle), 5.5, angle + turn) for turn in (-90, 90)]
        head = polygon(polar(_MIDDLE, reach, angle), barbs[0], polar(_MIDDLE, reach - 8.5, angle), barbs[1])
        shaft = line(_MIDDLE, polar(_MIDDLE, reach - 7, angle))
        ink.stroke([head, shaft], 4, white=True).fill(head).stroke(shaft, 2.4)
    return ink.keep(box(0, 0, 100, 90)).fill(circle(_MIDDLE, 34.6))


def _hairline(start: float = 0, y: float = 100, width: float = 0.7) -> str:
    return box(start, y - width / 2, _RULE_LENGTH, y + width / 2)


def _taper() -> Ink:
    return Ink().fill(polygon((0, 98.2), (14, 97.8), (170, 100), (14, 102.2), (0, 101.8))).fill(_hairline())


def _stars() -> Ink:
    return (
        Ink()
        .fill(_hairline(8, width=1))
        .fill(star((x, 100), size) for x, size in ((6, 6.5), (18, 4), (27, 3)))
    )


def _chevrons() -> Ink:
    marks = (
        polygon((x, 96), (x + 4, 96), (x + 8, 100), (x + 4, 104), (x, 104), (x + 4, 100)) for x in (0, 7)
    )
    return Ink().fill(marks).fill(_hairline(18, width=2))


def _dots() -> Ink:
    return Ink().fill(circle((x, 100), max(0.85, 2.4 - x / 22)) for x in range(3, _RULE_LENGTH, 7))


def _double() -> Ink:
    return Ink().fill([_hairline(y=98.6, width=1.3), _hairline(y=101.6, width=0.5)])


def _blade() -> Ink:
    ink = Ink().fill(circle((2.4, 100), 2.2)).fill(box(2, 99, 14, 101)).fill(star((14, 100), 7, waist=0.3))
    return ink.fill(polygon((14, 98), (70, 98.4), (110, 100), (70, 101.6), (14, 102))).fill(_hairline(14))


FRAMES = {
    "arch": PortraitFrame(_arch, _round_top(20, 15, 86), _taper),
    "seal": PortraitFrame(_seal, circle(_MIDDLE, 33), _stars, _MIDDLE),
    "banner": PortraitFrame(_banner, box(21, 16, 79, 86), _chevrons, (50, 50)),
    "dice": PortraitFrame(_dice, _round_top(18, 13, 86), _dots, (50, 50)),
    "tomb": PortraitFrame(_tomb, _round_top(21, 17, 86), _double),
    "arrows": PortraitFrame(_arrows, circle(_MIDDLE, 33), _blade, _MIDDLE),
}


def frame(name: str) -> Ink:
    """A frame with an empty window, and a ribbon across its foot."""
    ink = FRAMES[name].surround().solid(FRAMES[name].window, 0.9)
    for flip in (False, True):
        tail = [(16, 87), (1, 87), (5.5, 93), (1, 99), (18, 99), (18, 95)]
        fold = [(11, 95.5), (18, 95.5), (18, 99)]
        tail, fold = (mirrored(each) if flip else each for each in (tail, fold))
        ink.solid(polygon(*tail), 0.7).fill(polygon(*fold))
    return ink.solid(box(11, 83.5, 89, 95.5), 0.9)


def glory(name: str) -> Ink:
    """Rays that fill a frame's window, round an icon."""
    window, eye = FRAMES[name].window, FRAMES[name].eye
    ink = Ink().stroke(spokes(eye, 36, 26.5, 60), 0.38)
    ink.stroke((line(polar(eye, 29, step * 10), polar(eye, 60, step * 10)) for step in range(36)), 0.3)
    return ink.keep(window).stroke(window, 3, white=True).erase(box(0, 82.3, 100, 100))
