"""For each rule, a layout that it allows and one that it forbids: in the models and verifier."""

import pytest
from fixtures.problems import effort, problem

from gridwright import Crossword, CrosswordResult, verify
from gridwright.models import cpsat
from gridwright.models.crossword.box_model import BoxModel
from gridwright.models.crossword.crossing_model import CrossingModel
from gridwright.models.crossword.layout import Spot
from gridwright.models.geometry import Box, Cell, Direction

ALLOWED = {
    "one word": "CAT a00",
    "a crossing": "CAT a00, TOE d02",
    "a ring": "CAT a00, COW d00, TOE d02, WEE a20",
    "a full block": "AT a00, NO a10, AN d00, TO d01",
    "side by side where a word joins them": "ABC a20, XYA d00, BPQ d21",
    "meeting at a corner": "ABC a00, ADE d00, EF a20, CG d02",
    "a word inside another, placed apart": "THETA a00, ETA d02",
    "a word twice": "ANNA a00, ANNA d00",
    "a blank that nothing crosses": "A_B a00, BC d02",
}
FORBIDDEN = {
    "two letters in a cell": ("CAT a00, DOG d00", "two letters, C and D, are at row 0, column 0"),
    "overlapping in line": ("PLANET a00, NETWORK a03", "overlap at row 0, column 3"),
    "a word inside another": ("THETA a00, ETA a02", "overlap at row 0, column 2"),
    "end to end": ("AB a00, CD a02, BE d01, CF d02, EF a11", "make ABCD across at row 0, column 0"),
    "side by side": ("ABC a00, AXY d00, BPQ d01", "make XP across at row 1, column 0"),
    "an end against a side": ("ABC a00, ADE d00, EFG a20, BH d01", "make BHF down"),
    "an island": ("CAT a00, CAR d00, DOG a44, DIG d44", "row 4, column 4 are not connected"),
    "joined by a corner alone": ("AB a00, BA a12", "not connected"),
    "crossing in a blank": ("A_B a10, C_D d01", "cross in a blank at row 1, column 1"),
}


def parse(text):
    """Each word, then a or d, its row and its column."""
    return [
        (
            word.replace("_", " "),
            Spot(Cell(int(row), int(col)), {"a": Direction.ACROSS, "d": Direction.DOWN}[way]),
        )
        for word, (way, row, col) in map(str.split, text.split(", "))
    ]


def as_result(text, **fields):
    placements = [
        {"entry": word, "word": word, "length": len(word), "direction": direction} | start._asdict()
        for word, (start, direction) in parse(text)
    ]
    return CrosswordResult(
        placements=placements, **{"objective": "area", "status": "feasible"} | fields
    )


def faults_of(text):
    return verify(
        Crossword(words=[word for word, _ in parse(text)], spaces="blank"), as_result(text)
    )


def box_model_accepts(text):
    words, spots = zip(*parse(text), strict=True)
    model = BoxModel(problem(words), Box(10, 8))
    model.model.add_bool_and(model.at[index][spot] for index, spot in enumerate(spots))
    return cpsat.run(model.model, effort()).status.solved


def crossing_model_accepts(text):
    words, spots = zip(*parse(text), strict=True)
    model = CrossingModel(problem(words), measured=True)
    for index, (start, direction) in enumerate(spots):
        model.model.add(model.rows[index].first == start.row)
        model.model.add(model.cols[index].first == start.col)
        model.model.add(model.down[index] == (direction is Direction.DOWN))
    return cpsat.run(model.model, effort()).status.solved


@pytest.mark.parametrize("text", ALLOWED.values(), ids=ALLOWED)
def test_allowed(text):
    assert faults_of(text) == []
    assert box_model_accepts(text)
    assert crossing_model_accepts(text)


@pytest.mark.parametrize(("text", "fault"), FORBIDDEN.values(), ids=FORBIDDEN)
def test_forbidden(text, fault):
    assert fault in "\n".join(faults_of(text))
    assert not box_model_accepts(text)
    assert not crossing_model_accepts(text)


@pytest.mark.parametrize(
    ("words", "wishes", "fields", "fault"),
    [
        ("cat toe ten", {}, {}, "TEN is not placed"),
        ("cat toe ten", {}, {"left_out": ["ten"]}, "TEN is not placed"),
        ("cat toe ten", {"best_effort": True}, {}, "TEN is not placed"),
        ("cat toe", {"best_effort": True}, {"left_out": ["toe"]}, "TOE is listed as left out"),
        ("cat", {}, {}, "TOE at row 0, column 2 is not in the list"),
        ("cat toe", {"frame": "3x2"}, {}, "does not fit the frame 3x2"),
        ("cat toe", {"pin": ["cat:down"]}, {}, "the pin cat:down does not hold"),
        ("cat toe", {"pin": ["toe:down@0,1"]}, {}, "the pin toe:down@0,1 does not hold"),
        ("cat toe", {}, {"width": 4}, "the width is 3, not 4"),
        ("cat toe", {}, {"intersections": 2}, "intersections is 1, not 2"),
        ("cat toe", {}, {"value": 8}, "the value is 9, not 8"),
        ("cat toe", {}, {"value": 9, "bound": 10}, "the bound 10 excludes the value 9"),
        ("cat toe", {}, {"value": 9, "bound": 8, "status": "optimal"}, "the status is optimal"),
        ("cat toe", {}, {"status": "infeasible"}, "yet there is a layout"),
        ("cat toe", {}, {"tiles": {"C": 1}}, "the tiles"),
    ],
)
def test_the_verifier_holds_a_result_to_its_instance(words, wishes, fields, fault):
    puzzle = Crossword(words=words.split(), wishes=wishes)
    assert fault in "\n".join(verify(puzzle, as_result("CAT a00, TOE d02", **fields)))


def test_the_verifier_checks_crossings_and_aspect():
    result = as_result("BANANA a00, BAT d00, NOT d04")
    words = ["banana", "bat", "not"]
    fine = Crossword(words=words, wishes={"cross": ["bat+banana"], "max_aspect": 2})
    assert verify(fine, result) == []
    assert verify(
        Crossword(words=words, wishes={"cross": ["bat+not"], "max_aspect": 1.9}), result
    ) == [
        "the grid is 6x3, thinner than the aspect limit 1.9",
        "bat and not do not cross",
    ]
