"""HTML from a user's template, with all that it would load copied into it."""

import html
import re
from html.parser import HTMLParser
from itertools import accumulate
from pathlib import Path

from .assets import CssInliner, data_url, inlined_css, linked_file

_LOADING_ATTRIBUTES = ("src", "poster", "background", "data")
_HREFS = ("href", "xlink:href")
_TAGS_THAT_ONLY_LINK = ("a", "area")
_CSS_ATTRIBUTES = ("style", "fill", "stroke", "filter", "mask", "clip-path", "cursor")
_MAY_LINK = re.compile(r"(?i)(?:url|src|image|image-set)\((?!#)|@|\\")


def inline_assets(markup: str, folder: Path) -> str:
    """Return the markup with its pictures and styles inside it. A link that a reader clicks stays."""
    finder = _AssetFinder(markup, folder)
    finder.feed(markup)
    finder.close()
    parts = []
    done = 0
    for start, end, replacement in finder.changes:
        parts += [markup[done:start], replacement]
        done = end
    return "".join([*parts, markup[done:]])


class _AssetFinder(HTMLParser):
    """Lists the stretches of the markup to replace, so that all the rest stays as it was written."""

    def __init__(self, markup: str, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.line_starts = [0, *accumulate(len(line) + 1 for line in markup.split("\n"))]
        self.changes: list[tuple[int, int, str]] = []
        self.in_style = False

    def replace(self, source: str, replacement: str) -> None:
        line, column = self.getpos()
        start = self.line_starts[line - 1] + column
        self.changes.append((start, start + len(source), replacement))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.in_style = tag == "style"
        source = self.get_starttag_text() or ""
        values = {name: value or "" for name, value in reversed(attrs)}
        if tag == "link" and "stylesheet" in values.get("rel", "").lower().split() and values.get("href"):
            css = inlined_css(linked_file(values["href"], self.folder, self.folder, self.folder), self.folder)
            media = f' media="{html.escape(values["media"])}"' if "media" in values else ""
            self.replace(source, f"<style{media}>{css}</style>")
            return
        inlined = [(name, value and self.inline_attribute(tag, name, value)) for name, value in attrs]
        if inlined != attrs:
            written = (name if value is None else f'{name}="{html.escape(value)}"' for name, value in inlined)
            # The tag's name keeps its case, which matters in SVG.
            closing = "/>" if source.endswith(("'/>", '"/>', " />")) else ">"
            self.replace(source, f"{source[: len(tag) + 1]} {' '.join(written)}{closing}")

    def handle_endtag(self, tag: str) -> None:
        self.in_style = False

    def handle_data(self, data: str) -> None:
        if self.in_style:
            self.replace(data, self.inline_css(data))

    def inline_css(self, css: str) -> str:
        return CssInliner(self.folder, self.folder, self.folder).inline(css) if _MAY_LINK.search(css) else css

    def inline_attribute(self, tag: str, name: str, value: str) -> str:
        if name in _LOADING_ATTRIBUTES or (name in _HREFS and tag not in _TAGS_THAT_ONLY_LINK):
            return self.inline_link(value)
        if name in ("srcset", "imagesrcset"):
            choices = re.findall(r"[\s,]*(\S*[^\s,])(?:,+(?:\s|$)|([^,]*))", value)
            return ", ".join(self.inline_link(link) + size.rstrip() for link, size in choices)
        if name == "srcdoc":
            return inline_assets(value, self.folder)
        return self.inline_css(value) if name in _CSS_ATTRIBUTES or name.startswith("marker") else value

    def inline_link(self, link: str) -> str:
        return data_url(link, self.folder, self.folder, self.folder)
