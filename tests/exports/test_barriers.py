"""A tabletop's walls and doors, checked by walking the map."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import dist, floor
from typing import get_args

import pytest
from msgspec.structs import replace

from hackpress.chance import Stream
from hackpress.maps import Door, lay_out
from hackpress.maps.barriers import barriers, segments
from hackpress.maps.furniture import label_spots
from hackpress.maps.geometry import bounds
from hackpress.maps.plan import direction, moved, path_squares, room_distances
from hackpress.maps.walls import door_place


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) > 0


class Lines:
    def __init__(self, lines):
        self.near = defaultdict(set)
        for line in lines:
            left, top, right, bottom = map(floor, bounds(line, 0.01))
            for x in range(left, right + 1):
                for y in range(top, bottom + 1):
                    self.near[x, y].add(line)

    def between(self, one, other):
        """The lines that are crossed in a step to the next square. It starts off center, where no door is."""
        a, b = ((x + 0.513, y + 0.507) for x, y in (one, other))
        return {
            (c, d)
            for c, d in self.near[one] | self.near[other]
            if turn(a, b, c) != turn(a, b, d) and turn(c, d, a) != turn(c, d, b)
        }

    def reach(self, start, box):
        found, queue = {start}, [start]
        for x, y in queue:
            assert box[0] <= x <= box[2] and box[1] <= y <= box[3], "there is a way out into the rock"
            for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if square not in found and not self.between((x, y), square):
                    found.add(square)
                    queue.append(square)
        return found


def check(plan):
    walls, doors = barriers(plan)
    state_of = {door.ends: door.state for door in doors}
    stone, leaves, both = Lines(segments(walls)), Lines(state_of), Lines([*segments(walls), *state_of])
    corners = Counter(point for ends in segments(walls) for point in ends)
    assert all(count > 1 for count in corners.values()), "a wall has a loose end"
    assert all(end in corners for ends in state_of for end in ends), "a door does not touch the wall"
    assert all(0.6 < dist(*ends) < 2.5 for ends in state_of)  # A secret one may follow a cave's slant.
    used = set()
    for passage in plan.passages:
        steps = list(pairwise(path_squares(passage.path)))
        assert not any(stone.between(*step) for step in steps), "a wall blocks a passage"
        # A cave's wall may lie beyond the middle of a passage's first square.
        for end, beside in (steps[0], steps[-1][::-1]):
            steps.append((end, moved(end, direction(beside, end))))
        met = [ends for step in steps for ends in leaves.between(*step)]
        assert all(state_of[ends] == passage.door for ends in met)
        assert len(met) in {"none": (0,), "secret": (1, 2)}.get(passage.door, (1,))
        if passage.door not in ("none", "secret"):
            middle = [(a + b) / 2 for a, b in zip(*met[0], strict=True)]
            assert dist(middle, door_place(passage)[0]) < 0.3, "a door is not where it is drawn"
        used.update(met)
    assert used == state_of.keys()
    spots = {room.id: tuple(map(floor, label_spots(room)[0])) for room in plan.rooms}
    open_ways = [passage.rooms for passage in plan.passages if passage.door == "none"]
    box = bounds(corners)
    for room, spot in spots.items():
        reached = both.reach(spot, (box[0] - 1, box[1] - 1, box[2], box[3]))
        assert {each for each in spots if spots[each] in reached} == room_distances(room, open_ways).keys()


def check_seed(seed):
    plan = lay_out(4 + seed % 14, Stream("walls", seed), cave_percent=seed % 3 * 50)
    check(plan)
    stream, states = Stream("doors", seed), get_args(Door)  # A GM may put any door anywhere.
    edited = (replace(each, door=states[stream.die(len(states)) - 1]) for each in plan.passages)
    check(replace(plan, passages=tuple(edited)))


@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 50), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_each_room_is_closed_and_each_door_is_in_a_gap(seeds):
    for seed in seeds:
        check_seed(seed)
