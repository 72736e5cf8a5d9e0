"""How a job tells whoever started it what is going on."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from ..errors import HackpressError
from ..model.character import Character
from ..publish.settings import Progress
from ..rolling.offers import Question


class Reporter:
    """This one says nothing. The terminal overrides each method."""

    def tell(self, *lines: str) -> None:
        """Show remarks. Empty ones are passed over."""

    def failed(self, error: HackpressError) -> None:
        """Show an error that the job outlives."""

    @contextlib.contextmanager
    def working(self, label: str, *, is_long: bool = True) -> Iterator[Progress | None]:
        """Show that a step is under way. It may yield something to call as the step advances."""
        yield None

    def ask(self, character: Character, question: Question) -> list[str]:
        """Return the `choose` of each alternative that the player takes. With none, the dice decide."""
        return []

    def output(self, data: bytes) -> None:
        """Show a document that was asked for in place of a file."""

    def wrote(self, paths: list[Path], *, beside_output: bool) -> None:
        """Name the files that were written."""

    def open(self, path: Path) -> None:
        """Open a file in the user's viewer."""
