"""A region's hex map as SVG."""

from collections.abc import Iterable, Sequence

from ..drawing import MapSheet, Spot
from ..geometry import bounds, closed
from ..svg import SANS, Figure, svg_paths, svg_text, view_box
from .grid import center, corners
from .labels import USUAL_HEX_WORDS, HexWords
from .land import Hex
from .markers import Marker


def draw_region(
    hexes: Sequence[Hex],
    markers: Iterable[Marker],
    width_mm: float,
    height_mm: float,
    *,
    seed: str,
    words: HexWords = USUAL_HEX_WORDS,
    art: bool = True,
) -> MapSheet:
    """Return the map as large as fits a box."""
    box = bounds((point for one in hexes for point in corners(one.id)), 0.05)
    scale = min(width_mm / (box[2] - box[0]), height_mm / (box[3] - box[1])) - 0.001
    drawn = [Figure("grid", closed(corners(one.id))) for one in hexes]
    texts, spots = [], []
    style = f'font-family="{SANS}" text-anchor="middle"'
    for one in hexes:
        x, y = center(one.id)
        drawn += [Figure("fine", [(x, y), center(other)]) for other in one.roads]
        if one.river_to not in (None, "out"):
            drawn.append(Figure("bold", [(x, y), center(str(one.river_to))]))
        texts.append(svg_text(f"{one.id} {one.terrain[:2]}", x, y - 0.35, 0.16, style))
        spots.append(
            Spot(one.id, (x - 0.43 - box[0]) * scale, (y - 0.49 - box[1]) * scale, 0.86 * scale, 0.98 * scale)
        )
    texts += [svg_text(marker.label[:20], *center(marker.hex), 0.16, style) for marker in markers]
    width, height = (box[2] - box[0]) * scale, (box[3] - box[1]) * scale
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2f}mm" height="{height:.2f}mm" '
        f'viewBox="{view_box(box)}">{svg_paths(drawn)}{"".join(texts)}</svg>'
    )
    return MapSheet(svg, width, height, scale, (), spots=tuple(spots))
