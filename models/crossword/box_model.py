"""The box model: which spot each word takes in a box of known size.

There is a boolean for each word, position and direction. Every other variable describes a cell,
and follows from those.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExpr

from gridwright.models.crossword.layout import Spot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.model import LayoutModel
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box, Cell, Direction


class BoxModel(LayoutModel):
    """Is there a layout of these words in a box of this size?"""

    def __init__(self, problem: Problem, box: Box) -> None:
        super().__init__(problem)
        self.box = box
        self.at = [
            {spot: self.model.new_bool_var("") for spot in problem.spots(index, box)}
            for index in self.indices
        ]
        self.occupied = {cell: self.model.new_bool_var("") for cell in box.cells()}
        self.crossing = {cell: self.model.new_bool_var("") for cell in box.cells()}

        self._place_enough_words()
        self._place_each_word_once()
        self._cover_cells()
        self._agree_on_shared_cells()
        self._forbid_touching()
        self._meet_only_by_crossing()
        self._connect_all_words()
        self._cross_as_wished()
        self._count_crossings()
        self._start_in_the_corner()
        if problem.max_aspect:
            self._keep_aspect(self._extent(Direction.ACROSS), self._extent(Direction.DOWN), box)

    @staticmethod
    def build_seconds(problem: Problem, box: Box) -> float:
        """A rough forecast, so that a model too large for the time is never begun."""
        letters = sum(map(len, problem.words))
        return 1e-6 * box.area * (letters**2 / 8 + 6 * len(problem.words) ** 2 + 6 * letters + 100)

    def _place_each_word_once(self) -> None:
        for spots, placed in zip(self.at, self.placed, strict=True):
            self.model.add_exactly_one(*spots.values(), ~placed)

    @cached_property
    def _letters(self) -> list[tuple[Cell, str, Direction, IntVar]]:
        """Each letter that a spot would put in a cell, with the spot's direction and boolean."""
        return [
            (cell, letter, spot.direction, chosen)
            for word, spots in zip(self.words, self.at, strict=True)
            for spot, chosen in spots.items()
            for cell, letter in zip(spot.cells(len(word)), word, strict=True)
        ]

    def _one_of(self, choices: Sequence[IntVar]) -> IntVar:
        """A boolean for "one of these is true", where no two may be."""
        any_chosen = self.model.new_bool_var("")
        self.model.add_exactly_one(*choices, ~any_chosen)
        return any_chosen

    def _cover_cells(self) -> None:
        """A cell has at most one word in each direction. Either occupies it; both cross there."""
        covering: dict[tuple[Cell, Direction], list[IntVar]] = defaultdict(list)
        for cell, _, direction, chosen in self._letters:
            covering[cell, direction].append(chosen)
        for cell in self.box.cells():
            covered = [self._one_of(covering[cell, direction]) for direction in Direction]
            self.model.add_max_equality(self.occupied[cell], covered)
            self.model.add_min_equality(self.crossing[cell], covered)

    def _agree_on_shared_cells(self) -> None:
        """An occupied cell has one letter, which every word through it writes."""
        holds: dict[Cell, dict[str, IntVar]] = defaultdict(dict)
        writers: dict[tuple[Cell, str, Direction], list[IntVar]] = defaultdict(list)
        for cell, letter, direction, chosen in self._letters:
            writers[cell, letter, direction].append(chosen)
            if letter not in holds[cell]:
                holds[cell][letter] = self.model.new_bool_var("")
        for (cell, letter, _), choices in writers.items():
            self.model.add_at_most_one(*choices, ~holds[cell][letter])
            if letter == BLANK:
                self.model.add_implication(holds[cell][letter], ~self.crossing[cell])
        for cell, occupied in self.occupied.items():
            self.model.add_exactly_one(*holds[cell].values(), ~occupied)

    def _forbid_touching(self) -> None:
        """Two neighbouring cells are both occupied only where one word covers both."""
        spanning: dict[tuple[Cell, Direction], list[IntVar]] = defaultdict(list)
        for word, spots in zip(self.words, self.at, strict=True):
            for spot, chosen in spots.items():
                for cell in spot.cells(len(word) - 1):
                    spanning[cell, spot.direction].append(chosen)
        for cell, occupied in self.occupied.items():
            for direction in Direction:
                if cell.step(direction) in self.occupied:
                    joined = self._one_of(spanning[cell, direction])
                    self.model.add_bool_or(~occupied, ~self.occupied[cell.step(direction)], joined)

    def _meet_only_by_crossing(self) -> None:
        """If two words meet, then wherever one lies the other takes a spot that crosses it."""
        for (first, second), meet in self.meet.items():
            for one, other in ((first, second), (second, first)):
                shared = self.problem.shared_letters(one, other)
                for spot, chosen in self.at[one].items():
                    spots = (spot.crossed(i, j) for i, j in shared)
                    crossers = [self.at[other][s] for s in spots if s in self.at[other]]
                    self.model.add_bool_or(crossers).only_enforce_if(meet, chosen)
                    # The converse matters only where meetings are limited.
                    for crosser in crossers if self.problem.rivals else ():
                        self.model.add_bool_or(meet).only_enforce_if(chosen, crosser)

    def _count_crossings(self) -> None:
        self.model.add(
            LinearExpr.sum(list(self.crossing.values())) >= self.problem.fewest_crossings
        )

    def _start_in_the_corner(self) -> None:
        """This gives pins their meaning, and spares the search every shifted copy of a layout."""
        self.model.add_bool_or(used for cell, used in self.occupied.items() if cell.row == 0)
        self.model.add_bool_or(used for cell, used in self.occupied.items() if cell.col == 0)

    def _extent(self, direction: Direction) -> IntVar:
        extent = self.model.new_int_var(1, self.box.extent(direction), "")
        reaches = [
            (1 + (cell.col if direction is Direction.ACROSS else cell.row)) * occupied
            for cell, occupied in self.occupied.items()
        ]
        self.model.add_max_equality(extent, reaches)
        return extent

    def _spot(self, index: int, values: CpSolver) -> Spot:
        return next(spot for spot, chosen in self.at[index].items() if values.boolean_value(chosen))
