"""Pages of small pictures in rows: tokens to cut out, and icons to choose from. Lengths are mm."""

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from ..press.sizes import Rect, Size
from ..views.imprint import Imprint
from ..views.parts import shortened
from ..views.tokens import Token
from . import measure
from .faces import Face, inset
from .measure import MM_PER_POINT
from .pages import footer_height, text_area
from .runs import PageRun

_TOKEN = 25
_TOKEN_PITCH = Size(26.2, 26.2)
_NAME_WIDTH = 17.5
_NAME_SIZE = 6.5
_ICON_PITCH = Size(22.8, 24.5)


def _page(template: str, paper: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    return [Face(template, *paper, [], about)]


def _grid_run(
    template: str, cells: Sequence[dict[str, Any]], pitch: Size, area: Rect, paper: Size, **about: str
) -> PageRun:
    across, down = int(area.width / pitch.width), int(area.height / pitch.height)
    left = area.x + (area.width - across * pitch.width) / 2
    places = [
        {"x": left + column * pitch.width, "y": area.y + row * pitch.height}
        for row in range(down)
        for column in range(across)
    ]
    pages = [
        about | {"cells": [cell | place for cell, place in zip(cells[start:], places, strict=False)]}
        for start in range(0, len(cells), len(places))
    ]
    return PageRun([partial(_page, template, paper, page) for page in pages], paper, unit_facts=pages)


def _fitted_name(name: str) -> str:
    """Return as much of a name as fits a token in two lines."""
    name, width = shortened(name, 40), _NAME_WIDTH / (_NAME_SIZE * MM_PER_POINT)
    while measure.count_lines(measure.word_widths(name, "bold"), width * 0.97) > 2:
        name = shortened(name, len(name) - 2)
    return name


def token_run(tokens: Sequence[Token], paper: Size, imprint: Imprint) -> PageRun:
    cells = [
        {
            "icon": token.icon,
            "name": _fitted_name(token.name),
            "initial": token.name.removeprefix("The ")[:1].upper(),
            "number": token.number,
            "is_character": token.is_character,
            "entry": token.entry,
        }
        for token in tokens
    ]
    area = inset(paper, 13, 10, footer_height(imprint, paper) + 3.5)
    return _grid_run(
        "tokens", cells, _TOKEN_PITCH, area._replace(x=area.x + (_TOKEN_PITCH.width - _TOKEN) / 2), paper
    )


def token_places(run: PageRun) -> list[tuple[int, Rect, str]]:
    """Return each token of a `token_run`: the index of its page, its place there, and its name."""
    pages = cast(Sequence[dict[str, Any]], run.unit_facts)
    return [
        (index, Rect(cell["x"], cell["y"], _TOKEN, _TOKEN), f"{cell['name']} {cell['number']}")
        for index, page in enumerate(pages)
        for cell in page["cells"]
    ]


def icon_run(names: Sequence[str], title: str, subtitle: str, paper: Size, imprint: Imprint) -> PageRun:
    area = text_area(paper, footer_height(imprint, paper) + 2.6)
    cells = [{"name": name} for name in names]
    return _grid_run("icons", cells, _ICON_PITCH, area, paper, title=title, subtitle=subtitle)
