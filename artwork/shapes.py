"""The shapes on a sheet that hold a number: dice, stats, health and armor."""

from collections.abc import Sequence

from .ink import Ink, Point, circle, line, polar, polygon
from .textures import hatching, spokes, star

CENTER = (50, 50)
BADGE = (17, 76)  # The middle of the ring that holds a maximum.


def _regular(sides: int, radius: float, turn: float = -90, center: Point = CENTER) -> list[Point]:
    return [polar(center, radius, turn + 360 * step / sides) for step in range(sides)]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def rounded(points: Sequence[Point], share: float) -> str:
    """Return a polygon whose corners are rounded over this share of each side."""
    path = ""
    for index, corner in enumerate(points):
        before = _between(corner, points[index - 1], share)
        after = _between(corner, points[(index + 1) % len(points)], share)
        path += "{}{:.2f} {:.2f}Q{:.2f} {:.2f} {:.2f} {:.2f}".format(
            "L" if path else "M", *before, *corner, *after
        )
    return path + "Z"


# Each die's outline, by its sides. A number sits in the middle of the square.
DICE: dict[int, list[Point]] = {
    4: [(50, -3), (101, 83), (-1, 83)],
    6: [(11, 11), (89, 11), (89, 89), (11, 89)],
    8: _regular(4, 51),
    10: [(50, 0), (97, 44), (97, 60), (50, 98), (3, 60), (3, 44)],
    12: _regular(5, 51, center=(50, 53)),
    20: _regular(6, 50),
    100: _regular(10, 48),
}


# How many ems a die is across, by its label: 8, d8 or 2d8. publish/panels.py has the same.
DIE_EMS = {"bare": 2.1, "one": 2.6, "several": 3.0}


def die(sides: int, label_width: float, scale: float) -> Ink:
    """An outline round the label that follows it in a line of text. Widths are hundredths of an em."""
    middle = 57 if sides == 4 else 50
    corners = [(label_width / 2 + (x - 50) * scale, 68 + (y - middle) * scale) for x, y in DICE[sides]]
    return Ink().stroke(rounded(corners, 0.06), 4.6 * scale)


def large_die(sides: int) -> Ink:
    inner = [_between(point, (50, 54 if sides == 4 else 50), 0.13) for point in DICE[sides]]
    ink = Ink().stroke(rounded(DICE[sides], 0.04), 2.4).stroke(polygon(*inner), 0.7)
    return ink.stroke((line(*pair) for pair in zip(DICE[sides], inner, strict=True)), 0.7)


def _facets(sides: int) -> tuple[list[Point], list[str]]:
    """Return the corners of the die that stats are tested with, and its inner edges."""
    if sides == 100:
        corners = [(50, 1), (93, 38), (93, 62), (50, 99), (7, 62), (7, 38)]
        kite = [corners[0], (79, 62), (50, 80), (21, 62)]
        edges = [line(kite[1], corners[2]), line(kite[2], corners[3]), line(kite[3], corners[4])]
        return corners, [polygon(*kite), *edges]
    corners, face = _regular(6, 49), _regular(3, 38)
    edges = [line(face[step], corners[(2 * step + near) % 6]) for step in range(3) for near in (-1, 0, 1)]
    return corners, [polygon(*face), *edges]


