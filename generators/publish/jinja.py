"""Templates: the user's first, then ours. They get plain data, in a sandbox."""

import io
import re
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import BaseLoader, BytecodeCache, Environment, StrictUndefined, TemplateError, TemplateNotFound
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from .. import disk_cache, validation
from ..errors import HackpressError, Location, OptionError, mention
from ..files import is_inside, read_text
from .art import drawing_html, drawing_letter, icon_html, no_picture
from .assets import inlined_css
from .html_assets import inline_assets
from .marking import data_with_marks, mark_attributes, marked_html, marked_lines, with_figures

BUILT_IN_TEMPLATES = Path(str(files("hackpress.templates")))
_BUILT_IN_PREFIX = "hackpress/"
_READY_CSS = "hackpress-ready-css-\ue000 "
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~#$^]|(?<==)=|(?<=%)%|^[-+=](?=[-+=\s]|$)|(?<=\d)[.)](?=\s|$)")
_DICT_ATTRIBUTES = frozenset(dir(dict))
_LETTERS_TIDIED_AT_ONCE = 100_000
_LIST_NUMBER = re.compile(r"\d{1,9}[.)]")


class _Loader(BaseLoader):
    """`hackpress/NAME` is always ours, so that a user's template can extend the one that it replaces."""

    def __init__(self, user_folder: Path | None) -> None:
        self.user_folder = user_folder

    def find(self, name: str) -> Path:
        folders = [BUILT_IN_TEMPLATES]
        if self.user_folder and not name.startswith(_BUILT_IN_PREFIX):
            folders.insert(0, self.user_folder)
        for folder in folders:
            path = folder / name.removeprefix(_BUILT_IN_PREFIX)
            if is_inside(path, folder) and path.is_file():
                return path
        raise TemplateNotFound(name, f"there is no template '{name}' inside {folders[0]}")

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        path = self.find(template)
        modified = path.stat().st_mtime_ns

        def is_up_to_date() -> bool:
            if not self.user_folder:
                return True
            # The user may have added or removed a template of this name since.
            return self.find(template) == path and path.stat().st_mtime_ns == modified

        return _read_template(path), str(path), is_up_to_date


class _CompiledTemplates(BytecodeCache):
    """Keeps our own templates from run to run. Jinja checks that each is still what was compiled."""

    def __init__(self) -> None:
        # The code also depends on the settings and filters in this file.
        self._compiler = f"{jinja2.__version__} {Path(__file__).stat().st_mtime_ns}"

    def load_bytecode(self, bucket: Bucket) -> None:
        if kept := disk_cache.read(bucket.key, self._compiler):
            bucket.bytecode_from_string(kept)

    def dump_bytecode(self, bucket: Bucket) -> None:
        disk_cache.write(bucket.key, self._compiler, bucket.bytecode_to_string())


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Look a key up at once. Jinja would first try it as an attribute, and failing is slow."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _read_template(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.is_relative_to(BUILT_IN_TEMPLATES) else read_text(path)


@lru_cache(maxsize=4096)  # Characters share most of their words.
def escape_markdown(text: str) -> str:
    """Return text escaped so that it stays text, in a paragraph or in a table's cell."""
    text = " ".join(text.split())
    number = _LIST_NUMBER.match(text)

    def escape(match: re.Match[str]) -> str:
        ends_list_number = number and number.end() == match.end()
        is_harmless = match[0] in ".)" and not ends_list_number
        return match[0] if is_harmless else f"\\{match[0]}"

    return _MARKDOWN_SYNTAX.sub(escape, text)


def _escape_strings(value: Any) -> Any:
    if isinstance(value, str):
        return ", ".join(map(escape_markdown, value.split("\n"))) if value else value
    if isinstance(value, dict):
        return {key: _escape_strings(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_escape_strings(each) for each in value]
    return value


def _markdown_data(value: Any) -> Any:
    """Return a value as plain data with its strings escaped. An iterator stays lazy."""
    if isinstance(value, Iterator):
        return map(_markdown_data, value)
    return _escape_strings(validation.to_builtins(value))


def _tidied(parts: Iterable[str]) -> bytes:
    """Return Markdown without spaces at the ends of lines or runs of blank lines. It is never held twice."""
    file, waiting, size = io.BytesIO(), [], 0

    def write(text: str) -> None:
        text = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text))
        file.write((text if file.tell() else text.lstrip()).encode())

    for part in parts:
        waiting.append(part)
        size += len(part)
        if size > _LETTERS_TIDIED_AT_ONCE:
            text = "".join(waiting)
            write(solid := text.rstrip())
            waiting, size = [text[len(solid) :]], 0
    write("".join(waiting).rstrip())
    file.write(b"\n")
    return file.getvalue()


