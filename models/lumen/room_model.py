"""What both formulations share: the candles, the three objectives, and reading a solution."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar

from ortools.sat.python.cp_model import (
    CpSolver,
    CpSolverSolutionCallback,
    IntVar,
    LinearExpr,
    LinearExprT,
)

from gridwright.models import cpsat
from gridwright.models.errors import InputError, quoted
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import (
    Handle,
    Variables,
    spots_for_each_cell,
    values_of_handles,
)
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.set_cover import new_booleans
from gridwright.models.modelling import ADDED_RULES, PuzzleModel, rule
from gridwright.models.recording import Recording
from gridwright.models.result import Status


class RoomModel(PuzzleModel[RoomResult]):
    """A whole room. A formulation adds the one thing that is missing here: how light travels.

    Attributes:
        model: the plain CpModel.
        floor: every cell but the walls, in reading order.
        candle: a boolean for each spot, true where a candle is added. A count has none.
        lit: a boolean for each floor cell. It lists only those that start dark.
        spots_for: for each floor cell, the spots from which an added candle would light it.
    """

    solver_parameters: ClassVar[Mapping[str, Any]]
    """What CP-SAT does best to be told for this formulation."""

    def __init__(self, plan: FloorPlan, *, recording: Recording[Handle] | None = None) -> None:
        super().__init__(recording.new_model() if recording else None)
        self._plan, self._recording = plan, recording
        self._only_counts = Question.of(plan, recording).only_counts
        self.floor = tuple(plan.floor)

        self.candle = self._a_spot_may_take_a_candle()
        self.lit = self._a_cell_is_lit_or_dark()
        self._spread_the_light()
        if plan.room.objective is Objective.CANDLES:
            self._light_every_cell()
        if plan.room.objective is Objective.LIT:
            self._keep_to_the_budget()
        self._set_the_objective()
        if recording:
            recording.tie(self.model, self._meaning_of)
        self._as_built = len(self.model.proto.constraints), self._objective_text()

    @rule
    def _a_spot_may_take_a_candle(self) -> Variables:
        spots = () if self._only_counts else self._plan.spots
        return Variables(
            self._plan.room, "candle", new_booleans(self.model, "candle", spots), spots
        )

    @rule
    def _a_cell_is_lit_or_dark(self) -> Variables:
        lit = new_booleans(self.model, "lit", self.floor)
        return Variables(self._plan.room, "lit", lit, self._plan.dark)

    @abstractmethod
    def _spread_the_light(self) -> None:
        """Make `lit` true exactly where the candles' light arrives."""

    @rule
    def _light_every_cell(self) -> None:
        self.model.add_bool_and([self.lit[cell] for cell in self.floor])

    @rule
    def _keep_to_the_budget(self) -> None:
        self.model.add(self.added_candles <= min(self._plan.room.budget or 0, len(self.candle)))

    def _set_the_objective(self) -> None:
        if self._recording and (own := self._recording.objective):
            optimise = self.maximize if own.maximised else self.minimize
            optimise(self._recording.objective_in(self.model), own.name)
            return
        match self._plan.room.objective:
            case Objective.DARK:
                self.model.minimize(len(self.floor) - self.lit_cells)
            case Objective.CANDLES:
                self.model.minimize(self.added_candles)
            case Objective.LIT:
                self.model.maximize(self.lit_cells)
        self._name_the_objective(None)

    @property
    def added_candles(self) -> LinearExpr:
        return LinearExpr.sum(list(self.candle.values()))

    @property
    def lit_cells(self) -> LinearExpr:
        return LinearExpr.sum([self.lit[cell] for cell in self.floor])

    @cached_property
    def spots_for(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return spots_for_each_cell(self._plan)

    def hint(self, candles: Collection[Cell]) -> None:
        """Start the search from these added candles."""
        chosen = set(candles)
        value_of = values_of_handles(self._plan.room, [c for c in self.candle if c in chosen])
        hinted = {variable.index: value_of(handle) for handle, variable in self._handles()}
        self.model.proto.clear_solution_hint()
        self.model.proto.solution_hint.vars.extend(list(hinted))
        self.model.proto.solution_hint.values.extend(list(hinted.values()))

    def solve(self, **options: Any) -> RoomResult:
        """One worker proves more than two, which would each choose parameters of their own."""
        parameters = {**self.solver_parameters, **(options.pop("parameters", None) or {})}
        return super().solve(**{"workers": 1, "parameters": parameters, **options})

    def result(self, solver: CpSolver) -> RoomResult:
        question, status = self._question(), cpsat.status_of(solver)
        if status is Status.INFEASIBLE:
            reason = question.why_unlightable() or f"no placing obeys {question.rules_name}"
            return question.impossible(reason, proved_by="cpsat")
        return question.result(self.placing(solver)) if status.solved else question.unanswered()

    def placing(self, solution: CpSolver | CpSolverSolutionCallback) -> Placing:
        candles = [spot for spot, candle in self.candle.items() if solution.boolean_value(candle)]
        value, bound = round(solution.objective_value), round(solution.best_objective_bound)
        return Placing(candles, value, bound, found_by="cpsat", bound_by="cpsat")

    def _question(self) -> Question:
        """What the model asks now, after whatever its holder has done to it."""
        own, recording = self.own_objective, self._recording
        if not self.model.has_objective():
            raise InputError("the model has lost its objective; give it one with m.minimize")
        if own and own.name in list(Objective):
            raise InputError(f"{quoted(own.name)} names a built-in objective already")
        constraints, objective = self._as_built
        names = [recording.rules.name] if recording else []
        if len(self.model.proto.constraints) > constraints or self.model.proto.assumptions:
            names.append(ADDED_RULES)
        if recording and self._objective_text() != objective:
            recording = recording.for_objective(self._plan.room.objective)
        return Question(self._plan, recording, own, " and ".join(names) or None)

    def _handles(self) -> list[tuple[Handle, IntVar]]:
        """Every variable that the candles decide, the rules' copies included."""
        recorded = self._recording.handles.items() if self._recording else ()
        return [
            *((Handle("candle", spot), candle) for spot, candle in self.candle.items()),
            *((Handle("lit", cell), self.lit[cell]) for cell in self.floor),
            *((handle, self.model.get_int_var_from_proto_index(i)) for i, handle in recorded),
        ]

    def _meaning_of(self, handle: Handle) -> LinearExprT:
        if handle.kind == "candle":
            return self.candle.get(handle.cell, 0)
        variables: Variables = getattr(self, handle.kind)
        return variables[handle.cell]
