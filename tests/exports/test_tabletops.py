"""Universal VTT and Foundry's documents, read back from their files."""

import base64
import html
import io
import json
import os
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

import hackpress
from hackpress.kinds.tables import tables_document
from hackpress.maps.plan import without_secrets
from hackpress.reader import parse_tables
from support import run

# What Foundry looks for in each text node.
ENRICHED = re.compile(r"\[\[.*?\]\]|[@&]\w+\[[^\]]+\]")
AWKWARD = "<b>x</b> & [[/r 1d6]] [[[2]]] @UUID[Actor.a]{Bob} &Reference[prone]"


@pytest.fixture(scope="module")
def site():
    return hackpress.roll_dungeon(hackpress.load_rules(), seed="salt-heron-41", rooms=8)


def with_doors(site, *states):
    """The site with its passages' doors edited in the key alone, and no other door."""
    doors = dict(zip((frozenset(each.rooms) for each in site.map.passages), states, strict=False))

    def edited(room):
        exits = (replace(way, door=doors.get(frozenset((room.id, way.to)), "none")) for way in room.exits)
        return replace(room, exits=tuple(exits))

    return replace(site, rooms=tuple(map(edited, site.rooms)))


def foundry(site, dpi=20, **options):
    files = hackpress.render(site, "foundry", dpi=dpi, **options)
    documents = {name.rpartition("-")[2]: json.loads(data) for name, data in files.items() if ".json" in name}
    scene = documents["scene.json"]
    return scene, documents.get("journal.json"), files[scene["background"]["src"]]


def text_nodes(content):
    return [html.unescape(each) for each in re.split(r"<[^>]*>", content)]


