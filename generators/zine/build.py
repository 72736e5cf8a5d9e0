"""From a source file to a zine in any format."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Unpack

from ..errors import HackpressError, OptionError, mention, warn
from ..files import PathName, decode, read_bytes, write_atomically
from ..jobs.imposing import impose_pdf
from ..jobs.output import check_replaceable, format_of, write_pictures_beside
from ..press.sizes import Size, mini_page_size
from ..publish.settings import Progress
from .folders import ZineFolders
from .front_matter import parse_source
from .manuscript import Manuscript
from .markdown import ZineMarkdown, write_markdown
from .options import ZINE_KEYWORDS, ZineOptions
from .renderer import render_screen_html
from .settings import ZineSettings, folders_for

_MIN_SCALE = 0.985  # Pages that shrink more than this on the sheet get a note.
_BINARY_SIGNATURES = (b"%PDF-", b"PK\3\4")


class Zine:
    """A zine that is read and rolled once, and then made in as many formats as are asked for."""

    def __init__(self, path: Path, options: ZineOptions, folders: ZineFolders | None = None) -> None:
        source = parse_source(path, _read_markdown(path))
        self.settings = ZineSettings(source, folders or folders_for(path, options), options)
        self.manuscript = Manuscript(self.settings)

    @property
    def sources(self) -> tuple[Path, ...]:
        return tuple(self.settings.folders.used_paths)

    @cached_property
    def _markdown(self) -> ZineMarkdown:
        return write_markdown(self.manuscript)

    def pictures(self) -> dict[str, bytes]:
        """Return the files that the Markdown links to, by name."""
        return self._markdown.pictures

    def make(self, file_format: str, progress: Progress | None = None) -> bytes:
        if file_format == "md":
            return self._markdown.text.encode()
        if file_format == "html":
            return render_screen_html(self.manuscript).encode()
        if file_format == "pdf":
            return self._make_pdf(progress)
        hint = f"{mention('freeze')} saves its rolls as JSON."
        raise OptionError(f"A zine comes as pdf, html or md, not as {file_format}.", hint=hint)

    def _make_pdf(self, progress: Progress | None) -> bytes:
        from ..press.marks import add_crop_marks  # noqa: PLC0415 (pikepdf)
        from .merge_pdf import bound_on_the_right  # noqa: PLC0415 (pikepdf)
        from .typeset import typeset_pdf  # noqa: PLC0415 (pikepdf)

        settings = self.settings
        pdf = typeset_pdf(self.manuscript, progress)
        if settings.bleed:
            pdf = add_crop_marks(pdf, bleed=settings.bleed)
        if not settings.impose:
            return pdf
        _warn_if_pages_shrink(settings)
        name = str(settings.source.path)
        if settings.language.direction == "rtl":
            pdf = bound_on_the_right(pdf, 8 if settings.impose == "mini" else 4)
        return impose_pdf(pdf, name, settings.paper, settings.options, self.manuscript.has_cover)


def _read_markdown(path: Path) -> str:
    data = read_bytes(path)
    text = None if data.startswith(_BINARY_SIGNATURES) else decode(data, path)
    if text is None or "\0" in text[:2000]:
        hint = "For a PDF, use `hackpress impose`."
        raise HackpressError("this is binary data, not Markdown.", hint=hint, at=path)
    if not text.strip():
        hint = "`hackpress new zine FOLDER` writes one to start from."
        raise HackpressError("the file is empty.", hint=hint, at=path)
    return text


def _warn_if_pages_shrink(settings: ZineSettings) -> None:
    long_side, short_side = settings.paper.landscape
    if settings.impose == "booklet":
        space = Size(long_side / 2, short_side)
        fitting_size = "a5" if long_side > 290 else "half-letter"
    else:
        space = mini_page_size(settings.paper)
        fitting_size = "mini"
    page = settings.page
    scale = min(space.width / page.width, space.height / page.height)
    if scale < _MIN_SCALE:
        hint = f"{mention('size')} {fitting_size} fits it."
        warn(f"Pages of size {page.name} shrink to {scale:.0%} on this paper.", hint=hint)


def _format_from_name(path: Path) -> str:
    file_format = format_of(path)
    if file_format is None:
        raise OptionError("the name does not tell the format.", hint="End it in .pdf, .html or .md.", at=path)
    return file_format


def build_zine(
    source: PathName,
    output: PathName | Iterable[PathName],
    *,
    freeze: bool = False,
    **options: Unpack[ZineOptions],
) -> list[Path]:
    """Build a Markdown file as each `output`, in the format that its extension names.

    The options are those of `hackpress zine`. Nothing is written unless all can be made.
    """
    if unknown := options.keys() - set(ZINE_KEYWORDS):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    if isinstance(output, Iterable) and not isinstance(output, str):
        paths = [Path(each) for each in output]
    else:
        paths = [Path(output)]
    formats = {path: _format_from_name(path) for path in paths}
    zine = Zine(Path(source), options)
    contents = {file_format: zine.make(file_format) for file_format in dict.fromkeys(formats.values())}
    for path, file_format in formats.items():
        check_replaceable(path, file_format, contents[file_format], force=False, sources=zine.sources)
    if freeze:
        zine.manuscript.frozen.save()
    for path, file_format in formats.items():
        if file_format == "md":
            write_pictures_beside(path, zine.pictures())
        write_atomically(path, contents[file_format])
    return paths
