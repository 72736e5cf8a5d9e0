"""Markup within a line: rolls, wikilinks, pictures and their sizes, highlights, and HTML's tags."""

import re
from typing import NamedTuple
from urllib.parse import quote

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.image import image
from markdown_it.token import Token

from .attributes import TAG_ATTRIBUTES, Attributes, Length, brace_attributes, parse_length, tag_attributes
from .tokens import new_token, plain_text

BRACES = re.compile(r"\{([^{}]{1,300})\}")

_ROLL = re.compile(
    r"(?is)\s*(?:[\w-]+(?::.*|\.\w[\w -]*)?"
    r"|[-+*/−–×÷x()\[\]0-9%dkhl\s]+(?:\sas\s+[\w-]+)?|table\s*:.*)\s*"
)
_PICTURE_NAME = re.compile(r"(?i).*\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?|avif|pdf)\s*")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\](?!\()")
_SIZED_IMAGE = re.compile(
    r"""!\[([^\[\]]*)\]\(\s*<?([^()<>\n]+?)>?(?:\s+"([^"]*)")?\s+=([\d%]*)x([\d%]*)(?:\s+"([^"]*)")?\s*\)"""
)
_IMAGE_ATTRIBUTES = re.compile(
    r"(?i)\s?\{:?\s*((?:[.#]\w|(?:full|bleed|wide|wrap\w+)\b|[\w-]+\s*="
    r"|(?:(?:m(?:ax|in)-)?(?:width|height)|position|top|left|right|bottom|float|margin|mix-blend)[\w-]*:)"
    r"[^{}]{0,500})\}"
)
_PIXELS = re.compile(r"(\d{1,5}%?)(?:x(\d{1,5}))?")
_PLACEMENTS = {"full": "page", "full-page": "page", "fullpage": "page", "bleed": "bleed", "wide": "wide"}
_TAG = re.compile(rf"<(/?)([A-Za-z]+){TAG_ATTRIBUTES}>")
# Each tag that we know, and the one that it is written as. A span leaves only its text.
_TAGS = {
    **{name: name for name in ("strong", "em", "u", "s", "sub", "sup", "mark", "small", "code", "span", "a")},
    **{"b": "strong", "i": "em", "cite": "em", "ins": "u", "del": "s", "strike": "s", "kbd": "code"},
    **{"font": "span", "big": "span", "abbr": "span", "nobr": "span"},
}
_HIGHLIGHT = re.compile(r"==(?![\s=])(.{1,2000}?)(?<![\s=])==", re.S)
_SPAN_OPENING = re.compile(r"""\{\{([A-Za-z#](?:[\w#.,:%=()/-]|"[^"]*")*)(\s+|(?=\}\}))""")


class PictureLayout(NamedTuple):
    width: Length | None = None
    height: Length | None = None
    placement: str = ""  # page, bleed or wide.
    floats: bool = False

    @property
    def has_size(self) -> bool:
        return bool(self.width or self.height or self.placement)


def is_picture_name(name: str) -> bool:
    return bool(_PICTURE_NAME.fullmatch(name))


def is_roll(text: str) -> bool:
    return bool(_ROLL.fullmatch(text))


def _push(state: StateInline, kind: str) -> Token:
    token = state.push(kind, "", 0)
    token.meta["line_offset"] = state.src.count("\n", 0, state.pos)
    return token


def _push_text(state: StateInline, text: str) -> None:
    state.push("text", "", 0).content = text


def _parse_between(state: StateInline, start: int, end: int) -> None:
    limit = state.posMax
    state.pos, state.posMax = start, end
    state.md.inline.tokenize(state)
    state.posMax = limit


def roll_rule(state: StateInline, silent: bool) -> bool:
    found = BRACES.match(state.src, state.pos, state.posMax)
    if not (found and is_roll(found[1])):
        return False
    if not silent:
        token = _push(state, "roll")
        token.content = found[0]
        token.markup = " ".join(found[1].split())
    state.pos = found.end()
    return True


def multiplication_rule(state: StateInline, silent: bool) -> bool:
    """Keep a star between digits as text, so that nothing in `3d6*10 and 2d6*5` is in italics."""
    if not (state.pos and re.fullmatch(r"\d\*\d", state.src[state.pos - 1 : state.pos + 2])):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _layout(attributes: Attributes) -> PictureLayout:
    values = attributes.values
    return PictureLayout(
        parse_length(values.get("width") or values.get("max-width", "")),
        parse_length(values.get("height", "")),
        next((_PLACEMENTS[name] for name in attributes.classes if name in _PLACEMENTS), ""),
        "float" in attributes.classes,
    )


def _split_label(parts: list[str], attributes: Attributes) -> tuple[list[str], Attributes]:
    """Return the parts of Obsidian's `text|200` that are text, and the attributes with the others added."""
    words = []
    for part in map(str.strip, parts):
        if size := _PIXELS.fullmatch(part):
            attributes.values.update(width=size[1], height=size[2] or "")
        elif part.lower() in (*_PLACEMENTS, "left", "right", "center"):
            attributes = attributes._replace(classes=(*attributes.classes, part.lower()))
        else:
            words.append(part)
    return words, attributes


def _push_image(state: StateInline, link: str, text: str, attributes: Attributes, title: str = "") -> None:
    """Add a picture in another program's markup. If it can't be had, its text is printed, with a note."""
    token = _push(state, "image")
    token.attrs = {"src": link, "title": title}
    token.children = [new_token("text", content=text)]
    token.meta |= {"layout": _layout(attributes), "optional": True}


def _take_attributes(state: StateInline) -> Attributes:
    """Read the braces after a picture, if they hold its size or classes."""
    found = _IMAGE_ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
    return brace_attributes(found[1] if found else "")


def image_rule(state: StateInline, silent: bool) -> bool:
    """Parse a picture as markdown-it does, with its line and any size."""
    start = state.pos
    if sized := _SIZED_IMAGE.match(state.src, start, state.posMax):
        if not silent:
            size = Attributes((), {"width": sized[4], "height": sized[5]})
            _push_image(state, sized[2], sized[1], size, sized[3] or sized[6] or "")
        state.pos = sized.end()
        return True
    if not image(state, silent):
        return False
    attributes = _take_attributes(state)
    if not silent:
        token = state.tokens[-1]
        if "|" in token.content:
            text, *parts = plain_text(token.children).split("|")
            words, attributes = _split_label(parts, attributes)
            token.children = [new_token("text", content="|".join([text, *words]))]
        token.meta |= {"line_offset": state.src.count("\n", 0, start), "layout": _layout(attributes)}
        # The Homebrewery's backdrops, and its other pictures that lie on the web, don't stop a build.
        is_remote = "://" in str(token.attrs["src"])
        token.meta["optional"] = "position" in attributes.values or (is_remote and any(attributes))
    return True


def wikilink_rule(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not found or "{" in found[0] or (silent and not found[1]):
        return False
    target, label = found[2].strip(), found[3] or ""
    name, *parts = target.split("#")
    if silent:
        state.pos = found.end()
    elif found[1] and is_picture_name(name):
        offset = state.src.count("\n", 0, state.pos)
        state.pos = found.end()
        words, attributes = _split_label(label.split("|"), _take_attributes(state))
        _push_image(state, quote(target, safe="/#="), " ".join(words), attributes)
        state.tokens[-1].meta["line_offset"] = offset
    else:
        note = name.rpartition("/")[2].removesuffix(".md")
        headings = [part for part in parts if not part.startswith("^")]
        link = state.push("link_open", "a", 1)
        link.attrs = {"href": "#" + quote([note, *headings][-1])}
        # Another note is usually no part of the zine, so a link to it may lead nowhere.
        link.meta["optional"] = bool(note) or not headings
        _push_text(state, label.strip() or " > ".join(filter(None, (note, *headings))) or target.strip("#^"))
        state.push("link_close", "a", -1)
        state.pos = found.end()
    return True


def highlight_rule(state: StateInline, silent: bool) -> bool:
    found = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not found or silent:
        return False
    state.push("mark_open", "mark", 1)
    _parse_between(state, *found.span(1))
    state.push("mark_close", "mark", -1)
    state.pos = found.end()
    return True


def span_rule(state: StateInline, silent: bool) -> bool:
    """Parse the Homebrewery's `{{class text}}`. Braces around a bare word are left for the rolls."""
    found = _SPAN_OPENING.match(state.src, state.pos, state.posMax)
    if not found or silent:
        return False
    is_style = re.search(r",|width:|height:|(?i:^page|cover$|counting$|^watercolor|^logo)", found[1])
    if not (found[2] or is_style) or found[1].lower().startswith("table:"):
        return False
    depth = 2
    for brace in re.compile("[{}]").finditer(state.src, found.end(), min(state.posMax, found.end() + 5000)):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            opening = _push(state, "html_tag")
            opening.tag, opening.markup = "span", found[0]
            opening.meta["attributes"] = brace_attributes(found[1])
            _parse_between(state, found.end(), max(found.end(), brace.start() - 1))
            closing = state.push("html_tag", "span", 0)
            closing.meta["attributes"] = None
            state.pos = brace.end()
            return True
    return False


def tag_rule(state: StateInline, silent: bool) -> bool:
    """Parse the tags of HTML that we know. Nothing of a tag is ever copied to the output."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    name = found[2].lower() if found else ""
    if not found or name not in (*_TAGS, "br", "img"):
        return False
    attributes = tag_attributes(found[0])
    values = attributes.values
    if name == "img" and not values.get("src"):
        return False
    # In "a <b and c> d" the words are not attributes.
    if name != "img" and "=" not in found[0] and values.keys() - {"hidden"}:
        return False
    if not silent:
        if name == "br":
            _push(state, "hardbreak").meta["within_line"] = True
        elif name == "img":
            _push_image(state, values["src"], values.get("alt", ""), attributes, values.get("title", ""))
        else:
            token = _push(state, "html_tag")
            token.tag, token.markup = _TAGS[name], found[0]
            token.meta["attributes"] = None if found[1] else attributes
    state.pos = found.end()
    return True
