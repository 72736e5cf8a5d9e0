"""Rolls the land of a region: rivers and what grows, on its relief; then settlements and roads."""

from collections import Counter

from msgspec.structs import replace

from ...chance import Stream
from ...errors import OptionError
from .grid import MAX_RADIUS, MIN_RADIUS, bearing, nearest_side, neighbors
from .land import OUT, WATER, Hex, Land, Terrain, outward, rim_sides
from .relief import Relief, make_relief, smooth_noise
from .settling import choose_settlements, with_roads

_MOUNTAIN, _HILLS, _RIVER, _SWAMP = 0.15, 0.2, 0.2, 0.08  # shares of the dry land
_TOP_HEIGHT = 9


def make_land(radius: int, stream: Stream) -> Land:
    """Return a hexagon of hexes, and where people would settle in it."""
    if not MIN_RADIUS <= radius <= MAX_RADIUS:
        raise OptionError(f"A region's radius must be from {MIN_RADIUS} to {MAX_RADIUS}, not {radius!r}.")
    relief = make_relief(radius, stream)
    dry = sorted((one for one in relief.drains_to if one not in relief.lake), key=relief.heights.__getitem__)
    terrain: dict[str, Terrain] = {**dict.fromkeys(relief.sea, "sea"), **dict.fromkeys(relief.lake, "lake")}
    for rank, one in enumerate(reversed(dry)):
        share = (rank + 0.5) / len(dry)
        terrain[one] = (
            "mountain" if share < _MOUNTAIN else "hills" if share < _MOUNTAIN + _HILLS else "plains"
        )
    rivers = _rivers(relief, terrain, round(_RIVER * len(dry)))
    _grow(terrain, dry, rivers, stream)
    levels = sorted(relief.heights[one] for one in relief.drains_to)
    hexes = {
        one: Hex(
            id=one,
            terrain=terrain[one],
            height=0 if one in relief.sea else 1 + levels.index(height) * _TOP_HEIGHT // len(levels),
        )
        for one, height in relief.heights.items()
    }
    for one in rivers:
        hexes[one] = _with_river(hexes, one, relief, rivers)
    settlements = choose_settlements(hexes, radius, stream)
    return Land(with_roads(hexes, settlements, stream), tuple(settlements))


def _rivers(relief: Relief, terrain: dict[str, Terrain], wanted: int) -> list[str]:
    """Return the river hexes: whole branches, those that drain the most land first."""
    flow = dict.fromkeys(relief.drains_to, 1)
    feeders: dict[str, list[str]] = {one: [] for one in flow}
    for one, lower in reversed(relief.drains_to.items()):
        if lower in flow:
            flow[lower] += flow[one]
            feeders[lower].append(one)
    rim = {one for one in flow if any(other not in terrain for other in neighbors(one))}
    wet: list[str] = []
    mouths = [one for one, lower in relief.drains_to.items() if lower not in flow]
    while mouths and sum(one not in relief.lake for one in wet) < wanted:
        branch = [max(mouths, key=flow.__getitem__)]
        mouths.remove(branch[0])
        while feeders[branch[-1]] and terrain[branch[-1]] != "mountain":
            # One that hugs the rim would be of little use to the region.
            upper = max(feeders[branch[-1]], key=lambda one: flow[one] * (0.45 if one in rim else 1))
            if flow[upper] < 2 and len(branch) > 2:
                break
            branch.append(upper)
        if len(branch) > 1 or not wet:
            wet += branch
            mouths += [other for one in branch for other in feeders[one] if other not in branch]
    return [one for one in wet if one not in relief.lake]


def _with_river(hexes: dict[str, Hex], hex_id: str, relief: Relief, rivers: list[str]) -> Hex:
    one, lower = hexes[hex_id], relief.drains_to[hex_id]
    rim = rim_sides(hexes, hex_id)
    if lower == OUT:
        one = replace(one, river_to=OUT, river_out=nearest_side(outward(hexes, hex_id), rim))
    elif hexes[lower].terrain in WATER:
        one = replace(one, river_to=OUT, river_out=bearing(hex_id, lower))
    else:
        one = replace(one, river_to=lower)
    feeders = [other for other in neighbors(hex_id) if relief.drains_to.get(other) == hex_id]
    if lakes := [other for other in feeders if other in relief.lake]:
        return replace(one, river_in=bearing(hex_id, lakes[0]))
    if rim and lower != OUT and one.terrain != "mountain" and not any(other in rivers for other in feeders):
        return replace(one, river_in=nearest_side(outward(hexes, hex_id), rim))
    return one


def _grow(terrain: dict[str, Terrain], dry: list[str], rivers: list[str], stream: Stream) -> None:
    """Turn wet lowland to swamp, and moist land to forest. `dry` has the lowest hex first."""
    noise, damp = smooth_noise(sorted(terrain), stream), smooth_noise(sorted(terrain), stream)
    wet = {*rivers, *(one for one in terrain if terrain[one] in WATER)}
    near = {one: sum(other in wet for other in (one, *neighbors(one))) for one in dry}
    lowland = [one for one in dry[: len(dry) * 2 // 5] if near[one]]
    lowland.sort(key=lambda one: -damp[one] - 0.06 * near[one])
    for one in lowland[: max(1, round(len(dry) * _SWAMP * (0.6 + 0.8 * stream.random())))]:
        terrain[one] = "swamp"
    open_land = [one for one in dry if terrain[one] == "plains"]
    open_land.sort(key=lambda one: -noise[one] - 0.02 * near[one])
    for one in open_land[: round(len(open_land) * (0.36 + 0.2 * stream.random()))]:
        terrain[one] = "forest"
    # A lone patch joins what is around it, unless a small map would lose its variety.
    counts = Counter(terrain.values())
    for one in dry:
        around = [terrain[other] for other in neighbors(one) if other in terrain]
        low = [kind for kind in around if kind in ("plains", "forest")]
        own = terrain[one]
        if own in ("plains", "forest", "swamp") and own not in around and low and counts[own] > 3:
            terrain[one] = max(low, key=low.count)
            counts[own] -= 1
