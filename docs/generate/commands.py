"""Every command with its options, as `--help` has them, and what each kind of document can be printed as."""

import re
from collections.abc import Iterator

import click

from hackpress.cli.group import build_group
from hackpress.jobs.arguments import click_parameters
from hackpress.jobs.options import PRINTING
from hackpress.kinds import KINDS
from hackpress.kinds.options import ROLLING
from hackpress.words import upper_first

from .markdown import code_list, table

_OPENING = """# Commands

This page lists every command and every option. `hackpress COMMAND --help` prints the same in the terminal.
A word in capitals, such as `N` or `FILE`, stands for something that you supply, and what is in square
brackets may be left out.

<a id="output"></a><a id="tone"></a><a id="standing-choices"></a><a id="dice"></a>
[What the commands share](options.md) explains [output files](options.md#output),
[layouts](options.md#formats-and-layouts), [tone](options.md#tone),
[standing choices](options.md#standing-choices) and [dice](options.md#dice). The largest jobs are under
[Limits](limits.md).

<!-- docs/refresh.py writes this whole page from the commands' help. -->"""
_DEFAULT = re.compile(r"\s*\[default: (.*)\]")
# What Markdown would take for markup, and the options that a help text names.
_MARKUP = re.compile(r"`[^`]*`|(?<![\w-])(--?[a-z][a-z-]*|\{[^{}]*\})|([*_<])")
_SHARED = {each.name: each for each in click_parameters((*ROLLING, *PRINTING))}


def _prose(text: str) -> str:
    def protected(found: re.Match[str]) -> str:
        if found[1]:
            return f"`{found[1]}`"
        return f"\\{found[2]}" if found[2] else found[0]

    return _MARKUP.sub(protected, " ".join(text.split()))


def _commands(group: click.Group, before: str = "") -> Iterator[tuple[str, click.Command]]:
    for word, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from _commands(command, f"{before}{word} ")
        else:
            yield before + word, command


def _choices(option: click.Option) -> list[str]:
    return list(option.type.choices) if isinstance(option.type, click.Choice) else []


def _option_row(option: click.Option, *, with_choices: bool = True) -> tuple[str, str]:
    value = "" if option.is_flag else f" {option.metavar or option.opts[-1].lstrip('-').upper()}"
    flags = [*option.opts[:-1], option.opts[-1] + value, *option.secondary_opts]
    sentences = [_prose(_DEFAULT.sub("", option.help or ""))]
    if with_choices and (choices := _choices(option)):
        sentences.append(f"Choose {code_list(choices, 'or')}.")
    if default := _DEFAULT.search(option.help or ""):
        shown = f"`{default[1]}`" if default[1] in _choices(option) else _prose(default[1])
        sentences.append(f"Default: {shown}.")
    if option.required:
        sentences.append("It must be given.")
    return code_list(flags), " ".join(filter(None, sentences))


def _is_shared(option: click.Option) -> bool:
    usual = _SHARED.get(option.name)
    return isinstance(usual, click.Option) and (usual.help, usual.opts) == (option.help, option.opts)


def _paragraph(text: str) -> str:
    """A paragraph that click must not wrap is set as it stands, with any caption of examples above it."""
    if not text.startswith("\b"):
        return _prose(text)
    first, *rest = lines = text.removeprefix("\b\n").splitlines()
    if first.startswith("Example"):
        return "\n".join([first, "", "```text", *map(str.strip, rest), "```"])
    return "\n".join(["```text", *lines, "```"])


def _section(name: str, command: click.Command) -> Iterator[str]:
    context = click.Context(command)
    options = [each for each in command.params if isinstance(each, click.Option)]
    arguments = [each.make_metavar(context) for each in command.params if isinstance(each, click.Argument)]
    yield f"## {name}"
    yield f"`{' '.join(['hackpress', name, *arguments, '[OPTIONS]'])}`"
    yield from map(_paragraph, (command.help or "").split("\n\n"))
    if own := [_option_row(each) for each in options if not _is_shared(each)]:
        yield table(("Option", "Meaning"), own)
    if shared := [each.opts[0] for each in options if _is_shared(each)]:
        yield f"It takes the [shared options](#shared-options) {code_list(shared, 'and')}."
    if formats := [_choices(each) for each in options if each.name == "formats"]:
        yield f"It can write {code_list(formats[0], 'or')}."


def commands_page() -> str:
    commands = dict(_commands(build_group()))
    summaries = (
        (f"[`{name}`](#{name.replace(' ', '-')})", _prose((command.help or "").split("\n\n")[0]))
        for name, command in commands.items()
    )
    shared = (
        _option_row(each, with_choices=each.name != "formats")
        for each in _SHARED.values()
        if isinstance(each, click.Option)
    )
    paragraphs = [
        _OPENING,
        table(("Command", "What it does"), summaries),
        "## Shared options",
        "Many commands take these. Each command's own section says which.",
        table(("Option", "Meaning"), shared),
    ]
    for name, command in commands.items():
        paragraphs += _section(name, command)
    return "\n\n".join(paragraphs) + "\n"


def kind_table() -> str:
    common = set.intersection(*(set(kind.formats()) for kind in KINDS.values()))
    commands = dict(_commands(build_group()))
    rows = (
        (
            upper_first(kind.label),
            code_list(each.name for each in kind.commands if each.name in commands),
            code_list(kind.layouts),
            code_list(each for each in kind.formats() if each not in common),
        )
        for kind in KINDS.values()
    )
    of_all = code_list((each for each in next(iter(KINDS.values())).formats() if each in common), "or")
    opening = f"Every document can be written as {of_all}, and some in further formats."
    return f"{opening}\n\n{table(('Document', 'Made by', 'Layouts', 'Further formats'), rows)}"
