"""Click and type in a form with pdfium, save it, and print its flattened text as JSON.

Usage: python -m press.typist FORM SAVED FONT_FOLDER X Y TEXT

pdfium draws typed letters beyond Western European ones in a font of the computer's, even if the field's own
font has them. Whether they then show depends on what is installed, so it is given FONT_FOLDER instead. It
takes font folders only as it starts, and a restart spoils every open document: hence a process of its own.
"""

import ctypes
import json
import os
import sys

import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from press.paper import text_of, to_bytes


def main(form, saved, font_folder, x, y, text):
    folders = (ctypes.c_char_p * 2)(os.fsencode(font_folder), None)
    paths = ctypes.cast(folders, ctypes.POINTER(ctypes.POINTER(ctypes.c_char)))
    raw.FPDF_DestroyLibrary()
    raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=paths))

    document = pdfium.PdfDocument(form)
    document.init_forms()
    page = document[0]
    for event in (raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
        event(document.formenv, page, 0, float(x), float(y))
    for letter in text:
        raw.FORM_OnChar(document.formenv, page, ord(letter), 0)
    raw.FORM_ForceToKillFocus(document.formenv)
    document.save(saved)

    with pikepdf.open(saved) as pdf:
        pdf.flatten_annotations("print")
        print(json.dumps(text_of(to_bytes(pdf))))


if __name__ == "__main__":
    main(*sys.argv[1:])
