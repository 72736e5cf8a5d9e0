"""Rerolling one thing of a town or region. It keeps its id, so all that referred to it means the new one."""

from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec.structs import replace

from ...chance import Stream
from ...model.entry import SeededEntry, Streams
from ...model.links import things_by_id, with_names_followed, with_things
from ...model.npc import Npc
from ...model.region import Faction, Region, Site
from ...model.town import Place
from ...rules import Rules
from ...words import slug
from .factions import with_new_faction
from .mystery import roll_mystery
from .people import PERSON_PARTS, with_parts, with_ties_rerolled, with_trade
from .places import PLACES, is_dry, roll_place
from .region import roll_region_name
from .rumors import rerolled_rumor
from .source import Source
from .surroundings import Surroundings, lone_surroundings, surroundings_in
from .towns import STORY_PARTS, roll_town_name, with_places, with_story
from .wilds import Wilds

E = TypeVar("E", bound=SeededEntry)

# The fields of a part, where those are not just the one of its name.
_FIELDS = {
    "secret": ("secret", "unlock", "gossip"),
    "hp": (),
    "tie": (),
    "shortage": ("shortage", "scarce", "prices"),
    "names": ("spare_names",),
}


def _again(entry: E, *parts: str) -> E:
    return replace(entry, rerolls=Streams(entry.seed, entry.rerolls).again(*parts).rerolls)


