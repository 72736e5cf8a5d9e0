"""`edit` on characters, encounters and rooms, and what was typed into a file by hand."""

import json

import pytest
from rules.games import VARIANTS, data, game

import hackpress
from hackpress import HackpressWarning, OptionError, edit, render
from hackpress.mechanics.attacks import weapon_attacks, worn_armor
from hackpress.mechanics.gear import load_of
from hackpress.model.dungeon import current_plan

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")


def fighter(variant="black-hack"):
    classes = ["warrior"] if game(variant).rulebook.classes else []
    return hackpress.roll_characters(game(variant), seed="edit", classes=classes)


def wolves(variant="black-hack", **options):
    return hackpress.roll_encounters(game(variant), seed="edit", creature="wolf", number=3, **options)


def reloaded(raw, tmp_path):
    (tmp_path / "typed.json").write_text(raw if isinstance(raw, str) else json.dumps(raw))
    return hackpress.load(tmp_path / "typed.json")


def test_fields_are_set_by_their_path():
    settings = [
        "name=007",
        "stats.str=14",
        "hp=1,200",
        "coins=40",
        "coins-=15",
        "gear[0].silver=yes",
        "look=",
    ]
    (hero,) = edit(fighter(), set=[*settings, "notes=a=b, {WIS}"]).characters
    assert (hero.name, hero.stats["STR"], hero.values.hp, hero.coins) == ("007", 14, 1200, 25)
    assert hero.gear[0].silver and hero.look == "" and hero.notes == "a=b, WIS"
    assert edit(fighter("grimmer-hack"), set={"DS": 71}).characters[0].values.wounds == 7


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"set": ["stats.STR=many"]}, "stats.STR: this must be a whole number"),
        ({"set": ["stats.LUCK=3"]}, "no key in stats named 'LUCK'"),
        ({"set": ["nmae=x"]}, "Did you mean 'name'"),
        ({"set": ["name= "]}, "name: it is empty"),
        ({"set": ["seed=x"]}, "no field 'seed'"),
        ({"set": ["coins"]}, "takes KEY=VALUE"),
        ({"set": ["coins-=9999"]}, "below the least"),
        ({"set": ["values.damage=d"]}, "not a roll"),
        ({"set": ["gear.99.name=x"]}, "no place 99"),
        ({"set": ['stats={"STR": 3}']}, "'DEX' is missing"),
        ({"remove": ["0 rations"]}, "must be a whole number from 1"),
        ({"give": ["lanturn"]}, "Did you mean 'Lantern'"),
        ({"learn": ["firebal"]}, "Did you mean 'Fireball'"),
        ({"remove": ["moon"]}, "no gear, spell or feature of"),
        ({"lock": ["lok"]}, "Did you mean 'look'"),
        ({}, "nothing to change"),
    ],
)
def test_a_bad_edit_names_its_cause(change, words):
    with pytest.raises(OptionError, match=words):
        edit(fighter(), **change)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"learn": ["fireball"]}, "don't give it to a Warrior"),
        ({"set": ["STR=25"]}, "the rules give 3 to 18"),
        ({"give": ["spikes x40"]}, "overloaded"),
        ({"set": ["level=4"]}, "of the old level"),
    ],
)
def test_an_edit_that_breaks_a_rule_is_made_with_a_note(change, words):
    with pytest.warns(HackpressWarning, match=words):
        assert edit(fighter(), **change) != fighter()


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_each_magic_weapon_and_suit_counts_as_what_it_is(variant):
    rules, bare = game(variant), edit(fighter(variant), set={"gear": []})
    rows = rules.tables.find("magic-items").rows
    for row in rows:
        armed = edit(bare, give=[row.text], rules=rules)
        (hero,), effect = armed.characters, row.cell("Effect")
        assert load_of(armed.rules, hero.gear) == 1 and hero.gear[0].text and "{" not in hero.gear[0].text
        attacks = [(each.name, each.magic) for each in weapon_attacks(armed.rules, hero) if each.armed]
        assert attacks == ([(row.text, int(effect.split("{weapon:")[1][0]))] if "{weapon:" in effect else [])
        worn = [piece.name for piece in worn_armor(armed.rules, hero) if piece.protection.worth > 0]
        assert worn == ([row.text] if "{magic-armor}" in effect else [])
        assert bool(hero.gear[0].usage_die or hero.gear[0].uses) == ("{uses:" in effect)


