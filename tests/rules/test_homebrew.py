"""A GM's own variants and folders."""

import re
import shutil

import pytest
from rules.games import VARIANTS, characters, data, encounters, every_kind, folder, game, text

import hackpress
from support import run

SPACE_HACK = """
name = "Void Hack"
extends = "black-hack"
remove = ["stats", "classes", "features", "spells", "gear"]

[words]
coins = "credits"
magic = "Psionics"

[stats]
MIGHT = { stands_for = ["STR", "CON"] }
REFLEX = { stands_for = ["DEX"] }
EDU = { stands_for = ["INT"] }
NERVE = { stands_for = ["WIS", "CHA"] }

[terms]
round = "Tick"
rounds = "Ticks"
nearby = "Mid"

[classes.marine]
name = "Marine"
key = "MIGHT"
hp = "d8+4"
hit_die = "d8"
damage = "d8"

[classes.psion]
name = "Psion"
key = "NERVE"
hp = "d4+4"
hit_die = "d4"
damage = "d4"
armor = []
casting = { spells = "powers", stat = "NERVE", book = 2 }

[spells.powers]
shove = { name = "Shove", text = "Push one {nearby} foe back." }
hush = { name = "Hush", text = "No radio works for one {round}." }
ghost = { name = "Ghost", text = "Cameras forget you." }

[gear]
baton = { name = "Shock baton", cost = 20, kind = "weapon" }
blaster = { name = "Blaster", cost = 40, kind = "weapon", missile = true, comes_with = "cell" }
cell = { name = "Power cell", cost = 5, role = "supply", usage_die = "d8" }
vest = { name = "Flak vest", cost = 30, kind = "armor", points = 3 }
glow = { name = "Glow stick", cost = 1, role = "light" }
"""
EXTENDS = 'extends = "black-hack"\n'


def problems(*arguments):
    with pytest.raises(hackpress.HackpressError) as caught:
        hackpress.load_rules(*arguments)
    return caught.value.problems


def test_the_starter_works_as_it_is(tmp_path):
    assert run("new", "variant", tmp_path / "mine").code == 0
    rules = hackpress.load_rules(tmp_path / "mine")
    bard = characters(rules, classes=["bard"], level=2)[0]
    assert [each["level"] for each in bard["spells"]] == [None] * 3
    assert "fiddle" in [each["id"] for each in bard["gear"]]
    assert encounters(rules, creature="critic")[0]["hd"] == 2
    party, _, _, _, handout = map(text, every_kind(rules))
    assert "Last words" in party and "Last words" in handout and "Heckle" in party
    assert rules.rulebook.gear["leather"].cost == 120


@pytest.mark.slow
def test_a_hack_of_another_genre(tmp_path):
    rules = hackpress.load_rules(folder(tmp_path, rules_toml=SPACE_HACK))
    psion = characters(rules, classes=["psion"])[0]
    assert list(psion["stats"]) == ["MIGHT", "REFLEX", "EDU", "NERVE"]
    assert psion["stats"]["NERVE"] == max(psion["rolled"].values())
    assert [each["level"] for each in psion["spells"]] == [None, None]
    documents = [*every_kind(rules), *every_kind(rules, level=10, count=20)]
    documents.append(hackpress.level_up(documents[0])[0])
    printed = "\n".join(map(text, documents))
    assert "Psionics" in printed and "credits" in printed and "Ticks" in printed
    leaks = r".{0,30}(?:\b(?:STR|DEX|CON|INT|WIS|CHA|Moments?|Nearby|Cleric|Conjurer)\b|\d coins|[{}]).{0,30}"
    assert set(re.findall(leaks, printed)) == set()


@pytest.mark.parametrize("variant", VARIANTS)
def test_renamed_stats_reach_inherited_spells_and_rules(tmp_path, variant):
    old = list(game(variant).rulebook.stats)
    stats = "".join(
        f"STAT{place} = {{ stands_for = {[name, *alias]} }}\n"
        for place, name in enumerate(old)
        for alias in [
            {"CS": ["STR"], "SS": ["DEX"], "DS": ["CON"], "MS": ["INT", "WIS"], "PS": ["CHA"]}.get(name, [])
        ]
    )
    rules = hackpress.load_rules(
        folder(tmp_path, rules_toml=f'extends = "{variant}"\nremove = ["stats"]\n[stats]\n{stats}')
    )
    printed = "\n".join(map(text, every_kind(rules, level=10, count=10)))
    assert set(re.findall(rf".{{0,30}}\b(?:{'|'.join(old)})\b.{{0,30}}", printed)) == set()


