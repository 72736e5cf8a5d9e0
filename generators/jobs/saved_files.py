"""Documents to JSON and back."""

import contextlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, get_args, get_origin

import msgspec

from .. import limits, validation
from ..errors import HackpressError, Location, OptionError, Problem, nearest, suggest, warn
from ..files import decode, read_bytes
from ..kinds import KINDS, Kind, Option
from ..mechanics.compatibility import NEEDED_STATS, named_stats, unknown_kinds
from ..model.character import Feature, Item, Spell
from ..model.document import FORMAT, Characters, Document, Options
from ..model.entry import UNKNOWN_KEYS, Fact
from ..model.saved_rules import SavedRules
from ..rules import load_rules
from .document_rules import with_stats_in_order

_MAX_PROBLEMS = 50
_NAMED = (Item, Spell, Feature)  # A name alone may stand for one of these.
_SAVED_EVEN_IF_EMPTY = ("variant", "modules", "seed", "options", "habitat")


def to_json(document: Document) -> bytes:
    fields = {
        field.name: value
        for field in validation.fields_of(type(document)).values()
        if (value := getattr(document, field.name)) or _is_saved_if_empty(field)
    }
    fields["options"] = _restore_unknown(validation.to_builtins(document.options))
    rules = fields.pop("rules")
    unknown = fields.pop("unknown", {})
    # The rules go last, so that a GM who opens the file sees the results first.
    ordered = {"format": FORMAT, "kind": document.KIND, **fields, **_beside(fields, unknown), "rules": rules}
    data = msgspec.json.encode(ordered, enc_hook=str)
    if f'"{UNKNOWN_KEYS}"'.encode() in data:
        data = msgspec.json.encode(_restore_unknown(msgspec.json.decode(data)))
    return msgspec.json.format(data, indent=2) + b"\n"


def _is_saved_if_empty(field: msgspec.structs.FieldInfo) -> bool:
    """An empty field is left out only where loading gives it back, and no script counts on it."""
    return field.required or bool(validation.default_of(field)) or field.name in _SAVED_EVEN_IF_EMPTY


