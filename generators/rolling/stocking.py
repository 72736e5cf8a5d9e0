"""What is in a dungeon's rooms, and what wanders between them."""

import dataclasses
import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from ..chance import Stream, dice
from ..model.dungeon import Room, RoomContents, RoomSpecial, Trap
from ..model.encounter import Encounter, Loot
from ..model.entry import Streams
from ..model.rulebook import DungeonTheme
from ..rules import Rules
from .details import no_used_results
from .draw import draw_row, pick_unused, row_fits
from .encounter import EncounterRoller
from .loot import roll_hoard
from .scene import Scene

_CONTENTS_BY_D6: tuple[RoomContents, ...] = ("empty", "empty", "creature", "creature", "special", "trap")
_HOARD_CHANCE_IN_SIX: dict[RoomContents, int] = {"empty": 1, "creature": 3, "special": 0, "trap": 2}
_WANDERING_COUNT = 6
_HOLDERS_CHANCE = 20
_TRAP_DICE_COUNT = re.compile(r"(?<=[{:])N(?=d\d)")  # The N of {Nd6} in a trap's text.


def _trap_dice_count(level: int) -> int:
    return 1 + level // 4


class DungeonStocker:
    """Stocks one site, and repeats nothing while unused things remain."""

    def __init__(
        self,
        rules: Rules,
        theme: DungeonTheme,
        level: int,
        habitat: str | None,
        excluded: Collection[str] = (),
        avoided: Collection[str] = (),
    ) -> None:
        self.rules = rules
        self.theme = theme
        self.level = level
        self.used = no_used_results()
        self.natives = EncounterRoller(
            rules, level, habitat, among=theme.creatures, excluded=excluded
        ).suitable_creatures
        # Wherever the site lies, what is met in it is met indoors.
        self._roller = EncounterRoller(rules, level, distractions=False, used=self.used)
        habitats = {self._roller.habitat_id, habitat or self._roller.habitat_id}
        neighbors = [key for key, each in rules.world.creatures.items() if habitats <= {*each.habitats}]
        self._neighbors = EncounterRoller(
            rules, level, habitat, among=neighbors or self.natives, excluded=excluded
        ).suitable_creatures
        self._avoided = avoided
        self.natives = self._fresh(self.natives) or self._fresh(self._neighbors) or self.natives

    def _fresh(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key not in self._avoided]

    def mark_used(self, rooms: Iterable[Room]) -> None:
        """Note what these rooms hold, so that it is not rolled again."""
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

    def pick_holder(self, stream: Stream) -> str:
        """Pick the creature that holds the site.

        Holders have plans and are spoken of in the plural, so speakers that come in groups go first.
        """

        def rank(key: str) -> tuple[bool, bool]:
            creature = self.rules.world.creatures[key]
            return creature.mind == "speaking", dice(creature.number).high > 1

        best = max(map(rank, self.natives))
        return stream.pick([key for key in self.natives if rank(key) == best])

    def _roll_encounter(self, streams: Streams, key: str, *, min_number: int = 1) -> Encounter:
        roller = dataclasses.replace(self._roller)
        roller.suitable_creatures = [key]
        encounter = roller.roll(streams)
        hd = encounter.hd or 1
        number = min(min_number, self._roller.max_group_size(hd))
        if (encounter.number or 1) < number:
            encounter = self._roller.roll_group(streams, key, hd, number)
        if encounter.doing in self.used["doing"]:
            creature = self.rules.world.creatures[encounter.creature]
            stream = streams("creature", "doing")
            scene = Scene(self.rules, creature, hd, encounter.number or 1, encounter.habitat)
            activity = scene.draw_row("activities", stream, self.used).text
            encounter = replace(encounter, doing=scene.expand_text(activity, stream))
        self.used["doing"].add(encounter.doing)
        # A room's entry is kept short, and the map shows the distance.
        return replace(encounter, distance="", sign="", wants="")

    def _pick_other_creature(self, stream: Stream, holder: str, used_key: str) -> str:
        """Pick one of the theme's creatures but the holder, or a neighbor once those have all been met."""
        used = self.used[used_key]
        unused = [key for key in self.natives if key != holder and key not in used]
        every = list(dict.fromkeys((*self.natives, *self._neighbors)))
        return pick_unused(
            unused or self._fresh(key for key in every if key not in used) or every, stream, used
        )

    def roll_wandering(self, seed: str, rerolls: dict[str, int], holder: str) -> tuple[Encounter, ...]:
        """Roll the wandering table, holders first. Rows come up again and again, so they have no reaction."""
        encounters = []
        for roll in range(1, _WANDERING_COUNT + 1):
            streams = Streams(f"{seed}/wandering/{roll}", rerolls)
            if roll == 1 and holder:
                key = holder
            else:
                key = self._pick_other_creature(streams("creature", "who"), holder, "wanderers")
            self.used["wanderers"].add(key)
            encounters.append(replace(self._roll_encounter(streams, key), reaction=(), loot=None))
        return tuple(encounters)

    def roll_cache(self, hidden_thing: str, stream: Stream) -> str:
        """Roll the place where a "key" or a "hoard" is hidden."""
        row = draw_row(
            self.rules.tables.find_or_blank("caches"),
            stream,
            lambda row: row_fits(row, [hidden_thing]),
            self.used["caches"],
        )
        return self.rules.expand_text(row.text, stream)

    def roll_dressing(self, stream: Stream) -> str:
        return self.rules.expand_text(pick_unused(self.theme.dressing, stream, self.used["dressing"]), stream)

    def _roll_trap(self, stream: Stream) -> Trap:
        row = draw_row(self.rules.tables.find("traps"), stream, used=self.used["traps"])
        number = _trap_dice_count(self.level)
        cells = (row.text, row.cell("Sign"), row.cell("Trigger"), row.cell("Effect"))
        name, sign, trigger, effect = (
            self.rules.expand_text(_TRAP_DICE_COUNT.sub(str(number) if number > 1 else "", cell), stream)
            for cell in cells
        )
        return Trap(name=name, sign=sign, trigger=trigger, effect=effect)

    def _roll_special(self, stream: Stream) -> RoomSpecial:
        row = draw_row(self.rules.tables.find("specials"), stream, used=self.used["specials"])
        return RoomSpecial(
            name=self.rules.expand_text(row.text, stream),
            text=self.rules.expand_text(row.cell("Text"), stream),
        )

    def roll_hoard(self, streams: Streams) -> Loot:
        hoard = roll_hoard(
            self.rules, Streams(f"{streams.seed}/hoard", streams.rerolls), self.level, self.used
        )
        items = tuple(replace(item, seen_as="", looks="", secret="") for item in hoard.items)
        return Loot(coins=hoard.coins, items=items)

    def stock(self, room: Room, contents: RoomContents, holder: str, *, lair: bool) -> Room:
        """Return the room with new contents and hoard. The holders get their `lair`, and some other rooms."""
        if contents in ("trap", "special") and f"{contents}s" not in self.rules.tables:
            contents = "empty"
        streams = Streams(room.seed, room.rerolls)
        encounter = None
        stream = streams("room", "stock")
        if contents == "creature":
            is_held = holder and (lair or stream.chance(_HOLDERS_CHANCE))
            key = holder if is_held else self._pick_other_creature(stream, holder, "residents")
            encounter = self._roll_encounter(streams, key, min_number=2 if lair else 1)
        has_hoard = streams("room", "hoard").die(6) <= _HOARD_CHANCE_IN_SIX[contents]
        return replace(
            room,
            contents=contents,
            encounter=encounter,
            trap=self._roll_trap(stream) if contents == "trap" else None,
            special=self._roll_special(stream) if contents == "special" else None,
            loot=self.roll_hoard(streams) if has_hoard else None,
            loot_where=self.roll_cache("hoard", streams("room", "cache")) if has_hoard else "",
        )


def roll_contents(room: Room) -> RoomContents:
    return Streams(room.seed, room.rerolls)("room", "contents").pick(_CONTENTS_BY_D6)
