"""The hexes of a region as they are saved, and what can be read from them."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, field

from .grid import SIDES, Bearing, bearing, beside, center, nearest_side, neighbors

Terrain = Literal["plains", "hills", "forest", "swamp", "mountain", "sea", "lake"]
WATER: tuple[Terrain, ...] = ("sea", "lake")
OUT = "out"
_SIZE_FROM_AFAR = 4


class Hex(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Six miles of land or water. Its id is its column and its row."""

    id: str
    terrain: Terrain
    height: int
    river_to: str | None = None  # a neighbor, or "out" for the rim, a lake or the sea
    roads: tuple[str, ...] = field(default_factory=lambda: ())  # A factory's default is always saved.
    crossing: Literal["bridge", "ford"] | None = None
    river_in: Bearing | None = None  # the side by which a river comes from a lake or from off the map
    river_out: Bearing | None = None  # the side by which it goes "out"
    road_out: Bearing | None = None  # the side by which a road leaves the map


class Land(NamedTuple):
    hexes: tuple[Hex, ...]
    settlements: tuple[str, ...]  # the best first


class Water(NamedTuple):
    """The water of one hex. A river that rises there comes from nowhere; of several, it is the largest."""

    river_from: Bearing | None
    river_to: Bearing | None
    shore: Bearing | None
    shore_kind: Literal["sea", "lake"] | None


HexById = Mapping[str, Hex]


def by_id(hexes: Iterable[Hex]) -> dict[str, Hex]:
    return {one.id: one for one in sorted(hexes, key=lambda one: one.id)}


def is_water(hexes: HexById, hex_id: str) -> bool:
    return hex_id in hexes and hexes[hex_id].terrain in WATER


def has_river(one: Hex) -> bool:
    return one.river_to is not None and one.terrain not in WATER


def rim_sides(hexes: HexById, hex_id: str) -> list[Bearing]:
    return [side for side in SIDES if beside(hex_id, side) not in hexes]


def shore_sides(hexes: HexById, hex_id: str) -> list[Bearing]:
    return [side for side in SIDES if is_water(hexes, beside(hex_id, side))]


def outward(hexes: HexById, hex_id: str) -> tuple[float, float]:
    """Return the direction from the middle of the map to a hex."""
    x, y = center(hex_id)
    xs, ys = zip(*map(center, hexes), strict=True)
    return round(x - (min(xs) + max(xs)) / 2, 6), round(y - (min(ys) + max(ys)) / 2, 6)


def outflow_side(hexes: HexById, hex_id: str) -> Bearing | None:
    """Return the side by which a river leaves a hex, or None if it has nowhere to go."""
    one = hexes[hex_id]
    if one.river_to is None:
        return None
    if one.river_to != OUT:
        return bearing(hex_id, one.river_to)
    shores, rim = shore_sides(hexes, hex_id), rim_sides(hexes, hex_id)
    if one.river_out in shores + rim:
        return one.river_out
    sides = [side for side in shores if side != one.river_in] or rim
    return nearest_side(one.river_out or outward(hexes, hex_id), sides) if sides else None


def _downstream(hexes: HexById, hex_id: str) -> str | None:
    """Return the hex that a river flows on in, which may be where a lake's outlet begins."""
    side = outflow_side(hexes, hex_id)
    lower = beside(hex_id, side) if side else None
    if lower is None or lower not in hexes or hexes[lower].terrain != "lake" or hexes[lower].river_to:
        return lower
    lake = [lower]
    for one in lake:
        for other in (hexes[n] for n in neighbors(one) if n in hexes and n not in lake):
            if other.terrain == "lake":
                lake.append(other.id)
            elif other.river_in and beside(other.id, other.river_in) == one:
                return other.id
    return None


def river_sizes(hexes: HexById) -> dict[str, int]:
    """Return for each river hex how many lie upstream, with itself. A river from afar starts large."""
    lower = {one.id: _downstream(hexes, one.id) for one in hexes.values() if one.river_to}
    sizes = dict.fromkeys(lower, 0)
    for start in lower:
        course = [start]
        while (following := lower[course[-1]]) in lower and following not in course:
            course.append(following)
        for one in course:
            sizes[one] += _SIZE_FROM_AFAR if hexes[start].river_in else 1
    return sizes


def inflow_sides(hexes: HexById, hex_id: str, sizes: Mapping[str, int]) -> list[tuple[Bearing, int]]:
    """Return the sides by which rivers enter a hex, with their sizes, largest first."""
    found = [
        (side, sizes[other])
        for side, other in zip(SIDES, neighbors(hex_id), strict=True)
        if other in hexes and hexes[other].river_to == hex_id
    ]
    source = hexes[hex_id].river_in
    taken = [outflow_side(hexes, hex_id), *(side for side, _ in found)]
    is_fed = source in shore_sides(hexes, hex_id) + rim_sides(hexes, hex_id)
    if source and is_fed and source not in taken and hex_id in sizes:
        found.append((source, max(1, sizes[hex_id] - 1 - sum(size for _, size in found))))
    return sorted(found, key=lambda inflow: -inflow[1])


def water_at(hexes: Iterable[Hex], hex_id: str) -> Water:
    """Return where a hex's river comes from and goes, and where the sea or else a lake adjoins it."""
    known = by_id(hexes)
    inflows = inflow_sides(known, hex_id, river_sizes(known))
    source, outflow = inflows[0][0] if inflows else None, outflow_side(known, hex_id)
    for kind in ("sea", "lake"):
        sides = [side for side in shore_sides(known, hex_id) if known[beside(hex_id, side)].terrain == kind]
        if sides:
            # The river's own mouth or source, or else the middle of the shore.
            own = [side for side in (outflow, source) if side in sides]
            x, y = center(hex_id)
            wet = [center(beside(hex_id, side)) for side in sides]
            middle = round(sum(u - x for u, _ in wet), 6), round(sum(v - y for _, v in wet), 6)
            return Water(source, outflow, own[0] if own else nearest_side(middle, sides), kind)
    return Water(source, outflow, None, None)


def road_links(hexes: HexById) -> dict[str, list[str]]:
    """Return each hex's neighbors by road. A road that only one side lists counts for both."""
    return {
        hex_id: [
            other
            for other in neighbors(hex_id)
            if other in hexes and (other in one.roads or hex_id in hexes[other].roads)
        ]
        for hex_id, one in hexes.items()
    }


def road_route(hexes: Iterable[Hex], a: str, b: str) -> list[str]:
    """Return the shortest way by road with both its ends, or nothing if there is none."""
    links = road_links(by_id(hexes))
    routes = {a: [a]}
    reached = [a]
    for here in reached:
        for other in links.get(here, ()):
            if other not in routes:
                routes[other] = [*routes[here], other]
                reached.append(other)
    return routes.get(b, [])
