"""Corridors between rooms that are already joined some longer way round."""

from collections.abc import Iterator

from ..chance import Stream
from .plan import Square, moved, opposite, perpendiculars
from .site import Doorway, Link, Site

_MAX_LENGTH = 13
_MAX_BENDS = 2


def add_loops(site: Site, count: int, stream: Stream) -> list[Link]:
    """Dig and return up to `count` more passages, the best first: straight, short and saving a long walk."""
    free = [doorway for doorways in site.doorways for doorway in doorways if site.is_free(doorway)]
    doorsteps = {(moved(doorway.square, doorway.step), opposite(doorway.step)): doorway for doorway in free}
    scored = []
    for start in free:
        for end, corridor, bends in _routes(site, start, doorsteps, [], start.step, 0):
            if end.room <= start.room:
                continue
            detour = site.passages_between(start.room, end.room, 6)
            if detour > 1:
                score = detour - 0.06 * len(corridor) - 0.4 * bends + 2 * stream.random()
                score += _doorway_score(site, start)
                score += _doorway_score(site, end)
                scored.append((score, Link(start, end, corridor)))
    dug: list[Link] = []
    for _, link in sorted(scored, key=lambda pair: -pair[0]):
        if len(dug) == count:
            break
        if _still_fits(site, link) and site.passages_between(*link.rooms, 3) > (2 if dug else 1):
            site.add_link(link)
            dug.append(link)
    return dug


def _doorway_score(site: Site, doorway: Doorway) -> float:
    """Return a bonus for the middle of a wall, and for a room that is a dead end."""
    score = 0.2 if doorway.off_center == 0 else 0
    if len(site.doors[doorway.room]) == 1:
        score += 1
    return score


def _routes(
    site: Site,
    start: Doorway,
    doorsteps: dict[tuple[Square, Square], Doorway],
    corridor: list[Square],
    step: Square,
    bends: int,
) -> Iterator[tuple[Doorway, list[Square], int]]:
    """Yield each way to finish a corridor: the doorway that it reaches, its squares and its bends.

    `doorsteps` has each doorway by the square outside it and the step into it.
    """
    leg_length = 0
    while len(corridor) < _MAX_LENGTH:
        square = moved(corridor[-1] if corridor else start.square, step)
        may_touch = () if corridor else (start.room,)
        corridor = [*corridor, square]
        leg_length += 1
        end = doorsteps.get((square, step))
        if end and site.is_clear(square, end.room, *may_touch):
            yield end, corridor, bends
        if not site.is_clear(square, *may_touch):
            return
        if bends < _MAX_BENDS and leg_length > 1:
            for turn in perpendiculars(step):
                yield from _routes(site, start, doorsteps, corridor, turn, bends + 1)


def _still_fits(site: Site, link: Link) -> bool:
    # Routes were found before any was dug, so only a newer corridor or door can be in the way.
    clear = all(site.is_clear(square, *link.rooms) for square in link.corridor)
    return clear and site.is_free(link.start) and site.is_free(link.end)
