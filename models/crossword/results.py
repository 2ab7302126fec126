"""Between the solvers' layouts and the user's results. Every result is verified on its way out."""

from collections import defaultdict

from gridwright.models.crossword.claims import Outcome, claim
from gridwright.models.crossword.handles import LayoutHandles
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.objectives import GOALS, POINTS
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnRules, own_rules
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Placement
from gridwright.models.crossword.verify import verify
from gridwright.models.crossword.wishes import may_transpose
from gridwright.models.geometry import Cell
from gridwright.models.result import FurtherObjective, InternalError

_WIDEST_FOR_A_TERMINAL = 40


def result_of(
    outcome: Outcome, added_rules: str | None = None, *, may_turn: bool = True
) -> CrosswordResult:
    """The verified result. `added_rules` names constraints that only a model knows of."""
    problem, goal, layout, claimed = outcome.problem, outcome.goal, outcome.layout, claim(outcome)
    puzzle, rules = problem.puzzle, own_rules(problem)
    rule_names = filter(None, [rules.recording.rules.name if rules else None, added_rules])
    result = CrosswordResult(
        title=puzzle.title,
        objective=goal.name,
        maximised=None if goal.name in GOALS else goal.maximised,
        status=claimed.status,
        reason=outcome.reason,
        at_fault=outcome.at_fault,
        rules=" and ".join(rule_names) or None,
        proved_by=claimed.proved_by,
        limits=claimed.limits,
        **puzzle.spelling._asdict(),
        wishes=puzzle.wishes,
        points=puzzle.points if goal.name == POINTS.name else None,
        shape=problem.shape and problem.shape.rows,
    )
    if not layout:
        return result
    value = goal.of(layout)
    if may_turn and problem.may_mirror and may_transpose(puzzle, result):
        layout = _turned_to_be_read(layout)
    placed = {problem.entry_numbers[index] for index in layout.spots}
    listed = problem.entry_numbers if puzzle.wishes.pick else range(len(puzzle.words))
    result = result.replace(
        value=value,
        bound=claimed.bounds[0],
        further_objectives=[
            FurtherObjective(
                name=further.name,
                maximised=further.maximised,
                value=further.of(layout),
                bound=bound,
            )
            for further, bound in zip(outcome.goals[1:], claimed.bounds[1:], strict=True)
            if further not in GOALS.values()
        ],
        found_by=outcome.found_by,
        width=layout.box.width,
        height=layout.box.height,
        intersections=len(layout.crossings),
        left_out=[
            puzzle.words[n].word for n in listed if n not in placed and n < len(puzzle.words)
        ],
        words_bound=claimed.words_bound,
        moved=outcome.moved,
        placements=[_placement(problem, index, spot) for index, spot in layout.spots.items()],
    )
    if puzzle.wishes.tiles:
        result = result.replace(tiles=result.count_tiles())
    faults = verify(puzzle, result)
    if rules:
        faults += rule_faults(rules, layout, result)
    if faults:
        raise InternalError(f"the verifier refuses the solver's result: {faults[0]}")
    return result


def rule_faults(rules: OwnRules, layout: Layout, result: CrosswordResult) -> list[str]:
    """What is wrong with a result's layout and values, according to the user's rules."""
    recording, value_of = (
        rules.recording.for_objective(result.objective),
        LayoutHandles(layout).value_of,
    )
    if faults := recording.faults(value_of, result.objective, result.value):
        return faults
    if not result.further_objectives:
        return []
    names, values = (
        (tie.name for tie in recording.tie_breaks),
        recording.judge_by_cpsat(value_of).tie_values,
    )
    true = dict(zip(names, values, strict=True))
    return [
        f"the value of {further.name} is {true[further.name]}, not {further.value}"
        for further in result.further_objectives
        if true.get(further.name, further.value) != further.value
    ]


def layout_of(puzzle: Crossword, result: CrosswordResult) -> Layout:
    """The layout of those words of a result that are in this puzzle."""
    spots: dict[str, list[Spot]] = defaultdict(list)
    for placement in reversed(result.placements):
        spots[placement.word].append(Spot(Cell(placement.row, placement.col), placement.direction))
    words = enumerate(map("".join, puzzle.pool))
    return Layout(
        puzzle.pool, {index: spots[word].pop() for index, word in words if spots.get(word)}
    )


def _turned_to_be_read(layout: Layout) -> Layout:
    """Wide rather than tall, unless it would then wrap in a terminal."""
    wants_wide = len(layout.spots) == 1 or max(layout.box) <= _WIDEST_FOR_A_TERMINAL
    return layout if layout.box.is_wide == wants_wide else layout.transposed()


def _placement(problem: Problem, index: int, spot: Spot) -> Placement:
    entry, answer = problem.puzzle.entries[problem.entry_numbers[index]], problem.words[index]
    return Placement(
        entry=entry.word,
        word="".join(answer),
        row=spot.start.row,
        col=spot.start.col,
        direction=spot.direction,
        length=len(answer),
        clue=entry.clue,
        picture=entry.picture,
        filler=index in problem.fillers,
    )
