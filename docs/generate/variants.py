"""The pages under docs/variants."""

from hackpress.jobs.variants import all_variant_info
from hackpress.publish.jinja import templates_in

from .markdown import table

_OPENING = """# Variants and modules

A variant is a whole game, which you choose with `--variant`. A module is one optional rule, which you add to
a game with `--with`.

```text
hackpress party --variant hammer-hack --with tide-of-battle
```

Each game's page credits its authors and lists our house rulings: the choices that we made where its text is
silent.
`hackpress variants ID` prints the same in the terminal. To change a game or make your own, see
[Homebrew](../homebrew.md).

<!-- docs/refresh.py writes every page in this folder from the rules. -->"""


def variant_pages() -> dict[str, str]:
    """Return each page by its name."""
    entries, render = all_variant_info(), templates_in(None).markdown
    modules = [each for each in entries if each.kind == "module"]
    variants = [each for each in entries if each.kind == "variant"]
    games = ((f"[{each.name}]({each.id}.md)", f"`{each.id}`", each.about) for each in variants)
    fits = (
        (f"`{module.id}`", *("yes" if each.id in module.goes_with else "" for each in variants))
        for module in modules
    )
    index = [
        _OPENING,
        table(("Game", "`--variant`", "What it is"), games),
        "## Which modules fit which games",
        "[Modules](modules.md) says what each one does.",
        table(("Module", *(each.id for each in variants)), fits),
    ]
    pages = {f"{each.id}.md": render("variants.md.j2", entries=[each]) for each in variants}
    return pages | {
        "modules.md": render("variants.md.j2", entries=modules),
        "README.md": "\n\n".join(index) + "\n",
    }
