"""Our typefaces: where they are, and their CSS."""

import base64
import unicodedata
from collections.abc import Callable, Iterable, Set
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from ..art import glyphs
from ..errors import NOWHERE, Location, warn
from ..words import join_words

_PACKAGES = {"Alegreya Sans": "fontpkg_alegreya_sans", "Spectral": "fontpkg_spectral"}
FAMILIES = ("Spectral", "Alegreya Sans")
# For names and for numbers. Each has one weight, which stands for whatever is asked for.
_DISPLAY_FILES = {
    "Vollkorn": ("fontpkg_vollkorn", "Vollkorn[wght].ttf"),
    "Alfa Slab One": ("fontpkg_alfa_slab_one", "AlfaSlabOne-Regular.ttf"),
}
_DISPLAY_WEIGHT = 900
ART_FAMILIES: dict[glyphs.GlyphSet, str] = {"icons": "Hackpress Icons", "drawings": "Hackpress Drawings"}
_WEIGHTS_AND_STYLES = {
    "Regular": (400, "normal"),
    "Italic": (400, "italic"),
    "Bold": (700, "normal"),
    "BoldItalic": (700, "italic"),
    "ExtraBold": (800, "normal"),
}
_ALWAYS_COVERED = frozenset("\n\t☐−–—‘’“”…\u2007\u2002")
_CJK_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
_MAX_LETTERS_SHOWN = 12
_LATIN_1 = "".join(map(chr, [*range(32, 127), *range(160, 256)]))


class Font(NamedTuple):
    family: str
    weight: int
    style: str
    path: Path

    @property
    def file_name(self) -> str:
        return self.path.name.replace("[wght]", "-Black")


@cache
def find_font(family: str, style_name: str = "Regular") -> Font:
    if family in _DISPLAY_FILES:
        package, name = _DISPLAY_FILES[family]
        return Font(family, _DISPLAY_WEIGHT, "normal", Path(str(files(package))) / "files" / name)
    path = Path(str(files(_PACKAGES[family]))) / "files" / f"{family.replace(' ', '')}-{style_name}.ttf"
    return Font(family, *_WEIGHTS_AND_STYLES[style_name], path)


def all_fonts() -> list[Font]:
    return [*_text_fonts(), *_art_fonts().values()]


def _text_fonts() -> list[Font]:
    body = [find_font(family, style_name) for family in _PACKAGES for style_name in _WEIGHTS_AND_STYLES]
    return [*body, *map(find_font, _DISPLAY_FILES)]


def _art_fonts() -> dict[glyphs.GlyphSet, Font]:
    """Return those that the build was able to make."""
    return {
        name: Font(family, 400, "normal", glyphs.font_path(name))
        for name, family in ART_FAMILIES.items()
        if glyphs.letters(name)
    }


@cache
def font_data(font: Font) -> bytes:
    """Return a font as static TrueType. WeasyPrint would take seconds to make a variable one so."""
    data = font.path.read_bytes()
    if "[wght]" not in font.path.name:
        return data
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    face = uharfbuzz.Face(uharfbuzz.Blob(data))
    wanted = _subset_input(face.unicodes)
    wanted.pin_axis_location(face, "wght", font.weight)
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def font_face_rule(family: str, weight: int, style: str, url: str) -> str:
    return (
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; '
        f'font-style: {style}; src: url("{url}") }}\n'
    )


def linked_css(url_of: Callable[[Font], str] = lambda font: font.path.as_uri()) -> str:
    """Return CSS that links to each font's file."""
    return "".join(font_face_rule(font.family, font.weight, font.style, url_of(font)) for font in all_fonts())


@cache
def harfbuzz_face(font: Font) -> Any:
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    return uharfbuzz.Face(uharfbuzz.Blob(font_data(font)))


