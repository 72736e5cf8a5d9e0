"""What all of Foundry's documents share. They are written as version 12 has them; later ones migrate that."""

import json
import re
from hashlib import blake2b
from html import escape
from typing import Any

Data = dict[str, Any]

_CORE_VERSION = "12.331"
# Where Foundry would see a roll or a link: [[1d6]], @UUID[...], or a game's own, like &Reference[...].
_TRIGGER = re.compile(r"(?<=\[)(?=\[)|(?:(?<=@)|(?<=&amp;))(?=\w+\[)")
# It looks for those in decoded HTML, so only a letter between their signs keeps them apart.
ZERO_WIDTH_SPACE = "&#8203;"


def as_html(text: str) -> str:
    """Return text as HTML in which Foundry finds no tag, roll or link."""
    return _TRIGGER.sub(ZERO_WIDTH_SPACE, escape(text, quote=False)).replace("\n", "<br>")


def with_ids(owner: str, members: list[Data]) -> list[Data]:
    """Return embedded documents, each with an id that is the same whenever it is exported."""
    return [
        {"_id": blake2b(f"{owner} {place}".encode(), digest_size=8).hexdigest(), **member}
        for place, member in enumerate(members)
    ]


def document_file(name: str, fields: Data) -> bytes:
    """Return a document that only the GM may see, for Import Data."""
    common = {"folder": None, "ownership": {"default": 0}, "flags": {}}
    data = {"name": name, **fields, **common, "_stats": {"coreVersion": _CORE_VERSION}}
    return (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode()
