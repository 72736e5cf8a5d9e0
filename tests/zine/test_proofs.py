from pathlib import Path

import pypdfium2
import pytest

from hackpress.errors import collecting_notes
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

```hackpress
loot
```
"""


def test_pages_from_memory_are_those_of_a_full_build(tmp_path, monkeypatch):
    path, proofer, laid_out = Path(tmp_path / "zine.md"), Proofer(), []
    lay_out = engine.lay_out
    monkeypatch.setattr(
        engine, "lay_out", lambda job, log=None: laid_out.append(job.html) or lay_out(job, log)
    )

    def prove(text):
        path.write_text(text, encoding="utf-8")
        with collecting_notes() as full_notes:
            pdf = Zine(path, {}).make("pdf")
        laid_out.clear()
        with collecting_notes() as notes:
            proof = proofer.prove(Zine(path, {}).manuscript)
        assert proof.pages == [page_as_png(page) for page in pypdfium2.PdfDocument(pdf)]
        assert notes == full_notes
        return proof

    first = prove(SOURCE)
    second = prove(SOURCE.replace("Middle.", "Middle.\n\nA new paragraph."))
    assert laid_out and all("A new paragraph." in html for html in laid_out)
    changed = [
        page for page, pair in enumerate(zip(first.pages, second.pages, strict=True), 1) if len({*pair}) > 1
    ]
    assert changed == [dict(second.places)[15]]
    # This moves a later chapter, and so changes the contents and a link before it.
    assert len(prove(SOURCE.replace("Middle.", "Middle.\n\n\\page\n\nMore.")).pages) == len(first.pages) + 1
    assert prove(SOURCE) == first
    assert laid_out == []
