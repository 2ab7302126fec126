"""From neighbourhood to neighbourhood, until a layout answers the question.

The words on the board always obey the rules of a crossword. But some may be left out, and wishes
may be broken. Nearly every solution is kept, since the layout before it was one of the choices.
"""

from math import inf
from random import Random

from ortools.sat.python.cp_model import CpModel

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.lns.board import Board
from gridwright.models.crossword.engines.lns.freeing import Freeing
from gridwright.models.crossword.engines.lns.model import NeighbourhoodModel
from gridwright.models.crossword.engines.lns.neighbourhood import Neighbourhood
from gridwright.models.crossword.engines.lns.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.engines.lns.room import Room
from gridwright.models.crossword.engines.lns.wishes import (
    Demand,
    Prices,
    SoftWishes,
    is_anchored,
)
from gridwright.models.crossword.engines.lns.worth import Worth
from gridwright.models.crossword.formulations import CLAUSE_SETTINGS
from gridwright.models.crossword.handles import ZERO, Kind
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal, own_rules
from gridwright.models.geometry import Box, Direction

_SIZES = {
    Kind.WIDTH: Direction.ACROSS,
    Kind.HEIGHT: Direction.DOWN,
    Kind.AREA: None,
    Kind.SIDE: None,
}
"""The handles that measure the box, each with its axis if it has just one."""


def _charges_for_space(goal: Goal) -> bool:
    """Whether a user's own objective plainly prefers a smaller box."""
    total = goal.rules.recording.linear_objective if isinstance(goal, OwnGoal) else None
    terms = total.terms if total else ()
    return any(handle.kind in _SIZES and goal.cost(weight) > 0 for handle, weight in terms)


class Walk:
    def __init__(self, problem: Problem, goal: Goal, seed: int) -> None:
        self._problem, self._goal, self._random = problem, goal, Random(seed)
        self._worth, self._prices = Worth(problem, goal), Prices()
        self._is_anchored = is_anchored(problem)
        self._saves_space = _charges_for_space(goal)
        self._squeezed: Direction | None = None
        self._board: Board | None = None
        self._best: Layout | None = None
        self._broken: list[Demand] = []
        self._least_missing: float = inf
        self._steps_in_vain = 0

    def run(
        self, question: Problem, open_boxes: list[Box], best: Layout | None, budget: Budget
    ) -> Layout | None:
        """Walk on for a stint, from the best layout if that is news."""
        room = Room(question, open_boxes, self._is_anchored, self._random)
        if best and best is not self._best:
            self._best = best
            self._move_to(self._around(best, room))
        elif not self._board:
            # A dense layout gains a line more easily than a loose one loses it.
            room_each = NEIGHBOURHOODS.first_cells_per_letter
            if self._goal.worth:
                room_each = NEIGHBOURHOODS.roomy_cells_per_letter
            self._move_to(room.first_board(room_each))
        # The objective pays for what such a goal counts, so it need not be a wish as well.
        wishes = self._problem if self._goal.worth else question
        score = self._goal.of(best) if best and self._goal.worth else -inf
        while budget.spent < NEIGHBOURHOODS.stint_seconds and not budget.exhausted:
            board = self._step(wishes, budget)
            if board.pieces and not self._missing(board) and not self._broken:
                is_better = not self._goal.worth or self._worth.score(board) > score
                if is_better and question.admits(layout := question.layout(board.spots().items())):
                    return layout
            self._review(board, room)
        return None

    def _step(self, wishes: Problem, budget: Budget) -> Board:
        assert self._board
        neighbourhood, rules = self._choose(self._board), own_rules(wishes)
        if neighbourhood.offers:
            built = NeighbourhoodModel(
                neighbourhood, rules.recording.new_model() if rules else CpModel()
            )
            demands = SoftWishes(built, wishes, anchored=self._is_anchored).demands
            built.maximise(self._worth, self._prices.penalties(demands))
            built.hint_the_old_layout()
            status, solver = cpsat.run(
                built.model,
                budget,
                quiet=True,
                brief=True,
                cp_model_presolve=False,
                use_sat_inprocessing=False,
                max_number_of_conflicts=NEIGHBOURHOODS.conflicts,
                **CLAUSE_SETTINGS,
            )
            if status.solved:
                neighbourhood.fixed.put(built.chosen(solver))
                if not self._is_a_setback(self._board, neighbourhood.fixed):
                    self._board = neighbourhood.fixed
                    self._broken = self._prices.note(demands, solver)
        budget.charge(NEIGHBOURHOODS.seconds_to_build)
        self._worth.note(self._missing(self._board))
        return self._board

    def _is_a_setback(self, old: Board, new: Board) -> bool:
        """Whether a whole layout lost score. Now and then it may, to get out of a rut."""
        if not self._goal.worth or self._broken or self._missing(old):
            return False
        is_worse = self._worth.score(new) < self._worth.score(old)
        return is_worse and self._random.random() > NEIGHBOURHOODS.setback_chance

    def _choose(self, board: Board) -> Neighbourhood:
        random = self._random
        about = random.choice(self._broken).about if self._broken else []
        free = Freeing(board, self._worth, random).choose(
            self._missing(board), random.choice(about or [ZERO])
        )
        return Neighbourhood(board, free, self._worth, random)

    def _review(self, board: Board, room: Room) -> None:
        """Try another box once this one has stopped giving progress."""
        missing = self._missing(board)
        lack = sum(len(self._problem.words[word]) for word in missing) + len(self._broken)
        self._steps_in_vain = 0 if lack < self._least_missing else self._steps_in_vain + 1
        self._least_missing = min(self._least_missing, lack)
        steps = self._steps_in_vain
        sizes = [one.kind for demand in self._broken for one in demand.about if one.kind in _SIZES]
        if sizes and board.pieces and not missing and steps > NEIGHBOURHOODS.steps_to_squeeze:
            self._squeezed = _SIZES[self._random.choice(sizes)]
            self._move_to(room.squeezed(Layout(self._problem.words, board.spots()), self._squeezed))
        elif self._best:
            if steps > NEIGHBOURHOODS.steps_to_reshape:
                self._move_to(self._around(self._best, room, is_retry=True))
        elif steps > (NEIGHBOURHOODS.steps_to_grow if missing else NEIGHBOURHOODS.steps_for_a_wish):
            self._move_to(room.grown(board, self._squeezed))

    def _around(self, best: Layout, room: Room, *, is_retry: bool = False) -> Board:
        """The best layout, or what is left of it, in a box that could hold a better one."""
        if self._goal.shrinks:
            margin = int(is_retry)
        elif self._saves_space and not (is_retry and self._random.randrange(2)):
            return room.squeezed(best, None)
        elif self._problem.is_confined and self._problem.optional:
            return room.refitted(best.spots, [self._problem.limit])
        else:
            margin = NEIGHBOURHOODS.margin
        return room.refitted(best.spots, [Box(best.box.width + margin, best.box.height + margin)])

    def _move_to(self, board: Board) -> None:
        self._board, self._least_missing, self._steps_in_vain = board, inf, 0

    def _missing(self, board: Board) -> list[int]:
        return [word for word in self._problem.required if word not in board.pieces]
