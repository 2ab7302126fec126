"""A saved layout to keep, and its settings, carried over to the changed list."""

from collections.abc import Callable, Sequence
from typing import Any

from gridwright.io.errors import InputError, note
from gridwright.io.read import override
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Wishes
from gridwright.models.crossword.verify import settings_of
from gridwright.models.geometry import Direction
from gridwright.models.puzzles import Instance
from gridwright.models.result import Result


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
        note(f"--keep: keeping the first of {len(results)} layouts")
    if saved.rules and not has_rules:
        note("--keep: that layout was made under rules, which apply only if --rules gives them")
    return saved


def with_saved_settings(puzzle: Crossword, saved: CrosswordResult) -> Crossword:
    """What the list or an option sets comes first. The search decides on a saved `max_aspect`."""
    own = puzzle.model_fields_set | puzzle.wishes.model_fields_set | {"versions", "max_aspect"}
    fillers = [(placed.entry, placed.clue) for placed in saved.placements if placed.filler]
    recorded = settings_of(saved) | {"title": saved.title, "fill": fillers or None}
    carried = {name: value for name, value in recorded.items() if name not in own}
    wished = carried.keys() & Wishes.model_fields.keys()
    # How the words are spelt decides which of them the wishes still name.
    puzzle = override(puzzle, **{name: carried[name] for name in carried.keys() - wished})
    carried |= _still_possible(saved.wishes, puzzle)
    return override(puzzle, **{name: carried[name] for name in wished})


def note_words_lost(saved: CrosswordResult, result: CrosswordResult) -> None:
    """Among the many words that a full frame leaves out, these would not be noticed."""
    gone = {placed.entry for placed in saved.placements} - {p.entry for p in result.placements}
    if lost := [entry for entry in result.left_out if entry in gone]:
        note(f"--keep: there is no longer a place for {', '.join(lost)}")


def _is_a_word_list(saved: CrosswordResult, puzzle: Crossword) -> bool:
    """Read as a typed grid, a list has a word at the start of every row, and nonsense down."""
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
