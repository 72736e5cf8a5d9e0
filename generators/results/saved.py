"""Documents to JSON and back."""

import json
from pathlib import Path
from typing import Any

import msgspec

from .. import limits, shapes
from ..errors import HackpressError, OptionError, suggest, warn
from ..files import read_text
from ..rules import load_rules
from .document import FORMAT, Characters, Document, Encounters, Handout, Hoards, Tables
from .dungeon import Dungeon
from .fact import UNKNOWN, Fact
from .soundness import faults

KINDS: dict[str, type[Document]] = {
    kind.KIND: kind for kind in (Characters, Encounters, Hoards, Handout, Tables, Dungeon)
}
_MOST_SHOWN = 50
_ALWAYS = ("variant", "modules", "seed", "options", "habitat")


def to_json(document: Document) -> bytes:
    fields = {name: getattr(document, name) for name in document.__struct_fields__}
    fields = {
        name: value for name, value in fields.items() if value or name in _ALWAYS or name == document.KIND
    }
    rules, unknown = fields.pop("rules"), fields.pop("unknown", {})
    # The rules go last, so that a GM who opens the file sees the results first.
    whole = {"format": FORMAT, "kind": document.KIND, **fields, **unknown, "rules": rules}
    data = msgspec.json.encode(whole, enc_hook=str)
    if f'"{UNKNOWN}"'.encode() in data:
        data = msgspec.json.encode(_restored(msgspec.json.decode(data)))
    return msgspec.json.format(data, indent=2) + b"\n"


def _restored(raw: Any) -> Any:
    if isinstance(raw, list):
        return [_restored(each) for each in raw]
    if isinstance(raw, dict):
        return {key: _restored(value) for key, value in raw.items() if key != UNKNOWN} | (
            raw.get(UNKNOWN) or {}
        )
    return raw


def read_document(path: Path) -> Document:
    return from_raw(parse_json(read_text(path, limits.SAVED_BYTES), str(path)), str(path))


def parse_json(text: str, name: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        fault = str(error)
    try:
        json.loads(text)  # Slower, but it knows the line.
    except json.JSONDecodeError as error:
        if not text.strip():
            raise HackpressError(f"{name}: the file is empty. Restore it from a backup.") from None
        if text.startswith("%PDF"):
            raise HackpressError(f"{name}: this is a PDF. Name the .json that was saved with it.") from None
        if error.pos >= len(text.rstrip()) or "truncated" in fault:
            cause = "the JSON is cut off. Restore the file from a backup, or close its brackets."
        else:
            cause = (
                f"this is not valid JSON: {error.msg.lower()}. Look for a missing or extra comma or quote."
            )
        raise HackpressError(f"{name}: line {error.lineno}, column {error.colno}: {cause}") from None
    except (ValueError, RecursionError):
        pass
    raise HackpressError(f"{name}: this is not valid JSON: {fault}.")


def from_raw(raw: Any, name: str) -> Document:
    kind = _kind_of(raw, name)
    raw = {key: value for key, value in raw.items() if key not in ("format", "kind")}
    if "rules" not in raw and isinstance(raw.get("variant"), str):
        raw["rules"] = _rules_by_name(raw, name)
    try:
        document: Document = shapes.convert(raw, kind)
    except msgspec.ValidationError:
        strangers: dict[str, str] = {}
        _stow_unknown(raw, kind, strangers)
        _refuse(name, shapes.problems(raw, kind))
        for key, mend in strangers.items():
            warn(f"{name}: the key '{key}' is kept but not used. {mend}".strip())
        document = shapes.convert(raw, kind)
    _refuse(name, list(faults(document)))
    return document


def _refuse(name: str, problems: list[shapes.Problem]) -> None:
    lines = [f"{name}: {shapes.dotted(place)}".removesuffix(": ") + f": {cause}" for place, cause in problems]
    if len(lines) > _MOST_SHOWN:
        lines[_MOST_SHOWN:] = [f"{name}: and {len(lines) - _MOST_SHOWN:,} more problems."]
    if lines:
        raise HackpressError(*lines)


def check_format(number: object, name: str) -> None:
    if type(number) is not int or number < 1:
        raise HackpressError(f"{name}: format: this must be {FORMAT}, not {shapes.shown(number)}.")
    if number > FORMAT:
        raise HackpressError(
            f"{name}: this file has format {number}, and this hackpress reads up to format {FORMAT}. "
            "Upgrade hackpress to open it."
        )


def _kind_of(raw: Any, name: str) -> type[Document]:
    if not isinstance(raw, dict) or "format" not in raw or "kind" not in raw:
        raise HackpressError(
            f"{name}: this is not a file that hackpress saved: it has no 'format' and 'kind'."
        )
    check_format(raw["format"], name)
    if not isinstance(raw["kind"], str) or raw["kind"] not in KINDS:
        mend = suggest(str(raw["kind"]), KINDS)
        raise HackpressError(f"{name}: kind: {shapes.shown(raw['kind'])} is not a kind of saved roll. {mend}")
    return KINDS[raw["kind"]]


def _rules_by_name(raw: dict[str, Any], name: str) -> Any:
    """A file written by hand may name a variant and leave its rules out."""
    modules = raw.get("modules")
    try:
        rules = load_rules(raw["variant"], map(str, modules) if isinstance(modules, list) else ())
    except OptionError as error:
        raise HackpressError(f"{name}: {error}") from None
    return json.loads(msgspec.json.encode(rules.saved, enc_hook=str))


def _stow_unknown(raw: Any, kind: Any, strangers: dict[str, str]) -> None:
    for _, value, part in shapes.parts(raw, kind):
        if isinstance(value, dict | list):
            _stow_unknown(value, part, strangers)
    kind = shapes.bare(kind)
    if isinstance(raw, dict) and shapes.is_struct(kind) and issubclass(kind, Fact):
        known = shapes.fields_of(kind)
        if unknown := {key: raw.pop(key) for key in list(raw) if key not in known}:
            raw[UNKNOWN] = unknown
            for key in unknown.keys() - strangers.keys():
                strangers[key] = suggest(key, known).partition("Choose")[0].strip()
