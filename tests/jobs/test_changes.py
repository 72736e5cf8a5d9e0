"""Rerolls, new levels and newcomers, on files that a GM has edited."""

import pytest
from rolling.test_characters import assert_playable
from rules.games import SHOPPERS, VARIANTS, data, game, opened, text

import hackpress
from hackpress import add_characters
from support import slow_but

DETAILS = {"background", "look", "habit", "want", "trinket"}
# What must change, then what may follow from it.
CHANGES = {
    "name": ({"name"}, {"bond", "bonded_to"}),
    "stats": ({"stats", "rolled"}, {"gear", "coins", "values"}),
    "class": (
        set(),
        {"class", "calling", "specialties", "stats", "values", "features", "spells", "gear", "coins"},
    ),
    "gear": ({"gear"}, {"coins"}),
    "spells": (set(), {"spells"}),
    "details": (DETAILS, {"features", "gear", "coins"}),
}
RING = {"id": "", "name": "Ring of the miller", "kind": "gear", "quantity": 1, "paid": 0, "magic": True}


def party(variant="black-hack", **wishes):
    return data(hackpress.roll_party(game(variant), seed="amend", **wishes))


def rerolled(raw, part, **wishes):
    return data(hackpress.reroll(opened(raw), part, rules=game(raw["variant"]), **wishes))


def changed(old, new):
    return {key for key in {*old, *new} if old.get(key) != new.get(key)} - {"rerolls"}


@pytest.mark.filterwarnings("ignore:Nothing changed")
@pytest.mark.parametrize("part", CHANGES)
@pytest.mark.parametrize("variant", slow_but(SHOPPERS, "black-hack", "grimmer-hack"))
def test_a_reroll_changes_its_part_and_leaves_a_playable_character(variant, part):
    must, may = CHANGES[part]
    for level in (1, 4):
        raw = party(variant, count=15, level=level)
        for old, new in zip(raw["characters"], rerolled(raw, part)["characters"], strict=True):
            assert must <= changed(old, new) <= must | may
            assert_playable(new, new=False)
            if part == "class":
                assert changed(old, new) & {"class", "specialties"}
            if part == "spells":
                assert bool(old["spells"]) == ("spells" in changed(old, new))
            if part == "stats":
                assert old["values"].get("hp") == new["values"].get("hp")


@pytest.mark.parametrize("variant", VARIANTS[:3])
@pytest.mark.slow
def test_a_character_who_turns_out_weak_keeps_the_necessities(variant):
    raw = data(hackpress.roll_characters(game(variant), seed="weak", count=400, stats=[18] * 6))
    weaker = rerolled(raw, "stats")["characters"]
    assert min(each["stats"]["STR"] for each in weaker) <= 4
    for each in weaker:
        assert_playable(each, new=False)


@pytest.mark.parametrize("part", CHANGES)
def test_hand_edits_outside_the_part_stay(part):
    raw = party(classes=["cleric"], count=2, level=2)
    edited = raw["characters"][0]
    edited |= {"name": "Mine", "notes": "Owes Odo 5", "player": "Kim", "look": "Singed", "deity": "Owl"}
    edited["gear"][0]["name"] = "Grandmother’s mace"
    edited["gear"].append(RING)
    edited["spells"].append({"name": "Own Prayer", "level": 1, "text": "Mine."})
    edited["features"].append({"name": "Cursed", "text": "By an owl."})
    edited["values"]["hp"], edited["stats"]["CHA"] = 77, 25
    with pytest.warns(hackpress.HackpressWarning, match="deity"):
        new, other = rerolled(raw, part, indexes=[1])["characters"]
    assert changed(raw["characters"][1], other) == ({"bond", "bonded_to"} if part == "name" else set())
    assert (new["notes"], new["player"], new["deity"]) == ("Owes Odo 5", "Kim", "Owl")
    assert RING in new["gear"] and edited["gear"][0] in new["gear"]
    assert edited["spells"][-1] in new["spells"] and edited["features"][-1] in new["features"]
    kept = {"name": new["name"] == "Mine", "details": new["look"] == "Singed"}
    kept |= {"class": new["values"]["hp"] == 77, "stats": new["stats"]["CHA"] == 25}
    assert kept == {each: each != part for each in kept}


def test_all_keeps_only_the_level_and_the_players_own_fields():
    raw = party(count=1, level=5)
    raw["characters"][0] |= {"notes": "Late", "player": "Kim"}
    new = rerolled(raw, "all", to_class="cleric")["characters"][0]
    assert (new["class"], new["level"], new["notes"], new["player"]) == ("cleric", 5, "Late", "Kim")
    assert {"name", "stats", "gear", *DETAILS} <= changed(raw["characters"][0], new)


def test_a_reroll_is_repeatable_moves_on_and_survives_reordering():
    raw = party()
    once = rerolled(raw, "stats")
    assert once == rerolled(raw, "stats") != rerolled(once, "stats")
    raw["characters"] = raw["characters"][:1:-1]
    assert rerolled(raw, "stats")["characters"] == once["characters"][:1:-1]


