"""Icons, users' pictures and our drawings as HTML. Templates call these as `icon` and `drawing`."""

from collections.abc import Set

from markupsafe import Markup, escape

from ..art import glyphs
from ..art.own_pictures import DATA_URL
from ..errors import warn

# An invisible letter, which stands where an icon would if the build had made them.
_MISSING_ICON = "\N{INVISIBLE SEPARATOR}"


def _attributes(classes: str, alt: str, style: str) -> str:
    spoken = f'role="img" aria-label="{escape(alt)}"' if alt else 'aria-hidden="true"'
    return f'class="{escape(classes.strip())}" {spoken}' + (f' style="{escape(style)}"' if style else "")


def icon_html(icon: str, alt: str = "", classes: str = "", style: str = "") -> Markup:
    """Return an icon of the set, or a picture's data URL, as a square of one em.

    `alt` says what it shows. Without it, the icon only adorns words that say the same.
    """
    if DATA_URL.fullmatch(icon):
        attributes = _attributes(f"icon own {classes}", alt, style)
        return Markup(f'<img {attributes} alt="{escape(alt)}" src="{icon}">')
    if letter := glyphs.letters("icons").get(icon):
        return Markup(f"<i {_attributes(f'icon {classes}', alt, style)}>{letter}</i>")
    return Markup(f"<!--{_MISSING_ICON}-->" if icon and not glyphs.letters("icons") else "")


def drawing_html(names: str, classes: str = "", style: str = "", alt: str = "") -> Markup:
    """Return the drawings of these names, which spaces part, on top of each other in a square of one em."""
    letters = "".join(glyphs.letters("drawings").get(name, "") for name in names.split())
    return Markup(f"<i {_attributes(f'drawing {classes}', alt, style)}>{letters}</i>" if letters else "")


def drawing_letter(name: str) -> str:
    """Return a drawing as a bare letter, for a run of text whose fonts include the drawings."""
    return glyphs.letters("drawings").get(name, "")


def no_picture(*_: object, **__: object) -> Markup:
    return Markup()


def warn_of_missing_icons(letters: Set[str]) -> None:
    """Say why a print whose HTML has these letters lacks its icons, if it does."""
    if _MISSING_ICON in letters and not glyphs.letters("icons"):
        warn(glyphs.NO_ICONS)
