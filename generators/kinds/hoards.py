"""Lair hoards, as the GM's list or as cards to hand out."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..errors import mention
from ..mechanics.money import coins_text
from ..model.document import Hoards
from ..model.encounter import Hoard
from ..model.entry import Streams, entry_seed
from ..publish import cards
from ..publish.runs import CardRun, PageRun
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace
from ..rolling.details import no_used_results
from ..rolling.loot import roll_hoard
from ..rolling.reroll_encounter import reroll_hoard
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..views.chapters import hoard_chapters
from ..views.imprint import Imprint
from ..views.loot import hoard_worth, item_card
from ..views.parts import Chapter
from ..words import count_noun, find_id
from .base import Command, Kind, Seed, change_entries, document_fields
from .options import BLEED, CARD, ROLLING, count_option, layout_option

_LAYOUTS = ("sheet", "card")


def roll_hoards(rules: Rules, seed: str, count: int, level: int) -> tuple[Hoard, ...]:
    used = no_used_results()
    return tuple(
        roll_hoard(rules, Streams(entry_seed(seed, number)), level, used) for number in range(1, count + 1)
    )


def reroll_hoards(hoards: Sequence[Hoard], rules: Rules, indexes: Sequence[int]) -> tuple[Hoard, ...]:
    used = no_used_results()
    used["valuables"] = used["magic-items"] = {item.name for hoard in hoards for item in hoard.items}
    return change_entries(hoards, indexes, lambda each: reroll_hoard(rules, each, used))


def roll_loot(rules: Rules, *, seed: Seed = None, count: int = 1, level: int = 1) -> Hoards:
    """Roll lair hoards."""
    limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    limits.check_range(mention("level"), level, 1, limits.MAX_LEVEL)
    seed = resolve_seed(seed)
    fields = document_fields(
        rules, seed, "loot", count=count if count > 1 else None, level=level if level > 1 else None
    )
    return Hoards(**fields, hoards=roll_hoards(rules, seed, count, level)).sealed()


class HoardsKind(Kind[Hoards]):
    document_type = Hoards
    commands = (
        Command(
            "loot",
            roll_loot,
            "Roll lair hoards, as a list or as cards to hand out.",
            (count_option("1"), layout_option(*_LAYOUTS), CARD, BLEED, *ROLLING),
            examples=("--count 3 --level 4 --layout card",),
        ),
    )
    label = "loot"
    layouts = _LAYOUTS
    parts = ("loot", "all")

    def reroll(
        self, document: Hoards, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Hoards:
        find_id("part of a hoard named", part, self.parts)
        return replace(document, hoards=reroll_hoards(document.hoards, rules, indexes))

    def title(self, document: Hoards) -> str:
        return "Loot"

    def describe_entry(self, document: Hoards, entry: Hoard) -> str:
        worth = coins_text(document.rules, hoard_worth(entry))
        return f"{worth} in all, with {count_noun(len(entry.items), 'item')}"

    def chapters(self, document: Hoards, settings: PrintSettings | None) -> list[Chapter]:
        return hoard_chapters(document, with_cards=settings is not None and settings.layout == "card")

    def page_runs(self, document: Hoards, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        gms_list = super().page_runs(document, settings, imprint)
        items = [item for hoard in document.hoards for item in hoard.items]
        if settings.layout != "card" or not items:
            return gms_list
        planners = [
            partial(
                cards.item_card_faces,
                item_card(item),
                settings.card,
                cards.card_footer(number, len(items), imprint.game),
            )
            for number, item in enumerate(items, 1)
        ]
        return [CardRun(planners, settings.paper, settings=settings, backs=False), *gms_list]

    def zine_pieces(self, document: Hoards, space: ZineSpace) -> Iterator[ZinePiece]:
        for chapter in hoard_chapters(document):
            yield from (ZinePiece("stat", block) for band in chapter.bands for block in band.blocks)
