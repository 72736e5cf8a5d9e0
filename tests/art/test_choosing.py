"""Which icon a thing gets: ours, a user's, or a guess."""

import base64
import io
import json
import shutil

import pytest
from PIL import Image
from rules.games import folder, game, opened

import hackpress
from hackpress.art import glyphs
from hackpress.art.choosing import built_in_icons
from hackpress.errors import collecting_notes
from hackpress.model.character import Item
from hackpress.model.encounter import Encounter, LootItem
from hackpress.rolling.details import TRAPPING_ID
from hackpress.rules.layers import built_in_ids
from hackpress.views.icons import creature_icon, gear_icon, item_icon, named_icon
from hackpress.words import slug

OURS = built_in_icons()


def picture(kind="PNG", size=(40, 20), mode="RGB", color="red", **settings):
    file = io.BytesIO()
    Image.new(mode, size, color).save(file, kind, **settings)
    return file.getvalue()


def decoded(url):
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))


def homebrew(tmp_path, **files):
    return hackpress.load_rules(modules=[folder(tmp_path, **files)])


def beast(icon):
    return f'[creatures.gribble]\nname = "Gribble"\nhd = "1"\nicon = {json.dumps(icon)}\n'


def gribble(rules):
    deck = hackpress.roll_encounters(rules, creature="gribble", seed="x")
    return creature_icon(deck.rules, deck.encounters[0])


def test_the_icons_were_made():
    assert len(glyphs.letters("icons")) > 4000, "Run python -m artwork"


def test_every_icon_that_we_name_is_in_the_set_and_none_is_a_pointed_hood():
    named = {icon for group in OURS.values() for icon in group.values()}
    assert named - glyphs.letters("icons").keys() == set()
    assert named.isdisjoint({"cultist", "executioner-hood", "cloak-dagger", "robe"})


@pytest.mark.parametrize("variant", built_in_ids("variants"))
def test_every_built_in_thing_has_an_icon_of_its_own(variant):
    rules = game(variant)
    book = rules.rulebook
    wanted = {
        "creatures": rules.world.creatures,
        "classes": book.classes,
        "origins": book.origins,
        "gear": book.gear.keys() - {TRAPPING_ID},  # Each trapping is known by its own name.
        "spells": [slug(spell.name) for spells in book.spells.values() for spell in spells.values()],
        "items": [slug(row.text) for row in rules.tables.find("magic-items").rows],
        "habitats": book.encounters.habitats,
    }
    lacking = [f"{group}.{key}" for group, keys in wanted.items() for key in keys if key not in OURS[group]]
    assert lacking == [], "Add them to tables/icons.toml"


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Frost goblins", "goblin"),
        ("Dire wolves", "wolf-head"),
        ("Rat of the Bear Cult", "rat"),
        ("Cultists", "cowled"),
        ("Xorn", OURS["usual"]["creature"]),
    ],
)
def test_a_creature_of_no_bestiary_is_known_by_its_name(name, icon):
    assert creature_icon(game().saved, Encounter(name=name)) == icon


def test_things_are_known_by_id_then_words_then_kind():
    rules = game().saved
    assert item_icon(rules, Item(id="rope", name="Old Faithful")) == "rope-coil"
    assert item_icon(rules, LootItem(name=rules.gear["torches"].name)) == "torch"
    assert item_icon(rules, Item(id="mace", name="The Widow’s Needle")) == "stiletto"
    assert gear_icon(rules, "Ring of the Wolf") == "ring"
    assert gear_icon(rules, "Zweihänder", kind="weapon") == OURS["usual"]["weapon"]
    assert item_icon(rules, LootItem(name="Sword of Doom", magic=True, seen_as="Old boots")) == "leather-boot"
    assert named_icon(rules, "spells", "Greater Frost") == "ice-spell-cast"


