"""How dangerous each fight of a site is meant to be, for the party that it is fitted to."""

from collections.abc import Sequence

from ..chance import Stream
from ..model.dungeon import Dungeon, Room
from .choosing_foes import NEXT_BEST, deal_threats

WANDERING_COUNT = 6


def _boss_threat(site: Dungeon) -> str:
    return "risky" if site.options.threat == "easy" else "deadly"


def plan_threats(
    site: Dungeon, fights: Sequence[int], lair: int, stream: Stream
) -> tuple[dict[int, str], list[str | None]]:
    """Return a word for each room with a fight, and for each wanderer. With no party there are none.

    The lair has the worst, and the entrance never has a deadly one.
    """
    if not site.party:
        return {}, [None] * WANDERING_COUNT
    words = deal_threats(len(fights) + WANDERING_COUNT, stream, site.options.threat)
    threats = {lair: _boss_threat(site)}
    words.remove(threats[lair] if threats[lair] in words else words[0])
    for room in sorted(set(fights) - {lair}, key=lambda room: room != site.map.entrance.room):
        allowed = (word for word in words if word != "deadly" or room != site.map.entrance.room)
        threats[room] = next(allowed)
        words.remove(threats[room])
    return threats, [*words]


def threat_again(site: Dungeon, room: Room, stream: Stream) -> str | None:
    """Return the word for a room that is rerolled: what its fight had, so that the site keeps its mix."""
    if not site.party:
        return None
    if room is site.boss_room:
        return _boss_threat(site)
    rating = room.encounter.threat if room.encounter else None
    if rating and rating.word in NEXT_BEST:
        return rating.word
    return next(word for word in deal_threats(10, stream, site.options.threat) if word != "deadly")
