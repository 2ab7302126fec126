"""Reasons why no layout exists that take no search to see, in terms of the words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridwright.models.crossword.bounds.counting import count_capacity
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import AtFault, Wishes
from gridwright.models.crossword.wishes import Cross, EachCrossed, Frame, InShape, Pinned, Wish

RESCUE = "Further words, given with --fill, could join them"

_MOST_NAMED = 12


class Fault(NamedTuple):
    """Why there is no layout, in a sentence and as data."""

    reason: str
    at_fault: AtFault

    @classmethod
    def of(
        cls, problem: Problem, reason: str, words: Iterable[int] = (), wishes: Iterable[Wish] = ()
    ) -> "Fault":
        given: dict[str, Any] = {}
        for name, value in dict.fromkeys(filter(None, (wish.origin for wish in wishes))):
            is_a_list = Wishes.model_fields[name].default == ()
            given[name] = (*given.get(name, ()), value) if is_a_list else value
        typed = tuple(problem.typed(index) for index in sorted(set(words)))
        return cls(reason, AtFault(words=typed, wishes=Wishes(**given)))


def find_obstacle(problem: Problem) -> Fault | None:
    for check in (
        _too_long,
        _cannot_cross,
        _no_common_letters,
        _too_many_dead_ends,
        _too_few_letters_to_cross,
        _too_few_pairs,
    ):
        for fault in check(problem):
            return fault
    return None


def names(problem: Problem, indices: Iterable[int]) -> str:
    typed = [problem.typed(index) for index in sorted(indices)]
    if len(typed) > _MOST_NAMED:
        return f"{', '.join(typed[: _MOST_NAMED - 2])} and {len(typed) - _MOST_NAMED + 2} more"
    return " and ".join(filter(None, [", ".join(typed[:-1]), typed[-1]]))


def accent_hint(problem: Problem) -> str | None:
    """Advice to drop accents, if more words would then share a letter."""
    if problem.puzzle.language is not None:
        return None
    letters = {letter for answer in problem.words for letter in answer}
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


def _too_long(problem: Problem) -> Iterator[Fault]:
    if not problem.is_confined:
        return
    outline = [*problem.wishes_of(Frame), *problem.wishes_of(InShape)]
    room = frame = f"the frame {problem.frame}"
    if problem.shape:
        room = f"the shape, whose longest line has {problem.longest_line} cells"
    too_long = [i for i, word in enumerate(problem.words) if len(word) > problem.longest_line]
    if len(too_long) < len(problem.words):
        too_long = [index for index in too_long if index not in problem.optional]
    if too_long:
        longest = max(len(problem.words[index]) for index in too_long)
        has = "has" if len(too_long) == 1 else "have up to"
        reason = f"{names(problem, too_long)} {has} {longest} letters, too many for {room}"
        yield Fault.of(problem, reason, too_long, outline)
    for wish, needed in zip(problem.wishes_of(Pinned), problem.pin_boxes, strict=True):
        if problem.frame and not problem.frame.holds(needed):
            reason = f"--pin {wish.pin} needs {needed} cells, which {frame} does not hold"
            yield Fault.of(problem, reason, wish.words, [wish, *outline])
        if problem.shape and not problem.spots(wish.words[0], problem.shape.box):
            reason = f"--pin {wish.pin} would leave the shape"
            yield Fault.of(problem, reason, wish.words, [wish, *outline])


def _cannot_cross(problem: Problem) -> Iterator[Fault]:
    for wish in problem.wishes_of(Cross):
        if not problem.shared_letters(*wish.words):
            reason = f"{names(problem, wish.words)} share no letter, so they cannot cross"
            yield Fault.of(problem, reason, wish.words, [wish])


def _no_common_letters(problem: Problem) -> Iterator[Fault]:
    required = set(problem.required)
    groups = [own for group in problem.letter_groups if (own := required.intersection(group))]
    strays = [min(group) for group in groups if len(group) == 1]
    if len(groups) < 2:
        return
    if len(groups) - len(strays) > 1:
        listed = "; ".join(names(problem, group) for group in groups[:_MOST_NAMED])
        more = "; and so on" if len(groups) > _MOST_NAMED else ""
        apart = f"{len(groups)} groups with no letter in common"
        reason = f"the words fall into {apart}: {listed}{more}. {RESCUE}"
    elif problem.fillers:
        reason = f"no filler joins {names(problem, strays)} to the other words. {RESCUE}"
    else:
        shares = "shares" if len(strays) == 1 else "share"
        reason = f"{names(problem, strays)} {shares} no letter with any other word. {RESCUE}"
    yield Fault.of(problem, reason, set().union(*groups) - max(groups, key=len))


def _too_many_dead_ends(problem: Problem) -> Iterator[Fault]:
    """A word with one crossable letter is a dead end, and must cross a word that is not one."""
    if problem.fewest_words < 3:
        return
    users = Counter(letter for word in problem.words for letter in set(word) - {BLANK})
    crossable_in_others: Counter[str] = Counter()
    dead_ends: dict[str, list[int]] = defaultdict(list)
    for index, word in enumerate(problem.words):
        crossable = [letter for letter in word if users[letter] > 1]
        if len(crossable) > 1:
            crossable_in_others.update(crossable)
        elif crossable and index not in problem.optional:
            dead_ends[crossable[0]].append(index)
    for letter, indices in dead_ends.items():
        if len(indices) > crossable_in_others[letter]:
            reason = (
                f"{names(problem, indices)} can cross only at one {letter} each, "
                f"and the other words have {crossable_in_others[letter] or 'no'} {letter} "
                f"to join them by. {RESCUE}"
            )
            yield Fault.of(problem, reason, indices)


def _too_few_letters_to_cross(problem: Problem) -> Iterator[Fault]:
    if not (times := problem.crossings_each):
        return
    users = Counter(letter for word in problem.words for letter in set(word) - {BLANK})
    for index in problem.required:
        if (most := sum(users[letter] > 1 for letter in problem.words[index])) < times:
            reason = (
                f"--min-crossings {times} cannot hold: "
                f"{problem.typed(index)} shares only {most} of its letters with other words"
            )
            yield Fault.of(problem, reason, [index], problem.wishes_of(EachCrossed))


def _too_few_pairs(problem: Problem) -> Iterator[Fault]:
    pairs = count_capacity(problem).crossings
    if pairs < problem.fewest_crossings:
        wish = f" with --min-crossings {problem.crossings_each}" if problem.crossings_each else ""
        reason = (
            f"it takes {problem.fewest_crossings} crossings to join "
            f"{names(problem, problem.required or range(len(problem.words)))}{wish}, "
            f"and their letters pair up only {pairs} times. {RESCUE}"
        )
        yield Fault.of(problem, reason, wishes=problem.wishes_of(EachCrossed))
