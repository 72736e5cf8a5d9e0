"""From a source file to a zine in any format."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Unpack

from ..errors import HackpressError, OptionError, mention, warn
from ..files import PathName, decode, read_bytes
from ..jobs.imposing import impose_pdf, sheets_stem
from ..jobs.output import check_target, named_target, write_target
from ..press.sizes import Size, mini_page_size
from ..publish.exported import Exported, numbered
from ..publish.png import as_pngs, check_pictures, checked_dpi, whole_pages
from ..publish.settings import PNG, Progress, no_fields_in_pdfx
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
            return (
                self._make_pdfx(progress) if self.settings.options.get("pdfx") else self._make_pdf(progress)
            )
        hint = f"{mention('freeze')} saves its rolls as JSON."
        raise OptionError(f"A zine comes as pdf, html, md or png, not as {file_format}.", hint=hint)

    def export(
        self, file_format: str, dpi: int | None = None, single: bool = False, progress: Progress | None = None
    ) -> Exported:
        """Return the files of any format. As PNG, each page of the PDF is one."""
        if file_format != PNG:
            data = self.make(file_format, progress)
            return Exported({f".{file_format}": data}, self.pictures() if file_format == "md" else {})
        dpi, page = checked_dpi(dpi), self.settings.page
        check_pictures([self.settings.paper if self.settings.impose else Size(page.width, page.height)], dpi)
        pdf = self._make_pdf(progress)
        return numbered("page", PNG, as_pngs(pdf, whole_pages(pdf), dpi, progress, single=single))

    def _make_pdf(self, progress: Progress | None) -> bytes:
        from ..press.marks import add_crop_marks  # noqa: PLC0415 (pikepdf)
        from .merge_pdf import bound_on_the_right  # noqa: PLC0415 (pikepdf)
        from .typeset import typeset_pdf  # noqa: PLC0415 (pikepdf)

        settings = self.settings
        pdf = typeset_pdf(self.manuscript, progress)
        if settings.bleed:
            pdf = add_crop_marks(pdf, bleed=settings.bleed, marks=settings.marks)
        if not settings.impose:
            return pdf
        _warn_if_pages_shrink(settings)
        name = str(settings.source.path)
        if settings.language.direction == "rtl":
            pdf = bound_on_the_right(pdf, 8 if settings.impose == "mini" else 4)
        given = {**settings.options, "creep": settings.creep, "no_marks": not settings.marks}
        return impose_pdf(pdf, name, settings.paper, given, self.manuscript.has_cover)

    def _make_pdfx(self, progress: Progress | None) -> bytes:
        from ..press.pdfx import as_pdfx  # noqa: PLC0415 (pikepdf)

        if self.manuscript.has_fields:
            raise no_fields_in_pdfx()
        return as_pdfx(self._make_pdf(progress))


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


def build_zine(
    source: PathName,
    output: PathName | Iterable[PathName],
    *,
    freeze: bool = False,
    format: str | None = None,
    dpi: int | None = None,
    **options: Unpack[ZineOptions],
) -> list[Path]:
    """Build a Markdown file as each `output`, in the format that its extension names.

    With a `format`, an output may be a folder, as it must be for the pages as "png".
    The options are those of `hackpress zine`. Nothing is written unless all can be made.
    """
    if unknown := options.keys() - set(ZINE_KEYWORDS):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    outputs = list(output) if isinstance(output, Iterable) and not isinstance(output, str) else [output]
    targets = [named_target(each, format, "End it in .pdf, .html or .md.") for each in outputs]
    zine = Zine(Path(source), options)
    export = cache(zine.export)
    made = [export(target.formats[0], dpi, not target.is_folder) for target in targets]
    for target, exported in zip(targets, made, strict=True):
        check_target(target, exported, force=False, sources=zine.sources)
    if freeze:
        zine.manuscript.frozen.save()
    stem = sheets_stem(Path(source).stem, options) or "zine"
    written = [
        write_target(target, stem, [exported])[0] for target, exported in zip(targets, made, strict=True)
    ]
    return [path for paths in written for path in paths]
