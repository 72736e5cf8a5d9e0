"""The GM's pages for one evening."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ..errors import OptionError, Problem, mention
from ..model.document import Handout
from ..model.entry import Streams
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace
from ..rolling.details import used_by
from ..rolling.handout import HOARD_COUNT, WANDERING_COUNT, roll_hirelings, roll_spare_names
from ..rolling.reroll_encounter import ENCOUNTER_PARTS
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..views.chapters import handout_chapters
from ..views.parts import Chapter
from ..words import find_id
from .base import Command, Kind, Seed, document_fields
from .encounters.commands import encounter_roller, roll_and_rate
from .encounters.kind import encounter_problems, reroll_encounters
from .hoards import reroll_hoards, roll_hoards
from .options import HABITAT, PARTY, ROLLING
from .parties import Party, level_for, party_members

_LISTS = ("names", "hirelings")  # Each is rolled as a whole.


def roll_handout(
    rules: Rules,
    *,
    seed: Seed = None,
    level: int | None = None,
    habitat: str | None = None,
    party: Party = None,
) -> Handout:
    """Roll the GM's pages for one evening."""
    seed, members = resolve_seed(seed), party_members(party, rules)
    fields = document_fields(rules, seed, "handout", level=level, habitat=habitat, party=party is not None)
    roller = encounter_roller(rules, fields["options"], level_for(level, party), members)
    streams, used = Streams(seed), used_by(rules, members)
    return Handout(
        **fields,
        habitat=roller.habitat_id,
        level=roller.level,
        encounters=roll_and_rate(roller, seed, WANDERING_COUNT, members),
        hoards=roll_hoards(rules, f"{seed}/hoards", HOARD_COUNT, roller.level),
        names=roll_spare_names(rules, streams("names"), used),
        hirelings=roll_hirelings(rules, streams("hirelings"), used),
        party=members,
    ).sealed()


class HandoutKind(Kind[Handout]):
    document_type = Handout
    commands = (
        Command(
            "handout",
            roll_handout,
            "Make the GM's pages for one evening.\n\n"
            "The rules, tracks, names, hirelings, hoards, a wandering table and the price list.",
            (HABITAT, PARTY, *ROLLING),
            examples=("--habitat cave --with tide-of-battle",),
        ),
    )
    label = "a handout"
    parts = (*ENCOUNTER_PARTS, "hoards", *_LISTS)

    def problems(self, document: Handout) -> Iterator[Problem]:
        return encounter_problems(document)

    def reroll(
        self, document: Handout, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Handout:
        """With an index, `all` is all of that wandering encounter."""
        part = find_id("part of a handout named", part, self.parts)
        if indexes and part in _LISTS:
            raise OptionError(f"The {part} are rerolled together.", hint=f"Leave out {mention('index')}.")
        parts = ("all", "hoards", *_LISTS) if part == "all" and not indexes else (part,)
        streams = Streams(document.seed, document.rerolls).again(*(each for each in parts if each in _LISTS))
        used = used_by(rules, document.party)
        changes: dict[str, Any] = {"rerolls": streams.rerolls}
        if part in ENCOUNTER_PARTS:
            changes["encounters"] = reroll_encounters(document, rules, part, indexes)
        if "hoards" in parts:
            changes["hoards"] = reroll_hoards(document.hoards, rules, indexes)
        if "names" in parts:
            changes["names"] = roll_spare_names(rules, streams("names"), used)
        if "hirelings" in parts:
            changes["hirelings"] = roll_hirelings(rules, streams("hirelings"), used)
        return replace(document, **changes)

    def title(self, document: Handout) -> str:
        return "Handout"

    def chapters(self, document: Handout, settings: PrintSettings | None) -> list[Chapter]:
        return handout_chapters(document)

    def zine_pieces(self, document: Handout, space: ZineSpace) -> list[ZinePiece]:
        """The roster is left out of a narrow column, which can't hold its table."""
        has_room = space.page is None or space.wide_page is not None
        return [
            each
            for each in super().zine_pieces(document, space)
            if has_room or each.sections[0].id != "roster"
        ]
