"""PNGs of pages, faces, tokens and maps, read back from their files."""

import io
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

import hackpress
from hackpress.kinds import KINDS
from hackpress.kinds.hoards import HoardsKind
from hackpress.publish.printer import Printer
from support import opened, run

ZINE = "---\ntitle: Fen\n---\n\n# Reeds\n\nMud.\n"


def ok(*arguments):
    ran = run(*arguments)
    assert ran.code == 0, ran.err
    return ran


def sizes(folder):
    return [Image.open(path).size for path in sorted(Path(folder).glob("*.png"))]


def dpi_of(path):
    return tuple(map(round, Image.open(path).info["dpi"]))


@pytest.mark.slow
def test_a_card_with_bleed_has_the_size_that_shops_ask_for():
    ok(
        *[
            "deck",
            "--seed",
            "s",
            "--count",
            "1",
            "--card",
            "63.5x88.9",
            "--layout",
            "single",
            "--bleed",
            "3.175",
            "-f",
            "png",
            "-o",
            "cards",
        ]
    )
    assert sorted(os.listdir("cards")) == ["deck-s-face-01.png", "deck-s-face-02.png"]
    assert sizes("cards") == [(825, 1125)] * 2
    assert dpi_of("cards/deck-s-face-01.png") == (300, 300)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "dpi", "size"),
    [("a4", 300, (2480, 3508)), ("letter", 150, (1275, 1650)), ("a4", 72, (595, 842))],
)
def test_a_page_is_as_large_as_its_paper(paper, dpi, size):
    ok("loot", "--seed", "s", "--paper", paper, "--dpi", dpi, "-o", "loot.png")
    assert Image.open("loot.png").size == size and dpi_of("loot.png") == (dpi, dpi)


@pytest.mark.slow
def test_the_pictures_are_the_pdf_s_pages_in_order():
    party = hackpress.roll_characters(hackpress.load_rules(), seed="s", count=2)
    files = hackpress.render(party, "png", dpi=72, paper="letter", fillable=True)
    pages = [page.render().to_pil() for page in opened(hackpress.render(party, "pdf", paper="letter"))]
    assert list(files) == ["character-s-page-01.png", "character-s-page-02.png"]
    for place, data in enumerate(files.values()):
        picture = Image.open(io.BytesIO(data))
        apart = [ImageStat.Stat(ImageChops.difference(picture, page)).mean[0] for page in pages]
        assert apart[place] < 0.5 < apart[1 - place]


def test_each_token_is_a_round_picture():
    ok(
        *[
            "encounter",
            "--seed",
            "s",
            "--creature",
            "goblin",
            "--number",
            "3",
            "--layout",
            "tokens",
            "-f",
            "png",
            "-o",
            "tokens",
        ]
    )
    paths = sorted(Path("tokens").iterdir())
    assert [path.name for path in paths[:3]] == [f"encounter-s-token-0{n}-goblin-{n}.png" for n in (1, 2, 3)]
    assert len({path.read_bytes() for path in paths}) == len(paths)
    for token in map(Image.open, paths):
        assert token.size == (295, 295)
        assert (token.getpixel((20, 20))[3], token.getpixel((147, 147))[3]) == (0, 255)
        left, top, right, bottom = token.convert("L").point(lambda gray: gray < 128).getbbox()
        assert abs(left + right - 295) <= 4 and abs(top + bottom - 295) <= 4 and right - left > 280


