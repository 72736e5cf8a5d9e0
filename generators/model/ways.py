"""The way from one hex to another, in words."""

from ..maps import hexes
from ..slots import fill
from .labels import Words


def way_to(words: Words, start: str, end: str) -> str:
    """Return the distance and direction from one hex to another, as in "12 miles northeast"."""
    miles = hexes.distance(start, end) * hexes.MILES_PER_HEX
    return fill(words.way, miles=miles, bearing=getattr(words, hexes.bearing(start, end)).lower())
