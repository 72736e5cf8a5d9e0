"""Everything that a user can get wrong ends in one of these errors."""

import warnings
from collections.abc import Iterable


class HackpressError(Exception):
    """A bad file or rule. Each problem names its place, its cause and, where known, the mend."""

    exit_code = 1

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class OptionError(HackpressError):
    """A bad option or argument."""

    exit_code = 2


class HackpressWarning(UserWarning):
    """Something that the user should know, though the job goes on."""


def warn(message: str) -> None:
    warnings.warn(message, HackpressWarning, stacklevel=2)


def suggest(name: str, known: Iterable[str]) -> str:
    """The mend for an unknown name: the nearest valid one, or the choices if they are few."""
    import difflib

    choices = list(known)
    by_folded = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(name[:80].casefold(), by_folded, n=1, cutoff=0.6)
    hint = f"Did you mean '{by_folded[near[0]]}'? " if near else ""
    if not choices:
        return "There are none to choose from."
    if near and len(choices) > 12:
        return hint.strip()
    return f"{hint}Choose from: {', '.join(choices[:24])}{', ...' if len(choices) > 24 else '.'}"


def check_choice(option: str, value: str, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise OptionError(f"{option} can't be '{value}'. {suggest(value, known)}")