def test_homebrew_names_icons_beside_its_things_or_in_a_table(tmp_path):
    rules = homebrew(
        tmp_path,
        rules_toml=beast("Angler Fish")
        + '[creatures.zub]\nname = "Zub"\nhd = "1"\ntags = ["undead", "legs"]\n'
        + '[gear.rope]\nicon = "lasso"\n[icons.classes]\nthief = "ninja-head"\n'
        + '[spells.cleric.zap]\nname = "Big Zap"\ntext = "Zap."\nlevel = 1\nicon = "tesla"\n',
        bestiary_csv="Name,HD,Icon\nFlumph,2,jellyfish\n",
        more_magic_items_md="| d2 | Item | Icon |\n|---|---|---|\n| 1 | Whatsit | cog |\n| 2 | Other | |\n",
    )
    saved = rules.saved
    assert gribble(rules) == "angler-fish"
    assert creature_icon(saved, Encounter(name="Zub", creature="zub")) == OURS["creature-words"]["undead"]
    assert creature_icon(saved, Encounter(name="Flumphs", creature="flumph")) == "jellyfish"
    assert gear_icon(saved, "Rope", "rope") == "lasso"
    assert named_icon(saved, "classes", "Thief", "thief") == "ninja-head"
    assert named_icon(saved, "spells", "Big Zap") == "tesla"
    assert item_icon(saved, LootItem(name="Whatsit", magic=True)) == "cog"


def test_an_unknown_icon_is_refused_with_its_line_and_suggestions(tmp_path):
    with pytest.raises(hackpress.HackpressError) as caught:
        homebrew(tmp_path, rules_toml=beast("wolf"))
    (problem,) = caught.value.details
    assert (problem.line, problem.key) == (4, "creatures.gribble.icon")
    assert "'wolf-head'" in problem.hint and "catalog icons" in problem.hint


def test_a_grid_whose_icon_column_is_another_program_s_still_loads_whole(tmp_path):
    with collecting_notes() as notes:
        rules = homebrew(tmp_path, bestiary_csv="Name,HD,Icon\nFlumph,2,ra-jelly\nZub,1,tokens/zub.webp\n")
    assert [each.text for each in rules.world.creatures["flumph"].specials] == ["ra-jelly"]
    assert "zub" in rules.world.creatures and not rules.saved.icons.creatures
    causes = " ".join(note.cause for note in notes)
    assert "names no icon" in causes and "no picture 'tokens/zub.webp'" in causes


def test_a_saved_file_keeps_a_picture_whose_folder_is_gone(tmp_path):
    rules = homebrew(tmp_path, rules_toml=beast("Gribble.PNG"), Gribble_PNG=picture(size=(3000, 1500)))
    saved = hackpress.render(hackpress.roll_encounters(rules, creature="gribble", seed="x"), "json")
    shutil.rmtree(tmp_path / "hack")
    deck = opened(json.loads(saved))
    assert decoded(creature_icon(deck.rules, deck.encounters[0])).size == (600, 300)


def test_a_photo_is_stood_upright_and_loses_its_metadata(tmp_path):
    exif = Image.Exif()
    exif.update({274: 6, 315: "Private Name"})
    url = gribble(homebrew(tmp_path, rules_toml=beast("a.jpg"), a_jpg=picture("JPEG", exif=exif)))
    assert decoded(url).size == (20, 40) and not decoded(url).getexif()


@pytest.mark.parametrize(("mode", "color", "gray"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128)])
def test_a_picture_keeps_its_tone_on_white_paper(mode, color, gray, tmp_path):
    url = gribble(homebrew(tmp_path, rules_toml=beast("a.png"), a_png=picture(mode=mode, color=color)))
    assert decoded(url).convert("L").getpixel((0, 0)) == gray


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../outside.png", "outside the folder"),
        ("gone.png", "there is no picture"),
        ("text.png", "is broken"),
        ("links.svg", "nothing is fetched"),
    ],
)
def test_a_picture_must_be_sound_and_in_the_folder(name, cause, tmp_path):
    (tmp_path / "outside.png").write_bytes(picture())
    links = '<svg xmlns="http://www.w3.org/2000/svg"><image href="../outside.png"/></svg>'
    with pytest.raises(hackpress.HackpressError, match=cause):
        homebrew(tmp_path, rules_toml=beast(name), text_png="no picture", links_svg=links)
