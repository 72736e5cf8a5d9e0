"""A file's bytes to its tables."""

from pathlib import Path

from ..chance import die
from ..errors import HackpressError
from ..files import decode, read_bytes
from .table import Reading, Row, Table

SUFFIXES = frozenset({".md"})


def read_tables(path: Path) -> Reading:
    return parse_tables(read_bytes(path), str(path))


def _grid(data: bytes, name: str) -> list[tuple[int, dict[str, str]]]:
    lines = [
        (number, [cell.strip() for cell in line.strip().strip("|").split("|")])
        for number, line in enumerate(decode(data).split("\n"), 1)
        if line.startswith("|")
    ]
    if len(lines) < 3:
        raise HackpressError(f"{name}: there is no table in this file.")
    return [(number, dict(zip(lines[0][1], cells, strict=False))) for number, cells in lines[2:]]


def parse_tables(data: bytes, name: str) -> Reading:
    grid, rows = _grid(data, name), []
    for line, cells in grid:
        (_, roll), (_, text), *extra = cells.items()
        ends = roll.replace("–", "-").split("-")
        rows.append(Row(int(ends[0]), int(ends[-1]), text, {key: cell for key, cell in extra if cell}, line))
    first = decode(data).partition("\n")[0]
    title = first[2:] if first.startswith("# ") else Path(name).stem
    return Reading((Table(title, die(rows[-1].high), tuple(rows), tuple(grid[0][1])[1:], name),), ())


def read_records(path: Path) -> list[tuple[int, dict[str, str]]]:
    return _grid(read_bytes(path), str(path))
