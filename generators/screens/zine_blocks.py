"""What the zine editor's buttons put in: markup, and a block for each command of the registry."""

import os
import re
import shlex
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import HackpressError, check_choice, collecting_notes, warn
from ..files import decode, is_inside
from ..kinds import Option, all_commands
from ..kinds.options import MODULES, VARIANT
from ..publish.settings import Progress
from ..rules import Rules
from ..rules.layers import built_in_ids
from ..words import upper_first
from ..zine.blocks import parse_block
from ..zine.front_matter import parse_source
from ..zine.settings import ZineSettings
from .actions import Json, action
from .files import files_for_forms
from .folder import Folder
from .forms import form_fields, read_form
from .workspace import Workspace
from .zine_files import zine_path
from .zine_pages import ServedFolders


class Markup(NamedTuple):
    """The selected text, or else `sample`, goes between `before` and `after`."""

    label: str
    before: str
    sample: str = ""
    after: str = ""
    stands_alone: bool = True  # It needs an empty line on each side.
    each_line: bool = False  # `before` opens every line.


MARKUP = (
    Markup("Chapter", "# ", "A New Chapter"),
    Markup("Heading", "## ", "A heading"),
    Markup("Bold", "**", "bold words", "**", stands_alone=False),
    Markup("Italic", "*", "slanted words", "*", stands_alone=False),
    Markup("List", "- ", "One thing\nAnother", each_line=True),
    Markup("Boxed text", "> ", "Words to read aloud.", each_line=True),
    Markup("Side note", "::: note\n", "A word to the GM.", "\n:::"),
    Markup(
        "Table", "| d4 | What happens |\n|:-:|---|\n| 1 | ", "Nothing", " |\n| 2 | Rain |\n| 3–4 | Wolves |"
    ),
    Markup("Dice", "{", "2d6", "}", stands_alone=False),
    Markup("Roll on a table", "{table:", "given-names", "}", stands_alone=False),
    Markup("Page break", "\\page"),
    Markup("Column break", "\\column"),
)


class _Block(NamedTuple):
    label: str
    about: str
    options: tuple[Option, ...]


_SAVED_ROLL = _Block(
    "Saved roll",
    "Print something that you rolled and kept, with your changes.",
    (
        Option("file", str, positional=True, required=True, reads="documents", label="Saved roll"),
        Option("indexes", int, "Print only the entry with this number.", spelled="index", repeatable=True),
    ),
)
_OTHER_LABELS = {"tables show": "Table from a file", "npc": "Person"}
_BARE_WORD = re.compile(r"[\w./:,=+-]+")


def _blocks() -> dict[str, _Block]:
    def has_effect(option: Option) -> bool:
        return option.role in ("roll", "view", "game") or option.name == "fillable"

    blocks = {
        name: _Block(
            _OTHER_LABELS.get(name, upper_first(name)),
            command.help.partition("\n")[0],
            tuple(filter(has_effect, command.options)),
        )
        for name, command in all_commands().items()
    }
    return blocks | {"render": _SAVED_ROLL}


def _block(name: str) -> _Block:
    blocks = _blocks()
    check_choice("The block", name, blocks)
    return blocks[name]


def _settings(folder: Folder, path: Path) -> ZineSettings | None:
    """Return a zine's settings, unless they have a mistake, which is listed with its pages."""
    with collecting_notes():
        try:
            source = parse_source(path, decode(folder.read(os.fspath(path)), path))
            settings = ZineSettings(source, ServedFolders(folder, path), {})
            _ = settings.rules
        except HackpressError:
            return None
    return settings


@action("zine.buttons")
def list_buttons(workspace: Workspace) -> Json:
    blocks = [{"name": name, "label": each.label, "about": each.about} for name, each in _blocks().items()]
    return {"markup": [each._asdict() for each in MARKUP], "blocks": blocks}


@action("zine.block_form")
def block_form(workspace: Workspace, file: str, name: str) -> Json:
    options = _block(name).options
    settings = _settings(workspace.folder, zine_path(workspace.folder, file))
    rules: Rules | None = settings.rules if settings else None
    fields = form_fields(options, rules, files_for_forms(workspace.folder))
    for option, field in zip(options, fields, strict=True):
        if option.reads in ("table", "tables"):  # The name of one of the game's may be typed too.
            field["control"] = "text"
        if option is VARIANT:
            variants = list(built_in_ids("variants"))
            field |= {"control": "select", "choices": variants, "help": "", "default": "the zine's"}
        elif option is MODULES:
            field |= {"choices": list(built_in_ids("modules")), "help": "Besides the zine's."}
    return {"fields": fields}


def _quoted(value: object) -> str:
    word = " ".join(str(value).split())
    if _BARE_WORD.fullmatch(word):
        return word
    return shlex.quote(word) if re.search('["“”]', word) else f'"{word}"'


def _within_reach(folder: Folder, name: str, home: Path) -> str:
    """Return what a zine calls a file of the folder. It reads only its own folder, so it may need a copy."""
    path = folder.readable(name)
    if not os.path.isfile(path):
        return name  # A table of the game's.
    if not is_inside(path, home):
        data, copy = folder.read(name, limits.MAX_SAVED_BYTES), home / path.name
        if not (copy.is_file() and folder.read(str(copy), limits.MAX_SAVED_BYTES) == data):
            copy = folder.path(folder.create(str(copy), data))
        warn(f"A zine reads only its own folder, so it prints a copy of {name}, which is {copy.as_posix()}.")
        path = copy
    relative = path.resolve().relative_to(home.resolve()).as_posix()
    return f"./{relative}" if relative.startswith("-") else relative


def _command_text(name: str, given: dict[str, Any], folder: Folder, home: Path) -> str:
    words = [name]
    for option in sorted(_block(name).options, key=lambda each: not each.positional):
        value = given.get(option.name, False)
        for each in value if isinstance(value, tuple) else (value,):
            if each is not False and not option.positional:
                words.append(f"--{option.spelling}")
            if not isinstance(each, bool):
                words.append(_quoted(_within_reach(folder, each, home) if option.reads else each))
    return " ".join(words)


def try_block(progress: Progress, folder: Folder, path: Path, text: str) -> None:
    """Roll a block once, so that what is wrong with it is said beside its field."""
    if settings := _settings(folder, path):
        with collecting_notes():
            parse_block(text, settings).make(str(settings.seed), ())


@action("zine.block")
def make_block(workspace: Workspace, file: str, name: str, values: dict[str, Any]) -> Json:
    """Return the text of a block with these options."""
    folder = workspace.folder
    path = zine_path(folder, file)
    text = _command_text(name, read_form(_block(name).options, values), folder, path.parent)
    result = {"text": f"```hackpress\n{text}\n```"}
    return workspace.background.start("zine-block", try_block, folder, path, text, finish=lambda _: result)
