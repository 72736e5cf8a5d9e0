"""Two things that are parsed over and over: the HTML tokenizer's patterns, and C types."""

import re
import sys
from typing import Any

from .stand_ins import StandIn

_SIZED_ARRAY = re.compile(r"hb_codepoint_t\[\d+\]")


class _Patterns(dict[tuple[Any, bool], re.Pattern[str]]):
    """For a run of these letters, or of any others. tinyhtml5 keeps its own under the wrong key."""

    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        letters, are_wanted = key
        self[key] = re.compile(f"[{'' if are_wanted else '^'}{re.escape(''.join(letters))}]+")
        return self[key]


class _UnsizedArrays:
    """cffi, which parses the type of each array that has a new length. It can count the items instead."""

    def __init__(self, ffi: Any) -> None:
        self._ffi = ffi

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ffi, name)

    def new(self, c_type: str, *args: Any) -> Any:
        return self._ffi.new("hb_codepoint_t[]" if _SIZED_ARRAY.fullmatch(c_type) else c_type, *args)


def stand_ins(weasyprint: Any) -> list[StandIn]:
    found = [StandIn(weasyprint.pdf.fonts, "ffi", _UnsizedArrays(weasyprint.pdf.fonts.ffi))]
    stream = sys.modules.get("tinyhtml5.inputstream")  # Its release is not tied to WeasyPrint's.
    if hasattr(stream, "characters_until_regex"):
        found.append(StandIn(stream, "characters_until_regex", _Patterns()))
    return found
