"""Jobs from a request to files: rolling a document, or printing or changing a saved one."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..errors import Location, warn
from ..kinds import Command, Kind, kind_made_by, kind_of
from ..kinds.parties import as_party
from ..model.document import Document, Options
from ..publish.calibration import calibration_sheet
from ..publish.settings import Progress
from ..rules import Rules
from . import changes
from .delivery import Product, deliver, targets_of
from .editing import EDIT_OPTIONS, apply_edit, read_edit
from .exporting import ExportSettings, export
from .file_lock import locked
from .leveling import level_up_asking
from .options import reroll_options
from .output import file_stem, replace_with_backup
from .rendering import check_format, check_size, excerpt, printing_advice, render_bytes, summary, with_layout
from .reporter import Reporter
from .request import Request

_LONG_ROLL = 200  # Results.


def publish(
    request: Request,
    document: Document,
    reporter: Reporter,
    *,
    source: str | None = None,
    old: Document | None = None,
    is_new: bool = True,
    only: Sequence[int] = (),
) -> None:
    """Write a document where the options say, and print it or `only` some entries.

    Given the `old` document, it replaces that in its `source`. Only what `is_new` or changed needs a JSON.
    """
    kind, saved, look = kind_of(document), request.to_save(document), request.look
    printed = excerpt(replace(saved, options=request.for_this_printer(saved.options)), only)

    def make(file_format: str, progress: Progress | None) -> bytes:
        return render_bytes(saved if file_format == "json" else printed, file_format, look, progress)

    def update_source() -> None:
        if source and old:
            _update(request, source, document, old, reporter)

    product = Product(
        stem=file_stem(*kind.file_name(saved, Path(source).stem if source else None)) or kind.name,
        make=make,
        default_formats=("pdf", "json") if is_new and not old and not saved.options.blank else ("pdf",),
        pictures=lambda: kind.pictures(printed),
        sources=(Path(source),) if source else (),
        export=lambda file_format, single, progress: export(
            printed, file_format, ExportSettings(look, request.given.get("dpi"), single), progress
        ),
    )
    _check_formats(request, kind)
    reporter.tell(*summary(printed))
    formats = deliver(request, product, reporter, before_writing=update_source).formats
    if only and formats - {"json"} and len(only) < len(kind.entries(saved)):
        reporter.tell("Only what changed is printed. `render` prints the whole file.")
    if formats & {"pdf", "html"}:
        reporter.tell(printing_advice(printed.options))


def _check_formats(request: Request, kind: Kind[Any]) -> None:
    for target in targets_of(request, ("pdf",)):
        for file_format in target.formats:
            check_format(kind, file_format)


def _update(request: Request, source: str, document: Document, old: Document, reporter: Reporter) -> None:
    if with_layout(document, request.layout) == old:
        reporter.tell(f"{source} stays as it was.")
    else:
        backup = replace_with_backup(
            Path(source), render_bytes(request.to_save(document), "json", request.look)
        )
        reporter.tell(f"Updated {source}; the old one is {backup}")


def _changed_numbers(new: Document, old: Document) -> list[int]:
    """Return the numbers of the entries that would print otherwise than they did."""

    def shown(document: Document) -> dict[int, Any]:
        kind = kind_of(document)
        entries = (replace(each, seed="", rerolls={}, locked_parts=()) for each in kind.entries(document))
        return dict(zip(kind.numbers(document), entries, strict=True))

    before = shown(old)
    return [number for number, entry in shown(new).items() if before.get(number) != entry]


def _change_file(
    request: Request,
    reporter: Reporter,
    change: Callable[[Document, Rules], Document],
    *,
    prints_changes: bool = False,
) -> None:
    """Load a file, change it and publish it. With `prints_changes`, unchanged entries are not printed."""
    source = request.given.get("add_to") or request.given["file"]
    in_place = "add_to" in request.given or bool(request.given.get("in_place"))
    with locked(Path(source), reporter) if in_place else contextlib.nullcontext():
        old = request.load(source)
        new, kind, only = change(old, request.rules_for_changing(old, source)), kind_of(old), []
        if prints_changes and all(getattr(new, key) == getattr(old, key) for key in kind.document_keys):
            only = _changed_numbers(new, old)
            if in_place and not only and not request.pick("outputs", "formats", "open_it"):
                _update(request, source, new, old, reporter)  # Such as a lock, which leaves nothing to print.
                return
        only = only if kind.prints_entries_alone else []
        publish(request, new, reporter, source=source, old=old if in_place else None, only=only)


def run_command(command: Command, request: Request, reporter: Reporter) -> None:
    """Roll a document and publish it. A job that is too large, or has nowhere to go, is refused first."""
    if request.given.get("calibrate"):
        _calibrate(request, reporter)
        return
    _check_formats(request, kind_made_by(command))
    size = command.size(request.given)
    for target in targets_of(request, ("pdf",)):
        for file_format in target.formats:
            if size <= limits.MAX_COUNT:  # Past that, the count itself is what is refused.
                check_size(size, file_format)
    is_long = size >= _LONG_ROLL or "party" in request.given

    def add(old: Document, rules: Rules) -> Document:
        changes.check_addable(command, old, Location(request.given["add_to"]))
        with reporter.working("Rolling", is_long=is_long):
            return changes.add_entries(command, old, rules, **request.roll_options(command))

    if "add_to" in request.given:
        _change_file(request, reporter, add, prints_changes=True)
        return
    with reporter.working("Rolling", is_long=is_long):
        document = request.make(command)
    publish(request, document, reporter)


def _calibrate(request: Request, reporter: Reporter) -> None:
    options = request.for_this_printer(Options().updated(request.layout | {"layout": "duplex"}))
    product = Product(
        "calibration", lambda file_format, _: calibration_sheet(options, file_format, request.look)
    )
    deliver(request, product, reporter)
    reporter.tell(printing_advice(options))


def render_file(request: Request, reporter: Reporter) -> None:
    source = request.given["file"]
    document = excerpt(request.load(source), request.given.get("indexes", ()))
    publish(request, document, reporter, source=source, is_new=False)


def reroll_file(request: Request, reporter: Reporter) -> None:
    def reroll(old: Document, rules: Rules) -> Document:
        options = request.values(reroll_options().values()) | request.pick("indexes")
        return changes.reroll(old, request.given["part"], rules=rules, **options)

    _change_file(request, reporter, reroll)


def edit_file(request: Request, reporter: Reporter) -> None:
    def edit(old: Document, rules: Rules) -> Document:
        asked = read_edit(request, **request.values(EDIT_OPTIONS))
        new = apply_edit(old, request.given.get("indexes", ()), rules, asked)
        if new is old:
            warn("Nothing changed: the file says so already.")
        return new

    _change_file(request, reporter, edit, prints_changes=True)


def drop_from_file(request: Request, reporter: Reporter) -> None:
    _change_file(
        request, reporter, lambda old, rules: changes.drop(old, indexes=request.given["indexes"], rules=rules)
    )


def level_up_file(request: Request, reporter: Reporter) -> None:
    given, report = request.given, list[str]()

    def level_up(old: Document, rules: Rules) -> Document:
        ask = reporter.ask if given.get("ask") else None
        party = as_party(old, Location(given["file"]))
        new, gains = level_up_asking(party, given.get("indexes", ()), rules, given.get("choose", ()), ask)
        report.extend(gains)
        return new

    _change_file(request, reporter, level_up)
    reporter.tell(*report)
