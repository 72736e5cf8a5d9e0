"""Reading users' files within limits, and writing ours whole or not at all."""

import contextlib
import os
import stat
from pathlib import Path

import charset_normalizer

from . import limits
from .errors import HackpressError

# In order of preference. The library's own ranking takes some valid UTF-8 for Windows-1252.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le"]
_MAX_MESS = 2.5  # Only text that is full of control characters scores higher.


def read_bytes(path: Path, limit: int = limits.SOURCE_BYTES) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise HackpressError(f"{path}: this is a folder. Name a file in it.")
        data = b""
        if status.st_size <= limit:
            with path.open("rb") as file:
                # A pipe has no size, so the read itself is bounded too.
                data = file.read((status.st_size or limit) + 1)
    except FileNotFoundError:
        raise HackpressError(f"{path}: there is no such file.") from None
    except (OSError, ValueError) as error:
        raise HackpressError(f"{path}: can't be read: {error_reason(error)}.") from None
    if max(status.st_size, len(data)) > limit:
        raise HackpressError(f"{path}: the file is over the limit of {limit // 2**20} MB. Split it.")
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


def read_text(path: Path, limit: int = limits.SOURCE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


def error_reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path, with its links resolved, lies in a folder."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def write_atomically(path: Path, data: bytes, *, replace: bool = True) -> bool:
    """Write atomically. Without `replace`, a name that is taken is left alone and False returned."""
    draft = None
    try:
        if replace and path.exists() and not (path.is_file() or path.is_dir()):
            path.write_bytes(data)  # A device or pipe must not be swapped for a file.
            return True
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".hackpress-{os.urandom(6).hex()}.tmp")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            return _claim(draft, target)
        if target.is_file():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(draft, target)
        return True
    except (OSError, ValueError) as error:
        held = isinstance(error, PermissionError) and path.suffix.lower() == ".pdf" and os.path.exists(path)
        cause = "part of its path is a file" if isinstance(error, FileExistsError) else error_reason(error)
        hint = "If a PDF viewer holds it open, close it there." if held else "Choose another place with -o."
        raise HackpressError(f"{path}: can't be written: {cause}. {hint}") from None
    finally:
        if draft:
            with contextlib.suppress(OSError):
                draft.unlink()


def _claim(draft: Path, target: Path) -> bool:
    # A hard link fails if the name is taken, so two runs at once can't both get it.
    try:
        os.link(draft, target)
    except FileExistsError:
        return False
    except OSError:  # Memory sticks have no hard links.
        if target.exists():
            return False
        os.replace(draft, target)
    return True
