"""Renaming, rerolling and editing keep every link whole."""

import pytest
from msgspec.structs import replace

from hackpress import (
    HackpressError,
    HackpressWarning,
    OptionError,
    add_npcs,
    drop,
    edit,
    render,
    reroll,
    roll_npcs,
)
from hackpress.chance import Stream
from hackpress.model.links import things_by_id
from regions import check_links, check_region, loaded, prose, raw, region, rules_for, town

PARTS = (
    "n1",
    "n2.secret",
    "n3.tie",
    "p2",
    "s1",
    "s1.job",
    "s2",
    "s3",
    "s3.4",
    "s3.boss",
    "s4",
    "f1",
    "r1",
    "mystery",
)


def small():
    return region(radius=2)


@pytest.mark.slow
def test_a_rename_follows_through_however_it_is_made():
    world = small()
    for key in (world.mystery.culprit, world.mystery.site, "s1", "s3", "p1", "f1"):
        old = things_by_id(world)[key].name
        renamed = edit(world, set={f"{key}.name": "The *Odd* {One}"})
        text = render(renamed, "md")
        assert old.removeprefix("The ") not in text and "he \\*Odd\\* {One}" in text
        assert edit(renamed, set={f"{key}.name": old}) == world
    data = raw(world)
    data["npcs"][0]["name"], data["npcs"][1]["name"] = data["npcs"][1]["name"], data["npcs"][0]["name"]
    check_region(loaded(data))


def test_an_article_takes_the_case_of_its_place_in_the_sentence():
    world = edit(
        small(),
        set={"s1.name": "The Nook", "notes": f"{small().sites[0].name} is near {small().sites[0].name}."},
    )
    assert world.notes == "The Nook is near the Nook."


def test_a_name_that_is_taken_is_refused_and_a_common_word_gets_a_note():
    world = small()
    with pytest.raises(OptionError, match="name of something else"):
        edit(world, set={"n1.name": world.npcs[1].name})
    with pytest.warns(HackpressWarning, match="already stands in the text"):
        edit(edit(world, set={"notes": "Hope is lost."}), set={"n1.name": "Hope"})


@pytest.mark.parametrize("part", PARTS)
def test_a_reroll_keeps_links_notes_and_the_land(part):
    world = edit(
        small(),
        set={f"{key}.notes": f"Mine on {key}." for key in ("n1", "s1", "s3", "s4", "p2", "f1", "mystery")},
    )
    new = reroll(world, part)
    check_region(new)
    assert new != world and new.hexes == world.hexes
    assert prose(new).count("Mine on") == 7
    gone = {each.name for each in things_by_id(world).values()} - set(new.names_in_text.values())
    assert not [name for name in gone if name.removeprefix("The ") in prose(new)]


def test_a_reroll_leaves_unrelated_parts_alone():
    world = small()
    new = reroll(world, "n1.want")
    assert replace(new, npcs=new.npcs[1:]) == replace(world, npcs=world.npcs[1:])
    landmark = world.sites[-1]
    new = reroll(world, landmark.hex)
    assert new.sites[-1].text != landmark.text and (new.travel, new.npcs) == (world.travel, world.npcs)
    assert [each.dungeon for each in new.sites] == [each.dungeon for each in world.sites]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_any_run_of_rerolls_keeps_the_invariants(seed):
    world, stream = region(seed, radius=2), Stream(seed)
    for _ in range(12):
        world = reroll(
            world, stream.pick([*things_by_id(world), *PARTS, "npcs", "factions", "rumors", "all"])
        )
        check_region(world)


@pytest.mark.slow
def test_what_is_locked_outlasts_a_reroll_of_all_that_holds_it():
    world = edit(small(), lock=["n1.secret", "n2.name", "p3", "s1.trouble", "s3.2", "f2", "travel.road"])
    new = reroll(world, "all")
    check_region(new)
    assert (new.npcs[0].secret, new.npcs[1].name) == (world.npcs[0].secret, world.npcs[1].name)
    assert new.npcs[0].want != world.npcs[0].want and new.sites[0].name != world.sites[0].name
    assert (
        new.sites[0].places[2] == world.sites[0].places[2] and new.factions[1].name == world.factions[1].name
    )
    assert new.sites[2].dungeon.rooms[1] == world.sites[2].dungeon.rooms[1]
    assert new.travel[0] == world.travel[0] and new.travel[1] != world.travel[1]
    with pytest.warns(HackpressWarning) as notes:
        assert reroll(world, "f2") == world
    assert "is locked" in str(notes[0].message)
    assert edit(world, unlock=["all"]).locked_parts == ()


