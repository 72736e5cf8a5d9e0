"""The fields in which the GM types over a part, or over all of an entry."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from .. import validation
from ..editing.fields import settable_keys
from ..kinds import kind_of
from ..views.icons import is_own_picture
from .actions import Json, action
from .field_labels import field_label
from .workspace import Workspace

_LONG_TEXT = 36  # Letters, past which a field has several lines.
# What the dice showed and what the rules look things up by, which a GM has no cause to type.
_NOT_OFFERED = (
    "id",
    "kind",
    "rolled",
    "purse",
    "own_stats",
    "mind",
    "creature",
    "favored",
    "shape",
    "contents",
    "gossip",
    "tone",
)
_MAX_DEPTH = 3


def _child(value: Any, declared: Any, step: str) -> tuple[Any, Any]:
    """Return the value and the type one step along a path. The value is None where the path ends early."""
    kind = validation.unwrap_type(declared)
    if validation.is_struct(kind) and (field := validation.fields_of(kind).get(step)):
        return getattr(value, field.name, None), field.type
    if get_origin(kind) is dict:
        return (value or {}).get(step), get_args(kind)[1]
    if get_origin(kind) is tuple and step.isdecimal() and int(step) < len(value or ()):
        return value[int(step)], get_args(kind)[0]
    return None, str


def _is_typed(declared: Any) -> bool:
    """Return whether a value of this type is one line of text: words, a number, or a list of numbers."""
    kind = validation.unwrap_type(declared)
    if get_origin(kind) is tuple:
        return validation.unwrap_type(get_args(kind)[0]) is int
    return not (validation.is_struct(kind) or get_origin(kind) is dict)


def _all_keys(value: Any, declared: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield the keys of all that holds words or a number."""
    kind = validation.unwrap_type(declared)
    if _is_typed(declared):
        if value not in (None, "", ()) and not isinstance(value, bool):
            yield ".".join(path)
    elif value and len(path) < _MAX_DEPTH and get_origin(kind) is not tuple:
        for step in settable_keys(kind) if validation.is_struct(kind) else value:
            if step not in _NOT_OFFERED:
                yield from _all_keys(*_child(value, declared, step), (*path, step))


def _field(holder: Any, key: str) -> tuple[Json, str]:
    value, declared, steps = holder, type(holder), key.split(".")
    for step in steps:
        value, declared = _child(value, declared, step)
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
    if steps[-1] == "icon" and is_own_picture(text):
        text = "Your own picture"  # Only what is typed over is sent back.
    control = "lines" if len(text) > _LONG_TEXT or "\n" in text or steps[-1] in ("notes", "text") else "text"
    kind = validation.unwrap_type(declared)
    field: Json = {"name": key, "spelling": key, "label": field_label(steps), "control": control}
    if kind is int:
        field["control"] = "number"
    elif get_origin(kind) is Literal and text in get_args(kind):
        field |= {"control": "select", "choices": get_args(kind), "required": True}
    return field, text


def _number_repeats(fields: list[Json]) -> None:
    """Tell apart the fields that have one label, such as a person's two ties."""
    counts, seen = Counter(each["label"] for each in fields), Counter[str]()
    for field in fields:
        if counts[label := field["label"]] > 1:
            seen[label] += 1
            field["label"] = f"{label} {seen[label]}"


@action("document.fields")
def entry_fields(
    workspace: Workspace, file: str, index: int | None = None, keys: list[str] | None = None
) -> Json:
    """Return a field for each key of an entry, or of the document. With no keys, it is all of the entry."""
    with workspace.rolls.holding(file) as roll:
        document, kind = roll.document, kind_of(roll.document)
    holder = document if index is None else kind.entries(document)[kind.places(document, [index])[0]]
    if keys is None:
        # A part that was emptied is no longer on the page to be clicked.
        emptied = [key for key in (*kind.parts, "notes") if getattr(holder, key, None) == ""]
        keys = [*_all_keys(holder, type(holder)), *emptied] if index else list(kind.document_keys)
    fields = [_field(holder, key) for key in keys if key.strip("0123456789.")]
    _number_repeats([each for each, _ in fields])
    return {
        "fields": [each for each, _ in fields],
        "values": {each["name"]: text for each, text in fields},
        "whose": getattr(holder, "seed", "") or getattr(holder, "name", ""),  # Unlike its number, this stays.
    }
