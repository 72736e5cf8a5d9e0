"""Town plans: what must hold for every seed, and for every mix of roads and water."""

import re
from functools import cache
from itertools import combinations, pairwise
from statistics import median
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest
from msgspec.structs import replace

from hackpress.chance import Stream
from hackpress.errors import OptionError
from hackpress.maps.geometry import overlaps
from hackpress.maps.hexes import BEARINGS
from hackpress.maps.towns import (
    Siting,
    TownPlan,
    TownSize,
    TownWords,
    draw_town,
    keyed_numbers,
    lay_out_town,
    town_faults,
)
from hackpress.maps.towns.plan import Building, Outskirts, Plot, Way, unpacked
from hackpress.maps.towns.vectors import (
    apart,
    box_of,
    dot,
    gap_to,
    heading,
    holds,
    middle,
    stepped,
    strip,
    unit,
)
from hackpress.maps.towns.water import leaving_point
from hackpress.model.labels import Words

SIZES = get_args(TownSize)
SITINGS = get_args(Siting)
AWKWARD = [
    {"roads": ["north"], "river": ("north", "south")},
    {"roads": ["east"], "shore": "east"},
    {"roads": ["north", "northeast", "northwest"], "shore": "north", "river": (None, "north")},
    {"roads": list(BEARINGS[:6]), "river": ("northeast", "east"), "shore": "west"},
    {"roads": ["west", "east"], "river": ("south", "south")},
]
CASES = [(size, n) for size in SIZES for n in range(len(AWKWARD) + 3)]
CASES += [("ward", n) for n in (209, 276)]  # A street bends as it crosses the river.


def request(size, n):
    stream = Stream("request", size, n)
    sitings = [*SITINGS, *(stream.pick(SITINGS) for _ in range(stream.between(0, 3)))]
    if n < len(AWKWARD):
        return sitings, {"terrain": get_args(Outskirts)[n], **AWKWARD[n]}
    return sitings, {
        "roads": stream.shuffled(BEARINGS)[: stream.between(1, 6)],
        "river": (stream.pick((None, *BEARINGS)), stream.pick(BEARINGS)) if stream.chance(60) else None,
        "shore": stream.pick(BEARINGS) if stream.chance(35) else None,
        "terrain": stream.pick(get_args(Outskirts)),
    }


@cache
def plan_of(size, n):
    sitings, options = request(size, n)
    return lay_out_town(size, sitings, Stream("plan", n), **options)


def roofs(plan):
    return [(n, unpacked(part)) for n, b in enumerate(plan.buildings) for part in (b.roof, b.wing) if part]


def toward(bearing):
    return heading(BEARINGS.index(bearing) / 8 - 0.25)


def texts(sheet):
    return [each.text for each in ElementTree.fromstring(sheet.svg).iter() if each.tag.endswith("text")]


@pytest.mark.parametrize(("size", "n"), CASES)
def test_a_plan_is_sound_and_small_and_has_every_place(size, n):
    plan = plan_of(size, n)
    assert town_faults(plan) == []
    assert keyed_numbers(plan) == list(range(1, len(request(size, n)[0]) + 1))
    low, high, most_bytes = {"village": (15, 40, 6500), "town": (60, 110, 11000), "ward": (80, 260, 15000)}[
        size
    ]
    assert low <= len(plan.buildings) <= high
    saved = msgspec.json.encode(plan)
    assert len(saved) < most_bytes
    assert msgspec.json.decode(saved, type=TownPlan) == plan
    for building in plan.buildings:
        if building.number:
            assert all(0 < p.real < plan.width and 0 < p.imag < plan.height for p in unpacked(building.roof))


@pytest.mark.parametrize(("size", "n"), CASES)
def test_buildings_overlap_nothing(size, n):
    plan = plan_of(size, n)
    lines = [(way.line, way.width) for way in plan.ways] + [(wall, 8) for wall in plan.walls]
    lines += [(plan.river.line, plan.river.width)] if plan.river else []
    lines += [(crossing.line, crossing.width) for crossing in plan.crossings]
    others = [strip(a, b, width) for line, width in lines for a, b in pairwise(unpacked(line)) if a != b]
    others += [unpacked(plot.outline) for plot in plan.plots if plot.use != "block"]
    shapes = [(n, shape, box_of(shape)) for n, shape in roofs(plan) + [(None, shape) for shape in others]]
    for (one, shape, box), (other, second, second_box) in combinations(shapes, 2):
        # Neighbors share a wall, whose corners are rounded to the foot.
        if one != other and overlaps(box, second_box):
            assert apart(shape, second, -1.9), (shape, second)
    assert not any(holds(unpacked(plan.sea), corner) for _, roof in roofs(plan) for corner in roof)


