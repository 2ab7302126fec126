"""The question that every engine answers: is there a layout of these words with these wishes?

"Better than the best so far" is one more wish. Optimising, breaking ties and tracing a trade-off
therefore all ask the same question, with tighter and tighter wishes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt
from typing import Any, NamedTuple, TypeVar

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
    InOrder,
    InShape,
    MaxArea,
    MaxAspect,
    MinIntersections,
    MinWords,
    Pinned,
    PinOfCopies,
    Reaching,
    Unlike,
    Wish,
    wishes_in,
)
from gridwright.models.errors import InputError
from gridwright.models.geometry import Box, Cell, Direction

WishT = TypeVar("WishT", bound=Wish)


class Proved(NamedTuple):
    """What a search has proved about the problem that it was given. By default, nothing."""

    bounds: tuple[int | None, ...] = ()
    """For each goal, a value that no layout beats without being worse at an earlier goal."""
    most_words: int | None = None
    """Under best effort, the most words of the list that a layout can hold."""
    is_impossible: bool = False
    by: str | None = None
    """The engine that made the last step."""


class Narrowing(NamedTuple):
    """A step that left some layouts of a wider problem out of the search. See `claims`."""

    wider: "Problem"
    is_stated: bool
    """Whether the result says that it is about the narrower problem, as for the words drawn."""
    limits: Mapping[str, Any]
    """Fields of the result's `Limits`."""
    proved: Proved
    """What is known about the wider problem from elsewhere."""


