"""The small print: which game a page is for, and how to make it again."""

from msgspec import Struct
from msgspec.structs import replace

from ..art import glyphs
from ..model.labels import Words
from ..model.saved_rules import SavedRules
from ..slots import fill
from .parts import join_nonempty, shortened
from .sheet_look import look_of

_MAX_NAME_LENGTH = 70
_MAX_CREDIT_LENGTH = 140
_MAX_RULES_LENGTH = 210
_MAX_COMMAND_LENGTH = 349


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
    words: Words
    art: bool = True  # Whether pictures and drawn frames are printed.
    icon_credit: str = ""  # For the foot of a print that has icons.
    ornament: str = ""  # The drawing that follows the game's headings.


def with_art(imprint: Imprint, rules: SavedRules, art: bool) -> Imprint:
    """Return the imprint of a print with or without pictures."""
    credit = f"{rules.words.icons}: {glyphs.CREDIT}" if art and glyphs.letters("icons") else ""
    return replace(imprint, art=art, icon_credit=credit)


def imprint_for(rules: SavedRules, seed: str = "", command: str = "") -> Imprint:
    game = shortened(rules.name, _MAX_NAME_LENGTH)
    modules = tuple(rules.modules.values())
    game_and_modules = shortened(" + ".join((game, *modules)), _MAX_RULES_LENGTH)
    seed = shortened(seed, _MAX_NAME_LENGTH)
    if len(command) > _MAX_COMMAND_LENGTH:
        command = ""
    return Imprint(
        game=game,
        modules=modules,
        credit=rules.credit,
        seed=seed,
        command=command,
        emblem=rules.face.emblem,
        style=rules.face.style,
        rules=game_and_modules,
        byline=join_nonempty(
            " · ", game_and_modules, shortened(rules.credit, _MAX_CREDIT_LENGTH), rules.words.unofficial
        ),
        origin=command or (fill(rules.words.seed, seed=seed) if seed else ""),
        words=rules.words,
        ornament=look_of(rules).rule,
    )
