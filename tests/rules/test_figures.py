"""The published figures of classes, gear and spells, written out again here."""

import re

import pytest
from rules.games import SHOPPERS, characters, game, text

import hackpress

# Key stat, start HP, Hit Die, armed and unarmed damage.
CLASSES = {
    "black-hack": {
        "warrior": "STR d10+4 d10 d8 d6",
        "thief": "DEX d6+4 d6 d6 d4",
        "cleric": "WIS d8+4 d8 d6 d4",
        "conjurer": "INT d4+4 d4 d4 1",
    },
    "hammer-hack": {
        "warrior": "STR d4+6 d8 d10 d6",
        "ranger": "DEX d6+4 d8 d8 d6",
        "thief": "DEX d6+2 d6 d6 d4",
        "cleric": "WIS d6+4 d8 d8 d4",
        "wizard": "INT d4 d4 d4 1",
    },
    "black-hack-2": {
        "warrior": "STR d4+6 d8 d6 d6",
        "thief": "DEX d6+2 d6 d6 d4",
        "cleric": "WIS d6+4 d8 d8 d4",
        "wizard": "INT d4 d4 d4 1",
    },
}
GEAR = """
preserved-rations 15 d8; fresh-rations 5 d4; rope 1; small-sack 1; large-sack 2; thieves-tools 25; flint 3;
backpack 5; torches 1 d6; oil 2 d6; wineskin 1 d6; work-tools 2; wine 1; holy-symbol 25; herbs 10 d8;
holy-water 25 d4; pole 1; spikes 1; arrows 10 d10; bolts 10 d10; lantern 10; mirror 5
"""
PROTECTIONS = ("gambeson", "leather", "chain", "plate", "small-shield", "large-shield")
DIVINE_SLOTS = ["", "1", "21", "22", "221", "222", "2221", "22221", "332221", "3332221"]
ARCANE_SLOTS = ["1", "2", "31", "32", "421", "432", "4321", "43321", "433221", "4332221"]
# One line a level. After a name come the figures that its text must give.
SPELLS = {
    "divine": """
Cure Light Wounds: d8; Detect Evil: 5 min; Light: dim, hour; Protection from Evil: Advantage, hour; \
Purify Food and Drink
Bless: 1, hour; Find Traps: 10 min; Hold Person: d4, WIS; Silence: hour; Speak with Animals: hour
Daylight: hour; Cure Disease; Locate Object: level; Prayer: Advantage, d4 Moments; Remove Curse; \
Speak with Dead: 3
Create Food and Water: day; Cure Serious Wounds: 3d8+3; Neutralize Poison: 10 min; \
Protection from Evil: 6, AP, 10 min
Commune: 3; Dispel Evil; Finger of Death: WIS; Plague: WIS, 2d8, d6; Quest; Raise Dead: willing, 7 days
Animate Object: 10 min; Blade Barrier: WIS, Close, 3d8, 10 min; Conjure Elemental: level, hour; \
Find Path: hour; Speak with Monsters: hour; Word of Recall: year
Aerial Servant; Astral Spell: hour; Control Weather: 10 min; Earthquake: WIS; \
Holy Word: under 5 HD, 5 to 10 HD, d4; Wind Walk: day; Restoration
""",
    "arcane": """
Charm: WIS; Detect Magic: 5 min; Light: dim, hour; Magic Missile: d4, level, any range; Shield: twice, AP; \
Sleep: 4d6, 8 hours
Darkness: hour; Invisibility: attacks; Knock; Levitate: 6 ft, 10 min, level; Web: WIS, hour
Darkvision: 10 min, level; Dispel Magic; Fireball: d6 targets, d6 damage, level; \
Read Language and Magic: 10 min; Magic Mouth
Confusion: 2d6; Dimension Door: Distant; Polymorph; Remove Curse; Wall of Fire or Ice: WIS, 3d6, 10 min; \
Wall of Stone or Iron: hour
Animate Dead: 2d4, level; Cloudkill: under 5 HD, INT, hour; Conjure Elemental: 3d4 HD; \
Contact Higher Plane: level; Feeblemind: INT, 4, 10 min, level; Telekinesis: hour; Teleport
Anti-Magic Shell; Death Spell: 2d8, 7 HD; Disintegrate; Invisible Stalker: one task; Stone to Flesh
Limited Wish; Power Word Kill: 50 HP; Conjure Demon: twice, level; Meteor Swarm: Four; Time Stop: d4+1 Moments
""",
}
SPECIALTIES = {
    "CS": ["two-handed weapons", "two weapons", "dueling", "unarmed"],
    "RS": ["firearms", "missile weapons", "thrown weapons"],
    "MS": ["healing", "damage", "defense"],
    "SS": ["sneaking", "traps", "lockpicking", "assassination"],
    "DS": ["unarmored", "light armor", "medium armor", "heavy armor", "shields"],
    "PS": ["negotiation", "bartering", "interrogation", "seduction"],
}


