"""Random tables as RollTables of Foundry's."""

import re
from collections.abc import Sequence

from ..chance import Dice, dice
from ..chance.dice import Chain, Node, Pool
from ..model.document import SavedTable, TableRow
from ..publish.exported import Exported, numbered
from ..reader.links import strip_links
from ..reader.nesting import dice_in_braces, unrolled
from .foundry import ZERO_WIDTH_SPACE, Data, as_html, document_file, with_ids

_BRACES = re.compile(r"(\{[^{}]*\})")
_FLAT_DIE = re.compile(r"d(?!666?\b)(\d+)([+-]\d+)?")
_OPEN_END = 100  # How far a row such as 13+ reaches, since a range has two ends.


def roll_tables(tables: Sequence[SavedTable], untitled: str) -> Exported:
    """Return a file for each table, since Import Data takes one at a time."""
    names = [table.name.strip() or untitled for table in tables]
    files = [_roll_table(name, table) for name, table in zip(names, tables, strict=True)]
    return (
        Exported({"-foundry.json": files[0]})
        if len(files) == 1
        else numbered("foundry", "json", files, names)
    )


def _roll_table(name: str, table: SavedTable) -> bytes:
    fields = {
        "description": "",
        "formula": _table_formula(table.dice),
        "replacement": True,
        "displayRoll": True,
        "results": with_ids(name, [_result(row) for row in table.rows]),
    }
    return document_file(name, fields)


def _result(row: TableRow) -> Data:
    low = row.low - _OPEN_END if row.open_end == "down" else row.low
    high = row.high + _OPEN_END if row.open_end == "up" else row.high
    further = [
        f"<strong>{as_html(header)}:</strong> {_cell(cell)}" for header, cell in row.extra.items() if cell
    ]
    return {
        "type": "text",
        "text": "<br>".join([_cell(row.text), *further]),
        "weight": row.high - row.low + 1,
        "range": [low, high],
        "drawn": False,
    }


def _cell(text: str) -> str:
    """Return a cell as HTML. Its {2d6} becomes an inline roll, and its {table:name} words."""
    parts, plain = [], ""
    for index, piece in enumerate(_BRACES.split(strip_links(text))):
        if index % 2 and (rolled := dice_in_braces(piece[1:-1])):
            parts += [as_html(unrolled(plain)), f"[[{_formula(rolled)}]]"]
            plain = ""
        else:
            plain += piece
    html = ""
    for part in (*parts, as_html(unrolled(plain))):
        # The text's own brackets must not run into those of a roll, nor its braces pass for the roll's label.
        touches = (html[-1:], part[:1]) in (("[", "["), ("]", "]"), ("]", "{"))
        html += f"{ZERO_WIDTH_SPACE}{part}" if touches else part
    return html


def _table_formula(text: str) -> str:
    """A table's own die may have more sides than `dice` allows."""
    if flat := _FLAT_DIE.fullmatch(text):
        return f"1d{int(flat[1])}{flat[2] or ''}"
    return _formula(dice(text))


def _formula(rolled: Dice) -> str:
    """Return dice as Foundry writes them. It has no d66, its x is no sign, and its division leaves a rest."""
    return _written(rolled.root)


def _written(node: Node) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Pool):
        return _pool(node)
    text = _term(node.first)
    for operator, term in node.rest:
        text = f"floor({text} / {_term(term)})" if operator == "/" else f"{text} {operator} {_term(term)}"
    return text


def _term(node: Node) -> str:
    is_sum = isinstance(node, Chain) or (node < 0 if isinstance(node, int) else node.digits > 1)
    return f"({_written(node)})" if is_sum else _written(node)


def _pool(pool: Pool) -> str:
    keep = f"k{'h' if pool.keep > 0 else 'l'}{abs(pool.keep)}" if pool.keep else ""
    if pool.digits == 1:
        return f"{pool.number}d{pool.sides}{keep}"
    places = [f"1d{pool.sides} * {10**place}" for place in range(pool.digits - 1, 0, -1)]
    each = [" + ".join([*places, f"1d{pool.sides}"])] * pool.number
    return f"{{{', '.join(each)}}}{keep}" if keep else " + ".join(each)
