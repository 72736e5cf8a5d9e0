"""Passes over the parsed text: ids taken out, tags paired, and line breaks settled."""

import re
from itertools import accumulate

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from .attributes import Attributes, brace_attributes
from .boxes import FURNITURE, note_furniture
from .tokens import add_note, inline_tokens, new_token, outer_blocks, plain_text

_HEADING_ATTRIBUTES = re.compile(r"\s*(?<!\\)\{:?\s*(-|[#.][^\W\d][^{}]*|#\d[\w-]*)\}\s*$")
_BLOCK_ID = re.compile(r"(?m)(?:^|[ \t])\^(?!\d{1,2}\b)[A-Za-z0-9-]+[ \t]*$")
_LABEL = re.compile(r"(?:\w+ ){0,2}\w+ ?:")
_SPAN_TAGS = {"underline": "u", "ul": "u", "mark": "mark", "bold": "strong", "italic": "em"}
_RAW_BREAK = re.compile(
    r"\s*(?:\\(?:newpage|clearpage|pagebreak)|#pagebreak\(\))\s*|.*w:type=\"page\".*", re.S
)


def take_out_ids(state: StateCore) -> None:
    """Take out the ids of headings and of Obsidian's blocks, and read the breaks that stand in fences."""
    for index, token in enumerate(state.tokens):
        if token.type == "fence":
            if token.info.startswith("{=") and _RAW_BREAK.fullmatch(token.content):
                token.type, token.info, token.content = "zine_break", "page", ""
            elif not token.info and not token.content:  # The older Homebrewery's column break.
                token.type, token.info = "zine_break", "column"
        if token.type != "inline":
            continue
        opening = state.tokens[index - 1]
        if opening.type == "heading_open" and (found := _HEADING_ATTRIBUTES.search(token.content)):
            opening.meta["ids"] = [brace_attributes(found[1]).values.get("id", "")]
            token.content = token.content[: found.start()]
        if "^" in token.content:
            token.content = _BLOCK_ID.sub("", token.content).rstrip()


def tidy_lines(state: StateCore) -> None:
    monster_levels: list[int] = []
    for token in state.tokens:
        if "box-monster" in str(token.attrs.get("class")):
            monster_levels.append(token.level)
        elif token.type == "blockquote_close" and monster_levels[-1:] == [token.level]:
            monster_levels.pop()
        if token.type == "inline" and token.children:
            children = _pair_tags(token, state)
            _settle_breaks(children, state.env.get("line_breaks", False), in_monster=bool(monster_levels))
            while children and _is_blank(children[-1]):
                children.pop()
            token.children = children
    state.tokens[:] = _without_empty_paragraphs(state)


def _is_blank(token: Token) -> bool:
    return token.type.endswith("break") or (token.type == "text" and not token.content.strip(" \t"))


def _without_empty_paragraphs(state: StateCore) -> list[Token]:
    """Return the tokens without empty paragraphs and headings. An anchor goes to the next heading."""
    kept: list[Token] = []
    anchors: list[str] = []
    for block in outer_blocks(state.tokens):
        anchors += [name for token in block for name in token.meta.get("anchors", ())]
        if block[0].type == "heading_open":
            block[0].meta["ids"] = [*block[0].meta.get("ids", ()), *anchors]
        if block[0].type not in ("paragraph_open", "heading_open") or block[1].children:
            kept += block
            anchors = []
    return kept


