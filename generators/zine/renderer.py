"""Rendering a manuscript through its templates and styles, for pages or for the screen."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from ..art import glyphs
from ..publish import fonts
from ..publish.art import warn_of_missing_icons
from ..publish.assets import inlined_css
from ..publish.jinja import templates_in
from ..publish.measure import MM_PER_POINT, text_width
from ..words import join_words
from .flow import flow_items
from .headings import Heading
from .items import PAGE_PLACEHOLDER, FlowItem, group_into_bands, page_placeholder
from .manuscript import Manuscript
from .maze import draw_maze
from .ornaments import with_ornaments

# Stands for the names of the fonts, until it is known which were used.
FONTS_PLACEHOLDER = "\N{OBJECT REPLACEMENT CHARACTER}fonts\N{OBJECT REPLACEMENT CHARACTER}"
FONTS_ADVICE = ", or name its file under `fonts` in the front matter"

_FONT_FACE = re.compile(r"""@font-face\s*\{[^}]*?font-family\s*:\s*["']?([^"';}]+)""")
_COMMENT = re.compile("<!--(.)-->")
_MIN_TITLE_SCALE = 0.3  # A word that is still too long is broken.
_MIN_CONTENTS_LINES = 2
_MAX_CONTENTS_LINES = 28  # Past so many, the contents list chapters alone.


class ZineRenderer:
    def __init__(self, manuscript: Manuscript, *, paged: bool) -> None:
        settings = manuscript.settings
        self.page = settings.page
        self._manuscript = manuscript
        self._paged = paged
        self._look = settings.look
        self._templates = templates_in(self._look.templates, art=settings.art)
        language = self.language = settings.language
        self._zine_data = {
            "title": manuscript.title,
            "subtitle": manuscript.subtitle,
            "author": manuscript.author,
            "blurb": manuscript.blurb,
            "colophon": manuscript.colophon,
            "language": language.tag,
            "direction": language.direction,
            "words": language.words,
            "fonts": FONTS_PLACEHOLDER,
            "icon_credit": "",  # Known once the text is.
            "theme": settings.theme,
            "game": manuscript.frozen.saved_rules.name,
            "emblem": manuscript.frozen.saved_rules.face.emblem,
        }

    @property
    def style_sheets(self) -> list[str]:
        names = [
            "parts.css",
            "art.css",
            "panels.css",
            "gm.css",
            "zine/zine.css",
            "zine/pieces.css",
            "zine/boxes.css",
        ]
        names.append(f"zine/themes/{self._manuscript.settings.theme}.css")
        if self._manuscript.settings.has_ornaments:
            names.append(f"zine/ornaments/{self._manuscript.settings.theme}.css")
        names.append("zine/pages.css" if self._paged else "zine/screen.css")
        return [*names, "zine/rtl.css"] if self.language.direction == "rtl" else names

    def render_css(self) -> str:
        settings, templates = self._manuscript.settings, self._templates
        sizes = templates.html("zine/sizes.css.j2", page=self.page, bleed=settings.bleed, paged=self._paged)
        parts, *others = self.style_sheets
        css = self._manuscript.fonts.applied_to(templates.css(parts) + sizes + templates.css(*others))
        if self._look.css:
            css += inlined_css(self._look.css)
        return css

    def likely_fonts(self, body: str = "") -> list[str]:
        """Return the families that the styles ask for, and that the letters of `body` would come from."""
        own = self._manuscript.fonts
        user_css = inlined_css(self._look.css) if self._look.css else ""
        families = [*own.families, *(name.strip() for name in _FONT_FACE.findall(user_css))]
        letters = {letter for letter in body or "a" if letter.isalnum()}
        if own.lacking(letters - fonts.missing_letters(letters), "text"):
            theme = self._templates.css(f"zine/themes/{self._manuscript.settings.theme}.css")
            serif, sans = fonts.FAMILIES
            has_serif = serif in theme or re.search('class="(?:boxes|track)', body)
            families += [serif, sans] if has_serif else [sans]
            has_blocks = (
                'display"' in body
                if body
                else any("document" in each.meta for each in self._manuscript.tokens)
            )
            if has_blocks and self._manuscript.settings.art and self._manuscript.settings.has_room_for_art:
                families.append("Vollkorn")
        return list(dict.fromkeys(families))

    def name_fonts(self, body: str, families: Sequence[str]) -> str:
        """Return HTML with these fonts named in its colophon."""
        return body.replace(FONTS_PLACEHOLDER, escape(join_words(families, self.language.words["and"])))

    def render_template(self, name: str, **data: Any) -> str:
        return self._templates.html(f"zine/{name}.html.j2", zine=self._zine_data, page=self.page, **data)

    def render_cover(self) -> str:
        picture = self._manuscript.cover
        return self.render_template(
            "cover",
            picture=picture.url if picture else None,
            full=picture is not None and self._manuscript.source.front_matter.full_cover,
            title_scale=self._title_scale(),
            maze=draw_maze(self._manuscript.title),
        )

    def _title_scale(self) -> float:
        """Return the share of the cover's usual size at which the title's widest word fits, in any theme."""
        words = self._manuscript.title.split() or [""]
        word = max(words, key=lambda each: text_width(each, "title"))
        own_width = self._manuscript.fonts.width
        ems = max(text_width(word, "title"), text_width(word.upper(), "caps"), own_width(word.upper()), 1)
        # As in sizes.css.j2: the type is 0.36 pt for each mm of the plate, a seventh of which is its frame.
        return max(_MIN_TITLE_SCALE, 0.86 / (0.36 * MM_PER_POINT) / ems)

    def body_items(self) -> list[FlowItem]:
        """Return the title if there is no cover, then the contents, and then the text."""
        items = flow_items(self._manuscript, self._templates, paged=self._paged)
        items = with_ornaments(items, self._manuscript.settings, self._templates)
        warn_of_missing_icons({letter for item in items for letter in _COMMENT.findall(item.html)})
        if any('<i class="icon' in item.html for item in items):
            self._zine_data["icon_credit"] = self.language.words["icons"].replace("{credit}", glyphs.CREDIT)
        entries = [
            {"heading": heading, "folio": page_placeholder(heading.id) if self._paged else ""}
            for heading in contents_headings(self._manuscript)
        ]
        if entries:
            contents = self.render_template("contents", entries=entries)
            items.insert(0, FlowItem("contents", contents, 1, "_contents"))
        if not self._manuscript.has_cover:
            items.insert(0, FlowItem("masthead", self.render_template("masthead"), 1, "_masthead", wide=True))
        return items

    def colophon_item(self) -> FlowItem:
        return FlowItem("ending", self.render_template("colophon"), 1, "_colophon", wide=True)

    def render_text(
        self, items: Sequence[FlowItem], *, fit: str = "", chapter: str = "", notes_height: float = 0
    ) -> str:
        """Return items as HTML. `chapter` is the one under way. The last `notes_height` mm are ruled."""
        if self.page.columns == 1:
            items = [item for item in items if item.kind != "column"]
        bands = group_into_bands(items, balance_last=bool(notes_height))
        return self.render_template("text", bands=bands, fit=fit, chapter=chapter, spare=notes_height)

    def render_document(self, body: str, css: str) -> str:
        return self.render_template("document", body=body, css=css)


def contents_headings(manuscript: Manuscript) -> list[Heading]:
    """Return the headings that the contents list, or none if the zine has no contents."""
    headings = [heading for heading in manuscript.headings if heading.depth <= 2]
    chapters = [heading for heading in headings if heading.depth == 1]
    if len(headings) > _MAX_CONTENTS_LINES and len(chapters) >= _MIN_CONTENTS_LINES:
        headings = chapters
    has_contents = manuscript.source.front_matter.contents
    if has_contents is None:
        has_contents = manuscript.settings.size != "mini" and len(headings) >= _MIN_CONTENTS_LINES
    return headings if has_contents else []


def render_screen_html(manuscript: Manuscript) -> str:
    """Return the zine as one HTML file, with its fonts and pictures embedded."""
    renderer = ZineRenderer(manuscript, paged=False)
    items = []
    if manuscript.blurb:
        items.append(FlowItem("blurb", renderer.render_template("blurb"), 1, "_blurb"))
    items += [*renderer.body_items(), renderer.colophon_item()]
    body = renderer.render_text(items)
    if manuscript.has_cover:
        body = renderer.render_cover() + body
    body = PAGE_PLACEHOLDER.sub("", body)
    body = renderer.name_fonts(body, renderer.likely_fonts(body))
    letters = manuscript.fonts.lacking(set(body))
    fonts.warn_of_missing_letters(letters, advice=FONTS_ADVICE, locate=manuscript.locate_letters)
    css = renderer.render_css()
    font_css = fonts.embedded_css(body + css) + manuscript.fonts.face_rules("".join({*body, *css}))
    return renderer.render_document(body, font_css + css)
