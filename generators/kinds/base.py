"""What a kind of document provides. Only `title` and `chapters` have no default."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import Any, ClassVar

from .. import limits
from ..errors import OptionError, Problem, mention
from ..model.character import Character
from ..model.document import Document, Options
from ..model.encounter import Encounter
from ..model.walk import find_all
from ..publish.grids import token_run
from ..publish.pages import chapter_run
from ..publish.png import USUAL_DPI
from ..publish.runs import PageRun
from ..publish.settings import FORMATS, PNG, PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace, chapter_pieces
from ..rules import Rules
from ..validation import problem_at
from ..version import VERSION
from ..views.imprint import Imprint, imprint_for
from ..views.parts import Chapter, KeyedMap
from ..views.tokens import tokens_of
from .changing import ChangeableKind, D
from .exports import Export, map_exports
from .options import Option

Seed = str | int | None
TOKENS = "tokens"  # A layout that any kind with `figures` can list.


@dataclass(frozen=True)
class Command:
    """One way to make a document. It is a command of the terminal and a zine block."""

    name: str
    make: Callable[..., Document]  # Takes the rules, then each "roll" option that was given.
    help: str
    options: tuple[Option, ...]
    _: KW_ONLY
    examples: tuple[str, ...] = ()
    add: Callable[..., Document] | None = None  # For --add-to: takes the saved document, then as `make` does.
    in_terminal: bool = True
    # On the app's start screen: its title if that is not its name, and the options of its picture.
    title: str = ""
    pictured: Mapping[str, Any] = field(default_factory=dict, compare=False)
    is_slow: bool = False  # Then that picture waits until it is looked at.
    yields: bool = False  # In a zine, what it makes may `yield_to` earlier blocks.
    # About how many results the options ask for, so that too many are refused before any is rolled.
    size: Callable[[Mapping[str, Any]], int] = lambda given: given.get("count") or 0


class Kind(ChangeableKind[D], ABC):
    """One kind of document: how it is made, checked, changed and shown."""

    commands: ClassVar[tuple[Command, ...]]
    label: ClassVar[str]  # In help: "characters", "a dungeon".
    layouts: ClassVar[tuple[str, ...]] = ("sheet",)  # The default first.
    card: ClassVar[str] = "poker"
    map_dpi: ClassVar[int] = USUAL_DPI  # Of its map alone as a PNG, where none is asked for.
    # Whether, after an edit or an addition, the entries that changed are printed without the rest.
    prints_entries_alone: ClassVar[bool] = True

    def size(self, document: D) -> int:
        """Return how many results count against the limits: the list that is named as the kind is."""
        return len(getattr(document, self.name, ()))

    def problems(self, document: D) -> Iterator[Problem]:
        """Yield what a hand-edited file lacks for being printed, beyond what its types show."""
        key = self.entries_key or self.name
        if self.prints_entries_alone and getattr(document, key, None) == () and not document.options.blank:
            yield problem_at((key,), "the list is empty, so there is nothing to print.")

    def layout_changes(self, document: D, given: dict[str, Any]) -> dict[str, Any]:
        """Return the layout options that were given, with any that follow from them."""
        return given

    def yield_to(self, document: D, earlier: Sequence[Document], rules: Rules) -> dict[str, Any]:
        """Return the options with which a zine's block is rolled again, if it repeats an earlier one."""
        return {}

    # Showing

    def for_printing(self, document: D) -> D:
        """Return the document with anything brought up to date that follows from its other facts."""
        return document

    @abstractmethod
    def title(self, document: D) -> str: ...

    @abstractmethod
    def chapters(self, document: D, settings: PrintSettings | None) -> list[Chapter]:
        """Return the document as text. Every format is made of this, unless a method below is overridden.

        There are no `settings` in a zine.
        """

    def page_runs(self, document: D, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        """Return the pages and cards, for HTML and PDF."""
        return [chapter_run(self.chapters(document, settings), settings, imprint)]

    def figures(self, document: D) -> Iterator[tuple[int | None, Character | Encounter]]:
        """Yield all who get tokens, each with the number of its entry if it has one."""
        for number, entry in zip(self.numbers(document), self.entries(document), strict=True):
            found: list[Character | Encounter] = [*find_all(entry, Character), *find_all(entry, Encounter)]
            yield from ((number, each) for each in found)

    def runs(self, document: D, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        """Return what is printed: the `page_runs`, or the tokens."""
        if settings.layout != TOKENS:
            return self.page_runs(document, settings, imprint)
        tokens = list(islice(tokens_of(document.rules, self.figures(document)), limits.MAX_TOKENS + 1))
        if not tokens:
            cause = "There is no character or creature here to make a token of."
            raise OptionError(cause, hint=f"Choose another {mention('layout')}.")
        if len(tokens) > limits.MAX_TOKENS:
            raise OptionError(f"A print holds {limits.MAX_TOKENS:,} tokens at most.", hint="Ask for fewer.")
        return [token_run(tokens, settings.paper, imprint)]

    def markdown_data(self, document: D, settings: PrintSettings) -> dict[str, Any]:
        """Return what document.md.j2 gets: `chapters`, and perhaps `sheets` and `maps`."""
        return {"chapters": self.chapters(document, settings)}

    def pictures(self, document: D) -> dict[str, bytes]:
        """Return the files that the Markdown links to, by name."""
        return {}

    def map_svg(self, document: D) -> str:
        """Return the map alone, as an SVG with a `viewBox`, and a `width` and `height` in mm.

        A kind that overrides this exports its map as SVG and PNG. It minds the `player_map` option itself.
        """
        raise NotImplementedError

    def exports(self) -> tuple[Export, ...]:
        """Return the formats that it has beyond those of every kind."""
        has_map = type(self).map_svg is not Kind.map_svg
        return map_exports(self.map_svg, self.map_dpi) if has_map else ()

    def formats(self) -> tuple[str, ...]:
        return (*FORMATS, PNG, *(each.name for each in self.exports()))

    def zine_pieces(self, document: D, space: ZineSpace) -> Iterable[ZinePiece]:
        """Return what a zine prints for a block."""
        return chapter_pieces(self.chapters(document, None))

    def prose_chapters(self, document: D) -> Sequence[Chapter | KeyedMap]:
        """Return what a zine that is made of the document has as prose. With none, it gets a block."""
        return ()

    def zine_cover_words(self, document: D) -> tuple[str, str]:
        """Return the subtitle and the blurb of such a zine. Players may read them."""
        return "", ""

    def describe_entry(self, document: D, entry: Any) -> str:
        """Return one of the `entries` in a line, for the terminal."""
        return ""

    def describe(self, document: D, most: int) -> list[str]:
        """Return the document in at most so many lines, and one for the rest."""
        entries = self.entries(document)
        described = zip(
            self.numbers(document),
            (self.describe_entry(document, each) for each in entries[:most]),
            strict=False,
        )
        # The numbers are shown once they are no longer the places, since --index takes them.
        lines = [
            f"{number}. {line}" if document.dropped_numbers else line for number, line in described if line
        ]
        if lines and len(entries) > most:
            lines.append(f"and {len(entries) - most:,} more")
        return lines

    def file_name(self, document: D, source_name: str | None) -> tuple[str, ...]:
        """Return the words that name its files, where the user named none."""
        if document.options.player_map:  # The seed would give a player the whole key.
            return ("player-map",)
        if source_name is not None:
            return (source_name,)
        return document.command, "blank" if document.options.blank else document.seed

    def imprint(self, document: D) -> Imprint:
        """Return the small print at the foot of each page."""
        if document.options.blank or document.options.player_map:
            return imprint_for(document.rules)
        return imprint_for(document.rules, document.seed, self._command_line(document))

    def _command_line(self, document: D) -> str:
        """Return the command that makes this very roll again, if there is one that needs no file."""
        command = next((each for each in self.commands if each.name == document.command), None)
        if not command or document.folders or document.version != VERSION or not document.is_untouched():
            return ""
        words = ["hackpress", *command.name.split(), "--variant", document.variant]
        for module in document.modules:
            words += ["--with", module]
        rolling = {each.name: each for each in command.options if each.role == "roll"}
        saved = [
            (rolling[name], value) for name, value in document.options.given().items() if name in rolling
        ]
        if any(option.reads for option, _ in saved):
            return ""
        for option, value in sorted(saved, key=lambda pair: isinstance(pair[1], tuple | list)):
            words += _typed(option, value)
        return shlex.join([*words, "--seed", document.seed])


def _typed(option: Option, value: Any) -> list[str]:
    """Return the words with which a user gives an option this value."""
    flag = [] if option.positional else [f"--{option.spelling}"]
    if option.type is bool:
        return flag if value else []
    if option.repeatable:
        return [word for each in value for word in (*flag, str(each))]
    return [*flag, ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)]


def document_fields(rules: Rules, seed: str, command: str, **options: Any) -> dict[str, Any]:
    """Return the fields that every document has. `options` are saved with it, unless they are None."""
    return {
        "variant": rules.variant,
        "modules": rules.modules,
        "seed": seed,
        "command": command,
        "options": Options().updated(options),
        "folders": rules.folders,
        "rules": rules.saved,
    }
