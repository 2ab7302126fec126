"""Each wish, defined once: its wording, its constraint in the handles, and its symmetry.

Every model states a wish by `constrain`, every other engine checks a layout by the same method,
and the annealer reads its penalties from it. A wish's option is its field of `schema.Wishes`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import Any, ClassVar, Self

from gridwright.models.crossword.handles import Handle, Handles, Kind, LayoutHandles
from gridwright.models.crossword.layout import Layout, Pair, Spot, pair
from gridwright.models.crossword.objectives import GOALS, Goal
from gridwright.models.crossword.schema import MAX_SIDE, Crossword, CrosswordResult, Pin
from gridwright.models.crossword.shapes import Shape
from gridwright.models.errors import InputError
from gridwright.models.geometry import Box, Cell, Direction


@dataclass(frozen=True)
class Wish(ABC):
    words: tuple[int, ...]
    """The words that it names, by their index in the list."""
    origin: tuple[str, Any] | None = field(default=None, kw_only=True, compare=False)
    """The field of `schema.Wishes` that asked for it, and the value or the item given there."""

    keeps_mirror: ClassVar[bool] = False
    """Whether it holds for the mirror image of every layout for which it holds."""
    needs_its_words: ClassVar[bool] = False
    holds_for_parts: ClassVar[bool] = False
    """Whether it still holds once the words that it does not name are hidden."""

    @abstractmethod
    def constrain(self, m: Handles) -> None:
        """State the wish, as linear constraints given to `m.model.add`."""

    @abstractmethod
    def wording(self, names: Sequence[str]) -> str:
        """The wish as a user would ask for it, given its words as typed."""

    @property
    def needed_words(self) -> tuple[int, ...]:
        """The words that must be placed for it to hold."""
        return self.words if self.needs_its_words else ()

    def holds(self, layout: Layout) -> bool:
        m = LayoutHandles(layout)
        self.constrain(m)
        return m.all_hold

    def wherever_it_lies(self) -> Self | None:
        """What is left of the wish without rows and columns. None if it may depend on them."""
        return self if self.keeps_mirror else None

    def renumbered(self, new: Mapping[int, int]) -> Self | None:
        """The wish for a shorter list. None if it lacks a word, and so cannot be broken."""
        if not all(index in new for index in self.words):
            return None
        return replace(self, words=tuple(new[index] for index in self.words))


@dataclass(frozen=True)
class Frame(Wish):
    box: Box
    # A layout fits either way round if it fits one way, so one way is enough to search.
    keeps_mirror = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        m.model.add(m.width <= self.box.width)
        m.model.add(m.height <= self.box.height)

    def wording(self, names: Sequence[str]) -> str:
        return f"--frame {self.box}"


@dataclass(frozen=True)
class MaxAspect(Wish):
    ratio: float
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        long, short = _in_whole_numbers(self.ratio)
        m.model.add(short * m.width <= long * m.height)
        m.model.add(short * m.height <= long * m.width)

    def wording(self, names: Sequence[str]) -> str:
        return f"--max-aspect {self.ratio:g}"


@cache
def _in_whole_numbers(ratio: float) -> tuple[int, int]:
    """The thinnest box within the ratio, which keeps its rounding out of the models."""
    longest = ((int(min(ratio, MAX_SIDE) * short) + 1, short) for short in range(1, MAX_SIDE + 1))
    allowed = (
        Fraction(long - less, short)
        for (long, short), less in product(longest, range(3))
        if (long - less) / short <= ratio
    )
    return max(allowed).as_integer_ratio()


@dataclass(frozen=True)
class InShape(Wish):
    shape: Shape
    name: str = ""
    holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        """Nothing to add: a shape is the board itself, and offers the words no other spots."""

    def holds(self, layout: Layout) -> bool:
        return self.shape.cells.issuperset(layout.words_in)

    def wording(self, names: Sequence[str]) -> str:
        return f"--shape {self.name} at {self.shape.box}" if self.name else "the --shape given"


@dataclass(frozen=True)
class Spread(Wish):
    """Each region of a shape holds at least so many letters."""

    regions: tuple[tuple[tuple[Cell, ...], int], ...]

    def constrain(self, m: Handles) -> None:
        for cells, letters in self.regions:
            m.model.add(sum(m.filled(*cell) for cell in cells) >= letters)

    def wording(self, names: Sequence[str]) -> str:
        return "the letters spread over the shape"


@dataclass(frozen=True)
class Cross(Wish):
    keeps_mirror = needs_its_words = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        m.model.add(m.crosses(*self.words) == 1)

    def wording(self, names: Sequence[str]) -> str:
        return f"--cross {names[0]}+{names[1]}"


@dataclass(frozen=True)
class Apart(Wish):
    keeps_mirror = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        m.model.add(m.crosses(*self.words) == 0)

    def wording(self, names: Sequence[str]) -> str:
        return f"--apart {names[0]}+{names[1]}"


@dataclass(frozen=True)
class EachCrossed(Wish):
    times: int
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        for word in m.words:
            m.model.add(word.crossings >= self.times * word.placed)

    def wording(self, names: Sequence[str]) -> str:
        return f"--min-crossings {self.times}"


@dataclass(frozen=True)
class Pinned(Wish):
    pin: Pin
    needs_its_words = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        word = m.word(*self.words)
        m.model.add(word.down == int(self.pin.direction is Direction.DOWN))
        if self.pin.cell:
            m.model.add(word.row == self.pin.cell.row)
            m.model.add(word.col == self.pin.cell.col)

    def wording(self, names: Sequence[str]) -> str:
        return f"--pin {self.pin}"

    def wherever_it_lies(self) -> Self:
        return replace(self, pin=self.pin.replace(row=None, col=None))


@dataclass(frozen=True)
class _OfCopies(Wish):
    """A wish about a repeated word, which any of its copies may satisfy. `words` has them all."""

    firsts: tuple[int, ...]
    """The first copy of each word. A layout with one copy may as well have that one."""
    holds_for_parts = True

    @property
    def needed_words(self) -> tuple[int, ...]:
        return self.firsts

    def renumbered(self, new: Mapping[int, int]) -> Self:
        words = tuple(new[index] for index in self.words if index in new)
        return replace(self, words=words, firsts=tuple(new[index] for index in self.firsts))


@dataclass(frozen=True)
class CrossOfCopies(_OfCopies):
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        copies, wanted = [m.words[i] for i in self.words], {m.words[i].text for i in self.firsts}
        pairs = [(a, b) for a, b in combinations(copies, 2) if {a.text, b.text} == wanted]
        m.model.add(sum(m.crosses(a, b) for a, b in pairs) >= 1)

    def wording(self, names: Sequence[str]) -> str:
        return f"--cross {names[0]}+{names[-1]}"


@dataclass(frozen=True)
class PinOfCopies(_OfCopies):
    pin: Pin

    def constrain(self, m: Handles) -> None:
        copies, (start, direction) = (
            [m.words[i] for i in self.words],
            (self.pin.cell, self.pin.direction),
        )
        down = sum(copy.down for copy in copies)
        across = sum(copy.placed for copy in copies) - down
        m.model.add((down if direction is Direction.DOWN else across) >= 1)
        if not start:
            return
        # Every run of letters is a word, so a run that spells this one is a copy of it.
        for k, letter in enumerate(copies[0]):
            m.model.add(m.value_of(Handle(Kind.LETTER, (), start.step(direction, k), letter)) == 1)
        for k in (-1, len(copies[0])):
            m.model.add(m.filled(*start.step(direction, k)) == 0)

    def wording(self, names: Sequence[str]) -> str:
        return f"--pin {self.pin}"

    def wherever_it_lies(self) -> Self:
        return replace(self, pin=self.pin.replace(row=None, col=None))


@dataclass(frozen=True)
class InOrder(Wish):
    """Of two copies of a word, the later one is placed only if the earlier one is."""

    keeps_mirror = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        earlier, later = map(m.word, self.words)
        m.model.add(earlier.placed >= later.placed)

    def wording(self, names: Sequence[str]) -> str:
        return f"the copies of {names[0]} placed in order"


@dataclass(frozen=True)
class Require(Wish):
    keeps_mirror = needs_its_words = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        """Nothing to add: a word that a wish needs is not optional."""

    def wording(self, names: Sequence[str]) -> str:
        return f"--require {names[0]}"


@dataclass(frozen=True)
class Kept(Wish):
    """These words lie as they did, in relation to each other."""

    spots: tuple[Spot, ...]
    needs_its_words = holds_for_parts = True

    def constrain(self, m: Handles) -> None:
        first, origin = m.words[self.words[0]], self.spots[0].start
        for index, (start, direction) in zip(self.words, self.spots, strict=True):
            word = m.words[index]
            m.model.add(word.down == int(direction is Direction.DOWN))
            m.model.add(word.row - first.row == start.row - origin.row)
            m.model.add(word.col - first.col == start.col - origin.col)

    def wording(self, names: Sequence[str]) -> str:
        return "--keep"


@dataclass(frozen=True)
class Unlike(Wish):
    """Few of the crossings of another version are used again."""

    crossings: frozenset[Pair]
    most_shared: int
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        m.model.add(sum(m.crosses(*words) for words in sorted(self.crossings)) <= self.most_shared)

    def wording(self, names: Sequence[str]) -> str:
        return "--versions"

    def renumbered(self, new: Mapping[int, int]) -> Self:
        pairs = (pair(new[a], new[b]) for a, b in self.crossings if a in new and b in new)
        return replace(self, crossings=frozenset(pairs))


@dataclass(frozen=True)
class MaxArea(Wish):
    area: int
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        m.model.add(m.area <= self.area)

    def wording(self, names: Sequence[str]) -> str:
        return f"area ≤ {self.area}"


@dataclass(frozen=True)
class MinIntersections(Wish):
    count: int
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        m.model.add(m.intersections >= self.count)

    def wording(self, names: Sequence[str]) -> str:
        return f"intersections ≥ {self.count}"


@dataclass(frozen=True)
class MinWords(Wish):
    count: int
    keeps_mirror = True

    def constrain(self, m: Handles) -> None:
        m.model.add(sum(word.placed for word in m.words) >= self.count)

    def holds(self, layout: Layout) -> bool:
        return len(layout.spots) >= self.count  # Quicker than a sum over a large pool.

    def wording(self, names: Sequence[str]) -> str:
        return f"words ≥ {self.count}"


@dataclass(frozen=True)
class Reaching(Wish):
    """At least as good as a value, under a goal that has no wish of its own above."""

    goal: Goal
    value: int
    keeps_mirror = True  # The objective and the rules say for themselves if they do not.

    def constrain(self, m: Handles) -> None:
        measure = self.goal.measure(m)
        m.model.add(measure >= self.value if self.goal.maximised else measure <= self.value)

    def holds(self, layout: Layout) -> bool:
        return self.goal.cost(self.goal.of(layout)) <= self.goal.cost(self.value)

    def wording(self, names: Sequence[str]) -> str:
        return f"{self.goal.name} {'≥' if self.goal.maximised else '≤'} {self.value}"


def wishes_in(puzzle: Crossword) -> Iterator[Wish]:
    """The wishes of a puzzle. A built-in shape with no frame is left for the search to size."""
    asked = puzzle.wishes
    yield from _crosses(puzzle)
    yield from _pins(puzzle)
    for names in asked.apart:
        for a, b in product(*map(puzzle.copies, names)):
            if a != b:
                yield Apart(pair(a, b), origin=("apart", names))
    for name in asked.require:
        if (index := puzzle.find(name)) >= len(puzzle.words) or puzzle.may_leave_out or asked.pick:
            yield Require((index,), origin=("require", name))
    if times := asked.min_crossings:
        yield EachCrossed((), times, origin=("min_crossings", times))
    if ratio := asked.max_aspect:
        yield MaxAspect((), ratio, origin=("max_aspect", ratio))
    if isinstance(shape := asked.shape, tuple):
        yield InShape((), Shape(shape), origin=("shape", shape))
    if asked.frame and isinstance(shape, str):
        yield InShape((), Shape.named(shape, asked.frame), shape, origin=("frame", asked.frame))
    elif asked.frame:
        yield Frame((), asked.frame, origin=("frame", asked.frame))


def may_transpose(puzzle: Crossword, result: CrosswordResult) -> bool:
    """Whether a result of this puzzle is as valid and as good with across and down swapped."""
    # A frame and a box keep the mirror image only if they are turned too.
    is_framed = puzzle.wishes.frame or result.limits.box or result.shape
    goal = GOALS.get(result.objective)
    return (
        not (is_framed or result.rules or result.limits.kept is not None)
        and bool(goal and goal.keeps_mirror)
        and all(wish.keeps_mirror for wish in wishes_in(puzzle))
    )


def _copies(puzzle: Crossword, name: str) -> list[int]:
    """A draw takes each word once."""
    return puzzle.copies(name)[: 1 if puzzle.wishes.pick else None]


def _crosses(puzzle: Crossword) -> Iterator[Wish]:
    for names, firsts in zip(puzzle.wishes.cross, puzzle.crossed_pairs, strict=True):
        copies = tuple(dict.fromkeys(index for name in names for index in _copies(puzzle, name)))
        if len(copies) == 1:
            raise InputError(f"--pick draws each word once, so {names[0]} cannot cross itself")
        if len(copies) == 2:
            yield Cross(pair(*copies), origin=("cross", names))
        else:
            yield CrossOfCopies(copies, firsts, origin=("cross", names))


def _pins(puzzle: Crossword) -> Iterator[Wish]:
    for pin in puzzle.wishes.pin:
        first, *others = _copies(puzzle, pin.word)
        if others:
            yield PinOfCopies((first, *others), (first,), pin, origin=("pin", pin))
        else:
            yield Pinned((first,), pin, origin=("pin", pin))
