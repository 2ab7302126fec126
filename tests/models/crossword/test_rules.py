"""A user's own rules and objectives."""

import re
from pathlib import Path

import pytest
from fixtures.exhaustive import complete_layouts, random_words
from fixtures.problems import listed
from fixtures.wishful import cells_of

import gridwright
from gridwright import Crossword, InputError

MOON = Crossword(words=["moon", "note", "ten", "stone"])


def on_top_and_down(m):
    m.model.add(m.words[0].row == 0)
    m.model.add(m.words[1].down == 1)


def a_hole(m):
    m.model.add(m.filled(1, 1) == 0)


def down_only_from_the_top(m):
    m.model.add(m.words[0].row == 0).only_enforce_if(m.words[0].down)
    m.model.add_bool_or(~m.words[1].down, m.filled(0, 0))


def on_different_rows(m):
    m.model.add_all_different(word.row for word in m.words[:3])


def snug(m):
    m.maximize(5 * m.intersections - m.width - 2 * m.height + 1, name="snug")


def near_each_other(m):
    distance = m.model.new_int_var(0, 99, "distance")
    m.model.add(distance >= m.words[0].col - m.words[-1].col)
    m.model.add(distance >= m.words[-1].col - m.words[0].col)
    m.minimize(distance + m.height, name="distance")


def is_filled(words, found, cell):
    return any(cell in cells for cells in cells_of(words, found).values())


def area_if(holds):
    return lambda words, found: found.score("area") if holds(words, found, found.spots) else None


COSTS = {
    on_top_and_down: area_if(lambda _, __, spots: spots[0][0] == 0 and spots[1][2]),
    a_hole: area_if(lambda words, found, _: not is_filled(words, found, (1, 1))),
    down_only_from_the_top: area_if(
        lambda words, found, spots: (
            not (spots[0][2] and spots[0][0])
            and (not spots[1][2] or is_filled(words, found, (0, 0)))
        )
    ),
    on_different_rows: area_if(
        lambda words, _, spots: len({spots[i][0] for i in range(len(words))[:3]}) == len(words[:3])
    ),
    snug: lambda _, found: found.width + 2 * found.height - 5 * len(found.crossings) - 1,
    near_each_other: lambda words, found: (
        abs(found.spots[0][1] - found.spots[len(words) - 1][1]) + found.height
    ),
}
POSSIBLE = [
    words for words in map(random_words, range(60)) if len(words) > 2 and complete_layouts(words)
]


@pytest.mark.parametrize("rules", COSTS, ids=lambda rules: rules.__name__)
@pytest.mark.parametrize("turn", range(5))
def test_small_lists_end_in_the_right_proof(rules, turn):
    words = POSSIBLE[(turn + 3 * list(COSTS).index(rules)) % len(POSSIBLE)]
    costs = [COSTS[rules](words, found) for found in complete_layouts(words)]
    best = min((cost for cost in costs if cost is not None), default=None)
    puzzle, formulation = Crossword(words=words), (None, "box", "crossing")[turn % 3]
    result = gridwright.solve(puzzle, rules=rules, effort=60, formulation=formulation)
    if best is None:
        assert result.status == "infeasible"
    else:
        assert (result.status, result.value) == ("optimal", -best if rules is snug else best)
        assert gridwright.verify(puzzle, result, rules=rules) == []


def file_of(*lines):
    Path("mine.py").write_text("def rules(m):\n" + "".join(f"    {line}\n" for line in lines))
    return "mine.py"


def test_an_own_objective_keeps_its_name(scratch):
    rules = file_of('m.minimize(2 * (m.width + m.height), name="perimeter")')
    results = gridwright.compare(MOON, rules=rules, effort=60)
    gridwright.write(results, "all.json")
    assert [(r.objective, r.value) for r in gridwright.read_result("all.json").results] == [
        ("area", 24),
        ("intersections", 3),
        ("side", 6),
        ("perimeter", 20),
    ]
    assert gridwright.verify(MOON, results, rules=rules) == []
    own = results.results[-1]
    assert b"Least perimeter with mine.py: proved best" in gridwright.render(own, "text")
    claim = own.replace(value=18, bound=18)
    assert gridwright.verify(MOON, claim, rules=rules) == ["the value is 20, not 18"]
    with pytest.raises(InputError, match="did you mean 'perimeter'"):
        gridwright.compare(MOON, ["perimiter"], rules=rules)


