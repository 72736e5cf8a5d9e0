"""Rolls in comments. They are counted and not made, so that commenting one out rerolls no other."""

import contextlib
from collections import Counter, deque
from collections.abc import Iterable
from pathlib import Path

from markdown_it.token import Token

from ..errors import HackpressError, Location
from .blocks import parse_block
from .markup.comments import Comment
from .markup.parser import parser
from .markup.tokens import inline_tokens, is_command_block
from .rolls import ZineRoller
from .settings import ZineSettings


def _rolls_in(tokens: list[Token]) -> list[str]:
    return [token.markup for _, token in inline_tokens(tokens) if token.type == "roll"]


class HiddenRolls:
    def __init__(self, comments: Iterable[Comment], roller: ZineRoller, settings: ZineSettings) -> None:
        self._roller = roller
        self._settings = settings
        # Each with its line, and the number of rolls that are printed before it on that line.
        self._inline: deque[tuple[tuple[int, int], str]] = deque()
        self._blocks: deque[tuple[int, str]] = deque()
        self._rolls_seen = Counter[int]()
        for comment in comments:
            if "{" in comment.text or "hackpress" in comment.text.lower():
                line = comment.location.line or 0
                tokens = parser().parse(comment.text)
                place = (line, len(_rolls_in(parser().parse(comment.before.strip()))))
                self._inline += [(place, text) for text in _rolls_in(tokens)]
                self._blocks += [(line, token.content) for token in tokens if is_command_block(token)]

    def _line(self, at: Location) -> int:
        return (at.line or 0) if Path(at.file) == self._settings.source.path else 0

    def skip_inline_before(self, at: Location, token: Token) -> None:
        """Count the hidden rolls above a token, if that is a roll. Call it for each in turn."""
        if token.type != "roll":
            return
        line = self._line(at)
        self._roller.scope = ""
        while self._inline and self._inline[0][0] <= (line, self._rolls_seen[line]):
            self._roller.skip_inline(self._inline.popleft()[1])
        self._rolls_seen[line] += 1

    def skip_all_inline(self) -> None:
        self._roller.scope = ""
        while self._inline:
            self._roller.skip_inline(self._inline.popleft()[1])

    def skip_blocks_before(self, at: Location) -> None:
        self._roller.scope = ""
        while self._blocks and self._blocks[0][0] < self._line(at):
            with contextlib.suppress(HackpressError):
                self._roller.skip_block(parse_block(self._blocks.popleft()[1], self._settings))
