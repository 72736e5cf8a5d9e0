import re

import pikepdf
import pytest
from dungeon.sites import loaded, raw, site

from hackpress import load, render, save
from hackpress.jobs.rendering import with_layout
from hackpress.kinds import KINDS
from hackpress.model.document import Options
from hackpress.publish.settings import resolve_print_settings
from hackpress.views.dungeon import dungeon_key
from support import VARIANTS, pages, run, squeezed

KIND = KINDS["dungeon"]


def planned(dungeon, paper):
    setting = resolve_print_settings(Options(paper=paper), ("sheet",), "poker")
    (only,) = KIND.page_runs(dungeon, setting, KIND.imprint(dungeon))
    return only.units[0](0)


@pytest.mark.parametrize("level", [1, 10])
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_twelve_rooms_take_one_spread(variant, level):
    for paper in ("a4", "letter"):
        faces = planned(site(f"{variant}{level}8", variant, level=level), paper)
        assert [bool(face.about["map"]) for face in faces] == [True, False]
        assert min(frame.size for face in faces for frame in face.frames) >= 8


def test_the_pdf_has_every_line_of_the_key():
    dungeon = site("hammer-hack108", "hammer-hack", level=10)
    printed = pages(render(dungeon, "pdf", paper="letter"))
    assert len(printed) == 2
    for section in (section for block in dungeon_key(dungeon).blocks for section in block):
        for text in (section.title, *(line.lead + line.text for line in section.lines)):
            assert squeezed(text) in squeezed(" ".join(printed))


@pytest.mark.slow
def test_a_large_site_has_every_room_on_a_tile_and_in_the_key():
    faces = planned(site("e", "black-hack", rooms=100), "a4")
    tiles = [face.about["map"]["svg"] for face in faces if face.about["map"]]
    titles = [part.title for face in faces for frame in face.frames for part in frame.sections]
    assert len(tiles) > 1
    assert {int(number) for number in re.findall(r">(\d+)</text>", "".join(tiles))} == set(range(1, 101))
    assert {int(title.split(".")[0]) for title in titles if title[:1].isdigit()} == set(range(1, 101))


def test_markdown_links_to_the_map_beside_it(tmp_path):
    assert run("dungeon", "--seed", "a", "-o", tmp_path / "a.md", "-o", tmp_path / "a.json").code == 0
    (name,) = re.findall(r"!\[Map\]\((.+)\)", (tmp_path / "a.md").read_text())
    assert (tmp_path / name).read_text().startswith("<svg ")
    assert load(tmp_path / "a.json").is_untouched()
    assert run("render", tmp_path / "a.json", "-o", "-").out == (tmp_path / "a.md").read_text()
    assert run("reroll", tmp_path / "a.json", "room", "--index", 2, "-o", tmp_path / "b.json").code == 0
    assert load(tmp_path / "b.json").map == site().map


@pytest.mark.slow
def test_the_players_map_is_the_same_whatever_the_secrets_are(tmp_path):
    secret, bare = site("quiet-seed"), raw(site("quiet-seed"))
    assert {"secret", "stuck"} <= {way.door for way in secret.map.passages}
    bare = {key: bare[key] for key in ("format", "kind", "variant", "name", "map", "rules")}
    bare["map"]["passages"] = [
        way | {"door": "none" if way["door"] == "none" else "open"}
        for way in bare["map"]["passages"]
        if way["door"] != "secret"
    ]
    one, other = (with_layout(each, {"player_map": True}) for each in (secret, loaded(bare)))
    assert KIND.pictures(one) == KIND.pictures(other) != KIND.pictures(secret)
    for form in ("md", "html"):
        assert render(one, form) == render(other, form)
    (svg,) = KIND.pictures(one).values()
    assert set(re.findall(r">([^<]+)</text>", svg.decode())) == {
        "North",
        "10 ft",
        "Entrance",
        "Stairs down",
        "Door",
    }
    path = save(one, tmp_path / "map.pdf")
    (text,) = pages(path)
    assert secret.seed not in text and re.findall(r"\d+", text) == ["10"]
    with pikepdf.open(path) as pdf:
        assert [item.title for item in pdf.open_outline().root] == [secret.name]
