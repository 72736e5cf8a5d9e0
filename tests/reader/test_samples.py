import json
from pathlib import Path

import pytest

import hackpress.tables
from hackpress.errors import HackpressError
from hackpress.reader import parse_tables, read_tables

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
SOUND = [name for name in EXPECTED if "tables" in EXPECTED[name]]


def summary(reading):
    return [
        {"dice": str(t.dice), "rows": len(t.rows), "first": list(t.rows[0][:3]), "last": list(t.rows[-1][:3])}
        for t in reading.tables
    ]


@pytest.mark.parametrize("name", SOUND)
def test_a_sample_reads_as_a_person_would_read_it(name):
    assert summary(read_tables(SAMPLES / name)) == EXPECTED[name]["tables"]


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(name, encoding, end):
    text = (SAMPLES / name).read_text(encoding="cp1252" if name == "excel.csv" else "utf-8")
    reading = parse_tables(text.replace("\n", end).encode(encoding), name.upper())
    assert summary(reading) == EXPECTED[name]["tables"]


@pytest.mark.parametrize("name", ["bad-gap.md", "bad-overlap.txt"])
def test_a_fault_is_named_with_its_file_and_line(name):
    with pytest.raises(HackpressError) as caught:
        read_tables(SAMPLES / name)
    assert str(caught.value).startswith(f"{SAMPLES / name}: {EXPECTED[name]['error_names']}")


def test_dates_are_read_back_as_ranges_with_a_note():
    (table,), (note,) = read_tables(SAMPLES / "bad-dates.csv")
    assert [row[:2] for row in table.rows] == [(1, 2), (3, 4), (5, 6)]
    assert note.cause == "a spreadsheet turned the ranges into dates; reading them back as 1-2, 3-4 and 5-6."
    assert (note.line, note.hint) == (2, "Format that column as text.")


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("by-terrain.csv", ["Forest", "Swamp"]),
        ("d66.txt", ["Smells"]),
        ("excel.csv", ["Wandering on the moor"]),
        ("foundry.json", ["Watch"]),
        ("lists.md", ["Names"]),
        ("obsidian.md", ["door", "hinge"]),
        ("pasted.txt", ["Things in the well"]),
        ("sideways.md", ["Weather"]),
    ],
)
def test_tables_have_the_names_a_person_would_give_them(name, names):
    assert [table.name for table in read_tables(SAMPLES / name).tables] == names


def test_a_table_that_is_no_roll_table_is_skipped_with_a_note():
    (note,) = read_tables(SAMPLES / "lists.md").notes
    assert "line 12: skipped 'Prices by town size'" in str(note)


def test_each_built_in_file_is_one_table_with_nothing_to_note():
    paths = list(Path(hackpress.tables.__file__).parent.rglob("*.md"))
    assert paths
    for path in paths:
        tables, notes = read_tables(path)
        lines = path.read_text(encoding="utf-8").splitlines()
        assert ([len(table.rows) for table in tables], notes) == (
            [sum(line.startswith("|") for line in lines) - 2],
            (),
        ), path
