"""Making a job's files in each format that was asked for, and writing them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import mention, warn
from ..kinds.exports import MAP_PNG
from ..publish.engine import PangoMissing
from ..publish.exported import Exported
from ..publish.png import checked_dpi
from ..publish.settings import FORMATS, PNG, Progress
from .output import Target, check_target, parse_targets, write_target
from .reporter import Reporter
from .request import Request


class Product(NamedTuple):
    """Something that can be made in several formats."""

    stem: str  # Of its files' names, where the user named none.
    make: Callable[[str, Progress | None], bytes]
    default_formats: tuple[str, ...] = ("pdf",)
    pictures: Callable[[], dict[str, bytes]] = dict  # What its Markdown links to.
    sources: tuple[Path, ...] = ()  # Never to be written over.
    falls_back: bool = True  # To HTML, where nobody asked for the PDF that can't be made.
    # Makes any format beyond the `FORMATS`. It is told whether there is a place for one file only.
    export: Callable[[str, bool, Progress | None], Exported] | None = None


class Delivery(NamedTuple):
    formats: set[str]
    paths: list[Path]  # Without the pictures.


def targets_of(request: Request, default_formats: Sequence[str]) -> list[Target]:
    checked_dpi(request.given.get("dpi"))
    return parse_targets(request.given.get("outputs", ()), request.given.get("formats", ()), default_formats)


def deliver(
    request: Request,
    product: Product,
    reporter: Reporter,
    *,
    before_writing: Callable[[], None] | None = None,
) -> Delivery:
    """Make and check everything, and only then write it."""

    @cache
    def made(file_format: str, single: bool) -> Exported:
        is_long = file_format not in ("md", "json")
        with reporter.working(f"Making the {file_format.upper()}", is_long=is_long) as progress:
            if product.export and file_format not in FORMATS:
                return product.export(file_format, single, progress)
            data = product.make(file_format, progress)
        return Exported({f".{file_format}": data}, product.pictures() if file_format == "md" else {})

    def made_for(target: Target, formats: Iterable[str]) -> dict[str, Exported]:
        return {each: made(each, each not in FORMATS and not target.is_folder) for each in formats}

    wanted = targets_of(request, product.default_formats)
    force = bool(request.given.get("force"))
    for target in sorted(wanted, key=lambda each: each.formats != ("json",)):
        if target.path and not target.is_folder:
            (exported,) = made_for(target, target.formats).values()
            check_target(target, exported, force=force, sources=product.sources)
    try:
        contents = [made_for(target, target.formats) for target in wanted]
    except PangoMissing as error:
        if not product.falls_back or not all(each.by_default or _is_text(each) for each in wanted):
            raise
        (problem,) = error.details
        warn(f"This is HTML, to print from a browser. {problem.cause}", hint=problem.hint)
        contents = [
            made_for(target, ("html" if each == "pdf" else each for each in target.formats))
            for target in wanted
        ]
    if before_writing:
        before_writing()

    documents: list[Path] = []
    written: list[Path] = []
    for target, exports in zip(wanted, contents, strict=True):
        if target.path:
            paths, pictures = write_target(target, product.stem, list(exports.values()))
            documents += paths
            written += paths + pictures
            continue
        reporter.output(b"".join(data for each in exports.values() for data in each.files.values()))
        if any(each.pictures for name, each in exports.items() if name == "md"):
            note = "The Markdown links to pictures, which are written only beside a file."
            warn(note, hint=f"Use {mention('output')} FILE.md.")
        elif any(each.pictures for each in exports.values()):
            warn(
                "The map's picture is written only beside a file.", hint=f"Name one with {mention('output')}."
            )
    reporter.wrote(written, beside_output=any(target.path is None for target in wanted))
    if request.given.get("open_it") and written:
        reporter.open(min(written, key=lambda path: path.suffix not in (".pdf", ".html")))
    return Delivery({file_format for exports in contents for file_format in exports}, documents)


def _is_text(target: Target) -> bool:
    return {"pdf", PNG, MAP_PNG}.isdisjoint(target.formats)


def wants_plain_answer(request: Request) -> bool:
    """Return whether a job that can answer in a few lines was asked for no file and no format."""
    return not request.pick("outputs", "formats")


def deliver_answer(request: Request, product: Product, reporter: Reporter) -> None:
    """Deliver such an answer in a format. With no file named, text goes where the plain answer would."""
    formats = request.given.get("formats", ())
    if "outputs" not in request.given and len(formats) == 1 and formats[0] not in ("pdf", PNG):
        request = Request(request.given | {"outputs": ("-",)})
    deliver(request, product, reporter)
