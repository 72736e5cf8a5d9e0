"""A village, a town or a city ward."""

import dataclasses
from collections.abc import Iterator
from typing import cast, get_args

from ... import limits
from ...errors import Problem, check_choice, mention
from ...maps.towns import TownSize
from ...model.region import Region, as_region, as_town
from ...model.town import Town
from ...publish.keyed_map import keyed_map_run
from ...publish.runs import PageRun
from ...publish.settings import PrintSettings
from ...rolling.creatures import find_habitat
from ...rolling.sandbox.people import check_has_trades
from ...rolling.sandbox.region import fill_town
from ...rolling.sandbox.source import Source
from ...rolling.seeds import resolve_seed
from ...rules import Rules
from ...views.imprint import Imprint
from ...views.parts import Chapter, KeyedMap, shortened
from ...views.sandbox.gazetteer import lone_town_map
from ...views.sandbox.people import MAX_TITLE_LENGTH
from ...words import count_noun, slug
from ..base import TOKENS, Command, Seed, document_fields
from ..options import GAME, HABITAT, LEVEL, PLAYER_MAP, SEED, TONE, Option, layout_option
from .mapped import MappedKind
from .parts import RESIDENT_PARTS, TOWN_PARTS

_SIZES = get_args(TownSize)


def roll_town(
    rules: Rules,
    *,
    seed: Seed = None,
    size: str | None = None,
    habitat: str | None = None,
    level: int | None = None,
    tone: str | None = None,
) -> Town:
    """Roll a village, or a settlement of another `size`, with its plan, places and people."""
    size = size and slug(size)
    check_choice(mention("size"), size or _SIZES[0], _SIZES)
    check_has_trades(rules)
    seed = resolve_seed(seed)
    toned = rules.in_tone(tone).in_one_tone(seed)
    own_level = limits.check_range(mention("level"), 1 if level is None else level, 1, limits.MAX_LEVEL)
    land = "" if habitat is None else find_habitat(toned, habitat)
    fields = document_fields(rules, seed, "town", size=size, habitat=habitat, level=level, tone=tone)
    empty = Region(**fields, level=own_level, tone=toned.one_tone)
    return as_town(fill_town(Source(toned), empty, cast(TownSize, size or _SIZES[0]), land), land).sealed()


class TownKind(MappedKind[Town]):
    document_type = Town
    commands = (
        Command(
            "town",
            roll_town,
            "Roll a village, a town or a city ward.\n\n"
            "One spread has its plan, places and keepers, prices, a trouble, a job and rumors.",
            (
                Option("size", str, f"[default: {_SIZES[0]}]", choices=_SIZES, main=True),
                dataclasses.replace(
                    HABITAT,
                    help="The land around it: plains (the default), hills, forest, swamp, mountain or coast.",
                ),
                PLAYER_MAP,
                layout_option("sheet", TOKENS),
                *GAME,
                dataclasses.replace(
                    LEVEL, help="From 1 to 10. It sets what the job pays. [default: 1]", main=False
                ),
                TONE,
                SEED,
            ),
            examples=("--habitat coast", "--size ward --tone grim -o ward.pdf -o ward.json"),
            is_slow=True,
        ),
    )
    label = "a town"
    layouts = ("sheet", TOKENS)
    parts = tuple(dict.fromkeys((*TOWN_PARTS, "npc", *RESIDENT_PARTS, "place", "all")))
    document_keys = ("name", "notes")

    def as_region(self, document: Town) -> Region:
        return as_region(document)

    def from_region(self, region: Region, old: Town) -> Town:
        return as_town(region, old.habitat)

    def problems(self, document: Town) -> Iterator[Problem]:
        """A town's file has the keys of its one site at the top."""
        for problem in super().problems(document):
            keys = problem.location.keys
            in_file = keys[2:] if keys[:1] == ("sites",) else keys
            yield dataclasses.replace(problem, location=problem.location._replace(keys=in_file))

    def title(self, document: Town) -> str:
        return shortened(document.name, MAX_TITLE_LENGTH)

    def describe(self, document: Town, most: int) -> list[str]:
        return [
            f"{document.name}: a {document.about.size} with {count_noun(len(document.places), 'keyed place')}"
        ]

    def keyed_chapters(self, document: Town, *, paged: bool) -> list[Chapter | KeyedMap]:
        return [lone_town_map(as_region(document))]

    def page_runs(self, document: Town, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        return [keyed_map_run(lone_town_map(as_region(document)), settings, imprint)]
