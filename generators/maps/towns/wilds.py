"""The land that nobody works: woods, slopes, crags and marsh. It fills whatever ground is left."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from ...chance import Stream
from .fields import tuft
from .ground import Ground
from .ink import SHADOW, Ink
from .plan import Outskirts
from .trees import Tree
from .vectors import (
    Shape,
    dot,
    heading,
    jitter,
    middle,
    oblong,
    ring,
    rounded,
    runs,
    sides,
    stepped,
    unit,
)

# How wild a place must be for a wood to grow there. See `_wildness`.
_WOODED_FROM: dict[Outskirts, float] = {
    "plains": 1.12,
    "hills": 1.15,
    "forest": 0.6,
    "swamp": 1.3,
    "mountain": 0.95,
}


def draw_wilds(ink: Ink, terrain: Outskirts, ground: Ground) -> list[Tree]:
    """Draw the terrain, and return its trees."""
    stream = ink.stream
    wildness = _wildness(stream, ground)
    if terrain in ("hills", "mountain"):
        _heights(ink, ground, rocky=terrain == "mountain")
    if terrain == "swamp":
        _pools(ink, ground, wildness)
    trees = []
    conifers = terrain == "mountain"
    for point in _grid(stream, ground, 23, 2.5 if conifers else 5):
        if wildness(point) > _WOODED_FROM[terrain] and (not conifers or stream.chance(50)):
            radius = stream.uniform(8.5, 11.5) if conifers else stream.uniform(17, 22)
            for size in (radius, radius * 0.68):
                if ground.is_free(ring(point, size, 6)):
                    trees.append(Tree(point, size, conifers))
                    break
    for tree in trees:
        ground.take(ring(tree.center, tree.radius, 4))
    for point in _grid(stream, ground, ground.width / 21, 18):
        radius = stream.uniform(8, 13)
        if stream.chance(45 if terrain == "forest" else 24) and ground.is_free(ring(point, radius + 1, 6)):
            clump = [Tree(point, radius, conifers and radius < 11)]
            for _ in range(0 if conifers else stream.pick((0, 0, 1, 2))):
                other = Tree(point + heading(stream.random()) * radius * 1.15, stream.uniform(6, 9))
                clump += [other] if ground.is_free(ring(other.center, other.radius + 1, 6)) else []
            for tree in clump:
                ground.take(ring(tree.center, tree.radius, 6))
            trees += clump
    if ink.art:
        _undergrowth(ink, terrain, ground, wildness)
    return stream.shuffled(trees)


def _wildness(stream: Stream, ground: Ground) -> Callable[[complex], float]:
    """Return a measure that is about 0 in the middle of the plan and 1 at its edge, and varies smoothly."""
    waves = [(heading(stream.random()) / length, stream.random()) for length in (520, 310, 190)]

    def wildness(point: complex) -> float:
        far = abs(complex(2 * point.real / ground.width - 1, 2 * point.imag / ground.height - 1))
        return far + 0.16 * sum(heading(dot(point, way) + start).real for way, start in waves)

    return wildness


def _grid(stream: Stream, ground: Ground, step: float, stray: float) -> Iterator[complex]:
    for row in range(int(ground.height / step / 0.87) + 2):
        for column in range(int(ground.width / step) + 2):
            yield complex(column - row % 2 / 2, row * 0.87) * step + jitter(stream, stray)


def _blob(stream: Stream, center: complex, radius: float, corners: int, stretch: float) -> Shape:
    tilt = heading(stream.uniform(-0.09, 0.09))
    rays = [heading(n / corners) * radius * stream.uniform(0.75, 1.2) for n in range(corners)]
    return [center + tilt * complex(ray.real * stretch, ray.imag) for ray in rays]


def _heights(ink: Ink, ground: Ground, rocky: bool) -> None:
    """Draw hills in the widest open places, as rings of strokes that run downhill."""
    stream = ink.stream
    places = stream.shuffled(_grid(stream, ground, 45, 15))
    count = 0
    for radius in (88, 66, 48, 34):
        for center in places:
            if count >= 7 or not ground.is_free(oblong(center, 1, 20, 20)):
                continue
            foot = _blob(stream, center, radius, 9, 1.3)
            if not ground.is_free([center + (corner - center) * 0.9 for corner in foot]):
                continue
            count += 1
            for level in range(radius - 11, 14, -21):
                line = [center + (p - center) * level / radius + jitter(stream, 3) for p in foot]
                line = [point - SHADOW * (radius - level) * 0.12 for point in line]
                _slope(ink, ground, line if rocky else rounded(line, 2), rocky)
            ground.take([center + (corner - center) * 0.95 for corner in foot])


def _slope(ink: Ink, ground: Ground, brow: Shape, rocky: bool) -> None:
    stream = ink.stream
    if rocky:
        brow = ink.shaky(brow + brow[:1], 11, 2.6)[:-1]
        ink.shape("fine", brow)
        center = middle(brow)
        ink.lines("bold", runs(brow, (dot(unit(point - center), SHADOW) > 0 for point in brow)))
    points = stepped(brow + brow[:1], 4.6 if ink.art else 7)
    for a, b in pairwise(points):
        down = unit(unit(b - a) * -1j + unit(a - middle(brow)) * (1.5 if rocky else 0))
        shade = dot(down, SHADOW)
        if ground.shows(a, -5) and (shade > -0.3 or stream.chance(65)):
            length = (7.5 + 3 * shade) * stream.uniform(0.6, 1.25)
            ink.line("fine" if shade > 0 else "crack", [a, a + down * length])


def _pools(ink: Ink, ground: Ground, wildness: Callable[[complex], float]) -> None:
    stream = ink.stream
    for center in stream.shuffled(_grid(stream, ground, 62, 22)):
        radius = stream.uniform(13, 30)
        corners = _blob(stream, center, radius, 10, 1.6)
        # Inlets keep a pool from looking like a boulder.
        pool = [
            p + (center - p) * (stream.uniform(0.4, 0.75) if n % 3 == 1 else -0.1)
            for n, p in enumerate(corners)
        ]
        room = oblong(center, 1, radius * 3.8, radius * 2.3)
        if wildness(center) > 0.6 and ground.shows(center) and ground.is_free(room):
            ground.take(ring(center, radius, 4))
            ground.take(oblong(center, 1, radius * 3.2, radius * 1.7))
            pool = rounded(pool, 2)
            ink.shape("shade" if ink.art else "floor", pool)
            ink.shape("fine", pool)
            ink.line("crack", [center - radius * 0.35, center + radius * 0.35])
            for point in pool[stream.between(0, 4) :: 9]:
                tuft(ink, point, 6.5)


def _undergrowth(ink: Ink, terrain: Outskirts, ground: Ground, wildness: Callable[[complex], float]) -> None:
    stream = ink.stream
    for point in _grid(stream, ground, ground.width / (34 if terrain == "swamp" else 24), 11):
        if not stream.chance(62) or not ground.is_free(oblong(point, 1, 16, 10)):
            continue
        if terrain == "swamp" and wildness(point) > 0.5:
            tuft(ink, point, 5.5)
            for start, length in ((-7 + 0.8j, 14), (stream.uniform(-6, 1) + 3.2j, 7)):
                ink.line("crack", [point + start, point + start + length])
        elif terrain == "mountain" and stream.chance(45):
            stone = _blob(stream, point, stream.uniform(2.5, 5), 5, 1.2)
            ink.shape("object", stone)
            ink.lines("bold", ([a, b] for a, b in sides(stone) if dot(a + b - 2 * point, SHADOW) > 1))
        elif stream.chance(55):
            tuft(ink, point)
        else:
            for _ in range(3):
                ink.dot("fine", point + jitter(stream, 4))
