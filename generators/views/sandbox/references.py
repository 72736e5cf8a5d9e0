"""Turning the names in a region's prose into references: a link, with the hex and page after it."""

from collections.abc import Collection

from msgspec.structs import replace

from ...model.links import NameFinder, Thing, things_in
from ...model.region import Region
from ...model.town import TownRumor
from ...slots import fill
from ..marking import UNKNOWN_PAGE, Scope, joined, marked, spliced
from ..parts import Block, Line

MYSTERY = "mystery"  # Stands where an id would.


def anchor_of(key: str) -> str:
    return f"to-{key}"


class References:
    """Where each thing of a region is. A town that stands alone is a region with no hexes."""

    def __init__(self, region: Region, *, paged: bool) -> None:
        self.region, self.rules, self.words = region, region.rules, region.rules.words
        self.is_lone_town = not region.hexes
        self.paged = paged and not self.is_lone_town
        self.things: dict[str, Thing] = {}
        self._scopes: dict[str, Scope] = {}
        for keys, thing in things_in(region):
            self.things[thing.id] = thing
            in_file = keys[2:] if self.is_lone_town and keys[0] == "sites" else keys
            self._scopes[thing.id] = Scope().at(*in_file)
        self.sites = {each.id: each for each in region.sites}
        self.homes = {each.id: each.id for each in region.sites} | {
            each.id: each.site for each in region.npcs
        }
        self.numbers: dict[str, int] = {}  # On a town's plan, of each place and its keeper.
        for site in region.sites:
            for number, place in enumerate(site.places, 1):
                self.homes[place.id] = site.id
                self.numbers |= {place.id: number, place.keeper: number}
        self.names = {key: thing.name for key, thing in self.things.items()}
        if region.mystery and " " in region.mystery.name:
            self.names[MYSTERY] = region.mystery.name
        self.finder = NameFinder(self.names)

    def scope(self, thing: Thing) -> Scope:
        return self._scopes[thing.id]

    def name(self, key: str) -> str:
        return self.names.get(key, "")

    def hex_of(self, key: str) -> str:
        site = self.sites.get(self.homes.get(key, ""))
        return site.hex if site else ""

    def town_of(self, key: str, otherwise: str) -> str:
        home = self.sites.get(self.homes.get(key, ""))
        return home.id if home and home.about else otherwise

    def whereabouts(self, rumor: TownRumor) -> str:
        """Return the hex that a rumor points to, and the page of what is there."""
        return joined("", (f" ({rumor.hex}", self.page(rumor.subject, ", "), ")"))

    def page(self, key: str, before: str = "", after: str = "") -> str:
        """Return "p. 7" with what goes round it. All that is left out on page 7, and without pages."""
        text = before + fill(self.words.page, number=UNKNOWN_PAGE) + after
        return marked(text, page_of=anchor_of(key)) if self.paged else ""

    def page_number(self, key: str) -> str:
        return marked(UNKNOWN_PAGE, link=anchor_of(key), page_of=anchor_of(key))

    def _suffix(self, key: str, here: str) -> str:
        """Within its own town, a place or its keeper is known by its number on the plan."""
        if here and self.homes.get(key) == here and (key in self.numbers or key == here or self.is_lone_town):
            return f"\N{NO-BREAK SPACE}({self.numbers[key]})" if key in self.numbers else ""
        hex_id = self.hex_of(key)
        if hex_id and self.homes[key] != here:
            return joined("", (f" ({hex_id}", self.page(key, ", "), ")"))
        return self.page(key, " (", ")")

    def _linked_text(self, text: str, here: str, own: Collection[str], seen: set[str] | None) -> str:
        changes = []
        for found, key in self.finder.find(text):
            if anchor_of(key) in own:
                continue
            suffix, is_possessive = "", text[found.end() : found.end() + 1] in ("’", "'")
            if not (seen is None or key in seen or is_possessive or _is_quoted(text[: found.start()])):
                seen.add(key)
                suffix = self._suffix(key, here)
            changes.append((found.span(), joined("", (marked(found[0], link=anchor_of(key)), suffix))))
        for (start, end), new in reversed(changes):
            text = spliced(text, start, end, new)
        return text

    def linked_line(
        self, line: Line, here: str = "", own: Collection[str] = (), seen: set[str] | None = None
    ) -> Line:
        """Return the line with each name linked, and followed by its whereabouts unless it was `seen`.

        `here` is the site whose pages it is on. What is to be read aloud gets only the links.
        """
        seen = None if line.kind == "sign" else set() if seen is None else seen
        lead, text, *cells = (
            self._linked_text(each, here, own, seen) for each in (line.lead, line.text, *line.cells)
        )
        return replace(line, lead=lead, text=text, cells=tuple(cells))

    def linked(self, block: Block, here: str = "", seen: set[str] | None = None) -> Block:
        """Return the block with its names linked, but for those of the things that it is the entry of."""
        seen, own = set() if seen is None else seen, {section.anchor for section in block}
        return tuple(
            replace(section, lines=tuple(self.linked_line(line, here, own, seen) for line in section.lines))
            for section in block
            if section.lines or section.title
        )


def _is_quoted(before: str) -> bool:
    return before.count("“") > before.count("”")
