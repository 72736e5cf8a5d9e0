"""People for the GM to play, as a list or as cards."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from ... import limits
from ...chance import Stream
from ...editing.edit import Edit
from ...editing.encounters import follow_changes
from ...editing.typed import FindRules
from ...errors import Problem, mention, nearest, warn
from ...model.character import Character
from ...model.encounter import Encounter
from ...model.entry import Streams, entry_seed
from ...model.link_faults import link_problems
from ...model.links import note_common_names, with_names_followed
from ...model.npc import Npc, Npcs
from ...publish import cards
from ...publish.faces import Face, entry_faces
from ...publish.foe_cards import foe_card_faces
from ...publish.runs import CardRun, PageRun
from ...publish.settings import PrintSettings
from ...publish.zine_pieces import ZinePiece, ZineSpace
from ...rolling.parts import Part, is_locked
from ...rolling.sandbox.people import (
    PERSON_PARTS,
    TRADES,
    Calling,
    check_has_trades,
    roll_person,
    trade_row,
    with_parts,
    with_ties,
    with_ties_rerolled,
)
from ...rolling.sandbox.source import Source
from ...rolling.seeds import resolve_seed, valid_text
from ...rules import Rules
from ...views.cards import CardBack, FoeCard
from ...views.imprint import Imprint
from ...views.parts import Chapter
from ...views.sandbox.people import aged_trade, as_figure, people_chapter, person_back, person_cards
from ..base import TOKENS, Command, Kind, Seed, document_fields
from ..options import (
    CARD,
    GAME,
    SEED,
    TONE,
    TWO_SIDED,
    TWO_SIDED_LAYOUTS,
    Option,
    add_to_option,
    count_option,
    layout_option,
)

_LAYOUTS = ("sheet", "card", *TWO_SIDED_LAYOUTS, TOKENS)


def _calling(rules: Rules, trade: str | None) -> Calling | None:
    """Any trade may be asked for. One that the table lacks has no offer."""
    if trade is None:
        return None
    trade = valid_text(mention("trade"), trade).strip()
    if row := trade_row(rules, trade):
        return Calling(row.text)
    near = nearest(trade, [each.text for each in rules.tables.rows(TRADES)])
    hint = f"Did you mean '{near}'?" if near else f"`tables show {TRADES}` lists those that do."
    warn(f"The trade '{trade[:60]}' is not in the table, so it comes with no offer.", hint=hint)
    return Calling(trade)


def with_more_npcs(
    document: Npcs,
    rules: Rules,
    *,
    seed: Seed = None,
    count: int = 1,
    trade: str | None = None,
    tone: str | None = None,
) -> Npcs:
    """Return the document with more people, who are tied to each other."""
    limits.check_count(count, limits.MAX_NPCS, len(document.npcs))
    check_has_trades(rules)
    seed, rules = resolve_seed(seed), rules.in_tone(tone or document.options.get("tone"))
    source, calling, taken = (
        Source(rules, document),
        _calling(rules, trade),
        {each.id for each in document.npcs},
    )
    people = []
    for number in document.entry_numbers(len(document.npcs) + count)[-count:]:
        key = next(f"n{each}" for each in range(number, number + len(taken) + 1) if f"n{each}" not in taken)
        taken.add(key)
        source.rules = rules.in_one_tone(entry_seed(seed, number))
        people.append(roll_person(source, Streams(entry_seed(seed, number)), key, calling))
    # A tie between a wry person and a grim one is of either tone.
    source.rules = rules if count > 1 else source.rules
    return with_names_followed(
        replace(document, npcs=(*document.npcs, *with_ties(source, people, Stream(seed, "ties"))))
    )


def roll_npcs(
    rules: Rules, *, seed: Seed = None, count: int = 1, trade: str | None = None, tone: str | None = None
) -> Npcs:
    """Roll people for the GM to play."""
    seed = resolve_seed(seed)
    fields = document_fields(rules, seed, "npc", count=None if count == 1 else count, trade=trade, tone=tone)
    return with_more_npcs(
        Npcs(**fields, npcs=()), rules, seed=seed, count=count, trade=trade, tone=tone
    ).sealed()


class NpcsKind(Kind[Npcs]):
    document_type = Npcs
    commands = (
        Command(
            "npc",
            roll_npcs,
            "Roll people to play, as a list or as cards.\n\n"
            "Each has a manner, a want, an offer, a secret, a tie, and numbers for a fight.",
            (
                count_option("1"),
                Option(
                    "trade",
                    str,
                    "Such as miller, or one of your own.",
                    metavar="NAME",
                    not_empty=True,
                    main=True,
                    offers=lambda rules: sorted(row.text for row in rules.tables.rows(TRADES)),
                ),
                add_to_option("Add to a saved file, and print only those; keeps a .bak."),
                layout_option(*_LAYOUTS),
                CARD,
                *TWO_SIDED,
                *GAME,
                TONE,
                SEED,
            ),
            examples=("--count 9 --layout card", "--trade miller -o -"),
            add=with_more_npcs,
            title="People",
            pictured={"count": 10},
        ),
    )
    label = "people"
    layouts = _LAYOUTS
    entry_label = "a person"
    parts = (*PERSON_PARTS, "tie", "all")
    can_rearrange = takes_gifts = False

    def problems(self, document: Npcs) -> Iterator[Problem]:
        yield from super().problems(document)
        yield from link_problems(document)

    def completed(self, document: Npcs, find_rules: FindRules) -> Npcs:
        note_common_names(document)
        return with_names_followed(super().completed(document, find_rules))

    def without(self, document: Npcs, places: Iterable[int]) -> Npcs:
        """A tie to somebody who is gone keeps its words."""
        document = super().without(document, places)
        left = {each.id for each in document.npcs}
        people = (
            replace(npc, ties=tuple(each if each.to in left else replace(each, to="") for each in npc.ties))
            for npc in document.npcs
        )
        return with_names_followed(self.with_entries(document, people))

    def reroll(self, document: Npcs, rules: Rules, part: str, indexes: Sequence[int], **options: Any) -> Npcs:
        check_has_trades(rules)
        source, tied = Source(rules, document), []

        def reroll(npc: Npc, found: Part) -> Npc:
            source.rules = rules.for_entry(npc.seed, npc.tone)
            wanted = self.parts if found.name == "all" else (found.name,)
            parts = [each for each in wanted if not is_locked(npc.locked_parts, Part(each), {})]
            if found.name == "all" and document.options.get("trade"):
                parts = [each for each in parts if each != "trade"]
            tied.extend([npc.id] if "tie" in parts else [])
            own = [each for each in parts if each in PERSON_PARTS]
            return with_parts(source, npc, Streams(npc.seed, npc.rerolls).again(*own), own)

        document = with_names_followed(self.reroll_entries(document, indexes, part, reroll))
        locked = {each.id for each in document.npcs if is_locked(each.locked_parts, Part("tie"), {})}
        for npc in document.npcs:
            if npc.id in tied and locked.isdisjoint(each.to for each in npc.ties):
                source.rules = rules.for_entry(npc.seed, npc.tone)
                document = self.with_entries(document, with_ties_rerolled(source, document.npcs, npc.id))
        return document

    def edit_entry(self, document: Npcs, rules: Rules, entry: Npc, edit: Edit) -> Npc:
        new: Npc = super().edit_entry(document, rules, entry, edit)
        return (
            replace(new, stats=follow_changes(rules, new.stats, entry.stats))
            if new.stats and entry.stats
            else new
        )

    def title(self, document: Npcs) -> str:
        return document.rules.words.people

    def describe_entry(self, document: Npcs, entry: Npc) -> str:
        return ", ".join(filter(None, (entry.name, aged_trade(document.rules.words, entry))))

    def chapters(self, document: Npcs, settings: PrintSettings | None) -> list[Chapter]:
        return [people_chapter(document)]

    def figures(self, document: Npcs) -> Iterator[tuple[int | None, Character | Encounter]]:
        numbered = zip(self.numbers(document), document.npcs, strict=True)
        yield from ((number, as_figure(document.rules, each)) for number, each in numbered)

    def page_runs(self, document: Npcs, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        backs = settings.layout in TWO_SIDED_LAYOUTS
        if settings.layout != "card" and not backs:
            return super().page_runs(document, settings, imprint)
        total = len(document.npcs) + len(document.dropped_numbers)

        def card(number: int, front: FoeCard, back: CardBack, attempt: int) -> list[Face]:
            about = cards.card_footer(imprint, settings.card, f"{number}/{total}", imprint.game)
            fronts = foe_card_faces(front, settings.card, about, attempt, art=settings.art)
            if not backs:
                return fronts
            about |= cards.back_footer(imprint)
            return cards.two_sided_card(fronts, back, settings.card, about, attempt, art=settings.art)

        shown = [
            (number, front, person_back(document.rules, npc))
            for (number, front), npc in zip(person_cards(document), document.npcs, strict=True)
        ]
        planners = [entry_faces(each[0], partial(card, *each)) for each in shown]
        facts = [(each, total) for each in shown]
        return [CardRun(planners, settings.paper, settings=settings, backs=backs, unit_facts=facts)]

    def zine_pieces(self, document: Npcs, space: ZineSpace) -> list[ZinePiece]:
        """The zine's own heading stands for the title."""
        return [piece for piece in super().zine_pieces(document, space) if piece.kind != "title"]

    def prose_chapters(self, document: Npcs) -> list[Chapter]:
        return [people_chapter(document)]
