"""Reading users' files within limits, and writing ours whole or not at all."""

import contextlib
import os
import stat
from pathlib import Path

import charset_normalizer

from . import limits
from .errors import HackpressError, mention

PathName = str | os.PathLike[str]

# In order of preference. The library's own ranking takes some valid UTF-8 for Windows-1252.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le"]
_MAX_MESS = 2.5  # Only text that is full of control characters scores higher.


def read_bytes(path: Path, limit: int = limits.MAX_SOURCE_BYTES) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise HackpressError("this is a folder.", hint="Name a file in it.", at=path)
        data = b""
        if status.st_size <= limit:
            with path.open("rb") as file:
                # A pipe has no size, so the read itself is bounded too.
                data = file.read((status.st_size or limit) + 1)
    except FileNotFoundError:
        raise HackpressError("there is no such file.", at=path) from None
    except (OSError, ValueError) as error:
        raise HackpressError(f"can't be read: {error_reason(error)}.", at=path) from None
    if max(status.st_size, len(data)) > limit:
        raise HackpressError(f"the file is over the limit of {limit // 2**20} MB.", hint="Split it.", at=path)
    return data


def decode(data: bytes, file: str | Path) -> str:
    """Return a file's text, as editors and spreadsheets save it, with Unix line ends."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MAX_MESS)
    best = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if best is None:
        raise HackpressError(
            "this is not a text file, or it is in an unknown encoding.", hint="Save it as UTF-8.", at=file
        )
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = limits.MAX_SOURCE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


def error_reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def is_inside(path: Path, folder: Path) -> bool:
    """Return whether a path, with its links resolved, lies in a folder."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def write_atomically(path: Path, data: bytes, *, replace: bool = True) -> bool:
    """Write a file whole or not at all. Without `replace`, leave an existing one and return False."""
    temporary = None
    try:
        if replace and path.exists() and not (path.is_file() or path.is_dir()):
            path.write_bytes(data)  # A device or pipe must not be swapped for a file.
            return True
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.with_name(f".hackpress-{os.urandom(6).hex()}.tmp")
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            return _move_if_free(temporary, target)
        if target.is_file():
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(temporary, target)
        return True
    except (OSError, ValueError) as error:
        reason = "part of its path is a file" if isinstance(error, FileExistsError) else error_reason(error)
        if isinstance(error, PermissionError) and path.suffix.lower() == ".pdf" and os.path.exists(path):
            hint = "If a PDF viewer holds it open, close it there."
        else:
            hint = f"Choose another place with {mention('output')}."
        raise HackpressError(f"can't be written: {reason}.", hint=hint, at=path) from None
    finally:
        if temporary:
            with contextlib.suppress(OSError):
                temporary.unlink()


def _move_if_free(temporary: Path, target: Path) -> bool:
    # A hard link fails if the name is taken, so two runs at once can't both get it.
    try:
        os.link(temporary, target)
    except FileExistsError:
        return False
    except OSError:  # Memory sticks have no hard links.
        if target.exists():
            return False
        os.replace(temporary, target)
    return True
