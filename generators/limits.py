"""The largest jobs and inputs. Anything past these is refused at once."""

from .errors import OptionError

DICE = 1_000
SIDES = 10_000
BRACKETS = 50
COUNT = 100_000
PDF_COUNT = 2_000
LEVEL = 10
ROOMS = 100
FIGHTS = 1_000_000
SOURCE_BYTES = 10 * 1024 * 1024
SAVED_BYTES = 500 * 1024 * 1024
TABLE_DEPTH = 20
TABLE_ROLLS = 10_000


def check_range(name: str, number: int, low: int, high: int) -> int:
    """Return the number if it is whole and in range. `name` opens the message if it is not."""
    if isinstance(number, bool) or not isinstance(number, int) or not low <= number <= high:
        raise OptionError(f"{name} must be a whole number from {low:,} to {high:,}, not {number!r}.")
    return number
