"""The font files that the front matter names."""

import base64
import contextlib
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import HackpressError
from ..files import read_bytes
from ..publish import fonts
from .folders import ZineFolders

ROLES = ("text", "headings", "blocks")

_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2", ".ttc")
_MAX_BYTES = 50 * 2**20
_OUR_FAMILIES = re.compile(
    r'(?:"Vollkorn", )?"(?:Alegreya Sans|Spectral)"(?:, "(?:Alegreya Sans|Spectral)")*'
)
_SELECTORS = {
    "headings": "h1, h2, h3, h4, h5, h6, .ordinal, .box-title, .cover p, .piece section h2 .aside",
    "blocks": ".piece, .piece :not(h2):not(h3):not(.boxes), .is-grid, .is-grid *, .box-monster",
}
_ITALIC_BIT = 1
_FILE_HINT = "Name a .ttf, .otf, .woff or .woff2 file, or a folder of them."


class OwnFont(NamedTuple):
    family: str
    weight: int
    style: str
    data: bytes


class ZineFonts:
    """The author's fonts for each role. A letter that the first lacks comes from the next, and then ours."""

    def __init__(self, names: Mapping[str, Sequence[str]], folders: ZineFolders) -> None:
        self._faces: dict[tuple[str, int, str], OwnFont] = {}
        self._families: dict[str, list[str]] = {}
        for role, role_names in names.items():
            faces = [face for name in role_names for face in _faces_named(name, folders)]
            self._families[role] = list(dict.fromkeys(face.family for face in faces))
            for face in faces:
                self._faces.setdefault((face.family, face.weight, face.style), face)

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(family for role in ROLES for family in self._families.get(role, ())))

    def lacking(self, letters: set[str], role: str | None = None) -> set[str]:
        """Return the letters that none of the fonts has, or none of those for one role."""
        families = self._families.get(role, ()) if role else self.families
        faces = [_harfbuzz_face(face) for face in self._faces.values() if face.family in families]
        covered = [face.unicodes for face in faces]
        return {letter for letter in letters if not any(ord(letter) in each for each in covered)}

    def width(self, text: str) -> float:
        """Return the ems that the text takes in the widest of the fonts."""
        import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

        widths = [0.0]
        for face in self._faces.values():
            font = uharfbuzz.Font(_harfbuzz_face(face))
            glyphs = filter(None, (font.get_nominal_glyph(ord(letter)) for letter in text))
            widths.append(sum(map(font.get_glyph_h_advance, glyphs)) / font.face.upem)
        return max(widths)

    def applied_to(self, css: str) -> str:
        """Return our style sheets with the author's fonts before ours."""
        if text := self._stack("text"):
            css = _OUR_FAMILIES.sub(lambda ours: text + ours[0], css)
        for role in ("blocks", "headings"):
            if stack := self._stack(role):
                css += f'\n{_SELECTORS[role]} {{ font-family: {stack}{text}"Alegreya Sans" !important }}\n'
        return css

    def _stack(self, role: str) -> str:
        return "".join(f'"{family}", ' for family in self._families.get(role, ()))

    def face_rules(self, text: str | None = None) -> str:
        """Return CSS that holds the fonts: whole, or cut down to the letters of a text."""
        rules = []
        for face in self._faces.values():
            data = face.data if text is None else fonts.subset(_harfbuzz_face(face), text) or face.data
            url = f"data:font/ttf;base64,{base64.b64encode(data).decode()}"
            rules.append(fonts.font_face_rule(face.family, face.weight, face.style, url))
        return "".join(rules)


def _harfbuzz_face(face: OwnFont) -> Any:
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    return uharfbuzz.Face(uharfbuzz.Blob(face.data))


def _faces_named(name: str, folders: ZineFolders) -> list[OwnFont]:
    """Return the fonts in a folder, or a file's font with those of its family that lie beside it."""
    path = folders.find_path(name)
    if path.is_dir():
        files = sorted(each for each in path.rglob("*") if _is_font_file(each))
        if not files:
            raise HackpressError(f"the folder '{name}' holds no font.", hint=_FILE_HINT)
        return [face for each in files for face in _read_font(folders.use(each))]
    if not path.is_file():
        raise HackpressError(f"there is no font file '{name}' in the zine's folder.", hint=_FILE_HINT)
    faces = _read_font(path)
    stem = re.split(r"[-_ \[]|Regular", path.stem)[0]
    for other in sorted(path.parent.iterdir()):
        if other != path and _is_font_file(other) and other.name.startswith(stem):
            with contextlib.suppress(HackpressError):  # The author did not ask for this file.
                faces += [face for face in _read_font(folders.use(other)) if face.family == faces[0].family]
    return faces


def _is_font_file(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def _read_font(path: Path) -> list[OwnFont]:
    """Return a file's font. One of variable weight gives a regular and a bold."""
    from fontTools.ttLib import TTFont  # noqa: PLC0415 (fontTools)

    data = read_bytes(path, _MAX_BYTES)
    try:
        font = TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False)
        family = re.sub(r"[^\w .-]", "", font["name"].getBestFamilyName() or "").strip()
        if not family or not font.getBestCmap():
            raise ValueError(family)
        metrics = font.get("OS/2")
        weight = min(900, max(100, round(metrics.usWeightClass, -2))) if metrics else 400
        style = "italic" if metrics and metrics.fsSelection & _ITALIC_BIT else "normal"
        is_variable = "fvar" in font and any(axis.axisTag == "wght" for axis in font["fvar"].axes)
        if font.flavor or data.startswith(b"ttcf"):
            font.flavor = None
            plain = io.BytesIO()
            font.save(plain)
            data = plain.getvalue()
    except Exception:  # fontTools raises whatever its parser meets.
        raise HackpressError(f"{path.name} is broken, or is not a font.", hint=_FILE_HINT) from None
    face = OwnFont(family, weight, style, data)
    return [_at_weight(face, each) for each in (400, 700)] if is_variable else [face]


def _at_weight(face: OwnFont, weight: int) -> OwnFont:
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    variable = _harfbuzz_face(face)
    wanted = uharfbuzz.SubsetInput()
    wanted.keep_everything()
    wanted.pin_all_axes_to_default(variable)
    wanted.pin_axis_location(variable, "wght", weight)
    return face._replace(weight=weight, data=uharfbuzz.subset(variable, wanted).blob.data)
