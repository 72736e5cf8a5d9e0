"""Finding the rules that a saved document was rolled under."""

import dataclasses
import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from msgspec.structs import replace

from ..errors import HackpressError, Location, OptionError, Problem, mention, warn
from ..kinds import kind_of
from ..model.document import Document
from ..rules import Rules, checks, load_rules
from ..rules.layers import built_in_ids, find_layer
from ..rules.loading import IdOrFolder, stat_order

D = TypeVar("D", bound=Document)


def load_document_rules(
    document: Document,
    *,
    near: Path | None = None,
    variant: IdOrFolder | None = None,
    modules: Iterable[IdOrFolder] = (),
) -> Rules:
    """Return the rules that a document names.

    A folder that has moved is looked for `near` the file and in the working folder, or can be named anew.
    """
    given_modules = list(modules)
    given_names = {Path(module).resolve().name for module in given_modules}
    problems: list[Problem] = []

    def find_saved_layer(kind: str, key: str, option: str) -> IdOrFolder:
        if key not in document.folders and key in built_in_ids(kind):
            return key
        saved_path = document.folders.get(key, key)
        if folder := find_folder(saved_path, near):
            return folder
        cause = (
            f"This needs the homebrew folder {saved_path}, which the file was rolled with and which is gone."
        )
        hint = f"Put it back, or say where it is with {mention(option)} FOLDER, under the same name."
        problems.append(Problem(cause, hint))
        return key

    if variant is None:
        variant = find_saved_layer("variants", document.variant, "variant")
    # A module that is named takes the place of the file's one that it conflicts with.
    conflicting = {key for module in given_modules for key in find_layer("modules", module).info.conflicts}
    replaced = given_names | conflicting
    saved_modules = [
        find_saved_layer("modules", key, "with") for key in document.modules if key not in replaced
    ]
    if problems:
        raise HackpressError(*problems)
    return load_rules(variant, [*saved_modules, *given_modules])


def find_folder(saved_path: str, near: Path | None) -> Path | None:
    """Return the folder at its saved path, or else one of the same name `near` or in the working folder."""
    parents = [near, near.parent, Path()] if near else [Path()]
    candidates = [Path(saved_path), *(parent / PureWindowsPath(saved_path).name for parent in parents)]
    return next((folder for folder in candidates if os.path.isdir(folder)), None)


def with_stats_in_order(document: D, near: Path) -> D:
    """Return the document with its stats in its variant's order, which sorting JSON's keys loses."""
    variant, *modules = (
        find_folder(document.folders[key], near) if key in document.folders else key
        for key in (document.variant, *document.modules)
    )
    try:
        order = stat_order(variant, filter(None, modules)) if variant else []
    except HackpressError:
        return document  # A saved file opens without its rules' folders.
    stats = document.rules.stats
    in_order = {stat: stats[stat] for stat in order if stat in stats} | stats
    if list(in_order) == list(stats) or not stats.keys() <= set(order):
        return document
    return replace(document, rules=replace(document.rules, stats=in_order))


def check_same_game(document: Document, rules: Rules, name: str, hint: str) -> None:
    """Refuse rules of another game. A homebrew folder may have moved, and a new one may join."""
    has_moved = document.variant in document.folders and rules.variant in rules.folders
    changed_modules = (set(rules.modules) ^ set(document.modules)) - rules.folders.keys()
    if (rules.variant != document.variant and not has_moved) or changed_modules:
        game = " with ".join((document.variant, *document.modules))
        raise OptionError(f"{name} was rolled for {game}, and stays so.", hint=hint)


def rules_for_changing(document: Document, rules: Rules | None) -> Rules:
    """Return the rules under which a document is changed: those given, or else those that it names."""
    rules = rules or load_document_rules(document)
    check_same_game(document, rules, "The document", "Load the rules with that variant and those modules.")
    return _overlay_saved_rules(document, rules).in_tone(document.options.get("tone"))


def _overlay_saved_rules(document: Document, rules: Rules) -> Rules:
    """Return the rules with the file's own laid over them, since the file's are what gets printed."""
    saved, current = document.rules, rules.rulebook
    if saved.stats.keys() != current.stats.keys():
        raise HackpressError(
            f"The file has the stats {', '.join(saved.stats)}, but the rules now have "
            f"{', '.join(current.stats)}.",
            hint="Make them the same, or roll anew.",
        )
    whole_sections = (
        "tests",
        "combat",
        "health",
        "armor",
        "load",
        "advancing",
        "training",
        "foes",
        "words",
        "everyone",
        "values",
    )
    replaced = {name: getattr(saved, name) for name in whole_sections}
    merged = {
        name: getattr(current, name) | getattr(saved, name) for name in ("classes", "specialties", "gear")
    }
    # A saved file does not say which stats a player may favor.
    for key, each in current.classes.items():
        if not merged["classes"][key].may_favor and merged["classes"][key].favored == each.favored:
            merged["classes"][key] = replace(merged["classes"][key], may_favor=each.may_favor)
    rulebook = replace(current, **replaced, **merged)
    if rulebook == current:
        return rules
    problems = [
        *checks.playability_problems(rulebook),
        *checks.reference_problems(rulebook, rules.tables, resolved=True),
    ]
    if problems:
        raise HackpressError(*(problem.under("rules").in_file("The saved file") for problem in problems))
    return dataclasses.replace(rules, rulebook=rulebook)


def with_new_homebrew(document: D, rules: Rules) -> D:
    """Return the document with what its homebrew has gained added to its rules, since new rolls may use it.

    What the saved rules already have stays as it is.
    """
    saved, current = document.rules, rules.saved
    sections = ("classes", "features", "specialties", "gear")
    merged = {name: getattr(current, name) | getattr(saved, name) for name in sections}
    # A folder that is named for the first time joins the file, which needs it from now on.
    new_modules = {
        key: name
        for key, name in current.modules.items()
        if key in rules.folders and key not in document.modules
    }
    return replace(
        document,
        modules=(*document.modules, *new_modules),
        rules=replace(
            saved, modules=saved.modules | new_modules, icons=saved.icons.over(current.icons), **merged
        ),
        folders=document.folders | rules.folders,
    )


def completed(document: D, source: Location, load: Callable[[], Rules]) -> D:
    """Return a loaded document with what the rules say of anything that was typed into its file."""

    @cache
    def find_rules() -> Rules | None:
        try:
            return _overlay_saved_rules(document, load())
        except HackpressError as error:
            cause = "what was typed into this file is printed as it stands, since its rules can't be loaded."
            warn(cause, hint=error.details[0].cause, at=source)
            return None

    return kind_of(document).completed(document, find_rules)
