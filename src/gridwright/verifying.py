"""Verifying a result or a set, of any puzzle, against an instance or on its own."""

from contextlib import suppress

from pydantic import ValidationError

from gridwright.io.errors import InputError
from gridwright.io.read import override
from gridwright.io.render.formats import Report
from gridwright.io.rules_file import rules_from
from gridwright.keywords import GivenRules
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.puzzles import PUZZLES, Instance
from gridwright.models.result import Result, ResultSet, results_in

_WISHES_THAT_NAME_WORDS = {"cross", "apart", "pin", "require"}


def verify(instance: Instance, result: Report, *, rules: GivenRules | None = None) -> list[str]:
    """What is wrong with a result for this instance. The list is empty if it is valid.

    Options that the result records, such as its language, apply unless the instance sets them.
    Rules are checked only if they are given here.
    """
    if isinstance(result, ResultSet):
        return _verify_set(instance, result, rules)
    if result.puzzle != instance.puzzle:
        return [f"this is a {result.puzzle} result, for a {instance.puzzle} instance"]
    puzzle, solved = PUZZLES[instance.puzzle], _as_solved(instance, result)
    faults = puzzle.verifier.verify(solved, result)
    if not faults and (own_rules := rules_from(rules)):
        return puzzle.solver().check_rules(solved, result, own_rules)
    return faults


def refuse_if_invalid(report: Report) -> None:
    """Verify a result without its file, against the instance that it implies."""
    for result in results_in(report):
        if not result.status.solved and not getattr(result, "placements", None):
            continue
        try:
            faults = verify(PUZZLES[result.puzzle].verifier.instance_of(result), result)
        except ValidationError as error:
            faults = [error.errors()[0]["msg"].removeprefix("Value error, ")]
        except ValueError as error:
            faults = [str(error)]
        if faults:
            raise InputError(f"the result is not valid: {faults[0]}")


def _as_solved(instance: Instance, result: Result) -> Instance:
    """The instance with the options that a result records, where it does not set them itself."""
    own = instance.model_fields_set
    if isinstance(instance, Crossword):
        own = own | instance.wishes.model_fields_set
    recorded = PUZZLES[result.puzzle].verifier.settings_of(result)
    missing = {name: value for name, value in recorded.items() if name not in own}
    try:
        return override(instance, **missing)
    except InputError:
        return instance  # They were meant for another instance, as the verifier will find.


def _verify_set(
    instance: Instance, results: ResultSet[Result], rules: GivenRules | None
) -> list[str]:
    # Each result has an objective of its own, and each point of a room's front a budget.
    varied = {"objectives": {"objective"}, "front": {"objective", "budget"}}
    given = instance.model_fields_set - varied.get(results.kind, set())
    with suppress(ValidationError):
        instance = type(instance)(**{name: getattr(instance, name) for name in given})
    instances: list[Instance] = [instance] * len(results.results)
    faults = []
    if results.kind == "puzzles" and isinstance(instance, Crossword):
        puzzles = [one for one in results.results if isinstance(one, CrosswordResult)]
        instances[: len(puzzles)] = [_part_used_by(one, instance) for one in puzzles]
        faults = _words_in_no_puzzle(instance, puzzles)
    return faults + [
        f"result {number}: {fault}"
        for number, (own, result) in enumerate(zip(instances, results.results, strict=True), 1)
        for fault in verify(own, result, rules=rules)
    ]


def _part_used_by(result: CrosswordResult, whole: Crossword) -> Crossword:
    """A booklet's puzzle has some of the list's words. It records its own wishes about them."""
    listed = {entry.word: entry for entry in whole.words}
    words = [listed[name] for name in _words_of(result) if name in listed]
    wishes = whole.wishes.model_dump(exclude_unset=True, exclude=_WISHES_THAT_NAME_WORDS)
    try:
        return whole.replace(words=words, wishes=wishes)
    except ValidationError:
        return whole  # It is a puzzle of another list, as the verifier will find.


def _words_in_no_puzzle(whole: Crossword, puzzles: list[CrosswordResult]) -> list[str]:
    if any(puzzle.wishes.pick or not puzzle.placements for puzzle in puzzles):
        return []
    used = {whole.spell(name) for puzzle in puzzles for name in _words_of(puzzle)}
    missing = dict.fromkeys(answer for answer in whole.answers if answer not in used)
    return [f"{''.join(answer)} is in none of the puzzles" for answer in missing]


def _words_of(result: CrosswordResult) -> list[str]:
    return [placed.entry for placed in result.placements if not placed.filler] + [*result.left_out]
