"""Front matter, Markdown, and the two text formats."""

import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

import hackpress
from hackpress.zine import maze
from hackpress.zine.options import ZINE_KEYWORDS, ZineOptions

PROSE = """\
## One

Plain, *soft*, **loud**, ~~gone~~, `a | b`, [link](https://example.org/a_%28b%29).[^1] Wow! 3. A \\* star.

> Read this.
>
> And this.

3. third
   - inner
4. fourth

| Left | Middle |
|---|:-:|
| a \\| b | *c* |

```text
{2d6} stays
```

[^1]: A *note*.
"""


def test_markdown_means_what_its_source_meant(desk):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
    made = desk.md(f"---\ntitle: T\n---\n{PROSE}")
    body = made.removeprefix("# T\n").rpartition("\n---\n")[0]
    assert reader.render(body) == reader.render(PROSE)


def test_raw_html_and_rolled_markup_are_text(desk):
    desk.write("odd.csv", 'd2,Odd\n1-2,"*x* <i>y</i> [z](https://example.org) \\page"\n')
    source = "---\ntitle: <u>T</u>\n---\n<script>alert(1)</script> {table:odd} [go](javascript:alert(1))"
    html = desk.made("html", source).partition("<body")[2]
    assert not re.search("<script|<u>|<i>y|<em>|href=", html)
    assert "&lt;script&gt;" in html
    assert "*x* &lt;i&gt;y&lt;/i&gt;" in html
    again = MarkdownIt("commonmark").render(desk.md(None))
    assert not re.search("<script|<u>|<i>|<em>|href=", again)


def test_dice_that_multiply_are_not_italics(desk):
    assert "3d6*10 and 2d6*5" in desk.made("html", "3d6*10 and 2d6*5")


def test_html_is_one_file(desk):
    desk.write("art/a b.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    html = desk.made("html", "---\ncover: art/a b.svg\n---\n![Map](art/a%20b.svg)[^1]\n\n[^1]: Noted.")
    links = re.findall(r'(?:src="|url\(")([^"]{5})', html)
    assert set(links) == {"data:"}
    assert html.count('<img src="data:image/svg+xml') == 2
    assert 'href="#_note-0"' in html
    assert re.search('id="_note-0".*Noted', html)


def test_markdown_has_its_pictures_beside_it(desk):
    desk.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    out = desk.root / "out" / "z.md"
    assert desk.run("![A](a.svg)\n" + desk.block("dungeon --rooms 3"), "-o", out).code == 0
    names = re.findall(r"!\[.*?\]\((.*?)\)", out.read_text(encoding="utf-8"))
    assert len(names) == 2
    assert all((out.parent / name).is_file() for name in names)


def test_options_win_over_front_matter_and_that_over_the_user_config(desk, monkeypatch):
    desk.write("hackpress.toml", 'variant = "hammer-hack"')
    assert "Hammer Hack" in desk.md("Text")
    monkeypatch.setenv("HACKPRESS_VARIANT", "grimmer-hack")
    assert "Grimmer Hack" in desk.md("Text")
    source = "---\ntitle: 1984\nseed: 010\nvariant: boring-hack\ntags: [notes]\n---\nOne {round}."
    assert re.search(r"# 1984.*One Ounce\..*Boring Hack.*seed 010", desk.md(source), re.S)
    changed = desk.md(source, "--variant", "black-hack", "--seed", "x", "--title", "Other")
    assert re.search(r"# Other.*One Moment\..*David Black.*seed x", changed, re.S)


@pytest.mark.slow
def test_the_working_folder_changes_nothing(desk, monkeypatch):
    desk.write("mine/bestiary.csv", "Name,HD\nSnark,2\n")
    desk.write("met.csv", "d2,Met\n1-2,2 Snarks\n")
    source = "---\nwith: mine\n---\n{table:met}" + desk.block("encounter --table met.csv")
    (desk.root / "elsewhere" / "hackpress.toml").write_text('variant = "boring-hack"')
    far = desk.md(source)
    monkeypatch.chdir(desk.folder)
    desk.source = desk.source.relative_to(desk.folder)
    assert desk.md(None) == far
    assert "Snark ×2" in far


def test_a_lone_top_heading_is_the_title(desk):
    assert desk.md("# The Pit\n\n## Top\n\nText").startswith("# The Pit\n\n## Top\n")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: A\nsize: a7\n---\nx", "line 3: size: 'a7' is not allowed"),
        ("---\ntheme: punc\n---\nx", "line 2: theme: 'punc' is not allowed"),
        ("---\nseed: 1\ntitle: A: B\n---\nx", "line 3: the front matter is not valid YAML"),
        ("---\ntitle: A\nx", "line 1: the front matter never ends"),
        ("---\nseed: 1\nseed: 2\n---\nx", "line 3: seed is given on line 2 too"),
        ("---\nsize: mini\ncolumns: 2\n---\nx", "line 3: columns: A page of size mini takes one column"),
        ("---\n\nvariant: blak-hack\n---\nx", "line 3: variant: There is no variant"),
        ("| a | b |\n|-|-|\n| 1 | 2 |\n| 1 | 2 | 3 |", "line 4: this row has more cells"),
        ("a\nb {table:trinkts}", "line 2: There is no table 'trinkts'. Did you mean 'trinkets'?"),
        ("\n{2d0}", "line 2: "),
        ("", "the file is empty"),
    ],
)
def test_a_fault_in_the_source_has_its_line(desk, source, expected):
    assert f"zine.md: {expected}" in desk.refusal(source)


