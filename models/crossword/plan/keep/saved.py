"""A saved layout with the user's moves and locks, matched to the words of a changed list."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schema import MAX_SIDE, CrosswordResult, Placement
from gridwright.models.crossword.wishes import Kept
from gridwright.models.errors import InputError, quoted
from gridwright.models.geometry import Cell, Direction

_MOVE = re.compile(r"(.+):\s*(across|down)\s*@\s*([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*", re.I)
_NUMBERED_COPY = re.compile(r"(.+)#(\d{1,9})\s*")


@dataclass(frozen=True)
class SavedLayout:
    result: CrosswordResult
    problem: Problem
    placements: tuple[Placement, ...]
    """The result's, except that a word given to --move is at its target."""
    dragged: frozenset[Placement] = frozenset()
    """The placements that --move asks for."""
    locked: frozenset[Placement] = frozenset()

    @classmethod
    def of(
        cls, result: CrosswordResult, problem: Problem, move: Sequence[str], lock: Sequence[str]
    ) -> Self:
        saved = cls(result, problem, result.placements)
        for text in move:
            saved = saved._with_move(text)
        return replace(saved, locked=frozenset(p for name in lock for p in saved._to_lock(name)))

    def on(self, problem: Problem) -> Self:
        """The same layout, matched to the words of another problem of the puzzle."""
        return replace(self, problem=problem)

    @cached_property
    def layout(self) -> Layout:
        """Every placement, of removed words too. Its words are not numbered as the problem's."""
        words = [tuple(placed.cells) for placed in self.placements]
        return Layout(words, dict(enumerate(map(_spot, self.placements))))

    @cached_property
    def spots(self) -> dict[int, Spot]:
        """Where each word was, if it is still listed. The fixed words come first."""
        in_order = sorted(self._matches.items(), key=lambda item: item[1] not in self._fixed)
        return {index: _spot(placed) for index, placed in in_order}

    @cached_property
    def fixed(self) -> dict[int, Spot]:
        """The words that are dragged or locked, and so may lie nowhere else."""
        return {i: _spot(placed) for i, placed in self._matches.items() if placed in self._fixed}

    @cached_property
    def dragged_words(self) -> list[int]:
        return [index for index, placed in self._matches.items() if placed in self.dragged]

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
            for was in self._copies.get("".join(layout.words[index]), ()):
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

    @cached_property
    def _fixed(self) -> frozenset[Placement]:
        return self.dragged | self.locked

    @cached_property
    def _matches(self) -> dict[int, Placement]:
        """The placement of each listed word. Copies of a word go by their clues, if they can."""
        problem, listed = self.problem, Counter(map("".join, self.problem.words))
        waiting = {word: list(copies) for word, copies in self._copies.items()}
        matches: dict[int, Placement] = {}
        for by_clue in (True, False):
            for index, word in enumerate(map("".join, problem.words)):
                clue = problem.puzzle.entries[problem.entry_numbers[index]].clue
                copies = waiting.get(word, [])
                if sum(copy in self._fixed for copy in copies) >= listed[word]:
                    copies = [copy for copy in copies if copy in self._fixed]
                alike = [copy for copy in copies if copy.clue == clue or not by_clue]
                if alike and index not in matches:
                    matches[index] = alike[0]
                    waiting[word].remove(alike[0])
                    listed[word] -= 1
        return self._with_copies_as_ruled(matches)

    def _with_copies_as_ruled(self, matches: dict[int, Placement]) -> dict[int, Placement]:
        """A rule is about a word's first copy, so swap two copies if that makes the rules hold."""
        problem, rules = self.problem, own_rules(self.problem)

        def is_obeyed(way: dict[int, Placement]) -> bool:
            return not rules or rules.holds(problem.layout((i, _spot(p)) for i, p in way.items()))

        for index in matches.keys() & (rules.words if rules else ()):
            for other, word in enumerate(problem.words):
                if other != index and word == problem.words[index]:
                    swap = {index: other, other: index}
                    swapped = {swap.get(i, i): placed for i, placed in matches.items()}
                    matches = max(matches, swapped, key=is_obeyed)
        return matches

    @cached_property
    def _copies(self) -> dict[str, list[Placement]]:
        """The placements of each word. If the list has lost a copy, the last is the one to go."""
        uses = Counter(cell for placed in self.placements for cell in placed.letters())

        def importance(placed: Placement) -> tuple[bool, int]:
            return placed in self._fixed, sum(uses[cell] for cell in placed.letters())

        copies = defaultdict(list)
        for placed in sorted(self.placements, key=importance, reverse=True):
            copies[placed.word].append(placed)
        return dict(copies)

    def _with_move(self, text: str) -> Self:
        """Of several copies, the nearest one moves. A word that is new is added at the target."""
        if not (match := _MOVE.fullmatch(text)):
            form = "WORD:across@ROW,COL or WORD:down@ROW,COL"
            raise InputError(f"--move: a move is {form}, not {quoted(text)}")
        name, way, row, col = match[1], Direction(match[2].lower()), int(match[3]), int(match[4])
        if max(abs(row), abs(col)) > MAX_SIDE:
            raise InputError(f"--move: rows and columns are from -{MAX_SIDE} to {MAX_SIDE}")
        indices, copies = self._named("--move", name)
        letters = self.problem.words[indices[0]]
        word, length = "".join(letters), len(letters)
        new = Placement(entry=word, word=word, row=row, col=col, direction=way, length=length)
        if sum(placed.word == new.word for placed in self.dragged) == len(indices):
            raise InputError(f"--move: {quoted(name)} is moved twice")
        unmoved = [placed for placed in copies if placed in self.placements]
        old = min(unmoved, key=lambda p: abs(p.row - row) + abs(p.col - col), default=None)
        new = new.replace(clue=old.clue) if old else new
        others = [placed for placed in self.placements if placed is not old]
        return replace(self, placements=(*others, new), dragged=self.dragged | {new})

    def _to_lock(self, name: str) -> list[Placement]:
        _, copies = self._named("--lock", name)
        if not copies:
            raise InputError(f"--lock: {quoted(name)} is not in the saved layout")
        if not (unmoved := [placed for placed in copies if placed in self.placements]):
            raise InputError(f"--lock: {quoted(name)} cannot be both locked and moved")
        return unmoved

    def _named(self, option: str, name: str) -> tuple[list[int], list[Placement]]:
        """A word's copies in the list and in the result. WORD#2 names just the second saved one."""
        numbered = _NUMBERED_COPY.fullmatch(name)
        try:
            indices = self.problem.puzzle.copies(numbered[1] if numbered else name)
        except ValueError as error:
            raise InputError(f"{option}: {error}") from None
        word = "".join(self.problem.words[indices[0]])
        copies = [placed for placed in self.result.placements if placed.word == word]
        if not numbered:
            return indices, copies
        if not 1 <= int(numbered[2]) <= len(copies):
            raise InputError(f"{option}: the saved layout has no copy {quoted(name)}")
        return indices, [copies[int(numbered[2]) - 1]]


def _spot(placement: Placement) -> Spot:
    return Spot(Cell(placement.row, placement.col), placement.direction)
