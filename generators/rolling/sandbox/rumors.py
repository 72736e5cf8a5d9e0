"""Rumors. Each is made from the facts of a real site or person, so a true one is true."""

from msgspec.structs import replace

from ...chance import Stream
from ...model.entry import Streams
from ...model.links import NameFinder, things_by_id, unused_ids
from ...model.npc import Npc
from ...model.region import Region, Site
from ...model.town import TownRumor, Truth
from ...slots import fill
from ...words import slug
from .site_facts import facts_of
from .source import Source, lists, roles_of
from .surroundings import pick_near, sites_of_kind

# A town's six: how true each is, and the kinds of site that it may be about. The rest are about its people.
_SIX: tuple[tuple[Truth, tuple[str, ...]], ...] = (
    ("true", ("dungeon", "lair")),
    ("true", ("landmark",)),
    ("true", ()),
    ("twisted", ("dungeon", "lair", "town")),
    ("twisted", ("landmark",)),
    ("false", ("landmark",)),
)


def add_rumors(source: Source, region: Region, town: Site) -> Region:
    ids = unused_ids("r", region.rumors)
    stream = Stream(town.seed, "rumors")
    locals_ = [each.id for each in region.npcs if each.site == town.id]
    # What a culprit says of their own affairs would be taken for a clue.
    culprit = region.mystery.culprit if region.mystery else ""
    tellers = stream.shuffled([each for each in locals_ if each != culprit] or locals_)
    for place, (truth, kinds) in enumerate(stream.shuffled(_SIX)):
        key = next(ids)
        blank = TownRumor(
            seed=f"{town.seed}/{key}", id=key, text="", truth=truth, teller=tellers[place % len(tellers)]
        )
        rumor = _told(source, region, blank, _pick_subject(region, town, blank, kinds, stream), stream)
        region = replace(region, rumors=(*region.rumors, rumor)) if rumor.text else region
    return region


def _pick_subject(
    region: Region, town: Site, rumor: TownRumor, kinds: tuple[str, ...], stream: Stream
) -> Site | Npc:
    """Pick what has not been spoken of yet, while there is any."""
    spoken_of = [each.subject for each in region.rumors]
    # A lie about the hideout might be true of it by chance.
    hideout = region.mystery.site if region.mystery and rumor.truth == "false" else ""
    for choices in (kinds, ("landmark",) if kinds else ()):
        # A false one may tell of a camp or a wagon, which open water can't hold.
        sites = sites_of_kind(region, *choices, dry=rumor.truth == "false")
        if sites := [each for each in sites if each.id not in (*spoken_of, town.id, hideout)]:
            return pick_near(sites, town, stream)
    people = [each for each in region.npcs if each.site == town.id] or list(region.npcs)
    people = [each for each in people if each.id != rumor.teller] or people
    # A person has one piece of gossip, and a lie does not use it up.
    told = [each.subject for each in region.rumors if each.truth != "false" and each.id != rumor.id]
    people = [each for each in people if each.id not in told] or people
    return stream.pick([each for each in people if each.id not in spoken_of] or people)


def _told(source: Source, region: Region, rumor: TownRumor, subject: Site | Npc, stream: Stream) -> TownRumor:
    if isinstance(subject, Site):
        (text, really), home = _of_site(source, region, rumor, subject, stream), subject
    else:
        text, really = _of_person(source, region, rumor, subject, stream)
        home = next((each for each in region.sites if each.id == subject.site), region.sites[0])
    return replace(rumor, subject=subject.id, hex=home.hex, text=text, really=really)


def _of_site(source: Source, region: Region, rumor: TownRumor, site: Site, stream: Stream) -> tuple[str, str]:
    facts = facts_of(source, region, site, stream)
    own = {"true": site.gossip, "twisted": site.twisted_gossip}.get(rumor.truth)
    if own and "faction" not in facts:
        return own, "" if rumor.truth == "true" else site.gossip.strip("“”") or site.feature
    kind = "seat" if "faction" in facts and (site.kind == "landmark" or stream.chance(50)) else site.kind
    row = source.row(
        "region-rumors",
        stream,
        lambda row: slug(row.cell("Truth")) == rumor.truth,
        lambda row: lists(row, "About", [kind, "any"]),
        roles=facts,
    )
    text, really = source.cells(row, stream, facts, "Really")
    return text, really


def _of_person(
    source: Source, region: Region, rumor: TownRumor, person: Npc, stream: Stream
) -> tuple[str, str]:
    """A twisted rumor is one person's gossip, told of another."""
    if rumor.truth == "false":
        town = next((each for each in region.sites if each.id == person.site), region.sites[0])
        roles = {"person": person.name} | ({"place": stream.pick(town.places).name} if town.places else {})
        row = source.row("town-lies", stream, lambda row: bool(roles_of(row)), roles=roles)
        text, really = source.cells(row, stream, roles, "Really")
        return text, really
    gossip = person.gossip or (f"{person.name}: {person.secret}" if person.secret else "")
    others = [
        each for each in region.npcs if each.site == person.site and each.id not in (person.id, rumor.teller)
    ]
    mentions = list(NameFinder({person.id: person.name}).find(gossip))
    if rumor.truth == "true" or not (others and mentions):
        return gossip, ""
    wrong = stream.pick(
        [each for each in others if each.id not in (one.subject for one in region.rumors)] or others
    )
    for found, _ in reversed(mentions):
        gossip = gossip[: found.start()] + wrong.name + gossip[found.end() :]
    return gossip, fill(source.rules.rulebook.words.true_of_another, name=person.name)


def rerolled_rumor(source: Source, region: Region, rumor: TownRumor, *, same_subject: bool) -> TownRumor:
    """Return a rumor as true as it was, from the same teller."""
    things, streams = things_by_id(region), Streams(rumor.seed, rumor.rerolls).again("rumor")
    stream, subject, teller = streams("rumor"), things.get(rumor.subject), things.get(rumor.teller)
    if not (same_subject and isinstance(subject, Site | Npc)):
        town = things.get(teller.site) if isinstance(teller, Npc) else None
        kinds = (subject.kind,) if isinstance(subject, Site) else ()
        subject = _pick_subject(
            region, town if isinstance(town, Site) else region.sites[0], rumor, kinds, stream
        )
    new = _told(source, region, replace(rumor, rerolls=streams.rerolls), subject, stream)
    return new if new.text else rumor
