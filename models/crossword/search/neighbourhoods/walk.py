"""From neighbourhood to neighbourhood, until a layout answers the question.

The words on the board always obey the rules of a crossword. But some may be left out, and wishes
may be broken. Every solution is accepted, since the layout before it was one of the choices.
"""

from math import inf
from random import Random

from ortools.sat.python.cp_model import CpModel

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.formulations import CLAUSE_SETTINGS
from gridwright.models.crossword.handles import MEASURE_KINDS, Handle, Kind
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.search.neighbourhoods.board import Board
from gridwright.models.crossword.search.neighbourhoods.model import NeighbourhoodModel
from gridwright.models.crossword.search.neighbourhoods.neighbourhood import Chooser, Neighbourhood
from gridwright.models.crossword.search.neighbourhoods.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.search.neighbourhoods.room import Room
from gridwright.models.crossword.search.neighbourhoods.wishes import (
    Demand,
    Prices,
    SoftWishes,
    is_anchored,
)
from gridwright.models.crossword.search.neighbourhoods.worth import Worth
from gridwright.models.geometry import Box

_SIZES = {Handle(kind) for kind in MEASURE_KINDS if kind is not Kind.INTERSECTIONS}


class Walk:
    def __init__(self, problem: Problem, goal: Goal, seed: int) -> None:
        self._problem, self._goal, self._random = problem, goal, Random(seed)
        self._worth, self._prices = Worth(problem, goal), Prices()
        self._chooser = Chooser(self._worth, self._random)
        self._is_anchored = is_anchored(problem)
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
            self._move_to(self._around(best, room, slack=0))
        elif not self._board:
            self._move_to(room.first_board())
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
            built.maximise(self._worth, self._prices.penalty(demands))
            status, solver = cpsat.run(
                built.model,
                budget,
                quiet=True,
                cp_model_presolve=False,
                max_number_of_conflicts=NEIGHBOURHOODS.conflicts,
                **CLAUSE_SETTINGS,
            )
            if status.solved:
                self._board = neighbourhood.fixed
                self._board.put(built.chosen(solver))
                self._broken = self._prices.note(demands, solver)
        budget.charge(NEIGHBOURHOODS.seconds_to_build)
        self._worth.note(self._missing(self._board))
        return self._board

    def _choose(self, board: Board) -> Neighbourhood:
        """Free words around a broken wish, or where a missing word nearly fits, or anywhere."""
        random, missing = self._random, self._missing(board)
        spare = sorted(self._problem.optional - board.pieces.keys())
        count = (
            NEIGHBOURHOODS.waiting_words if self._best else NEIGHBOURHOODS.waiting_words_at_first
        )
        waiting = random.sample(missing, min(count, len(missing)))
        waiting += random.sample(spare, min(NEIGHBOURHOODS.spare_words, len(spare)))
        about = random.choice(self._broken).about if self._broken else []
        handle = (
            random.choice(about) if about and random.random() < NEIGHBOURHOODS.aim_chance else None
        )
        wished, focus = handle.words if handle else (), 0
        if handle and handle.kind is Kind.FILLED:
            focus = board.window.only(handle.cell)
        elif wished:
            word = random.choice(wished)
            is_moved = word not in board.pieces or random.randrange(2)
            focus = self._chooser.near_fit(board, word) if is_moved else board.pieces[word].cells
        elif waiting and random.random() < NEIGHBOURHOODS.aim_chance:
            focus = self._chooser.near_fit(board, waiting[0])
        count = min(NEIGHBOURHOODS.lifted_words, random.randint(0, len(board.pieces)))
        placed = self._chooser.words_near(board, focus, count)
        for word in wished:
            if word not in placed + waiting:
                (placed if word in board.pieces else waiting).append(word)
        return self._chooser.neighbourhood(board, placed, waiting, wished)

    def _review(self, board: Board, room: Room) -> None:
        """Try another box once this one has stopped giving progress."""
        missing = self._missing(board)
        lack = sum(len(self._problem.words[word]) for word in missing) + len(self._broken)
        self._steps_in_vain = 0 if lack < self._least_missing else self._steps_in_vain + 1
        self._least_missing = min(self._least_missing, lack)
        steps = self._steps_in_vain
        sizes = [handle for demand in self._broken for handle in demand.about if handle in _SIZES]
        if sizes and not missing and steps > NEIGHBOURHOODS.steps_for_a_wish:
            width, height = Layout(self._problem.words, board.spots()).box
            lower, narrower = Box(width, max(1, height - 1)), Box(max(1, width - 1), height)
            kind = self._random.choice(sizes).kind
            boxes = {Kind.WIDTH: [narrower], Kind.HEIGHT: [lower]}.get(kind, [lower, narrower])
            self._move_to(room.refitted(board.spots(), boxes))
        elif self._best:
            if steps > NEIGHBOURHOODS.steps_to_reshape:
                self._move_to(self._around(self._best, room, slack=1))
        elif steps > (NEIGHBOURHOODS.steps_to_grow if missing else NEIGHBOURHOODS.steps_for_a_wish):
            self._move_to(room.grown(board))

    def _around(self, best: Layout, room: Room, slack: int) -> Board:
        margin = slack if self._goal.shrinks else NEIGHBOURHOODS.margin
        wanted = Box(best.box.width + margin, best.box.height + margin)
        is_whole = self._problem.is_confined and self._problem.optional and not self._goal.shrinks
        return room.refitted(best.spots, [self._problem.limit if is_whole else wanted])

    def _move_to(self, board: Board) -> None:
        self._board, self._least_missing, self._steps_in_vain = board, inf, 0

    def _missing(self, board: Board) -> list[int]:
        return [word for word in self._problem.required if word not in board.pieces]
