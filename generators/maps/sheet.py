"""A drawn map of any kind, as it goes on a page."""

from msgspec import Struct

from ..errors import OptionError
from .plan import Side

_MIN_BOX_MM, _MAX_BOX_MM = 60, 5000


class Spot(Struct, frozen=True):
    """The box of a hex or a building, to lay a link over. It is in mm from its sheet's top left."""

    key: str
    x: float
    y: float
    width: float
    height: float


class MapSheet(Struct, frozen=True):
    """One page of a map. A map that fits one page has no label; a player's lists no rooms."""

    svg: str
    width_mm: float
    height_mm: float
    square_mm: float
    rooms: tuple[int, ...]
    label: str = ""
    continues: tuple[tuple[Side, str], ...] = ()
    spots: tuple[Spot, ...] = ()


def check_box(width_mm: float, height_mm: float, least_mm: float = _MIN_BOX_MM) -> None:
    check_millimeters("A map's width", width_mm, least_mm, _MAX_BOX_MM)
    check_millimeters("A map's height", height_mm, least_mm, _MAX_BOX_MM)


def check_millimeters(name: str, size: float, low: float, high: float) -> None:
    if not low <= size <= high:
        raise OptionError(f"{name} must be from {low:,g} to {high:,g} mm, not {size!r}.")
