"""A picture of each built-in habitat, for the backs of cards. Something watches, and it could be anything."""

from collections.abc import Sequence
from itertools import pairwise

from .ink import Ink, Point, box, circle, line, mirrored, polar, polygon
from .textures import Wobble, hatching, rubble, spikes, spokes, star

_THIN, _MEDIUM, _THICK = 0.32, 0.6, 0.9


def _eyes(x: float, y: float, size: float) -> list[str]:
    """Return a pair of narrowed eyes, each `size` wide."""
    return [
        f"M{x + side * 1.4} {y - size * 0.3}L{x + side * 0.4} {y + size * 0.1}"
        f"Q{x + side * 1.15} {y + size * 0.5} {x + side * 1.4} {y - size * 0.3}Z"
        for side in (size, -size)
    ]


def _sky(sun: Point, radius: float, horizon: float) -> Ink:
    """Return a sun or moon, whose rays fill the round top of the picture."""
    ink = Ink().fill(spikes(sun, 72, radius + 2.5, 88, 0.62)).keep(circle((50, 51), 50))
    return ink.stroke(circle(sun, radius), _MEDIUM).erase(box(-9, horizon, 109, 109))


def _shaded(shape: str, angle: float = 60, spacing: float = 1.5) -> Ink:
    return Ink().stroke(hatching(angle, spacing), _THIN).keep(shape)


def _dashes(top: float, bottom: float, step: float, seed: int) -> list[str]:
    """Return level strokes for water or ground, which draw in towards the bottom."""
    wobble, strokes, y = Wobble(seed), [], top
    while y <= bottom:
        margin = 3 + 30 * ((y - top) / (bottom - top)) ** 2
        x = margin + wobble(0, 5)
        while (end := min(x + wobble(4, 15), 100 - margin)) > x + 1.5:
            strokes.append(line((x, y), (end, y)))
            x = end + wobble(2, 7)
        y += step
    return strokes


def _doorway(radius: float, spring: float, floor: float, x: float = 50) -> str:
    return f"M{x - radius} {floor}V{spring}A{radius} {radius} 0 0 1 {x + radius} {spring}V{floor}Z"


def dungeon() -> Ink:
    center, floor = (50, 47), 91
    ink = Ink().stroke(rubble((50, 56), 46, 53, seed=1), _THIN).erase(box(0, floor, 100, 110))
    ink.erase(_doorway(29, 47, floor)).add(
        Ink().stroke(spokes((50, 54), 76, 5, 60), _THIN).keep(_doorway(22, 47, floor))
    )
    stones = []
    for step in range(9):
        start, end = 180 + 20 * step, 200 + 20 * step
        inner, outer = (20.5, 36.5) if step == 4 else (22, (33, 30.5)[step % 2])
        stones.append(
            [polar(center, *each) for each in ((inner, start), (outer, start), (outer, end), (inner, end))]
        )
    for row in range(4):
        left, top = (19.5, 16)[row % 2], 47 + 11 * row
        pier = [(28, top), (left, top), (left, top + 11), (28, top + 11)]
        stones += [pier, mirrored(pier)]
    for corners in stones:
        ink.solid(polygon(*corners), _MEDIUM + 0.1)
        (ax, ay), (bx, by), _, (dx, dy) = corners
        for share, length in ((0.16, 0.5), (0.3, 0.33), (0.44, 0.18)):
            x, y = ax + (dx - ax) * share, ay + (dy - ay) * share
            ink.stroke(line((x, y), (x + (bx - ax) * length, y + (by - ay) * length)), _THIN)
    ink.fill(_doorway(14, 49, 78)).erase(_eyes(50, 56, 6)).stroke(line((1, floor), (99, floor)), _THICK)
    for half, top, bottom in ((16, 77, 81), (19.5, 81, 85.5), (24, 85.5, 91), (33, 91, 97)):
        ink.solid(box(50 - half, top, 50 + half, bottom), _MEDIUM)
    return ink


def _crag(center: Point, across: float, up: float, seed: int) -> str:
    """Return a rough dome that stands on the center's level."""
    wobble, points = Wobble(seed), []
    for step in range(15):
        x, y = polar((0, 0), wobble(0.9, 1.06), 180 + step * 180 / 14)
        points.append((center[0] + x * across, center[1] + y * up))
    return polygon(*points)


