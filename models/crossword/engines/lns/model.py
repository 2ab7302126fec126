"""The box model over a few free words, with every other word a constant.

There is a boolean for each spot on offer. Those spots already obey the rules towards the fixed
words, so what is left is how they behave towards each other. They are so few that each rule can be
stated for pairs of spots, which spares the box model's variables for cells.
"""

from collections import defaultdict
from itertools import combinations

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

from gridwright.models.crossword.engines.lns.board import CellSet, Piece
from gridwright.models.crossword.engines.lns.neighbourhood import Neighbourhood
from gridwright.models.crossword.engines.lns.worth import Worth
from gridwright.models.crossword.letters import BLANK

_WHOLE = 10
"""An objective takes whole numbers, so worth is counted in tenths."""


class NeighbourhoodModel:
    """Which of the spots on offer do the free words take? Spots go by their number."""

    def __init__(self, neighbourhood: Neighbourhood, model: CpModel) -> None:
        self.neighbourhood, self.model = neighbourhood, model
        self.window = neighbourhood.fixed.window
        self.pieces = list(neighbourhood.offers)
        self._clashes: dict[int, list[int]] = defaultdict(list)
        self._place_each_word_at_most_once()
        pairs = self._pairs_that_meet()
        self._agree_on_shared_cells(pairs)
        self._forbid_touching(pairs)
        self._keep_clashing_spots_apart()
        self._connect_all_words()

    def _place_each_word_at_most_once(self) -> None:
        self.at = [self.model.new_bool_var("") for _ in self.pieces]
        self.spots_of: dict[int, list[int]] = defaultdict(list)
        for spot, piece in enumerate(self.pieces):
            self.spots_of[piece.word].append(spot)
        self.placed = {word: self.model.new_bool_var("") for word in self.spots_of}
        for word, spots in self.spots_of.items():
            self.model.add_exactly_one([*(self.at[spot] for spot in spots), ~self.placed[word]])

    def _agree_on_shared_cells(self, pairs: list[tuple[int, int]]) -> None:
        """Two words share a cell only by crossing there, at a letter that both write."""
        self.crossed_letters: dict[tuple[int, int], str] = {}
        self.cross: dict[tuple[int, int], IntVar] = {}
        for a, b in pairs:
            one, other = self.pieces[a], self.pieces[b]
            if shared := one.cells & other.cells:
                cell = shared.bit_length() - 1
                letter = self.window.letter(one, cell)
                if one.step != other.step and letter == self.window.letter(other, cell) != BLANK:
                    self.crossed_letters[a, b] = letter
                    self.cross[a, b] = self._both(self.at[a], self.at[b])
                else:
                    self._clashes[a].append(b)

    def _forbid_touching(self, pairs: list[tuple[int, int]]) -> None:
        """Two words that do not cross are neighbours only where a fixed word covers both cells."""
        for a, b in pairs:
            if not self.pieces[a].cells & self.pieces[b].cells:
                self._clashes[a].append(b)

    def _keep_clashing_spots_apart(self) -> None:
        unused = [~chosen for chosen in self.at]
        for spot, others in self._clashes.items():
            self.model.add_bool_and([unused[b] for b in others]).only_enforce_if(self.at[spot])

    def _connect_all_words(self) -> None:
        """Each island but the root, and each spot taken, hangs from one that is nearer the root."""
        parts = [piece.cells for piece in self.pieces] + self.neighbourhood.islands
        present = self.at + [self.model.new_constant(1)] * len(self.neighbourhood.islands)
        crossers = self._crossers(parts)
        root = len(self.pieces) if self.neighbourhood.islands else 0
        depth = self._depths(root, crossers)
        self.model.add_bool_or(present[root])
        for part, is_present in enumerate(present):
            if part != root:
                parents = [present[other] for other in crossers[part] if depth[other] < depth[part]]
                self.model.add_bool_or([~is_present, *parents])

    def maximise(self, worth: Worth, penalties: list[tuple[IntVar, float]]) -> None:
        """The worth of the words, of their spots and of their crossings, less any penalties."""
        terms = [(placed, worth.of_word(word)) for word, placed in self.placed.items()]
        terms += zip(self.at, self.neighbourhood.offers.values(), strict=True)
        for spots, letter in self.crossed_letters.items():
            terms.append((self.cross[spots], worth.of_free_crossing(letter)))
        terms += ((slack, -price) for slack, price in penalties)
        # This minimises the opposite. CpModel.maximize would take as long as a third of the solve.
        self.model.proto.objective.vars.extend([variable.index for variable, _ in terms])
        self.model.proto.objective.coeffs.extend([-round(_WHOLE * gain) for _, gain in terms])

    def hint_the_old_layout(self) -> None:
        """A solve that is cut short then ends no worse than it began."""
        old, hint = len(self.neighbourhood.old), self.model.proto.solution_hint
        hint.vars.extend([at.index for at in self.at])
        hint.values.extend([int(spot < old) for spot in range(len(self.at))])

    def chosen(self, solver: CpSolver) -> list[Piece]:
        return [p for p, at in zip(self.pieces, self.at, strict=True) if solver.boolean_value(at)]

    # Small tools for the above.

    def _both(self, one: IntVar, other: IntVar) -> IntVar:
        both = self.model.new_bool_var("")
        self.model.add_bool_and(one, other).only_enforce_if(both)
        self.model.add_bool_or(~one, ~other, both)
        return both

    def _pairs_that_meet(self) -> list[tuple[int, int]]:
        """The spots of different words that share a cell, or have new letters side by side."""
        empty = ~self.neighbourhood.fixed.occupied
        words, cells = [piece.word for piece in self.pieces], [piece.cells for piece in self.pieces]
        reach = [own | self.window.around(own & empty) for own in cells]
        return [
            (a, b)
            for a, b in combinations(range(len(cells)), 2)
            if reach[a] & cells[b] and words[a] != words[b]
        ]

    def _crossers(self, parts: list[CellSet]) -> list[list[int]]:
        """For each spot, and then each island, the others that it crosses."""
        spots, islands = range(len(self.pieces)), range(len(self.pieces), len(parts))
        pairs = [(a, b) for b in islands for a in spots if parts[a] & parts[b]]
        crossers: list[list[int]] = [[] for _ in parts]
        for a, b in [*pairs, *self.crossed_letters]:
            crossers[a].append(b)
            crossers[b].append(a)
        return crossers

    def _depths(self, root: int, crossers: list[list[int]]) -> list[float]:
        """The box model leaves these to the solver. Fixing them makes the rule plain clauses.

        The old layout is walked first, in long strides, so that it remains a solution.
        """
        count = len(crossers)
        old = {*range(len(self.neighbourhood.old)), *range(len(self.pieces), count)}
        depth, reached = {root: 0}, [root]
        for allowed, stride in ((old, count), (range(count), 1)):
            for part in reached:  # It grows on the way.
                for other in crossers[part]:
                    if other in allowed and other not in depth:
                        depth[other] = depth[part] + stride
                        reached.append(other)
        return [depth.get(part, float("inf")) for part in range(count)]
