"""Properties of generated plans, worked out from the saved JSON alone."""

import json
import os
import subprocess
import sys
from functools import cache
from itertools import pairwise

import msgspec
import pytest

from hackpress.chance import Stream
from hackpress.errors import OptionError
from hackpress.maps import Plan, RoomPlan, all_faults, describe_room, draw, draw_sheets, exits, lay_out

COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
STEP = {side: step for step, side in COMPASS.items()}
SIZES = [3, 4, 5, 6, 6, 7, 9, 12, 12, 13] * 3 + [20, 30, 47, 100]
CASES = [(rooms, seed, (0, 10, 40, 100, 10, 25, 0)[seed % 7]) for seed, rooms in enumerate(SIZES)]


@cache
def made(rooms, seed, natural):
    return lay_out(rooms, Stream("layout", seed), cave_percent=natural)


@pytest.fixture(params=CASES, ids=str)
def plan(request):
    return made(*request.param)


@pytest.fixture
def saved(plan):
    return json.loads(msgspec.json.encode(plan))


def ground(room):
    """A room's squares, by the saved format's own account of its shapes."""
    facing = room.get("facing", "north")
    w, h = room["width"], room["height"]
    breadth, depth = (w, h) if facing in ("north", "south") else (h, w)
    found = set()
    for x in range(w):
        for y in range(h):
            u, v = {
                "north": (x, y),
                "east": (y, w - 1 - x),
                "south": (w - 1 - x, h - 1 - y),
                "west": (h - 1 - y, x),
            }[facing]
            stem = breadth // 3 <= u < breadth - breadth // 3
            kept = {
                "L": 2 * u < breadth or v >= depth // 2,
                "T": stem or 2 * v < depth,
                "cross": stem or depth // 3 <= v < depth - depth // 3,
            }
            if kept.get(room["shape"], True):
                found.add((room["x"] + x, room["y"] + y))
    return found


def trodden(path):
    squares = [tuple(path[0])]
    for (ax, ay), (bx, by) in pairwise(path):
        assert (ax == bx) != (ay == by)
        while (ax, ay) != (bx, by):
            ax, ay = ax + (bx > ax) - (bx < ax), ay + (by > ay) - (by < ay)
            squares.append((ax, ay))
    return squares


def steps(stairs):
    dx, dy = STEP[stairs["side"]]
    return [(stairs["x"] + dx * n, stairs["y"] + dy * n) for n in (1, 2)]


def rings(passages):
    """The rooms reached from room 1, nearest first."""
    found, ring = [], {1}
    while ring:
        found.append(ring)
        ring = {n for p in passages if ring & set(p["rooms"]) for n in p["rooms"]} - set().union(*found)
    return found


def plain(saved):
    return [passage for passage in saved["passages"] if passage["door"] != "secret"]


def test_nothing_overlaps_and_corridors_never_touch(saved):
    rooms = {room["id"]: ground(room) for room in saved["rooms"]}
    corridors = [steps(saved["entrance"]), steps(saved["stairs"])]
    for passage in saved["passages"]:
        first, *corridor, last = trodden(passage["path"])
        assert first in rooms[passage["rooms"][0]] and last in rooms[passage["rooms"][1]]
        corridors.append(corridor)
    everything = [square for part in [*rooms.values(), *corridors] for square in part]
    assert len(everything) == len(set(everything))
    owner = {square: n for n, corridor in enumerate(corridors) for square in corridor}
    for (x, y), n in owner.items():
        assert {owner.get((x + dx, y + dy), n) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} == {n}


def test_every_room_and_a_loop_need_no_secret_door(saved):
    ids = [room["id"] for room in saved["rooms"]]
    assert set().union(*rings(plain(saved))) == set(ids)
    pairs = [frozenset(passage["rooms"]) for passage in saved["passages"]]
    assert len(pairs) == len(set(pairs))
    assert len(ids) < 6 or len(plain(saved)) >= len(ids)


def test_every_key_can_be_collected(saved):
    reached = {1}
    for _ in saved["rooms"]:
        usable = [p for p in plain(saved) if p["door"] != "locked" or p["key"] in reached]
        reached = set().union(*rings(usable))
    assert len(reached) == len(saved["rooms"])
    assert all(("key" in passage) == (passage["door"] == "locked") for passage in saved["passages"])


