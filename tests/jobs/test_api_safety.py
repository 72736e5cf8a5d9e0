"""The API refuses what the commands refuse, gives its errors as data, and can be called from threads."""

import json
import os
import pickle
import subprocess
import sys

import pytest

import hackpress
from support import spawn

BLACK, HAMMER = hackpress.load_rules(), hackpress.load_rules("hammer-hack")
PARTY, LOOT = hackpress.roll_party(BLACK, seed="s"), hackpress.roll_loot(BLACK, seed="s")


@pytest.mark.parametrize("rules", [HAMMER, hackpress.load_rules("black-hack", ["vitality-die"])])
@pytest.mark.parametrize(
    "change",
    [
        lambda rules: hackpress.add_characters(PARTY, rules),
        lambda rules: hackpress.reroll(PARTY, "gear", rules=rules),
        lambda rules: hackpress.level_up(PARTY, rules=rules),
    ],
)
def test_a_document_is_not_changed_under_another_game(change, rules):
    with pytest.raises(hackpress.OptionError, match="was rolled for black-hack, and stays so"):
        change(rules)


@pytest.mark.parametrize(
    "job",
    [
        lambda: hackpress.add_characters(LOOT, BLACK),
        lambda: hackpress.level_up(LOOT),
        lambda: hackpress.roll_encounters(BLACK, party=LOOT),
        lambda: hackpress.roll_dungeon(BLACK, party=LOOT),
        lambda: hackpress.rate_threat(LOOT, BLACK, "wolf", 1),
    ],
)
def test_loot_is_no_party(job):
    with pytest.raises(hackpress.HackpressError, match="holds hoards, not characters"):
        job()


def problem_of(job):
    with pytest.raises(hackpress.HackpressError) as caught:
        job()
    error = pickle.loads(pickle.dumps(caught.value))  # As a worker process hands it back.
    assert error.problems == caught.value.problems == tuple(map(str, error.details))
    (problem,) = error.details
    return problem


def test_a_bad_option_is_named_as_the_edge_chooses():
    problem = problem_of(lambda: hackpress.roll_party(BLACK, level=11))
    assert problem.option == "level" and str(problem).startswith("--level must be")
    assert problem.text(str.capitalize) == "Level must be a whole number from 1 to 10, not 11."


def test_a_fault_in_a_saved_file_has_its_file_key_cause_and_hint(tmp_path):
    raw, path = json.loads(hackpress.render(PARTY, "json")), tmp_path / "party.json"
    del raw["characters"][1]["stats"]["DEX"]
    path.write_text(json.dumps(raw))
    problem = problem_of(lambda: hackpress.load(path))
    assert (problem.file, problem.key) == (str(path), "characters[1].stats")
    assert (problem.cause, problem.hint) == ("'DEX' is missing.", "Add it.")


def test_a_fault_in_a_table_that_a_zine_rolls_has_both_lines(tmp_path):
    (tmp_path / "omens.txt").write_text("1. Crows\n2. {table:nothing}\n")
    (tmp_path / "zine.md").write_text("# Signs\n\n```hackpress\nencounter --table omens.txt\n```\n")
    problem = problem_of(lambda: hackpress.build_zine(tmp_path / "zine.md", tmp_path / "out.md"))
    assert (problem.file, problem.line) == (str(tmp_path / "omens.txt"), 2)
    assert (problem.outermost.file, problem.outermost.line) == (tmp_path / "zine.md", 3)


def test_a_fault_in_a_zine_s_own_table_names_the_roll_that_met_it(tmp_path):
    table = "## {}\n\n| d2 | Result |\n|---|---|\n| 1-2 | {{table:{}}} |\n\n"
    (tmp_path / "zine.md").write_text("# Signs\n\n{table:first}\n\n" + table.format("First", "nothing"))
    with pytest.raises(hackpress.HackpressError) as caught:
        hackpress.build_zine(tmp_path / "zine.md", tmp_path / "out.md")
    assert [problem.outermost.line for problem in caught.value.details] == [3, 9]


THREADS = """
import ctypes.util, gc, sys, threading, hackpress
from concurrent.futures import ThreadPoolExecutor

def state():
    return sys.stdout, sys.stderr, ctypes.util.find_library, gc.isenabled()

before, start = state(), threading.Barrier(4)

def job(seed):
    return hackpress.render(hackpress.roll_loot(hackpress.load_rules(), seed=seed), "pdf")

def job_at_once(seed):
    start.wait()
    return job(seed)

with ThreadPoolExecutor(4) as pool:
    jobs, lines = [pool.submit(job_at_once, seed) for seed in range(4)], 0
    while not all(each.done() for each in jobs):
        print("host")
        lines += 1
        threading.Event().wait(0.02)
assert state() == before
assert [each.result() for each in jobs] == [job(seed) for seed in range(4)]
print(lines)
"""


@pytest.mark.slow
def test_first_pdfs_from_several_threads_are_right_and_leave_the_host_alone():
    done = subprocess.run([sys.executable, "-c", THREADS], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    *printed, number = done.stdout.split()
    assert printed == ["host"] * int(number)


@pytest.mark.parametrize(
    "failure", ["ImportError('No module named tinycss2')", "OSError(5, 'Input/output error')"]
)
@pytest.mark.slow
def test_a_broken_weasyprint_is_not_blamed_on_pango(tmp_path, failure):
    (tmp_path / "weasyprint.py").write_text(f"raise {failure}")
    ran = spawn("loot", cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert ran.code == 1 and "WeasyPrint, which can't be loaded" in ran.err and "Pango" not in ran.err


@pytest.mark.slow
def test_a_roll_to_html_loads_no_heavy_library():
    script = (
        "import sys, hackpress, hackpress.cli.group\n"
        "hackpress.render(hackpress.roll_handout(hackpress.load_rules()), 'html')\n"
        "print(*{'weasyprint', 'pikepdf', 'PIL', 'python_calamine', 'yaml', 'rich'} & sys.modules.keys())"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )
