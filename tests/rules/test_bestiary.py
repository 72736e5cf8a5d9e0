"""The published creatures, stat blocks in each variant, and how much content there is."""

import re

import pytest
from rules.games import HABITATS, VARIANTS, encounters, folder, game, text

import hackpress
from hackpress.chance import Stream

# Name | HD | listed attacks | what its specials must say
PUBLISHED = """
Fire Beetle|1||light, d8
Giant Vampire Bat|1||d6
Deadly Centipede|1|1×0|CON, Out of Action
Manes Demon|1|2×d2 1×d4|half damage
Goblin|1||
Hobgoblin|1||shield
Human Berserker|1||Disadvantage
Giant Ant Warrior|2|1×d6|CON, 2d6
Carrion Creeper|2|1×1 6×0|CON, paralyzed
Ghoul|2|2×d3 1×d4|CON, paralyzed
Giant Leech|2||a level
Bugbear|3||DEX, Disadvantage
Harpy|3||CHA
Wererat|3||Advantage, surprise
Shadow|3|1×d4|1 STR, magic weapons
Doppelganger|3||shape, Disadvantage
Wight|3||silver or magic, a level
Blink Dog|4||Nearby, Once a fight
Grizzly Bear|4|2×d3|both, d8
Gargoyle|4|2×d3 1×d4 1×d6|
Gelatinous Cube|4||CON, paralyzed, Cold and lightning
Werewolf|4||silver
Ogre|4||CHA, Advantage
Cockatrice|5|1×d3|CON, petrified
Owlbear|5|2×d6 1×2d6|17, 2d8
Basilisk|6||CON, petrified
Succubus or Incubus|6|2×d3|resists magic, magic weapons, a level, Charm, hour
Mummy|6||cure spell, magic weapons, half damage
Banshee|7||CON, paralyzed, 2d6
Djinni|7||gas, illusions, Invisibility
Spectre|8||d6
Chimera|8|2×d3 2×d4 1×2d4 1×3d4|3d8
Balor Demon|9|1×d12+2|DEX, Close, 3d6
Hezrou Demon|9|2×d3 1×2d8|fear, Darkness
Dragon|9 10 11|2×d8 1×d10|3d8, d4+2 Nearby, d4 level 1, d2 level 2
Black Pudding|10||Metal
Frost Giant|10||ice
Stone Golem|12||stone, +2
Giant Slug|12||d12, d4+2 Nearby, DEX, half
""".strip().splitlines()
DAMAGE = ["d4", "d6", "2d4", "d10", "d12", "d6+d8", "2d8", "3d6", "2d10", "d10+d12", "2d12", "2d12"]
# In black-hack, boring-hack and grimmer-hack.
CONVERSIONS = {
    "{damage:2d6}": ("2d6 damage", "a 2d6 hit", "a rating 4 hit"),
    "{damage:d3}": ("d3 damage", "a 1d4 hit", "a rating 3 hit"),
    "{heal:2d8}": ("2d8 HP", "2 BODY dice", "2 Wounds"),
    "{heal:d8}": ("d8 HP", "1 BODY die", "1 Wound"),
    "{half}": ("half damage", "every second wound ignored", "+2 armor"),
    "{advantage} {disadvantage}": ("Advantage Disadvantage", "Advantage Disadvantage", "+10 −10"),
    "{STR} {DEX} {CON} {INT} {WIS} {CHA}": (*["STR DEX CON INT WIS CHA"] * 2, "CS SS DS MS MS PS"),
    "{points:2}": ("2", "2", "10"),
    "{drain}": (
        "a level (at level 1: Out of Action)",
        "a BODY die (never the last)",
        "5 from the best attribute",
    ),
    "{spell:Charm;a kind word}": ("Charm", "a kind word", "a kind word"),
    "{weapon:1}": (*["+1 to the tested stat and each damage die"] * 2, "+1 rating"),
    "{magic-armor}": ("twice the AP", "its die one size up", "+1 armor"),
    "{uses:d4}": ("Usage Die d4", "Usage Die d4", "2 uses"),
    "{uses:d6}": ("Usage Die d6", "Usage Die d6", "5 uses"),
    "{uses:d8}": ("Usage Die d8", "Usage Die d8", "9 uses"),
    "{uses:d10}": ("Usage Die d10", "Usage Die d10", "14 uses"),
    "{round} {turn}": ("Moment Minute", "Ounce Moment", "round minute"),
    "a {DEX} test, A {INT} test, an {CHA} test": (
        *["a DEX test, An INT test, a CHA test"] * 2,
        "an SS test, An MS test, a PS test",
    ),
}


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: row.partition("|")[0])
def test_a_published_creature(row):
    assert len(PUBLISHED) == 39
    name, hds, attacks, words = row.split("|")
    met = encounters(game(), creature=name, count=20, level=10)
    assert {each["hd"] for each in met} == set(map(int, hds.split()))
    assert (
        " ".join(f"{each.get('count', 1)}×{each['damage']}" for each in met[0].get("attacks", ())) == attacks
    )
    specials = " ".join(each["text"] for each in met[0].get("specials", ()))
    assert [word for word in words.split(", ") if word not in specials] == []
    sides = {"Goblin": 6, "Deadly Centipede": 2}.get(name, 8)
    for each in met:
        assert len(each["hp"]) == each["number"]
        assert all(each["hd"] <= hp <= each["hd"] * sides for hp in each["hp"])


