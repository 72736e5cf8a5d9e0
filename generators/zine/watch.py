"""Waiting for the author to save."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from watchfiles import watch

from ..reader import SUFFIXES

# A table may lead to one beside it, unknown to us. Logs and exports end in .txt and .json too.
_TABLE_SUFFIXES = set(SUFFIXES) - {".txt", ".json"}
_TIMEOUT_MS = 200


def watch_for_changes(folders: Iterable[Path], used_paths: set[Path], written: set[Path]) -> Iterator[None]:
    """Yield once the watch has begun, and then whenever something that the zine uses changes.

    The caller may add to both sets meanwhile.
    """

    def matters(_change: object, name: str) -> bool:
        path = Path(name).resolve()
        if path in written or path.name.startswith((".", "~", "#")) or path.is_dir():
            return False
        if path in used_paths or path.suffix.lower() in _TABLE_SUFFIXES:
            return True
        return any(parent in used_paths for parent in path.parents) and path.suffix not in (".pdf", ".html")

    batches = watch(
        *{folder.resolve() for folder in folders},
        watch_filter=matters,
        yield_on_timeout=True,
        rust_timeout=_TIMEOUT_MS,
        ignore_permission_denied=True,
    )
    for index, changes in enumerate(batches):
        if changes or index == 0:
            yield
