import re
import warnings

import pytest
from PIL import Image

from hackpress import HackpressWarning
from hackpress.zine.build import Zine
from support import run


class Desk:
    """A zine's folder, seen from another working folder."""

    def __init__(self, root):
        self.root, self.folder = root, root / "zine"
        self.source, self.frozen = self.folder / "zine.md", self.folder / "zine.frozen.json"

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    @staticmethod
    def block(command):
        return f"\n```hackpress\n{command}\n```\n"

    def run(self, text, *options):
        if text is not None:
            self.write("zine.md", text)
        return run("zine", self.source, *options)

    def made(self, form, text, *options):
        ran = self.run(text, "-o", "-", "-f", form, *options)
        assert ran.code == 0, ran.err
        return ran.data if form == "pdf" else ran.out

    def md(self, text, *options):
        return self.made("md", text, *options)

    def pdf(self, text, *options):
        return self.made("pdf", text, *options)

    def body(self, text):
        """The HTML of the text alone, without the data of its pictures."""
        html = self.made("html", text).partition("<main")[2].partition('<div class="is-ending')[0]
        return re.sub(r'src="data:[^"]*"', "src", html)

    def notes(self, text, form="md", **options):
        """The notes of a build, as data."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            Zine(self.write("zine.md", text), options).make(form)
        return [each.message.detail for each in caught if each.category is HackpressWarning]

    def picture(self, name, size=(600, 400), mode="RGB", color="red", **saving):
        path = self.write(name, "")
        Image.new(mode, size, color).save(path, **saving)
        return path

    def refusal(self, text, *options, code=1):
        ran = self.run(text, "-o", "-", *options)
        assert (ran.code, ran.data) == (code, b""), ran.err
        return ran.err


@pytest.fixture
def desk(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return Desk(tmp_path)
