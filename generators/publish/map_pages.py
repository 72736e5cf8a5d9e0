"""A map, sized for the zine's page."""

from ..maps import MapSheet
from ..views.parts import KeyedMap
from .zine_page import ZinePage

_MIN_MAP_SIDE = 60  # mm. On a narrower page, the style sheet scales the map down.
_SHARE_ABOVE_KEY = 0.56  # Of a page's height, where the key goes on beneath.
_HEADING_HEIGHT = 22  # mm
_MAX_SHARE_IN_TEXT = 0.85  # Of a page's height.
_WIDTH_ON_A_SHEET = 150  # mm: about what a map's `map_height` goes with.


def maps_for_page(keyed_map: KeyedMap, page: ZinePage | None) -> list[str]:
    """Return SVGs in the first way that is legible: above the key, on a whole page, sideways, or in tiles."""
    if page is None:
        return [keyed_map.draw_whole()]
    width = max(_MIN_MAP_SIDE, page.text_width - 1)
    full_height = page.text_height - 3
    if keyed_map.for_players:
        heights = [full_height - _HEADING_HEIGHT]
    else:
        heights = [_SHARE_ABOVE_KEY * full_height, full_height]
    for height in heights:
        upright = keyed_map.draw_sheets(width, max(_MIN_MAP_SIDE, height))
        if len(upright) == 1:
            return [upright[0].svg]
    sideways = keyed_map.draw_sheets(max(_MIN_MAP_SIDE, heights[-1]), width)
    if len(sideways) < len(upright):
        return [_rotated_svg(sheet) for sheet in sideways]
    return [sheet.svg for sheet in upright]


def sheets_in_text(keyed_map: KeyedMap, page: ZinePage) -> list[MapSheet]:
    """Return a map as wide as the text, in about the shape that it has on a sheet, or taller if need be."""
    width, tallest = max(_MIN_MAP_SIDE, page.text_width - 1), _MAX_SHARE_IN_TEXT * page.text_height
    # Above columns, a map leaves room for its title and its first words.
    usual = min(
        tallest if page.columns == 1 else 0.75 * tallest, width * keyed_map.map_height / _WIDTH_ON_A_SHEET
    )
    sheets = keyed_map.draw_sheets(width, max(_MIN_MAP_SIDE, usual))
    return sheets if len(sheets) == 1 else keyed_map.draw_sheets(width, max(_MIN_MAP_SIDE, tallest))


def _rotated_svg(sheet: MapSheet) -> str:
    width, height = sheet.height_mm, sheet.width_mm
    inner = sheet.svg.replace('mm"', '"', 2)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}"><g transform="translate(0 {height}) rotate(-90)">{inner}</g></svg>'
    )
