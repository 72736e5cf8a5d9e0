"""What may be said of a site in a rumor or a job: the names and numbers that fill their slots."""

from ...chance import Stream
from ...mechanics.money import coins_text
from ...model.links import things_by_id
from ...model.region import Region, Site
from ...rules import Rules
from ...rules.tones import suits_tone
from ..scene import Scene
from .source import Source


def _plural(rules: Rules, key: str) -> str:
    return Scene(rules, rules.world.creatures[key], 1, 2, "").noun(2)


def facts_of(source: Source, region: Region, site: Site, stream: Stream) -> dict[str, str]:
    """Return the roles that a site can fill. All are true of it but `wrong`, which is another creature."""
    rules, things = source.rules, things_by_id(region)
    creatures, facts = rules.world.creatures, {"site": site.name}
    held_by = site.dungeon.holder if site.dungeon else site.encounter.creature if site.encounter else ""
    if held_by in creatures:
        facts["creatures"] = _plural(rules, held_by)
        present = (
            {each.encounter.creature for each in site.dungeon.rooms if each.encounter} if site.dungeon else ()
        )
        if others := [
            key
            for key, each in creatures.items()
            if key != held_by
            and key not in present
            and "unique" not in each.tags
            and suits_tone(each, rules.tone)
            if each.mind == creatures[held_by].mind
        ]:
            facts["wrong"] = _plural(rules, stream.pick(others))
    if site.loot:
        facts["hoard"] = coins_text(
            rules.saved, site.loot.coins + sum(each.value or 0 for each in site.loot.items)
        )
    if site.dungeon:
        facts["prize"] = next((room.prize for room in site.dungeon.rooms if room.prize), "")
        facts["boss"] = site.dungeon.boss.name if site.dungeon.boss else ""
    if site.about:
        facts["ruler"] = things[site.about.ruler].name if site.about.ruler in things else ""
        facts["goods"] = getattr(rules.rulebook.words, f"goods_{site.about.scarce}", "")
    if faction := next((each for each in region.factions if each.seat == site.id), None):
        named = {"faction": faction.id, "leader": faction.leader, "stake": faction.stake}
        facts |= {role: things[key].name for role, key in named.items() if key in things}
    return {role: text for role, text in facts.items() if text}
