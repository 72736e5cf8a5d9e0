"""Waiting for the maker to save."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from watchfiles import watch

from ..reader import SUFFIXES

# A table may lead to one beside it, unknown to us. Logs and exports end in .txt and .json too.
_TABLES = set(SUFFIXES) - {".txt", ".json"}
_PATIENCE_MS = 200


def saves(folders: Iterable[Path], read: set[Path], written: set[Path]) -> Iterator[None]:
    """Yields once the watch has begun, and then whenever something that the zine `read` changes."""

    def matters(_: object, name: str) -> bool:
        path = Path(name).resolve()
        if path in written or path.name.startswith((".", "~", "#")) or path.is_dir():
            return False
        is_within = any(parent in read for parent in path.parents) and path.suffix not in (".pdf", ".html")
        return path in read or is_within or path.suffix.lower() in _TABLES

    changes = watch(
        *{folder.resolve() for folder in folders},
        watch_filter=matters,
        yield_on_timeout=True,
        rust_timeout=_PATIENCE_MS,
        ignore_permission_denied=True,
    )
    for place, changed in enumerate(changes):
        if changed or not place:
            yield
