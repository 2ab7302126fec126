from itertools import combinations

import pytest
from fixtures.problems import LISTS, effort, listed, problem, stop_at_the_first_layout

import gridwright
from gridwright import Crossword, InternalError
from gridwright.models.crossword import objectives
from gridwright.models.crossword.engines import whole_model
from gridwright.models.crossword.engines.tree.exhaustive import BoxSearch
from gridwright.models.crossword.results import layout_of
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.geometry import Box


def solve(words, **options):
    words = words.split() if isinstance(words, str) else words
    return gridwright.solve(Crossword(words=words), **{"effort": 60, "workers": 2} | options)


@pytest.mark.parametrize(
    ("words", "objective", "value"),
    [
        ("hello", "area", 5),
        ("hello", "intersections", 0),
        ("hélicoptère avion train camion", "area", 60),
        ("hélicoptère avion train camion", "intersections", 3),
        ("planet network", "area", 42),
        ("eta theta beta", "area", 18),
        ("moon note ten", "area", 15),
        ("moon note ten", "side", 4),
        ("banana toe cat", "area", 24),
        ("cat cow toe weed", "intersections", 4),
        ("at no an to", "area", 4),
        ("at no an to", "intersections", 4),
        ("Anna Noah anna", "area", 16),
        (listed("days"), "area", 96),
        (listed("days"), "intersections", 8),
        (listed("planets"), "area", 77),
        (listed("zero-to-ten"), "area", 60),
        (listed("months"), "area", 117),
        (listed("zodiac"), "area", 117),
    ],
)
def test_known_optima_are_proved(words, objective, value):
    result = solve(words, objective=objective)
    assert (result.status, result.value, result.bound) == ("optimal", value, value)


def test_cpsat_alone_proves_a_real_list():
    result = solve(listed("days"), engine="cpsat")
    assert (result.status, result.value) == ("optimal", 96)


@pytest.mark.parametrize("box", [Box(9, 8), Box(11, 7), Box(12, 6), Box(10, 8)])
def test_the_tree_search_agrees_with_cpsat_on_a_real_list(box):
    planets = problem(listed("planets"))
    by_tree, by_cpsat = (
        BoxSearch(planets, box).run(effort()),
        whole_model.answer(planets, box, effort()),
    )
    assert (by_tree == "infeasible") == (by_cpsat == "infeasible") == (box.area < 77)


@pytest.mark.parametrize(
    ("words", "wishes", "reason"),
    [
        ("cat dog", {}, "cat and dog share no letter"),
        ("cat cow fizz", {}, "fizz shares no letter with any other word"),
        ("cat car dog dig", {}, "2 groups with no letter in common: cat and car; dog and dig"),
        ("axe box six", {}, "axe, box and six can cross only at one X each"),
        ("été mer", {}, "É does not cross E; an option such as --language fr"),
        ("elephant ant", {"frame": "7x7"}, "elephant has 8 letters, too many for the frame 7x7"),
        (
            "elephant ant",
            {"frame": "9x4", "pin": ["elephant:down"]},
            "--pin elephant:down needs 1x8",
        ),
        ("banana toe cat", {"cross": ["banana+toe"]}, "banana and toe share no letter"),
        ("cat toe", {"pin": ["cat:across@3,3"]}, "A pin counts from the first row"),
        (
            "cat elephant",
            {"max_aspect": 2},
            "cat and elephant cannot be laid out with --max-aspect 2",
        ),
    ],
)
def test_an_impossible_instance_says_why(words, wishes, reason):
    result = solve(words, **wishes)
    assert (result.status, result.value, result.placements) == ("infeasible", None, ())
    assert reason in result.reason


def test_a_conflict_names_only_the_wishes_at_fault_however_long_the_list():
    crossings = ["texas+maine", "ohio+iowa", "iowa+idaho", "ohio+idaho"]
    reason = solve(listed("states"), cross=crossings, pin=["utah:down"]).reason
    assert reason.count("--cross") == 3
    assert "TEXAS" not in reason
    assert "utah" not in reason


def test_a_conflict_names_only_the_words_at_fault():
    reason = solve("elephant antelope tigresses at an", frame="11x2").reason
    named, _ = reason.split(" cannot be laid out with --frame 11x2")
    assert set(named.replace(",", "").split()) <= {"elephant", "antelope", "tigresses", "and"}


def test_a_frame_that_is_too_small_comes_with_one_that_works():
    result = solve(listed("planets"), frame="8x9")
    assert result.status == "infeasible"
    assert "The smallest frame found that works is 7x11" in result.reason


