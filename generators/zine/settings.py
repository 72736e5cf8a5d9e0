"""A zine's settings: options over front matter, over the environment, over hackpress.toml."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import get_args

from msgspec.structs import asdict

from ..errors import HackpressError, Location, OptionError, check_choice, mention, warn
from ..files import PathName
from ..jobs.imposing import FOLDS, check_sheet_options
from ..jobs.user_config import CONFIG_NAME, NO_MODULES, load_user_config
from ..press.sizes import check_bleed, check_creep
from ..publish.settings import CustomLook, paper_size
from ..publish.zine_page import ZinePage, zine_page
from ..rolling.seeds import resolve_seed
from ..rules import DEFAULT_VARIANT, Rules
from ..rules.layers import find_layer
from ..words import slug
from .folders import LayerName, ZineFolders
from .front_matter import ZineSource
from .language import Language, load_language
from .options import SizeName, ZineOptions, ZineTheme
from .own_fonts import ZineFonts

# A constant, since a seed made of the title or the file's name would change with them.
_DEFAULT_SEED = "first-printing"


@contextlib.contextmanager
def _errors_at(location: Location) -> Iterator[None]:
    """Report whatever goes wrong within as the fault of this place in a file."""
    try:
        yield
    except HackpressError as error:
        raise HackpressError(*error.details_at(location)) from None


def _find_user_layer(kind: str, name: PathName) -> LayerName:
    """Return a variant or module that the user named. Unlike one that the zine names, it may be anywhere."""
    layer = find_layer(kind, name)
    return layer.folder.absolute() if layer.own else layer.id


def folders_for(path: Path, options: ZineOptions) -> ZineFolders:
    """Return the folders that a zine may read: its own, and those that the options name."""
    allowed = options.get("allow", ())
    for name in allowed:
        if not os.path.isdir(name):
            raise OptionError(f"{mention('allow')} {name}: there is no such folder.")
    names = [options.get("variant"), *options.get("modules", ()), options.get("templates")]
    named_folders = [Path(name) for name in (*names, *allowed) if name and os.path.isdir(name)]
    folders = ZineFolders(path.parent, named_folders)
    used = (path, *names, options.get("css"), options.get("cover"))
    folders.used_paths.update(Path(name).resolve() for name in used if name)
    return folders


class ZineSettings:
    def __init__(self, source: ZineSource, folders: ZineFolders, options: ZineOptions) -> None:
        self.source = source
        self.folders = folders
        self.options = options
        self._user_config = load_user_config(folders.find_path(CONFIG_NAME).parent)
        if os.path.isfile(CONFIG_NAME) and Path().resolve() != folders.home.resolve():
            warn(
                f"A zine builds the same from any folder, "
                f"so only a {CONFIG_NAME} beside {source.path} counts."
            )
        self.seed = resolve_seed(options.get("seed", source.front_matter.seed or _DEFAULT_SEED))
        self.theme = options.get("theme", source.front_matter.theme)
        self.paper = paper_size(options.get("paper", self._user_config.paper))
        self.impose = options.get("impose")
        self.art = not options.get("no_art")
        self.bleed = options.get("bleed", source.front_matter.bleed)
        self.creep = options.get("creep", source.front_matter.creep)
        self.marks = not options.get("no_marks", not source.front_matter.marks)
        self.size = options.get("size", self._default_size())
        check_choice(mention("theme"), self.theme, get_args(ZineTheme))
        check_choice(mention("size"), self.size, get_args(SizeName))
        if self.impose:
            check_choice(mention("impose"), self.impose, FOLDS)
        with _errors_at(source.locate_key("bleed")):
            check_bleed(source.front_matter.bleed)
        with _errors_at(source.locate_key("creep")):
            check_creep(source.front_matter.creep)
        check_bleed(self.bleed)
        check_sheet_options(options)
        self.page = self._plan_page()

    def _default_size(self) -> SizeName:
        if self.impose == "mini":
            return "mini"
        if self.source.front_matter.size:
            return self.source.front_matter.size
        return "a5" if self.paper == paper_size("a4") else "half-letter"

    def _plan_page(self) -> ZinePage:
        page_with = partial(zine_page, self.size, self.paper, trimmed=self.bleed > 0)
        if "columns" in self.options:
            return page_with(self.options["columns"])
        front_matter = self.source.front_matter
        # Columns that were meant for another size don't count.
        if not front_matter.columns or front_matter.size not in (None, self.size):
            return page_with(None)
        with _errors_at(self.source.locate_key("columns")):
            return page_with(int(front_matter.columns))

    @property
    def has_room_for_art(self) -> bool:
        """A mini-zine has none unless its author says so, since a ninth page is an error."""
        return "mini" not in (self.size, self.impose)

    def _wants(self, choice: bool | None) -> bool:
        return self.art and (self.has_room_for_art if choice is None else choice)

    @property
    def has_drop_caps(self) -> bool:
        return self._wants(self.source.front_matter.drop_caps) and self.language.direction == "ltr"

    @property
    def has_ornaments(self) -> bool:
        return self._wants(self.source.front_matter.ornaments)

    @cached_property
    def language(self) -> Language:
        at = self.source.locate_key("language")
        return load_language(self.source.front_matter.language, self.look.templates, at)

    @cached_property
    def fonts(self) -> ZineFonts:
        with _errors_at(self.source.locate_key("fonts")):
            return ZineFonts(asdict(self.source.front_matter.fonts), self.folders)

    @property
    def look(self) -> CustomLook:
        return CustomLook(
            self._look_path(self.options.get("templates"), self._user_config.templates),
            self._look_path(self.options.get("css"), self._user_config.css),
        )

    def _look_path(self, from_option: PathName | None, from_config: str | None) -> Path | None:
        if from_option:
            return Path(from_option)
        if not from_config:
            return None
        with _errors_at(Location(self.folders.home / CONFIG_NAME)):
            return self.folders.find_path(from_config)

    @property
    def _variant_name(self) -> str:
        """The variant as it was written, whether or not its folder is there."""
        name = self.options.get("variant") or self.source.front_matter.variant or self._user_config.variant
        return os.fspath(name or DEFAULT_VARIANT)

    @cached_property
    def _module_names(self) -> list[str]:
        """The modules as they were written, whether or not their folders are there."""
        names = self.options.get("modules") or self.source.front_matter.modules
        if names is None:
            names = self._user_config.modules
        return [os.fspath(name) for name in names if name != NO_MODULES]

    @property
    def variant_id(self) -> str:
        """The name of the variant's folder, whether or not it is there."""
        return (self.folders.home / self._variant_name).resolve().name

    @property
    def game_ids(self) -> list[str]:
        """The id of the variant, and then those of the modules in alphabetical order."""
        names = (self._variant_name, *self._module_names)
        variant, *modules = (slug((self.folders.home / name).resolve().name) for name in names)
        return [variant, *sorted(set(modules))]

    @cached_property
    def variant(self) -> LayerName:
        from_environment = not self.source.front_matter.variant and os.environ.get("HACKPRESS_VARIANT")
        if "variant" in self.options or from_environment:
            variant = _find_user_layer("variants", self._variant_name)
            if isinstance(variant, Path):
                self.folders.allowed.append(variant)
            return variant
        with _errors_at(self.source.locate_key("variant")):
            return self.folders.find_layer("variants", self._variant_name)

    @cached_property
    def modules(self) -> list[LayerName]:
        if self.options.get("modules"):
            return [_find_user_layer("modules", name) for name in self._module_names]
        with _errors_at(self.source.locate_key("with")):
            return self.find_modules(self._module_names)

    def find_modules(self, names: Iterable[str]) -> list[LayerName]:
        """Return the modules that the zine or one of its blocks names."""
        return [self.folders.find_layer("modules", name) for name in names if name != NO_MODULES]

    @property
    def tone(self) -> str | None:
        """The tone of the blocks that name none, if it is not the variant's."""
        return self.options.get("tone") or self.source.front_matter.tone or self._user_config.tone

    @cached_property
    def rules(self) -> Rules:
        variant, modules = self.variant, self.modules
        if self.options.get("modules") or not {"with", "variant"} & self.source.key_lines.keys():
            return self.folders.load_rules(variant, modules)
        with _errors_at(self.source.locate_key("with" if self.source.front_matter.modules else "variant")):
            return self.folders.load_rules(variant, modules)
