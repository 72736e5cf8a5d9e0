"""The small print: which game a page is for, and how to make it again."""

import shlex

from msgspec import Struct

from ..results.document import Document
from ..rules.book import Book
from ..version import VERSION
from .parts import shortened

# Options that change what is rolled, and that a command line can repeat without another file.
_ROLLING = ("count", "level", "name", "habitat", "creature", "rooms")
_LONGEST = 70


class Imprint(Struct, frozen=True):
    game: str
    modules: tuple[str, ...]
    credit: str
    seed: str
    command: str  # Empty unless it gives this very roll again.
    emblem: str
    style: str
    rules: str  # The game and its modules.
    byline: str
    origin: str  # The command, or else the seed.


def stage(book: Book, level: int) -> str:
    return f"adventure {level}" if book.advancing.kind == "adventures" else f"level {level}"


def imprint_for(book: Book, seed: str = "", command: str = "") -> Imprint:
    game, modules = shortened(book.name, _LONGEST), tuple(book.modules.values())
    rules, seed = shortened(" + ".join((game, *modules)), 3 * _LONGEST), shortened(seed, _LONGEST)
    byline = " · ".join(filter(None, (rules, shortened(book.credit, 2 * _LONGEST), "unofficial")))
    command = command if len(command) < 5 * _LONGEST else ""
    origin = command or (seed and f"seed {seed}")
    return Imprint(
        game, modules, book.credit, seed, command, book.face.emblem, book.face.style, rules, byline, origin
    )


def imprint_of(document: Document) -> Imprint:
    return imprint_for(document.rules, "" if document.options.blank else document.seed, _command(document))


def _command(document: Document) -> str:
    options = document.options
    needs_files = document.folders or options.table or options.party
    if needs_files or options.blank or document.version != VERSION or not document.is_untouched():
        return ""
    pairs = [("variant", document.variant), *(("with", module) for module in document.modules)]
    pairs += [(name, str(value)) for name in _ROLLING if (value := getattr(options, name)) is not None]
    pairs += [("class", name) for name in options.classes]
    pairs += [("stats", ",".join(map(str, options.stats)))] * bool(options.stats)
    words = [word for name, value in (*pairs, ("seed", document.seed)) for word in (f"--{name}", value)]
    return shlex.join(["hackpress", document.command, *words])
