"""Markdown as it comes from Obsidian, the Homebrewery, pandoc and GitHub."""

import random
import re
import warnings

import pytest

from hackpress import HackpressError
from hackpress.zine.build import Zine
from support import pages

COMMENTS = [
    "A %% SECRET %% B",
    "A\n\n%%\nSECRET {2d0}\n\n# SECRET\n```hackpress\nnonsense\n```\n%%\n\nB",
    "A <!-- SECRET\n\nSECRET --> B",
    "# A %% SECRET %%\n\nB[^1]\n\n[^1]: x <!-- SECRET -->",
    "> A\n> %% SECRET\n> SECRET %%\n> B",
    "A ` stray\n%% SECRET ` %% B",
    "A 100%% sure %% SECRET %% B",
    "A 5%%SECRET%% B",
    "A\n\n[//]: # (SECRET)\n[todo]: <> (SECRET)\n[//]: SECRET words\n\nB",
    "A {>> SECRET <<} B {% comment %}SECRET{% endcomment %}",
    'A <span style="display: none">SECRET</span>\n\n<div hidden>\nSECRET\n</div>\n\nB',
    "A\n\n```ad-note\n%% SECRET %%\nB\n```",
    "> ```\n> A\n\n%% SECRET %%\n\n> B\n> ```",
    "---\ntitle: A %% SECRET %%\nblurb: C # SECRET\nsubtitle: D <!-- SECRET -->\n---\nB",
    "A {table:omen} B\n\n## Omen\n\n1. Crows %% SECRET %%\n2. Frogs <!-- SECRET -->\n",
]


@pytest.mark.parametrize("source", COMMENTS)
def test_a_comment_is_left_out(desk, source):
    made = desk.md(source)
    assert "SECRET" not in made
    assert re.search(r"\bA\b.*\bB\b", made, re.S)


@pytest.mark.slow
def test_comments_reach_no_format_and_no_frozen_file(desk):
    source = "\n\n".join(COMMENTS[:5])
    assert "SECRET" not in desk.made("html", source, "--freeze") + "".join(pages(desk.pdf(None)))
    assert "SECRET" not in desk.frozen.read_text(encoding="utf-8")


def test_a_comment_parts_nothing_and_code_keeps_its_signs(desk):
    made = desk.md("| a |\n|-|\n| 1 |\n%% | 2 | %%\n| 3 |\n\n`%% x %%` y %%z%%.\n\n```\n<!-- c -->\n```")
    assert "| 1 |\n| 3 |" in made
    assert "`%% x %%` y." in made
    assert "<!-- c -->" in made


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("[[The Miller]], [[notes/Mill.md|the mill]], [[Mill#Loft]]", "The Miller, the mill, Mill &gt; Loft"),
        ("[[#Two|on]]\n\n# One\n\n# Two", '<a class="within" href="#two">on</a>'),
        ("[x](#b)\n\n# One\n\n# Two {#b .unnumbered}", '<a class="within" href="#two">x</a>'),
        ('[x](#b)\n\n# One\n\n<a name="b"></a>\n\n# Two', '<a class="within" href="#two">x</a>'),
        ("==a *b*== H~2~O 1^st^ ^id-1", "<mark>a <em>b</em></mark> H<sub>2</sub>O 1<sup>st</sup></p>"),
        ("a<br>b<br/>\nc", "a<br>\nb<br>\nc"),
        ('<b onclick="x">a</b> <font color=red>b</font> [c]{.underline}', "<strong>a</strong> b <u>c</u>"),
        ('<a href="javascript:x">a</a> <a href="https://e.org">b</a>', 'a <a href="https://e.org">b</a>'),
        ("Term\n: meaning", "<dt>Term</dt>\n<dd>meaning</dd>"),
        ("- [ ] do", "☐ do"),
        ("**AC** :: 15\n**HP** :: 4", "<strong>AC</strong> 15<br>\n<strong>HP</strong> 4"),
        ("**AC:** 15\n**HP:** 4\nor so", "15<br>\n<strong>HP:</strong> 4\nor so"),
        ("---\nline-breaks: true\n---\na\nb", "a<br>\nb"),
        ("> [!warning]- Trap\n> A pit.", 'box-note">\n<p class="box-title">Trap</p>\n<p>A pit.</p>'),
        ("> [!TIP]\n> Run.", '<p class="box-title">Tip</p>'),
        ("> [!readaloud]\n> Dark.", "<blockquote>\n<p>Dark.</p>"),
        ("```ad-tip\ntitle: Hint\nRun.\n```", '<p class="box-title">Hint</p>\n<p>Run.</p>'),
        ("{{note\n- a\n  }}\nb", "</ul>\n</blockquote>\n</div>"),
        ("{{descriptive\nDark.\n}}", "<blockquote>\n<p>Dark.</p>"),
        ("<div class='descriptive'>\n\n    Dark.\n</div>", "<blockquote>\n<p>Dark.</p>"),
        ("{{monster,frame\n## Rat\n}}", 'box-monster">\n<h2>Rat</h2>'),
        ("___\n> ## Rat\n> Small", 'box-monster">\n<h2>Rat</h2>'),
        ("{{wide\nAcross\n}}", 'band-wide">\n<div class="is-paragraph" id="_0"><p>Across'),
        ('::: {.paperbox title="Rule"}\n::: note\na\n:::\nb\n:::', "</blockquote>\n<p>b</p>\n</blockquote>"),
        ("<details><summary>More</summary>Inside</details>", '"box-title">More</p>\n<p>Inside</p>'),
        ('<p align="center">Mid</p>', '<p class="center">Mid</p>'),
        ("<table><tr><th>a</th></tr>\n<tr><td>b|c</td></tr></table>", "<td>b|c</td>"),
        ("<ol><li>a</li><li>b</li></ol>", "<ol>\n<li>a</li>\n<li>b</li>"),
        ("a\n\\newpage\nb", 'class="is-page"'),
        ('a\n\n<div style="page-break-after: always"></div>\n\nb', 'class="is-page"'),
        ("a\n\n```{=latex}\n\\newpage\n```", 'class="is-page"'),
    ],
)
def test_markup_does_what_its_author_meant(desk, source, html):
    assert html in desk.body(source)
    assert desk.notes(source) == []
    assert not re.search(r"\[\[|\{\{|:::|\[!|\{#|<[a-z/]", desk.md(None))


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("<marquee>a</marquee>", "marquee"),
        ("so $x^2$ costs $5", "x"),
        ("\\vspace{1cm}", "vspace"),
        ("a {{ site.url }}", "site.url"),
        ("{mayr}", "mayr"),
        ("a[^gone]", "gone"),
        ("`dice: 1d6`", "dice"),
        ("```dataview\nLIST\n```", "LIST"),
        ("::: spell\nFire\n:::", "Fire"),
        ("{{note\nOpen", "Open"),
        ("![[gone.png]]", "gone.png"),
        ("![[Gone]]", "Gone"),
        ("![Backdrop](https://example.invalid/a.png){position:absolute}", "Backdrop"),
        ("[^1]: Never called.", ""),
        ("[Trap]: Pit (10 ft)", ""),
        ("<style>\np { color: red }\n</style>", ""),
        ("{{pageNumber,auto}}", ""),
        ("{{footnote Part 1}}", ""),
        ("%% never closed", ""),
    ],
)
def test_what_is_unknown_or_left_out_gets_a_note_at_its_line(desk, line, kept):
    source = f"---\ntitle: T\n---\n%% two\nlines %%\nText.\n\n{line}\n"
    assert [(note.file, note.line) for note in desk.notes(source)] == [(str(desk.source), 8)]
    printed = desk.md(None).partition("Text.")[2].partition("\n---\n")[0].strip()
    assert kept in printed if kept else not printed


