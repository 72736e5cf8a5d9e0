"""Writing a value into a zine's front matter."""

import json
import re

_PLAIN = re.compile(r"(?!(?i:null)$)(?:[^\W_]|\./)[\w ,.'’!?&()/-]*")


def yaml_value(text: str) -> str:
    """Return text as YAML, in quotes only if it needs them."""
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)