@pytest.mark.parametrize("variant", CLASSES)
def test_classes(variant):
    classes = game(variant).rulebook.classes
    assert {
        key: f"{each.key} {each.hp} {each.hit_die} {each.damage} {each.unarmed}"
        for key, each in classes.items()
    } == CLASSES[variant]
    assert {key: each.favored for key, each in classes.items()} == {
        key: ("STR", "DEX") if key == "warrior" else (row[:3],) for key, row in CLASSES[variant].items()
    }


@pytest.mark.parametrize(
    ("variant", "name"), [(variant, name) for variant in CLASSES for name in CLASSES[variant]]
)
def test_a_new_character_has_the_figures_of_the_class(variant, name):
    _, start, _, armed, unarmed = CLASSES[variant][name].split()
    sides, plus = re.fullmatch(r"d(\d+)\+?(\d*)", start).groups()
    values = [each["values"] for each in characters(game(variant), classes=[name], count=120)]
    assert {each.pop("hp") - int(plus or 0) for each in values} == set(range(1, int(sides) + 1))
    assert all(each == {"damage": armed, "unarmed": unarmed} for each in values)


@pytest.mark.parametrize(
    ("name", "body", "head", "share"), [("warrior", 8, 6, 2 / 3), ("expert", 6, 8, 1 / 2)]
)
def test_body_and_head_dice(name, body, head, share):
    rules = game("boring-hack")
    assert list(rules.rulebook.classes) == ["warrior", "expert"]
    assert characters(rules, classes=[name])[0]["values"] == {
        "body_dice": f"1d{body}",
        "head_dice": f"1d{head}",
    }
    taken = 0
    for each in characters(rules, classes=[name], level=10, count=150):
        bodies, heads = (int(each["values"][pool].split("d")[0]) for pool in ("body_dice", "head_dice"))
        assert bodies + heads == 11
        taken += bodies - 1
    assert taken / (150 * 9) == pytest.approx(share, abs=0.045)


@pytest.mark.parametrize("variant", SHOPPERS)
def test_ordinary_gear(variant):
    gear, uses = game(variant).rulebook.gear, {"d4": 2, "d6": 5, "d8": 9, "d10": 14, None: None}
    for entry in GEAR.split(";"):
        key, cost, die = [*entry.split(), None][:3]
        expected = (None, uses[die]) if variant == "grimmer-hack" else (die, None)
        assert (gear[key].cost, gear[key].usage_die, gear[key].uses) == (int(cost), *expected), key
    assert gear["torches"].bundle == 6
    assert {(each.hands, each.cost) for each in gear.values() if each.kind == "weapon"} == {(1, 25), (2, 50)}
    assert (gear["sling"].cost, gear["short-bow"].hands) == (25, 2)


@pytest.mark.parametrize("variant", CLASSES)
def test_armor_points(variant):
    gear = game(variant).rulebook.gear
    assert [gear[key].cost for key in PROTECTIONS] == [50, 100, 350, 600, 50, 100]
    assert [gear[key].points for key in PROTECTIONS] == [2, 4, 6, 8, 2, 4]


def test_armor_dice():
    gear = game("boring-hack").rulebook.gear
    assert [gear[key].cost for key in PROTECTIONS] == [50, 110, 190, 300, 50, 100]
    assert [gear[key].armor_die for key in PROTECTIONS] == ["d4", "d6", "d8", "d10", "d4", "d6"]


def test_ratings():
    gear = game("grimmer-hack").rulebook.gear.values()
    suits = [each for each in gear if each.kind == "armor"]
    assert [(*each.tags, each.rating) for each in suits] == [
        *[("light", 1), ("light", 2), ("medium", 2), ("medium", 3), ("heavy", 3), ("heavy", 4)]
    ]
    assert (min(each.cost for each in suits), max(each.cost for each in suits)) == (30, 600)
    assert [each.rating for each in gear if each.kind == "shield"] == [1]
    assert {each.rating for each in gear if each.kind == "weapon"} == {2, 3, 4}


@pytest.mark.parametrize("variant", CLASSES)
@pytest.mark.parametrize("school", SPELLS)
def test_spells(variant, school):
    spells = {(each.level, each.name): each.text for each in game(variant).rulebook.spells[school].values()}
    expected = {
        (level, entry.partition(": ")[0]): entry.partition(": ")[2].split(", ")
        for level, line in enumerate(SPELLS[school].strip().splitlines(), 1)
        for entry in line.split("; ")
    }
    assert spells.keys() == expected.keys()
    if variant == "black-hack":
        assert [
            (key, word) for key, words in expected.items() for word in words if word not in spells[key]
        ] == []


