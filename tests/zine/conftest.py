import pytest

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
