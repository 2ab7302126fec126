"""Wishes and rules as soft constraints of a neighbourhood: each may be broken at a price.

One neighbourhood seldom leads from a layout that breaks a wish to one that obeys it, but it can
come nearer. A user's own constraints stay hard, whatever their kind. Only the equations that
tie their variables to the handles are soft, so CP-SAT seeks the nearest values that they allow.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import INT_MAX, INT_MIN, CpSolver, IntVar, LinearExpr

from gridwright.models.crossword.engines.lns.handles import NeighbourhoodHandles
from gridwright.models.crossword.engines.lns.model import NeighbourhoodModel
from gridwright.models.crossword.engines.lns.parameters import LNS
from gridwright.models.crossword.handles import Handle, Handles, Kind
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.wishes import Frame, MaxArea, MinWords, Pinned

_MAX_SLACK = 10**7
_POSITIONS = {Kind.ROW, Kind.COL, Kind.FILLED, Kind.LETTER}


def is_anchored(problem: Problem) -> bool:
    """Whether rows and columns matter, so that the layout must start in its box's corner."""
    rules = own_rules(problem)
    kinds = {handle.kind for handle in rules.recording.handles.values()} if rules else set()
    return not problem.shape and bool(problem.anchored or kinds & _POSITIONS)


def letter_handles(problem: Problem) -> list[Handle]:
    rules = own_rules(problem)
    return [h for h in rules.recording.handles.values() if h.kind is Kind.LETTER] if rules else []


class SoftConstraint(NamedTuple):
    """One constraint of a wish."""

    about: list[Handle]
    slacks: list[IntVar]
    """The distance by which it is missed, on either side."""
    is_broken_by_fixed_words: bool = False

    @property
    def base_price(self) -> float:
        is_a_letter = any(handle.kind is Kind.LETTER for handle in self.about)
        return LNS.letter_price if is_a_letter else LNS.wish_price


class SoftWishes(Handles):
    """States a problem's wishes in a neighbourhood. It is the `model` that they add to."""

    def __init__(self, built: NeighbourhoodModel, problem: Problem, *, anchored: bool) -> None:
        self.model, self._letters = self, problem.words
        self._model, self._handles = built.model, NeighbourhoodHandles(built)
        self._asked: list[Handle] = []
        self.constraints: list[SoftConstraint] = []
        """In the same order in every neighbourhood of a problem."""
        if anchored:
            self.add(self._handles.uses(built.window.top_row) >= 1)
            self.add(self._handles.uses(built.window.left_column) >= 1)
        if problem.min_words > len(problem.required):
            placed = len(built.neighbourhood.fixed.pieces) + sum(built.placed.values())
            self.add(placed >= problem.min_words)
        for wish in problem.wishes:
            if not isinstance(wish, Frame | MaxArea | Pinned | MinWords):  # All are seen to.
                wish.constrain(self)

    def value_of(self, handle: Handle) -> Any:
        self._asked.append(handle)
        return self._handles.value_of(handle)

    def add(self, constraint: Any) -> None:
        """Add a linear constraint, with slack on each side that it bounds."""
        about, self._asked = self._asked, []
        if isinstance(constraint, bool):  # It is about fixed words alone.
            self.constraints.append(
                SoftConstraint(about, [], is_broken_by_fixed_words=not constraint)
            )
            return
        bounds = constraint.bounds
        signs = [1] * (bounds.min() > INT_MIN) + [-1] * (bounds.max() < INT_MAX)
        slacks = [self._model.new_int_var(0, _MAX_SLACK, "") for _ in signs]
        total = LinearExpr.weighted_sum([*constraint.vars, *slacks], [*constraint.coeffs, *signs])
        self._model.add_linear_expression_in_domain(total + constraint.offset, bounds)
        self.constraints.append(SoftConstraint(about, slacks))

    def get_int_var_from_proto_index(self, index: int) -> IntVar:
        return self._model.get_int_var_from_proto_index(index)


class Prices:
    """The price of a constraint rises for as long as it stays broken."""

    def __init__(self) -> None:
        self._rises: dict[int, float] = defaultdict(float)

    def penalties(self, constraints: list[SoftConstraint]) -> list[tuple[IntVar, float]]:
        return [
            (slack, constraint.base_price + self._rises[number])
            for number, constraint in enumerate(constraints)
            for slack in constraint.slacks
        ]

    def note(self, constraints: list[SoftConstraint], solver: CpSolver) -> list[SoftConstraint]:
        """Raise the prices of the constraints that a solution breaks, and return those."""
        broken = []
        for number, constraint in enumerate(constraints):
            self._rises[number] *= 1 - LNS.price_decay
            if constraint.is_broken_by_fixed_words or any(map(solver.value, constraint.slacks)):
                self._rises[number] += LNS.price_rise
                broken.append(constraint)
        return broken
