import base64
import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image

from hackpress import kinds
from hackpress.kinds import Command, Option
from hackpress.screens import zine_blocks
from hackpress.zine.build import Zine
from hackpress.zine.front_matter import parse_source


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def png(color="red"):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), color).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def test_new_zines_overwrite_nothing_and_are_listed(app):
    title = '../Crawler #3: "Mud"'
    files = [app("zine.new", title=title)["file"] for _ in range(2)] + [app("zine.new", starter=True)["file"]]
    assert files == [
        "crawler-3-mud/crawler-3-mud.md",
        "crawler-3-mud-2/crawler-3-mud.md",
        "starter-zine/zine.md",
    ]
    titles = {each["file"]: each["title"] for each in app("zine.list")["zines"]}
    assert titles == dict(zip(files, [title, title, "For Whom the Bell Strolls"], strict=True))
    assert "--impose" not in app("zine.open", file=files[-1])["text"]
    assert app.refused("zine.new", title=" ")["field"] == "title"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_zine_opens_however_it_was_saved(app, encoding):
    Path("z.md").write_bytes("# Café\r\n\r\nThe crème is off.\r\n".encode(encoding))
    assert app("zine.open", file="z.md")["text"] == "# Café\n\nThe crème is off.\n"


def test_a_conflict_keeps_both_texts(app):
    revision = app("zine.open", file=write("a/z.md", "first"))["revision"]
    write("a/z.frozen.json", "{}")
    assert app("zine.save", file="a/z.md", text="---\ntitle: [", revision=revision)["file"] == "a/z.md"
    assert app("zine.save", file="a/z.md", text="---\ntitle: [", revision=revision)["file"] == "a/z.md"
    copy = app("zine.save", file="a/z.md", text="mine", revision=revision)
    assert (
        app("zine.save", file=copy["file"], text="mine, more", revision=copy["revision"])["file"]
        == copy["file"]
    )
    assert {path.name: path.read_text() for path in Path("a").glob("z*")} == {
        "z.md": "---\ntitle: [",
        "z-my-copy.md": "mine, more",
        "z.frozen.json": "{}",
        "z-my-copy.frozen.json": "{}",
    }


@pytest.mark.parametrize("file", ["../z.md", ".git/z.md", "hackpress.toml"])
def test_only_zines_of_the_folder_are_touched(app, file):
    assert app.refused("zine.save", file=file, text="x", revision="")
    assert app.refused("zine.picture", file=file, name="a.png", data=png())
    assert app.refused("zine.pages", file=file)
    assert not Path(file).exists()


def test_pictures_get_safe_names_beside_the_zine(app):
    write("a/z.md", "x")
    names = ["..\\../My Map (1).JPG", "my map 1.png", "CON.png", ".png", "Карта.png"]
    added = [app("zine.picture", file="a/z.md", name=name, data=png()) for name in names]
    assert [each["file"] for each in added] == [
        *("a/my-map-1.png", "a/my-map-1-2.png", "a/con-picture.png", "a/png.png", "a/карта.png")
    ]
    write("a/z.md", "\n\n".join(each["text"] for each in added))
    assert len(Zine(Path("a/z.md"), {}).manuscript.pictures) == len(names)
    assert (
        "not a picture" in app.refused("zine.picture", file="a/z.md", name="a.png", data="aGVsbG8=")["text"]
    )


def test_settings_leave_the_rest_as_typed(app):
    text = "---\n# Mine\nblurb: |\n  One\n  Two\n\nauthors:\n  - A\n  - B\n"
    text += "theme: punk   # or so\ntags: [x]\n---\nText\n"
    values = app("zine.settings", text=text)["values"]
    assert app("zine.set", text=text, values=values)["text"] == text
    changed = values | {"theme": "survey", "blurb": "", "author": "C", "size": "a6"}
    assert app("zine.set", text=text, values=changed)["text"] == (
        "---\n# Mine\n\nauthor: C\ntheme: survey   # or so\ntags: [x]\nsize: a6\n---\nText\n"
    )
    assert app.refused("zine.set", text=text, values={"size": "huge"})["field"] == "size"
    assert app.refused("zine.set", text='+++\ntitle = "A"\n+++\n', values={"title": "B"})