def cave() -> Ink:
    foot = (50, 88)
    ink = Ink().stroke(rubble((50, 60), 47, 56, seed=2), _THIN).erase(box(0, 88, 100, 110))
    ink.solid(_crag(foot, 38, 68, 3), _THICK)
    middle = _crag(foot, 28, 55, 8)
    ink.add(Ink().stroke(spokes((50, 72), 70, 5, 70), _THIN).keep(middle)).stroke(middle, _MEDIUM)
    ink.fill(_crag(foot, 18.5, 42, 5)).erase(_eyes(50, 71, 5.6))
    for x, top, tip in ((29, 46, 66), (36.5, 36, 60), (45, 31, 58), (54, 31, 55), (62, 35, 62), (70, 44, 63)):
        fang = [
            (x - 3.6, top),
            (x - 1.2, (top + tip) / 2 + 2),
            (x, tip),
            (x + 1.6, (top + tip) / 2),
            (x + 3.6, top),
        ]
        ink.erase(polygon(*fang)).stroke(line(*fang), _MEDIUM)
    for x, top in ((17, 72), (25, 78), (33, 76), (68, 79), (76, 70), (84, 79)):
        ink.solid(polygon((x - 4, 88), (x - 1, top + 4), (x, top), (x + 1.6, top + 6), (x + 4, 88)), _MEDIUM)
    return ink.stroke(line((1, 88), (99, 88)), _THICK).stroke(_dashes(91, 98, 2.3, 4), _THIN)


def _pine(x: float, top: float, foot: float, half: float) -> list[Point]:
    """Return the left half of a fir tree's outline, from its tip down."""
    points, tier = [(x, top)], (foot - top - 4) / 6
    for step in range(1, 7):
        reach = half * (step + 0.8) / 6.8
        points += [(x - reach, top + tier * step + 1), (x - reach * 0.5, top + tier * step - 0.4)]
    return [*points[:-1], (x - 1.3, foot - 4), (x - 1.3, foot)]


def forest() -> Ink:
    ink = _sky((50, 27), 11, 80)
    for x, top in ((42, 46), (59, 44), (50, 51)):
        left = _pine(x, top, 88, 13)
        ink.fill(polygon(*left, *reversed(mirrored(left, x))))
    ink.erase(_eyes(50, 73, 5))
    for x, top, foot, half in ((28, 20, 88, 13), (74, 15, 88, 13.5), (14, 34, 92, 13), (87, 40, 92, 12)):
        left = _pine(x, top, foot, half)
        ink.solid(polygon(*left, *reversed(mirrored(left, x))), _MEDIUM + 0.1)
        ink.add(_shaded(polygon(*mirrored(left, x), (x, foot)), 55, 1.7))
    return ink.stroke(line((17, 88), (84, 88)), _THICK).stroke(_dashes(92, 99, 2.3, 6), _THIN)


def _limb(points: Sequence[Point], width: float) -> str:
    """Return a branch through these points, which tapers to the last."""
    halves = [width / 2 * (1 - step / (len(points) - 1)) for step in range(len(points))]
    sides = [
        [(x + sign * half, y + sign * half * 0.5) for (x, y), half in zip(points, halves, strict=True)]
        for sign in (-1, 1)
    ]
    return polygon(*sides[0], *reversed(sides[1]))


