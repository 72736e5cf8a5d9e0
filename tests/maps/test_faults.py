from typing import get_args
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from hackpress.chance import Stream
from hackpress.errors import HackpressError
from hackpress.maps import Passage, Plan, RoomPlan, Stairs, all_faults, draw
from hackpress.maps.plan import Furniture, Shape, Side

ONE, TWO = RoomPlan(1, "rectangle", 0, 0, 5, 5), RoomPlan(2, "round", 8, 0, 5, 5)
WAY = Passage((1, 2), "open", ((4, 2), (8, 2)))
PLAN = Plan((ONE, TWO), (WAY,), Stairs(1, 0, 2, "west"))


def room(**changes):
    return replace(PLAN, rooms=(ONE, replace(TWO, **changes)))


def passage(**changes):
    return replace(PLAN, passages=(replace(WAY, **changes),))


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (replace(PLAN, rooms=()), "from 1 to 100 rooms"),
        (replace(PLAN, passages=(WAY,) * 401), "at most 400 passages"),
        (replace(PLAN, passages=(WAY, WAY)), "shares a doorway"),
        (replace(PLAN, stairs=Stairs(7, 0, 0, "north")), "no room 7 for the stairway"),
        (replace(PLAN, entrance=Stairs(1, 2, 2, "west")), "the entrance must leave room 1"),
        (replace(PLAN, rooms=(ONE, TWO, RoomPlan(3, "rectangle", 5, 1, 2, 3))), "room 2 runs into room 3"),
        (room(id=1), "More than one room has the id 1"),
        (room(shape="blob"), "rooms[1].shape"),
        (room(x=3), "room 2 runs into room 1"),
        (room(x=10**12), "from -200 to 200"),
        (room(width=10**9), "from 3 to 30 squares"),
        (passage(rooms=(1, 9)), "no room 9"),
        (passage(rooms=(1, 1)), "to itself"),
        (passage(path=()), "two or more squares"),
        (passage(path=((4, 2), (8, 3))), "in line with"),
        (passage(path=((4, 2), (10**12, 2))), "at most 200 squares"),
        (passage(path=((4, 0), (8, 0))), "misses the wall of room 2"),
    ],
)
def test_a_plan_that_cannot_be_drawn_is_refused_with_the_reason(plan, fault):
    assert fault in "\n".join(all_faults(plan))
    with pytest.raises(HackpressError) as error:
        draw(plan)
    assert [problem.cause for problem in error.value.details] == all_faults(plan)


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (replace(PLAN, passages=()), "No passage leads from the entrance to room 2"),
        (passage(door="locked", key=2), "lies in room 2, which can't be reached"),
        (passage(door="locked", key=5), "no room 5 for the key"),
    ],
)
def test_a_plan_that_plays_badly_is_named_but_still_drawn(plan, fault):
    (found,) = all_faults(plan)
    assert fault in found
    assert ">2</text>" in draw(plan)


def test_a_gm_may_hide_a_room_or_leave_a_lock_without_a_key():
    assert all_faults(passage(door="secret")) == all_faults(passage(door="locked")) == []


@pytest.mark.slow
def test_any_edit_of_a_room_is_refused_or_drawn():
    stream, drawn = Stream("edits"), 0
    for _ in range(100):
        plan = room(
            shape=stream.pick(get_args(Shape)),
            facing=stream.pick(get_args(Side)),
            furniture=stream.pick(get_args(Furniture)),
            y=stream.between(-2, 2),
            width=stream.between(2, 7),
            height=stream.between(2, 7),
        )
        if all_faults(plan):
            with pytest.raises(HackpressError):
                draw(plan)
        else:
            ElementTree.fromstring(draw(plan, traps=[2]))
            drawn += 1
    assert 20 < drawn < 95
