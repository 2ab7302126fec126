"""Between the solvers' layouts and the user's results. Every result is verified on its way out."""

from collections import defaultdict

from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Goal
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Placement
from gridwright.models.crossword.search.stages import Outcome
from gridwright.models.crossword.verify import verify
from gridwright.models.geometry import Cell
from gridwright.models.result import InternalError

_WIDEST_FOR_A_TERMINAL = 40


def result_of(puzzle: Crossword, outcome: Outcome) -> CrosswordResult:
    result = CrosswordResult(
        title=puzzle.title,
        objective=puzzle.objective,
        status=outcome.status,
        reason=outcome.reason,
        language=puzzle.language,
        spaces=puzzle.spaces,
        wishes=puzzle.wishes,
    )
    if not outcome.layout:
        return result
    layout = _turned_to_be_read(puzzle, outcome.layout)
    result = result.replace(
        value=Goal(puzzle.objective).of(layout),
        bound=outcome.bound,
        width=layout.box.width,
        height=layout.box.height,
        intersections=len(layout.crossings),
        left_out=[entry.word for i, entry in enumerate(puzzle.words) if i not in layout.spots],
        placements=[_placement(puzzle, index, spot) for index, spot in layout.spots.items()],
    )
    if puzzle.wishes.tiles:
        result = result.replace(tiles=result.count_tiles())
    if faults := verify(puzzle, result):
        raise InternalError(f"the verifier refuses the solver's result: {faults[0]}")
    return result


def layout_of(puzzle: Crossword, result: CrosswordResult) -> Layout:
    """The layout of a result that is valid for this puzzle."""
    spots: dict[str, list[Spot]] = defaultdict(list)
    for placement in reversed(result.placements):
        spots[placement.word].append(Spot(Cell(placement.row, placement.col), placement.direction))
    words = enumerate(map("".join, puzzle.answers))
    return Layout(
        puzzle.answers, {index: spots[word].pop() for index, word in words if spots[word]}
    )


def _turned_to_be_read(puzzle: Crossword, layout: Layout) -> Layout:
    """Wide rather than tall, unless it would then wrap in a terminal or a wish has a say."""
    if puzzle.wishes.frame or puzzle.wishes.pin:
        return layout
    wants_wide = len(layout.spots) == 1 or max(layout.box) <= _WIDEST_FOR_A_TERMINAL
    return layout if layout.box.is_wide == wants_wide else layout.transposed()


def _placement(puzzle: Crossword, index: int, spot: Spot) -> Placement:
    entry, answer = puzzle.words[index], puzzle.answers[index]
    return Placement(
        entry=entry.word,
        word="".join(answer),
        row=spot.start.row,
        col=spot.start.col,
        direction=spot.direction,
        length=len(answer),
        clue=entry.clue,
    )
