"""The words of a large pool that are worth a search."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from random import Random

from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.points import Points
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schema import MAX_WORDS, Word

_USUAL_CROSSED_SHARE = 0.4
"""The share of a word's letters that are crossed in a full grid."""


def shortlist(problem: Problem, goal: Goal, seed: int, extra: Sequence[int] = ()) -> Problem:
    """The same problem if it is small enough. It keeps the `extra` words in any case."""
    rules = own_rules(problem)
    sure = {*_listed(problem), *extra, *(rules.asked_for if rules else ())}
    spare = [index for index in range(len(problem.words)) if index not in sure]
    is_few = len(spare) <= STAGES.shortlist_to_join or not goal.shrinks
    if len(problem.words) <= MAX_WORDS and is_few:
        return problem
    spare = [index for index in spare if len(problem.words[index]) <= problem.longest_line]
    Random(seed).shuffle(spare)
    chosen = _joining(problem, spare)[: STAGES.shortlist_to_join]
    if not goal.shrinks:
        worth = goal.worth or Points(word=1)
        best = sorted(spare, key=lambda index: -_worth_a_cell(problem.words[index], worth))
        is_roomy = not problem.is_confined
        chosen += best[: MAX_WORDS if is_roomy else STAGES.shortlist]
    fresh = list(dict.fromkeys(chosen))[: max(0, MAX_WORDS - len(sure))]
    return problem.only(sorted([*sure, *fresh]) or [0])


def _listed(problem: Problem) -> list[int]:
    """The words that come before any choice, unless the list itself is a large pool."""
    return sorted(
        {*problem.required, *(problem.wanted if problem.listed_count <= MAX_WORDS else ())}
    )


def _worth_a_cell(word: Word, points: Points) -> float:
    crossings = _USUAL_CROSSED_SHARE * sum(map(points.of_crossing, word)) / 2
    return (points.of_word(word) + crossings) / (len(word) + 1)


def _joining(problem: Problem, spare: list[int]) -> list[int]:
    """For each letter of the list in turn, the short words that best join it to other letters."""
    listed = _listed(problem)
    if not listed:
        return []
    own = Problem(tuple(problem.words[index] for index in listed))
    group_of = {
        letter: number
        for number, group in enumerate(own.letter_groups)
        for index in group
        for letter in set(own.words[index]) - {BLANK}
    }

    def rank(index: int) -> tuple[int, float, int]:
        word = problem.words[index]
        groups = [group_of[letter] for letter in word if letter in group_of]
        return -min(2, len(set(groups))), -len(groups) / len(word), len(word)

    ranked = sorted(spare, key=rank)
    with_each_letter = [
        list(islice((i for i in ranked if letter in problem.words[i]), STAGES.shortlist_to_join))
        for letter in sorted(group_of)
    ]
    turns = chain.from_iterable(zip_longest(*with_each_letter))
    return list(dict.fromkeys(index for index in turns if index is not None))
