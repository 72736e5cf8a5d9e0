"""The items of a zine's text, each of which the typesetter can move or leave for later."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from .headings import Heading

# Stands for the number of a heading's page, until that is known. Markdown has no way to write a NUL.
PAGE_PLACEHOLDER = re.compile("\0([^\0]*)\0")


class FlowItem(Struct, frozen=True):
    """`kind` is a piece's, or prose, chapter, heading, contents, page, column or leaf.

    A leaf is a picture that has a page to itself.
    """

    kind: str
    html: str
    line: int
    id: str = ""
    wide: bool = False
    heading: Heading | None = None
    loose: bool = False  # It may be split after all.
    floats: bool = False  # What follows may pass it, to fill a page that it does not fit.
    pdf: bytes = b""  # The page that is drawn on a leaf when all is laid out.


def page_placeholder(heading_id: str) -> str:
    return f"\0{heading_id}\0"


def with_breaks_before_sheets(items: list[FlowItem]) -> list[FlowItem]:
    """Return the items with each character sheet, under any headings of its own, at the top of a page."""
    spaced: list[FlowItem] = []
    for item in items:
        if item.kind == "sheet":
            start = len(spaced)
            while start and spaced[start - 1].heading:
                start -= 1
            if start:
                spaced.insert(start, FlowItem("page", "", item.line))
        spaced.append(item)
    return spaced


def group_into_bands(items: Sequence[FlowItem], *, balance_last: bool) -> list[dict[str, Any]]:
    """Return the runs of items that go in the page's columns, or across them."""
    # Columns above anything wide must be balanced, which is slow. So only an opening chapter spans them.
    kinds = [
        "wide" if item.wide or (item.kind == "chapter" and index == 0) else "columns"
        for index, item in enumerate(items)
    ]
    for index in reversed(range(len(items) - 1)):
        if items[index].heading and kinds[index + 1] == "wide":
            kinds[index] = "wide"
    bands: list[dict[str, Any]] = []
    for kind, item in zip(kinds, items, strict=True):
        if not bands or bands[-1]["kind"] != kind:
            bands.append({"kind": kind, "parts": []})
        bands[-1]["parts"].append(item)
    for band in bands:
        has_column_break = any(item.kind == "column" for item in band["parts"])
        band["balanced"] = not has_column_break and (balance_last or band is not bands[-1])
    return bands