def test_a_magic_weapon_wins_a_fight_that_needs_one():
    def wins(party):
        return hackpress.rate_threat(party, game(), "shadow", 1, fights=60, seed=1).win

    hero = hackpress.roll_characters(game(), seed="edit", classes=["warrior"], level=5)
    assert wins(hero) == 0 and wins(edit(hero, give=["second thoughts"])) > 0.8


def test_loot_is_given_from_a_saved_roll_and_its_secret_is_never_printed(tmp_path):
    loot = hackpress.roll_loot(game(), seed="b", level=9)
    path, (hoard,) = hackpress.save(loot, tmp_path / "loot.json"), loot.hoards
    valuable, magic = hoard.items[0], hoard.items[-1]
    rich = edit(fighter(), give=[f"{path}#{each}" for each in (valuable.name.upper(), magic.name, "coins")])
    (hero,) = rich.characters
    assert (
        hero.coins == fighter().characters[0].coins + hoard.coins
        and hero.gear[-2].secret == valuable.secret != ""
    )
    for layout in ("sheet", "half", "card"):
        printed = render(rich, "html", layout=layout)
        assert magic.text[-40:] in printed and valuable.secret[:20] not in printed
    assert {valuable.name, magic.name} <= {
        item.name for item in hackpress.reroll(rich, "gear").characters[0].gear
    }


def test_what_is_given_or_taught_can_be_removed():
    things = {"give": ["torches x3", "new:Brass key"], "learn": ["light", "wary", "spell:new:Hum"]}
    more = edit(edit(fighter(), set={"gear": []}), **things)
    (hero,) = edit(more, remove=["2 torches", "brass key", "light", "wary", "hum"]).characters
    assert [(item.id, item.quantity) for item in hero.gear] == [("torches", 1)]
    assert (hero.spells, hero.features) == ((), fighter().characters[0].features)


def test_things_named_by_hand_get_their_text_and_terms_their_words(tmp_path):
    raw = data(fighter("grimmer-hack"))
    pasted = {"name": "The Gossip", "magic": True, "text": "My own words.", "secret": "It lies."}
    raw["characters"][0] |= {
        "spells": ["knit flesh"],
        "gear": [{"name": "the bailiff"}, "Lantern", pasted, "Odd sock"],
    }
    raw["characters"][0]["notes"] = "Test {WIS} each {round}, not {this}."
    (hero,) = (loaded := reloaded(raw, tmp_path)).characters
    assert (hero.spells[0].level, hero.spells[0].text) == (2, "You or a Close ally regains 2 Wounds.")
    assert [item.id for item in hero.gear] == ["mace", "lantern", "longbow", ""]
    assert "Three knocks" in hero.gear[0].text and (hero.gear[2].text, hero.gear[2].bonus) == (
        "My own words.",
        1,
    )
    assert hero.notes == "Test MS each round, not {this}." and "It lies" not in render(loaded, "md")


def test_a_gm_s_older_key_with_the_name_of_a_later_field_is_kept(tmp_path):
    raw = data(hackpress.roll_party(game(), seed="s")) | {"retired": "Old Tom"}
    raw["characters"][0]["gear"][0]["value"] = "lots"
    with pytest.warns(HackpressWarning, match="kept but not used"):
        loaded = reloaded(raw, tmp_path)
    assert data(loaded) == raw
    assert data(hackpress.drop(loaded, indexes=[2]))["retired_own"] == "Old Tom"


def test_a_key_that_stands_twice_gets_a_note(tmp_path):
    text = render(fighter(), "json").replace('"coins": ', '"coins": 999, "coins": ', 1)
    with pytest.warns(HackpressWarning, match="'coins' stands twice"):
        assert reloaded(text, tmp_path) == fighter()


def test_level_up_refuses_a_character_without_hit_points():
    with pytest.raises(hackpress.HackpressError, match=f"{fighter().characters[0].name}: 'hp' is missing"):
        hackpress.level_up(edit(fighter(), set={"hp": ""}))


