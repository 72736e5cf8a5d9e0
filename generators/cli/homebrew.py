"""`variants` and `new`."""

import shlex
import textwrap
from pathlib import Path

import click

from ..errors import OptionError, mention
from ..jobs.delivery import Product, deliver_answer, wants_plain_answer
from ..jobs.options import output_options
from ..jobs.output import file_stem
from ..jobs.request import Request
from ..jobs.starters import write_new_files, write_starter
from ..jobs.variants import VariantInfo, all_variant_info, variant_info
from ..kinds import Option
from ..publish.jinja import templates_in
from ..validation import to_builtins
from .building import make_command
from .terminal import TERMINAL, aligned, json_answer, show


def _variants(request: Request) -> None:
    """List the variants and modules, or give one's credit and house rulings."""
    name = request.given.get("name")
    entries = all_variant_info() if name is None else [variant_info(name)]

    def make(file_format: str, _: object) -> bytes:
        if file_format != "md":
            return json_answer("variants", {"variants": to_builtins(entries)}, file_format)
        return templates_in(None).markdown("variants.md.j2", entries=entries).encode()

    if not wants_plain_answer(request):
        deliver_answer(request, Product(file_stem(name or "variants"), make, ("md",)), TERMINAL)
    elif name is None:
        _show_list(entries)
    else:
        _show_one(entries[0])


def _show_list(entries: list[VariantInfo]) -> None:
    variants = [(f"  {each.id}", each.name, each.credit) for each in entries if each.kind == "variant"]
    modules = [
        (f"  {each.id}", each.name, f"for {', '.join(each.goes_with)}")
        for each in entries
        if each.kind == "module"
    ]
    show(["Variants (--variant)", *aligned(variants), "", "Modules (--with)", *aligned(modules), ""])


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def _show_one(entry: VariantInfo) -> None:
    credit = [f"Credit: {entry.credit}. hackpress is unofficial."] if entry.credit else []
    show([entry.name, *credit, ""])
    show(_wrapped(text) for text in (entry.about, *entry.facts) if text)
    show(["", "House rulings:", *(_wrapped(text, "- ", "  ") for text in entry.house or ["None."])])


def _new(request: Request) -> None:
    """Write a working starter to edit: a zine, or a variant of your own.

    With --from, the zine is made of a saved roll.
    """
    kind, folder, file = request.given["kind"], request.given["folder"], request.given.get("file")
    if file is None:
        written = write_starter(kind, Path(folder))
    elif kind == "zine":
        from ..zine.from_roll.folder import zine_files  # noqa: PLC0415 (markdown-it, PyYAML)

        written = write_new_files(Path(folder), zine_files(request.load(file), Path(file).resolve().parent))
    else:
        raise OptionError(f"{mention('from')} makes a zine, not a {kind}.", hint="Leave it out.")
    TERMINAL.wrote(written, beside_output=False)
    words = ("zine", str(Path(folder, "zine.md"))) if kind == "zine" else ("party", "--variant", folder)
    click.echo(f"Try it: hackpress {shlex.join(words)}")


def commands() -> list[click.Command]:
    name = Option("name", str, metavar="[ID|FOLDER]", positional=True, completes=("variants", "modules"))
    kind = Option(
        "kind", str, metavar="zine|variant", choices=("zine", "variant"), positional=True, required=True
    )
    folder = Option("folder", str, positional=True, required=True, not_empty=True)
    file = Option(
        "file",
        str,
        "A saved roll to write out as the zine.",
        spelled="from",
        metavar="FILE.json",
        not_empty=True,
    )
    return [
        make_command("variants", _variants, (name, *output_options("md", "json")), ["hammer-hack"]),
        make_command("new", _new, (kind, folder, file), ["variant my-hack"]),
    ]
