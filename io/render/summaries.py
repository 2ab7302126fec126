"""Sentences that the results of every puzzle share."""

from collections.abc import Sequence
from typing import Any

from gridwright.io.render.terminal import plain
from gridwright.models.result import Result, ResultSet

MOST_SOLUTIONS_DRAWN = 36
"""In one picture. Text and JSON hold them all."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def values(result: Result) -> dict[str, int]:
    """The value of each objective that has one, by its name and in order."""
    named = [(result.objective, result.value)]
    named += [(further.name, further.value) for further in result.further_objectives]
    return {plain(name): value for name, value in named if value is not None}


def further_goals(result: Result) -> str:
    """What follows the first objective in a heading, such as ", then least area"."""
    return "".join(
        f", then {'greatest' if further.maximised else 'least'} {plain(further.name)}"
        for further in result.further_objectives
    )


def further_bound(result: Result) -> str | None:
    """If the first objective is proved best, the bound on the first one that is not."""
    if result.value != result.bound:
        return None
    for further in result.further_objectives:
        if further.bound is None:
            return f"none on {plain(further.name)}"
        if further.bound != further.value:
            return f"{plain(further.name)} {'≤' if further.maximised else '≥'} {further.bound}"
    return None


def count_of_solutions(solutions: ResultSet[Any], limits: Sequence[str] = ()) -> str:
    """How many solutions there are within these limits, and whether that count is exact."""
    count = len(solutions.results) if solutions.count is None else solutions.count
    are_best = solutions.only_best and solutions.proved_best
    noun = "best solution" if are_best else "solution"
    found = counted(count, noun) + (f" with {', '.join(limits)}" if limits else "")
    if solutions.complete:
        return f"{found}. The list is complete."
    ranking = ", but no other solution is better" if solutions.proved_best and not are_best else ""
    return f"{found} found. The list may be incomplete{ranking}."


def caption_of_solutions(solutions: ResultSet[Any], limits: Sequence[str] = ()) -> str:
    """The same, for a picture that may not have room for them all."""
    is_cut = len(solutions.results) > MOST_SOLUTIONS_DRAWN
    drawn = f" The first {MOST_SOLUTIONS_DRAWN} are drawn." if is_cut else ""
    return count_of_solutions(solutions, limits) + drawn
