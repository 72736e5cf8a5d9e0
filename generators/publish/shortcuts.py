"""Less work for WeasyPrint, with the same pages as the result. Both hold only for our own look."""

import re
from collections import defaultdict

from msgspec.structs import replace

from .faces import Face, Frame
from .runs import Paper, Slot

# Text is escaped, so a quote is always our own.
_PLACED = re.compile(r' class="([^"]*)"([^<>]*?) style="(left:[^"]*)"')
_FOR_SCREENS = re.compile(r' (?:data-(?:entry|part|key)|aria-hidden)="[^"]*"')


def with_places_as_classes(html: str) -> str:
    """Return HTML that gives each place once, in a style sheet. Many share one, and parsing is slow."""
    places: dict[str, int] = {}

    def as_class(found: re.Match[str]) -> str:
        return f' class="{found[1]} _{places.setdefault(found[3], len(places))}"{found[2]}'

    html = _PLACED.sub(as_class, _FOR_SCREENS.sub("", html))
    rules = "".join(f"._{number}{{{place}}}" for place, number in places.items())
    return f"<style>{rules}</style>{html}"


def with_common_frames_apart(papers: list[Paper]) -> tuple[list[Paper], tuple[tuple[int, ...], ...]]:
    """Move the common frames that several pages share to a page at the end, to be laid out only once.

    Return the pages, and for each that was added, the indexes of those that it is to be painted on.
    """
    groups: dict[str, list[int]] = defaultdict(list)
    for index, paper in enumerate(papers):
        if len(paper.slots) == 1 and (frames := _common(paper.slots[0].face)):
            groups[repr(frames)].append(index)
    shared = tuple(tuple(indexes) for indexes in groups.values() if len(indexes) > 1)
    papers = list(papers)
    for indexes in shared:
        face = papers[indexes[0]].slots[0].face
        overlay = replace(face, template="overlay", frames=_common(face), about={})
        papers.append(replace(papers[indexes[0]], slots=[Slot(overlay)]))
        for index in indexes:
            face = papers[index].slots[0].face
            own = [frame for frame in face.frames if not frame.common]
            papers[index] = replace(papers[index], slots=[Slot(replace(face, frames=own))])
    return papers, shared


def _common(face: Face) -> list[Frame]:
    return [frame for frame in face.frames if frame.common]
