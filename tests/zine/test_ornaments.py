import pypdfium2
import pytest

from hackpress.art import glyphs

needs_icons = pytest.mark.skipif(not glyphs.letters("icons"), reason="the icons were not made")
PROSE = "Winter came early to the valley, and with it the wolves. " * 4
CHAPTER = f"# One\n\n## Two\n\n# Three\n\n{PROSE}\n"


@pytest.mark.parametrize(
    ("front", "options", "initials", "tailpieces"),
    [
        ("theme: punk", (), 1, 1),
        ("drop-caps: no", (), 0, 1),
        ("ornaments: false", (), 1, 0),
        ("size: mini", (), 0, 0),
        ("size: mini\ndrop-caps: true", (), 1, 0),
        ("drop-caps: true", ("--no-art",), 0, 0),
    ],
)
def test_drop_caps_and_ornaments_can_be_turned_off(desk, front, options, initials, tailpieces):
    html = desk.made("html", f"---\n{front}\n---\n{CHAPTER}", *options)
    assert (html.count('class="initial"'), html.count('class="tailpiece"')) == (initials, tailpieces)


@needs_icons
def test_the_pdfs_text_has_whole_words_and_the_credit(desk):
    text = f"---\ntitle: T\ncover: false\n---\n# One\n\n{PROSE}\n\n---\n\nA {{icon:wolf-head}} howls."
    words = pypdfium2.PdfDocument(desk.pdf(text))[0].get_textpage().get_text_range().split()
    assert words.count("Winter") == 4
    assert "W" not in words
    assert "wolves. A howls." in " ".join(words)
    assert glyphs.CREDIT in " ".join(words)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Pay 5 {icon:two-coins as coins}.", "Pay 5 coins."),
        ("At **{icon:wolf-head} the Wolf {icon:wolf-head}** inn", "At **the Wolf** inn"),
        ("It is *{icon:wolf-head}* gone {Icon: Wolf Head}.", "It is gone."),
        ("See `{icon:wolf-head}` or \\{icon:wolf-head}", "See `{icon:wolf-head}` or {icon:wolf-head}"),
    ],
)
def test_markdown_has_an_icons_words_or_nothing(desk, written, plain):
    assert f"\n{plain}\n" in desk.md(written)


@needs_icons
def test_an_unknown_icon_stays_text_with_a_note(desk):
    (note,) = desk.notes("One\n{icon:wolf-haed}")
    assert (note.location.line, "'wolf-head'" in note.hint) == (2, True)
    assert "{icon:wolf-haed}" in desk.body(None)
    assert glyphs.CREDIT not in desk.made("html", None)


@needs_icons
def test_a_blocks_icon_is_credited_unless_there_is_no_art(desk):
    html, bare = (desk.made("html", desk.block("creature ghoul"), *each) for each in ((), ("--no-art",)))
    for shown in ('class="icon likeness"', glyphs.CREDIT):
        assert shown in html
        assert shown not in bare
