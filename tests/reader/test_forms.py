"""Each case is a file and its right reading: the dice, then each row's rolls and text."""

# A case reads best on one line.
# ruff: noqa: E501

import json

import pytest

from hackpress.errors import HackpressError
from hackpress.reader import parse_tables


def read(suffix, text):
    return parse_tables(text.encode(), f"t.{suffix}")


def shown(reading):
    def row(low, high, text, extra, _):
        return " ".join(
            [str(low) if low == high else f"{low}-{high}", text, *(f"<{c}>" for c in extra.values())]
        )

    return " // ".join(f"{t.dice}: {'; '.join(row(*each) for each in t.rows)}" for t in reading.tables)


def pipes(*rows):
    lines = [f"| {row.replace(';', ' | ')} |" for row in rows]
    return "\n".join([lines[0], "|---" * (rows[0].count(";") + 1) + "|", *lines[1:]]) + "\n"


ABC = "d3: 1 Ash; 2 Bog; 3 Cairn"
ABCD = "d4: 1 Ash; 2 Bog; 3 Cairn; 4 Dell"
HALVES = "d6: 1-2 Ash; 3-6 Bog"
WEIGHTED = "d4: 1-3 Ash; 4 Bog"


@pytest.mark.parametrize(
    "rolls",
    [
        *(
            f"1{dash}2;3{dash}6"
            for dash in ["-", "–", "—", "−", "‑", " - ", " to ", " through ", "..", "~", "--"]
        ),
        "1 or 2;3, 4, 5 or 6",
        "1, 2;3,4,5,6",
        "1/2;3-6",
        "2 or less;3+",
        "Up to 2;3 OR MORE",
        "≤2;≥3",
        "<3;>2",
        "**1-2**;**3-6**",
        "01-02;03-06",
        "(1-2);(3-6)",
        "１－２;３－６",
    ],
)
@pytest.mark.parametrize("form", ["md", "txt", "tsv"])
def test_any_wording_of_a_range(rolls, form):
    low, high = rolls.split(";")
    text = {
        "md": pipes("d6;Place", f"{low};Ash", f"{high};Bog"),
        "txt": f"d6 Place\n{low} Ash\n{high} Bog",
        "tsv": f"d6\tPlace\n{low}\tAsh\n{high}\tBog",
    }
    assert shown(read(form, text[form])) == HALVES


@pytest.mark.parametrize(
    "row", ["{}. {}", "{}) {}", "{}: {}", "{}\t{}", "{} - {}", "{} – {}", "({}) {}", "**{}** {}", "**{}.** {}",
            "- {}: {}", "- **{}**: {}", "{}.{}", "#{} {}", "{} = {}", "{} | {}", "> {}. {}", "{}\n{}", "{}. {}\n", "  {}  {}", "{}, {}"]
)  # fmt: skip
@pytest.mark.parametrize("form", ["md", "txt"])
def test_any_way_of_numbering_a_list(row, form):
    reading = read(form, "\n".join(row.format(*each) for each in enumerate(["Ash", "Bog", "Cairn"], 1)))
    assert (shown(reading), reading.notes) == (ABC, ())


