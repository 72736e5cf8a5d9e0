"""A temporary folder for each child process, so that one which is killed leaves nothing behind."""

import contextlib
import shutil
import tempfile
import weakref
from collections.abc import Iterator


class ScratchFolder:
    """The parent's side. The folder goes at `cleanup()`, or else when this is collected or Python exits."""

    def __init__(self) -> None:
        self.name = tempfile.mkdtemp(prefix="hackpress-")
        self.cleanup = weakref.finalize(self, shutil.rmtree, self.name, ignore_errors=True)


@contextlib.contextmanager
def working_in(folder: str) -> Iterator[None]:
    """The child's side: keep all temporary files in the folder, and remove it if the parent goes first."""
    tempfile.tempdir = folder
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
