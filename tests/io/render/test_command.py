"""The command `render`."""

import json
from pathlib import Path

import pytest
from fixtures.layouts import layout, pets, several, with_clues
from typer.testing import CliRunner

from gridwright.cli.app import app
from gridwright.io.errors import InputError
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions

ROOM_FRONT = Path(__file__).parents[2] / "fixtures" / "format_1" / "room-front.result.json"

pytestmark = pytest.mark.usefixtures("scratch")


def rendered(source, *options, to):
    done = CliRunner().invoke(
        app, ["render", str(source), *options, "-o", to], catch_exceptions=False
    )
    assert done.exit_code == 0, done.output
    return Path(to).read_bytes()


def saved(report):
    Path("saved.json").write_bytes(render(report, Format.JSON))
    return "saved.json"


def test_a_typed_grid_is_drawn():
    Path("grid.txt").write_text("cat\no.o\nwee\n")
    assert rendered("grid.txt", to="grid.svg") == render(pets(), Format.SVG)
    assert rendered("grid.txt", to="out.txt").endswith(b"4 intersections\n"), "and no verdict"


def test_one_of_a_set_goes_to_any_format():
    second = with_clues(layout("COW A.E TOE"))
    source = saved(several("versions", pets(), second))
    assert rendered(source, "--select", "2", to="b.html") == render(second, Format.HTML)


def test_one_point_of_a_rooms_front_is_selected():
    front = json.loads(rendered(ROOM_FRONT, to="all.json"))
    assert json.loads(rendered(ROOM_FRONT, "--select", "2", to="one.json")) == front["results"][1]


@pytest.mark.parametrize("number", ["0", "3"])
def test_a_number_that_the_set_lacks_is_refused(number):
    with pytest.raises(InputError, match=f"saved.json.*--select {number}.*1 to 2"):
        rendered(saved(several("versions", pets(), pets())), "--select", number, to="a.svg")


def test_a_saved_result_keeps_its_numbering_in_a_pdf():
    tall = with_clues(layout(" ".join("ABCDEFGHIJ" * 4)))
    assert rendered(saved(tall), to="a.pdf") == render(
        tall, Format.PDF, RenderOptions(transpose=False)
    )
