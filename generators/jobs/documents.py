"""Rendering, saving and loading, as the Python API offers them."""

import os
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

from .. import validation
from ..errors import Location, OptionError
from ..files import write_atomically
from ..kinds import kind_of, layout_options
from ..kinds.options import PAPER
from ..kinds.parties import as_party
from ..model.document import Characters, Document, Options
from ..publish.settings import CustomLook
from .output import check_replaceable, format_of, write_beside
from .rendering import render_bytes, with_layout
from .saved_files import option_problems, read_document

PathName = str | os.PathLike[str]


class Layout(TypedDict, total=False):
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
    templates: PathName
    css: PathName


def _prepared(document: Document, layout: Layout) -> tuple[Document, CustomLook]:
    given: dict[str, Any] = dict(layout)
    look = CustomLook(
        *(Path(path) if (path := given.pop(name, None)) else None for name in CustomLook._fields)
    )
    if unknown := given.keys() - {*layout_options(), PAPER.name}:
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    fields = {name: value for name, value in given.items() if name in Options.__struct_fields__}
    if problems := [
        *validation.find_problems(fields, Options),
        *option_problems(given, layout_options().values()),
    ]:
        raise OptionError(*problems)
    converted = validation.convert(fields, Options)
    return with_layout(document, given | {name: converted.get(name) for name in fields}), look


@overload
def render(document: Document, format: Literal["pdf"], **layout: Unpack[Layout]) -> bytes: ...
@overload
def render(document: Document, format: Literal["md", "html", "json"], **layout: Unpack[Layout]) -> str: ...
def render(document: Document, format: str, **layout: Unpack[Layout]) -> str | bytes:
    """A document as Markdown, HTML or JSON text, or as the bytes of a PDF."""
    document, look = _prepared(document, layout)
    made = render_bytes(document, format, look)
    return made if format == "pdf" else made.decode()


def save(document: Document, path: PathName, *, force: bool = False, **layout: Unpack[Layout]) -> Path:
    """Write in the format that the extension names. A differing JSON is replaced only with `force`."""
    path = Path(path)
    if (form := format_of(path)) is None:
        raise OptionError(f"{path}: the name does not tell the format. End it in .pdf, .html, .md or .json.")
    document, look = _prepared(document, layout)
    made = render_bytes(document, form, look)
    check_replaceable(path, form, made, force=force)
    write_beside(path, kind_of(document).pictures(document) if form == "md" else {})
    write_atomically(path, made)
    return path


def load(path: PathName) -> Document:
    """A saved JSON file, checked."""
    return read_document(Path(path))


def load_party(path: PathName) -> Characters:
    """The same, for a file that must hold characters."""
    return as_party(load(path), Location(path))