def swamp() -> Ink:
    ink = (
        _sky((58, 36), 14, 68).stroke(line((2, 68), (98, 68)), _MEDIUM).stroke(_dashes(71, 99, 2.8, 7), _THIN)
    )
    limbs = (
        ([(20, 73), (23, 58), (19, 46), (25, 33), (22, 22), (28, 11)], 7.5),
        ([(21, 47), (33, 39), (39, 29), (52, 27), (59, 21)], 4.4),
        ([(22, 57), (13, 48), (11, 39), (5, 33)], 3.8),
        ([(24, 33), (16, 27), (14, 19)], 2.6),
        ([(38, 31), (37, 22), (42, 14)], 2.2),
        ([(21, 66), (15, 73), (8, 76)], 4),
        ([(21, 66), (27, 73), (33, 75)], 4),
    )
    for points, width in limbs:
        ink.stroke(_limb(points, width), 1.6, white=True)
    for points, width in limbs:
        ink.fill(_limb(points, width))
    ink.stroke(
        (
            line((x, y), (x, y + drop))
            for x, y, drop in ((31, 41, 11), (33, 39, 8), (44, 28, 9), (46, 28, 13), (48, 28, 7))
        ),
        _THIN,
    )
    ink.erase("M28 84A24 7 0 0 1 76 84A24 7 0 0 1 28 84Z")
    for across, down in ((22, 5.6), (17, 3.2)):
        ink.stroke(f"M{52 - across} 84A{across} {down} 0 0 0 {52 + across} 84", _THIN + 0.1)
    ink.fill("M39 84Q41 72 52 72Q63 72 65 84Q52 86 39 84Z").erase(_eyes(52, 79.5, 5))
    for x, lean, top in ((80, -5, 56), (84, 0, 46), (88, 6, 53)):
        ink.stroke(f"M{x} 88Q{x} 70 {x + lean} {top - 4}", _MEDIUM)
        head = (x + lean * 0.75, top + 4)
        tip, base = f"{x + lean * 0.93} {top - 1}", f"{x + lean * 0.52} {top + 10}"
        ink.fill(f"M{tip}Q{head[0] + 3.6} {head[1]} {base}Q{head[0] - 3.6} {head[1]} {tip}Z")
        ink.fill(f"M{x} 88Q{x + 1} 76 {x + lean + 5} 68Q{x + 2.6} 78 {x + 1.5} 88Z")
    return ink


def _peak(ink: Ink, outline: Sequence[Point], ridge: Sequence[Point]) -> None:
    """Draw a mountain, which is in shadow to the right of its ridge."""
    ink.erase(polygon(*outline)).stroke(line(*outline), _THICK).stroke(line(*ridge), _MEDIUM)
    ink.add(_shaded(polygon(*reversed(ridge), *outline[outline.index(ridge[0]) :]), 58, 1.45))


def mountain() -> Ink:
    ink = _sky((69, 28), 10, 80)
    outline: list[Point] = [(52, 88), (70, 53), (74, 55), (81, 43), (88, 60), (92, 63), (99, 88)]
    _peak(ink, outline, [(81, 43), (79, 56), (83, 65), (79, 88)])
    outline = [(6, 88), (22, 50), (28, 46), (34, 29), (43, 12), (51, 30), (56, 34), (63, 54), (82, 88)]
    _peak(ink, outline, [(43, 12), (41, 27), (46, 37), (42, 50), (52, 63), (58, 74), (60, 88)])
    ink.stroke(line((32, 35), (35, 40), (38, 34), (41, 41), (45, 35)), _THIN + 0.1)
    _peak(
        ink,
        [(1, 88), (7, 70), (14, 57), (20, 69), (24, 71), (32, 88)],
        [(14, 57), (13, 69), (17, 76), (15, 88)],
    )
    ink.fill(_crag((43, 88), 12, 22, 9)).erase(_eyes(43, 78, 4.6))
    return ink.stroke(line((0, 88), (100, 88)), _THICK).stroke(_dashes(91, 98, 2.3, 10), _THIN)


def _birds(*places: Point) -> list[str]:
    return [f"M{x - 4} {y - 1}q2.4 -2 4 1q1.6 -3 4 -1q-2.6 -.4 -4 2.6q-1.4 -3 -4 -2.6Z" for x, y in places]


def coast() -> Ink:
    ink = (
        _sky((64, 56), 13, 63)
        .stroke(line((30, 63), (99, 63)), _MEDIUM)
        .stroke(_dashes(65.5, 72, 2.2, 11), _THIN)
    )
    cliff = [(2, 84), (3, 52), (6, 41), (17, 37), (34, 39), (39, 43), (36, 52), (41, 62), (39, 70), (45, 84)]
    ink.solid(polygon(*cliff), _THICK).add(
        _shaded(polygon((29, 38.5), *cliff[4:], (33, 84), (31, 60), (26, 51)), 80)
    )
    ink.fill(_crag((20, 83), 12, 26, 12)).erase(_eyes(20, 69, 4.4))
    ink.solid("M14 38L15.5 19H14V13H17V15.5H19.5V13H22.5V18L25 21L26 38Z", _MEDIUM + 0.1)
    ink.fill(box(19, 23, 21, 28)).fill(_birds((56, 27), (70, 19), (78, 33)))
    for row, y in enumerate((78, 84.5, 91, 97)):
        first, count = ((1, 8), (7, 7), (13, 6), (25, 4))[row]
        crests = f"M{first} {y}" + "q7.5 .6 9.6 -5.4q-.8 5 2.65 5.4" * count
        ink.erase(f"{crests}v7H{first}Z").stroke(crests, _MEDIUM + 0.1)
    return ink


