"""Setting a field of an entry by its path in the JSON, such as `stats.STR` or `gear[0].note`."""

import dataclasses
import re
from collections.abc import Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .. import validation
from ..errors import KeyPath, OptionError, Problem, dotted, mention
from ..names import Named, find_named
from ..words import find_id, slug

S = TypeVar("S", bound=Struct)

_FIXED = ("seed", "rerolls", "locked_parts", "bonded_to")  # Our own bookkeeping.
_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3})+)")
_MAX_STEPS = 8


def split_path(key: str) -> list[str]:
    """Return a path's steps. A + or - at its end stays on the last."""
    return [step.strip() for step in re.sub(r"\[([^\[\]]*)\]", r".\1", key).split(".")]


def settable_keys(kind: type[Struct]) -> list[str]:
    return [key for key in validation.fields_of(kind) if key not in _FIXED and not key.startswith("$")]


def set_field(entry: S, steps: Sequence[str], value: object) -> tuple[S, KeyPath]:
    """Return the entry with one field set, and that field's path. `coins+` and `coins-` add and subtract."""
    if len(steps) > _MAX_STEPS:
        raise OptionError(f"{mention('set')} takes a path of at most {_MAX_STEPS} steps.")
    setter = _Setter(value, steps[-1][-1:] if steps[-1].endswith(("+", "-")) else "")
    changed: S = setter.set(entry, type(entry), steps)
    return changed, tuple(setter.path)


@dataclasses.dataclass
class _Setter:
    value: object
    sign: str
    path: list[str | int] = dataclasses.field(default_factory=list)

    def set(self, old: Any, declared: Any, steps: Sequence[str]) -> Any:
        if not steps:
            return self._converted(self._raw(old, declared), declared)
        kind, (step, *rest) = validation.unwrap_type(declared), steps
        if validation.is_struct(kind):
            return self._set_in_struct(old, kind, step, rest)
        if get_origin(kind) is dict:
            self.path.append(key := find_id(f"key in {dotted(tuple(self.path))} named", step, old))
            return old | {key: self.set(old[key], get_args(kind)[1], rest)}
        if get_origin(kind) is tuple:
            self.path.append(place := self._place(old, step))
            return (*old[:place], self.set(old[place], get_args(kind)[0], rest), *old[place + 1 :])
        raise self._error(Problem(f"it has no '{step}' within it.", "End the path there."))

    def _set_in_struct(self, old: Any, kind: type[Struct], step: str, rest: Sequence[str]) -> Any:
        own = getattr(old, "unknown", None) or {}
        if step in own and not rest:
            self.path.append(step)
            return replace(old, unknown=own | {step: self.value})
        self.path.append(key := find_id("field", step, settable_keys(kind)))
        field = validation.fields_of(kind)[key]
        value = self.set(
            getattr(old, field.name, None if field.required else validation.default_of(field)),
            field.type,
            rest,
        )
        if key == "name" and isinstance(value, str) and field.required and not value.strip():
            raise self._error(Problem("it is empty.", "Give it a value."))
        if old is None:  # Such as the trap of a room that had none.
            self.path.pop()
            created = self._converted({key: validation.to_builtins(value)}, kind)
            self.path.append(key)
            return created
        return replace(old, **{field.name: value})

    def _place(self, items: Sequence[Any], step: str) -> int:
        """Return the place in a list that a number from 0, or a name, stands for."""
        if re.fullmatch(r"[0-9]{1,9}[-+]?", step):
            if (place := int(step.rstrip("+-"))) >= len(items):
                hint = f"Its places are 0 to {len(items) - 1}." if items else "It is empty."
                raise self._error(Problem(f"it has no place {place}.", hint))
            return place
        named = [
            Named(place, each.name, (getattr(each, "id", ""),))
            for place, each in enumerate(items)
            if hasattr(each, "name")
        ]
        return find_named(f"entry of {dotted(tuple(self.path))} named", step, named)

    def _raw(self, old: Any, declared: Any) -> object:
        raw = _parse(self.value, declared) if isinstance(self.value, str) else self.value
        if not self.sign:
            return raw
        if type(raw) is not int or type(old or 0) is not int:
            raise self._error(Problem(f"{self.sign}= goes with whole numbers only."))
        return (old or 0) + (raw if self.sign == "+" else -raw)

    def _converted(self, raw: object, declared: Any) -> Any:
        if problems := validation.find_problems(raw, declared):
            raise self._error(*problems)
        return validation.convert(raw, declared)

    def _error(self, *problems: Problem) -> OptionError:
        return OptionError(*(problem.under(*self.path) for problem in problems))


def _parse(text: str, declared: Any) -> object:
    """Return typed text as the JSON value that a field of this type would hold. Text stays text."""
    kind, bare = validation.unwrap_type(declared), text.strip()
    if kind is str:
        return text if text or declared is str else None
    if bare.lower() in ("", "none", "null") and not validation.find_problems(None, declared):
        return None
    if isinstance(kind, type) and issubclass(kind, str):
        return bare
    if kind is bool:
        return _WORDS.get(bare.lower(), bare)
    if get_origin(kind) is Literal:
        return next((each for each in get_args(kind) if slug(str(each)) == slug(bare)), bare)
    if kind is int and _WHOLE_NUMBER.fullmatch(number := bare.replace("−", "-")):
        return int(number.replace(",", ""))
    if get_origin(kind) is tuple and not bare.startswith("["):
        return [_parse(each.strip(), get_args(kind)[0]) for each in bare.split(",") if each.strip()]
    try:
        return msgspec.json.decode(bare)
    except (msgspec.DecodeError, RecursionError):
        return bare
