"""A zine's blocks. Each holds a command from the registry of kinds, which yields a document and no more."""

import re
import shlex
from functools import cached_property, partial
from typing import Any

import click
from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, mention, suggest
from ..jobs.arguments import click_parameters
from ..jobs.options import PRINTING, render_options
from ..jobs.request import Request
from ..kinds import Option, all_commands, kind_of
from ..model.document import Document
from ..publish.zine_page import ZinePage
from ..publish.zine_pieces import ZinePiece, ZineSpace, fitted_pieces
from ..rules import Rules
from .rolls import BlockCommand
from .settings import ZineSettings

_RENDER = "render"


def _block_options() -> dict[str, tuple[Option, ...]]:
    """Return each block's options. A command pasted from the terminal may have those for printing too."""
    blocks = {name: (*command.options, *PRINTING) for name, command in all_commands().items()}
    return blocks | {_RENDER: render_options()}


class _BlockRequest(Request):
    """Its files are found from the zine's folder, and its game is the zine's unless it names another."""

    def __init__(self, given: dict[str, Any], choices: ZineSettings) -> None:
        super().__init__(given)
        self.choices, self.folders = choices, choices.folders

    def load(self, name: str) -> Document:
        return self.folders.saved(name)

    def find_table(self, name: str) -> str:
        return self.folders.table(name)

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
    if any(line.split()[:1] == [name.split()[0]] for line in lines[1:] for name in _block_options()):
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


def read_block(text: str, choices: ZineSettings) -> BlockCommand:
    """Parse a block's text, without rolling anything."""
    words, blocks = _words(text), _block_options()
    if not words:
        raise OptionError("the block is empty.", hint="Write a command in it, such as: encounter --count 2")
    length = 2 if any(name.startswith(f"{words[0].lower()} ") for name in blocks) else 1
    if (name := " ".join(words[:length]).lower()) not in blocks:
        hint = "Write {2d6} or {table:name} in the prose." if name == "roll" else suggest(name, blocks)
        raise OptionError(f"'{name[:60]}' is not a command that a block can hold.", hint=hint)
    options = blocks[name]
    try:
        parser = click.Command(name, params=click_parameters(options))
        given = parser.make_context(name, words[length:], help_option_names=[]).params
    except click.ClickException as error:
        raise OptionError(f"{name}: {error.format_message()}") from None
    key = _frozen_key(name, options, given)
    if "level" in given and given["level"] is None and not given.get("party"):
        given["level"] = choices.given.get("level")
    return BlockCommand(key, partial(_make, name, options, given, choices), freezes=name != _RENDER)


def _frozen_key(name: str, options: tuple[Option, ...], given: dict[str, Any]) -> str:
    """Return the command in one fixed spelling. It seeds the block, and is its key in a frozen file."""
    words = name.split()
    for option in sorted(options, key=lambda each: (not each.positional, each.name)):
        value = given[option.name]
        if value is None or value is False or value == () or option.role == "paper":
            continue
        if option.role == "output":
            cause = f"a block only yields content, so it can't take {mention(option.spelling)}."
            raise OptionError(cause, hint="Leave it out.")
        for each in value if isinstance(value, tuple) else (value,):
            if not option.positional:
                words.append(f"--{option.spelling}")
            if each is not True:
                words.append(str(each))
    return shlex.join(words)


def _make(
    name: str, options: tuple[Option, ...], given: dict[str, Any], choices: ZineSettings, seed: str
) -> Document:
    request = _BlockRequest(given, choices)
    request.given.setdefault("seed", seed)
    if "count" in request.given:
        limits.check_range(mention("count"), request.given["count"], 1, limits.PDF_COUNT)
    document = request.load(given["file"]) if name == _RENDER else request.make(all_commands()[name])
    view = request.values(option for option in options if option.role == "view")
    return replace(document, options=document.options.updated(view))


def pieces_of(document: Document, page: ZinePage | None, *, paged: bool = False) -> list[ZinePiece]:
    """Return what a zine prints for a block. There is no `page` in Markdown."""
    return fitted_pieces(kind_of(document).zine_pieces(document, ZineSpace(page, paged)), page)
