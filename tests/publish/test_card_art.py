"""Pictures on cards, tokens, and the catalog of icons."""

import io
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageStat
from rules.games import folder, game

import hackpress
from hackpress.art import glyphs
from hackpress.errors import collecting_notes
from hackpress.kinds import kind_of
from hackpress.model.document import Options
from hackpress.model.encounter import Reaction
from hackpress.press.sizes import CARDS
from hackpress.publish import engine, measure
from hackpress.publish.marking import with_figures
from hackpress.publish.settings import resolve_print_settings
from hackpress.views.imprint import with_art
from support import opened, pages, run, squeezed


def deck(variant="black-hack", count=1, **options):
    return hackpress.roll_encounters(game(variant), seed="art", count=count, deck=True, **options)


def faces(document, **layout):
    kind = kind_of(document)
    settings = resolve_print_settings(document.options.updated(layout), kind.layouts, kind.card)
    imprint = with_art(kind.imprint(document), document.rules, settings.art)
    return [face for plan in kind.runs(document, settings, imprint)[0].units for face in plan(0)]


def pictures(face, kind):
    return [each for each in face.about["pictures"] if each.kind == kind]


def tokens(document, **layout):
    return [cell for face in faces(document, layout="tokens", **layout) for cell in face.about["cells"]]


def ink(page):
    return 1 - ImageStat.Stat(page.render(scale=2, grayscale=True).to_pil().convert("L")).mean[0] / 255


def test_every_drawing_of_the_source_is_in_the_font():
    source = (Path(__file__).parents[2] / "artwork" / "drawings.py").read_text(encoding="utf-8")
    names = set(re.findall(r'^ +"([\w-]+)": ', source, re.M))
    assert names and names <= glyphs.letters("drawings").keys(), "Run python -m artwork"


@pytest.mark.parametrize("habitat", game().rulebook.encounters.habitats)
def test_a_back_shows_its_habitat_and_nothing_of_what_is_met(habitat):
    backs = faces(deck(count=8, habitat=habitat))[1::2]
    assert {each.name for back in backs for each in back.about["pictures"]} == {f"habitat-{habitat}"}


def test_a_habitat_of_homebrew_gets_its_icon_on_the_back(tmp_path):
    own = 'encounters.habitats = ["forest", "moon"]\n[icons.habitats]\nforest = "dead-wood"'
    rules = hackpress.load_rules(modules=[folder(tmp_path, rules_toml=own)])
    for habitat, icon in {"forest": "dead-wood", "moon": "compass"}.items():
        _, back = faces(
            hackpress.roll_encounters(rules, habitat=habitat, creature="wolf", count=1, deck=True)
        )
        assert [each.name for each in pictures(back, "icon")] == [icon]


def test_the_picture_gives_way_before_the_words_do():
    document = deck(creature="wolf")
    sizes = []
    for words in range(1, 75, 6):
        foe = replace(document.encounters[0], reaction=(Reaction(roll=8, text="word " * words),))
        front, _ = faces(replace(document, encounters=(foe,)))
        sizes.append(pictures(front, "icon")[0].size)
        assert min(frame.size for frame in front.frames) >= 7
    assert sizes[0] > 14 and sizes[-1] < sizes[0] * 0.85


def test_each_member_of_a_mixed_group_has_its_picture():
    front, _ = faces(deck(group="ogre-and-goblins"), card="tarot")
    assert [each.name for each in pictures(front, "icon")] == ["ogre", "goblin"]


def test_each_kind_of_card_has_a_frame_of_its_own():
    rules = game()
    kinds = [
        faces(deck()),
        faces(hackpress.roll_characters(rules, seed="art"), layout="card"),
        faces(hackpress.roll_loot(rules, seed="art"), layout="card"),
        faces(hackpress.catalog(rules, "spells", classes=["cleric"]), layout="card"),
        faces(hackpress.catalog(rules, "talents"), layout="card"),
    ]
    drawings = [pictures(first, "drawing")[0].name for first, *_ in kinds]
    assert drawings == ["rays", "card-shield", "tag", "starry-corners", "plaque"]