def _format_mm(number: float) -> str:
    return f"{round(number, 2):g}mm"


class Templates:
    """Our templates and style sheets, and those in a user's folder that replace them."""

    def __init__(self, user_folder: Path | None, *, art: bool = True) -> None:
        if user_folder and not user_folder.is_dir():
            raise OptionError(f"{mention('templates')} {user_folder}: there is no such folder.")
        self.user_folder = user_folder
        self.loader = _Loader(user_folder)
        self.environment = _Sandbox(
            loader=self.loader,
            bytecode_cache=None if user_folder else _CompiledTemplates(),
            autoescape=lambda name: not (name or "").endswith(".md.j2"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.filters.update(
            mm=_format_mm, marked=marked_html, marked_lines=marked_lines, mark_attributes=mark_attributes
        )
        self.environment.filters["figures"] = with_figures
        self.environment.filters["drawing_letter"] = drawing_letter
        self.environment.globals.update(
            art=art, icon=icon_html if art else no_picture, drawing=drawing_html if art else no_picture
        )

    def version(self) -> list[tuple[str, int, int]]:
        """Return what changes whenever one of the user's files does. It is empty if there is no folder."""
        if not self.user_folder:
            return []
        stamps = [("", 0, 0)]
        for path in sorted(self.user_folder.rglob("*")):
            with suppress(OSError):  # A broken link, or a file that an editor has just replaced.
                status = path.stat()
                stamps.append((ascii(str(path)), status.st_mtime_ns, status.st_size))
        return stamps

    def html(self, name: str, **data: Any) -> str:
        plain = {key: validation.to_builtins(value) for key, value in data.items()}
        return self._inline_assets(self._render(name, plain))

    def marked_html(self, name: str, **data: Any) -> str:
        """Render as `html` does, but with the marks within text, which only a browser has a use for."""
        return self._inline_assets(self._render(name, data_with_marks(data)))

    def _inline_assets(self, markup: str) -> str:
        return inline_assets(markup, self.user_folder) if self.user_folder else markup

    def page(self, title: str, body: str, css: str = "") -> str:
        """Return a whole HTML document around markup and CSS that are ready."""
        data = {"title": title, "body": Markup(body), "css": Markup(css)}
        markup = self._render("document.html.j2", data)
        if not (css and self.user_folder):
            return self._inline_assets(markup)
        # The CSS holds whole fonts, which are slow to parse again.
        return self._inline_assets(markup.replace(css, _READY_CSS)).replace(_READY_CSS, css)

    def markdown(self, name: str, **data: Any) -> str:
        """Render a Markdown template. Every string that the template gets is escaped already."""
        return self.markdown_file(name, **data).decode()

    def markdown_file(self, name: str, **data: Any) -> bytes:
        """Render as `markdown` does, in UTF-8, which takes half the memory."""
        escaped = {key: _markdown_data(value) for key, value in data.items()}
        with self._errors_located():
            return _tidied(self.environment.get_template(name).generate(escaped))

    def css(self, *names: str) -> str:
        paths = [self.loader.find(name) for name in names]
        return "\n".join(
            _read_template(path)
            if path.is_relative_to(BUILT_IN_TEMPLATES)
            else inlined_css(path, self.user_folder)
            for path in paths
        )

    def _render(self, name: str, data: dict[str, Any]) -> str:
        with self._errors_located():
            return self.environment.get_template(name).render(data)

    @contextmanager
    def _errors_located(self) -> Iterator[None]:
        try:
            yield
        except HackpressError:
            raise
        except Exception as error:
            if not self.user_folder:
                raise
            message = error.message if isinstance(error, TemplateError) else error
            hint = "The data that templates get is in docs/templates.md."
            location = _template_location(error) or self.user_folder
            raise HackpressError(f"{message}.", hint=hint, at=location) from None


def _template_location(error: Exception) -> Location | None:
    """Return the line of the innermost template that an error passed through."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename.endswith(".j2"):
            return Location(frame.filename, frame.lineno)
    return None


_cached_templates = cache(Templates)


def templates_in(user_folder: Path | None, *, art: bool = True) -> Templates:
    """Return the templates. Without `art`, their `icon` and `drawing` give nothing."""
    return _cached_templates(user_folder, art=art)
