"""A user's rules, run once on a model of handles alone, and kept as that model.

Each handle that the rules use is a free variable there. To apply the rules, a real model starts as
a copy of the recording, and ties those variables to its own. To judge a solution, they are tied to
its numbers. For the engines that are not CP-SAT, the rules are also read back as trees.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NamedTuple, Self

from ortools.sat.python.cp_model import (
    BoundedLinearExpression,
    CpModel,
    CpSolver,
    IntVar,
    LinearExpr,
    LinearExprT,
)

from gridwright.models import cpsat
from gridwright.models.budget import Budget, Options
from gridwright.models.errors import InputError, quoted
from gridwright.models.language import advice
from gridwright.models.language import expressions as trees
from gridwright.models.language.expressions import Bounds, Condition, Expression, HandleT, Sum
from gridwright.models.language.functions import Language, OwnObjective, Term, domain_of
from gridwright.models.language.reading import TreeReader
from gridwright.models.language.statements import StatedRules
from gridwright.models.result import ResultT, Status
from gridwright.models.rules import Rules

_EFFORT_TO_JUDGE = 10
_EXACT_IN_A_FLOAT = 2**53
"""CP-SAT reports values and bounds as floats."""


class Verdict(NamedTuple):
    obeys: bool
    value: int | None = None
    """Of the rules' own first objective, with the user's variables at their best."""
    tie_values: tuple[int, ...] = ()
    """Of the tie-breaks."""

    @property
    def values(self) -> tuple[int, ...]:
        """Of all the rules' objectives, in order."""
        return self.tie_values if self.value is None else (self.value, *self.tie_values)


