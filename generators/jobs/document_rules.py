"""Finding the rules that a saved document was rolled under."""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from msgspec.structs import replace

from ..errors import HackpressError, OptionError, Problem, mention
from ..model.document import Document
from ..rules import Rules, checks, load_rules
from ..rules.layers import built_in_ids, find_layer
from ..rules.loading import IdOrFolder

D = TypeVar("D", bound=Document)


def rules_of(
    document: Document,
    *,
    near: Path | None = None,
    variant: IdOrFolder | None = None,
    modules: Iterable[IdOrFolder] = (),
) -> Rules:
    """A folder that has moved is looked for `near` the file and here, or can be named anew."""
    given = list(modules)
    named = {Path(each).resolve().name for each in given}
    gone: list[Problem] = []

    def source(key: str, option: str) -> IdOrFolder:
        if key not in document.folders and key in built_in_ids(
            "variants" if option == "variant" else "modules"
        ):
            return key
        saved = document.folders.get(key, key)
        homes = [*([near, near.parent] if near else []), Path()]
        places = [Path(saved), *(home / PureWindowsPath(saved).name for home in homes)]
        if found := next((place for place in places if os.path.isdir(place)), None):
            return found
        cause = f"This needs the homebrew folder {saved}, which the file was rolled with and which is gone."
        hint = f"Put it back, or say where it is with {mention(option)} FOLDER, under the same name."
        gone.append(Problem(cause, hint))
        return key

    variant = source(document.variant, "variant") if variant is None else variant
    # A module that is named takes the place of the file's rival one.
    rivals = {rival for each in given for rival in find_layer("modules", each).about.conflicts}
    kept = [source(key, "with") for key in document.modules if key not in named | rivals]
    if gone:
        raise HackpressError(*gone)
    return load_rules(variant, [*kept, *given])


def check_same_game(document: Document, rules: Rules, name: str, hint: str) -> None:
    """Refuse rules of another game. A homebrew folder may have moved, and a new one may join."""
    has_moved = document.variant in document.folders and rules.variant in rules.folders
    changed_modules = (set(rules.modules) ^ set(document.modules)) - rules.folders.keys()
    if (rules.variant != document.variant and not has_moved) or changed_modules:
        game = " with ".join((document.variant, *document.modules))
        raise OptionError(f"{name} was rolled for {game}, and stays so.", hint=hint)


def rules_for_changing(document: Document, rules: Rules | None) -> Rules:
    """Return the rules under which a document is changed: those given, or else those that it names."""
    rules = rules or rules_of(document)
    check_same_game(document, rules, "The document", "Load the rules with that variant and those modules.")
    return _as_saved(document, rules)


def _as_saved(document: Document, rules: Rules) -> Rules:
    """What the file says of the rules wins, since that is what gets printed."""
    saved, now = document.rules, rules.rulebook
    if saved.stats.keys() != now.stats.keys():
        raise HackpressError(
            f"The file has the stats {', '.join(saved.stats)}, but the rules now have "
            f"{', '.join(now.stats)}. Make them the same, or roll anew."
        )
    numbers = ("tests", "combat", "health", "armor", "load", "advancing", "training", "foes", "words")
    whole = {name: getattr(saved, name) for name in numbers}
    by_id = {name: getattr(now, name) | getattr(saved, name) for name in ("classes", "specialties", "gear")}
    rulebook = replace(now, **whole, **by_id)
    if rulebook == now:
        return rules
    if problems := [
        *checks.playability_problems(rulebook),
        *checks.reference_problems(rulebook, rules.tables, resolved=True),
    ]:
        raise HackpressError(*(problem.under("rules").in_file("The saved file") for problem in problems))
    return dataclasses.replace(rules, rulebook=rulebook)


def with_rules(document: D, rules: Rules) -> D:
    """The saved rules stay as they are, but gain what the homebrew has gained, since new rolls may use it."""
    saved, now = document.rules, rules.saved
    sections = ("classes", "features", "specialties", "gear")
    grown = {name: getattr(now, name) | getattr(saved, name) for name in sections}
    # A folder that is named for the first time joins the file, which needs it from now on.
    joined = {
        key: name for key, name in now.modules.items() if key in rules.folders and key not in document.modules
    }
    return replace(
        document,
        modules=(*document.modules, *joined),
        rules=replace(saved, modules=saved.modules | joined, **grown),
        folders=document.folders | rules.folders,
    )
