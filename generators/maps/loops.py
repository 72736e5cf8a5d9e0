"""Corridors between rooms that are already joined some longer way round."""

from collections.abc import Iterator

from ..chance import Stream
from .plan import Square, moved
from .site import Doorway, Link, Site

LONGEST, BENDS = 13, 2


def add_loops(site: Site, count: int, stream: Stream) -> list[Link]:
    """Dig up to `count` more passages, the best first: straight, short and saving a long walk."""
    ways = [way for room in site.doorways for way in room if site.unused(way)]
    doorsteps = {(moved(way.square, way.step), (-way.step[0], -way.step[1])): way for way in ways}
    rated = []
    for way in ways:
        for end, corridor, bends in _routes(site, way, doorsteps, [], way.step, 0):
            if end.room > way.room and (saved := site.steps_between(way.room, end.room, 6)) > 1:
                score = saved - 0.12 * len(corridor) - 0.6 * bends + 2 * stream.random()
                for door in (way, end):
                    score += 0.6 * (door.off_center == 0) + (len(site.doors[door.room]) == 1)
                rated.append((score, Link(way, end, corridor)))
    dug: list[Link] = []
    for _, link in sorted(rated, key=lambda pair: -pair[0]):
        if len(dug) == count:
            break
        if _still_fits(site, link) and site.steps_between(*link.rooms, 3) > (2 if dug else 1):
            site.join(link)
            dug.append(link)
    return dug


def _routes(
    site: Site,
    start: Doorway,
    doorsteps: dict[tuple[Square, Square], Doorway],
    corridor: list[Square],
    step: Square,
    bends: int,
) -> Iterator[tuple[Doorway, list[Square], int]]:
    leg = 0
    while len(corridor) < LONGEST:
        square = moved(corridor[-1] if corridor else start.square, step)
        beside = () if corridor else (start.room,)
        corridor, leg = [*corridor, square], leg + 1
        end = doorsteps.get((square, step))
        if end and site.clear(square, end.room, *beside):
            yield end, corridor, bends
        if not site.clear(square, *beside):
            return
        if bends < BENDS and leg > 1:
            for turn in ((step[1], step[0]), (-step[1], -step[0])):
                yield from _routes(site, start, doorsteps, corridor, turn, bends + 1)


def _still_fits(site: Site, link: Link) -> bool:
    # Routes were found before any was dug, so only a newer corridor or door can be in the way.
    free = all(site.clear(square, *link.rooms) for square in link.corridor)
    return free and site.unused(link.start) and site.unused(link.end)