@dataclass(frozen=True)
class Problem:
    words: tuple[Word, ...]
    optional: frozenset[int] = frozenset()
    """Words that may be left out."""
    wishes: tuple[Wish, ...] = ()
    source: Crossword | None = field(default=None, compare=False, repr=False)
    subset: tuple[int, ...] | None = None
    """Each word's index among the source's entries. None if the words are all of those."""
    narrowings: tuple[Narrowing, ...] = field(default=(), compare=False, repr=False)
    """The steps from the user's question to this problem, in order."""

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

    @property
    def listed_count(self) -> int:
        """How many of the words are not fillers."""
        return len(self.words) - len(self.fillers)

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

    def wishes_of(self, kind: type[WishT]) -> list[WishT]:
        return [wish for wish in self.wishes if isinstance(wish, kind)]

    def with_wishes(self, wishes: Iterable[Wish]) -> "Problem":
        """The same words, with these wishes in place of the problem's."""
        return replace(self, wishes=tuple(dict.fromkeys(wishes)))

    def wishing(self, wish: Wish) -> "Problem":
        problem = self.with_wishes([*self.wishes, wish])
        return replace(problem, optional=self.optional.difference(wish.needed_words))

    def without(self, *wishes: Wish) -> "Problem":
        return self.with_wishes(wish for wish in self.wishes if wish not in wishes)

    def with_optional_words(self) -> "Problem":
        """Any word may be left out, unless a wish needs it."""
        return replace(self, optional=frozenset(range(len(self.words))) - self.wished)

    def with_copies_in_order(self) -> "Problem":
        """Rules name the copies of a word in the result's order, so none is placed out of turn."""
        latest, wishes = dict[Word, int](), list(self.wishes)
        for index in sorted(self.optional):
            if (word := self.words[index]) in latest:
                wishes.append(InOrder((latest[word], index)))
            latest[word] = index
        return self.with_wishes(wishes)

    def narrowed_from(
        self,
        wider: "Problem",
        *,
        is_stated: bool = False,
        proved: Proved | None = None,
        **limits: Any,
    ) -> "Problem":
        """This problem, with a record that it stands in for a wider one."""
        narrowing = Narrowing(wider, is_stated, limits, proved or Proved())
        return replace(self, narrowings=(*wider.narrowings, narrowing))

    def only(self, indices: Sequence[int]) -> "Problem":
        """The problem with just these words, renumbered. They include those that wishes need."""
        new = {index: number for number, index in enumerate(indices)}
        return Problem(
            words=tuple(self.words[index] for index in indices),
            optional=frozenset(new[index] for index in indices if index in self.optional),
            wishes=tuple(filter(None, (wish.renumbered(new) for wish in self.wishes))),
            source=self.puzzle,
            subset=tuple(self.entry_numbers[index] for index in indices),
        ).narrowed_from(self)

    def adopt(self, layout: Layout, origin: "Problem") -> Layout:
        """A layout of another problem of the same puzzle, with its words numbered as here."""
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

    # The wishes that engines prune by, as plain values.

    @cached_property
    def frame(self) -> Box | None:
        boxes = [wish.box for wish in self.wishes_of(Frame)]
        return Box(*map(min, zip(*boxes, strict=True))) if boxes else None

    @cached_property
    def max_area(self) -> int | None:
        return min((wish.area for wish in self.wishes_of(MaxArea)), default=None)

    @cached_property
    def max_aspect(self) -> float | None:
        return min((wish.ratio for wish in self.wishes_of(MaxAspect)), default=None)

    @cached_property
    def min_words(self) -> int:
        return max([1, *(wish.count for wish in self.wishes_of(MinWords))])

    @cached_property
    def min_crossings(self) -> int:
        """In the whole layout."""
        return max([0, *(wish.count for wish in self.wishes_of(MinIntersections))])

    @cached_property
    def crossed(self) -> tuple[Pair, ...]:
        return tuple(pair(*wish.words) for wish in self.wishes_of(Cross))

    @cached_property
    def pins(self) -> tuple[tuple[int, Pin], ...]:
        return tuple((wish.words[0], wish.pin) for wish in self.wishes_of(Pinned))

    @property
    def rivals(self) -> tuple[frozenset[Pair], ...]:
        """The crossings of other versions. A layout shares at most `max_shared` with each."""
        return tuple(wish.crossings for wish in self.wishes_of(Unlike))

    @property
    def max_shared(self) -> int:
        return min((wish.most_shared for wish in self.wishes_of(Unlike)), default=0)

    @property
    def other_wishes(self) -> tuple[Wish, ...]:
        """Those that none of the values above expresses."""
        plain = Frame, MaxArea, MaxAspect, MinWords, MinIntersections, Cross, Pinned, Unlike
        return tuple(wish for wish in self.wishes if not isinstance(wish, plain))

    @cached_property
    def shape(self) -> Shape | None:
        return next((wish.shape for wish in self.wishes_of(InShape)), None)

    @property
    def needs_sizing(self) -> bool:
        """Whether it has a built-in shape with no frame, whose size is still to be chosen."""
        return bool(self.source and isinstance(self.source.wishes.shape, str) and not self.shape)

    def wherever_it_lies(self) -> "Problem":
        """Until a shape has its size, nothing can be said about rows and columns within it."""
        if not self.needs_sizing:
            return self
        return self.with_wishes(filter(None, (wish.wherever_it_lies() for wish in self.wishes)))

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
        return frozenset(i for wish in self.wishes for i in wish.needed_words)

    @cached_property
    def named(self) -> frozenset[int]:
        """The words that a wish names, and that so cannot be swapped for a copy."""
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
            for index in group:  # The list grows during the loop.
                for letter in self.words[index]:
                    reached = unseen.intersection(users.pop(letter, ()))
                    unseen -= reached
                    group += reached
            groups.append(sorted(group))
        return groups

    @property
    def wanted(self) -> list[int]:
        """Under best effort, the optional words of the list. Placing them comes first."""
        if self.source and not self.source.wishes.best_effort:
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
        return any(isinstance(w, Pinned | PinOfCopies) and w.pin.cell for w in self.wishes)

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

        On a chain of words from one edge to the other, only every second word runs that way.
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
            return self.wishing(MaxArea((), value))
        if goal is SIDE:
            return self.wishing(Frame((), Box(*(min(side, value) for side in self.limit))))
        if goal is INTERSECTIONS:
            return self.wishing(MinIntersections((), value))
        if goal is WORDS:
            optional = self.optional if value < len(self.words) else frozenset()
            return replace(self.wishing(MinWords((), value)), optional=optional)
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
        """Whether a legal layout has the required words and obeys every wish."""
        return (
            all(index in layout.spots for index in self.required)
            and self.allows(layout.box)
            and all(wish.holds(layout) for wish in self.wishes)
        )


def _obeys(spot: Spot, pin: Pin) -> bool:
    return spot.direction is pin.direction and pin.cell in (None, spot.start)
