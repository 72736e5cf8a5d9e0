"""A tone is chosen once, holds for a whole entry, and outlasts every change."""

import json

import pytest
from rules.games import data, folder, game, opened, text

import hackpress
from hackpress.rolling.scene import Scene
from support import run

TONES = ("wry", "grim")
OTHER = {"wry": "grim", "grim": "wry"}
TABLES = (
    "looks",
    "habits",
    "wants",
    "trinkets",
    "bonds",
    "party_reasons",
    "valuables",
    "magic_items",
    "traps",
)
TABLES += ("activities", "signs", "distractions", "hirelings", "specials", "caches", "backgrounds")
TWO_TONES = """
[creatures.both]
name = "Both"
hd = 1
wry = { looks = ["WRY a", "WRY b", "WRY c"], wants = ["WRY d", "WRY e", "WRY f"], signs = ["WRY g"] }
grim = { looks = ["GRIM a", "GRIM b", "GRIM c"], wants = ["GRIM d", "GRIM e", "GRIM f"], doing = ["GRIM g"] }
loot = [{ name = "WRY hat", tone = "wry" }, { name = "GRIM hood", tone = "grim" }]

[creatures.bleak]
name = "Bleak"
hd = 1
grim.looks = ["GRIM only"]
"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A folder in which each text says its tone."""
    rows = "".join(f"1,{tone.upper()} {number},{tone}\n" for tone in TONES for number in range(9))
    files = {f"{name}_csv": f"Weight,Result,Tone\n{rows}" for name in TABLES}
    return folder(tmp_path_factory.mktemp("tones"), rules_toml=TWO_TONES, **files)


@pytest.fixture(scope="module")
def rules(marked):
    return hackpress.load_rules("black-hack", [marked])


def tones_in(raw):
    return {tone for tone in TONES if tone.upper() in json.dumps(raw)}


ROLLS = {
    "roll_party": {},
    "roll_characters": {"count": 4},
    "roll_encounters": {"count": 18},
    "roll_loot": {"count": 4},
    "roll_handout": {},
    "roll_dungeon": {},
}


@pytest.mark.parametrize("tone", TONES)
@pytest.mark.parametrize("name", ROLLS)
def test_a_document_is_wholly_in_its_tone_and_stays_so_when_rerolled(rules, name, tone):
    document = opened(data(getattr(hackpress, name)(rules, seed="one", tone=tone, **ROLLS[name])))
    assert tones_in(data(document)) == {tone}
    assert tones_in(data(hackpress.reroll(document, "all", rules=rules))) == {tone}


@pytest.mark.parametrize("key", ["characters", "encounters", "hoards"])
def test_under_mixed_each_entry_has_one_tone_which_a_reroll_keeps(rules, key):
    roll = {"characters": "roll_party", "encounters": "roll_encounters", "hoards": "roll_loot"}[key]
    document = getattr(hackpress, roll)(rules, seed="mixed", count=16)
    tones = [each["tone"] for each in data(document)[key]]
    assert set(tones) == set(TONES)
    for each in (document, hackpress.reroll(document, "all", rules=rules)):
        for entry, tone in zip(data(each)[key], tones, strict=True):
            assert entry["tone"] == tone and OTHER[tone] not in tones_in(entry)


def test_under_mixed_a_dungeon_has_one_tone(rules):
    sites = [data(hackpress.roll_dungeon(rules, seed=seed, rooms=6)) for seed in range(8)]
    assert all(tones_in(site) == {site["tone"]} for site in sites)
    assert {site["tone"] for site in sites} == set(TONES)


def test_additions_take_the_files_tone_unless_they_name_another(rules):
    party = hackpress.level_up(hackpress.roll_party(rules, seed="add", tone="grim"), rules=rules)[0]
    assert tones_in(data(hackpress.add_characters(party, rules, count=4))) == {"grim"}
    assert tones_in(data(hackpress.roll_encounters(rules, party=party, creature="both", count=6))) == {"grim"}
    loot = hackpress.roll_loot(rules, tone="wry")
    assert tones_in(data(hackpress.add_loot(loot, rules, count=6))) == {"wry"}
    deck = hackpress.roll_encounters(rules, creature="both", tone="wry")
    deck = hackpress.add_encounters(hackpress.add_encounters(deck, rules, count=5), rules, tone="grim")
    cards = data(hackpress.reroll(deck, "all", rules=rules))["encounters"]
    assert [tones_in(card) for card in cards] == [{"wry"}] * 6 + [{"grim"}]


