"""The GM's pages for one evening."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, mention
from ..model.character import Character
from ..model.document import Handout
from ..model.encounter import Encounter
from ..model.entry import Streams
from ..press.sizes import Size
from ..publish.runs import PageRun
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace
from ..rolling.details import used_by
from ..rolling.handout import HOARD_COUNT, WANDERING_COUNT, roll_hirelings, roll_spare_names
from ..rolling.parts import Part
from ..rolling.reroll_encounter import ENCOUNTER_PARTS, reroll_hoard
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..views.chapters import handout_chapters
from ..views.gm_screen import screen_chapters
from ..views.imprint import Imprint
from ..views.parts import Chapter
from ..words import slug
from .avoiding import AVOID, WITHOUT, Avoid, as_documents, creature_ids, encounter_names, loot_names
from .base import TOKENS, Command, Seed, document_fields
from .encounters.dealing import encounter_roller, roll_and_rate
from .encounters.kind import HoldsEncounters
from .hoards import roll_hoards, used_items
from .options import HABITAT, PARTY, ROLLING, layout_option
from .parties import Party, level_for, party_members, tone_for

_LISTS = ("names", "hirelings")  # Each is rolled as a whole.
_SCREEN = "screen"
_LAYOUTS = ("sheet", _SCREEN, TOKENS)


def roll_handout(
    rules: Rules,
    *,
    seed: Seed = None,
    level: int | None = None,
    habitat: str | None = None,
    party: Party = None,
    without: Iterable[str] = (),
    avoid: Avoid = (),
    tone: str | None = None,
) -> Handout:
    """Roll the GM's pages for one evening."""
    seed, members = resolve_seed(seed), party_members(party, rules)
    without, avoid = creature_ids(rules, without), as_documents(avoid)
    tone = tone_for(tone, party)
    rules = rules.in_tone(tone)
    given = {"level": level, "habitat": habitat, "party": party is not None, "without": without}
    empty = Handout(
        **document_fields(rules, seed, "handout", **given, tone=tone, avoid=bool(avoid) or None),
        habitat="",
        level=level_for(level, party),
        party=members,
        rejected_creatures=without,
        avoided_names=encounter_names(avoid),
    )
    roller = encounter_roller(rules, empty, empty.options, empty.level)
    streams, used = Streams(seed), used_by(rules, members)
    return replace(
        empty,
        habitat=roller.habitat_id,
        encounters=roll_and_rate(roller, seed, range(1, WANDERING_COUNT + 1), members),
        hoards=roll_hoards(
            rules,
            f"{seed}/hoards",
            range(1, HOARD_COUNT + 1),
            roller.level,
            used_items((), loot_names(avoid)),
        ),
        names=roll_spare_names(rules, streams("names"), used),
        hirelings=roll_hirelings(rules, streams("hirelings"), used),
    ).sealed()


class HandoutKind(HoldsEncounters[Handout]):
    document_type = Handout
    commands = (
        Command(
            "handout",
            roll_handout,
            "Make the GM's pages for one evening.\n\n"
            "The rules, tracks, names, hirelings, hoards, a wandering table and the price list.",
            (HABITAT, PARTY, WITHOUT, AVOID, layout_option(*_LAYOUTS), *ROLLING),
            examples=("--habitat cave --with tide-of-battle", "--layout screen"),
        ),
    )
    label = "a handout"
    layouts = _LAYOUTS
    parts = (*ENCOUNTER_PARTS, "hoards", *_LISTS)
    entry_label = "a handout"
    document_parts = ("hoards", *_LISTS)
    document_keys = ("hoards", *_LISTS)
    prints_entries_alone = False
    can_drop = can_rearrange = False

    def reroll(
        self, document: Handout, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Handout:
        """With an index, `all` is all of that wandering encounter."""
        whole = self.document_part(part)
        if indexes and whole in _LISTS:
            raise OptionError(f"The {whole} are rerolled together.", hint=f"Leave out {mention('index')}.")
        if not whole and (document.encounters or indexes or slug(part) != "all"):
            rerolled = super().reroll(document, rules, part, indexes)
            document = replace(document, encounters=rerolled.encounters)
        wanted = self.document_parts if slug(part) == "all" and not indexes else (whole,)
        parts = [each for each in wanted if each and not self.is_document_part_locked(document, each)]
        streams = Streams(document.seed, document.rerolls).again(*(each for each in parts if each in _LISTS))
        used = used_by(rules, document.party)
        changes: dict[str, Any] = {"rerolls": streams.rerolls}
        if "hoards" in parts:
            items = used_items(document.hoards)
            chosen = {
                limits.check_range(mention("index"), index, 1, len(document.hoards)) for index in indexes
            }
            changes["hoards"] = tuple(
                reroll_hoard(rules, hoard, Part("loot"), items) if number in chosen or not chosen else hoard
                for number, hoard in enumerate(document.hoards, 1)
            )
        if "names" in parts:
            changes["names"] = roll_spare_names(rules, streams("names"), used)
        if "hirelings" in parts:
            changes["hirelings"] = roll_hirelings(rules, streams("hirelings"), used)
        return replace(document, **changes)

    def without(self, document: Handout, places: Iterable[int]) -> Handout:
        hint = "`reroll` or `edit` changes one of them."
        raise OptionError("A handout's encounters are the rows of one table, and stay together.", hint=hint)

    def title(self, document: Handout) -> str:
        return document.rules.words.handout

    def figures(self, document: Handout) -> Iterator[tuple[int | None, Character | Encounter]]:
        yield from ((None, each) for each in document.party)
        yield from super().figures(document)

    def chapters(self, document: Handout, settings: PrintSettings | None) -> list[Chapter]:
        if settings and settings.layout == _SCREEN:
            return screen_chapters(document.rules)
        return handout_chapters(document)

    def page_runs(self, document: Handout, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        if settings.layout == _SCREEN:
            settings = settings._replace(paper=Size(settings.paper.height, settings.paper.width))
        return super().page_runs(document, settings, imprint)

    def zine_pieces(self, document: Handout, space: ZineSpace) -> list[ZinePiece]:
        """The roster is left out of a narrow column, which can't hold its table."""
        has_room = space.page is None or space.wide_page is not None
        return [
            each
            for each in super().zine_pieces(document, space)
            if has_room or each.sections[0].id != "roster"
        ]