class Reroller:
    """Holds a region while parts of it are rerolled. What is locked stays. `habitat` is a lone town's."""

    def __init__(
        self, rules: Rules, region: Region, wilds_of: Callable[[Source, Region], Wilds], habitat: str = ""
    ) -> None:
        self.region, self._wilds_of, self._habitat = region, wilds_of, habitat
        self.source = Source(rules.for_entry(region.seed, region.tone), region)

    def is_locked(self, *path: str) -> bool:
        """A lock on `n3` covers `n3.want`."""
        locks = self.region.locked_parts
        return "all" in locks or any(".".join(path[:end]) in locks for end in range(1, len(path) + 1))

    def _free(self, key: str, parts: Collection[str]) -> list[str]:
        return [each for each in parts if not self.is_locked(key, each)]

    def _locked_fields(self, key: str, old: object, parts: Collection[str]) -> dict[str, object]:
        locked = [each for each in parts if self.is_locked(key, each)]
        return {name: getattr(old, name) for part in locked for name in _FIELDS.get(part, (part,))}

    def changed(self, region: Region, *keys: str) -> None:
        """Take the region in which these things are new, and bring what is said of them up to date."""
        region = with_names_followed(region)
        for site in region.sites:
            leads_there = site.about and site.about.job and site.about.job.site in keys
            if leads_there and not self.is_locked(site.id, "job"):
                region = with_things(
                    region, with_story(self.source, region, _again(site, "job"), (), ["job"])
                )
        self.region = region
        self.rumors([each.id for each in region.rumors if each.subject in keys], same_subject=True)

    def rumors(self, keys: Collection[str], *, same_subject: bool = False) -> None:
        homes = {each.id: each.site for each in self.region.npcs}
        for place, old in enumerate(self.region.rumors):
            if (
                old.id in keys
                and not self.is_locked(old.id)
                and not self.is_locked(homes.get(old.teller, ""), "rumors")
            ):
                rumors = list(self.region.rumors)
                rumors[place] = rerolled_rumor(self.source, self.region, old, same_subject=same_subject)
                self.region = replace(self.region, rumors=tuple(rumors))

    def person(self, npc: Npc, part: str = "") -> None:
        """A person keeps their trade, their age and their ties, on which the rest of the region depends."""
        if part == "tie":
            self.changed(
                replace(self.region, npcs=tuple(with_ties_rerolled(self.source, self.region.npcs, npc.id)))
            )
            return
        parts = self._free(npc.id, [part] if part else [each for each in PERSON_PARTS if each != "trade"])
        new = with_parts(self.source, npc, Streams(npc.seed, npc.rerolls).again(*parts), parts)
        self.changed(with_things(self.region, new), *([npc.id] if "secret" in parts else []))

    def _surroundings(self, site: Site) -> Surroundings:
        stream, scratch = Stream(self.region.seed, "surroundings"), Source(self.source.rules)
        if self.region.hexes:
            around = surroundings_in(scratch, self.region, site, stream)
        else:
            around = lone_surroundings(scratch, self._habitat, stream)
        return around._replace(exits=site.about.exits) if site.about else around

    def place(self, old: Place) -> None:
        """The building stays where it is on the plan, and its keeper takes up the new trade."""
        site = next(each for each in self.region.sites if old in each.places)
        site = _again(site, old.id)
        rows = [row for row in self.source.rules.tables.rows(PLACES) if slug(row.text) == slug(old.kind)]
        stream, is_by_water = Streams(site.seed, site.rerolls)(old.id), bool(rows) and not is_dry(rows[0])
        size = site.about.size if site.about else "village"
        rolled = roll_place(
            self.source, old, site.places.index(old), size, stream, lambda row: is_by_water or is_dry(row)
        )
        region = with_things(self.region, site, rolled.place)
        if isinstance(keeper := things_by_id(region).get(old.keeper), Npc) and not self.is_locked(keeper.id):
            region = with_things(
                region, replace(with_trade(self.source, keeper, stream, rolled.calling), found="")
            )
        self.changed(region)

    def town_part(self, site: Site, part: str) -> None:
        assert site.about
        if part == "rumors":
            locals_ = {each.id for each in self.region.npcs if each.site == site.id}
            self.rumors([each.id for each in self.region.rumors if each.teller in locals_])
            return
        around, new = self._surroundings(site), _again(site, part)
        if part == "name":
            stream = Streams(new.seed, new.rerolls)(part)
            new = replace(new, name=roll_town_name(self.source, site.about.size, around, stream))
        else:
            new = with_story(self.source, self.region, new, around.land, [part])
        self.changed(with_things(self.region, new), *([site.id] if part == "shortage" else []))

    def _town(self, old: Site) -> None:
        assert old.about
        around, things = self._surroundings(old), things_by_id(self.region)
        site, people = with_places(self.source, _again(old, "town"), old.about.size, old.about.ruler, around)
        assert site.about
        kept_places = [each for each in old.places if self.is_locked(each.id) or self.is_locked(each.keeper)]
        kept_people = {each.keeper for each in kept_places} | {
            each.id for each in people if self.is_locked(each.id)
        }
        kept_story = self._locked_fields(old.id, old.about, STORY_PARTS)
        if old.about.ruler in kept_people:
            kept_story["rule"] = old.about.rule
        site = replace(
            site, about=replace(site.about, **kept_story), **self._locked_fields(old.id, old, ["name"])
        )
        newcomers = [
            replace(new, ties=was.ties, notes=was.notes, **self._locked_fields(new.id, was, PERSON_PARTS))
            for new in people
            if isinstance(was := things.get(new.id), Npc) and new.id not in kept_people
        ]
        # Texts that were made with a rolled name must follow it to the locked one.
        rolled_names = {each.id: each.name for each in people if self.is_locked(each.id, "name")}
        region = with_names_followed(with_things(self.region, site, *kept_places, *newcomers))
        region = with_names_followed(replace(region, names_in_text=region.names_in_text | rolled_names))
        for new in newcomers:
            was = things[new.id]
            if isinstance(was, Npc) and was.age != new.age and not self.is_locked(new.id, "tie"):
                region = replace(region, npcs=tuple(with_ties_rerolled(self.source, region.npcs, new.id)))
        site = next(each for each in region.sites if each.id == old.id)
        site = with_story(self.source, region, site, around.land, self._free(old.id, STORY_PARTS))
        self.changed(with_things(region, site), old.id, *(each.id for each in newcomers))

    def site(self, old: Site) -> None:
        """A site keeps its kind and its hex."""
        if old.about:
            self._town(old)
        elif old.kind != "town":
            new = self._wilds_of(self.source, self.region).site(_again(old, "site"))
            self.changed(with_things(self.region, new), old.id)

    def faction(self, old: Faction) -> None:
        locks = (each.partition(".")[0] for each in self.region.locked_parts)
        region = with_new_faction(self.source, self.region, old, keep_leader=old.leader in locks)
        self.changed(region, old.seat, old.leader)

    def whole_part(self, part: str, terrain: str = "") -> None:
        """Reroll the name, the mystery, the weather, or the encounters of one kind of ground or of all."""
        region, source = self.region, self.source
        streams = Streams(region.seed, region.rerolls).again(part)
        if part == "name":
            region = replace(region, name=roll_region_name(source, streams(part)))
        elif part == "weather":
            region = replace(region, weather=self._wilds_of(source, region).weather(streams(part)))
        elif part == "mystery":
            own = Streams(f"{region.seed}/mystery", streams.rerolls)
            if new := roll_mystery(source, region, own):
                region = replace(
                    region, mystery=replace(new, notes=region.mystery.notes if region.mystery else "")
                )
        else:
            chosen = [
                each
                for each in region.travel
                if terrain in ("", each.terrain) and not self.is_locked(part, each.terrain)
            ]
            rolled = self._wilds_of(source, region).with_encounters(
                chosen, f"{region.seed}/travel/{streams.rerolls[part]}"
            )
            by_terrain = {each.terrain: each for each in rolled}
            region = replace(
                region, travel=tuple(by_terrain.get(each.terrain, each) for each in region.travel)
            )
        self.changed(replace(region, rerolls=streams.rerolls))
