"""Front matter from other programs, languages, and the author's fonts."""

import io
import re
import threading

import pikepdf
import pytest
from fontTools.ttLib import TTFont

from hackpress.publish import engine, fonts
from hackpress.publish.jinja import BUILT_IN_TEMPLATES
from hackpress.rules.layers import read_toml
from hackpress.zine.front_matter import parse_source
from support import opened, pages


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("title: Crawler #3", {"title": "Crawler #3"}),
        ("title: #1 Fan", {"title": "#1 Fan"}),
        ("title: 'A # B' # why\nseed: x #1", {"title": "A # B", "seed": "x"}),
        ("lang: de\nauthors: [A, B]\nsubtitle: ~", {"language": "de", "author": "A, B", "subtitle": ""}),
        ("author:\n  - name: A\n    email: a@example.org\n  - '[[B]]'", {"author": "A, B"}),
        ("authors: B\nauthor: A", {"author": "A"}),
        ("toc: false\npapersize: a4paper\ndescription: D", {"contents": False, "size": "a4", "blurb": "D"}),
        ("cover: [[a.png]]", {"cover": "a.png"}),
        ("parent: P\nspeed: 30\ntags: a\ntags: b\ndate: <% a: b %>\n  c: d\ntitle: T", {"title": "T"}),
    ],
)
def test_other_programs_keys_are_taken_or_passed_over(tmp_path, recwarn, lines, expected):
    front_matter = parse_source(tmp_path, f"---\n{lines}\n---\nx").front_matter
    assert {key: getattr(front_matter, key) for key in expected} == expected
    assert not recwarn


@pytest.mark.parametrize("head", ["```metadata\ntitle: T\n```", '+++\ntitle = "T"\n[a]\nb = 1\n+++', "% T"])
def test_other_forms_of_front_matter(desk, head):
    assert desk.md(f"{head}\nText").startswith("# T\n\nText")


@pytest.mark.parametrize(
    ("line", "words"),
    [("titel: A", "'title'?"), ("theme: 5ePHB", "another program"), ("title: A # draft", "comment")],
)
def test_a_likely_slip_is_a_note(desk, line, words):
    (note,) = desk.notes(f"---\ntags: x\n{line}\n---\nx")
    assert (note.line, words in str(note)) == (3, True)


@pytest.mark.parametrize(
    ("language", "quoted", "contents"),
    [
        ("fr", "«\u00a0a\u00a0»", "Sommaire"),
        ("de-AT", "„a“", "Inhalt"),
        ("Spanish", "«a»", "Índice"),
        ("it", "«a»", "Indice"),
        ("pt_BR", "“a”", "Sumário"),
        ("pl", "„a”", "Spis treści"),
    ],
)
def test_a_language_sets_quotes_and_words(desk, language, quoted, contents):
    html = desk.made("html", f'---\nlang: {language}\ntitle: T "a"\n---\n# A\n\nSo "a".\n\n# B')
    assert f"So {quoted}." in html and f"<title>T {quoted}" in html and f"<h2>{contents}</h2>" in html
    assert not re.search("Made with|Set in|unofficial|>For ", html)


def test_each_language_has_every_word_and_placeholder():
    def placeholders(path):
        return {key: re.findall("{.*?}", text) for key, text in read_toml(path).data["words"].items()}

    folder = BUILT_IN_TEMPLATES / "zine" / "languages"
    assert all(placeholders(path) == placeholders(folder / "en.toml") for path in folder.glob("??.toml"))


def test_the_user_can_supply_a_language(desk):
    source = "---\nlanguage: nl\n---\n# A\n\n# B"
    assert "nl.toml" in desk.notes(source)[0].hint
    desk.write("look/zine/languages/nl.toml", '[words]\ncontents = "Inhoud"')
    assert "<h2>Inhoud</h2>" in desk.made("html", source, "--templates", desk.folder / "look")


