"""What is in a dungeon's rooms, and what wanders between them."""

import dataclasses
import re
from collections.abc import Iterable

from msgspec.structs import replace

from ..chance import Stream, dice
from ..model.dungeon import Contents, Room, RoomSpecial, Trap
from ..model.encounter import Encounter, Loot
from ..model.entry import Streams
from ..model.rulebook import DungeonTheme
from ..rules import Rules
from .details import no_used_results
from .draw import draw_row, pick_unused, row_fits
from .encounter import EncounterRoller
from .loot import roll_hoard
from .scene import Scene

CONTENTS: tuple[Contents, ...] = ("empty", "empty", "creature", "creature", "special", "trap")
HOARD_IN_SIX: dict[Contents, int] = {"empty": 1, "creature": 3, "special": 0, "trap": 2}
WANDERING = 6
_HOLDERS_CHANCE = 20
_GROWING = re.compile(r"(?<=[{:])N(?=d\d)")


def trap_dice(level: int) -> int:
    return 1 + level // 4


class DungeonStocker:
    """Stocks one site, and repeats nothing while unused things remain."""

    def __init__(self, rules: Rules, theme: DungeonTheme, level: int, habitat: str | None) -> None:
        self.rules, self.theme, self.level, self.used = rules, theme, level, no_used_results()
        self.natives = EncounterRoller(rules, level, habitat, among=theme.creatures).fitting
        # Wherever the site lies, what is met in it is met indoors.
        self._roller = EncounterRoller(rules, level, distractions=False, used=self.used)
        homes = {self._roller.place, habitat or self._roller.place}
        near = [key for key, each in rules.world.creatures.items() if homes <= {*each.habitats}]
        self._neighbors = EncounterRoller(rules, level, habitat, among=near or self.natives).fitting

    def remember(self, rooms: Iterable[Room]) -> None:
        for room in rooms:
            items = {item.name for item in room.loot.items} if room.loot else set()
            self.used["valuables"] |= items
            self.used["magic-items"] |= items
            self.used["dressing"].add(room.dressing)
            self.used["caches"].update((room.loot_where, *(key.where for key in room.keys)))
            self.used["residents"].add(room.encounter.creature if room.encounter else "")
            self.used["doing"].add(room.encounter.doing if room.encounter else "")
            self.used["traps"].add(room.trap.name if room.trap else "")
            self.used["specials"].add(room.special.name if room.special else "")

    def holder(self, stream: Stream) -> str:
        """Holders have plans and are spoken of in the plural, so talkers that keep company go first."""

        def rank(key: str) -> tuple[bool, bool]:
            creature = self.rules.world.creatures[key]
            return creature.mind == "speaking", dice(creature.number).high > 1

        best = max(map(rank, self.natives))
        return stream.pick([key for key in self.natives if rank(key) == best])

    def _met(self, streams: Streams, key: str, *, least: int = 1) -> Encounter:
        met = dataclasses.replace(self._roller, among=[key]).roll(streams)
        hd = met.hd or 1
        if (met.number or 1) < (number := min(least, self._roller.most(hd))):
            met = self._roller.roll_group(streams, key, hd, number)
        if met.doing in self.used["doing"]:
            creature, stream = self.rules.world.creatures[met.creature], streams("creature", "doing")
            scene = Scene(self.rules, creature, hd, met.number or 1, met.habitat)
            met = replace(
                met, doing=scene.expand_text(scene.row("activities", stream, self.used).text, stream)
            )
        self.used["doing"].add(met.doing)
        # A key is terse, and the map tells the distance.
        return replace(met, distance="", sign="", wants="")

    def _stranger(self, stream: Stream, holder: str, among: str) -> str:
        """The theme's own creatures, and its neighbors once those have all been met."""
        used = self.used[among]
        fresh = [key for key in self.natives if key != holder and key not in used]
        return pick_unused(fresh or list(dict.fromkeys((*self.natives, *self._neighbors))), stream, used)

    def wandering(self, seed: str, rerolls: dict[str, int], holder: str) -> tuple[Encounter, ...]:
        """The holders come first. Rows come up again and again, so the reaction is left for the table."""
        met = []
        for roll in range(1, WANDERING + 1):
            streams = Streams(f"{seed}/wandering/{roll}", rerolls)
            key = (
                holder
                if roll == 1 and holder
                else self._stranger(streams("creature", "who"), holder, "wanderers")
            )
            self.used["wanderers"].add(key)
            met.append(replace(self._met(streams, key), reaction=(), loot=None))
        return tuple(met)

    def cache(self, what: str, stream: Stream) -> str:
        row = draw_row(
            self.rules.tables.find("caches"), stream, lambda row: row_fits(row, [what]), self.used["caches"]
        )
        return self.rules.expand_text(row.text, stream)

    def dressing(self, stream: Stream) -> str:
        return self.rules.expand_text(pick_unused(self.theme.dressing, stream, self.used["dressing"]), stream)

    def _trap(self, stream: Stream) -> Trap:
        row, number = (
            draw_row(self.rules.tables.find("traps"), stream, used=self.used["traps"]),
            trap_dice(self.level),
        )
        cells = (row.text, row.cell("Sign"), row.cell("Trigger"), row.cell("Effect"))
        name, sign, trigger, effect = (
            self.rules.expand_text(_GROWING.sub(str(number) if number > 1 else "", cell), stream)
            for cell in cells
        )
        return Trap(name=name, sign=sign, trigger=trigger, effect=effect)

    def _special(self, stream: Stream) -> RoomSpecial:
        row = draw_row(self.rules.tables.find("specials"), stream, used=self.used["specials"])
        return RoomSpecial(
            name=self.rules.expand_text(row.text, stream),
            text=self.rules.expand_text(row.cell("Text"), stream),
        )

    def _hoard(self, streams: Streams) -> Loot:
        hoard = roll_hoard(
            self.rules, Streams(f"{streams.seed}/hoard", streams.rerolls), self.level, self.used
        )
        items = tuple(replace(item, seen_as="", looks="", secret="") for item in hoard.items)
        return Loot(coins=hoard.coins, items=items)

    def stock(self, room: Room, contents: Contents, holder: str, *, lair: bool) -> Room:
        """The room with new contents and hoard. The holders keep their `lair`, and some other rooms."""
        streams, met = Streams(room.seed, room.rerolls), None
        stream = streams("room", "stock")
        if contents == "creature":
            held = holder and (lair or stream.chance(_HOLDERS_CHANCE))
            key = holder if held else self._stranger(stream, holder, "residents")
            met = self._met(streams, key, least=2 if lair else 1)
        hoarded = streams("room", "hoard").die(6) <= HOARD_IN_SIX[contents]
        return replace(
            room,
            contents=contents,
            encounter=met,
            trap=self._trap(stream) if contents == "trap" else None,
            special=self._special(stream) if contents == "special" else None,
            loot=self._hoard(streams) if hoarded else None,
            loot_where=self.cache("hoard", streams("room", "cache")) if hoarded else "",
        )


def roll_contents(room: Room) -> Contents:
    return Streams(room.seed, room.rerolls)("room", "contents").pick(CONTENTS)
