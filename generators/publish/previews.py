"""Runs of faces as separate pages of HTML. What has not changed is neither planned nor rendered again."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import blake2b
from itertools import count
from typing import Generic, NamedTuple, TypeVar

import msgspec
from markupsafe import escape
from msgspec.structs import asdict, replace

from ..views.imprint import Imprint
from ..views.marking import MarkedText
from . import fonts
from .art import warn_of_missing_icons
from .faces import Face
from .jinja import Templates
from .left_out import warn_of_left_out
from .runs import PageRun, Paper

T = TypeVar("T")

_MAX_KEPT = 400  # Of plans, and of pages.
_ORIGIN = secrets.token_hex(16)  # Stands for the origin, and is in no text of a user's.


class Page(NamedTuple):
    """One side of a sheet of paper, or of a card. Lengths are mm."""

    key: str  # A digest of the HTML.
    html: str
    width: float
    height: float
    chapter: str = ""  # The title of the one that starts here, in a booklet.


class _Rendered(NamedTuple):
    page: Page
    letters: frozenset[str]  # Those beyond ASCII.


class _Recent(Generic[T]):
    """The results that were last asked for. Any thread may ask."""

    def __init__(self) -> None:
        self._results: OrderedDict[str, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
                return self._results[key]
        result = make()
        with self._lock:
            self._results[key] = result
        return result

    def trim(self, in_use: int) -> None:
        """Forget the oldest. A document too long for the usual room keeps its own."""
        with self._lock:
            while len(self._results) > max(_MAX_KEPT, in_use):
                self._results.popitem(last=False)


def _encodable(value: object) -> object:
    return (str(value), value.spans) if isinstance(value, MarkedText) else str(value)


def digest(*facts: object) -> str:
    return blake2b(msgspec.json.encode(facts, enc_hook=_encodable), digest_size=10).hexdigest()


class PageCache:
    def __init__(self) -> None:
        self._plans: _Recent[list[Face]] = _Recent()
        self._pages: _Recent[_Rendered] = _Recent()

    def pages(
        self,
        runs: Sequence[PageRun],
        game: str,
        templates: Templates,
        *,
        title: str,
        imprint: Imprint,
        fillable: bool,
    ) -> list[Page]:
        """Return the pages. `game` is a digest of what all units share: the rules and the print settings."""
        rendered, left_out, units = [], [], count()
        version = templates.version()
        # Our own pages get their origin last, so that they outlast the first change, which rewords it.
        shown = imprint if version else replace(imprint, command="", origin=_ORIGIN)
        data = {"for_pdf": False, "title": title if version else "", "imprint": shown, "fillable": fillable}
        data["words"] = asdict(imprint.words)
        shared = digest(version, data)
        for run in runs:
            faces = []
            for planned in run.preview_plans(lambda facts, plan: self._plans.get(digest(game, facts), plan)):
                unit = next(units)
                # Our templates need a face's unit only to name its fields.
                faces += [replace(face, unit=unit) for face in planned] if fillable or version else planned
            left_out += [face.left_out for face in faces if face.left_out]
            rendered += [
                self._pages.get(digest(shared, paper), partial(_render, templates, paper, data))
                for paper in run.preview_papers(faces)
            ]
        self._plans.trim(next(units))
        self._pages.trim(len(rendered))
        letters = {letter for each in rendered for letter in each.letters}
        fonts.warn_of_missing_letters(letters | set(imprint.origin))
        warn_of_missing_icons(letters)
        warn_of_left_out(left_out)
        return [_with_origin(each.page, imprint.origin) for each in rendered]


def _with_origin(page: Page, origin: str) -> Page:
    if _ORIGIN not in page.html:
        return page
    html = page.html.replace(_ORIGIN, escape(origin))
    return page._replace(key=digest(html), html=html)


def _render(templates: Templates, paper: Paper, data: dict[str, object]) -> _Rendered:
    html = templates.marked_html("papers.html.j2", papers=[paper], **data).strip()
    letters = frozenset(letter for letter in set(html) if not letter.isascii())
    chapter = str(paper.slots[0].face.about.get("chapter", "")) if paper.slots else ""
    return _Rendered(Page(digest(html), html, paper.width, paper.height, chapter), letters)
