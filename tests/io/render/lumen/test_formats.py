import io
from itertools import pairwise
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image
from rich.console import Console

from gridwright.io.errors import InputError
from gridwright.io.render.formats import render
from gridwright.io.render.lumen.text import display, text
from gridwright.io.render.lumen.view import DARK, WALL, RoomView
from gridwright.io.render.terminal import as_text
from gridwright.models.budget import Budget
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.lumen.solve import compare, front, solve
from gridwright.models.result import ResultSet
from gridwright.models.rules import Rules

ROOM = Room(strength=2, rows=["CXXXO#X"], objective="lit", budget=1)


def solved(**changes):
    return solve(ROOM.replace(**changes), Budget())


def words_in(pdf):
    return pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()


def test_a_count_is_the_number_alone():
    assert text(solved(objective="dark")) == "4\n"


def test_text_marks_added_candles_and_dark_cells():
    lines = text(solved()).splitlines()
    assert lines[1] == "C X X + O # ."
    assert lines[-1] == "1 candle added, 5 cells lit, 1 dark (proved best)"


def test_an_unproved_result_gives_its_bound():
    unproved = solved(objective="candles").replace(status="feasible", bound=1)
    assert "best found; at least 1" in text(unproved)


def test_an_impossible_room_says_so():
    assert "Impossible" in text(solved(objective="candles", rows=["X#O"]))


def test_sets_end_in_a_table():
    def last_row(report):
        return text(report).splitlines()[-1].split()

    assert last_row(compare(ROOM, Budget())) == ["lit", "1", "5", "1", "optimal", "5"]
    assert last_row(front(ROOM, Budget())) == ["2", "2", "6", "0", "optimal", "6"]


def test_the_terminal_map_can_be_read_without_colour():
    shown = as_text(display(solved()))
    assert " C 1 1 + 1## .\n" in shown
    assert all(word in shown for word in ("level", "dark", "candle", "added", "wall"))


def test_the_terminal_map_is_coloured():
    console = Console(
        file=io.StringIO(), force_terminal=True, color_system="truecolor", no_color=False
    )
    console.print(display(solved()))
    assert "48;2;{};{};{}m".format(*DARK) in console.file.getvalue()


@pytest.mark.parametrize(("width", "expected"), [(90, "C**98"), (120, "wider than this terminal")])
def test_a_wide_map_narrows_and_then_gives_way(width, expected):
    result = solved(objective="dark", strength=12, rows=["C".ljust(width, "X")])
    assert expected in as_text(display(result))


def test_a_title_is_shown_and_never_obeyed():
    result = solved(title="[red]#panic()\x1b[2J")
    for shown in (text(result), as_text(display(result)), words_in(render(result, "pdf"))):
        assert r"[red]#panic()\x1b[2J" in shown


def test_colours_differ_in_lightness_and_not_only_in_hue():
    view = RoomView(solved(strength=6))
    colours = [DARK, WALL, *map(view.colour, range(1, 7))]
    greys = [Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0)) for colour in colours]
    assert all(lighter - darker >= 15 for darker, lighter in pairwise(greys))


@pytest.mark.parametrize("side", [10, 70])
def test_a_picture_is_mostly_the_colour_of_its_cells(side):
    result = solved(objective="dark", rows=["#" * side] * 2 + ["X" * side] * (side - 2))
    picture = Image.open(io.BytesIO(render(result, "png"))).convert("RGB")
    counts = sorted(picture.getcolors(2**24), reverse=True)
    assert [colour for _, colour in counts if colour != (255, 255, 255)][:2] == [DARK, WALL]


def test_svg_is_well_formed_and_repeatable():
    result = solved()
    assert ElementTree.fromstring(render(result, "svg")).tag.endswith("svg")
    assert render(result, "svg") == render(result, "svg")


@pytest.mark.parametrize(
    ("run", "headings"),
    [
        (compare, ["As it is", "Fewest candles", "Most light from 1 more candle"]),
        (front, ["Lit cells for each budget", "Most light from 2 more candles"]),
    ],
)
def test_a_set_is_drawn_with_a_heading_for_each_panel(run, headings):
    words = words_in(render(run(ROOM, Budget()), "pdf"))
    assert all(heading in words for heading in [*headings, "holds no candle"])


@pytest.mark.parametrize("changes", [{"strength": 0}, {"rows": ["#"]}, {"strength": 100_000}])
def test_odd_rooms_are_drawn(changes):
    report = front(ROOM.replace(**changes), Budget())
    assert "Most light" in words_in(render(report, "pdf"))
    assert "Most light" in as_text(display(report))


def test_a_result_that_records_no_room_is_drawn():
    bare = solved().replace(rows=None, strength=None, moves=None, budget=None, min_level=None)
    assert "C X X + X # ." in text(bare)


def test_a_result_without_levels_is_refused():
    with pytest.raises(InputError, match="no levels"):
        text(RoomResult(objective="candles", status="infeasible"))


def test_an_own_objective_keeps_its_name_and_its_limits_everywhere():
    rules = Rules("own.py", b"def rules(m): m.maximize(3 * m.candle[0, 6], name='[b]far\\x1b')")
    result = solve(ROOM, Budget(), rules=rules)
    for shown in (text(result), as_text(display(result)), words_in(render(result, "pdf"))):
        shown = " ".join(shown.split())
        assert r"Greatest [b]far\x1b, at most 1 more candle, under own.py" in shown
        assert r"[b]far\x1b 3: 1 candle added" in shown
    assert "(best found)" in text(result.replace(status="feasible", bound=None))
    assert "none is above 4" in text(result.replace(status="feasible", bound=4))
    last_row = text(compare(ROOM, Budget(), rules=rules)).splitlines()[-1]
    assert last_row.split() == [r"[b]far\x1b", "1", "3", "3", "optimal", "3", "3"]


def test_impossible_rules_give_no_count_and_no_curve():
    rules = Rules("own.py", b"def rules(m): m.model.add(m.lit[0, 0] == 0)")
    assert "Impossible" in text(solve(ROOM.replace(objective="dark"), Budget(), rules=rules))
    words = words_in(render(front(ROOM, Budget(), rules=rules), "pdf"))
    assert "Impossible" in words
    assert "for each budget" not in words


def test_csv_lists_the_added_candles():
    assert render(solved(), "csv") == b"row,col\n0,3\n"
    both = ResultSet[RoomResult](kind="solutions", results=[solved(), solved()])
    assert render(both, "csv") == b"result,row,col\n1,0,3\n2,0,3\n"


def test_a_picture_has_rulers_that_count_from_zero():
    result = solved(objective="dark", rows=["#" * 70] * 12)
    numbers = " ".join(words_in(render(result, "pdf")).split())
    assert " ".join(map(str, [*range(0, 70, 2), *range(0, 12, 2)])) in numbers


def test_solutions_are_numbered_and_say_whether_they_are_all_there():
    both = ResultSet[RoomResult](kind="solutions", results=[solved()] * 2, count=2, complete=False)
    for shown in (text(both), as_text(display(both)), words_in(render(both, "pdf"))):
        assert "Solution 2" in shown
        assert "2 solutions found. The list may be incomplete." in shown


def test_further_objectives_are_named():
    further = [{"name": "cost", "maximised": False, "value": 5, "bound": 4}]
    shown = text(solved().replace(status="feasible", further_objectives=further))
    assert "1 more candle, then least cost" in shown
    assert "cost 5: 1 candle added, 5 cells lit, 1 dark (best found; bound: cost ≥ 4)" in shown
