"""Rolls in the prose, and blocks. Each has a key that no other edit changes, and draws from that alone."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from .. import limits
from ..chance import DiceError, Stream, dice
from ..errors import HackpressError, suggest
from ..kinds import kind_of
from ..model.document import Document
from ..reader import SUFFIXES, Row, Table, expand, parse_tables
from ..rules.table_files import is_file, one_table, table_finder
from ..rules.terms import fill_terms
from ..rules.tones import table_in_tone
from ..words import slug
from .frozen import FrozenRolls
from .sentences import lowerable_word
from .settings import ZineSettings

_NAMED = re.compile(r"(?i)(.+) as ([\w-]+)")
_TABLE = re.compile(r"(?i)table\s*:\s*(.*)")
_DICE = re.compile(r"(?i)(?=.*d[0-9%f])(?:[-+*/−–×÷x()\[\]0-9%dkhl ]|(?<=[0-9]d)f)+")
_ROWS_COMPARED = 40

# A table, and the function that finds those which its rows refer to.
_TableWithFinder = tuple[Table, Callable[[str], Table]]


class BlockCommand(NamedTuple):
    """A block's command, parsed but not yet run."""

    key: str  # The same however the options are ordered or spaced.
    make: Callable[
        [str, Sequence[Document]], Document
    ]  # Given a seed, for if it has none, and earlier blocks.
    freezes: bool = True
    fillable: bool = False
    yields: bool = False


class InlineResult(NamedTuple):
    text: str
    lowerable: str | None = None  # As `FrozenRolls.lowerable_word` gives it.


class _InlineRoll(NamedTuple):
    key: str
    expression: str
    table: str  # Empty for dice.
    name: str


