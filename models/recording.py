"""A user's rules, run once on a model of handles alone, and kept as that model.

Each handle that the rules touch is a free variable there. To apply the rules, a real model starts
as a copy of the recording, and ties those variables to its own. To judge a solution, they are tied
to its numbers. Constraints that are linear in the handles are also read back for other engines.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import INT_MAX, CpModel, IntVar, LinearExpr, LinearExprT

from gridwright.models import cpsat
from gridwright.models.budget import Budget, Options
from gridwright.models.errors import InputError, quoted
from gridwright.models.linear import HandleT, LinearRule, LinearSum, Verdict
from gridwright.models.modelling import HasObjective, OwnObjective
from gridwright.models.result import Status
from gridwright.models.rules import Rules

_EFFORT_TO_JUDGE = 10
_EXACT_IN_A_FLOAT = 2**53
"""CP-SAT reports values and bounds as floats."""
_TRUE_LITERALS = {"bool_or": (1, INT_MAX), "at_most_one": (0, 1), "exactly_one": (1, 1)}
"""How many of its literals each kind of constraint wants true."""


@dataclass(frozen=True, eq=False)
class Recording(Generic[HandleT]):
    rules: Rules
    model: CpModel
    handles: Mapping[int, HandleT]
    """By the index of the variable that stands for each."""
    lines: Mapping[int, int]
    """The line that stated each constraint, by the constraint's index."""
    objective: OwnObjective | None

    def new_model(self) -> CpModel:
        """A model with these rules in it, to be built upon and then tied."""
        model = self.model.clone()
        model.proto.clear_objective()
        return model

    def tie(self, model: CpModel, value_of: Callable[[HandleT], LinearExprT]) -> None:
        """Give each handle its meaning, in a model that began as `new_model`."""
        for index, handle in self.handles.items():
            model.add(model.get_int_var_from_proto_index(index) == value_of(handle))

    def objective_in(self, model: CpModel) -> LinearExprT:
        """The own objective, in a model that began as `new_model`."""
        terms = [model.get_int_var_from_proto_index(i) * k for i, k in self._objective.terms]
        return LinearExpr.sum(terms) + self._objective.constant

    def for_objective(self, name: str) -> "Recording[HandleT]":
        """The rules for a search under this objective: without their own, unless it is that."""
        is_own = self.objective is not None and self.objective.name == name
        return self if is_own else replace(self, objective=None)

    def without_lines(self, lines: Collection[int]) -> "Recording[HandleT]":
        model, nothing = self.model.clone(), CpModel().proto.constraints.add()
        for index, line in self.lines.items():
            if line in lines:
                model.proto.constraints[index].copy_from(nothing)
        kept = {index: line for index, line in self.lines.items() if line not in lines}
        return replace(self, model=model, lines=kept)

    def fewest_lines(self, fails: Callable[["Recording[HandleT]"], bool]) -> "Recording[HandleT]":
        """Rules that fail, cut down to the lines that they cannot fail without."""
        kept = self
        for line in sorted(set(self.lines.values())):
            trial = kept.without_lines([line])
            kept = trial if fails(trial) else kept
        return kept

    def __str__(self) -> str:
        """The file and its lines, for a message."""
        lines = (f"line {line}" for line in sorted(set(self.lines.values())))
        return ", ".join([self.rules.file, " and ".join(lines)]).removesuffix(", ")

    def judge(self, value_of: Callable[[HandleT], int]) -> Verdict:
        """Whether a solution obeys the rules. It is quick where they are all linear."""
        if not all(rule.holds(value_of) for rule in self.linear_rules):
            return Verdict(False)
        if not self.is_linear:
            return self.judge_by_cpsat(value_of)
        return Verdict(
            True, self.linear_objective.value(value_of) if self.linear_objective else None
        )

    def judge_by_cpsat(self, value_of: Callable[[HandleT], int]) -> Verdict:
        """The judge of record: the rules as they were stated, with every handle fixed."""
        model = self.model.clone() if self.objective else self.new_model()
        self.tie(model, value_of)
        status, solver = cpsat.run(model, Budget(Options(effort=_EFFORT_TO_JUDGE)))
        if status not in (Status.OPTIMAL, Status.INFEASIBLE):
            raise InputError("these rules are too hard to check on one solution", self.rules.file)
        has_value = status.solved and self.objective
        if has_value and abs(solver.objective_value) >= _EXACT_IN_A_FLOAT:
            raise InputError("the objective's value is too large to be exact", self.rules.file)
        return Verdict(status.solved, round(solver.objective_value) if has_value else None)

    def faults(self, value_of: Callable[[HandleT], int], name: str, value: int | None) -> list[str]:
        """What is wrong with a solution that claims this value of the objective of this name."""
        verdict = self.for_objective(name).judge_by_cpsat(value_of)
        if not verdict.obeys:
            broken = self.fewest_lines(lambda trial: not trial.judge_by_cpsat(value_of).obeys)
            return [f"it breaks the rules in {broken}"]
        if None not in (value, verdict.value) and value != verdict.value:
            return [f"the value is {verdict.value}, not {value}"]
        return []

    @property
    def is_linear(self) -> bool:
        """Whether `linear_rules` and `linear_objective` say all that the rules do."""
        return all(self._read_back) and (not self.objective or bool(self.linear_objective))

    @cached_property
    def linear_rules(self) -> tuple[LinearRule[HandleT], ...]:
        return tuple(filter(None, self._read_back))

    @cached_property
    def linear_objective(self) -> LinearSum[HandleT] | None:
        return self._in_handles(self._objective) if self.objective else None

    @cached_property
    def _objective(self) -> LinearSum[int]:
        stated = self.model.proto.objective
        sign = -1 if stated.scaling_factor < 0 else 1  # CP-SAT keeps a maximum as a minimum.
        terms = zip(stated.vars, (sign * weight for weight in stated.coeffs), strict=True)
        return LinearSum(tuple(terms), sign * round(stated.offset))

    @cached_property
    def _read_back(self) -> list[LinearRule[HandleT] | None]:
        return [self._as_linear(self.model.proto.constraints[index]) for index in self.lines]

    def _as_linear(self, constraint: Any) -> LinearRule[HandleT] | None:
        stated = _sum_and_ranges(constraint)
        total = stated and self._in_handles(stated[0])
        switches = [(max(k, ~k), k >= 0) for k in constraint.enforcement_literal]
        if not stated or not total or any(index not in self.handles for index, _ in switches):
            return None
        conditions = tuple((self.handles[index], wanted) for index, wanted in switches)
        return LinearRule(total, stated[1], conditions)

    def _in_handles(self, total: LinearSum[int]) -> LinearSum[HandleT] | None:
        terms, constant = [], total.constant
        for index, weight in total.terms:
            if index in self.handles:
                terms.append((self.handles[index], weight))
            elif len(values := set(self.model.proto.variables[index].domain)) == 1:
                constant += weight * values.pop()
            else:
                return None
        return LinearSum(tuple(terms), constant)


