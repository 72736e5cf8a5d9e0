"""Seeds that are easy to say aloud, such as salt-heron-42."""

import os
import unicodedata

from ..chance import Stream
from ..errors import OptionError

_FIRST_WORDS = """
salt iron ash moss bone rust tin wax peat fog frost soot amber chalk clay coal copper dusk ember
fern flint gold hazel honey ink ivy jet lead mint moon oak pearl pine plum rain reed rye silk slate
smoke
"""
_SECOND_WORDS = """
heron toad crow eel moth stoat wren pike hare newt owl goat adder badger bat bell boar candle crab
crown drum finch fox gate goose hound kettle key lamp lark mole mule otter raven rook snail spade
swan tower wasp
"""


def resolve_seed(seed: str | int | None) -> str:
    """Return the seed as given, or a new one."""
    if seed is not None:
        # An accent is typed as one character on some systems and as two on others.
        return unicodedata.normalize("NFC", valid_text("The seed", str(seed)))
    stream = Stream(os.urandom(16).hex())
    return (
        f"{stream.pick(_FIRST_WORDS.split())}-{stream.pick(_SECOND_WORDS.split())}-{stream.between(10, 999)}"
    )


def valid_text(what: str, text: str) -> str:
    """Return an argument as text that JSON can hold. A console of another encoding passes raw bytes."""
    try:
        return text.encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        raise OptionError(f"{what} is not valid text: {text!a}.", hint="Set the terminal to UTF-8.") from None
