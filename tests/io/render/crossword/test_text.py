import io

import pytest
from fixtures.layouts import heart, layout, pets, several, staircase, stored, unsolved
from rich.cells import cell_len
from rich.console import Console

from gridwright.io.render.formats import display, render
from gridwright.io.render.options import Format
from gridwright.io.render.terminal import plain


def text(report):
    return render(report, Format.TEXT).decode()


def row_of(table, name):
    return " ".join([line for line in table.splitlines() if line.startswith(name)][-1].split())


def test_a_proved_layout():
    assert text(pets()) == (
        "C A T\nO · O\nW E E\n\n3x3, area 9, 4 intersections\nSmallest area: proved best\n"
    )


@pytest.mark.parametrize(
    ("objective", "ending"),
    [
        ("area", "Smallest area: best found (bound: area ≥ 6)\n"),
        ("intersections", "Most intersections: best found (bound: intersections ≤ 6)\n"),
        ("side", "Smallest square: best found (bound: side ≥ 6)\n"),
    ],
)
def test_an_unproved_layout_gives_its_bound(objective, ending):
    assert text(pets(status="feasible", objective=objective, bound=6)).endswith(ending)


def test_no_layout_is_one_line():
    assert text(unsolved("infeasible")) == "No layout: proved impossible\n"
    assert text(unsolved("unknown")) == "No layout: none found in time\n"


def test_left_out_words_are_counted_and_tiles_are_listed():
    shown = text(pets(left_out=["zebu", "yak"], tiles=pets().count_tiles()))
    assert "LEFT OUT, 2 of 6 words\n" in shown
    assert "8 tiles: A×1 C×1 E×2 O×2 T×1 W×1\n" in shown


def test_the_unused_words_of_a_pool_are_summed_up():
    shown = text(pets(objective="words", left_out=["[red]x\x1b[2J", *["yak"] * 99_995]))
    start = "Not used, 99,996 of 100,000 words: [red]x\\x1b[2J, yak,"
    assert " ".join(shown.split()).endswith(f"{start}{' yak,' * 5} yak and 99,988 more")


def test_a_name_that_is_missing_among_fillers_is_not_called_unused():
    assert "LEFT OUT, 1 of 3 words: Zoe" in text(heart(objective="words", left_out=["Zoe"]))


def test_a_shape_is_dotted_and_its_fillers_are_named():
    shown = text(layout("... .HI .T.", shape=[".X.", "XXX", ".X."]))
    assert shown.startswith("  ·\n· H I\n  T\n")
    assert text(heart()).endswith("Fillers: HUG\n")


def test_fillers_are_dim_at_a_terminal():
    screen = io.StringIO()
    Console(file=screen, color_system="standard", no_color=False).print(display(heart()))
    assert "\x1b[1;36mH\x1b[0m \x1b[2mU G" in screen.getvalue()


def test_a_kept_space_is_shown():
    assert text(layout("GO_ON")).startswith("G O ␣ O N\n")


def test_wide_letters_line_up():
    first, second = text(layout("日本語 .人.")).splitlines()[:2]
    assert cell_len(first.split("本")[0]) == cell_len(second.split("人")[0])


def test_a_letter_of_several_code_points_takes_one_cell():
    assert text(layout("किताब")).splitlines()[0].split() == ["कि", "ता", "ब"]


def test_a_right_to_left_grid_is_mirrored_and_held_in_that_order():
    first, second = text(layout("אבג ד..")).splitlines()[:2]
    assert first.split() == [f"\u200e{letter}" for letter in "גבא"]
    assert second.split()[-1] == "\u200eד"


def test_a_wide_grid_is_neither_wrapped_nor_cropped():
    rows = text(staircase(8)).split("\n\n")[0].splitlines()
    assert [len(row.split()) for row in rows] == [81] * 81


def test_text_does_not_depend_on_the_environment(monkeypatch):
    report = several("versions", pets(), pets())
    before = text(report)
    for name, value in {"COLUMNS": "20", "FORCE_COLOR": "1", "TERM": "dumb"}.items():
        monkeypatch.setenv(name, value)
    assert text(report) == before


def test_a_terminal_gets_colour():
    screen = io.StringIO()
    Console(file=screen, color_system="standard", no_color=False).print(display(pets()))
    assert "\x1b[32mproved best" in screen.getvalue()


