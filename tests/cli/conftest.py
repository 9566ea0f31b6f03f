import pytest


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """Runs the test in a folder of its own."""
    monkeypatch.chdir(tmp_path)
