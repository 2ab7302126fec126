"""A saved layout to keep, and its settings, carried over to the changed list."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from gridwright.io.errors import InputError, note
from gridwright.io.read import override
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Entry, Objective, Wishes
from gridwright.models.crossword.verify import settings_of
from gridwright.models.geometry import Direction
from gridwright.models.puzzles import Instance
from gridwright.models.result import Result

_CELLS_A_LETTER, _CELLS_FOR_FEW_WORDS = 1.3, 0.6
"""A tight layout of n words takes about 1.3 + 0.6 * (mean word length) / n cells for each letter.

That is within a tenth of the best known area for most lists in instances/crossword.
"""
_FAR_LARGER = 1.5


def layout_to_keep(
    results: Sequence[Result], instance: Instance, *, has_rules: bool
) -> CrosswordResult:
    saved = results[0]
    if not isinstance(instance, Crossword):
        raise InputError("--keep is for crosswords")
    if not isinstance(saved, CrosswordResult) or not saved.placements:
        raise InputError("--keep: that result holds no crossword layout")
    if _is_a_word_list(saved, instance):
        raise InputError("--keep: that is a word list; give the layout, as saved by -o FILE.json")
    if instance.wishes.versions > 1:
        raise InputError("--keep gives one layout, and versions must differ; add --versions 1")
    if len(results) > 1:
        note(f"--keep: keeping the first of {len(results)} layouts; --select chooses another")
    if saved.rules and not has_rules:
        note("--keep: that layout was made under rules, which apply only if --rules gives them")
    return saved


def with_saved_settings(puzzle: Crossword, saved: CrosswordResult) -> Crossword:
    """The list and the options override saved settings. The search decides on `max_aspect`."""
    own = puzzle.model_fields_set | puzzle.wishes.model_fields_set | {"versions", "max_aspect"}
    fillers = [
        Entry(word=placed.entry, clue=placed.clue, picture=placed.picture)
        for placed in saved.placements
        if placed.filler
    ]
    recorded = settings_of(saved) | {"title": saved.title, "fill": fillers or None}
    carried = {name: value for name, value in recorded.items() if name not in own}
    wished = carried.keys() & Wishes.model_fields.keys()
    # How the words are spelt decides which of them the wishes still name.
    puzzle = override(puzzle, **{name: carried[name] for name in carried.keys() - wished})
    carried |= _still_possible(saved.wishes, puzzle)
    return override(puzzle, **{name: carried[name] for name in wished})


def note_what_keeping_cost(saved: CrosswordResult, result: CrosswordResult) -> None:
    """Name the old words that lost their place, and say if a fresh layout would be far smaller."""
    gone = {placed.entry for placed in saved.placements} - {p.entry for p in result.placements}
    if lost := [entry for entry in result.left_out if entry in gone]:
        note(f"--keep: there is no longer a place for {', '.join(lost)}")
    if _is_far_larger_than_needed(saved, result):
        note(
            f"--keep: the grid is now {result.width}x{result.height}. Without --keep, these words "
            f"would probably fit in about {_likely_area(result):.0f} cells, not {_area(result)}"
        )


def _is_far_larger_than_needed(saved: CrosswordResult, result: CrosswordResult) -> bool:
    """An estimate, since a fresh search would take far longer than the edit did."""
    words, old_words = ({p.word for p in one.placements} for one in (result, saved))
    return (
        result.objective in (Objective.AREA, Objective.SIDE)
        and (words != old_words or _area(result) > _area(saved))
        and bool(result.limits.kept)
        and not (result.shape or result.rules or result.wishes.pin)
        and _area(result) > _FAR_LARGER * _likely_area(result)
    )


def _area(result: CrosswordResult) -> int:
    return (result.width or 0) * (result.height or 0)


def _likely_area(result: CrosswordResult) -> float:
    lengths = [placed.length for placed in result.placements]
    return sum(lengths) * (_CELLS_A_LETTER + _CELLS_FOR_FEW_WORDS * fmean(lengths) / len(lengths))


def _is_a_word_list(saved: CrosswordResult, puzzle: Crossword) -> bool:
    """A word list read as a typed grid has a word at the start of every row, and nonsense down."""
    across = [p for p in saved.placements if p.direction is Direction.ACROSS and p.col == 0]
    down = {p.word for p in saved.placements if p.direction is Direction.DOWN}
    is_stacked = saved.value is None and len(across) == saved.height and bool(down)
    return is_stacked and down.isdisjoint(map("".join, puzzle.answers))


def _still_possible(wishes: Wishes, puzzle: Crossword) -> dict[str, Any]:
    def is_listed(find: Callable[..., Any], *names: str) -> bool:
        try:
            find(*names)
        except ValueError:
            note(f"--keep: dropped a wish about {' and '.join(names)}, as the list has changed")
            return False
        return True

    return {
        "cross": [names for names in wishes.cross if is_listed(puzzle.find_pair, *names)],
        "apart": [names for names in wishes.apart if is_listed(puzzle.find_pair, *names)],
        "pin": [pin for pin in wishes.pin if is_listed(puzzle.find, pin.word)],
        "require": [name for name in wishes.require if is_listed(puzzle.find, name)],
        "pick": wishes.pick and min(wishes.pick, len(set(puzzle.answers))),
    }