def test_notes_are_embedded_whole_or_in_part(desk):
    desk.picture("vault/art/m.png")
    note = "---\ntags: SECRET\n---\n## Looks\nTall.[^1] %%SECRET%%\n![](art/m.png)\n\n"
    note += "## Truth\nWolf. ^t\n\n[^1]: Very."
    desk.write("vault/Miller.md", note)
    made = desk.md("Mine.[^1]\n\n> ![[miller#Looks]]\n\n![[Miller#^t]]\n\n[^1]: Own.")
    assert re.search(
        r"> Tall\.\[\^2\] !\[\]\(m-\w+\.png\)\n\nWolf\.\n\n\[\^1\]: Own\.\n\n\[\^2\]: Very", made
    )
    assert "SECRET" not in made and "Truth" not in made


def test_a_fault_in_an_embedded_note_is_at_its_own_line(desk):
    desk.write("Inner.md", "a\n\n{2d0}\n\n![[zine]]")
    assert "Inner.md: line 3: " in desk.refusal("![[Inner]]")
    desk.write("Inner.md", "a\n\n![[zine]]")
    (note,) = desk.notes("![[Inner]]")
    assert (note.line, "hold itself" in note.cause) == (3, True)


def test_a_note_outside_the_folder_is_not_embedded(desk):
    desk.write("../Private.md", "hush")
    assert "hush" not in desk.md("![[../Private]] ![[Private]]")


@pytest.mark.slow
def test_notes_that_multiply_are_refused(desk):
    for number in range(12):
        desk.write(f"n{number}.md", f"![[n{number + 1}]]\n" * 4)
    assert "too many notes" in desk.refusal("![[n0]]")


@pytest.mark.slow
def test_no_jumble_of_markup_crashes_or_writes_a_tag(desk):
    parts = [
        "%%",
        "<!--",
        "-->",
        "{{note",
        "{{",
        "}}",
        "{{a,b ",
        ":::",
        "::: x",
        "<div>",
        "</div>",
        "<b>",
        "</b>",
        "<i x=1>",
        "</i>",
        "<br>",
        "==",
        "[[",
        "]]",
        "![[",
        "[",
        "]",
        "(",
        ")",
        "> ",
        "> [!x]",
        "- ",
        "# ",
        ": ",
        "::",
        "`",
        "```",
        "*",
        "**",
        "^",
        "~",
        "[^1]",
        "[^1]: ",
        "^[",
        "{d6}",
        "{#a}",
        "<h1>",
        "</h1>",
        "<script>",
        "___",
        "\\page",
        "a",
        "    ",
    ] + ["\n", "\n\n", "|a|\n|-|\n", " "] * 5
    chance = random.Random(1)
    for _ in range(150):
        source = "x\n" + "".join(chance.choices(parts, k=25))
        with warnings.catch_warnings(action="ignore"):
            try:
                made = Zine(desk.write("zine.md", source), {}).make("md").decode()
            except HackpressError:
                continue
        assert "`" in source or "    " in source or not re.search(r"(?<!\\)<[a-z]", made), source


def test_boxes_that_are_never_closed_do_not_nest_without_end(desk):
    assert desk.md("{{note\nword\n" * 400).count("word") == 400
