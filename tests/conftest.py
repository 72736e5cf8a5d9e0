import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-snapshots", action="store_true", help="Write what seeds now give to tests/snapshots."
    )


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    """The tests keep the cores busy already. Those that start a process of their own do use workers."""
    monkeypatch.setattr("hackpress.publish.worker.cores", lambda: 1)


@pytest.fixture(autouse=True)
def no_standing_choices(monkeypatch):
    for name in [name for name in os.environ if name.startswith("HACKPRESS_")]:
        monkeypatch.delenv(name)
