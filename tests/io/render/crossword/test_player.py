"""The web page, played in real Chromium."""

from base64 import b64encode
from collections import Counter
from io import BytesIO

import pypdfium2
import pytest
from fixtures.layouts import heart, layout, pets, staircase, stored, vocabulaire, with_clues
from fixtures.playing import PHONE, compose, cursor, in_view, letters, press
from PIL import Image

from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.crossword.style import accent
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format


def test_a_whole_puzzle_is_played_by_typing_its_entries(play):
    page = play(vocabulaire(), solution_word="très bien")
    page.click("#across-1")
    for slot in NumberedGrid.of(vocabulaire()).slots:
        assert slot.clue in page.inner_text("#prompt")
        page.keyboard.type(slot.entry)
        press(page, "Tab")
    assert page.inner_text("#message").startswith("Bravo")
    assert page.locator("[data-copies]").all_inner_texts() == list("TRESBIEN")


def test_moving_by_keys(play):
    page = play(pets())
    page.click("#cell-0-0")
    assert press(page, "ArrowDown") == "1-0"
    assert press(page, "ArrowRight") == "1-2", "over the hole"
    assert press(page, "ArrowRight") == "1-2"
    assert press(page, "End") == "2-2"
    assert press(page, "ArrowLeft", "Home") == "2-0"
    assert press(page, "Tab") == "0-0"
    assert page.inner_text("#prompt") == "1 Down: It moos (3)"
    assert press(page, "Shift+Tab", "Enter", "Enter") == "0-2"
    assert press(page, "Tab") == "check", "the keyboard is not trapped"


def test_a_second_click_turns_the_direction(play):
    page = play(pets())
    page.click("#cell-0-0")
    assert "Across" in page.inner_text("#prompt")
    page.click("#cell-0-0")
    page.keyboard.type("cow")
    assert letters(page) == "C--O-W--"


def test_backspace_erases_and_then_steps_back(play):
    page = play(pets())
    page.click("#across-1")
    page.keyboard.type("cat")
    assert (press(page, "Backspace"), letters(page)) == ("0-2", "CA------")
    assert (press(page, "Backspace"), letters(page)) == ("0-1", "C-------")
    assert (press(page, "Home", "Delete"), letters(page)) == ("0-0", "--------")


def test_check_reveal_and_start_again(play):
    page = play(pets())
    page.click("#across-1")
    page.keyboard.type("cut")
    page.click("#check")
    assert page.inner_text("#message") == "Wrong letters: 1"
    assert page.get_attribute("[aria-invalid=true]", "id") == "cell-0-1"
    press(page, "ArrowLeft")
    page.click("#reveal_letter")
    assert letters(page) == "CAT-----"
    page.click("#down-2")
    page.click("#reveal_word")
    assert letters(page) == "CAT-O--E"
    page.click("#reveal_all")
    assert letters(page) == "CATOOWEE"
    page.click("#clear")
    assert (letters(page), page.inner_text("#message")) == ("--------", "")


def test_a_full_grid_with_a_mistake_is_not_solved(play):
    page = play(layout("CAT"))
    page.click("#cell-0-0")
    page.keyboard.type("cut")
    assert page.inner_text("#message") == "Wrong letters: 1"


def test_progress_survives_a_reload_and_belongs_to_one_puzzle(play, tmp_path):
    page = play(pets())
    page.click("#across-1")
    page.keyboard.type("ca")
    page.reload()
    assert letters(page) == "CA------"
    (tmp_path / "puzzle.html").write_bytes(render(pets(title="Another"), Format.HTML))
    page.reload()
    assert letters(page) == "--------"


def test_given_letters_and_kept_spaces_are_typed_over(play):
    page = play(layout("GO_UP"), reveal=("o",))
    page.click("#cell-0-0")
    page.keyboard.type("gx up")
    assert letters(page) == "GOUP"