def _blade(x: float, foot: float, lean: float, height: float, half: float = 0.8) -> str:
    """Return a blade of grass that the wind bends."""
    knee = f"{x + lean * 0.15} {foot - height * 0.7}"
    return f"M{x - half} {foot}Q{knee} {x + lean} {foot - height}Q{knee} {x + half * 2} {foot}Z"


def plains() -> Ink:
    ink = (
        _sky((36, 48), 14, 58).stroke(line((1, 58), (99, 58)), _MEDIUM).stroke(_dashes(61, 70, 3, 14), _THIN)
    )
    crown = "M60 36Q62 29 70 29Q76 23 84 28Q94 28 95 35Q86 39 78 37Q68 40 60 36Z"
    trunk = "M74 64Q78 54 75.5 48L66 36H69L77 44.5L77.5 35H79.5L80 45L87 35H89.5L81 50Q79.5 57 82 64Z"
    ink.stroke(crown, 2, white=True).stroke(trunk, 2, white=True).fill(crown).fill(trunk)
    lurker = "M31 90Q31 64 50 64Q69 64 69 90Z"
    ink.stroke(lurker, 2.4, white=True).fill(lurker).erase(_eyes(50, 73, 5))
    wobble = Wobble(15)
    for foot, first, last, tallest in ((84, 5, 28, 19), (84, 70, 91, 19), (92, 13, 85, 13), (99, 27, 72, 12)):
        for x in range(first, last, 3):
            blade = _blade(
                x + wobble(-0.8, 0.8), foot + wobble(-1, 1), wobble(1, 7), tallest * wobble(0.6, 1)
            )
            ink.stroke(blade, 0.8, white=True).fill(blade)
    return ink


def hills() -> Ink:
    ink = _sky((30, 33), 11, 62)
    for x, top, lean in ((62, 27, -1), (70, 22, 0), (78, 27, 1.2)):
        stone = polygon((x - 2.4, 44), (x - 2 + lean, top + 2), (x + 1 + lean, top), (x + 2.6, 44))
        ink.stroke(stone, 2, white=True).fill(stone)
    # Each hill's left slope, its right slope, and the edge of the shadow on that.
    for left, right, shadow in (
        ("M34 60C50 52 56 39 70 39", "M70 39C82 39 88 52 99 58", "L90 66C82 58 80 46 70 39Z"),
        ("M1 58C8 54 14 46 25 46", "M25 46C38 46 46 60 66 68", "L46 70C38 62 36 52 25 46Z"),
        ("M5 88C24 82 30 58 50 58", "M50 58C70 58 76 82 95 88", "L74 88C72 74 64 62 50 58Z"),
    ):
        skyline = left + right.replace("M", "L")
        ink.erase(skyline + "V100H0Z").stroke(skyline, _THICK).add(_shaded(right + shadow, -58, 1.6))
    for x, y in ((13, 62), (22, 55), (11, 75), (27, 83), (68, 50), (84, 72)):
        ink.fill(_blade(x + 1.3 * n, y, 2 * n, 4.6 - abs(n), 0.3) for n in (-1, 0, 1))
    ink.fill(box(40, 72, 60, 88)).erase(_eyes(50, 79, 4.6))
    for slab in (
        ((35, 88), (36.5, 72), (41, 72), (41, 88)),
        ((59, 88), (59, 72), (63.5, 72), (65, 88)),
        ((33, 72.5), (35, 67.5), (64, 66.5), (67, 72)),
    ):
        ink.solid(polygon(*slab), _MEDIUM + 0.1)
    return ink.stroke(line((3, 88), (97, 88)), _THICK).stroke(_dashes(91, 98, 2.3, 16), _THIN)