def test_a_changed_hd_or_number_brings_hit_points_and_a_rating():
    deck = wolves(party=hackpress.roll_party(game(), seed="edit", level=2))
    (old,), (big,), (many,) = (
        deck.encounters,
        edit(deck, set={"hd": 9}).encounters,
        edit(deck, set={"number": 30}).encounters,
    )
    assert len(big.hp) == 3 and min(big.hp) > max(old.hp) and big.threat.win < old.threat.win
    assert len(many.hp) == 30 and many.hp[:3] == old.hp and many.threat.win < old.threat.win
    (own,) = edit(deck, set=["hd=9", "hp=5,6"]).encounters
    assert (own.number, own.hp) == (2, (5, 6))
    assert edit(deck, set={"doing": "hunting"}).encounters[0].threat == old.threat
    with pytest.raises(OptionError, match="from 1 to 1,000"):
        edit(deck, set={"number": 10**9})


@pytest.mark.parametrize(
    ("variant", "setting"), [("black-hack", "armor=60"), ("grimmer-hack", 'stats={"DS": 99}')]
)
def test_a_creature_s_own_armor_or_stats_bring_a_new_rating(variant, setting):
    deck = wolves(variant, party=hackpress.roll_party(game(variant), seed="edit", level=2))
    (old,), (new,) = deck.encounters, edit(deck, set=[setting]).encounters
    assert new.threat.rounds > old.threat.rounds


def test_a_whole_name_is_removed_before_a_longer_one_that_holds_it():
    deck = edit(wolves(), learn=["new:Poison sting: It hurts."], give=["new:Sting"])
    (foe,) = edit(deck, remove=["sting"]).encounters
    assert foe.specials[-1].name == "Poison sting" and foe.loot == wolves().encounters[0].loot
    site = hackpress.roll_dungeon(game(), seed="edit", rooms=3)
    site = edit(site, indexes=[1], set=["prize=the silver bell of the abbey"], give=["new:Silver bell"])
    room = edit(site, indexes=[1], remove=["silver bell"]).rooms[0]
    assert room.prize and "Silver bell" not in [each.name for each in room.loot.items]


def test_terms_on_a_card_are_in_the_variant_s_words():
    deck = edit(
        wolves("grimmer-hack"), set={"text": "Test {WIS}."}, learn=["new:Howl: {disadvantage} for a {round}."]
    )
    assert "Test MS." in render(deck, "md") and "{" not in render(deck, "md")


def test_a_door_changes_on_both_sides_and_on_the_map():
    site = hackpress.roll_dungeon(game(), seed="edit", theme="Salt Mine")
    assert site.theme == "salt-mine"
    to = site.rooms[1].exits[0].to
    for door in ("secret", "stuck", "open"):
        site = edit(site, indexes=[2], set={f"door.{to}": door})
        sides = [way.door for room in site.rooms for way in room.exits if {room.id, way.to} == {2, to}]
        drawn = [
            each.door
            for plan in (site.map, current_plan(site))
            for each in plan.passages
            if {*each.rooms} == {2, to}
        ]
        assert sides == drawn == [door, door]
    with pytest.raises(OptionError, match="are the map's"):
        edit(site, indexes=[2], set={"exits.0.to": 12})


@pytest.mark.slow
def test_a_room_s_contents_are_added_and_removed():
    site = hackpress.roll_dungeon(game(), seed="edit", party=hackpress.roll_party(game(), seed="edit"))
    number = next(room.id for room in site.rooms if room.contents == "empty")
    site = edit(
        site, indexes=[number], set=["number=2", "creature=Ogres", "trap.name=Pit", "trap.effect=Test {DEX}."]
    )
    room = site.rooms[number - 1]
    assert (room.contents, room.encounter.creature, len(room.encounter.hp)) == ("creature", "ogre", 2)
    assert room.encounter.threat and room.trap.effect == "Test DEX."
    room = edit(site, indexes=[number], remove=["ogre"], give=["rope"]).rooms[number - 1]
    assert (room.contents, room.encounter, room.loot.items[-1].name) == ("trap", None, "Rope, 50 ft")
    assert edit(site, set={"name": "Mine"}).name == "Mine"
    with pytest.raises(OptionError, match="Say which room"):
        edit(site, set={"text": "Everywhere"})
