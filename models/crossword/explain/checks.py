"""Reasons why no layout exists that take no search to see, in terms of the words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from gridwright.models.crossword.bounds.counting import count_capacity
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Crossword

_MOST_NAMED = 12


def find_obstacle(puzzle: Crossword, problem: Problem) -> str | None:
    for check in (_too_long, _cannot_cross, _kept_apart, _too_few_hooks, _too_few_pairs):
        for reason in check(puzzle, problem):
            return reason
    return None


def names(puzzle: Crossword, indices: Iterable[int]) -> str:
    typed = [puzzle.words[index].word for index in sorted(indices)]
    if len(typed) > _MOST_NAMED:
        return f"{', '.join(typed[: _MOST_NAMED - 2])} and {len(typed) - _MOST_NAMED + 2} more"
    return " and ".join(filter(None, [", ".join(typed[:-1]), typed[-1]]))


def accent_hint(puzzle: Crossword) -> str | None:
    """Say so if a letter would be in more words without its accent."""
    if puzzle.language is not None:
        return None
    letters = {letter for answer in puzzle.answers for letter in answer}
    conventions: tuple[Language, ...] = ("fr", "el")
    for language in conventions:
        plain = {letter: spell(letter, language) for letter in sorted(letters)}
        users = Counter(cell for cells in plain.values() for cell in set(cells))
        for letter, cells in plain.items():
            if cells != (letter,) and any(users[cell] > 1 for cell in cells):
                return (
                    f"Accents count, so {letter} does not cross {cells[-1]}; "
                    f"an option such as --language {language} drops them"
                )
    return None


def _too_long(puzzle: Crossword, problem: Problem) -> Iterator[str]:
    frame = problem.frame
    if frame is None:
        return
    too_long = [index for index, word in enumerate(problem.words) if len(word) > max(frame)]
    if len(too_long) < len(problem.words):
        too_long = [index for index in too_long if index not in problem.optional]
    if too_long:
        longest = max(len(problem.words[index]) for index in too_long)
        has = "has" if len(too_long) == 1 else "have up to"
        yield f"{names(puzzle, too_long)} {has} {longest} letters, too many for the frame {frame}"
    for (_, pin), needed in zip(problem.pins, problem.pin_boxes, strict=True):
        if not frame.holds(needed):
            yield f"--pin {pin} needs {needed} cells, which the frame {frame} does not hold"


def _cannot_cross(puzzle: Crossword, problem: Problem) -> Iterator[str]:
    for words in problem.crossed:
        if not problem.shared_letters(*words):
            yield f"{names(puzzle, words)} share no letter, so they cannot cross"


def _kept_apart(puzzle: Crossword, problem: Problem) -> Iterator[str]:
    required = set(problem.required)
    groups = [group for group in problem.letter_groups if required.intersection(group)]
    strays = [group[0] for group in groups if len(group) == 1]
    if len(groups) < 2:
        return
    if len(groups) - len(strays) > 1:
        listed = "; ".join(names(puzzle, group) for group in groups[:_MOST_NAMED])
        more = "; and so on" if len(groups) > _MOST_NAMED else ""
        yield f"the words fall into {len(groups)} groups with no letter in common: {listed}{more}"
    else:
        shares = "shares" if len(strays) == 1 else "share"
        yield f"{names(puzzle, strays)} {shares} no letter with any other word"


def _too_few_hooks(puzzle: Crossword, problem: Problem) -> Iterator[str]:
    """A word with one crossable cell is a dead end. It hangs from a word that is not one."""
    if problem.fewest_words < 3:
        return
    users = Counter(letter for word in problem.words for letter in set(word) - {BLANK})
    hooks: Counter[str] = Counter()
    dead_ends: dict[str, list[int]] = defaultdict(list)
    for index, word in enumerate(problem.words):
        crossable = [letter for letter in word if users[letter] > 1]
        if len(crossable) > 1:
            hooks.update(crossable)
        elif crossable and index not in problem.optional:
            dead_ends[crossable[0]].append(index)
    for letter, indices in dead_ends.items():
        if len(indices) > hooks[letter]:
            yield (
                f"{names(puzzle, indices)} can cross only at one {letter} each, "
                f"and the other words have {hooks[letter] or 'no'} {letter} to join them by"
            )


def _too_few_pairs(puzzle: Crossword, problem: Problem) -> Iterator[str]:
    pairs = count_capacity(problem).crossings
    if pairs < problem.fewest_crossings:
        yield (
            f"it takes {problem.fewest_crossings} crossings to join "
            f"{names(puzzle, problem.required)}, and their letters pair up only {pairs} times"
        )