def test_any_title_is_read_back_as_it_was_typed(app):
    chance = random.Random(1)
    text = "Prose\n"
    for _ in range(150):
        title = "".join(chance.choices([*"a:#'\"\\-{}[&*!|>~é🎲 ", "null", ": ", " #"], k=5)).strip()
        text = app("zine.set", text=text, values={"title": title})["text"]
        assert parse_source(Path(), text).front_matter.title == title
    assert text.endswith("\n---\nProse\n")


@pytest.mark.slow
def test_every_button_puts_in_what_a_zine_takes(app):
    write("a/z.md", "x")
    write("inns.md", "| d2 | Inn |\n|---|---|\n| 1 | The Eel |\n| 2 | The Punt |\n")
    Path("My Loot.json").write_bytes(
        Path(app("zine.new", starter=True)["file"]).with_name("reward.json").read_bytes()
    )
    needed = {
        "creature": {"names": ["goblin"], "name": 'Old "Nob\'s" boy'},
        "tables show": {"names": ["inns.md", "given-names"]},
        "catalog": {"what": "spells"},
        "render": {"file": "My Loot.json", "indexes": ["1"]},
    }
    buttons = app("zine.buttons")
    assert [each["name"] for each in buttons["blocks"]] == [*kinds.all_commands(), "render"]
    texts = [each["before"] + each["sample"] + each["after"] for each in buttons["markup"]]
    for name in (each["name"] for each in buttons["blocks"]):
        assert "`hackpress" not in json.dumps(app("zine.block_form", file="a/z.md", name=name))
        texts.append(app("zine.block", file="a/z.md", name=name, values=needed.get(name, {}))["text"])
    made = Zine(Path(write("a/z.md", "\n\n".join(texts))), {}).make("md").decode()
    assert "The Punt" in made and "Nob" in made
    problem = app.refused("zine.block", file="a/z.md", name="loot", values={"level": "99"})
    assert problem["field"] == "level"


def test_a_new_kind_gets_a_button_and_a_form(app, monkeypatch):
    class Omens:
        layouts = ("sheet",)
        commands = (Command("omen", print, "Roll omens.", (Option("dire", bool), Option("sky_color", str))),)

    monkeypatch.setitem(kinds.KINDS, "omens", Omens())
    assert {"name": "omen", "label": "Omen", "about": "Roll omens."} in app("zine.buttons")["blocks"]
    fields = app("zine.block_form", file=write("z.md", "x"), name="omen")["fields"]
    assert [each["label"] for each in fields] == ["Dire", "Sky color"]
    # Another process would not know of this kind.
    monkeypatch.setattr(app.workspace.background, "start", lambda *_, finish: finish(None))
    block = app("zine.block", file="z.md", name="omen", values={"dire": True, "sky_color": "sea green"})
    assert block["text"] == '```hackpress\nomen --dire --sky-color "sea green"\n```'
    assert (
        zine_blocks.parse_block(block["text"].split("\n")[1], None).key
        == "omen --dire --sky-color 'sea green'"
    )


@pytest.mark.slow
def test_errors_come_at_their_lines(app):
    write("a/z.md", "---\ntitel: A\n---\n\n![](gone.png)\n\n```hackpress\nloot --level 99\n```\n")
    built = app("zine.pages", file="a/z.md")
    assert [each["line"] for each in built["errors"]] == [5, 7]
    assert built["errors"][0]["text"].startswith("The image 'gone.png' is missing")
    assert [each["line"] for each in built["notes"]] == [2]
    assert "pages" not in built
