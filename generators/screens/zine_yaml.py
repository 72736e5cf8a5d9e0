"""Changing values in a zine's front matter, and leaving the rest of it as it was typed."""

import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from ..errors import HackpressError
from ..words import slug
from ..zine.front_matter import parse_source
from ..zine.front_matter_keys import OTHER_SPELLINGS
from ..zine.yaml_values import yaml_value

_YAML_BLOCK = re.compile(r"\s*^(?:---[ \t]*|```metadata)\n(.*?)^(?:---|\.\.\.|```)[ \t]*$", re.S | re.M)
_COMMENT = re.compile(r"\s+# (?!\d).*")
_HINT = "Change it in the text itself."


def with_values(text: str, values: Mapping[str, str]) -> str:
    """Return a zine with these keys set. An empty value takes its key out."""
    if parse_source(Path(), text).text == text and not re.match(r"\s*---[ \t]*\n---", text):
        text = f"---\n---\n{text}"
    for key, value in values.items():
        if not (block := _YAML_BLOCK.match(text)):
            raise HackpressError("This zine opens with another program's settings.", hint=_HINT)
        text = text[: block.start(1)] + _with_value(block[1], key, value) + text[block.end(1) :]
    return text


def _with_value(block: str, key: str, value: str) -> str:
    try:
        root = yaml.compose(block, yaml.BaseLoader)
    except yaml.YAMLError:
        raise HackpressError("This zine's settings hold another program's markup.", hint=_HINT) from None
    if isinstance(root, yaml.MappingNode) and root.flow_style:
        raise HackpressError("This zine's settings are written between braces.", hint=_HINT)
    line = f"{key}: {yaml_value(value)}" if value else ""
    for name, node in reversed(root.value if root else []):
        spelling = slug(str(name.value))
        if OTHER_SPELLINGS.get(spelling, spelling) != key:
            continue
        start = name.start_mark.index
        value_end = len(block[: node.end_mark.index].rstrip())
        end = block.index("\n", value_end)
        comment = _COMMENT.search(block[value_end:end])
        kept = f"{line}{comment[0] if comment else ''}\n" if line else ""
        block, line = block[:start] + kept + block[end + 1 :], ""
    return f"{block}{line}\n" if line else block
