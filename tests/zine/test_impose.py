"""`impose`: page order and turning, read back from the sheets."""

import pikepdf
import pypdfium2.raw
import pytest

from support import opened, run


def book(path, count, **saving):
    """Each page shows its own number, in its middle."""
    pdf = pikepdf.new()
    font = pikepdf.Dictionary(
        Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Courier
    )
    for number in range(1, count + 1):
        page = pdf.add_blank_page(page_size=(419, 595))
        page.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F=font))
        page.Contents = pdf.make_stream(f"BT /F 30 Tf 190 290 Td ({number}) Tj ET".encode())
    pdf.save(path, **saving)
    return path


def read_back(path, *options, columns=2, rows=1):
    """For each side, the number in each cell: 0 if it is blank, and negative if it is upside down."""
    ran = run("impose", path, "-o", "-", "--paper", "a4", *options)
    assert ran.code == 0, ran.err
    sides = []
    for page in opened(ran.data):
        text, (width, height) = page.get_textpage(), page.get_size()
        cells = [[] for _ in range(columns * rows)]
        for at in range(text.count_chars()):
            if (digit := text.get_text_range(at, 1)).isdigit():
                x, y, *_ = text.get_charbox(at)
                turned = 1 < pypdfium2.raw.FPDFText_GetCharAngle(text.raw, at) < 5
                cell = int((height - y) / height * rows) * columns + int(x / width * columns)
                cells[cell].append((-x if turned else x, digit, turned))
        sides.append(
            [
                int("-" * cell[0][2] + "".join(each[1] for each in sorted(cell))) if cell else 0
                for cell in cells
            ]
        )
    return sides


@pytest.mark.parametrize("count", [1, 5, 7, 8, 9, 64])
@pytest.mark.parametrize("flip", ["short", "long"])
def test_a_folded_booklet_reads_in_order(tmp_path, count, flip):
    sides = read_back(book(tmp_path / "a.pdf", count), "--flip", flip)
    fronts, backs = sides[::2], sides[1::2]
    if flip == "long":
        backs = [[-number for number in reversed(side)] for side in backs]
    going_in = [number for front, back in zip(fronts, backs, strict=True) for number in (front[1], back[0])]
    coming_out = [number for front, back in zip(fronts, backs, strict=True) for number in (front[0], back[1])]
    blanks = [0] * (-count % 4)
    expected = [*range(1, count), *blanks, count] if count > 1 else [1, *blanks]
    assert going_in + coming_out[::-1] == expected


def test_sides_can_be_printed_apart(tmp_path):
    path = book(tmp_path / "a.pdf", 8)
    assert read_back(path, "--sides", "fronts") == [[8, 1], [6, 3]]
    assert read_back(path, "--sides", "backs", "--reverse") == [[4, 5], [2, 7]]


@pytest.mark.parametrize(
    ("count", "cells"),
    [
        (1, [0, 0, 0, 0, 0, 0, 0, 1]),
        (5, [0, -4, -3, -2, 0, 0, 5, 1]),
        (7, [-5, -4, -3, -2, 6, 0, 7, 1]),
        (8, [-5, -4, -3, -2, 6, 7, 8, 1]),
    ],
)
def test_a_mini_zine_has_its_top_row_turned(tmp_path, count, cells):
    assert read_back(book(tmp_path / "a.pdf", count), "--impose", "mini", columns=4, rows=2) == [cells]


def test_a_pdf_that_cannot_be_imposed_leaves_the_last_good_one(tmp_path):
    out, cut = tmp_path / "out.pdf", tmp_path / "cut.pdf"
    out.write_bytes(b"good")
    cut.write_bytes(book(cut, 8).read_bytes()[:700])
    locked = book(tmp_path / "locked.pdf", 2, encryption=pikepdf.Encryption(user="a", owner="b"))
    for path, expected in (
        (book(tmp_path / "nine.pdf", 9), "holds 8 pages"),
        (locked, "locked"),
        (cut, "broken"),
    ):
        ran = run("impose", path, "--impose", "mini", "-o", out)
        assert ran.code == 1
        assert f"{path}: " in ran.err
        assert expected in ran.err.replace(str(path), "")
    assert out.read_bytes() == b"good"


def test_the_pdf_being_read_is_not_replaced(tmp_path):
    path = book(tmp_path / "a.pdf", 4)
    before = path.read_bytes()
    assert run("impose", path, "-o", path).code == 2
    assert path.read_bytes() == before
