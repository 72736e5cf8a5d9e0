"""Grids and JSON lists that are no roll tables, such as a bestiary: each row's cells by their headers."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path

from ..errors import HackpressError, warn
from ..files import read_bytes
from .blocks import count_filled, square_up
from .cells import check_size, normalize_text, strip_html
from .delimited import parse_delimited
from .document import grids_in_document
from .draft import CellRow, Report, quote
from .headers import is_measure_header, strip_emphasis
from .json_objects import JsonObject, parse_json
from .links import strip_links
from .read import MARKDOWN, WORKBOOKS, decode_text

Record = tuple[int, dict[str, str]]  # A line number, and the cells there by header.
HeaderTest = Callable[[Collection[str]], bool]

_MAX_JSON_DEPTH = 6


def read_records(path: Path, is_header: HeaderTest) -> list[Record]:
    """Return the rows under each header that passes the test. Other grids are skipped with a note."""
    data = read_bytes(path)
    report = Report(str(path))
    suffix = path.suffix.lower()
    grids: list[list[CellRow]] = []
    records: list[Record] = []
    if suffix in WORKBOOKS:
        from .workbook import read_sheets  # noqa: PLC0415 (python-calamine)

        grids = [rows for _, rows in read_sheets(data, report)]
    elif suffix == ".json":
        records = _records_in_json(parse_json(decode_text(data, report), report), is_header, report)
    else:
        text = decode_text(data, report)
        if suffix in MARKDOWN or (suffix == ".txt" and "\n|" in text):
            grids = grids_in_document(text, report)
        else:
            grids = [parse_delimited(text, report)]
    for rows in grids:
        check_size(rows, report)
        records += _records_in_grid(square_up(rows), is_header, report)
    report.raise_if_problems()
    for note in report.sorted_notes():
        warn(note)
    return records


def _records_in_grid(rows: list[CellRow], is_header: HeaderTest, report: Report) -> list[Record]:
    records = []
    header: list[str] = []
    skipped: list[CellRow] = []
    last_line = 0
    for line, cells in rows:
        words = [strip_emphasis(cell) for cell in cells]
        if is_header(words):
            _note_skipped(skipped, report)
            header, skipped = words, []
            names = Counter(cell.casefold() for cell in header if cell)
            for name in [name for name, count in names.items() if count > 1][:1]:
                report.add_problem(line, f"two columns are headed {quote(name)}.", "Rename one.")
        elif not header or (line > last_line + 1 and _heads_another_grid(words)):
            header = []
            skipped.append((line, cells))
        else:
            by_header = {
                heading or f"Column {index}": _plain_text(cell)
                for index, (heading, cell) in enumerate(zip(header, cells, strict=True), 1)
                if heading or cell
            }
            records.append((line, by_header))
        last_line = line
    _note_skipped(skipped, report)
    return records


def _plain_text(cell: str) -> str:
    """Return a cell without its HTML, links and bold type. The asterisks after a number stay."""
    return re.sub(r"(?<![\w*])\*\*([^\s*][^*]*)\*\*", r"\1", strip_links(strip_html(cell)))


def _heads_another_grid(cells: list[str]) -> bool:
    has_numbers = any(letter.isdigit() for cell in cells for letter in cell)
    return not has_numbers and any(is_measure_header(cell) and len(cell) < 12 for cell in cells[1:])


def _note_skipped(rows: list[CellRow], report: Report) -> None:
    """Note rows that are under no wanted header, unless they are only titles."""
    wide = [(line, cells) for line, cells in rows if count_filled(cells) > 1]
    if len(wide) > 1:
        line, cells = wide[0]
        report.add_skipped(line, ", ".join(filter(None, cells)), "it lacks the columns that are needed.")


def _records_in_json(value: object, is_header: HeaderTest, report: Report, depth: int = 0) -> list[Record]:
    """Return the objects with the wanted keys, be they in a list, in groups, or each under its name."""
    if depth > _MAX_JSON_DEPTH or not isinstance(value, list | JsonObject):
        return []
    if isinstance(value, JsonObject) and depth == 0 and is_header(value):
        return [(value.line, _json_cells(value.spelled))]
    records = []
    others = []
    for key, each in (
        value.spelled.items() if isinstance(value, JsonObject) else (("", each) for each in value)
    ):
        fields = _fields_of(each, key, is_header) if isinstance(each, JsonObject) else None
        if fields:
            records.append((each.line, _json_cells(fields)))
        elif inside := _records_in_json(each, is_header, report, depth + 1):
            records += inside
        elif isinstance(each, JsonObject) and (isinstance(value, list) or "name" in each):
            others.append(each)
    for each in others if records else ():
        report.add_skipped(each.line, _json_text(each.get("name")), "it lacks the keys that are needed.")
    return records


def _fields_of(found: JsonObject, key: str, is_header: HeaderTest) -> dict[str, object] | None:
    """Return an object's fields and its "stats", if they are the wanted ones. Its key may be its name."""
    fields = dict(found.spelled)
    if isinstance(found.get("stats"), JsonObject):
        fields = {name: each for name, each in fields.items() if name.lower() != "stats"}
        fields |= found["stats"].spelled
    choices = (fields, {"name": key, **fields}) if key else (fields,)
    return next((choice for choice in choices if is_header(choice)), None)


def _json_cells(fields: dict[str, object]) -> dict[str, str]:
    try:
        return {header: _json_text(value) for header, value in fields.items()}
    except RecursionError:
        raise HackpressError("this JSON is nested too deep.") from None


def _json_text(value: object) -> str:
    """Return a JSON value as it would be typed into a cell."""
    if isinstance(value, list):
        parts = list(filter(None, map(_json_text, value)))
        return ("\n" if any(part.endswith(".") for part in parts) else ", ").join(parts)
    if isinstance(value, JsonObject):
        texts = {key: text for key, each in value.items() if (text := _json_text(each))}
        if texts.keys() == {"min", "max"}:
            return f"{texts['min']}-{texts['max']}"
        if "damage" in texts and texts.keys() <= {"count", "name", "damage"}:
            return " ".join(texts[key] for key in ("count", "name", "damage") if key in texts)
        if len(texts) == 2 and "name" in texts:
            return f"{texts.pop('name')}: {texts.popitem()[1]}"
        return "; ".join(f"{key}: {texts[key.lower()]}" for key in value.spelled if key.lower() in texts)
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else str(value).encode("utf-8", "replace").decode()
    return normalize_text(strip_html(text)).strip()