HOSTILE = ("Attack", "Capture", "Kill", "Hostile")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("part", ["reaction", "loot", "creature", "all"])
def test_a_reroll_of_an_encounter(variant, part):
    raw = data(hackpress.roll_encounters(game(variant), seed="again", count=24, level=3, habitat="forest"))
    for each in raw["encounters"]:
        each |= {"notes": "By the ford", "sign": "A smell"}
    for old, new in zip(raw["encounters"], rerolled(raw, part)["encounters"], strict=True):
        assert (new["notes"], new["habitat"], new["level"]) == ("By the ford", "forest", 3)
        if part in ("reaction", "loot"):
            # A want at the party's expense goes with its hostile reaction.
            follows = {"wants"} if old["reaction"] and old["reaction"][-1]["name"] in HOSTILE else set()
            assert changed(old, new) - follows == ({part} if old["kind"] == "creature" else set())
        else:
            assert new["name"] != old["name"]
        if part == "creature" and old["kind"] == "creature":
            assert new["kind"] == "creature" and new["reaction"][0]["roll"] == old["reaction"][0]["roll"]


def test_a_new_reaction_speaks_of_the_creature_as_the_gm_renamed_it():
    raw = data(hackpress.roll_encounters(game(), seed="named", creature="goblin", count=8))
    for each in raw["encounters"]:
        each["name"] = "Mudlark"
    said = str([each["reaction"] for each in rerolled(raw, "reaction")["encounters"]])
    assert "mudlark" in said and "goblin" not in said


def test_a_reroll_of_a_hoard_and_of_a_handout():
    raw = data(hackpress.roll_loot(game(), seed="again", count=3))
    new = rerolled(raw, "loot", indexes=[2])["hoards"]
    assert [one == other for one, other in zip(raw["hoards"], new, strict=True)] == [True, False, True]
    raw = data(hackpress.roll_handout(game(), seed="again"))
    for part in ("hoards", "names", "hirelings"):
        assert changed(raw, rerolled(raw, part)) == {part}
    assert changed(raw, rerolled(raw, "all")) == {"encounters", "hoards", "names", "hirelings"}


@pytest.mark.parametrize(
    ("part", "wishes", "cause"),
    [
        ("nam", {}, "'name'"),
        ("name", {"indexes": [5]}, "from 1 to 4"),
        ("name", {"to_class": "thief"}, "--class goes"),
    ],
)
def test_a_bad_reroll_is_refused(part, wishes, cause):
    with pytest.raises(hackpress.OptionError, match=cause):
        rerolled(party(), part, **wishes)


@pytest.mark.parametrize("variant", VARIANTS)
def test_levelling_to_n_equals_rolling_at_n(variant):
    first = party(variant, count=5)
    raw = first
    for level in range(2, 11):
        raw = data(hackpress.level_up(opened(raw), rules=game(variant))[0])
        rolled = party(variant, count=5, level=level)
        for start, one, other in zip(*(each["characters"] for each in (first, raw, rolled)), strict=True):
            assert changed(one, other) <= {"purse", "coins", "gear"}
            assert not changed(start, one) & {"purse", "coins", "gear"}
    with pytest.raises(hackpress.HackpressError, match="level 10 is the last"):
        hackpress.level_up(opened(raw))


def test_a_new_level_builds_on_what_the_file_says_and_reports_it():
    raw = party(classes=["thief"], count=2)
    raw["characters"][0]["values"]["hp"], raw["characters"][0]["stats"]["STR"] = 50, 20
    raw["rules"]["classes"]["thief"]["hit_die"] = "d4+100"
    document, report = hackpress.level_up(opened(raw), indexes=[1])
    new, other = data(document)["characters"]
    assert 151 <= new["values"]["hp"] <= 154 and new["stats"]["STR"] == 20
    assert other == raw["characters"][1]
    assert f"HP 50 to {new['values']['hp']}" in report[0] and "STR stays 20" in report[0]


def test_a_class_that_the_gm_made_up_still_gains_a_level():
    raw = party(count=1)
    raw["characters"][0]["class"] = "druid"
    document, report = hackpress.level_up(opened(raw))
    assert document.characters[0].level == 2 and "by hand" in report[0] and "None" not in report[0]


def test_a_replacement_has_the_partys_level_and_its_missing_class():
    raw = party(level=3)
    fallen = raw["characters"].pop(1)
    *kept, newcomer = data(add_characters(opened(raw), game(), seed="amend"))["characters"]
    assert kept == raw["characters"]
    assert (newcomer["class"], newcomer["level"]) == (fallen["class"], 3)
    assert newcomer["seed"] not in [each["seed"] for each in kept]


def test_only_an_untouched_roll_claims_its_seed():
    raw = party()
    assert "--seed amend" in text(opened(raw))
    assert "--seed" not in text(opened(rerolled(raw, "name")))
    raw["characters"][0]["coins"] += 1
    assert "--seed" not in text(opened(raw)) and "amend" in text(opened(raw))
