"""How large a picture is printed, and whether it has the pixels for that."""

from html import escape
from math import ceil

from markdown_it.token import Token

from ..errors import Location, warn
from ..publish.engine import PIXELS_PER_MM
from ..publish.zine_page import ZinePage
from .markup.inline import PictureLayout
from .markup.tokens import plain_text
from .pictures import ZinePicture

_MIN_DPI = 150
_GOOD_DPI = 300
_USUAL_HEIGHT = 0.42  # Of the text's, as in sizes.css.j2.
_MAX_HEIGHT = 0.88  # For a picture of a given size, which leaves room for a caption.
_MAX_CROP = 0.1  # A full-page picture whose shape is further from the page's is shown whole.


def image_html(token: Token, page: ZinePage) -> str:
    layout: PictureLayout = token.meta["layout"]
    style = "".join(
        f"{name}:{size};" for name, size in zip(("width", "height"), layout, strict=False) if size
    )
    if layout.placement == "wide" and not style:
        style = "width:100%;"
    if style:
        style = f' style="{style}max-height:{page.text_height * _MAX_HEIGHT:.0f}mm"'
    return f'<img src="{token.meta["picture"].url}" alt="{escape(plain_text(token.children))}"{style}>'


def takes_a_page(token: Token) -> bool:
    layout: PictureLayout = token.meta["layout"]
    return layout.placement in ("page", "bleed") or bool(token.meta["picture"].pdf and not layout.has_size)


def fills_the_page(token: Token, page: ZinePage) -> bool:
    """Return whether a picture with a page of its own is cropped to reach the edges."""
    pixels = token.meta["picture"].pixels
    is_alike = pixels and abs(pixels[0] / pixels[1] / (page.width / page.height) - 1) <= _MAX_CROP
    return token.meta["layout"].placement == "bleed" or bool(is_alike and not token.attrs.get("title"))


def printed_width(token: Token, page: ZinePage, room: float) -> float:
    """Return about how many mm wide a picture in the text is."""
    layout: PictureLayout = token.meta["layout"]
    across, down = token.meta["picture"].pixels or (1, 1)
    widths = [room, page.text_height * (_MAX_HEIGHT if layout.has_size else _USUAL_HEIGHT) * across / down]
    if layout.width:
        widths.append(layout.width.in_mm(room))
    if layout.height:
        widths.append(layout.height.in_mm(page.text_height) * across / down)
    if not layout.has_size:
        widths.append(across / PIXELS_PER_MM)
    return float(min(widths))


def width_in_frame(picture: ZinePicture, width: float, height: float, *, cropped: bool) -> float:
    across, down = picture.pixels or (1, 1)
    return (max if cropped else min)(width, height * across / down)


def warn_if_coarse(picture: ZinePicture, printed_mm: float, at: Location) -> None:
    if not picture.pixels or picture.pdf:
        return
    dpi = picture.pixels[0] / printed_mm * 25.4
    if round(dpi) < _MIN_DPI:
        needed = ceil(printed_mm / 25.4 * _GOOD_DPI / 10) * 10
        warn(
            f"the image {picture.stem} has {dpi:.0f} dpi at {printed_mm:.0f} mm wide, so it prints coarse.",
            hint=f"Use a copy that is {needed:,} pixels wide, or print it smaller.",
            at=at,
        )
