"""What every whole CP-SAT model offers, whatever the puzzle: named rules, a solve and a result."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from functools import wraps
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, Unpack

from ortools.sat.python.cp_model import CpModel, CpSolver

from gridwright.models import cpsat
from gridwright.models.budget import Budget, Options, SearchKeywords
from gridwright.models.errors import InputError
from gridwright.models.language import advice
from gridwright.models.language.expressions import evaluate
from gridwright.models.language.functions import Language, OwnObjective, Term
from gridwright.models.language.recording import Recording, check_validity
from gridwright.models.language.statements import StatedRules, mistake
from gridwright.models.language.watcher import SOLVES
from gridwright.models.result import FurtherObjective, ResultT, Status

ADDED_RULES = "the constraints added to the model"

_STAGE_SHARE = 2 / 3
"""Of the time left, for an objective that has further ones after it."""
_SIDE_EFFORT = 5
"""For completing a hint, and for finding the rules at fault after a user's own solve."""

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Model = TypeVar("Model", bound="PuzzleModel[Any]")


class RuleSize(NamedTuple):
    rule: str
    variables: int
    constraints: int


class Answer(NamedTuple):
    """What CP-SAT found and proved about a whole model, with its objectives taken in order."""

    status: Status
    """Of the first objective."""
    solver: CpSolver
    """It holds the solution."""
    value: int | None = None
    bound: int | None = None
    further: tuple[FurtherObjective, ...] = ()
    at_fault: str | None = None
    """If there is no solution, those of the user's rules that the proof needs."""


