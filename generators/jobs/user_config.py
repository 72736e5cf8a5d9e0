"""A GM's standing choices: the environment, over hackpress.toml in the working folder."""

import os
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from .. import validation
from ..errors import HackpressError, Location, OptionError, Problem, check_choice
from ..kinds.options import parse_offset
from ..press.sizes import PAPERS
from ..rules.layers import read_toml
from ..words import slug

CONFIG_NAME = "hackpress.toml"
NO_MODULES = "none"  # As a module, it sets aside those of the file.
_SPELLINGS = {"modules": "with", "back-offset": "back_offset"}


class UserConfig(Struct, frozen=True, forbid_unknown_fields=True):
    variant: str | None = None
    modules: tuple[str, ...] = field(name="with", default=())
    paper: str | None = None
    back_offset: tuple[float, ...] | None = None
    templates: str | None = None
    css: str | None = None


def load_user_config(folder: Path = Path()) -> UserConfig:
    standing = _read(folder / CONFIG_NAME) if os.path.isfile(folder / CONFIG_NAME) else UserConfig()
    if paper := os.environ.get("HACKPRESS_PAPER"):
        check_choice("HACKPRESS_PAPER", slug(paper), PAPERS)
    variant = os.environ.get("HACKPRESS_VARIANT")
    paper = paper or standing.paper
    return replace(standing, variant=variant or standing.variant, paper=paper and slug(paper))


def _read(path: Path) -> UserConfig:
    file = read_toml(path)
    raw = {_SPELLINGS.get(key, key): value for key, value in file.data.items()}
    problems: list[Problem] = []
    if isinstance(raw.get("with"), str):
        raw["with"] = [raw["with"]]
    for key in raw.keys() & {"paper", "back_offset"}:
        try:
            if key == "paper":
                check_choice("it", slug(str(raw[key])), PAPERS)
            else:
                given = raw.pop(key)
                raw[key] = parse_offset(",".join(map(str, given)) if isinstance(given, list) else str(given))
        except OptionError as error:
            problems += error.details_at(Location(keys=(key,)))
    if problems := sorted(problems + validation.find_problems(raw, UserConfig), key=str):
        raise HackpressError(*map(file.placed, problems))
    standing: UserConfig = validation.convert(raw, UserConfig)
    return standing
