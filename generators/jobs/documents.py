"""Rendering, saving and loading, as the Python API offers them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

from .. import validation
from ..errors import Location, OptionError
from ..files import PathName
from ..kinds import kind_of, layout_options
from ..kinds.exports import FOUNDRY, MAP_PNG
from ..kinds.options import PAPER
from ..kinds.parties import as_party
from ..model.document import Characters, Document, Options
from ..publish.settings import PNG, CustomLook
from .document_rules import completed, load_document_rules
from .exporting import ExportSettings, export
from .output import check_target, file_stem, named_target, write_target
from .rendering import excerpt, with_layout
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
    no_marks: bool
    back_first: bool
    pdfx: bool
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
    format: Literal["pdf", "map-png"],
    *,
    indexes: Iterable[int] = (),
    dpi: int | None = None,
    **layout: Unpack[LayoutOptions],
) -> bytes: ...
@overload
def render(
    document: Document,
    format: Literal["md", "html", "json", "svg", "dd2vtt"],
    *,
    indexes: Iterable[int] = (),
    dpi: int | None = None,
    **layout: Unpack[LayoutOptions],
) -> str: ...
@overload
def render(
    document: Document,
    format: Literal["png", "foundry"],
    *,
    indexes: Iterable[int] = (),
    dpi: int | None = None,
    **layout: Unpack[LayoutOptions],
) -> dict[str, bytes]: ...
def render(
    document: Document,
    format: str,
    *,
    indexes: Iterable[int] = (),
    dpi: int | None = None,
    **layout: Unpack[LayoutOptions],
) -> str | bytes | dict[str, bytes]:
    """Return a document as text, as the bytes of a PDF or a map, or as several files by their names.

    `indexes` picks entries.
    """
    document, look = _apply_layout(excerpt(document, indexes), layout)
    exported = export(document, format, ExportSettings(look, dpi))
    if format in (PNG, FOUNDRY):
        return exported.named(_stem(document))
    (data,) = exported.files.values()
    return data if format in ("pdf", MAP_PNG) else data.decode()


def _stem(document: Document) -> str:
    kind = kind_of(document)
    return file_stem(*kind.file_name(document, None)) or kind.name


def save(
    document: Document,
    path: PathName,
    *,
    force: bool = False,
    indexes: Iterable[int] = (),
    format: str | None = None,
    dpi: int | None = None,
    **layout: Unpack[LayoutOptions],
) -> Path:
    """Write in the format that the extension names. A differing JSON is replaced only with `force`.

    With a `format`, the path may be a folder, as it must be for several files.
    """
    target = named_target(path, format)
    document, look = _apply_layout(excerpt(document, indexes), layout)
    exported = export(document, target.formats[0], ExportSettings(look, dpi, single=not target.is_folder))
    check_target(target, exported, force=force)
    write_target(target, _stem(document), [exported])
    return Path(path)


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
