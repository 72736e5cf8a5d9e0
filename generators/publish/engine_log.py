"""What WeasyPrint logs about one job, kept for the user."""

import contextlib
import logging
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field

_MISSING_GLYPH = ".notdef glyph"
_POSITION = re.compile(r" at \d+:\d+")  # In the CSS as we joined it, so of no use to the user.
_DATA_URL = re.compile(r"data:[^\s'\")]{40,}")
_MAX_LENGTH = 200


@dataclass
class EngineLog:
    messages: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # The messages about something that is not printed.
    unprinted: set[str] = field(default_factory=set)  # The letters that no font has.

    def add(self, other: "EngineLog") -> None:
        self.messages += other.messages
        self.errors += other.errors
        self.unprinted |= other.unprinted

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        """Keep what WeasyPrint logs within, in this thread alone."""
        logger, handler = logging.getLogger("weasyprint"), _Handler(self)
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)


class _Handler(logging.Handler):
    def __init__(self, log: EngineLog) -> None:
        super().__init__(logging.WARNING)
        self._log = log
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if threading.get_ident() != self._thread:
            return
        if str(record.msg).startswith(_MISSING_GLYPH) and isinstance(record.args, tuple):
            self._log.unprinted.add(str(record.args[0]))
            return
        message = _POSITION.sub("", _DATA_URL.sub("...", record.getMessage()))
        message = " ".join(message.split()).replace(" `,", "`,")[:_MAX_LENGTH].removesuffix(".") + "."
        self._log.messages.append(message)
        if record.levelno >= logging.ERROR:
            self._log.errors.append(message)
