"""Jobs from a request to files: rolling a document, or printing or changing a saved one."""

from pathlib import Path

from msgspec.structs import replace

from .. import limits
from ..errors import Location
from ..kinds import Command, kind_of
from ..kinds.parties import as_party
from ..model.document import Document, Options
from ..publish.calibration import calibration_sheet
from ..publish.settings import Progress
from . import changes
from .delivery import Product, deliver, targets_of
from .options import reroll_options
from .output import file_stem, replace_with_backup
from .rendering import check_size, printing_advice, render_bytes, summary
from .reporter import Reporter
from .request import Request

_LONG_ROLL = 200  # Results.


def publish(
    request: Request,
    document: Document,
    reporter: Reporter,
    *,
    source: str | None = None,
    in_place: bool = False,
    is_new: bool = True,
) -> None:
    """Write a document where the options say. Only one that `is_new` or changed needs a new JSON."""
    kind, saved, look = kind_of(document), request.to_save(document), request.look
    printed = replace(saved, options=request.for_this_printer(saved.options))

    def make(file_format: str, progress: Progress | None) -> bytes:
        return render_bytes(saved if file_format == "json" else printed, file_format, look, progress)

    def update_source() -> None:
        if source and in_place:
            backup = replace_with_backup(Path(source), make("json", None))
            reporter.tell(f"Updated {source}; the old one is {backup}")

    product = Product(
        stem=file_stem(*kind.file_name(saved, Path(source).stem if source else None)) or kind.name,
        make=make,
        default_formats=("pdf", "json") if is_new and not in_place and not saved.options.blank else ("pdf",),
        pictures=lambda: kind.pictures(printed),
        sources=(Path(source),) if source else (),
    )
    reporter.tell(*summary(saved))
    if deliver(request, product, reporter, before_writing=update_source).formats & {"pdf", "html"}:
        reporter.tell(printing_advice(printed.options))


def run_command(command: Command, request: Request, reporter: Reporter) -> None:
    """Roll a document and publish it. A job that is too large, or has nowhere to go, is refused first."""
    if request.given.get("calibrate"):
        _calibrate(request, reporter)
        return
    size, source = command.size(request.given), request.given.get("add_to")
    for target in targets_of(request, ("pdf",)):
        for file_format in target.formats:
            if size <= limits.MAX_COUNT:  # Past that, the count itself is what is refused.
                check_size(size, file_format)
    with reporter.working("Rolling", is_long=size >= _LONG_ROLL or "party" in request.given):
        if source is None:
            document = request.make(command)
        else:
            options, saved = request.roll_options(command), _file_to_add_to(command, request, source)
            document = changes.add_entries(
                command, saved, request.rules_for_changing(saved, source), **options
            )
    publish(request, document, reporter, source=source, in_place=source is not None)


def _file_to_add_to(command: Command, request: Request, source: str) -> Document:
    saved = request.load(source)
    if command not in kind_of(saved).commands:
        as_party(saved, Location(source))
    return saved


def _calibrate(request: Request, reporter: Reporter) -> None:
    options = request.for_this_printer(Options().updated(request.layout | {"layout": "duplex"}))
    product = Product(
        "calibration", lambda file_format, _: calibration_sheet(options, file_format, request.look)
    )
    deliver(request, product, reporter)
    reporter.tell(printing_advice(options))


def render_file(request: Request, reporter: Reporter) -> None:
    source = request.given["file"]
    publish(request, request.load(source), reporter, source=source, is_new=False)


def reroll_file(request: Request, reporter: Reporter) -> None:
    source = request.given["file"]
    saved = request.load(source)
    changed = changes.reroll(
        saved,
        request.given["part"],
        indexes=request.given.get("indexes", ()),
        rules=request.rules_for_changing(saved, source),
        **request.values(reroll_options().values()),
    )
    publish(request, changed, reporter, source=source, in_place="in_place" in request.given)


def level_up_file(request: Request, reporter: Reporter) -> None:
    source = request.given["file"]
    saved = request.load_party(source)
    rules = request.rules_for_changing(saved, source)
    changed, report = changes.level_up(saved, indexes=request.given.get("indexes", ()), rules=rules)
    publish(request, changed, reporter, source=source, in_place="in_place" in request.given)
    reporter.tell(*report)
