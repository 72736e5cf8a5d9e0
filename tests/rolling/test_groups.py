"""Mixed groups: rolled, read from a GM's rows, shown, changed and saved."""

import json
import warnings
from functools import cache

import pytest

import hackpress
from hackpress import HackpressError, HackpressWarning, OptionError, edit, render, reroll
from hackpress.rolling.table_rows import CreatureRowReader


@cache
def game(variant="black-hack"):
    return hackpress.load_rules(variant)


def roll(variant="black-hack", seed="groups", **options):
    return hackpress.roll_encounters(game(variant), seed=seed, **options)


def who(encounter):
    return [(each.creature, each.number) for each in encounter.members]


def with_rules(tmp_path, text):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours" / "rules.toml").write_text(text, encoding="utf-8")
    return hackpress.load_rules("black-hack", [tmp_path / "ours"])


def test_every_group_has_known_creatures_and_a_line_in_each_of_its_tones():
    world = game().world
    for key, group in world.groups.items():
        creatures = [world.creatures[each.creature] for each in group.members]
        assert group.grim and bool(group.wry) == all(each.wry or not each.grim for each in creatures), key
        assert {*group.habitats} <= {*creatures[0].habitats}, key
    assert sum(bool(group.wry) for group in world.groups.values()) >= 24


@pytest.mark.parametrize("tone", ["wry", "grim"])
def test_a_modest_share_is_mixed_and_suits_the_level_and_tone(tone):
    lines = {getattr(group, tone) for group in game().world.groups.values()}
    fights = [
        each
        for level in (1, 4, 8)
        for habitat in game().rulebook.encounters.habitats
        for each in roll(
            seed=f"{habitat}{level}", count=6, level=level, habitat=habitat, tone=tone
        ).encounters
        if each.kind == "creature"
    ]
    mixed = [each for each in fights if each.allies]
    assert 0.08 < len(mixed) / len(fights) < 0.3
    for each in mixed:
        assert each.look in lines and each.tone == tone
        assert sum(one.hd * one.number for one in each.members) <= 2 * each.level + 4
        assert all(len(one.hp) == one.number for one in each.members)


def test_each_rider_has_a_mount_and_a_chief_has_its_own_hit_dice():
    for seed in range(5):
        (riders,) = roll(seed=seed, group="wolf-riders").encounters
        assert who(riders) == [("goblin", riders.number), ("wolf", riders.number)]
    (chief,) = roll(group="goblin-chief").encounters
    assert (chief.name, chief.hd, chief.hp_dice, chief.allies[0].hp_dice) == ("Goblin Chief", 2, None, "d6")


def test_reinforcements_are_followers_and_followers_have_purses():
    cards = roll(group="skull-and-bones", count=40).encounters
    calls = [each for card in cards for each in card.reaction if each.number]
    assert calls and all("more skeleton" in each.text for each in calls)
    for card in roll(group="congregation", count=10).encounters:
        assert card.loot.coins >= sum(each.hd * each.number for each in card.members)


@pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
def test_one_piece_of_worn_armor_is_loot():
    shield = game().rulebook.gear["small-shield"]
    six = roll(creature="hobgoblin", number=6)
    for document in (six, edit(roll(creature="hobgoblin", number=1), set={"number": 6})):
        piece = document.encounters[0].loot.items[-1]
        assert (piece.name, piece.quantity, piece.value) == (shield.name, 1, shield.cost)
    assert "the rest is scrap" in render(six, "md")


def test_a_towns_encounters_are_mostly_people():
    creatures = game().world.creatures
    for level in (1, 5, 9):
        decks = [roll(seed=seed, deck=True, habitat="town", level=level) for seed in range(3)]
        met = [creatures[each.creature] for deck in decks for each in deck.encounters if each.creature]
        assert sum("folk" in each.tags for each in met) / len(met) > 0.55, level


def test_without_and_avoid_reach_followers():
    deck = roll(count=60, habitat="forest", level=3, without=["goblin", "wolf"])
    assert any(each.allies for each in deck.encounters)
    assert not {"goblin", "wolf"} & {name for each in deck.encounters for name in each.names}
    assert roll(avoid=roll(group="wolf-riders")).avoided_names == ("goblin", "wolf")
    with pytest.raises(OptionError, match="both name wolf"):
        roll(group="wolf-riders", without=["wolf"])


@pytest.mark.parametrize(
    ("row", "places", "left_out"),
    [
        ("1d4 goblins and 1 ogre", "goblin 1d4, ogre 1", ""),
        ("goblins riding wolves", "goblin 2d6, wolf each", ""),
        ("3 Goblins on wolves", "goblin 3, wolf each", ""),
        ("2 goblins mounted on a boar.", "goblin 2, boar 1", ""),
        ("Ogre and goblins (2d4)", "ogre 1, goblin 2d4", ""),
        ("Goblins (1d4+1) + Wolves x2", "goblin 1d4+1, wolf 2", ""),
        ("**2 orcs**, 3 goblins & a wolf", "orc 2, goblin 3, wolf 1", ""),
        ("2-5 bandits led by an ogre, asleep", "bandit d4+1, ogre 1", ""),
        ("4 goblins (with 2 wolves)", "goblin 4, wolf 2", ""),
        ("An ogre and its pet wolf", "ogre 1, wolf 1", ""),
        ("4 goblins with a wolf pelt", "goblin 4", ""),
        ("Succubus or Incubus", "succubus 1", ""),
        ("4 goblins or 1 ogre", "goblin 4", "Ogre"),
        ("3 ghouls feeding on a boar", "ghoul 3", "Boar"),
        ("4 goblins fighting an ogre and 2 wolves", "goblin 4", "Ogre and Wolf"),
        ("4 goblins, 1 in 6 with an ogre", "goblin 4", "Ogre"),
    ],
)
def test_a_row_gets_all_who_fight_on_one_side(row, places, left_out):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        band = CreatureRowReader(game()).read(row).band
    assert (
        ", ".join(f"{each.creature} {'each' if each.is_mount else each.number}" for each in band.places)
        == places
    )
    assert [f"those of {left_out}." in str(note.message) for note in notes] == ([True] if left_out else [])


