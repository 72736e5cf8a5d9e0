"""The form of table that docs/architecture.md adds as its example."""

import re
from pathlib import Path

import pytest

from hackpress.errors import HackpressError
from hackpress.reader import draft
from hackpress.reader.assembly import assemble_tables
from hackpress.reader.rolls import parse_spans


def read(text):
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = vars(draft) | {"parse_spans": parse_spans}
    exec(re.search(r"(?s)def drafts_in_assignments.*?(?=```)", page)[0], names)
    report = draft.Report("night.rolls")
    return assemble_tables(names["drafts_in_assignments"](text, report), report).tables


def test_a_reader_of_drafts_gets_its_die_and_its_checks():
    (table,) = read("1-3 = Wolves\n4-6 = Fog\n")
    assert (table.dice.text, [row.text for row in table.rows]) == ("d6", ["Wolves", "Fog"])
    with pytest.raises(HackpressError, match=r"night\.rolls: line 2"):
        read("1-3 = Wolves\n3-6 = Fog\n")
