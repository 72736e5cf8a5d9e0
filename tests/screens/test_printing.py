import io
import json
import zipfile
from pathlib import Path

import pikepdf
import pytest

from hackpress.jobs.request import Request
from hackpress.jobs.saved_files import to_json
from hackpress.kinds import KINDS, all_commands

ZINE = "---\ntitle: Fen\n---\n\n# Reeds\n\nMud.\n"


def save(command, **given):
    request = Request({"seed": "s", **given})
    Path("roll.json").write_bytes(to_json(request.to_save(request.make(all_commands()[command]))))
    return "roll.json"


def make(app, file_format, indexes=(), **values):
    made = app("print.make", file="roll.json", format=file_format, values=values, indexes=list(indexes))
    return app.made(made["address"])


def test_the_form_has_the_kinds_options_and_starts_from_the_file_and_the_config(app):
    file = save("deck", count=2, flip="short")
    Path("hackpress.toml").write_text('paper = "letter"\nback_offset = [1.5, -2]\n')
    form = app("print.form", file=file)
    declared = {each.name for each in KINDS["encounters"].commands[-1].options if each.is_layout}
    assert {each["name"] for each in form["fields"]} >= declared | {"paper"}
    assert form["values"] == {
        **{"paper": "letter", "layout": "duplex", "card": "poker"},
        **{"flip": "short", "sides": "both", "back_offset": "1.5,-2"},
    }
    assert "--" not in json.dumps(form) and "`" not in json.dumps(form)


@pytest.mark.slow
def test_downloads_follow_the_form_and_leave_the_file_alone(app):
    before = Path(save("deck", count=3, bleed=3.0)).read_bytes()
    values = {"paper": "letter", "bleed": "", "back_offset": "1,1", "layout": "fold"}
    saved = json.loads(make(app, "json", **values).data)
    assert saved["options"] == {"count": 3, "paper": "letter", "layout": "fold"}
    assert len(json.loads(make(app, "json", [2]).data)["encounters"]) == 1
    assert make(app, "html", back_offset="3,0").data != make(app, "html", back_offset="").data
    assert make(app, "html", sides="backs").name == "roll-backs.html"
    assert Path("roll.json").read_bytes() == before
    for name, value in {"bleed": "lots", "card": "huge", "back_offset": "1"}.items():
        refused = app.refused("print.make", file="roll.json", format="pdf", values={name: value})
        assert refused["field"] == name.replace("_", "-")


@pytest.mark.slow
def test_markdown_comes_with_its_pictures(app):
    save("dungeon", rooms=5)
    archive = zipfile.ZipFile(io.BytesIO(make(app, "md").data))
    text, picture = archive.namelist()
    assert picture in archive.read(text).decode() and b"<svg" in archive.read(picture)


@pytest.mark.slow
def test_the_back_offset_is_kept_beside_the_users_own_lines(app):
    Path("hackpress.toml").write_text('# Mine\npaper = "a4"\nback-offset = [\n 1,\n 1]\n')
    app("printer.remember", back_offset="−1.5, 2")
    assert app("print.form", file=save("deck", count=1))["values"]["back_offset"] == "-1.5,2"
    assert Path("hackpress.toml").read_text().startswith('# Mine\npaper = "a4"\n')
    assert app.refused("printer.remember", back_offset="left")["field"] == "back-offset"
    sheet = app("print.calibration", file="roll.json", format="html", values={"back_offset": "-1.5,2"})
    words = app.made(sheet["address"]).data.decode().partition("<header>")[2]
    assert "-1.5,2" in words and "--" not in words
    app("printer.remember", back_offset="")
    assert app("print.form", file="roll.json")["values"]["back_offset"] == "0,0"


@pytest.mark.slow
def test_nothing_outside_the_folder_is_printed(app):
    Path("../secret.md").write_text(ZINE)
    Path("../secret.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    Path("fen.md").write_text(ZINE)
    Path("thief.md").write_text(ZINE + "\n![x](../secret.svg)\n")
    for file, values in (("../secret.md", {}), ("fen.md", {"cover": "../secret.svg"}), ("thief.md", {})):
        assert "outside" in app.refused("print.make_zine", file=file, format="html", values=values)["text"]
    assert "outside" in app.refused("print.form", file="../roll.json")["text"]
    assert b"Reeds" in app.made(app("print.make_zine", file="fen.md", format="md", values={})["address"]).data


@pytest.mark.slow
def test_pdfs_are_laid_out_as_the_form_says(app):
    assert app("printer.check") == {"pdf": True}
    save("deck", count=2)
    with pikepdf.open(io.BytesIO(make(app, "pdf", paper="letter", sides="fronts").data)) as pdf:
        assert [round(float(page.mediabox[2])) for page in pdf.pages] == [612]
    Path("fen.md").write_text(ZINE)
    values = app("print.zine_form", file="fen.md")["values"] | {"paper": "a4", "impose": "booklet"}
    made = app.made(app("print.make_zine", file="fen.md", format="pdf", values=values)["address"])
    with pikepdf.open(io.BytesIO(made.data)) as pdf:
        assert made.name == "fen-booklet.pdf" and round(float(pdf.pages[0].mediabox[2])) == 842


@pytest.mark.slow
def test_a_kind_s_exports_are_offered_and_no_others(app):
    offered = app("print.form", file=save("dungeon", rooms=4))["exports"]
    assert [each["name"] for each in offered] == ["png", "map-png", "svg", "dd2vtt", "foundry"]
    assert make(app, "svg", player_map=True).name == "player-map.svg"
    assert make(app, "json", player_map=True).name == "roll.json"  # It holds the secrets.
    archive = zipfile.ZipFile(io.BytesIO(make(app, "foundry", dpi="20").data))
    scene = json.loads(archive.read("roll-scene.json"))
    assert scene["grid"]["size"] == 20 and scene["background"]["src"] in archive.namelist()
    assert app.refused("print.make", file="roll.json", format="png", values={"dpi": "5"})["field"] == "dpi"
    assert [each["name"] for each in app("print.form", file=save("loot"))["exports"]] == ["png"]
    assert "no svg" in app.refused("print.make", file="roll.json", format="svg", values={})["text"]


@pytest.mark.slow
def test_a_zine_that_is_called_zine_is_downloaded_by_its_folder_s_name(app):
    Path("fen").mkdir()
    Path("fen/zine.md").write_text(ZINE)
    assert app("print.make_zine", file="fen/zine.md", format="md", values={})["name"] == "fen.md"
