"""Where people settle, and the roads that they build."""

from collections.abc import Collection, Mapping
from heapq import heappop, heappush
from itertools import combinations, pairwise

from msgspec.structs import replace

from ...chance import Stream
from .grid import Bearing, distance, middle_id, nearest_side, neighbors
from .land import OUT, WATER, Hex, HexById, Terrain, outward, rim_sides, river_sizes, shore_sides

_HEXES_PER_SETTLEMENT = 15
_APPEAL: dict[Terrain, float] = {"plains": 2, "hills": 1, "forest": 0.5, "swamp": -4, "mountain": -6}
_ROAD_COST: dict[Terrain, float] = {"plains": 2, "forest": 3, "hills": 3.5, "swamp": 7, "mountain": 9}
_CROSSING_COST, _CLIMB_COST = 3.5, 0.5
_BRIDGED_SIZE = 5  # A smaller river can be forded.

Roads = dict[str, set[str]]


def choose_settlements(hexes: HexById, radius: int, stream: Stream) -> list[str]:
    """Return the hexes to settle, the best first. None adjoins another."""
    count = max(min(radius, 3), round(len(hexes) / _HEXES_PER_SETTLEMENT))
    appeal = {
        one.id: _appeal(hexes, one) + 1.5 * stream.random()
        for one in hexes.values()
        if one.terrain not in WATER
    }
    inner = [one for one in appeal if not rim_sides(hexes, one)]
    homes = sorted(inner, key=lambda one: 0.5 * distance(one, middle_id(radius)) - appeal[one])
    tries = [_spread(home, count, appeal, inner) for home in homes[:6]]
    return max(tries, key=lambda chosen: (len(chosen), sum(one in inner for one in chosen)))


def _appeal(hexes: HexById, one: Hex) -> float:
    appeal = _APPEAL[one.terrain] + (1.5 if shore_sides(hexes, one.id) else 0)
    if one.river_to:
        inflows = sum(other in hexes and hexes[other].river_to == one.id for other in neighbors(one.id))
        appeal += 3.5 if inflows > 1 or one.river_to == OUT else 2 * inflows
    return appeal


def _spread(home: str, count: int, appeal: Mapping[str, float], inner: Collection[str]) -> list[str]:
    chosen = [home]
    while len(chosen) < count:
        gaps = {one: min(distance(one, other) for other in chosen) for one in appeal}
        ranked = [
            (one in inner, appeal[one] + 2.2 * min(gap, 4), one) for one, gap in gaps.items() if gap > 1
        ]
        if not ranked:
            break
        chosen.append(max(ranked)[2])
    return chosen


def with_roads(hexes: HexById, settlements: list[str], stream: Stream) -> tuple[Hex, ...]:
    """Return the hexes with roads that join the settlements and leave the map, and their crossings."""
    roads: Roads = {one: set() for one in hexes}
    joined, waiting = settlements[:1], settlements[1:]
    while waiting:
        route = _cheapest_route(hexes, roads, joined, waiting)
        _build(roads, route)
        joined.append(route[-1])
        waiting.remove(route[-1])
    for _ in range((len(settlements) + 2) // 5):
        _add_loop(hexes, roads, settlements)
    exits = _add_exits(hexes, roads, settlements, stream.between(1, 2) + len(settlements) // 5)
    sizes = river_sizes(hexes)
    built = []
    for one in hexes.values():
        one = replace(one, roads=tuple(sorted(roads[one.id])), road_out=exits.get(one.id))
        if one.river_to and one.roads:
            is_bridged = one.id in settlements or sizes[one.id] >= _BRIDGED_SIZE
            one = replace(one, crossing="bridge" if is_bridged else "ford")
        built.append(one)
    return tuple(built)


def _build(roads: Roads, route: list[str]) -> None:
    for a, b in pairwise(route):
        roads[a].add(b)
        roads[b].add(a)


def _cheapest_route(
    hexes: HexById, roads: Roads, starts: list[str], ends: Collection[str], *, is_new: bool = False
) -> list[str]:
    """Return the cheapest way from any start to any end, or nothing. A new one keeps off the old roads."""
    queue: list[tuple[float, list[str]]] = [(0, [one]) for one in sorted(starts)]
    seen = set()
    while queue:
        cost, route = heappop(queue)
        here = hexes[route[-1]]
        if here.id in ends:
            return route
        if here.id in seen:
            continue
        seen.add(here.id)
        for other in (hexes[one] for one in neighbors(here.id) if one in hexes and one not in seen):
            is_built = other.id in roads[here.id]
            if other.terrain in WATER or (
                is_new and (is_built or (roads[other.id] and other.id not in ends))
            ):
                continue
            step = _ROAD_COST[other.terrain] + _CLIMB_COST * abs(other.height - here.height)
            if other.river_to:
                step += _CROSSING_COST * (2.5 if here.river_to else 1)  # A road seldom follows a river.
            heappush(queue, (cost + (step / 2 if is_built else step), [*route, other.id]))
    return []


def _steps_by_road(roads: Roads, start: str) -> dict[str, int]:
    steps = {start: 0}
    reached = [start]
    for here in reached:
        for other in sorted(roads[here] - steps.keys()):
            steps[other] = steps[here] + 1
            reached.append(other)
    return steps


def _add_loop(hexes: HexById, roads: Roads, settlements: list[str]) -> None:
    """Build the new road between two settlements that saves the longest way round."""
    steps = {one: _steps_by_road(roads, one) for one in settlements}
    routes = [_cheapest_route(hexes, roads, [a], [b], is_new=True) for a, b in combinations(settlements, 2)]
    if found := [route for route in routes if route]:
        _build(roads, max(found, key=lambda route: steps[route[0]][route[-1]] / len(route) ** 1.3))


def _add_exits(hexes: HexById, roads: Roads, settlements: list[str], count: int) -> dict[str, Bearing]:
    """Build roads to the rim, far from each other, and return the side by which each leaves."""
    exits: dict[str, Bearing] = {}
    rim = [one for one in hexes.values() if one.terrain not in WATER and rim_sides(hexes, one.id)]
    gates = [one.id for one in rim if not one.river_to] or [one.id for one in rim]
    apart = max(distance(gates[0], one.id) for one in rim) * 0.7
    for _ in range(count):
        ends = [one for one in gates if all(distance(one, other) > apart for other in exits)]
        if route := _cheapest_route(hexes, roads, settlements, ends):
            _build(roads, route)
            exits[route[-1]] = nearest_side(outward(hexes, route[-1]), rim_sides(hexes, route[-1]))
    return exits