@pytest.mark.parametrize(
    ("grid", "language", "typed"),
    [
        ("AÑO2", "es", "áño2"),
        ("ÉTÉ", None, "e\u0301té"),
        ("GRUESSE", "de", "grüße"),
        ("İYI", "tr", "iyı"),
        ("ĲSJE", "nl", "ijsje"),
        ("キツテ", "ja", "キッテ"),
        ("ΟΔΟΣ", "el", "οδός"),
        ("किताब", None, "किताब"),
        ("ಲಕ್ಷ್ಮಿ", None, "ಲಕ್ಷ್ಮಿ"),
    ],
)
def test_keys_are_spelled_as_the_grid_is(play, grid, language, typed):
    page = play(layout(grid, language=language))
    page.click("#cell-0-0")
    page.keyboard.type(typed)
    assert letters(page) == grid


def test_a_dead_key_waits_for_its_letter(play):
    page = play(layout("ÑÊA"))
    page.click("#cell-0-0")
    compose(page, "˜", result="ñ")
    compose(page, "ˆ", result="ê")
    page.wait_for_selector("#cell-0-2:focus")
    assert letters(page) == "ÑÊ-"


def test_an_input_method_is_awaited(play):
    page = play(layout("日本語"))
    page.click("#cell-0-0")
    compose(page, "n", "に", "にほん", result="日本")
    assert letters(page) == "日本-"


@pytest.mark.parametrize(
    ("stages", "result", "entered"),
    [
        (["t", "to", "too"], "too", "TOO--"),
        (["t", "tp", "tpa", "tp", "t"], "t", "T----"),
        (["t", "ta", "tao"], "toast", "TOAST"),
    ],
    ids=["a growing word", "backspace", "a correction"],
)
def test_composed_text_is_entered_once(play, stages, result, entered):
    page = play(layout("TOAST"))
    compose(page, *stages, result=result)
    assert letters(page) == entered


def test_a_word_shows_while_it_is_composed_and_stays_if_the_player_moves_on(play):
    page = play(pets())
    compose(page, "c", "ca")
    assert page.get_attribute(".composing", "data-letter") == "C"
    assert page.input_value("#cell-0-1") == "A"
    page.click("#cell-2-0")
    page.keyboard.type("w")
    assert letters(page) == "CA---W--"


@pytest.mark.parametrize("echo", ["insertText", "insertFromComposition"])
def test_composed_text_that_is_reported_again_is_ignored(play, echo):
    page = play(layout("日本語"))
    page.evaluate(
        """echo => {
            const send = (Kind, type, more) => document.activeElement.dispatchEvent(
                new Kind(type, { bubbles: true, data: "日", ...more }));
            send(CompositionEvent, "compositionstart");
            send(InputEvent, "input", { inputType: "insertCompositionText" });
            send(CompositionEvent, "compositionend");
            send(InputEvent, "input", { inputType: echo });
        }""",
        echo,
    )
    assert letters(page) == "日--"


def test_the_first_word_is_ready_at_once(play):
    page = play(pets())
    page.keyboard.type("ca")
    page.click("h1")
    page.keyboard.type("t")
    assert letters(page) == "CAT-----"


def test_typing_past_a_words_end_leaves_its_last_letter(play):
    page = play(pets())
    page.keyboard.type("cats")
    assert letters(page) == "CAT-----"
    press(page, "End", "p")
    assert letters(page) == "CAP-----", "it can still be corrected"


def test_shortcuts_are_shown_and_act_on_the_current_word(play):
    page = play(pets())
    shown = page.locator("kbd").all_inner_texts()
    assert shown == ["Ctrl+Enter", "Alt+Enter", "Alt+Shift+Enter", "Esc"]
    press(page, "Tab", "x", "Control+Enter")
    assert page.inner_text("#message") == "Wrong letters: 1"
    assert (press(page, "Alt+Enter"), letters(page)) == ("2-1", "-----XE-")
    assert (press(page, "Alt+Shift+Enter"), letters(page)) == ("2-1", "-----WEE")
    assert press(page, "Shift+Enter", "Escape", "Tab", "Tab") == "reveal_word"
    assert (press(page, "Enter"), letters(page)) == ("0-0", "CAT--WEE")


def test_messages_are_true(play):
    page = play(pets(), reveal=("a",))
    press(page, "Control+Enter")
    assert page.inner_text("#message") == "There is nothing to check yet."
    press(page, "c", "Control+Enter")
    assert page.inner_text("#message") == "No mistakes so far. Empty cells: 6"
    page.click("#reveal_all")
    assert page.inner_text("#message") == "The grid is full. Letters revealed: 6"


