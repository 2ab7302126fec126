import os
import subprocess
import sys
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from fixtures.problems import effort, listed, problem

import gridwright
from gridwright import Crossword
from gridwright.models import cpsat
from gridwright.models.crossword.box_model import BoxModel
from gridwright.models.crossword.engines.anneal.kernel.state import STATE
from gridwright.models.crossword.engines.anneal.portfolio import Portfolio
from gridwright.models.crossword.objectives import AREA
from gridwright.models.crossword.results import layout_of
from gridwright.models.crossword.schedule.incumbent import Incumbent


def anneal(words, amount=0.3, **options):
    return gridwright.solve(
        Crossword(words=words), engine="anneal", effort=amount, workers=2, **options
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_box_model_accepts_every_annealed_layout(seed):
    words = Random(seed).sample(listed("greek") + listed("nato"), 7)
    result = anneal(words, 0.1, objective=("area", "intersections")[seed % 2], best_effort=True)
    layout = layout_of(Crossword(words=[p.word for p in result.placements]), result)
    model = BoxModel(problem(layout.words), layout.box)
    model.model.add_bool_and(model.at[index][spot] for index, spot in layout.spots.items())
    assert len(layout.spots) > 4
    assert cpsat.run(model.model, effort()).status.solved


@pytest.mark.parametrize(("name", "area"), [("nato", 216), ("presidents", 432), ("elements", 1560)])
def test_real_lists_come_out_tight(name, area):
    result = anneal(listed(name), 1)
    assert len(result.placements) == len(listed(name))
    assert result.value <= area


def test_intersections_of_a_real_list():
    assert anneal(listed("presidents"), 1, objective="intersections").value >= 55


def test_forty_words_have_a_bound_of_two_fifths_or_more():
    result = anneal(listed("presidents"), 1)
    assert result.bound >= 0.4 * result.value


@pytest.mark.parametrize("objective", ["area", "intersections", "side"])
def test_every_wish_at_once_on_a_long_list(objective):
    result = anneal(
        listed("nato"),
        1,
        objective=objective,
        frame="20x18",
        max_aspect=1.3,
        cross=["november+romeo", "zulu+lima"],
        pin=["foxtrot:across@0,0", "whiskey:down@8,12", "golf:down"],
    )
    spots = {p.word: (p.row, p.col, p.direction) for p in result.placements}
    assert len(spots) == 26
    assert (spots["FOXTROT"], spots["WHISKEY"]) == ((0, 0, "across"), (8, 12, "down"))


def test_the_annealer_alone_never_claims_what_it_cannot_prove():
    assert (
        anneal(["moon", "note", "ten", "stone"], frame="5x4", min_crossings=2).status == "unknown"
    )


def test_four_words_close_a_block():
    assert anneal(["at", "no", "an", "to"], objective="intersections").value == 4


def test_a_worker_takes_at_most_ten_megabytes_for_a_hundred_words():
    words = problem(listed("elements")[:100])
    anneal(listed("days"), 0.01)  # Loads the compiled code.
    portfolio = Portfolio(Incumbent(words, AREA), effort(workers=1))
    tracemalloc.start()
    try:
        portfolio.next_job().run(effort(0.01))
        _, allocated = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert allocated + STATE.itemsize <= 10**7


def test_it_stays_inside_its_arrays():
    """Numba's bounds checks turn any stray index into an IndexError. Optimising takes long."""
    script = Path(__file__).with_name("awkward_lists.py")
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "1"}
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True)
    solved = "long chain equal blocks alphabet many pinned rules shape tree"
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split() == solved.split()
