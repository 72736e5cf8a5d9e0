"""A run is faces of one size, and how they get onto paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from ..press.sizes import Rect, Size, behind, card_grid, check_backs
from .faces import Face, FacePlanner
from .settings import PrintSettings


class Slot(Struct):
    face: Face
    x: float = 0
    y: float = 0
    turned: bool = False


class Paper(Struct):
    width: float
    height: float
    slots: list[Slot]


@dataclass(frozen=True)
class PageRun:
    units: Sequence[FacePlanner]
    paper: Size
    most_at_once: int = 10  # Units in one layout; memory grows with it.
    stacked: int = 1  # Faces on a page, one above the other.

    @property
    def browser_paper(self) -> Size:
        return self.paper

    def papers(self, faces: list[Face], *, for_pdf: bool) -> list[Paper]:
        pages = [faces[at : at + self.stacked] for at in range(0, len(faces), self.stacked)]
        return [
            Paper(*self.paper, [Slot(face, 0, at * face.height) for at, face in enumerate(page)])
            for page in pages
        ]

    def finished(self, pdf: bytes) -> bytes:
        return pdf


@dataclass(frozen=True, kw_only=True)
class CardRun(PageRun):
    """For a PDF, a face is a page and is imposed afterwards. For a browser, the grid is made here."""

    setting: PrintSettings
    backs: bool
    most_at_once: int = 30

    def __post_init__(self) -> None:
        check_backs(self.setting.sides, fold=self.setting.layout == "fold", backs=self.backs)
        if self.setting.layout != "single":
            self._slots(self.setting.bleed)  # A card that can't fit is refused before any work is done.

    def _slots(self, bleed: float) -> tuple[Rect, ...]:
        fold = self.setting.layout == "fold"
        return card_grid(self.setting.card, self.paper, bleed=bleed, fold=fold, deck=self.backs).slots

    @property
    def browser_paper(self) -> Size:
        return self.setting.card if self.setting.layout == "single" else self.paper

    def papers(self, faces: list[Face], *, for_pdf: bool) -> list[Paper]:
        setting, card = self.setting, self.setting.card
        if for_pdf:
            bleed = setting.bleed
            return [
                Paper(card.width + 2 * bleed, card.height + 2 * bleed, [Slot(face, bleed, bleed)])
                for face in faces
            ]
        paper, is_single = self.browser_paper, setting.layout == "single"
        slots, step = (Rect(0, 0, *card),) if is_single else self._slots(0), 2 if self.backs else 1
        sheets = []
        for first in range(0, len(faces), len(slots) * step):
            mine = faces[first : first + len(slots) * step]
            fronts = [Slot(face, slot.x, slot.y) for face, slot in zip(mine[::step], slots, strict=False)]
            pairs = list(zip(mine[1::2], slots, strict=False)) if self.backs else []
            if setting.layout == "fold":
                sheets.append([fronts + [Slot(face, slot.x + card.width, slot.y) for face, slot in pairs]])
                continue
            places = [(face, behind(slot, paper, setting.flip, setting.back_offset)) for face, slot in pairs]
            backs = [
                Slot(face) if is_single else Slot(face, place.x, place.y, setting.flip == "short")
                for face, place in places
            ]
            sheets.append([fronts * (setting.sides != "backs"), backs * (setting.sides != "fronts")])
        sheets = sheets[::-1] if setting.reverse else sheets
        return [Paper(*paper, side) for sheet in sheets for side in sheet if side]

    def finished(self, pdf: bytes) -> bytes:
        from ..press.cards import impose_cards  # noqa: PLC0415 (pikepdf)

        setting = self.setting
        return impose_cards(
            pdf,
            card=setting.card,
            paper=self.paper,
            layout="fold"
            if setting.layout == "fold"
            else "single"
            if setting.layout == "single"
            else "duplex",
            flip=setting.flip,
            back_offset=setting.back_offset,
            bleed=setting.bleed,
            sides=setting.sides,
            reverse=setting.reverse,
            backs=self.backs,
        )
