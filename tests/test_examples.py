"""Each example runs as its header says, and prints what it is there to show."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHOWN = {
    "a_rule": "Smallest area with rules()",
    "candles_with_costs": "cost",
    "every_cell_lit_twice": "candles",
    "first_model": "OPTIMAL area 28",
    "own_objective": "Least cents with rules()",
    "photograph": "Smallest area with rules()",
    "two_formulations": "optimal",
}


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.stem)
def test_example(example, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    runpy.run_path(str(example), run_name="__main__")
    assert SHOWN[example.stem] in capsys.readouterr().out
