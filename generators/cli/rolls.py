"""Commands that roll a document. A zine's blocks use the same functions, without the publishing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from .options import Decorator, printing, together

if TYPE_CHECKING:
    from ..model.document import Document
    from .request import Request


class RollingCommand(click.Command):
    def __init__(self, roll: Callable[[Request], Document], **settings: Any) -> None:
        super().__init__(**settings)
        self.callback, self.roll = self.run, roll

    def run(self, **given: Any) -> None:
        from .deliver import calibrate, roll_and_publish
        from .request import Request

        if given.get("calibrate"):
            calibrate(Request(given))
        else:
            roll_and_publish(self.roll, Request(given))


def rolls(*options: Decorator) -> Callable[[Callable[[Request], Document]], RollingCommand]:
    """Makes a command, with these options and those for printing, of a function that rolls a document."""

    def decorate(roll: Callable[[Request], Document]) -> RollingCommand:
        return click.command(cls=RollingCommand, roll=roll)(together(*options, printing)(roll))

    return decorate
