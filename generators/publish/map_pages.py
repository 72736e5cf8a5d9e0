"""A map, sized for the zine's page."""

from ..maps import Sheet
from ..views.parts import KeyedMap
from .zine_page import ZinePage

_LEAST = 60  # mm. On a narrower page, the style sheet scales the map down.
_SHARE = 0.56  # Of a page, where the key goes on beneath.
_FOR_A_HEADING = 22  # mm


def maps_for_page(keyed: KeyedMap, page: ZinePage | None) -> list[str]:
    """The first that keeps it legible: above its key, on a whole page, sideways, or in tiles."""
    if page is None:
        return [keyed.draw_whole()]
    width, height = max(_LEAST, page.text_width - 1), page.text_height - 3
    heights = [height - _FOR_A_HEADING] if keyed.for_players else [_SHARE * height, height]
    for room in heights:
        if len(sheets := keyed.draw_sheets(width, max(_LEAST, room))) == 1:
            return [sheets[0].svg]
    turned = keyed.draw_sheets(max(_LEAST, heights[-1]), width)
    return [*map(_sideways, turned)] if len(turned) < len(sheets) else [sheet.svg for sheet in sheets]


def _sideways(sheet: Sheet) -> str:
    wide, tall = sheet.height_mm, sheet.width_mm
    inner = sheet.svg.replace('mm"', '"', 2)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}mm" height="{tall}mm" '
        f'viewBox="0 0 {wide} {tall}"><g transform="translate(0 {tall}) rotate(-90)">{inner}</g></svg>'
    )
