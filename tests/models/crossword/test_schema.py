import pytest

import gridwright
from gridwright import Crossword


def test_a_changed_copy_is_solved_with_its_own_words():
    puzzle = Crossword(words=["cat", "toe"], wishes={"cross": ["cat+toe"]})
    copy = puzzle.model_copy(update={"words": Crossword(words=["eel", "cat", "toe"]).words})
    assert (copy.answers[0], copy.crossed_pairs) == (tuple("EEL"), ((1, 2),))
    assert len(gridwright.solve(copy).placements) == 3


@pytest.mark.parametrize("wish", ["cross", "apart"])
def test_a_word_that_is_drawn_once_cannot_be_paired_with_itself(wish):
    words = ["anna", "anna", "noah"]
    assert Crossword(words=words, wishes={wish: "anna+anna"}).find_pair("anna", "anna") == (0, 1)
    with pytest.raises(ValueError, match="counts once"):
        Crossword(words=words, wishes={wish: "anna+anna", "pick": 2})


def test_a_result_records_that_articles_were_dropped():
    puzzle = Crossword(words=["der Mann", "die Nase"], language="de")
    result = gridwright.solve(puzzle, articles="drop", effort=0.1, engine="cpsat")
    assert {p.entry: p.word for p in result.placements} == {"der Mann": "MANN", "die Nase": "NASE"}
    assert (
        gridwright.verify(puzzle, type(result).model_validate_json(result.model_dump_json())) == []
    )
