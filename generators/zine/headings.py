"""A zine's headings, and the links that lead to them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote

from markdown_it.token import Token
from msgspec import Struct

from ..errors import Location, Problem, suggest
from ..words import slug
from .markup.tokens import inline_tokens, plain_text

NO_PAGE = "no page"  # As the title of a link to a heading, it leaves out the "(p. 8)".


class Heading(Struct, frozen=True):
    id: str
    text: str
    depth: int  # 1 for a chapter.
    number: int  # Of its chapter.


def mark_headings(tokens: Sequence[Token]) -> list[Heading]:
    """Give each outermost heading's token its `Heading`, and return them all."""
    openings = [
        (token, tokens[index + 1])
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0
    ]
    top_level = min((int(token.tag[1]) for token, _ in openings), default=1)
    headings = []
    id_uses = Counter[str]()
    chapter = 0
    for token, inline in openings:
        text = plain_text(inline.children).strip()
        depth = int(token.tag[1]) - top_level + 1
        if depth == 1:
            chapter += 1
        heading = Heading(unique_id(slug(text) or "section", id_uses), text, depth, chapter)
        token.meta["heading"] = heading
        headings.append(heading)
    return headings


def resolve_links(tokens: Sequence[Token], locate: Callable[[int], Location]) -> Iterator[Problem]:
    """Give each link to a heading its `target`, and yield a note for each that leads nowhere."""
    marked = [token.meta for token in tokens if "heading" in token.meta]
    ids = {meta["heading"].id: meta["heading"].id for meta in marked}
    ids |= {slug(name): meta["heading"].id for meta in marked for name in meta.get("ids", ()) if name}
    for line, token in inline_tokens(tokens):
        link = unquote(str(token.attrs.get("href")))
        if token.type != "link_open" or not link.startswith("#"):
            continue
        if slug(link) in ids:
            token.meta["target"] = ids[slug(link)]
        elif not token.meta.get("optional"):
            yield Problem(f"no heading is called '{link}'.", suggest(slug(link), ids), location=locate(line))


def unique_id(name: str, uses: Counter[str]) -> str:
    """Return the name, with a number if it is taken, and count it in `uses`."""
    while uses[name]:
        number = uses[name]
        uses[name] += 1
        name = f"{name}-{number}"
    uses[name] += 1
    return name
