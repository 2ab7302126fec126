"""What an earlier solve chose before it searched: the words drawn, and a built-in shape's size."""

from collections.abc import Iterator

from gridwright.models.crossword.plan.attempt import drawn_problem
from gridwright.models.crossword.plan.draw import Draw
from gridwright.models.crossword.plan.keep.earlier import Earlier
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.sizing import needs_sizing
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE, Shape
from gridwright.models.crossword.wishes import InShape, Require
from gridwright.models.geometry import Box


def drawn_again(earlier: Earlier, seed: int) -> Problem:
    """The problem of the words that were drawn, and of others for any that are gone."""
    problem = earlier.problem
    if not (count := problem.puzzle.wishes.pick):
        return problem
    taken = problem.wished | problem.fillers
    again = [index for index in (*earlier.spots, *sorted(earlier.left_out)) if index not in taken]
    room = max(0, count - len(problem.wished - problem.fillers))
    preferring = problem.with_wishes([*problem.wishes, *(Require((i,)) for i in again[:room])])
    return drawn_problem(problem, Draw(preferring, seed).drawn)


def at_each_size(earlier: Earlier) -> Iterator[Earlier]:
    """A built-in shape as it was, and then grown around the letters. Any other problem as it is."""
    saved, problem = earlier.result, earlier.problem
    name = problem.puzzle.wishes.shape
    if not needs_sizing(problem):
        yield earlier
    elif saved.shape and isinstance(name, str) and saved.wishes.shape == name:
        first = Shape(saved.shape)
        boxes = [Shape.natural_box(name, first.box.width + more) for more in KEEPING.shape_growths]
        grown = (Shape.named(name, box) for box in boxes if max(box) <= MAX_SHAPE_SIDE)
        for shape in (first, *grown):
            yield Earlier(_shifted_into(shape, saved), problem.wishing(InShape((), shape, name)))


def _shifted_into(shape: Shape, saved: CrosswordResult) -> CrosswordResult:
    """By the shift that leaves the fewest letters outside, and of those the nearest the middle."""
    assert saved.shape
    slack = Box(*(new - old for new, old in zip(shape.box, Shape(saved.shape).box, strict=True)))
    grid = saved.grid()

    def misfit(shift: tuple[int, int]) -> tuple[int, int]:
        rows, cols = shift
        outside = sum((row + rows, col + cols) not in shape.cells for row, col in grid)
        return outside, abs(2 * rows - slack.height) + abs(2 * cols - slack.width)

    rows, cols = min(Box(slack.width + 1, slack.height + 1).cells(), key=misfit)
    shifted = [p.replace(row=p.row + rows, col=p.col + cols) for p in saved.placements]
    return saved.replace(placements=shifted)
