"""Our own frames and ornaments, by name. Each is drawn in a square of 100, which is the font's em.

A glyph takes no room in its line, so several in a row lie on top of each other.
"""

from collections.abc import Callable, Iterator

from . import frames, scenes
from .font import Glyph
from .ink import MAGNIFIED, Ink

DRAWINGS: dict[str, Callable[[], Ink]] = {
    "rays": frames.rays,
    "wide-rays": frames.wide_rays,
    "magic-circle": frames.magic_circle,
    "medal": frames.medal,
    "card-shield": frames.shield,
    "card-hexagon": frames.hexagon,
    "card-ribbon-left": frames.ribbon_left,
    "card-ribbon-right": frames.ribbon_right,
    "tag": frames.tag,
    "starry-corners": frames.starry_corners,
    "plaque": frames.plaque,
    "token": frames.token,
    "hero-token": frames.hero_token,
    "habitat": scenes.elsewhere,
    "habitat-dungeon": scenes.dungeon,
    "habitat-cave": scenes.cave,
    "habitat-forest": scenes.forest,
    "habitat-swamp": scenes.swamp,
    "habitat-mountain": scenes.mountain,
    "habitat-coast": scenes.coast,
    "habitat-road": scenes.road,
    "habitat-town": scenes.town,
}


def glyphs() -> Iterator[Glyph]:
    for name, draw in DRAWINGS.items():
        yield Glyph(name, draw().draw, 100 * MAGNIFIED, advance=0)
