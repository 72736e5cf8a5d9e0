"""Our typefaces: where they are, and their CSS."""

import base64
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import warn

_PACKAGES = {"Alegreya Sans": "fontpkg_alegreya_sans", "Spectral": "fontpkg_spectral"}
_WEIGHTS_AND_STYLES = {
    "Regular": (400, "normal"),
    "Italic": (400, "italic"),
    "Bold": (700, "normal"),
    "BoldItalic": (700, "italic"),
    "ExtraBold": (800, "normal"),
}
_ALWAYS_COVERED = frozenset("\n\t☐−–—‘’“”…\u2007\u2002")
_MAX_LETTERS_SHOWN = 12
_LATIN_1 = "".join(map(chr, [*range(32, 127), *range(160, 256)]))


class Font(NamedTuple):
    family: str
    weight: int
    style: str
    path: Path


@cache
def find_font(family: str, style_name: str) -> Font:
    path = Path(str(files(_PACKAGES[family]))) / "files" / f"{family.replace(' ', '')}-{style_name}.ttf"
    return Font(family, *_WEIGHTS_AND_STYLES[style_name], path)


def all_fonts() -> list[Font]:
    return [find_font(family, style_name) for family in _PACKAGES for style_name in _WEIGHTS_AND_STYLES]


def _font_face_rule(font: Font, url: str) -> str:
    return (
        f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; '
        f'font-style: {font.style}; src: url("{url}") }}\n'
    )


def linked_css(url_of: Callable[[Font], str] = lambda font: font.path.as_uri()) -> str:
    """Return CSS that links to each font's file."""
    return "".join(_font_face_rule(font, url_of(font)) for font in all_fonts())


@cache
def harfbuzz_face(font: Font) -> Any:
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    return uharfbuzz.Face(uharfbuzz.Blob(font.path.read_bytes()))


def embedded_css(text: str) -> str:
    """Return CSS that holds each font, cut down to this text's letters and those typed into a field."""
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, {*text, *text.upper(), *_LATIN_1, *_ALWAYS_COVERED})))
    wanted.layout_feature_tag_set.update(
        {int.from_bytes(tag) for tag in (b"lnum", b"onum", b"tnum", b"smcp")}
    )
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    subsets = {font: uharfbuzz.subset(harfbuzz_face(font), wanted).blob.data for font in all_fonts()}
    return "".join(
        _font_face_rule(font, f"data:font/ttf;base64,{base64.b64encode(data).decode()}")
        for font, data in subsets.items()
    )


@cache
def _covered_code_points() -> frozenset[int]:
    regulars = [find_font(family, "Regular") for family in _PACKAGES]
    return frozenset(code for font in regulars for code in harfbuzz_face(font).unicodes)


def warn_of_missing_letters(letters: set[str]) -> None:
    """Warn if any of these letters is in none of our fonts."""
    rare = [letter for letter in letters - _ALWAYS_COVERED if ord(letter) > 255 and letter.isprintable()]
    missing = sorted(letter for letter in rare if ord(letter) not in _covered_code_points())
    if not missing:
        return
    shown = " ".join(missing[:_MAX_LETTERS_SHOWN])
    if len(missing) > _MAX_LETTERS_SHOWN:
        shown += " ..."
    warn(f"Our fonts lack {shown}; a font of this computer is used in their place, if one has them.")
