import pytest
from dungeon.sites import loaded, raw, rules_for, site

from hackpress import HackpressError, HackpressWarning, render, reroll
from hackpress.jobs.rendering import with_layout
from hackpress.views.dungeon import dungeon_map
from support import pages


def whole_map(dungeon, player=False):
    return dungeon_map(with_layout(dungeon, {"player_map": player})).draw_whole()


def first_exit(data, door):
    return next((room, way) for room in data["rooms"] for way in room["exits"] if way["door"] == door)


def test_a_door_changed_on_one_side_changes_on_both_and_on_the_map():
    data = raw(site())
    room, way = first_exit(data, "secret")
    way["door"] = "locked"
    dungeon = loaded(data)
    text = render(dungeon, "md")
    assert all(f"locked door to {to} (no key)" in text for to in (room["id"], way["to"]))
    assert whole_map(dungeon, player=True) != whole_map(site(), player=True)
    assert "--seed" not in text


def test_a_door_changed_on_the_map_alone_gets_a_note():
    data = raw(site())
    next(way for way in data["map"]["passages"] if way["door"] == "open")["door"] = "secret"
    with pytest.warns(HackpressWarning, match="exits count"):
        assert whole_map(loaded(data)) == whole_map(site())


def test_a_moved_key_is_followed():
    data = raw(site(rooms=40, level=3))
    data["rooms"][0]["keys"] = next(room for room in data["rooms"][1:] if "keys" in room).pop("keys")
    assert "(key in 1)" in render(loaded(data), "md")


def test_rooms_may_be_moved_or_deleted_and_an_index_stays_a_rooms_number():
    data = raw(site())
    data["rooms"] = data["rooms"][:0:-1]
    dungeon = loaded(data)
    again = reroll(dungeon, "room", indexes=[2], rules=rules_for("black-hack"))
    assert [new.id for old, new in zip(dungeon.rooms, again.rooms, strict=True) if old != new] == [2]
    assert "## 1\\." not in render(reroll(dungeon, "stocking", rules=rules_for("black-hack")), "md")


@pytest.mark.slow
def test_a_gms_text_stays_text_and_is_all_printed():
    data, nasty = raw(site(rooms=3)), "<script>x</script> & *[a](b)*"
    data["name"] = data["rooms"][0]["name"] = f"{nasty} " * 3
    data["rooms"][1]["notes"] = "Word " * 3000 + "Lastword"
    data["wandering"][1] = {"kind": "text", "name": "A cold draft"}
    dungeon = loaded(data)
    assert "<script>" not in render(dungeon, "html")
    assert "<script>" not in render(dungeon, "md")
    printed = " ".join(pages(render(dungeon, "pdf")))
    assert printed.count("Word") == 3000
    assert all(text in printed for text in (nasty, "Lastword", "A cold draft"))


def quarrel(data):
    room, way = first_exit(data, "open")
    way["door"] = "stuck"
    next(back for back in data["rooms"][way["to"] - 1]["exits"] if back["to"] == room["id"])["door"] = (
        "locked"
    )


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (
            lambda data: data["rooms"][0]["exits"][0].update(door="ajar"),
            r"exits\[0\].door: 'ajar' is not allowed",
        ),
        (
            lambda data: data["rooms"][0]["exits"].append({"to": 99, "door": "open"}),
            "no passage joins room 1",
        ),
        (lambda data: data["rooms"][0]["exits"].pop(), "a passage joins room 1"),
        (lambda data: data["rooms"][1].update(id=1), "another room has the id 1"),
        (lambda data: data["rooms"][1].update(id=50), "the map has no room 50"),
        (lambda data: data["rooms"][1].update(keys=[{"name": "key", "opens": [1]}]), r"keys\[0\].opens"),
        (lambda data: data["map"]["rooms"][0].update(width=500), "map: Room 1 must be from"),
        (lambda data: data["map"]["passages"][0].update(path=[[1], "x"]), r"map.passages\[0\].path"),
        (lambda data: data["wandering"][0].pop("hd"), r"wandering\[0\]: 'hd' is missing"),
        (lambda data: data.pop("map"), "'map' is missing"),
        (quarrel, "'locked' on one side and 'stuck' on the other"),
    ],
)
def test_a_bad_edit_is_named(edit, cause):
    edit(data := raw(site()))
    with pytest.raises(HackpressError, match=cause):
        loaded(data)
