"""A random table, to be printed."""

from ..model.document import SavedTable
from ..words import range_text
from .parts import Column, Line, Section, shortened

_MOST_COLUMNS = 6


def table_section(table: SavedTable, first: int = 0, last: int | None = None) -> Section:
    rows = table.rows[first:last]
    extras = list(dict.fromkeys(header for row in rows for header in row.extra))
    # Columns past what a page can hold are written into the last one.
    shown, rest = extras[: _MOST_COLUMNS - 2], extras[_MOST_COLUMNS - 2 :]
    lines = []
    for row in rows:
        more = ["\n".join(f"{header}: {row.extra[header]}" for header in rest if header in row.extra)] * bool(
            rest
        )
        lines.append(
            Line(
                "row",
                cells=(
                    range_text(row.low, row.high),
                    row.text,
                    *(row.extra.get(header, "") for header in shown),
                    *more,
                ),
            )
        )
    names = [table.dice, table.columns[0] if table.columns else "", *shown, *["More"] * bool(rest)]
    needs = [max(len(line.cells[at]) for line in lines) if lines else 0 for at in range(len(names))]
    needs = [max(need, len(name), 3) for need, name in zip(needs, names, strict=True)]
    roll = min(0.3, max(0.14, 0.028 * needs[0])) / (2 if extras else 1)
    widths = [min(need, 200) ** 0.65 for need in needs[1:]]
    shares = [roll, *((1 - roll) * width / sum(widths) for width in widths)]
    columns = tuple(Column(shortened(name, 40), share) for name, share in zip(names, shares, strict=True))
    return Section(
        "table",
        shortened(table.name, 200),
        tuple(lines),
        "continued" * bool(first),
        major=True,
        columns=columns,
    )
