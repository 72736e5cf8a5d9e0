"""The public functions, each with its signature and docstring."""

import inspect
import re
import typing
from collections.abc import Callable

import hackpress

from .markdown import code_list

# A function goes under the first heading whose pattern finds its name.
_GROUPS = {
    "Rules": "load_rules",
    "Rolling": "^roll_|blank_sheets|catalog",
    "Changing": "^add_|reroll|edit|drop|level_up",
    "Saving and printing": "^load|save|render",
    "Zines": "zine",
    "Fights": "threat",
}
_WIDTH = 100


def _type_name(annotation: object) -> str:
    """Return a type as it is written in code, and the same in every release of Python."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if not origin:
        return "None" if annotation is type(None) else getattr(annotation, "__name__", str(annotation))
    if origin.__name__.startswith("Union"):
        return " | ".join(map(_type_name, arguments))
    return f"{origin.__name__}[{', '.join(map(_type_name, arguments))}]"


def _entry(name: str, function: Callable[..., object]) -> str:
    signature, parameters = inspect.signature(function), []
    paragraphs = [inspect.getdoc(function) or ""]
    for each in signature.parameters.values():
        if each.kind is each.VAR_KEYWORD:
            parameters.append(f"**{each.name}")
            for keywords in typing.get_args(each.annotation):
                paragraphs.append(f"`**{each.name}` may be {code_list(keywords.__annotations__, 'and')}.")
            continue
        if each.kind is each.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        default = "" if each.default is each.empty else f" = {each.default!r}"
        parameters.append(f"{each.name}: {_type_name(each.annotation)}{default}")
    returns = _type_name(signature.return_annotation)
    code = f"def {name}({', '.join(parameters)}) -> {returns}"
    if len(code) > _WIDTH:
        code = "\n".join([f"def {name}(", *(f"    {each}," for each in parameters), f") -> {returns}"])
    return "\n\n".join([f"### `{name}`", *paragraphs, f"```text\n{code}\n```"])


def function_list() -> str:
    groups: dict[str, list[str]] = {heading: [] for heading in (*_GROUPS, "Other functions")}
    for name in hackpress.__all__:
        if inspect.isfunction(function := getattr(hackpress, name)):
            heading = next((each for each in _GROUPS if re.search(_GROUPS[each], name)), "Other functions")
            groups[heading].append(_entry(name, function))
    return "\n\n".join(
        "\n\n".join([f"## {heading}", *entries]) for heading, entries in groups.items() if entries
    )
