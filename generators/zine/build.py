"""From a source file to a zine in any format."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Unpack

from ..errors import HackpressError, OptionError, warn
from ..files import decode, read_bytes, write_atomically
from ..jobs.imposing import impose_pdf
from ..jobs.output import check_replaceable, format_of, write_beside
from ..press.sizes import Size, mini_page
from ..publish.settings import Progress
from .folders import ZineFolders
from .front_matter import read_source
from .manuscript import Manuscript
from .markdown import as_markdown
from .options import ZINE_KEYWORDS, PathName, ZineOptions
from .renderer import as_html
from .settings import ZineSettings, folders_for

_LEAST_SCALE = 0.985


class Zine:
    """Read and rolled once, and then made in as many formats as are asked for."""

    def __init__(self, path: Path, given: ZineOptions, folders: ZineFolders | None = None) -> None:
        data = read_bytes(path)
        if data.startswith((b"%PDF-", b"PK\3\4")) or "\0" in (text := decode(data, path))[:2000]:
            raise HackpressError(
                f"{path}: this is binary data, not Markdown. For a PDF, use `hackpress impose`."
            )
        if not text.strip():
            raise HackpressError(
                f"{path}: the file is empty. `hackpress new zine FOLDER` writes one to start from."
            )
        self.choices = ZineSettings(read_source(path, text), folders or folders_for(path, given), given)
        self.manuscript = Manuscript(self.choices)

    @property
    def sources(self) -> tuple[Path, ...]:
        return tuple(self.choices.folders.read)

    @cached_property
    def _markdown(self) -> tuple[str, dict[str, bytes]]:
        return as_markdown(self.manuscript)

    def pictures(self) -> dict[str, bytes]:
        return self._markdown[1]

    def make(self, form: str, progress: Progress | None = None) -> bytes:
        if form == "md":
            return self._markdown[0].encode()
        if form == "html":
            return as_html(self.manuscript).encode()
        if form != "pdf":
            raise OptionError(
                f"A zine comes as pdf, html or md, not as {form}. --freeze saves its rolls as JSON."
            )
        from ..press.marks import add_crop_marks  # noqa: PLC0415 (pikepdf)
        from .typeset import as_pages  # noqa: PLC0415 (pikepdf)

        choices, page = self.choices, self.choices.page
        pdf = as_pages(self.manuscript, progress)
        pdf = add_crop_marks(pdf, bleed=choices.bleed) if choices.bleed else pdf
        if not choices.impose:
            return pdf
        long, short = choices.paper.landscape
        room = Size(long / 2, short) if choices.impose == "booklet" else mini_page(choices.paper)
        if (scale := min(room.width / page.width, room.height / page.height)) < _LEAST_SCALE:
            fitting = "mini" if choices.impose == "mini" else "a5" if long > 290 else "half-letter"
            warn(f"Pages of size {page.name} shrink to {scale:.0%} on this paper. --size {fitting} fits it.")
        return impose_pdf(
            pdf, str(choices.source.path), choices.paper, choices.given, self.manuscript.has_cover
        )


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
    paths = (
        [Path(each) for each in output]
        if isinstance(output, Iterable) and not isinstance(output, str)
        else [Path(output)]
    )
    forms = {path: format_of(path) or "" for path in paths}
    if unclear := next((path for path, form in forms.items() if not form), None):
        raise OptionError(f"{unclear}: the name does not tell the format. End it in .pdf, .html or .md.")
    zine = Zine(Path(source), options)
    made = {form: zine.make(form) for form in dict.fromkeys(forms.values())}
    for path, form in forms.items():
        check_replaceable(path, form, made[form], force=False, sources=zine.sources)
    if freeze:
        zine.manuscript.frozen.save()
    for path, form in forms.items():
        write_beside(path, zine.pictures() if form == "md" else {})
        write_atomically(path, made[form])
    return paths
