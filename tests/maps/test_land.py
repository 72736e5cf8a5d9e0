"""The land of a region: what holds for every seed, and what a GM may do to it by hand."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise

import msgspec
import pytest
from msgspec.structs import replace

from hackpress.chance import Stream
from hackpress.errors import OptionError
from hackpress.maps.hexes import (
    WATER,
    Hex,
    bearing,
    distance,
    land_faults,
    make_land,
    neighbors,
    road_route,
    water_at,
)
from hackpress.maps.hexes.grid import SIDES, beside, center, hex_at, hexagon

SEEDS = {2: 60, 3: 30, 4: 12, 5: 6, 6: 6}
every_radius = pytest.mark.parametrize("radius", SEEDS)


@cache
def lands(radius):
    made = [make_land(radius, Stream("land", seed)) for seed in range(SEEDS[radius])]
    return [(land, {one.id: one for one in land.hexes}) for land in made]


def flat(**changes):
    """Nineteen plains, with changes such as h0303={"river_to": "0304"}."""
    return [
        Hex(**{"id": one, "terrain": "plains", "height": 1} | changes.get(f"h{one}", {}))
        for one in hexagon(2)
    ]


def test_the_grid_has_flat_tops_and_even_columns_lower():
    assert neighbors("0303") == ("0302", "0402", "0403", "0304", "0203", "0202")
    assert neighbors("0203") == ("0202", "0303", "0304", "0204", "0104", "0103")
    assert [bearing("0303", other) for other in neighbors("0303")] == list(SIDES)
    assert [bearing("0303", far) for far in ("0503", "0103", "0408", "0902")] == [
        "east",
        "west",
        "south",
        "east",
    ]
    assert all(hex_at(center(one)) == one for one in hexagon(6))


def test_distance_is_the_count_of_steps():
    ring, seen = {"0607"}, {"0607"}
    for steps in range(1, 6):
        ring = {other for one in ring for other in neighbors(one)} - seen
        seen |= ring
        assert len(ring) == 6 * steps
        assert {distance("0607", one) for one in ring} == {distance(one, "0607") for one in ring} == {steps}


@every_radius
def test_land_is_whole_and_varied(radius):
    for land, _ in lands(radius):
        counts = Counter(one.terrain for one in land.hexes)
        assert len(land.hexes) == 1 + 3 * radius * (radius + 1)
        assert land_faults(land.hexes) == []
        assert counts.total() - counts["sea"] - counts["lake"] >= 14
        assert {"plains", "hills", "forest", "mountain"} <= counts.keys()


def test_some_lands_have_a_sea_some_a_lake_and_some_neither():
    waters = {frozenset(one.terrain for one in land.hexes if one.terrain in WATER) for land, _ in lands(3)}
    assert {frozenset(), frozenset({"sea"}), frozenset({"lake"})} <= waters


@every_radius
def test_rivers_never_climb_or_loop_and_reach_water_or_the_rim(radius):
    for land, hexes in lands(radius):
        rivers = [one for one in land.hexes if one.river_to]
        assert len(rivers) >= 2
        for here in rivers:
            course = [here]
            while course[-1].river_to != "out":
                assert course[-1].river_to in neighbors(course[-1].id) and len(course) < len(hexes)
                course.append(hexes[course[-1].river_to])
            if end := hexes.get(beside(course[-1].id, course[-1].river_out)):
                assert end.terrain in WATER
                course.append(end)
            assert here.terrain not in WATER
            assert all(upper.height >= lower.height for upper, lower in pairwise(course))


@every_radius
def test_settlements_are_dry_apart_and_off_the_rim(radius):
    for land, hexes in lands(radius):
        assert len(land.settlements) == {2: 2, 3: 3, 4: 4, 5: 6, 6: 8}[radius]
        assert all(distance(a, b) > 1 for a, b in combinations(land.settlements, 2))
        assert all(hexes[one].terrain not in WATER for one in land.settlements)
        assert all(other in hexes for one in land.settlements for other in neighbors(one))


@every_radius
def test_roads_join_every_settlement_and_leave_the_map(radius):
    for land, hexes in lands(radius):
        exits = [one for one in land.hexes if one.road_out]
        assert exits and all(beside(one.id, one.road_out) not in hexes for one in exits)
        for end in (*land.settlements, *(one.id for one in land.hexes if one.roads or one.road_out)):
            route = road_route(land.hexes, land.settlements[0], end)
            assert (route[0], route[-1]) == (land.settlements[0], end)
            assert all(b in hexes[a].roads and a in hexes[b].roads for a, b in pairwise(route))
        for one in land.hexes:
            assert all(one.id in hexes[other].roads for other in one.roads)
            assert not (one.roads and one.terrain in WATER)
            assert bool(one.crossing) == bool(one.roads and one.river_to)


def test_three_settlements_or_more_nearly_always_have_a_loop():
    made = [land for radius in (3, 4, 5, 6) for land, _ in lands(radius)]
    loops = [sum(len(one.roads) - 2 for one in land.hexes if one.roads) >= 0 for land in made]
    assert sum(loops) >= 0.9 * len(made)


def test_one_seed_gives_one_land_and_it_is_saved_as_promised():
    land, _ = lands(3)[0]
    assert make_land(3, Stream("land", 0)) == land != lands(3)[1][0]
    assert msgspec.json.decode(msgspec.json.encode(land.hexes), type=tuple[Hex, ...]) == land.hexes
    assert msgspec.json.encode(flat()[0]) == b'{"id":"0102","terrain":"plains","height":1,"roads":[]}'


@pytest.mark.parametrize("radius", [1, 7])
def test_a_radius_out_of_range_is_refused(radius):
    with pytest.raises(OptionError, match="from 2 to 6"):
        make_land(radius, Stream())


def test_a_route_is_the_shortest_and_a_road_on_one_side_counts():
    hexes = flat(h0303={"roads": ("0302", "0402")}, h0302={"roads": ("0402",)}, h0503={"roads": ("0402",)})
    assert road_route(hexes, "0503", "0303") == ["0503", "0402", "0303"]
    assert road_route(hexes, "0303", "0303") == ["0303"]
    assert road_route(hexes, "0303", "0102") == []


def test_a_town_is_told_of_its_larger_river_and_its_shore():
    hexes = flat(
        h0102={"river_to": "0202"},
        h0202={"river_to": "0303"},
        h0302={"river_to": "0303"},
        h0303={"river_to": "out"},
        h0403={"terrain": "lake"},
    )
    assert water_at(hexes, "0303") == ("northwest", "southeast", "southeast", "lake")
    assert water_at(hexes, "0302") == (None, "south", None, None)
    assert water_at(hexes, "0404") == (None, None, "north", "lake")
    assert water_at(hexes, "0104") == (None, None, None, None)


@pytest.mark.parametrize(
    ("hexes", "cause"),
    [
        ([], "from 1 to 127 hexes, not 0"),
        (flat() * 7, "not 133"),
        (flat() + flat()[:1], "2 hexes have the id 0102"),
        (flat(h0303={"id": "303"}), '"303" is not the id of a hex'),
        (flat(h0303={"id": "9901"}), "from 01 to 13"),
        (flat(h0303={"terrain": "desert"}), "desert"),
        (flat(h0303={"river_to": "0305"}), 'The river of hex 0303 leads to "0305", which is not next to it'),
        (flat(h0301={"roads": ("0300",)}), 'A road of hex 0301 leads to "0300", which is not on the map'),
        (flat(h0303={"river_to": "0304"}, h0304={"river_to": "0303"}), "circle through hexes 0303, 0304"),
    ],
)
def test_a_fault_is_named_once(hexes, cause):
    (fault,) = land_faults(hexes)
    assert cause in fault


def test_any_terrain_is_no_fault():
    assert land_faults([replace(one, terrain="sea") for one in lands(2)[0][0].hexes]) == []
