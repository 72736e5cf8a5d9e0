"""What one command line asks for, over the GM's standing choices."""

from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from ..errors import OptionError
from ..jobs.document_rules import rules_of
from ..jobs.documents import load_party
from ..jobs.user_config import CONFIG_NAME, UserConfig, load_user_config, offset_of
from ..model.document import Characters, Document, Options
from ..publish.render import laid_out
from ..publish.settings import CustomLook
from ..rules import DEFAULT_VARIANT, Rules, load_rules

D = TypeVar("D", bound=Document)

# `--with none` sets aside the modules of hackpress.toml.
_NO_MODULES = "none"


class Request:
    def __init__(self, given: dict[str, Any]) -> None:
        self.given = given

    def pick(self, *names: str) -> dict[str, Any]:
        """Those of these options that were given, to be passed on."""
        return {name: self.given[name] for name in names if self.given.get(name) not in (None, ())}

    @cached_property
    def standing(self) -> UserConfig:
        return load_user_config()

    @cached_property
    def party(self) -> Characters | None:
        return load_party(self.given["party"]) if self.given.get("party") is not None else None

    @property
    def modules(self) -> list[str]:
        return [name for name in self.given.get("modules", ()) if name != _NO_MODULES]

    @cached_property
    def rules(self) -> Rules:
        if self.party:
            return self.rules_of(self.party, self.given["party"])
        variant = next(
            each
            for each in (self.given.get("variant"), self.standing.variant, DEFAULT_VARIANT)
            if each is not None
        )
        if self.given.get("modules") or not self.standing.modules:
            return load_rules(variant, self.modules)
        try:
            return load_rules(variant, self.standing.modules)
        except OptionError as error:
            raise OptionError(
                f"{error} The modules come from {CONFIG_NAME}; --with {_NO_MODULES} leaves them out."
            ) from None

    def rules_of(self, document: Document, path: str) -> Rules:
        near = Path(path).resolve().parent
        return rules_of(document, near=near, variant=self.given.get("variant"), modules=self.modules)

    def same_rules(self, document: Document, path: str) -> Rules:
        """For changing a file: --variant and --with may say where a folder went, but not change the game."""
        rules = self.rules_of(document, path)
        moved = document.variant in document.folders and rules.variant in rules.folders
        changed = (set(rules.modules) ^ set(document.modules)) - rules.folders.keys()
        if (rules.variant != document.variant and not moved) or changed:
            game = " with ".join((document.variant, *document.modules))
            raise OptionError(f"{path} was rolled for {game}, and stays so. Leave out --variant and --with.")
        return rules

    @property
    def look(self) -> CustomLook:
        paths = (self.given.get(name) or getattr(self.standing, name) for name in CustomLook._fields)
        return CustomLook(*(Path(path) if path else None for path in paths))

    @property
    def layout(self) -> Options:
        given = self.pick(*Options.LAYOUT)
        if "back_offset" in given:
            given["back_offset"] = offset_of(given["back_offset"])
        return Options(**given)

    def saved_form(self, document: D) -> D:
        """With this command's layout. The paper is kept in the file, and the printer's own offset is not."""
        document = laid_out(document, self.layout)
        return replace(
            document, options=replace(document.options, paper=document.options.paper or self.standing.paper)
        )

    def for_this_printer(self, options: Options) -> Options:
        return replace(
            options,
            paper=options.paper or self.standing.paper,
            back_offset=options.back_offset or self.standing.back_offset,
        )
