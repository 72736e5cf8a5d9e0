"""The user's defaults: the environment, over hackpress.toml in the working folder."""

import os
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from .. import validation
from ..errors import HackpressError, Location, OptionError, Problem, check_choice
from ..kinds.options import parse_offset
from ..model.tone import ToneChoice
from ..press.sizes import PAPERS
from ..rules.layers import read_toml
from ..words import slug

CONFIG_NAME = "hackpress.toml"
NO_MODULES = "none"  # As a module, it sets aside those of the file.
_KEY_ALIASES = {"modules": "with", "back-offset": "back_offset"}


class UserConfig(Struct, frozen=True, forbid_unknown_fields=True):
    variant: str | None = None
    modules: tuple[str, ...] = field(name="with", default=())
    tone: ToneChoice | None = None
    paper: str | None = None
    back_offset: tuple[float, ...] | None = None
    templates: str | None = None
    css: str | None = None


def load_user_config(folder: Path = Path()) -> UserConfig:
    path = folder / CONFIG_NAME
    config = _read_config(path) if os.path.isfile(path) else UserConfig()
    if paper := os.environ.get("HACKPRESS_PAPER"):
        check_choice("HACKPRESS_PAPER", slug(paper), PAPERS)
        config = replace(config, paper=paper)
    if variant := os.environ.get("HACKPRESS_VARIANT"):
        config = replace(config, variant=variant)
    if config.paper:
        config = replace(config, paper=slug(config.paper))
    return config


def _read_config(path: Path) -> UserConfig:
    file = read_toml(path)
    raw = {_KEY_ALIASES.get(key, key): value for key, value in file.data.items()}
    if isinstance(raw.get("with"), str):
        raw["with"] = [raw["with"]]
    if isinstance(raw.get("tone"), str):
        raw["tone"] = slug(raw["tone"])
    problems: list[Problem] = []
    if "paper" in raw:
        try:
            check_choice("it", slug(str(raw["paper"])), PAPERS)
        except OptionError as error:
            problems += error.details_at(Location(keys=("paper",)))
    if "back_offset" in raw:
        offset = raw.pop("back_offset")  # A bad one stays out, so that it is reported only once.
        text = ",".join(map(str, offset)) if isinstance(offset, list) else str(offset)
        try:
            raw["back_offset"] = parse_offset(text)
        except OptionError as error:
            problems += error.details_at(Location(keys=("back_offset",)))
    problems += validation.find_problems(raw, UserConfig)
    if problems:
        raise HackpressError(*map(file.placed, sorted(problems, key=str)))
    config: UserConfig = validation.convert(raw, UserConfig)
    return config