def test_tables_are_replaced_and_extended(tmp_path):
    mine = folder(
        tmp_path,
        trinkets_csv="d2,Trinket\n1,A jar of {2d4} bees\n2,{table:moths}\n",
        moths_txt="1. A moth named Gerald\n2. A moth named Pru\n",
        more_looks_md="".join(f"- Freckle pattern {number}\n" for number in range(72)),
        wants_md="- A nap\n- A longer nap\n- Bed\n",
        rules_toml='extend_tables = ["wants"]',
    )
    rolled = characters(hackpress.load_rules("grimmer-hack", [mine]), count=120)
    assert all(
        re.fullmatch(r"A jar of [2-8] bees|A moth named (Gerald|Pru)", each["trinket"]) for each in rolled
    )
    assert 35 < sum("Freckle pattern" in each["look"] for each in rolled) < 85
    wants = {each["want"] for each in rolled}
    assert "A nap" in wants and len(wants) > 30


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_bestiary_from_a_spreadsheet(tmp_path, variant):
    sheet = "Monster;Hit Dice;Terrain;No. Appearing;Special\r\n"
    sheet += "Élan Fox;2+1*;Swamp, Road;2-3;Test {DEX} or sink\r\n"
    rules = hackpress.load_rules(variant, [folder(tmp_path, Bestiary_csv=sheet.encode("cp1252"))])
    met = [each for each in encounters(rules, habitat="swamp", count=60) if each["name"] == "Élan Fox"]
    assert met and all(each["hd"] == 2 and each["number"] in (2, 3) for each in met)
    assert met[0]["specials"][0]["text"] == f"Test {'SS' if variant == 'grimmer-hack' else 'DEX'} or sink"


@pytest.mark.parametrize(
    ("cell", "name", "said"),
    [("Bog down: Sink a foot.", "Bog down", "Sink a foot."), ("If hit: sink.", "", "If hit: sink.")],
)
@pytest.mark.slow
def test_a_special_in_a_bestiary_may_be_named(tmp_path, cell, name, said):
    mine = folder(tmp_path, bestiary_csv=f"Name,HD,Special\nMire,2,{cell}\n")
    (special,) = hackpress.load_rules("black-hack", [mine]).world.creatures["mire"].specials
    assert (special.name, special.text) == (name, said)


def test_a_house_rule_may_have_any_key(tmp_path):
    rules = hackpress.load_rules(
        "black-hack", [folder(tmp_path, a_toml='[house]\ninitiative = "Test {WIS}."')]
    )
    assert rules.rulebook.house["initiative"] == "Test WIS."


def test_all_mistakes_come_together_with_file_place_and_mend(tmp_path):
    mine = folder(
        tmp_path,
        rules_toml=EXTENDS
        + """remove = ["gear.plat", "tables.panik"]
[making]
stats = "3d"
backgrounds = "jobs"
[classes.thief]
hit_dice = "d8"
key = "DXE"
[creatures.imp]
name = "Imp"
hd = 1
look = "It holds {table:nowhere}."
""",
        broken_toml="x = [",
        bestiary_csv="Name,HD,Mind\nNewt,1,amimal\n",
        looks_md="| d4 | Look |\n|---|---|\n| 1 | Tall |\n| 4 | Short |\n",
    )
    found = problems(mine)
    for expected in (
        r"rules.toml: line 2: remove: .*'gear.plat'.*Did you mean 'plate'",
        r"rules.toml: line 2: remove: .*'panik'.*Did you mean 'panic'",
        r"rules.toml: line 4: making.stats: .*3d6",
        r"rules.toml: line 5: making.backgrounds: .*Add a file such as jobs.md",
        r"rules.toml: line 7: classes.thief.hit_dice: unknown key.*'hit_die'",
        r"rules.toml: line 8: classes.thief.key: .*'DEX'",
        r"rules.toml: line 12: creatures.imp.look: .*no table 'nowhere'",
        r"broken.toml: .*not valid TOML",
        r"bestiary.csv: line 2: mind: .*'animal'",
        r"looks.md: line \d",
    ):
        assert any(re.search(expected, each) for each in found), (expected, found)
    assert len(found) == 10


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ('name = "Alone"', 'Add extends = "black-hack"'),
        ('extends = "blak-hack"', "Did you mean 'black-hack'"),
        (EXTENDS + 'remove = ["terms.round"]', "needs words for round"),
        (EXTENDS + 'remove = ["stats.CHA"]', "no stat stands for"),
        (EXTENDS + 'remove = ["tables.panic"]', "This rule prints it"),
        (EXTENDS + '[combat]\nmelee = ""', "combat.melee: it is empty"),
        ('extends = "grimmer-hack"\nspecialties.defense.stat = ""', "defense.stat: it is empty"),
        (EXTENDS + 'remove = ["classes"]', "at least one class"),
        (EXTENDS + '[classes.monk]\nname = "Monk"', "'hp' is missing"),
        (EXTENDS + '[health]\nkind = "wounds"', "needs tests of kind 'percentile'"),
    ],
)
def test_a_hack_that_could_not_be_played_is_refused(tmp_path, rules, cause):
    assert any(cause in each and "hack" in each for each in problems(folder(tmp_path, rules_toml=rules)))


