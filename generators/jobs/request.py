"""What a user asked for. An option wins over a saved file, and that over the user's standing choices."""

import dataclasses
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ..errors import Location, OptionError, mention
from ..kinds import Command, Option, layout_options
from ..kinds.options import PAPER, TONE
from ..kinds.parties import as_party, tone_for
from ..model.document import Characters, Document, Options
from ..publish.settings import CustomLook
from ..rules import DEFAULT_VARIANT, Rules, load_rules
from ..rules.table_files import table_files
from .document_rules import check_same_game, load_document_rules
from .documents import load
from .rendering import with_layout
from .user_config import CONFIG_NAME, NO_MODULES, UserConfig, load_user_config

D = TypeVar("D", bound=Document)


class Request:
    """`given` has the options by name, as they were typed. One that was left out is absent, None or ()."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.given = {name: value for name, value in given.items() if value not in (None, ())}

    def pick(self, *names: str) -> dict[str, Any]:
        """Return those of these options that were given."""
        return {name: self.given[name] for name in names if name in self.given}

    def values(self, options: Iterable[Option]) -> dict[str, Any]:
        """Return those of these options that were given: parsed, and with the files that they name found."""
        return {option.name: self._value(option) for option in options if option.name in self.given}

    def _value(self, option: Option) -> Any:
        value = self.given[option.name]
        if option.reads == "party":
            return self.party if option.name == "party" else self.load_party(value)
        if option.reads == "documents":
            return [self.load(name) for name in value]
        if option.reads == "table":
            return self.find_table(value)
        if option.reads == "tables":
            return [self.find_table(name) for name in table_files(map(self.find_table, value))]
        return option.parse(value) if option.parse and isinstance(value, str) else value

    def roll_options(self, command: Command) -> dict[str, Any]:
        return self.values(option for option in command.options if option.role == "roll")

    def make(self, command: Command) -> Document:
        """Roll what a command makes of these options."""
        options = self.roll_options(command)
        if TONE in command.options and (
            tone := tone_for(options.get("tone"), self.party) or self.standing_tone
        ):
            options["tone"] = tone
        return command.make(self.rules, **options)

    # Files. A zine's blocks find theirs in another way.

    def load(self, name: str) -> Document:
        return load(name)

    def load_party(self, name: str) -> Characters:
        return as_party(self.load(name), Location(name))

    def find_file(self, name: str) -> Path:
        return Path(os.path.expanduser(name))

    def has_file(self, name: str) -> bool:
        return os.path.isfile(self.find_file(name))

    def find_table(self, name: str) -> str:
        return name

    @cached_property
    def party(self) -> Characters | None:
        return self.load_party(self.given["party"]) if "party" in self.given else None

    @cached_property
    def config(self) -> UserConfig:
        return load_user_config()

    @property
    def standing_tone(self) -> str | None:
        """The tone for a new roll that names none."""
        return self.config.tone

    # Rules

    @property
    def modules(self) -> list[str]:
        return [name for name in self.given.get("modules", ()) if name != NO_MODULES]

    @cached_property
    def rules(self) -> Rules:
        """The rules for a new roll. A party brings its own."""
        if self.party:
            return self._rules_of(self.party, self.given["party"])
        configured = DEFAULT_VARIANT if self.config.variant is None else self.config.variant
        variant = self.given.get("variant", configured)
        if "modules" in self.given or not self.config.modules:
            return load_rules(variant, self.modules)
        try:
            return load_rules(variant, self.config.modules)
        except OptionError as error:
            *others, last = error.details
            origin = f"The modules come from {CONFIG_NAME}; {mention('with')} {NO_MODULES} leaves them out."
            raise OptionError(
                *others, dataclasses.replace(last, hint=f"{last.hint} {origin}".strip())
            ) from None

    def _rules_of(self, document: Document, path: str) -> Rules:
        near = Path(path).resolve().parent
        return load_document_rules(
            document, near=near, variant=self.given.get("variant"), modules=self.modules
        )

    def rules_for_changing(self, document: Document, path: str) -> Rules:
        """Return a saved file's rules. Options may say where a folder went, but not change the game."""
        rules = self._rules_of(document, path)
        check_same_game(document, rules, path, f"Leave out {mention('variant')} and {mention('with')}.")
        return rules

    # Layout

    @property
    def look(self) -> CustomLook:
        paths = (self.given.get(name) or getattr(self.config, name) for name in CustomLook._fields)
        return CustomLook(*(Path(path) if path else None for path in paths))

    @property
    def layout(self) -> dict[str, Any]:
        return self.values((*layout_options().values(), PAPER))

    def to_save(self, document: D) -> D:
        """Return the document with the layout that was asked for, and with its paper decided."""
        document = with_layout(document, self.layout)
        return with_layout(document, {"paper": document.options.paper or self.config.paper})

    def for_this_printer(self, options: Options) -> Options:
        """Return the options with the printer's own offset, which is not saved with a roll."""
        paper, offset = options.paper or self.config.paper, options.back_offset or self.config.back_offset
        return options.updated({"paper": paper, "back_offset": offset})
