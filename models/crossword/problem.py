"""The question that every engine answers: is there a layout of these words within these limits?

Wishes are limits, and so is "better than the best so far". Optimising, breaking ties and tracing
a trade-off are therefore all the same question, asked with tighter and tighter limits.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt
from typing import TypeVar

from gridwright.models.crossword.layout import Layout, Pair, Spot, pair
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.objectives import (
    AREA,
    GOALS,
    INTERSECTIONS,
    SIDE,
    WORDS,
    Goal,
    placing,
)
from gridwright.models.crossword.schema import Crossword, Pin, Word
from gridwright.models.crossword.shapes import Shape
from gridwright.models.crossword.wishes import (
    Cross,
    EachCrossed,
    Frame,
    InShape,
    MaxAspect,
    Pinned,
    Reaching,
    Wish,
    wishes_in,
)
from gridwright.models.errors import InputError
from gridwright.models.geometry import Box, Cell, Direction

WishT = TypeVar("WishT", bound=Wish)


@dataclass(frozen=True)
class Problem:
    """The wishes that engines prune by have fields. `wishes` has those and all the others."""

    words: tuple[Word, ...]
    optional: frozenset[int] = frozenset()
    """Words that may be left out."""
    min_words: int = 1
    min_crossings: int = 0
    """In the whole layout."""
    frame: Box | None = None
    max_area: int | None = None
    max_aspect: float | None = None
    crossed: tuple[Pair, ...] = ()
    pins: tuple[tuple[int, Pin], ...] = ()
    rivals: tuple[frozenset[Pair], ...] = ()
    """The crossings of other versions. A layout shares at most `max_shared` with each."""
    max_shared: int = 0
    other_wishes: tuple[Wish, ...] = ()
    source: Crossword | None = field(default=None, compare=False, repr=False)
    subset: tuple[int, ...] | None = None
    """Each word's place among the source's entries, unless the words are all of those."""

    @classmethod
    def of(cls, puzzle: Crossword) -> "Problem":
        problem = cls(words=puzzle.pool, source=puzzle).with_wishes(wishes_in(puzzle))
        if puzzle.may_leave_out or puzzle.wishes.pick:
            return problem.with_optional_words()
        return replace(problem, optional=problem.fillers - problem.wished)

    @cached_property
    def puzzle(self) -> Crossword:
        return self.source or Crossword(words=list(map("".join, self.words)), spaces="blank")

    @property
    def entry_numbers(self) -> Sequence[int]:
        return self.subset or range(len(self.words))

    @cached_property
    def fillers(self) -> frozenset[int]:
        listed = len(self.source.words if self.source else self.words)
        return frozenset(i for i, number in enumerate(self.entry_numbers) if number >= listed)

    def typed(self, index: int) -> str:
        return self.puzzle.entries[self.entry_numbers[index]].word

    def find(self, name: str) -> int:
        """The index of a word, as typed or as in the grid."""
        try:
            number = self.puzzle.find(name)
        except ValueError as error:
            raise InputError(str(error)) from None
        if number not in self.entry_numbers:
            raise InputError(f"{name!r} is not among the words drawn")
        return self.entry_numbers.index(number)

    @cached_property
    def wishes(self) -> tuple[Wish, ...]:
        return (
            *(Cross(words) for words in self.crossed),
            *(Pinned((index,), pin) for index, pin in self.pins),
            *([MaxAspect((), self.max_aspect)] if self.max_aspect else []),
            *([Frame((), self.frame)] if self.frame else []),
            *self.other_wishes,
        )

    def wishes_of(self, kind: type[WishT]) -> list[WishT]:
        return [wish for wish in self.wishes if isinstance(wish, kind)]

    def with_wishes(self, wishes: Iterable[Wish]) -> "Problem":
        """The same words, with these wishes in place of the problem's."""
        given = list(dict.fromkeys(wishes))
        return replace(
            self,
            crossed=tuple(pair(*wish.words) for wish in given if isinstance(wish, Cross)),
            pins=tuple((wish.words[0], wish.pin) for wish in given if isinstance(wish, Pinned)),
            max_aspect=next((wish.ratio for wish in given if isinstance(wish, MaxAspect)), None),
            frame=next((wish.box for wish in given if isinstance(wish, Frame)), None),
            other_wishes=tuple(
                wish for wish in given if not isinstance(wish, Cross | Pinned | MaxAspect | Frame)
            ),
        )

    def wishing(self, wish: Wish) -> "Problem":
        needed = wish.words if wish.needs_its_words else ()
        problem = self.with_wishes([*self.wishes, wish])
        return replace(problem, optional=self.optional.difference(needed))

    def without(self, *wishes: Wish) -> "Problem":
        return self.with_wishes(wish for wish in self.wishes if wish not in wishes)

    def with_optional_words(self) -> "Problem":
        """Any word may be left out, unless a wish needs it."""
        return replace(self, optional=frozenset(range(len(self.words))) - self.wished)

    def only(self, indices: Sequence[int]) -> "Problem":
        """The problem with just these words, numbered anew. They include those that wishes need."""
        new = {index: number for number, index in enumerate(indices)}
        return replace(
            self,
            words=tuple(self.words[index] for index in indices),
            optional=frozenset(new[index] for index in indices if index in self.optional),
            rivals=tuple(
                frozenset(pair(new[a], new[b]) for a, b in rival if a in new and b in new)
                for rival in self.rivals
            ),
            source=self.puzzle,
            subset=tuple(self.entry_numbers[index] for index in indices),
        ).with_wishes(filter(None, (wish.renumbered(new) for wish in self.wishes)))

    def adopt(self, layout: Layout, origin: "Problem") -> Layout:
        """A layout of another part of the same puzzle, numbered as here."""
        own = {number: index for index, number in enumerate(self.entry_numbers)}
        numbers = origin.entry_numbers
        return Layout(
            self.words, dict(sorted((own[numbers[i]], s) for i, s in layout.spots.items()))
        )

    def layout(self, spots: Iterable[tuple[int, Spot]]) -> Layout:
        """The layout of these spots: as they lie in a shape, or else moved into the corner."""
        if self.shape:
            return Layout(self.words, dict(sorted(spots)))
        return Layout.in_corner(self.words, spots)

    @cached_property
    def may_mirror(self) -> bool:
        """Whether swapping across and down leaves a layout as good, so that a proof may skip it."""
        goal = GOALS[self.source.objective] if self.source else AREA
        return goal.keeps_mirror and all(wish.keeps_mirror for wish in self.wishes)

    @cached_property
    def shape(self) -> Shape | None:
        return next((wish.shape for wish in self.wishes_of(InShape)), None)

    @property
    def is_confined(self) -> bool:
        return bool(self.frame or self.shape)

    @cached_property
    def crossings_each(self) -> int:
        """The fewest crossings that a placed word may have."""
        return max((wish.times for wish in self.wishes_of(EachCrossed)), default=0)

    @cached_property
    def required(self) -> list[int]:
        return [index for index in range(len(self.words)) if index not in self.optional]

    @cached_property
    def wished(self) -> frozenset[int]:
        """The words that a wish needs."""
        return frozenset(i for wish in self.wishes if wish.needs_its_words for i in wish.words)

    @cached_property
    def named(self) -> frozenset[int]:
        """The words that a wish tells from the others."""
        return frozenset(index for wish in self.wishes for index in wish.words)

    @cached_property
    def letter_groups(self) -> list[list[int]]:
        """The words that fit, grouped by chains of shared letters. A layout lies in one group."""
        unseen = {i for i, word in enumerate(self.words) if len(word) <= self.longest_line}
        users: dict[str, list[int]] = defaultdict(list)
        for index in unseen:
            for letter in set(self.words[index]) - {BLANK}:
                users[letter].append(index)
        groups = []
        while unseen:
            group = [min(unseen)]
            unseen.remove(group[0])
            for index in group:  # It grows on the way.
                for letter in self.words[index]:
                    reached = unseen.intersection(users.pop(letter, ()))
                    unseen -= reached
                    group += reached
            groups.append(sorted(group))
        return groups

    @property
    def wanted(self) -> list[int]:
        """Under best effort, the words of which as many as possible go in before all else."""
        puzzle = self.source
        if puzzle and (
            not puzzle.wishes.best_effort or (puzzle.objective.chooses_words and not puzzle.fill)
        ):
            return []
        return sorted(self.optional - self.fillers)

    @property
    def fewest_words(self) -> int:
        return max(self.min_words, len(self.required))

    @property
    def fewest_crossings(self) -> int:
        """It takes n - 1 crossings to connect n words, and each crossing serves two."""
        count = self.fewest_words
        return max(self.min_crossings, count - 1, -(-count * self.crossings_each // 2))

    @property
    def anchored(self) -> bool:
        """Whether a word is pinned to a cell, so that the layout cannot slide."""
        return any(pin.cell for _, pin in self.pins)

    @cached_property
    def pin_boxes(self) -> list[Box]:
        """For each pin, the smallest box in which its word can lie as pinned."""
        starts = [Cell(0, 0) if self.shape else pin.cell or Cell(0, 0) for _, pin in self.pins]
        ends = [
            start.step(pin.direction, len(self.words[index]) - 1)
            for start, (index, pin) in zip(starts, self.pins, strict=True)
        ]
        return [Box(end.col + 1, end.row + 1) for end in ends]

    @cached_property
    def limit(self) -> Box:
        """A box that holds every layout.

        On a chain of words from one edge to the other, only every second word makes headway.
        """
        lengths = sorted(map(len, self.words), reverse=True)
        reach = 1 + sum(length - 1 for length in lengths[: (len(lengths) + 1) // 2])
        boxes = filter(None, [Box(reach, reach), self.frame, self.shape and self.shape.box])
        return Box(*map(min, zip(*boxes, strict=True)))

    @cached_property
    def longest_line(self) -> int:
        """The most letters that a word may have."""
        if not self.shape:
            return max(self.limit)
        runs = self.shape.runs
        return max(min(self.limit.extent(way), max(runs(way), default=0)) for way in Direction)

    def shared_letters(self, first: int, second: int) -> list[tuple[int, int]]:
        """The positions in two words at which they could cross."""
        return [
            (i, j)
            for i, letter in enumerate(self.words[first])
            for j, other in enumerate(self.words[second])
            if letter == other != BLANK
        ]

    def spots(self, index: int, box: Box) -> list[Spot]:
        """Where a word can lie in a box, as far as its pins and the shape allow."""
        tail = len(self.words[index]) - 1
        starts = {
            Direction.ACROSS: Box(box.width - tail, box.height),
            Direction.DOWN: Box(box.width, box.height - tail),
        }
        spots = [
            Spot(cell, direction) for direction in Direction for cell in starts[direction].cells()
        ]
        if self.shape:
            spots = [spot for spot in spots if self.shape.cells.issuperset(spot.cells(tail + 1))]
        pins = [pin for pinned, pin in self.pins if pinned == index]
        return [spot for spot in spots if all(_obeys(spot, pin) for pin in pins)]

    def reaching(self, goal: Goal, value: int) -> "Problem":
        """The same problem, for layouts at least as good as this value."""
        if goal is AREA:
            return replace(
                self, max_area=value if self.max_area is None else min(value, self.max_area)
            )
        if goal is SIDE:
            return replace(self, frame=Box(*(min(side, value) for side in self.limit)))
        if goal is INTERSECTIONS:
            return replace(self, min_crossings=max(value, self.min_crossings))
        if goal is WORDS:
            optional = self.optional if value < len(self.words) else frozenset()
            return replace(self, min_words=max(value, self.min_words), optional=optional)
        return self.wishing(Reaching((), goal, value))

    def placing_as_many_as(self, layout: Layout) -> "Problem":
        """Under best effort, the problem of placing as many of the list's words as this does."""
        if not self.wanted:
            return self
        return self.reaching(self.count_of_listed, len(layout.spots.keys() - self.fillers))

    @cached_property
    def count_of_listed(self) -> Goal:
        """The goal of placing the list's own words."""
        listed = set(range(len(self.words))) - self.fillers
        return placing(listed, maximised=True) if self.fillers else WORDS

    def beating(self, goal: Goal, value: int) -> "Problem":
        return self.reaching(goal, value + 1 if goal.maximised else value - 1)

    def allows(self, box: Box) -> bool:
        """Whether a layout may measure exactly this box."""
        return (
            self.limit.holds(box)
            and (self.max_area is None or box.area <= self.max_area)
            and (self.max_aspect is None or box.aspect <= self.max_aspect)
        )

    def longest_side(self, other: int, at_most: int) -> int:
        """The longest that a side may be under the aspect limit, given the other."""
        if self.max_aspect is None:
            return at_most
        longest = int(min(at_most, other * self.max_aspect + 1))
        while longest and (not other or longest / other > self.max_aspect):
            longest -= 1
        return longest

    def orientations(self) -> list[bool]:
        """Whether to look at wide boxes, tall ones or both. One kind may mirror the other."""
        return [self.limit.is_wide] if self.may_mirror else [True, False]

    def largest_boxes(self) -> list[Box]:
        """Boxes that between them hold every layout, or its mirror image."""
        boxes: list[Box] = []
        for wide in self.orientations():
            limit = self.limit if wide else self.limit.transposed()
            area = limit.area if self.max_area is None else self.max_area
            longest = 0
            for short in range(min(*limit, isqrt(area)), 0, -1):
                long = self.longest_side(short, min(limit.width, area // short))
                if long > longest:
                    longest = long
                    boxes.append(Box(long, short) if wide else Box(short, long))
        return list(dict.fromkeys(boxes))

    def admits(self, layout: Layout) -> bool:
        """Whether a layout that obeys the rules is also within the limits."""
        spots = layout.spots
        return (
            len(spots) >= self.min_words
            and all(index in spots for index in self.required)
            and self.allows(layout.box)
            and len(layout.crossings) >= self.min_crossings
            and all(len(layout.crossings & rival) <= self.max_shared for rival in self.rivals)
            and all(wish.holds(layout) for wish in self.wishes)
        )


def _obeys(spot: Spot, pin: Pin) -> bool:
    return spot.direction is pin.direction and pin.cell in (None, spot.start)
