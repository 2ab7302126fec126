"""The box model over a few free words, with every other word a constant.

There is a boolean for each spot on offer. Those spots already obey the rules towards the fixed
words, so what is left is how they behave towards each other. They are so few that each rule can be
stated for pairs of spots, and no variables for cells are needed.
"""

from collections import defaultdict
from itertools import combinations

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

from gridwright.models.crossword.engines.bitboard import CellSet, Piece
from gridwright.models.crossword.engines.lns.neighbourhood import Neighbourhood
from gridwright.models.crossword.engines.lns.rewards import Rewards

_SCALE = 10
"""An objective takes whole numbers, so rewards are counted in tenths."""


class NeighbourhoodModel:
    """Which of the spots on offer do the free words take? A spot is its index in `pieces`."""

    def __init__(self, neighbourhood: Neighbourhood, model: CpModel) -> None:
        self.neighbourhood, self.model = neighbourhood, model
        self.window = neighbourhood.fixed.window
        self.pieces = list(neighbourhood.offers)
        self._place_each_word_at_most_once()
        self._meet_only_by_crossing()
        self._connect_all_words()

    def _place_each_word_at_most_once(self) -> None:
        self.at = [self.model.new_bool_var("") for _ in self.pieces]
        self.spots_of: dict[int, list[int]] = defaultdict(list)
        for spot, piece in enumerate(self.pieces):
            self.spots_of[piece.word].append(spot)
        self.placed = {word: self.model.new_bool_var("") for word in self.spots_of}
        for word, spots in self.spots_of.items():
            self.model.add_exactly_one([*(self.at[spot] for spot in spots), ~self.placed[word]])

    def _meet_only_by_crossing(self) -> None:
        """Two spots that overlap or touch are both taken only if they cross at an equal letter."""
        clashes: dict[int, list[int]] = defaultdict(list)
        self.crossed_letters: dict[tuple[int, int], str] = {}
        self.cross: dict[tuple[int, int], IntVar] = {}
        for a, b in self._pairs_that_meet():
            if letter := self.window.crossing_letter(self.pieces[a], self.pieces[b]):
                self.crossed_letters[a, b] = letter
                self.cross[a, b] = self._both(self.at[a], self.at[b])
            else:
                clashes[a].append(b)
        unused = [~chosen for chosen in self.at]
        for spot, others in clashes.items():
            self.model.add_bool_and([unused[b] for b in others]).only_enforce_if(self.at[spot])

    def _connect_all_words(self) -> None:
        """Each island and each spot taken, except the root, crosses one nearer to the root."""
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

    def maximise(self, rewards: Rewards, penalties: list[tuple[IntVar, float]]) -> None:
        """The rewards for the words, their spots and their crossings, less any penalties."""
        terms = [(placed, rewards.of_word(word)) for word, placed in self.placed.items()]
        terms += zip(self.at, self.neighbourhood.offers.values(), strict=True)
        for spots, letter in self.crossed_letters.items():
            terms.append((self.cross[spots], rewards.of_free_crossing(letter)))
        terms += ((slack, -price) for slack, price in penalties)
        # This minimises the opposite. CpModel.maximize would take as long as a third of the solve.
        self.model.proto.objective.vars.extend([variable.index for variable, _ in terms])
        self.model.proto.objective.coeffs.extend([-round(_SCALE * gain) for _, gain in terms])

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
        """Each part's distance from the root. As constants, they make connectivity plain clauses.

        The old layout's parts get their depths first, so that it remains a solution. Those depths
        are far apart, which leaves room for new spots between them.
        """
        count = len(crossers)
        old = {*range(len(self.neighbourhood.old)), *range(len(self.pieces), count)}
        depth, reached = {root: 0}, [root]
        for allowed, stride in ((old, count), (range(count), 1)):
            for part in reached:  # A breadth-first queue, which grows in the loop.
                for other in crossers[part]:
                    if other in allowed and other not in depth:
                        depth[other] = depth[part] + stride
                        reached.append(other)
        return [depth.get(part, float("inf")) for part in range(count)]
