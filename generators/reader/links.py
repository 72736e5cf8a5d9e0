"""Links between notes, as Obsidian and wikis write them: [[Marsh Rat|rats]]."""

import re

WIKILINK = r"!?\[\[([^\[\]]+)\]\]"


def strip_links(text: str) -> str:
    """Return the text with each link as the words that a reader sees."""
    return re.sub(WIKILINK, lambda link: _label(link[1]), text) if "[[" in text else text


def _label(link: str) -> str:
    target, _, label = link.replace("\\|", "|").partition("|")
    note, _, heading = target.partition("^")[0].partition("#")
    return (label or heading.rpartition("#")[2] or note.rpartition("/")[2] or target).strip()