def stat(finish: str, sides: int) -> Ink:
    """A d20 or a percentile die with a clear middle, in one of the `STAT_FINISHES`."""
    corners, edges = _facets(sides)
    outline, ink = polygon(*corners), Ink().stroke(edges, 0.9)
    match finish:
        case "shaded":
            shade = polygon(CENTER, *corners[1:5])
            ink.add(Ink().stroke(hatching(-55, 3.4), 0.8).keep(shade))
        case "soft":
            outline = rounded(corners, 0.24)
            ink = Ink().fill(circle(_between(corner, CENTER, 0.2), 2) for corner in corners)
        case "studded":
            ink.fill(
                polygon(
                    each,
                    _between(each, corners[at - 1], 0.25),
                    _between(each, CENTER, 0.24),
                    _between(each, corners[at - 5], 0.25),
                )
                for at, each in enumerate(corners)
            )
        case "thorny":
            outline = (
                line(corners[-1])
                + "".join(
                    "Q{:.2f} {:.2f} {:.2f} {:.2f}".format(
                        *_between(_between(corners[at - 1], each, 0.5), CENTER, 0.24), *each
                    )
                    for at, each in enumerate(corners)
                )
                + "Z"
            )
            return (
                Ink()
                .fill(outline)
                .erase(circle(CENTER, 34.5))
                .stroke(outline, 1.4)
                .stroke(circle(CENTER, 31.5), 0.7)
            )
        case "ringed":
            ink = Ink().stroke(spokes(CENTER, 48, 32, 60), 0.8).keep(outline).stroke(outline, 8, white=True)
    return ink.keep(outline).solid(circle(CENTER, 32), 0.9).stroke(outline, 2.6)


STAT_FINISHES = ("facets", "ringed", "studded", "soft", "shaded", "thorny")
# Each is an outline, and a finer line within it.
VESSELS = {
    "heart": (
        "M50 19C41 -3 2 0 2 35C2 62 31 79 50 98C69 79 98 62 98 35C98 0 59 -3 50 19Z",
        "M50 28C40 0 6 5 6 35C6 60 32 75 50 92.5C68 75 94 60 94 35C94 5 60 0 50 28Z",
    ),
    "drop": (
        "M50 1C60 17 92 29 92 59C92 83 73 98 50 98C27 98 8 83 8 59C8 29 40 17 50 1Z",
        "M50 8C62 22 88 33 88 59C88 80 71 94 50 94C29 94 12 80 12 59C12 33 38 22 50 8Z",
    ),
    "flask": (
        "M37 2H63V8H60V16A42 41.5 0 1 1 40 16V8H37Z",
        "M44 8H56V19.2A38 37.5 0 1 1 44 19.2Z",
    ),
}
SHIELDS = {
    "heater": (
        "M50 2Q70 12 92 9V44Q92 80 50 98Q8 80 8 44V9Q30 12 50 2Z",
        "M50 6.5Q69 15 88 13.5V44Q88 77 50 93.6Q12 77 12 44V13.5Q31 15 50 6.5Z",
    ),
    "buckler": (circle(CENTER, 47), circle(CENTER, 39)),
    "tower": (
        "M20 3H80Q81 13 91 14V78L50 98L9 78V14Q19 13 20 3Z",
        "M23 7H77Q79 15 87 17.5V75.5L50 93.5L13 75.5V17.5Q21 15 23 7Z",
    ),
}
_RIVETS: dict[str, list[Point]] = {
    "buckler": _regular(16, 43),
    "tower": [(x, y) for x in (17, 83) for y in (23, 73)],
}


def outlined(name: str) -> Ink:
    outer, inner = (VESSELS | SHIELDS)[name]
    ink = Ink().stroke(outer, 2.3).stroke(inner, 0.6)
    return ink.fill(circle(each, 1.4) for each in _RIVETS[name]) if name in _RIVETS else ink


def orb() -> Ink:
    ink = Ink().stroke(circle(CENTER, 44), 2).stroke(circle(CENTER, 40), 0.6)
    return ink.fill(star(polar(CENTER, 45, 45 + 90 * step), 9) for step in range(4))


def with_badge(ink: Ink) -> Ink:
    return ink.solid(circle(BADGE, 18.5), 2)


def pips(number: int) -> Ink:
    """A face of a d6, as tall as a line of text."""
    pairs = [((29, 29), (71, 71)), ((71, 29), (29, 71)), ((29, 50), (71, 50))][: number // 2]
    spots = [spot for pair in pairs for spot in pair] + ([CENTER] if number % 2 else [])
    ink = Ink().stroke(rounded([(4, 4), (96, 4), (96, 96), (4, 96)], 0.22), 6)
    return ink.fill(circle(spot, 8.5) for spot in spots)