CLEAN = {
    "bell curve by its rows": ("md", "Roll 2d6.\n\n" + pipes("Roll;X", "6-;Ash", "7-9;Bog", "10+;Cairn"), "2d6: 2-6 Ash; 7-9 Bog; 10-12 Cairn"),
    "negative rolls": ("md", pipes("d6-3;X", "−2 to −1;Ash", "0;Bog", "+1-3;Cairn"), "d6-3: -2--1 Ash; 0 Bog; 1-3 Cairn"),
    "00 to 99": ("md", pipes("d100;X", "00-49;Ash", "50-99;Bog"), "d100-1: 0-49 Ash; 50-99 Bog"),
    "00 first": ("md", pipes("d%;X", "00;Ash", "01-99;Bog"), "d100: 1-99 Bog; 100 Ash"),
    "0 on a d10": ("txt", "d10 X\n1-5 Ash\n6-9 Bog\n0 Cairn", "d10: 1-5 Ash; 6-9 Bog; 10 Cairn"),
    "d1000": ("csv", 'd1000,X\n001-500,Ash\n"501-1,000",Bog', "d1000: 1-500 Ash; 501-1000 Bog"),
    "unnamed d66": ("txt", "11-36 Ash\n41-66 Bog", "d66: 11-36 Ash; 41-66 Bog"),
    "flat d66": ("txt", "d66 X\n1-30 Ash\n31-66 Bog", "d066: 1-30 Ash; 31-66 Bog"),
    "d88": ("txt", "d88 X\n11-48 Ash\n51-88 Bog", "d8*10+d8: 11-48 Ash; 51-88 Bog"),
    "two different dice": ("md", pipes("d8 + d12;X", "2-10;Ash", "11-20;Bog"), "d8+d12: 2-10 Ash; 11-20 Bog"),
    "odds and evens": ("md", pipes("d4;X", "1, 3;Ash", "2, 4;Bog"), "d4: 1 Ash; 2 Bog; 3 Ash; 4 Bog"),
    "highest first": ("txt", "3 Cairn\n2 Bog\n1 Ash", ABC),
    "no header": ("md", pipes("1;Ash", "2;Bog", "3;Cairn"), ABC),
    "no outer pipes": ("md", "d3 | X\n--- | ---\n1 | Ash\n2 | Bog\n3 | Cairn", ABC),
    "drawn borders": ("txt", "+---+---+\n| d3 | X |\n+===+===+\n| 1 | Ash |\n+---+---+\n| 2 | Bog |\n| 3 | Cairn |\n+---+---+", ABC),
    "rolls last": ("md", pipes("X;d6", "Ash;1-2", "Bog;3-6"), HALVES),
    "escaped pipe": ("md", pipes("d2;X", r"1;[[a\|b]]", "2;`c|d`"), "d2: 1 [[a|b]]; 2 `c|d`"),
    "ditto": ("md", pipes("d2;X", "1;Ash", '2;"'), "d2: 1 Ash; 2 Ash"),
    "numbers as results": ("md", pipes("d3;Coins", "1;10", "2;20", "3;30"), "d3: 1 10; 2 20; 3 30"),
    "extra columns": ("md", pipes("d2;X;No.;Note", "1;Ash;1-4;", "2;Bog;5-8;wet"), "d2: 1 Ash <1-4>; 2 Bog <5-8> <wet>"),
    "halves": ("md", pipes("d4;X;d4;X", "1;Ash;3;Cairn", "2;Bog;4;Dell"), ABCD),
    "uneven halves": ("csv", "1,Ash,3,Cairn\n2,Bog,,", ABC),
    "halves read across": ("csv", "Roll,X,Roll,X\n1,Ash,2,Bog\n3,Cairn,4,Dell", ABCD),
    "halves with a gutter": ("csv", "d4,X,,d4,X\n1,Ash,,3,Cairn\n2,Bog,,4,Dell", ABCD),
    "halves one below the other": ("md", pipes("d4;X", "1;Ash", "2;Bog") + "\n" + pipes("d4;X", "3;Cairn", "4;Dell"), ABCD),
    "two tables side by side": ("csv", "d3,X,d6,Y\n1,Ash,1-2,Ash\n2,Bog,3-6,Bog\n3,Cairn,,", f"{ABC} // {HALVES}"),
    "two tables on a sheet": ("csv", "One\nd3,X\n1,Ash\n\n2,Bog\n3,Cairn\n\nTwo\nRoll,Y\n1-2,Ash\n3-6,Bog", f"{ABC} // {HALVES}"),
    "two tables with no gap": ("csv", "d3,X\n1,Ash\n2,Bog\n3,Cairn\nd6,Y\n1-2,Ash\n3-6,Bog", f"{ABC} // {HALVES}"),
    "sideways with labels": ("csv", "d3,1,2,3\nX,Ash,Bog,Cairn", ABC),
    "sideways in the header": ("md", pipes("1;2;3", "Ash;Bog;Cairn"), ABC),
    "sideways in two bands": ("md", pipes("1;2", "Ash;Bog", "3;4", "Cairn;Dell"), ABCD),
    "sideways numbers": ("md", pipes("d3;1;2;3", "Coins;5;9;20"), "d3: 1 5; 2 9; 3 20"),
    "results by terrain": ("csv", "d2,Forest,Swamp\n1,Boar,Eel\n2,Wolf,Newt", "d2: 1 Boar; 2 Wolf // d2: 1 Eel; 2 Newt"),
    "rolls by terrain": ("csv", "Beast,Fells,Mere,HD\nBoar,1-4,,2\nEel,5-6,1-6,1", "d6: 1-4 Boar <2>; 5-6 Eel <1> // d6: 1-6 Eel <1>"),
    "d66 in ranges": ("md", pipes("d66;1-3;4-6", "1;Ash;Bog", "2-6;Cairn;Cairn"), "d66: 11-13 Ash; 14-16 Bog; " + "; ".join(f"{t}1-{t}3 Cairn; {t}4-{t}6 Cairn" for t in range(2, 7))),
    "weight first": ("csv", "WEIGHT;X\n3;Ash\n1;Bog", WEIGHTED),
    "decimal weights": ("csv", "X;Chance\nAsh;0,75\nBog;0,25", WEIGHTED),
    "percent weights": ("md", pipes("X;Chance", "Ash;75%", "Bog;25%"), "d100: 1-75 Ash; 76-100 Bog"),
    "odds as weights": ("md", pipes("X;Odds", "Ash;3 in 4", "Bog;1/4"), WEIGHTED),
    "weights with exponents": ("csv", "X,Weight\nAsh,3.0E+00\nBog,1e0", WEIGHTED),
    "notes before the result": ("csv", "Notes,X,d2\nwet,Ash,1\n,Bog,2", "d2: 1 Ash <wet>; 2 Bog"),
    "terrains before the result": ("csv", "Swamp,Forest,Beast\n—,1-4,Boar\n1-6,5-6,Eel", "d6: 1-6 Eel // d6: 1-4 Boar; 5-6 Eel"),
    "no-break spaces": ("txt", "1\u00a0Wet\u00a0ash\n2 Bog", "d2: 1 Wet ash; 2 Bog"),
    "from and to": ("csv", "From,To,X\n1,1,Ash\n2,2,Bog\n3,6,Fen", "d6: 1 Ash; 2 Bog; 3-6 Fen"),
    "ends with no header": ("csv", "1,2,Ash\n3,6,Bog", HALVES),
    "a column for each die": ("csv", "d2,d4,X\n1,1-3,Ash\n2,4,Bog", f"d2: 1 Ash; 2 Bog // {WEIGHTED}"),
    "pasted with rolls last": ("txt", "Beast Forest Swamp\nWild boar 1-4 —\nEel 5-6 1-6", "d6: 1-4 Wild boar; 5-6 Eel // d6: 1-6 Eel"),
    "numbers that end bare lines": ("txt", "Room 12\nRoom 40", "d2: 1 Room 12; 2 Room 40"),
    "numbers inside entries": ("txt", "1 Pack of 3 wolves\n2 Gang of 4 orcs", "d2: 1 Pack of 3 wolves; 2 Gang of 4 orcs"),
    "every dash before a number": ("txt", "1 - 2 rats\n2 - 3 bats", "d2: 1 2 rats; 2 3 bats"),
    "bare and all counted": ("txt", "1 ogre\n6 bats\n2 rats", "d3: 1 1 ogre; 2 6 bats; 3 2 rats"),
    "last row after prose": ("md", "1. Ash\n2. Bog\n\nAnd lastly.\n\n3. Cairn", ABC),
    "wrapped last cell": ("txt", "d2\tX\tNote\n1\tAsh\twet\n2\tBog\tvery\ndeep", "d2: 1 Ash <wet>; 2 Bog <very deep>"),
    "index column": ("csv", ",d6,X\n0,1-2,Ash\n1,3-6,Bog", "d6: 1-2 Ash <0>; 3-6 Bog <1>"),
    "declared separator": ("csv", "sep=;\nd6;X\n1-2;Ash\n3-6;Bog", HALVES),
    "commas in a semicolon file": ("csv", "1;Ash, wet, gray\n2;Bog, deep, cold", "d2: 1 Ash, wet, gray; 2 Bog, deep, cold"),
    "unquoted comma": ("csv", "d2,X\n1,Ash, wet\n2,Bog", "d2: 1 Ash, wet; 2 Bog"),
    "speech in a csv": ("csv", 'd2,X\n1,"Halt!" he cries\n2,Bog', 'd2: 1 "Halt!" he cries; 2 Bog'),
    "ranges guarded from Excel": ("csv", "d6,X\n'1-2,Ash\n=\"3-6\",Bog", HALVES),
    "csv named txt": ("txt", "d6,X\n1-2,Ash\n3-6,Bog", HALVES),
    "one column": ("csv", "Name\nAsh\nBog\nCairn", ABC),
    "one pipe column": ("md", pipes("Place", "Ash", "Bog", "Cairn"), ABC),
    "bare lines": ("txt", "Ash\nBog\nCairn\n", ABC),
    "bare under a title": ("txt", "Places\n\nAsh\nBog\nCairn\n", ABC),
    "bare under a die": ("txt", "d3 Places\nAsh\nBog\nCairn\n", ABC),
    "bare creatures": ("txt", "2d4 Goblins\n1 wolf\n2 bears\nA ghost\nd6 Rats", "d5: 1 2d4 Goblins; 2 1 wolf; 3 2 bears; 4 A ghost; 5 d6 Rats"),
    "bare and wrapped": ("txt", "d2 Things\nA bucket, and in the bucket a\nsmaller bucket.\nA toad.", "d2: 1 A bucket, and in the bucket a smaller bucket.; 2 A toad."),
    "bullets": ("md", "# Places\n\nSome words.\n\n- Ash\n- Bog\n- Cairn", ABC),
    "bullets on a bell curve": ("md", "## 2d2\n* Ash\n* Bog\n* Cairn", "2d2: 2 Ash; 3 Bog; 4 Cairn"),
    "bullets that count things": ("md", "- 1 wolf\n- 2 bears\n- A ghost", "d3: 1 1 wolf; 2 2 bears; 3 A ghost"),
    "all ones": ("md", "1. Ash\n1. Bog\n1. Cairn", ABC),
    "nested list": ("md", "1. Ash\n   1. wet\n   2. dry\n2. Bog", "d2: 1 Ash 1. wet 2. dry; 2 Bog"),
    "bold rows": ("md", "1. **Ash** is wet\n**2. Bog** is deep", "d2: 1 **Ash** is wet; 2 **Bog** is deep"),
    "dash before a number": ("txt", "1 - Ash\n2 - 3 wolves\n3 - Cairn", "d3: 1 Ash; 2 3 wolves; 3 Cairn"),
    "dice as results": ("txt", "1 - 2d6 rats\n2 - 1d4 bats", "d2: 1 2d6 rats; 2 1d4 bats"),
    "two lists": ("txt", "One\n1 Ash\n2 Bog\n3 Cairn\n\nTwo\n1-2 Ash\n3-6 Bog", f"{ABC} // {HALVES}"),
    "two lists with no gap": ("txt", "d3 One\n1 Ash\n2 Bog\n3 Cairn\nd6 Two\n1-2 Ash\n3-6 Bog", f"{ABC} // {HALVES}"),
    "title with a number": ("txt", "3 Places to hide\n1. Ash\n2. Bog\n3. Cairn", ABC),
    "wrapped before the next number": ("txt", "d3 X\n1 A rope that hangs down some\n2 feet from the rim.\n2 Bog\n3 Cairn", "d3: 1 A rope that hangs down some 2 feet from the rim.; 2 Bog; 3 Cairn"),
    "wrapped in the last row": ("txt", "d2 X\n1 Ash\n2 A rope that hangs down some\n30 feet from the rim.", "d2: 1 Ash; 2 A rope that hangs down some 30 feet from the rim."),
    "a cell to a line": ("txt", "d3\nX\n1\nAsh\n2\n3 wolves\n3\nCairn", "d3: 1 Ash; 2 3 wolves; 3 Cairn"),
    "two columns pasted": ("txt", "d4 X d4 X\n1 Ash 3 Cairn\n2 Bog 4 Dell", ABCD),
    "tabs with extras": ("txt", "Title\nd2\tX\tNote\n1\tAsh\twet\n2\tBog\t", "d2: 1 Ash <wet>; 2 Bog"),
    "aligned by spaces": ("txt", "d2  X      Note\n1   Ash    wet\n2   Bog    deep", "d2: 1 Ash <wet>; 2 Bog <deep>"),
    "rolls last, dice in results": ("csv", "X,d6\nAsh,1-2\nd6 Rats,3-5\nBog,6", "d6: 1-2 Ash; 3-5 d6 Rats; 6 Bog"),
    "ligatures": ("txt", "1 A ﬁre\n2 Bog", "d2: 1 A fire; 2 Bog"),
    "front matter": ("md", "---\ntags:\n- a\n- b\n---\n1. Ash\n2. Bog\n3. Cairn", ABC),
    "callout": ("md", "> [!note] Places\n" + "".join(f"> {line}\n" for line in pipes("d6;X", "1-2;Ash", "3-6;Bog").splitlines()), HALVES),
    "code fence": ("md", "```\n1-2 Ash\n3-6 Bog\n```", HALVES),
    "comments": ("md", "1. Ash\n<!-- 2. Old\n3. Older -->\n2. Bog %%fix%%\n3. Cairn", ABC),
    "prose around": ("md", "It takes\n3 days to cross.\n\n1. Ash\n2. Bog\n3. Cairn\n\nThen rest.\n\n10 miles on is a town.", ABC),
}  # fmt: skip


