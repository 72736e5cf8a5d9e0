"""Seeded random sequences of edits, locks, drops, rerolls and levels, on files of format 1 and on new ones.

After each step the file loads and prints, what was locked is as it was, and so is what was not named.
"""

import random
from collections import Counter
from pathlib import Path

import pytest
from rules.games import VARIANTS, data, game, opened

import hackpress
from hackpress.kinds import kind_of
from support import slow_but

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
FILES = [*(f"characters-{each}" for each in VARIANTS[:4]), "encounters", "hoards", "handout", "dungeon"]
NEW = {
    "party": lambda rules, seed: hackpress.roll_party(rules, seed=seed, level=3),
    "deck": lambda rules, seed: hackpress.roll_encounters(rules, seed=seed, count=6, deck=True),
    "dungeon": lambda rules, seed: hackpress.roll_dungeon(rules, seed=seed, rooms=5, level=3),
}
DETAILS = ["background", "look", "habit", "want", "trinket"]
SCENE = ["creature", "name", "hd", "number", "hp", "doing", "distance", "sign", "look", "wants", "specials"]
# The keys of an entry that a lock keeps, and those that a reroll of the part may also change.
KEYS = {
    "characters": {
        **{part: ([part], []) for part in ("name", "spells", "look", "habit", "want", "trinket")},
        "stats": (["stats", "rolled"], ["values", "gear", "coins", "own_stats"]),
        "class": (
            ["class", "calling"],
            [
                "specialties",
                "stats",
                "values",
                "features",
                "spells",
                "gear",
                "coins",
                "favored",
                "purse",
                "origin",
                "background",
            ],
        ),
        "hp": ([], ["values"]),
        "gear": (["gear"], ["coins", "purse"]),
        "details": (DETAILS, ["features", "gear", "coins"]),
        "background": (["background"], ["features", "gear", "coins"]),
        "bond": ([], ["bond", "bonded_to"]),
        "talents": ([], ["features", "stats", "values", "spells"]),
    },
    "encounters": {
        **{part: ([part], []) for part in ("loot", "doing", "sign", "distance")},
        "reaction": (["reaction"], ["wants"]),
        "hp": (["hp"], ["allies"]),
        "creature": (SCENE, None),
    },
    "hoards": {"loot": (["coins", "items"], []), "coins": (["coins"], [])},
    "rooms": {
        "room": (["name", "text", "encounter", "trap", "special", "loot", "prize"], None),
        "creature": (["encounter"], []),
        "loot": (["loot"], ["encounter"]),
        **{part: ([part], []) for part in ("trap", "special")},
        **{part: ([], ["encounter"]) for part in ("reaction", "hp", "doing")},
    },
}
EDITS = {
    "characters": [
        {"set": ["notes=Owes {WIS} 5", "coins+=7"]},
        {"set": ["name=Oda"]},
        {"give": ["The Bailiff", "rope"]},
        {"give": ["Nine Aunts’ Quilt"]},
        {"learn": ["spell:new:Hum"]},
    ],
    "encounters": [
        {"set": ["hd=7"]},
        {"set": ["notes=Mine"]},
        {"give": ["lantern"]},
        {"set": ["creature=wolf", "number=1"]},
    ],
    "hoards": [{"give": ["door chalk", "12 coins"]}, {"set": ["level=2"]}],
    "rooms": [
        {"set": ["exits.0.door=stuck"]},
        {"set": ["creature=ghoul"]},
        {"give": ["mirror"]},
        {"set": ["trap.name=Pit"]},
    ],
}


def by_number(document):
    kind = kind_of(document)
    return dict(zip(kind.numbers(document), data(document)[kind.entries_key or kind.name], strict=True))


def locked_value(key, entry, lock):
    part, _, member = lock.partition(".")
    if not member:
        if (key, part) == ("characters", "hp"):
            return [
                entry["values"].get(each)
                for each in ("hp", "vitality_die", "body_dice", "head_dice", "wounds")
            ]
        if key == "rooms" and part in ("reaction", "hp", "doing"):
            return (entry.get("encounter") or {}).get(part)
        return [
            entry.get(each) for each in (entry if part == "all" else KEYS[key][part][0]) if "bond" not in each
        ]
    if part == "stats":
        return entry["stats"][member]
    if part == "loot":
        holders = (entry, entry.get("loot"), (entry.get("encounter") or {}).get("loot"))
        things = [item for each in holders if each for item in each.get("items", ())]
    else:
        things = entry["features" if part == "talents" else part]
    return next((each for each in things if each["name"] == member), None)


