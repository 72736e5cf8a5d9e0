"""Shortcuts that halve the time of importing WeasyPrint. Each is undone once it is imported."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

# WeasyPrint calls on these only where HarfBuzz can't subset, or for a variable font.
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")


class _Deferred(ModuleType):
    """Stands for a module, and imports it when one of its functions is called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args, **kwargs: getattr(import_module(self.__name__), name)(*args, **kwargs)


@contextlib.contextmanager
def shortcuts() -> Iterator[None]:
    import ctypes.util

    search = ctypes.util.find_library
    deferred = [name for name in _SELDOM_USED if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in deferred})
    # Windows' library names come first in its list, and Linux looks for each by running gcc and ld.
    # The Linux names further down load without any search.
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search
        for name in deferred:
            del sys.modules[name]
