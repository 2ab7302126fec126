import json
import subprocess
import sys

import pytest
from fixtures.layouts import layout, pets, several, unsolved

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.formats import (
    check_renderable,
    note_unseen_title,
    options_for,
    page_aspect,
    render,
)
from gridwright.io.render.options import Format, RenderOptions
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.notes import collecting_notes
from gridwright.models.result import ResultSet

NO_FONT_HAS_THIS = "\U0010fffd"
CROSSWORD_FORMATS = [each for each in Format if each is not Format.CSV]
ROOM = Room(strength=1, rows=["CX"])
COUNTED_ROOM = RoomResult(
    objective="dark",
    status="optimal",
    value=1,
    bound=1,
    dark=1,
    levels=[[1, 0]],
    candles=[{"row": 0, "col": 0}],
    strength=1,
    rows=["CX"],
)


@pytest.mark.parametrize("file_format", Format)
def test_a_format_is_found_by_its_extension(file_format):
    assert Format.from_path(f"my.sheet{file_format.extension.upper()}") is file_format


def test_an_unknown_extension_is_an_error_that_lists_the_known():
    with pytest.raises(InputError, match=r"x\.odt.*\.txt.*\.pdf"):
        Format.from_path("x.odt")


@pytest.mark.parametrize("file_format", CROSSWORD_FORMATS)
@pytest.mark.parametrize("grid", ["HI", "H I", "GO_ON O...O", "TOAST O...O E...E"])
def test_odd_layouts_come_out_the_same_each_time_in_every_format(grid, file_format):
    assert render(layout(grid), file_format) == render(layout(grid), file_format) != b""


def test_json_reads_back():
    result = pets(title="Été")
    written = render(result, Format.JSON)
    assert CrosswordResult.model_validate_json(written) == result
    assert "Été" in written.decode()
    assert written.endswith(b"}\n")


def test_json_of_a_set_keeps_the_fields_of_its_puzzle():
    written = render(ResultSet(kind="objectives", results=(pets(),)), Format.JSON)
    assert len(json.loads(written)["results"][0]["placements"]) == 4


def test_a_room_goes_to_its_own_writers():
    assert render(COUNTED_ROOM, Format.TEXT) == b"1\n"
    assert render(COUNTED_ROOM, Format.PNG).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("report", "file_format", "cause"),
    [
        (COUNTED_ROOM, Format.HTML, "for crosswords"),
        (several("versions", pets(), pets()), Format.PUZ, "one puzzle"),
        (several("versions", unsolved()), Format.PDF, "no layout"),
        (several("objectives"), Format.TEXT, "no results"),
        (pets(), Format.CSV, "room"),
        (several("front", pets()), Format.DOCX, "--select"),
        (unsolved(), Format.HTML, "no layout"),
        (layout("CAT", {"cat": f"é{NO_FONT_HAS_THIS}ñ"}), Format.PDF, r"U\+10FFFD"),
        (layout(f"É{NO_FONT_HAS_THIS}"), Format.SVG, r"U\+10FFFD"),
        (layout(f"É{NO_FONT_HAS_THIS}"), Format.PNG, r"U\+10FFFD"),
    ],
)
def test_what_cannot_be_written_is_an_input_error(report, file_format, cause):
    with pytest.raises(InputError, match=cause):
        render(report, file_format)


def test_an_option_without_effect_is_a_warning():
    with pytest.warns(InputWarning, match="word-bank has no effect on svg"):
        render(pets(), Format.SVG, RenderOptions(word_bank=True))


def test_an_option_is_kept_for_its_own_output_or_if_no_output_uses_it():
    asked, outputs = RenderOptions(word_bank=True, empty=True), [Format.JSON, Format.HTML]
    for_json, for_html = (options_for(pets(), each, asked, outputs) for each in outputs)
    assert for_json == RenderOptions(empty=True, transpose=False)
    assert for_html == asked.replace(transpose=False)


def words(*entries, **fields):
    return Crossword(words=entries, **fields)


@pytest.mark.parametrize(
    ("instance", "file_format", "options", "kind", "cause"),
    [
        (ROOM, Format.IPUZ, {}, None, "for crosswords"),
        (words("cat"), Format.HTML, {}, "objectives", "one puzzle"),
        (words("cat", wishes={"versions": 2}), Format.IPUZ, {}, None, "one puzzle"),
        (words("cat"), Format.PDF, {"reveal": ["dog"]}, None, "'dog'"),
        (words("cat"), Format.HTML, {"solution_word": "cow"}, None, "O, W"),
        (words("кот"), Format.PUZ, {}, None, "ipuz"),
        (words({"word": "cat", "clue": NO_FONT_HAS_THIS}), Format.PDF, {}, None, "no font"),
    ],
)
def test_faults_are_found_before_solving(instance, file_format, options, kind, cause):
    with pytest.raises(InputError, match=cause):
        check_renderable(instance, file_format, RenderOptions(**options), kind)


@pytest.mark.parametrize("file_format", [each for each in CROSSWORD_FORMATS if each != "pdf"])
def test_a_clue_needs_no_font_where_it_is_not_typeset(file_format):
    instance = words({"word": "cat", "clue": NO_FONT_HAS_THIS})
    assert check_renderable(instance, file_format, RenderOptions(reveal=["c", "cat"])) is None


def test_a4_suits_a_thinner_grid_than_letter():
    assert 1 < page_aspect(RenderOptions(paper="letter")) < page_aspect(RenderOptions()) < 1.5


def test_heavy_libraries_load_only_when_needed():
    script = (
        "import sys, gridwright.io.render.formats, gridwright.io.render.crossword.formats;"
        "print({'typst', 'puz', 'docx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("size", "cause"),
    [("20", "its unit"), ("2ft", "its unit"), ("1mm", "3 to 150"), ("7in", "177")],
)
def test_a_cell_size_needs_a_unit_and_has_limits(size, cause):
    with pytest.raises(ValueError, match=cause):
        RenderOptions(cell_size=size)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "b7"}, "a3, a4, a5, letter.*30x40cm"),
        ({"paper": "30x40"}, "with a unit"),
        ({"paper": "30x40mm"}, "100 to 2000 mm, not 30"),
        ({"colour": "red"}, "hex digits"),
    ],
)
def test_bad_paper_and_colours_are_explained(options, cause):
    with pytest.raises(ValueError, match=cause):
        RenderOptions(**options)


def test_a_colour_has_two_spellings_and_one_form():
    assert RenderOptions(color="#C3a") == RenderOptions(colour="cc33aa")


def test_a_missing_font_is_refused_before_solving_with_suggestions():
    with pytest.raises(InputError, match=r"'Libertine' is not installed.*Libertinus Serif"):
        check_renderable(words("cat"), Format.PDF, RenderOptions(font="Libertine"))


def test_a_chosen_font_is_used():
    options = RenderOptions(font="new computer modern")
    assert b"NewCM" in render(pets(), Format.PDF, options)
    assert b"NewCM" not in render(pets(), Format.PDF)


def test_a_title_that_no_output_shows_gets_a_note():
    with collecting_notes() as notes:
        note_unseen_title(pets(), [Format.PNG, Format.PDF], RenderOptions())
        note_unseen_title(pets(), [Format.PNG], RenderOptions(style="poster"))
        assert not notes
        note_unseen_title(pets(), [Format.PNG], RenderOptions())
    assert "title has no effect on png" in notes[0]