def _beside(ours: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Return a GM's own keys. One that a later field of ours has taken becomes NAME_own, and is not lost."""
    return {f"{key}_own" if key in ours else key: value for key, value in own.items()}


def _restore_unknown(raw: Any) -> Any:
    """Return JSON data with the keys that `_set_aside_unknown` moved back in their places."""
    if isinstance(raw, list):
        return [_restore_unknown(each) for each in raw]
    if isinstance(raw, dict):
        known = {key: _restore_unknown(value) for key, value in raw.items() if key != UNKNOWN_KEYS}
        return known | _beside(known, raw.get(UNKNOWN_KEYS) or {})
    return raw


def read_json(path: Path) -> Any:
    """Return a JSON file as dicts and lists, or raise an error that says where it is broken."""
    data = read_bytes(path, limits.MAX_SAVED_BYTES)
    if data.startswith(b"%PDF"):
        raise HackpressError("this is a PDF.", hint="Name the .json that was saved with it.", at=path)
    # It may be hundreds of megabytes, and as a string it would take much more memory to parse.
    data = decode(data, path).encode()
    if not data or data.isspace():
        raise HackpressError("the file is empty.", hint="Restore it from a backup.", at=path)
    try:
        raw = msgspec.json.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HackpressError(_json_problem(data.decode(), path, error)) from None
    # Each key has a colon after it, so only a file that has lost some in parsing needs the slow search.
    if data.count(b":") != msgspec.json.encode(raw).count(b":") or b"\\u003" in data:
        _note_repeated_keys(data.decode(), path)
    return raw


def _note_repeated_keys(text: str, path: Path) -> None:
    def check(pairs: list[tuple[str, Any]]) -> None:
        name = next((value for key, value in pairs if key == "name" and isinstance(value, str)), None)
        for key, times in Counter(key for key, _ in pairs).items():
            if times > 1:
                where = f" in '{name[:60]}'" if name else ""
                cause = f"the key '{key[:60]}' stands twice or more{where}, and the last one counts."
                warn(cause, hint="Remove the others.", at=path)

    with contextlib.suppress(ValueError, RecursionError):
        json.loads(text, object_pairs_hook=check)


def _json_problem(text: str, path: Path, failure: Exception) -> Problem:
    """Return what is wrong with text that msgspec could not decode."""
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
    kind = _read_kind(raw, source)
    raw = {key: value for key, value in raw.items() if key not in ("format", "kind")}
    if "rules" not in raw and isinstance(raw.get("variant"), str):
        raw["rules"] = _rules_by_name(raw, source)
    problems = _set_aside_extra_options(raw, kind)
    try:
        document: Document = validation.convert(raw, kind.document_type)
    except msgspec.ValidationError:
        hints: dict[str, str] = {}
        _set_aside_unknown(raw, kind.document_type, hints)
        _raise_if_any(source, problems + validation.find_problems(raw, kind.document_type))
        for key, hint in hints.items():
            warn(f"the key '{key}' is kept but not used.", hint=hint, at=source)
        document = validation.convert(raw, kind.document_type)
    problems += [problem.under("rules") for problem in _rules_problems(document.rules)]
    _raise_if_any(source, [*problems, *kind.problems(document)])
    _note_unused_values(document, source)
    return with_stats_in_order(document, Path(source.file).parent)


def _note_unused_values(document: Document, source: Location) -> None:
    """Name the characters' numbers and Usage Dice that the game lacks, and so are on no sheet."""
    known = document.rules.values
    characters = document.characters if known and isinstance(document, Characters) else ()
    keys = {key for each in characters for key in (*each.values.numbers, *each.values.usage_dice)}
    for key in sorted(keys - known.keys()):
        warn(f"the value '{key}' is kept but not used.", hint=suggest(key, known), at=source)


def option_problems(values: Mapping[str, Any], options: Iterable[Option]) -> Iterator[Problem]:
    """Yield a problem for each value of the wrong type, among the options that `Options` has no field for."""
    for option in options:
        if values.get(option.name) is not None and option.name not in Options.__struct_fields__:
            yield from validation.find_problems(values[option.name], option.saved_type, (option.name,))


def _set_aside_extra_options(raw: dict[str, Any], kind: Kind[Any]) -> list[Problem]:
    """Move the kind's options that have no field to where `Options` keeps them. Return their problems."""
    saved = raw.get("options")
    if not isinstance(saved, dict):
        return []
    declared = {option.name: option for command in kind.commands for option in command.options}
    extra = {
        name: saved[name] for name in saved if name in declared and name not in Options.__struct_fields__
    }
    if extra:
        raw["options"] = {name: saved[name] for name in saved if name not in extra} | {UNKNOWN_KEYS: extra}
    return [problem.under("options") for problem in option_problems(extra, declared.values())]


def _rules_problems(rules: SavedRules) -> Iterator[Problem]:
    """Yield what a file's hand-edited rules lack for printing and fighting."""
    yield from unknown_kinds(rules)
    for keys, stat in named_stats(rules).items():
        if stat not in rules.stats and (stat or keys[1] in NEEDED_STATS):
            yield validation.problem_at(
                keys, f"there is no stat '{stat}'.", f"Choose from: {', '.join(rules.stats)}."
            )


def _raise_if_any(source: Location, problems: list[Problem]) -> None:
    # A frozen zine's block is known by a key of its own, before those of the document.
    placed = [
        each.at(source) if source.keys else each.in_file(source.file) for each in problems[:_MAX_PROBLEMS]
    ]
    if len(problems) > _MAX_PROBLEMS:
        placed.append(Problem(f"and {len(problems) - _MAX_PROBLEMS:,} more problems.", location=source))
    if placed:
        raise HackpressError(*placed)


def check_format(number: object, source: Location) -> None:
    """Refuse a saved file's `format` unless it is one that this version reads."""
    if type(number) is not int or number < 1:
        cause = f"this must be {FORMAT}, not {validation.describe_value(number)}."
        _raise_if_any(source, [validation.problem_at(("format",), cause)])
    elif number > FORMAT:
        cause = f"this file has format {number}, and this hackpress reads up to format {FORMAT}."
        raise HackpressError(cause, hint="Upgrade hackpress to open it.", at=source)


def _read_kind(raw: Any, source: Location) -> Kind[Any]:
    if not isinstance(raw, dict) or "format" not in raw or "kind" not in raw:
        raise HackpressError(
            "this is not a file that hackpress saved: it has no 'format' and 'kind'.", at=source
        )
    check_format(raw["format"], source)
    if not isinstance(raw["kind"], str) or raw["kind"] not in KINDS:
        cause = f"{validation.describe_value(raw['kind'])} is not a kind of saved roll."
        _raise_if_any(source, [validation.problem_at(("kind",), cause, suggest(str(raw["kind"]), KINDS))])
    return KINDS[raw["kind"]]


def _rules_by_name(raw: dict[str, Any], source: Location) -> Any:
    """Return the rules, as JSON data, for a file written by hand that names a variant but holds none."""
    modules = raw.get("modules")
    try:
        rules = load_rules(raw["variant"], map(str, modules) if isinstance(modules, list) else ())
    except OptionError as error:
        raise HackpressError(*error.details_at(source)) from None
    return json.loads(msgspec.json.encode(rules.saved, enc_hook=str))


def _set_aside_unknown(raw: Any, expected_type: Any, hints: dict[str, str]) -> None:
    """Move each key that has no field to where it is kept for saving, and add a hint for it to `hints`."""
    if isinstance(raw, list) and get_origin(expected_type) is tuple and get_args(expected_type)[0] in _NAMED:
        raw[:] = [{"name": each} if isinstance(each, str) else each for each in raw]
    struct = validation.unwrap_type(expected_type)
    later_keys = getattr(struct, "LATER_KEYS", ()) if isinstance(raw, dict) else ()
    as_typed = {key: deepcopy(raw[key]) for key in later_keys if key in raw}  # In case it is the GM's own.
    for _, value, value_type in validation.typed_children(raw, expected_type):
        if isinstance(value, dict | list):
            _set_aside_unknown(value, value_type, hints)
    if isinstance(raw, dict) and validation.is_struct(struct) and issubclass(struct, Fact):
        known = validation.fields_of(struct)
        unknown = {
            key: as_typed.get(key, raw.pop(key))
            for key in list(raw)
            if key not in known
            or (
                key in struct.LATER_KEYS
                and not struct.is_own_value(
                    key, raw[key], is_valid=not validation.find_problems(raw[key], known[key].type)
                )
            )
        }
        if unknown:
            raw[UNKNOWN_KEYS] = (raw.get(UNKNOWN_KEYS) or {}) | unknown
        for key in unknown.keys() - hints.keys():
            near = None if key in known else nearest(key, known)
            hints[key] = f"Did you mean '{near}'?" if near else ""
