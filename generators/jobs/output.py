"""Where a job's files go, and what may be overwritten."""

import os
import sys
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..errors import HackpressError, OptionError, mention, warn
from ..files import PathName, read_bytes, write_atomically
from ..kinds.exports import FOUNDRY
from ..limits import MAX_SAVED_BYTES
from ..publish.exported import Exported
from ..words import join_words, slug

DEFAULT_FOLDER = Path("output")
_EXTENSIONS = {
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".json": "json",
    ".png": "png",
    ".svg": "svg",
    ".dd2vtt": "dd2vtt",
    ".df2vtt": "dd2vtt",
    ".uvtt": "dd2vtt",
}
NAME_HINT = "End it in .pdf, .html, .md, .json or .png."
_MAX_STEM_BYTES = 100
_STANDARD_OUTPUT = "-"


class Target(NamedTuple):
    """A named file, a folder to put files in, or (with no path) standard output."""

    path: Path | None
    formats: tuple[str, ...]
    is_folder: bool = False
    by_default: bool = False  # Nobody asked for these formats.


def format_of(path: Path) -> str | None:
    return _EXTENSIONS.get(path.suffix.lower())


def parse_targets(outputs: Sequence[str], formats: Sequence[str], defaults: Sequence[str]) -> list[Target]:
    """Return the targets that the `output` and `format` options ask for."""
    formats = tuple(dict.fromkeys(formats))
    names = dict.fromkeys(outputs) or [f"{DEFAULT_FOLDER}/"]
    found = [_parse_target(name, formats, tuple(defaults)) for name in names]
    if FOUNDRY in formats and "json" not in formats and not any(FOUNDRY in each.formats for each in found):
        found = [each._replace(formats=(FOUNDRY,)) if each.formats == ("json",) else each for each in found]
    for file_format in formats:
        if not any(file_format in target.formats for target in found):
            output = mention("output")
            raise OptionError(
                f"{mention('format')} {file_format} goes nowhere: "
                f"each {output} names a file of another format.",
                hint=f"Add an {output} for it.",
            )
    return found


def named_target(path: PathName, file_format: str | None, hint: str = NAME_HINT) -> Target:
    """Return the target of a call from Python. Only with a format can the path be a folder's."""
    if file_format is not None:
        return parse_targets([os.fspath(path)], [file_format], ())[0]._replace(path=Path(path))
    if found := format_of(Path(path)):
        return Target(Path(path), (found,))
    raise OptionError("the name does not tell the format.", hint=hint, at=Path(path))


def _parse_target(name: str, formats: tuple[str, ...], defaults: tuple[str, ...]) -> Target:
    path = None if name == _STANDARD_OUTPUT else Path(name)
    if path and _names_folder(name):
        return Target(path, formats or defaults, is_folder=True, by_default=not formats)
    if path and (file_format := format_of(path)):
        return Target(path, (file_format,))
    if len(formats) > 1:
        raise OptionError(
            f"{mention('output')} {name} can take one format, not {join_words(formats)}.",
            hint=f"Name a folder, or give one {mention('format')}.",
        )
    if path and not formats:
        raise OptionError(
            f"{mention('output')} {name}: the name does not tell the format.",
            hint=NAME_HINT,
        )
    return Target(path, formats or ("md",))


def _names_folder(name: str) -> bool:
    """Return whether a name is a folder's. A new name with no extension counts as one."""
    path = Path(name)
    return name.endswith(("/", os.sep)) or os.path.isdir(path) or not (path.suffix or os.path.exists(path))


def file_stem(*words: str) -> str:
    """Return a file name's stem that is safe on every system, whatever the user typed."""
    encoding = sys.getfilesystemencoding()
    encoded = slug(" ".join(words)).encode(encoding, "ignore")[:_MAX_STEM_BYTES]
    return encoded.decode(encoding, "ignore").strip("-")


