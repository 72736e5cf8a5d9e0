import pikepdf
import pytest
from pikepdf import Name
from press.paper import (
    PT,
    add_annotation,
    level_marks,
    numbered,
    overlaps,
    picture,
    read,
    reopen,
    to_bytes,
    upright_marks,
)
from pytest import approx

from hackpress.errors import OptionError
from hackpress.press.marks import add_crop_marks


def mm(box):
    return [float(side) / PT for side in box]


@pytest.mark.parametrize(
    ("spare", "has_trim", "bleed"), [(3, False, 3), (3, True, 3), (8, True, 3), (0, False, 0)]
)
def test_marks_point_at_the_trim_from_outside_the_bleed(spare, has_trim, bleed):
    pdf = numbered(1, (148, 210), spare)
    trim = [spare, spare, spare + 148, spare + 210]
    pdf.pages[0].TrimBox = [side * PT for side in trim] if has_trim else pdf.pages[0].MediaBox
    data = add_crop_marks(to_bytes(pdf), bleed=bleed)
    done = reopen(data)
    assert mm(done.pages[0].TrimBox) == approx(trim, abs=0.01)
    assert mm(done.pages[0].BleedBox) == approx([spare - bleed] * 2 + [n + bleed for n in trim[2:]], abs=0.01)
    (side,) = read(data)
    found = side.pages[1]
    assert len(side.cuts) == 8
    assert upright_marks(side.cuts) == approx([found.left, found.right], abs=0.06)
    assert level_marks(side.cuts) == approx([found.top, found.bottom], abs=0.06)
    assert not any(overlaps(mark, found, bleed) for mark in side.cuts)
    assert all(min(mark) > 0 and mark[2] < side.size[0] and mark[3] < side.size[1] for mark in side.cuts)
    edge = round(2 * (found.left - bleed))
    assert [picture(data).getpixel((x, 200)) for x in (edge - 2, edge + 2)] == [255, 204]


def test_keeps_bookmarks_links_and_metadata():
    pdf = numbered(2, (148, 210), 3)
    add_annotation(
        pdf, pdf.pages[0], Subtype=Name.Link, Rect=[20, 20, 60, 30], Dest=[pdf.pages[1].obj, Name.Fit]
    )
    with pdf.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem("The Weir", 1))
    done = reopen(add_crop_marks(to_bytes(pdf), bleed=3))
    (link,) = done.pages[0].Annots
    assert list(link.Rect) == [20, 20, 60, 30]
    assert link.Dest[0].objgen == done.Root.Outlines.First.Dest[0].objgen == done.pages[1].obj.objgen
    assert done.docinfo.Title == "Salt Marsh"


def test_bleed_that_eats_the_page_is_refused():
    with pytest.raises(OptionError, match="leaves nothing"):
        add_crop_marks(to_bytes(numbered(1, (30, 30))), bleed=15)
