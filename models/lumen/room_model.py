"""What both formulations share: the candles, the three objectives, and reading a solution."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from ortools.sat.python.cp_model import (
    CpSolver,
    CpSolverSolutionCallback,
    IntVar,
    LinearExpr,
    LinearExprT,
)

from gridwright.models.budget import Options
from gridwright.models.errors import InputError, quoted
from gridwright.models.geometry import Cell
from gridwright.models.language.recording import Recording
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import (
    Handle,
    RoomModel,
    Variables,
    values_of_handles,
)
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.set_cover import new_booleans
from gridwright.models.modelling import ADDED_RULES, Answer, PuzzleModel, rule, set_hint
from gridwright.models.result import Status


class WholeRoomModel(PuzzleModel[RoomResult], RoomModel):
    """A whole room. A formulation adds the one thing that is missing here: how light travels."""

    solver_parameters: ClassVar[Mapping[str, Any]]
    """What CP-SAT does best to be told for this formulation."""

    def __init__(self, plan: FloorPlan, *, recording: Recording[Handle] | None = None) -> None:
        super().__init__(recording)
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
        self._define_handles()
        self._objective_as_built = self._objective_text()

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
            own.set_on(self.model)
            self._name_the_objective(own.name)
            return
        match self._plan.room.objective:
            case Objective.DARK:
                self.model.minimize(len(self.floor) - self.lit_cells)
            case Objective.CANDLES:
                self.model.minimize(self.added_candles)
            case Objective.LIT:
                self.model.maximize(self.lit_cells)
        self._name_the_objective(None)

    @rule
    def _define_handles(self) -> None:
        """Tie the variables of a rules function to the model's own."""
        if self._recording:
            self._recording.tie(self.model, self._meaning_of)

    @property
    def added_candles(self) -> LinearExpr:
        return LinearExpr.sum(list(self.candle.values()))

    @property
    def lit_cells(self) -> LinearExpr:
        return LinearExpr.sum([self.lit[cell] for cell in self.floor])

    def hint(self, result: RoomResult | Collection[Cell]) -> None:
        """Start the search from an earlier result, or from these added candles."""
        if not (result.status.solved if isinstance(result, RoomResult) else _are_cells(result)):
            raise InputError("m.hint takes a room's result that has a solution, or some cells")
        chosen = {c.cell for c in result.added} if isinstance(result, RoomResult) else set(result)
        value_of = values_of_handles(self._plan.room, [c for c in self.candle if c in chosen])
        hinted = {variable.index: value_of(handle) for handle, variable in self._handles()}
        if isinstance(result, RoomResult):
            self._hint_completely(hinted)
        else:
            set_hint(self.model, hinted)

    def _how_to_solve(self, options: Options) -> dict[str, Any]:
        """One worker proves more than two, which would each choose parameters of their own."""
        workers = options.workers if "workers" in options.model_fields_set else 1
        return {"workers": workers, **self.solver_parameters}

    def _result_of(self, answer: Answer) -> RoomResult:
        question = self._question()
        if answer.status is Status.INFEASIBLE:
            rules = f"the rules in {answer.at_fault}" if answer.at_fault else question.rules_name
            reason = question.why_unlightable() or f"no placing obeys {rules}"
            return question.impossible(reason, proved_by="cpsat")
        if answer.value is None:
            return question.unanswered()
        placing = self.placing(answer.solver)._replace(value=answer.value, bound=answer.bound)
        return question.result(placing._replace(further=answer.further))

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
        names = [recording.rules.name] if recording else []
        if self.has_added_rules:
            names.append(ADDED_RULES)
        if recording and self._objective_text() != self._objective_as_built:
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


def _are_cells(given: object) -> bool:
    return isinstance(given, Collection) and all(isinstance(cell, tuple) for cell in given)
