"""The author's own images, checked before anything is laid out."""

import base64
import io
import re
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from ..errors import HackpressError
from ..files import read_bytes
from ..jobs.output import file_stem
from ..publish.assets import REMOTE_LINK
from .folders import ZineFolders

_MAX_BYTES = 50 * 2**20
_EXTENSIONS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}  # By Pillow's name.
_CSS_URL = re.compile(r"""(?i)(?:url\(|@import\s+(?!url\())\s*["']?\s*([^"')\s]+)""")


class ZinePicture(NamedTuple):
    stem: str
    extension: str
    data: bytes

    @property
    def url(self) -> str:
        subtype = "svg+xml" if self.extension == "svg" else self.extension
        return f"data:image/{subtype};base64,{base64.b64encode(self.data).decode()}"

    @property
    def file_name(self) -> str:
        """The name of a copy beside the Markdown. It comes from the content, so it never clashes."""
        return f"{file_stem(self.stem, blake2b(self.data, digest_size=4).hexdigest())}.{self.extension}"


def read_linked_picture(link: str, folders: ZineFolders) -> ZinePicture:
    name = unquote(link)
    if REMOTE_LINK.match(name):
        cause = f"the image '{name[:100]}' is remote, not a local file, and nothing is fetched."
        raise HackpressError(cause, hint="Save it in the zine's folder.")
    path = folders.find_path(name)
    if not path.is_file():
        raise HackpressError(f"the image '{name}' is missing: there is no such file in the zine's folder.")
    return read_picture(path)


def read_picture(path: Path) -> ZinePicture:
    data = read_bytes(path, _MAX_BYTES)
    if path.suffix.lower() == ".svg":
        _check_svg(path, data)
        extension = "svg"
    else:
        extension = _raster_extension(path, data)
    return ZinePicture(path.stem[:40], extension, data)


def _raster_extension(path: Path, data: bytes) -> str:
    """Return the extension for what the data really is, or refuse an image that can't be decoded."""
    from PIL import Image  # noqa: PLC0415 (Pillow)

    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            image.load()
            return _EXTENSIONS[image.format or ""]
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        cause = f"the image {path.name} is broken, too large or of an unknown kind."
        raise HackpressError(cause, hint="Save it as PNG, JPEG or SVG.") from None


def _check_svg(path: Path, data: bytes) -> None:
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
