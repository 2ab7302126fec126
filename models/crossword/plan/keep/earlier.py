"""What an earlier result says about a changed list: where its words were, and which have moved."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import CrosswordResult, Placement
from gridwright.models.crossword.wishes import Kept, Wish
from gridwright.models.geometry import Cell


@dataclass(frozen=True)
class Earlier:
    result: CrosswordResult
    problem: Problem

    @cached_property
    def spots(self) -> dict[int, Spot]:
        """Of the words that are still listed. Copies of a word are told apart by their clues."""
        problem, waiting = self.problem, {w: list(ps) for w, ps in self._placements.items()}
        spots: dict[int, Spot] = {}
        for by_clue in (True, False):
            for index, word in enumerate(map("".join, problem.words)):
                clue = problem.puzzle.entries[problem.entry_numbers[index]].clue
                alike = [p for p in waiting.get(word, ()) if p.clue == clue or not by_clue]
                if alike and index not in spots:
                    waiting[word].remove(alike[0])
                    spots[index] = _spot(alike[0])
        return self._with_copies_as_wished(spots)

    @cached_property
    def homes(self) -> frozenset[tuple[Spot, int]]:
        return frozenset((_spot(placed), placed.length) for placed in self.result.placements)

    @cached_property
    def left_out(self) -> set[int]:
        """The words that were listed then too, but had no place."""
        answers = set(map(self.problem.puzzle.spell, self.result.left_out))
        words = enumerate(self.problem.words)
        return {index for index, word in words if word in answers and index not in self.spots}

    @property
    def has_the_same_words(self) -> bool:
        listed = set(range(len(self.problem.words))) - self.problem.fillers
        is_all_there = len(self.spots) == len(self.result.placements)
        return is_all_there and listed <= self.spots.keys() | self.left_out

    def still_in(self, spots: Mapping[int, Spot]) -> dict[int, Spot]:
        return {index: spot for index, spot in self.spots.items() if spots.get(index) == spot}

    def in_place(self, layout: Layout, kept: Kept | None = None) -> list[int]:
        """The words that lie as they did in relation to the kept ones, or else the most that do."""
        by_shift: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, (start, direction) in layout.spots.items():
            for was in self._placements.get("".join(layout.words[index]), ()):
                if was.direction is direction:
                    by_shift[start.row - was.row, start.col - was.col].append(index)
        if not kept:
            return max(by_shift.values(), key=len, default=[])
        now, then = layout.spots[kept.words[0]].start, kept.spots[0].start
        return by_shift[now.row - then.row, now.col - then.col]

    def moved(self, layout: Layout, in_place: list[int]) -> tuple[str, ...]:
        """As typed. A further copy of a word that has stayed is new, and has not moved."""
        words = self.problem.words
        missing = Counter(words[i] for i in self.spots) - Counter(words[i] for i in in_place)
        moved = []
        for index in sorted(layout.spots.keys() - in_place):
            if missing[words[index]]:
                missing[words[index]] -= 1
                moved.append(self.problem.typed(index))
        return tuple(moved)

    def _with_copies_as_wished(self, spots: dict[int, Spot]) -> dict[int, Spot]:
        """A wish names one copy of a word, which has to be the one that obeyed it."""
        words = self.problem.words
        for index in sorted(self.problem.named & spots.keys()):
            for copy in [
                other for other in spots if other != index and words[other] == words[index]
            ]:
                swapped = spots | {index: spots[copy], copy: spots[index]}
                spots = min(spots, swapped, key=lambda way: len(broken_wishes(self.problem, way)))
        return spots

    @cached_property
    def _placements(self) -> dict[str, list[Placement]]:
        """By word. Where the list has lost a copy, the one that holds least together is last."""
        uses = Counter(cell for placed in self.result.placements for cell in placed.letters())
        by_word = defaultdict(list)
        for placed in sorted(
            self.result.placements, key=lambda p: -sum(uses[c] for c in p.letters())
        ):
            by_word[placed.word].append(placed)
        return dict(by_word)


def broken_wishes(problem: Problem, spots: Mapping[int, Spot]) -> list[Wish]:
    """Those about these words that no further word can mend."""
    layout = problem.layout(spots.items())
    about = (wish for wish in problem.wishes if wish.words and spots.keys() >= set(wish.words))
    return [wish for wish in about if wish.holds_for_parts and not wish.holds(layout)]


def _spot(placement: Placement) -> Spot:
    return Spot(Cell(placement.row, placement.col), placement.direction)
