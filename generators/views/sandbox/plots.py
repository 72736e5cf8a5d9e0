"""A region's mystery and factions: their own chapters, and what they add to the entries of others."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...mechanics.marks import boxes
from ...model.labels import Words
from ...model.links import name_key
from ...model.npc import Npc
from ...model.region import Clue, Conclusion, Faction, Mystery, Site, Suspect
from ...slots import fill
from ...words import join_words, upper_first
from ..icons import creature_icon
from ..marking import Scope, joined, marked
from ..parts import Band, Block, Chapter, Line, Section, join_nonempty, paragraph, paragraphs, shortened
from .people import MAX_TITLE_LENGTH, PersonView, fight_text, specials_text
from .references import MYSTERY, References, anchor_of

_SCOPE = Scope("mystery.")


def _clock_lines(
    refs: References, clock: Sequence[str], stops: Sequence[str], scope: Scope
) -> Iterator[Line]:
    for place, text in enumerate(clock):
        stop = scope.text(stops[place], f"stops.{place}") if place < len(stops) else ""
        texts = (
            scope.text(text, f"clock.{place}"),
            join_nonempty(" ", f"{refs.words.stop}:", stop) if stop else "",
        )
        yield Line(
            "item", fill(refs.words.week, number=place + 1), join_nonempty(" ", *texts), marks=boxes(1)
        )


def _clues(mystery: Mystery | None) -> Iterator[tuple[Clue, Scope]]:
    for at, conclusion in enumerate(mystery.conclusions if mystery else ()):
        yield from (
            (clue, _SCOPE.at("conclusions", at, "clues", place))
            for place, clue in enumerate(conclusion.clues)
        )


def _clue_text(words: Words, clue: Clue, scope: Scope) -> str:
    shows = f"{words.clue_shows}: {clue.shows}" if clue.shows else ""
    return join_nonempty(" ", scope.text(clue.text, "text"), scope.text(shows, "shows"))


def _mark_lines(words: Words, suspect: Suspect, scope: Scope) -> list[Line]:
    marks = [scope.text(each, f"marks.{at}") for at, each in enumerate(suspect.marks)]
    return [paragraph(words.plain_to_see, join_nonempty(" ", *marks))] if marks else []


def clue_sections(refs: References, key: str, room: int | None = None) -> list[Section]:
    """Return the clues that this person, place, site or room holds."""
    lines = []
    for clue, scope in _clues(refs.region.mystery):
        if (clue.npc or clue.place or clue.site, clue.room) == (key, room):
            lead = joined("", (refs.words.clue, refs.page(MYSTERY, " (", ")")))
            lines.append(paragraph(lead, _clue_text(refs.words, clue, scope)))
    return [Section("clue", "", tuple(lines))] if lines else []


def lead_sections(refs: References, site: Site) -> list[Section]:
    """Return the leads that name a site, since they say what a party finds going on there."""
    leads = enumerate(refs.region.mystery.leads if refs.region.mystery else ())
    lines = tuple(
        paragraph(refs.words.lead, text, key=f"mystery.leads.{at}")
        for at, text in leads
        if site.id in refs.finder.named_in(text)
    )
    return [Section("clue", "", lines)] if lines else []


def role_lines(refs: References, npc: Npc) -> list[Line]:
    """Return what a person is in the mystery and to the factions."""
    words, mystery, lines = refs.words, refs.region.mystery, []
    roles = [
        fill(words.agent_of, faction=name_key(each.name))
        for each in refs.region.factions
        if each.agent == npc.id
    ]
    if mystery and mystery.patron == npc.id:
        roles.append(fill(words.is_patron, mystery=mystery.name))
    for place, suspect in enumerate(mystery.suspects if mystery else ()):
        if mystery and suspect.npc == npc.id:
            lines += _mark_lines(words, suspect, _SCOPE.at("suspects", place))
            verdict = words.is_culprit if npc.id == mystery.culprit else words.is_suspect
            roles.insert(0, fill(verdict, mystery=mystery.name))
    return [*lines, Line("note", text=" ".join(roles))] if roles else lines


def hideout_sections(refs: References, site: str) -> list[Section]:
    mystery = refs.region.mystery
    if not (mystery and mystery.site == site and mystery.hideout):
        return []
    lead = joined("", (refs.words.hideout, refs.page(MYSTERY, " (", ")")))
    return [Section("clue", "", (paragraph(lead, mystery.hideout, key="mystery.hideout"),))]


def _whereabouts(refs: References, clue: Clue) -> str:
    site = name_key(refs.name(clue.site))
    if clue.room:
        return fill(refs.words.in_room, site=site, room=clue.room)
    return name_key(refs.name(clue.npc or clue.place)) or site


def _conclusion_block(refs: References, conclusion: Conclusion, scope: Scope) -> Block:
    """Each clue gives its whereabouts in full, since this is the list that the mystery is run from."""
    words = refs.words
    lines = [Line("note", text=conclusion.text, key=scope.key("text"))]
    for place, clue in enumerate(conclusion.clues):
        lead = f"{getattr(words, f'clue_{clue.kind}')}: {_whereabouts(refs, clue)}"
        lines.append(Line("item", lead, _clue_text(words, clue, scope.at("clues", place)), marks=boxes(1)))
    section = Section(
        "conclusion", f"{words.clues}: {getattr(words, f'question_{conclusion.question}')}", tuple(lines)
    )
    return (replace(section, lines=tuple(refs.linked_line(each) for each in lines)),)


def _suspect_blocks(refs: References, mystery: Mystery) -> Iterator[Block]:
    words = refs.words
    heading = [Section("suspects", words.suspects, (Line("note", text=words.suspects_note),))]
    for place, suspect in enumerate(mystery.suspects):
        scope = _SCOPE.at("suspects", place)
        verdict = words.culprit if suspect.npc == mystery.culprit else words.innocent
        name = refs.linked_line(Line("text", refs.name(suspect.npc))).lead
        lines = (
            paragraph(joined(", ", (name, verdict)), suspect.suspicion, key=scope.key("suspicion")),
            *_mark_lines(words, suspect, scope),
            *paragraphs(suspect.answer, words.if_asked, key=scope.key("answer")),
        )
        yield (*(() if place else heading), Section("suspect", "", lines))


def _story_blocks(refs: References, mystery: Mystery) -> Iterator[Block]:
    words, seen = refs.words, set[str]()

    def block(title: str, key: str, *lines: Line) -> Block:
        return refs.linked((Section(key, title, lines),), seen=seen) if lines else ()

    def prose(key: str, lead: str = "") -> list[Line]:
        return paragraphs(getattr(mystery, key), lead, key=_SCOPE.key(key))

    yield block(words.known, "problem", *prose("problem"))
    yield block(words.opening, "opening", *(replace(each, kind="sign") for each in prose("opening")))
    leads = (Line("item", text=each, key=f"mystery.leads.{at}") for at, each in enumerate(mystery.leads))
    yield (Section("leads", words.leads, tuple(map(refs.linked_line, leads))),) if mystery.leads else ()
    home = next((each.name for each in refs.region.sites if each.about), "")
    bystanders = [Line("note", text=fill(words.bystanders, town=home))] if home and mystery.solution else []
    yield block(words.solution, "solution", *prose("solution"), *bystanders, *prose("notes", words.notes))
    yield from _suspect_blocks(refs, mystery)
    yield block(words.hideout, "hideout", *prose("hideout"), *prose("cornered", words.cornered))
    yield block(words.clock, "clock", *_clock_lines(refs, mystery.clock, mystery.stops, _SCOPE))


def mystery_chapter(refs: References, mystery: Mystery) -> Chapter:
    words = refs.words
    story = [each for each in _story_blocks(refs, mystery) if each] or [
        (Section("problem", words.known, ()),)
    ]
    story[0] = (replace(story[0][0], anchor=anchor_of(MYSTERY)), *story[0][1:])
    clues = [
        _conclusion_block(refs, each, _SCOPE.at("conclusions", place))
        for place, each in enumerate(mystery.conclusions)
    ]
    if clues:
        (first,) = clues[0]
        clues[0] = (replace(first, lines=(Line("text", text=words.clues_note), *first.lines)),)
    bands = [
        Band([tuple(replace(each, part=MYSTERY) for each in block) for block in blocks], columns)
        for blocks, columns in ((story, 2), (clues, 1))
    ]
    title = shortened(mystery.name, MAX_TITLE_LENGTH)
    return Chapter(
        title or words.mystery, bands, words.mystery if title else "", sizes=(11, 10.5, 10, 9.5), notes=True
    )


def _faction_block(refs: References, faction: Faction) -> Block:
    words, scope = refs.words, refs.scope(faction)

    def line(lead: str, key: str, before: str = "") -> list[Line]:
        text = join_nonempty(" ", before, scope.text(getattr(faction, key), key))
        return [paragraph(lead, text)] if text else []

    rival, seat = refs.name(faction.rival), refs.name(faction.seat)
    lines = [
        *paragraphs(faction.text, key=scope.key("text")),
        *line(words.goal, "goal"),
        *([paragraph(words.rival, upper_first(fill(words.rival_wants, rival=rival)))] if rival else []),
        *line(
            words.seat,
            "hold",
            f"{seat}." if seat and name_key(seat).removeprefix("the ") not in faction.hold else "",
        ),
        *line(words.agent, "errand"),
        *line(words.asset, "asset"),
        *paragraphs(faction.notes, words.notes, key=scope.key("notes")),
    ]
    if members := faction.members:
        own = scope.at("members")
        text = join_nonempty(
            " ",
            f"{members.name} ×{members.number or 1}:",
            fight_text(refs.rules, members, own),
            specials_text(members, own),
        )
        lines.append(replace(paragraph(words.members, text), picture=creature_icon(refs.rules, members)))
    title = marked(shortened(faction.name, MAX_TITLE_LENGTH), key=scope.key("name"))
    sections = [
        Section("faction", title, tuple(lines), major=True, part=faction.id, anchor=anchor_of(faction.id))
    ]
    if isinstance(leader := refs.things.get(faction.leader), Npc):
        view = PersonView(refs.rules, leader, refs.scope(leader), f"{leader.id}.")
        sections.append(view.in_town(anchor_of(leader.id), *role_lines(refs, leader), with_specials=True))
    if faction.clock:
        clock = tuple(_clock_lines(refs, faction.clock, faction.stops, scope))
        sections.append(Section("clock", words.clock, clock, part=faction.id))
    return refs.linked(tuple(sections))


def factions_chapter(refs: References) -> Chapter:
    blocks = [_faction_block(refs, each) for each in refs.region.factions]
    if any(each.clock for each in refs.region.factions):
        blocks.append((Section("clocks", "", (Line("note", text=refs.words.clocks_note),)),))
    return Chapter(refs.words.factions, [Band(blocks)], sizes=(10, 9.5, 9, 8.5), notes=True)


def faction_lines(refs: References, site: str) -> list[str]:
    """Return which factions sit at a site, and which want it."""
    words, factions = refs.words, refs.region.factions
    texts = [fill(words.seat_of, faction=name_key(each.name)) for each in factions if each.seat == site]
    if wanting := [name_key(each.name) for each in factions if each.stake == site]:
        texts.append(fill(words.stake_of, factions=join_words(wanting, words.and_word)))
    return texts
