"""Blocks of text as a JournalEntry of Foundry's."""

from collections.abc import Sequence
from itertools import groupby

from ..mechanics.marks import Marks
from ..views.parts import Block, Line, Section
from .foundry import Data, as_html, document_file, with_ids

_HTML = 1
_INHERIT = -1
_SORT_STEP = 100_000  # Foundry's own, which leaves room to drag a page between two others.
_BOX = "☐"


def journal(name: str, blocks: Sequence[Block]) -> bytes:
    """Return a page for each block that opens with a title. Any other goes on the page before it."""
    pages: list[tuple[str, list[str]]] = []
    for first, *rest in blocks:
        if first.title.strip() or not pages:
            pages.append((first.title.strip() or name, []))
        pages[-1][1].append(_section(first, with_title=False) + "".join(map(_section, rest)))
    members = [_page(title, "".join(parts), place) for place, (title, parts) in enumerate(pages, 1)]
    return document_file(name, {"pages": with_ids("page", members)})


def _page(title: str, content: str, place: int) -> Data:
    return {
        "name": title,
        "type": "text",
        "title": {"show": True, "level": 1},
        "text": {"format": _HTML, "content": content},
        "sort": place * _SORT_STEP,
        "ownership": {"default": _INHERIT},
    }


def _section(section: Section, with_title: bool = True) -> str:
    html = _tag("h2", section.title) if with_title else ""
    if section.aside:
        html += f"<p>{_tag('em', section.aside)}</p>"
    for is_table, lines in groupby(section.lines, lambda line: line.kind == "row"):
        if is_table:
            rows = [[column.name for column in section.columns], *(line.cells for line in lines)]
            cells = ("".join(f"<td>{as_html(cell)}</td>" for cell in row) for row in rows if row)
            html += f"<table><tbody>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbody></table>"
        else:
            html += "".join(map(_line, lines))
    return html


def _line(line: Line) -> str:
    if line.kind == "stats":
        pairs = zip(line.cells[::2], line.cells[1::2], strict=True)
        html = " · ".join(f"{_tag('strong', name)} {as_html(value)}".strip() for name, value in pairs)
    else:
        text = _tag("em", line.text) if line.kind == "note" else as_html(line.text)
        marks = as_html(_marks(line.marks)) if line.marks else ""
        parts = (_tag("strong", line.number), _tag("strong", line.lead), as_html(line.value), text, marks)
        html = " ".join(filter(None, parts))
    return f"<blockquote><p>{html}</p></blockquote>" if line.kind == "sign" else f"<p>{html}</p>"


def _marks(marks: Marks) -> str:
    match marks.kind:
        case "boxes":
            return _BOX * len(marks.labels)
        case "steps":
            return f"({' → '.join(marks.labels)})"
        case "ticks":
            return " ".join(f"{_BOX} {label}" for label in marks.labels)
        case "blank":
            return f"({marks.labels[0]}: ____)"
    return " ".join(f"[{f'{label} {_BOX * marks.inner}'.strip() or ' '}]" for label in marks.labels)


def _tag(name: str, text: str) -> str:
    return f"<{name}>{as_html(text)}</{name}>" if text else ""
