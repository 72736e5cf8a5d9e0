"""Lines and convex shapes. A point is a complex number, so multiplying by 1j turns it clockwise."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...chance import Stream
from ..geometry import Box, unit_vector

Line = list[complex]
Shape = list[complex]  # Clockwise, and its first point is not repeated.


def heading(turns: float) -> complex:
    return complex(*unit_vector(turns))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def jitter(stream: Stream, reach: float) -> complex:
    return complex(stream.random() - 0.5, stream.random() - 0.5) * 2 * reach


def snapped(points: Iterable[complex]) -> Line:
    """Return points as they will be saved, in whole feet."""
    return [complex(round(point.real), round(point.imag)) for point in points]


def sides(shape: Shape) -> Iterator[tuple[complex, complex]]:
    return pairwise(shape + shape[:1])


def area(shape: Shape) -> float:
    """Return the area, which is negative if the shape runs counterclockwise."""
    return sum(a.real * b.imag - a.imag * b.real for a, b in sides(shape)) / 2


def clockwise(shape: Shape) -> Shape:
    return shape if area(shape) >= 0 else shape[::-1]


def middle(shape: Shape) -> complex:
    return sum(shape) / len(shape)


def box_of(points: Line, margin: float = 0) -> Box:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def extent(points: Line, direction: complex) -> tuple[float, float]:
    x, y = direction.real, direction.imag
    reaches = [point.real * x + point.imag * y for point in points]
    return min(reaches), max(reaches)


def grain(shape: Shape) -> complex:
    """Return the direction of a shape's longest side."""
    return unit(max((b - a for a, b in sides(shape)), key=abs))


def oblong(center: complex, along: complex, length: float, depth: float) -> Shape:
    x, y = length / 2, depth / 2
    return [center + along * complex(*corner) for corner in ((-x, -y), (x, -y), (x, y), (-x, y))]


def strip(a: complex, b: complex, width: float, overrun: float = 0) -> Shape:
    return oblong((a + b) / 2, unit(b - a), abs(b - a) + 2 * overrun, width)


def ring(center: complex, radius: float, corners: int, start: float = 0) -> Shape:
    return [center + radius * heading(start + n / corners) for n in range(corners)]


def clipped(shape: Shape, direction: complex, least: float) -> Shape:
    """Return the part of a convex shape that reaches at least so far in a direction."""
    if not shape:
        return []
    kept = []
    x, y = direction.real, direction.imag
    a = shape[-1]
    before = a.real * x + a.imag * y - least
    for b in shape:
        after = b.real * x + b.imag * y - least
        if (before < 0) != (after < 0):
            kept.append(a + (b - a) * before / (before - after))
        if after >= 0:
            kept.append(b)
        a, before = b, after
    return kept


def halves(shape: Shape, direction: complex, at: float, gap: float = 0) -> tuple[Shape, Shape]:
    """Return the parts of a convex shape before and after a cut across a direction."""
    return clipped(shape, -direction, gap / 2 - at), clipped(shape, direction, at + gap / 2)


def inset(shape: Shape, margin: float) -> Shape:
    inner = shape
    for a, b in sides(shape):
        if abs(b - a) > 0.01:
            inward = unit(b - a) * 1j
            inner = clipped(inner, inward, dot(a, inward) + margin)
    return inner


def tidied(shape: Shape) -> Shape:
    """Return a shape in whole feet, without sides too short to see."""
    return snapped(a for a, b in sides(shape) if abs(b - a) > 2.5)


def chord(shape: Shape, point: complex, along: complex) -> Line:
    """Return the ends of the part of an endless line that lies in a convex shape, or nothing."""
    reaches = []
    turn = along.conjugate()
    a = (shape[-1] - point) * turn
    for corner in shape:
        b = (corner - point) * turn
        if (a.imag < 0) != (b.imag < 0):
            reaches.append(a.real + (b.real - a.real) * a.imag / (a.imag - b.imag))
        a = b
    return [point + along * min(reaches), point + along * max(reaches)] if reaches else []


def holds(shape: Shape, point: complex) -> bool:
    """Return whether a point lies in a shape, which need not be convex."""
    inside = False
    x, y = point.real, point.imag
    for a, b in sides(shape):
        if (a.imag < y) != (b.imag < y) and x < a.real + (b.real - a.real) * (y - a.imag) / (b.imag - a.imag):
            inside = not inside
    return inside


def apart(one: Shape, other: Shape, gap: float = 0) -> bool:
    """Return whether a side of either convex shape keeps the other off by a gap."""
    for shape, rest in ((one, other), (other, one)):
        a = shape[-1]
        for b in shape:
            if a != b:
                turn = (b - a).conjugate() / abs(b - a)
                for point in rest:
                    if ((point - a) * turn).imag > -gap:
                        break
                else:
                    return True
            a = b
    return False


def nearest(line: Line, point: complex) -> complex:
    """Return the place on an evenly stepped line that is nearest to a point."""
    gaps = [abs(each - point) for each in line]
    index = gaps.index(min(gaps))
    best = line[index]
    for a, b in pairwise(line[max(0, index - 1) : index + 2]):
        if a != b:
            found = a + (b - a) * min(1, max(0, ((point - a) / (b - a)).real))
            if abs(found - point) < abs(best - point):
                best = found
    return best


def gap_to(line: Line, point: complex) -> float:
    return abs(nearest(line, point) - point)


def smoothed(line: Line, times: int = 1) -> Line:
    """Return a line with its corners cut. Its ends stay."""
    for _ in range(times):
        cut = [point for a, b in pairwise(line) for point in (a + (b - a) / 4, b - (b - a) / 4)]
        line = [line[0], *cut[1:-1], line[-1]]
    return line


def rounded(shape: Shape, times: int = 1) -> Shape:
    for _ in range(times):
        shape = [point for a, b in sides(shape) for point in (a + (b - a) / 4, b - (b - a) / 4)]
    return shape


def stepped(line: Line, step: float) -> Line:
    """Return points at even steps along a line, with both its ends."""
    total = sum(abs(b - a) for a, b in pairwise(line))
    step = total / max(1, round(total / step))
    points, due = [line[0]], step
    for a, b in pairwise(line):
        length = abs(b - a)
        while due < length - 1e-6:
            points.append(a + (b - a) * due / length)
            due += step
        due -= length
    return [*points, line[-1]]


def tangents(line: Line) -> Line:
    last = len(line) - 1
    return [unit(line[min(last, n + 1)] - line[max(0, n - 1)]) for n in range(last + 1)]


def beside(line: Line, offset: float) -> Line:
    """Return a line that runs to the right of another."""
    return [point + along * 1j * offset for point, along in zip(line, tangents(line), strict=True)]


def runs(line: Line, kept: Iterable[bool]) -> list[Line]:
    """Return the unbroken stretches of a line whose points are kept."""
    found: list[Line] = [[]]
    for point, keep in zip(line, kept, strict=True):
        if keep:
            found[-1].append(point)
        elif found[-1]:
            found.append([])
    return [run for run in found if run]
