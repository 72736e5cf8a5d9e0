"""Options as click's parameters. The command line and a zine's blocks are both parsed with these."""

from collections.abc import Callable, Iterable
from typing import Any

import click
from click.shell_completion import CompletionItem

from ..kinds import Option
from ..rules.layers import built_in_ids


def _refuse_empty(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    if "" in (value if isinstance(value, tuple) else (value,)):
        raise click.BadParameter("it is empty.")
    return value


def _completer(
    kinds: tuple[str, ...],
) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    def complete(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
        ids = [name for kind in kinds for name in built_in_ids(kind) if name.startswith(begun.lower())]
        return [*map(CompletionItem, ids)] or [CompletionItem(begun, type="dir")]

    return complete


def _parameter(option: Option, *, with_negations: bool) -> click.Parameter:
    settings: dict[str, Any] = {
        "type": click.Choice(option.choices, case_sensitive=False) if option.choices else option.type,
        "metavar": option.metavar,
        "required": option.required,
        "callback": _refuse_empty if option.not_empty else None,
        "shell_complete": _completer(option.completes) if option.completes else None,
    }
    if option.positional:
        return click.Argument([option.name], nargs=-1 if option.repeatable else 1, **settings)
    flag = f"--{option.spelling}"
    if option.type is bool:
        if option.negatable and with_negations:
            flag += f"/--no-{option.spelling}".replace("no-no-", "")
        # Unset rather than false when absent, so that a saved file's own choice can stand.
        return click.Option([flag, option.name], is_flag=True, default=None, help=option.help)
    flags = [f"-{option.short}", flag] if option.short else [flag]
    return click.Option([*flags, option.name], multiple=option.repeatable, help=option.help, **settings)


def click_parameters(options: Iterable[Option]) -> list[click.Parameter]:
    """Return a parameter for each option. A command that reads a saved file gets the --no- forms too."""
    options = list(options)
    reads_a_file = any(option.name == "file" for option in options)
    return [_parameter(option, with_negations=reads_a_file) for option in options]
