"""A run is faces of one size, and how they get onto paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec import Struct

from ..press.sizes import Rect, Size, card_grid, check_backs, position_on_back
from .faces import Face, FacePlanner
from .settings import PrintSettings

# Given all that a plan depends on and a way to make it, returns the plan, which it may have kept from before.
KeptPlan = Callable[[object, Callable[[], list[Face]]], list[Face]]


class Slot(Struct):
    """A face and its place on the paper, in mm from the top left."""

    face: Face
    x: float = 0
    y: float = 0
    turned: bool = False


class Paper(Struct):
    """One side of a sheet of paper."""

    width: float
    height: float
    slots: list[Slot]


@dataclass(frozen=True)
class PageRun:
    units: Sequence[FacePlanner]
    paper: Size
    max_units_per_chunk: int = 10  # A chunk is laid out at once, so memory grows with it.
    faces_per_page: int = 1  # One above the other.
    # For each unit, all that its faces depend on but the rules and the settings. Previews reuse plans by it.
    unit_facts: Sequence[object] = ()

    @property
    def browser_paper(self) -> Size:
        """The page size for printing from a browser."""
        return self.paper

    @property
    def has_cut_lines(self) -> bool:
        """Whether cards that are printed from a browser have an outline."""
        return True

    def papers(self, faces: list[Face], *, for_pdf: bool) -> list[Paper]:
        """Return the pages to lay out, with the faces placed on them."""
        step = self.faces_per_page
        pages = [faces[start : start + step] for start in range(0, len(faces), step)]
        return [
            Paper(*self.paper, [Slot(face, 0, index * face.height) for index, face in enumerate(page)])
            for page in pages
        ]

    def preview_plans(self, kept: KeptPlan) -> list[list[Face]]:
        """Return the faces of each unit."""
        if not self.unit_facts:
            return [plan(0) for plan in self.units]
        pairs = zip(self.unit_facts, self.units, strict=True)
        return [kept(facts, partial(plan, 0)) for facts, plan in pairs]

    def preview_papers(self, faces: list[Face]) -> list[Paper]:
        """Return the pages as a screen shows them."""
        return self.papers(faces, for_pdf=False)

    def repaginate(self) -> bool:
        """Return whether the pages must be laid out again, since a retry moved what others refer to."""
        return False

    def impose(self, pdf: bytes) -> bytes:
        """Return the laid-out pages arranged for printing."""
        return pdf


@dataclass(frozen=True, kw_only=True)
class CardRun(PageRun):
    """For a PDF, a face is a page and is imposed afterwards. For a browser, the grid is made here."""

    settings: PrintSettings
    backs: bool  # Whether every second face is a back.
    max_units_per_chunk: int = 30

    def __post_init__(self) -> None:
        check_backs(self.settings.sides, fold=self._layout == "fold", backs=self.backs)
        self._grid(self.settings.bleed)  # A card that can't fit is refused before any work is done.

    @property
    def _layout(self) -> Literal["fold", "single", "duplex"]:
        if self.settings.layout == "fold":
            return "fold"
        return "single" if self.settings.layout == "single" else "duplex"

    def _grid(self, bleed: float) -> tuple[Rect, ...]:
        """Return where the fronts stand on a sheet."""
        card = self.settings.card
        if self._layout == "single":
            return (Rect(0, 0, *card),)
        return card_grid(card, self.paper, bleed=bleed, fold=self._layout == "fold", deck=self.backs).slots

    @property
    def cards_per_sheet(self) -> int:
        return len(self._grid(self.settings.bleed))

    @property
    def browser_paper(self) -> Size:
        return self.settings.card if self._layout == "single" else self.paper

    @property
    def has_cut_lines(self) -> bool:
        return self.settings.marks

    def papers(self, faces: list[Face], *, for_pdf: bool) -> list[Paper]:
        if for_pdf:
            card, bleed = self.settings.card, self.settings.bleed
            return [
                Paper(card.width + 2 * bleed, card.height + 2 * bleed, [Slot(face, bleed, bleed)])
                for face in faces
            ]
        grid = self._grid(bleed=0)
        step = 2 * len(grid) if self.backs else len(grid)
        sheets = [
            self._sheet_sides(faces[start : start + step], grid) for start in range(0, len(faces), step)
        ]
        if self.settings.reverse:
            sheets.reverse()
        return [Paper(*self.browser_paper, side) for sheet in sheets for side in sheet if side]

    def preview_papers(self, faces: list[Face]) -> list[Paper]:
        return [Paper(*self.settings.card, [Slot(face)]) for face in faces]

    def _sheet_sides(self, faces: list[Face], grid: tuple[Rect, ...]) -> list[list[Slot]]:
        """Return the slots on each side of one sheet that is to be printed."""
        front_faces, back_faces = (faces[::2], faces[1::2]) if self.backs else (faces, [])
        if self._layout == "fold" and self.backs and self.settings.back_first:
            front_faces, back_faces = back_faces, front_faces
        fronts = [Slot(face, cell.x, cell.y) for face, cell in zip(front_faces, grid, strict=False)]
        backs = [self._back_slot(face, cell) for face, cell in zip(back_faces, grid, strict=False)]
        if self._layout == "fold":
            return [fronts + backs]
        both = [backs, fronts] if self.settings.back_first else [fronts, backs]
        return {"both": both, "fronts": [fronts], "backs": [backs]}[self.settings.sides]

    def _back_slot(self, face: Face, front: Rect) -> Slot:
        settings = self.settings
        if self._layout == "single":
            return Slot(face)
        if self._layout == "fold":
            return Slot(face, front.x + settings.card.width, front.y)
        back = position_on_back(front, self.paper, settings.flip, settings.back_offset)
        return Slot(face, back.x, back.y, turned=settings.flip == "short")

    def impose(self, pdf: bytes) -> bytes:
        from ..press.cards import impose_cards  # noqa: PLC0415 (pikepdf)

        settings = self.settings
        return impose_cards(
            pdf,
            card=settings.card,
            paper=self.paper,
            layout=self._layout,
            flip=settings.flip,
            back_offset=settings.back_offset,
            bleed=settings.bleed,
            sides=settings.sides,
            reverse=settings.reverse,
            backs=self.backs,
            marks=settings.marks,
            back_first=settings.back_first,
        )
