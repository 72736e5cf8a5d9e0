"""The drawing of a region's hexes."""

import re
from functools import cache
from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import ImageStat

from hackpress.chance import Stream
from hackpress.errors import OptionError
from hackpress.maps.geometry import overlaps
from hackpress.maps.hexes import WATER, HexWords, Marker, Terrain, draw_region, make_land, neighbors
from hackpress.maps.hexes.land import by_id
from hackpress.maps.hexes.paper import Paper
from hackpress.maps.hexes.picture import HexPicture
from hackpress.maps.lettering import text_width
from hackpress.model.labels import Words
from hackpress.publish.fonts import linked_css
from hackpress.publish.measure import _LetterWidths

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ("Oxmere", "Saint Odo’s Ferry", "Grandmother Gristle’s Pantry", "Withy Cross", "The Drowned Mint")
BOXES = [(2, 184, 170), (3, 120, 160), (6, 120, 160)]


@cache
def region(radius, seed=0):
    """Hexes, with a marker in every dry one."""
    hexes, settlements = make_land(radius, Stream("hex map", seed))
    wild = Stream(seed).shuffled(
        one.id for one in hexes if one.terrain not in WATER and one.id not in settlements
    )
    kinds = ["town", *["village"] * (len(settlements) - 1), *["dungeon"] * (radius - 1)]
    kinds += ["lair", "seat", "landmark", "landmark"] * 40
    places = enumerate([*settlements, *wild])
    return hexes, tuple(Marker(one, kinds[n], NAMES[n % 5]) for n, one in places)


def drawn(radius=2, width=184, height=170, **options):
    return draw_region(*region(radius), width, height, seed="unguessable", **options)


def words(sheet):
    return [text.text for text in ElementTree.fromstring(sheet.svg).iter(f"{SVG}text")]


def picture(hexes, markers, hex_mm):
    return HexPicture(Paper(by_id(hexes), hex_mm, "x", art=True), markers)


def ink(sheet):
    from weasyprint import HTML

    page = (
        f"@page{{size:{sheet.width_mm}mm {sheet.height_mm}mm;margin:0}}body{{margin:0}}svg{{display:block}}"
    )
    pdf = pypdfium2.PdfDocument(HTML(string=f"<style>{linked_css()}{page}</style>{sheet.svg}").write_pdf())
    return 1 - ImageStat.Stat(pdf[0].render(scale=4).to_pil().convert("L")).mean[0] / 255


@pytest.mark.parametrize(("radius", "width", "height"), [*BOXES, (3, 60, 60), (2, 250, 70)])
def test_a_map_fills_its_box_in_type_of_5_points_or_more(radius, width, height):
    sheet = drawn(radius, width, height)
    assert sheet.width_mm <= width and sheet.height_mm <= height
    assert max(sheet.width_mm / width, sheet.height_mm / height) > 0.95
    root = ElementTree.fromstring(sheet.svg)
    points = sheet.width_mm / int(root.get("viewBox").split()[2]) * 72 / 25.4
    legend = root.find(f"{SVG}g")
    for parent, scale in (
        (root, 1),
        (legend, float(re.search(r"scale\((.*)\)", legend.get("transform"))[1])),
    ):
        assert min(int(text.get("font-size")) for text in parent.findall(f"{SVG}text")) * points * scale >= 5


@pytest.mark.parametrize(("radius", "width", "height"), BOXES)
def test_each_hex_has_a_spot_of_its_own_that_holds_its_number(radius, width, height):
    sheet = drawn(radius, width, height)
    root = ElementTree.fromstring(sheet.svg)
    left, top, across, _ = map(int, root.get("viewBox").split())
    numbers = {text.text: (int(text.get("x")), int(text.get("y"))) for text in root.iter(f"{SVG}text")}
    boxes = {spot.key: (spot.x, spot.y, spot.x + spot.width, spot.y + spot.height) for spot in sheet.spots}
    assert list(boxes) == [one.id for one in region(radius)[0]]
    assert not any(overlaps(a, b) for a, b in combinations(boxes.values(), 2))
    for key, box in boxes.items():
        x, y = (
            (n - start) * sheet.width_mm / across for n, start in zip(numbers[key], (left, top), strict=True)
        )
        assert 0 <= box[0] < x < box[2] <= sheet.width_mm and 0 <= box[1] < y < box[3] <= sheet.height_mm


