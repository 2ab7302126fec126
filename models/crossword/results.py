"""Between the solvers' layouts and the user's results. Every result is verified on its way out."""

from collections import defaultdict
from dataclasses import dataclass, replace

from gridwright.models.crossword.bounds.choice import plain_bound
from gridwright.models.crossword.bounds.counting import Counting, count_capacity
from gridwright.models.crossword.handles import LayoutHandles
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.objectives import GOALS, POINTS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Limits, Placement
from gridwright.models.crossword.verify import verify
from gridwright.models.geometry import Box, Cell
from gridwright.models.result import InternalError, Status

CPSAT = "cpsat"
COUNTING = "counting"

_WIDEST_FOR_A_TERMINAL = 40


@dataclass(frozen=True)
class Outcome:
    """How a search ended."""

    status: Status
    layout: Layout | None = None
    bound: int | None = None
    tie_is_proved: bool = False
    reason: str | None = None
    found_by: str | None = None
    proved_by: str | None = None
    limits: Limits = Limits()  # noqa: RUF009  It is frozen.
    words_bound: int | None = None
    moved: tuple[str, ...] = ()

    def found_within(self, box: Box, problem: Problem, goal: Goal) -> "Outcome":
        """What a search of this box alone shows about the whole problem."""
        question = problem
        if self.layout and goal.shrinks and not problem.wanted:
            question = problem.beating(goal, goal.of(self.layout))
        counting = Counting(question, count_capacity(question))
        boxes = [other for other in question.largest_boxes() if not counting.rules_out(other)]
        # Mirror images count too, since rules added to a model may tell them apart.
        images = boxes + [b.transposed() for b in boxes if problem.limit.holds(b.transposed())]
        if box.holds(problem.limit) or (goal.shrinks and all(map(box.holds, images))):
            return self
        limits = self.limits.replace(box=box)
        if self.layout:
            bound = plain_bound(problem, goal)
            return replace(self, status=Status.FEASIBLE, bound=bound, limits=limits)
        is_empty = self.status is Status.INFEASIBLE
        reason = f"there is none in the {box} box that the model assumed" if is_empty else None
        return replace(self, status=Status.UNKNOWN, limits=limits, reason=reason)


def result_of(
    problem: Problem, goal: Goal, outcome: Outcome, added_rules: str | None = None
) -> CrosswordResult:
    """The verified result. `added_rules` names constraints that only a model knows of."""
    puzzle, layout, rules = problem.puzzle, outcome.layout, own_rules(problem)
    is_proved = outcome.status in (Status.OPTIMAL, Status.INFEASIBLE)
    result = CrosswordResult(
        title=puzzle.title,
        objective=goal.name,
        maximised=None if goal.name in GOALS else goal.maximised,
        status=outcome.status,
        reason=outcome.reason,
        rules=" and ".join(
            filter(None, [rules.recording.rules.name if rules else None, added_rules])
        )
        or None,
        proved_by=outcome.proved_by or COUNTING if is_proved else None,
        limits=outcome.limits,
        language=puzzle.language,
        spaces=puzzle.spaces,
        remarks=puzzle.remarks,
        wishes=puzzle.wishes,
        points=puzzle.points if goal.name == POINTS.name else None,
        shape=problem.shape and problem.shape.rows,
    )
    if not layout:
        return result
    value = goal.of(layout)
    if problem.may_mirror and not (
        problem.frame or added_rules or goal.name not in GOALS or outcome.limits.kept
    ):
        layout = _turned_to_be_read(layout)
    placed = {problem.entry_numbers[index] for index in layout.spots}
    listed = problem.entry_numbers if puzzle.wishes.pick else range(len(puzzle.words))
    result = result.replace(
        value=value,
        bound=outcome.bound,
        found_by=outcome.found_by,
        width=layout.box.width,
        height=layout.box.height,
        intersections=len(layout.crossings),
        left_out=[
            puzzle.words[n].word for n in listed if n not in placed and n < len(puzzle.words)
        ],
        words_bound=outcome.words_bound,
        moved=outcome.moved,
        placements=[_placement(problem, index, spot) for index, spot in layout.spots.items()],
    )
    if puzzle.wishes.tiles:
        result = result.replace(tiles=result.count_tiles())
    faults = verify(puzzle, result)
    if rules:
        faults += rules.recording.faults(LayoutHandles(layout).value_of, goal.name, value)
    if faults:
        raise InternalError(f"the verifier refuses the solver's result: {faults[0]}")
    return result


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
        filler=index in problem.fillers,
    )
