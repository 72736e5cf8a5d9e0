"""What a user's style sheet or template pulls in: only files in the folder that the user named."""

import base64
import html
import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote

from ..errors import HackpressError
from ..files import is_inside, read_bytes, read_text

REMOTE = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
_IMPORT = re.compile(r"""@import\s+(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^"')\s;]+))\s*\)?([^;]*);""", re.I)
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)""", re.I)
_SOURCE = re.compile(r"""(<img\b[^<>]*?\bsrc=)(?:"([^"]*)"|'([^']*)')""", re.I)
_COMMENT = re.compile(r"/\*.*?\*/", re.S)
_DEEPEST = 8


def local_file(link: str, beside: Path, folder: Path, asker: object) -> Path:
    """The file that a link means, if it lies in the folder."""
    if REMOTE.match(link):
        raise HackpressError(
            f"{asker}: '{link}' is not a local file, and nothing is fetched. Copy it into {folder}."
        )
    path = beside / unquote(link)
    if not is_inside(path, folder):
        raise HackpressError(f"{asker}: '{link}' lies outside {folder}. Copy it in.")
    if not path.is_file():
        raise HackpressError(f"{asker}: there is no file '{link}' in {beside}.")
    return path


def data_url(path: Path) -> str:
    kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(read_bytes(path)).decode()}"


def _inlined(link: str, beside: Path, folder: Path, asker: object) -> str:
    return link if link.startswith(("data:", "#")) else data_url(local_file(link, beside, folder, asker))


def inlined_css(path: Path, folder: Path | None = None, depth: int = 0) -> str:
    """A style sheet with all that it imports and shows, in one piece."""
    home = folder or path.parent
    if depth > _DEEPEST:
        raise HackpressError(f"{path}: style sheets import each other without end. Remove an @import.")

    def imported(found: re.Match[str]) -> str:
        link, media = found[1] or found[2] or found[3] or "", found[4].strip()
        css = inlined_css(local_file(link, path.parent, home, path), home, depth + 1)
        return f"@media {media} {{ {css} }}" if media else css

    def shown(found: re.Match[str]) -> str:
        link = _inlined(found[1] or found[2] or found[3] or "#", path.parent, home, path)
        return 'url("' + link.replace('"', "%22") + '")'

    text = _IMPORT.sub(imported, _COMMENT.sub("", read_text(path)))
    return _URL.sub(shown, text).replace("</", "<\\/")


def with_images(page: str, folder: Path) -> str:
    """HTML from a user's template, with its pictures inside it."""

    def inside(found: re.Match[str]) -> str:
        link = html.unescape(found[2] or found[3] or "#")
        return f'{found[1]}"{html.escape(_inlined(link, folder, folder, folder))}"'

    return _SOURCE.sub(inside, page)
