"""What lies between the towns: landmarks, lairs and dungeons, the weather, and what is met on the way."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...chance import Stream, dice
from ...maps import hexes, lay_out
from ...model.dungeon import Dungeon
from ...model.encounter import Encounter, Loot
from ...model.entry import Streams
from ...model.region import Going, Region, Site, SiteDungeon, Weather, site_dungeon, whole_dungeon
from ...model.walk import find_all
from ...reader import Row
from ...words import slug
from ..choosing_foes import deal_threats
from ..draw import words_in
from ..dungeon import pick_theme, stock_dungeon
from ..encounter import EncounterRoller
from ..loot import first_number, roll_hoard
from ..residents import PartyFit
from .source import Source, lists

_DUNGEON_ROOMS = 12
_SEVERITIES = ("fair", "fair", "fair", "poor", "poor", "foul")
_MIN_HEXES_FOR_A_D6 = 5  # Less ground than that gets a d4 of encounters.
_OF_ONE_DUNGEON = ("residents", "wanderers", "keys")


class Wilds:
    """Rolls for one region. `rate` gives an encounter its rating for the region's party."""

    def __init__(
        self, source: Source, region: Region, fit: PartyFit | None, rate: Callable[[Encounter], Encounter]
    ) -> None:
        self.source, self.rules, self.fit, self.rate = source, source.rules, fit, rate
        self._hexes = {each.id: each for each in region.hexes}
        self._met = {name for each in find_all(region, Encounter) for name in each.names}
        self._themes = {each.dungeon.theme for each in region.sites if each.dungeon}
        self._region = region

    def _habitat(self, terrain: str) -> str:
        """A game with habitats of its own has its first one wherever the table names none of them."""
        habitats = self.rules.rulebook.encounters.habitats
        rows = [row for row in self.rules.tables.rows("region-travel") if slug(row.text) == terrain]
        named = [*(slug(row.cell("Habitat")) for row in reversed(rows)), terrain]
        return next((each for each in named if each in habitats), habitats[0])

    def _land(self, hex_id: str) -> list[str]:
        """Return a hex's terrain, and `coast` if it is by the sea."""
        near = [self._hexes[each].terrain for each in hexes.neighbors(hex_id) if each in self._hexes]
        return [self._hexes[hex_id].terrain, *(["coast"] if "sea" in near else [])]

    def landmark(self, site: Site) -> Site:
        source, here = self.source, self._hexes[site.hex]
        stream = Streams(site.seed, site.rerolls)("site")
        lacking = {word for word, has in (("river", here.river_to), ("road", here.roads)) if not has}

        def suits(row: Row) -> bool:
            listed = words_in(row.cell("Land"))
            terrains = listed - {"river", "road"}
            is_at_home = here.terrain in terrains if terrains else here.terrain not in hexes.WATER
            return is_at_home and listed.isdisjoint(lacking)

        row = source.row("region-landmarks", stream, suits, roles=["site"])
        name = source.unique_name([source.text(row.text, stream)], self.rules.rulebook.words.marker_landmark)
        _, text, feature, gossip, twisted = source.cells(
            row, stream, {"site": name}, "Look", "Do", "Rumor", "Twist"
        )
        return replace(site, name=name, text=text, feature=feature, gossip=gossip, twisted_gossip=twisted)

    def _encounter(self, seed: str, habitat: str, threat: str | None, *, for_lair: bool = False) -> Encounter:
        creatures = self.rules.world.creatures
        # Rumors and jobs speak of a lair's creatures in the plural.
        loners = [
            key for key, each in creatures.items() if "unique" in each.tags or dice(each.number).high < 2
        ]
        shunned = {*(self.fit.cannot_harm if self.fit else ()), *(loners if for_lair else ())}
        roller = EncounterRoller(
            self.rules,
            self._region.level,
            habitat,
            distractions=False,
            mixed=False,
            fitter=self.fit.fitter if self.fit else None,
            avoided=self._met,
            present=shunned,
            used=self.source.used,
        )
        encounter = self.rate(roller.roll(Streams(seed), threat if self.fit else None))
        self._met.update(encounter.names)
        return encounter

    def lair(self, site: Site) -> Site:
        source, land, streams = self.source, self._land(site.hex), Streams(site.seed, site.rerolls)
        seed, stream = f"{site.seed}/{site.rerolls.get('site', 0)}", streams("site")
        habitat = self._habitat("sea" if "coast" in land and stream.chance(50) else land[0])
        foes = self._encounter(seed, habitat, stream.pick(("risky", "risky", "deadly")), for_lair=True)
        row = source.row(
            "region-lairs",
            stream,
            lambda row: lists(row, "Land", land),
            lambda row: lists(row, "Mind", [foes.mind or ""]),
        )
        name, text, approach = source.cells(row, stream, {}, "Look", "Approach")
        hoard = roll_hoard(self.rules, Streams(f"{seed}/hoard"), self._region.level, source.used)
        return replace(
            site,
            name=source.unique_name([name], self.rules.rulebook.words.marker_lair),
            text=text,
            feature=approach,
            encounter=replace(foes, distance=""),
            loot=Loot(coins=hoard.coins, items=hoard.items),
        )

    def dungeon(self, site: Site) -> Site:
        """No theme comes twice while the tone has another, even if that is at home on other ground."""
        seed, themes = f"{site.seed}/{site.rerolls.get('site', 0)}", self.rules.world.themes
        habitat = self._habitat("sea" if "coast" in self._land(site.hex) else self._hexes[site.hex].terrain)
        anywhere = self.rules.rulebook.encounters.habitats[0]
        tries = [
            (pick_theme(self.rules, each, Stream(seed, "theme"), self._themes), each)
            for each in (habitat, anywhere)
        ]
        theme, habitat = next((each for each in tries if each[0] not in self._themes), tries[0])
        plan = lay_out(_DUNGEON_ROOMS, Stream(seed, "map"), cave_percent=themes[theme].natural)
        bare = SiteDungeon(seed=seed, theme=theme, habitat=habitat, map=plan)
        empty = replace(
            whole_dungeon(self._region, replace(site, dungeon=bare)), avoided_names=tuple(sorted(self._met))
        )
        used = defaultdict(
            set, {key: each for key, each in self.source.used.items() if key not in _OF_ONE_DUNGEON}
        )
        stocked = self._rated(stock_dungeon(self.rules, empty, self.fit, used))
        self.source.used.update(used)
        self._themes.add(theme)
        self._met.update(name for each in find_all(stocked, Encounter) for name in each.names)
        return replace(site, name=self.source.unique_name([stocked.name]), dungeon=site_dungeon(stocked))

    def _rated(self, dungeon: Dungeon) -> Dungeon:
        rooms = (
            replace(each, encounter=self.rate(each.encounter)) if each.encounter else each
            for each in dungeon.rooms
        )
        return replace(dungeon, rooms=tuple(rooms), wandering=tuple(map(self.rate, dungeon.wandering)))

    def site(self, site: Site) -> Site:
        """Roll a site that is not a town."""
        return {"lair": self.lair, "dungeon": self.dungeon, "landmark": self.landmark}[site.kind](site)

    def travel(self, stream: Stream) -> tuple[Going, ...]:
        """Return each kind of ground that the map has, as yet without encounters."""
        present = {"road", *(each.terrain for each in self._hexes.values())}
        present |= {"river" for each in self._hexes.values() if each.river_to}
        rows = {slug(row.text): row for row in self.rules.tables.rows("region-travel")}
        return tuple(
            Going(
                terrain=terrain,
                hours=max(1, first_number(row.cell("Hours"), 3)),
                text=self.source.text(row.cell("Note"), stream),
            )
            for terrain, row in rows.items()
            if terrain in present
        )

    def with_encounters(self, travel: Sequence[Going], seed: str) -> tuple[Going, ...]:
        """Give each kind of ground but a river its table. For a party, they share one mix of threats."""
        extent = [sum(each.terrain == going.terrain for each in self._hexes.values()) for going in travel]
        sizes = [6 if count >= _MIN_HEXES_FOR_A_D6 or not count else 4 for count in extent]
        sizes = [0 if going.terrain == "river" else size for going, size in zip(travel, sizes, strict=True)]
        threats = iter(deal_threats(sum(sizes), Stream(seed, "threats")))
        return tuple(
            replace(
                going,
                encounters=tuple(
                    self._encounter(
                        f"{seed}/{going.terrain}/{row}", self._habitat(going.terrain), next(threats)
                    )
                    for row in range(1, size + 1)
                ),
            )
            for going, size in zip(travel, sizes, strict=True)
        )

    def weather(self, stream: Stream) -> tuple[Weather, ...]:
        def roll(severity: str) -> Weather:
            row = self.source.row("region-weather", stream, lambda row: lists(row, "Severity", [severity]))
            text, effect = self.source.cells(row, stream, {}, "Effect")
            return Weather(text=text, effect=effect)

        return tuple(each for each in map(roll, _SEVERITIES) if each.text)
