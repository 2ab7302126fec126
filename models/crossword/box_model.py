"""The box model: which spot each word takes in a box of known size.

There is a boolean for each word, position and direction. Every other variable describes a cell,
and follows from those. docs/crossword.md states the model as mathematics.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwright.models.crossword.handles import ZERO
from gridwright.models.crossword.layout import Spot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.model import LayoutModel, Values
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.modelling import rule


class BoxModel(LayoutModel):
    """Is there a layout of these words in a box of this size?"""

    def __init__(self, problem: Problem, box: Box) -> None:
        super().__init__(problem, box)
        self.box = box
        self._place_each_word_once()
        self._place_enough_words()
        self._cover_cells()
        self._agree_on_shared_cells()
        self._forbid_touching()
        self._meet_only_by_crossing()
        self._connect_all_words()
        self._count_crossings()
        self._keep_to_the_box()
        self._honour_wishes()

    @rule
    def _place_each_word_once(self) -> None:
        self.at: list[dict[Spot, IntVar]] = []
        for index, name in enumerate(self.names):
            spots = self.problem.spots(index, self.board)
            self.at.append({s: self._boolean("at", s.start, name, s.direction) for s in spots})
            self._one_if(self.placed[index], self.at[index].values())

    @rule
    def _cover_cells(self) -> None:
        """A cell has at most one word in each direction. One word occupies it, and two cross."""
        covering: dict[tuple[Cell, Direction], list[IntVar]] = defaultdict(list)
        for cell, _, direction, chosen in self._letters_written():
            covering[cell, direction].append(chosen)
        self.occupied = {cell: self._boolean("occupied", cell) for cell in self.board.cells()}
        self.crossing = {cell: self._boolean("crossing", cell) for cell in self.board.cells()}
        for cell in self.board.cells():
            covered = [self._one_of(covering[cell, way], "covered", cell, way) for way in Direction]
            self.model.add_max_equality(self.occupied[cell], covered)
            self.model.add_min_equality(self.crossing[cell], covered)

    @rule
    def _agree_on_shared_cells(self) -> None:
        """An occupied cell holds one letter, which every word through it writes."""
        self.holds: dict[Cell, dict[str, IntVar]] = {cell: {} for cell in self.occupied}
        writers: dict[tuple[Cell, str, Direction], list[IntVar]] = defaultdict(list)
        for cell, letter, direction, chosen in self._letters_written():
            writers[cell, letter, direction].append(chosen)
        for (cell, letter, _), choices in writers.items():
            if letter not in self.holds[cell]:
                self.holds[cell][letter] = self._boolean("holds", cell, letter)
            self.model.add(LinearExpr.sum(choices) <= self.holds[cell][letter])
            if letter == BLANK:
                self.model.add_implication(self.holds[cell][letter], ~self.crossing[cell])
        for cell, occupied in self.occupied.items():
            self._one_if(occupied, self.holds[cell].values())

    @rule
    def _forbid_touching(self) -> None:
        """Two neighbouring cells are both occupied only where one word covers both."""
        spanning: dict[tuple[Cell, Direction], list[IntVar]] = defaultdict(list)
        for word, spots in zip(self.words, self.at, strict=True):
            for spot, chosen in spots.items():
                for cell in spot.cells(len(word) - 1):
                    spanning[cell, spot.direction].append(chosen)
        for cell, occupied in self.occupied.items():
            for way in Direction:
                if (neighbour := cell.step(way)) in self.occupied:
                    joined = self._one_of(spanning[cell, way], "joined", cell, way)
                    self.model.add_bool_or(joined).only_enforce_if(
                        occupied, self.occupied[neighbour]
                    )

    @rule
    def _meet_only_by_crossing(self) -> None:
        """If two words meet, then wherever one lies the other takes a spot that crosses it."""
        for (first, second), meet in self.meet.items():
            for one, other in ((first, second), (second, first)):
                for chosen, crossers in self._crossers(one, other):
                    self.model.add_bool_or(crossers).only_enforce_if(meet, chosen)

    @rule
    def _keep_to_the_box(self) -> None:
        """The layout touches row 0 and column 0, so that no shifted copy of it is a solution."""
        if self.problem.shape:
            self.model.add(self.width <= self.box.width)
            self.model.add(self.height <= self.box.height)
        else:
            self.model.add_bool_or(used for cell, used in self.occupied.items() if cell.row == 0)
            self.model.add_bool_or(used for cell, used in self.occupied.items() if cell.col == 0)

    # The handles.

    def _start(self, index: int, axis: Direction) -> IntVar:
        kind = "row" if axis is Direction.DOWN else "col"
        start = self.model.new_int_var(0, self.board.extent(axis), f"{kind}[{self.names[index]}]")
        lines = [spot.start.along(axis) for spot in self.at[index]]
        self.model.add(start == LinearExpr.weighted_sum(list(self.at[index].values()), lines))
        return start

    def _runs_down(self, index: int) -> IntVar:
        down = self.model.new_bool_var(f"down[{self.names[index]}]")
        spots = [at for spot, at in self.at[index].items() if spot.direction is Direction.DOWN]
        self._one_if(down, spots)
        return down

    def _crosses(self, first: int, second: int) -> IntVar:
        """So far `meet` may be false for words that cross. The handle needs it to be exact."""
        meet = self.meet[first, second]
        for chosen, crossers in self._crossers(first, second):
            if crossers:
                self.model.add_bool_and(~other for other in crossers).only_enforce_if(chosen, ~meet)
        return meet

    def _filled(self, cell: Cell) -> IntVar:
        return self.occupied[cell]

    def _holds(self, cell: Cell, letter: str) -> IntVar:
        return self.holds[cell].get(letter, self.value_of(ZERO))

    def _crossings(self, letter: str | None) -> list[IntVar]:
        if letter is None:
            return list(self.crossing.values())
        crossings = []
        for cell, holds in self.holds.items():
            if letter in holds:
                crossings.append(self._boolean("crossing", cell, letter))
                self.model.add_min_equality(crossings[-1], self.crossing[cell], holds[letter])
        return crossings

    def _extent(self, axis: Direction, name: str) -> IntVar:
        """The layout is connected, so its extent is the number of lines that it uses."""
        lines: dict[int, list[IntVar]] = defaultdict(list)
        for cell, occupied in self.occupied.items():
            lines[cell.along(axis)].append(occupied)
        used = [self.model.new_bool_var(f"in_{name}[{line}]") for line in lines]
        for is_used, cells in zip(used, lines.values(), strict=True):
            self.model.add_max_equality(is_used, cells)
        return self._count(used, name)

    def _spot(self, index: int, values: Values) -> Spot:
        return next(spot for spot, chosen in self.at[index].items() if values.boolean_value(chosen))

    # Helpers.

    def _letters_written(self) -> Iterator[tuple[Cell, str, Direction, IntVar]]:
        """Each letter that a spot would put in a cell, with the spot's direction and boolean."""
        for word, spots in zip(self.words, self.at, strict=True):
            for spot, chosen in spots.items():
                for cell, letter in zip(spot.cells(len(word)), word, strict=True):
                    yield cell, letter, spot.direction, chosen

    def _crossers(self, one: int, other: int) -> Iterator[tuple[IntVar, list[IntVar]]]:
        """For each spot of one word, the spots of the other that cross it."""
        shared, others = self.problem.shared_letters(one, other), self.at[other]
        for spot, chosen in self.at[one].items():
            spots = (spot.crossed(i, j) for i, j in shared)
            yield chosen, [others[crossing] for crossing in spots if crossing in others]

    def _one_of(self, choices: Sequence[IntVar], kind: str, cell: Cell, way: Direction) -> IntVar:
        """A boolean for "one of these is true", where no two may be."""
        any_chosen = self._boolean(kind, cell, way)
        self._one_if(any_chosen, choices)
        return any_chosen

    def _boolean(self, kind: str, cell: Cell, *about: str) -> IntVar:
        return self.model.new_bool_var(f"{kind}[{','.join([*about, *map(str, cell)])}]")