def test_the_source_is_never_overwritten(desk):
    assert desk.run("Mine", "-o", desk.source).code == 2
    assert desk.source.read_text() == "Mine"


def test_the_python_function_writes_what_the_command_does(desk):
    source, out = desk.write("zine.md", "{d1000}" + desk.block("loot")), desk.root / "out.md"
    assert hackpress.build_zine(source, out, seed="a", freeze=True) == [out]
    desk.frozen.unlink()
    assert out.read_text(encoding="utf-8") == desk.md(None, "--seed", "a")
    with pytest.raises(hackpress.OptionError, match="chapbook"):
        hackpress.build_zine(source, out, theme="plain")


def test_the_users_templates_and_css_apply(desk):
    desk.write("look/zine/colophon.html.j2", "<p>Printed in a shed</p>")
    css = desk.write("mine.css", "main { color: navy }")
    html = desk.made("html", "Text", "--templates", desk.folder / "look", "--css", css)
    assert "Printed in a shed" in html
    assert html.partition("</style>")[0].rstrip().endswith("main { color: navy }")


def test_the_typed_keywords_are_the_declared_options():
    assert set(ZineOptions.__annotations__) == set(ZINE_KEYWORDS)


def test_a_maze_reaches_every_cell_by_one_way():
    passages = maze._carve_passages(maze.Stream("maze", "A title"))
    cells = {cell for passage in passages for cell in passage}
    assert len(cells) == sum(maze._CELLS_PER_RING) == len(passages) + 1


def test_a_heading_is_found_however_its_space_and_accents_were_typed(desk):
    accent = "\N{COMBINING ACUTE ACCENT}"
    built = desk.md(f"# One\n\nSee [there](#café).\n\n#\u00a0Cafe{accent}\n\nHere.\n")
    assert f"\n## Cafe{accent}\n" in built and f"[there](#cafe{accent})" in built


def test_repeated_headings_are_linked_apart_in_markdown(desk):
    built = desk.md("# One\n\n## Rumors\n\n# Two\n\n## Rumors\n")
    assert re.findall(r"\[Rumors\]\((.*?)\)", built) == ["#rumors", "#rumors-1"]


def test_the_parser_has_nothing_left_to_set_up_on_first_use():
    """Threads would race on it. This needs a process in which nothing has been parsed yet."""
    script = """
import mdurl._decode, mdurl._encode
from hackpress.zine.markup.parser import parser

markdown = parser()
rulers = markdown.core.ruler, markdown.block.ruler, markdown.inline.ruler, markdown.inline.ruler2
assert all(ruler.__cache__ for ruler in rulers)
assert mdurl._encode.encode_cache and mdurl._decode.decode_cache
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_fault_in_the_front_matter_is_data(desk):
    source = desk.write("zine.md", "---\nseed: 1\nseed: 2\n---\nx")
    with pytest.raises(hackpress.HackpressError) as caught:
        hackpress.build_zine(source, desk.root / "out.md")
    (problem,) = caught.value.details
    assert (problem.file, problem.line) == (str(source), 3)
    assert (problem.cause, problem.hint) == ("seed is given on line 2 too.", "Keep one.")


def test_a_bad_keyword_names_its_option(desk):
    with pytest.raises(hackpress.OptionError) as caught:
        hackpress.build_zine(desk.write("zine.md", "x"), desk.root / "out.md", size="a7")
    assert [problem.option for problem in caught.value.details] == ["size"]
