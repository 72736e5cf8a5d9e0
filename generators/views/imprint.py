"""The small print: which game a page is for, and how to make it again."""

import shlex

from msgspec import Struct

from ..model.document import Document
from ..model.saved_rules import SavedRules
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


def imprint_for(rules: SavedRules, seed: str = "", command: str = "") -> Imprint:
    game, modules = shortened(rules.name, _LONGEST), tuple(rules.modules.values())
    whole_game, seed = shortened(" + ".join((game, *modules)), 3 * _LONGEST), shortened(seed, _LONGEST)
    byline = " · ".join(filter(None, (whole_game, shortened(rules.credit, 2 * _LONGEST), "unofficial")))
    command = command if len(command) < 5 * _LONGEST else ""
    origin = command or (seed and f"seed {seed}")
    return Imprint(
        game,
        modules,
        rules.credit,
        seed,
        command,
        rules.face.emblem,
        rules.face.style,
        whole_game,
        byline,
        origin,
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