@pytest.mark.parametrize(("suffix", "text", "expected"), CLEAN.values(), ids=CLEAN)
def test_forms_that_need_no_note(suffix, text, expected):
    reading = read(suffix, text)
    assert (shown(reading), reading.notes) == (expected, ())


NOTED = {
    "unnamed bell curve": ("txt", "2-6 Ash\n7-12 Bog", "2d6: 2-6 Ash; 7-12 Bog", "rolled with 2d6"),
    "unnamed from zero": ("txt", "0 Ash\n1 Bog", "d2-1: 0 Ash; 1 Bog", "rolled with d2-1"),
    "a die in the prose that does not fit": ("md", "Roll d6 each hour.\n\n1. Ash\n2. Bog\n3. Cairn", ABC, "do not fit the d6"),
    "rows for modifiers": ("md", pipes("d6;X", "0 or less;Fog", "1-2;Ash", "3-6;Bog", "7+;Sun"), HALVES, "line 6: 7 or more needs a modifier"),
    "page break": ("txt", "d4 X\n1 Ash.\n2 Bog.\n17\nTHE BOOK\nd4 X\n3 Cairn.\n4 Dell.", "d4: 1 Ash.; 2 Bog.; 3 Cairn.; 4 Dell.", "line 5: 'THE BOOK'"),
    "page number that is due": ("txt", "1 Ash\n2 Bog\n3\n3 Cairn", ABC, "line 3: '3' is read as a page number"),
    "run together": ("txt", "1. Ash, 2. Bog, 3. Cairn", ABC, "3 entries run together"),
    "two columns and no die": ("txt", "1 Ash 3 Cairn\n2 Bog 4 Dell", ABCD, "2 columns"),
    "row without pipes": ("md", pipes("#;X", "1;Ash", "2;Bog", "3;Cairn") + "4 Dell", ABC, "line 6: '4 Dell' has no cells"),
    "stray row": ("md", "1. Ash\n2. Bog\n3. Cairn\n\nWords.\n\n7. Dell", ABC, "line 7: '7. Dell' is in no list"),
    "footer": ("txt", "1 Ash\n2 Bog\n3 Cairn\nAll rights kept", ABC, "line 4: 'All rights kept' has no roll"),
    "row without a roll": ("csv", "d2,X\n1,Ash\n,and soot\n2,Bog", "d2: 1 Ash and soot; 2 Bog", "line 3"),
    "unused rows": ("csv", "#,X\n1,Ash\n2,Bog\n3,Cairn\n4,\n5,", ABC, "line 5"),
    "subheadings": ("md", "# d4 X\n## Near\n1. Ash\n2. Bog\n## Far\n3. Cairn\n4. Dell", ABCD, "join the table on line 3"),
    "weight of zero": ("csv", "X,Weight\nAsh,3\nFog,0\nBog,1", WEIGHTED, "line 3: 'Fog' has a weight of 0"),
    "total of weights": ("csv", "X,Weight\nAsh,3\nBog,1\nTotal,4", WEIGHTED, "line 4"),
    "a month and a year": ("csv", "d100,X\n10-Jan,Ash\nNov-40,Bog\n41-00,Cairn", "d100: 1-10 Ash; 11-40 Bog; 41-100 Cairn", "1-10 and 11-40"),
    "whole dates": ("csv", "d6;X\n01.02.2024;Ash\n3/6/2024;Bog", HALVES, "into dates"),
    "levels": ("md", pipes("Level;Title", "1;Page", "2;Squire") + "\n" + pipes("d6;X", "1-2;Ash", "3-6;Bog"), HALVES, "line 1: skipped 'Level'"),
    "prices": ("md", pipes("Silver;Buys", "5;Bed", "20;Mule") + "\n1. Ash\n2. Bog\n3. Cairn", ABC, "line 1: skipped"),
    "bullets amid prose": ("md", "Bring:\n- dice\n- tea\n\n# Places\n1. Ash\n2. Bog\n3. Cairn", ABC, "line 2: skipped"),
    "example in a fence": ("md", "```\n1 a\n2 b\n```\n1. Ash\n2. Bog\n3. Cairn", ABC, "code block"),
    "list with no header": ("csv", "Ash\nBog\nCairn", ABC, "'Ash' is read as an entry"),
}  # fmt: skip


