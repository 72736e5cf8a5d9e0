"""The drawn parts of sheets, name tents and players' own portraits."""

import base64
import io
import re
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageStat
from publish.test_looks import letters, overprinted
from publish.test_sheets import edited, planned, roll
from screens.asking import App, Tab

import hackpress
from hackpress.art import glyphs
from hackpress.model.character import Item
from hackpress.publish import engine
from hackpress.screens import Workspace
from hackpress.views.sheet_look import look_of
from support import VARIANTS, opened, pages, run, squeezed

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
needs_icons = pytest.mark.skipif(not glyphs.letters("icons"), reason="built without icons")

COLD_ORBIT = Path(__file__).parents[1] / "ports" / "cold-orbit"
LONG_NAME = "Sir Bartholomew Fitzwilliam-Montmorency the Thrice Unready"


def panels_of(face):
    return {frame.sections[0].id: frame.panel for frame in face.frames if frame.panel}


def shapes(panel):
    return [next(piece.name for piece in tile.pieces if piece.kind == "drawing") for tile in panel.tiles]


def burdened(variant):
    """A long name, twelve stats and thirty items."""
    document = roll(variant, level=10)
    stats = document.characters[0].stats | dict.fromkeys(("LCK", "SAN", "HON", "Perception", "WIL", "FTH"), 9)
    gear = tuple(Item(name=f"Thing{number} of some length"[: 7 + number % 3 * 8]) for number in range(10, 40))
    return edited(document, name=LONG_NAME, stats=stats, gear=gear)


def ink(page):
    return 1 - ImageStat.Stat(page.render(scale=1, grayscale=True).to_pil().convert("L")).mean[0] / 255


def photo(path):
    exif = Image.Exif()
    exif[0x010F] = "A secret camera"
    Image.effect_mandelbrot((900, 1200), (-2, -1, 1, 1), 50).convert("RGB").save(path, exif=exif)
    return path


def test_each_variant_has_a_frame_and_stats_of_its_own():
    looks = [look_of(hackpress.load_rules(variant).saved) for variant in VARIANTS]
    assert len({look.frame for look in looks}) == len({look.stat for look in looks}) == len(VARIANTS)


@pytest.mark.parametrize(
    ("variant", "modules", "health"),
    [
        ("black-hack", [], "heart-badge"),
        ("black-hack", ["vitality-die"], r"large-d\d+"),
        ("boring-hack", [], r"large-d\d+ large-d\d+"),
        ("grimmer-hack", [], "drop orb"),
        ("black-sword-hack", [], "drop-badge large-d6"),
        (COLD_ORBIT, [], "heart-badge large-d8 orb"),
    ],
)
def test_shapes_follow_from_the_mechanics(variant, modules, health):
    ((face,),) = planned(roll(variant, modules))
    assert re.fullmatch(health, " ".join(shapes(panels_of(face)["health"])))
    die = "d100" if variant in ("grimmer-hack", COLD_ORBIT) else "d20"
    assert {name.rpartition("-")[2] for name in shapes(face.about["stats"])} == {die}


@pytest.mark.parametrize("variant", VARIANTS)
def test_level_1_is_all_drawn_and_no_frames_overlap(variant):
    for level in (1, 10):
        for face, *_ in planned(roll(variant, count=6, level=level), paper="letter"):
            assert level > 1 or set(panels_of(face)) == {"health", "armor", "attacks", "gear"}
            named = {
                piece.name
                for each in panels_of(face).values()
                for tile in each.tiles
                for piece in tile.pieces
                if piece.kind in ("drawing", "die")
            }
            assert named - {""} <= set(glyphs.letters("drawings"))
            boxes = [(each.x, each.y, each.x + each.width, each.y + each.filled) for each in face.frames]
            assert not [
                (one, other)
                for place, one in enumerate(boxes)
                for other in boxes[:place]
                if min(one[2], other[2]) - max(one[0], other[0]) > 0.1
                and min(one[3], other[3]) - max(one[1], other[1]) > 0.3
            ]


def test_homebrew_chooses_its_drawings_and_a_style_alone_will_do(tmp_path):
    (tmp_path / "rules.toml").write_text('[face]\nstyle = "ledger"\nhealth = "flask"\n')
    look = look_of(hackpress.load_rules("black-hack", [tmp_path]).saved)
    assert (look.frame, look.stat, look.health) == ("tomb", "shaded-d20", "flask")