def test_fourteen_names_fit_their_frame():
    result = gridwright.solve(gridwright.read(LISTS / "family.toml"), effort=1, workers=2)
    assert Box(12, 9).holds(Box(result.width, result.height))
    assert sum(result.tiles.values()) == sum(map(len, listed("family"))) - result.intersections


def test_best_effort_lists_what_it_leaves_out_and_still_proves_the_rest():
    result = solve([*listed("days"), "zzz", "qq"], best_effort=True)
    assert (result.status, result.value, result.left_out) == ("optimal", 96, ("zzz", "qq"))


def test_best_effort_fills_a_small_frame():
    result = solve(listed("nato"), best_effort=True, frame="10x10", effort=1)
    assert 13 <= len(result.placements) == 26 - len(result.left_out) < 26


@pytest.mark.parametrize("name", ["planets", "nato"])
def test_versions_share_few_crossings(name):
    puzzle = Crossword(words=listed(name))
    results = gridwright.solve_versions(puzzle, versions=3, effort=1.5, workers=2).results
    assert len(results) == 3
    for one, other in combinations((layout_of(puzzle, result) for result in results), 2):
        assert len(one.crossings & other.crossings) <= (len(puzzle.words) - 1) // 3


def test_too_few_versions_are_reported():
    with pytest.warns(gridwright.InputWarning, match="only 1 of the 3 versions"):
        found = gridwright.solve_versions(Crossword(words=["cat", "toe"]), versions=3)
    assert len(found.results) == 1


def test_compare_scores_each_objective():
    results = gridwright.compare(Crossword(words=listed("days")), effort=60).results
    assert [(r.objective, r.value, r.status) for r in results] == [
        ("area", 96, "optimal"),
        ("intersections", 8, "optimal"),
        ("side", 10, "optimal"),
    ]


def test_a_point_of_the_front_records_the_limit_that_it_is_best_under():
    smallest, denser = gridwright.front(Crossword(words=listed("days")), effort=60).results
    assert (smallest.value, smallest.limits.min_intersections) == (96, None)
    assert (denser.value, denser.status, denser.limits.min_intersections) == (104, "optimal", 8)
    caption = b"Smallest area with at least 8 intersections: proved best"
    assert caption in gridwright.render(denser, "text")


@pytest.mark.parametrize(
    ("name", "engine", "finders", "prover"),
    [
        ("months", "auto", {"anneal", "beam", "tree"}, "tree"),
        ("nato", "anneal", {"anneal", "beam"}, None),
    ],
)
def test_a_result_names_its_engines(name, engine, finders, prover):
    result = solve(listed(name), engine=engine, effort=60 if prover else 0.2)
    assert result.found_by in finders
    assert result.proved_by == prover


def test_a_search_goes_on_from_a_saved_layout_and_never_does_worse():
    first = solve(listed("states"), effort=1)
    assert solve(listed("states"), effort=0.01, start=first).value <= first.value
    assert solve(listed("states"), effort=0.01).value > first.value


@pytest.mark.parametrize(
    ("name", "engine"), [("nato", "auto"), ("months", "auto"), ("planets", "cpsat")]
)
def test_effort_repeats_exactly_and_the_seed_matters(name, engine):
    def run(seed):
        return solve(listed(name), effort=0.6, engine=engine, seed=seed, workers=3)

    first = run(1)
    assert run(1) == first
    assert name != "nato" or run(2) != first


def test_a_stop_returns_the_best_so_far():
    result = solve(listed("states"), effort=1e6, **stop_at_the_first_layout())
    assert (result.status, len(result.placements)) == ("feasible", 50)


def test_a_model_too_large_for_the_time_is_never_built(monkeypatch):
    monkeypatch.setattr(whole_model, "CrossingModel", lambda *_, **__: pytest.fail("it was built"))
    result = solve(listed("elements") * 4, formulation="crossing")
    assert result.status == "unknown"
    assert "too large" in result.reason


def test_a_proof_that_a_layout_contradicts_is_an_internal_error():
    cat_toe = problem("cat toe")
    incumbent = Incumbent(cat_toe, objectives.AREA)
    incumbent.refute(Box(3, 3), cat_toe)
    with pytest.raises(InternalError):
        incumbent.offer(whole_model.answer(cat_toe, None, effort()))


def test_a_result_that_the_verifier_refuses_is_never_returned(monkeypatch):
    monkeypatch.setattr("gridwright.models.crossword.results.verify", lambda *_: ["broken"])
    with pytest.raises(InternalError, match="broken"):
        solve("cat toe")
