"""Building a zine into files, once or at each save."""

import contextlib
from pathlib import Path
from typing import cast

from ..errors import HackpressError, OptionError, mention, warn
from ..files import read_bytes
from ..jobs.delivery import Product, deliver, targets_of
from ..jobs.imposing import check_sheet_options, folding_advice, sheets_stem
from ..jobs.output import format_of
from ..jobs.reporter import Reporter
from ..jobs.request import Request
from ..publish.settings import PNG
from ..words import count_noun
from .build import Zine
from .folders import ZineFolders
from .options import ZINE_KEYWORDS, ZineOptions
from .settings import folders_for


def run_zine(request: Request, reporter: Reporter) -> None:
    path = Path(request.given["file"])
    options = cast(ZineOptions, request.pick(*ZINE_KEYWORDS))
    check_sheet_options(options)
    if request.given.get("watch"):
        _watch(request, path, options, reporter)
    else:
        _build(request, Zine(path, options), reporter)


def _build(request: Request, zine: Zine, reporter: Reporter) -> list[Path]:
    """Write the zine's files, and return their paths."""
    frozen = zine.manuscript.frozen

    def freeze() -> None:
        if request.given.get("freeze") and frozen.save():
            reporter.tell(f"Froze {count_noun(frozen.new_count, 'roll')} in {frozen.path}")
        elif frozen.file:
            message = f"Took {count_noun(frozen.used_count, 'roll')} from {frozen.path}"
            if frozen.new_count:
                message += f"; {frozen.new_count:,} more can change until you {mention('freeze')} again"
            reporter.tell(message)

    stem = sheets_stem(Path(request.given["file"]).stem, request.given) or "zine"
    product = Product(
        stem,
        zine.make,
        ("pdf",),
        zine.pictures,
        zine.sources,
        export=lambda form, single, progress: zine.export(form, request.given.get("dpi"), single, progress),
    )
    delivery = deliver(request, product, reporter, before_writing=freeze)
    if "pdf" in delivery.formats:
        reporter.tell(folding_advice(request.given))
    elif zine.settings.impose and "html" in delivery.formats:
        cause = (
            f"The HTML is not imposed: its pages are in reading order, and {mention('impose')} is for PDF."
        )
        warn(cause, hint="To fold it, print it to a PDF from a browser, and run `hackpress impose` on that.")
    return delivery.paths


def _watch(request: Request, path: Path, options: ZineOptions, reporter: Reporter) -> None:
    from .watch import watch_for_changes  # noqa: PLC0415 (watchfiles)

    if any(target.path is None for target in targets_of(request, ("pdf",))):
        hint = f"Name one with {mention('output')}, or leave {mention('output')} out."
        raise OptionError(f"{mention('watch')} writes a file again and again.", hint=hint)
    if any(PNG in target.formats for target in targets_of(request, ("pdf",))):
        cause = f"{mention('watch')} would leave a new set of pictures at each save."
        raise OptionError(cause, hint="Watch the PDF, and make the pictures when it is done.")
    read_bytes(path)  # A source that can't be read is refused now, rather than watched.
    folders = folders_for(path, options)
    written: set[Path] = set()
    with contextlib.suppress(KeyboardInterrupt):
        for _ in watch_for_changes(_watched_folders(path, options, folders), folders.used_paths, written):
            folders.forget_rules()
            try:
                paths = _build(request, Zine(path, options, folders), reporter)
            except HackpressError as error:
                reporter.failed(error)
            else:
                written.update(each.resolve() for each in paths)
                # From now on these very files are replaced, where a folder would get numbered ones.
                formats = () if all(map(format_of, paths)) else request.given.get("formats")
                overrides = {"outputs": [*map(str, paths)], "formats": formats, "open_it": None}
                request = Request(request.given | overrides)
            reporter.tell(f"Watching {path}. Ctrl+C stops.")


def _watched_folders(path: Path, options: ZineOptions, folders: ZineFolders) -> list[Path]:
    parents = [Path(each).parent for each in (options.get("css"), options.get("cover")) if each]
    return [each for each in (*folders.allowed, *parents, path.resolve().parent) if each.is_dir()]
