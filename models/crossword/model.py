"""What the box model and the crossing model share: the handles, and the rules stated in them.

Both know which words are placed and which pairs of words meet. Connectivity, the wishes and the
objective need no more than that and the handles.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import assert_never

from ortools.sat.python.cp_model import (
    CpModel,
    CpSolver,
    CpSolverSolutionCallback,
    IntVar,
    LinearExpr,
    LinearExprT,
)

from gridwright.models.crossword.claims import CPSAT, Outcome
from gridwright.models.crossword.handles import (
    MEASURE_KINDS,
    WORD_KINDS,
    ZERO,
    Handle,
    Handles,
    Kind,
    LayoutHandles,
)
from gridwright.models.crossword.layout import Layout, Pair, Spot, pair
from gridwright.models.crossword.letters import spell
from gridwright.models.crossword.objectives import GOALS, Goal, goal_of
from gridwright.models.crossword.problem import Problem, Proved
from gridwright.models.crossword.results import layout_of, result_of
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.errors import InputError
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.language.functions import Language
from gridwright.models.modelling import ADDED_RULES, Answer, PuzzleModel, rule
from gridwright.models.result import Status

Values = CpSolver | CpSolverSolutionCallback


class ByPair(dict[Pair, IntVar]):
    """A variable for each two words, which may be named in either order."""

    def __missing__(self, words: Pair) -> IntVar:
        if words[0] <= words[1]:
            raise KeyError(words)
        return self[pair(*words)]


class CrosswordModel(Language[CrosswordResult], Handles[IntVar]):
    """The `m` of `rules(m)` for a crossword: its handles, and the language to state rules in."""

    model: CpModel
    problem: Problem

    @cached_property
    def names(self) -> list[str]:
        """Each word as in the grid. A second copy is ANNA#2."""
        seen: Counter[str] = Counter()
        names = []
        for text in map("".join, self.problem.words):
            seen[text] += 1
            names.append(text if seen[text] == 1 else f"{text}#{seen[text]}")
        return names

    def _find(self, name: str) -> int:
        return self.problem.find(name)

    def _as_in_the_grid(self, letter: str) -> str | None:
        """A letter is spelled as the words are, so under French, é is E."""
        if any(letter in word for word in self._letters):
            return letter
        cells = spell(letter, self.problem.puzzle.language) if isinstance(letter, str) else ()
        return cells[0] if len(cells) == 1 else None


