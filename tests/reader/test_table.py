import csv
from collections import Counter
from fractions import Fraction

import pytest

from hackpress import limits
from hackpress.chance import Stream
from hackpress.errors import HackpressError, Location
from hackpress.reader import check_references, expand, parse_tables


def table(text, name="t"):
    return parse_tables(text.encode(), f"{name}.csv").tables[0]


def shelf(**rows):
    tables = {
        name: table(
            f"d{len(texts)},Result\n" + "".join(f"{n},{text}\n" for n, text in enumerate(texts, 1)), name
        )
        for name, texts in rows.items()
    }

    def find(name):
        if name not in tables:
            raise HackpressError(f"There is no table '{name}'.")
        return tables[name]

    return find


BELL = "2d6,X\n2,a\n3-6,b\n7,c\n8+,d"


@pytest.mark.parametrize(
    ("text", "weights"),
    [("d6,X\n1-4,a\n5+,b", (4, 2)), (BELL, (1, 14, 6, 15)), ("d66,X\n11-23,a\n24-66,b", (9, 27))],
)
def test_weights_are_the_true_odds_and_rolls_follow_them(text, weights):
    found, stream = table(text), Stream("odds")
    assert found.weights() == weights
    rolls = [found.roll(stream) for _ in range(6000)]
    assert all(row.low <= total <= row.high for total, row in rolls)
    counts = Counter(row.text for _, row in rolls)
    for row, weight in zip(found.rows, weights, strict=True):
        assert counts[row.text] / 6000 == pytest.approx(weight / sum(weights), abs=0.02)


def test_a_table_may_have_more_rows_than_a_die_has_sides():
    found = table("d12000,X\n" + "".join(f"{n},r{n}\n" for n in range(1, 12_001)))
    total, row = found.roll(Stream(1))
    assert (str(found.dice), row.text) == ("d12000", f"r{total}")


def test_flat_tables_keep_their_widths_when_extended():
    both = table("d6,X,Fits\n1-4,a,cave\n5-6,b,").extended(table("d3,Y,FITS,Note\n1,c,town,n\n2-3,d,,"))
    assert (str(both.dice), both.weights(), both.columns) == ("d9", (4, 2, 1, 2), ("X", "Fits", "Note"))
    assert [row.cell("fits") for row in both.rows] == ["cave", "", "town", ""]


def test_a_bell_curve_keeps_its_odds_when_extended():
    weights = table(BELL).extended(table("d3,X\n1,e\n2-3,f")).weights()
    assert [Fraction(weight, sum(weights[:4])) * 36 for weight in weights[:4]] == [1, 14, 6, 15]
    assert Fraction(sum(weights[4:]), sum(weights)) == Fraction(3, 14)


def test_dice_and_tables_are_rolled_and_other_braces_stay():
    find = shelf(gem=["{2d1} {TABLE: color} gems"], color=["red"])
    others = "{damage:2d6} {12} {red|blue} {d} {d6 rats} {2d6+} {}"
    assert expand(f"{{table:gem}} {{d1+4}} {others}", Stream(1), find) == f"2 red gems 5 {others}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{1001d6}", "1,000 dice"),
        ("{d10001}", "10,000 sides"),
        ("{" + "(" * 51 + "d6" + ")" * 51 + "}", "50 deep"),
        ("{table:lost}", "lost.csv: line 2: There is no table 'gone'"),
        ("{table:loop}", "loop.csv: line 2: tables are nested over 20 deep"),
        ("{table:wide}" * 101, "over 10,000 rolls"),
        ("{table:long}" * 101, "characters long"),
    ],
    ids=range(7),
)
def test_an_expansion_past_a_limit_is_refused(text, cause):
    find = shelf(lost=["{table:gone}"], loop=["{table:loop}"], wide=["{d6}" * 100], long=["x" * 10_000])
    with pytest.raises(HackpressError, match=cause):
        expand(text, Stream(1), find)


def test_tables_nest_exactly_to_the_limit():
    find = shelf(**{f"t{n}": [f"{{table:t{n + 1}}}"] for n in range(1, limits.MAX_TABLE_DEPTH)}, t20=["end"])
    assert expand("{table:t1}", Stream(1), find) == "end"


def test_only_tables_that_can_never_end_are_reported():
    find = shelf(
        twice=["gold", "{table:twice} {table:twice}"], a=["{table:b}"], b=["{table:a} {table:twice}"]
    )
    assert list(map(str, check_references(find("twice"), find))) == []
    assert [str(problem)[:40] for problem in check_references(find("a"), find)] == [
        "a.csv: line 2: the table 'a' never ends,",
        "b.csv: line 2: the table 'b' never ends,",
    ]


@pytest.mark.slow
def test_unknown_tables_are_reported_however_deep():
    find = shelf(**{f"t{n}": ["end", f"{{table:t{n + 1}}}"] for n in range(1500)})
    assert list(map(str, check_references(find("t0"), find))) == [
        "t1499.csv: line 3: There is no table 't1500'."
    ]


def test_a_fault_in_another_file_is_located_with_the_row_that_leads_there():
    def find(name):
        return table("d6,X\n1,a\n3-5,b", name)

    outer = table("d2,X\n1,a\n2,{table:gaps}")
    with pytest.raises(HackpressError) as caught:
        expand("{table:t}" * 50, Stream(1), lambda name: outer if name == "t" else find(name))
    for problems in (check_references(outer, find), caught.value.details):
        assert [(problem.via, problem.location, problem.cause) for problem in problems] == [
            ((Location("t.csv", 3),), Location("gaps.csv", 3), "no row for a roll of 2."),
            ((Location("t.csv", 3),), Location("gaps.csv", 3), "no row for a roll of 6."),
        ]


def test_a_long_cell_is_read_and_the_csv_module_keeps_its_limit():
    limit = csv.field_size_limit()
    assert limit < limits.MAX_SOURCE_BYTES
    assert len(table(f"d2,X\n1,a\n2,{'b' * (limit + 1)}").rows[1].text) == limit + 1
    assert csv.field_size_limit() == limit
