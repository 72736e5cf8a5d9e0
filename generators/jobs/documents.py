"""Rendering, saving and loading, as the Python API offers them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

from .. import validation
from ..errors import Location, OptionError
from ..files import PathName, write_atomically
from ..kinds import kind_of, layout_options
from ..kinds.options import PAPER
from ..kinds.parties import as_party
from ..model.document import Characters, Document, Options
from ..publish.settings import CustomLook
from .document_rules import completed, load_document_rules
from .output import check_replaceable, format_of, write_pictures_beside
from .rendering import excerpt, render_bytes, with_layout
from .saved_files import document_from_json, option_problems, read_json


class LayoutOptions(TypedDict, total=False):
    """The layout options of the command line."""

    layout: str
    paper: str
    fillable: bool
    card: str
    flip: Literal["long", "short"]
    back_offset: tuple[float, float]
    bleed: float
    sides: Literal["both", "fronts", "backs"]
    reverse: bool
    player_map: bool
    no_art: bool
    templates: PathName
    css: PathName


def _apply_layout(document: Document, layout: LayoutOptions) -> tuple[Document, CustomLook]:
    """Check the layout keywords. Return the document with them as its options, and the user's look."""
    given: dict[str, Any] = dict(layout)
    look_paths = [given.pop(name, None) for name in CustomLook._fields]
    look = CustomLook(*(Path(path) if path else None for path in look_paths))
    if unknown := given.keys() - {*layout_options(), PAPER.name}:
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    fields = {name: value for name, value in given.items() if name in Options.__struct_fields__}
    problems = [
        *validation.find_problems(fields, Options),
        *option_problems(given, layout_options().values()),
    ]
    if problems:
        raise OptionError(*problems)
    converted = validation.convert(fields, Options)
    return with_layout(document, given | {name: converted.get(name) for name in fields}), look


@overload
def render(
    document: Document,
    format: Literal["pdf"],
    *,
    indexes: Iterable[int] = (),
    **layout: Unpack[LayoutOptions],
) -> bytes: ...
@overload
def render(
    document: Document,
    format: Literal["md", "html", "json"],
    *,
    indexes: Iterable[int] = (),
    **layout: Unpack[LayoutOptions],
) -> str: ...
def render(
    document: Document, format: str, *, indexes: Iterable[int] = (), **layout: Unpack[LayoutOptions]
) -> str | bytes:
    """Return a document as Markdown, HTML or JSON text, or as the bytes of a PDF. `indexes` picks entries."""
    document, look = _apply_layout(excerpt(document, indexes), layout)
    data = render_bytes(document, format, look)
    return data if format == "pdf" else data.decode()


def save(
    document: Document,
    path: PathName,
    *,
    force: bool = False,
    indexes: Iterable[int] = (),
    **layout: Unpack[LayoutOptions],
) -> Path:
    """Write in the format that the extension names. A differing JSON is replaced only with `force`."""
    path = Path(path)
    file_format = format_of(path)
    if file_format is None:
        hint = "End it in .pdf, .html, .md or .json."
        raise OptionError("the name does not tell the format.", hint=hint, at=path)
    document, look = _apply_layout(excerpt(document, indexes), layout)
    data = render_bytes(document, file_format, look)
    check_replaceable(path, file_format, data, force=force)
    if file_format == "md":
        write_pictures_beside(path, kind_of(document).pictures(document))
    write_atomically(path, data)
    return path


def load(path: PathName) -> Document:
    """Return the document in a saved JSON file, checked."""
    return opened(read_json(Path(path)), path)


def opened(raw: Any, path: PathName) -> Document:
    """Return the document in the JSON data of a file."""
    document = document_from_json(raw, Location(Path(path)))
    return completed(
        document, Location(path), lambda: load_document_rules(document, near=Path(path).resolve().parent)
    )


def load_party(path: PathName) -> Characters:
    """Return the characters in a saved JSON file, and refuse a file that holds anything else."""
    return as_party(load(path), Location(path))
