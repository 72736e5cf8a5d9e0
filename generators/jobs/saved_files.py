"""Documents to JSON and back."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from .. import limits, validation
from ..errors import HackpressError, Location, OptionError, Problem, nearest, suggest, warn
from ..files import decode, read_bytes
from ..mechanics.compatibility import unknown_kinds
from ..model.document import FORMAT, Characters, Document, Encounters, Handout, Hoards, Tables
from ..model.dungeon import Dungeon
from ..model.entry import UNKNOWN, Fact
from ..model.soundness import faults
from ..rules import load_rules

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
    return document_from_json(read_json(path), Location(path))


def read_json(path: Path) -> Any:
    """Return a JSON file as dicts and lists, or raise an error that says where it is broken."""
    data = read_bytes(path, limits.SAVED_BYTES)
    if data.startswith(b"%PDF"):
        raise HackpressError("this is a PDF.", hint="Name the .json that was saved with it.", at=path)
    text = decode(data, path)
    del data  # It may be hundreds of megabytes.
    if not text or text.isspace():
        raise HackpressError("the file is empty.", hint="Restore it from a backup.", at=path)
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HackpressError(_json_problem(text, path, error)) from None


def _json_problem(text: str, path: Path, failure: Exception) -> Problem:
    try:
        json.loads(text)  # Slower than msgspec, but it knows the line.
    except json.JSONDecodeError as error:
        location = Location(path, error.lineno, column=error.colno)
        if error.pos >= len(text.rstrip()) or _ends_in_a_value(text, error.pos):
            hint = "Restore the file from a backup, or close its brackets."
            return Problem("the JSON is cut off.", hint, location=location)
        hint = "Look for a missing or extra comma or quote."
        return Problem(f"this is not valid JSON: {error.msg.lower()}.", hint, location=location)
    except (ValueError, RecursionError):
        pass
    return Problem(f"this is not valid JSON: {failure}.", location=Location(path))


def _ends_in_a_value(text: str, position: int) -> bool:
    """Return whether all the rest is one unfinished string or word."""
    return bool(re.fullmatch(r'"(?:[^"\\\n]|\\.)*\\?|[\w.+-]+', text[position:].rstrip()))


def document_from_json(raw: Any, source: Location) -> Document:
    """Return the document that parsed JSON holds, or raise an error with all that is wrong with it."""
    kind = _kind_of(raw, source)
    raw = {key: value for key, value in raw.items() if key not in ("format", "kind")}
    if "rules" not in raw and isinstance(raw.get("variant"), str):
        raw["rules"] = _rules_by_name(raw, source)
    try:
        document: Document = validation.convert(raw, kind)
    except msgspec.ValidationError:
        strangers: dict[str, str] = {}
        _stow_unknown(raw, kind, strangers)
        _refuse(source, validation.find_problems(raw, kind))
        for key, hint in strangers.items():
            warn(f"the key '{key}' is kept but not used.", hint=hint, at=source)
        document = validation.convert(raw, kind)
    _refuse(source, [*(each.under("rules") for each in unknown_kinds(document.rules)), *faults(document)])
    return document


def _refuse(source: Location, problems: list[Problem]) -> None:
    # A frozen zine's block is known by a key of its own, before those of the document.
    placed = [
        each.at(source) if source.keys else each.in_file(source.file) for each in problems[:_MOST_SHOWN]
    ]
    if len(problems) > _MOST_SHOWN:
        placed.append(Problem(f"and {len(problems) - _MOST_SHOWN:,} more problems.", location=source))
    if placed:
        raise HackpressError(*placed)


def check_format(number: object, source: Location) -> None:
    if type(number) is not int or number < 1:
        cause = f"this must be {FORMAT}, not {validation.describe_value(number)}."
        _refuse(source, [validation.problem_at(("format",), cause)])
    elif number > FORMAT:
        cause = f"this file has format {number}, and this hackpress reads up to format {FORMAT}."
        raise HackpressError(cause, hint="Upgrade hackpress to open it.", at=source)


def _kind_of(raw: Any, source: Location) -> type[Document]:
    if not isinstance(raw, dict) or "format" not in raw or "kind" not in raw:
        raise HackpressError(
            "this is not a file that hackpress saved: it has no 'format' and 'kind'.", at=source
        )
    check_format(raw["format"], source)
    if not isinstance(raw["kind"], str) or raw["kind"] not in KINDS:
        cause = f"{validation.describe_value(raw['kind'])} is not a kind of saved roll."
        _refuse(source, [validation.problem_at(("kind",), cause, suggest(str(raw["kind"]), KINDS))])
    return KINDS[raw["kind"]]


def _rules_by_name(raw: dict[str, Any], source: Location) -> Any:
    """A file written by hand may name a variant and leave its rules out."""
    modules = raw.get("modules")
    try:
        rules = load_rules(raw["variant"], map(str, modules) if isinstance(modules, list) else ())
    except OptionError as error:
        raise HackpressError(*error.details_at(source)) from None
    return json.loads(msgspec.json.encode(rules.saved, enc_hook=str))


def _stow_unknown(raw: Any, kind: Any, strangers: dict[str, str]) -> None:
    for _, value, part in validation.typed_children(raw, kind):
        if isinstance(value, dict | list):
            _stow_unknown(value, part, strangers)
    kind = validation.unwrap_type(kind)
    if isinstance(raw, dict) and validation.is_struct(kind) and issubclass(kind, Fact):
        known = validation.fields_of(kind)
        if unknown := {key: raw.pop(key) for key in list(raw) if key not in known}:
            raw[UNKNOWN] = unknown
            for key in unknown.keys() - strangers.keys():
                strangers[key] = f"Did you mean '{near}'?" if (near := nearest(key, known)) else ""
