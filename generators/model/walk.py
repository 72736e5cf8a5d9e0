"""Finding or changing things of one type, wherever they lie in a document."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")

# These hold no result of the document's own.
_SKIPPED = frozenset(
    {"rules", "options", "party", "unknown", "map", "seed", "command", "folders", "locked_parts", "hexes"}
)


def find_all(value: object, wanted: type[T]) -> Iterator[T]:
    """Yield each instance of a type within a struct or a tuple."""
    if isinstance(value, wanted):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from find_all(each, wanted)
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            if name not in _SKIPPED:
                yield from find_all(getattr(value, name), wanted)


def map_text(value: Any, change: Callable[[str], str]) -> Any:
    """Return a struct or a tuple with each piece of prose changed. Names are left as they are."""
    if type(value) is str:
        return change(value)
    if isinstance(value, tuple):
        return tuple(map_text(each, change) for each in value)
    if isinstance(value, Struct):
        names = [
            name for name in value.__struct_fields__ if name not in (*_SKIPPED, "name", "player", "icon")
        ]
        return replace(value, **{name: map_text(getattr(value, name), change) for name in names})
    return value
