"""Saved files: old ones open, edited ones print, and broken ones get a clear error."""

import json
import random
import re
import warnings
from pathlib import Path

import pytest
from rules.games import GONE, VARIANTS, data, every_kind, game, mutated, opened, places, text

import hackpress
from support import slow_but

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures" / "format-1").glob("*.json"))
VALUES = (
    GONE,
    None,
    "",
    "x",
    "d1",
    "3d",
    "d66",
    "7",
    0,
    1,
    2,
    -1,
    10**6,
    10**30,
    1.5,
    True,
    [],
    ["x"],
    [0],
    {},
)
CHARACTERS = """
{"format": 1, "kind": "characters", "variant": "black-hack", "modules": [], "seed": "salt-heron-41",
 "characters": [{
   "name": "Ysolde Thatchpenny", "class": "thief", "level": 1,
   "rolled": {"STR": 16, "DEX": 9, "CON": 11, "INT": 13, "WIS": 12, "CHA": 7},
   "stats":  {"STR": 9, "DEX": 16, "CON": 11, "INT": 13, "WIS": 12, "CHA": 7},
   "values": {"hp": 8, "damage": "d6", "unarmed": "d4"},
   "features": [{"id": "sneak-attack", "name": "From behind", "text": "..."}],
   "spells": [{"name": "Sleep", "level": 1, "text": "..."}],
   "specialties": [{"name": "Dueling", "stat": "CS", "level": 1}],
   "purse": 110, "coins": 108,
   "gear": [{"id": "dagger", "name": "Dagger", "kind": "weapon", "hands": 1, "quantity": 1, "paid": 0},
            {"id": "oil", "name": "Flask of oil", "kind": "gear", "quantity": 1, "paid": 2,
             "usage_die": "d6"}]}]}
"""
ENCOUNTERS = """
{"format": 1, "kind": "encounters", "variant": "black-hack", "modules": [], "seed": "...",
 "encounters": [{"kind": "creature", "creature": "ghoul", "name": "Ghoul", "hd": 2, "number": 3,
   "hp": [9, 12, 5],
   "reaction": [{"roll": 6, "text": "..."}, {"roll": 3, "text": "..."}],
   "loot": {"coins": 21, "items": [{"name": "Signet ring", "value": 30}]}}]}
"""


def written(tmp_path, content):
    path = tmp_path / "saved.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_there_is_a_fixture_of_each_kind():
    kinds = {json.loads(path.read_bytes())["kind"] for path in FIXTURES}
    assert kinds == {"characters", "encounters", "hoards", "handout", "tables", "dungeon"}


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_every_file_of_format_1_opens_and_renders(path):
    raw, document = json.loads(path.read_bytes()), hackpress.load(path)
    entries = next(raw[key] for key in (raw["kind"], "encounters", "rooms") if isinstance(raw.get(key), list))
    names = [each.get("name") or each["items"][0]["name"] for each in entries]
    assert names and all(name in text(document) for name in names)
    assert opened(data(document)) == document
    assert not raw.get("folders")


@pytest.mark.parametrize("variant", VARIANTS)
def test_saving_and_loading_loses_nothing(variant, tmp_path):
    for place, document in enumerate(every_kind(game(variant))):
        loaded = hackpress.load(hackpress.save(document, tmp_path / f"{place}.json"))
        assert loaded == document and text(loaded) == text(document)


def test_a_character_file_written_by_hand(tmp_path):
    party = hackpress.load(written(tmp_path, CHARACTERS))
    assert all(
        words in text(party)
        for words in ("Ysolde Thatchpenny", "under STR 9", "2 of 9 slots", "Sleep", "108")
    )
    assert hackpress.level_up(party)[0].characters[0].values.hp > 8
    for part in ("name", "stats", "class", "gear", "spells", "details", "all"):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", hackpress.HackpressWarning)
            assert (hackpress.reroll(party, part).characters[0].name == "Ysolde Thatchpenny") == (
                part not in ("name", "all")
            )