class LayoutModel(PuzzleModel[CrosswordResult], CrosswordModel):
    """A whole crossword. A formulation adds what is missing here: where the words lie."""

    def __init__(self, problem: Problem, limit: Box) -> None:
        rules = own_rules(problem)
        super().__init__(rules.recording if rules else None)
        self.problem, self._letters = problem, problem.words
        self.limit = limit
        """The largest that the layout may measure."""
        self.board = problem.shape.box if problem.shape else limit
        """Where the layout lies. Only in a shape can it be away from the corner."""
        self.indices = range(len(self.words))
        self._handles: dict[Handle, IntVar] = {}
        self.goal = goal_of(problem.puzzle)
        self._left_out_penalty: LinearExprT = 0
        self._last_layout: Layout | None = None
        self._declare_words_and_pairs()

    @rule
    def _declare_words_and_pairs(self) -> None:
        names, boolean = self.names, self.model.new_bool_var
        self.placed = [boolean(f"placed[{name}]") for name in names]
        self.meet = ByPair(
            ((a, b), boolean(f"meet[{names[a]},{names[b]}]"))
            for a, b in combinations(self.indices, 2)
        )

    @rule
    def _place_enough_words(self) -> None:
        self.model.add_bool_and(self.placed[index] for index in self.problem.required)
        self.model.add_bool_or(self.placed)

    @rule
    def _connect_all_words(self) -> None:
        """One word is the root. Every other hangs from a word that it meets, nearer the root."""
        model, names = self.model, self.names
        depth = [model.new_int_var(0, len(names) - 1, f"depth[{name}]") for name in names]
        is_root = [model.new_bool_var(f"is_root[{name}]") for name in names]
        model.add_exactly_one(is_root)
        if self.problem.required:
            model.add(is_root[self._longest_required()] == 1)
        parents: list[list[IntVar]] = [[] for _ in names]
        for index in self.problem.optional:
            model.add_implication(is_root[index], self.placed[index])
        for (first, second), meet in self.meet.items():
            model.add_bool_and(self.placed[first], self.placed[second]).only_enforce_if(meet)
            for child, parent in ((first, second), (second, first)):
                hangs = model.new_bool_var(f"hangs[{names[child]},{names[parent]}]")
                model.add_implication(hangs, meet)
                model.add(depth[child] > depth[parent]).only_enforce_if(hangs)
                parents[child].append(hangs)
        for index in self.indices:
            model.add_bool_or(is_root[index], *parents[index]).only_enforce_if(self.placed[index])

    @rule
    def _count_crossings(self) -> None:
        """Connectivity implies at least n - 1 crossings, but the solver is slow to see that."""
        self.model.add(self.intersections >= self.problem.fewest_crossings)

    @rule
    def _honour_wishes(self) -> None:
        for wish in self.problem.wishes:
            wish.constrain(self)

    @rule
    def optimise(self, goal: Goal | str, *, alone: bool = False) -> None:
        """Set the objective. Under best effort each word left out is penalised, unless `alone`."""
        self.goal = goal = GOALS[goal] if isinstance(goal, str) else goal
        measure = goal.measure(self)
        aim = self.model.maximize if goal.maximised else self.model.minimize
        aim(measure)
        if (wanted := self.problem.wanted) and not alone:
            left_out = LinearExpr.sum([1 - self.placed[index] for index in wanted])
            self._left_out_penalty = goal.cost(max(self.limit.area, self._span() + 1)) * left_out
            aim(measure + self._left_out_penalty)
        self._name_the_objective(None)

    def value_of(self, handle: Handle) -> IntVar:
        if handle not in self._handles:
            self._handles[handle] = self._define_handles(handle)
        return self._handles[handle]

    def define_all_handles(self) -> None:
        """A handle is defined when it is first used. Define the usual ones before any solve."""
        for handle in [ZERO, *map(Handle, MEASURE_KINDS)]:
            self.value_of(handle)
        for index in self.indices:
            for kind in WORD_KINDS:
                self.value_of(Handle(kind, (index,)))

    @rule
    def _define_handles(self, handle: Handle) -> IntVar:
        word = handle.words[0] if handle.words else -1
        is_on_board = self.board.holds(Box(handle.cell.col + 1, handle.cell.row + 1))
        match handle.kind:
            case Kind.PLACED:
                return self.placed[word]
            case Kind.ROW:
                return self._start(word, Direction.DOWN)
            case Kind.COL:
                return self._start(word, Direction.ACROSS)
            case Kind.DOWN:
                return self._runs_down(word)
            case Kind.CROSSINGS:
                crosses = [self.crosses(word, other) for other in self.indices if other != word]
                return self._count(crosses, f"crossings[{self.names[word]}]")
            case Kind.CROSSES:
                return self._crosses(*handle.words)
            case Kind.FILLED:
                return self._filled(handle.cell) if is_on_board else self.value_of(ZERO)
            case Kind.LETTER:
                return (
                    self._holds(handle.cell, handle.letter) if is_on_board else self.value_of(ZERO)
                )
            case Kind.CROSSINGS_AT:
                return self._count(self._crossings(handle.letter), handle.named(self.names))
            case Kind.INTERSECTIONS:
                return self._count(self._crossings(None), "intersections")
            case Kind.WIDTH:
                return self._extent(Direction.ACROSS, "width")
            case Kind.HEIGHT:
                return self._extent(Direction.DOWN, "height")
            case Kind.AREA:
                area = self.model.new_int_var(1, self.limit.area, "area")
                self.model.add_multiplication_equality(area, self.width, self.height)
                return area
            case Kind.SIDE:
                side = self.model.new_int_var(1, max(self.limit), "side")
                self.model.add_max_equality(side, self.width, self.height)
                return side
            case Kind.ZERO:
                return self.model.new_int_var(0, 0, "zero")
        assert_never(handle.kind)

    @abstractmethod
    def _start(self, index: int, axis: Direction) -> IntVar:
        """A word's first column, or its first row."""

    @abstractmethod
    def _runs_down(self, index: int) -> IntVar: ...

    @abstractmethod
    def _crosses(self, first: int, second: int) -> IntVar: ...

    @abstractmethod
    def _filled(self, cell: Cell) -> IntVar: ...

    @abstractmethod
    def _holds(self, cell: Cell, letter: str) -> IntVar: ...

    @abstractmethod
    def _crossings(self, letter: str | None) -> list[IntVar]:
        """Booleans of which one is true for each crossing, or for each at this letter."""

    @abstractmethod
    def _extent(self, axis: Direction, name: str) -> IntVar: ...

    @abstractmethod
    def _spot(self, index: int, values: Values) -> Spot: ...

    def layout(self, values: Values) -> Layout:
        placed = [index for index in self.indices if values.boolean_value(self.placed[index])]
        return self.problem.layout((index, self._spot(index, values)) for index in placed)

    def hint(self, result: CrosswordResult) -> None:
        """Start the search from the layout of an earlier result."""
        if not isinstance(result, CrosswordResult) or not result.placements:
            raise InputError("m.hint takes a crossword's result that has a layout")
        spots = layout_of(self.problem.puzzle, result).spots
        numbers = enumerate(self.problem.entry_numbers)
        earlier = Layout(self._letters, {i: spots[n] for i, n in numbers if n in spots})
        if not earlier.spots:
            raise InputError("m.hint: this result has none of the model's words")
        kinds = Kind.PLACED, Kind.ROW, Kind.COL, Kind.DOWN
        handles = [Handle(kind, (index,)) for index in earlier.spots for kind in kinds]
        value_of = LayoutHandles(earlier).value_of
        self._hint_completely({self.value_of(handle).index: value_of(handle) for handle in handles})

    def _value_of_late_handle(self, index: int) -> int:
        for handle, variable in self._handles.items():
            if variable.index == index and self._last_layout:
                return LayoutHandles(self._last_layout).value_of(handle)
        return super()._value_of_late_handle(index)

    def _result_of(self, answer: Answer) -> CrosswordResult:
        status, goal, bound, solver = answer.status, self.goal, answer.bound, answer.solver
        layout = self._last_layout = self.layout(solver) if status.solved else None
        if own := self.own_objective:
            goal = _fixed_goal(own.name, own.maximised, answer.value)
        elif layout and bound is not None:
            bound -= solver.value(self._left_out_penalty)
        elif layout:  # The model has no objective, so any layout is as good to it.
            bound = None
        goals = goal, *(_fixed_goal(one.name, one.maximised, one.value) for one in answer.further)
        bounds = bound, *(one.bound for one in answer.further)
        # The objective charges for each word left out, so its optimum has the most words.
        has_the_most = layout and not own and bound == goal.of(layout)
        most_words = self.problem.count_of_listed.of(layout) if layout and has_the_most else None
        proved = Proved(bounds, most_words, status is Status.INFEASIBLE, CPSAT)
        reason = (
            answer.at_fault and f"the words cannot be laid out with the rules in {answer.at_fault}"
        )
        outcome = Outcome(self.problem, goals, layout, CPSAT, proved, reason).within(self.limit)
        added = ADDED_RULES if self.has_added_rules or self.tie_breaks else None
        return result_of(outcome, added, may_turn=False)  # The result must agree with the handles.

    def caveats(self) -> list[str]:
        caveats = super().caveats()
        if not self.limit.holds(self.problem.limit):
            caveats.append(f"the model assumes a box of {self.limit}; --frame chooses another")
        if self.problem.wanted:
            caveats.append("under --best-effort, the objective also charges for each word left out")
        return caveats

    def _one_if(self, switch: IntVar, booleans: Iterable[IntVar]) -> None:
        """sum(booleans) == switch, in the form that CP-SAT builds and propagates fastest."""
        self.model.add_exactly_one(*booleans, ~switch)

    def _count(self, booleans: Sequence[IntVar], name: str) -> IntVar:
        count = self.model.new_int_var(0, len(booleans), name)
        self.model.add(count == LinearExpr.sum(booleans))
        return count

    def _span(self) -> int:
        """The most by which two values of the objective can differ."""
        objective, variables = self.model.proto.objective, self.model.proto.variables
        return sum(
            abs(weight) * (max(variables[index].domain) - min(variables[index].domain))
            for index, weight in zip(objective.vars, objective.coeffs, strict=True)
        )

    def _longest_required(self) -> int:
        return max(self.problem.required, key=lambda index: len(self.words[index]))


def _fixed_goal(name: str, maximised: bool, value: int | None) -> Goal:
    """An objective in the model's own variables, whose value only the solver knows."""
    return Goal(name, name, maximised, lambda _: value)
