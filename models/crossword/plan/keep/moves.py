"""A layout of the changed list in which as few words as possible have moved.

A word's *home* is its spot in the saved layout. To *release* a word is to take it from its home,
for the extension search to place anew.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, combinations
from math import comb, dist
from random import Random
from statistics import fmean

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.bitboard import Bitboard, Piece, union
from gridwright.models.crossword.objectives import WORDS, Goal
from gridwright.models.crossword.plan.keep.extension import Extension, Found
from gridwright.models.crossword.plan.keep.fixed import holding
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.keep.saved import SavedLayout
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent


class FewestMoves:
    """`step` is the time for one step of the search, such as trying each single word."""

    def __init__(self, saved: SavedLayout, question: Problem, goal: Goal, step: float) -> None:
        self._saved, self._question, self._goal, self._step = saved, question, goal, step
        self._extension = extension = Extension(question, goal, saved.layout)
        self._window = window = extension.window
        homes = {piece.word: piece for piece in window.pieces(saved.spots.items())}
        dragged = [homes[word] for word in saved.dragged_words]

        def can_stay(home: Piece) -> bool:
            is_in_the_way = any(window.clash(home, other) for other in dragged)
            return not is_in_the_way and extension.can_hold([home, *dragged], question)

        self._homes = {w: home for w, home in homes.items() if w in saved.fixed or can_stay(home)}
        """The homes of the words that the dragged ones do not rule out."""
        self._movable = [word for word in self._homes if word not in saved.fixed]

    def search(self, budget: Budget) -> Found | None:
        """Release 0, 1, 2 ... words. From 2 on that is slow, so a local search goes first."""
        if best := self._releasing([], budget) or self._best_releasing(1, budget):
            return best
        best, most = self._first_layout(budget.share(KEEPING.moving_share)), len(self._movable)
        budget = budget.portion((KEEPING.local_steps + 1) * self._step)
        if best:
            best = self._bringing_home(best, budget.portion(KEEPING.local_steps * self._step))
            most = len(self._released(best.board)) - 1
        for count in range(2, most + 1):
            if found := self._best_releasing(count, budget):
                return found
        return best

    def _released(self, board: Bitboard) -> list[int]:
        return [word for word in self._movable if board.pieces.get(word) != self._homes[word]]

    def _releasing(self, released: Collection[int], budget: Budget) -> Found | None:
        """A layout with all other words at home. It has one step's time, and more for new words."""
        new = set(self._question.required) - self._saved.spots.keys()
        portion = budget.portion(self._step + len(new) * KEEPING.seconds_a_new_word)
        return self._complete(self._at_home(released), self._question, portion)

    def _at_home(self, released: Iterable[int] = ()) -> Bitboard:
        board = self._all_at_home.copy()
        board.remove(released)
        return board

    @cached_property
    def _all_at_home(self) -> Bitboard:
        return Bitboard(self._window, self._homes.values())

    def _complete(self, board: Bitboard, question: Problem, budget: Budget) -> Found | None:
        old = sorted(question.optional.intersection(self._saved.spots) - board.pieces.keys())
        others = sorted(question.optional - self._saved.spots.keys() - board.pieces.keys())
        # Many spare words would leave time for few choices of words to release.
        offered = others[: KEEPING.few_words] if self._released(board) else others
        return self._extension.complete(board, question, [*old, *offered], budget)

    def _best_releasing(self, count: int, budget: Budget) -> Found | None:
        """Try the choices of so many words that there is time for, for the best objective."""
        if count > len(self._movable) or budget.exhausted:
            return None
        best, question, budget = None, self._question, budget.portion(self._step)
        seconds = max(KEEPING.seconds_a_try, budget.left / comb(len(self._movable), count))
        for released in _early_ones_first(self._likeliest_to_help, count):
            if budget.exhausted:
                break
            if found := self._complete(self._at_home(released), question, budget.portion(seconds)):
                best, question = found, question.beating(self._goal, self._goal.of(found.layout))
        return best

    def _first_layout(self, budget: Budget) -> Found | None:
        """The engines come second, as they are slow to load. They do best in a tight frame."""
        for released in chain([self._spare_words()], self._peelings(budget)):
            if found := self._releasing(released, budget):
                return found
        for released in self._peelings(budget) if self._question.is_confined else ():
            if found := self._by_the_engines(released, budget.portion(2 * self._step)):
                return found
        return None

    def _by_the_engines(self, released: list[int], budget: Budget) -> Found | None:
        kept = self._at_home(released).spots()
        problem = holding(kept, self._saved, self._question)
        Scheduler().run(incumbent := Incumbent(problem, WORDS), budget, lambda _: None)
        if not (layout := incumbent.best):
            return None
        anchor = min(kept)
        then, now = kept[anchor].start, layout.spots[anchor].start
        rows, cols = then.row - now.row, then.col - now.col
        spots = ((word, spot.shifted(rows, cols)) for word, spot in layout.spots.items())
        return Found(Bitboard(self._window, self._window.pieces(spots)), layout)

    def _spare_words(self) -> list[int]:
        """Several words that the others can do without, to join the islands with."""
        board = self._at_home()
        for word in self._likeliest_to_help:
            if len(self._homes) - len(board.pieces) == KEEPING.bridging_words:
                break
            if _faults(board, [word]) <= _faults(board, []):
                board.remove([word])
        return self._released(board)

    def _peelings(self, budget: Budget) -> Iterator[list[int]]:
        """Choices of words to release: all but the largest island, and then ever more of that."""
        board, count = self._at_home(self._against_wishes), 1
        while not budget.exhausted:
            while touching := self._touching(board):
                board.remove([min(touching, key=lambda word: len(self._question.words[word]))])
            outside = board.words_on(board.cut_off([]))
            board.remove(word for word in outside if word not in self._saved.fixed)
            if not board.pieces or (len(board.pieces) == 1 and self._saved.fixed):
                return
            if released := self._released(board):
                yield released
            if not (peeled := self._first_to_peel(board)):
                return
            board.remove(peeled[: min(count, -(-len(peeled) // 2))])
            count *= 2

    def _first_to_peel(self, board: Bitboard) -> list[int]:
        """The words nearest to a fixed one that is cut off, or else the outermost."""
        words = self._question.words
        centre = {
            word: start.step(direction, len(words[word]) // 2)
            for word, (start, direction) in board.spots().items()
        }
        movable = [word for word in centre if word not in self._saved.fixed]
        if cut_off := board.words_on(board.cut_off([])):
            return sorted(movable, key=lambda w: min(dist(centre[w], centre[c]) for c in cut_off))
        middle = [*map(fmean, zip(*centre.values(), strict=True))]
        return sorted(movable, key=lambda word: -dist(centre[word], middle))

    def _bringing_home(self, best: Found, budget: Budget) -> Found:
        """A local search. A step is accepted if no more words have moved than before."""
        random, current = Random(budget.options.seed), best
        moved, stalled = len(self._released(best.board)), 0
        while moved > 1 and stalled < KEEPING.patience * moved and not budget.exhausted:
            board, stalled = self._neighbour(current.board, random), stalled + 1
            free = len(current.board.pieces) - len(board.pieces)
            portion = budget.portion(KEEPING.seconds_a_try + free * KEEPING.seconds_a_free_word)
            found = self._complete(board, self._question, portion)
            if found and (count := len(self._released(found.board))) <= moved:
                if count < moved:
                    best, moved, stalled = found, count, 0
                best, current = min(best, found, key=self._cost), found
        return best

    def _cost(self, found: Found) -> int:
        return self._goal.cost(self._goal.of(found.layout))

    def _neighbour(self, board: Bitboard, random: Random) -> Bitboard:
        """Bring a group of words home, release up to as many, and free any in the way."""
        away = self._released(board)
        group = [random.choice(away)]
        for _ in range(random.choice([0, random.randrange(len(away)), len(away)])):
            cells = union(self._homes[word].cells for word in group)
            crossing = [w for w in away if w not in group and self._homes[w].cells & cells]
            group += random.sample(crossing, min(1, len(crossing)))
        new = self._at_home(set(away) - set(group))
        for _ in range(random.randint(0, min(len(group), KEEPING.most_released_at_once))):
            if movable := [word for word in self._movable if word in new.pieces]:
                some = random.sample(movable, min(len(movable), KEEPING.words_to_weigh))
                new.remove([min(some, key=lambda word: _faults(new, [word]))])
        if random.random() < KEEPING.leaving_chance:  # Leave most other words where they are now.
            elsewhere = [p for w, p in board.pieces.items() if p != self._homes.get(w)]
            homes = new.occupied
            for piece in random.sample(elsewhere, len(elsewhere))[KEEPING.freed_at_once :]:
                if piece.word not in new.pieces and not new.in_the_way_of(piece):
                    new.put([piece])
            new.remove(new.words_on(union(one for one in new.islands() if not one & homes)))
        return new

    @cached_property
    def _likeliest_to_help(self) -> list[int]:
        """The words at fault, then those that the others can spare. Long ones join islands best."""
        board = self._all_at_home
        at_fault = self._against_wishes.union(self._touching(board))

        def rank(word: int) -> tuple[bool, int, int]:
            return word not in at_fault, _faults(board, [word]), -len(self._question.words[word])

        return sorted(self._movable, key=rank)

    @cached_property
    def _against_wishes(self) -> set[int]:
        """One movable word of each broken wish."""
        spots = self._saved.spots
        layout = self._question.layout(spots.items())
        movable = (
            [word for word in wish.words if word in self._movable]
            for wish in self._question.wishes
            if wish.holds_for_parts and spots.keys() >= set(wish.words) and not wish.holds(layout)
        )
        return {words[-1] for words in movable if words}

    def _touching(self, board: Bitboard) -> list[int]:
        """The movable words with a letter that touches another, though no word joins the two."""
        touching = union(board.touching(s) | board.touching(s) << s for s in self._window.steps)
        return [word for word in board.words_on(touching) if word not in self._saved.fixed]


def _faults(board: Bitboard, without: list[int]) -> int:
    """How many islands and touching letters the removal of these words would leave."""
    board = board.copy()
    board.remove(without)
    return len(board.islands()) + sum(board.touching(s).bit_count() for s in board.window.steps)


def _early_ones_first(words: list[int], count: int) -> Iterator[tuple[int, ...]]:
    """Every choice of so many words. No word comes up before all choices of earlier ones have."""
    for position, last in enumerate(words):
        for others in combinations(words[:position], count - 1):
            yield (*others, last)
