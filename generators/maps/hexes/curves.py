"""Lines as a hand draws them: smooth, a little unsteady, and swelling like a brush stroke."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from ...chance import Stream
from ..geometry import Point, Polyline, closed, distance, interpolate


def heading(a: Point, b: Point) -> Point:
    """Return the direction from a to b, one unit long."""
    length = distance(a, b)
    return ((b[0] - a[0]) / length, (b[1] - a[1]) / length) if length else (1, 0)


def moved(point: Point, direction: Point, length: float) -> Point:
    return point[0] + direction[0] * length, point[1] + direction[1] * length


def normals(line: Polyline) -> list[Point]:
    """Return the direction to the right of a line at each of its points."""
    ends = (line[-2], line[1]) if line[0] == line[-1] else (line[0], line[-1])
    padded = [ends[0], *line, ends[1]]
    return [(-dy, dx) for dx, dy in map(heading, padded, padded[2:])]


def lengths(line: Polyline) -> list[float]:
    """Return how far along a line each of its points lies."""
    return list(accumulate(map(distance, line, line[1:]), initial=0.0))


def curve(points: Polyline, step: float) -> Polyline:
    """Return a smooth line through these points, in steps of about this length."""
    ends = (points[-2], points[1]) if points[0] == points[-1] else (points[0], points[-1])
    padded = [ends[0], *points, ends[1]]
    tangents = [
        heading(heading(here, before), heading(here, after))
        for before, here, after in zip(padded, points, padded[2:], strict=False)
    ]
    tangents[0] = heading(*points[:2]) if ends[0] == points[0] else tangents[0]
    tangents[-1] = heading(*points[-2:]) if ends[1] == points[-1] else tangents[-1]
    line = []
    for (a, d), (leaving, arriving) in zip(pairwise(points), pairwise(tangents), strict=True):
        length = distance(a, d)
        b, c = moved(a, leaving, length * 0.36), moved(d, arriving, -length * 0.36)
        count = max(1, round(length / step))
        for t in (n / count for n in range(count)):
            s = 1 - t
            p, q, r, u = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
            line.append(
                (p * a[0] + q * b[0] + r * c[0] + u * d[0], p * a[1] + q * b[1] + r * c[1] + u * d[1])
            )
    return [*line, points[-1]]


def wobbled(line: Polyline, reach: float, wavelength: float, stream: Stream) -> Polyline:
    """Return a line that strays to each side in turn, by up to `reach`. Its ends stay where they are."""
    along = lengths(line)
    count = max(2, round(2 * along[-1] / wavelength))
    swings = [0, *((-1) ** n * stream.uniform(-0.25, 1) * reach for n in range(count - 1)), 0, 0]
    strayed = []
    for point, normal, length in zip(line, normals(line), along, strict=True):
        index, share = divmod(count * length / (along[-1] or 1), 1)
        before, after = swings[int(index)], swings[int(index) + 1]
        strayed.append(moved(point, normal, before + (after - before) * share * share * (3 - 2 * share)))
    return [line[0], *strayed[1:-1], line[-1]]


def ribbon(line: Polyline, halves: Sequence[float]) -> Polyline:
    """Return the outline of a band along a line, which is `halves` wide to each side."""
    sides = list(zip(line, normals(line), halves, strict=True))
    return closed(
        [moved(p, n, -half) for p, n, half in sides] + [moved(p, n, half) for p, n, half in sides[::-1]]
    )


def brushed(line: Polyline, half: float, thickest: float = 0.5) -> Polyline:
    """Return the outline of a stroke that tapers both ways from a share of its length."""
    shares = (n / (len(line) - 1) for n in range(len(line)))
    slack = (1 - t / thickest if t < thickest else (t - thickest) / (1 - thickest) for t in shares)
    return ribbon(line, [half * (1 - 0.8 * each * each) for each in slack])


def stretches(line: Polyline, is_kept: Callable[[int], bool]) -> Iterator[Polyline]:
    """Yield the unbroken parts of a line whose points are kept, by their index."""
    for kept, indexes in groupby(range(len(line)), is_kept):
        if kept and len(part := [line[n] for n in indexes]) > 1:
            yield part


def dashes(line: Polyline, dash: float, gap: float) -> Iterator[Polyline]:
    """Yield the dashes of a line, with half a gap at each end."""
    along = lengths(line)
    count = max(1, round(along[-1] / (dash + gap)))
    period, index = along[-1] / count, 0
    margin = period * gap / (dash + gap) / 2
    for n in range(count):
        ends = []
        for length in (n * period + margin, (n + 1) * period - margin):
            while along[index + 1] < length:
                index += 1
            share = (length - along[index]) / (along[index + 1] - along[index] or 1)
            ends.append(interpolate(line[index], line[index + 1], share))
        yield ends


def meeting(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Return where the stroke from a to b crosses that from c to d, if it does."""
    ux, uy, vx, vy, wx, wy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1], c[0] - a[0], c[1] - a[1]
    turn = ux * vy - uy * vx
    if turn and 0 <= (share := (wx * vy - wy * vx) / turn) < 1 and 0 <= (wx * uy - wy * ux) / turn < 1:
        return interpolate(a, b, share)
    return None
