"""Our own frames and ornaments, by name. Each is drawn in a square of 100, which is the font's em.

A glyph takes no room in its line, so several in a row lie on top of each other.
"""

from collections.abc import Callable, Iterator

from .font import Glyph
from .ink import MAGNIFIED, Ink, polar, polygon

CENTER = (50, 50)


def rays() -> Ink:
    """A burst round an icon of about two thirds its size."""
    spikes = []
    for step in range(44):
        angle, start, end = step * 360 / 44, (35, 38.5)[step % 2], (50, 46)[step % 2]
        spikes.append(
            polygon(
                polar(CENTER, start, angle - 0.8),
                polar(CENTER, end, angle),
                polar(CENTER, start, angle + 0.8),
            )
        )
    return Ink().fill(spikes)


DRAWINGS: dict[str, Callable[[], Ink]] = {"rays": rays}


def glyphs() -> Iterator[Glyph]:
    for name, draw in DRAWINGS.items():
        yield Glyph(name, draw().draw, 100 * MAGNIFIED, advance=0)