def _sum_and_ranges(constraint: Any) -> tuple[LinearSum[int], tuple[tuple[int, int], ...]] | None:
    if constraint.has_linear():
        linear, ends = constraint.linear, list(constraint.linear.domain)
        terms = tuple(zip(linear.vars, linear.coeffs, strict=True))
        return LinearSum(terms), tuple(zip(ends[::2], ends[1::2], strict=True))
    for kind in ("bool_and", *_TRUE_LITERALS):
        if getattr(constraint, f"has_{kind}")():
            literals = list(getattr(constraint, kind).literals)
            terms = tuple((max(k, ~k), 1 if k >= 0 else -1) for k in literals)
            wanted = _TRUE_LITERALS.get(kind, (len(literals), len(literals)))
            return LinearSum(terms, sum(k < 0 for k in literals)), (wanted,)
    return None


class Recorder(HasObjective, Generic[HandleT]):
    """The model that a rules function is given. A puzzle adds its handles, as `variable`s."""

    def __init__(self, rules: Rules) -> None:
        self._lines: dict[int, int] = {}
        super().__init__(_LineNotingModel(rules.file, self._lines))
        self._rules = rules
        self._made: dict[HandleT, IntVar] = {}

    def variable(self, handle: HandleT, most: int) -> IntVar:
        """The variable for a handle whose values run from 0 to `most`."""
        if handle not in self._made:
            self._made[handle] = self.model.new_int_var(0, most, f"rules.{handle}")
        return self._made[handle]

    def record(self, taken_names: Iterable[str]) -> Recording[HandleT]:
        """Run the rules. `taken_names` are those of the puzzle's own objectives."""
        self._rules.apply(self)
        model, file = self.model.clone(), self._rules.file
        try:
            objective = self.own_objective
        except InputError as error:
            raise InputError(error.cause, file) from None
        if objective and objective.name in taken_names:
            raise InputError(f"{quoted(objective.name)} names a built-in objective already", file)
        if fault := model.validate():
            raise InputError(f"CP-SAT refuses these rules: {fault.splitlines()[0]}", file)
        if model.proto.assumptions or len(self._lines) < _count_constraints(model):
            raise InputError("state each rule with one of the add methods of m.model", file)
        model.proto.clear_solution_hint()  # No variable may have two, and engines bring their own.
        handles = {variable.index: handle for handle, variable in self._made.items()}
        return Recording(self._rules, model, handles, self._lines, objective)


def _count_constraints(model: CpModel) -> int:
    """An interval is a variable to the user, and a constraint to CP-SAT."""
    return sum(not constraint.has_interval() for constraint in model.proto.constraints)


class _LineNotingModel(cp_model.CpModel):
    """A CpModel that notes which line of a file adds each constraint."""

    def __init__(self, file: str, lines: dict[int, int]) -> None:
        super().__init__()
        for name in dir(self):
            if name.lower().startswith("add"):
                setattr(self, name, self._noting(getattr(self, name), file, lines))

    def _noting(self, add: Callable[..., Any], file: str, lines: dict[int, int]) -> Any:
        def add_and_note(*args: Any, **kwargs: Any) -> Any:
            before, added = len(self.proto.constraints), add(*args, **kwargs)
            frame = inspect.currentframe()
            while frame and frame.f_code.co_filename != file:
                frame = frame.f_back
            for index in range(before, len(self.proto.constraints)):
                lines[index] = frame.f_lineno if frame else 0
            return added

        return add_and_note
