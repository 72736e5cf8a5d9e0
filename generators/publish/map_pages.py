"""A dungeon's map, sized for the zine's page."""

from ..maps import Sheet
from ..model.dungeon import Dungeon
from ..views.dungeon import map_sheets, whole_map
from .zine_page import ZinePage

_LEAST = 60  # mm. On a narrower page, the style sheet scales the map down.
_SHARE = 0.56  # Of a page, where the key goes on beneath.
_FOR_A_HEADING = 22  # mm


def maps_for_page(site: Dungeon, page: ZinePage | None, *, player: bool) -> list[str]:
    """The first that keeps it legible: above its key, on a whole page, sideways, or in tiles."""
    if page is None:
        return [whole_map(site, player=player)]
    width, height = max(_LEAST, page.text_width - 1), page.text_height - 3
    heights = [height - _FOR_A_HEADING] if player else [_SHARE * height, height]
    for room in heights:
        if len(sheets := map_sheets(site, width, max(_LEAST, room), player=player)) == 1:
            return [sheets[0].svg]
    turned = map_sheets(site, max(_LEAST, heights[-1]), width, player=player)
    return [*map(_sideways, turned)] if len(turned) < len(sheets) else [sheet.svg for sheet in sheets]


def _sideways(sheet: Sheet) -> str:
    wide, tall = sheet.height_mm, sheet.width_mm
    inner = sheet.svg.replace('mm"', '"', 2)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}mm" height="{tall}mm" '
        f'viewBox="0 0 {wide} {tall}"><g transform="translate(0 {tall}) rotate(-90)">{inner}</g></svg>'
    )