def _pair_tags(inline: Token, state: StateCore) -> list[Token]:
    """Return a line's tokens with its HTML tags as proper pairs."""
    paired: list[Token] = []
    open_tags: list[tuple[Token, int, int]] = []  # Each with its line, and its place in `paired`.

    def close() -> None:
        opening, line, start = open_tags.pop()
        paired[start:] = _wrapped(opening, paired[start:], line, inline, state)

    children = {id(child) for child in inline.children or ()}
    for line, token in inline_tokens([inline]):
        if id(token) not in children:
            continue
        if token.type in ("span_open", "span_close"):  # pandoc's [text]{.class}
            classes = tuple(str(token.attrs.get("class", "")).lower().split())
            token.meta["attributes"] = Attributes(classes, {}) if token.nesting > 0 else None
        elif token.type == "html_inline":  # A task's checkbox.
            paired.append(new_token("text", content="✓" if "checked" in token.content else "☐"))
            continue
        elif token.type != "html_tag":
            paired.append(token)
            continue
        if token.meta["attributes"]:
            open_tags.append((token, line, len(paired)))
        elif any(opening.tag == token.tag for opening, _, _ in open_tags):
            while open_tags[-1][0].tag != token.tag:
                close()
            close()
        else:
            paired.append(new_token("text", content=token.markup))
    while open_tags:
        opening, _, start = open_tags[-1]
        if any(opening.meta["attributes"]):
            close()
        else:  # It is more likely a placeholder, as in "<a> or <b>".
            open_tags.pop()
            paired.insert(start, new_token("text", content=opening.markup))
    return paired


def _wrapped(opening: Token, inner: list[Token], line: int, inline: Token, state: StateCore) -> list[Token]:
    classes, values = attributes = opening.meta["attributes"]
    depths = [0, *accumulate(token.nesting for token in inner)]
    if depths[-1] or min(depths) < 0:
        # It crosses other markup, which must stay whole.
        return [token for token in inner if token.nesting] if attributes.is_hidden else inner
    if attributes.is_hidden:
        add_note(state.env, line, "this text is marked as hidden, and is left out.")
        return []
    if furniture := next(filter(FURNITURE.fullmatch, classes), None):
        note_furniture(state.env, line, furniture)
        return []
    if anchor := values.get("id") or values.get("name"):
        inline.meta.setdefault("anchors", []).append(anchor)
    if opening.tag == "a":
        link = new_token("link_open", "a", 1, attrs={"href": values.get("href", "")})
        return [link, *inner, new_token("link_close", "a", -1)] if "href" in values else inner
    tag = next((_SPAN_TAGS[name] for name in classes if name in _SPAN_TAGS), opening.tag)
    if tag == "span":
        if opening.markup.startswith("{{"):
            add_note(state.env, line, f"the style '{opening.markup[2:60].strip()}' is left out.")
        return inner
    return [new_token(f"{tag}_open", tag, 1), *inner, new_token(f"{tag}_close", tag, -1)] if inner else []


def _settle_breaks(tokens: list[Token], keep_all: bool, *, in_monster: bool) -> None:
    """Keep the line breaks that the author meant, such as those between lines of `Name :: value`."""
    tokens[:] = [token for token in tokens if token.type != "text" or token.content]
    previous_break = None
    is_field = False
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        if (
            token.type == "text"
            and not is_field
            and (found := re.search(r"(?:^|\s)::\s*|::\s+", token.content))
        ):
            is_field = True
            joint = " " if found[0][0].isspace() or not found.start() else ": "
            token.content = token.content[: found.start()] + joint + token.content[found.end() :]
            if previous_break:
                previous_break.type = "hardbreak"
        elif token.type == "hardbreak" and following and following.type == "softbreak":
            token.type = "text"  # A <br> that ends a line is one break, not two.
            following.type = "hardbreak"
        elif token.type.endswith("break"):
            ahead = tokens[index + 1 : index + 5]
            if keep_all or is_field or _opens_field(ahead, tokens[0], in_monster=in_monster):
                token.type = "hardbreak"
            previous_break, is_field = token, False


def _opens_field(line: list[Token], first: Token, *, in_monster: bool) -> bool:
    """Return whether a line opens with a label, as in `**Range:** 30 feet`, in a paragraph of such lines."""
    is_bold = bool(line) and line[0].tag == "strong"
    has_label = bool(_LABEL.match(plain_text(line)))
    if in_monster:
        return has_label or is_bold or (bool(line) and line[0].tag == "em")
    return is_bold and has_label and first.tag == "strong"