@pytest.mark.slow
def test_older_pictures_are_neither_replaced_nor_mixed_with_new_ones():
    deck = ["deck", "--seed", "s", "--layout", "single", "--dpi", "30", "-f", "png", "-o", "cards", "--count"]
    ok(*deck, 2)
    old = {path: path.read_bytes() for path in Path("cards").iterdir()}
    assert "older" not in ok(*deck, 2).err and set(Path("cards").iterdir()) == old.keys()
    Path("cards/deck-s-face-05.png").write_bytes(b"mine")
    assert "The new ones are named deck-s-2" in ok(*deck, 2).err
    ok(*deck, 1)
    assert [len(list(Path("cards").glob(f"deck-s{n}-face-*"))) for n in ("", "-2", "-3")] == [5, 4, 2]
    assert all(path.read_bytes() == data for path, data in old.items())


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("loot -f png --dpi 0", "--dpi must be a whole number from 20 to 1,200"),
        ("loot -f png --dpi 1201", "--dpi must be a whole number from 20 to 1,200"),
        ("loot -f png --dpi 1200 --paper a4", "9,921 × 14,031 pixels"),
        ("character --count 30 -f png --dpi 900", "pixels in all"),
        ("deck --count 2001 -f png", "2,000 results at most"),
        ("character --count 2 -o two.png", "needs a folder"),
        ("deck --count 1 -f png -o -", "needs a folder"),
        ("dungeon --rooms 4 --layout tokens -o tokens.png", "needs a folder"),
        ("dungeon --dpi 1000 -o map.png", "The limit is 100,000,000 pixels"),
        ("loot -o loot.svg", "no svg format for loot. Choose from: md, html, pdf, json, png."),
        ("character -f svg", "'md', 'html', 'pdf', 'json', 'png'"),
        ("zine fen.md -f png --watch", "at each save"),
        ("zine fen.md -f png --size a4 --dpi 1200", "The limit is"),
        ("zine fen.md -o fen.svg", "pdf, html, md or png"),
    ],
)
def test_what_can_not_be_made_is_refused_before_any_layout(typed, said, monkeypatch):
    monkeypatch.delattr(Printer, "pdf")
    monkeypatch.delattr("hackpress.publish.engine.lay_out")
    Path("fen.md").write_text(ZINE)
    ran = run(*typed.split(), "--seed", "s")
    assert ran.code == 2 and said in " ".join(ran.err.split())
    assert os.listdir() == ["fen.md"]


@pytest.mark.slow
def test_a_zine_gives_a_picture_of_each_page():
    Path("fen.md").write_text(ZINE)
    ok(*["zine", "fen.md", "--size", "a5", "--dpi", "50", "-f", "png", "-f", "pdf", "-o", "pages"])
    assert sizes("pages") == [(291, 413)] * len(opened(Path("pages/fen.pdf")))
    paths = hackpress.build_zine("fen.md", "again", format="png", dpi=50, size="a5")
    assert paths == sorted(Path("again").iterdir()) and sizes("again") == sizes("pages")


def view_box(svg):
    return [int(each) / 100 for each in ElementTree.fromstring(svg).get("viewBox").split()]


@pytest.mark.slow
def test_a_map_alone_lies_on_its_grid():
    ok(
        *[
            "dungeon",
            "--seed",
            "s",
            "--rooms",
            "5",
            "--dpi",
            "70",
            "-o",
            "map.png",
            "-o",
            "map.svg",
            "-o",
            "site.json",
        ]
    )
    left, top, across, down = view_box(Path("map.svg").read_text())
    picture = Image.open("map.png").convert("L")
    assert all(each.is_integer() for each in (left, top, across, down))
    assert picture.size == (across * 70, down * 70) and dpi_of("map.png") == (70, 70)
    room = next(each for each in hackpress.load("site.json").map.rooms if each.shape == "rectangle")
    x, y = int(room.x - left) * 70, int(room.y - top) * 70
    corner = [picture.getpixel((x + step, y + 14)) < 128 for step in (-3, 2, 7)]
    assert corner == [True, True, False]  # The wall is centered on the line of the grid.


def test_the_players_map_has_no_numbers_and_no_seed():
    ok(*["dungeon", "--seed", "heron", "-o", "site.json", "-o", "gm.svg"])
    ok(*["render", "site.json", "--player-map", "-f", "svg", "-o", "players"])
    gm, players = Path("gm.svg").read_text(), Path("players/player-map.svg").read_text()
    assert gm.count("<text") == 12 and 'font-family: "Spectral"' in gm and "Vollkorn" not in gm
    assert "<text" not in players and "heron" not in players and "#e9e9e9" not in players


def test_a_kind_that_returns_a_map_exports_it(monkeypatch):
    class Mapped(HoardsKind):
        def map_svg(self, document):
            return (
                '<svg xmlns="http://www.w3.org/2000/svg" width="50.8mm" height="25.4mm" viewBox="-5 0 20 10">'
                '<text y="8" font-size="8" font-family="Vollkorn">Fen</text></svg>'
            )

    monkeypatch.setitem(KINDS, HoardsKind().name, Mapped())
    loot = hackpress.roll_loot(hackpress.load_rules(), seed="s")
    picture = Image.open(hackpress.save(loot, "map.png"))
    assert picture.size == (600, 300)
    assert 150 < picture.convert("L").point(lambda gray: gray < 128).getbbox()[0] < 170
    assert 'font-family: "Vollkorn"' in hackpress.render(loot, "svg")
