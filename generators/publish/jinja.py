"""Templates: the user's first, then ours. They get plain data, in a sandbox."""

import re
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateError, TemplateNotFound
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from .. import validation
from ..errors import HackpressError, OptionError
from ..files import is_inside, read_text
from .assets import inlined_css, with_images

BUILT_IN_TEMPLATES = Path(str(files("hackpress.templates")))
_BUILT_IN = "hackpress/"
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~#$^]|(?<==)=|(?<=%)%|^[-+=](?=[-+=\s]|$)|(?<=\d)[.)](?=\s|$)")
_LIST_NUMBER = re.compile(r"\d{1,9}[.)]")


class _Loader(BaseLoader):
    """`hackpress/NAME` is always ours, so that a user's template can extend the one that it replaces."""

    def __init__(self, own: Path | None) -> None:
        self.own = own

    def path(self, name: str) -> Path:
        folders = (
            [BUILT_IN_TEMPLATES]
            if name.startswith(_BUILT_IN) or not self.own
            else [self.own, BUILT_IN_TEMPLATES]
        )
        for folder in folders:
            path = folder / name.removeprefix(_BUILT_IN)
            if is_inside(path, folder) and path.is_file():
                return path
        raise TemplateNotFound(name, f"there is no template '{name}' inside {folders[0]}")

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        path = self.path(template)
        changed = path.stat().st_mtime_ns
        return (
            _read(path),
            str(path),
            lambda: path.is_relative_to(BUILT_IN_TEMPLATES) or path.stat().st_mtime_ns == changed,
        )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.is_relative_to(BUILT_IN_TEMPLATES) else read_text(path)


def escape_markdown(text: str) -> str:
    """Text that stays text, in a paragraph or in a table's cell."""
    text = " ".join(text.split())
    number = _LIST_NUMBER.match(text)

    def escaped(found: re.Match[str]) -> str:
        harmless = found[0] in ".)" and not (number and number.end() == found.end())
        return found[0] if harmless else f"\\{found[0]}"

    return _SPECIAL.sub(escaped, text)


def _escaped(value: Any) -> Any:
    if isinstance(value, str):
        return ", ".join(map(escape_markdown, value.split("\n"))) if value else value
    if isinstance(value, dict):
        return {key: _escaped(each) for key, each in value.items()}
    return [_escaped(each) for each in value] if isinstance(value, list | tuple) else value


def _mm(number: float) -> str:
    return f"{round(number, 2):g}mm"


class Templates:
    def __init__(self, own: Path | None) -> None:
        if own and not own.is_dir():
            raise OptionError(f"--templates {own}: there is no such folder.")
        self.own = own
        self.loader = _Loader(own)
        self.environment = ImmutableSandboxedEnvironment(
            loader=self.loader,
            autoescape=lambda name: not (name or "").endswith(".md.j2"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.filters["mm"] = _mm

    def html(self, name: str, **data: Any) -> str:
        return self._with_images(
            self._render(name, {key: validation.to_builtins(value) for key, value in data.items()})
        )

    def _with_images(self, markup: str) -> str:
        return with_images(markup, self.own) if self.own else markup

    def page(self, title: str, body: str, css: str = "") -> str:
        """A whole HTML document around markup and CSS that are ready."""
        data = {"title": title, "body": Markup(body), "css": Markup(css)}
        return self._with_images(self._render("document.html.j2", data))

    def markdown(self, name: str, **data: Any) -> str:
        """Every string that the template gets is escaped already."""

        def ready(value: Any) -> Any:
            return (
                map(ready, value) if isinstance(value, Iterator) else _escaped(validation.to_builtins(value))
            )

        text = self._render(name, {key: ready(value) for key, value in data.items()})
        return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).strip() + "\n"

    def css(self, *names: str) -> str:
        paths = [self.loader.path(name) for name in names]
        return "\n".join(
            _read(path) if path.is_relative_to(BUILT_IN_TEMPLATES) else inlined_css(path, self.own)
            for path in paths
        )

    def _render(self, name: str, data: dict[str, Any]) -> str:
        try:
            return self.environment.get_template(name).render(data)
        except HackpressError:
            raise
        except Exception as error:
            if not self.own:
                raise
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")
            ]
            where = f"{frames[-1].filename}: line {frames[-1].lineno}" if frames else str(self.own)
            cause = error.message if isinstance(error, TemplateError) else error
            raise HackpressError(
                f"{where}: {cause}. The data that templates get is in docs/templates.md."
            ) from None


templates_in = cache(Templates)