def _differs(path: Path, data: bytes) -> bool:
    """Return whether there is something at the path other than a file with this data."""
    if not os.path.lexists(path):
        return False
    return (
        not os.path.isfile(path)
        or path.stat().st_size != len(data)
        or read_bytes(path, MAX_SAVED_BYTES) != data
    )


def check_replaceable(
    path: Path, form: str, data: bytes, *, force: bool, sources: Iterable[Path] = ()
) -> None:
    """Refuse to write over one of the job's `sources`, or without `force` over a different saved roll."""
    if not os.path.isfile(path):
        return
    if form != "json" and any(os.path.exists(source) and path.samefile(source) for source in sources):
        raise OptionError(f"{mention('output')} {path} is the file being read.", hint="Choose another name.")
    if form in ("json", FOUNDRY) and not force and path.stat().st_size and _differs(path, data):
        holds = "a different roll" if form == "json" else "something else"
        raise HackpressError(
            f"{path} holds {holds}, and may be someone's campaign.",
            hint=f"Add {mention('force')} to replace it.",
        )


def _write_if_free(path: Path, data: bytes) -> bool:
    """Write a file unless the path is taken. Return whether the path now holds this data."""
    return write_atomically(path, data, replace=False) or not _differs(path, data)


def _write_numbered(
    folder: Path, stem: str, separator: str, files: dict[str, bytes], series: Sequence[str] = ()
) -> list[Path]:
    """Write files that belong together, by their endings, under the first number that harms no other file.

    Nor is a number taken under which an older file would pass for one more of a `series`.
    """
    present = set(folder.glob("*")) if series else set()
    for number in count(1):
        name = stem if number == 1 else f"{stem}{separator}{number}"
        contents = {folder / f"{name}{ending}": data for ending, data in files.items()}
        starts = tuple(name + each for each in series)
        if any(path.name.startswith(starts) for path in present - contents.keys()):
            continue
        if any(_differs(path, data) for path, data in contents.items()):
            continue
        if all(_write_if_free(path, data) for path, data in contents.items()):
            break
    if series and number > 1:
        warn(f"{folder} holds older files named {stem}, which stay. The new ones are named {name}.")
    return list(contents)


def write_target(target: Target, stem: str, made: Sequence[Exported]) -> tuple[list[Path], list[Path]]:
    """Write what was made for a file or a folder. Return the paths of the files, and of their pictures."""
    assert target.path
    pictures = {name: data for each in made for name, data in each.pictures.items()}
    folder = target.path if target.is_folder else target.path.parent
    picture_paths = _write_pictures(folder, pictures)  # First, so that no file links to one that failed.
    files = {ending: data for each in made for ending, data in each.files.items()}
    if target.is_folder:
        paths = _write_numbered(target.path, stem, "-", files, [each.series for each in made if each.series])
    else:
        write_atomically(target.path, b"".join(files.values()))
        paths = [target.path]
    return paths, picture_paths


def check_target(target: Target, exported: Exported, *, force: bool, sources: Iterable[Path] = ()) -> None:
    """Refuse a named file that may not be replaced. Nothing in a folder is ever replaced."""
    if target.path and not target.is_folder:
        data = b"".join(exported.files.values())
        check_replaceable(target.path, target.formats[0], data, force=force, sources=sources)


def _write_pictures(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """Write the pictures that a file links to, and return their paths.

    Their names come from their content, so they never clash.
    """
    contents = {folder / name: data for name, data in files.items()}
    for picture, data in contents.items():
        if not _write_if_free(picture, data):
            raise HackpressError(
                f"{picture} was changed since it was written.", hint="Move it out of the way."
            )
    return list(contents)


def replace_with_backup(path: Path, data: bytes) -> Path:
    """Replace a saved file, and return the path of its backup."""
    (backup,) = _write_numbered(path.parent, path.name, ".", {".bak": read_bytes(path, MAX_SAVED_BYTES)})
    write_atomically(path, data)
    return backup
