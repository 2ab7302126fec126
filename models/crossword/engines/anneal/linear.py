"""A problem's wishes and its goal, as the rules and the sum that the annealer can weigh."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.handles import ZERO, Handle, Kind
from gridwright.models.crossword.layout import Pair
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.points import Points
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import InShape, Kept, Require
from gridwright.models.geometry import Cell
from gridwright.models.linear import LinearRule, LinearSum

Rule = LinearRule[Handle]
Sum = LinearSum[Handle]

BOX_KINDS = frozenset({Kind.WIDTH, Kind.HEIGHT, Kind.AREA, Kind.SIDE})


def rules_and_objective(
    problem: Problem, goal: Goal, budget: Budget
) -> tuple[list[Rule], Sum | None, bool]:
    """Also whether they say everything. The objective is one to maximise, if any is needed."""
    rules = [_crossing([words], 1, 1) for words in problem.crossed]
    rules += [_crossing(rival, 0, problem.max_shared) for rival in problem.rivals]
    objective = _scoring(problem, goal.worth) if goal.worth else None
    is_whole, is_plain = True, goal.shrinks or objective
    natives = (InShape, Require) if problem.shape or problem.anchored else (Kept, Require)
    if not is_plain or not all(isinstance(wish, natives) for wish in problem.other_wishes):
        with budget.loading():
            from gridwright.models.crossword.recorder import linear_form

        form = linear_form(problem, goal)
        rules += form.rules
        objective = objective if is_plain else form.objective
        is_whole = form.is_whole
    return (
        list(_without_zeros(rules)),
        objective and _to_maximise(objective, problem, goal),
        is_whole,
    )


def _crossing(pairs: Iterable[Pair], least: int, most: int) -> Rule:
    terms = tuple((Handle(Kind.CROSSES, words), 1) for words in sorted(pairs))
    return LinearRule(LinearSum(terms), ((least, most),))


def _scoring(problem: Problem, points: Points) -> Sum:
    terms = [(Handle(Kind.PLACED, (i,)), points.of_word(w)) for i, w in enumerate(problem.words)]
    if isinstance(points.crossed, int):
        terms.append((Handle(Kind.INTERSECTIONS), points.crossed))
    else:
        terms += [(Handle(Kind.CROSSINGS_AT, letter=c), n) for c, n in points.crossed.items()]
    return LinearSum(tuple(terms))


def _to_maximise(total: Sum, problem: Problem, goal: Goal) -> Sum:
    """A required word is always placed, so what it adds is a constant."""
    terms, constant = [], total.constant
    for handle, weight in total.terms:
        if handle.kind is Kind.PLACED and handle.words[0] not in problem.optional:
            constant += weight
        elif weight and handle != ZERO:
            terms.append((handle, -goal.cost(weight)))
    return LinearSum(tuple(terms), -goal.cost(constant))


def _without_zeros(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        terms = tuple(term for term in rule.total.terms if term[1] and term[0] != ZERO)
        conditions = tuple(condition for condition in rule.conditions if condition[0] != ZERO)
        if (terms or conditions) and (ZERO, True) not in rule.conditions:
            yield LinearRule(LinearSum(terms, rule.total.constant), rule.ranges, conditions)


def handles_in(rule: Rule) -> list[Handle]:
    return [handle for handle, _ in (*rule.total.terms, *rule.conditions)]


def cells_kept_empty(rule: Rule) -> list[Cell]:
    """The cells that a rule is about, if all it says is that none of them holds a letter."""
    terms, constant = rule.total.terms, rule.total.constant
    if rule.conditions or any(handle.kind is not Kind.FILLED for handle, _ in terms):
        return []
    weights = [weight for _, weight in terms]
    fails_with_any = all(
        most < constant + min(weights) if min(weights) > 0 else constant + max(weights) < least
        for least, most in rule.ranges
    )
    is_one_way = min(weights) > 0 or max(weights) < 0
    is_a_hole = is_one_way and fails_with_any and rule.holds(lambda _: 0)
    return [handle.cell for handle, _ in terms] if is_a_hole else []


def step_of(total: Sum, side: float) -> float:
    """How much a sum changes with a change to the layout that is about as hard as a crossing."""
    lines = ANNEALING.lines_per_step
    units = {
        Kind.PLACED: 1 / ANNEALING.steps_per_word,
        Kind.ROW: lines,
        Kind.COL: lines,
        Kind.AREA: side,
    }
    weights = defaultdict(list)
    for handle, weight in total.terms:
        weights[handle.kind].append(abs(weight))
    return max((fmean(weights[kind]) * units.get(kind, 1) for kind in weights), default=1)
