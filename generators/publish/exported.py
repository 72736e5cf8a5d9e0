"""What an export gives: one file or several, and any pictures that go beside them."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from ..errors import OptionError, mention
from ..words import slug

_MAX_LABEL_BYTES = 40


class Exported(NamedTuple):
    files: dict[str, bytes]  # In order, by what follows the stem in each name, such as "-page-01.png".
    pictures: dict[str, bytes] = {}  # By their whole names, which come from their content.
    series: str = ""  # What the endings of numbered files start with.

    def named(self, stem: str) -> dict[str, bytes]:
        """Return every file, by its whole name."""
        return {stem + ending: data for ending, data in self.files.items()} | self.pictures


def numbered(noun: str, extension: str, contents: Sequence[bytes], labels: Sequence[str] = ()) -> Exported:
    """Return files whose names sort in their order, each with its label if there are any."""
    digits = max(2, len(str(len(contents))))
    files = {}
    for place, data in enumerate(contents):
        label = slug(labels[place]) if labels else ""
        label = label.encode("ascii", "ignore")[:_MAX_LABEL_BYTES].decode().strip("-")
        files[f"-{noun}-{place + 1:0{digits}}{label and '-'}{label}.{extension}"] = data
    return Exported(files, series=f"-{noun}-")


def picture_name(data: bytes, extension: str) -> str:
    """Return a name for a map that never clashes with another's, and does not tell players the seed."""
    return f"map-{blake2b(data, digest_size=5).hexdigest()}.{extension}"


def check_single(count: int, noun: str) -> None:
    """Refuse several files where there is a place for only one."""
    if count > 1:
        raise OptionError(
            f"This makes several {noun}s, each a file of its own, so it needs a folder.",
            hint=f"Name a folder with {mention('output')}, and the format with {mention('format')}.",
        )