@pytest.mark.parametrize("card", [*CARDS, "50x70"])
def test_a_footer_is_one_line_and_keeps_the_credit(card):
    rules = game("black-hack", "tide-of-battle", "armor-saves", "frenzied")
    hero = hackpress.roll_characters(rules, seed="a very long seed " * 9)
    face, *_ = faces(hero, layout="card", card=card)
    line = f"{face.about['number']} · {face.about['footer']}"
    assert line.endswith("game-icons.net, CC BY 3.0")
    assert measure.text_width(line) * 6 * measure.MM_PER_POINT <= face.width - 6.6


def test_fronts_that_are_printed_alone_carry_the_credit():
    assert "game-icons.net" in faces(deck(), sides="fronts")[0].about["footer"]


def test_figures_stand_out_and_text_stays_text():
    assert with_figures("<b> it's 2d4+1 (5) on w2x") == "&lt;b&gt; it&#39;s <strong>2d4+1 (5)</strong> on w2x"
    assert with_figures("2 claws d6", in_stats=True) == "2 claws <strong>d6</strong>"


def test_a_template_of_the_first_release_still_prints_every_word(tmp_path):
    own = folder(tmp_path, "look")
    (own / "card.html.j2").write_text("{{ columns }}<footer>{{ about.number }} {{ about.footer }}</footer>")
    document = deck(creature="wolf")
    (foe,) = document.encounters
    front, _ = pages(hackpress.render(document, "pdf", layout="single", templates=own))
    assert all(squeezed(text) in squeezed(front) for text in (foe.name, foe.look, foe.reaction[0].text, "HD"))


def test_a_user_s_picture_is_on_the_card_and_the_token(tmp_path):
    file = io.BytesIO()
    Image.new("RGB", (80, 60), "black").save(file, "PNG")
    own = folder(tmp_path, rules_toml='creatures.wolf.icon = "wolf.png"', wolf_png=file.getvalue())
    document = hackpress.roll_encounters(
        hackpress.load_rules(modules=[own]), creature="wolf", count=1, deck=True
    )
    for layout in ("single", "tokens"):
        assert 'alt="Wolf" src="data:image/png' in hackpress.render(document, "html", layout=layout)
    page = opened(hackpress.render(document, "pdf", layout="single"))[0]
    assert [each.get_px_size() for each in page.get_objects(filter=[3])] == [(80, 60)]


def test_edit_sets_an_icon_and_refuses_an_unknown_one():
    document = deck(creature="wolf")
    assert pictures(faces(hackpress.edit(document, set=["icon=Fox Head"]))[0], "icon")[0].name == "fox-head"
    with pytest.raises(hackpress.HackpressError, match=r"no icon 'foxx-head'.*Did you mean 'fox-head'"):
        hackpress.edit(document, set=["icon=foxx-head"])
    typed = replace(document, encounters=(replace(document.encounters[0], icon="foxx"),))
    with collecting_notes() as notes:
        assert glyphs.letters("icons")["wolf-head"] in hackpress.render(typed, "html")
    assert [note.cause for note in notes] == ["There is no icon 'foxx'."]


def test_a_spell_card_names_its_caster_and_the_stat_to_test():
    rules = game()
    party = hackpress.roll_party(rules, seed="art", classes=["conjurer"], count=1)
    (caster,) = party.characters
    page = hackpress.render(hackpress.catalog(rules, "spells", party=party), "html", layout="card")
    assert page.count(f"{caster.name} · level") == page.count(">Test INT<") == len(caster.spells) > 0


def test_each_creature_has_a_numbered_token_and_so_has_each_that_is_called():
    document = deck(group="ogre-and-goblins")
    ogre = replace(document.encounters[0], reaction=(Reaction(roll=7, text="More come.", number=2),))
    goblins = [("Goblin", str(number + 1)) for number in range(ogre.allies[0].number + 2)]
    made = tokens(replace(document, encounters=(ogre,)))
    assert [(each["name"], each["number"]) for each in made] == [("Ogre", ""), *goblins]


