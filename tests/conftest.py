from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def instances():
    return Path(__file__).parent.parent / "instances"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working directory with a short word list and a small room."""
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("cat\ncow\ntoe\nweed\n")
    Path("room.txt").write_text("3 2\nC X X\nX X X\nX X X\n")
    return tmp_path
