"""The GM's folder: nothing outside it is touched, and no file is overwritten unseen."""

import os
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import count, islice
from pathlib import Path

from .. import limits
from ..errors import HackpressError, Problem
from ..files import is_inside, read_bytes, write_atomically
from ..jobs.file_lock import locked
from ..jobs.reporter import Reporter

CONFLICT = "conflict"  # The code of a problem.

_MAX_DEPTH = 3
_MAX_FOLDERS = 300  # Someone may serve their home folder.
_NOT_LISTED = ("__pycache__", "node_modules")


def revision_of(data: bytes) -> str:
    """Return a short name for a file's contents. A page sends it back with each change."""
    return blake2b(data, digest_size=10).hexdigest()


def conflict(name: str) -> HackpressError:
    cause = f"{name} was changed in another tab or program, so this change was not made."
    return HackpressError(Problem(cause, code=CONFLICT))


class Folder:
    """Names are relative to `root`, with forward slashes. `named` folders may be read too."""

    def __init__(self, root: Path, named: Iterable[Path] = ()) -> None:
        self.root = root
        self.named = tuple(named)

    def path(self, name: str) -> Path:
        """Return the path of a name in the folder, which need not exist. Hidden files are not ours."""
        path = self.root / name
        if not is_inside(path, self.root):
            raise self._outside(name)
        if any(part.startswith(".") for part in path.resolve().relative_to(self.root.resolve()).parts):
            raise HackpressError(
                f"{name[:200]} is a hidden file.", hint="Use a name that starts with no dot."
            )
        return path

    def readable(self, name: str) -> Path:
        """Return the path of a name in the folder, or in one that the user named."""
        path = self.root / name
        return path if any(is_inside(path, each) for each in self.named) else self.path(name)

    def may_read(self, path: Path) -> bool:
        return any(is_inside(path, each) for each in (self.root, *self.named))

    def _outside(self, name: str) -> HackpressError:
        hint = "Copy it into that folder, or name its folder when you start hackpress."
        return HackpressError(f"{name[:200]} is outside the folder {self.root.resolve().name}.", hint=hint)

    def name_of(self, path: Path) -> str:
        return path.resolve().relative_to(self.root.resolve()).as_posix()

    def shown(self, path: str) -> str:
        """Return the name of a path that is in the folder, and any other as it is."""
        return self.name_of(Path(path)) if is_inside(Path(path), self.root) else path

    def read(self, name: str, limit: int = limits.MAX_SOURCE_BYTES) -> bytes:
        return read_bytes(self.readable(name), limit)

    def write(self, name: str, data: bytes, based_on: str) -> str:
        """Replace a file that is still at the revision `based_on`, or is gone. Return the new revision."""
        path = self.path(name)
        with locked(path, Reporter()):
            if path.exists() and revision_of(read_bytes(path, limits.MAX_SAVED_BYTES)) != based_on:
                raise conflict(name)
            write_atomically(path, data)
        return revision_of(data)

    def create(self, name: str, data: bytes) -> str:
        """Write a new file, with -2 or -3 in its name if that is taken. Return the name that it got."""
        first = self.path(name)
        paths = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
        free = (path for path in paths if not os.path.lexists(path))
        return self.name_of(next(path for path in free if write_atomically(path, data, replace=False)))

    def files(self, *suffixes: str) -> list[str]:
        """Return the names of the files that end so, the newest first."""
        found = [
            path
            for parent, names in islice(self._walk(), _MAX_FOLDERS)
            for name in names
            if name.lower().endswith(suffixes) and not name.startswith((".", "~$"))
            if (path := parent / name).is_file() and is_inside(path, self.root)
        ]
        found.sort(key=lambda path: (-path.stat().st_mtime_ns, path))
        return [path.relative_to(self.root).as_posix() for path in found]

    def _walk(self) -> Iterator[tuple[Path, list[str]]]:
        for parent, folders, names in os.walk(self.root):
            is_deep = len(Path(parent).relative_to(self.root).parts) >= _MAX_DEPTH
            folders[:] = sorted(
                name for name in folders if not (is_deep or name.startswith(".") or name in _NOT_LISTED)
            )
            yield Path(parent), names