@pytest.mark.slow
def test_a_right_to_left_zine_is_set_and_bound_so(desk):
    source = "---\nlanguage: he\ntitle: Front\n---\nword"
    assert 'dir="rtl"' in desk.made("html", source)
    cover, page, _ = opened(desk.pdf(None))
    lettering = cover.get_textpage().get_text_bounded(right=0.9 * cover.get_width())
    assert set(lettering.split()) == {"FOR", "THE", "BLACK", "HACK", "Front"}
    text = page.get_textpage()
    assert text.get_charbox(text.get_text_range().index("word"))[0] > 0.75 * page.get_width()
    sheet = opened(desk.pdf(None, "--impose", "booklet"))[0]
    assert "FOR THE" in sheet.get_textpage().get_text_bounded(right=sheet.get_width() / 2)


def own_font(desk, name, family, style="Regular", flavor=None):
    """One of our fonts, under another name."""
    font = TTFont(fonts.find_font("Spectral", style).path)
    for record in font["name"].names:
        if record.nameID in (1, 4, 6, 16):
            record.string = family
    font.flavor = flavor
    font.save(desk.write(name, ""))


@pytest.mark.slow
def test_own_fonts_set_everything_and_the_colophon_names_them(desk):
    own_font(desk, "type/Reed-Regular.woff", "Reed", flavor="woff")
    own_font(desk, "type/Reed-Bold.ttf", "Reed", "Bold")
    own_font(desk, "Mire.ttf", "Mire")
    desk.write("my-drafts/bestiary.csv", "Name,HD\nSnark,2\n")
    head = (
        "---\ncover: false\nwith: my-drafts\nfonts: {text: type/Reed-Regular.woff, headings: Mire.ttf}\n---\n"
    )
    pdf = desk.pdf(head + "Text **bold**" + desk.block("creature snark"))
    with pikepdf.open(io.BytesIO(pdf)) as document:
        used = {str(font.BaseFont).partition("+")[2] for font in document.pages[0].Resources.Font.values()}
    assert {"Reed", "Reed-Bold"} <= used
    assert {name.partition("-")[0] for name in used - {"Hackpress-Icons"}} == {"Reed", "Mire"}
    assert "Set in Reed and Mire." in pages(pdf)[-1]
    html = desk.made("html", None)
    assert "Set in Reed and Mire." in html and 'font-family: "Mire"; font-weight: 400' in html
    assert "my-drafts" not in html + pages(pdf)[-1] + desk.md(None)


def test_the_colophon_leaves_out_a_font_that_is_not_used(desk):
    css = desk.write("a.css", '* { font-family: "Spectral" !important }')
    assert "Set in Spectral." in pages(desk.pdf("Text", "--css", css))[-1]


@pytest.mark.parametrize(
    ("name", "cause"), [("a.ttf", "not a font"), ("b.ttf", "no font file"), ("..", "outside")]
)
def test_a_bad_font_is_refused_at_its_key(desk, name, cause):
    desk.write("a.ttf", "text")
    assert re.search(f"line 2: fonts: .*{cause}", desk.refusal(f"---\nfonts: {name}\n---\nx"))


def test_weasyprints_warnings_are_passed_on_each_time(desk):
    desk.write("bad.ttf", "text")
    css = desk.write(
        "a.css", "/* a\nb */\np { colr: red }\n@font-face { font-family: Gone; src: url(bad.ttf) }"
    )
    for _ in range(2):
        notes = desk.notes("---\ncover: false\n---\nx", "pdf", css=css)
        assert [(note.file, note.line) for note in notes] == [(str(css), 3), (str(css), 4)]
        assert "colr" in notes[0].cause and "Gone" in notes[1].cause


def test_threads_get_their_own_warnings():
    found = {}

    def check(name):
        found[name] = engine.check_css(f"p {{ {name}: 1 }}" * 50)

    threads = [threading.Thread(target=check, args=(name,)) for name in ("aaa", "bbb", "ccc")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [sum(name in message for message in found[name]) for name in found] == [50, 50, 50]
    assert [len(messages) for messages in found.values()] == [50, 50, 50]


def test_a_letter_that_no_font_has_is_named_with_a_font_to_get(desk):
    letter = "\N{NUSHU CHARACTER-1B170}"
    (note,) = desk.notes(f"---\ncover: false\n---\nx\n\n{letter}", "pdf")
    if "a font of this computer is used" in note.cause:
        pytest.skip("This computer has a font for it.")
    assert note.line == 6
    assert f"{letter}, and no font on this computer has them" in note.cause
    assert "Install Noto Sans Nushu" in note.hint
