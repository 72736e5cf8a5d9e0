"""The symbols that a legend explains. Each is drawn about the origin, for a passage that runs east."""

from .geometry import Line, Point, circle, closed, oval, rectangle
from .ink import Mark, marks
from .plan import FLIGHT, Door, Square


def put(symbol: list[Mark], at: Point, step: Square = (1, 0)) -> list[Mark]:
    (x, y), (dx, dy) = at, step
    return [Mark(pen, [(x + u * dx - v * dy, y + u * dy + v * dx) for u, v in line]) for pen, line in symbol]


def door(state: Door) -> list[Mark]:
    leaf = rectangle(-0.19, -0.34, 0.19, 0.34)
    drawn = [*marks("wall", ([(0, side * 0.5), (0, side * 0.38)] for side in (-1, 1))), Mark("leaf", leaf)]
    match state:
        case "open":
            return drawn
        case "stuck":
            return [*drawn, Mark("solid", closed(leaf[:3]))]
        case "locked":
            return [*drawn, Mark("solid", leaf), Mark("white", circle(0, 0, 0.09))]
        case "secret":
            letter = oval(0, -0.16, 0.19, 0.16, 0.25, 0.68)[::-1] + oval(0, 0.16, 0.19, 0.16, 0.75, 0.68)
            return [Mark("white", oval(0, 0, 0.27, 0.42)), Mark("bold", letter)]
    return []


def trap() -> list[Mark]:
    warning = closed([(0, -0.4), (0.41, 0.34), (-0.41, 0.34)])
    stem = closed([(-0.06, -0.17), (0.06, -0.17), (0.03, 0.1), (-0.03, 0.1)])
    return [Mark("solid", warning), Mark("white", stem), Mark("white", circle(0, 0.21, 0.055))]


def arrow() -> list[Mark]:
    """It points west, with its tip at the origin."""
    return [Mark("solid", closed([(0, 0), (0.8, -0.4), (0.6, 0), (0.8, 0.4)]))]


def entrance() -> list[Mark]:
    treads: list[Line] = [[(n / 3, -0.5), (n / 3, 0.5)] for n in range(1, 3 * FLIGHT)]
    return [*marks("thing", treads), *put(arrow(), (FLIGHT - 0.05, 0))]


def stairs_down(length: float = FLIGHT) -> list[Mark]:
    """Treads that narrow as they sink."""
    treads = round(length * 3.5)
    halves = [(0.15 + (length - 0.2) * n / treads, 0.4 - 0.36 * n / treads) for n in range(treads)]
    return marks("bold", ([(x, -half), (x, half)] for x, half in halves))


def north() -> list[Mark]:
    tip, notch = (0, -0.55), (0, 0.28)
    return [
        Mark("thing", closed([tip, (0.3, 0.52), notch, (-0.3, 0.52)])),
        Mark("solid", closed([tip, (0.3, 0.52), notch])),
    ]
