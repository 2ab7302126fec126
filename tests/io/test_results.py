"""Results that version 0.1 saved with cells that are now made differently."""

from pathlib import Path

import pytest

import gridwright
from gridwright.io.read import read, read_result, read_result_data

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"


@pytest.mark.parametrize("script", ["arabic", "burmese", "kana", "kannada"])
def test_old_cells_are_kept_and_recorded(script):
    result = read_result(FORMAT_1 / f"{script}-cells.result.json")
    assert result.spelling_version == 1
    assert read_result_data(gridwright.render(result, "json")) == result


def test_a_list_is_read_with_the_spelling_of_its_result(scratch):
    Path("a.txt").write_text("ဆရာ\nကျောင်း\n", encoding="utf-8")
    with pytest.raises(gridwright.InputError, match="fewer than two letters"):
        read("a.txt")
    crossword = read("a.txt", spelled_as=FORMAT_1 / "burmese-cells.result.json")
    assert list(map(len, crossword.answers)) == [3, 4]


def test_other_results_gain_no_key():
    saved = gridwright.render(read_result(FORMAT_1 / "wishes-area.result.json"), "json")
    assert not any(key in saved for key in (b"spelling_version", b"articles", b"picture"))
