"""How an option is declared, and the options that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, get_args

from ..errors import OptionError, mention
from ..model.tone import ToneChoice
from ..press.sizes import check_offset
from ..rules import Rules

# game: picks the rules. roll: goes to the command's function, as a keyword. view: changes what is shown.
# paper: is about sheets of paper, so a zine passes over it. output: is about files, so a zine refuses it.
Role = Literal["game", "roll", "view", "paper", "output"]


@dataclass(frozen=True)
class Option:
    """One choice that a user can make. The command line, zine blocks and forms are all built from these."""

    name: str  # As a keyword in Python.
    type: type[str] | type[int] | type[float] | type[bool]
    help: str = ""
    _: KW_ONLY
    role: Role = "roll"
    spelled: str = ""  # As it is typed, where that is not its name with hyphens.
    short: str = ""
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    repeatable: bool = False
    positional: bool = False
    required: bool = False
    negatable: bool = False  # It has a --no- form, which overrides a saved file.
    not_empty: bool = False  # A script's unset variable must not pass for the working folder.
    reads: Literal["party", "documents", "table", "tables"] | None = (
        None  # What it names is found or loaded first.
    )
    parse: Callable[[str], Any] | None = None  # From text as typed to the value that is used.
    completes: tuple[str, ...] = ()  # Our "variants", "modules" or both, for a shell to offer.
    label: str = ""  # In a form, where its spelling would not do.
    form_help: str | None = None  # In a form, where its help speaks of the terminal.
    main: bool = False  # A form shows it at once, and the others on request.
    offers: Callable[[Rules], Iterable[str]] | None = None  # Values that a form suggests.

    @property
    def spelling(self) -> str:
        return self.spelled or self.name.replace("_", "-")

    @property
    def saved_type(self) -> Any:
        """The type of its value in a saved file."""
        if self.parse or self.reads:
            return Any
        one: Any = Literal[self.choices] if self.choices else self.type
        return tuple[one, ...] if self.repeatable else one

    @property
    def is_layout(self) -> bool:
        return self.role in ("view", "paper")


def count_option(default: str) -> Option:
    return Option("count", int, f"How many. [default: {default}]", metavar="N", label="How many", main=True)


def layout_option(*names: str) -> Option:
    return Option("layout", str, f"[default: {names[0]}]", role="paper", choices=names)


def flip_option(default: str) -> Option:
    text = f"The edge that the printer flips on. [default: {default}]"
    return Option("flip", str, text, role="paper", choices=("long", "short"))


def parse_offset(text: str) -> tuple[float, float]:
    try:
        across, down = (float(part) for part in text.replace("−", "-").split(","))
    except ValueError:
        raise OptionError(
            f"{mention('back-offset')} takes two numbers of mm, as in 1.5,-2; not '{text}'."
        ) from None
    check_offset((across, down))
    return across, down


VARIANT = Option(
    "variant",
    str,
    "The game; see `hackpress variants`. [default: black-hack]",
    role="game",
    metavar="ID|FOLDER",
    completes=("variants",),
)
MODULES = Option(
    "modules",
    str,
    "A module, or a folder of your tables and rules. Repeatable.",
    role="game",
    spelled="with",
    metavar="ID|FOLDER",
    repeatable=True,
    completes=("modules",),
    label="Modules",
)
GAME = (VARIANT, MODULES)
LEVEL = Option("level", int, "From 1 to 10. [default: 1]", metavar="N", main=True)
SEED = Option("seed", str, "The same seed gives the same roll.", metavar="TEXT")
TONE = Option(
    "tone",
    str,
    "Wry is dry and comic, and grim is bleak. Mixed draws one for each entry. [default: the game's]",
    choices=get_args(ToneChoice),
)
ROLLING = (*GAME, LEVEL, TONE, SEED)
GROUP = Option(
    "group",
    str,
    "This mixed group, such as wolf-riders, whatever the level.",
    metavar="ID",
    not_empty=True,
    label="Mixed group",
    form_help="A leader and followers, or riders and mounts, whatever the level.",
    offers=lambda rules: rules.world.groups,
)
HABITAT = Option(
    "habitat",
    str,
    "dungeon (the default), cave, forest, swamp, mountain, coast, road, town, plains or hills.",
    metavar="NAME",
    form_help="",
    main=True,
    offers=lambda rules: rules.rulebook.encounters.habitats,
)
PARTY = Option(
    "party",
    str,
    "A saved party: brings its rules and level, and rates each fight.",
    metavar="FILE.json",
    not_empty=True,
    reads="party",
    main=True,
)
PLAYER_MAP = Option(
    "player_map",
    bool,
    "Print the map alone, without its secrets. The JSON is still the GM's.",
    role="view",
    form_help="Show and print the map alone, without its secrets.",
    negatable=True,
)

PAPER = Option(
    "paper", str, "[default: letter where it is usual, else a4]", role="paper", choices=("a4", "letter")
)
NO_ART = Option(
    "no_art",
    bool,
    "No pictures or drawn frames, to save toner.",
    role="paper",
    negatable=True,
    label="No pictures",
)
CARD = Option(
    "card",
    str,
    "poker, bridge, tarot, index, or mm as in 60x90.",
    role="paper",
    metavar="SIZE",
    not_empty=True,
)
BLEED = Option(
    "bleed", float, "Extra margin to be trimmed off, for a print shop.", role="paper", metavar="MM"
)
NO_MARKS = Option(
    "no_marks",
    bool,
    "No marks to cut or fold by, as most print shops ask.",
    role="paper",
    negatable=True,
    label="No crop marks",
)
BACK_FIRST = Option(
    "back_first",
    bool,
    "Each card's back before its front, as some print shops ask.",
    role="paper",
    negatable=True,
)
PDFX = Option(
    "pdfx",
    bool,
    "PDF/X-1a in CMYK, with black as black ink alone, for a print shop that asks for it.",
    role="paper",
    negatable=True,
    label="PDF/X-1a",
)
FOR_SHOPS = (BLEED, NO_MARKS, PDFX)
CREEP = Option(
    "creep",
    float,
    "Move a thick booklet's inner pages toward the fold: the innermost by this much.",
    role="paper",
    metavar="MM",
    form_help="Millimeters by which the innermost pages of a thick booklet move toward the fold.",
)
BACK_OFFSET = Option(
    "back_offset",
    str,
    "Move the backs right and down, in mm; see `deck --calibrate`.",
    role="paper",
    metavar="X,Y",
    parse=parse_offset,
    form_help="Moves the backs right and down, in mm, as in 1.5,-2. The calibration sheet shows how far.",
)
HAND_FEEDING = (
    Option(
        "sides",
        str,
        "One side at a time, for a printer without duplex.",
        role="paper",
        choices=("both", "fronts", "backs"),
    ),
    Option("reverse", bool, "Reverse the order of sheets, for feeding by hand.", role="paper"),
)
TWO_SIDED_LAYOUTS = ("duplex", "fold", "single")
TWO_SIDED = (flip_option("long"), BACK_OFFSET, *HAND_FEEDING, *FOR_SHOPS, BACK_FIRST)
CALIBRATE = Option(
    "calibrate", bool, "Print the one sheet from which you read your --back-offset.", role="output"
)


def add_to_option(text: str) -> Option:
    return Option("add_to", str, text, role="output", metavar="FILE.json", not_empty=True)
