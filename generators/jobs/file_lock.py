"""Keeping two runs from changing one saved file at once."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from .reporter import Reporter


@contextlib.contextmanager
def locked(path: Path, reporter: Reporter) -> Iterator[None]:
    """Hold a file from its reading to its writing. The system frees it if we are killed."""
    import filelock  # noqa: PLC0415 (it loads asyncio)

    # It is in the temporary folder, so that none is left among the GM's files.
    key = os.fsencode(os.path.normcase(path.resolve())) + os.fsencode(os.path.expanduser("~"))
    lock = filelock.FileLock(
        Path(tempfile.gettempdir(), f"hackpress-{blake2b(key, digest_size=12).hexdigest()}.lock")
    )
    try:
        lock.acquire(timeout=2)
    except filelock.Timeout:
        reporter.tell(f"Waiting for another run to finish changing {path}.")
        lock.acquire()
    try:
        yield
    finally:
        # While it is still held, so that a run which was waiting sees that it is gone and makes another.
        # Windows refuses this, and there filelock deletes it on release.
        with contextlib.suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()
