from pathlib import Path

import pytest

from gridwright.io.errors import InputError
from gridwright.io.read import read_groups


def groups(text, column, **options):
    Path("a.csv").write_text(text)
    return {
        crossword.title: [(entry.word, entry.clue) for entry in crossword.words]
        for crossword in read_groups("a.csv", column, **options)
    }


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Week,Word,Clue\n1,cat,chat\n2,oak,chêne\n1.0,dog,chien\n", "week"),
        ("Word,Clue,Set\ncat,chat,Week 1\ndog,chien,week  1\noak,chêne,Week 2\n", "Set"),
        ("Week 1,cat,chat\n,dog,chien\nWeek 2,oak,chêne\n", 1),
        ("Set,Word,Clue\nWeek 1,,\n,cat,chat\n,dog,chien\nWeek 2,,\n,oak,chêne\n", "1"),
    ],
)
def test_one_crossword_for_each_value(scratch, text, column):
    assert groups(text, column) == {
        "Week 1": [("cat", "chat"), ("dog", "chien")],
        "Week 2": [("oak", "chêne")],
    }


def test_the_column_of_groups_holds_no_clues_and_follows_a_title(scratch):
    found = groups("cat,Pets\noak,Trees\n", 2, title="4b")
    assert found == {"4b: Pets": [("cat", None)], "4b: Trees": [("oak", None)]}


@pytest.mark.parametrize(
    ("text", "column", "options", "message"),
    [
        ("Word,Set\ncat,\noak,Trees\n", "Set", {}, "line 2: --group-by: 'cat' has no group"),
        ("cat,Pets\noak,#N/A\n", 2, {}, "line 2: --group-by: #N/A"),
        ("cat,Pets\noak,Trees\n", "Unit", {}, "--group-by: there is no 'Unit'"),
        ("cat,Pets\noak,Trees\n", 1, {"word_column": 1}, "the same column"),
        ("cat,Pets\ndog,Pets\noak,Trees\n", 2, {"pick": 2}, "in 'Trees': --pick: cannot draw"),
    ],
)
def test_refusals(scratch, text, column, options, message):
    with pytest.raises(InputError, match=message):
        groups(text, column, **options)
