"""Text that knows which stretches of it show a part or a field, so that a screen can point at them."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

# As wide as the page number that takes its place once the pages are planned.
UNKNOWN_PAGE = "00"


class Span(NamedTuple):
    start: int
    end: int
    part: str  # As `reroll` takes it.
    key: str  # As `edit --set` takes it. Spaces part several.
    link: str = ""  # The anchor that it leads to.
    page_of: str = ""  # The anchor whose page number takes the place of its UNKNOWN_PAGE.


class MarkedText(str):
    """A string in every way. Its `spans` outlast only the functions below, and only HTML shows them."""

    spans: tuple[Span, ...]  # In order, with each before those within it.


def spans_of(text: str) -> tuple[Span, ...]:
    return text.spans if isinstance(text, MarkedText) else ()


def _with_spans(text: str, spans: Iterable[Span]) -> str:
    if not (kept := tuple(spans)):
        return text
    result = MarkedText(text)
    result.spans = kept
    return result


def marked(text: str, *, part: str = "", key: str = "", link: str = "", page_of: str = "") -> str:
    """Return the text, marked as showing this part and these keys, or as referring to an anchor."""
    if not text or not (part or key or link or page_of):
        return text
    return _with_spans(text, (Span(0, len(text), part, key, link, page_of), *spans_of(text)))


def joined(separator: str, texts: Iterable[str]) -> str:
    """Return the texts joined, with their marks."""
    texts, offset = list(texts), 0
    spans: list[Span] = []
    for text in texts:
        spans += [span._replace(start=span.start + offset, end=span.end + offset) for span in spans_of(text)]
        offset += len(text) + len(separator)
    return _with_spans(separator.join(texts), spans)


def excerpt(text: str, start: int, end: int) -> str:
    """Return text[start:end], with its marks."""
    spans = (
        span._replace(start=max(span.start, start) - start, end=min(span.end, end) - start)
        for span in spans_of(text)
    )
    return _with_spans(text[start:end], (span for span in spans if span.start < span.end))


def spliced(text: str, start: int, end: int, new: str) -> str:
    """Return the text with `new` in place of text[start:end]. Marks that held that stretch hold the new."""
    growth = len(new) - (end - start)

    def moved(place: int) -> int:
        return place + growth if place >= end else min(place, start)

    spans = [span._replace(start=moved(span.start), end=moved(span.end)) for span in spans_of(text)]
    spans += (span._replace(start=span.start + start, end=span.end + start) for span in spans_of(new))
    kept = sorted((span for span in spans if span.start < span.end), key=lambda span: span.start)
    return _with_spans(text[:start] + new + text[end:], kept)


def unmarked(text: str) -> str:
    return str.__str__(text)


def remarked(text: str, change: Callable[[Span], Span]) -> str:
    return _with_spans(text, map(change, spans_of(text)))


def reworded(old: str, new: str) -> str:
    """Return `new`, which is `old` but for its case or a full stop, with the marks of `old`."""
    return _with_spans(new, spans_of(old))


class Scope(NamedTuple):
    """Where a thing stands in its entry or document. The default suits a thing that is the entry."""

    path: str = ""  # Before each of its keys, as in "encounter.".
    parts: Collection[str] | None = None  # Those that can be rerolled there, if not all. "loot." is members.

    def at(self, *steps: object) -> "Scope":
        return self._replace(path=self.path + "".join(f"{step}." for step in steps))

    def key(self, *names: str) -> str:
        return " ".join(self.path + name for name in names)

    def filled(self, thing: object, *names: str) -> str:
        """Return the keys of those of a thing's fields that hold something."""
        return self.key(*(name for name in names if getattr(thing, name)))

    def part(self, name: str, member: str = "") -> str:
        head = f"{name}." if member else name
        return head + member if self.parts is None or head in self.parts else ""

    def text(self, text: str, name: str, part: str = "") -> str:
        """Return the text of one field, marked."""
        return marked(text, part=part and self.part(part), key=self.key(name))


ENTRY = Scope()
