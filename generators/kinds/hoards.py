"""Lair hoards, as the GM's list or as cards to hand out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..editing.edit import Edit
from ..editing.encounters import edit_hoard
from ..errors import mention
from ..mechanics.money import coins_text
from ..model.document import Hoards
from ..model.encounter import Hoard
from ..model.entry import Streams, entry_seed
from ..names import Named
from ..publish import cards
from ..publish.faces import entry_faces
from ..publish.framed_cards import framed_card_faces
from ..publish.runs import CardRun, PageRun
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace
from ..rolling.details import UsedResults, no_used_results
from ..rolling.loot import roll_hoard
from ..rolling.reroll_encounter import reroll_hoard
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..views.cards import FramedCard
from ..views.chapters import hoard_chapters
from ..views.icons import item_icon
from ..views.imprint import Imprint
from ..views.loot import hoard_worth, item_card
from ..views.parts import Chapter
from ..words import count_noun
from .avoiding import AVOID, Avoid, as_documents, loot_names
from .base import Command, Kind, Seed, document_fields
from .options import CARD, FOR_SHOPS, ROLLING, add_to_option, count_option, layout_option

_LAYOUTS = ("sheet", "card")


def used_items(hoards: Sequence[Hoard], avoided: Iterable[str] = ()) -> UsedResults:
    used, names = no_used_results(), {*avoided, *(item.name for hoard in hoards for item in hoard.items)}
    used["valuables"], used["magic-items"] = names, set(names)
    return used


def roll_hoards(
    rules: Rules, seed: str, numbers: Iterable[int], level: int, used: UsedResults
) -> tuple[Hoard, ...]:
    return tuple(roll_hoard(rules, Streams(entry_seed(seed, number)), level, used) for number in numbers)


def with_more_hoards(
    document: Hoards,
    rules: Rules,
    *,
    seed: Seed = None,
    count: int = 1,
    level: int | None = None,
    avoid: Avoid = (),
    tone: str | None = None,
) -> Hoards:
    """Return the document with more hoards, of its first one's level by default."""
    if level is None:
        level = min(document.hoards[0].level, limits.MAX_LEVEL)
    limits.check_count(count, limits.MAX_COUNT, len(document.hoards))
    limits.check_range(mention("level"), level, 1, limits.MAX_LEVEL)
    avoided = tuple(dict.fromkeys((*document.avoided_names, *sorted(loot_names(as_documents(avoid))))))
    numbers = document.entry_numbers(len(document.hoards) + count)[-count:]
    more = roll_hoards(
        rules.in_tone(tone), resolve_seed(seed), numbers, level, used_items(document.hoards, avoided)
    )
    return replace(document, hoards=document.hoards + more, avoided_names=avoided)


def roll_loot(
    rules: Rules,
    *,
    seed: Seed = None,
    count: int = 1,
    level: int = 1,
    avoid: Avoid = (),
    tone: str | None = None,
) -> Hoards:
    """Roll lair hoards."""
    seed, avoid = resolve_seed(seed), as_documents(avoid)
    given = {"count": None if count == 1 else count, "level": None if level == 1 else level}
    empty = Hoards(
        **document_fields(rules, seed, "loot", **given, tone=tone, avoid=bool(avoid) or None), hoards=()
    )
    return with_more_hoards(
        empty, rules, seed=seed, count=count, level=level, avoid=avoid, tone=tone
    ).sealed()


class HoardsKind(Kind[Hoards]):
    document_type = Hoards
    commands = (
        Command(
            "loot",
            roll_loot,
            "Roll lair hoards, as a list or as cards to hand out.",
            (
                count_option("1"),
                AVOID,
                add_to_option("Add to a saved file, and print only those; keeps a .bak."),
                layout_option(*_LAYOUTS),
                CARD,
                *FOR_SHOPS,
                *ROLLING,
            ),
            examples=("--count 3 --level 4 --layout card",),
            add=with_more_hoards,
        ),
    )
    label = "loot"
    layouts = _LAYOUTS
    entry_label = "a hoard"
    parts = ("loot", "coins", "all")
    part_within = {"coins": "loot", "all": "loot"}

    def with_entries(self, document: Hoards, entries: Iterable[Hoard]) -> Hoards:
        """Items whose cards are cut out keep their numbers, whatever happens to the others."""
        changed = replace(document, hoards=tuple(entries))
        if [each.items for each in changed.hoards] == [each.items for each in document.hoards]:
            return changed
        return replace(changed, item_cards=document.with_cards_kept().item_cards)

    def reordered(self, document: Hoards, order: Sequence[int]) -> Hoards:
        """An item's card is filed under its hoard's number, and so moves with that."""
        numbers = [str(number) for number in self.numbers(document)]
        renumbered = {numbers[place]: number for place, number in zip(order, numbers, strict=True)}
        item_cards = {}
        for key, card in document.with_cards_kept().item_cards.items():
            number, slash, name = key.partition("/")
            item_cards[renumbered.get(number, number) + slash + name] = card
        return replace(super().reordered(document, order), item_cards=item_cards)

    def part_members(self, entry: Hoard) -> Mapping[str, Sequence[Named[str]]]:
        return {"loot": [Named(item.name, item.name, (item.seen_as,)) for item in entry.items]}

    def reroll(
        self, document: Hoards, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Hoards:
        used = used_items(document.hoards, document.avoided_names)
        return self.reroll_entries(
            document, indexes, part, lambda old, found: reroll_hoard(rules, old, found, used)
        )

    def edit_entry(self, document: Hoards, rules: Rules, entry: Hoard, edit: Edit) -> Hoard:
        return edit_hoard(rules, entry, edit)

    def title(self, document: Hoards) -> str:
        return document.rules.words.loot

    def describe_entry(self, document: Hoards, entry: Hoard) -> str:
        worth = coins_text(document.rules, hoard_worth(entry))
        return f"{worth} in all, with {count_noun(len(entry.items), 'item')}"

    def chapters(self, document: Hoards, settings: PrintSettings | None) -> list[Chapter]:
        return hoard_chapters(document, with_cards=settings is not None and settings.layout == "card")

    def page_runs(self, document: Hoards, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        gms_list = super().page_runs(document, settings, imprint)
        items = [
            (entry, place, item)
            for entry, hoard in zip(self.numbers(document), document.hoards, strict=True)
            for place, item in enumerate(hoard.items)
        ]
        if settings.layout != "card" or not items:
            return gms_list
        numbers = [number for own in document.card_numbers() for number in own.values()]
        highest = max([*numbers, *document.item_cards.values()])
        facts = [
            (
                entry,
                FramedCard(
                    "item",
                    item_icon(document.rules, item),
                    item_card(imprint.words, item, place)[0],
                    ruled=True,
                ),
                cards.card_footer(imprint, settings.card, f"{number}/{highest}", imprint.game),
            )
            for number, (entry, place, item) in zip(numbers, items, strict=True)
        ]
        planners = [
            entry_faces(entry, partial(framed_card_faces, shown, settings.card, about, art=settings.art))
            for entry, shown, about in facts
        ]
        return [
            CardRun(planners, settings.paper, settings=settings, backs=False, unit_facts=facts),
            *gms_list,
        ]

    def zine_pieces(self, document: Hoards, space: ZineSpace) -> Iterator[ZinePiece]:
        for chapter in hoard_chapters(document):
            yield from (ZinePiece("stat", block) for band in chapter.bands for block in band.blocks)
