"""Rolls in the prose, and blocks. Each has a key that no other edit changes, and draws from that alone."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from .. import limits
from ..chance import DiceError, Stream, dice
from ..errors import HackpressError
from ..kinds import kind_of
from ..model.document import Document
from ..reader import SUFFIXES, Table, expand, read_tables
from ..rules.table_files import is_file, one_table, table_finder
from ..rules.terms import fill_terms
from ..words import slug
from .frozen import FrozenRolls
from .settings import ZineSettings

_NAMED = re.compile(r"(?i)(.+) as ([\w-]+)")
_TABLE = re.compile(r"(?i)table\s*:\s*(.*)")
_DICE = re.compile(r"(?i)(?=.*d[0-9%])[-+*/−–×÷x()\[\]0-9%dkhl ]+")

# A table, and the function that finds those which its rows refer to.
_TableWithFinder = tuple[Table, Callable[[str], Table]]


class BlockCommand(NamedTuple):
    """A block's command, parsed but not yet run."""

    key: str  # The same however the options are ordered or spaced.
    make: Callable[[str], Document]  # Given a seed, for use if the block has none.
    freezes: bool = True


class ZineRoller:
    """Takes each roll from the frozen file if it is there, and otherwise makes it."""

    def __init__(self, settings: ZineSettings, frozen: FrozenRolls) -> None:
        self._settings = settings
        self._frozen = frozen
        self._named_rolls: dict[str, str] = {}
        self._key_uses = Counter[str]()
        self._tables: dict[str, _TableWithFinder] = {}
        self._result_count = 0

    def _unique_key(self, key: str) -> str:
        """Return the key, with a number from its second use on."""
        self._key_uses[key] += 1
        return key if self._key_uses[key] == 1 else f"{key} #{self._key_uses[key]}"

    def roll_block(self, command: BlockCommand) -> Document:
        key = self._unique_key(command.key)
        document = self._frozen.use_block(key)
        if document is None:
            document = command.make(f"{self._settings.seed}/{key}")
            if command.freezes:
                self._frozen.new_blocks[key] = document
        self._result_count += kind_of(document).size(document)
        if self._result_count > limits.MAX_PDF_COUNT:
            self._result_count = 0  # So that not every later block is refused too.
            raise HackpressError(
                f"a zine holds {limits.MAX_PDF_COUNT:,} results at most.", hint="Ask for fewer."
            )
        return document

    def roll_inline(self, text: str) -> str | None:
        """Return the result of the text between braces, or None if that is neither dice nor a table."""
        named = _NAMED.fullmatch(text)
        expression, name = named.groups() if named else (text, "")
        table = _TABLE.fullmatch(expression)
        if table:
            key = f"table:{slug(table[1])}"
        elif _DICE.fullmatch(expression):
            key = re.sub(r"(?<![0-9])1d", "d", expression.lower().replace(" ", ""))
        else:
            return None
        if name.lower() in self._named_rolls:
            hint = f"Write {{{name}}} to repeat it."
            raise HackpressError(f"another roll is named '{name}' already.", hint=hint)
        key = self._unique_key(f"{key} as {name.lower()}" if name else key)
        result = self._frozen.use_roll(key)
        if result is None:
            stream = Stream(self._settings.seed, "zine", key)
            result = self._roll_table(table[1], stream) if table else _roll_dice(expression, stream)
            self._frozen.new_rolls[key] = result
        if name:
            self._named_rolls[name.lower()] = result
        return result

    def expand_name(self, text: str) -> str:
        """Return a named roll again, or a term in the variant's words. Other text keeps its braces."""
        return self._named_rolls.get(text.lower()) or fill_terms(f"{{{text}}}", self._frozen.terms)

    def _roll_table(self, name: str, stream: Stream) -> str:
        if name not in self._tables:
            self._tables[name] = self._find_table(name)
        table, finder = self._tables[name]
        _, row = table.roll(stream)
        return fill_terms(expand(row.text, stream, finder), self._settings.rules.terms)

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
            tables = read_tables(self._settings.source.path).tables
        except HackpressError:
            return None
        return next((table for table in tables if slug(table.name) == slug(name)), None)


def _roll_dice(expression: str, stream: Stream) -> str:
    try:
        return str(dice(expression).roll(stream))
    except DiceError as error:
        advice = f"To print the braces as they are, write \\{{{expression}}}."
        problems = [replace(problem, hint=f"{problem.hint} {advice}".lstrip()) for problem in error.details]
        raise HackpressError(*problems) from None
