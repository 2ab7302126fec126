from pathlib import Path

import pypdfium2
import pytest

from gridwright import Crossword, InputWarning, read, read_result, solve_booklet, split, verify

WEEKS = {"1": "cat cow toe", "2": "moon note ten", "10": "sun nut tin"}


@pytest.fixture
def term(scratch):
    rows = [f"{week},{word},A clue" for week, words in WEEKS.items() for word in words.split()]
    Path("term.csv").write_text("\n".join(["Week,Word,Clue", *rows]))
    Path("lists").mkdir()
    for week, words in WEEKS.items():
        Path(f"lists/week_{week}.txt").write_text(words.replace(" ", "\n"))


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def words_by_title(saved):
    results = read_result(saved).results
    return [(one.title, {placed.entry for placed in one.placements}) for one in results]


def weeks(label):
    return [(f"{label} {week}", set(words.split())) for week, words in WEEKS.items()]


def test_a_terms_booklet_is_one_command(gridwright, term):
    outputs = "-o", "term.pdf", "-o", "term.json"
    done = gridwright("solve", "term.csv", "--group-by", "Week", "--title", "Spring", *outputs)
    assert (done.returncode, done.stderr) == (0, "")
    assert words_by_title("term.json") == weeks("Week")
    assert all(title in text_of("term.pdf") for title in ("Spring", "Week 2", "Week 10"))

    assert gridwright("check", "term.csv", "term.json").returncode == 0
    assert "MOON" in gridwright("check", "words.txt", "term.json").stderr
    assert "WEED is in none of the puzzles" in gridwright("check", "words.txt", "term.json").stderr

    assert gridwright("render", "term.json", "--format", "html", "-o", "pages/").returncode == 0
    assert {path.stem for path in Path("pages").iterdir()} == {"Week 1", "Week 2", "Week 10"}


def test_a_folder_makes_a_booklet_in_the_order_of_its_numbers(gridwright, term):
    assert gridwright("solve", "lists", "-o", "term.json").returncode == 0
    assert words_by_title("term.json") == weeks("week")


def test_saved_results_make_a_booklet(gridwright, term):
    Path("saved").mkdir()
    for week in WEEKS:
        gridwright("solve", f"lists/week_{week}.txt", "-o", f"saved/week {week}.json")
    done = gridwright("render", "saved", "--title", "Spring", "-o", "all.json", "-o", "all.pdf")
    assert (done.returncode, read_result("all.json").title) == (0, "Spring")
    assert words_by_title("all.json") == weeks("week")
    assert "week 10" in text_of("all.pdf")


def test_an_impossible_puzzle_is_named_and_costs_no_other(gridwright, term):
    Path("lists/week_2.txt").write_text("cat\ndog\n")
    done = gridwright("solve", "lists", "-o", "term.pdf")
    assert (done.returncode, done.stderr.startswith("impossible: week 2: ")) == (1, True)
    assert "week 10" in text_of("term.pdf")


def test_a_groups_value_cannot_name_a_file_outside_the_folder_or_the_list_itself(gridwright):
    rows = [f"{group},{word}" for group in ("../up", "a/b", "a:b") for word in ("cat", "cow")]
    Path("term.csv").write_text("\n".join(["Group,Word", *rows]))
    assert gridwright("solve", "term.csv", "--group-by", "Group", "-o", "out/").returncode == 0
    assert sorted(map(str, Path().rglob("*.txt"))) == sorted(
        ["room.txt", "words.txt", "out/--up.txt", "out/a-b (2).txt", "out/a-b (3).txt"]
    )
    Path("term.txt").write_text("Group,Word\nterm,cat\nterm,cow\n")
    done = gridwright("solve", "term.txt", "--group-by", "Group", "-o", "./")
    assert (done.returncode, "it is an input file" in done.stderr) == (2, True)


@pytest.mark.parametrize("seed", range(4))
def test_split_uses_each_word_once_and_finds_parts_that_have_a_layout(seed):
    whole = Crossword(words=["cat", "cap", "dog", "dig", "zulu", "buzz", "Cat"])
    with pytest.warns(InputWarning, match="each word once"):
        parts = split(whole, 3, seed=seed)
    words = sorted([entry.word for entry in part.words] for part in parts)
    assert words == [["cat", "cap"], ["dog", "dig"], ["zulu", "buzz"]]


def test_split_with_pick_and_wishes(instances):
    nato = read(instances / "crossword/nato.txt", cross="tango+golf", pin="echo:down")
    booklet = solve_booklet(split(nato, 3, pick=4), "json", effort=0.2, workers=1)
    placed = [{one.entry.lower(): one for one in puzzle.placements} for puzzle in booklet.results]
    assert list(map(len, placed)) == [4, 4, 4]
    assert len({word for puzzle in placed for word in puzzle}) == 12
    (crossing,) = [puzzle for puzzle in placed if "tango" in puzzle]
    assert crossing["tango"].letters().keys() & crossing["golf"].letters().keys()
    assert [puzzle["echo"].direction for puzzle in placed if "echo" in puzzle] == ["down"]
    assert verify(nato, booklet) == []


def test_split_at_the_command_line(gridwright):
    done = gridwright("solve", "words.txt", "--split", "2", "--title", "Pets", "-o", "a.json")
    assert (done.returncode, read_result("a.json").title) == (0, "Pets")
    first, second = (words for _, words in words_by_title("a.json"))
    assert (len(first), first | second) == (2, {"cat", "cow", "toe", "weed"})
