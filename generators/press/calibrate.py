"""The sheet from which a user reads their printer's back offset.

Each gauge is a broken line on the front, and a whole one on the back that is placed as a card's back
would be with that gauge's value. So the two run together only where that value cancels the printer's shift.
"""

from typing import Any

from ..errors import check_choice, mention
from .sizes import Flip, Offset, Rect, Size, check_offset, position_on_back

_STEP = 0.5  # mm from one gauge's value to the next.
_COLUMNS, _ROWS = 7, 3  # 21 gauges reach 5 mm each way.

_PITCH = 24.0  # Over twice the 10 mm that a line can miss by, so that none meets a neighbor's.
_REACH, _OPENING = 8.0, 3.0
_HEIGHT = 252.0
_BLOCK_TOPS = (90.0, 178.0)
_RING = (-12.0, 12.0)  # From the top right of the contents.

_Segment = tuple[float, float, float, float]


def calibration_variables(paper: Size, flip: Flip = "long", back_offset: Offset = (0, 0)) -> dict[str, Any]:
    """Return the variables of calibration.html.j2 as plain data. Lengths are mm from the page's top left."""
    check_choice(mention("flip"), flip, ("long", "short"))
    check_offset(back_offset)
    paper = paper.portrait
    width = _COLUMNS * _PITCH
    left, top = (paper.width - width) / 2, (paper.height - _HEIGHT) / 2
    ring = Rect(left + width + _RING[0], top + _RING[1], 0, 0)
    dot = position_on_back(ring, paper, flip, back_offset)
    return {
        "width": paper.width,
        "height": paper.height,
        "contents": {"x": left, "y": top, "width": width},
        "flip": flip,
        "offset": ",".join(_format_mm(part) for part in back_offset),
        "ring": {"x": ring.x, "y": ring.y},
        "dot": {"x": dot.x, "y": dot.y},
        "pitch": _PITCH,
        "blocks": [
            {
                "axis": "XY"[axis],
                "y": top + down,
                "gauges": [
                    _gauge(index, axis, left, top + down, paper, flip, back_offset)
                    for index in range(_COLUMNS * _ROWS)
                ],
            }
            for axis, down in enumerate(_BLOCK_TOPS)
        ],
    }


def _gauge(
    index: int, axis: int, left: float, top: float, paper: Size, flip: Flip, current: Offset
) -> dict[str, Any]:
    row, column = divmod(index, _COLUMNS)
    change = (index - _COLUMNS * _ROWS // 2) * _STEP
    offset = (current[0], current[1] + change) if axis else (current[0] + change, current[1])
    front = Rect(left + (column + 0.5) * _PITCH, top + (row + 0.5) * _PITCH, 0, 0)
    back = position_on_back(front, paper, flip, offset)

    def line(center: Rect, start: float, end: float) -> _Segment:
        x, y = center.x, center.y
        return (x + start, y, x + end, y) if axis else (x, y + start, x, y + end)

    sign = "+" if offset[axis] > 0 else ""
    return {
        "x": front.x,
        "y": front.y,
        "label": (sign + _format_mm(offset[axis])).replace("-", "−"),
        "current": change == 0,
        "front": [line(front, -_REACH, -_OPENING), line(front, _OPENING, _REACH)],
        "back": line(back, -_REACH, _REACH),
    }


def _format_mm(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"  # Adding zero drops the sign of a negative zero.