@pytest.mark.parametrize(("creature", "hd"), [("giant-rat", 1), ("wolf", 2), ("boar", 3)])
def test_a_plain_beast(creature, hd):
    met = encounters(game(), creature=creature)[0]
    assert met["hd"] == hd and "attacks" not in met and "specials" not in met


@pytest.mark.parametrize("variant", VARIANTS)
def test_stat_blocks_from_name_and_hd_alone(variant, tmp_path):
    rows = "".join(f"Rank {hd},{hd}\n" for hd in range(1, 17))
    rules = hackpress.load_rules(variant, [folder(tmp_path, bestiary_csv=f"Name,HD\n{rows}")])
    for hd in range(1, 17):
        card = text(hackpress.roll_encounters(rules, seed="block", creature=f"Rank {hd}"))
        damage = f"damage {DAMAGE[min(hd, 12) - 1]} ({hd + 1})"
        saved = "0" if hd == 1 else f"cancels {'1 hit' if hd <= 3 else '3 hits' if hd <= 7 else '5 hits'}"
        attribute, rating = min(90, 20 + 5 * hd), 2 if hd <= 2 else 3 if hd <= 5 else 4
        assert {
            "black-hack": f"HD {hd} · AP {min(10, hd - 1)} · {damage}",
            "hammer-hack": f"HD {hd} · Armor {saved} · {damage}",
            "black-hack-2": f"HD {hd} · AP {min(10, hd - 1)} · {damage}",
            "black-sword-hack": f"Level {min(10, hd)} · damage {min(10, hd) + 3}",
            "boring-hack": f"BODY {hd}d8 · HEAD {hd}d8",
            "grimmer-hack": f"{attribute} (resist {attribute // 10}) · Armor {hd // 4} · Hit {rating} + d6",
        }[variant] in card
        if variant == "grimmer-hack":
            assert f"[{'☐' * (attribute // 10)}]" in card


def test_a_shield_adds_to_a_creatures_armor_and_can_be_seized():
    card = text(hackpress.roll_encounters(game(), seed="shield", creature="hobgoblin"))
    assert "HD 1 · AP 2" in card and "small shield" in card


def test_only_creatures_that_speak_have_head_dice():
    card = text(hackpress.roll_encounters(game("boring-hack"), seed="head", creature="wolf"))
    assert "BODY 2d8" in card and "HEAD 2d8" not in card


@pytest.mark.parametrize("shared", CONVERSIONS)
def test_conversions(shared):
    variants = ("black-hack", "boring-hack", "grimmer-hack")
    assert tuple(game(variant).expand_text(shared, Stream()) for variant in variants) == CONVERSIONS[shared]


def test_how_much_content_there_is():
    least = {"given-names": 300, "bynames": 150, "trinkets": 100, "activities": 60, "distractions": 48}
    least |= {"valuables": 60, "magic-items": 50} | dict.fromkeys(
        ("backgrounds", "looks", "habits", "wants"), 36
    )
    least |= {
        f"reaction-{mind}-{reaction}": 8
        for mind in ("speaking", "animal", "mindless")
        for reaction in ("flee", "avoid", "trade", "aid", "mistake", "trick", "call", "attack")
    }
    for name, number in least.items():
        rows = [row.text for row in game().tables.find(name).rows]
        assert len(set(rows)) == len(rows) >= number, name
    assert all(row.cell("Effect") for row in game().tables.find("magic-items").rows)


def test_every_creature_is_whole():
    creatures = game().world.creatures
    assert len(creatures) >= 120
    assert sum(bool(each.specials) for each in creatures.values()) > len(creatures) / 2
    for key, each in creatures.items():
        assert each.habitats and set(each.habitats) <= set(HABITATS), key
        assert each.loot and each.plural and (each.wry or each.grim), key
        for texts in filter(None, (each.wry, each.grim)):
            assert len(set(texts.looks)) >= 3 and len(set(texts.wants)) >= 3, key
            assert texts.signs and texts.doing, key
        assert not (each.wears and {"small", "large", "spirit"} & set(each.tags)), key
        assert not each.wears or "hands" in each.tags, key


@pytest.mark.parametrize("habitat", HABITATS)
def test_every_habitat_has_six_creatures_at_every_level(habitat):
    hds = [
        int(each.hd)
        for each in game().world.creatures.values()
        if habitat in each.habitats and each.hd.isdigit()
    ]
    for level in range(1, 11):
        assert sum(level - 3 <= hd <= level + 2 for hd in hds) >= 6, level


def test_fits_cells_use_known_words():
    creatures = game().world.creatures.values()
    known = {
        *HABITATS,
        "speaking",
        "animal",
        "mindless",
        "group",
        "alone",
        "money",
        "bulky",
        "hoard",
        "key",
        "not",
        "or",
    }
    known |= {tag for each in creatures for tag in each.tags}
    for name in game().tables.names():
        for row in game().tables.find(name).rows:
            assert set(re.findall(r"[\w-]+", row.cell("Fits"))) <= known, (name, row.text)
