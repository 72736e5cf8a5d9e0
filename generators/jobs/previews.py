from collections.abc import Callable

from ..publish import fonts
from ..publish.settings import CustomLook


def font_css(font_url: Callable[[str], str]) -> str:
    return "".join(
        fonts.font_face_rule(font.family, font.weight, font.style, font_url(font.path.name))
        for font in fonts.all_fonts()
    )


def font_file(name: str) -> bytes:
    return next(font.path.read_bytes() for font in fonts.all_fonts() if font.path.name == name)


def style_sheet(look: CustomLook, font_url: Callable[[str], str]) -> str:
    return font_css(font_url)
