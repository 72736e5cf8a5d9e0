"""A town's plan as SVG."""

from collections.abc import Mapping
from html import escape

from ..drawing import MapSheet, Spot
from ..hexes import Bearing
from ..svg import SANS, Figure, Pen, svg_paths, svg_text
from .labels import USUAL_TOWN_WORDS, TownWords
from .plan import TownPlan, keyed_numbers, unpacked
from .vectors import Line, beside, middle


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
    """Return the plan as large as fits a box."""
    scale = min(width_mm / plan.width, height_mm / plan.height)

    def figure(pen: Pen, line: Line) -> Figure:
        return Figure(pen, [(p.real / 25, p.imag / 25) for p in line + line[:1]])

    drawn = [figure("hatch", unpacked(p.outline)) for p in plan.plots]
    drawn += [figure("shade", unpacked(plan.sea))] if plan.sea else []
    for way in [*plan.ways, *([plan.river] if plan.river else [])]:
        line = unpacked(way.line)
        pen: Pen = "shade" if way is plan.river else "fine"
        drawn.append(figure(pen, beside(line, -way.width / 2) + beside(line, way.width / 2)[::-1]))
    drawn += [figure("door", unpacked(s)) for b in plan.buildings for s in (b.roof, b.wing) if s]
    body, spots = svg_paths(drawn), []
    for building in plan.buildings:
        if building.number and numbers:
            at = middle(unpacked(building.roof))
            body += svg_text(
                str(building.number),
                at.real / 25,
                at.imag / 25,
                0.8,
                f'font-family="{SANS}" text-anchor="middle"',
            )
            spots.append(Spot(str(building.number), at.real * scale - 3, at.imag * scale - 3, 6, 6))
    width, height = round(plan.width * scale, 2), round(plan.height * scale, 2)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {plan.width * 4} {plan.height * 4}" role="img" aria-label="{escape(words.plan_description)}">{body}</svg>'
    )
    return MapSheet(svg, width, height, scale * 25, tuple(keyed_numbers(plan)), spots=tuple(spots))
