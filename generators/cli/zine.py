"""`zine` and `impose`."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from ..errors import HackpressError, OptionError
from . import options

if TYPE_CHECKING:
    from ..zine.folders import ZineFolders
    from ..zine.settings import ZineOptions
    from .request import Request

_SIZES = ("a5", "half-letter", "a6", "a4", "letter", "mini")
_THEMES = ("chapbook", "punk", "survey")
_FOLDS = "booklet: sheets to fold and staple. mini: eight pages on one sheet."


def _options(request: Request) -> ZineOptions:
    from ..zine.settings import ZineOptions

    return cast("ZineOptions", request.pick(*ZineOptions.__annotations__))


def _advice(given: ZineOptions) -> str:
    if given.get("impose") == "mini":
        return "Print at actual size (100%). Fold on the dashed marks, and cut along the solid line."
    if given.get("impose") != "booklet":
        return ""
    edge = f"flipping on the {given.get('flip', 'short')} edge"
    return {
        "both": f"Print on both sides at actual size (100%), {edge}. Then fold and staple.",
        "fronts": f"Print at actual size (100%). Then feed the sheets again, {edge}, for --sides backs.",
        "backs": f"Print at actual size (100%), {edge}. If the last sheet comes first, add --reverse.",
    }[given.get("sides", "both")]


@click.command()
@click.argument("file", metavar="FILE.md")
@options.together(
    click.option(
        "--impose", type=options.choice("booklet", "mini"), help=f"{_FOLDS} [default: reading order]"
    ),
    options.flip("short"),
    options.feeding,
    options.bleed,
    click.option("--watch", is_flag=True, help="Build again at each save, until Ctrl+C."),
    click.option(
        "--freeze", is_flag=True, help="Save all that was rolled beside the source, for later builds."
    ),
    click.option("--size", type=options.choice(*_SIZES), help="The page. [default: half of the --paper]"),
    click.option("--columns", type=int, metavar="N", help="[default: 2 on a4 and letter, else 1]"),
    click.option("--theme", type=options.choice(*_THEMES), help=f"[default: {_THEMES[0]}]"),
    click.option("--title", metavar="TEXT", help="In place of the front matter's."),
    click.option("--subtitle", metavar="TEXT", help="In place of the front matter's."),
    click.option("--author", metavar="TEXT", help="In place of the front matter's."),
    click.option("--cover", metavar="IMAGE", help="A picture for the cover."),
    click.option(
        "--allow", metavar="FOLDER", multiple=True, help="Let the zine read this folder too. Repeatable."
    ),
    options.rolling,
    options.writing("md", "html", "pdf"),
    options.paper,
    options.look,
)
def zine(file: str, **given: Any) -> None:
    """Make a booklet from a Markdown file.

    A fenced block of language `hackpress` holds a command, such as `encounter --count 4`, and {2d6} or
    {table:name} rolls in place. `hackpress new zine FOLDER` writes one to start from.

    \b
    Examples:
      hackpress new zine my-zine
      hackpress zine my-zine/zine.md
      hackpress zine my-zine/zine.md --impose booklet --theme punk -o to-print.pdf
    """
    from ..zine.settings import check_sheet_options, folders_for
    from .request import Request

    request, path = Request(given), Path(file)
    check_sheet_options(given["impose"], _options(request))
    if given["watch"]:
        _watch(request, path)
    else:
        _build(request, path, folders_for(path, _options(request)))


def _build(request: Request, path: Path, folders: ZineFolders) -> list[Path]:
    """The files that were written."""
    from ..jobs.output import file_stem
    from ..words import count_noun
    from ..zine.build import Zine
    from .deliver import Product, deliver, tell

    given, written = _options(request), list[Path]()
    built = Zine(path, given, folders)
    frozen = built.manuscript.frozen

    def freeze() -> None:
        if request.given["freeze"] and frozen.save():
            tell(f"Froze {count_noun(frozen.fresh, 'roll')} in {frozen.path}")
        elif frozen.kept:
            rest = f"; {frozen.fresh:,} more can change until you --freeze again" * bool(frozen.fresh)
            tell(f"Took {count_noun(frozen.used, 'roll')} from {frozen.path}{rest}")

    stem = file_stem(path.stem, given.get("impose", ""), given.get("sides", "").replace("both", ""))
    product = Product(
        stem or "zine", built.make, ("pdf",), built.pictures, built.sources, wrote=written.append
    )
    tell(_advice(given) if "pdf" in deliver(request, product, first=freeze) else "")
    return written


def _watch(request: Request, path: Path) -> None:
    from ..files import read_bytes
    from ..jobs.output import format_of
    from ..zine.settings import folders_for
    from ..zine.watch import saves
    from .deliver import targets_of, tell

    if any(target.path is None for target in targets_of(request, ("pdf",))):
        raise OptionError("--watch writes a file again and again. Name one with -o, or leave -o out.")
    read_bytes(path)
    given, written = _options(request), set[Path]()
    folders = folders_for(path, given)
    beside = [Path(each).parent for each in (given.get("css"), given.get("cover")) if each]
    watched = [each for each in (*folders.allowed, *beside, path.resolve().parent) if each.is_dir()]
    with contextlib.suppress(KeyboardInterrupt):
        for _ in saves(watched, folders.read, written):
            folders.forget_rules()
            try:
                made = _build(request, path, folders)
            except HackpressError as error:
                tell(*(f"Error: {problem}" for problem in error.problems))
            else:
                written.update(each.resolve() for each in made)
                # From now on these very files are replaced, where a folder would get numbered ones.
                kept = [str(each) for each in made]
                formats = request.given["formats"] if not all(map(format_of, made)) else ()
                request.given |= {"outputs": kept, "formats": formats, "open_it": False}
            tell(f"Watching {path}. Ctrl+C stops.")


@click.command()
@click.argument("file", metavar="FILE.pdf")
@options.together(
    click.option(
        "--impose",
        type=options.choice("booklet", "mini"),
        default="booklet",
        help=f"{_FOLDS} [default: booklet]",
    ),
    options.flip("short"),
    options.feeding,
    options.writing("pdf"),
    options.paper,
)
def impose(file: str, **given: Any) -> None:
    """Lay out any PDF as a booklet or a mini-zine.

    Blank pages fill it up before the last page, which stays the back cover.

    \b
    Example:
      hackpress handout -o rules.pdf
      hackpress impose rules.pdf --sides fronts -o fronts.pdf
    """
    from ..files import read_bytes
    from ..jobs.output import file_stem
    from ..limits import SAVED_BYTES
    from ..publish.settings import paper_size
    from ..zine.build import imposed
    from ..zine.settings import check_sheet_options
    from .deliver import Product, deliver, tell
    from .request import Request

    request, path = Request(given), Path(file)
    asked, paper = _options(request), paper_size(given["paper"] or request.standing.paper)
    check_sheet_options(given["impose"], asked)
    if "-" in given["outputs"]:
        given["formats"] = ("pdf",)

    def make(form: str, _: object) -> bytes:
        if form != "pdf":
            raise OptionError(f"Imposed sheets come as pdf, not as {form}. End the name in .pdf.")
        return imposed(read_bytes(path, SAVED_BYTES), file, paper, asked)

    stem = file_stem(path.stem[:40], given["impose"], asked.get("sides", "").replace("both", ""))
    deliver(request, Product(stem, make, sources=(path,), falls_back=False))
    tell(_advice(asked))


COMMANDS = (zine, impose)
