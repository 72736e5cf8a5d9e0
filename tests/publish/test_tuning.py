"""Tuning WeasyPrint must change nothing that it prints."""

import subprocess
import sys

import pytest

from hackpress.publish import engine, tuning
from support import run

WORDS = "Extraordinarily ½ office 1,111 wo&shy;lves, at the\tgate "
# Each differs from the plain paragraph in one way, so that a line which is wrongly reused shows.
STYLES = (
    "color: red",
    "direction: rtl",
    "font-family: 'Alegreya Sans'",
    "font-size: 13pt",
    "font-style: italic",
    "font-weight: 800",
    "font-kerning: none",
    "font-feature-settings: 'liga' 0, 'smcp'",
    "font-variant: small-caps",
    "font-variant: no-common-ligatures",
    "font-variant: oldstyle-nums",
    "font-variant: super",
    "hyphens: auto",
    "hyphens: none",
    "hyphens: auto; hyphenate-character: '=='; hyphenate-limit-chars: 8 4",
    "letter-spacing: 2px",
    "word-spacing: 9px",
    "white-space: pre-wrap; tab-size: 12",
    "white-space: nowrap; overflow: hidden; text-overflow: ellipsis",
    "overflow-wrap: anywhere",
    "word-break: break-all",
    "text-align: justify",
    "text-decoration: underline wavy blue",
    "margin-inline-start: 9px; padding-block: 3px; border-inline-end: solid; border-start-end-radius: 4px",
    "position: relative; inset-inline-start: 7px; max-inline-size: 20mm",
    "border-top-style: solid; outline-style: dotted",
    "float: right; text-indent: calc(10% + 1px)",
)
CSS = """
@page { size: 300mm 600mm } @page last { @top-left { content: counter(page) } }
body { font: 9pt Spectral } p { margin: 0 } aside { page: last }
aside p::first-letter { font-size: 2em } aside p::first-line { font-weight: 800 }
"""


def printed(*words):
    return run(*words, "--seed", "a", "-o", "-", "-f", "pdf").data


def both_ways(make, monkeypatch):
    if engine.load_weasyprint().__version__ not in tuning.CHECKED_RELEASES:
        pytest.skip("This release of WeasyPrint is not tuned.")
    tuned = make()
    monkeypatch.setattr(tuning, "CHECKED_RELEASES", ())
    return tuned, make()


def test_any_style_prints_the_same(monkeypatch):
    paragraphs = "".join(
        f'<p style="{style}; width: {width}">{WORDS}<span>ok</span></p>'
        for width in ("auto", "62mm", "14mm")
        for style in STYLES
    )
    job = engine.LayoutJob(
        f'<html lang="en">{paragraphs}<aside><p>{WORDS}</p><ol><li>{WORDS}</ol></aside>', CSS
    )
    tuned, plain = both_ways(lambda: engine.render_pdf(job).pdf, monkeypatch)
    assert tuned.startswith(b"%PDF") and tuned == plain


def test_weasyprint_is_left_as_it_was():
    stand_ins = tuning._stand_ins(engine.load_weasyprint())
    engine.render_pdf(engine.LayoutJob("Text", ""))
    assert not [each.name for each in stand_ins if getattr(each.owner, each.name) is each.value]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["character", "deck --count 3"])
def test_our_pages_print_the_same(command, monkeypatch):
    tuned, plain = both_ways(lambda: printed(*command.split()), monkeypatch)
    assert tuned.startswith(b"%PDF") and tuned == plain


@pytest.mark.slow
def test_a_zine_prints_the_same(tmp_path, monkeypatch):
    source = tmp_path / "zine.md"
    prose = "The causeway is uncomfortably narrow, and *everybody* on it is coming the other way. " * 9
    source.write_text(
        f"# One\n\n{prose}[^1]\n\n[^1]: Slowly.\n\n```hackpress\nencounter\n```\n\n" + prose * 2
    )
    tuned, plain = both_ways(lambda: printed("zine", source), monkeypatch)
    assert tuned.startswith(b"%PDF") and tuned == plain


@pytest.mark.slow
def test_modules_that_were_put_off_load_when_they_are_used():
    script = """
import ctypes.util, sys
from hackpress.publish import engine
find_library = ctypes.util.find_library
fonts = engine.load_weasyprint().pdf.fonts
assert "fontTools.subset" not in sys.modules and ctypes.util.find_library is find_library
fonts.harfbuzz_subset = None
assert engine.render_pdf(engine.LayoutJob("Text", "")).pdf and "fontTools.subset" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
