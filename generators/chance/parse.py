"""Text to dice: NdS, d66, d%, dF, kh and kl, + − × ÷ and brackets."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn

from .. import limits
from ..errors import Problem
from .dice import Chain, Dice, DiceError, Node, Pool, apply_operator

OVER_LIMIT = "over-limit"  # The code of a problem with dice that are too many, too large or too long.

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "÷": "/", "[": "(", "]": ")"})
_TOKEN = re.compile(
    r"\s*(?:(?P<number>[0-9]*)d(?P<sides>[0-9]+|%|f)?(?:\s*(?P<keep>k[hl]?)(?P<kept>[0-9]*))?|[0-9]+|\S)"
)
_DIGIT_DICE = {"66": 2, "666": 3}
_MAX_TOTAL = 10**18
_MAX_LENGTH = 20_000


@lru_cache(maxsize=1024)
def dice(text: str) -> Dice:
    """Parse a dice expression, or raise a `DiceError`."""
    parser = _Parser(text)
    root = parser.sum(0)
    if parser.peek():
        parser.fail(f"'{parser.peek()}' is out of place; join dice with + − × or ÷")
    return Dice(text.strip(), root, tuple(parser.pools), *parser.bounds(root))


def die(sides: int) -> Dice:
    """Return one plain die of any size, as a table's own may be. A plain 66-sided one is spelled d066."""
    pool = Pool(1, sides)
    return Dice(f"d{'0' if str(sides) in _DIGIT_DICE else ''}{sides}", pool, (pool,), 1, sides)


def dice_for_range(low: int, high: int) -> str:
    """Return dice that give each number of a range the same chance."""
    return f"{die(high - low + 1)}{low - 1:+d}".removesuffix("+0")


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        if len(text) > _MAX_LENGTH:
            self.fail(f"it is over {_MAX_LENGTH:,} characters long", OVER_LIMIT)
        self.tokens = list(_TOKEN.finditer(text.strip().lower().translate(_SPELLINGS)))[::-1]
        self.pools: list[Pool] = []
        self.dice_count = 0

    def fail(self, cause: str, code: str = "") -> NoReturn:
        shown = self.text if len(self.text) <= 60 else self.text[:57] + "..."
        raise DiceError(Problem(f"'{shown}' is not a roll: {cause}.", code=code))

    def peek(self) -> str:
        return self.tokens[-1].group().strip() if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop().group().strip()

    def chain(self, operators: tuple[str, str], term: Callable[[int], Node], depth: int) -> Node:
        first = term(depth)
        rest = []
        while self.peek() in operators:
            rest.append((self.take(), term(depth)))
        return Chain(first, tuple(rest)) if rest else first

    def sum(self, depth: int) -> Node:
        return self.chain(("+", "-"), self.product, depth)

    def product(self, depth: int) -> Node:
        return self.chain(("*", "/"), self.signed, depth)

    def signed(self, depth: int) -> Node:
        if self.peek() in ("+", "-"):
            return Chain(0, ((self.take(), self.atom(depth)),))
        return self.atom(depth)

    def atom(self, depth: int) -> Node:
        if not self.tokens:
            self.fail("it ends where a number or die should be; write it like 3d6+2")
        if self.tokens[-1]["number"] is not None:
            return self.pool(self.tokens.pop())
        word = self.take()
        if word == "(":
            if depth >= limits.MAX_BRACKETS:
                self.fail(f"brackets go at most {limits.MAX_BRACKETS} deep", OVER_LIMIT)
            inner = self.sum(depth + 1)
            if self.peek() != ")":
                self.fail("a bracket is not closed")
            self.take()
            return inner
        if not (word.isascii() and word.isdigit()):
            self.fail(f"'{word}' is not a number or die; write it like 3d6+2")
        return self.integer(word)

    def integer(self, digits: str) -> int:
        if len(digits) > 18:
            self.fail("a number is too large", OVER_LIMIT)
        return int(digits)

    def pool(self, token: re.Match[str]) -> Node:
        if not token["sides"]:
            self.fail(f"the die has no sides; write it like {token['number'][:4]}d6")
        number = self.integer(token["number"] or "1")
        digits = _DIGIT_DICE.get(token["sides"], 1)
        if digits > 1:
            sides = 6
        elif token["sides"] == "%":
            sides = 100
        elif token["sides"] == "f":
            sides = 3
        else:
            sides = self.integer(token["sides"])
        if not 1 <= sides <= limits.MAX_SIDES:
            self.fail(f"a die has from 1 to {limits.MAX_SIDES:,} sides", OVER_LIMIT)
        self.dice_count += number
        if number < 1 or self.dice_count > limits.MAX_DICE:
            self.fail(f"a roll has from 1 to {limits.MAX_DICE:,} dice", OVER_LIMIT)
        keep = self.integer(token["kept"] or "1") if token["keep"] else 0
        if token["keep"] and not 1 <= keep <= number:
            self.fail(f"keep from 1 to {number} of its dice")
        self.pools.append(Pool(number, sides, -keep if token["keep"] == "kl" else keep, digits))
        if token["sides"] == "f":  # A Fate die is a d3 that shows −1, 0 or +1.
            return Chain(self.pools[-1], (("-", 2 * (keep or number)),))
        return self.pools[-1]

    def bounds(self, node: Node) -> tuple[int, int]:
        """Return the lowest and highest totals."""
        if isinstance(node, int):
            return node, node
        if isinstance(node, Pool):
            faces = node.faces()
            kept = abs(node.keep) or node.number
            return faces[0] * kept, faces[-1] * kept
        low, high = self.bounds(node.first)
        for operator, term in node.rest:
            term_low, term_high = self.bounds(term)
            # Refused here, so that an expression that parses can always be rolled.
            if operator == "/" and term_low <= 0 <= term_high:
                self.fail("it could divide by zero")
            corners = [
                apply_operator(operator, left, right)
                for left in (low, high)
                for right in (term_low, term_high)
            ]
            low, high = min(corners), max(corners)
            if max(-low, high) > _MAX_TOTAL:
                self.fail("its total could be too large", OVER_LIMIT)
        return low, high