def road() -> Ink:
    ink = _sky((44, 45), 12, 60)
    for hill in ("M1 58Q18 40 44 54Q70 42 99 57", "M2 68Q22 55 46 56Q80 55 98 66"):
        ink.erase(hill + "V70H1Z").stroke(hill, _MEDIUM + 0.1)
    ink.stroke(_dashes(68, 96, 3.4, 13), _THIN)
    left, right = "M45 56C62 62 22 68 30 79C34 86 34 92 24 99", "M48 56C72 62 40 68 52 77C64 85 72 90 74 99"
    ink.erase(left + "H74C72 90 64 85 52 77C40 68 72 62 48 56Z").stroke([left, right], _THICK)
    ink.stroke(["M40 70C32 79 48 86 41 98", "M43 70C39 78 58 86 58 98"], _THIN)
    bush = [
        circle(center, radius)
        for center, radius in (((8, 76), 6), ((15, 70), 8), ((23, 76), 6), ((15, 77), 5.5))
    ]
    ink.fill(bush).erase(box(0, 81, 29, 83)).erase(_eyes(15.5, 73.5, 4))
    post = polygon((78.5, 90), (80, 24), (83, 24), (82.5, 90))
    ink.stroke(post, 1.8, white=True).fill(post).fill(_birds((30, 24), (55, 16)))
    for board in ("M71 30L92 28L97 31.5L92.6 36L71.6 38Z", "M90 42L68 40.5L63 44L67.5 48.5L89.5 50Z"):
        ink.solid(board, _MEDIUM + 0.1)
    return ink.stroke([line((75, 33.7), (90, 32.3)), line((70, 44.6), (86, 45.7))], _MEDIUM)


def _house(ink: Ink, left: float, right: float, eaves: float, lean: float) -> None:
    """Draw a timbered house, whose upper floors jut out."""
    middle, foot, floors = (left + right) / 2, 90, (eaves, (eaves + 72) / 2, 72)
    ink.solid(box(left + 2, 72, right - 2, foot), _MEDIUM).solid(_doorway(3.2, 81, foot, middle), _MEDIUM)
    for (top, bottom), shift in zip(pairwise(floors), (lean, lean / 3), strict=True):
        a, b = left + shift, right + shift
        ink.solid(box(a, top, b, bottom), _MEDIUM + 0.1)
        posts = (a + (b - a) * 0.28, b - (b - a) * 0.28)
        ink.stroke(
            [
                line((posts[0], top), (posts[0], bottom), (a, top)),
                line((posts[1], top), (posts[1], bottom), (b, top)),
            ],
            _THIN + 0.1,
        )
        x, y = middle + shift, (top + bottom) / 2
        ink.fill(box(x - 2.4, y - 3.5, x + 2.4, y + 3)).stroke(
            [line((x, y - 4), (x, y + 4)), line((x - 3, y - 0.6), (x + 3, y - 0.6))], 0.6, white=True
        )
    gable = [
        (left + lean - 2, eaves),
        (middle + lean * 1.6, eaves - (right - left) * 0.85),
        (right + lean + 2, eaves),
    ]
    ink.solid(polygon(*gable), _MEDIUM).stroke(line(*gable), 1.5).fill(
        circle((middle + lean * 1.2, eaves - 7), 1.8)
    )


def town() -> Ink:
    ink = _sky((52, 24), 10, 60).solid(box(36, 52, 64, 90), _MEDIUM)
    ink.add(_shaded(box(36, 52, 64, 90), 0, 2.4)).solid(_doorway(13, 70, 90), _MEDIUM)
    ink.fill(_doorway(10.5, 70, 90)).erase(_eyes(50, 73, 4.8))
    _house(ink, 7, 34, 40, 2.4)
    _house(ink, 66, 93, 45, -2.4)
    ink.stroke(line((1, 90), (99, 90)), _THICK)
    for row, y in enumerate((93.5, 96.5, 99.5)):
        ink.stroke(f"M{14 + 9 * row} {y}" + "q3 -2.6 5.4 0m.6 0" * (12 - 3 * row), _THIN + 0.1)
    return ink


def elsewhere() -> Ink:
    """A ring of rays, for the icon of a habitat that has no picture of its own."""
    ink = Ink().fill(spikes((50, 50), 72, 37, 51, 0.7)).stroke(circle((50, 50), 34.5), _THICK)
    return ink.fill(star(polar((50, 50), 34.5, angle), 4.5) for angle in range(0, 360, 90))