def test_a_check_names_the_line_that_is_broken(scratch):
    rules = file_of("m.model.add(m.width <= 9)", 'm.model.add(m.crosses("stone", "moon") == 0)')
    free = gridwright.solve(MOON, effort=60)
    assert gridwright.verify(MOON, free, rules=rules) == [
        'it breaks the rules in mine.py, line 3 (m.model.add(m.crosses("stone", "moon") == 0))'
    ]
    with pytest.raises(InputError, match="--start: this layout breaks the rules"):
        gridwright.solve(MOON, rules=rules, start=free)


@pytest.mark.parametrize(
    ("words", "wishes", "lines", "blamed"),
    [
        (MOON.words, {}, ["m.width <= 9", "m.word('moon').crossings >= 4"], "mine.py, line 3"),
        (MOON.words, {}, ["m.width <= 4", "m.area >= 3", "m.height <= 4"], "line 2 and line 4"),
        (
            listed("states"),
            {"pin": ["ohio:down"], "apart": ["utah+texas"]},
            ["m.area < 900", "m.crosses('ohio', 'iowa') == 1", "m.word('iowa').down == 1"],
            "with --pin ohio:down and the rules in mine.py, line 3 and line 4",
        ),
    ],
)
def test_impossible_rules_are_named_by_line(scratch, words, wishes, lines, blamed):
    rules = file_of(*(f"m.model.add({line})" for line in lines))
    result = gridwright.solve(Crossword(words=words, wishes=wishes), rules=rules, effort=60)
    assert result.status == "infeasible"
    assert re.sub(r" \(m.model.add\(.*?\d\)\)", "", result.reason).endswith(blamed)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("m.word('mono')", "mine.py, line 2: 'mono' is not in the list; did you mean 'moon'"),
        ("m.model.add(m.widht < 3)", "line 2: AttributeError.*did you mean 'width'"),
        ("m.word('ten').colum", "line 2: AttributeError.*did you mean 'col'"),
        ("m.model.add(m.width < )", "line 2: SyntaxError"),
        ("raise SystemExit(0)", "line 2: SystemExit"),
        ("assert m.width < 3", "line 2: Python cannot decide.*m.add"),
        ("m.minimize(0.5 * m.width)", "line 2: rules take whole numbers"),
        ("m.minimize(m.width, name='area')", "mine.py: 'area' names a built-in"),
        ("m.model.new_int_var(3, 1, 'x')", "mine.py, line 2: this variable can take no value"),
    ],
)
def test_a_slip_is_bad_input(scratch, line, message):
    with pytest.raises(InputError, match=message):
        gridwright.solve(MOON, rules=file_of(line))


def test_a_file_needs_its_function_and_cannot_print_into_the_result(scratch, capsys):
    Path("mine.py").write_text("print('hello')\n")
    with pytest.raises(InputError, match=r"mine.py: it has no function rules\(m\)"):
        gridwright.solve(MOON, rules="mine.py")
    assert capsys.readouterr() == ("", "hello\n")


def test_no_document_or_saved_result_runs_code(scratch):
    rules = file_of("open('ran', 'w').close()", "m.add(True)")
    gridwright.write(gridwright.solve(MOON, rules=rules, effort=60), "saved.json")
    Path("ran").unlink()
    saved = gridwright.read_result("saved.json")
    assert (saved.rules, gridwright.verify(MOON, saved)) == ("mine.py", [])
    gridwright.solve(MOON, start=saved, effort=60)
    Path("list.toml").write_text('words = ["moon"]\nrules = "mine.py"\n')
    with pytest.raises(InputError, match="rules"):
        gridwright.read("list.toml")
    assert not Path("ran").exists()
