"""The largest jobs and inputs. Anything past these is refused at once."""

from .errors import OptionError, mention

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_BRACKETS = 50
MAX_COUNT = 100_000
MAX_PDF_COUNT = 2_000
MAX_TOKENS = 5_000
MIN_DPI = 20
MAX_DPI = 1_200
MAX_PICTURE_SIDE = 30_000
MAX_PICTURE_PIXELS = 100_000_000
MAX_PIXELS = 2_000_000_000  # Of all the pictures of one job.
MAX_LEVEL = 10
MAX_HD = 100
MAX_ROOMS = 100
MAX_NPCS = 1_000
MAX_FIGHTS = 1_000_000
MAX_SOURCE_BYTES = 10 * 1024 * 1024
MAX_SAVED_BYTES = 500 * 1024 * 1024
MAX_TABLE_DEPTH = 20
MAX_TABLE_ROLLS = 10_000


def check_range(name: str, number: int, low: int, high: int) -> int:
    """Return the number if it is whole and in range. `name` opens the message if it is not."""
    if isinstance(number, bool) or not isinstance(number, int) or not low <= number <= high:
        raise OptionError(f"{name} must be a whole number from {low:,} to {high:,}, not {number!r}.")
    return number


def check_count(count: int, most: int, held: int) -> None:
    """Refuse a count that would take a file, which holds some entries already, past the most."""
    if held >= most:
        raise OptionError(
            f"A file holds {most:,} of these at most, and this one is full.", hint="Start another."
        )
    check_range(mention("count"), count, 1, most - held)
