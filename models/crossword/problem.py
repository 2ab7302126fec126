"""The question that every engine answers: is there a layout of these words within these limits?

Wishes are limits, and so is "better than the best so far". Optimising, breaking ties and tracing
a trade-off are therefore all the same question, asked with tighter and tighter limits.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from math import isqrt

from gridwright.models.crossword.layout import Layout, Pair, Spot, pair
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import Crossword, Pin, Word
from gridwright.models.geometry import Box, Cell, Direction


class Goal(StrEnum):
    """What a search improves: one of the user's objectives, or the number of words placed."""

    AREA = "area"
    SIDE = "side"
    INTERSECTIONS = "intersections"
    WORDS = "words"

    @property
    def shrinks(self) -> bool:
        """Whether less is better."""
        return self in (Goal.AREA, Goal.SIDE)

    def of_box(self, box: Box) -> int:
        return max(box) if self is Goal.SIDE else box.area

    def of(self, layout: Layout) -> int:
        if self.shrinks:
            return self.of_box(layout.box)
        return len(layout.spots if self is Goal.WORDS else layout.crossings)

    def cost(self, value: int) -> int:
        """The value, signed so that less is better under every goal."""
        return value if self.shrinks else -value


@dataclass(frozen=True)
class Problem:
    words: tuple[Word, ...]
    optional: frozenset[int] = frozenset()
    """Words that may be left out."""
    min_words: int = 1
    min_crossings: int = 0
    frame: Box | None = None
    max_area: int | None = None
    max_aspect: float | None = None
    crossed: tuple[Pair, ...] = ()
    pins: tuple[tuple[int, Pin], ...] = ()
    rivals: tuple[frozenset[Pair], ...] = ()
    """The crossings of other versions. A layout shares at most `max_shared` with each."""
    max_shared: int = 0

    @classmethod
    def of(cls, puzzle: Crossword) -> "Problem":
        problem = cls(
            words=puzzle.answers,
            frame=puzzle.wishes.frame,
            max_aspect=puzzle.wishes.max_aspect,
            crossed=tuple(sorted({pair(*indices) for indices in puzzle.crossed_pairs})),
            pins=tuple(dict.fromkeys(puzzle.pinned)),
        )
        return problem.with_optional_words() if puzzle.wishes.best_effort else problem

    def with_optional_words(self) -> "Problem":
        """Any word may be left out, unless a wish names it."""
        return replace(self, optional=frozenset(range(len(self.words))) - self.wished)

    def only(self, indices: list[int]) -> "Problem":
        """The problem of placing just these words, numbered anew. They include the wished ones."""
        new = {index: number for number, index in enumerate(indices)}

        def renumbered(pairs: Iterable[Pair]) -> list[Pair]:
            return [pair(new[a], new[b]) for a, b in pairs if a in new and b in new]

        return replace(
            self,
            words=tuple(self.words[index] for index in indices),
            optional=frozenset(),
            crossed=tuple(renumbered(self.crossed)),
            pins=tuple((new[index], pin) for index, pin in self.pins),
            rivals=tuple(frozenset(renumbered(rival)) for rival in self.rivals),
        )

    @cached_property
    def required(self) -> list[int]:
        return [index for index in range(len(self.words)) if index not in self.optional]

    @property
    def wished(self) -> frozenset[int]:
        """The words that a wish names."""
        return frozenset(index for index, _ in self.pins).union(*self.crossed)

    @cached_property
    def letter_groups(self) -> list[list[int]]:
        """The words that fit, grouped by chains of shared letters. A layout lies in one group."""
        unseen = {i for i, word in enumerate(self.words) if len(word) <= max(self.limit)}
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
    def fewest_words(self) -> int:
        return max(self.min_words, len(self.required))

    @property
    def fewest_crossings(self) -> int:
        """It takes n - 1 crossings to connect n words."""
        return max(self.min_crossings, self.fewest_words - 1)

    @property
    def anchored(self) -> bool:
        """Whether a word is pinned to a cell, so that the layout cannot slide."""
        return any(pin.cell for _, pin in self.pins)

    @cached_property
    def pin_boxes(self) -> list[Box]:
        """For each pin, the smallest box in which its word can lie as pinned."""
        ends = [
            (pin.cell or Cell(0, 0)).step(pin.direction, len(self.words[index]) - 1)
            for index, pin in self.pins
        ]
        return [Box(end.col + 1, end.row + 1) for end in ends]

    @cached_property
    def limit(self) -> Box:
        """A box that holds every layout: each word adds at most its length less one to a side."""
        reach = 1 + sum(len(word) - 1 for word in self.words)
        frame = self.frame or Box(reach, reach)
        return Box(min(frame.width, reach), min(frame.height, reach))

    def shared_letters(self, first: int, second: int) -> list[tuple[int, int]]:
        """The positions in two words at which they could cross."""
        return [
            (i, j)
            for i, letter in enumerate(self.words[first])
            for j, other in enumerate(self.words[second])
            if letter == other != BLANK
        ]

    def spots(self, index: int, box: Box) -> list[Spot]:
        """Where a word can lie in a box, as far as its pins allow."""
        tail = len(self.words[index]) - 1
        starts = {
            Direction.ACROSS: Box(box.width - tail, box.height),
            Direction.DOWN: Box(box.width, box.height - tail),
        }
        spots = [
            Spot(cell, direction) for direction in Direction for cell in starts[direction].cells()
        ]
        pins = [pin for pinned, pin in self.pins if pinned == index]
        return [spot for spot in spots if all(_obeys(spot, pin) for pin in pins)]

    def reaching(self, goal: Goal, value: int) -> "Problem":
        """The same problem, for layouts at least as good as this value."""
        match goal:
            case Goal.AREA if self.max_area is None or value < self.max_area:
                return replace(self, max_area=value)
            case Goal.SIDE:
                return replace(self, frame=Box(*(min(side, value) for side in self.limit)))
            case Goal.INTERSECTIONS:
                return replace(self, min_crossings=max(value, self.min_crossings))
            case Goal.WORDS:
                optional = self.optional if value < len(self.words) else frozenset()
                return replace(self, min_words=max(value, self.min_words), optional=optional)
        return self

    def beating(self, goal: Goal, value: int) -> "Problem":
        return self.reaching(goal, value - 1 if goal.shrinks else value + 1)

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
        """Whether to look at wide boxes, tall ones or both. Without pins, one kind mirrors both."""
        return [True, False] if self.pins else [self.limit.is_wide]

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
            and layout.crossings.issuperset(self.crossed)
            and all(len(layout.crossings & rival) <= self.max_shared for rival in self.rivals)
            and all(_obeys(spots[index], pin) for index, pin in self.pins)
        )


def _obeys(spot: Spot, pin: Pin) -> bool:
    return spot.direction is pin.direction and pin.cell in (None, spot.start)
