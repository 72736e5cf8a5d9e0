"""The author's own images, checked and cleaned before anything is laid out."""

import base64
import contextlib
import re
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.dom import minidom

from ..art.own_pictures import check_svg
from ..errors import HackpressError, Location, warn
from ..files import read_bytes
from ..jobs.output import file_stem
from ..publish.assets import REMOTE_LINK
from .folders import ZineFolders
from .raster import Raster, clean_raster, with_orientation

_MAX_BYTES = 50 * 2**20
_PDF_LINK = re.compile(r"(?i)(.*\.pdf)(?:#(?:page=)?(\d{1,6})?.*)?")
_EMBEDDED_IMAGE = re.compile(r"(?s)data:image/(?:png|jpe?g|webp|gif);base64,(.*)")
_EDITORS_PREFIXES = ("sodipodi:", "inkscape:", "i:", "x:", "rdf:")
# For each of EXIF's orientations, the matrix that stands a picture of size W by H upright.
_UPRIGHT = {
    **{2: "-1 0 0 1 W 0", 3: "-1 0 0 -1 W H", 4: "1 0 0 -1 0 H", 5: "0 1 1 0 0 0"},
    **{6: "0 1 -1 0 H 0", 7: "0 -1 -1 0 H W", 8: "0 -1 1 0 0 W"},
}


class ZinePicture(NamedTuple):
    stem: str
    extension: str
    data: bytes
    pixels: tuple[int, int] | None = None  # Upright. An SVG has none.
    upright_svg: bytes = b""  # A photo that was stored on its side, in a drawing that turns it.
    pdf: bytes = b""  # The page of a PDF that this is a picture of.

    @property
    def url(self) -> str:
        is_svg = self.upright_svg or self.extension == "svg"
        return _data_url("svg+xml" if is_svg else self.extension, self.upright_svg or self.data)

    @property
    def file_name(self) -> str:
        """The name of a copy beside the Markdown. It comes from the content, so it never clashes."""
        return f"{file_stem(self.stem, blake2b(self.data, digest_size=4).hexdigest())}.{self.extension}"


def _data_url(subtype: str, data: bytes) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"


def read_linked_picture(link: str, folders: ZineFolders, at: Location) -> ZinePicture:
    """Return the picture that a link means, from the folder of the file that the link is `at`."""
    name = unquote(link)
    if REMOTE_LINK.match(name):
        cause = f"the image '{name[:100]}' is remote, not a local file, and nothing is fetched."
        raise HackpressError(cause, hint="Save it in the zine's folder.")
    pdf_link = _PDF_LINK.fullmatch(name)
    path = folders.search(pdf_link[1] if pdf_link else name, Path(at.file).parent)
    if not path.is_file() and not pdf_link and re.search("[#?]", name[1:]):
        path = folders.search(re.split("[#?]", name)[0], Path(at.file).parent)  # As in map.png?raw=true.
    if not path.is_file():
        raise HackpressError(f"the image '{name}' is missing: there is no such file in the zine's folder.")
    return read_picture(path, int(pdf_link[2]) if pdf_link and pdf_link[2] else None, at)


def read_picture(path: Path, page: int | None, at: Location) -> ZinePicture:
    data = read_bytes(path, _MAX_BYTES)
    stem = path.stem[:40]
    if path.suffix.lower() == ".svg":
        check_svg(path, data)
        return ZinePicture(stem, "svg", _clean_svg(path, data))
    if path.suffix.lower() == ".pdf":
        from .pdf_pages import extract_page, render_page  # noqa: PLC0415 (pikepdf)

        single, page_count = extract_page(data, path.name, 1 if page is None else page)
        if page is None and page_count > 1:
            cause = f"only the first of the {page_count:,} pages of {path.name} is printed."
            warn(cause, hint=f"Name each that you want, as in {path.name}#page=2.", at=at)
        raster = render_page(single)
        return ZinePicture(stem, raster.extension, raster.data, raster.pixels, pdf=single)
    return _upright(stem, _read_raster(path, data))


def _read_raster(path: Path, data: bytes) -> Raster:
    from PIL import Image  # noqa: PLC0415 (Pillow)

    try:
        return clean_raster(data)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        cause = f"the image {path.name} is broken, too large or of an unknown kind."
        raise HackpressError(cause, hint="Save it as PNG, JPEG or SVG.") from None


def _upright(stem: str, raster: Raster) -> ZinePicture:
    """Return a picture the right way up. WeasyPrint would compress a JPEG again in order to turn it."""
    if raster.orientation == 1:
        return ZinePicture(stem, raster.extension, raster.data, raster.pixels)
    width, height = raster.pixels
    across, down = (height, width) if raster.orientation > 4 else (width, height)
    matrix = _UPRIGHT[raster.orientation].replace("W", str(width)).replace("H", str(height))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}"><g transform="matrix({matrix})">'
        f'<image width="{width}" height="{height}" href="{_data_url("jpeg", raster.data)}"/></g></svg>'
    )
    data = with_orientation(raster.data, raster.orientation)
    return ZinePicture(stem, raster.extension, data, (across, down), svg.encode())


def _clean_svg(path: Path, data: bytes) -> bytes:
    """Return an SVG without its comments and what its editor kept there, such as the paths of files."""
    document = minidom.parseString(data)
    assert document.documentElement
    elements = [document.documentElement]
    for element in elements:  # The list grows as children are found.
        for key, value in element.attributes.items():
            if key.startswith(_EDITORS_PREFIXES):
                element.removeAttribute(key)
            elif embedded := _EMBEDDED_IMAGE.fullmatch(value):
                with contextlib.suppress(ValueError):
                    inner = _upright("", _read_raster(path, base64.b64decode(embedded[1])))
                    element.setAttribute(key, _data_url(inner.extension, inner.data))
        for child in list(element.childNodes):
            is_private = child.nodeName.startswith((*_EDITORS_PREFIXES, "#comment", "xpacket"))
            if is_private or child.localName == "metadata":
                element.removeChild(child)
            elif isinstance(child, minidom.Element):
                elements.append(child)
    try:
        return document.documentElement.toxml().encode()
    except RecursionError:
        raise HackpressError(f"the image {path.name} is nested too deep.", hint="Export it again.") from None
