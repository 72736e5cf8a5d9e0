"""Making a job's files, writing them, and telling the user."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

from ..errors import warn
from ..files import write_atomically
from ..jobs.output import (
    Target,
    check_replaceable,
    file_stem,
    targets,
    write_beside,
    write_in_place,
    write_into,
)
from ..limits import COUNT
from ..model.document import Document
from ..publish.engine import PangoMissing
from ..publish.render import calibration, check_size, pictures, render
from ..publish.settings import Progress
from ..views.summary import printing_advice, summary
from .request import Request

_LONG_JOB = 200


class Product(NamedTuple):
    """Something that can be made in several formats."""

    stem: str
    make: Callable[[str, Progress | None], bytes]
    defaults: tuple[str, ...] = ("pdf",)
    pictures: Callable[[], dict[str, bytes]] = dict  # What its Markdown links to.
    sources: tuple[Path, ...] = ()  # Never to be written over.
    falls_back: bool = True  # To HTML, where nobody asked for the PDF that can't be made.
    wrote: Callable[[Path], None] = lambda _: None  # Told of each file, but not of its pictures.


def tell(*lines: str) -> None:
    for line in filter(None, lines):
        click.echo(line, err=True)


@contextlib.contextmanager
def progress(doing: str, *, shown: bool = True) -> Iterator[Progress | None]:
    """A bar on a terminal, and nothing elsewhere."""
    if not (shown and sys.stderr.isatty()):
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def targets_of(request: Request, defaults: Sequence[str]) -> list[Target]:
    return targets(request.given.get("outputs", ()), request.given.get("formats", ()), defaults)


def deliver(request: Request, product: Product, *, first: Callable[[], None] | None = None) -> set[str]:
    """All is made and checked before anything is written; `first` then comes before the rest."""

    @cache
    def made(form: str) -> bytes:
        with progress(f"Making the {form.upper()}", shown=form in ("pdf", "html")) as report:
            return product.make(form, report)

    wanted = targets_of(request, product.defaults)
    named = [(target.path, target.formats[0]) for target in wanted if target.path and not target.is_folder]
    for path, form in sorted(named, key=lambda pair: pair[1] != "json"):
        check_replaceable(
            path, form, made(form), force=request.given.get("force", False), sources=product.sources
        )
    try:
        files = [{form: made(form) for form in target.formats} for target in wanted]
    except PangoMissing as error:
        if not product.falls_back or any(
            "pdf" in target.formats and not target.by_default for target in wanted
        ):
            raise
        warn(f"This is HTML, to print from a browser. {error}")
        files = [
            {form: made(form) for form in (each.replace("pdf", "html") for each in target.formats)}
            for target in wanted
        ]
    if first:
        first()
    written = [
        path for target, own in zip(wanted, files, strict=True) for path in _write(target, own, product)
    ]
    for path in written:
        click.echo(f"Wrote {path}", err=any(target.path is None for target in wanted))
    if request.given.get("open_it") and written:
        click.launch(str(min(written, key=lambda path: path.suffix not in (".pdf", ".html")).resolve()))
    return {form for own in files for form in own}


def _write(target: Target, files: dict[str, bytes], product: Product) -> list[Path]:
    beside = product.pictures() if "md" in files else {}
    if target.path is None:
        if beside:
            warn("The Markdown links to pictures, which are written only beside a file. Use -o FILE.md.")
        click.echo(b"".join(files.values()), nl=False)
        return []
    if target.is_folder:
        paths = write_into(target.path, product.stem, files)
    else:
        paths = [target.path]
        write_atomically(target.path, b"".join(files.values()))
    for path in paths:
        product.wrote(path)
    return paths + write_beside(paths[0], beside)


def publish(
    request: Request,
    document: Document,
    *,
    source: str | None = None,
    in_place: bool = False,
    rolled: bool = True,
) -> None:
    """Write a document where the options say. Only what was `rolled` or changed needs a new JSON."""
    document, look = request.saved_form(document), request.look
    printed = replace(document, options=request.for_this_printer(document.options))

    def make(form: str, report: Progress | None) -> bytes:
        return render(document if form == "json" else printed, form, look, report)

    def update() -> None:
        backup = write_in_place(Path(source or ""), make("json", None))
        tell(f"Updated {source}; the old one is {backup}")

    stem = (
        file_stem(Path(source).stem)
        if source
        else file_stem(document.command, "blank" if document.options.blank else document.seed)
    )
    stem = (
        "player-map" if document.options.player_map else stem
    )  # A seed in the name would give the site away.
    defaults = ("pdf", "json") if rolled and not in_place and not document.options.blank else ("pdf",)
    product = Product(
        stem or document.KIND, make, defaults, lambda: pictures(printed), (Path(source),) if source else ()
    )
    tell(*summary(document))
    formats = deliver(request, product, first=update if in_place else None)
    tell(printing_advice(printed.options) if formats & {"pdf", "html"} else "")


def roll_and_publish(roll: Callable[[Request], Document], request: Request) -> None:
    """A job that is too large, or has nowhere to go, is refused before anything is rolled."""
    numbers = [wish.partition(":")[2].strip() for wish in request.given.get("classes", ())]
    count = request.given.get("count") or sum(
        int(each) for each in numbers if each.isdecimal() and len(each) < 10
    )
    for target in targets_of(request, ("pdf",)):
        for form in target.formats:
            check_size(count if count <= COUNT else 0, form)
    with progress("Rolling", shown=count >= _LONG_JOB or request.given.get("party") is not None):
        document = roll(request)
    source = request.given.get("add_to")
    publish(request, document, source=source, in_place=source is not None)


def calibrate(request: Request) -> None:
    options = request.for_this_printer(replace(request.layout, layout="duplex"))
    deliver(request, Product("calibration", lambda form, _: calibration(options, form, request.look)))
    tell(printing_advice(options))
