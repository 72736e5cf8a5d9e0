"""A zine's blocks, read by the very commands that they name. A block yields a document and no more."""

import re
import shlex
from functools import cached_property, partial
from typing import Any

import click
from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, suggest
from ..jobs.tables import table_files, tables_document
from ..model.document import Characters, Document
from ..rules import Rules
from ..zine import extras
from ..zine.rolls import BlockCommand
from ..zine.settings import ZineSettings
from . import options
from .group import hackpress
from .request import Request
from .rolls import RollingCommand

_WRITING = ("outputs", "formats", "add_to", "force", "open_it", "calibrate", "templates", "css")
# The zine sets its own pages. A command pasted from the terminal may have these all the same.
_IGNORED = ("layout", "paper", "fillable", "card", "flip", "back_offset", "bleed", "sides", "reverse")


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID")
@click.option("--number", type=int, default=None)
@click.option("--name")
@options.together(options.game, options.seed)
def creature() -> None:
    """A stat block."""


@click.command("rules")
@options.flag("--brief", "The core rules alone.")
@options.game
def reference() -> None:
    """The rules in force."""


def _commands() -> dict[str, click.Command]:
    every = hackpress.commands
    rolling: dict[str, click.Command] = {
        name: each for name, each in every.items() if isinstance(each, RollingCommand)
    }
    tables = every["tables"]
    assert isinstance(tables, click.Group)
    shown = {"tables show": tables.commands["show"], "render": every["render"]}
    return rolling | shown | {"creature": creature, "rules": reference}


class _BlockRequest(Request):
    """Its files are found from the zine's folder, and its game is the zine's unless it names another."""

    def __init__(self, given: dict[str, Any], choices: ZineSettings) -> None:
        super().__init__(given)
        self.choices, self.folders = choices, choices.folders

    @cached_property
    def party(self) -> Characters | None:
        if (name := self.given.get("party")) is None:
            return None
        if not isinstance(document := self.folders.saved(name), Characters):
            raise OptionError(f"{name} holds {document.KIND}, not characters. Name one that `party` saved.")
        return document

    @cached_property
    def rules(self) -> Rules:
        own, party = self.choices.layers(self.given.get("modules", ())), self.party
        if self.given.get("variant") is not None:
            return self.folders.rules(self.folders.layer("variants", self.given["variant"]), own)
        if party and party.variant != self.choices.rules.variant:
            modules = [self.folders.layer_of(party, "modules", key) for key in party.modules]
            return self.folders.rules(self.folders.layer_of(party, "variants", party.variant), modules + own)
        known = self.choices.rules.modules
        brought = (
            [self.folders.layer_of(party, "modules", key) for key in party.modules if key not in known]
            if party
            else []
        )
        kept = [] if "none" in self.given.get("modules", ()) else self.choices.modules
        return self.folders.rules(self.choices.variant, [*kept, *brought, *own])


def _words(text: str) -> list[str]:
    lines = [line.strip().removesuffix("\\") for line in text.splitlines()]
    lines = [re.sub(r"^(?:\$ +)?hackpress\b *", "", line) for line in lines if line and line[0] != "#"]
    if any(line.split()[:1] == [name.split()[0]] for line in lines[1:] for name in _commands()):
        raise OptionError("a block holds one command. Give each a block of its own.")
    # Editors curl quotes, and a backslash is part of a Windows path.
    reader = shlex.shlex(re.sub("[“”]", '"', " ".join(lines)), posix=True)
    reader.whitespace, reader.whitespace_split, reader.commenters, reader.escape = " \t\xa0", True, "", ""
    try:
        return list(reader)
    except ValueError:
        raise OptionError(
            "a quote is never closed. Put double quotes around a name with an apostrophe."
        ) from None


def read_order(text: str, choices: ZineSettings) -> BlockCommand:
    words, commands = _words(text), _commands()
    if not words:
        raise OptionError("the block is empty. Write a command in it, such as: encounter --count 2")
    length = 2 if words[0].lower() == "tables" else 1
    if (name := " ".join(words[:length]).lower()) not in commands:
        hint = "Write {2d6} or {table:name} in the prose." if name == "roll" else suggest(name, commands)
        raise OptionError(f"'{name[:60]}' is not a command that a block can hold. {hint}")
    command = commands[name]
    try:
        given = command.make_context(name, words[length:], help_option_names=[]).params
    except click.ClickException as error:
        raise OptionError(f"{name}: {error.format_message()}") from None
    key = name.split()
    for parameter in sorted(command.params, key=lambda each: (isinstance(each, click.Option), each.name)):
        value, flag = given.get(parameter.name or ""), parameter.opts[0]
        if value is None or value is False or value == () or parameter.name in _IGNORED:
            continue
        if parameter.name in _WRITING:
            raise OptionError(f"a block only yields content, so it can't take {flag}. Leave it out.")
        for each in value if isinstance(value, tuple) else (value,):
            key += [flag] * isinstance(parameter, click.Option) + [str(each)] * (each is not True)
    if "level" in given and given["level"] is None and "level" in choices.given and not given.get("party"):
        given["level"] = choices.given["level"]
    return BlockCommand(shlex.join(key), partial(_made, name, command, given, choices), name != "render")


def _made(
    name: str, command: click.Command, given: dict[str, Any], choices: ZineSettings, seed: str
) -> Document:
    folders, request = choices.folders, _BlockRequest(given, choices)
    given["seed"] = seed if given.get("seed") is None else given["seed"]
    if given.get("count") is not None:
        limits.check_range("--count", given["count"], 1, limits.PDF_COUNT)
    if given.get("table") is not None:
        given["table"] = folders.table(given["table"])
    if name == "tables show":
        return tables_document(
            map(folders.table, table_files(map(folders.table, given["names"]))), request.rules
        )
    if name == "creature":
        return extras.creatures(request.rules, given["names"], **request.pick("seed", "number", "name"))
    if name == "rules":
        return extras.reference(request.rules, brief=bool(given["brief"]))
    document = command.roll(request) if isinstance(command, RollingCommand) else folders.saved(given["file"])
    return replace(document, options=replace(document.options, **request.pick("player_map")))
