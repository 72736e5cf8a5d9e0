"""What stands round an icon, and round a whole card. A card's frame is 100 wide and 140 tall."""

from .ink import Ink, Point, box, circle, line, mirrored, polar, polygon
from .textures import spikes, spokes, star

CENTER = (50, 50)


def rays() -> Ink:
    """A burst round an icon of about two thirds its size."""
    return Ink().fill(spikes(CENTER, 48, 37.5, 51, 1.25))


def wide_rays() -> Ink:
    """The same round an icon of the full size. It is 208 wide."""
    return Ink().fill(spikes(CENTER, 60, 49, 104, 1.15, squash=0.55))


def magic_circle() -> Ink:
    points = [polar(CENTER, 43.5, step * 2 * 360 / 7 - 90) for step in range(7)]
    ink = Ink().stroke(polygon(*points), 0.4).stroke(spokes(CENTER, 70, 46, 49), 0.4)
    ink.stroke(circle(CENTER, 49.3), 1.2).stroke(circle(CENTER, 43.5), 0.5)
    return ink.fill(star(point, 4.2) for point in points)


def medal() -> Ink:
    teeth = [polar(CENTER, (49.5, 45.5)[step % 2], step * 7.5) for step in range(48)]
    return Ink().stroke(polygon(*teeth), 1).stroke(circle(CENTER, 41.5), 0.45)


def shield() -> Ink:
    outer = "M50 1.5Q72 9 92 6V46Q92 80 50 98.5Q8 80 8 46V6Q28 9 50 1.5Z"
    inner = "M50 6.5Q70 13 87.5 11V46Q87.5 77 50 93.5Q12.5 77 12.5 46V11Q30 13 50 6.5Z"
    return Ink().stroke(outer, 2.6).stroke(inner, 0.8)


def hexagon() -> Ink:
    return Ink().stroke(polygon(*(polar(CENTER, 48, 60 * step + 30) for step in range(6))), 3.2)


def _ribbon_end(flip: bool) -> Ink:
    """The tail of a ribbon whose band is 100 tall. The band begins at the square's other side."""

    def placed(*points: Point) -> list[Point]:
        return mirrored(points) if flip else list(points)

    tail = placed((100, 32), (8, 32), (36, 79), (8, 126), (140, 126), (140, 100))
    return Ink().stroke(line(*tail), 5).fill(polygon(*placed((100, 100), (140, 100), (140, 126))))


def ribbon_left() -> Ink:
    return _ribbon_end(False)


def ribbon_right() -> Ink:
    return _ribbon_end(True)


def tag() -> Ink:
    """A label, as is tied to a find."""

    def outline(inset: float) -> str:
        cut = inset * 0.42
        left = [(inset, 140 - inset), (inset, 15 + cut), (15 + cut, inset)]
        return polygon(*left, *reversed(mirrored(left)))

    ink = Ink().stroke(outline(0.4), 0.75).stroke(outline(2.1), 0.22)
    return ink.stroke(circle((50, 8.6), 3.6), 0.5).stroke(circle((50, 8.6), 2), 0.35)


def _in_each_corner(*points: Point) -> list[list[Point]]:
    upper = [list(points), mirrored(points)]
    return upper + [[(x, 140 - y) for x, y in each] for each in upper]


def starry_corners() -> Ink:
    ink = Ink().stroke((line(*each) for each in _in_each_corner((0.4, 19), (0.4, 0.4), (19, 0.4))), 0.75)
    ink.stroke((line(*each) for each in _in_each_corner((0.4, 19), (0.4, 70))), 0.22)
    ink.fill(star((x, 70), 1.3, waist=0.7) for x in (0.4, 99.6))
    return ink.fill(star(center, 3.4) for (center,) in _in_each_corner((5.4, 5.4)))


def plaque() -> Ink:
    """A frame with its corners bitten out."""
    bite = "A5.6 5.6 0 0 0"
    edge = f"M6 .4H94{bite} 99.6 6V134{bite} 94 139.6H6{bite} .4 134V6{bite} 6 .4Z"
    ink = Ink().stroke(box(2.2, 2.2, 97.8, 137.8), 0.22)
    ink.erase(circle(center, 5.6) for (center,) in _in_each_corner((0.4, 0.4)))
    return ink.stroke(edge, 0.7).fill(circle(center, 1.2) for (center,) in _in_each_corner((1.3, 1.3)))


def token() -> Ink:
    return Ink().stroke(circle(CENTER, 49.6), 0.8)


def hero_token() -> Ink:
    return token().stroke(spokes(CENTER, 60, 45.5, 49.6), 1.3).stroke(circle(CENTER, 45.5), 0.8)
