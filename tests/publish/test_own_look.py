"""--templates and --css."""

import re

import pytest

import hackpress
from support import pages

DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'


@pytest.fixture
def hero():
    return hackpress.roll_characters(hackpress.load_rules(), seed="own", name="Ann <i>")


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "dot.svg").write_text(DOT)
    (tmp_path / "secret.svg").write_text(DOT)
    return tmp_path / "own"


@pytest.mark.slow
def test_a_template_can_extend_the_one_that_it_replaces(hero, own):
    (own / "sheet.html.j2").write_text(
        '{% extends "hackpress/sheet.html.j2" %}{% block foot %}<footer class="byline">'
        '<img src="dot.svg" width="9">Club night: {{ about.sheet.character.name }}</footer>{% endblock %}'
    )
    (own / "sheet.md.j2").write_text("{{ sheet.name }} has {{ sheet.character.coins }}", encoding="utf-8-sig")
    assert "Club night: Ann <i>" in pages(hackpress.render(hero, "pdf", templates=own))[0]
    assert 'src="data:image/svg+xml;base64,' in hackpress.render(hero, "html", templates=own)
    assert hackpress.render(hero, "md", templates=own).startswith(
        f"Ann \\<i\\> has {hero.characters[0].coins}"
    )


@pytest.mark.slow
def test_larger_type_from_a_style_sheet_moves_on_to_another_page(hero, own):
    (own / "big.css").write_text(".frame p, .frame td { font-size: 1.6em }")
    printed = pages(hackpress.render(hero, "pdf", css=own / "big.css"))
    assert len(printed) > 1 and hero.characters[0].trinket in " ".join(printed)


def test_html_is_one_file_with_the_user_s_css_last(hero, own):
    (own / "base.css").write_text("h1 { background: url(dot.svg) }")
    (own / "mine.css").write_text('@import "base.css"; h1::after { content: "</style>" }')
    page = hackpress.render(hero, "html", css=own / "mine.css")
    assert page.count("</style>") == 1 and page.index("h1::after") > page.index("@media screen")
    assert all(link.startswith("data:") for link in re.findall(r'(?:url\(|src=|href=)"?([^")]*)', page))


@pytest.mark.parametrize("form", ["html", "pdf"])
@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("../secret.svg", "lies outside"),
        ("link.svg", "lies outside"),
        ("gone.svg", "no file"),
        ("file:///x", "not a local file"),
    ],
)
def test_a_style_sheet_pulls_in_nothing_from_elsewhere(hero, own, link, cause, form):
    (own / "link.svg").symlink_to(own.parent / "secret.svg")
    (own / "mine.css").write_text(f"h1 {{ background: url({link}) }}")
    with pytest.raises(hackpress.HackpressError, match=cause):
        hackpress.render(hero, form, css=own / "mine.css")


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{{ nothing }}", "line 2: 'nothing' is undefined"),
        ("{% if %}", "line 1: Expected an expression"),
        ("{{ title.__class__.__mro__ }}", "unsafe"),
        ('{% include "../secret.svg" %}', "no template"),
        ('<link rel="attachment" href="SECRET">', "nothing is fetched"),
    ],
)
def test_a_bad_template_names_its_fault(hero, own, template, cause):
    (own / "sheet.html.j2").write_text(template.replace("SECRET", (own.parent / "secret.svg").as_uri()))
    with pytest.raises(hackpress.HackpressError, match=cause):
        hackpress.render(hero, "pdf", templates=own)


def test_a_style_sheet_keeps_its_imports_and_inline_pictures_whole(hero, own):
    (own / "my base.css").write_text("h1 { color: red }")
    (own / "main.css").write_text(
        "@import 'my base.css' print;\nh2 { background: url('data:image/svg+xml,%3Csvg id=\"a\"/%3E') }"
    )
    page = hackpress.render(hero, "html", css=own / "main.css")
    assert "@media print { h1 { color: red } }" in page
    assert 'url("data:image/svg+xml,%3Csvg id=%22a%22/%3E")' in page


