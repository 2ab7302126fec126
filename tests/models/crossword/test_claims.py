"""Where features meet, a result claims no more than is proved of the question that was asked."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from fixtures.problems import listed, problem, stop_at_the_first_layout

import gridwright
from gridwright import Crossword, InputError, InputWarning
from gridwright.models.crossword.claims import Outcome, claim
from gridwright.models.crossword.layout import Spot
from gridwright.models.crossword.objectives import AREA
from gridwright.models.crossword.problem import Proved
from gridwright.models.geometry import Cell, Direction


def placed(result):
    return sorted(placement.word for placement in result.placements)


@pytest.fixture
def proved_best():
    asked = problem("cat cow")
    layout = asked.layout(enumerate(Spot(Cell(0, 0), direction) for direction in Direction))
    return Outcome(asked, (AREA,), layout, proved=Proved((9,), by="tree"))


@pytest.mark.parametrize(("is_stated", "status"), [(True, "optimal"), (False, "feasible")])
def test_a_proof_survives_a_narrowing_only_if_the_result_states_it(proved_best, is_stated, status):
    narrow = proved_best.problem.narrowed_from(proved_best.problem, is_stated=is_stated, kept=1)
    claimed = claim(replace(proved_best, problem=narrow))
    assert (claimed.status, claimed.limits.kept) == (status, 1)
    assert (claimed.bounds[0] < 9) == (not is_stated)
    impossible = Outcome(narrow, (AREA,), proved=Proved(is_impossible=True))
    assert claim(impossible).status == "unknown"


def test_leaving_words_out_of_a_problem_is_a_narrowing_without_being_told(proved_best):
    assert claim(proved_best).status == "optimal"
    part = problem("cat cow at", optional=frozenset({2})).only([0, 1])
    assert claim(replace(proved_best, problem=part)).status == "feasible"


@pytest.mark.usefixtures("scratch")
def test_a_page_never_costs_a_word(gridwright):
    Path("list.txt").write_text("cat\ncow\ntoe\nhippopotamus\n")
    done = gridwright(
        "solve", "list.txt", "--best-effort", "-o", "a.pdf", "-o", "a.json", "--effort", 20
    )
    result = json.loads(Path("a.json").read_text())
    assert (done.returncode, result["left_out"], result["wishes"]["max_aspect"]) == (0, [], None)


def test_a_layout_for_a_page_is_not_called_the_smallest(gridwright, instances):
    planets = instances / "crossword" / "planets.txt"
    gridwright("solve", planets, "-o", "a.pdf", "-o", "a.json", "--effort", 20)
    result = json.loads(Path("a.json").read_text())
    assert result["value"] > 77
    assert (result["status"], result["bound"]) == ("feasible", 77)
    assert result["limits"]["page"]["is_best"]


def test_a_pin_in_a_shape_that_has_no_size_yet_proves_nothing():
    wishes = {"shape": "circle", "pin": ["cat:across@3,2"], "cross": ["cat+cow"]}
    result = gridwright.solve(Crossword(words=["cat", "cow"], wishes=wishes), effort=10)
    assert placed(result) == ["CAT", "COW"]


def test_words_that_cannot_cross_are_impossible_in_any_draw():
    puzzle = Crossword(words=["cat", "dog", "cow", "got"], wishes={"pick": 3, "cross": ["cat+dog"]})
    result = gridwright.solve(puzzle, effort=2)
    assert (result.status, result.at_fault.words) == ("infeasible", ("cat", "dog"))
    assert result.at_fault.wishes.cross == (("cat", "dog"),)


@pytest.mark.parametrize("pin", ["anna:across", "anna:across@0,0"])
def test_a_pin_and_a_rule_may_take_different_copies(pin):
    def rules(m):
        m.model.add(m.word("anna").down == 1)

    puzzle = Crossword(words=["anna", "anna", "noah"], wishes={"pin": [pin]})
    result = gridwright.solve(puzzle, rules=rules, effort=20)
    assert (result.status, result.placements[0].direction) == ("optimal", "down")
    assert gridwright.verify(puzzle, result, rules=rules) == []


def test_a_rule_about_a_repeated_word_is_about_the_first_copy_that_is_placed():
    def rules(m):
        m.model.add(m.word("anna").crossings == 0)

    puzzle = Crossword(words=["anna", "anna", "nat"], objective="words")
    result = gridwright.solve(puzzle, rules=rules, effort=20)
    assert (result.status, result.value) == ("optimal", 1)
    assert gridwright.verify(puzzle, result, rules=rules) == []


def test_a_draw_cannot_cross_a_word_with_itself():
    with pytest.raises(ValueError, match="itself"):
        gridwright.solve(
            Crossword(words=["anna", "anna", "nat"], wishes={"pick": 2, "cross": ["anna+anna"]})
        )


def test_a_start_keeps_its_draw_under_another_seed():
    wishes = {"pick": 20, "best_effort": True, "frame": "11x11"}
    puzzle = Crossword(words=listed("elements"), wishes=wishes)
    first = gridwright.solve(puzzle, seed=3, effort=0.3)
    again = gridwright.solve(puzzle, start=first, effort=0.05)
    assert first.left_out
    assert sorted([*placed(first), *first.left_out]) == sorted([*placed(again), *again.left_out])
    assert len(again.placements) >= len(first.placements)


def test_a_start_that_breaks_the_rules_is_refused_under_a_draw_too():
    puzzle = Crossword(words=["cat", "cow", "toe"], wishes={"pick": 2})
    first = gridwright.solve(puzzle, effort=5)
    with pytest.raises(InputError, match="breaks the rules"):
        gridwright.solve(puzzle, start=first, rules=lambda m: m.add(m.width >= 4), effort=5)


def test_versions_differ_where_words_may_stay_out():
    puzzle = Crossword(words=["cat", "tin", "nap"], objective="words", wishes={"versions": 5})
    with pytest.warns(InputWarning, match="of the 5 versions"):
        versions = gridwright.solve_versions(puzzle, effort=20).results
    assert 1 < len({version.placements for version in versions}) == len(versions) < 5


def test_best_effort_puts_words_before_points():
    puzzle = Crossword(words=["quiz", "at", "to"], objective="points", points="scrabble")
    assert placed(gridwright.solve(puzzle, effort=20)) == ["QUIZ"]
    result = gridwright.solve(puzzle, best_effort=True, effort=20)
    assert (placed(result), result.status, result.words_bound) == (["AT", "TO"], "optimal", 2)


def test_a_choice_under_an_own_objective_passes_the_check():
    def rules(m):
        m.maximize(m.intersections)

    words = ["bac", "ccb", "zz"]
    result = gridwright.solve(Crossword(words=words), objective="words", rules=rules, effort=20)
    assert result.left_out == ("zz",)
    assert gridwright.verify(Crossword(words=words), result, rules=rules) == []


@pytest.mark.parametrize(("engine", "effort"), [("auto", 4), ("anneal", 1)])
def test_rules_that_no_single_word_can_obey_still_get_a_layout(engine, effort):
    def rules(m):
        for word in m.words:
            m.model.add(word.col >= 3 * word.down)
            m.model.add(word.row >= 3 * (1 - word.down))

    puzzle = Crossword(words=listed("nato"))
    result = gridwright.solve(
        puzzle, rules=rules, engine=engine, effort=effort, workers=2, **stop_at_the_first_layout()
    )
    assert len(result.placements) == 26


def test_an_own_objective_gets_the_bound_that_follows_from_its_terms():
    def rules(m):
        m.minimize(m.area - 3 * m.intersections)

    puzzle = Crossword(words=listed("nato"))
    least = gridwright.solve(puzzle, effort=0.3).bound
    most = gridwright.solve(puzzle, objective="intersections", effort=0.3).bound
    result = gridwright.solve(puzzle, rules=rules, effort=0.3)
    assert least - 3 * most <= result.bound < result.value


def test_further_objectives_are_met_in_order_and_checked():
    def rules(m):
        m.maximize(m.intersections, name="woven")
        m.then_minimize(m.height, name="low")
        m.then_maximize(m.width, name="wide")

    puzzle = Crossword(words=["moon", "note", "ten", "stone"])
    result = gridwright.solve(puzzle, rules=rules, effort=20)
    every = gridwright.solutions(puzzle, effort=20).results
    best = min((-one.intersections, one.height, -one.width) for one in every)
    low, wide = result.further_objectives
    assert (result.status, -result.value, low.value, -wide.bound) == ("optimal", *best)
    forged = result.replace(further_objectives=[low.replace(value=1), wide])
    assert gridwright.verify(puzzle, forged, rules=rules) == [
        f"the value of low is {low.value}, not 1"
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_draw_from_a_script_of_many_letters_takes_words_that_join(seed):
    random, syllables = Random(seed), [chr(0xAC00 + 7 * k) for k in range(1000)]
    words = {"".join(random.choices(syllables, k=random.choice((2, 2, 3)))) for _ in range(3000)}
    result = gridwright.solve(
        Crossword(words=sorted(words), wishes={"pick": 15}), effort=0.1, seed=seed
    )
    assert len(result.placements) == 15
