"""Interruptions and hostile surroundings leave no traceback, no stray process and no half-written file."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import pages, run, spawn

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and sets Linux limits")
needs_workers = pytest.mark.skipif(os.cpu_count() < 2, reason="one core gets no worker")


def started(*arguments):
    command = [sys.executable, "-m", "hackpress", *map(str, arguments)]
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background ignores Ctrl-C, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def until(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("It never happened.")


def worker_of(process):
    def find():
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        return next((int(child) for child in children if is_worker(child)), None)

    return until(find)


def is_worker(pid):
    try:
        return b"publish.worker" in Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return False


@needs_workers
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_a_stopped_job_leaves_nothing_behind(sent):
    run("party", "-o", "p.json")
    before = Path("p.json").read_bytes()
    process = started("character", "--count", 200, "--add-to", "p.json", "-o", "big.pdf")
    worker = worker_of(process)
    (os.killpg if sent == signal.SIGINT else os.kill)(process.pid, sent)
    _, said = process.communicate()
    until(lambda: not is_worker(worker))
    assert process.returncode == (-9 if sent == signal.SIGKILL else 130) and b"Traceback" not in said
    assert os.listdir() == ["p.json"] and Path("p.json").read_bytes() == before


@needs_workers
@pytest.mark.slow
def test_the_work_of_a_killed_worker_is_done_again():
    process = started("character", "--count", 4, "-o", "four.pdf")
    os.kill(worker_of(process), signal.SIGKILL)
    process.communicate()
    assert process.returncode == 0 and len(pages(Path("four.pdf"))) == 4


@pytest.mark.slow
def test_a_script_without_a_main_guard_can_use_workers():
    Path("script.py").write_text(
        "import multiprocessing, hackpress\nmultiprocessing.set_start_method('spawn')\nprint('once')\n"
        "hackpress.save(hackpress.roll_party(hackpress.load_rules()), 'party.pdf')\n"
    )
    assert subprocess.run([sys.executable, "script.py"], capture_output=True, check=True).stdout == b"once\n"
    assert len(pages(Path("party.pdf"))) == 5


@pytest.mark.slow
def test_a_full_disk_leaves_the_saved_file_whole():
    import resource

    run("party", "-o", "p.json")
    before = Path("p.json").read_bytes()

    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 100,) * 2)

    ran = spawn("character", "--add-to", "p.json", "-o", "-", preexec_fn=nearly_full)
    assert ran.code == 1 and "can't be written" in ran.err and "Traceback" not in ran.err
    assert {path.read_bytes() for path in Path().iterdir()} == {before}
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "hackpress", "character", "-o", "-"],
            stdout=full,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert done.returncode == 1 and b"no space left" in done.stderr and b"Traceback" not in done.stderr


@pytest.mark.parametrize(
    "arguments", [("roll", "d6", "--count", 100_000, "--seed", 1), ("character", "--count", 100, "-o", "-")]
)
@pytest.mark.slow
def test_a_closed_pipe_is_no_fault(arguments):
    process = started(*arguments)
    process.stdout.close()
    said = process.stderr.read()
    process.wait()
    assert b"Traceback" not in said and b"Exception" not in said and b"Error" not in said


@pytest.mark.slow
def test_runs_into_one_folder_each_keep_their_files():
    runs = [started("character", "--seed", "same", "--level", level, "-f", "json") for level in (1, 2, 3, 4)]
    for process in runs:
        process.communicate()
    levels = [json.loads(path.read_bytes())["characters"][0]["level"] for path in Path("output").iterdir()]
    assert sorted(levels) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "console", [{"PYTHONIOENCODING": "cp437"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]
)
@pytest.mark.slow
def test_other_scripts_work_on_a_console_that_is_not_utf_8(console):
    settings, name = {"env": os.environ | console}, "Řehoř Жук"
    ran = spawn(
        "character",
        "--name",
        name,
        "--seed",
        "żółw",
        "-o",
        "мои герои/ő.json",
        "-o",
        "-",
        "-o",
        "all/",
        "-f",
        "md",
        **settings,
    )
    assert ran.code == 0 and ran.out.startswith(f"# {name}"), ran.err
    assert spawn("render", "мои герои/ő.json", "-o", "-", **settings).data == ran.data
    assert all(
        spawn(*line.split(), **settings).code == 0
        for line in ("roll 2d6 --odds", "variants boring-hack", "roll --help")
    )
