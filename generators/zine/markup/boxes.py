"""Boxes: callouts, the Homebrewery's {{note ... }}, pandoc's ::: and HTML's <div>.

A framed one becomes a quotation with a class. Any other leaves only its marks on the blocks that it held.
"""

import re
from dataclasses import dataclass, field

from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.code import code
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.utils import EnvType

from ...words import upper_first
from .attributes import TAG_ATTRIBUTES, Attributes, brace_attributes, tag_attributes
from .html_blocks import BOX_TAGS
from .tokens import add_note, line_of, new_token, paragraph

# What belongs to the Homebrewery's own page, in a zine that numbers and heads its pages itself.
FURNITURE = re.compile(r"pagenumber|footnote|toc|watermark|logo|watercolor\d*|\w+cover|\w+counting")

_TAG = re.compile(rf"(?i)<(/?)({BOX_TAGS}){TAG_ATTRIBUTES}>")
_BRACES = re.compile(r"""\{\{((?:[\w#.,:;%=()/+-]|"[^"]*"|'[^']*'|(?<=[,:;]) )*)""")
_COLONS = re.compile(r":{3,}[ \t]*(\{[^{}]*\}|[\w-]+)[ \t]*(.*?)[ \t:]*")
_CALLOUT = re.compile(r"\[!([^\]|\n]+)(?:\|[^\]\n]*)?\][-+]?[ \t]*(.*)\n?")
_READ_ALOUD = re.compile(r"descriptive|read-?aloud|boxed-?text|recite|quote|cite|blockquote")
_MONSTER = re.compile(r"monster\w*|stat-?block")
_NOTE = re.compile(
    r"note|callout.*|sidebar|aside|details|\w*box|frame|tip|info|warning|caution|important|danger"
)
_MAX_NESTING = 12
_WIDE = {"wide", "fullwidth", "full-width"}
_PLAIN = re.compile(r"wide|full-?width|center(?:ed)?|columns?|\w*table|\w+list|artist|banner|imagemask\w*")


@dataclass
class _OpenBox:
    mark: Token
    depth: int  # Of the blocks that it stands among.
    tokens: list[Token] = field(default_factory=list)
    is_closed: bool = False


def _read_mark(text: str) -> tuple[str, Attributes | None] | None:
    """Return the kind of mark that a line is, with the attributes of an opening one."""
    if tag := _TAG.fullmatch(text):
        return tag[2].lower(), None if tag[1] else tag_attributes(text)
    if text == "}}":
        return "{{", None
    if braces := _BRACES.fullmatch(text):
        return "{{", brace_attributes(braces[1])
    if re.fullmatch(":{3,}", text):
        return ":::", None
    if colons := _COLONS.fullmatch(text):
        attributes = brace_attributes(colons[1])
        if colons[2]:
            attributes.values["title"] = colons[2]
        return ":::", attributes
    return (":", None) if text in (":", "::") else None


def box_mark_rule(state: StateBlock, line: int, _end_line: int, silent: bool) -> bool:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
    mark = _read_mark(text)
    if mark is None or (state.is_code_block(line) and not state.env.get("open_boxes")):
        return False
    if not silent:
        kind, attributes = mark
        token = state.push("box_mark", "", 0)
        token.info, token.content, token.map = kind, text, [line, line + 1]
        token.meta["attributes"] = attributes
        state.env["open_boxes"] = max(0, state.env.get("open_boxes", 0) + (1 if attributes else -1))
        state.line = line + 1
    return True


