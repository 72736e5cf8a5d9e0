"""The small print at the end of a zine."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ..model.labels import Words
from ..model.saved_rules import SavedRules
from ..views.imprint import imprint_for
from .language import Language


class Colophon(Struct, frozen=True):
    bylines: list[str]
    seeds: list[str]
    frozen: bool
    text: str


def bylines(rules_used: Iterable[tuple[str, SavedRules]], language: Language) -> list[str]:
    """Return one credit for each game, with every module that any block used. Each comes with its id.

    A variant or module that gives itself no name has its folder's, which is no credit and may be private.
    """
    games: dict[str, list[tuple[str, SavedRules]]] = {}
    for variant, rules in rules_used:
        games.setdefault(rules.name, []).append((variant, rules))
    lines = []
    for versions in games.values():
        variant, latest = versions[-1]
        modules = dict(latest.modules)
        for _, rules in versions:
            modules |= rules.modules
        named = {key: name for key, name in modules.items() if name != key}
        game = "" if latest.name == variant else latest.name
        byline = imprint_for(replace(latest, name=game, modules=named, words=Words())).byline.removeprefix(
            " + "
        )
        lines.append(byline.removesuffix(Words().unofficial) + language.words["unofficial"])
    return lines
