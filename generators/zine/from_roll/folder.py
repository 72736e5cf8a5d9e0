"""The folder of a zine that is made of a saved roll: its text, its maps and its homebrew."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ... import limits
from ...errors import HackpressError
from ...files import PathName
from ...jobs.saved_files import to_json
from ...jobs.starters import write_new_files
from ...kinds import kind_of
from ...maps import MapSheet, without_hatching
from ...model.document import Document
from ...model.labels import Words
from ...press.sizes import PAGES
from ...publish.keyed_map import map_file
from ...publish.map_pages import sheets_in_text
from ...publish.zine_page import zine_page
from ...views.parts import Chapter, KeyedMap, join_nonempty, shortened
from ...words import slug
from ..headings import unique_id
from ..yaml_values import yaml_value
from .homebrew import ZineGame, zine_game
from .inline import escaped
from .prose import ProseWriter

SOURCE = "zine.md"

_PAGE = zine_page("a5", PAGES["a4"], None)  # The maps are drawn for it, and scale to any other.
_CAPTION_HEIGHT = 12  # mm
_COVER_MAP = (115, 125)  # mm
_COVER, _PLAYERS_MAP = "maps/cover.svg", "players-map.svg"
_THEMES = {"grim": "punk"}
_MAX_BLURB = 500
# The front matter has no escapes, so an unseen word joiner parts what would open a comment or a wikilink.
_FRONT_MATTER_MARKUP = re.compile(r"%(?=%)|<(?=!--)|\[(?=\[)|\{(?=[>%])|\](?=:)")


def _yaml_prose(text: str) -> str:
    line = " ".join(text.split())
    return line and yaml_value(_FRONT_MATTER_MARKUP.sub("\\g<0>\N{WORD JOINER}", line))


def _front_matter(document: Document, game: ZineGame, seed: str, *, is_prose: bool, has_map: bool) -> str:
    kind = kind_of(document)
    subtitle, blurb = kind.zine_cover_words(document)
    tone = getattr(document, "tone", None) or document.options.get("tone")
    values = {
        "title": _yaml_prose(kind.title(document)),
        "subtitle": _yaml_prose(subtitle),
        "blurb": _yaml_prose(shortened(blurb, _MAX_BLURB)),
        "variant": yaml_value(game.variant),
        "with": f"[{', '.join(json.dumps(each, ensure_ascii=False) for each in game.modules)}]",
        "tone": tone,
        "seed": json.dumps(seed, ensure_ascii=False),
        "theme": _THEMES.get(tone, "chapbook"),
        "cover": _COVER if has_map else "",
        "contents": "true" if is_prose else "",
    }
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in values.items() if value) + "---"


class _Maps:
    """The files of the maps, and the Markdown that shows them."""

    def __init__(self, *, art: bool) -> None:
        self.files: dict[str, bytes] = {}
        self._art = art
        self._stems = Counter[str](["cover"])

    def add(self, name: str, svg: str) -> None:
        self.files[name] = map_file(svg if self._art else without_hatching(svg))[1]

    def pictures(self, keyed_map: KeyedMap, caption: str, *, full_page: bool) -> list[str]:
        sheets: Sequence[MapSheet] = () if full_page else sheets_in_text(keyed_map, _PAGE)
        size = ".wide .float"
        if len(sheets) != 1:
            border = 2 * _PAGE.plate_margin
            width, height = _PAGE.width - border, _PAGE.height - border - _CAPTION_HEIGHT
            sheets, size = keyed_map.draw_sheets(width, height), ".full-page"
        elif (share := sheets[0].width_mm / _PAGE.text_width) < 0.95:
            size += f" width={share:.0%}"
        pictures = []
        for sheet in sheets:
            name = f"maps/{unique_id(slug(keyed_map.title) or 'map', self._stems)}.svg"
            self.add(name, sheet.svg)
            words = escaped(join_nonempty(" · ", keyed_map.title, caption, sheet.label)).replace('"', '\\"')
            pictures.append(f'![{escaped(keyed_map.title)}]({name} "{words}"){{{size}}}')
        return pictures


def _prose(chapters: Sequence[Chapter | KeyedMap], words: Words, maps: _Maps) -> list[str]:
    writer, texts = ProseWriter(chapters, words), []
    for place, chapter in enumerate(chapters):
        pictures = []
        if isinstance(chapter, KeyedMap):
            first = chapter.blocks[0][0] if chapter.blocks else None
            size = first.title if first and first.id == "town" else ""
            is_of_all = place == 0 and len(chapters) > 1  # The map that every chapter refers to.
            caption = join_nonempty(" · ", size, chapter.subtitle)
            pictures = maps.pictures(chapter, caption, full_page=is_of_all)
        texts.append(writer.chapter(chapter, pictures))
    return texts


def _for_players(document: Document, wanted: bool | None) -> Document:
    return replace(document, options=replace(document.options, player_map=wanted))


def zine_files(
    document: Document, near: Path | None = None, may_read: Callable[[Path], bool] = lambda _: True
) -> dict[str, bytes]:
    """Return the files of a zine by their paths. Homebrew that has moved is looked for `near`."""
    kind = kind_of(document)
    if kind.size(document) > limits.MAX_PDF_COUNT:
        cause = f"A zine holds {limits.MAX_PDF_COUNT:,} results at most."
        raise HackpressError(cause, hint="Make it of a smaller roll.")
    seed = document.seed.strip() or "first-printing"
    game, maps = zine_game(document, near, seed, may_read), _Maps(art=not document.options.no_art)
    printed, rolls = kind.for_printing(_for_players(document, None)), {}
    if chapters := kind.prose_chapters(printed):
        texts = _prose(chapters, document.rules.words, maps)
        # The players see the cover, so it has their map.
        if isinstance(shown := kind.prose_chapters(_for_players(printed, True))[0], KeyedMap):
            sheets = shown.draw_sheets(*_COVER_MAP)
            maps.add(_COVER, sheets[0].svg if len(sheets) == 1 else shown.draw_whole())
            maps.add(_PLAYERS_MAP, shown.draw_whole())
    else:
        name = f"{kind.name}.json"
        # Paths of this computer have no place in a folder that is passed on.
        rolls[name] = to_json(replace(document, folders={key: key for key in document.folders}))
        texts = [f"# {escaped(kind.title(document)).strip()}", f"```hackpress\nrender {name}\n```"]
    front_matter = _front_matter(document, game, seed, is_prose=bool(chapters), has_map=bool(maps.files))
    source = "\n\n".join((front_matter, *texts)) + "\n"
    return {SOURCE: source.encode(errors="replace"), **maps.files, **rolls, **game.files}


def new_zine(document: Document, folder: PathName) -> Path:
    """Write a document out as a zine to edit, and return its Markdown file. No file is overwritten."""
    write_new_files(Path(folder), zine_files(document))
    return Path(folder, SOURCE)
