import pytest

from gridwright.io.document_writer import write_document
from gridwright.io.read import parse
from gridwright.models.crossword.schema import Crossword
from gridwright.models.lumen.schema import Room

EVERYTHING = Crossword(
    title='A "title"',
    words=[("été (m)", "Hot\n\x7f \\ 🌞"), "thé"],
    fill=["tea"],
    remarks="drop",
    objective="points",
    points={"word": 1, "crossed": {"É": 2}},
    wishes={"frame": "9x9", "shape": ["XX.", "XXX"], "cross": "été+thé", "pin": "thé:down"},
)


@pytest.mark.parametrize("kind", ["toml", "json"])
@pytest.mark.parametrize("instance", [EVERYTHING, Room(strength=2, rows=["CX", "X#"])])
def test_a_written_document_reads_back_the_same(instance, kind):
    assert parse(write_document(instance, kind).encode(), f"a.{kind}") == instance