@pytest.mark.parametrize(("radius", "hex_mm", "seeds"), [(2, 32, 5), (3, 17, 3), (6, 10.2, 3)])
def test_every_site_is_in_its_hex_and_named_and_nothing_collides(radius, hex_mm, seeds):
    for seed in range(seeds):
        hexes, markers = region(radius, seed)
        made = picture(hexes, markers, hex_mm)
        placing = made.placing
        assert sorted(each.marker for each in placing.placed) == sorted(markers)
        for marker, _, (left, top, right, bottom) in placing.placed:
            assert made.paper.hex_at(((left + right) / 2, (top + bottom) / 2)) == marker.hex
        named = [each.label for each in markers if each.kind in ("town", "village", "dungeon")]
        assert [" ".join(text.lines) for text in placing.names[: len(named)]] == named
        boxes = [each.box for each in (*placing.placed, *placing.names, *placing.numbers)]
        assert not any(overlaps(a, b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("radius", [2, 4])
def test_each_crossing_is_drawn_in_its_hex_and_nowhere_else(radius):
    for seed in range(6):
        hexes, _ = region(radius, seed)
        made = picture(hexes, (), 18)
        found = {made.paper.hex_at(each.middle): each.kind for each in made.roads.crossings}
        assert found == {one.id: one.crossing for one in hexes if one.crossing}


def test_names_are_measured_no_narrower_than_they_print():
    widths = _LetterWidths("bold")
    for name in (*NAMES, "MMWW", "illicit", "Ærøskøbing", "Жуковщина", "Ωρωπός"):
        assert sum(widths[letter] for letter in name) <= text_width(name) + 0.1


def test_lesser_sites_are_named_only_on_a_roomy_map():
    hexes, markers = region(3)
    lair = [Marker(markers[-1].hex, "lair", "Den")]
    assert "Den" in words(draw_region(hexes, lair, 184, 200, seed="x"))
    assert "Den" not in words(draw_region(hexes, lair, 120, 160, seed="x"))


def test_a_map_holds_only_what_it_is_given():
    hexes, markers = region(2)
    whole, bare = drawn(), draw_region(hexes, markers[:1], 184, 170, seed="unguessable")
    assert {"Village", "Dungeon", "Lair"} <= set(words(whole))
    terrains = {getattr(HexWords(), f"terrain_{one.terrain}") for one in hexes}
    crossings = {one.crossing.title() for one in hexes if one.crossing}
    fixed = {"N", "1 hex = 6 miles", "River", "Road", "Town", "Oxmere"}
    assert set(words(bare)) == {one.id for one in hexes} | terrains | crossings | fixed
    assert not re.search("unguessable| id=|<style", whole.svg)


def test_the_seed_shakes_the_hand_and_the_order_of_hexes_does_not():
    hexes, markers = region(2)
    assert draw_region(hexes[::-1], markers, 184, 170, seed="unguessable") == drawn()
    assert draw_region(hexes, markers, 184, 170, seed="other").svg != drawn().svg


@pytest.mark.parametrize(
    ("label", "start"),
    [
        ('<b>&"{x}', '<b>&"{x}'),
        ("Two\nlines\x00\ud800", "Two lines"),
        ("W" * 5000, "WWW"),
        ("a " * 5000, "a a a"),
        ("黒い森の奥にある古い城の跡" * 9, "黒い森"),
    ],
    ids=["markup", "controls", "long word", "many words", "wide letters"],
)
def test_a_label_is_only_ever_text_and_a_long_one_is_shortened(label, start):
    hexes, markers = region(2)
    sheet = draw_region(hexes, [markers[0]._replace(label=label)], 70, 90, seed="x")
    text = " ".join(words(sheet))
    assert start in text and ("…" in text) == (len(label) > 100)
    assert sheet.svg.encode()


def test_every_word_on_the_map_is_a_label():
    assert all(getattr(Words(), name) == usual for name, usual in HexWords()._asdict().items())
    own = HexWords(*("<é" * 50 for _ in HexWords._fields))
    sheet = draw_region(region(2)[0], (), 70, 90, seed="x", words=own)
    assert not re.search("[A-Za-z]", "".join(words(sheet)))
    assert sheet.width_mm <= 70 and sheet.height_mm <= 90


def edited(seed):
    """Hexes with any terrain, roads on one side, cut rivers and missing hexes."""
    stream = Stream("edits", seed)
    kept = [one for one in region(2, seed % 5)[0] if not stream.chance(20 * (seed % 3))] or region(2)[0][:1]
    ids = {one.id for one in kept}
    for one in kept:
        roads = tuple(n for n in neighbors(one.id) if n in ids and (n in one.roads or stream.chance(8)))
        yield replace(
            one,
            terrain=stream.pick(get_args(Terrain)) if stream.chance(40) else one.terrain,
            roads=roads,
            river_to=one.river_to if one.river_to in ids else stream.pick((None, None, "out")),
            crossing=stream.pick((one.crossing, "ford", None)),
            road_out=stream.pick((one.road_out, None, "east")),
        )


@pytest.mark.slow
def test_whatever_a_gm_may_edit_is_drawn():
    hexes = region(2)[0]
    all_sea, alone = (
        [replace(one, terrain="sea") for one in hexes],
        [replace(hexes[0], river_to="out", roads=())],
    )
    for hexes in (*(list(edited(seed)) for seed in range(15)), all_sea, alone):
        sheet = draw_region(hexes, [Marker(hexes[0].id, "town", "Oxmere")], 70, 90, seed="x")
        assert {"Oxmere", *(one.id for one in hexes)} <= set(words(sheet))
        assert sheet.width_mm <= 70 and sheet.height_mm <= 90


def test_a_flooded_hex_loses_its_bridge():
    hexes = [replace(one, terrain="lake") if one.crossing else one for one in region(3)[0]]
    assert picture(region(3)[0], (), 18).roads.crossings and not picture(hexes, (), 18).roads.crossings


def test_what_cannot_be_drawn_is_refused():
    hexes, _ = region(2)
    with pytest.raises(OptionError, match="hex 0909, which is not on the map"):
        draw_region(hexes, [Marker("0909", "lair")], 100, 100, seed="x")
    with pytest.raises(OptionError, match="2 hexes have the id"):
        draw_region(hexes + hexes[:1], (), 100, 100, seed="x")
    with pytest.raises(OptionError, match="width must be from 60"):
        draw_region(hexes, (), 10, 100, seed="x")


@pytest.mark.slow
@pytest.mark.parametrize(("radius", "width", "height"), BOXES)
def test_a_map_is_light_on_ink_and_lighter_without_art(radius, width, height):
    rich, plain = ink(drawn(radius, width, height)), ink(drawn(radius, width, height, art=False))
    assert 0.03 < plain < 0.85 * rich and rich < 0.12