class PuzzleModel(Language[ResultT], ABC):
    """A whole puzzle as a CP-SAT model. Each of its rules is a method marked `@rule`."""

    def __init__(self, recording: Recording[Any] | None = None) -> None:
        """With the recording of a rules function, the model starts as a copy of that."""
        if recording:
            super().__init__(recording.new_model(), recording.statements)
            self.tie_breaks += recording.tie_breaks
        else:
            super().__init__()
        self._recorded = len(self._watcher.statements)
        self._variables: Counter[str] = Counter()
        self._constraints: Counter[str] = Counter()
        self._solution: dict[int, int] = {}

    @abstractmethod
    def _result_of(self, answer: Answer) -> ResultT:
        """The verified result."""

    def _value_of_late_handle(self, index: int) -> int:
        """The value in the last solution of a variable that was made after it."""
        raise mistake("this variable was made after the solve, so it has no value")

    # Solving.

    def solve(self, *, stop: Event | None = None, **options: Unpack[SearchKeywords]) -> ResultT:
        """Solve the whole model. The options are those of `gridwright.solve` for the search."""
        given = {name: value for name, value in options.items() if value is not None}
        budget = Budget(Options.model_validate(given), stop)
        cpsat.check_parameters(budget.options.parameters)
        check_validity(self._stated(), self.tie_breaks, None)
        how = self._how_to_solve(budget.options)
        return self._conclude(self._optimise_in_order(budget, **how), budget)

    def result(self, solver: CpSolver) -> ResultT:
        """The verified result of a solver that has solved this model, as it now is."""
        watcher, revision = SOLVES.get(solver, (self._watcher, self._watcher.revision))
        if watcher is not self._watcher or not self._may_have_solved(solver):
            raise mistake(advice.NOT_SOLVED)
        if revision != watcher.revision:
            raise mistake(advice.STALE_SOLUTION)
        answer = self._answer(solver, solver, tie_bounds=[])
        return self._conclude(answer, Budget(Options(effort=_SIDE_EFFORT)))

    def _may_have_solved(self, solver: CpSolver) -> bool:
        """The solver of a copy of the model is accepted too, if its solution fits."""
        try:
            solution = solver.response_proto.solution
        except RuntimeError:  # It has never run.
            return False
        is_whole = len(solution) == len(self.model.proto.variables)
        return solver in SOLVES or is_whole or not cpsat.status_of(solver).solved

    def _optimise_in_order(self, budget: Budget, **how: Any) -> Answer:
        """Solve for the objective, then for each tie-break. `how` goes to `cpsat.run`."""
        share = budget.share(_STAGE_SHARE) if self.tie_breaks else budget
        status, solver = cpsat.run(self.model, share, **how)
        if status is Status.UNKNOWN and self.tie_breaks and not budget.exhausted:
            solver = cpsat.run(self.model, budget, **how).solver
        return self._break_ties(solver, budget, **how)

    def _break_ties(self, first: CpSolver, budget: Budget, **how: Any) -> Answer:
        """Go on from a solve. Each stage keeps the objectives before it at least as good."""
        best, bounds = first, list[int]()
        if self.tie_breaks and cpsat.status_of(first).solved:
            model, earlier = self.model.clone(), self._first_objective()
            for objective in self.tie_breaks:
                total = earlier.in_model(model)
                reached = best.value(total)
                model.add(total >= reached if earlier.maximised else total <= reached)
                objective.set_on(model)
                set_hint(model, dict(enumerate(best.response_proto.solution)))
                share = 1 if objective is self.tie_breaks[-1] else _STAGE_SHARE
                status, solver = cpsat.run(model, budget.share(share), **how)
                if not status.solved:
                    break
                best, earlier = solver, objective
                bounds.append(round(solver.best_objective_bound))
        return self._answer(first, best, bounds)

    def _how_to_solve(self, options: Options) -> dict[str, Any]:
        """The arguments of `cpsat.run` that suit this model."""
        return {"workers": options.workers}

    def _answer(self, first: CpSolver, last: CpSolver, tie_bounds: list[int]) -> Answer:
        status = cpsat.status_of(first)
        if not status.solved:
            return Answer(status, last)

        def value(objective: OwnObjective) -> int:
            return last.value(objective.in_model(self.model))

        bounds = iter(tie_bounds)
        further = tuple(
            FurtherObjective(
                name=tie.name, maximised=tie.maximised, value=value(tie), bound=next(bounds, None)
            )
            for tie in self.tie_breaks
        )
        bound = round(first.best_objective_bound) if self.model.has_objective() else None
        return Answer(status, last, value(self._first_objective()), bound, further)

    def _conclude(self, answer: Answer, budget: Budget) -> ResultT:
        solution = answer.solver.response_proto.solution if answer.status.solved else ()
        self._solution = dict(enumerate(solution))
        if answer.status is Status.INFEASIBLE and self._watcher.statements:
            answer = answer._replace(at_fault=self._rules_at_fault(budget))
        return self._result_of(answer)

    def _rules_at_fault(self, budget: Budget) -> str | None:
        def is_impossible(trial: StatedRules) -> bool:
            trial.model.proto.clear_objective()
            run = cpsat.run(trial.model, budget.share(1 / 2), quiet=True)
            return run.status is Status.INFEASIBLE

        return str(self._stated().at_fault(is_impossible, budget)) or None

    def _stated(self) -> StatedRules:
        return StatedRules(self.model, self._watcher.statements)

    # Reading and hinting a solution.

    def value(self, expression: Term) -> int:
        """The value of any number or condition in the solution of the last `solve` or `result`."""
        if not (values := self._solution):
            raise mistake(advice.NO_SOLUTION)

        def value_of(index: int) -> int:
            if index not in values:
                definition = self._definitions.get(index)
                values[index] = (
                    evaluate(definition, value_of)
                    if definition
                    else self._value_of_late_handle(index)
                )
            return values[index]

        return evaluate(self._number(expression), value_of)

    def _hint_completely(self, given: Mapping[int, int]) -> None:
        """CP-SAT takes up a hint at once only if it gives every variable, so work out the rest."""
        set_hint(self.model, given)
        budget = Budget(Options(effort=_SIDE_EFFORT))
        status, solver = cpsat.run(self.model, budget, fix_variables_to_their_hinted_value=True)
        if status.solved:
            set_hint(self.model, dict(enumerate(solver.response_proto.solution)))

    # Looking at the model.

    def sizes(self) -> list[RuleSize]:
        """The variables and constraints of each rule, then those that the user added."""
        sizes = [RuleSize(name, n, self._constraints[name]) for name, n in self._variables.items()]
        sizes.append(RuleSize("your own rules", *self._uncounted()))
        return [size for size in sizes if size.variables or size.constraints]

    def caveats(self) -> list[str]:
        """Where the optimum of `model` may not be the puzzle's."""
        if self.tie_breaks:
            return ["a CP-SAT model has one objective, so the further objectives are no part of it"]
        return []

    def exported(self, *, as_text: bool) -> bytes:
        """The model as a CpModelProto, in protobuf's text or binary format."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.txt" if as_text else "model.pb")
            # OR-Tools has no other way to the binary form.
            if not self.model.export_to_file(str(path)):
                raise InputError(f"the model could not be written in {folder}; is the disk full?")
            return path.read_bytes()

    @property
    def has_added_rules(self) -> bool:
        """Whether rules were added to the model after it was built."""
        return len(self._watcher.statements) > self._recorded or self._watcher.has_unseen_rules

    def __repr__(self) -> str:
        proto = self.model.proto
        size = f"{len(proto.variables):,} variables, {len(proto.constraints):,} constraints"
        return f"<{type(self).__name__}: {size}>"

    def _repr_html_(self) -> str:
        """A notebook shows this: a table of the rules, with the user's own quoted at the end."""
        rows = [(name, f"{n:,}", f"{k:,}") for name, n, k in self.sizes()]
        rows += [(text, "", f"{k:,}") for text, k in self._stated().summary().items()]
        body = "".join(
            f'<tr><td style="text-align: left">{escape(name)}</td><td>{n}</td><td>{k}</td></tr>'
            for name, n, k in rows
        )
        return (
            f"<table><caption>{escape(repr(self).strip('<>'))}</caption><thead><tr>"
            '<th style="text-align: left">rule</th><th>variables</th><th>constraints</th>'
            f"</tr></thead><tbody>{body}</tbody></table>"
        )

    def _uncounted(self) -> tuple[int, int]:
        proto = self.model.proto
        return (
            len(proto.variables) - self._variables.total(),
            len(proto.constraints) - self._constraints.total(),
        )


def rule(
    method: Callable[Concatenate[Model, Arguments], Returned],
) -> Callable[Concatenate[Model, Arguments], Returned]:
    """Count what a method adds to the model under its name, less what inner rules add."""
    name = method.__name__.strip("_").replace("_", " ")

    @wraps(method)
    def counted(self: Model, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        variables, constraints = self._uncounted()
        with self._watcher.paused():
            returned = method(self, *args, **kwargs)
        variables_after, constraints_after = self._uncounted()
        self._variables[name] += variables_after - variables
        self._constraints[name] += constraints_after - constraints
        return returned

    return counted


def set_hint(model: CpModel, values: Mapping[int, int]) -> None:
    model.proto.clear_solution_hint()
    model.proto.solution_hint.vars.extend(list(values))
    model.proto.solution_hint.values.extend(list(values.values()))
