"""A layout of the changed list in which as few words as possible have moved."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import combinations
from math import comb

from gridwright.models.budget import Budget
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.keep.board import Board
from gridwright.models.crossword.plan.keep.earlier import Earlier, broken_wishes
from gridwright.models.crossword.plan.keep.extension import Extension
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.keep.sheet import union
from gridwright.models.crossword.problem import Problem


class Moves:
    """A word is released when it is taken off the earlier board, to be placed anew."""

    def __init__(self, earlier: Earlier, question: Problem, goal: Goal, step: float) -> None:
        self._earlier, self._question, self._goal, self._step = earlier, question, goal, step
        self._board = Board.of(question, earlier.spots)

    def fewest(self, budget: Budget) -> Board | None:
        """Move 0, 1, 2 ... words. Where that is slow, a rough answer limits how far it must go."""
        best = self.releasing([], budget) or self._best_releasing(1, budget)
        if best:
            return best
        best = self._roughly(budget.portion(budget.left / 2))
        if best:
            budget = budget.portion(KEEPING.most_steps_to_move_fewer * self._step)
        for count in range(2, len(self.released(best) if best else self._board.spots)):
            if found := self._best_releasing(count, budget):
                return found
        return best

    def released(self, board: Board) -> list[int]:
        return [i for i, spot in self._board.spots.items() if board.spots.get(i) != spot]

    def releasing(self, released: Collection[int], budget: Budget) -> Board | None:
        """A layout with all other words in place. It has a step's time, and more for many words."""
        new = set(self._question.required) - self._board.spots.keys()
        portion = budget.portion(self._step + len(new) * KEEPING.seconds_a_new_word)
        return self._complete(released, self._question, portion)

    def _complete(
        self, released: Collection[int], question: Problem, budget: Budget
    ) -> Board | None:
        budget.charge(KEEPING.seconds_a_placed_word * len(self._board.spots))
        board = self._board.without(released)
        others = sorted(question.optional - self._board.spots.keys())
        # Many spare words would leave time for few choices of words to release.
        offered = others[: KEEPING.few_words] if released else others
        spare = [*sorted(question.optional.intersection(released)), *offered]
        return Extension(question, self._goal, self._earlier.homes).complete(board, spare, budget)

    def _roughly(self, budget: Budget) -> Board | None:
        found = filter(None, [self._by_bridging(budget), self._by_peeling(budget)])
        best = min(found, key=lambda board: len(self.released(board)), default=None)
        return best and self._taking_back(best, budget.portion(self._step))

    def _by_bridging(self, budget: Budget) -> Board | None:
        """Release several words that the others can spare, to join the parts or to make room."""
        board = self._board
        for index in self._likeliest_to_help:
            if budget.exhausted or len(self.released(board)) == max(KEEPING.bridging_words):
                break
            if len(board.spots) > 1 and _faults(fewer := board.without([index])) <= _faults(board):
                board = fewer
                is_due = len(self.released(board)) in KEEPING.bridging_words
                if is_due and (found := self.releasing(self.released(board), budget)):
                    return found
        return None

    def _by_peeling(self, budget: Budget) -> Board | None:
        """Keep the largest sound part, and then ever less of it, from the outside in."""
        board, count = self._board, 1
        peeled = [i for i in board.spots if board.bits_of(i) & ~board.sheet.room]
        peeled += self._against_wishes().difference(peeled)
        while len(peeled) < len(board.spots) and not budget.exhausted:
            board = _largest_sound_part(board.without(peeled))
            released = self.released(board)
            if released and (found := self.releasing(released, budget)):
                return found
            peeled = _outermost(board)[: min(count, -(-len(board.spots) // 2))]
            count *= 2
        return None

    def _best_releasing(self, count: int, budget: Budget) -> Board | None:
        """Of the choices of so many words that there is time for, the best for the objective."""
        if count >= len(self._board.spots) or budget.exhausted:
            return None
        best, question, budget = None, self._question, budget.portion(self._step)
        seconds = max(KEEPING.least_seconds, budget.left / comb(len(self._board.spots), count))
        for released in _early_ones_first(self._likeliest_to_help, count):
            if budget.exhausted:
                break
            if found := self._complete(released, question, budget.portion(seconds)):
                value = self._goal.of(question.layout(found.spots.items()))
                best, question = found, question.beating(self._goal, value)
        return best

    def _taking_back(self, best: Board, budget: Budget) -> Board:
        """Put back one word after another, where the other released words can still be placed."""
        for index in self.released(best):
            released = self.released(best)
            if index in released and len(released) > 1 and not budget.exhausted:
                released.remove(index)
                portion = budget.portion(len(released) * KEEPING.least_seconds)
                best = self._complete(released, self._question, portion) or best
        return best

    @cached_property
    def _likeliest_to_help(self) -> list[int]:
        """The words at fault, then those that the others can spare. Long ones bridge best."""
        board = self._board
        at_fault = self._against_wishes().union(_touching(board))

        def rank(index: int) -> tuple[bool, int, int]:
            return index not in at_fault, _faults(board.without([index])), -len(board.words[index])

        return sorted(board.spots, key=rank)

    def _against_wishes(self) -> set[int]:
        return {wish.words[-1] for wish in broken_wishes(self._question, self._board.spots)}


def _faults(board: Board) -> int:
    return len(board.parts) + sum(bits.bit_count() for bits in board.loose.values())


def _touching(board: Board) -> list[int]:
    """The words with a letter that touches another, though no word joins the two."""
    loose = union(bits | bits << board.sheet.steps[way] for way, bits in board.loose.items())
    return [index for index in board.spots if board.bits_of(index) & loose]


def _largest_sound_part(board: Board) -> Board:
    while board.loose:
        board = board.without([min(_touching(board), key=lambda i: len(board.words[i]))])
    parts = [{i for i in board.spots if board.bits_of(i) & part} for part in board.parts]
    largest = max(parts, key=len)
    return board.without(board.spots.keys() - largest)


def _outermost(board: Board) -> list[int]:
    top, left, bottom, right = board.edges

    def distance(index: int) -> int:
        cells = board.spots[index].cells(len(board.words[index]))
        return max(max(abs(2 * r - top - bottom), abs(2 * c - left - right)) for r, c in cells)

    return sorted(board.spots, key=distance, reverse=True)


def _early_ones_first(words: list[int], count: int) -> Iterator[tuple[int, ...]]:
    """Every choice of so many words. No word comes up before all choices of earlier ones have."""
    for position, last in enumerate(words):
        for others in combinations(words[:position], count - 1):
            yield (*others, last)
