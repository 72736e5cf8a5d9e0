"""A town as its plan and its key."""

from collections.abc import Iterator
from functools import partial

from ...maps.towns import TownWords, draw_town
from ...model.links import name_key
from ...model.npc import Npc
from ...model.region import Site
from ...model.town import Place, Settlement, TownRumor
from ...model.ways import way_to
from ...slots import counted, fill
from ...words import join_words, upper_first
from ..marking import joined, marked
from ..parts import Block, KeyedMap, Line, MapLink, Section, join_nonempty, paragraph, paragraphs, shortened
from .backlinks import Backlinks
from .people import MAX_TITLE_LENGTH, PersonView, fight_lines, specials_block
from .plots import clue_sections, hideout_sections, role_lines
from .references import References, anchor_of

_MAP_HEIGHT = 118  # mm
_WHOLE_MAP = (200, 130)


class _TownView:
    def __init__(self, refs: References, site: Site, about: Settlement) -> None:
        self.refs, self.words, self.site, self.about = refs, refs.words, site, about
        self.scope = refs.scope(site).at("about")

    def _lines(self, holder: object, key: str, lead: str = "", path: str = "", part: str = "") -> list[Line]:
        own = f"{self.site.id}.{part}" if part else ""
        return paragraphs(getattr(holder, key), lead, part=own, key=self.scope.key(path + key))

    def _person(self, key: str) -> list[Section]:
        if not isinstance(npc := self.refs.things.get(key), Npc):
            return []
        view = PersonView(self.refs.rules, npc, self.refs.scope(npc), f"{key}.")
        return [view.in_town(anchor_of(key), *role_lines(self.refs, npc)), *clue_sections(self.refs, key)]

    def story(self, see_also: list[Line]) -> Iterator[Block]:
        words, about, site = self.words, self.about, self.site
        lines = [
            *(paragraphs(site.name) if len(site.name) > MAX_TITLE_LENGTH else []),
            *self._lines(about, "origin", part="origin"),
            *self._lines(about, "arrival", words.on_arrival, part="arrival"),
            *paragraphs(site.notes, words.notes, key=self.refs.scope(site).key("notes")),
            *see_also,
        ]
        size = getattr(words, f"size_{about.size}")
        first = Section("town", size, tuple(lines), part=site.id, anchor=anchor_of(site.id))
        yield (first, *clue_sections(self.refs, site.id), *hideout_sections(self.refs, site.id))
        if trouble := about.trouble:
            leads = {"text": "", "cause": words.cause, "worse": words.in_a_week, "worst": words.in_a_month}
            lines = [
                line for key, lead in leads.items() for line in self._lines(trouble, key, lead, "trouble.")
            ]
            yield (
                (Section("trouble", words.trouble, tuple(lines), part=f"{site.id}.trouble"),) if lines else ()
            )
        if job := about.job:
            lines = [*self._lines(job, "text", "", "job."), *self._lines(job, "catch", words.catch, "job.")]
            lines += fight_lines(
                self.refs.rules,
                job.foes,
                self.scope.at("job", "foes"),
                words.strangers_fight_as,
                with_specials=True,
            )
            yield (Section("job", words.job, tuple(lines), part=f"{site.id}.job"),) if lines else ()

    def _way(self, rumor: TownRumor) -> str:
        if not (rumor.hex and self.site.hex) or rumor.hex == self.site.hex:
            return ""
        way = upper_first(way_to(self.words, self.site.hex, rumor.hex))
        return joined("", (way, self.refs.whereabouts(rumor), "."))

    def _rumor(self, roll: int, place: int, rumor: TownRumor) -> Line:
        words, refs = self.words, self.refs
        said = rumor.text if rumor.text.startswith(("“", '"')) else f"“{rumor.text}”"
        text = join_nonempty(
            " ",
            marked(said, key=f"rumors.{place}.text"),
            self._way(rumor),
            fill(words.told_by, name=refs.name(rumor.teller)) if refs.name(rumor.teller) else "",
            marked(f"{words.really}: {rumor.really}", key=f"rumors.{place}.really") if rumor.really else "",
        )
        return paragraph(f"{roll}. {getattr(words, f'rumor_{rumor.truth}')}", text, part=rumor.id)

    def rumors(self) -> Block:
        first = next(each for each in self.refs.region.sites if each.about).id
        told_here = [
            (place, each)
            for place, each in enumerate(self.refs.region.rumors)
            if self.refs.town_of(each.teller, first) == self.site.id
        ]
        lines = tuple(self._rumor(roll, *each) for roll, each in enumerate(told_here, 1))
        part = f"{self.site.id}.rumors"
        return (Section("rumors", self.words.rumors, lines, f"d{len(lines)}", part=part),) if lines else ()

    def practical(self) -> Iterator[Block]:
        words, about = self.words, self.about
        prices = [
            marked(
                (fill(words.scarce, name=each.name) if each.scarce else each.name)
                + f":\N{NO-BREAK SPACE}{each.cost:,}",
                key=self.scope.at("prices", place).key("name", "cost"),
            )
            for place, each in enumerate(about.prices)
        ]
        lines = [Line("text", text=joined(" · ", prices))] if prices else []
        lines += self._lines(about, "shortage", words.shortage, part="shortage")
        yield (Section("market", words.prices, tuple(lines), words.coins),) if lines else ()
        lines = [
            paragraph(
                upper_first(fill(words.road_bearing, bearing=getattr(words, each.bearing))),
                joined(
                    "",
                    (
                        self.refs.name(each.site) or self.scope.text(each.name, f"exits.{place}.name"),
                        ", ",
                        self.scope.text(counted(words.hours, each.hours), f"exits.{place}.hours"),
                        ".",
                    ),
                ),
            )
            for place, each in enumerate(about.exits)
        ]
        if about.spare_names:
            names = f"{', '.join(about.spare_names)}."
            lines.append(
                paragraph(
                    words.spare_names, names, part=f"{self.site.id}.names", key=self.scope.key("spare_names")
                )
            )
        yield (Section("roads", words.roads_out, tuple(lines)),) if lines else ()

    def _place(self, number: int, place: Place) -> Block:
        words, scope = self.words, self.refs.scope(place)
        goods = [getattr(words, f"goods_{each}", each) for each in place.sells]
        sells = fill(words.sells, goods=join_words(goods, words.and_word)) if goods else ""
        lines = [
            *(paragraphs(place.name) if len(place.name) > MAX_TITLE_LENGTH else []),
            *paragraphs(join_nonempty(" ", place.text, sells), key=scope.key("text")),
            *paragraphs(place.notes, words.notes, key=scope.key("notes")),
        ]
        title = marked(f"{number}. {shortened(place.name, MAX_TITLE_LENGTH)}", key=scope.key("name", "kind"))
        first = Section(
            "place", title, tuple(lines), shortened(place.kind, 20), part=place.id, anchor=anchor_of(place.id)
        )
        return (first, *clue_sections(self.refs, place.id), *self._person(place.keeper))

    def people(self) -> Iterator[Block]:
        about, region = self.about, self.refs.region
        keepers = {each.keeper for each in self.site.places}
        rule = Section("rule", self.words.who_rules, tuple(self._lines(about, "rule")))
        ruler = self._person(about.ruler) if about.ruler not in keepers else []
        yield (rule, *ruler) if rule.lines or ruler else ()
        yield from (self._place(number, each) for number, each in enumerate(self.site.places, 1))
        leaders = {each.leader for each in region.factions}
        residents = [each for each in region.npcs if each.site == self.site.id and each.id not in leaders]
        yield from (
            tuple(self._person(each.id)) for each in residents if each.id not in (*keepers, about.ruler)
        )
        yield specials_block(self.refs.rules, residents)


