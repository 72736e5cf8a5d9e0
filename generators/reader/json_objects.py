"""JSON whose objects know their lines."""

import json
import re
from typing import Any

from ..errors import HackpressError, Location
from .draft import Report


class JsonObject(dict[str, Any]):
    """A JSON object with its keys in lower case, and the line on which it opens."""

    line = 1
    spelled: dict[str, Any]  # The same, with its keys as they were written.


def parse_json(text: str, report: Report) -> object:
    """Return the parsed JSON, with each object as a `JsonObject`."""
    open_lines = []
    closed_lines = []  # In the order in which the objects close, which is how the parser hands them over.
    line = 1
    offset = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[{}]', text):
        if token[0] == "{":
            line += text.count("\n", offset, token.start())
            offset = token.start()
            open_lines.append(line)
        elif token[0] == "}" and open_lines:
            closed_lines.append(open_lines.pop())
    lines = iter(closed_lines)

    def make_object(pairs: list[tuple[str, Any]]) -> JsonObject:
        found = JsonObject((key.lower(), value) for key, value in pairs)
        found.spelled = dict(pairs)
        found.line = next(lines, 1)
        return found

    try:
        return json.loads(text, object_pairs_hook=make_object, strict=False)
    except json.JSONDecodeError as error:
        line = error.lineno
        cause = f"this is not JSON ({error.msg.lower()})."
    except (RecursionError, ValueError):
        line = 1
        cause = "this JSON is nested too deep, or a number in it is too long."
    raise HackpressError(
        cause, hint="Look for a missing comma or quote, or export it again.", at=Location(report.file, line)
    )
