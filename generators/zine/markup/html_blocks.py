"""HTML and other blocks that have a plain equivalent, rewritten before the text is parsed."""

import re

from ...errors import Location, Problem, mention
from .attributes import TAG_ATTRIBUTES
from .located import LocatedText, line_after, line_before, prefix_of

BOX_TAGS = "div|p|center|details|summary|section|aside|article|figure|figcaption|blockquote"

_STYLE = r"<style\b[^<>]*>[\s\S]*?</style\s*>"
_DIRECTIVE = r"^(?:\{:[^{}\n]*\}|\\(?:tableofcontents|maketitle|vfill|(?:big|med|small)skip))[ \t]*$"
_ADMONITION = (
    r"^(?P<marks>`{3,}|~{3,})ad-(?P<kind>[\w-]+)[ \t]*\n"
    r"(?P<settings>(?:(?:title|collapse|icon|color):[^\n]*\n)*)(?P<body>[\s\S]*?)^(?P=marks)[ \t]*$"
)
_HEADING = rf"<h(?P<depth>[1-6]){TAG_ATTRIBUTES}>(?P<title>[\s\S]{{0,1000}}?)</h(?P=depth)\s*>"
_TABLE = rf"<table{TAG_ATTRIBUTES}>(?:(?!<table)[\s\S])*?</table\s*>"
_LIST = rf"<(?P<list>[uo]l){TAG_ATTRIBUTES}>(?:(?!<[uo]l\b)[\s\S])*?</(?P=list)\s*>"
_BOX_TAG = rf"</?(?:{BOX_TAGS}|hr){TAG_ATTRIBUTES}>"
_TABLE_PARTS = re.compile(rf"(?i)</?(?:table|thead|tbody|tfoot|tr|td|th|colgroup|col){TAG_ATTRIBUTES}>")


def with_plain_blocks(source: LocatedText, notes: list[Problem]) -> LocatedText:
    """Return the text with HTML's headings, tables and lists as Markdown, and box tags on their own lines."""

    def drop_style(_: re.Match[str], location: Location) -> str:
        hint = f"A zine takes a style sheet of its own with {mention('css')}."
        notes.append(Problem("this <style> is left out.", hint, location=location))
        return ""

    def drop_directive(found: re.Match[str], location: Location) -> str:
        cause = f"{found[0].strip()[:60]} is for another program's layout, and is left out."
        notes.append(Problem(cause, location=location))
        return ""

    source = source.rewrite(_ADMONITION, _admonition).rewrite(_DIRECTIVE, drop_directive)
    if "<" not in source.text:
        return source
    for pattern, replace in ((_STYLE, drop_style), (_TABLE, _table), (_LIST, _list), (_HEADING, _heading)):
        source = source.rewrite(pattern, replace)
    return source.rewrite(_BOX_TAG, _box_tag)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _in_table_row(found: re.Match[str]) -> bool:
    return line_before(found).lstrip(" \t>").startswith("|")


def _as_block(found: re.Match[str], lines: list[str]) -> str:
    """Return lines that stand apart from the text around a match, inside any quotation that it is in."""
    prefix = prefix_of(line_before(found)).rstrip(" \t")
    return f"\n{prefix}".join(["", "", *lines, "", ""])


def _admonition(found: re.Match[str], _: Location) -> str:
    """Return a box of Obsidian's Admonition plugin as a callout, line for line."""
    title = re.search(r"(?m)^title:(.*)", found["settings"])
    body = "\n" * found["settings"].count("\n") + found["body"]
    return f"> [!{found['kind']}]{title[1] if title else ''}\n" + re.sub(r"(?m)^(?=.*\n)", "> ", body)


def _heading(found: re.Match[str], _: Location) -> str:
    title = _one_line(found["title"])
    if _in_table_row(found):
        return f"<b>{title}</b>"
    return _as_block(found, [f"{'#' * int(found['depth'])} {title}"])


def _list(found: re.Match[str], _: Location) -> str:
    inside = re.sub(rf"(?i)</?(?:[uo]l|p){TAG_ATTRIBUTES}>|</li\s*>", " ", found[0])
    items = [_one_line(item) for item in re.split(rf"(?i)<li{TAG_ATTRIBUTES}>", inside) if item.strip()]
    if _in_table_row(found):
        return "<br>".join(f"• {item}" for item in items)
    marker = "1." if found["list"].lower() == "ol" else "-"
    return _as_block(found, [f"{marker} {item}" for item in items])


def _table(found: re.Match[str], _: Location) -> str:
    """Return a table as a pipe table. One with merged rows, or with text between its cells, stays."""
    head, *row_texts = re.split(rf"(?i)<tr{TAG_ATTRIBUTES}>", found[0])
    caption = _one_line(re.sub(r"(?i)</?caption[^<>]*>", "", _TABLE_PARTS.sub("", head)))
    rows = []
    for row_text in row_texts:
        between, *cells = re.split(rf"(?i)(<t[dh]{TAG_ATTRIBUTES}>)", row_text)
        if _TABLE_PARTS.sub("", between).strip():
            return found[0]
        row = []
        for tag, cell in zip(cells[::2], cells[1::2], strict=True):
            if "rowspan" in tag.lower():
                return found[0]
            span = re.search(r"(?i)colspan\W*(\d\d?)", tag)
            row.append(_one_line(_TABLE_PARTS.sub("", cell)).replace("|", "\\|"))
            row += [""] * (int(span[1]) - 1 if span else 0)
        rows.append(row)
    width = max(map(len, rows), default=0)
    if not width or _in_table_row(found):
        return found[0]
    if "<th" not in row_texts[0].lower():
        rows.insert(0, [])
    rows.insert(1, ["---"] * width)
    lines = [f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows]
    return _as_block(found, [f"**{caption}**", "", *lines] if caption else lines)


def _box_tag(found: re.Match[str], _: Location) -> str:
    tag = _one_line(found[0])
    before, after = line_before(found), line_after(found)
    if _in_table_row(found) or before.lstrip(" \t>").startswith("#"):
        return re.sub(r"^(</?)\w+", r"\1span", tag) + " "
    if tag[1:3].lower() == "hr":
        return _as_block(found, ["***"])
    new_line = "\n" + prefix_of(before)
    # A tag just before this one has begun a new line already.
    is_first = before == prefix_of(before) or re.search(rf"(?i){_BOX_TAG}\s*$", before[-300:])
    return ("" if is_first else new_line) + tag + (new_line if after.strip() else "")
