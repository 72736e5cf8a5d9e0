"""What is in a dungeon's rooms, and what wanders between them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..chance import Stream
from ..model.dungeon import Room, RoomContents, RoomSpecial, Trap
from ..model.encounter import Encounter, Loot
from ..model.entry import Streams
from .draw import draw_row, pick_unused, row_fits
from .loot import roll_hoard
from .residents import Residents

_CONTENTS_BY_D6: tuple[RoomContents, ...] = ("empty", "empty", "creature", "creature", "special", "trap")
_HOARD_CHANCE_IN_SIX: dict[RoomContents, int] = {"empty": 1, "creature": 3, "special": 0, "trap": 2}
_HOLDERS_CHANCE = 20
_LAST_ROW_FROM_ROOMS = 4  # Wanderers up to this row live in the site's rooms, if enough do.
_TRAP_DICE_COUNT = re.compile(r"(?<=[{:])N(?=d\d)")  # The N of {Nd6} in a trap's text.


def _trap_dice_count(level: int) -> int:
    return 1 + level // 4


class Cast(NamedTuple):
    """What is settled about a room's creatures before they are rolled."""

    threat: str | None = None  # The word that their fight should earn, if there is a party.
    boss: str = ""  # The id of the creature that is the boss, in the boss's room.
    is_lair: bool = False  # The room is the holders'.
    at_entrance: bool = False


class DungeonStocker:
    """Stocks one site, and repeats nothing while unused things remain."""

    def __init__(self, residents: Residents) -> None:
        self.residents = residents
        self.rules, self.theme = residents.rules, residents.theme
        self.level, self.used = residents.level, residents.used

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

    def roll_wandering(
        self, seed: str, rerolls: dict[str, int], threats: Sequence[str | None]
    ) -> tuple[Encounter, ...]:
        """Roll the wandering table, holders first, with a row for each of the `threats`."""
        residents, encounters = self.residents, []
        for roll, threat in enumerate(threats, 1):
            streams = Streams(f"{seed}/wandering/{roll}", rerolls)
            if roll == 1 and residents.holder:
                encounters.append(residents.roll_holders(streams, threat))
            else:
                astray = residents.roll_astray(streams, threat) if roll <= _LAST_ROW_FROM_ROOMS else None
                encounters.append(astray or residents.roll_others(streams, threat, "wanderers"))
            self.used["wanderers"].add(encounters[-1].creature)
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

    def stock(self, room: Room, contents: RoomContents, cast: Cast) -> Room:
        """Return the room with new contents and hoard."""
        if contents in ("trap", "special") and f"{contents}s" not in self.rules.tables:
            contents = "empty"
        streams = Streams(room.seed, room.rerolls)
        encounter = None
        stream = streams("room", "stock")
        if contents == "creature" and cast.boss:
            encounter = self.residents.roll_boss(streams, cast.threat, cast.boss)
        elif contents == "creature" and cast.is_lair:
            encounter = self.residents.roll_holders(streams, cast.threat, min_number=2)
        elif contents == "creature":
            held = stream.chance(_HOLDERS_CHANCE)
            encounter = self.residents.roll_resident(
                streams, cast.threat, held=held, at_entrance=cast.at_entrance
            )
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
