"""The maker's own images, checked before anything is laid out."""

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
from ..publish.assets import REMOTE
from .folders import ZineFolders

_MOST_BYTES = 50 * 2**20
_KINDS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
_URL = re.compile(r"""(?i)(?:url\(|@import\s+(?!url\())\s*["']?\s*([^"')\s]+)""")


class Picture(NamedTuple):
    stem: str
    kind: str
    data: bytes

    @property
    def url(self) -> str:
        kind = "svg+xml" if self.kind == "svg" else self.kind
        return f"data:image/{kind};base64,{base64.b64encode(self.data).decode()}"

    @property
    def name(self) -> str:
        """For a copy beside the Markdown. It comes from the content, so it never clashes."""
        return f"{file_stem(self.stem, blake2b(self.data, digest_size=4).hexdigest())}.{self.kind}"


def linked_picture(link: str, folders: ZineFolders) -> Picture:
    name = unquote(link)
    if REMOTE.match(name):
        raise HackpressError(
            f"the image '{name[:100]}' is remote, not a local file, and nothing is fetched. "
            "Save it in the zine's folder."
        )
    if not (path := folders.path(name)).is_file():
        raise HackpressError(f"the image '{name}' is missing: there is no such file in the zine's folder.")
    return read_picture(path)


def read_picture(path: Path) -> Picture:
    data = read_bytes(path, _MOST_BYTES)
    kind = _svg(path, data) if path.suffix.lower() == ".svg" else _raster(path, data)
    return Picture(path.stem[:40], kind, data)


def _raster(path: Path, data: bytes) -> str:
    from PIL import Image  # noqa: PLC0415

    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            image.load()
            return _KINDS[image.format or ""]
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise HackpressError(
            f"the image {path.name} is broken, too large or of an unknown kind. Save it as PNG, JPEG or SVG."
        ) from None


def _svg(path: Path, data: bytes) -> str:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise HackpressError(f"the image {path.name} is not valid SVG: {error}. Export it again.") from None
    for element in root.iter():
        links = _URL.findall(" ".join([element.text or "", *element.attrib.values()]))
        if element.tag.rpartition("}")[2] != "a":
            links += [value for key, value in element.items() if key.rpartition("}")[2] == "href"]
        if outside := next((link for link in links if not link.startswith(("#", "data:"))), None):
            raise HackpressError(
                f"the image {path.name} asks for '{outside[:100]}', and nothing is fetched. "
                "Export it with its pictures and fonts embedded."
            )
    return "svg"
