"""How results are named and summed up, in text and in pictures alike."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from gridwright.io.render import summaries
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.objectives import GOALS
from gridwright.models.crossword.schema import CrosswordResult, Objective
from gridwright.models.result import ResultSet, Status

STATUSES = {
    Status.OPTIMAL: "proved best",
    Status.FEASIBLE: "best found",
    Status.INFEASIBLE: "proved impossible",
    Status.UNKNOWN: "none found in time",
}

NAMED_AT_MOST = 8
"""Of the words that were left out. A pool may leave out 100,000."""

_WISHES_THAT_LIMIT_NOTHING = {"best_effort", "versions", "tiles"}
_MOST_SPELT_OUT = 2


def version_letter(index: int) -> str:
    """A to Z, then AA, BB and so on."""
    rounds, position = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[position] * (rounds + 1)


def names(results: ResultSet[CrosswordResult]) -> list[str]:
    """A name for each result of a set."""
    indices = range(len(results.results))
    match results.kind:
        case "objectives":
            return [_objective(result) for result in results.results]
        case "front":
            return [f"Layout {index + 1}" for index in indices]
        case "versions":
            return [f"Version {version_letter(index)}" for index in indices]
        case "solutions":
            return [f"Solution {index + 1}" for index in indices]
        case "puzzles":
            titles = [plain(result.title or "Puzzle") for result in results.results]
            return [f"{index + 1}. {titles[index]}" for index in indices]


def goal(result: CrosswordResult) -> str:
    """The objective, with every limit that the status rests on."""
    limits = limits_of(result)
    return f"{_objective(result)} with {', '.join(limits)}" if limits else _objective(result)


def limits_of(result: CrosswordResult) -> list[str]:
    limits = result.limits
    stated = [
        limits.min_intersections and f"at least {limits.min_intersections} intersections",
        limits.min_words and f"at least {limits.min_words} of the list's words",
        limits.kept and f"{limits.kept} of the words kept in place",
        limits.box and f"an assumed box of {limits.box}",
        *_wishes(result),
        any(placement.filler for placement in result.placements) and "fillers",
        result.rules and plain(result.rules),
    ]
    return [str(limit) for limit in stated if limit]


def _wishes(result: CrosswordResult) -> Iterator[str]:
    """As on the command line. A wish given many times is only counted."""
    for name in result.wishes.model_dump(exclude_defaults=True, exclude=_WISHES_THAT_LIMIT_NOTHING):
        option, wished = "--" + name.replace("_", "-"), getattr(result.wishes, name)
        if name == "shape" and result.shape:
            kind = wished if isinstance(wished, str) else "shape"
            yield f"a {len(result.shape[0])}x{len(result.shape)} {kind}"
        elif name == "frame" and isinstance(result.wishes.shape, str):
            continue  # It is the shape's size.
        elif type(wished) is not tuple:
            yield f"{option} {wished:.3g}" if isinstance(wished, float) else f"{option} {wished}"
        elif len(wished) > _MOST_SPELT_OUT:
            yield f"{option} {len(wished)} times"
        else:
            texts = ("+".join(one) if isinstance(one, tuple) else str(one) for one in wished)
            yield from (f"{option} {plain(text)}" for text in texts)


def _objective(result: CrosswordResult) -> str:
    if result.objective in GOALS:
        first = GOALS[result.objective].wording.capitalize()
    else:
        first = f"{'Greatest' if result.maximised else 'Least'} {plain(result.objective)}"
    return first + summaries.further_goals(result)


def _is_maximised(result: CrosswordResult) -> bool:
    known = GOALS.get(result.objective)
    return known.maximised if known else bool(result.maximised)


def area(result: CrosswordResult) -> int:
    return (result.width or 0) * (result.height or 0)


def size(result: CrosswordResult) -> str:
    return f"{result.width}x{result.height}"


def measures(result: CrosswordResult) -> str:
    plural = "" if result.intersections == 1 else "s"
    figures = f"{size(result)}, area {area(result)}, {result.intersections} intersection{plural}"
    for name, value in summaries.values(result).items():
        if name not in ("area", "intersections", "side"):
            figures += f", {value} {name}" if name in GOALS else f", {name} {value}"
    return figures


def bound(result: CrosswordResult) -> str:
    """What is proved of every layout, such as `area ≥ 143`."""
    if result.bound is None:
        return ""
    if result.words_bound is not None and result.words_bound > (result.limits.min_words or 0):
        return f"the list's words ≤ {result.words_bound}"  # The number of words is decided first.
    if further := summaries.further_bound(result):
        return further
    return f"{plain(result.objective)} {'≤' if _is_maximised(result) else '≥'} {result.bound}"


def status(result: CrosswordResult, on_front: bool = False) -> str:
    if on_front and result.status is Status.OPTIMAL:
        return "proved on the front"
    if result.status is Status.FEASIBLE and result.limits.page and result.limits.page.is_best:
        return "proved best in the page's proportions"
    return STATUSES[result.status]


def verdict(result: CrosswordResult, on_front: bool = False) -> str:
    if result.status is Status.FEASIBLE and result.bound is not None:
        return f"{status(result)} (bound: {bound(result)})"
    return status(result, on_front)


def chose_words(result: CrosswordResult) -> bool:
    if isinstance(result.objective, Objective):
        return result.objective.chooses_words
    return bool(result.left_out) and not result.wishes.best_effort


def missed(result: CrosswordResult) -> Sequence[str]:
    """The left-out words that should have been placed. A pool's unused words are not among them."""
    were_required = result.wishes.pick or any(placed.filler for placed in result.placements)
    return result.left_out if were_required or not chose_words(result) else ()


def count_left_out(result: CrosswordResult) -> str:
    own = sum(not placed.filler for placed in result.placements)
    count = f"{len(result.left_out):,} of {len(result.left_out) + own:,} words"
    return f"LEFT OUT, {count}" if missed(result) else f"Not used, {count}"


def first_few(words: Sequence[str]) -> str:
    more = len(words) - NAMED_AT_MOST
    return ", ".join(map(plain, words[:NAMED_AT_MOST])) + (
        f" and {more:,} more" if more > 0 else ""
    )
