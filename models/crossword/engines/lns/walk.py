"""A walk: solve one neighbourhood after another, until a layout answers the question.

The words on the board always obey the rules of a crossword. But some may be left out, and wishes
may be broken. Nearly every solution is kept, since the layout before it was one of the choices.
"""

from math import inf
from random import Random

from ortools.sat.python.cp_model import CpModel

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.bitboard import Bitboard
from gridwright.models.crossword.engines.lns.boxes import BoxChooser
from gridwright.models.crossword.engines.lns.model import NeighbourhoodModel
from gridwright.models.crossword.engines.lns.neighbourhood import FreeWordChooser, Neighbourhood
from gridwright.models.crossword.engines.lns.parameters import LNS
from gridwright.models.crossword.engines.lns.rewards import Rewards
from gridwright.models.crossword.engines.lns.wishes import (
    Prices,
    SoftConstraint,
    SoftWishes,
    is_anchored,
    letter_handles,
)
from gridwright.models.crossword.formulations import CLAUSE_SETTINGS
from gridwright.models.crossword.handles import ZERO, Kind
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal, own_rules
from gridwright.models.geometry import Box, Direction
from gridwright.models.language.expressions import Value

_SIZES = {
    Kind.WIDTH: Direction.ACROSS,
    Kind.HEIGHT: Direction.DOWN,
    Kind.AREA: None,
    Kind.SIDE: None,
}
"""The handles that measure the box, each with its axis if it has just one."""


def _charges_for_space(goal: Goal) -> bool:
    """Whether a user's own objective plainly prefers a smaller box."""
    total = goal.expression if isinstance(goal, OwnGoal) else None
    terms = [(t.handle, k) for t, k in total.terms if isinstance(t, Value)] if total else []
    return any(handle.kind in _SIZES and goal.cost(weight) > 0 for handle, weight in terms)


class Walk:
    def __init__(self, problem: Problem, goal: Goal, seed: int) -> None:
        self._problem, self._goal, self._random = problem, goal, Random(seed)
        self._rewards, self._prices = Rewards(problem, goal), Prices()
        self._is_anchored = is_anchored(problem)
        self._saves_space = _charges_for_space(goal)
        self._squeezed: Direction | None = None
        self._board: Bitboard | None = None
        self._best: Layout | None = None
        self._letters = letter_handles(problem)
        self._broken: list[SoftConstraint] = []
        self._least_missing: float = inf
        self._stalled_steps = 0

    def run(
        self, question: Problem, open_boxes: list[Box], best: Layout | None, budget: Budget
    ) -> Layout | None:
        """Walk for one time slice. If there is a new best layout, restart from that."""
        boxes = BoxChooser(question, open_boxes, self._is_anchored, self._random)
        if best and best is not self._best:
            self._best = best
            self._move_to(self._around(best, boxes))
        elif not self._board:
            # Start tight: growing the box is easier than shrinking it.
            cells_per_letter = LNS.first_cells_per_letter
            if self._goal.worth:
                cells_per_letter = LNS.roomy_cells_per_letter
            self._move_to(boxes.first_board(cells_per_letter))
        # A goal that sums points is in the rewards, so beating the best need not be a wish too.
        wishes = self._problem if self._goal.worth else question
        score = self._goal.of(best) if best and self._goal.worth else -inf
        while budget.spent < LNS.slice_seconds and not budget.exhausted:
            board = self._step(wishes, budget)
            if board.pieces and not self._missing(board) and not self._broken:
                is_better = not self._goal.worth or self._rewards.score(board) > score
                if is_better and question.admits(layout := question.layout(board.spots().items())):
                    return layout
            self._review(board, boxes)
        return None

    def _step(self, wishes: Problem, budget: Budget) -> Bitboard:
        assert self._board
        neighbourhood, rules = self._choose(self._board), own_rules(wishes)
        if neighbourhood.offers:
            built = NeighbourhoodModel(
                neighbourhood, rules.recording.new_model() if rules else CpModel()
            )
            constraints = SoftWishes(built, wishes, anchored=self._is_anchored).constraints
            built.maximise(self._rewards, self._prices.penalties(constraints))
            built.hint_the_old_layout()
            status, solver = cpsat.run(
                built.model,
                budget,
                quiet=True,
                brief=True,
                cp_model_presolve=False,
                use_sat_inprocessing=False,
                max_number_of_conflicts=LNS.conflicts,
                **CLAUSE_SETTINGS,
            )
            if status.solved:
                neighbourhood.fixed.put(built.chosen(solver))
                if not self._is_rejected(self._board, neighbourhood.fixed):
                    self._board = neighbourhood.fixed
                    self._broken = self._prices.note(constraints, solver)
        budget.charge(LNS.seconds_to_build)
        self._rewards.note(self._missing(self._board))
        return self._board

    def _is_rejected(self, old: Bitboard, new: Bitboard) -> bool:
        """A complete layout may lose score only now and then, to leave a local optimum."""
        if not self._goal.worth or self._broken or self._missing(old):
            return False
        is_worse = self._rewards.score(new) < self._rewards.score(old)
        return is_worse and self._random.random() > LNS.worsening_chance

    def _choose(self, board: Bitboard) -> Neighbourhood:
        random = self._random
        about = random.choice(self._broken).about if self._broken else []
        if not board.pieces:
            about = self._letters
        free = FreeWordChooser(board, self._rewards, random).choose(
            self._missing(board), random.choice(about or [ZERO])
        )
        return Neighbourhood(board, free, self._rewards, random)

    def _review(self, board: Bitboard, boxes: BoxChooser) -> None:
        """Try another box once this one has stopped giving progress."""
        missing = self._missing(board)
        lack = sum(len(self._problem.words[word]) for word in missing) + len(self._broken)
        self._stalled_steps = 0 if lack < self._least_missing else self._stalled_steps + 1
        self._least_missing = min(self._least_missing, lack)
        steps = self._stalled_steps
        sizes = [one.kind for broken in self._broken for one in broken.about if one.kind in _SIZES]
        if sizes and board.pieces and not missing and steps > LNS.steps_to_squeeze:
            self._squeezed = _SIZES[self._random.choice(sizes)]
            self._move_to(
                boxes.squeezed(Layout(self._problem.words, board.spots()), self._squeezed)
            )
        elif self._best:
            if steps > LNS.steps_to_reshape:
                self._move_to(self._around(self._best, boxes, is_retry=True))
        elif steps > (LNS.steps_to_grow if missing else LNS.steps_for_a_wish):
            self._move_to(boxes.grown(board, self._squeezed))

    def _around(self, best: Layout, boxes: BoxChooser, *, is_retry: bool = False) -> Bitboard:
        """The best layout, or what is left of it, in a box that could hold a better one."""
        if self._goal.shrinks:
            margin = int(is_retry)
        elif self._saves_space and not (is_retry and self._random.randrange(2)):
            return boxes.squeezed(best, None)
        elif self._problem.is_confined and self._problem.optional:
            return boxes.refitted(best.spots, [self._problem.limit])
        else:
            margin = LNS.margin
        return boxes.refitted(best.spots, [Box(best.box.width + margin, best.box.height + margin)])

    def _move_to(self, board: Bitboard) -> None:
        self._board, self._least_missing, self._stalled_steps = board, inf, 0

    def _missing(self, board: Bitboard) -> list[int]:
        return [word for word in self._problem.required if word not in board.pieces]
