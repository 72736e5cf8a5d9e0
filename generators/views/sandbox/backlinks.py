"""What leads to each site: the factions, the mystery and the towns that speak of it."""

from collections import defaultdict

from msgspec.structs import replace

from ...model.links import name_key
from ...model.region import Site
from ...slots import fill
from ...words import join_words
from ..marking import marked
from ..parts import Line, join_nonempty, paragraph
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

    def seats(self, site: Site) -> list[Line]:
        """Return the quarters of the factions that sit at a site."""
        return [
            paragraph(self._refs.words.seat_nearby, each.hold, key=self._refs.scope(each).key("hold"))
            for each in self._refs.region.factions
            if each.seat == site.id and each.hold
        ]

    def arrivals(self, site: Site) -> list[Line]:
        """Return what a party finds at a hex because a faction, a job or a false rumor is there."""
        refs, words, lines = self._refs, self._refs.words, self.seats(site)
        lines += (
            paragraph(each.name, each.errand, key=refs.scope(each).key("errand"))
            for each in refs.region.factions
            if site.id in refs.finder.named_in(each.errand)
        )
        for town in refs.region.sites:
            if town.about and (job := town.about.job) and job.site == site.id:
                scope = refs.scope(town).at("about", "job")
                text = marked(job.text, key=scope.key("text"))
                catch = marked(f"{words.catch}: {job.catch}", key=scope.key("catch")) if job.catch else ""
                lines.append(
                    paragraph(fill(words.job_leads_here, town=town.name), join_nonempty(" ", text, catch))
                )
        for place, rumor in enumerate(refs.region.rumors):
            if rumor.subject == site.id and rumor.truth == "false" and rumor.really:
                lead = fill(words.rumor_leads_here, town=refs.name(refs.homes.get(rumor.teller, "")))
                said = marked(rumor.text, key=f"rumors.{place}.text")
                really = marked(f"{words.really}: {rumor.really}", key=f"rumors.{place}.really")
                lines.append(paragraph(lead, join_nonempty(" ", said, really)))
        return lines

    def lines(self, site: Site, *above: Line) -> list[Line]:
        """Return a note of what speaks of a site, but for what the leads of the lines `above` it name."""
        refs, words = self._refs, self._refs.words
        told = {site.id, *(each.id for each in refs.region.factions if site.id in (each.seat, each.stake))}
        told.update(refs.finder.named_in([each.lead for each in above]))
        names = [
            refs.name(key) if key == MYSTERY else name_key(refs.name(key))
            for key in self._named_by[site.id]
            if key not in told and refs.name(key)
        ]
        texts = faction_lines(refs, site.id)
        if names:
            texts.append(fill(words.named_in, names=join_words(names, words.and_word)))
        return [Line("note", text=" ".join(texts))] if texts else []