@pytest.mark.parametrize(
    ("variant", "layout"),
    [
        ("black-sword-hack", "sheet"),
        ("grimmer-hack", "half"),
        ("boring-hack", "tent"),
        ("hammer-hack", "sheet"),
    ],
)
@pytest.mark.slow
def test_a_burdened_character_is_whole_and_clean(variant, layout, monkeypatch):
    outcomes, render_pdf = [], engine.render_pdf
    monkeypatch.setattr(engine, "render_pdf", lambda task: outcomes.append(render_pdf(task)) or outcomes[-1])
    document = burdened(variant)
    (character,) = document.characters
    pdf = hackpress.render(document, "pdf", layout=layout, paper="letter")
    facts = [LONG_NAME, *(f"{stat} {value}" for stat, value in character.stats.items())]
    facts += [item.name for item in character.gear if layout != "tent"]
    text = squeezed(" ".join(pages(pdf)))
    assert [fact for fact in facts if squeezed(fact) not in text] == []
    assert not re.search("[\ue000-\uf8ff]", text)
    assert not any(outcome.overflowed for outcome in outcomes)
    for page in opened(pdf):
        assert not overprinted(list(letters(page))) and ink(page) < 0.12


@pytest.mark.parametrize("variant", ["black-sword-hack", "hammer-hack"])
@pytest.mark.slow
def test_no_art_keeps_the_layout_and_saves_toner(variant):
    document = roll(variant, level=10)
    assert planned(document, no_art=True) == planned(document)
    pdf = hackpress.render(document, "pdf", paper="letter", no_art=True)
    assert max(map(ink, opened(pdf))) < 0.06
    assert "game-icons" not in " ".join(pages(pdf))


@pytest.mark.slow
def test_the_shortcuts_change_nothing_on_the_page(tmp_path):
    (tmp_path / "empty.css").write_text("/* A look of one's own takes no shortcut. */")
    two = roll(count=2, classes=["warrior"])
    quick, plain = (
        opened(hackpress.render(two, "pdf", **look)) for look in ({}, {"css": tmp_path / "empty.css"})
    )
    assert len(quick) == len(plain) == 2
    for one, other in zip(quick, plain, strict=True):
        assert "Initiative" in one.get_textpage().get_text_range()
        assert not ImageChops.difference(one.render().to_pil(), other.render().to_pil()).getbbox()


@needs_icons
def test_the_picture_has_a_text_alternative_and_a_credit():
    for layout in ("sheet", "half", "tent"):
        page = hackpress.render(roll(name="Oda"), "html", layout=layout)
        assert 'role="img" aria-label="Picture of Oda"' in page and "game-icons.net" in page


def test_tents_go_two_to_a_page_and_have_no_fields():
    three = roll(count=3)
    tents = [face for (face,) in planned(three, layout="tent", paper="a4")]
    assert {(face.template, face.height) for face in tents} == {("tent", 148.5)}
    assert hackpress.render(three, "html", layout="tent").count('<div class="paper ') == 2
    with pytest.raises(hackpress.HackpressError, match="no form fields"):
        hackpress.render(three, "html", layout="tent", fillable=True)


@pytest.mark.slow
def test_a_portrait_outlasts_its_file_and_a_reroll(tmp_path):
    saved, picture = hackpress.save(roll(), tmp_path / "hero.json"), photo(tmp_path / "Me.JPG")
    assert run("edit", saved, "--set", f"portrait={picture}", "--in-place", "-o", "-").code == 0
    picture.unlink()
    hero = hackpress.reroll(hackpress.load(saved), "gear")
    data = base64.b64decode(hero.characters[0].icon.partition(",")[2])
    assert max(Image.open(io.BytesIO(data)).size) == 600 and b"secret" not in data
    with pikepdf.open(io.BytesIO(hackpress.render(hero, "pdf"))) as pdf:
        assert any(
            isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image" for each in pdf.objects
        )
    assert "base64" not in hackpress.render(hero, "md")
    assert hackpress.edit(hero, set=["portrait="]).characters[0].icon == ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.png", None, "no such file"),
        ("text.png", "words", "broken"),
        ("me.heic", "words", "not a kind of picture"),
        (
            "linked.svg",
            '<svg xmlns="http://www.w3.org/2000/svg"><image href="other.png"/></svg>',
            "nothing is fetched",
        ),
    ],
)
def test_a_portrait_that_can_t_be_read_says_why(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(hackpress.HackpressError, match=cause):
        hackpress.edit(roll(), set={"portrait": tmp_path / name})


def test_the_app_takes_a_chosen_portrait_and_reads_none_outside_its_folder(tmp_path, monkeypatch):
    outside = photo(tmp_path / "me.jpg")
    (tmp_path / "campaign").mkdir()
    monkeypatch.chdir(tmp_path / "campaign")
    workspace = Workspace()
    try:
        tab = Tab.new(app := App(workspace), "character", seed="s")
        with pytest.raises(AssertionError, match="outside"):
            tab("document.edit", indexes=[1], set={"portrait": str(outside)})
        tab("document.portrait", index=1, name="me.jpg", data=base64.b64encode(outside.read_bytes()).decode())
        assert hackpress.load(tab.file).characters[0].icon.startswith("data:image/")
        assert app("document.fields", file=tab.file, index=1)["values"]["icon"] == "Your own picture"
    finally:
        workspace.close()


def test_a_blank_sheet_has_an_empty_frame():
    ((face,),) = planned(hackpress.blank_sheets(hackpress.load_rules()))
    assert [piece.name for piece in face.about["portrait"].pieces] == ["frame-arch"]