def test_universal_vtt_has_what_the_importers_read(site, monkeypatch):
    monkeypatch.delattr("hackpress.publish.engine.load_weasyprint")  # It needs no Pango.
    hackpress.save(with_doors(site, "open", "locked", "stuck"), "site.json")
    assert run("render", "site.json", "--dpi", 50, "-o", "vtt/site.dd2vtt").code == 0
    data = json.loads(Path("vtt/site.dd2vtt").read_text())
    (beside,) = Path("vtt").glob("*.png")
    assert base64.b64decode(data["image"], validate=True) == beside.read_bytes()
    picture, size = Image.open(beside).convert("L"), data["resolution"]["map_size"]
    assert data["format"] == 0.3 and data["lights"] == data["objects_line_of_sight"] == []
    assert data["resolution"] == {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": 50}
    assert picture.size == (size["x"] * 50, size["y"] * 50)
    assert len(data["portals"]) == 3
    for portal in data["portals"]:
        one, other = portal["bounds"]
        assert portal["closed"] is True and portal["freestanding"] is False
        assert portal["rotation"] == (1.570796 if one["x"] == other["x"] else 0)
        assert portal["position"] == pytest.approx({key: (one[key] + other[key]) / 2 for key in "xy"})
    unlined = [
        (a, b)
        for line in data["line_of_sight"]
        for a, b in pairwise(line)
        if picture.getpixel(tuple(int((a[key] * 0.8 + b[key] * 0.2) * 50) for key in "xy")) > 60
    ]
    assert len(unlined) == 1  # Each wall is drawn, but for the one that closes the entrance.


def test_a_scene_keeps_the_doors_as_they_were_edited(site):
    scene, _, png = foundry(with_doors(site, "locked", "stuck", "open", "secret"), dpi=50)
    picture = Image.open(io.BytesIO(png)).convert("L")
    assert (scene["width"], scene["height"]) == picture.size
    assert (scene["padding"], scene["grid"]["size"], scene["_stats"]) == (0, 50, {"coreVersion": "12.331"})
    doors = Counter((wall["door"], wall["ds"]) for wall in scene["walls"] if wall["door"])
    assert doors.pop((2, 0)) in (1, 2) and doors == {(1, 2): 1, (1, 0): 2}
    ends = Counter(tuple(wall["c"][at : at + 2]) for wall in scene["walls"] for at in (0, 2))
    assert min(ends.values()) > 1 and all(type(each) is int for end in ends for each in end)
    for wall in (each for each in scene["walls"] if each["door"]):
        x1, y1, x2, y2 = wall["c"]
        # A secret door is drawn as wall, and no other is filled in as locked or stuck.
        assert picture.getpixel(((x1 + x2) // 2, (y1 + y2) // 2)) == (0 if wall["door"] == 2 else 255)
    assert [(each["text"], each["hidden"]) for each in scene["drawings"]] == [
        (str(room.id), True) for room in site.map.rooms
    ]
    ids = [each["_id"] for each in scene["walls"]]
    assert len(set(ids)) == len(ids) and all(re.fullmatch("[0-9a-z]{16}", each) for each in ids)


def test_the_picture_tells_nothing_that_the_gm_knows(site):
    trapped = replace(site, rooms=tuple(replace(room, contents="trap") for room in site.rooms))
    assert foundry(with_doors(trapped, "locked", "stuck"))[2] == foundry(with_doors(site, "open", "open"))[2]


def test_the_players_scene_has_no_secrets_and_no_key(site):
    assert without_secrets(site.map).passages != site.map.passages
    scene, journal, _ = foundry(site, player_map=True)
    assert journal is None and scene["drawings"] == []
    assert {(wall["door"], wall["ds"]) for wall in scene["walls"]} == {(0, 0), (1, 0)}


def test_the_journal_has_the_whole_key_and_users_text_stays_text(site):
    site = hackpress.edit(site, indexes=[2], set={"notes": AWKWARD})
    pages = foundry(site)[1]["pages"]
    assert [page["name"] for page in pages[3:11]] == [f"{room.id}. {room.name}" for room in site.rooms]
    nodes = [node for page in pages for node in text_nodes(page["text"]["content"])]
    assert not any(map(ENRICHED.search, nodes))
    shown = " ".join([*nodes, *(page["name"] for page in pages)]).replace("\u200b", "")
    assert AWKWARD in shown
    key = hackpress.render(site, "md").partition("## The site")[2].rpartition("Exits")[0]
    assert set(re.findall(r"[A-Za-z]{3,}", key)) - set(re.findall(r"[A-Za-z]{3,}", shown)) <= {"amp"}


def roll_table(text):
    Path("mine.md").write_text(text, encoding="utf-8")
    ran = run("tables", "show", "mine.md", "-f", "foundry")
    assert ran.code == 0, ran.err
    return json.loads(ran.data), *parse_tables(ran.data, "back.json").tables


@pytest.mark.parametrize(
    ("die", "rolls", "formula"),
    [
        ("d6", ["1-2", "3-6"], "1d6"),
        ("2d6", ["2-6", "7", "8-12", "13+"], "2d6"),
        ("d66", ["11-26", "31-66"], "1d6 * 10 + 1d6"),
        ("d%", ["01-30", "31-00"], "1d100"),
        ("d20000", ["1-5", "6-20000"], "1d20000"),
        ("2d20kh", ["1-10", "11-20"], "2d20kh1"),
        ("4dF", range(-4, 5), "4d3 - 8"),
    ],
)
def test_a_roll_table_keeps_its_odds(die, rolls, formula):
    text = f"# Fen\n\n| {die} | Sight |\n|-|-|\n" + "".join(f"| {each} | Bog {each} |\n" for each in rolls)
    data, back = roll_table(text)
    (mine,) = parse_tables(text.encode(), "mine.md").tables
    assert (data["name"], data["formula"], len(data["results"])) == ("Fen", formula, len(rolls))
    assert back.weights() == mine.weights()
    assert [row.text for row in back.rows] == [row.text for row in mine.rows]


def test_only_a_cell_s_own_dice_are_rolled():
    cells = ["{2d6x10} coins", "[{d6/2}]{ish}", "{table:trinkets}", "1 < 2 & @Actor[a]", "[[Marsh Rat|rats]]"]
    rows = "".join(f"{n},{cell},Wet\n" for n, cell in enumerate(cells, 1))
    Path("mine.csv").write_text(f"d5,Find,Ground\n{rows}")
    results = json.loads(run("tables", "show", "mine.csv", "-f", "foundry").data)["results"]
    nodes = [text_nodes(each["text"]) for each in results]
    found = [each for row in nodes for node in row for each in ENRICHED.findall(node)]
    assert found == ["[[2d6 * 10]]", "[[floor(1d6 / 2)]]"]
    assert [row[0].replace("\u200b", "") for row in nodes[2:]] == ["(roll on trinkets)", cells[3], "rats"]
    assert "]]\u200b]" in nodes[1][0] and all("".join(row[1:]) == "Ground: Wet" for row in nodes)


@pytest.mark.slow
def test_each_of_our_tables_is_read_back():
    rules = hackpress.load_rules()
    document = tables_document(rules, names=rules.tables.in_force())
    for table, data in zip(document.tables, hackpress.render(document, "foundry").values(), strict=True):
        (back,) = parse_tables(data, "back.json").tables
        assert [(row.low, row.high) for row in back.rows] == [(row.low, row.high) for row in table.rows]
        for row, ours in zip(back.rows, table.rows, strict=True):
            assert "{" in ours.text or row.text.startswith(" ".join(ours.text.split()))


def test_foundry_s_json_never_takes_the_place_of_a_saved_roll(site):
    saved = hackpress.save(site, "site.json").read_bytes()
    assert "--force" in run("tables", "show", "trinkets", "-f", "foundry", "-o", "site.json").err
    assert "needs a folder" in run("render", "site.json", "-f", "foundry", "--dpi", 20, "-o", "new.json").err
    assert "needs a folder" in run("tables", "show", "trinkets", "wants", "-f", "foundry").err
    assert os.listdir() == ["site.json"] and Path("site.json").read_bytes() == saved
    assert run("tables", "show", "trinkets", "-f", "foundry", "-o", "table.json").code == 0
    assert "results" in json.loads(Path("table.json").read_text(encoding="utf-8"))
    assert run("render", "site.json", "-f", "foundry", "--dpi", 20, "-o", "vtt", "-o", "copy.json").code == 0
    assert hackpress.load("copy.json").rooms == site.rooms and len(os.listdir("vtt")) == 3


def test_a_kind_names_the_formats_that_it_has():
    loot = hackpress.roll_loot(hackpress.load_rules(), seed="s")
    with pytest.raises(hackpress.OptionError, match=r"no dd2vtt format for loot.*md, html, pdf, json, png\."):
        hackpress.save(loot, "loot.dd2vtt")
    hackpress.save(loot, "loot.json")
    ran = run("render", "loot.json", "-f", "foundry", "-f", "md")
    assert ran.code == 2 and "md, html, pdf, json, png." in ran.err and os.listdir() == ["loot.json"]
