"""What a console or a pipe that is not UTF-8 gets for a letter that it lacks."""

import codecs
import unicodedata

NEAREST_LETTER = "hackpress-nearest"  # For `errors=`.

_SIGNS = {
    **dict.fromkeys("−–—‑", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”″", '"'),
    **{"×": "x", "÷": "/", "⁄": "/", "·": "-", "•": "*", "≤": "<=", "≥": ">=", "→": "->"},
}


def _nearest(letter: str) -> str:
    parts = (_SIGNS.get(part, part) for part in unicodedata.normalize("NFKD", letter))
    return "".join(part for part in parts if part.isascii()) or "?"


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_nearest, error.object[error.start : error.end])), error.end


codecs.register_error(NEAREST_LETTER, _replace)