@pytest.mark.parametrize(
    ("variant", "name", "slots", "sizes"),
    [
        ("black-hack", "cleric", DIVINE_SLOTS, {1, 2, 3, 4}),
        ("black-hack", "conjurer", ARCANE_SLOTS, {3, 4, 5, 6}),
    ],
)
def test_slots_and_books(variant, name, slots, sizes):
    rules = game(variant)
    listed = SPELLS["divine" if name == "cleric" else "arcane"].strip().splitlines()
    for level, row in enumerate(slots, 1):
        sheet = text(hackpress.roll_characters(rules, seed="slots", classes=[name], level=level))
        assert "".join(re.findall(r"Level \d (\d) slot", sheet)) == row
        books = [each["spells"] for each in characters(rules, classes=[name], level=level, count=16)]
        assert {len(book) - (level - 1) for book in books} == sizes
        for book in books:
            levels = {spell["level"] for spell in book}
            assert {1, *range(1, len(row) + 1)} <= levels and max(levels) <= max(2, len(row))
            assert len({(spell["level"], spell["name"]) for spell in book}) == len(book)
            assert all(spell["name"] in listed[spell["level"] - 1] and spell["text"] for spell in book)


def test_specialties_and_their_effects():
    book = game("grimmer-hack").rulebook
    assert {
        stat: [each.name.lower() for each in book.specialties.values() if each.stat == stat]
        for stat in book.stats
    } == SPECIALTIES
    assert (book.training.most, book.training.bonus, book.training.attacks_at) == (6, 5, (3, 6))
    assert {key: {each.level for each in effects.values()} for key, effects in book.spells.items()} == {
        key: {1, 2, 3, 4, 5, 6} for key in SPECIALTIES["MS"]
    }


@pytest.mark.parametrize("level", [1, 10])
def test_a_classless_character(level):
    for each in characters(game("grimmer-hack"), count=80, level=level):
        stats, specialties = each["stats"], each["specialties"]
        assert each["class"] is None and each["calling"]
        assert each["values"] == {"wounds": stats["DS"] // 10, "magic_points": stats["MS"] // 10}
        assert len({one["name"] for one in specialties}) == 3
        assert all(
            one["name"].lower() in SPECIALTIES[one["stat"]] and one["level"] <= 6 for one in specialties
        )
        raised = sum(one["level"] - 1 for one in specialties)
        assert 0 <= sum(stats.values()) - sum(each["rolled"].values()) <= 6 * (3 * (level - 1) - raised)
        assert len(each["spells"]) == sum(one["level"] for one in specialties if one["stat"] == "MS")


def test_careers_stunts_and_skills():
    rules = game("hammer-hack")
    groups = [each.group for each in rules.rulebook.features.values()]
    assert groups.count("stunt") >= 12 and groups.count("skill") >= 24
    careers, misfires = rules.tables.find("careers"), rules.tables.find("misfires")
    assert (careers.dice.text, len(careers.rows), misfires.dice.text, len(misfires.rows)) == (
        "d66",
        36,
        "d20",
        20,
    )
    for level in (1, 10):
        for each in characters(rules, count=60, level=level):
            features, is_warrior = each["features"], each["class"] == "warrior"
            skills = [one for one in features if one.get("group") == "career"]
            assert len(skills) == 2 and all("Advantage" in one["text"] for one in skills)
            talents = [
                one for one in features if one.get("group") in ("stunt", "skill") or "mighty" in one["id"]
            ]
            assert sum(one.get("times", 1) for one in talents) == level + is_warrior
            assert not is_warrior or "strike-mighty-blow" in [one["id"] for one in features]
            assert [item["id"] for item in each["gear"]].count("trapping") == 1
    assert characters(rules, classes=["Rogue"])[0]["class"] == "thief"


@pytest.mark.parametrize(
    ("variant", "phrases"),
    [
        (
            "black-hack",
            "d20 below the stat|Close 5 ft, Nearby 60, Far-Away 120, then Distant"
            "|Add 1 to your roll for each HD"
            "|add 2 to the attack roll and add 2 to damage|damage doubles"
            "|STR, DEX and CON −2 for a day|CHA falls to 4"
            "|STR or DEX −2 for good|you have d4 HP|Fumble|Every 15 minutes|twice the AP|Twice STR",
        ),
        (
            "boring-hack",
            "Close 5 ft, Nearby 60, Distant 120, then Far-Away|12 Ounces"
            "|Test DEX every Ounce|armor does not count|where no missile reaches"
            "|add d4 to attack and defense|10 × (a roll of its die + a roll of the next)"
            "|Far-Away for 2d4 Moments",
        ),
        ("hammer-hack", "Berserk!|Frenzied|even damage|Misfires|Spend 1 AP"),
        (
            "grimmer-hack",
            "d100 at or under|Highest SS acts first|rating + d6|Unarmed 1, light 2, medium 3, large 4",
        ),
    ],
)
def test_the_rules_in_prose(variant, phrases):
    handout = text(hackpress.roll_handout(game(variant), seed="prose"))
    assert [phrase for phrase in phrases.split("|") if phrase not in handout] == []
