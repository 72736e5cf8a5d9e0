"""Checking parsed TOML or JSON against our types. msgspec judges; this finds every fault, not just one."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from .chance import DiceError, dice
from .chance.formula import filled, names_in
from .errors import KeyPath, Location, Problem, nearest, suggest

UNKNOWN_KEY = "unknown-key"  # The code of a problem.

_ANY_NUMBER = 7  # For the names in a formula, while its form is checked.
_MAX_KEYS_LISTED = 60
_MAX_INTEGER = 10**15
NonNegative = Annotated[int, Meta(ge=0, le=_MAX_INTEGER)]
Positive = Annotated[int, Meta(ge=1, le=_MAX_INTEGER)]
Signed = Annotated[int, Meta(ge=-_MAX_INTEGER, le=_MAX_INTEGER)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class DiceText(str):
    """Dice arithmetic, or a plain number."""

    pattern = ".*"
    example = "2d6+1"


class PoolText(DiceText):
    """Some dice of one size."""

    pattern = r"\d*[dD]\d+"
    example = "2d8"


class DieText(DiceText):
    pattern = r"1?[dD]\d+"
    example = "d8"


class Formula(DiceText):
    """Dice arithmetic that may name stats and the level."""

    example = "d6 + CON"


def _dice_problem(raw: object, kind: type[DiceText]) -> Problem | None:
    """Return why a value is not dice of this kind, or None if it is."""
    text = str(raw).strip()
    if type(raw) not in (str, int) or not re.fullmatch(kind.pattern, text):
        return Problem(f"{describe_value(raw)} is not the right kind of dice; write it like {kind.example}.")
    try:
        dice(filled(text, dict.fromkeys(names_in(text), _ANY_NUMBER)) if kind is Formula else text)
    except DiceError as error:
        return error.details[0]
    return None


def decode_dice(kind: type, raw: object) -> DiceText:
    assert issubclass(kind, DiceText)
    if problem := _dice_problem(raw, kind):
        raise ValueError(problem.cause)
    return kind(str(raw).strip())


def convert(raw: object, kind: Any) -> Any:
    return msgspec.convert(raw, kind, dec_hook=decode_dice)


def to_builtins(value: object) -> Any:
    """Return our structs as dicts, lists, strings and numbers."""
    return msgspec.to_builtins(value, enc_hook=str)


def describe_value(raw: object) -> str:
    text = {dict: "a table of keys", list: "a list", type(None): "null"}.get(type(raw)) or repr(raw)
    return text if len(text) < 50 else text[:46] + "..."


@cache
def fields_of(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def default_of(field: msgspec.structs.FieldInfo) -> Any:
    return field.default_factory() if field.default is msgspec.NODEFAULT else field.default


def unwrap_type(kind: Any) -> Any:
    """Return a type without its constraints or its `| None`."""
    if get_origin(kind) is Annotated:
        return unwrap_type(get_args(kind)[0])
    members = [member for member in get_args(kind) if member is not type(None)]
    is_union = get_origin(kind) in (Union, type(int | None))
    return unwrap_type(members[0]) if is_union and len(members) == 1 else kind


def is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _form_written(raw: object, kind: Any) -> Any:
    """Of a type that is text or else a struct, return the struct if that is how the value is written."""
    members = get_args(kind)
    is_either = (
        len(members) == 2 and members[0] is str and is_struct(members[1]) and get_origin(kind) is not dict
    )
    return members[1] if is_either and isinstance(raw, dict) else kind


def typed_children(raw: object, kind: Any) -> Iterator[tuple[str | int, object, Any]]:
    """Yield the key, value and type of each child of a raw value that its type has a place for."""
    kind = unwrap_type(_form_written(raw, kind))
    if is_struct(kind) and isinstance(raw, dict):
        fields = fields_of(kind)
        yield from ((key, value, fields[key].type) for key, value in raw.items() if key in fields)
    elif get_origin(kind) is dict and isinstance(raw, dict):
        yield from ((key, value, get_args(kind)[1]) for key, value in raw.items())
    elif get_origin(kind) is tuple and isinstance(raw, list):
        yield from ((index, value, get_args(kind)[0]) for index, value in enumerate(raw))


def problem_at(keys: KeyPath, cause: str, hint: str = "", *, names: tuple[str, ...] = ()) -> Problem:
    """Return a problem with the value at a key path, in a file that is not known yet."""
    return Problem(cause, hint, location=Location(keys=keys), names=names)


def missing_key(keys: KeyPath, name: str) -> Problem:
    return problem_at(keys, f"'{name}' is missing.", "Add it.", names=(name,))


def unknown_name(keys: KeyPath, what: str, name: str, known: Iterable[str]) -> Problem:
    return problem_at(keys, f"there is no {what} '{name}'.", suggest(name, known), names=(name,))


def unknown_names(
    keys: KeyPath, what: str, names: Iterable[str], known: Collection[str]
) -> Iterator[Problem]:
    return (unknown_name(keys, what, name, known) for name in names if name and name not in known)


def find_problems(raw: object, kind: Any, keys: KeyPath = ()) -> list[Problem]:
    """Return every way in which a parsed value does not fit a type."""
    kind = _form_written(raw, kind)
    try:
        convert(raw, kind)
        return []
    except msgspec.ValidationError as error:
        failure = error
    found = [
        problem
        for key, value, child_type in typed_children(raw, kind)
        for problem in find_problems(value, child_type, (*keys, key))
    ]
    if is_struct(unwrap_type(kind)) and isinstance(raw, dict):
        found += _key_problems(raw, unwrap_type(kind), keys)
    return found or [problem_at(keys, *_why_invalid(raw, kind, failure))]


def _valid_keys(key: str, known: list[str]) -> str:
    near = nearest(key, known)
    end = ", ..." if len(known) > _MAX_KEYS_LISTED else "."
    listed = f"Choose from: {', '.join(known[:_MAX_KEYS_LISTED])}{end}"
    return f"Did you mean '{near}'? {listed}" if near else listed


def _key_problems(raw: dict[str, object], kind: type[Struct], keys: KeyPath) -> Iterator[Problem]:
    fields = {key: field for key, field in fields_of(kind).items() if not key.startswith("$")}
    for key in raw:
        if key not in fields_of(kind) and key != kind.__struct_config__.tag_field:
            location = Location(keys=(*keys, key))
            yield Problem("unknown key.", _valid_keys(key, list(fields)), location=location, code=UNKNOWN_KEY)
    for key, field in fields.items():
        if field.required and key not in raw:
            yield missing_key(keys, key)


# For each of msgspec's types: the Python types that TOML and JSON give it, and what users call it.
_EXPECTED: dict[type, tuple[tuple[type, ...], str]] = {
    inspect.IntType: ((int,), "a whole number"),
    inspect.FloatType: ((int, float), "a number"),
    inspect.StrType: ((str,), "text in quotes"),
    inspect.BoolType: ((bool,), "true or false"),
    inspect.VarTupleType: ((list, tuple), "a list in [brackets]"),
    inspect.TupleType: ((list, tuple), "a list in [brackets]"),
    inspect.DictType: ((dict,), "a table of keys"),
    inspect.StructType: ((dict,), "a table of keys"),
}


def _why_invalid(raw: Any, kind: Any, failure: msgspec.ValidationError) -> tuple[str, str]:
    """Return the cause and hint for a value that is wrong in itself, and not in one of its children."""
    value = describe_value(raw)
    wanted = inspect.type_info(kind)
    if isinstance(wanted, inspect.UnionType):
        wanted = next(each for each in wanted.types if not isinstance(each, inspect.NoneType))
    if isinstance(wanted, inspect.LiteralType):
        return f"{value} is not allowed.", suggest(str(raw), map(str, get_args(unwrap_type(kind))))
    if isinstance(wanted, inspect.CustomType) and (problem := _dice_problem(raw, wanted.cls)):
        return problem.cause, problem.hint
    if type(wanted) not in _EXPECTED:
        return f"{failure}.", ""
    python_types, words = _EXPECTED[type(wanted)]
    if type(raw) not in python_types:
        return f"this must be {words}, not {value}.", ""
    if isinstance(wanted, inspect.IntType | inspect.FloatType):
        if wanted.ge is not None and not raw >= wanted.ge:
            return f"{value} is below the least allowed, {wanted.ge}.", ""
        if wanted.le is not None and raw > wanted.le:
            return f"{value} is above the most allowed, {wanted.le}.", ""
    elif isinstance(wanted, inspect.TupleType):
        return f"it needs {len(wanted.item_types)} entries, and has {len(raw)}.", ""
    elif not raw:
        return "it is empty.", "Give it a value."
    elif (max_length := getattr(wanted, "max_length", None)) and len(raw) > max_length:
        return f"it has {len(raw):,} entries, and {max_length} is the most allowed.", ""
    elif (min_length := getattr(wanted, "min_length", None)) and len(raw) < min_length:
        return f"it needs {min_length} entries, and has {len(raw)}.", ""
    return f"{failure}.", ""
