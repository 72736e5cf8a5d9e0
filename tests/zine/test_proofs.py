import pypdfium2
import pytest

from hackpress.publish import engine
from hackpress.zine.build import Zine
from hackpress.zine.proofs import Proofer, page_as_png

pytestmark = pytest.mark.slow

SOURCE = """---
title: Proofs
size: a6
---
# One

See [the end](#three).[^a]

[^a]: A note.

\\page

# Two

Middle.

\\page

# Three

Last.
"""


def test_pages_from_memory_are_those_of_a_full_build(tmp_path, monkeypatch):
    path, proofer, laid_out = tmp_path / "zine.md", Proofer(), []
    lay_out = engine.lay_out
    monkeypatch.setattr(
        engine, "lay_out", lambda job, log=None: laid_out.append(job.html) or lay_out(job, log)
    )

    def prove(text):
        path.write_text(text, encoding="utf-8")
        laid_out.clear()
        return proofer.prove(Zine(path, {}).manuscript)

    first = prove(SOURCE)
    second = prove(SOURCE.replace("Middle.", "Middle.\n\nA new paragraph."))
    assert laid_out and all("A new paragraph." in html for html in laid_out)
    changed = [number for number, page in enumerate(second.pages, 1) if page not in first.pages]
    assert changed == [dict(second.places)[15]]
    assert second.pages == full_build(path)
    # This moves a later chapter, and so changes the contents and a link before it.
    third = prove(SOURCE.replace("Middle.", "Middle.\n\n\\page\n\nMore."))
    assert len(third.pages) == len(first.pages) + 1
    assert third.pages == full_build(path)
    assert prove(SOURCE) == first
    assert laid_out == []


def full_build(path):
    return [page_as_png(page) for page in pypdfium2.PdfDocument(Zine(path, {}).make("pdf"))]
