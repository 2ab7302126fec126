"""What `print` and a notebook show."""

import base64
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from IPython.core.formatters import DisplayFormatter

import gridwright

PETS = gridwright.Crossword(words={"cat": "<b>Purrs</b>", "cow": None}, title="<i>Pets</i>")
ROOM = gridwright.Room(strength=2, rows=["CXX", "X#X"])


def shown(thing):
    views, _ = DisplayFormatter().format(thing)
    assert "format_version" not in views["text/plain"]
    return views["text/html"]


def picture_in(html):
    (encoded,) = re.findall(r'<img src="data:image/svg\+xml;base64,([^"]+)"', html)
    return base64.b64decode(encoded)


def test_print_shows_the_grid_and_the_verdict():
    result = gridwright.solve(PETS)
    assert f"{result}\n".encode() == gridwright.render(result, "text")
    assert "C A T" in str(result) or "C O W" in str(result)
    assert "3 cells lit, 2 dark" in str(gridwright.solve(ROOM))


def test_a_crossword_is_a_table_in_which_text_stays_text():
    html = shown(PETS)
    assert "<td>CAT</td><td>&lt;b&gt;Purrs&lt;/b&gt;</td>" in html
    assert "&lt;i&gt;Pets" in html


@pytest.mark.parametrize("solve", [gridwright.solve, gridwright.compare])
@pytest.mark.parametrize("instance", [PETS, ROOM], ids=["crossword", "room"])
def test_a_result_or_a_set_is_its_picture(solve, instance):
    report = solve(instance)
    assert picture_in(shown(report)) == gridwright.render(report, "svg")


def test_a_room_is_its_picture():
    assert picture_in(shown(ROOM)) == gridwright.render(gridwright.solve(ROOM), "svg")


def test_an_impossible_result_gives_its_reason():
    result = gridwright.solve(gridwright.Crossword(words=["cat", "<dog>"]))
    assert "share no letter" in shown(result)
    assert "<dog>" not in shown(result)


def test_an_experiment_is_a_table_and_a_plot():
    with ThreadPoolExecutor(1) as thread:
        experiment = gridwright.run_experiment(PETS, seeds=[1, 2], executor=thread)
    html = shown(experiment)
    assert html.count("<td>&lt;i&gt;Pets&lt;/i&gt;</td>") == str(experiment).count("optimal") == 2
    assert picture_in(html).startswith(b"<svg")
