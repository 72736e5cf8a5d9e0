"""Where a job's files go, and what may be overwritten."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..errors import HackpressError, OptionError
from ..files import read_bytes, write_atomically
from ..limits import SAVED_BYTES
from ..words import join_words, slug

DEFAULT_FOLDER = Path("output")
_EXTENSIONS = {
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".json": "json",
}
_LONGEST_STEM = 100  # Bytes.


class Target(NamedTuple):
    """A named file, a folder to put files in, or (with no path) standard output."""

    path: Path | None
    formats: tuple[str, ...]
    is_folder: bool = False
    by_default: bool = False  # Nobody asked for these formats.


def format_of(path: Path) -> str | None:
    return _EXTENSIONS.get(path.suffix.lower())


def targets(outputs: Sequence[str], formats: Sequence[str], defaults: Sequence[str]) -> list[Target]:
    """What -o and -f ask for."""
    formats, found = tuple(dict.fromkeys(formats)), []
    for output in dict.fromkeys(outputs) or [f"{DEFAULT_FOLDER}/"]:
        path = Path(output)
        is_folder = (
            output.endswith(("/", os.sep)) or os.path.isdir(path) or not (path.suffix or os.path.exists(path))
        )
        if output != "-" and is_folder:
            found.append(Target(path, formats or tuple(defaults), is_folder=True, by_default=not formats))
        elif output != "-" and (told := format_of(path)):
            found.append(Target(path, (told,)))
        elif len(formats) > 1:
            raise OptionError(
                f"-o {output} can take one format, not {join_words(formats)}. Name a folder, or give one -f."
            )
        elif output == "-" or formats:
            found.append(Target(None if output == "-" else path, formats or ("md",)))
        else:
            raise OptionError(
                f"-o {output}: the name does not tell the format. End it in .pdf, .html, .md or .json."
            )
    if unused := [form for form in formats if not any(form in target.formats for target in found)]:
        raise OptionError(
            f"-f {unused[0]} goes nowhere: each -o names a file of another format. Add an -o for it."
        )
    return found


def file_stem(*words: str) -> str:
    """Safe on every system, whatever the user typed."""
    encoding = sys.getfilesystemencoding()
    fitting = slug(" ".join(words)).encode(encoding, "ignore")[:_LONGEST_STEM]
    return fitting.decode(encoding, "ignore").strip("-")


def _differs(path: Path, data: bytes) -> bool:
    if not os.path.lexists(path):
        return False
    return (
        not os.path.isfile(path) or path.stat().st_size != len(data) or read_bytes(path, SAVED_BYTES) != data
    )


def check_replaceable(
    path: Path, form: str, data: bytes, *, force: bool, sources: Iterable[Path] = ()
) -> None:
    if not os.path.isfile(path):
        return
    if form != "json" and any(os.path.exists(source) and path.samefile(source) for source in sources):
        raise OptionError(f"-o {path} is the file being read. Choose another name.")
    if form == "json" and not force and path.stat().st_size and _differs(path, data):
        raise HackpressError(
            f"{path} holds a different roll, and may be someone's campaign. Add --force to replace it."
        )


def write_numbered(files: dict[str, bytes], name: Callable[[str, str], Path]) -> list[Path]:
    """Files that belong together, under the first number that harms no other file."""
    for number in count(1):
        paths = {name("" if number == 1 else str(number), key): data for key, data in files.items()}
        if any(_differs(path, data) for path, data in paths.items()):
            continue
        if all(
            write_atomically(path, data, replace=False) or not _differs(path, data)
            for path, data in paths.items()
        ):
            break
    return list(paths)


def write_into(folder: Path, stem: str, files: dict[str, bytes]) -> list[Path]:
    return write_numbered(files, lambda number, form: folder / f"{stem}{number and '-'}{number}.{form}")


def write_beside(path: Path, files: dict[str, bytes]) -> list[Path]:
    """Pictures that a Markdown file links to. Their names come from their content, so they never clash."""
    for name, data in files.items():
        if not write_atomically(path.parent / name, data, replace=False) and _differs(
            path.parent / name, data
        ):
            raise HackpressError(
                f"{path.parent / name} was changed since it was written. Move it out of the way."
            )
    return [path.parent / name for name in files]


def write_in_place(path: Path, data: bytes) -> Path:
    """Replace a saved file, and return where its old self is kept."""
    old = {"bak": read_bytes(path, SAVED_BYTES)}
    (backup,) = write_numbered(
        old, lambda number, _: path.with_name(f"{path.name}{number and '.'}{number}.bak")
    )
    write_atomically(path, data)
    return backup
