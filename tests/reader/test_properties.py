import csv
import io
import json
import textwrap
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackpress.chance import Stream, dice
from hackpress.chance.odds import count_outcomes
from hackpress.errors import HackpressError
from hackpress.reader import SUFFIXES, parse_tables

WORDS = [
    "toad",
    "of",
    "the",
    "wet,",
    "Zoë’s",
    "2d6",
    "{d4}",
    "half-eaten",
    "bell;",
    '"no"',
    "30",
    "(old)",
    "Ogre",
]
TEXTS = st.builds(
    lambda first, rest: " ".join([first, *rest, "here."]),
    st.sampled_from(["A", "Some", "Éowa’s", "Two"]),
    st.lists(st.sampled_from(WORDS), max_size=14),
)


@st.composite
def tables(draw):
    die = draw(st.sampled_from(["d4", "d6", "d20", "d100", "2d6", "3d6", "d66", "d8-3"]))
    totals = list(count_outcomes(dice(die)))
    cuts = sorted(draw(st.sets(st.integers(1, len(totals) - 1), min_size=3, max_size=11)))
    return die, [
        (totals[a], totals[b - 1], draw(TEXTS)) for a, b in zip([0, *cuts], [*cuts, len(totals)], strict=True)
    ]


def markdown(grid):
    lines = ["| " + " | ".join(row) + " |" for row in grid]
    return "\n".join(["# Title", "", "Some prose.", "", lines[0], "|---" * len(grid[0]) + "|", *lines[1:]])


def delimited(grid, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Title"], [], *grid])
    return text.getvalue()


def workbook(grid):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in grid:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(data)
    return data.getvalue()


def halves(grid):
    middle = len(grid) // 2 + 1
    right = [grid[0], *grid[middle:], ["", ""]]
    return [left + other for left, other in zip(grid[:middle], right, strict=False)]


LAYOUTS = {
    "upright": lambda grid: grid,
    "rolls last": lambda grid: [row[::-1] for row in grid],
    "sideways": lambda grid: [list(column) for column in zip(*grid, strict=True)],
    "halves": halves,
}
GRID_FORMS = {
    "md": markdown,
    "csv": lambda grid: delimited(grid, ","),
    "CSV": lambda grid: delimited(grid, ";"),
    "tsv": lambda grid: delimited(grid, "\t"),
    "xlsx": workbook,
}
DASHES = st.sampled_from(["-", "–", " - ", " to "])


def cells(rows, dash):
    return [
        [str(low) if low == high else f"{low}{dash}{high}".replace("100", "00"), text]
        for low, high, text in rows
    ]


def assert_reads_back(data, name, table):
    (found,) = parse_tables(data if isinstance(data, bytes) else data.encode(), name).tables
    assert (str(found.dice), [row[:3] for row in found.rows]) == table


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", GRID_FORMS)
@settings(max_examples=15)
@given(tables(), DASHES)
def test_any_table_in_any_grid_reads_back(layout, form, table, dash):
    grid = LAYOUTS[layout]([[table[0], "Thing"], *cells(table[1], dash)])
    assert_reads_back(GRID_FORMS[form](grid), f"t.{form}", table)


@given(
    tables(),
    DASHES,
    st.sampled_from([" ", ". ", ") ", ": ", "\t"]),
    st.integers(40, 200),
    st.sampled_from(["md", "txt"]),
)
def test_any_table_as_a_wrapped_list_reads_back(table, dash, mark, width, suffix):
    lines = [
        line
        for roll, text in cells(table[1], dash)
        for line in textwrap.wrap(f"{roll}{mark}{text}", width, expand_tabs=False, replace_whitespace=False)
    ]
    assert_reads_back("\n".join([f"{table[0]} Thing", *lines]), f"t.{suffix}", table)


@settings(max_examples=30)
@given(tables(), st.sampled_from(["text", "name", "description"]))
def test_any_table_from_foundry_reads_back(table, key):
    results = [{key: text, "range": [low, high], "weight": 1} for low, high, text in table[1]]
    assert_reads_back(json.dumps({"name": "T", "formula": table[0], "results": results}), "t.json", table)


SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())]
PIECES = [
    *(bytes([byte]) for byte in b'\n\n|,;\t -+."#>*0129'),
    b"d6",
    b"00",
    b"---",
    b"Ash",
    b"```",
    b"\xff",
]


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.sampled_from(PIECES)) + data[at + draw(st.integers(0, 8)) :]
    return data


@settings(max_examples=200)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join) | damaged_samples())
@pytest.mark.slow
def test_any_bytes_give_sound_tables_or_a_clean_error(data):
    for name in sorted(f"t{suffix}" for suffix in SUFFIXES):
        try:
            reading = parse_tables(data, name)
        except HackpressError as error:
            assert error.details
            assert all(problem.file.startswith(name) for problem in error.details)
            continue
        for table in reading.tables:
            total, row = table.roll(Stream(1))
            assert row.low <= total <= row.high
            assert all(table.weights())
            assert all(row.text for row in table.rows)