@pytest.mark.parametrize(("suffix", "text", "expected", "note"), NOTED.values(), ids=NOTED)
def test_a_guess_or_an_omission_is_noted(suffix, text, expected, note):
    reading = read(suffix, text)
    assert shown(reading) == expected
    assert note in "\n".join(map(str, reading.notes))


REFUSED = {
    "missing end": ("txt", "d6 X\n1-2 Ash\n3-5 Bog", "line 3: no row for a roll of 6"),
    "missing start": ("md", "## Places (d4)\n2. Bog\n3. Cairn\n4. Dell", "line 2: no row for a roll of 1"),
    "gap with no die": ("txt", "1 ash\n2 bog\n4 dell", "line 3: no row for a roll of 3"),
    "gap in a d66": ("txt", "d66 X\n11-26 Ash\n32-66 Bog", "line 3: no row for a roll of 31"),
    "same roll twice": ("txt", "1. Ash\n2. Bog\n2. Cairn\n3. Dell", "line 3: a roll of 2 is in two rows"),
    "overlapping halves": ("csv", "d4,X,d4,X\n1,Ash,2-3,Cairn\n2,Bog,4,Dell", "a roll of 2 is in two rows"),
    "row beyond the die": ("md", pipes("d2;X", "1;Ash", "2;Bog", "3;Cairn"), "line 5: a roll of 3 can't come up on d2"),
    "open end and no die": ("txt", "1-5 Ash\n6-10 Bog\n11+ Cairn", "line 1: the rows leave open which die"),
    "typo in a roll": ("csv", "d3,X\n1,Ash\nz,Bog\n3,Cairn", "line 3: 'z' is not a roll"),
    "no result": ("csv", "d3,X\n1,Ash\n2,\n3,Cairn", "line 3: a roll of 2 has no result"),
    "no roll": ("csv", "d2,X\n1,Ash\n2,Bog\n,Cairn", "line 4: 'Cairn' has no roll"),
    "bad weight": ("csv", "X,Weight\nAsh,3\nBog,-1\nFog,2", "line 3: '-1' is not a weight"),
    "too few bullets": ("md", "## d6 Places\n- Ash\n- Bog", "a d6 needs 6 entries, but this list has 2"),
    "wrapped columns": ("txt", "d4 X\n1 Ash and 3 Cairn of\nsoot stones\n2 Bog 4 Dell", "line 2: two columns"),
    "open quote": ("csv", 'd3,X\n1,"Ash\n2,Bog\n3,Cairn', "line 2: a quotation mark"),
    "only prices": ("csv", "Item,Cost\nRope,1\nMule,20", "no roll table"),
    "only prose": ("md", "# Notes\n\nWe met at dusk.\nIt rained.\n\nNobody came.", "no roll table"),
    "empty bullet": ("md", "Words\n- \n", "no roll table"),
    "short of the die in the prose": ("md", "Roll 1d20.\n\n1-4 Ash\n5-19 Bog", "line 4: no row for a roll of 20"),
    "numbers appearing": ("csv", "Beast,Number\nOgre,1-2\nRat,3-12", "no roll table"),
    "empty": ("txt", "", "no roll table"),
    "a PDF": ("txt", "%PDF-1.7\n1 0 obj\n2 0 obj", "not a text file"),
    "text posing as a workbook": ("xlsx", "d2,X\n1,Ash\n2,Bog", "no xlsx or ods workbook"),
    "broken JSON": ("json", '{\n"results": [,]}', "line 2: this is not JSON"),
    "deep JSON": ("json", "[" * 100_000, "nested too deep"),
}  # fmt: skip


