"""The small print: which game a page is for, and how to make it again."""

from msgspec import Struct

from ..model.saved_rules import SavedRules
from .parts import shortened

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
