"""Keeping what is slow to work out from our own files, in the user's cache folder.

A file holds a digest of its source and of its data. So one that is stale, half written or made by
another release is passed over, and all works without the folder.
"""

import contextlib
import os
import sys
from hashlib import blake2b
from pathlib import Path

from .version import VERSION

_DIGEST_SIZE = 16
_OFF = "off"


def cache_folder() -> Path | None:
    """Return the folder, or None if there is to be no cache."""
    if chosen := os.environ.get("HACKPRESS_CACHE"):
        return None if chosen == _OFF else Path(chosen)
    if sys.platform == "win32":
        parent = os.environ.get("LOCALAPPDATA", "")
    elif sys.platform == "darwin":
        parent = os.path.expanduser("~/Library/Caches")
    else:
        parent = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(parent, "hackpress") if os.path.isabs(parent) else None


def read(name: str, source: str) -> bytes | None:
    """Return what was written under this name, if it was made from this very source."""
    if not (path := _path(name)):
        return None
    try:
        content = path.read_bytes()
    except OSError:
        return None
    digest, data = content[:_DIGEST_SIZE], content[_DIGEST_SIZE:]
    return data if digest == _digest(source, data) else None


def write(name: str, source: str, data: bytes) -> None:
    if path := _path(name):
        with contextlib.suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(_digest(source, data) + data)


def _path(name: str) -> Path | None:
    folder = cache_folder()
    return folder and folder / blake2b(os.fsencode(name), digest_size=_DIGEST_SIZE).hexdigest()


def _digest(source: str, data: bytes) -> bytes:
    return blake2b(f"{VERSION}\0{sys.version}\0{source}\0".encode() + data, digest_size=_DIGEST_SIZE).digest()
