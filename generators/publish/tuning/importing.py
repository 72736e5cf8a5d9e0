"""Importing WeasyPrint in half the time."""

import contextlib
import ctypes.util
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from .stand_ins import StandIn, in_place

# WeasyPrint needs these only for variable fonts, and where HarfBuzz can't subset.
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")
_LIBRARIES = ("fontconfig", "gobject", "harfbuzz", "pango")


class _LateModule(ModuleType):
    """Its classes and functions import the real module when they are called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **keywords: getattr(import_module(self.__name__), name)(*args, **keywords)


@contextlib.contextmanager
def _seldom_used_modules_put_off() -> Iterator[None]:
    names = [name for name in _SELDOM_USED if name not in sys.modules]
    sys.modules.update({name: _LateModule(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


def _loader_finds_pango() -> bool:
    try:
        return sys.platform == "linux" and bool(ctypes.CDLL("libpangoft2-1.0.so.0"))
    except OSError:
        return False


def _library_finder() -> Callable[[str], str | None]:
    """Return a `find_library` that does not search for what the loader will find by its Linux name.

    WeasyPrint first tries the names that other systems use. For each, cffi runs ldconfig, gcc and ld.
    """
    find_library = ctypes.util.find_library
    if not _loader_finds_pango():
        return find_library
    return lambda name: None if name.removeprefix("lib").startswith(_LIBRARIES) else find_library(name)


def import_weasyprint() -> Any:
    with _seldom_used_modules_put_off(), in_place([StandIn(ctypes.util, "find_library", _library_finder())]):
        import weasyprint  # noqa: PLC0415 (WeasyPrint)
    return weasyprint