@dataclass(frozen=True, eq=False)
class Recording(StatedRules, Generic[HandleT]):
    rules: Rules
    handles: Mapping[int, HandleT]
    """By the index of the variable that stands for each."""
    definitions: Mapping[int, Expression[int]]
    """Of the variables that the language made, by index and in the order of making."""
    objective: OwnObjective | None
    """It replaces the puzzle's."""
    tie_breaks: tuple[OwnObjective, ...]
    """They decide the ties of the first objective, whether that is the user's or the puzzle's."""

    @property
    def objectives(self) -> tuple[OwnObjective, ...]:
        return (self.objective, *self.tie_breaks) if self.objective else self.tie_breaks

    def for_objective(self, name: str) -> Self:
        """The rules for a search under this objective: without their own, unless it is that."""
        if self.objective is None or self.objective.name == name:
            return self
        return replace(self, objective=None, tie_breaks=())

    def __str__(self) -> str:
        return super().__str__() or self.rules.file

    # For CP-SAT.

    def new_model(self) -> CpModel:
        """A model with these rules in it and no objective, to be built upon and then tied."""
        return self.model.clone()

    def tie(self, model: CpModel, value_of: Callable[[HandleT], LinearExprT]) -> None:
        """Give each handle its meaning, in a model that began as `new_model`."""
        for index, handle in self.handles.items():
            model.add(model.get_int_var_from_proto_index(index) == value_of(handle))

    def objective_in(self, model: CpModel, objective: OwnObjective | None = None) -> LinearExpr:
        """An objective, by default the first, in a model that began as `new_model`."""
        return (objective or self.objectives[0]).in_model(model)

    # For other engines.

    @cached_property
    def conditions(self) -> tuple[Condition[HandleT], ...]:
        """The rules that depend on nothing but the handles. None of them is an AllOf."""
        return trees.split(filter(None, self._trees.values()))

    def expression_of(self, objective: OwnObjective) -> Sum[HandleT] | None:
        """An objective in the handles, unless it depends on a variable of the user's own."""
        return self._objective_trees[self.objectives.index(objective)]

    @cached_property
    def is_complete(self) -> bool:
        """Whether `conditions` and `expression_of` say all that the rules do."""
        return None not in [*self._trees.values(), *self._objective_trees]

    def bounds_of(
        self, objective: OwnObjective, of_handle: Callable[[HandleT], Bounds | None]
    ) -> Bounds:
        """Bounds on an objective, from whatever bounds are known on the handles."""
        known: dict[int, Bounds] = {}

        def of_variable(index: int) -> Bounds:
            least, most = known.get(index) or domain_of(self.model, index)
            given = of_handle(self.handles[index]) if index in self.handles else None
            return (
                Bounds(max(least, given.least), min(most, given.most))
                if given
                else Bounds(least, most)
            )

        for index, definition in self.definitions.items():
            known[index] = trees.bounds(definition, of_variable)
        return trees.bounds(objective.total, of_variable)

    @cached_property
    def _reader(self) -> TreeReader[HandleT]:
        return TreeReader(self.model, self.handles, self.definitions)

    @cached_property
    def _trees(self) -> dict[int, Condition[HandleT] | None]:
        return {index: self._reader.constraint(index) for index in self.statements}

    @cached_property
    def _objective_trees(self) -> list[Sum[HandleT] | None]:
        return [self._reader.total(objective.total) for objective in self.objectives]

    # Judging a solution.

    def judge(self, value_of: Callable[[HandleT], int]) -> Verdict:
        """Whether a solution obeys the rules. It needs CP-SAT only if the trees are incomplete."""
        if not all(trees.evaluate(condition, value_of) for condition in self.conditions):
            return Verdict(False)
        if not self.is_complete:
            return self.judge_by_cpsat(value_of)
        totals = filter(None, self._objective_trees)
        return self._obeyed([trees.evaluate(total, value_of) for total in totals])

    def judge_by_cpsat(self, value_of: Callable[[HandleT], int]) -> Verdict:
        """The check that every result must pass: the rules as stated, with every handle fixed."""
        model, values = self.new_model(), []
        self.tie(model, value_of)
        if not self.objectives:
            return Verdict(self._solve(model) is not None)
        for objective in self.objectives:
            objective.set_on(model)
            if not (solver := self._solve(model)):
                return Verdict(False)
            values.append(solver.value(objective.in_model(model)))
            if abs(values[-1]) >= _EXACT_IN_A_FLOAT:
                raise InputError("the objective's value is too large to be exact", self.rules.file)
            model.add(objective.in_model(model) == values[-1])
        return self._obeyed(values)

    def faults(self, value_of: Callable[[HandleT], int], name: str, value: int | None) -> list[str]:
        """What is wrong with a solution that claims this value of the objective of this name."""
        verdict = self.for_objective(name).judge_by_cpsat(value_of)
        if not verdict.obeys:
            rules = replace(self, objective=None, tie_breaks=())
            broken = rules.at_fault(lambda trial: not trial.judge_by_cpsat(value_of).obeys)
            return [f"it breaks the rules in {broken}"]
        if None not in (value, verdict.value) and value != verdict.value:
            return [f"the value is {verdict.value}, not {value}"]
        return []

    def _solve(self, model: CpModel) -> CpSolver | None:
        status, solver = cpsat.run(model, Budget(Options(effort=_EFFORT_TO_JUDGE)))
        if status not in (Status.OPTIMAL, Status.INFEASIBLE):
            raise InputError("these rules are too hard to check on one solution", self.rules.file)
        return solver if status.solved else None

    def _obeyed(self, values: list[int]) -> Verdict:
        if self.objective:
            return Verdict(True, values[0], tuple(values[1:]))
        return Verdict(True, None, tuple(values))