def test_two_tabs_stay_in_step(play):
    first = play(pets())
    with first.context.new_page() as second:
        second.goto(first.url)
        first.keyboard.type("cat")
        second.wait_for_function("() => document.getElementById('cell-0-2').value === 'T'")
        press(second, "Tab", "w")
        first.wait_for_function("() => document.getElementById('cell-2-0').value === 'W'")
        assert letters(first) == letters(second) == "CAT--W--"


@pytest.mark.parametrize("variant", [{"word_bank": True}, {"solution_word": "tea"}])
def test_variants_of_one_list_are_saved_apart(play, variant):
    play(pets()).keyboard.type("cat")
    page = play(pets(), **variant)
    assert letters(page) == "--------"
    page.keyboard.type("x")
    assert letters(play(pets())) == "CAT-----"


def test_on_a_phone(play):
    page = play(vocabulaire(), PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.tap("#across-1")
    compose(page, "v", "vé", "vél", "vélo", result="vélo")
    assert letters(page).startswith("VELO-")
    page.evaluate("document.execCommand('delete')")  # A phone's Backspace, which sends no key.
    assert letters(page).startswith("VEL--")


def test_a_fill_in_strikes_out_the_words_that_are_used(play):
    page = play(layout("TOAST O...O E...E"))
    page.click("#cell-1-0")
    press(page, "Home")
    page.keyboard.type("toe")
    assert page.locator(".bank .used").all_inner_texts() == ["TOE"]


def test_a_right_to_left_grid_is_mirrored(play):
    page = play(layout("אבג"))
    first, last = (page.locator(f"#cell-0-{col}").bounding_box()["x"] for col in (0, 2))
    assert first > last
    page.click("#cell-0-0")
    assert press(page, "ArrowLeft") == "0-1"


def test_cells_are_labelled_for_screen_readers(play):
    page = play(pets())
    cell = page.get_by_role("textbox", name="row 2, column 3")
    cell.focus()
    assert page.inner_text("#" + cell.get_attribute("aria-describedby")) == "2 Down: On a foot (3)"


def test_markup_in_a_clue_or_a_title_stays_text(play):
    hostile = "</script></title><img src=x onerror=f()> \"$script' &amp; <!--"
    page = play(layout("CAT", {"cat": hostile}, title=hostile))
    assert page.title() == page.inner_text("h1") == hostile
    assert hostile in page.inner_text("#across-1")
    assert hostile in page.inner_text("#prompt")
    assert page.locator("img").count() == 0


def test_a_large_fill_in_on_a_phone_pans_and_shows_the_words_that_fit(play):
    result = stored("states")
    page = play(result, PHONE)
    assert page.locator("#cell-0-0").bounding_box()["width"] >= 31  # Inside its border.
    slots = NumberedGrid.of(result).slots
    for slot in slots[:2]:
        page.keyboard.type(slot.entry)
        assert in_view(page, ":focus")
        fitting = sorted(other.entry for other in slots if len(other.answer) == len(slot.answer))
        assert sorted(page.locator("#candidates li").all_inner_texts()) == fitting
        assert in_view(page, "#candidates li")
        assert slot.entry in page.locator("#candidates .used").all_inner_texts()
        press(page, "Tab")
    press(page, *["Shift+Enter"] * 3, "End")
    assert page.evaluate("scrollY") > 0
    assert in_view(page, ":focus, #candidates li")


def test_a_long_clue_is_shown_whole_at_any_zoom_and_no_input_is_small(play):
    page = play(with_clues(stored("presidents"), "A long clue, this. " * 40 + "{}"), PHONE)
    assert page.eval_on_selector("#prompt", "clue => clue.scrollHeight <= clue.clientHeight")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2.5})
    press(page, "Shift+Enter", "End")
    assert page.evaluate("visualViewport.scale > 2 && visualViewport.offsetTop > 0")
    assert in_view(page, "#prompt, :focus")
    devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
    sizes = "all => all.map(input => parseFloat(getComputedStyle(input).fontSize))"
    assert min(play(stored("states")).eval_on_selector_all("input", sizes)) >= 16


