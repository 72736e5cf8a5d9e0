"""What differs from one computer to the next, and what a run leaves on it."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest

from hackpress.cli import group, main
from hackpress.jobs.file_lock import locked
from hackpress.jobs.reporter import Reporter
from hackpress.publish import engine
from hackpress.publish.settings import local_paper
from hackpress.publish.worker import WorkerDied, WorkerGroup
from hackpress.screens.background import Background
from support import spawn


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize(
    ("name", "paper"),
    [
        *((name, "letter") for name in ("en_US.UTF-8", "es_MX", "es-CL", "fil_PH.UTF-8", "Spanish_Mexico")),
        *((name, "a4") for name in ("es_ES.UTF-8", "ca_ES", "Spanish_Argentina", "en_GB", "C.UTF-8")),
    ],
)
def test_the_paper_follows_the_country(name, paper, monkeypatch):
    monkeypatch.setenv("LC_ALL", name)
    assert local_paper() == paper


def test_a_pipe_that_is_not_utf_8_gets_the_nearest_signs():
    Path("signs.txt").write_text("1. −2 “Řeka” ×3 ≥ Ж…\n2. −2 “Řeka” ×3 ≥ Ж…\n", encoding="utf-8")
    ran = spawn("roll", "signs.txt", env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert '-2 "Reka" x3 ≥ ?...' in ran.data.decode("cp437")


def test_click_reads_the_arguments_itself_so_that_it_expands_them_on_windows(monkeypatch):
    given = []
    monkeypatch.setattr(sys, "argv", ["hackpress", "tables", "*.md"])
    monkeypatch.setattr(click.Group, "main", lambda _, arguments, *more, **keywords: given.append(arguments))
    monkeypatch.setattr("gc.freeze", lambda: None)
    with pytest.raises(SystemExit):
        main()
    group.run(["roll", "2*3"])
    assert given == [None, ["roll", "2*3"]]


def test_ctrl_c_during_the_very_first_import_gives_no_traceback():
    script = """if True:
        import sys
        class Interrupting:
            def find_spec(self, name, *_):
                if name not in ("hackpress", "hackpress.cli", "gc"):
                    raise KeyboardInterrupt
        sys.meta_path.insert(0, Interrupting())
        from hackpress.cli import main
        main()
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_mac_without_pango_is_told_where_homebrew_keeps_it(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(engine.PangoMissing, match="DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"):
        engine.load_weasyprint.__wrapped__()


def test_a_lock_keeps_others_out_and_leaves_no_file(temporary):
    counter = Path("counter")
    counter.write_text("0")

    def count(_):
        with locked(counter, Reporter()):
            before = int(counter.read_text())
            time.sleep(0.001)
            counter.write_text(str(before + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(80)))
    assert (counter.read_text(), list(temporary.iterdir())) == ("80", [])


@pytest.mark.slow
def test_a_print_leaves_no_temporary_file(temporary):
    Path("own.css").write_text("h2 { color: black }")
    assert spawn("deck", "--count", 12, "--css", "own.css").code == 0
    assert list(temporary.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 3] if sys.platform == "linux" else [1])
@pytest.mark.parametrize("parent_goes_first", [False, True])
def test_workers_leave_no_fonts_however_they_end(temporary, parent_goes_first, count):
    group = WorkerGroup(count)
    pdfs = {worker.call("render_pdf", engine.LayoutJob("Text", "")).pdf for worker in group.workers}
    assert len(pdfs) == 1 and len(list(temporary.rglob("weasyprint-*"))) == count
    if parent_goes_first:
        for worker in group.workers:
            worker.requests.close()
            assert worker.answers.read() == b""
        assert list(temporary.iterdir()) == []
    group.stop()
    assert list(temporary.iterdir()) == []
    for worker in group.workers:
        with pytest.raises(WorkerDied):
            worker.call("render_pdf", engine.LayoutJob("Text", ""))


@pytest.mark.slow
def test_a_long_job_of_the_app_leaves_no_fonts(temporary):
    from hackpress.model.document import Options
    from hackpress.publish.settings import CustomLook
    from hackpress.screens.printing import _make_calibration

    background = Background()
    job = background.start("print", _make_calibration, Options(), "pdf", CustomLook(), finish=lambda _: {})
    while "result" not in background.status(job["job"]):
        pass
    assert list(temporary.rglob("weasyprint-*"))
    background.close()
    assert list(temporary.iterdir()) == []