@pytest.mark.parametrize(("suffix", "text", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_fault_or_an_ambiguity_is_refused(suffix, text, cause):
    with pytest.raises(HackpressError) as caught:
        read(suffix, text)
    assert cause in str(caught.value)
    assert {problem.file for problem in caught.value.details} == {f"t.{suffix}"}


def test_a_gap_in_one_terrain_is_that_terrain_s_fault():
    fells, mere = read("csv", "Beast,Fells,Mere\nBoar,1-4,1\nEel,5-6,3-6").found
    assert len(fells.rows) == 2
    assert [problem.cause for problem in mere.problems] == ["no row for a roll of 2 under 'Mere'."]


def test_all_problems_of_a_file_come_together():
    with pytest.raises(HackpressError) as caught:
        read("md", "# d6 A\n1-2 Ash\n4-6 Bog\n# d6 B\n1-3 Ash\n3-5 Bog")
    assert [problem.line for problem in caught.value.details] == [3, 6, 6]


def test_results_that_start_with_dice_head_no_table_by_terrain():
    text = "Creature,Forest,Swamp\n2d4 Goblins,1-3,1\nOgre,4-5,2-4\nd6 Wolves,6,5-6"
    tables = read("csv", text).tables
    assert [(table.name, [(row.high, row.text) for row in table.rows]) for table in tables] == [
        ("Forest", [(3, "2d4 Goblins"), (5, "Ogre"), (6, "d6 Wolves")]),
        ("Swamp", [(1, "2d4 Goblins"), (4, "Ogre"), (6, "d6 Wolves")]),
    ]


def test_a_six_by_six_grid_is_a_d66():
    rows = [";".join([str(ten), *(f"r{ten}c{unit}" for unit in range(1, 7))]) for ten in range(1, 7)]
    (table,) = read("md", pipes(";1;2;3;4;5;6", *rows)).tables
    assert (str(table.dice), len(table.rows), table.rows[8][:3]) == ("d66", 36, (23, 23, "r2c3"))


def test_tables_under_one_heading_get_different_names():
    door, rest = pipes("d2;Door", "1;a", "2;b"), "\n1. a\n2. b\n\nAnd then.\n\n1. c\n2. d\n"
    tables = read("md", f"# Keep\n{door}^front\n{rest}\n**Cellar**\n1. e\n2. f").tables
    assert [table.name for table in tables] == ["front", "Keep", "Keep 2", "Cellar"]
    assert tables[0].aliases == ("Keep", "Door")


def foundry(*results, formula=""):
    return read("json", json.dumps({"name": "T", "formula": formula, "results": results}, indent=1))


def test_foundry_words_lose_their_html_and_links():
    text = "<p>[[/r 2d4]] <b>mad</b> @UUID[Actor.x1]{Goblins}</p><p>with [[3d6]] coins &lt;3</p>"
    reading = foundry(
        {"text": text, "range": [2, 6], "weight": 9},
        {"name": "Wolf", "description": "<p>Lame</p>", "range": [7, 11]},
        {"name": "", "description": "Fog", "range": [12, 12]},
        formula="2d6",
    )
    assert shown(reading) == "2d6: 2-6 2d4 mad Goblins with {3d6} coins <3; 7-11 Wolf <Lame>; 12 Fog"


def test_foundry_weights_count_where_there_are_no_ranges():
    assert shown(foundry({"text": "Ash", "weight": 3}, {"text": "Bog"})) == WEIGHTED


def test_a_foundry_fault_has_the_line_of_its_result():
    with pytest.raises(HackpressError, match="line 12: no row for a roll of 2"):
        foundry({"text": "Ash", "range": [1, 1]}, {"text": "Bog", "range": [3, 4]}, formula="1d4")


def test_a_header_with_spaces_after_its_commas_sets_the_columns_though_a_row_has_none():
    text = 'd6, Catch, Notes\n1-3, Weed, Wet\n4-6,"Eels, lively", Fresh\n'
    assert shown(read("csv", text)) == "d6: 1-3 Weed <Wet>; 4-6 Eels, lively <Fresh>"
