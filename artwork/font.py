"""Outlines as a TrueType font, with an index of its glyphs beside it."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

_UNITS = 4096  # In an em.
_TIMESTAMP = 3_786_912_000  # Any fixed one, so that every build gives the same bytes.


class Glyph(NamedTuple):
    """An outline with y downwards, as in SVG. A square of `size` from the origin is the em."""

    name: str
    draw: Callable[[Any], None]  # Takes a pen.
    size: float
    advance: float  # In ems.


def is_made_from(stem: Path, source: str) -> bool:
    """Return whether the font is there already, made from the source with this hash."""
    try:
        index = json.loads(stem.with_suffix(".json").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return False
    return bool(index.get("source") == source) and stem.with_suffix(".ttf").is_file()


def _outline(glyph: Glyph) -> Any:
    pen, scale = TTGlyphPen(None), _UNITS / glyph.size
    glyph.draw(TransformPen(Cu2QuPen(pen, max_err=_UNITS / 1000), (scale, 0, 0, -scale, 0, _UNITS)))
    return pen.glyph()


def write_font(
    stem: Path, family: str, glyphs: Iterable[Glyph], first_code: int, source: str = "", notice: str = ""
) -> None:
    """Write STEM.ttf, whose em stands on the baseline, and STEM.json, which has each glyph's code."""
    # A space is there because browsers take a line's metrics from the first font that has one.
    outlines = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    advances, letters, codes = dict.fromkeys(outlines, 0), {32: "space"}, {}
    for code, glyph in enumerate(glyphs, first_code):
        name = letters[code] = f"uni{code:04X}"
        outlines[name], advances[name] = _outline(glyph), round(glyph.advance * _UNITS)
        codes[glyph.name] = code
    builder = FontBuilder(_UNITS, isTTF=True)
    builder.updateHead(created=_TIMESTAMP, modified=_TIMESTAMP)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap(letters)
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({name: (advances[name], each.xMin) for name, each in outlines.items()})
    builder.setupHorizontalHeader(ascent=_UNITS, descent=0)
    names = {"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")}
    builder.setupNameTable(names | ({"copyright": notice} if notice else {}))
    builder.setupOS2(sTypoAscender=_UNITS, sTypoDescender=0, usWinAscent=_UNITS, usWinDescent=0, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.save(stem.with_suffix(".ttf"))
    stem.with_suffix(".json").write_text(json.dumps({"source": source, "codes": codes}), encoding="utf-8")
