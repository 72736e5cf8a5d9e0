"""Makes the two fonts that illustrate prints. A build runs this, and so does `python -m artwork`."""

import sys
from hashlib import sha256
from pathlib import Path

from . import drawings, icons
from .font import is_made_from, write_font

MADE = Path(__file__).parents[1] / "generators" / "art" / "made"
# Both are in Unicode's Private Use Area.
_FIRST_ICON = 0xE100
_FIRST_DRAWING = 0xF400


def make_fonts(folder: Path = MADE) -> bool:
    """Write the fonts. Return whether the icons are among them, since a build goes on without."""
    folder.mkdir(exist_ok=True)
    code = sha256(
        b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    ).hexdigest()
    if not is_made_from(folder / "drawings", code):
        write_font(folder / "drawings", "Hackpress Drawings", drawings.glyphs(), _FIRST_DRAWING, code)
    if is_made_from(folder / "icons", icons.SHA256):
        return True
    try:
        archive = icons.download()
    except icons.Unavailable as error:
        print(f"warning: hackpress is built without icons: {error}", file=sys.stderr)
        return False
    write_font(
        folder / "icons", "Hackpress Icons", icons.glyphs(archive), _FIRST_ICON, icons.SHA256, icons.NOTICE
    )
    return True
