"""A map alone, as an SVG that needs no other file or as a PNG."""

import re

from .. import limits
from ..press.sizes import Rect, Size
from . import engine, fonts
from .png import MM_PER_INCH, Cut, as_pngs, check_pictures, checked_dpi

_MAX_USUAL_SIDE = 8192  # Pixels. Many graphics cards show no larger picture.
_ROOT = re.compile(r"<svg\b[^>]*>")


def _root(svg: str) -> re.Match[str]:
    root = _ROOT.search(svg)
    assert root, "a map is an SVG"
    return root


def _attribute(svg: str, name: str) -> str:
    found = re.search(rf'\s{name}="([^"]*)"', _root(svg)[0])
    assert found, f"a map's SVG has a {name}"
    return found[1]


def map_dpi(size: Size, dpi: int | None, usual: int) -> int:
    """Return the dpi that was asked for, or else the usual one, lowered for a large map. It is checked."""
    fitting = int(_MAX_USUAL_SIDE * MM_PER_INCH / max(size))
    dpi = checked_dpi(dpi, max(limits.MIN_DPI, min(usual, fitting)))
    check_pictures([size], dpi)
    return dpi


def standalone_svg(svg: str) -> bytes:
    """Return a map on white, with the fonts that it names inside it."""
    x, y, width, height = _attribute(svg, "viewBox").replace(",", " ").split()
    css = fonts.embedded_css(svg, only_named=True)
    under = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>'
    start = _root(svg).end()
    fonts.warn_of_missing_letters(set(svg))
    return f"{svg[:start]}{css and f'<style>{css}</style>'}{under}{svg[start:]}\n".encode()


def map_png(svg: str, dpi: int | None, usual_dpi: int) -> bytes:
    """Return a picture of a map whose SVG gives its width and height in mm."""
    size = Size(*(float(_attribute(svg, name).removesuffix("mm")) for name in ("width", "height")))
    dpi = map_dpi(size, dpi, usual_dpi)
    css = f"@page {{ size: {size.width}mm {size.height}mm; margin: 0 }} body > svg {{ position: absolute; "
    css += "left: 0; top: 0 }"
    result = engine.render_pdf(engine.LayoutJob(f"<!DOCTYPE html><body>{svg}", css))
    fonts.warn_of_missing_letters(set(svg), result.unprinted)
    return as_pngs(result.pdf, [Cut(0, Rect(0, 0, *size))], dpi)[0]
