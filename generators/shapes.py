"""Checking parsed TOML or JSON against our types. msgspec judges; this finds every fault, not just one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from .chance import DiceError, dice
from .errors import suggest

Place = tuple[str | int, ...]
Problem = tuple[Place, str]

_LARGEST = 10**15
Whole = Annotated[int, Meta(ge=0, le=_LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=_LARGEST)]
Signed = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Roll(str):
    """Dice arithmetic, or a plain number."""

    pattern = ".*"
    example = "2d6+1"


class Pool(Roll):
    """Some dice of one size."""

    pattern = r"\d*[dD]\d+"
    example = "2d8"


class Die(Roll):
    pattern = r"1?[dD]\d+"
    example = "d8"


def decode_roll(kind: type, raw: object) -> Roll:
    assert issubclass(kind, Roll)
    text = str(raw).strip()
    if type(raw) not in (str, int) or not re.fullmatch(kind.pattern, text):
        raise ValueError(f"{shown(raw)} is not the right kind of dice; write it like {kind.example}")
    try:
        dice(text)
    except DiceError as error:
        raise ValueError(str(error).rstrip(".")) from None
    return kind(text)


def convert(raw: object, kind: Any) -> Any:
    return msgspec.convert(raw, kind, dec_hook=decode_roll)


def plain(value: object) -> Any:
    """Our structs as dicts, lists, strings and numbers."""
    return msgspec.to_builtins(value, enc_hook=str)


def shown(raw: object) -> str:
    text = {dict: "a table of keys", list: "a list", type(None): "null"}.get(type(raw)) or repr(raw)
    return text if len(text) < 50 else text[:46] + "..."


def dotted(place: Place) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).lstrip(".")


@cache
def fields_of(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def bare(kind: Any) -> Any:
    """A type without its constraints or its `| None`."""
    if get_origin(kind) is Annotated:
        return bare(get_args(kind)[0])
    members = [member for member in get_args(kind) if member is not type(None)]
    is_union = get_origin(kind) in (Union, type(int | None))
    return bare(members[0]) if is_union and len(members) == 1 else kind


def is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def parts(raw: object, kind: Any) -> Iterator[tuple[str | int, object, Any]]:
    """Each child of a raw value that the type has a place for, with its key and type."""
    kind = bare(kind)
    if is_struct(kind) and isinstance(raw, dict):
        fields = fields_of(kind)
        yield from ((key, value, fields[key].type) for key, value in raw.items() if key in fields)
    elif get_origin(kind) is dict and isinstance(raw, dict):
        yield from ((key, value, get_args(kind)[1]) for key, value in raw.items())
    elif get_origin(kind) is tuple and isinstance(raw, list):
        yield from ((index, value, get_args(kind)[0]) for index, value in enumerate(raw))


def problems(raw: object, kind: Any, place: Place = ()) -> list[Problem]:
    try:
        convert(raw, kind)
        return []
    except msgspec.ValidationError as error:
        complaint = str(error)
    found = [each for key, value, part in parts(raw, kind) for each in problems(value, part, (*place, key))]
    if is_struct(bare(kind)) and isinstance(raw, dict):
        found += _key_problems(raw, bare(kind), place)
    return found or [(place, _in_plain_words(complaint, raw, bare(kind)))]


def _key_problems(raw: dict[str, object], kind: type[Struct], place: Place) -> Iterator[Problem]:
    fields = {key: field for key, field in fields_of(kind).items() if not key.startswith("$")}
    for key in raw:
        if key not in fields_of(kind) and key != kind.__struct_config__.tag_field:
            yield (*place, key), f"unknown key. {suggest(key, fields)}"
    for key, field in fields.items():
        if field.required and key not in raw:
            yield place, f"'{key}' is missing. Add it."


_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table of keys",
}


def _in_plain_words(complaint: str, raw: object, kind: Any) -> str:
    if get_origin(kind) is Literal:
        return f"{shown(raw)} is not allowed. {suggest(str(raw), map(str, get_args(kind)))}"
    if bound := re.match(r"Expected `\w+` ([<>])= (\S+)", complaint):
        side = "below the least" if bound[1] == ">" else "above the most"
        return f"{shown(raw)} is {side} allowed, {bound[2]}."
    if "of length >= 1" in complaint:
        return "it is empty. Give it a value."
    if wanted := re.match(r"Expected `(\w+)", complaint):
        return f"this must be {_TYPE_WORDS.get(wanted[1], wanted[1])}, not {shown(raw)}."
    return f"{complaint}."
