"""A dungeon as a tabletop needs it: a picture with every floor and no GM's marks, and its walls and doors."""

import io
from typing import NamedTuple

from ..maps.barriers import Barriers, barriers
from ..maps.drawing import MAT_SQUARE_MM
from ..maps.furniture import label_spots
from ..maps.geometry import Point
from ..maps.picture import MapPicture
from ..maps.plan import Plan
from ..maps.svg import pdf_paths
from ..press.sizes import Rect, Size
from ..publish.exported import picture_name
from ..publish.map_files import map_dpi
from ..publish.png import Cut, as_pngs

USUAL_SQUARE_PIXELS = 100
_POINTS_PER_SQUARE = 72


class BattleMap(NamedTuple):
    """Places are in squares, from the picture's top left corner."""

    squares: tuple[int, int]  # Across and down.
    square_pixels: int
    png: bytes
    barriers: Barriers
    room_numbers: dict[int, Point]  # Where each room has space for its number.

    @property
    def picture_name(self) -> str:
        return picture_name(self.png, "png")


def battle_map(plan: Plan, square_pixels: int | None) -> BattleMap:
    picture = MapPicture(plan, player=False, traps=(), unmarked=True)
    left, top, right, bottom = map(int, picture.box)
    squares = right - left, bottom - top
    size = Size(squares[0] * MAT_SQUARE_MM, squares[1] * MAT_SQUARE_MM)
    square_pixels = map_dpi(size, square_pixels, USUAL_SQUARE_PIXELS)
    (png,) = as_pngs(_as_pdf(picture), [Cut(0, Rect(0, 0, *size), is_gray=True)], square_pixels)
    spots = {room.id: label_spots(room)[0] for room in plan.rooms}
    numbers = {room: (x - left, y - top) for room, (x, y) in spots.items()}
    return BattleMap(squares, square_pixels, png, barriers(plan, (left, top)), numbers)


def _as_pdf(picture: MapPicture) -> bytes:
    """The picture has no text, so it is drawn without WeasyPrint, and needs no Pango."""
    import pikepdf  # noqa: PLC0415 (pikepdf)

    left, top, right, bottom = (each * _POINTS_PER_SQUARE for each in picture.box)
    placing = f"{_POINTS_PER_SQUARE} 0 0 {-_POINTS_PER_SQUARE} {-left} {bottom} cm\n"
    file = io.BytesIO()
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page()
        page.obj.MediaBox = pikepdf.Array([0, 0, right - left, bottom - top])
        page.obj.Contents = pdf.make_stream((placing + pdf_paths(picture.figures)).encode())
        pdf.save(file)
    return file.getvalue()
