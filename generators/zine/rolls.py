"""Rolls in the prose, and blocks. Each has a key that no other edit changes, and draws from that alone."""

import re
from collections import Counter
from collections.abc import Callable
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


class BlockCommand(NamedTuple):
    """A block's command, understood but not yet carried out."""

    key: str  # The same however the options are ordered or spaced.
    make: Callable[[str], Document]  # Given a seed, for use if the block has none.
    freezes: bool = True


class ZineRoller:
    def __init__(self, choices: ZineSettings, frozen: FrozenRolls) -> None:
        self.choices, self.frozen = choices, frozen
        self.named: dict[str, str] = {}
        self._seen = Counter[str]()
        self._tables: dict[str, tuple[Table, Callable[[str], Table]]] = {}
        self._results = 0

    def _numbered(self, key: str) -> str:
        self._seen[key] += 1
        return key if self._seen[key] == 1 else f"{key} #{self._seen[key]}"

    def block(self, order: BlockCommand) -> Document:
        key = self._numbered(order.key)
        document = self.frozen.block(key)
        if document is None:
            document = order.make(f"{self.choices.seed}/{key}")
            if order.freezes:
                self.frozen.new_blocks[key] = document
        self._results += len(kind_of(document).entries(document))
        if self._results > limits.PDF_COUNT:
            self._results = 0
            raise HackpressError(f"a zine holds {limits.PDF_COUNT:,} results at most. Ask for fewer.")
        return document

    def inline(self, inside: str) -> str | None:
        """The result of what stands between braces, or None if that is neither dice nor a table."""
        what, name = found.groups() if (found := _NAMED.fullmatch(inside)) else (inside, "")
        if table := _TABLE.fullmatch(what):
            key = f"table:{slug(table[1])}"
        elif _DICE.fullmatch(what):
            key = re.sub(r"(?<![0-9])1d", "d", what.lower().replace(" ", ""))
        else:
            return None
        if name.lower() in self.named:
            raise HackpressError(f"another roll is named '{name}' already. Write {{{name}}} to repeat it.")
        key = self._numbered(f"{key} as {name.lower()}" if name else key)
        text = self.frozen.roll(key)
        if text is None:
            stream = Stream(self.choices.seed, "zine", key)
            text = self._from_table(table[1], stream) if table else _from_dice(what, stream)
            self.frozen.new_rolls[key] = text
        if name:
            self.named[name.lower()] = text
        return text

    def word(self, inside: str) -> str:
        """A named roll again, or a term in the variant's words. Other braces stay as they are."""
        return self.named.get(inside.lower()) or fill_terms(f"{{{inside}}}", self.frozen.terms)

    def _from_table(self, name: str, stream: Stream) -> str:
        if name not in self._tables:
            self._tables[name] = self._table(name)
        table, find = self._tables[name]
        return fill_terms(expand(table.roll(stream)[1].text, stream, find), self.choices.rules.terms)

    def _table(self, name: str) -> tuple[Table, Callable[[str], Table]]:
        """A file by its path or its bare name, a table in force, or one that the zine itself prints."""
        folders, rules, source = self.choices.folders, self.choices.rules, self.choices.source.path
        beside = (
            path.name
            for path in sorted(folders.home.iterdir())
            if slug(path.stem) == slug(name) and path.suffix.lower() in SUFFIXES and path.name != source.name
        )
        if is_file(whole := folders.table(next(beside, name))):
            return one_table(whole, rules), table_finder(whole, rules)
        try:
            return rules.tables.find(name), lambda inner: self._table(inner)[0]
        except HackpressError as unknown:
            try:
                own = [each for each in read_tables(source).tables if slug(each.name) == slug(name)]
            except HackpressError:
                own = []
            if name in rules.tables or not own:
                raise unknown from None
            return own[0], lambda inner: self._table(inner)[0]


def _from_dice(what: str, stream: Stream) -> str:
    try:
        return str(dice(what).roll(stream))
    except DiceError as error:
        raise HackpressError(f"{error} To print the braces as they are, write \\{{{what}}}.") from None
