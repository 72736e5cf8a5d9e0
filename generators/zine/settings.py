"""Every choice settled: options over front matter, over the environment, over hackpress.toml."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import get_args

from ..errors import HackpressError, Location, OptionError, check_choice, warn
from ..jobs.imposing import FOLDS, check_sheet_options
from ..jobs.user_config import CONFIG_NAME, NO_MODULES, load_user_config
from ..press.sizes import check_bleed
from ..publish.settings import CustomLook, paper_size
from ..publish.zine_page import zine_page
from ..rolling.seeds import resolve_seed
from ..rules import DEFAULT_VARIANT, Rules
from ..rules.layers import find_layer
from ..words import slug
from .folders import LayerName, ZineFolders
from .front_matter import ZineSource
from .options import PathName, SizeName, ZineOptions, ZineTheme

# A constant, since a seed made of the title or the file's name would change with them.
_DEFAULT_SEED = "first-printing"


@contextlib.contextmanager
def located(where: Location) -> Iterator[None]:
    """Whatever goes wrong within is the fault of this place in a file."""
    try:
        yield
    except HackpressError as error:
        raise HackpressError(*error.details_at(where)) from None


def _by_user(kind: str, name: PathName) -> LayerName:
    layer = find_layer(kind, name)
    return layer.folder.absolute() if layer.own else layer.id


def folders_for(path: Path, given: ZineOptions) -> ZineFolders:
    """The zine's folder, and those on the command line."""
    names = [given.get("variant"), *given.get("modules", ()), given.get("templates")]
    for name in given.get("allow", ()):
        if not os.path.isdir(name):
            raise OptionError(f"--allow {name}: there is no such folder.")
    named = [Path(name) for name in (*names, *given.get("allow", ())) if name and os.path.isdir(name)]
    folders = ZineFolders(path.parent, named)
    folders.read |= {
        Path(each).resolve() for each in (path, *names, given.get("css"), given.get("cover")) if each
    }
    return folders


class ZineSettings:
    def __init__(self, source: ZineSource, folders: ZineFolders, given: ZineOptions) -> None:
        front = source.front
        self.source, self.folders, self.given = source, folders, given
        self.standing = load_user_config(folders.path(CONFIG_NAME).parent)
        if os.path.isfile(CONFIG_NAME) and Path().resolve() != folders.home.resolve():
            warn(
                f"A zine builds the same from any folder, "
                f"so only a {CONFIG_NAME} beside {source.path} counts."
            )
        self.seed = resolve_seed(given.get("seed", front.seed or _DEFAULT_SEED))
        self.theme = given.get("theme", front.theme)
        self.paper = paper_size(given.get("paper", self.standing.paper))
        self.impose, self.bleed = given.get("impose"), given.get("bleed", 0)
        usual = "a5" if self.paper == paper_size("a4") else "half-letter"
        self.size = given.get("size", "mini" if self.impose == "mini" else front.size or usual)
        check_choice("--theme", self.theme, get_args(ZineTheme))
        check_choice("--size", self.size, get_args(SizeName))
        check_choice("--impose", self.impose or "mini", FOLDS)
        check_bleed(self.bleed)
        check_sheet_options(given)
        if "columns" in given:
            self.page = zine_page(self.size, self.paper, given["columns"])
        elif self.size != (front.size or self.size) or not front.columns:
            self.page = zine_page(self.size, self.paper, None)  # The columns were meant for another size.
        else:
            with located(source.at_key("columns")):
                self.page = zine_page(self.size, self.paper, int(front.columns))

    @property
    def look(self) -> CustomLook:
        def path(given: PathName | None, standing: str | None) -> Path | None:
            with located(Location(self.folders.home / CONFIG_NAME)):
                return Path(given) if given else self.folders.path(standing) if standing else None

        return CustomLook(
            path(self.given.get("templates"), self.standing.templates),
            path(self.given.get("css"), self.standing.css),
        )

    @cached_property
    def game_names(self) -> tuple[str, list[str]]:
        """The variant and the modules as they were written, whether or not their folders are there."""
        front = self.source.front
        variant = self.given.get("variant") or front.variant or self.standing.variant or DEFAULT_VARIANT
        modules = self.given.get("modules") or (
            self.standing.modules if front.modules is None else front.modules
        )
        return os.fspath(variant), [os.fspath(name) for name in modules if name != NO_MODULES]

    @property
    def game_ids(self) -> list[str]:
        variant, modules = self.game_names
        ids = [slug((self.folders.home / name).resolve().name) for name in (variant, *modules)]
        return [ids[0], *sorted(set(ids[1:]))]

    @cached_property
    def variant(self) -> LayerName:
        name = self.game_names[0]
        if "variant" in self.given or (not self.source.front.variant and os.environ.get("HACKPRESS_VARIANT")):
            named = _by_user("variants", name)
            self.folders.allowed += [named] if isinstance(named, Path) else []
            return named
        with located(self.source.at_key("variant")):
            return self.folders.layer("variants", name)

    @cached_property
    def modules(self) -> list[LayerName]:
        if self.given.get("modules"):
            return [_by_user("modules", name) for name in self.game_names[1]]
        with located(self.source.at_key("with")):
            return self.layers(self.game_names[1])

    def layers(self, names: Iterable[str]) -> list[LayerName]:
        return [self.folders.layer("modules", name) for name in names if name != NO_MODULES]

    @cached_property
    def rules(self) -> Rules:
        variant, modules = self.variant, self.modules
        if self.given.get("modules") or not {"with", "variant"} & self.source.lines.keys():
            return self.folders.rules(variant, modules)
        with located(self.source.at_key("with" if self.source.front.modules else "variant")):
            return self.folders.rules(variant, modules)
