"""A hex map with all that is on it."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ... import limits
from ...errors import Problem, mention
from ...maps.hexes import MAX_RADIUS, MIN_RADIUS
from ...model.character import Character
from ...model.encounter import Encounter
from ...model.region import Region
from ...model.walk import find_all
from ...publish.gazetteer import gazetteer_run
from ...publish.keyed_map import keyed_map_run
from ...publish.runs import PageRun
from ...publish.settings import PrintSettings
from ...rolling.sandbox.people import check_has_trades
from ...rolling.sandbox.region import fill_region
from ...rolling.sandbox.source import Source
from ...rolling.seeds import resolve_seed
from ...rules import Rules
from ...validation import problem_at
from ...views.imprint import Imprint
from ...views.parts import Chapter, KeyedMap
from ...views.sandbox.gazetteer import gazetteer, region_title
from ...words import count_noun, join_words
from ..base import TOKENS, Command, Seed, document_fields
from ..options import PARTY, PLAYER_MAP, ROLLING, Option, layout_option
from ..parties import Party, level_for, missing_stats, party_members, tone_for
from .mapped import MappedKind
from .parts import GROUPS, REGION_PARTS
from .rerolling import wilds_of

_USUAL_RADIUS = 3


def roll_region(
    rules: Rules,
    *,
    seed: Seed = None,
    radius: int | None = None,
    level: int | None = None,
    party: Party = None,
    tone: str | None = None,
) -> Region:
    """Roll a region of 37 hexes, or of another `radius`, with its towns, dungeons, factions and mystery."""
    rings = limits.check_range(
        mention("radius"), _USUAL_RADIUS if radius is None else radius, MIN_RADIUS, MAX_RADIUS
    )
    check_has_trades(rules)
    seed, members, tone = resolve_seed(seed), party_members(party, rules), tone_for(tone, party)
    source = Source(rules.in_tone(tone).in_one_tone(seed))
    empty = Region(
        **document_fields(
            rules, seed, "region", radius=radius, level=level, party=party is not None, tone=tone
        ),
        level=limits.check_range(mention("level"), level_for(level, party), 1, limits.MAX_LEVEL),
        tone=source.rules.one_tone,
        party=members,
    )
    return fill_region(source, empty, rings, partial(wilds_of, source)).sealed()


class RegionKind(MappedKind[Region]):
    document_type = Region
    commands = (
        Command(
            "region",
            roll_region,
            "Roll a hex map, and print it as a gazetteer.\n\n"
            "It has towns, lairs, dungeons, encounters by terrain, factions, rumors and a mystery.",
            (
                Option(
                    "radius",
                    int,
                    f"From {MIN_RADIUS} (19 hexes) to {MAX_RADIUS} (127). [default: {_USUAL_RADIUS}]",
                    metavar="N",
                    main=True,
                ),
                dataclasses.replace(
                    PARTY, help="A saved party: brings its rules and level, and the fights fit it."
                ),
                PLAYER_MAP,
                layout_option("sheet", TOKENS),
                *ROLLING,
            ),
            examples=("--radius 2 --tone grim -o marches.md -o marches.json",),
            pictured={"radius": MIN_RADIUS},
            is_slow=True,
        ),
    )
    label = "a region"
    layouts = ("sheet", TOKENS)
    parts = (*REGION_PARTS, *GROUPS, "all")
    document_keys = ("name", "notes")

    def as_region(self, document: Region) -> Region:
        return document

    def from_region(self, region: Region, old: Region) -> Region:
        return region

    def problems(self, document: Region) -> Iterator[Problem]:
        yield from missing_stats(document.rules, document.party, "party")
        empty = [key for key in ("hexes", "sites") if not getattr(document, key)]
        yield from (problem_at((key,), "the list is empty, so there is nothing to print.") for key in empty)
        yield from () if empty else super().problems(document)

    def title(self, document: Region) -> str:
        return region_title(document)

    def describe(self, document: Region, most: int) -> list[str]:
        kinds = Counter(each.kind for each in document.sites if each.kind != "landmark")
        counts = [count_noun(number, kind) for kind, number in kinds.items()]
        return [
            f"{region_title(document)}: {count_noun(len(document.hexes), 'hex')}, with {join_words(counts)}"
        ]

    def figures(self, document: Region) -> Iterator[tuple[int | None, Character | Encounter]]:
        yield from super().figures(document)
        yield from (
            (None, each) for each in find_all((document.factions, document.sites, document.travel), Encounter)
        )

    def keyed_chapters(self, document: Region, *, paged: bool) -> list[Chapter | KeyedMap]:
        return gazetteer(document, paged=paged)

    def page_runs(self, document: Region, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        first, *rest = chapters = gazetteer(document, paged=True)
        if isinstance(first, KeyedMap) and not rest:
            return [keyed_map_run(first, settings, imprint)]
        return [gazetteer_run(chapters, settings, imprint)]
