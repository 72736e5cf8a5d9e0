"""Land cut into convex pieces, which become blocks of houses or fields."""

from ...chance import Stream
from .ground import Ground
from .vectors import (
    Line,
    Shape,
    area,
    box_of,
    clipped,
    dot,
    extent,
    grain,
    halves,
    heading,
    holds,
    middle,
    runs,
    sides,
    stepped,
    unit,
)

_LEAST_AREA = 350


def carved(pieces: list[Shape], line: Line, width: float, gap: float, slack: float) -> list[Shape]:
    """Return the pieces cut along a line. Where it bends by more than `slack`, they are cut across too."""
    fine = stepped(line, 13)
    return [part for piece in pieces for part in _carve(piece, fine, width, gap, slack, 4)]


def _carve(piece: Shape, line: Line, width: float, gap: float, slack: float, depth: int) -> list[Shape]:
    if area(piece) < _LEAST_AREA:
        return []
    left, top, right, bottom = box_of(piece)
    inside = (left < p.real < right and top < p.imag < bottom and holds(piece, p) for p in line)
    run = max(runs(line, inside), key=len, default=[])
    if len(run) < 3:
        return [piece]
    along = unit(run[-1] - run[0])
    across = along * 1j
    low, high = extent(run, across)
    if high - low > slack and depth and len(run) > 8:
        bend = max(run[4:-4], key=lambda point: abs(dot(point - run[0], across)))
        parts = halves(piece, along, dot(bend, along), gap)
        return [each for part in parts for each in _carve(part, line, width, gap, slack, depth - 1)]
    parts = halves(piece, across, (low + high) / 2, width + high - low)
    return [part for part in parts if area(part) >= _LEAST_AREA]


def divided(piece: Shape, most: float, gap: float, stream: Stream) -> list[Shape]:
    """Return a piece halved again and again, until each part's area is about `most` or less."""
    size = area(piece)
    if size < most * stream.uniform(0.7, 1.3):
        return [piece] if size >= _LEAST_AREA else []
    along = grain(piece) * heading(stream.uniform(-0.018, 0.018))
    low, high = extent(piece, along)
    parts = halves(piece, along, low + (high - low) * stream.uniform(0.38, 0.62), gap)
    return [each for part in parts for each in divided(part, most, gap, stream)]


def trimmed(piece: Shape, ground: Ground, gap: float, cuts: int = 6) -> Shape:
    """Return as much of a piece as a few straight cuts can keep clear of all else, or nothing."""
    for _ in range(cuts + 1):
        if area(piece) < _LEAST_AREA:
            break
        obstacle = ground.obstacle(piece, gap)
        if not obstacle:
            return [] if ground.is_sea(middle(piece)) else piece
        ways = [unit(b - a) * 1j for a, b in sides(piece)]
        if len(piece) < 6:
            ways += [unit(a - b) * 1j for a, b in sides(obstacle)]
        piece = max((clipped(piece, way, extent(obstacle, way)[1] + gap + 0.6) for way in ways), key=area)
    return []