def test_a_variant_sets_the_default():
    for variant, tones in {
        "hammer-hack": {"grim"},
        "grimmer-hack": {"grim"},
        "black-hack": set(TONES),
    }.items():
        assert {
            each.tone for each in hackpress.roll_party(game(variant), seed="v", count=9).characters
        } == tones


def test_a_creature_of_one_tone_comes_up_in_the_other_only_by_name(rules):
    def met(**options):
        return hackpress.roll_encounters(rules, seed="bleak", **options).encounters

    assert "bleak" not in {each.creature for each in met(count=90, tone="wry")}
    assert {each.tone for each in met(count=150) if each.creature == "bleak"} == {"grim"}
    assert met(creature="bleak", tone="wry")[0].look == "GRIM only"


def test_looks_and_wants_do_not_repeat_while_others_remain(rules):
    for seed in range(5):
        deck = hackpress.roll_encounters(rules, seed=seed, creature="both", tone="grim", count=2)
        cards = hackpress.add_encounters(deck, rules, seed=seed).encounters
        assert len({each.look for each in cards}) == len({each.wants for each in cards}) == 3


@pytest.mark.parametrize("tone", TONES)
def test_a_users_plain_keys_win_over_a_built_in_creatures_tones(tmp_path, tone):
    toml = 'remove = ["creatures.goblin.doing"]\n[creatures.goblin]\nlook = "Mine."\nsigns = ["My sign."]'
    own = folder(tmp_path, rules_toml=toml, bestiary_csv="Name,HD,Wants\nWolf,2,My want.\n")
    rules = hackpress.load_rules("black-hack", [own]).in_tone(tone)
    goblin, wolf = (Scene(rules, rules.world.creatures[key], 1, 1, "").texts for key in ("goblin", "wolf"))
    assert (goblin.looks, goblin.signs, goblin.doing) == (("Mine.",), ("My sign.",), ())
    assert wolf.wants == ("My want.",) and goblin.wants and wolf.looks


def test_a_table_keeps_its_odds_and_is_whole_if_no_row_suits(tmp_path):
    files = {
        "looks_csv": "d6,Look,Tone\n1-3,a,Grim\n4,b,\n5,c,wry\n6,d,hushed\n",
        "habits_csv": "d2,Habit,Tone\n1,a,wry\n2,b,wry\n",
    }
    tables = hackpress.load_rules("black-hack", [folder(tmp_path, **files)]).in_tone("grim").tables
    looks = tables.find("looks")
    assert dict(zip((row.text for row in looks.rows), looks.weights(), strict=True)) == {
        "a": 3,
        "b": 1,
        "d": 1,
    }
    assert len(tables.find("habits").rows) == 2


def test_a_thing_of_the_other_tone_can_be_chosen_by_name(rules):
    party = hackpress.roll_characters(rules, seed="a", tone="grim", choose=["WRY 3"])
    assert party.characters[0].background == "WRY 3"


def test_the_tone_column_of_a_gms_encounter_table_is_obeyed_and_not_printed(rules, tmp_path):
    table = folder(tmp_path, met_csv="d2,Met,Tone\n1,2 boths,grim\n2,A WRY tinker,wry\n") / "met.csv"
    deck = hackpress.roll_encounters(rules, table=table, count=4, tone="grim")
    assert tones_in(data(deck)) == {"grim"} and "Tone" not in text(deck)


@pytest.mark.slow
def test_an_option_wins_over_the_front_matter_and_that_over_the_standing_choice(
    marked, tmp_path, monkeypatch
):
    def tones(*words):
        ran = run(*words, "--with", marked, "-o", "-", "-f", "md")
        assert ran.code == 0, ran.err
        return tones_in(ran.out)

    def zine(front, block=""):
        source = f"---\ntitle: Z\n{front}\n---\n{'{table:looks} ' * 9 * (not block)}\n\n"
        (tmp_path / "z.md").write_text(f"{source}```hackpress\nparty {block}\n```\n")
        return "z.md"

    monkeypatch.chdir(tmp_path)
    (tmp_path / "hackpress.toml").write_text('tone = "Grim"')
    assert tones("party") == tones("zine", zine("")) == tones("zine", zine("tone: spooky")) == {"grim"}
    assert tones("party", "--tone", "wry") == tones("zine", zine("tone: Wry")) == {"wry"}
    assert tones("zine", zine("tone: wry"), "--tone", "grim") == {"grim"}
    assert tones("zine", zine("tone: wry", "--tone grim")) == {"grim"}
    assert tones("roll", "looks", "--count", "40") == set(TONES)


def test_an_unknown_tone_is_refused():
    with pytest.raises(hackpress.HackpressError, match="grim"):
        hackpress.roll_party(game(), tone="grin")
