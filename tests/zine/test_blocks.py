"""What a block may do, and what it may read."""

import json
import re

import pytest

from support import VARIANTS, run, slow_but

COMMANDS = {
    "character --name Ash": "Ash",
    "character --blank": "Calling|Class|Origin",
    "party --count 2 --level 2": "Gear",
    "hackpress encounter --habitat swamp --count 2": "2\\\\?. ",
    "deck --count 2 --layout fold": "2\\\\?. ",
    "loot": "Hoard",
    "handout": "Prices",
    "dungeon --rooms 4": "Exits",
    "dungeon --rooms 4 --player-map": "Map|Dungeon map",
    "tables show wants": "Wants",
    "creature giant rat --number 2": "Giant Rat",
    "rules": "Creatures",
    "rules --brief": "Initiative|Test",
}


@pytest.mark.parametrize("variant", slow_but(VARIANTS))
def test_every_kind_of_block_prints_in_every_variant(desk, variant):
    source = "".join(f"\nPART\n{desk.block(command)}" for command in COMMANDS)
    for form in ("md", "html") if variant == VARIANTS[0] else ("md",):
        parts = desk.made(form, source, "--variant", variant).split("PART")[1:]
        for (command, sign), part in zip(COMMANDS.items(), parts, strict=True):
            assert re.search(sign, part), command


def test_a_block_with_a_seed_is_what_the_command_line_gives(desk):
    rolled = json.loads(run("party", "--seed", "s", "--level", "2", "-o", "-", "-f", "json").out)
    made = desk.md(desk.block("party --seed s --level 2"), "--seed", "other")
    assert all(each["name"] in made for each in rolled["characters"])


def test_saved_files_are_found_beside_the_zine(desk):
    desk.write("zine.md", "")
    run("party", "--variant", "hammer-hack", "--seed", "s", "-o", desk.folder / "heroes.json")
    name = json.loads((desk.folder / "heroes.json").read_text(encoding="utf-8"))["characters"][0]["name"]
    made = desk.md(
        desk.block("render heroes.json") + desk.block("encounter --creature goblin --party heroes.json")
    )
    assert name in made
    assert re.search(r"\d+%", made)
    assert "Hammer Hack" in made.rpartition("---")[2]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("loot -o x.pdf", "can't take -o"),
        ("loot --output=x.pdf", "can't take -o"),
        ("loot -fjson", "can't take -f"),
        ("loot --force", "can't take --force"),
        ("loot --open", "can't take --open"),
        ("loot --css x.css", "can't take --css"),
        ("character --add-to x.json", "can't take --add-to"),
        ("deck --calibrate", "can't take --calibrate"),
        ("loot --help", "No such option"),
        ("loot; touch x", "not a command"),
        ("loot > x", "unexpected extra argument"),
        ("reroll x.json name --in-place", "not a command"),
        ("zine zine.md", "not a command"),
        ("encountr", "Did you mean 'encounter'?"),
        ("loot\nparty", "one command"),
        ("creature goul", "Did you mean 'ghoul'?"),
        ("loot --count 2001", "2,000"),
        ("character --name O'Hara", "never closed"),
        ("", "empty"),
    ],
)
@pytest.mark.slow
def test_a_bad_block_gives_file_line_and_cause(desk, command, expected):
    error = desk.refusal("Text\n" + desk.block(command))
    assert "zine.md: line 3: " in error
    assert expected in error
    assert [path.name for path in desk.root.rglob("*") if path.is_file()] == ["zine.md"]


def test_all_faults_come_together_and_the_last_good_file_stays(desk):
    out = desk.root / "out.pdf"
    out.write_bytes(b"the last good one")
    ran = desk.run("![a](gone.png)\n" + desk.block("nonsense") + "\n{table:nothing}", "-o", out, "--freeze")
    assert ran.code == 1
    assert re.findall(r"line (\d+): ", ran.err) == ["1", "3", "7"]
    assert out.read_bytes() == b"the last good one"
    assert not desk.frozen.exists()


@pytest.fixture
def outside(desk):
    desk.write("../private/t.csv", "d2,Secret\n1-2,hush\n")
    desk.write("../private/more/u.csv", "d2,Secret\n1-2,hush\n")
    desk.write("../private/a.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    desk.write("../private/rules.toml", 'extends = "black-hack"')
    desk.write("heir/rules.toml", 'extends = "../../private"')
    desk.write("named.json", '{"format": 1, "kind": "hoards", "variant": "../private", "hoards": [{}]}')
    private = desk.root / "private"
    run("party", "--variant", private, "-o", private / "p.json", "-o", desk.folder / "p.json")
    return private


@pytest.mark.parametrize(
    "source",
    [
        "![a](../private/a.svg)",
        "{table:../private/t.csv}",
        "---\ncover: ../private/a.svg\n---\nx",
        "---\nvariant: ../private\n---\nx",
        "---\nwith: [../private]\n---\nx",
        "---\nvariant: heir\n---\nx",
        *(
            f"```hackpress\n{command}\n```"
            for command in (
                "encounter --table ../private/t.csv#secret",
                "encounter --party ../private/p.json",
                "encounter --party p.json",
                "loot --variant ../private",
                "loot --with ../private",
                "loot --variant heir",
                "render ../private/p.json",
                "render named.json",
                "tables show ../private/t.csv",
                "tables show ../private/more",
            )
        ),
    ],
)
@pytest.mark.slow
def test_only_folders_that_the_user_named_are_read(desk, outside, source):
    error = desk.refusal(source)
    assert "zine.md: line " in error
    assert "outside the zine's folder" in error
    assert desk.run(None, "-o", "-", "--allow", outside).code == 0


def test_a_link_does_not_lead_outside(desk, outside):
    try:
        (desk.folder / "t.csv").symlink_to(outside / "t.csv")
    except OSError:
        pytest.skip("This system makes no links.")
    assert "outside" in desk.refusal("{table:t}")
    assert "outside" in desk.refusal(desk.block("tables show t.csv"))


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("gone.png", "is missing"),
        ("https://example.invalid/a.png", "is remote"),
        ("file:///a.png", "not a local file"),
        ("text.png", "is broken"),
        ("cut.svg", "not valid SVG"),
        ("needy.svg", "asks for 'other.png'"),
    ],
)
def test_a_bad_image_gives_file_line_and_cause(desk, link, expected):
    desk.write("text.png", "no picture")
    desk.write("cut.svg", "<svg")
    desk.write("needy.svg", '<svg xmlns="http://www.w3.org/2000/svg"><image href="other.png"/></svg>')
    error = desk.refusal(f"One\ntwo ![a]({link})")
    assert "zine.md: line 2: " in error
    assert expected in error
