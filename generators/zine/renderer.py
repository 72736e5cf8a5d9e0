"""The templates and styles that a manuscript is dressed in, for pages and for the screen."""

import re
from collections.abc import Sequence
from typing import Any

from ..publish import fonts
from ..publish.assets import inlined_css
from ..publish.jinja import templates_in
from .flow import FOLIO, FlowItem, bands_of, folio, items_of
from .manuscript import Heading, Manuscript
from .maze import maze

_LEAST_LISTED = 2
_MOST_LISTED = 28  # Past so many lines, the contents list chapters alone.


class ZineRenderer:
    def __init__(self, manuscript: Manuscript, *, paged: bool) -> None:
        choices, front = manuscript.choices, manuscript.source.front
        self.manuscript, self.page, self.paged = manuscript, choices.page, paged
        self.look = choices.look
        self.templates = templates_in(self.look.templates)
        self.zine = {
            **{
                name: getattr(manuscript, name)
                for name in ("title", "subtitle", "author", "blurb", "colophon")
            },
            "language": front.language if re.fullmatch(r"[A-Za-z0-9_-]+", front.language) else "en-US",
            "theme": choices.theme,
            "game": manuscript.frozen.saved_rules.name,
            "emblem": manuscript.frozen.saved_rules.face.emblem,
        }

    def css(self) -> str:
        choices = self.manuscript.choices
        sizes = self.templates.html(
            "zine/sizes.css.j2", page=self.page, bleed=choices.bleed, paged=self.paged
        )
        names = ["zine/zine.css", "zine/pieces.css", f"zine/themes/{choices.theme}.css"]
        last = self.templates.css(*names, "zine/pages.css" if self.paged else "zine/screen.css")
        return (
            self.templates.css("parts.css")
            + sizes
            + last
            + (inlined_css(self.look.css) if self.look.css else "")
        )

    def part(self, name: str, **data: Any) -> str:
        return self.templates.html(f"zine/{name}.html.j2", zine=self.zine, page=self.page, **data)

    def cover(self) -> str:
        picture = self.manuscript.cover
        full = bool(picture and self.manuscript.source.front.full_cover)
        return self.part(
            "cover", picture=picture and picture.url, full=full, maze=maze(self.manuscript.title)
        )

    def items(self) -> list[FlowItem]:
        """The text, after the title if there is no cover, and the contents."""
        manuscript, items = self.manuscript, items_of(self.manuscript, self.templates, paged=self.paged)
        listed = listed_headings(manuscript)
        entries = [{"heading": each, "folio": folio(each.id) * self.paged} for each in listed]
        if entries:
            items.insert(0, FlowItem("contents", self.part("contents", entries=entries), 1, "_contents"))
        if not manuscript.has_cover:
            items.insert(0, FlowItem("masthead", self.part("masthead"), 1, "_masthead", wide=True))
        return items

    def colophon(self) -> FlowItem:
        return FlowItem("ending", self.part("colophon"), 1, "_colophon", wide=True)

    def text(self, items: Sequence[FlowItem], *, fit: str = "", chapter: str = "", spare: float = 0) -> str:
        """`chapter` is the one under way, and `spare` the mm at the end to rule for notes."""
        if self.page.columns == 1:
            items = [item for item in items if item.kind != "column"]
        return self.part(
            "text", bands=bands_of(items, balanced=bool(spare)), fit=fit, chapter=chapter, spare=spare
        )

    def document(self, body: str, css: str) -> str:
        return self.part("document", body=body, css=css)


def listed_headings(manuscript: Manuscript) -> list[Heading]:
    wanted = manuscript.source.front.contents
    listed = [each for each in manuscript.headings if each.depth <= 2]
    if len(listed) > _MOST_LISTED and sum(each.depth == 1 for each in listed) >= _LEAST_LISTED:
        listed = [each for each in listed if each.depth == 1]
    if wanted is None:
        wanted = manuscript.choices.size != "mini" and len(listed) >= _LEAST_LISTED
    return listed if wanted else []


def as_html(manuscript: Manuscript) -> str:
    dress = ZineRenderer(manuscript, paged=False)
    blurb = [FlowItem("blurb", dress.part("blurb"), 1, "_blurb")] if manuscript.blurb else []
    text = dress.text([*blurb, *dress.items(), dress.colophon()])
    body = FOLIO.sub("", (dress.cover() if manuscript.has_cover else "") + text)
    fonts.warn_of_missing(set(body))
    css = dress.css()
    return dress.document(body, fonts.embedded_css(body + css) + css)