class ZineRoller:
    """Takes each roll from the frozen file if it is there, and otherwise makes it."""

    def __init__(self, settings: ZineSettings, frozen: FrozenRolls, text: str) -> None:
        self._text = text  # The zine's, without its comments.
        self.scope = ""  # The embedded note whose rolls are being made, if any.
        self._settings = settings
        self._frozen = frozen
        self._named_rolls: dict[str, tuple[_InlineRoll, InlineResult]] = {}
        self._hidden_names: dict[str, str] = {}
        self._key_uses = Counter[str]()
        self._tables: dict[str, _TableWithFinder] = {}
        self._result_count = 0
        self._earlier: list[Document] = []

    def _unique_key(self, key: str) -> str:
        """Return the key, with a number from its second use on."""
        if self.scope:
            key += f" in {self.scope}"
        self._key_uses[key] += 1
        return key if self._key_uses[key] == 1 else f"{key} #{self._key_uses[key]}"

    def roll_block(self, command: BlockCommand) -> Document:
        key = self._unique_key(command.key)
        document = self._frozen.use_block(key)
        if document is None:
            document = command.make(f"{self._settings.seed}/{key}", self._earlier)
            if command.freezes:
                self._frozen.new_blocks[key] = document
        self._earlier.append(document)
        self._result_count += kind_of(document).size(document)
        if self._result_count > limits.MAX_PDF_COUNT:
            self._result_count = 0  # So that not every later block is refused too.
            raise HackpressError(
                f"a zine holds {limits.MAX_PDF_COUNT:,} results at most.", hint="Ask for fewer."
            )
        return document

    def skip_block(self, command: BlockCommand) -> None:
        """Count a block that is in a comment, so that those below it roll as they would with it."""
        key = self._unique_key(command.key)
        if command.yields:
            frozen = self._frozen.block(key)
            self._earlier.append(frozen or command.make(f"{self._settings.seed}/{key}", self._earlier))

    def skip_inline(self, text: str) -> None:
        """Count a roll that is in a comment. One with a name is made only if the text uses that name."""
        if roll := _parse_inline(text):
            if roll.name:
                self._hidden_names.setdefault(roll.name, text)
            else:
                self._unique_key(roll.key)

    def roll_inline(self, text: str) -> InlineResult | None:
        """Return the result of the text between braces, or None if that is neither dice nor a table."""
        roll = _parse_inline(text)
        if roll is None:
            return None
        if roll.name in self._named_rolls:
            hint = f"Write {{{roll.name}}} to repeat it."
            raise HackpressError(f"another roll is named '{roll.name}' already.", hint=hint)
        roll = roll._replace(key=self._unique_key(roll.key))
        result = self._frozen.use_roll(roll.key)
        if result is None:
            stream = Stream(self._settings.seed, "zine", roll.key)
            if roll.table:
                (table, finder), column = self._table_and_column(roll.table)
                row = self._roll_row(table, stream)
                result = self._keep(
                    roll.key, expand(_cell(table, row, column), stream, finder), table, column
                )
            else:
                result = self._frozen.new_rolls[roll.key] = _roll_dice(roll.expression, stream)
        made = InlineResult(result, self._frozen.lowerable_word(roll.key))
        if roll.name:
            self._named_rolls[roll.name] = (roll, made)
        return made

    def expand_name(self, text: str) -> InlineResult:
        """Return a named roll again, another column of it, or a term. Other text keeps its braces."""
        name, _, column = text.lower().partition(".")
        if name in self._hidden_names and name not in self._named_rolls:
            self.roll_inline(self._hidden_names[name])
        if name not in self._named_rolls:
            return InlineResult(fill_terms(f"{{{text}}}", self._frozen.terms))
        roll, result = self._named_rolls[name]
        if not column:
            return result
        key = f"{roll.key}.{slug(column)}"
        cell = self._frozen.use_roll(key)
        if cell is None:
            cell = self._other_column(roll, result.text, column, key)
        return InlineResult(cell, self._frozen.lowerable_word(key))

    def _roll_row(self, table: Table, stream: Stream) -> Row:
        tone = self._settings.tone or self._settings.rules.rulebook.tone
        return table_in_tone(table, tone).roll(stream)[1]

    def _keep(self, key: str, cell: str, table: Table, column: str) -> str:
        """Return a table's cell in the variant's words, and keep it for freezing."""
        text = self._frozen.new_rolls[key] = fill_terms(cell, self._settings.rules.terms)
        siblings = [_cell(table, row, column) for row in table.rows[:_ROWS_COMPARED]]
        self._frozen.new_fitted[key] = lowerable_word(text, siblings, self._settings.language, self._text)
        return text

    def _other_column(self, roll: _InlineRoll, result: str, column: str, key: str) -> str:
        """Return another cell of the row that gave a result, which may have been frozen and edited since."""
        if not roll.table:
            raise HackpressError(f"'{roll.name}' is a roll of dice, and so has no column '{column}'.")
        (table, finder), first_column = self._table_and_column(roll.table)
        terms = self._settings.rules.terms
        rows = []
        for seed in dict.fromkeys((self._settings.seed, *self._frozen.seeds)):
            stream = Stream(seed, "zine", roll.key)
            row = self._roll_row(table, stream)
            if fill_terms(expand(_cell(table, row, first_column), stream, finder), terms) == result:
                rows.append(row)
        rows += [row for row in table.rows if fill_terms(_cell(table, row, first_column), terms) == result]
        if not rows:
            cause = f"the frozen roll '{roll.name}' is '{result[:60]}', which is no row of its table."
            raise HackpressError(
                cause, hint=f"Add '{key}' to the frozen rolls, or delete '{roll.key}' there."
            )
        cell = expand(_cell(table, rows[0], column), Stream(self._settings.seed, "zine", key), finder)
        return self._keep(key, cell, table, column)

    def _table_and_column(self, reference: str) -> tuple[_TableWithFinder, str]:
        """Return the table that NAME or NAME.COLUMN means. A name that has a dot of its own comes first."""
        name, _, column = reference.rpartition(".")
        if name and f".{column.partition('#')[0].lower()}" not in SUFFIXES:
            with contextlib.suppress(HackpressError):
                return self._table(reference), ""
            return self._table(name), column
        return self._table(reference), ""

    def _table(self, name: str) -> _TableWithFinder:
        if name not in self._tables:
            self._tables[name] = self._find_table(name)
        return self._tables[name]

    def _find_table(self, name: str) -> _TableWithFinder:
        """Look for a file by its path or bare name, then a table in force, then one that the zine prints."""
        rules = self._settings.rules
        reference = self._settings.folders.find_table(self._file_named(name) or name)
        if is_file(reference):
            return one_table(reference, rules), table_finder(reference, rules)
        try:
            table = rules.tables.find(name)
        except HackpressError:
            printed = self._printed_table(name)
            if name in rules.tables or printed is None:
                raise
            table = printed
        return table, lambda inner_name: self._find_table(inner_name)[0]

    def _file_named(self, name: str) -> str | None:
        """Return the name of the table file beside the zine that has this stem, if there is one."""
        for path in sorted(self._settings.folders.home.iterdir()):
            is_source = path.name == self._settings.source.path.name
            if slug(path.stem) == slug(name) and path.suffix.lower() in SUFFIXES and not is_source:
                return path.name
        return None

    def _printed_table(self, name: str) -> Table | None:
        """Return the table of this name in the zine's own text, if there is one."""
        try:
            tables = parse_tables(self._text.encode(), f"{self._settings.source.path.stem}.md").tables
        except HackpressError:
            return None
        return next((table for table in tables if slug(table.name) == slug(name)), None)


def _parse_inline(text: str) -> _InlineRoll | None:
    named = _NAMED.fullmatch(text)
    expression, name = named.groups() if named else (text, "")
    table = _TABLE.fullmatch(expression)
    if table and table[1]:
        key = f"table:{slug(table[1])}"
    elif _DICE.fullmatch(expression):
        key = re.sub(r"(?<![0-9])1d", "d", expression.lower().replace(" ", ""))
    else:
        return None
    name = name.lower()
    return _InlineRoll(f"{key} as {name}" if name else key, expression, table[1] if table else "", name)


def _cell(table: Table, row: Row, column: str) -> str:
    """Return a row's cell in a column, or its result if none is named."""
    headers = {slug(header): header for header in table.columns}
    if column and slug(column) not in headers:
        cause = f"the table '{table.name}' has no column '{column}'."
        raise HackpressError(cause, hint=suggest(slug(column), headers))
    return row.cell(headers[slug(column)]) if column and slug(column) != slug(table.columns[0]) else row.text


def _roll_dice(expression: str, stream: Stream) -> str:
    try:
        return str(dice(expression).roll(stream))
    except DiceError as error:
        advice = f"To print the braces as they are, write \\{{{expression}}}."
        problems = [replace(problem, hint=f"{problem.hint} {advice}".lstrip()) for problem in error.details]
        raise HackpressError(*problems) from None
