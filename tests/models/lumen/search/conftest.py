import pytest

from gridwright.models.lumen.search.parameters import PARAMETERS


@pytest.fixture
def tune(monkeypatch):
    """Changes the search's parameters for one test."""

    def change(**values):
        for name, value in values.items():
            assert name in vars(PARAMETERS)
            monkeypatch.setitem(vars(PARAMETERS), name, value)

    return change
