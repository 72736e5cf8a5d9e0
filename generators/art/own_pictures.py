"""A user's own picture in the place of an icon, made small enough to keep in a saved file."""

import base64
import io
import re
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from ..errors import HackpressError
from ..files import read_bytes

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
DATA_URL = re.compile(r"data:image/(?:png|jpeg|svg\+xml);base64,[A-Za-z0-9+/]+={0,2}")
_MAX_BYTES = 50 * 2**20
_MAX_SVG_BYTES = 2**20
_MAX_PIXELS = 600  # 300 dpi in the largest frame.
_CSS_URL = re.compile(r"""(?i)(?:url\(|@import\s+(?!url\())\s*["']?\s*([^"')\s]+)""")


def is_picture_file(name: str) -> bool:
    return name.strip().lower().endswith(SUFFIXES)


def picture_url(path: Path) -> str:
    """Return a picture as a data URL. A photo is upright and scaled down, and has lost its metadata."""
    return data_as_url(
        path, read_bytes(path, _MAX_SVG_BYTES if path.suffix.lower() == ".svg" else _MAX_BYTES)
    )


def data_as_url(path: Path, data: bytes) -> str:
    """Return `picture_url` of a file that has been read already."""
    if is_svg := path.suffix.lower() == ".svg":
        if len(data) > _MAX_SVG_BYTES:
            raise HackpressError(f"the image {path.name} is over 1 MB.", hint="Save it as PNG or JPEG.")
        check_svg(path, data)
    subtype, data = ("svg+xml", data) if is_svg else _scaled_down(path.name, data)
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"


@lru_cache(maxsize=16)
def _scaled_down(name: str, data: bytes) -> tuple[str, bytes]:
    from PIL import Image, ImageOps  # noqa: PLC0415 (Pillow)

    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as opened:
            opened.draft(None, (_MAX_PIXELS, _MAX_PIXELS))
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # Gray in 16 bits, which converting would turn white.
                image = image.point(lambda value: value / 256)
            image = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        cause = f"the image {name} is broken, too large or of an unknown kind."
        raise HackpressError(cause, hint="Save it as PNG, JPEG or SVG.") from None
    is_line_art = image.getcolors(256) is not None
    image.thumbnail((_MAX_PIXELS, _MAX_PIXELS))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    file = io.BytesIO()
    if is_line_art:
        paper.quantize(256).save(file, "PNG")
        return "png", file.getvalue()
    paper.save(file, "JPEG", quality=85)
    return "jpeg", file.getvalue()


def check_svg(path: Path, data: bytes) -> None:
    """Refuse an SVG that is broken, or that needs any other file."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        cause = f"the image {path.name} is not valid SVG: {error}."
        raise HackpressError(cause, hint="Export it again.") from None
    for element in root.iter():
        links = _CSS_URL.findall(" ".join([element.text or "", *element.attrib.values()]))
        if _without_namespace(element.tag) != "a":
            links += [value for key, value in element.items() if _without_namespace(key) == "href"]
        external = next((link for link in links if link and not link.startswith(("#", "data:"))), None)
        if external:
            cause = f"the image {path.name} asks for '{external[:100]}', and nothing is fetched."
            raise HackpressError(cause, hint="Export it with its pictures and fonts embedded.")


def _without_namespace(name: str) -> str:
    return name.rpartition("}")[2]
