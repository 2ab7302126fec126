"""What every CP-SAT model offers, whatever the puzzle: named rules, an objective, and a result."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from ortools.sat.python.cp_model import CpModel, CpSolver, LinearExprT

from gridwright.models import cpsat
from gridwright.models.budget import Budget, Options
from gridwright.models.errors import InputError
from gridwright.models.result import ResultT, Status

UNNAMED_OBJECTIVE = "objective"
ADDED_RULES = "the constraints added to the model"
MAX_NAME_LENGTH = 60

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Model = TypeVar("Model", bound="PuzzleModel[Any]")


class OwnObjective(NamedTuple):
    name: str
    maximised: bool


class RuleSize(NamedTuple):
    rule: str
    variables: int
    constraints: int


class HasObjective:
    """A CpModel whose objective the user may replace."""

    def __init__(self, model: CpModel) -> None:
        self.model = model
        self._names: dict[str, str | None] = {"": None}
        """By the text of each objective that has been set. The puzzle's own has no name."""

    def minimize(self, expression: LinearExprT, name: str = UNNAMED_OBJECTIVE) -> None:
        """An objective of one's own, in place of the instance's."""
        self.model.minimize(expression)
        self._name_the_objective(name)

    def maximize(self, expression: LinearExprT, name: str = UNNAMED_OBJECTIVE) -> None:
        """An objective of one's own, in place of the instance's."""
        self.model.maximize(expression)
        self._name_the_objective(name)

    @property
    def own_objective(self) -> OwnObjective | None:
        """The user's objective, even if it was set on the plain model."""
        name = self._names.get(self._objective_text(), UNNAMED_OBJECTIVE)
        if name is None:
            return None
        return OwnObjective(name, maximised=self.model.proto.objective.scaling_factor < 0)

    def _name_the_objective(self, name: str | None) -> None:
        if name is not None and not (isinstance(name, str) and 0 < len(name) <= MAX_NAME_LENGTH):
            raise InputError(f"an objective's name is a text of up to {MAX_NAME_LENGTH} characters")
        self._names[self._objective_text()] = name

    def _objective_text(self) -> str:
        proto = self.model.proto
        if proto.has_floating_point_objective():
            raise InputError("an objective takes whole numbers only; multiply it out")
        return str(proto.objective) if proto.has_objective() else ""


class PuzzleModel(HasObjective, ABC, Generic[ResultT]):
    """A whole puzzle as a CP-SAT model. Each of its rules is a method marked `@rule`."""

    def __init__(self, model: CpModel | None = None) -> None:
        super().__init__(model or CpModel())
        self._variables: Counter[str] = Counter()
        self._constraints: Counter[str] = Counter()

    @abstractmethod
    def result(self, solver: CpSolver) -> ResultT:
        """The verified result of a solver that has solved this model."""

    def solve(self, *, stop: Event | None = None, **options: Any) -> ResultT:
        """Solve the whole model. The options are those of `gridwright.solve` for the search."""
        budget = Budget(Options(**options), stop)
        return self.result(cpsat.run(self.model, budget, workers=budget.options.workers).solver)

    def sizes(self) -> list[RuleSize]:
        """The variables and constraints of each rule, then those that the user added."""
        sizes = [RuleSize(name, n, self._constraints[name]) for name, n in self._variables.items()]
        sizes.append(RuleSize("your own rules", *self._uncounted()))
        return [size for size in sizes if size.variables or size.constraints]

    def caveats(self) -> list[str]:
        """Where this model's optimum may not be the puzzle's."""
        return []

    def exported(self, *, as_text: bool) -> bytes:
        """The model as a CpModelProto, in protobuf's text or binary format."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.txt" if as_text else "model.pb")
            self.model.export_to_file(str(path))  # OR-Tools has no other way to the binary form.
            return path.read_bytes()

    @property
    def has_added_rules(self) -> bool:
        """Whether a proof about this model rests on more than the puzzle."""
        return bool(self._uncounted()[1] or self.model.proto.assumptions)

    def _uncounted(self) -> tuple[int, int]:
        proto = self.model.proto
        return (
            len(proto.variables) - self._variables.total(),
            len(proto.constraints) - self._constraints.total(),
        )

    def _bound(self, solver: CpSolver) -> int | None:
        if cpsat.status_of(solver) is Status.INFEASIBLE or not self.model.has_objective():
            return None
        return round(solver.best_objective_bound)


def rule(
    method: Callable[Concatenate[Model, Arguments], Returned],
) -> Callable[Concatenate[Model, Arguments], Returned]:
    """Count what a method adds to the model under its name, less what inner rules add."""
    name = method.__name__.strip("_").replace("_", " ")

    @wraps(method)
    def counted(self: Model, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        variables, constraints = self._uncounted()
        returned = method(self, *args, **kwargs)
        variables_after, constraints_after = self._uncounted()
        self._variables[name] += variables_after - variables
        self._constraints[name] += constraints_after - constraints
        return returned

    return counted