@pytest.mark.parametrize(("size", "n"), CASES)
def test_roads_and_water_lie_on_their_bearings(size, n):
    plan, options = plan_of(size, n), request(size, n)[1]
    roads = [way for way in plan.ways if way.bearing]
    assert [way.bearing for way in roads] == options["roads"]
    for way in roads:
        line = unpacked(way.line)
        assert dot(unit(leaving_point(plan, way.line) - line[0]), toward(way.bearing)) > 0.75
        if 0 < line[-1].real < plan.width and 0 < line[-1].imag < plan.height:
            assert any(c.kind == "jetty" and abs(unpacked(c.line)[0] - line[-1]) < 6 for c in plan.crossings)
    center = complex(plan.width, plan.height) / 2
    assert bool(plan.sea) == bool(options.get("shore"))
    if plan.sea:
        assert holds(unpacked(plan.sea), center + toward(options["shore"]) * 450)
        assert not holds(unpacked(plan.sea), center)
    assert bool(plan.river) == bool(options.get("river"))
    if plan.river:
        source, mouth = options["river"]
        line = unpacked(plan.river.line)
        assert plan.river.spring == (source in (None, mouth))
        assert dot(unit(line[-1] - center), toward(mouth)) > 0.5
        assert plan.river.spring or dot(unit(line[0] - center), toward(source)) > 0.5


@pytest.mark.parametrize(("size", "n"), CASES)
def test_every_crossing_has_a_bridge_or_a_ford(size, n):
    plan = plan_of(size, n)
    spans = [(unpacked(crossing.line), crossing.width) for crossing in plan.crossings]
    for way in plan.ways if plan.river else ():
        for point in stepped(unpacked(way.line), 10):
            if gap_to(unpacked(plan.river.line), point) < plan.river.width / 2:
                assert any(gap_to(span, point) < width / 2 for span, width in spans)


@pytest.mark.parametrize("size", SIZES)
def test_places_stand_where_they_were_asked_to(size):
    far = {siting: [] for siting in SITINGS}
    wet = []
    for plan in (plan_of(*case) for case in CASES if case[0] == size):
        hub = unpacked(plan.ways[0].line)[0]
        places = {b.number: middle(unpacked(b.roof)) for b in plan.buildings}
        for number, siting in enumerate(SITINGS, 1):
            far[siting].append(abs(places[number] - hub))
        if waters := [unpacked(line) for line in (plan.sea, plan.river and plan.river.line) if line]:
            wet.append(min(gap_to(water, places[SITINGS.index("water") + 1]) for water in waters))
    assert median(far["center"]) < min(110, median(far["street"]))
    assert median(far["street"]) < median(far["edge"])
    assert max(wet) < 90


def test_one_seed_gives_one_plan_and_another_seed_another():
    sitings, options = request("town", 0)
    assert lay_out_town("town", sitings, Stream("plan", 0), **options) == plan_of("town", 0)
    assert lay_out_town("town", sitings, Stream("plan", 1), **options) != plan_of("town", 0)


@pytest.mark.parametrize("size", SIZES)
def test_eight_places_by_no_water_all_get_a_building(size):
    plan = lay_out_town(size, ["water"] * 8, Stream("dry"), roads=["south"], terrain="moon")
    assert keyed_numbers(plan) == list(range(1, 9))
    assert plan.terrain == "plains"


@pytest.mark.parametrize(("size", "n"), [(size, n) for size in SIZES for n in range(1, len(AWKWARD))])
def test_a_drawing_fits_its_box_and_has_a_spot_for_each_number(size, n):
    plan = plan_of(size, n)
    exits = {bearing: f"To {bearing}" for bearing in request(size, n)[1]["roads"]}
    keys = [str(number) for number in keyed_numbers(plan)]
    for width, height in ((184, 105), (120, 85)):
        sheet = draw_town(plan, width, height, exits=exits)
        assert sheet.width_mm <= width and sheet.height_mm <= height
        assert min(width - sheet.width_mm, height - sheet.height_mm) < 0.1
        assert sorted(texts(sheet)) == sorted([*keys, *exits.values(), "N", "100 ft"])
        assert [spot.key for spot in sheet.spots] == keys
        for spot in sheet.spots:
            assert 0 < spot.x < spot.x + spot.width < sheet.width_mm
            assert 0 < spot.y < spot.y + spot.height < sheet.height_mm
        assert not re.search(r" id=|<style|class=", sheet.svg)
        assert sheet.svg.count("<") < 130
        assert len(re.findall(r"[ML]-?\d", sheet.svg)) < 13_000


