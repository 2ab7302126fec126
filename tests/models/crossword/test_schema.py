import gridwright
from gridwright import Crossword


def test_a_changed_copy_is_solved_with_its_own_words():
    puzzle = Crossword(words=["cat", "toe"], wishes={"cross": ["cat+toe"]})
    copy = puzzle.model_copy(update={"words": Crossword(words=["eel", "cat", "toe"]).words})
    assert (copy.answers[0], copy.crossed_pairs) == (tuple("EEL"), ((1, 2),))
    assert len(gridwright.solve(copy).placements) == 3
