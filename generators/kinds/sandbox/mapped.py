"""What a town and a region share as kinds: each is changed as a region, and is printed as maps with keys."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from ...editing.edit import Edit
from ...editing.typed import FindRules, with_terms
from ...errors import OptionError, Problem
from ...model.character import Character
from ...model.encounter import Encounter
from ...model.link_faults import link_problems
from ...model.links import note_common_names, with_names_followed
from ...model.region import Region
from ...model.town import Town
from ...publish.keyed_map import map_file
from ...publish.linked_pieces import linked_pieces
from ...publish.settings import PrintSettings
from ...publish.zine_pieces import ZinePiece, ZineSpace
from ...rules import Rules
from ...views.parts import Band, Chapter, KeyedMap
from ...views.sandbox.people import as_figure
from ..base import Kind
from ..named_parts import NamedPart
from .edits import edit_region
from .naming import named_parts
from .parts import find_parts
from .rerolling import reroll_parts

M = TypeVar("M", Town, Region)


class MappedKind(Kind[M]):
    entries_key = "entries"  # It has none: its parts are known by their ids.
    prints_entries_alone = False
    can_drop = can_rearrange = False

    @abstractmethod
    def as_region(self, document: M) -> Region: ...

    @abstractmethod
    def from_region(self, region: Region, old: M) -> M: ...

    @abstractmethod
    def keyed_chapters(self, document: M, *, paged: bool) -> list[Chapter | KeyedMap]: ...

    def size(self, document: M) -> int:
        return len(document.npcs)

    def problems(self, document: M) -> Iterator[Problem]:
        yield from link_problems(self.as_region(document))

    def completed(self, document: M, find_rules: FindRules) -> M:
        region = self.as_region(document)
        note_common_names(region)
        return self.from_region(with_names_followed(with_terms(region, find_rules)), document)

    def places(self, document: M, indexes: Iterable[int]) -> list[int]:
        cause = f"All of {self.label} is linked together, so it is printed and kept whole."
        raise OptionError(cause, hint="`reroll` or `edit` changes a part of it.")

    def named_parts(self, document: M) -> dict[str, NamedPart]:
        return named_parts(self.as_region(document))

    def reroll(self, document: M, rules: Rules, part: str, indexes: Sequence[int], **options: Any) -> M:
        region = self.as_region(document)
        habitat = document.habitat if isinstance(document, Town) else ""
        return self.from_region(
            reroll_parts(rules, region, find_parts(region, part, indexes), habitat), document
        )

    def edit(self, document: M, rules: Rules, indexes: Sequence[int], edit: Edit) -> M:
        edited = self.from_region(edit_region(rules, self.as_region(document), indexes, edit), document)
        if problems := list(
            self.problems(edited)
        ):  # A name that is taken must not be written into the prose.
            raise OptionError(*problems)
        return self.completed(edited, lambda: rules)

    def figures(self, document: M) -> Iterator[tuple[int | None, Character | Encounter]]:
        yield from ((None, as_figure(document.rules, each)) for each in document.npcs)

    def chapters(self, document: M, settings: PrintSettings | None) -> list[Chapter]:
        return [
            Chapter(each.title, [Band(each.blocks)], each.subtitle, maps=(map_file(each.draw_whole())[0],))
            if isinstance(each, KeyedMap)
            else each
            for each in self.keyed_chapters(document, paged=False)
        ]

    def pictures(self, document: M) -> dict[str, bytes]:
        chapters = self.keyed_chapters(document, paged=False)
        return dict(map_file(each.draw_whole()) for each in chapters if isinstance(each, KeyedMap))

    def map_svg(self, document: M) -> str:
        first = self.keyed_chapters(document, paged=False)[0]
        assert isinstance(first, KeyedMap)
        return first.draw_whole()

    def zine_pieces(self, document: M, space: ZineSpace) -> Iterator[ZinePiece]:
        return linked_pieces(self.keyed_chapters(document, paged=space.paged), space)

    def prose_chapters(self, document: M) -> list[Chapter | KeyedMap]:
        return self.keyed_chapters(document, paged=True)

    def zine_cover_words(self, document: M) -> tuple[str, str]:
        region = self.as_region(document)
        if region.mystery:
            return region.mystery.name, region.mystery.problem
        return "", next((each.about.origin for each in region.sites if each.about), "")