def test_a_gms_table_prints_stats_for_each(tmp_path):
    table = tmp_path / "mixed.md"
    table.write_text("| d1 | Encounter |\n|---|---|\n| 1 | 1d4 goblins and 1 ogre |\n", encoding="utf-8")
    document = roll(table=table)
    assert who(document.encounters[0])[1] == ("ogre", 1)
    for form in ("md", "html"):
        text = render(document, form)
        assert "HD 4 · AP 3" in text and "Gullible" in text
    with pytest.raises(OptionError, match="left out"):
        roll(table=table, without=["ogre"])


def test_rerolls_reach_the_allies():
    old = roll(group="lich-court")
    before, after = old.encounters[0], reroll(old, "hp").encounters[0]
    assert who(after) == who(before) and after.allies[0].hp != before.allies[0].hp
    assert reroll(old, "reaction").encounters[0].allies == before.allies
    assert reroll(old, "all").encounters[0].names == before.names


def test_allies_are_edited():
    old = roll(group="ogre-and-goblins")
    (more,) = edit(old, set={"allies.goblin.number": 9}).encounters[0].allies
    assert len(more.hp) == 9 and more.hp[:2] == old.encounters[0].allies[0].hp[:2]
    with pytest.warns(HackpressWarning, match="other company"):
        (wolves,) = edit(old, set={"allies.0.creature": "wolves"}).encounters[0].allies
        assert edit(old, remove=["goblin"]).encounters[0].allies == ()
    assert (wolves.name, wolves.hd, len(wolves.hp)) == ("Wolf", 2, old.encounters[0].allies[0].number)
    joined = edit(roll(creature="ogre", number=1), set={"allies": "2 wolves and a boar"})
    assert who(joined.encounters[0]) == [("ogre", 1), ("wolf", 2), ("boar", 1)]
    assert not edit(roll(group="lich-court"), remove=["Retinue"]).encounters[0].allies[0].specials
    with pytest.raises(OptionError, match="wolf"):
        edit(old, set={"allies": "2 wolfz"})
    with pytest.raises(OptionError, match="'hd' is missing"):
        edit(old, set={"allies.0.hd": "none"})


def saved_with(tmp_path, allies):
    data = json.loads(render(roll(creature="ogre"), "json"))
    data["encounters"][0]["allies"] = allies
    (tmp_path / "own.json").write_text(json.dumps(data), encoding="utf-8")
    return hackpress.load(tmp_path / "own.json")


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"hd": None}, "'hd' is missing"),
        ({"hd": "two"}, "hd"),
        ({"kind": "text"}, "must be a creature"),
        ({"allies": [{"name": "Flea", "hd": 1}]}, "no allies of its own"),
    ],
)
def test_a_faulty_ally_in_a_file_is_named(tmp_path, fault, said):
    with pytest.raises(HackpressError, match=said) as caught:
        saved_with(tmp_path, [{"creature": "wolf", "name": "Wolf", "hd": 2} | fault])
    assert "allies" in str(caught.value)


@pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
@pytest.mark.parametrize("own", ["the miller", ["Oda"], [{"name": "Oda", "owes": 3}]])
def test_a_gms_older_key_named_allies_is_kept(tmp_path, own):
    assert json.loads(render(saved_with(tmp_path, own), "json"))["encounters"][0]["allies"] == own


def test_a_folder_adds_a_group(tmp_path):
    text = '[groups.ours]\ntext = "Old friends."\n'
    text += 'members = [{ creature = "boar", number = 1 }, { creature = "orc" }]'
    (card,) = hackpress.roll_encounters(with_rules(tmp_path, text), seed="x", group="ours").encounters
    assert (card.names, card.look, card.habitat) == (("boar", "orc"), "Old friends.", "forest")


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ('{ creature = "orc" }, { creature = "wolff" }', "wolff"),
        ('{ creature = "orc", mount = true }, { creature = "wolf" }', "no rider"),
        ('{ creature = "orc" }, { creature = "wolf", mount = true, number = 2 }', "one mount for each"),
        ('{ creature = "orc" }, { creature = "wolf", number = 5000 }', "between 1 and"),
    ],
)
def test_a_faulty_group_is_named(tmp_path, members, said):
    with pytest.raises(HackpressError, match=said):
        with_rules(tmp_path, f"[groups.ours]\nmembers = [{members}]")


def test_groups_go_with_a_creature_that_a_folder_removes(tmp_path):
    rules = with_rules(tmp_path, 'remove = ["creatures.wolf"]')
    deck = hackpress.roll_encounters(rules, seed="x", count=40, habitat="forest", level=3)
    assert all("wolf" not in each.names for each in deck.encounters)
    with pytest.raises(OptionError, match="needs the creature wolf"):
        hackpress.roll_encounters(rules, group="wolf-riders")