def _subset_input(code_points: Iterable[int]) -> Any:
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(code_points))
    wanted.layout_feature_tag_set.update(
        {int.from_bytes(tag) for tag in (b"lnum", b"onum", b"tnum", b"smcp")}
    )
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    return wanted


def subset(face: Any, text: str) -> bytes:
    """Return a HarfBuzz face as a font file, cut down to this text's letters and those typed into a field."""
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    wanted = _subset_input(map(ord, {*text, *text.upper(), *_LATIN_1, *_ALWAYS_COVERED}))
    data: bytes = uharfbuzz.subset(face, wanted).blob.data
    return data


def embedded_css(text: str, *, only_named: bool = False) -> str:
    """Return CSS that holds each of our fonts, or those that this text names, cut down to what it needs."""
    used = set(text)
    art = [font for name, font in _art_fonts().items() if not used.isdisjoint(glyphs.letters(name).values())]
    rules = []
    for font in (*_text_fonts(), *art):
        if only_named and font.family not in text:
            continue
        data = base64.b64encode(subset(harfbuzz_face(font), "".join(used))).decode()
        rules.append(font_face_rule(font.family, font.weight, font.style, f"data:font/ttf;base64,{data}"))
    return "".join(rules)


@cache
def _covered_code_points() -> frozenset[int]:
    regulars = [find_font(family, "Regular") for family in _PACKAGES]
    return frozenset(code for font in regulars for code in harfbuzz_face(font).unicodes)


def missing_letters(letters: set[str]) -> set[str]:
    """Return the letters that are in none of our fonts."""
    rare = [letter for letter in letters - _ALWAYS_COVERED if ord(letter) > 255 and letter.isprintable()]
    visible = (letter for letter in rare if "VARIATION SELECTOR" not in unicodedata.name(letter, ""))
    return {letter for letter in visible if ord(letter) not in _covered_code_points()}


def warn_of_missing_letters(
    letters: set[str],
    unprinted: Set[str] | None = None,
    *,
    advice: str = "",
    locate: Callable[[Set[str]], Location] = lambda _: NOWHERE,
) -> None:
    """Warn of letters that our fonts lack. In a PDF, `unprinted` are those that no font at all had."""
    missing = missing_letters(letters)
    if unprinted:
        cause = f"Our fonts lack {_shown(unprinted)}, and no font on this computer has them: they are boxes."
        warn(cause, hint=f"Install {_fonts_for(unprinted)}{advice}.", at=locate(unprinted))
    if unprinted is None and missing:
        cause = f"Our fonts lack {_shown(missing)}; they show only where the reader has a font for them."
        warn(cause, hint=f"One such is {_fonts_for(missing)}{advice}.", at=locate(missing))
    elif borrowed := missing - set(unprinted or ()):
        cause = f"Our fonts lack {_shown(borrowed)}; a font of this computer is used in their place."
        warn(cause, at=locate(borrowed))


def _shown(letters: Set[str]) -> str:
    shown = " ".join(sorted(letters)[:_MAX_LETTERS_SHOWN])
    return f"{shown} ..." if len(letters) > _MAX_LETTERS_SHOWN else shown


def _fonts_for(letters: Set[str]) -> str:
    """Return the names of free fonts that have these letters. Noto has a family for each script."""
    families = []
    for letter in sorted(letters):
        script = unicodedata.name(letter, "").partition(" ")[0].partition("-")[0]
        if script in _CJK_SCRIPTS:
            families.append("Noto Sans CJK")
        elif unicodedata.category(letter)[0] in "LM" and script not in ("LATIN", "GREEK", "CYRILLIC", ""):
            families.append(f"Noto Sans {script.title()}")
        elif unicodedata.category(letter) == "So":
            families.append(
                "Noto Emoji" if unicodedata.east_asian_width(letter) == "W" else "Noto Sans Symbols"
            )
    return f"{join_words(list(dict.fromkeys(families))[:3] or ['Noto Sans'])} (free at fonts.google.com/noto)"