def test_a_thing_is_known_by_its_name_hex_id_or_number():
    world = small()
    site, npc = world.sites[3], world.npcs[2]
    assert reroll(world, site.name) == reroll(world, site.hex) == reroll(world, "site", indexes=[4])
    assert reroll(world, f"{npc.name}.secret") == reroll(world, "secret", indexes=[3])
    ways = (f"{npc.name}.want", "n3.want", "npcs[2].want")
    assert len({edit(world, set={key: "Peace."}).npcs[2].want for key in ways}) == 1
    with pytest.raises(OptionError, match="nothing named 'zzz'"):
        reroll(world, "zzz")


def test_an_edit_of_a_creature_brings_its_health_along():
    world = edit(small(), set={"s4.encounter.number": 7, "s3.dungeon.rooms.0.creature": "wolf"})
    assert len(world.sites[3].encounter.hp) == 7 and world.sites[2].dungeon.rooms[0].encounter.name == "Wolf"


@pytest.mark.parametrize(
    "part", ["all", "name", "trouble", "job", "rumors", "shortage", "npc", "place", "secret"]
)
def test_a_lone_town_is_rerolled_as_one_in_a_region_is(part):
    new = reroll(town(), part)
    check_links(new)
    assert new != town() and new.about.exits == town().about.exits


def test_a_lone_towns_keys_are_those_of_its_file():
    new = edit(town(), set={"name": "Nook End", "trouble.text": "Moles.", "places[0].name": "The Mole"})
    new = edit(new, indexes=[2], set={"name": "Oda Marsh"})
    check_links(new)
    assert (new.name, new.about.trouble.text, new.places[0].name, new.npcs[1].name) == (
        "Nook End",
        "Moles.",
        "The Mole",
        "Oda Marsh",
    )
    data = raw(new)
    data["places"][1]["keeper"] = "n99"
    with pytest.raises(HackpressError, match=r"json: places\[1\].keeper: there is no person 'n99'"):
        loaded(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data["npcs"].pop(0), "there is no person 'n1'"),
        (lambda data: data["sites"][4].update(hex="9999"), "there is no hex '9999'"),
        (lambda data: data["sites"][0]["places"].pop(), "the plan numbers"),
        (lambda data: data["factions"][0].update(id="n1"), "is taken"),
        (lambda data: data["mystery"]["conclusions"][0]["clues"][0].update(room=77), "has no room 77"),
        (lambda data: data["sites"][2]["dungeon"]["rooms"][0].update(exits=[]), "a passage joins"),
        (lambda data: data.update(hexes=[]), "the list is empty"),
    ],
)
def test_a_broken_link_in_a_file_is_named(change, message):
    data = raw(small())
    change(data)
    with pytest.raises(HackpressError, match=message):
        loaded(data)


def test_people_are_added_dropped_renamed_and_rerolled_with_their_ties():
    people = add_npcs(roll_npcs(rules_for(), seed="a", count=2), count=2, seed="b")
    assert [each.id for each in people.npcs] == ["n1", "n2", "n3", "n4"]
    assert "Oda Marsh" in edit(people, indexes=[1], set={"name": "Oda Marsh"}).npcs[1].ties[0].text
    new = reroll(edit(people, indexes=[1], lock=["want"]), "all", indexes=[1])
    assert new.npcs[0].want == people.npcs[0].want and new.npcs[0].name != people.npcs[0].name
    assert new.npcs[0].name in new.npcs[1].ties[0].text and new.npcs[2:] == people.npcs[2:]
    left = drop(people, indexes=[1])
    assert loaded(raw(left)).npcs[0].ties[0].text == people.npcs[1].ties[0].text


def test_a_person_who_is_typed_in_without_a_site_joins_a_town_and_is_refused_by_a_region():
    stranger = {"id": "n99", "name": "Odo Newcome", "trade": "spy", "age": "old", "want": "", "secret": ""}
    data = raw(town())
    data["npcs"].append(stranger)
    assert "Odo Newcome" in render(loaded(data), "md")
    data = raw(small())
    data["npcs"].append(stranger)
    with pytest.raises(HackpressError, match="Odo Newcome has no site"):
        loaded(data)