def test_all_that_holds_characters_or_creatures_has_tokens():
    rules = game()
    party = hackpress.roll_party(rules, seed="art")
    site = hackpress.roll_dungeon(rules, seed="art", rooms=6)
    handout = hackpress.roll_handout(rules, seed="art", party=party)
    bestiary = hackpress.catalog(rules, "creatures", habitat="coast")
    holdings = [
        (party, party.characters),
        (site, [*site.wandering, *(room.encounter for room in site.rooms if room.encounter)]),
        (handout, [*party.characters, *handout.encounters]),
        (bestiary, [each.creature for each in bestiary.entries]),
    ]
    for document, figures in holdings:
        names = {each.name for each in figures if getattr(each, "kind", "creature") == "creature"}
        assert names <= {each["name"] for each in tokens(document)}


def test_a_token_is_25_mm_and_a_long_name_is_cut_to_fit():
    hero = hackpress.roll_characters(game(), seed="art", name="Bartholomew " * 9)
    assert tokens(hero)[0]["name"].endswith("…")
    page = opened(hackpress.render(hero, "pdf", layout="tokens", paper="a4"))[0].render(scale=72 / 25.4)
    top = page.to_pil().convert("L").crop((0, 0, page.width, page.height // 2))
    left, upper, right, lower = top.point(lambda shade: 255 if shade < 200 else 0).getbbox()
    pixels = page.width / 210
    assert [(right - left) / pixels, (lower - upper) / pixels] == pytest.approx([25, 25], abs=0.3)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("catalog spells --layout tokens", "no character or creature"),
        ("character --layout tokens --fillable", "no form fields"),
        ("catalog icons wolff-head", "Did you mean 'wolf-head'"),
        ("catalog icons wolf --layout card", "not on cards"),
        ("catalog icons --habitat cave", "does not narrow icons"),
        ("catalog gear rope", "Only icons are found by a word"),
    ],
)
def test_what_can_not_be_printed_says_why(line, message, tmp_path):
    ran = run(*line.split(), "-o", tmp_path / "out.html")
    assert ran.code == 2 and message in ran.err


def test_icons_are_found_by_their_names_and_by_what_we_use_them_for(tmp_path):
    def found(*words):
        return [each.name for each in hackpress.catalog(game(), "icons", words=words).entries]

    assert {"wolf-head", "werewolf"} <= set(found("Wolves"))
    assert found("ghoul") == ["bone-gnawer"]
    assert "cowled" in found("cultist") and "cultist" not in found("cultist") + found()
    ran = run("catalog", "icons", "wolf", "-o", tmp_path / "icons.html")
    assert "wolf-howl" in ran.err + ran.out
    assert glyphs.letters("icons")["wolf-howl"] in (tmp_path / "icons.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("variant", "habitat"), [("grimmer-hack", "dungeon"), ("black-hack", "forest")])
@pytest.mark.slow
def test_a_sheet_of_cards_keeps_to_its_ink(variant, habitat):
    document = deck(variant, count=9, level=5, habitat=habitat)
    for no_art, most in ((False, 0.12), (True, 0.06)):
        assert max(map(ink, opened(hackpress.render(document, "pdf", paper="letter", no_art=no_art)))) < most


@pytest.mark.parametrize("what", ["items", "talents", "creatures"])
@pytest.mark.slow
def test_the_fullest_cards_of_a_catalog_hold_as_planned(what, monkeypatch):
    outcomes, render_pdf = [], engine.render_pdf
    monkeypatch.setattr(engine, "render_pdf", lambda job: outcomes.append(render_pdf(job)) or outcomes[-1])
    document = hackpress.catalog(game("black-sword-hack"), what)
    longest = sorted(document.entries, key=lambda each: -len(str(each)))[:9]
    document = replace(document, entries=tuple(longest), options=Options())
    (sheet,) = opened(hackpress.render(document, "pdf", layout="card", paper="letter"))
    assert not any(each.overflowed for each in outcomes) and ink(sheet) < 0.12
