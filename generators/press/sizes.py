"""Papers, cards and pages, and where cards lie on a sheet. Lengths are mm, from the top left."""

from typing import Literal, NamedTuple, get_args

from ..errors import OptionError, check_choice, mention
from ..words import join_words

Flip = Literal["long", "short"]
Sides = Literal["both", "fronts", "backs"]
Offset = tuple[float, float]

PRINTER_MARGIN = 6.0  # Home printers can't be trusted nearer the paper's edge.
_MAX_BLEED = 20.0
_MAX_OFFSET = 20.0
_MAX_CREEP = 10.0


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width, 1):g} × {round(self.height, 1):g} mm"

    @property
    def portrait(self) -> "Size":
        return Size(min(self), max(self))

    @property
    def landscape(self) -> "Size":
        return Size(max(self), min(self))


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, by: float) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class CardGrid(NamedTuple):
    columns: int
    rows: int
    slots: tuple[Rect, ...]  # Trim rectangles, row by row.


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARDS = {"poker": Size(63, 88), "bridge": Size(57, 89), "tarot": Size(70, 120), "index": Size(76, 127)}
PAGES = {"a5": Size(148, 210), "half-letter": Size(139.7, 215.9), "a6": Size(105, 148), **PAPERS}


def mini_page_size(paper: Size) -> Size:
    """Return the page of the one-sheet zine: an eighth of the sheet."""
    return Size(max(paper) / 4, min(paper) / 2)


def card_grid(
    card: Size, paper: Size, *, bleed: float = 0.0, fold: bool = False, deck: bool = True
) -> CardGrid:
    """Return as many true-size slots as fit, centered. A slot to fold holds the front, then the back."""
    check_bleed(bleed)
    if not (card.width > 0 and card.height > 0):
        raise OptionError(f"A card can't be {card}.", hint=f"Choose from: {', '.join(CARDS)}.")
    paper = paper.portrait
    slot = Size(card.width * (2 if fold else 1), card.height)
    pitch = Size(slot.width + 2 * bleed, slot.height + 2 * bleed)
    printable = Size(paper.width - 2 * PRINTER_MARGIN, paper.height - 2 * PRINTER_MARGIN)
    columns, rows = int(printable.width / pitch.width + 1e-9), int(printable.height / pitch.height + 1e-9)
    if columns < 1 or rows < 1:
        subject = f"A card of {card}"
        if fold:
            subject += " beside its back"
        if bleed > 0:
            subject += f" with {bleed:g} mm of bleed"
        raise OptionError(
            f"{subject} does not fit paper of {paper}, which has room for {printable}.",
            hint=_hint_to_fit(bleed=bleed, fold=fold, deck=deck),
        )
    left = (paper.width - columns * pitch.width) / 2 + bleed
    top = (paper.height - rows * pitch.height) / 2 + bleed
    slots = (
        Rect(left + column * pitch.width, top + row * pitch.height, *slot)
        for row in range(rows)
        for column in range(columns)
    )
    return CardGrid(columns, rows, tuple(slots))


def _hint_to_fit(*, bleed: float, fold: bool, deck: bool) -> str:
    remedies = [f"a smaller {mention('card')}"]
    if bleed > 0:
        remedies.append(f"less {mention('bleed')}")
    if fold:
        remedies.append(f"{mention('layout')} duplex")
    if deck:  # Other cards have no such layout.
        remedies.append(f"{mention('layout')} single")
    return f"Use {join_words(remedies, 'or')}."


def position_on_back(front: Rect, paper: Size, flip: Flip, offset: Offset = (0, 0)) -> Rect:
    """Return the place on a portrait sheet's back page that prints behind a place on its front."""
    x, y = (paper.width - front.right, front.y) if flip == "long" else (front.x, paper.height - front.bottom)
    return Rect(x + offset[0], y + offset[1], front.width, front.height)


def check_printing(flip: str, sides: str) -> None:
    check_choice(mention("flip"), flip, get_args(Flip))
    check_choice(mention("sides"), sides, get_args(Sides))


def check_backs(sides: Sides, *, fold: bool, backs: bool) -> None:
    if sides == "backs" and (fold or not backs):
        reason = "these cards have no backs"
        if fold:
            reason = f"{mention('layout')} fold prints on one side of the paper"
        raise OptionError(
            f"{mention('sides')} backs has nothing to print: {reason}.", hint=f"Leave out {mention('sides')}."
        )


def check_bleed(bleed: float) -> None:
    if not 0 <= bleed <= _MAX_BLEED:
        raise OptionError(
            f"{mention('bleed')} must be from 0 to {_MAX_BLEED:g} mm, not {bleed:g}.",
            hint="Most shops ask for 3.",
        )


def check_creep(creep: float) -> None:
    if not 0 <= creep <= _MAX_CREEP:
        raise OptionError(
            f"{mention('creep')} must be from 0 to {_MAX_CREEP:g} mm, not {creep:g}.",
            hint="Office paper needs about 0.1 for each sheet.",
        )


def check_offset(offset: Offset) -> None:
    if not all(abs(part) <= _MAX_OFFSET for part in offset):
        raise OptionError(
            f"{mention('back-offset')} must be within {_MAX_OFFSET:g} mm each way, "
            f"not {offset[0]:g},{offset[1]:g}.",
            hint=f"Read yours from the sheet that `deck {mention('calibrate')}` prints.",
        )
