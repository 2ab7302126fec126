import subprocess
import sys

import pytest
from fixtures.problems import LISTS, effort, listed
from fixtures.wishful import obeying, value_of, wishful_puzzle

import gridwright
from gridwright import Crossword
from gridwright.models import cpsat
from gridwright.models.crossword.engines.lns.engine import Neighbourhoods
from gridwright.models.crossword.objectives import goal_of
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import run_jobs


def solve(name, amount=0.4, rules=None, *, fill=(), objective="area", options=(), **wishes):
    puzzle = Crossword(words=listed(name), fill=fill, objective=objective, wishes=wishes)
    options = {"engine": "cpsat", "effort": amount, "workers": 1} | dict(options)
    return gridwright.solve(puzzle, rules=rules, **options)


def test_alone_it_honours_every_kind_of_wish_and_mostly_reaches_the_optimum():
    possible = at_the_optimum = 0
    for seed in range(100, 140):
        puzzle = wishful_puzzle(seed)
        goal, layouts = goal_of(puzzle), obeying(puzzle)
        if not layouts:
            continue
        best = min((value_of(puzzle, found) for found in layouts), key=goal.cost)
        incumbent, budget = Incumbent(Problem.of(puzzle), goal), effort(0.3, workers=1)

        def stop_at_the_best(incumbent, best=best, budget=budget):
            if incumbent.value == best:
                budget.cancel()

        run_jobs(incumbent, Neighbourhoods(incumbent, budget).next_job, budget, stop_at_the_best)
        if incumbent.best:
            spots = {i: (*start, way == "down") for i, (start, way) in incumbent.best.spots.items()}
            assert spots in [found.spots for found in layouts], seed
        possible += 1
        at_the_optimum += incumbent.value == best
    assert possible > 15
    assert at_the_optimum >= 0.8 * possible


def test_cpsat_lays_out_over_a_hundred_words_without_numba():
    program = (
        "import gridwright, sys\n"
        "puzzle = gridwright.read(sys.argv[1])\n"
        "result = gridwright.solve(puzzle, engine='cpsat', effort=1, workers=1)\n"
        "print(len(result.placements), result.found_by, 'numba' in sys.modules)"
    )
    command = [sys.executable, "-c", program, LISTS / "elements.txt"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed == "118 neighbourhoods False\n"


@pytest.mark.parametrize(
    "wishes",
    [
        {"pin": ["HOTEL:down@2,9"], "cross": ["ALFA+DELTA"], "apart": ["ECHO+OSCAR"]},
        {"shape": "heart", "frame": "25x24"},
        {"frame": "32x11"},
        {"max_aspect": 1},
    ],
    ids=lambda wishes: "+".join(wishes),
)
def test_a_long_list_gets_its_wishes(wishes):
    result = solve("nato", 1 if "pin" in wishes else 0.4, **wishes)
    assert (len(result.placements), result.found_by) == (26, "neighbourhoods")


def test_it_chooses_from_a_pool():
    result = solve("elements", 0.2, objective="words", frame="12x12")
    assert (result.value >= 13, result.found_by) == (True, "neighbourhoods")


def test_rules_that_are_not_linear_are_met_on_a_long_list():
    chosen = ("ALFA", "BRAVO", "DELTA", "ECHO", "GOLF")

    def rules(m):
        m.model.add_all_different(m.word(word).row for word in chosen)
        gap = m.model.new_int_var(8, 99, "gap")
        m.model.add_abs_equality(gap, m.word("romeo").col - m.word("juliett").col)

    result = solve("nato", 0.6, rules)
    at = {placement.word.upper(): placement for placement in result.placements}
    assert len({at[word].row for word in chosen}) == len(chosen)
    assert abs(at["ROMEO"].col - at["JULIETT"].col) >= 8


def test_logic_and_letters_are_met_beside_a_variable_of_ones_own():
    def rules(m):
        gap = m.model.new_int_var(3, 99, "gap")
        m.model.add_abs_equality(gap, m.word("romeo").row - m.word("kilo").row)
        m.add(m.all(m.letter(2, 3, "V"), m.letter(8, 9, "K")))
        m.add(m.any(m.word("alfa").row == 0, m.crosses("alfa", "lima")))

    result = solve("nato", 0.8, rules)
    assert (result.grid()[2, 3], result.grid()[8, 9]) == ("V", "K")


def test_the_box_formulation_turns_to_neighbourhoods_and_the_crossing_one_never():
    assert solve("states", options={"formulation": "box"}).found_by == "neighbourhoods"
    assert solve("states", options={"formulation": "crossing"}).status == "unknown"


def test_small_solves_take_parameters_and_stay_out_of_the_log(monkeypatch, capsys):
    seen, run = [], cpsat.run

    def noting(*args, **kwargs):
        ran = run(*args, **kwargs)
        seen.append(ran.solver.parameters.max_number_of_conflicts)
        return ran

    monkeypatch.setattr(cpsat, "run", noting)
    solve("nato", 0.5, options={"log": True, "parameters": {"max_number_of_conflicts": 777}})
    log = capsys.readouterr().err
    assert set(seen) == {777}
    assert ("neighbourhoods" in log, "CP-SAT" in log) == (True, False)
