"""Other programs' lists, files of several lists, and what is no table at all."""

# A case reads best on one line.
# ruff: noqa: E501

import pytest
from reader.test_forms import foundry, pipes, read, shown

from hackpress.chance import Stream
from hackpress.errors import HackpressError
from hackpress.reader import NoTableError, expand, parse_tables, problems_of

TWO = "d2: 1 Tar; 2 Bait // d2: 1 Bell; 2 Gull"
BOAT = "d4: 1-3 a punt; 4 {2d6} {table:cargo} // d2: 1 peat; 2 eels"

READ = {
    "perchance": ("txt", '// Boats\nboat\n  a punt^3 // flat\n  [dice("2d6")] [cargo]\n\ncargo\n\tpeat\n\teels', "boat cargo", BOAT),
    "perchance in a block": ("md", "```perchance\nboat\n  a punt ^1.5\n  {1-6} [boat.big]^0.5\n  big^0\n    hulk\n```", "boat boat.big", "d4: 1-3 a punt; 4 {d6} {table:boat.big} // d1: 1 hulk"),
    "perchance blocks with one name": ("md", "```perchance\na\n  x\n```\n# B\n```perchance\nb\n  [a]\na\n  y\n```", "a b B: a", "d1: 1 x // d1: 1 {table:B: a} // d1: 1 y"),
    "inspiration pad": ("txt", "; Boats\nTable: boat\n3:a punt\n{2d6} &\n[@cargo]\n\nTable: cargo\nType: Lookup\nRoll: 1d2\n1:peat\n2:eels\nEndTable:", "boat cargo", BOAT),
    "inspiration pad weights that run on": ("ipt", "Table: a\n1:x\n2:y", "a", "d3: 1 x; 2-3 y"),
    "a caption": ("txt", "Table: Smells\n1. Tar\n2. Bait", "Smells", "d2: 1 Tar; 2 Bait"),
    "hex describe": ("txt", "# Boats\n;boat\n3,a <b>punt</b>\n1,[2d6] [cargo]\n\n;cargo\n1,peat\n1,eels", "boat cargo", BOAT),
    "roll20": ("txt", "!import-table --boat --show\n!import-table-item --boat --a punt --3 --\n!import-table-item --boat --<%%91%%><%%91%%>2d6]] [[1t[cargo]]] --1 --x.png\n!import-table-item --cargo --peat\n!import-table-item --cargo --eels --1 --", "boat cargo", BOAT),
    "roll20 amid prose": ("md", "Paste this.\n```\n!import-table-item --Tide --Slack --2 --\n```", "Tide", "d2: 1-2 Slack"),
    "obsidian": ("md", pipes("dice:1d4;X", "1-3;a punt", r"4;`dice: 2d6\|nodice` `dice: [[t#^cargo]]`") + "^boat\n\nThen:\n- peat\n- eels\n\n^cargo", "boat Then", BOAT),
    "another obsidian note": ("md", "1. `dice: 2[[Loot/Gems^cut]]`\n2. `dice: 1d[3-8]`", "t", "d2: 1 {table:Gems#cut}, {table:Gems#cut}; 2 {d6+2}"),
    "titles with dice": ("txt", "Harbor\n\nd2 Smells...\n\n    Tar\n\n    Bait\n\nd2 Sounds...\n\n    Bell\n\n    Gull", "Smells... Sounds...", TWO),
    "titles with no gap": ("txt", "Smells (d2)\nTar\nBait\nSounds (d2)\nBell\nGull", "Smells Sounds", TWO),
    "titles with colons": ("txt", "Smells:\nTar\nBait\nSounds:\nBell\nGull", "Smells Sounds", TWO),
    "titles in capitals": ("txt", "SMELLS\nTar\nBait\nSOUNDS\nBell\nGull", "SMELLS SOUNDS", TWO),
    "titles alone": ("txt", "Smells\n\nTar\nBait\n\nSounds\n\nBell\nGull", "Smells Sounds", TWO),
    "indented entries": ("txt", "Bad smells\n  Tar\n  Bait\nOdd sounds\n  Bell\n  Gull", "Bad smells Odd sounds", TWO),
    "bare and numbered": ("txt", "Smells:\nTar\nBait\n\nd2 Sounds\n1. Bell\n2. Gull", "Smells Sounds", TWO),
    "one entry": ("md", "## Smells\n1. Tar\n2. Bait\n## Boss\n\n1. The miller", "Smells Boss", "d2: 1 Tar; 2 Bait // d1: 1 The miller"),
    "a stat line": ("md", "## Smells\n1. Tar\n2. Bait\n## Stag\n4 HP, 12 STR, antlers (d8)\n- Shy\n- Fast", "Smells", "d2: 1 Tar; 2 Bait"),
    "a weapon": ("md", "## Smells\n1. Tar\n2. Bait\n## Gear\nRusty sword (d2)\n- Notched\n- Cursed", "Smells", "d2: 1 Tar; 2 Bait"),
    "a list of weapons": ("txt", "Ladle (d2)\nPan (d8)\nPot (d6)", "t", "d3: 1 Ladle (d2); 2 Pan (d8); 3 Pot (d6)"),
    "numbered sections under a die": ("md", "## d2 Charms\n\n**1**\n\n* Dry\n* Hush\n\n**2**\n\n* Lure\n* Fog", "Charms", "d2: 1 * Dry * Hush; 2 * Lure * Fog"),
    "two rolls named": ("md", "## Smells\n**Roll 1d6 a day. On a 6, roll 1d2:**\n\n1. Tar\n2. Bait", "Smells", "d2: 1 Tar; 2 Bait"),
    "fate dice": ("md", pipes("4dF;Luck", "-4 to 0;Bad", "+1 to +4;Good"), "Luck", "4dF: -4-0 Bad; 1-4 Good"),
}  # fmt: skip