def test_a_bad_link_gives_its_file_and_hint_apart_from_its_cause(hero, own):
    (own / "mine.css").write_text("h1 { background: url(../secret.svg) }")
    with pytest.raises(hackpress.HackpressError) as caught:
        hackpress.render(hero, "html", css=own / "mine.css")
    (problem,) = caught.value.details
    assert problem.file == str(own / "mine.css")
    assert (problem.cause, problem.hint) == (
        f"'../secret.svg' lies outside the folder {own.name}.",
        "Copy it in.",
    )


def test_a_bad_template_gives_its_line_apart_from_its_cause(hero, own):
    (own / "sheet.md.j2").write_text("\n{{ nothing }}")
    with pytest.raises(hackpress.HackpressError) as caught:
        hackpress.render(hero, "md", templates=own)
    (problem,) = caught.value.details
    assert (problem.file, problem.line) == (str(own / "sheet.md.j2"), 2)
    assert problem.cause == "'nothing' is undefined."


def test_a_template_that_is_added_or_removed_later_is_noticed(tmp_path):
    hero = hackpress.roll_characters(hackpress.load_rules(), seed="s")
    ours = hackpress.render(hero, "md", templates=tmp_path)
    (tmp_path / "sheet.md.j2").write_text("My own sheet")
    assert "My own sheet" in hackpress.render(hero, "md", templates=tmp_path)
    (tmp_path / "sheet.md.j2").unlink()
    assert hackpress.render(hero, "md", templates=tmp_path) == ours


LOADING_CSS = [
    '@import"{0}.css";',
    "@IMPORT url({0}.css) layer(a) supports(display:grid) print;",
    "@import url( '{0}.css' )",
    'h1{{background:image-set("{0}.svg" 1x)}}',
    'h1{{background:-webkit-image-set(url({0}.svg) 1x,"{0}.svg" 2x)}}',
    'h1::after{{content:"/*"}}h1{{background:\\75rl({0}.svg?v=2#a)}}h2::after{{content:"*/"}}',
]
LOADING_HTML = [
    "<img src={0}.svg>",
    '<img alt=">" SRC = "{0}.svg"/>',
    '<img srcset="{0}.svg 1x, {0}.svg 2x">',
    "<link rel=stylesheet href={0}.css>",
    '<link rel="icon" href="{0}.svg">',
    '<p style="background: url({0}.svg)">',
    '<style>\n@import"{0}.css";</style>',
    '<svg viewBox="0 0 1 1"><image href="{0}.svg"/></svg>',
    "<object data={0}.svg></object>",
]


@pytest.mark.parametrize("source", [*LOADING_CSS, *LOADING_HTML])
def test_whatever_would_be_loaded_is_copied_in_or_refused(hero, own, source):
    def page(name):
        path = own / ("sheet.html.j2" if source in LOADING_HTML else "mine.css")
        path.write_text(source.format(name))
        look = {"templates": own} if source in LOADING_HTML else {"css": path}
        return hackpress.render(hero, "html", **look)

    (own / "dot.css").write_text("h1 { background: url(dot.svg) }")
    copied = page("dot")
    assert "data:image/svg+xml;base64," in copied and not re.search(r"dot\.(svg|css)", copied)
    with pytest.raises(hackpress.HackpressError, match="not a local file"):
        page("https://example.invalid/dot")


def test_what_loads_nothing_stays_as_written(hero, own):
    markup = (
        '<a href=https://example.invalid>url(x) &amp; src=y</a><!-- <img src=gone.png> --><use href="#a"/>'
    )
    css = '@namespace url(http://www.w3.org/1999/xhtml); h1::after { content: "url(gone.png)" }'
    (own / "sheet.html.j2").write_text(markup)
    (own / "mine.css").write_text(css)
    page = hackpress.render(hero, "html", templates=own, css=own / "mine.css")
    assert markup in page and css in page
