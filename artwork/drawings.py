"""Our own frames and ornaments, by name. Each is drawn in a square of 100, which is the font's em.

A glyph takes no room in its line, so several in a row lie on top of each other.
"""

from collections.abc import Callable, Iterator

from . import frames, portraits, scenes, shapes
from .font import Glyph
from .ink import MAGNIFIED, Ink

# Not quite none, or Chrome takes a glyph's whole width for it, and jumbles the text that lies near.
_ADVANCE = 0.0015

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
    "habitat-plains": scenes.plains,
    "habitat-hills": scenes.hills,
    "habitat-road": scenes.road,
    "habitat-town": scenes.town,
}


def _for_sheets() -> Iterator[tuple[str, Ink]]:
    for name, frame in portraits.FRAMES.items():
        yield f"frame-{name}", portraits.frame(name)
        yield f"glory-{name}", portraits.glory(name)
        yield f"rule-{name}", frame.rule()
    for sides in shapes.DICE:
        digits = 50 * len(str(sides))
        for form, width in (("bare", digits), ("one", digits + 53), ("several", digits + 103)):
            yield f"d{sides}-{form}", shapes.die(sides, width, shapes.DIE_EMS[form])
        yield f"large-d{sides}", shapes.large_die(sides)
    for finish in shapes.STAT_FINISHES:
        yield from ((f"{finish}-d{sides}", shapes.stat(finish, sides)) for sides in (20, 100))
    for name in (*shapes.VESSELS, *shapes.SHIELDS):
        yield name, shapes.outlined(name)
        yield f"{name}-badge", shapes.with_badge(shapes.outlined(name))
    yield "orb", shapes.orb()
    yield "orb-badge", shapes.with_badge(shapes.orb())
    yield from ((f"pips-{number}", shapes.pips(number)) for number in range(1, 7))


def glyphs() -> Iterator[Glyph]:
    for name, ink in (*((name, draw()) for name, draw in DRAWINGS.items()), *_for_sheets()):
        yield Glyph(name, ink.draw, 100 * MAGNIFIED, advance=_ADVANCE)
