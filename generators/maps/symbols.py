"""The symbols that a legend explains. Each is drawn about the origin, for a passage that runs east."""

from .geometry import Point, Polyline, circle, closed, oval, rectangle, turned
from .plan import FLIGHT_LENGTH, Door
from .svg import Figure, figures


def place(symbol: list[Figure], position: Point, step: Point = (1, 0)) -> list[Figure]:
    """Return a symbol moved to a position, and turned so that its east points along `step`."""
    return [Figure(pen, turned(line, position, step)) for pen, line in symbol]


def door(state: Door) -> list[Figure]:
    leaf = rectangle(-0.19, -0.34, 0.19, 0.34)
    drawn = [
        *figures("wall", ([(0, side * 0.5), (0, side * 0.38)] for side in (-1, 1))),
        Figure("door", leaf),
    ]
    match state:
        case "open":
            return drawn
        case "stuck":
            return [*drawn, Figure("solid", closed(leaf[:3]))]
        case "locked":
            return [*drawn, Figure("solid", leaf), Figure("white", circle(0, 0, 0.09))]
        case "secret":
            letter = oval(0, -0.16, 0.19, 0.16, 0.25, 0.68)[::-1] + oval(0, 0.16, 0.19, 0.16, 0.75, 0.68)
            return [Figure("white", oval(0, 0, 0.27, 0.42)), Figure("bold", letter)]
    return []


def trap() -> list[Figure]:
    warning = closed([(0, -0.4), (0.41, 0.34), (-0.41, 0.34)])
    stem = closed([(-0.06, -0.17), (0.06, -0.17), (0.03, 0.1), (-0.03, 0.1)])
    return [Figure("solid", warning), Figure("white", stem), Figure("white", circle(0, 0.21, 0.055))]


def arrow() -> list[Figure]:
    """Return an arrow that points west, with its tip at the origin."""
    return [Figure("solid", closed([(0, 0), (0.8, -0.4), (0.6, 0), (0.8, 0.4)]))]


def entrance() -> list[Figure]:
    treads: list[Polyline] = [[(n / 3, -0.5), (n / 3, 0.5)] for n in range(1, 3 * FLIGHT_LENGTH)]
    return [*figures("object", treads), *place(arrow(), (FLIGHT_LENGTH - 0.05, 0))]


def stairs_down(length: float = FLIGHT_LENGTH) -> list[Figure]:
    """Return treads that narrow as they sink."""
    treads = round(length * 3.5)
    halves = [(0.15 + (length - 0.2) * n / treads, 0.4 - 0.36 * n / treads) for n in range(treads)]
    return figures("bold", ([(x, -half), (x, half)] for x, half in halves))


def north() -> list[Figure]:
    tip, notch = (0, -0.55), (0, 0.28)
    return [
        Figure("object", closed([tip, (0.3, 0.52), notch, (-0.3, 0.52)])),
        Figure("solid", closed([tip, (0.3, 0.52), notch])),
    ]