def _players_key(refs: References, site: Site) -> list[Block]:
    lines = tuple(
        Line("item", f"{number}. {place.name}", place.kind) for number, place in enumerate(site.places, 1)
    )
    return [(Section("places", refs.words.places, lines),)] if lines else []


def town_map(refs: References, site: Site, backlinks: Backlinks, *, for_players: bool = False) -> KeyedMap:
    """Return a town's plan with its key. The players' key has only what a signboard would tell."""
    about, words = site.about, refs.words
    assert about
    view = _TownView(refs, site, about)
    if for_players:
        blocks = _players_key(refs, site)
    else:
        parts = (
            *view.story([*backlinks.seats(site), *backlinks.lines(site)]),
            view.rumors(),
            *view.practical(),
            *view.people(),
        )
        blocks = [refs.linked(each, site.id) for each in parts if each]
    exits = {
        each.bearing: fill(words.road_to, name=name_key(refs.name(each.site) or each.name))
        for each in reversed(about.exits)  # Where a road forks, the nearest town is first.
    }
    draw = partial(
        draw_town,
        about.map,
        exits=exits,
        words=TownWords(*(getattr(words, name) for name in TownWords._fields)),
        art=not refs.region.options.no_art,
    )
    links = {
        str(number): MapLink(anchor_of(each.id), each.name) for number, each in enumerate(site.places, 1)
    }
    return KeyedMap(
        title=shortened(site.name, MAX_TITLE_LENGTH),
        subtitle=f"{words.hex} {site.hex}" if site.hex else "",
        blocks=blocks,
        for_players=for_players,
        draw_sheets=lambda width, height: [draw(width, min(height, _MAP_HEIGHT))],
        draw_whole=lambda: draw(*_WHOLE_MAP).svg,
        words=words,
        title_key=refs.scope(site).key("name"),
        title_part=f"{site.id}.name",
        map_height=_MAP_HEIGHT,
        links={} if for_players else links,
        drawn_from=(about.map, exits),
        on_spread=True,
    )
