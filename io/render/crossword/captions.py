"""How results are named and summed up, in text and in pictures alike."""

from string import ascii_uppercase

from gridwright.models.crossword.schema import CrosswordResult, Objective
from gridwright.models.result import ResultSet, Status

GOALS: dict[str, str] = {
    Objective.AREA: "smallest area",
    Objective.INTERSECTIONS: "most intersections",
    Objective.SIDE: "smallest square",
}
STATUSES = {
    Status.OPTIMAL: "proved best",
    Status.FEASIBLE: "best found",
    Status.INFEASIBLE: "proved impossible",
    Status.UNKNOWN: "none found in time",
}


def version_letter(index: int) -> str:
    """A to Z, then AA, BB and so on."""
    rounds, position = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[position] * (rounds + 1)


def names(results: ResultSet[CrosswordResult]) -> list[str]:
    """What tells each result from the others of its set."""
    indices = range(len(results.results))
    match results.kind:
        case "objectives":
            return [GOALS[result.objective].capitalize() for result in results.results]
        case "front":
            return [f"Layout {index + 1}" for index in indices]
        case "versions":
            return [f"Version {version_letter(index)}" for index in indices]


def area(result: CrosswordResult) -> int:
    return (result.width or 0) * (result.height or 0)


def size(result: CrosswordResult) -> str:
    return f"{result.width}x{result.height}"


def measures(result: CrosswordResult) -> str:
    plural = "" if result.intersections == 1 else "s"
    return f"{size(result)}, area {area(result)}, {result.intersections} intersection{plural}"


def bound(result: CrosswordResult) -> str:
    """What is proved of every layout, such as `area ≥ 143`."""
    if result.bound is None:
        return ""
    relation = "≤" if result.objective is Objective.INTERSECTIONS else "≥"
    return f"{result.objective} {relation} {result.bound}"


def status(result: CrosswordResult, on_front: bool = False) -> str:
    if on_front and result.status is Status.OPTIMAL:
        return "proved on the front"
    return STATUSES[result.status]


def verdict(result: CrosswordResult, on_front: bool = False) -> str:
    if result.status is Status.FEASIBLE and result.bound is not None:
        return f"{status(result)} (bound: {bound(result)})"
    return status(result, on_front)
