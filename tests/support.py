"""Running the command line, and reading PDFs back."""

import contextlib
import io
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pytest

from hackpress.cli import group

VARIANTS = ("black-hack", "boring-hack", "hammer-hack", "grimmer-hack", "black-hack-2", "black-sword-hack")
MM = 72 / 25.4


def slow_but(values, *quick):
    """Parameters of which only some, by default the first, are quick. The rest are marked slow."""
    values = list(values)
    return [
        each if each in (quick or values[:1]) else pytest.param(each, marks=pytest.mark.slow)
        for each in values
    ]


class Ran(NamedTuple):
    code: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


def run(*arguments):
    """The command line, in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = group.run([str(each) for each in arguments])
    return Ran(code, out.buffer.getvalue(), err.buffer.getvalue().decode())


def spawn(*arguments, **settings):
    """The command line, in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-m", "hackpress", *map(str, arguments)],
        capture_output=True,
        check=False,
        **settings,
    )
    return Ran(done.returncode, done.stdout, done.stderr.decode(errors="replace"))


def opened(pdf):
    return pypdfium2.PdfDocument(pdf.read_bytes() if isinstance(pdf, Path) else pdf)


def pages(pdf):
    """Each page's text, with single spaces between words. `pdf` is bytes or a path."""
    texts = (page.get_textpage().get_text_range() for page in opened(pdf))
    return [" ".join(re.sub("[\x02\ufffe]", "-", text).split()) for text in texts]


def squeezed(text):
    """Without spaces or case, since a PDF breaks lines and sets headings in capitals."""
    return "".join(text.split()).casefold()