def test_a_comparison_sets_grids_side_by_side_and_scores_each():
    most = pets(objective="intersections", status="feasible", bound=5)
    shown = text(several("objectives", pets(), most, unsolved("unknown", "side")))
    assert row_of(shown, "C A T") == "C A T C A T"
    assert row_of(shown, "Smallest area") == "Smallest area 9 4 3x3 proved best area ≥ 9"
    assert row_of(shown, "Most").endswith("9 4 3x3 best found intersections ≤ 5")
    assert row_of(shown, "Smallest square").endswith("- - - none found in time -")


def test_a_comparison_has_a_column_for_each_objective():
    own = pets(objective="[b]snug\x1b", maximised=False, value=-3, bound=-3)
    points = pets(objective="points", value=77, bound=77)
    shown = text(several("objectives", pets(), points, own))
    assert "words area intersections size points [b]snug\\x1b" in " ".join(shown.split())
    assert "4 9 4 3x3 77 - proved" in row_of(shown, "Most points")
    assert "\x1b" not in shown + text(own)


def test_a_narrow_table_breaks_no_name():
    report = several("objectives", pets(), pets(objective="intersections"))
    screen = io.StringIO()
    Console(file=screen, width=40).print(display(report), crop=False)
    assert "area intersections size" in " ".join(screen.getvalue().split())
    assert row_of(screen.getvalue(), "Most").startswith("Most intersections 9 4 3x3 proved")


def test_grids_that_do_not_fit_abreast_are_stacked():
    lines = text(several("versions", stored("states"), stored("states"))).splitlines()
    assert lines.index("Version B") > lines.index("Version A") + 25


def test_a_front_marks_its_proved_points():
    shown = text(several("front", pets(), pets(status="feasible")))
    assert "proved on the front" in row_of(shown, "Layout 1")
    assert "best found" in row_of(shown, "Layout 2")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mred\x07", r"\x1b[31mred\x07"),
        ("a\x9bb", r"a\x9bb"),
        ("abc\u202edef", r"abc\u202edef"),
        ("two\r\nlines", "two lines"),
        ("é שלום 日本 می\u200cروم", "é שלום 日本 می\u200cروم"),
    ],
)
def test_plain_writes_out_what_a_terminal_would_obey(typed, shown):
    assert plain(typed) == shown


@pytest.mark.parametrize(
    ("claims", "last_line"),
    [
        ({"complete": True}, "2 solutions with --frame 3x3. The list is complete."),
        ({"complete": False}, "2 solutions with --frame 3x3 found. The list may be incomplete."),
        ({"only_best": True}, "2 solutions with --frame 3x3 found. The list may be incomplete."),
        (
            {"only_best": True, "proved_best": True, "complete": True},
            "2 best solutions with --frame 3x3. The list is complete.",
        ),
        ({"proved_best": True}, "may be incomplete, but no other solution is better."),
    ],
)
def test_solutions_say_whether_their_list_is_complete(claims, last_line):
    framed = pets(wishes={"frame": "3x3"})
    shown = text(several("solutions", framed, framed).replace(count=2, **claims))
    assert row_of(shown, "Solution 1") == "Solution 1 Solution 2"
    assert shown.endswith(last_line + "\n")


def test_solutions_that_were_only_counted_are_one_line():
    counted = several("solutions").replace(count=7, complete=True)
    assert text(counted) == "7 solutions. The list is complete.\n"


def test_further_objectives_are_named_with_the_first_bound_that_is_open():
    further = [{"name": "dead ends", "maximised": False, "value": 2, "bound": 1}]
    assert text(pets(status="feasible", further_objectives=further)).splitlines()[-2:] == [
        "3x3, area 9, 4 intersections, dead ends 2",
        "Smallest area, then least dead ends: best found (bound: dead ends ≥ 1)",
    ]
    assert "area ≥ 8" in text(pets(status="feasible", bound=8, further_objectives=further))


@pytest.mark.parametrize(
    ("is_best", "verdict"), [(True, "proved best in the page's proportions"), (False, "best found")]
)
def test_the_proportions_of_a_page_are_not_named_as_a_wish(is_best, verdict):
    page = {"max_aspect": 1.34, "is_best": is_best}
    shown = text(pets(status="feasible", bound=8, limits={"page": page}))
    assert shown.endswith(f"Smallest area: {verdict} (bound: area ≥ 8)\n")
