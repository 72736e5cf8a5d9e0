"""What a user's style sheet or template pulls in: only files in the folder that the user named."""

import base64
import html
import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote

from ..errors import HackpressError
from ..files import is_inside, read_bytes, read_text

REMOTE_LINK = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
_IMPORT = re.compile(r"""@import\s+(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^"')\s;]+))\s*\)?([^;]*);""", re.I)
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)""", re.I)
_IMAGE_SOURCE = re.compile(r"""(<img\b[^<>]*?\bsrc=)(?:"([^"]*)"|'([^']*)')""", re.I)
_COMMENT = re.compile(r"/\*.*?\*/", re.S)
_MAX_IMPORT_DEPTH = 8


def _linked_file(link: str, base: Path, folder: Path, source: Path) -> Path:
    """Return the file that a link in `source` means. It is relative to `base`, and must lie in `folder`."""
    if REMOTE_LINK.match(link):
        cause = f"'{link}' is not a local file, and nothing is fetched."
        raise HackpressError(cause, hint=f"Copy it into {folder}.", at=source)
    path = base / unquote(link)
    if not is_inside(path, folder):
        raise HackpressError(f"'{link}' lies outside {folder}.", hint="Copy it in.", at=source)
    if not path.is_file():
        raise HackpressError(f"there is no file '{link}' in {base}.", at=source)
    return path


def _data_url(link: str, base: Path, folder: Path, source: Path) -> str:
    """Return the linked file as a data URL. A link that points to no file is returned as it is."""
    if link.startswith(("data:", "#")):
        return link
    path = _linked_file(link, base, folder, source)
    media_type = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    return f"data:{media_type};base64,{base64.b64encode(read_bytes(path)).decode()}"


def inlined_css(path: Path, folder: Path | None = None, depth: int = 0) -> str:
    """Return a style sheet with its imports and pictures inside it. They must lie in `folder`, or its own."""
    root = folder or path.parent
    if depth > _MAX_IMPORT_DEPTH:
        raise HackpressError(
            "style sheets import each other without end.", hint="Remove an @import.", at=path
        )

    def inline_import(match: re.Match[str]) -> str:
        link = match[1] or match[2] or match[3] or ""
        media = match[4].strip()
        css = inlined_css(_linked_file(link, path.parent, root, path), root, depth + 1)
        return f"@media {media} {{ {css} }}" if media else css

    def inline_url(match: re.Match[str]) -> str:
        url = _data_url(match[1] or match[2] or match[3] or "#", path.parent, root, path)
        return 'url("' + url.replace('"', "%22") + '")'

    text = _IMPORT.sub(inline_import, _COMMENT.sub("", read_text(path)))
    return _URL.sub(inline_url, text).replace("</", "<\\/")


def inline_images(markup: str, folder: Path) -> str:
    """Return HTML from a user's template, with its pictures inside it."""

    def inline_source(match: re.Match[str]) -> str:
        link = html.unescape(match[2] or match[3] or "#")
        return f'{match[1]}"{html.escape(_data_url(link, folder, folder, folder))}"'

    return _IMAGE_SOURCE.sub(inline_source, markup)