def test_an_encounter_file_written_by_hand(tmp_path):
    met = hackpress.load(written(tmp_path, ENCOUNTERS))
    assert all(
        words in text(met)
        for words in ("Ghoul ×3", "HD 2 · AP 1", "[9] [12] [5]", "21 coins", "signet ring (30)")
    )
    for part in ("creature", "reaction", "loot", "all"):
        assert hackpress.reroll(met, part).encounters != met.encounters


def test_what_follows_from_an_edit_is_derived_afresh():
    raw = json.loads(CHARACTERS)
    raw["characters"][0]["stats"]["STR"] = 25
    raw["characters"][0] |= {"player": "Kim", "notes": "Owes the ferryman"}
    assert all(
        words in text(opened(raw)) for words in ("under STR 25", "2 of 25 slots", "Kim", "Owes the ferryman")
    )


def test_keys_that_a_gm_adds_are_kept():
    raw = json.loads(CHARACTERS) | {"campaign": "Salt"}
    raw["characters"][0]["gear"][0]["engraving"] = ["For", "Odo"]
    with pytest.warns(hackpress.HackpressWarning, match="kept but not used"):
        again = data(opened(raw))
    assert (again["campaign"], again["characters"][0]["gear"][0]["engraving"]) == ("Salt", ["For", "Odo"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    path = written(tmp_path, CHARACTERS.replace("\n", "\r\n").encode(encoding))
    assert hackpress.load(path) == opened(json.loads(CHARACTERS))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CHARACTERS.replace('"format": 1', '"format": 2'), "format 2.*up to format 1.*Upgrade"),
        (CHARACTERS[:300], r"line \d+.*cut off"),
        (CHARACTERS.replace('"thief",', '"thief"'), "line 4.*comma"),
        ("", "empty"),
        ("[1]", "not a file that hackpress saved"),
        (CHARACTERS.replace('"kind": "characters"', '"kind": "character"'), "Did you mean 'characters'"),
        (ENCOUNTERS.replace('"hd": 2,', ""), "'hd' is missing"),
    ],
    ids=["newer", "cut-off", "comma", "empty", "other", "kind", "hd"],
)
def test_a_broken_file_is_refused_by_name(tmp_path, content, cause):
    path = written(tmp_path, content)
    with pytest.raises(hackpress.HackpressError, match=f"{re.escape(str(path))}: .*{cause}"):
        hackpress.load(path)


def test_all_faults_of_a_file_come_together():
    raw = json.loads(CHARACTERS)
    raw["characters"][0] |= {"level": 0, "coins": "many", "values": {"damage": "3d"}}
    with pytest.raises(hackpress.HackpressError) as caught:
        opened(raw)
    at = {each.split(": ")[1] for each in caught.value.problems}
    assert at == {"characters[0].level", "characters[0].coins", "characters[0].values.damage"}


def use(raw, place, value):
    """Whether the changed file opens. If it does, it prints, and changing it ends in a file that opens."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", hackpress.HackpressWarning)
        rules = game(raw["variant"], *raw["modules"])
        try:
            document = opened(mutated(raw, place, value))
            assert text(document)
        except hackpress.HackpressError:
            return False
        assert text(opened(data(document))) == text(document)
        parts = {
            "characters": ("class", "stats", "gear", "level"),
            "encounters": ("reaction", "loot", "creature"),
        }
        for part in parts.get(raw["kind"], ("all",)):
            try:
                if part == "level":
                    changed = hackpress.level_up(document, rules=rules)[0]
                else:
                    changed = hackpress.reroll(document, part, rules=rules)
            except hackpress.HackpressError:
                continue
            assert text(opened(data(changed)))
    return True


@pytest.mark.parametrize("path", slow_but(FIXTURES), ids=lambda path: path.name)
def test_any_one_change_gives_a_document_or_a_clean_error(path):
    raw, chance = json.loads(path.read_bytes()), random.Random(path.name)
    results = [place for place in places(raw) if place[0] != "rules"]
    rules = [place for place in places(raw) if place[0] == "rules"]
    chosen = [*chance.choices(results, k=16), *chance.choices(rules, k=6)]
    assert {use(raw, place, chance.choice(VALUES)) for place in chosen} == {True, False}


def test_no_public_name_is_hidden_by_a_module_of_that_name():
    assert [name for name in hackpress.__all__ if not callable(getattr(hackpress, name))] == ["__version__"]