def play(document, seed, steps):
    chance, kind, done = random.Random(seed), kind_of(document), Counter()
    key, rules = kind.entries_key or kind.name, hackpress.load_rules(document.variant, document.modules)
    for _ in range(steps):
        before = by_number(document)
        number = chance.choice(list(before))
        entry = kind.entries(document)[list(before).index(number)]
        members = [f"{name}.{each.name}" for name, some in kind.part_members(entry).items() for each in some]
        parts = [each for each in KEYS[key] if each != "talents"]
        part = chance.choice(members if members and chance.random() < 0.3 else [*parts, "all"])
        step = chance.choice(
            ["lock"] * 4 + ["reroll"] * 8 + ["edit"] * 3 + ["unlock", "drop", "level", "add", "restock"]
        )
        chosen = {"indexes": [number], "rules": rules}
        if step in ("lock", "unlock") and (part != "all" or chance.random() < 0.3):
            document = hackpress.edit(document, **{step: [part]}, **chosen)
        elif step == "reroll":
            document = hackpress.reroll(document, part, **chosen)
        elif step == "restock":
            document = hackpress.reroll(document, "all", rules=rules)
        elif step == "edit":
            document = hackpress.edit(document, **chance.choice(EDITS[key]), **chosen)
        elif step == "drop" and len(before) > 2 and kind.name != "handout":
            document = hackpress.drop(document, **chosen)
        elif step == "level" and key == "characters" and entry.level < 10:
            document = hackpress.level_up(document, **chosen)[0]
        elif step == "add" and kind.name in ("characters", "encounters", "hoards"):
            add = {
                "characters": hackpress.add_characters,
                "encounters": hackpress.add_encounters,
                "hoards": hackpress.add_loot,
            }
            document = add[kind.name](document, rules, seed=chance.random())
        else:
            continue
        assert opened(data(document)) == document and hackpress.render(document, "md")
        after = by_number(document)
        assert before.keys() - after.keys() == ({number} if step == "drop" else set())
        for each in before.keys() & after.keys():
            old, new = before[each], after[each]
            changed = {name for name in {*old, *new} if old.get(name) != new.get(name)} - {"rerolls", "seed"}
            if step in ("reroll", "restock"):
                assert old.get("locked_parts") == new.get("locked_parts")
                for lock in old.get("locked_parts", ()):
                    kept = locked_value(key, old, lock)
                    # An edit may have taken a locked thing away, and a lock on nothing keeps nothing.
                    assert kept in (None, [None]) or kept == locked_value(key, new, lock), (step, part, lock)
                    done["locks checked"] += 1
            if each != number and step != "restock":
                assert changed <= {"bond", "bonded_to", "exits"}, (step, part)
            elif step in ("lock", "unlock"):
                assert changed <= {"locked_parts"}
            elif (
                step == "reroll"
                and part != "all"
                and (named := KEYS[key][part.partition(".")[0]])[1] is not None
            ):
                assert changed <= {*named[0], *named[1]}, part
        done[step] += before != after
    assert hackpress.render(document, "html")
    assert done["reroll"] and done["lock"] and done["locks checked"], done


def start(name, seed):
    if name in FILES:
        return hackpress.load(FIXTURES / f"{name}.json")
    kind, variant = name.split(" ")
    return NEW[kind](game(variant), seed)


STARTS = [*FILES, *(f"{kind} {variant}" for kind in NEW for variant in VARIANTS)]


@pytest.mark.parametrize("name", slow_but(STARTS, "hoards", "encounters"))
def test_a_random_sequence_keeps_the_file_whole(name):
    play(start(name, 0), name, 40)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["party hammer-hack", "deck black-sword-hack", "dungeon grimmer-hack"])
def test_a_long_random_sequence_keeps_the_file_whole(name):
    play(start(name, 1), f"{name} 1", 120)
