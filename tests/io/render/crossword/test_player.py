"""The web page, played in real Chromium."""

import pypdfium2
import pytest
from fixtures.layouts import layout, pets, stored, vocabulaire

from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def play(browser, tmp_path):
    """Open a result's page offline. A script error or a request fails the test."""
    contexts, faults = [], []

    def open_page(result, device=None, **options):
        path = tmp_path / "puzzle.html"
        path.write_bytes(render(result, Format.HTML, RenderOptions(**options)))
        contexts.append(browser.new_context(offline=True, **device or {}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def letters(page):
    values = page.eval_on_selector_all("#grid input", "all => all.map(input => input.value)")
    return "".join(value or "-" for value in values)


def cursor(page):
    return page.evaluate("document.activeElement.id").removeprefix("cell-")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return cursor(page)


def compose(page, *stages, result=None):
    """Type as a dead key, an input method or a phone's keyboard does."""
    devtools = page.context.new_cdp_session(page)
    for text in stages:
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        devtools.send("Input.imeSetComposition", {"text": text, **caret})
    if result:
        devtools.send("Input.insertText", {"text": result})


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
    assert page.inner_text("#message").startswith("Well done")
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
        ("ΟΔΟΣ", "el", "οδός"),
        ("किताब", None, "किताब"),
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
    assert (letters(page), cursor(page)) == ("ÑÊ-", "0-2")


def test_an_input_method_is_awaited(play):
    page = play(layout("日本語"))
    page.click("#cell-0-0")
    compose(page, "n", "に", "にほん", result="日本")
    assert letters(page) == "日本-"


def test_on_a_phone(play):
    page = play(vocabulaire(), PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.tap("#across-1")
    compose(page, "v", "é", "l", "o")
    assert letters(page).startswith("VELO-")
    page.evaluate("document.execCommand('delete')")  # A phone's Backspace, which sends no key.
    assert letters(page).startswith("VEL--")


def test_a_fill_in_strikes_out_the_words_that_are_used(play):
    page = play(layout("TOAST O...O E...E"))
    page.click("#cell-1-0")
    press(page, "Home")
    page.keyboard.type("toe")
    assert page.locator(".used").all_inner_texts() == ["TOE"]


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


@pytest.mark.parametrize("result", [vocabulaire(), stored("planets")])
def test_it_prints_on_one_page_without_its_buttons(play, result):
    page = play(result)
    (printed,) = pypdfium2.PdfDocument(page.pdf(format="A4"))
    text = printed.get_textpage().get_text_range()
    assert "Date" in text
    assert page.inner_text("#check") not in text
