"""Our typefaces: where they are, and their CSS."""

import base64
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import warn

_PACKAGES = {"Alegreya Sans": "fontpkg_alegreya_sans", "Spectral": "fontpkg_spectral"}
_CUTS = {
    "Regular": (400, "normal"),
    "Italic": (400, "italic"),
    "Bold": (700, "normal"),
    "BoldItalic": (700, "italic"),
    "ExtraBold": (800, "normal"),
}
_ALWAYS_COVERED = frozenset("\n\t☐−–—‘’“”…\u2007\u2002")
_TYPED = "".join(map(chr, [*range(32, 127), *range(160, 256)]))


class Font(NamedTuple):
    family: str
    weight: int
    style: str
    path: Path


@cache
def font(family: str, cut: str) -> Font:
    path = Path(str(files(_PACKAGES[family]))) / "files" / f"{family.replace(' ', '')}-{cut}.ttf"
    return Font(family, *_CUTS[cut], path)


def all_fonts() -> list[Font]:
    return [font(family, cut) for family in _PACKAGES for cut in _CUTS]


def _rule(face: Font, url: str) -> str:
    return (
        f'@font-face {{ font-family: "{face.family}"; font-weight: {face.weight}; '
        f'font-style: {face.style}; src: url("{url}") }}\n'
    )


def linked_css() -> str:
    return "".join(_rule(face, face.path.as_uri()) for face in all_fonts())


@cache
def typeface(face: Font) -> Any:
    """HarfBuzz's reading of the file."""
    import uharfbuzz  # noqa: PLC0415

    return uharfbuzz.Face(uharfbuzz.Blob(face.path.read_bytes()))


def embedded_css(text: str) -> str:
    """Each face cut down to the letters of this text, and those that may be typed into a field."""
    import uharfbuzz  # noqa: PLC0415

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, {*text, *text.upper(), *_TYPED, *_ALWAYS_COVERED})))
    wanted.layout_feature_tag_set.update(
        {int.from_bytes(tag) for tag in (b"lnum", b"onum", b"tnum", b"smcp")}
    )
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    cut = {face: uharfbuzz.subset(typeface(face), wanted).blob.data for face in all_fonts()}
    return "".join(
        _rule(face, f"data:font/ttf;base64,{base64.b64encode(data).decode()}") for face, data in cut.items()
    )


@cache
def _covered() -> frozenset[int]:
    return frozenset(code for family in _PACKAGES for code in typeface(font(family, "Regular")).unicodes)


def warn_of_missing(letters: set[str]) -> None:
    rare = sorted(
        letter for letter in letters - _ALWAYS_COVERED if ord(letter) > 255 and letter.isprintable()
    )
    if missing := [letter for letter in rare if ord(letter) not in _covered()]:
        shown = " ".join(missing[:12]) + " ..." * (len(missing) > 12)
        warn(f"Our fonts lack {shown}; a font of this computer is used in their place, if one has them.")
