"""Making a job's files in each format that was asked for, and writing them."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import mention, warn
from ..files import write_atomically
from ..publish.engine import PangoMissing
from ..publish.settings import Progress
from .output import Target, check_replaceable, parse_targets, write_into_folder, write_pictures_beside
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


class Delivery(NamedTuple):
    formats: set[str]
    paths: list[Path]  # Without the pictures.


def targets_of(request: Request, default_formats: Sequence[str]) -> list[Target]:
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
    def made(file_format: str) -> bytes:
        with reporter.working(
            f"Making the {file_format.upper()}", is_long=file_format in ("pdf", "html")
        ) as progress:
            return product.make(file_format, progress)

    wanted = targets_of(request, product.default_formats)
    named = [(target.path, target.formats[0]) for target in wanted if target.path and not target.is_folder]
    force = bool(request.given.get("force"))
    for path, file_format in sorted(named, key=lambda pair: pair[1] != "json"):
        check_replaceable(path, file_format, made(file_format), force=force, sources=product.sources)
    try:
        contents = [{each: made(each) for each in target.formats} for target in wanted]
    except PangoMissing as error:
        if not product.falls_back or any("pdf" in each.formats and not each.by_default for each in wanted):
            raise
        (problem,) = error.details
        warn(f"This is HTML, to print from a browser. {problem.cause}", hint=problem.hint)
        without_pdf = [["html" if each == "pdf" else each for each in target.formats] for target in wanted]
        contents = [{each: made(each) for each in formats} for formats in without_pdf]
    if before_writing:
        before_writing()

    documents: list[Path] = []
    written: list[Path] = []
    for target, files in zip(wanted, contents, strict=True):
        pictures = product.pictures() if "md" in files else {}
        if paths := _write(target, files, product.stem, reporter):
            documents += paths
            written += paths + write_pictures_beside(paths[0], pictures)
        elif pictures:
            note = "The Markdown links to pictures, which are written only beside a file."
            warn(note, hint=f"Use {mention('output')} FILE.md.")
    reporter.wrote(written, beside_output=any(target.path is None for target in wanted))
    if request.given.get("open_it") and written:
        reporter.open(min(written, key=lambda path: path.suffix not in (".pdf", ".html")))
    return Delivery({file_format for files in contents for file_format in files}, documents)


def _write(target: Target, files: dict[str, bytes], stem: str, reporter: Reporter) -> list[Path]:
    if target.path is None:
        reporter.output(b"".join(files.values()))
        return []
    if target.is_folder:
        return write_into_folder(target.path, stem, files)
    write_atomically(target.path, b"".join(files.values()))
    return [target.path]


def wants_plain_answer(request: Request) -> bool:
    """Return whether a job that can answer in a few lines was asked for no file and no format."""
    return not request.pick("outputs", "formats")


def deliver_answer(request: Request, product: Product, reporter: Reporter) -> None:
    """Deliver such an answer in a format. With no file named, text goes where the plain answer would."""
    formats = request.given.get("formats", ())
    if "outputs" not in request.given and len(formats) == 1 and formats[0] != "pdf":
        request = Request(request.given | {"outputs": ("-",)})
    deliver(request, product, reporter)