def test_the_solution_word_is_seen_while_solving_on_a_phone(play):
    page = play(stored("states"), PHONE, solution_word="well done")
    assert in_view(page, "#solution-word .cell")
    press(page, "Shift+Enter", "End")
    assert in_view(page, "#solution-word .cell, :focus")


def test_a_shape_has_its_outline_behind_the_cells(play):
    page = play(heart())
    assert page.eval_on_selector_all(
        "#grid .cell",
        """all => all.every(cell => {
            const line = document.querySelector("#grid path"), box = cell.getBoundingClientRect();
            const middle = new DOMPoint(box.left + box.width / 2, box.top + box.height / 2);
            return line.isPointInFill(middle.matrixTransform(line.getScreenCTM().inverse()));
        })""",
    )
    page.click("#cell-2-2")
    assert cursor(page) == "2-2"


def printed(page):
    return pypdfium2.PdfDocument(page.pdf(format="A4", prefer_css_page_size=True))


def text_on(sheet):
    return " ".join(sheet.get_textpage().get_text_range().split())


@pytest.mark.parametrize("result", [vocabulaire(), stored("planets")])
def test_it_prints_on_one_page_without_its_buttons(play, result):
    (sheet,) = printed(play(result))
    assert "Date" in text_on(sheet)
    assert "Enter" not in text_on(sheet)


def test_it_prints_empty_unless_asked(play):
    page = play(layout("QXZ", {"qxz": "Odd letters"}), reveal=("z",), solution_word="q")
    page.keyboard.type("qx")
    assert set(text_on(printed(page)[0])) & set("QXZ") == {"Z"}
    page.check("#print_letters")
    assert set(text_on(printed(page)[0])) >= set("QXZ")


def test_a_wide_grid_turns_the_page_and_a_huge_one_points_to_the_pdf(play):
    wide = printed(play(layout("ABCDEFGHIJ" * 4)))[0]
    assert wide.get_width() > wide.get_height()
    assert "PDF" not in text_on(wide)
    page = play(staircase(5))
    assert "Use its PDF" in page.inner_text(".controls")
    assert "Use its PDF" in " ".join(map(text_on, printed(page)))


def middle_of(page, cell):
    box = page.locator(f"#cell-{cell.row}-{cell.col}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("with_long_clues", [False, True])
def test_a_crossing_stays_under_the_finger_that_turns_its_word(play, with_long_clues):
    result = stored("presidents")
    if with_long_clues:
        clues = [f"{'Long. ' * (25 * (k % 4))}Who?" for k in range(len(result.placements))]
        placed = zip(result.placements, clues, strict=True)
        result = result.replace(placements=[p.replace(clue=clue) for p, clue in placed])
    page, slots = play(result, PHONE), NumberedGrid.of(result).slots
    uses = Counter(cell for slot in slots for cell in slot.cells)
    for cell in [cell for cell in sorted(uses) if uses[cell] == 2][1::6]:
        centre = "input => input.scrollIntoView({block: 'end', inline: 'center'})"
        page.eval_on_selector(f"#cell-{cell.row}-{cell.col}", centre)
        finger, prompts = middle_of(page, cell), set()
        for _ in range(2):
            page.touchscreen.tap(*finger)
            assert cursor(page) == f"{cell.row}-{cell.col}"
            assert middle_of(page, cell) == pytest.approx(finger, abs=1)
            prompts.add(page.inner_text("#prompt"))
        assert len(prompts) == 2


@pytest.mark.parametrize("target", ["#check", ".clues:last-of-type li:last-child"])
def test_a_tap_far_below_an_open_composition_acts(play, target):
    page = play(with_clues(stored("presidents"), "Who is {}?"), PHONE)
    compose(page, "q", "qq")
    page.eval_on_selector(target, "element => element.scrollIntoView({block: 'center'})")
    box = page.locator(target).bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + box["height"] / 2)
    page.wait_for_selector("#message.bad" if target == "#check" else f"{target}.current")
    assert letters(page).count("Q") == 2


def test_reveals_count_though_they_are_typed_over(play):
    page = play(layout("CAT"))
    press(page, "c", "Alt+Shift+Enter", "End", "Backspace", "Home", "c", "a")
    page.reload()
    press(page, "t")
    assert page.inner_text("#message") == "The grid is full. Letters revealed: 2"
    page.click("#clear")
    page.keyboard.type("cat")
    assert page.inner_text("#message").startswith("Well done")


