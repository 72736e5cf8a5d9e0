"""A zine may be someone else's, and must read nothing outside the folder."""

import json
import sys
from pathlib import Path

import pytest

from hackpress.jobs.starters import write_starter
from hackpress.screens import zine_pages

TABLE = "| d2 | Secret |\n|---|---|\n| 1 | hush |\n| 2 | hush |\n"
opened = None


def note_opening(event, arguments):
    if event == "open" and opened is not None and isinstance(arguments[0], str | Path):
        opened.append(arguments[0])


sys.addaudithook(note_opening)


def block(command):
    return {"z.md": f"```hackpress\n{command}\n```\n"}


def front(line, **others):
    return {"z.md": f"---\n{line}\n---\n{{table:given-names}}\n"} | others


def config(line):
    return {"z.md": "Text", "hackpress.toml": line}


# Each is some files of the zine's. A Path is the target of a link.
CASES = {
    "with": front("with: [../out]"),
    "variant": front("variant: ../out"),
    "cover": front("cover: ../out/a.svg"),
    "fonts": front("fonts: ../out/a.ttf"),
    "keys that are not ours": front("css: ../out/a.css\ntables: ../out\ntemplates: ../out\nallow: ../out"),
    "picture": {"z.md": "![](../out/a.svg)"},
    "linked picture": {"z.md": "![](a.svg)", "a.svg": Path("../out/a.svg")},
    "picture in an SVG": {"z.md": "![](a.svg)", "a.svg": '<svg><image href="../out/a.svg"/></svg>'},
    "note": {"z.md": "![[../out/secret]]"},
    "linked note": {"z.md": "![[secret]]", "secret.md": Path("../out/secret.md")},
    "inline table": {"z.md": "{table:../out/secret.md}"},
    "linked table": {"z.md": "{table:secret}", "secret.md": Path("../out/secret.md")},
    "table in a table": {"z.md": "{table:t.md}", "t.md": TABLE.replace("hush", "{table:../out/secret.md}")},
    "tables show": block("tables show ../out/secret.md"),
    "folder of tables": block("tables show mine") | {"mine/secret.md": Path("../../out/secret.md")},
    "encounter table": block("encounter --table ../out/secret.md"),
    "render": block("render ../out/roll.json"),
    "party": block("encounter --party ../out/roll.json"),
    "avoid": block("loot --avoid ../out/roll.json"),
    "block's modules": block("loot --with ../out"),
    "block's variant": block("loot --variant ../out"),
    "saved homebrew": block("render r.json")
    | {"r.json": json.dumps({"format": 1, "kind": "hoards", "variant": "../out", "hoards": []})},
    "extends": front("variant: mine") | {"mine/variant.toml": 'extends = "../../out"'},
    "linked homebrew table": front("with: [mine]") | {"mine/given-names.md": Path("../../out/secret.md")},
    "linked homebrew rules": front("variant: mine") | {"mine/variant.toml": Path("../../out/variant.toml")},
    "linked frozen rolls": {"z.md": "{2d6}", "z.frozen.json": Path("../out/roll.json")},
    "linked settings": {"z.md": "Text", "hackpress.toml": Path("../out/variant.toml")},
    "css": config('css = "../out/a.css"'),
    "templates": config('templates = "../out"'),
    "picture in css": config('css = "a.css"') | {"a.css": "p { background: url(../out/a.svg) }"},
    "import in css": config('css = "a.css"') | {"a.css": '@import "../out/a.css";'},
    "linked template": config('templates = "t"') | {"t/zine/zine.css": Path("../../../out/a.css")},
    "hidden file": {"z.md": "![[.private/secret.md]]", ".private/secret.md": TABLE},
}


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_nothing_outside_is_opened(app, monkeypatch, files):
    outside = Path("../out").resolve()
    write_starter("zine", outside)
    (outside / "reward.json").rename(outside / "roll.json")
    texts = {
        "secret.md": TABLE,
        "a.svg": "<svg/>",
        "a.css": "p {}",
        "a.ttf": "",
        "variant.toml": 'extends = "black-hack"',
    }
    for name, text in texts.items():
        (outside / name).write_text(text)
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).symlink_to(content) if isinstance(content, Path) else Path(name).write_text(content)
    monkeypatch.setattr(
        zine_pages, "_to_install", lambda: "Pango"
    )  # HTML reads the same files, and is quick.
    paths = []
    monkeypatch.setitem(globals(), "opened", paths)
    build, _ = zine_pages.build_pages(print, app.workspace.folder, Path("z.md"))
    read = [Path(each).resolve() for each in list(paths)]
    assert Path("z.md").resolve() in read
    assert [each for each in read if each.is_relative_to(outside) or ".private" in each.parts] == []
    assert b"hush" not in build.html