def test_a_place_with_no_room_by_any_way_stands_on_open_ground(monkeypatch):
    monkeypatch.setattr("hackpress.maps.towns.village.frontages", lambda site: [])
    plan = lay_out_town("village", ["street"] * 8, Stream("full"), roads=["west"], shore="east")
    assert keyed_numbers(plan) == list(range(1, 9))
    assert all(apart(one, other) for (n, one), (m, other) in combinations(roofs(plan), 2) if n != m)


def test_a_plan_without_numbers_does_not_show_which_places_are_keyed():
    plan = plan_of("village", 0)
    unkeyed = replace(plan, buildings=tuple(replace(each, number=0) for each in plan.buildings))
    sheet = draw_town(plan, 184, 105, exits={}, numbers=False)
    assert sheet == draw_town(unkeyed, 184, 105, exits={})
    assert sheet.spots == ()


def test_a_plan_without_art_has_far_fewer_strokes():
    plan = plan_of("town", 0)
    plain, full = (draw_town(plan, 184, 105, exits={}, art=art) for art in (False, True))
    assert plain.svg.count("M") < full.svg.count("M") / 2
    assert texts(plain) == texts(full)


def test_labels_stay_text_and_are_shortened():
    plan = plan_of("village", 3)
    labels = ['<b>"&', "Very " * 5000, "a\x00\nb", "長" * 90, "", "To Marlow"]
    words = TownWords('"><', "<", "{number} & {x}")
    found = texts(draw_town(plan, 120, 85, exits=dict(zip(BEARINGS, labels, strict=False)), words=words))
    assert {'<b>"&', "a b", "To Marlow", "<", "100 & {x}"} <= set(found)
    assert sum(text.endswith("…") for text in found) == 2
    assert max(map(len, found)) < 60


def test_every_word_on_a_plan_can_be_replaced():
    assert TownWords(*(getattr(Words(), name) for name in TownWords._fields)) == TownWords()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"width": 10**9}, "wrong value"),
        ({"terrain": "moon"}, "wrong value"),
        ({"buildings": (Building((1, 2, 3)),)}, "building 1 needs at least 3"),
        ({"buildings": (Building((0, 0, 5, 5, 9, 9)),)}, "building 1 has no area"),
        ({"buildings": (Building((0, 0, 900, 0, 0, 900)),)}, "building 1 is too large"),
        ({"buildings": (Building((0, 0, 20, 0, 0, 20), number=2),) * 2}, "has the number 2"),
        ({"ways": (Way((5, 5, 5, 5), 10),)}, "way 1 needs at least 2"),
        ({"plots": (Plot("orchard", ()),)}, "plot 1 needs"),
        ({"walls": ((1, 1),)}, "wall 1 needs"),
        ({"sea": (1,)}, "the sea needs"),
    ],
)
def test_a_broken_plan_has_a_fault_that_names_the_part(change, fault):
    (found,) = town_faults(replace(plan_of("village", 0), **change))
    assert fault in found


@pytest.mark.slow
def test_a_plan_edited_at_random_is_drawn_or_has_a_fault():
    drawn = 0
    for n in range(4):
        stream = Stream("edit", n)
        saved = msgspec.json.encode(plan_of(SIZES[n % 2], 3)).decode()

        def edit(number, stream=stream):
            return str(stream.between(2, 80)) if stream.chance(3) else number[0]

        plan = msgspec.json.decode(re.sub(r"(?<=[\[,])-?\d+", edit, saved), type=TownPlan)
        small = [p for p in plan.plots if not town_faults(replace(plan, buildings=(), plots=(p,)))]
        sound = [b for b in plan.buildings if not town_faults(replace(plan, buildings=(b,), plots=()))]
        plan = replace(plan, plots=tuple(small), buildings=tuple(sound))
        if not town_faults(plan):
            drawn += "100 ft" in texts(draw_town(plan, 184, 105, exits=dict.fromkeys(BEARINGS, "Away")))
    assert drawn >= 2


def test_a_box_or_a_request_past_the_limits_is_refused():
    with pytest.raises(OptionError, match="width"):
        draw_town(plan_of("village", 0), 5, 100, exits={})
    with pytest.raises(OptionError, match="needs a road"):
        lay_out_town("village", SITINGS, Stream(1), roads=[])