def test_keys_act_after_a_click_on_the_background(play):
    page = play(pets())
    page.keyboard.type("x")
    page.click("h1")
    press(page, "Control+Enter")
    assert page.inner_text("#message") == "Wrong letters: 1"
    page.click("h1")
    assert press(page, "ArrowRight") == "0-2"


def test_check_brings_a_wrong_letter_into_view(play):
    page = play(stored("states"), PHONE)
    press(page, "q", "Shift+Enter", "End")
    assert page.evaluate("scrollY") > 0
    page.tap("#check")
    assert in_view(page, ".wrong")


@pytest.mark.parametrize(
    ("given", "typed"),
    [("n", "ebraska"), ("n", "nebraska"), ("b", "neraska"), ("a", "nebrsk"), ("a", "nebrskx")],
)
def test_a_given_letter_may_be_typed_or_left_out(play, given, typed):
    page = play(layout("NEBRASKA", {"nebraska": "A state"}), reveal=(given,))
    page.click("#cell-0-0")
    page.keyboard.type(typed)
    assert letters(page) == "NEBRASKA"


@pytest.mark.parametrize(("given", "typed"), [((), "roost"), (("r",), "oost")])
def test_a_slip_in_the_last_letter_is_typed_over(play, given, typed):
    page = play(layout("ROOT", {"root": "Of a tree"}), reveal=given)
    page.keyboard.type(typed)
    assert letters(page) == "ROOT"


def test_after_a_reload_the_cursor_is_where_it_was(play):
    page = play(pets())
    page.click("#down-2")
    page.keyboard.type("t")
    page.reload()
    page.keyboard.type("oe")
    assert letters(page) == "--T-O--E"


def test_without_a_key_letters_are_checked_but_cannot_be_revealed(play):
    page = play(layout("ЖУК", {"жук": "A beetle"}), key="none")
    assert page.locator("button").count() == 2
    assert '"answer"' not in page.text_content("#puzzle")
    assert not set("ЖУК") & set(page.content())
    press(page, "Alt+Enter", "Alt+Shift+Enter")
    assert letters(page) == "---"
    page.keyboard.type("жук")
    assert page.locator("#message.good").count() == 1


def test_the_key_alone_is_the_filled_grid(play):
    page = play(pets(title="Pets"), key="only")
    page.keyboard.type("x")
    assert (letters(page), page.title()) == ("CATOOWEE", "Pets: Answer key")
    assert (page.locator("button").count(), page.inner_text("#message")) == (0, "")


def test_the_options_of_a_pupils_sheet(play):
    texts = {"subtitle": "<b>Class 3</b>", "instructions": "Use $pencil & <i>"}
    look = {"colour": "ffee00", "font": "DejaVu Sans Mono", "lowercase": True}
    page = play(pets(), first_letters=True, **texts, **look)
    assert {name: page.inner_text(f".{name}") for name in texts} == texts
    assert letters(page) == "C-T--W--"
    style = page.eval_on_selector("#cell-0-0", "input => ({...getComputedStyle(input)})")
    assert style["textTransform"] == "lowercase"
    assert style["fontFamily"].startswith('"DejaVu Sans Mono"')
    heading = page.eval_on_selector("h2", "heading => getComputedStyle(heading).color")
    assert heading == "rgb({}, {}, {})".format(*bytes.fromhex(accent("#ffee00")[1:]))


def test_a_picture_is_shown_with_its_clue_and_in_the_bar(play):
    png = BytesIO()
    Image.new("RGB", (40, 30), "red").save(png, "PNG")
    picture = "data:image/png;base64," + b64encode(png.getvalue()).decode()
    first, *others = pets().placements
    page = play(pets().replace(placements=[first.replace(clue=None, picture=picture), *others]))
    assert page.eval_on_selector_all("img", "all => all.map(img => img.naturalWidth)") == [40, 40]
    assert page.inner_text("#prompt") == "1 Across: (3)"
    press(page, "Tab")
    assert page.locator("#prompt img").count() == 0
