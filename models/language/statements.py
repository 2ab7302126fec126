"""Where each of a user's constraints was stated, so that a message can quote the ones at fault."""

import inspect
import linecache
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from numbers import Integral
from types import FrameType
from typing import NamedTuple, Self

from ortools.sat.python.cp_model import CpModel

from gridwright.models.budget import Budget
from gridwright.models.errors import InputError
from gridwright.models.rules import place_of

_LIBRARIES = ("gridwright", "ortools", "contextlib")
_LONGEST_QUOTE = 100
_MOST_QUOTED = 8
_MOST_CONFLICTS = 3


@dataclass(eq=False)
class Line:
    """A line of the user's code. In a loop, it states a constraint on every pass."""

    file: str
    number: int
    source: str
    passes: list[tuple[object, ...]] = field(default_factory=list)
    """For each pass, the value of each of the `names`."""

    @cached_property
    def names(self) -> list[str]:
        """The words in the line, some of which are Python variables."""
        return list(dict.fromkeys(re.findall(r"\w+", self.source)))

    def tell_apart(self, number: int) -> str:
        """What sets one pass apart from the others."""
        if len(self.passes) == 1:
            return ""
        values = [
            f"{name} = {text}"
            for place, name in enumerate(self.names)
            if (text := _shown(self.passes[number][place]))
            and any(_shown(other[place]) != text for other in self.passes)
        ]
        return f"with {', '.join(values)}" if values else f"pass {number + 1} of {len(self.passes)}"


class Statement(NamedTuple):
    line: Line
    pass_number: int


class Lines:
    """Makes a Statement for whichever line of the user's code is running."""

    def __init__(self) -> None:
        self._lines: dict[tuple[int, int], Line] = {}
        self._positions: dict[int, tuple[object, list[int | None]]] = {}

    def current(self) -> Statement:
        frame = users_frame()
        key = id(frame.f_code), frame.f_lasti
        if key not in self._lines:
            source = source_of(frame, self._last_line(frame))
            self._lines[key] = Line(place_of(frame.f_code), frame.f_lineno, source)
        line = self._lines[key]
        line.passes.append(tuple(map(frame.f_locals.get, line.names)))
        return Statement(line, len(line.passes) - 1)

    def _last_line(self, frame: FrameType) -> int | None:
        """Where the running call ends. The code is kept too, so that its id is not reused."""
        code = frame.f_code
        if id(code) not in self._positions:
            self._positions[id(code)] = code, [last for _, last, _, _ in code.co_positions()]
        return self._positions[id(code)][1][frame.f_lasti // 2]


def users_frame() -> FrameType:
    """The innermost running function that is not part of a library."""
    frame = inspect.currentframe()
    assert frame
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES:
        frame = frame.f_back
    return frame


def source_of(frame: FrameType, last_line: int | None = None) -> str:
    """The running line, or lines, as one line of text. It is empty if Python has no source."""
    lines = linecache.getlines(frame.f_code.co_filename, frame.f_globals)
    return " ".join("".join(lines[frame.f_lineno - 1 : last_line or frame.f_lineno]).split())


def mistake(cause: str) -> InputError:
    """An error in the line of the user's code that is running."""
    frame = users_frame()
    return InputError(cause, place_of(frame.f_code), frame.f_lineno)


def _shown(value: object) -> str | None:
    """A number, a letter, a cell or a word, as a message shows it. Other values are not shown."""
    if isinstance(value, tuple) and isinstance(text := getattr(value, "text", None), str):
        return text
    if isinstance(value, tuple) and len(value) == 2 and all(map(_shown, value)):
        return f"({_shown(value[0])}, {_shown(value[1])})"
    if isinstance(value, str):
        return repr(_shortened(value))
    return str(value) if isinstance(value, Integral) else None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


@dataclass(frozen=True, eq=False)
class StatedRules:
    """A CP-SAT model, and which of its constraints the user stated."""

    model: CpModel
    statements: Mapping[int, Statement]
    """By the index of the constraint."""

    def without(self, indices: Collection[int]) -> Self:
        """A copy without these constraints. All other indices stay as they are."""
        model = self.model.clone()
        for index in indices:
            constraint = model.proto.constraints[index]
            if constraint.has_interval():  # Other constraints may name it, so it is made absent.
                constraint.enforcement_literal.append(model.new_constant(0).index)
            else:
                constraint.parse_text_format("")
        kept = {index: self.statements[index] for index in self.statements.keys() - set(indices)}
        return replace(self, model=model, statements=dict(sorted(kept.items())))

    def at_fault(self, fails: Callable[[Self], bool], budget: Budget | None = None) -> Self:
        """Rules that fail, cut down to a few separate conflicts.

        If only one were named, the user would mend it and then meet the next.
        """
        rest = self
        for number in range(_MOST_CONFLICTS):
            if number and not (rest.statements and fails(rest)):
                break
            rest = rest.without(rest.fewest_lines(fails, budget).statements)
        return self.without(rest.statements)

    def fewest_lines(self, fails: Callable[[Self], bool], budget: Budget | None = None) -> Self:
        """Rules that fail, cut down to the constraints that they cannot fail without.

        It tries to drop half of them at once, then a quarter, and so on, while the budget lasts.
        """
        kept, size = self, 2 * len(self.statements)
        while size > 1:
            indices = list(kept.statements)
            size = (min(size, len(indices)) + 1) // 2
            for start in range(0, len(indices), max(size, 1)):
                if budget and budget.exhausted:
                    return kept
                trial = kept.without(indices[start : start + size])
                kept = trial if fails(trial) else kept
        return kept

    def quote(self, index: int) -> str:
        """One constraint: its line, its name or else its source, and its pass of a loop."""
        line, pass_number = self.statements[index]
        details = ", ".join(filter(None, [self._text_of(index), line.tell_apart(pass_number)]))
        return f"line {line.number} ({details})" if details else f"line {line.number}"

    def summary(self) -> Counter[str]:
        """How many constraints have each name or, where they have none, each source line."""
        return Counter(map(self._text_of, self.statements))

    def _text_of(self, index: int) -> str:
        name = self.model.proto.constraints[index].name
        return f'"{_shortened(name)}"' if name else _shortened(self.statements[index].line.source)

    def __str__(self) -> str:
        quotes, file = [], None
        for index, (line, _) in islice(self.statements.items(), _MOST_QUOTED):
            quotes.append(
                self.quote(index) if line.file == file else f"{line.file}, {self.quote(index)}"
            )
            file = line.file
        if len(self.statements) > _MOST_QUOTED:
            quotes.append(f"{len(self.statements) - _MOST_QUOTED:,} more")
        return " and ".join(filter(None, [", ".join(quotes[:-1]), *quotes[-1:]]))
