"""A zine's blocks. Each holds a command from the registry of kinds, which yields a document and no more."""

import re
import shlex
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import click
from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, mention, suggest
from ..jobs.arguments import click_parameters
from ..jobs.options import PRINTING, render_options
from ..jobs.rendering import excerpt
from ..jobs.request import Request
from ..jobs.user_config import NO_MODULES
from ..kinds import KINDS, Option, all_commands, kind_of
from ..model.document import Document
from ..publish.zine_page import ZinePage
from ..publish.zine_pieces import ZinePiece, ZineSpace, fitted_pieces
from ..rules import Rules
from .folders import LayerName
from .rolls import BlockCommand
from .settings import ZineSettings

_RENDER = "render"
_PROMPT = re.compile(r"^(?:\$ +)?hackpress\b *")


def _block_options() -> dict[str, tuple[Option, ...]]:
    """Return each block's options. A command pasted from the terminal may have those for printing too."""
    blocks = {name: (*command.options, *PRINTING) for name, command in all_commands().items()}
    return blocks | {_RENDER: render_options()}


class _BlockRequest(Request):
    """Its files are found from the zine's folder, and its game is the zine's unless it names another."""

    def __init__(self, given: dict[str, Any], settings: ZineSettings) -> None:
        super().__init__(given)
        self._settings = settings
        self._folders = settings.folders

    def load(self, name: str) -> Document:
        return self._folders.load_document(name)

    def find_table(self, name: str) -> str:
        return self._folders.find_table(name)

    @property
    def standing_tone(self) -> str | None:
        return self._settings.tone

    @cached_property
    def rules(self) -> Rules:
        settings, folders = self._settings, self._folders
        module_names = self.given.get("modules", ())
        block_modules = settings.find_modules(module_names)
        party = self.party
        if self.given.get("variant") is not None:
            return folders.load_rules(folders.find_layer("variants", self.given["variant"]), block_modules)
        if party and party.variant != settings.rules.variant:
            modules = [folders.find_saved_layer(party, "modules", key) for key in party.modules]
            variant = folders.find_saved_layer(party, "variants", party.variant)
            return folders.load_rules(variant, modules + block_modules)
        in_force = settings.rules.modules
        party_modules: list[LayerName] = []
        if party:
            missing = [key for key in party.modules if key not in in_force]
            party_modules = [folders.find_saved_layer(party, "modules", key) for key in missing]
        zine_modules = [] if NO_MODULES in module_names else settings.modules
        return folders.load_rules(settings.variant, [*zine_modules, *party_modules, *block_modules])


def _split_words(text: str) -> list[str]:
    """Return the words of a block's command, much as a shell would split them."""
    lines = [line.strip().removesuffix("\\") for line in text.splitlines()]
    lines = [_PROMPT.sub("", line) for line in lines if line and not line.startswith("#")]
    command_words = {name.split()[0] for name in _block_options()}
    if any(command_words.intersection(line.split()[:1]) for line in lines[1:]):
        raise OptionError("a block holds one command.", hint="Give each a block of its own.")
    lexer = shlex.shlex(re.sub("[“”]", '"', " ".join(lines)), posix=True)  # Editors curl quotes.
    lexer.whitespace = " \t\N{NO-BREAK SPACE}"
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""  # A backslash is part of a Windows path.
    try:
        return list(lexer)
    except ValueError:
        hint = "Put double quotes around a name with an apostrophe."
        raise OptionError("a quote is never closed.", hint=hint) from None


def parse_block(text: str, settings: ZineSettings) -> BlockCommand:
    """Parse a block's text, without rolling anything."""
    words = _split_words(text)
    if not words:
        raise OptionError("the block is empty.", hint="Write a command in it, such as: encounter --count 2")
    blocks = _block_options()
    name_length = 2 if any(name.startswith(f"{words[0].lower()} ") for name in blocks) else 1
    name = " ".join(words[:name_length]).lower()
    if name not in blocks:
        hint = "Write {2d6} or {table:name} in the prose." if name == "roll" else suggest(name, blocks)
        raise OptionError(f"'{name[:60]}' is not a command that a block can hold.", hint=hint)
    options = blocks[name]
    try:
        parser = click.Command(name, params=click_parameters(options))
        given = parser.make_context(name, words[name_length:], help_option_names=[]).params
    except click.ClickException as error:
        raise OptionError(f"{name}: {error.format_message()}") from None
    key = _frozen_key(name, options, given)
    if "level" in given and given["level"] is None and not given.get("party"):
        given["level"] = settings.options.get("level")
    make = partial(_make_document, name, options, given, settings)
    yields = any(kind.yields and command.name == name for kind in KINDS.values() for command in kind.commands)
    return BlockCommand(key, make, name != _RENDER, bool(given.get("fillable")), yields)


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


def _make_document(
    name: str,
    options: tuple[Option, ...],
    given: dict[str, Any],
    settings: ZineSettings,
    seed: str,
    earlier: Sequence[Document],
) -> Document:
    request = _BlockRequest(given, settings)
    request.given.setdefault("seed", seed)
    if "count" in request.given:
        limits.check_range(mention("count"), request.given["count"], 1, limits.MAX_PDF_COUNT)
    document = (
        excerpt(request.load(given["file"]), given["indexes"])
        if name == _RENDER
        else request.make(all_commands()[name])
    )
    may_yield = kind_of(document).yields and name != _RENDER and given.get("seed") is None
    if may_yield and (others := kind_of(document).yield_to(document, earlier, request.rules)):
        request.given |= others
        document = request.make(all_commands()[name])
    view = request.values(option for option in options if option.role == "view")
    return replace(document, options=document.options.updated(view))


def pieces_of(
    document: Document, page: ZinePage | None, *, paged: bool = False, form: str = ""
) -> list[ZinePiece]:
    """Return what a zine prints for a block. There is no `page` in Markdown."""
    kind = kind_of(document)
    return fitted_pieces(kind.zine_pieces(kind.for_printing(document), ZineSpace(page, paged, form)), page)