@pytest.mark.parametrize(("suffix", "text", "names", "expected"), READ.values(), ids=READ)
def test_a_file_s_tables_and_their_names(suffix, text, names, expected):
    reading = read(suffix, text)
    assert (" ".join(table.name for table in reading.found), shown(reading)) == (names, expected)


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        ("txt", "a\n  x\n  y\nb\n  [n = a.selectOne]^2", "line 5: '[n = a.selectOne]' is Perchance scripting"),
        ("txt", "a\n  x^1\n  y\nb\n  {big|small} boat", "line 5: '{big|small}' is Perchance scripting"),
        ("txt", "Table: a\nx\ny\nTable: b\nSet: n=1\n[@a]", "line 5: 'Set: n=1' is Inspiration Pad scripting"),
        ("txt", "Table: a\nx\ny\nTable: b\n[@3 a >> implode]", "line 5: '[@3 a >> implode]' is Inspiration Pad"),
        ("txt", ";a\n1,x\n1,y\n;b\n1,[same a]", "line 5: '[same a]' is Hex Describe scripting"),
        ("txt", "!import-table-item --a --x\n!import-table-item --a --y\n!import-table-item --b --[[1d6!]]", "line 3: '[[1d6!]]' is Roll20"),
        ("md", "# a\n1. x\n2. y\n# b\n1. `dice: #loot`\n2. z", "line 5: 'dice: #loot' is Dice Roller scripting"),
        ("txt", "d2 a\nx\ny\nd4 b\nz\nw", "line 4: a d4 needs 4 entries"),
        ("csv", "d2,a\n1,x\n2,y\n\nb,Weight\nz,3\nw,-1\nv,1", "line 7: '-1' is not a weight"),
    ],
)  # fmt: skip
def test_a_script_or_a_fault_spoils_only_its_own_table(suffix, text, cause):
    reading = read(suffix, text)
    assert (shown(reading), [each.name for each in reading.found]) == ("d2: 1 x; 2 y", ["a", "b"])
    assert cause in str(problems_of(reading.found)[0])