class Recorder(Language[ResultT], Generic[ResultT, HandleT], ABC):
    """The model that a rules function is given. A puzzle adds its handles, as `variable`s."""

    def __init__(self) -> None:
        super().__init__()
        self._made: dict[HandleT, IntVar] = {}
        self._dropped_tie_breaks = False

    @abstractmethod
    def _bounds_of(self, handle: HandleT) -> Bounds: ...

    @abstractmethod
    def _name_of(self, handle: HandleT) -> str: ...

    def variable(self, handle: HandleT) -> IntVar:
        """The variable that stands for a handle."""
        if handle not in self._made:
            name = f"rules.{self._name_of(handle)}"
            with self._watcher.paused():
                self._made[handle] = self.model.new_int_var(*self._bounds_of(handle), name)
        return self._made[handle]

    def record(self, rules: Rules, taken_names: Iterable[str]) -> Recording[HandleT]:
        """Run the rules. `taken_names` are those of the puzzle's own objectives."""
        try:
            returned = rules.apply(self.watched())
        finally:
            self._watcher.stop()
        objective = self.own_objective
        if objective and objective.name in taken_names:
            cause = f"{quoted(objective.name)} names a built-in objective already"
            raise InputError(cause, rules.file)
        if self._watcher.has_unseen_rules or any(map(self._has_another_domain, self._made)):
            raise InputError("state each rule with m.add, or an add method of m.model", rules.file)
        model = self.model.clone()
        model.proto.clear_objective()
        # No variable may have two hints, and the engines bring their own.
        model.proto.clear_solution_hint()
        recording = Recording(
            model,
            self._watcher.statements,
            rules,
            self._handles_by_index(),
            self._definitions,
            objective,
            tuple(self.tie_breaks),
        )
        check_validity(recording, recording.objectives, rules.file)
        self._note_likely_slips(recording, returned)
        return recording

    def conditions(self) -> list[Condition[HandleT]]:
        """The linear and boolean constraints that were added, as trees."""
        indices = range(len(self.model.proto.constraints))
        return list(filter(None, map(self._reader().constraint, indices)))

    def tree_of(self, number: Term) -> Sum[HandleT] | None:
        total = self._number(number)
        return self._reader().total(total)

    def _reader(self) -> TreeReader[HandleT]:
        return TreeReader(self.model, self._handles_by_index(), self._definitions)

    def _handles_by_index(self) -> dict[int, HandleT]:
        return {variable.index: handle for handle, variable in self._made.items()}

    def _has_another_domain(self, handle: HandleT) -> bool:
        return tuple(self._made[handle].domain.flattened_intervals()) != self._bounds_of(handle)

    def _set_objective(self, objective: OwnObjective) -> None:
        self._dropped_tie_breaks |= bool(self.tie_breaks)
        super()._set_objective(objective)

    def _note_likely_slips(self, recording: Recording[HandleT], returned: object) -> None:
        rules, objectives = recording.rules, self._watcher.objective_statements
        unused = rules.unused_conditions()
        for line in unused:
            rules.note("this condition has no effect; write m.add(...) around it", line)
        if _is_a_condition(returned):
            rules.note("a condition that rules(m) returns has no effect; write m.add(condition)")
        elif not (recording.statements or recording.objectives or unused):
            rules.note("rules(m) adds no rule and no objective; state a rule with m.add(...)")
        for statement in objectives[1:] or objectives * self._dropped_tie_breaks:
            rules.note(
                "this objective replaces those before it; "
                "for several objectives in order, write m.then_minimize or m.then_maximize",
                statement.line.number,
            )


def _is_a_condition(returned: object) -> bool:
    """A generator counts too: a function that yields its conditions has not even run."""
    if isinstance(returned, list | tuple):
        return any(map(_is_a_condition, returned))
    return isinstance(returned, BoundedLinearExpression | LinearExpr | Generator)


def check_validity(
    rules: StatedRules, objectives: Iterable[OwnObjective], file: str | None
) -> None:
    """Refuse what CP-SAT would refuse, with the line at fault."""
    if rules.model.validate():
        invalid = rules.fewest_lines(lambda trial: bool(trial.model.validate()))
        if not invalid.without(invalid.statements).model.validate():
            line = invalid.statements[max(invalid.statements)].line
            raise InputError(advice.INVALID_CONSTRAINT, line.file, line.number)
        raise InputError(advice.TOO_LARGE, file)
    for objective in objectives:
        least, most = trees.bounds(objective.total, lambda index: domain_of(rules.model, index))
        if max(-least, most) >= trees.HIGHEST // 2:
            raise InputError(advice.TOO_LARGE, file)
