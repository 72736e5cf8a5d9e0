"""Reading users' files within limits, and writing ours whole or not at all."""

import codecs
import contextlib
import os
import stat
from pathlib import Path

from . import limits
from .errors import HackpressError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
        raise HackpressError(f"{path}: can't be read: {reason(error)}.") from None
    if max(status.st_size, len(data)) > limit:
        raise HackpressError(f"{path}: the file is over the limit of {limit // 2**20} MB. Split it.")
    return data


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: any BOM, UTF-8 or Windows-1252, any line end."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = limits.SOURCE_BYTES) -> str:
    return decode(read_bytes(path, limit))


def reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path, with its links resolved, lies in a folder."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def write_whole(path: Path, data: bytes, *, replace: bool = True) -> bool:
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
        cause = "part of its path is a file" if isinstance(error, FileExistsError) else reason(error)
        mend = "If a PDF viewer holds it open, close it there." if held else "Choose another place with -o."
        raise HackpressError(f"{path}: can't be written: {cause}. {mend}") from None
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