def test_variants_that_extend_each_other(tmp_path):
    folder(tmp_path, "egg", rules_toml='extends = "../hen"')
    hen = folder(tmp_path, "hen", rules_toml='extends = "egg"')
    assert "hen extends egg extends hen" in problems(hen)[-1]
    folder(tmp_path, "egg", rules_toml=EXTENDS + "[making]\nstats = 11")
    assert set(characters(hackpress.load_rules(hen))[0]["stats"].values()) == {11}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_and_crlf_change_nothing(tmp_path, encoding):
    plain = hackpress.roll_party(hackpress.load_rules(folder(tmp_path, rules_toml=SPACE_HACK)), seed=1)
    windows = folder(tmp_path, rules_toml=SPACE_HACK.replace("\n", "\r\n").encode(encoding))
    assert hackpress.roll_party(hackpress.load_rules(windows), seed=1) == plain


def test_a_saved_file_outlives_its_folder(tmp_path):
    mine, printed = folder(tmp_path, "void", rules_toml=SPACE_HACK), {}
    for place, document in enumerate(every_kind(hackpress.load_rules(mine))):
        printed[hackpress.save(document, tmp_path / f"{place}.json")] = text(document)
    shutil.rmtree(mine)
    assert {path: text(hackpress.load(path)) for path in printed} == printed
    party = hackpress.load(tmp_path / "0.json")
    for change in (hackpress.level_up, lambda each: hackpress.reroll(each, "name")):
        with pytest.raises(
            hackpress.HackpressError, match=re.escape(f"needs the homebrew folder {mine.resolve()}")
        ):
            change(party)


def test_a_folder_whose_stats_have_changed_since_is_refused(tmp_path):
    party = hackpress.roll_party(hackpress.load_rules(folder(tmp_path, rules_toml=SPACE_HACK)), seed=1)
    folder(tmp_path, rules_toml=SPACE_HACK.replace("EDU", "LORE"))
    with pytest.raises(hackpress.HackpressError, match="The file has the stats MIGHT, REFLEX, EDU"):
        hackpress.level_up(party)


def test_a_class_added_to_the_folder_later_can_be_rerolled_into(tmp_path):
    party = hackpress.roll_party(hackpress.load_rules(folder(tmp_path, rules_toml=SPACE_HACK)), seed=1)
    folder(tmp_path, pilot_toml='[classes.pilot]\nname = "Pilot"\nhp = 9\nhit_die = "d6"\ndamage = "d6"')
    pilots = hackpress.reroll(party, "class", to_class="pilot")
    assert data(pilots)["characters"][0]["values"]["hp"] == 9 and "Pilot, level 1" in text(pilots)


def test_hit_dice_as_spreadsheets_and_older_games_write_them(tmp_path):
    sheet = 'Name,HD\nAa,2.0\nBb,½\nCc,3+1**\nDd,４ HD\n"Ee\nFf",5\nTotal,15\n'
    with pytest.warns(hackpress.HackpressWarning, match="a row of totals"):
        creatures = hackpress.load_rules("black-hack", [folder(tmp_path, bestiary_csv=sheet)]).world.creatures
    mine = {each.name: each.hd for key, each in creatures.items() if key not in game().world.creatures}
    assert mine == {"Aa": "2", "Bb": "1", "Cc": "3", "Dd": "4", "Ee Ff": "5"}


def test_one_class_may_be_named_for_a_newcomer():
    rules = game("black-hack")
    party = hackpress.add_characters(hackpress.roll_party(rules, seed="s"), rules, seed="s", classes="thief")
    assert [each.class_ for each in party.characters[4:]] == ["thief"]
