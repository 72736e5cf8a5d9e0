"""What a user's style sheet or template pulls in: only files in the folder that the user named."""

import base64
import mimetypes
import os
import re
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ..errors import HackpressError, Location, warn
from ..files import is_inside, read_bytes, read_text

REMOTE_LINK = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
_TAKE_LINKS_AS_STRINGS = ("url", "src", "image", "image-set", "-webkit-image-set")
_MAX_IMPORT_DEPTH = 8


def linked_file(link: str, base: Path, folder: Path, source: Path) -> Path:
    """Return the file that a link in `source` means. It is relative to `base`, and must lie in `folder`."""
    if REMOTE_LINK.match(link):
        cause = f"'{link}' is not a local file, and nothing is fetched."
        raise HackpressError(cause, hint=f"Copy it into {folder}.", at=source)
    path = base / unquote(link)
    if not os.path.isfile(path):
        path = base / unquote(re.split("[?#]", link)[0])  # As in font.woff?v=2 or icons.svg#skull.
    if not is_inside(path, folder):
        raise HackpressError(
            f"'{link}' lies outside the folder {folder.resolve().name}.", hint="Copy it in.", at=source
        )
    if not os.path.isfile(path):
        raise HackpressError(f"there is no file '{link}' in {base}.", at=source)
    return path


def data_url(link: str, base: Path, folder: Path, source: Path) -> str:
    """Return the linked file as a data URL. A link that points to no file is returned as it is."""
    link = link.strip()
    if not link or link.lower().startswith(("data:", "#")):
        return link
    path = linked_file(link, base, folder, source)
    media_type = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    fragment = "" if "#" in path.name else "".join(link.partition("#")[1:])
    return f"data:{media_type};base64,{base64.b64encode(read_bytes(path)).decode()}{fragment}"


def inlined_css(path: Path, folder: Path | None = None, depth: int = 0) -> str:
    """Return a style sheet with its imports and pictures inside it. They must lie in `folder`, or its own."""
    if depth > _MAX_IMPORT_DEPTH:
        raise HackpressError(
            "style sheets import each other without end.", hint="Remove an @import.", at=path
        )
    return CssInliner(path.parent, folder or path.parent, path, depth).inline(read_text(path))


class CssInliner:
    """Rewrites the links in CSS from `source`. They are relative to `base`, and must lie in `folder`."""

    def __init__(self, base: Path, folder: Path, source: Path, depth: int = 0) -> None:
        import tinycss2  # noqa: PLC0415 (only users' styles need it)

        self.css = tinycss2
        self.base = base
        self.folder = folder
        self.source = source
        self.depth = depth

    def inline(self, text: str) -> str:
        try:
            inlined: str = self.css.serialize(self._rewrite(self._parse(text)))
        except RecursionError:
            raise HackpressError("its brackets are nested too deep.", at=self.source) from None
        return inlined.replace("</", "<\\/")

    def _parse(self, text: str) -> list[Any]:
        return list(self.css.parse_component_value_list(text, skip_comments=True))

    def _rewrite(self, tokens: list[Any], *, strings_are_links: bool = False) -> list[Any]:
        rewritten = []
        rest = iter(tokens)
        for token in rest:
            if token.type == "at-keyword" and token.lower_value in ("import", "namespace"):
                prelude = list(takewhile(lambda each: each != ";", rest))
                if token.lower_value == "import":
                    rewritten += self._parse(self._imported(prelude))
                else:  # A namespace is a name, and nothing is fetched from it.
                    rewritten += [token, *prelude, *self._parse(";")]
                continue
            if token.type == "url" or (token.type == "string" and strings_are_links):
                url = data_url(token.value, self.base, self.folder, self.source)
                quoted = '"' + re.sub(r'["\\\n\r\f]', lambda sign: quote(sign[0]), url) + '"'
                token.representation = f"url({quoted})" if token.type == "url" else quoted
            elif token.type == "function":
                takes_links = token.lower_name in _TAKE_LINKS_AS_STRINGS
                token.arguments = self._rewrite(token.arguments, strings_are_links=takes_links)
            elif token.type.endswith(" block"):
                token.content = self._rewrite(token.content)
            elif token.type == "error" and token.kind == "bad-url":
                location = Location(self.source, token.source_line)
                warn("a url() can't be read, so it is left out.", hint="Put it in quotes.", at=location)
            rewritten.append(token)
        return rewritten

    def _imported(self, prelude: list[Any]) -> str:
        """Return the style sheet that an @import names, inside the rules that its conditions stand for."""
        target, *conditions = [token for token in prelude if token.type != "whitespace"] or [None]
        if target and target.type == "function" and target.lower_name == "url":
            target = next((token for token in target.arguments if token.type == "string"), None)
        if not target or target.type not in ("url", "string"):
            hint = 'Write it like @import "base.css";'
            raise HackpressError("an @import names no file.", hint=hint, at=self.source)
        path = linked_file(target.value, self.base, self.folder, self.source)
        css = inlined_css(path, self.folder, self.depth + 1)
        rules = []
        for name in ("layer", "supports"):
            if conditions and conditions[0].serialize().lower().partition("(")[0] == name:
                inside = self.css.serialize(getattr(conditions.pop(0), "arguments", []))
                rules.append(f"@layer {inside}" if name == "layer" else f"@supports ({inside})")
        if conditions:
            rules.append("@media " + " ".join(token.serialize() for token in conditions))
        for rule in rules:
            css = f"{rule} {{ {css} }}"
        return css
