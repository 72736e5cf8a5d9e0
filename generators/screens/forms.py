"""Forms made of the options in the registry, and what was typed in them as a request."""

import contextlib
import dataclasses
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import HackpressError, OptionError, Problem, mention, name_options
from ..kinds import Option, all_commands
from ..rolling.seeds import valid_text
from ..rules import Rules
from ..words import upper_first

_DEFAULT = re.compile(r"\s*\[default: (.*?)\]")
_FLAG = re.compile(r"--([a-z][a-z-]+)")
_CONTROLS = {bool: "check", int: "number", float: "number", str: "text"}
_MAX_IN_A_MENU = 30
_OTHER_LABELS = {"index": "Number", "set": "Edit", "output": "File"}


def label_of(spelling: str) -> str:
    """Return what a form calls the option that a command line spells so."""
    options = (option for command in all_commands().values() for option in command.options)
    labels = (option.label for option in options if option.spelling == spelling and option.label)
    return next(labels, _OTHER_LABELS.get(spelling) or upper_first(spelling.replace("-", " ")))


def form_fields(
    options: Iterable[Option], rules: Rules | None = None, files: Mapping[str, Sequence[str]] | None = None
) -> list[dict[str, Any]]:
    """Return the fields that static/forms.js draws. `files` has the folder's files for each `reads`."""
    return [_field(option, rules, files or {}) for option in options]


def _field(option: Option, rules: Rules | None, files: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    default = _DEFAULT.search(option.help)
    text = (
        _DEFAULT.sub("", option.help if option.form_help is None else option.form_help)
        .replace("Repeatable.", "")
        .replace("`", "")
        .strip()
    )
    offered = list(dict.fromkeys(option.offers(rules))) if option.offers and rules else []
    is_short_list = 0 < len(offered) <= _MAX_IN_A_MENU and not option.repeatable
    has_choices = bool(option.choices or option.reads or is_short_list)
    label = option.label or upper_first(option.spelling.replace("-", " "))
    return {
        "name": option.name,
        "spelling": option.spelling,
        "label": label,
        "help": "" if text == f"{label}." else _labelled(text),
        "default": _labelled(default[1].partition(", ")[0]) if default else "",
        "control": "select" if has_choices else _CONTROLS[option.type],
        "choices": list(option.choices or files.get(option.reads or "") or offered),
        "repeatable": option.repeatable,
        "required": option.required,
        "main": option.main or option.required,
    }


def _labelled(text: str) -> str:
    return name_options(_FLAG.sub(lambda flag: mention(flag[1]), text), lambda name: f"“{label_of(name)}”")


def read_form(options: Iterable[Option], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of these options as a command line would give them. An empty field is left out."""
    given, problems = {}, list[Problem]()
    for option in options:
        raw = values.get(option.name)
        typed = [each for each in (raw if isinstance(raw, list) else [raw]) if not _is_empty(each)]
        try:
            if option.required and not typed:
                raise OptionError(f"{mention(option.spelling)} needs a value.")
            if len(typed) > 1 and not option.repeatable:
                raise OptionError(f"{mention(option.spelling)} takes one value.")
            if read := tuple(_read(option, each) for each in typed):
                given[option.name] = read if option.repeatable else read[0]
        except OptionError as error:
            problems += error.details
    if problems:
        raise OptionError(*problems)
    return given


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _read(option: Option, value: object) -> Any:
    name = mention(option.spelling)
    if option.type is bool:
        return value is True
    text = valid_text(name, str(value)).strip()
    if option.choices and text not in option.choices:
        raise OptionError(
            f"{name} can't be '{text[:60]}'.", hint=f"Choose from: {', '.join(option.choices)}."
        )
    try:
        return option.type(text.replace("−", "-") if option.type is not str else text)
    except ValueError:
        wanted = "a whole number" if option.type is int else "a number, such as 1.5"
        raise OptionError(f"{name} takes {wanted}; not '{text[:60]}'.") from None


@contextlib.contextmanager
def blaming(options: Iterable[Option], given: Mapping[str, Any]) -> Iterator[None]:
    """Tie a problem with an unknown name or a bad file to the option in which that was typed."""
    try:
        yield
    except HackpressError as error:
        typed = {
            spelled: option.spelling
            for option in options
            if option.type is str
            for value in (given.get(option.name) or () if option.repeatable else [given.get(option.name, "")])
            for spelled in (
                value,
                *re.split("[:#]", str(value)),
                os.path.realpath(value) if option.reads and value else "",
            )
            if spelled
        }

        def blamed(problem: Problem) -> Problem:
            suspects = (typed.get(each) for each in (*problem.names, str(problem.outermost.file)))
            return dataclasses.replace(problem, blamed=next(filter(None, suspects), ""))

        raise HackpressError(*map(blamed, error.details)) from None


def form_values(options: Iterable[Option], saved: Mapping[str, Any]) -> dict[str, Any]:
    """Return a document's saved options as they stand in a form. Those that name a file are not saved so."""
    values = {}
    for option in options:
        if (value := saved.get(option.name)) is not None and option.reads in (None, "table"):
            is_typed_list = isinstance(value, tuple | list) and not option.repeatable
            values[option.name] = ",".join(map(str, value)) if is_typed_list else value
    return values
