"""Less work for WeasyPrint, with the same pages as the result. Both hold only for our own look."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from .faces import Face, Frame
from .runs import Paper

# Text is escaped, so a quote is always our own.
_PLACED = re.compile(r'<(article|div|h\d|i|p|section|span) class="([^"]*)"([^<>]*?) style="([^"]*)"')
_FOR_SCREENS = re.compile(r' (?:data-(?:entry|part|key)|aria-hidden)="[^"]*"')


def with_places_as_classes(html: str) -> str:
    """Return HTML that gives each place once, in a style sheet. Many share one, and parsing is slow.

    WeasyPrint also works out the styles within an element afresh if that has a `style` of its own.
    """
    places: dict[str, int] = {}

    def as_class(found: re.Match[str]) -> str:
        return f'<{found[1]} class="{found[2]} _{places.setdefault(found[4], len(places))}"{found[3]}'

    html = _PLACED.sub(as_class, _FOR_SCREENS.sub("", html))
    rules = "".join(f"._{number}{{{place}}}" for place, number in places.items())
    return f"<style>{rules}</style>{html}"


def with_common_frames_apart(papers: list[Paper]) -> tuple[list[Paper], tuple[tuple[int, ...], ...]]:
    """Move the common frames that several pages share to a page at the end, to be laid out only once.

    Return the pages, and for each that was added, the indexes of those that it is to be painted on.
    """
    groups: dict[str, list[int]] = defaultdict(list)
    for index, paper in enumerate(papers):
        if len(paper.slots) == 1 and (_common(face := paper.slots[0].face) or face.common_keys):
            groups[repr((_common(face), [face.about[key] for key in face.common_keys]))].append(index)
    shared = tuple(tuple(indexes) for indexes in groups.values() if len(indexes) > 1)
    papers = list(papers)
    for indexes in shared:
        (first,) = papers[indexes[0]].slots
        papers.append(replace(papers[indexes[0]], slots=[replace(first, face=_overlay(first.face))]))
        for index in indexes:
            (slot,) = papers[index].slots
            own = [frame for frame in slot.face.frames if not frame.common]
            face = replace(slot.face, frames=own, about=_emptied(slot.face.about, slot.face.common_keys))
            papers[index] = replace(papers[index], slots=[replace(slot, face=face)])
    return papers, shared


def _common(face: Face) -> list[Frame]:
    return [frame for frame in face.frames if frame.common]


def _emptied(about: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    return about | {key: type(about[key])() for key in keys}


def _overlay(face: Face) -> Face:
    if not face.common_keys:
        return replace(face, template="overlay", frames=_common(face), about={})
    others = face.about.keys() - set(face.common_keys)
    return replace(face, frames=_common(face), about=_emptied(face.about, others))
