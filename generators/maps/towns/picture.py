"""All that a plan shows but its lettering, from the ground up."""

from functools import lru_cache

from ...chance import Stream
from .fields import draw_plot
from .ground import SPRING_RADIUS, TOWER_RADIUS, Ground
from .ink import Ink
from .plan import TownPlan, unpacked
from .roofs import draw_buildings, draw_walls
from .trees import draw_trees
from .vectors import beside, clockwise, holds, inset, jitter, ring, runs, smoothed
from .water import draw_crossings, draw_water
from .wilds import draw_wilds

_MAX_POINTS = 11_000


@lru_cache(maxsize=8)
def picture(plan: TownPlan, numbers: bool, art: bool) -> str:
    """Return SVG paths. A page is planned by trying one plan in several boxes, so they are kept."""
    ink = Ink(Stream("town plan", plan.wobble), art)
    ground = _ground(plan)
    _draw_ways(ink, plan)
    ink.new_layer()
    trees = [tree for plot in plan.plots for tree in draw_plot(ink, plot)]
    trees += draw_wilds(ink, plan.terrain, ground)
    draw_water(ink, plan, ground)
    draw_crossings(ink, plan, ground)
    # WeasyPrint is slow for each point, so a full plan has plainer woods.
    expected = ink.points + 21 * len(trees) + 42 * len(plan.buildings)
    draw_trees(ink, trees, rich=art and expected < _MAX_POINTS)
    draw_walls(ink, [unpacked(wall) for wall in plan.walls])
    draw_buildings(ink, plan.buildings, numbers)
    return ink.svg()


def _ground(plan: TownPlan) -> Ground:
    ground = Ground(plan.width, plan.height, unpacked(plan.sea))
    outlines = [plan.core, *(plot.outline for plot in plan.plots)]
    for outline in outlines + [part for each in plan.buildings for part in (each.roof, each.wing)]:
        if outline:
            ground.take(clockwise(unpacked(outline)))
    for way in plan.ways:
        ground.take_line(unpacked(way.line), way.width + 2)
    if plan.river:
        ground.take_line(unpacked(plan.river.line), plan.river.width + 4)
        ground.take(ring(unpacked(plan.river.line)[0], SPRING_RADIUS, 8))
    for wall in plan.walls:
        ground.take_line(unpacked(wall), TOWER_RADIUS * 2 + 4)
    return ground


def _draw_ways(ink: Ink, plan: TownPlan) -> None:
    """Draw every edge first and white over them all, so that ways open into each other."""
    core = unpacked(plan.core)
    within = inset(clockwise(core), 20)
    surfaces, ruts = [], []
    for way in plan.ways:
        line = unpacked(way.line)
        line = smoothed(line + line[1:2] if line[0] == line[-1] else line)
        left, right = (
            [p + jitter(ink.stream, 0.5) for p in beside(line, h * way.width / 2)] for h in (-1, 1)
        )
        outside = [not holds(within, point) for point in line]
        for edges in zip(runs(left, outside), runs(right, outside), strict=True):
            ink.lines("bold", edges)
            surfaces.append(edges[0] + edges[1][::-1])
        if way.bearing and ink.art:
            for offset in (-2.4, 2.4):
                ruts += [d for d in ink.dashes(beside(line, offset), 8, 2, 40) if abs(d[0] - line[0]) > 75]
    for surface in [*surfaces, core]:
        ink.new_layer()
        ink.shape("floor", surface)
    ink.lines("crack", ruts)
    ink.new_layer()
    for plot in plan.plots:
        if plot.use == "green":
            ink.shape("floor", unpacked(plot.outline))
