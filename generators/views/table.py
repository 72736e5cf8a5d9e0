"""A random table, to be printed."""

from ..model.document import SavedTable, TableRow
from ..model.labels import Words
from ..reader.links import strip_links
from ..slots import fill
from ..words import range_text
from .parts import Column, Line, Section, shortened

_MAX_EXTRA_COLUMNS = 4  # Beside the roll and the result. Any more are written into one last column.


def rolls_text(words: Words, row: TableRow) -> str:
    rolls = range_text(row.low, row.high)
    return {"": rolls, "up": f"{rolls}+", "down": fill(words.or_less, roll=rolls)}[row.open_end]


def table_section(words: Words, table: SavedTable, start: int = 0, stop: int | None = None) -> Section:
    """Return a slice of a table's rows, under its name."""
    rows = table.rows[start:stop]
    extras = list(dict.fromkeys(header for row in rows for header in row.extra))
    shown, merged = extras[:_MAX_EXTRA_COLUMNS], extras[_MAX_EXTRA_COLUMNS:]
    headers = [table.dice, table.columns[0] if table.columns else "", *shown]
    if merged:
        headers.append(words.more_columns)
    lines = []
    for row in rows:
        cells = [rolls_text(words, row), row.text, *(row.extra.get(header, "") for header in shown)]
        if merged:
            cells.append(
                "\n".join(f"{header}: {row.extra[header]}" for header in merged if header in row.extra)
            )
        lines.append(Line("row", cells=tuple(map(strip_links, cells))))
    aside = words.continued if start else ""
    title = shortened(table.name, 200)
    return Section("table", title, tuple(lines), aside, major=True, columns=_columns(headers, lines))


def _columns(headers: list[str], rows: list[Line]) -> tuple[Column, ...]:
    """Return columns whose widths grow with their longest cells, though less than in proportion."""
    roll_length, *lengths = [
        max(3, len(header), *(len(row.cells[index]) for row in rows)) for index, header in enumerate(headers)
    ]
    roll_share = min(0.3, max(0.14, 0.028 * roll_length))
    if len(headers) > 2:
        roll_share /= 2  # Such a table has the whole width of the page.
    weights = [min(length, 200) ** 0.65 for length in lengths]
    shares = [roll_share, *((1 - roll_share) * weight / sum(weights) for weight in weights)]
    return tuple(Column(shortened(header, 40), share) for header, share in zip(headers, shares, strict=True))
