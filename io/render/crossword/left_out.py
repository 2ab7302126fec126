"""What is said of the words that a layout does not hold. A pool may leave 100,000."""

from collections.abc import Sequence

from gridwright.io.render.terminal import plain
from gridwright.models.crossword.schema import CrosswordResult, Objective

NAMED_AT_MOST = 8


def chose_words(result: CrosswordResult) -> bool:
    if isinstance(result.objective, Objective):
        return result.objective.chooses_words
    return bool(result.left_out) and not result.wishes.best_effort


def missed(result: CrosswordResult) -> Sequence[str]:
    """The words that were meant to go in. Those of a list to choose from are merely unused."""
    were_required = result.wishes.pick or any(placed.filler for placed in result.placements)
    return result.left_out if were_required or not chose_words(result) else ()


def how_many(result: CrosswordResult) -> str:
    own = sum(not placed.filler for placed in result.placements)
    count = f"{len(result.left_out):,} of {len(result.left_out) + own:,} words"
    return f"LEFT OUT, {count}" if missed(result) else f"Not used, {count}"


def first_few(words: Sequence[str]) -> str:
    more = len(words) - NAMED_AT_MOST
    return ", ".join(map(plain, words[:NAMED_AT_MOST])) + (
        f" and {more:,} more" if more > 0 else ""
    )
