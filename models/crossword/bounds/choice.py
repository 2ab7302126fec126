"""Quick bounds from the space in the rows and columns. They suit a pool of any size.

Add one cell to each row and column, so that an empty cell follows every word. A word then uses its
length plus one cells. No choice of words is worth more than the fractional knapsack of that size.
"""

from collections import Counter
from math import inf
from operator import attrgetter

from gridwright.models.crossword.handles import Handle, Kind
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.points import Points
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal
from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Box, Direction
from gridwright.models.language.expressions import Bounds


def plain_bound(problem: Problem, goal: Goal) -> int | None:
    """A value that no layout beats, or None where counting says nothing of the goal."""
    if isinstance(goal, OwnGoal):
        boxes = _least_boxes(problem)
        most_crossings = sum(map(len, problem.words)) // 2
        return own_bound(problem, goal, [*boxes, *(b.transposed() for b in boxes)], most_crossings)
    if goal.of_box:
        return min(map(goal.of_box, _least_boxes(problem)))
    return _most_points(problem, goal.worth) if goal.worth else goal.extreme


def own_bound(problem: Problem, goal: OwnGoal, least_boxes: list[Box], most_crossings: int) -> int:
    """The bound on a user's objective that follows from bounds on the handles in it.

    Every layout's box must hold one of `least_boxes`.
    """
    limit, fewest_each = problem.limit, max(problem.crossings_each, problem.fewest_words > 1)

    def of_handle(handle: Handle) -> Bounds | None:
        is_placed = bool(handle.words) and handle.words[0] not in problem.optional
        match handle.kind:
            case Kind.PLACED:
                return Bounds(int(is_placed), 1)
            case Kind.CROSSINGS:
                return Bounds(fewest_each * is_placed, len(problem.words[handle.words[0]]))
            case Kind.INTERSECTIONS:
                return Bounds(min(problem.fewest_crossings, most_crossings), most_crossings)
            case Kind.WIDTH | Kind.HEIGHT | Kind.AREA | Kind.SIDE:
                measure = max if handle.kind is Kind.SIDE else attrgetter(handle.kind)
                return Bounds(min(map(measure, [limit, *least_boxes])), measure(limit))
        return None

    return goal.bound(of_handle)


def line_room(problem: Problem) -> int:
    """The number of cells in all rows and columns, with one more for each of those."""
    if not problem.shape:
        return 2 * problem.limit.area + sum(problem.limit)
    runs = (run for way in Direction for run in problem.shape.runs(way))
    return min(sum(run + 1 for run in runs if run > 1), 2 * problem.limit.area + sum(problem.limit))


def _least_boxes(problem: Problem) -> list[Box]:
    """For each short side, the shortest box whose lines and cells hold the required words."""
    words = [problem.words[index] for index in problem.required] or [min(problem.words, key=len)]
    lengths, counts = list(map(len, words)), Counter(letter for word in words for letter in word)
    # A cell holds at most two letters of these words, and those two are equal.
    cells = sum(-(-count // 2) for count in counts.values()) if problem.required else 0
    needed, boxes = sum(lengths) + len(lengths), list[Box]()
    while not boxes or boxes[-1].width > boxes[-1].height:
        short = len(boxes) + 1
        by_lines, by_cells = -(-(needed - short) // (2 * short + 1)), -(-cells // short)
        boxes.append(Box(max(short, *lengths, by_lines, by_cells), short))
    return boxes


def _most_points(problem: Problem, points: Points) -> int:
    """A knapsack bound, in which a word earns half the points of each crossing it could make."""
    longest, optional = problem.longest_line, problem.optional
    words = [(word, i in optional) for i, word in enumerate(problem.words) if len(word) <= longest]
    counts = Counter(letter for word, _ in words for letter in word if letter != BLANK)
    crossed = {letter: points.of_crossing(letter) for letter, count in counts.items() if count > 1}
    by_pairs = sum(worth * (counts[letter] // 2) for letter, worth in crossed.items())

    def with_crossings(word: Word) -> int:
        return 2 * points.of_word(word) + sum(crossed.get(letter, 0) for letter in word)

    room = line_room(problem)
    alone = _knapsack([(points.of_word(w), len(w) + 1, may) for w, may in words], room)
    if not by_pairs:
        return alone
    both = _knapsack([(with_crossings(w), len(w) + 1, may) for w, may in words], room) // 2
    return min(both, alone + by_pairs)


def _knapsack(items: list[tuple[int, int, bool]], room: int) -> int:
    """The fractional knapsack. An item is its worth, its size and whether it is optional."""
    total = 0
    for worth, cost, _ in sorted(items, key=lambda it: -it[0] / it[1] if it[2] else -inf):
        if cost > room:
            return total + worth * room // cost
        total, room = total + worth, room - cost
    return total
