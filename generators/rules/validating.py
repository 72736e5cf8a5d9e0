"""Checking the merged rules as a whole, and reporting every fault with its file and line."""

import os
from typing import Any

from msgspec.structs import replace

from .. import validation
from ..errors import HackpressError, Location, Problem, mention, warn
from ..mechanics.compatibility import unknown_kinds
from ..model.rulebook import Rulebook, World
from . import checks
from .icons import gather_icons
from .idle_keys import idle_keys
from .label_checks import label_problems
from .layers import DEFAULT_VARIANT, Layer
from .making_checks import half_read_pools, pick_problems, rolled_tables
from .merge import MergedRules
from .resolve import terms_of, with_class_defaults
from .table_registry import TableRegistry


def split_off_world(data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    world = {key: data[key] for key in World.__struct_fields__ if key in data}
    return {key: value for key, value in data.items() if key not in world}, world


def _has_shared_text(merged: MergedRules, tables: TableRegistry, world: World) -> bool:
    """Return whether any of our creatures, items or traps are left, which name the six usual stats."""
    has_ours = any(merged.is_built_in(("creatures", key, "name")) for key in world.creatures)
    return has_ours or any(
        name in tables and not tables.has_users_file(name) for name in ("magic-items", "traps")
    )


def _in_line_order(problems: list[Problem]) -> list[Problem]:
    """Return each problem once, file by file and line by line. Those with no line come last in their file."""
    files = list(dict.fromkeys(os.fspath(each.outermost.file) for each in problems))
    return sorted(
        dict.fromkeys(problems),
        key=lambda each: (
            files.index(os.fspath(each.outermost.file)),
            each.outermost.line is None,
            each.outermost.line,
        ),
    )


def validate_merged(
    merged: MergedRules, tables: TableRegistry, layers: tuple[Layer, ...]
) -> tuple[Rulebook, World]:
    raw_rulebook, raw_world = split_off_world(merged.data)
    own = [layer for layer in layers if layer.own]
    if "stats" not in raw_rulebook and "tests" not in raw_rulebook:
        hint = f'Add extends = "{DEFAULT_VARIANT}" to a TOML file there, '
        hint += f"or use the folder with {mention('with')}."
        partial = Problem("this is not a whole variant.", hint, location=Location(own[0].folder))
        raise HackpressError(*([problem for layer in own for problem in layer.problems] or [partial]))
    rulebook = merged.validate(raw_rulebook, Rulebook)
    world = merged.validate(raw_world, World)
    notes: list[Problem] = []
    if rulebook is not None:
        rulebook = with_class_defaults(rulebook)
    if rulebook is not None and world is not None and own and (unknown := list(unknown_kinds(rulebook))):
        for problem in unknown:
            merged.report(problem)
    elif rulebook is not None and world is not None and own:
        for problem in (
            *checks.playability_problems(rulebook),
            *checks.reference_problems(
                rulebook, tables, has_shared_text=_has_shared_text(merged, tables, world)
            ),
            *checks.missing_term_problems(rulebook, merged.is_built_in),
            *label_problems(rulebook.words, terms_of(rulebook)),
            *checks.text_roll_problems(world, tables, merged.is_built_in),
        ):
            merged.report(problem)
        for problem in (
            *checks.homebrew_reference_problems(rulebook, world),
            *pick_problems(rulebook, tables),
        ):
            if not merged.is_built_in(problem.location.keys):
                merged.report(problem)
        for note in (*checks.never_positive_dice(world), *half_read_pools(rulebook)):
            notes.append(merged.source_of(note.location.keys).placed(note))
        for keys, reason in idle_keys(rulebook, world):
            if merged.is_set_by_user(keys) and merged.source_of(keys).path.suffix.lower() == ".toml":
                notes.append(
                    merged.source_of(keys).placed(
                        validation.problem_at(keys, f"this has no effect, as {reason}.")
                    )
                )
        rulebook = replace(rulebook, icons=gather_icons(merged, rulebook, world, tables, own))
    wanted = (
        [
            rulebook.making.backgrounds,
            *(rule.table for rule in rulebook.reference.values()),
            *(name for _, name in rolled_tables(rulebook)),
        ]
        if rulebook
        else []
    )
    problems = [problem for layer in layers for problem in layer.problems] + merged.problems
    if own:
        problems += tables.check_user_tables(wanted)
    if problems:
        raise HackpressError(*_in_line_order(problems))
    for note in _in_line_order(notes):
        warn(note)
    assert rulebook is not None and world is not None
    return rulebook, world