def test_the_entrance_is_on_the_outside_and_the_stairs_are_far(saved):
    entrance, stairs, far = saved["entrance"], saved["stairs"], rings(plain(saved))
    assert entrance["room"] == 1
    for way in (entrance, stairs):
        assert (way["x"], way["y"]) in ground(saved["rooms"][way["room"] - 1])
    (dx, dy), (x, y) = STEP[entrance["side"]], steps(entrance)[-1]
    assert all(u * dx + v * dy <= x * dx + y * dy for room in saved["rooms"] for u, v in ground(room))
    assert stairs["room"] in set().union(*far[max(1, len(far) * 2 // 3) :])


def test_exits_agree_with_the_paths(plan, saved):
    expected = {room.id: set() for room in plan.rooms}
    for passage in saved["passages"]:
        (a, b), path = passage["rooms"], trodden(passage["path"])
        for here, there, (p, q, *_) in ((a, b, path), (b, a, path[::-1])):
            expected[here].add((there, passage["door"], COMPASS[q[0] - p[0], q[1] - p[1]]))
    assert expected == {n: {(e.to, e.door, e.side) for e in exits(plan, n)} for n in expected}


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_plan_is_as_asked_and_survives_saving(case):
    rooms, _, natural = case
    plan = made(*case)
    assert [room.id for room in plan.rooms] == list(range(1, rooms + 1))
    assert abs(sum(room.shape == "cave" for room in plan.rooms) - rooms * natural / 100) <= 0.5
    assert msgspec.json.decode(msgspec.json.encode(plan), type=Plan) == plan
    assert all_faults(plan) == []


@pytest.mark.slow
def test_every_shape_and_door_turns_up():
    plans = [made(*case) for case in CASES]
    assert len({room.shape for plan in plans for room in plan.rooms}) == 9
    assert len({passage.door for plan in plans for passage in plan.passages}) == 5


@pytest.mark.parametrize("case", [case for case in CASES if case[0] == 12], ids=str)
def test_twelve_rooms_fit_beside_their_key(case):
    (sheet,) = draw_sheets(made(*case), 125, 105, traps=[2])
    assert sheet.square_mm >= 3.5


@pytest.mark.slow
def test_the_hash_seed_changes_nothing():
    code = (
        "from hackpress.maps import *; from hackpress.chance import Stream;"
        "print(draw(lay_out(9, Stream('hash'), cave_percent=30), traps=[2]), end='')"
    )
    here = draw(lay_out(9, Stream("hash"), cave_percent=30), traps=[2])
    for seed in ("1", "2"):
        env = {**os.environ, "PYTHONHASHSEED": seed}
        assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True) == here


@pytest.mark.parametrize(("rooms", "natural"), [(2, 0), (101, 0), (12, -1), (12, 101)])
def test_limits(rooms, natural):
    with pytest.raises(OptionError, match="must be a whole number"):
        lay_out(rooms, Stream(0), cave_percent=natural)


def test_words_for_the_key():
    assert describe_room(RoomPlan(1, "round", 0, 0, 6, 6)) == "round, 30 ft across"
    assert describe_room(RoomPlan(1, "rectangle", 0, 0, 4, 4)) == "20 ft square"
    assert describe_room(RoomPlan(1, "apse", 0, 0, 7, 5, "east")) == "35 × 25 ft, apse to the east"


def test_corridors_vary_and_the_outline_is_no_box():
    plans = [made(*case) for case in CASES if case[0] in (12, 13)]
    lengths = [len(trodden(passage.path)) - 2 for plan in plans for passage in plan.passages]
    assert sum(length >= 4 for length in lengths) > len(lengths) / 4
    assert max(map(lengths.count, lengths)) < len(lengths) / 3

    def emptiest_quarter(plan):
        floor = [square for room in msgspec.to_builtins(plan.rooms) for square in ground(room)]
        width, height = (max(each) for each in zip(*floor, strict=True))
        quarters = [(2 * x > width, 2 * y > height) for x, y in floor]
        return min(quarters.count((x, y)) for x in (False, True) for y in (False, True)) / len(floor)

    assert sum(emptiest_quarter(plan) < 0.15 for plan in plans) >= len(plans) / 2
