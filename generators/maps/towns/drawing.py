"""A town's plan as one SVG."""

from collections.abc import Mapping
from math import floor

from ..hexes import Bearing
from ..sheet import MapSheet, Spot, check_box
from ..svg import svg_document, svg_window
from .ink import FEET_PER_SQUARE
from .labels import USUAL_TOWN_WORDS, TownWords
from .lettering import Lettering
from .picture import picture
from .plan import TownPlan, keyed_numbers, unpacked
from .vectors import box_of, clockwise

_MIN_BOX_MM = 40
_MIN_TYPE_MM = 2.5  # 7 pt
_TYPE_SHARE = 1 / 58  # of the plan's width, where that is larger
_MARGIN = 0.78  # round the frame, in type sizes


def draw_town(
    plan: TownPlan,
    width_mm: float,
    height_mm: float,
    *,
    exits: Mapping[Bearing, str],
    words: TownWords = USUAL_TOWN_WORDS,
    numbers: bool = True,
    art: bool = True,
) -> MapSheet:
    """Return the plan as large as fits a box. Without `numbers`, nothing shows which places are keyed."""
    check_box(width_mm, height_mm, _MIN_BOX_MM)
    type_mm = max(_MIN_TYPE_MM, min(width_mm, height_mm * plan.width / plan.height) * _TYPE_SHARE)
    margin_mm = type_mm * _MARGIN
    scale = min((width_mm - 2 * margin_mm) / plan.width, (height_mm - 2 * margin_mm) / plan.height)
    lettering = Lettering(plan, type_mm / scale, art)
    spots = []
    for building in sorted(plan.buildings, key=lambda each: each.number):
        if numbers and building.number:
            roof = clockwise(unpacked(building.roof))
            left, top, right, bottom = box_of(roof + lettering.add_badge(building.number, roof))
            box = (
                margin_mm + left * scale,
                margin_mm + top * scale,
                (right - left) * scale,
                (bottom - top) * scale,
            )
            spots.append(Spot(str(building.number), *(round(each, 2) for each in box)))
    lettering.add_compass(words)
    lettering.add_plaques(exits, words)
    right, bottom, margin = (feet / FEET_PER_SQUARE for feet in (plan.width, plan.height, margin_mm / scale))
    width, height = (floor((feet * scale + 2 * margin_mm) * 100) / 100 for feet in (plan.width, plan.height))
    body = svg_window(picture(plan, numbers, art), (0, 0, right, bottom)) + lettering.svg()
    page = -margin, -margin, right + margin, bottom + margin
    svg = svg_document(body, page, width, height, words.plan_description)
    keyed = tuple(keyed_numbers(plan)) if numbers else ()
    return MapSheet(svg, width, height, scale * FEET_PER_SQUARE, keyed, spots=tuple(spots))
