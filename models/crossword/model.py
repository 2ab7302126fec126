"""The rules that the box model and the crossing model state in the same way.

Both know which words are placed and which pairs of words meet. Connectivity and the wishes about
crossings need no more than that.
"""

from abc import ABC, abstractmethod
from itertools import combinations

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr, LinearExprT

from gridwright.models.crossword.layout import Layout, Pair, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box


class LayoutModel(ABC):
    """`model` is the plain CpModel; `layout` reads a solution of it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.words = problem.words
        self.indices = range(len(self.words))
        self.model = CpModel()
        self.placed = [self.model.new_bool_var(f"placed_{index}") for index in self.indices]
        self.meet: dict[Pair, IntVar] = {
            (first, second): self.model.new_bool_var(f"meet_{first}_{second}")
            for first, second in combinations(self.indices, 2)
        }

    @abstractmethod
    def _spot(self, index: int, values: CpSolver) -> Spot: ...

    def layout(self, values: CpSolver) -> Layout:
        placed = [index for index in self.indices if values.boolean_value(self.placed[index])]
        return Layout.in_corner(self.words, ((i, self._spot(i, values)) for i in placed))

    def _longest_required(self) -> int:
        return max(self.problem.required, key=lambda index: len(self.words[index]))

    def _place_enough_words(self) -> None:
        self.model.add_bool_and(self.placed[index] for index in self.problem.required)
        self.model.add(LinearExpr.sum(self.placed) >= self.problem.min_words)

    def _connect_all_words(self) -> None:
        """One word is the root. Every other hangs from a word that it meets, nearer the root."""
        model = self.model
        depth = [model.new_int_var(0, len(self.words) - 1, "") for _ in self.indices]
        is_root = [model.new_bool_var("") for _ in self.indices]
        model.add_exactly_one(is_root)
        if self.problem.required:
            model.add(is_root[self._longest_required()] == 1)
        supports = [[is_root[index], ~self.placed[index]] for index in self.indices]
        for (first, second), meet in self.meet.items():
            model.add_bool_and(self.placed[first], self.placed[second]).only_enforce_if(meet)
            for child, parent in ((first, second), (second, first)):
                hangs = model.new_bool_var("")
                model.add_implication(hangs, meet)
                model.add(depth[child] > depth[parent]).only_enforce_if(hangs)
                supports[child].append(hangs)
        for support in supports:
            model.add_bool_or(support)

    def _cross_as_wished(self) -> None:
        self.model.add_bool_and(self.meet[words] for words in self.problem.crossed)
        for rival in self.problem.rivals:
            shared = LinearExpr.sum([self.meet[words] for words in sorted(rival)])
            self.model.add(shared <= self.problem.max_shared)

    def _keep_aspect(self, width: LinearExprT, height: LinearExprT, limit: Box) -> None:
        """Neither side outgrows the other. A table keeps the ratio's rounding out of the model."""
        for side, other in ((width, height), (height, width)):
            longest = self.model.new_int_var(0, max(limit), "")
            table = [self.problem.longest_side(n, max(limit)) for n in range(max(limit) + 1)]
            self.model.add_element(other, table, longest)
            self.model.add(side <= longest)