@pytest.mark.parametrize(
    "text",
    [
        "## Charms\n\n**1**\n\n* Dry\n* Hush\n\n**2**\n\n* Lure\n* Fog\n\n**3**\n\n* Ebb\n* Calm",
        pipes("Caster;1;2", "1;1;-", "2;2;-", "3;2;1"),
        pipes("Class;1;2;3;4", "Cleric;0;1;2;2", "Mage;1;2;2;3"),
        pipes("Players;Goblins;Pay", "1;d4;5 gp", "2;2d4;10 gp"),
        pipes("Place;Village;Town;City", "Inns;1;2;5", "Smiths;1;3;8", "Temples;0;1;4"),
    ],
)
def test_levels_and_counts_are_no_roll_table(text):
    with pytest.raises(NoTableError, match="skipped"):
        read("md", text)


@pytest.mark.parametrize(
    ("suffix", "text", "note"),
    [
        ("md", "# Smells\n1. Tar\n2. Bait\n# Boss\n- The miller", "line 5: skipped 'Boss'"),
        ("txt", "Ash\nBog\nFen\n\nJobs\nSmith\nCook", "line 5: the 2 groups of lines are read as one list"),
        ("txt", "d2 Rats\nd6 Bats\nd8 Cats", "line 1: 'd2 Rats' is read as the title"),
        ("txt", "title = Boats\nboat\n  punt\n  barge", "line 1: Perchance's settings"),
        ("txt", "Table: a\n1:x\n2:y", "line 2: the numbers run on, so they are read as rolls"),
    ],
)
def test_a_guess_is_noted(suffix, text, note):
    assert note in "\n".join(map(str, read(suffix, text).notes))


def test_another_code_page_is_noted_and_western_accents_are_not():
    (note,) = parse_tables("d2,X\n1,Волк\n2,Лиса".encode("cp1251"), "t.csv").notes
    assert (note.line, "Windows-1252" in note.cause, "UTF-8" in note.hint) == (2, True, True)
    assert parse_tables("d2,X\n1,créée\n2,hääyö þýðing".encode("cp1252"), "t.csv").notes == ()


def test_a_link_is_rolled_as_its_label():
    text = "{d1} [[Marsh Rat|rats]] of [[Places/Fen]], with a [[Gear#Mace]]"
    assert expand(text, Stream(1), None) == "1 rats of Fen, with a Mace"


def test_a_foundry_formula_that_is_too_large_or_small():
    results = [{"text": text, "range": [roll, roll]} for roll, text in enumerate("abc", 1)]
    smaller, larger = foundry(*results, formula="1d4"), foundry(*results, formula="1d2")
    assert shown(smaller) == "d3: 1 a; 2 b; 3 c" and "rolled with d3" in smaller.notes[0].cause
    assert len(larger.tables[0].printed_rows()) == 3 and "3 needs a modifier" in larger.notes[0].cause


@pytest.mark.parametrize(
    ("source", "texts", "note"),
    [
        ("[[/r 2d6[fire]]] burns", {"2d6 fire burns"}, ""),
        ("[[ceil(1d6/2)]] [[1d1[cold]]]", {"1 1 cold", "2 1 cold", "3 1 cold"}, ""),
        ("[[floor(1d4/2)]]", {"0", "1", "2"}, ""),
        ("[[1d6x6]]", {"1d6x6"}, "more than dice"),
        ("@UUID[Compendium.marsh.items.Item.aB3dE5gH7jK9mN1p]", {"(unnamed Item)"}, "has no name"),
        ("@Compendium[marsh.items.Eel Trap]", {"Eel Trap"}, ""),
    ],
)
def test_foundry_rolls_and_links(source, texts, note):
    reading = foundry({"text": source, "range": [1, 1]}, formula="1d1")
    assert {expand(reading.tables[0].rows[0].text, Stream(seed), None) for seed in range(40)} == texts
    assert [note in each.cause for each in reading.notes] == ([True] if note else [])


def test_a_file_whose_only_table_is_a_script_is_refused():
    with pytest.raises(HackpressError, match="Hex Describe scripting"):
        read("txt", ";a\n1,[x|y]")
