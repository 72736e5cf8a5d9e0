"""What leads to each site: the factions, the mystery and the towns that speak of it."""

from collections import defaultdict

from msgspec.structs import replace

from ...model.links import name_key
from ...model.region import Site
from ...slots import fill
from ...words import join_words
from ..parts import Line
from .plots import faction_lines
from .references import MYSTERY, References


class Backlinks:
    def __init__(self, refs: References) -> None:
        self._refs, region = refs, refs.region
        speakers: list[tuple[str, object]] = [
            (MYSTERY, region.mystery),
            *((each.id, each) for each in region.factions),
        ]
        speakers += ((each.id, replace(each.about, exits=())) for each in region.sites if each.about)
        speakers += ((refs.homes.get(each.teller, ""), each) for each in region.rumors)
        self._named_by: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for speaker, prose in speakers:
            for key in refs.finder.named_in(prose):
                self._named_by[key][speaker] = None

    def lines(self, site: Site) -> list[Line]:
        refs, words = self._refs, self._refs.words
        told = {site.id, *(each.id for each in refs.region.factions if site.id in (each.seat, each.stake))}
        names = [
            refs.name(key) if key == MYSTERY else name_key(refs.name(key))
            for key in self._named_by[site.id]
            if key not in told and refs.name(key)
        ]
        texts = faction_lines(refs, site.id)
        if names:
            texts.append(fill(words.named_in, names=join_words(names, words.and_word)))
        return [Line("note", text=" ".join(texts))] if texts else []
