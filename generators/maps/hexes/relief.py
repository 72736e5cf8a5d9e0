"""The shape of the land: heights, the sea, lakes, and where each hex drains."""

from collections.abc import Collection, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from ...chance import Stream
from ..geometry import unit_vector
from .grid import center, distance, hexagon, middle_id, neighbors
from .land import OUT

_RISE = 0.001  # of a filled pit above its outlet


class Relief(NamedTuple):
    heights: dict[str, float]
    sea: list[str]
    lake: list[str]
    drains_to: dict[str, str]  # Each hex but the sea's, downstream ones first.


def make_relief(radius: int, stream: Stream) -> Relief:
    ids = hexagon(radius)
    tilt, valley = _slopes(ids, radius, stream)
    noise = smooth_noise(ids, stream)
    heights = {one: 2 * tilt[one] + 2 * valley[one] + 1.4 * noise[one] for one in ids}
    rim = [one for one in ids if distance(one, middle_id(radius)) == radius]
    sea: list[str] = []
    if stream.chance(50):
        # The valley counts for less here, or every sea would be a narrow firth.
        bay = 0.2 + 0.7 * stream.random()
        depths = {one: 2 * tilt[one] + bay * valley[one] + 0.7 * noise[one] for one in ids}
        size = min(len(ids) - 14, max(3, round(len(ids) * (0.12 + 0.13 * stream.random()))))
        sea = _fill(min(rim, key=depths.__getitem__), size, depths, ids)
    lake: list[str] = []
    dry = [one for one in ids if one not in sea]
    inland = [one for one in dry if all(other in dry for other in neighbors(one))]
    if inland and len(dry) > 15 and stream.chance(8 * radius - 12 if sea else 55):
        basin = {one: heights[one] for one in inland}
        start = stream.pick(sorted(inland, key=basin.__getitem__)[: max(2, len(inland) // 3)])
        basin = {one: height + 0.6 * distance(one, start) for one, height in basin.items()}
        lake = _fill(start, stream.between(radius // 2, radius), basin, dry)
        heights |= dict.fromkeys(lake, min(heights[one] for one in lake))
    heights |= dict.fromkeys(sea, -1.0)
    outlets = sea or [min(rim, key=heights.__getitem__)]
    return Relief(heights, sea, lake, _flood(heights, outlets, sea, lake))


def _from_0_to_1(values: Mapping[str, float]) -> dict[str, float]:
    low, high = min(values.values()), max(values.values())
    return {one: round((value - low) / (high - low), 6) for one, value in values.items()}


def smooth_noise(ids: list[str], stream: Stream) -> dict[str, float]:
    """Return a number from 0 to 1 for each hex, much like its neighbors'."""
    raw = {one: stream.random() for one in ids}
    return _from_0_to_1({one: 1.5 * raw[one] + sum(raw.get(n, 0.5) for n in neighbors(one)) for one in ids})


def _slopes(ids: list[str], radius: int, stream: Stream) -> tuple[dict[str, float], dict[str, float]]:
    """Return how far each hex is up the tilt, and how far from a valley that winds down it."""
    dx, dy = unit_vector(stream.random())
    phase, bends = stream.random(), 0.3 + 0.3 * stream.random()
    middle_x, middle_y = center(middle_id(radius))
    tilt, valley = {}, {}
    for one in ids:
        x, y = center(one)
        x, y = (x - middle_x) / radius, (y - middle_y) / radius
        tilt[one] = x * dx + y * dy
        valley[one] = abs(x * dy - y * dx - 0.25 * unit_vector(phase + bends * tilt[one])[0])
    return _from_0_to_1(tilt), _from_0_to_1(valley)


def _is_connected(ids: Collection[str]) -> bool:
    left = set(ids)
    reached = [left.pop()]
    for here in reached:
        reached += [other for other in neighbors(here) if other in left]
        left.difference_update(neighbors(here))
    return not left


def _fill(start: str, size: int, depths: Mapping[str, float], dry: list[str]) -> list[str]:
    """Return a body of water that spreads to the lowest ground, and cuts no land off from the rest."""
    water = [start]
    while len(water) < size:
        shore = sorted({n for one in water for n in neighbors(one) if n in depths and n not in water})
        for one in sorted(shore, key=depths.__getitem__):
            if _is_connected(set(dry) - {one, *water}):
                water.append(one)
                break
        else:
            break
    return water


def _flood(heights: dict[str, float], outlets: list[str], sea: list[str], lake: list[str]) -> dict[str, str]:
    """Return where each hex drains: to the one that reached it, lowest first. Pits are raised."""
    drains_to = dict.fromkeys(outlets, OUT)
    queue = sorted((heights[one], one) for one in outlets)
    while queue:
        level, here = heappop(queue)
        for other in neighbors(here):
            if other in heights and other not in drains_to:
                # A lake has one level and one outlet.
                height = max(heights[other], level + _RISE)
                for one in [other, *(n for n in lake if n != other)] if other in lake else [other]:
                    heights[one] = height
                    drains_to[one] = here if one == other else other
                    heappush(queue, (height, one))
    return {one: lower for one, lower in drains_to.items() if one not in sea}