def indented_code_rule(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Parse indented code, but not inside a box, where people indent their prose."""
    return not state.env.get("open_boxes") and code(state, line, end_line, silent)


def note_furniture(env: EnvType, line: int, name: str) -> None:
    """Say once for each kind of page furniture that it is left out."""
    if f"furniture {name}" not in env:
        env[f"furniture {name}"] = True
        add_note(env, line, f"'{name}' is left out, here and below: a zine lays out its own pages.")


def pair_marks(state: StateCore) -> None:
    """Turn each opening mark, its closing mark and all between them into a box."""
    stack = [_OpenBox(new_token("root"), -1)]
    depth = 0

    def close_box() -> None:
        box = stack.pop()
        if not box.is_closed:
            cause = f"{box.mark.content[:60]} is never closed, so it runs on to the end."
            add_note(state.env, line_of(box.mark), cause)
        stack[-1].tokens += _boxed(box, state)

    for token in state.tokens:
        while token.nesting < 0 and stack[-1].depth == depth:
            close_box()
        depth += token.nesting
        if token.type != "box_mark":
            stack[-1].tokens.append(token)
        elif token.meta["attributes"]:
            if len(stack) > _MAX_NESTING and stack[-1].depth == depth:
                close_box()
            stack.append(_OpenBox(token, depth))
        elif box := next((b for b in reversed(stack) if b.mark.info == token.info and not b.is_closed), None):
            box.is_closed = True
        elif token.content == "}}":
            stack[-1].tokens += paragraph(token.content, token.map)
        elif not token.info.startswith(":"):  # Colons alone are the Homebrewery's empty space.
            add_note(state.env, line_of(token), f"{token.content} closes nothing, and is left out.")
        # A closing mark that is indented under a list takes effect when the list ends.
        while any(box.is_closed and box.depth == depth for box in stack[-_MAX_NESTING:]):
            close_box()
    while len(stack) > 1:
        close_box()
    state.tokens[:] = stack[0].tokens


def _boxed(box: _OpenBox, state: StateCore) -> list[Token]:
    mark, tokens = box.mark, box.tokens
    attributes: Attributes = mark.meta["attributes"]
    names, values = (*attributes.classes, mark.info), attributes.values
    furniture = next(filter(FURNITURE.fullmatch, attributes.classes), None)
    if attributes.is_hidden:
        add_note(state.env, line_of(mark), "this block is marked as hidden, and is left out.")
        return []
    if furniture and box.is_closed:
        note_furniture(state.env, line_of(mark), furniture)
        return []
    if mark.info in ("summary", "figcaption"):
        for token in tokens:
            if token.type == "paragraph_open":
                token.attrSet("class", "box-title" if mark.info == "summary" else "caption")
        return tokens
    if mark.info == ":::" and (title := values.get("title") or values.get("name") or values.get("caption")):
        tokens = [*paragraph(title, mark.map, "box-title"), *tokens]
        names = (*names, "note")
    style = _style_of(names)
    if style is not None and tokens:
        opening = new_token("blockquote_open", "blockquote", 1, map=mark.map, block=True)
        _set_style(opening, style)
        tokens = [opening, *tokens, new_token("blockquote_close", "blockquote", -1, block=True)]
    elif tokens and (unknown := [name for name in attributes.classes if not _PLAIN.fullmatch(name)]):
        cause = f"'{unknown[0]}' is no kind of box that a zine has, so its text is printed plain."
        add_note(state.env, line_of(mark), cause, "The boxes are note, descriptive, monster and wide.")
    alignment = values.get("text-align") or values.get("align")
    for token in tokens:
        if _WIDE.intersection(names):
            token.meta["wide"] = True
        if token.type == "paragraph_open" and (alignment == "center" or "center" in names):
            token.attrJoin("class", "center")
    page_break = [new_token("zine_break", info="page", map=mark.map)]
    if _breaks_page(values, "before") or {"page-break", "pagebreak"}.intersection(names):
        tokens = page_break + tokens
    return tokens + page_break if _breaks_page(values, "after") else tokens


def _breaks_page(style: dict[str, str], side: str) -> bool:
    return style.get(f"page-break-{side}") == "always" or style.get(f"break-{side}") == "page"


def _style_of(names: tuple[str, ...]) -> str | None:
    """Return the class of a framed box, which is empty for read-aloud text, or None if it has no frame."""
    for pattern, style in ((_MONSTER, "monster"), (_READ_ALOUD, ""), (_NOTE, "note")):
        if any(map(pattern.fullmatch, names)):
            return style
    return None


def _set_style(opening: Token, style: str) -> None:
    if style:
        opening.attrSet("class", f"box box-{style}")


def style_quotations(state: StateCore) -> None:
    """Make boxes of callouts, and of the quotations that the older Homebrewery took for boxes."""
    styled: list[Token] = []
    tokens = state.tokens
    skip = 0
    for index, token in enumerate(tokens):
        if skip:
            skip -= 1
            continue
        first = tokens[index + 1] if token.type == "blockquote_open" and token.markup else None
        if first and first.type == "heading_open":
            rules = 0
            while styled and styled[-1].type == "hr" and styled[-1].markup.startswith("_"):
                styled.pop()
                rules += 1
            if rules or first.tag == "h5":
                _set_style(token, "monster" if rules else "note")
            if rules > 1:
                token.meta["wide"] = True
        styled.append(token)
        if first and first.type == "paragraph_open" and (found := _CALLOUT.match(tokens[index + 2].content)):
            inline = tokens[index + 2]
            kind, title = found[1].strip().lower(), found[2]
            style = _style_of((kind, "note")) or ""
            _set_style(token, style)
            has_heading = found.end() == len(inline.content) and tokens[index + 4].type == "heading_open"
            if not title and style == "note" and not has_heading:
                title = state.env.get("callout_titles", {}).get(kind, upper_first(kind))
            if title:
                styled += paragraph(title, first.map, "box-title")
            inline.content = inline.content[found.end() :]
            inline.map = first.map = [line_of(first), line_of(first) + 1]
            skip = 0 if inline.content else 3
    depth = 0
    for token in styled:
        token.level = depth + min(token.nesting, 0)
        depth += token.nesting
    tokens[:] = styled
