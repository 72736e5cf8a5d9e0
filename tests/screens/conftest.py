import pytest
from screens.asking import App

from hackpress.screens import Workspace


@pytest.fixture
def app(tmp_path, monkeypatch):
    """The layer beneath the browser, in an empty working folder."""
    (tmp_path / "campaign").mkdir()
    monkeypatch.chdir(tmp_path / "campaign")
    workspace = Workspace()
    yield App(workspace)
    workspace.close()
