import re
from functools import cache
from xml.etree import ElementTree

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import ImageStat

from hackpress.chance import Stream
from hackpress.errors import OptionError
from hackpress.maps import Passage, Plan, RoomPlan, Stairs, draw, draw_sheets, lay_out
from hackpress.maps.plan import path_squares

SVG = "{http://www.w3.org/2000/svg}"
SMALL = Plan(
    (RoomPlan(1, "rectangle", 0, 0, 5, 5), RoomPlan(2, "round", 8, 0, 5, 5)),
    (Passage((1, 2), "stuck", ((4, 2), (8, 2))),),
    Stairs(1, 0, 2, "west"),
)


@cache
def made(rooms, seed, natural=30):
    return lay_out(rooms, Stream("drawing", seed), cave_percent=natural)


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def numbers(svg):
    texts = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return {int(t.text): (int(t.get("x")) / 100, int(t.get("y")) / 100) for t in texts if t.text.isdigit()}


def printed(sheet):
    """The sheet in gray as WeasyPrint prints it, and how light it is at a place on the map."""
    from weasyprint import HTML

    style = (
        f"@page{{size:{sheet.width_mm}mm {sheet.height_mm}mm;margin:0}}body{{margin:0}}svg{{display:block}}"
    )
    pdf = pypdfium2.PdfDocument(HTML(string=f"<style>{style}</style>{sheet.svg}").write_pdf())
    image = pdf[0].render(scale=6).to_pil().convert("L")
    left, top, width, _ = (int(n) / 100 for n in ElementTree.fromstring(sheet.svg).get("viewBox").split())
    scale = image.width / width
    return image, lambda x, y: image.getpixel((int((x - left) * scale), int((y - top) * scale)))


@pytest.mark.parametrize("seed", range(3))
def test_the_players_map_is_that_of_a_site_without_secrets(seed):
    plan = made(16, seed)
    bare = replace(plan, passages=tuple(p for p in plan.passages if p.door != "secret"))
    assert bare != plan
    svg = draw(plan, player=True, traps=[2, 3])
    assert svg == draw(bare, player=True)
    assert not numbers(svg) and not {"Secret", "Trap"} & set(words(svg))
    assert {"Secret", "Trap"} <= set(words(draw(plan, traps=[2])))


def test_the_players_tiles_keep_secrets_too():
    plan = made(16, 0)
    bare = replace(plan, passages=tuple(p for p in plan.passages if p.door != "secret"))
    tiles = draw_sheets(plan, 90, 90, player=True, traps=[2])
    assert len(tiles) > 1 and tiles == draw_sheets(bare, 90, 90, player=True)
    assert not any(tile.rooms or numbers(tile.svg) for tile in tiles)


def test_a_room_behind_a_secret_door_is_not_on_the_players_map():
    hidden = replace(
        SMALL,
        rooms=(*SMALL.rooms, RoomPlan(3, "rectangle", 0, 5, 5, 5)),
        passages=(*SMALL.passages, Passage((1, 3), "secret", ((2, 4), (2, 5)))),
        stairs=Stairs(3, 2, 9, "south"),
    )
    assert draw(hidden, player=True) == draw(SMALL, player=True)
    assert draw(hidden) != draw(SMALL)


def test_the_legend_has_only_what_is_used():
    assert words(draw(SMALL, traps=[9])) == ["1", "2", "North", "10 ft", "Entrance", "Stuck"]


def test_numbers_lie_in_their_rooms_and_few_elements_are_used():
    plan = made(30, 0)
    svg = draw(plan, traps=range(31))
    spots = numbers(svg)
    for room in plan.rooms:
        x, y = spots[room.id]
        assert room.x < x < room.x + room.width and room.y < y < room.y + room.height
    assert svg.count("<path") < 25 and " id=" not in svg


@pytest.mark.parametrize(
    ("rooms", "box"), [(3, (60, 60)), (16, (60, 60)), (30, (125, 105)), (30, (190, 270))]
)
def test_sheets_fit_the_box_show_every_room_and_stay_legible(rooms, box):
    plan = made(rooms, 0)
    tiles = draw_sheets(plan, *box, traps=[1])
    assert {n for tile in tiles for n in numbers(tile.svg)} == {room.id for room in plan.rooms}
    for tile in tiles:
        root = ElementTree.fromstring(tile.svg)
        width, height = (float(root.get(side).removesuffix("mm")) for side in ("width", "height"))
        assert width <= box[0] and height <= box[1]
        points = width / int(root.get("viewBox").split()[2]) * 72 / 25.4
        assert min(map(int, re.findall(r'font-size="(\d+)"', tile.svg))) * points >= 6
        assert set(tile.rooms) == set(numbers(tile.svg))


def test_tiles_cover_the_floor_name_their_neighbors_and_are_never_empty():
    plan = Plan(
        (RoomPlan(1, "rectangle", 0, 0, 5, 5), RoomPlan(2, "rectangle", 50, 50, 5, 5)),
        (Passage((1, 2), "open", ((4, 2), (52, 2), (52, 50))),),
        Stairs(1, 0, 2, "west"),
    )
    tiles = {tile.label: tile for tile in draw_sheets(plan, 100, 100)}
    corridor, shown = path_squares(plan.passages[0].path), set()
    opposite = {"north": "south", "south": "north", "east": "west", "west": "east"}
    for label, tile in tiles.items():
        window = ElementTree.fromstring(tile.svg).find(f"{SVG}svg").get("viewBox")
        left, top, width, height = (int(n) / 100 for n in window.split())
        here = {(x, y) for x, y in corridor if left <= x <= left + width - 1 and top <= y <= top + height - 1}
        assert here and tile.continues
        shown |= here
        for side, other in tile.continues:
            assert (opposite[side], label) in tiles[other].continues
            assert f"continues on map {other}" in words(tile.svg)
    assert len(tiles) == 5 and shown == set(corridor)


@pytest.mark.parametrize("natural", [0, 100])
@pytest.mark.slow
def test_in_print_the_ink_is_light_and_only_secret_passages_are_walled_off(natural):
    plan = made(12, 1, natural)
    (sheet,) = draw_sheets(plan, 125, 105, traps=[3, 8])
    assert ImageStat.Stat(printed(sheet)[0]).mean[0] > 0.9 * 255

    doorless = tuple(p if p.door == "secret" else replace(p, door="none", key=None) for p in plan.passages)
    _, lightness = printed(draw_sheets(replace(plan, passages=doorless), 125, 105, player=True)[0])
    for passage in plan.passages:
        (ax, ay), (bx, by) = path_squares(passage.path)[:2]
        way = [lightness(ax + 0.5 + (bx - ax) * n / 20, ay + 0.5 + (by - ay) * n / 20) for n in range(8, 21)]
        if passage.door != "secret":
            assert min(way) > 110
        elif not natural:  # only a built wall is sure to stand at the edge of its square
            assert min(way) < 110


@pytest.mark.parametrize("box", [(10, 100), (100, float("nan")), (1e9, 100)])
def test_a_box_that_no_map_fits_is_refused(box):
    with pytest.raises(OptionError, match="from 60 to 5,000 mm"):
        draw_sheets(SMALL, *box)
