"""Several crosswords in one document: splitting a list, solving the parts, and binding them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from threading import Event
from typing import Any, Unpack, cast

from gridwright import api
from gridwright.io.errors import InputError, note, quoted, reading
from gridwright.io.read import override, with_files_read
from gridwright.io.render.formats import Report, check_renderable
from gridwright.io.render.options import RenderOptions
from gridwright.io.rules_file import rules_from
from gridwright.keywords import (
    BookletKeywords,
    FileKeywords,
    RenderKeywords,
    refuse_unknown,
    take,
    validated,
)
from gridwright.models.crossword.schema import MAX_TITLE_LENGTH, Crossword, CrosswordResult
from gridwright.models.notes import collecting_notes
from gridwright.models.puzzles import Instance
from gridwright.models.result import ResultSet, Status, results_in
from gridwright.request import formats_named, solve_for_output
from gridwright.sources import Sources, list_inputs

_TRIAL_EFFORT = 0.2
"""Enough to prove that a few words have no layout. A longer list nearly always has one."""
_SWAPS_FOR_EACH_PART = 20


def booklet(results: Iterable[Report], title: str | None = None) -> ResultSet[CrosswordResult]:
    """These results, and those of any sets among them, as the puzzles of one booklet."""
    puzzles = [result for report in results for result in results_in(report)]
    if not puzzles or not all(isinstance(result, CrosswordResult) for result in puzzles):
        raise InputError("a booklet holds one or more crosswords, and nothing else")
    _check_title(title)
    bound = cast(tuple[CrosswordResult, ...], tuple(puzzles))
    return ResultSet[CrosswordResult](kind="puzzles", title=title, results=bound)


def solve_booklet(
    sources: Sources,
    formats: str | Iterable[str] = "pdf",
    *,
    on_puzzle: Callable[[], object] = lambda: None,
    **options: Unpack[BookletKeywords],
) -> ResultSet[CrosswordResult]:
    """A crossword for each file or instance, solved one after another as by `solve_for_output`.

    The time limit is for each puzzle, and `title` is for the whole booklet. `on_puzzle` is called
    as each is finished. A stop leaves out those that have not begun.
    """
    refuse_unknown(options, BookletKeywords.__annotations__)
    rest: dict[str, Any] = dict(options)
    title, stop, wanted = rest.pop("title", None), rest.get("stop"), formats_named(formats)
    _check_title(title)
    fields = with_files_read(take(rest, FileKeywords.__annotations__))
    looks = validated(RenderOptions, take(dict(rest), RenderKeywords.__annotations__))
    rest["rules"] = rules_from(rest.get("rules"))
    puzzles = {one: one.read_titled(fields) for one in list_inputs(sources)}
    for one, puzzle in puzzles.items():
        if not isinstance(puzzle, Crossword):
            raise InputError(
                "a booklet holds crosswords; a batch of rooms needs a folder", one.name
            )
        for file_format in wanted:
            check_renderable(puzzle, file_format, looks, "puzzles")
    reports: list[Report] = []
    for one, puzzle in puzzles.items():
        if reports and stop and stop.is_set():
            note(f"stopped after {len(reports)} of the {len(puzzles)} puzzles")
            break
        with reading(one.name):
            reports.append(solve_for_output(puzzle, wanted, **rest))
        on_puzzle()
    return booklet(reports, title)


def split(
    instance: Instance, parts: int, *, pick: int | None = None, seed: int = 0
) -> list[Crossword]:
    """So many untitled crosswords from one list, with no word in two of them.

    The seed deals the words out evenly. With `pick`, each crossword draws so many of its share.
    """
    if not isinstance(instance, Crossword):
        raise InputError("--split is for crosswords")
    if not isinstance(parts, int) or parts < 1:
        raise InputError(f"--split: should be a whole number of at least 1, not {quoted(parts)}")
    puzzle, random = override(instance, pick=pick), Random(seed)
    bundles = _bundles(puzzle)
    each, count = puzzle.wishes.pick or 2, sum(map(len, bundles))
    if count < parts * each or len(bundles) < parts:
        needed = f"{parts} puzzles of {each} words need {parts * each} different words"
        raise InputError(f"--split: {needed}, and the list has {count}")
    if repeats := len(puzzle.words) - count:
        note(f"--split uses each word once, and so leaves out repeats: {repeats}")

    random.shuffle(bundles)
    shares: list[list[list[int]]] = [[] for _ in range(parts)]
    sizes = [0] * parts
    for bundle in sorted(bundles, key=len, reverse=True):
        smallest = sizes.index(min(sizes))
        shares[smallest].append(bundle)
        sizes[smallest] += len(bundle)

    def part(number: int) -> Crossword:
        indices = sorted(index for bundle in shares[number] for index in bundle)
        return _part(puzzle, indices, slice(number, None, parts))

    # A few words drawn at random often have no layout. Such a part swaps one with another part.
    untested, swaps = list(range(parts)), 0
    while untested and parts > 1 and swaps < _SWAPS_FOR_EACH_PART * parts:
        number = untested.pop()
        if _has_no_layout(part(number)):
            other = (number + random.randrange(1, parts)) % parts
            _swap(puzzle, shares[number], shares[other], random)
            untested, swaps = list(dict.fromkeys([*untested, other, number])), swaps + 1
    return [part(number) for number in range(parts)]


def _check_title(title: str | None) -> None:
    if title and len(title) > MAX_TITLE_LENGTH:
        raise InputError(f"--title: is too long; the limit is {MAX_TITLE_LENGTH} characters")


def _bundles(puzzle: Crossword) -> list[list[int]]:
    """The index of each different word. Words that are wished to cross are in one bundle."""
    firsts = {answer: index for index, answer in reversed(list(enumerate(puzzle.answers)))}
    bundles = {index: [index] for index in sorted(firsts.values())}
    for first, second in puzzle.crossed_pairs:
        if first in bundles and second in bundles and bundles[first] is not bundles[second]:
            joined = bundles[first] + bundles[second]
            bundles |= dict.fromkeys(joined, joined)
    return [bundle for index, bundle in bundles.items() if bundle[0] == index]


def _part(puzzle: Crossword, indices: Sequence[int], fillers: slice) -> Crossword:
    """The crossword of these words and fillers, with the wishes that concern them."""
    wishes = puzzle.wishes
    own = {*indices, *range(len(puzzle.words), len(puzzle.entries))[fillers]}

    def has(*names: str) -> bool:
        return all(puzzle.find(name) in own for name in names)

    concerning = {
        "cross": [names for names in wishes.cross if has(*names)],
        "apart": [names for names in wishes.apart if has(*names)],
        "pin": [pin for pin in wishes.pin if has(pin.word)],
        "require": [name for name in wishes.require if has(name)],
    }
    words, fill = [puzzle.words[index] for index in indices], [*puzzle.fillers.values()][fillers]
    return override(puzzle, words=words, fill=fill, **concerning).replace(title=None)


def _has_no_layout(part: Crossword) -> bool:
    found = Event()
    with collecting_notes():  # The real solve will give them.
        trial = api.solve(
            part,
            best_effort=False,
            effort=_TRIAL_EFFORT,
            workers=1,
            stop=found,
            on_solution=lambda _: found.set(),
        )
    return trial.status is Status.INFEASIBLE


def _swap(
    puzzle: Crossword, failed: list[list[int]], other: list[list[int]], random: Random
) -> None:
    """The word that leaves is most likely the one that has the fewest letters to cross at."""
    letters = [
        Counter(cell for index in bundle for cell in puzzle.answers[index]) for bundle in failed
    ]
    in_all = sum(letters, Counter[str]())
    crossings = [sum(in_all[cell] - own[cell] for cell in own) for own in letters]
    (leaving,) = random.choices(range(len(failed)), [1 / (1 + count) ** 2 for count in crossings])
    alike = [place for place, bundle in enumerate(other) if len(bundle) == len(failed[leaving])]
    if alike:
        coming = random.choice(alike)
        failed[leaving], other[coming] = other[coming], failed[leaving]
