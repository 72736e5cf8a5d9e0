"""`variants` and `new`."""

import textwrap
from pathlib import Path
from typing import Any

import click

from . import options


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


@click.command()
@click.argument(
    "name", required=False, metavar="[ID|FOLDER]", shell_complete=options.completing("variants", "modules")
)
@options.writing("md", "json")
def variants(name: str | None, **given: Any) -> None:
    """List the variants and modules, or give one's credit and house rulings.

    \b
    Example:
      hackpress variants hammer-hack
    """
    from .. import validation
    from ..jobs.output import file_stem
    from ..jobs.variants import all_variant_info, variant_info
    from ..publish.jinja import templates_in
    from .deliver import Product
    from .report import aligned, answer, as_json, is_for_terminal, show
    from .request import Request

    request, entries = Request(given), all_variant_info() if name is None else [variant_info(name)]

    def make(form: str, _: object) -> bytes:
        if form != "md":
            return as_json("variants", {"variants": validation.to_builtins(entries)}, form)
        return templates_in(None).markdown("variants.md.j2", entries=entries).encode()

    if not is_for_terminal(request):
        answer(request, Product(file_stem(name or "variants"), make, ("md",)))
    elif name is None:
        for kind, heading in (("variant", "Variants (--variant)"), ("module", "Modules (--with)")):
            rows = [
                (
                    f"  {each.id}",
                    each.name,
                    each.credit if kind == "variant" else f"for {', '.join(each.goes_with)}",
                )
                for each in entries
                if each.kind == kind
            ]
            show([heading, *aligned(rows), ""])
    else:
        (entry,) = entries
        credit = [f"Credit: {entry.credit}. hackpress is unofficial."] if entry.credit else []
        show([entry.name, *credit, ""])
        show(_wrapped(text) for text in (entry.about, *entry.facts) if text)
        show(["", "House rulings:", *(_wrapped(text, "- ", "  ") for text in entry.house or ["None."])])


@click.command()
@click.argument("kind", type=options.choice("zine", "variant"), metavar="zine|variant")
@click.argument("folder", callback=options.not_empty)
def new(kind: str, folder: str) -> None:
    """Write a working starter to edit: a zine, or a variant of your own.

    \b
    Example:
      hackpress new variant my-hack
    """
    import shlex

    from ..jobs.starters import write_starter

    for path in write_starter(kind, Path(folder)):
        click.echo(f"Wrote {path}")
    words = ("zine", str(Path(folder, "zine.md"))) if kind == "zine" else ("party", "--variant", folder)
    click.echo(f"Try it: hackpress {shlex.join(words)}")


COMMANDS = (variants, new)
