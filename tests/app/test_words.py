"""Getting words in, and changing them."""

import io
import json
import re

import openpyxl
from fixtures.app import PETS, relative
from playwright.sync_api import expect

THREE_LANGUAGES = "English,Deutsch,Français\ncat,Katze,chat\nhorse,Pferd,cheval\nrat,Ratte,rat\n"


def test_words_are_typed_into_the_table(tab):
    tab.click("Puzzles")
    tab.click("New crossword")
    expect(tab.page.locator("#empty-board")).to_be_visible()
    tab.field("Word 1").click()
    for word, clue in [("horse", "It neighs"), ("rat", "Rodent")]:
        tab.press(*word, "Tab", *clue, "Enter")
    expect(tab.word("rat")).to_be_visible()
    tab.settled()
    clues = {placed["entry"]: placed["clue"] for placed in tab.saved_result()["placements"]}
    assert clues == {"horse": "It neighs", "rat": "Rodent"}


def test_a_dropped_workbook_opens(tab):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for row in [("Word", "Clue"), *PETS.items()]:
        workbook.active.append(row)
    workbook.save(data)
    transfer = tab.page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(bytes)], "pets.xlsx"));
            return transfer;
        }""",
        list(data.getvalue()),
    )
    before = tab.page.url
    tab.page.dispatch_event("#stage", "drop", {"dataTransfer": transfer})
    tab.page.wait_for_url(lambda url: url != before)
    assert tab.words() == list(PETS)


def test_a_click_chooses_the_column(tab):
    tab.choose_file("animals.csv", THREE_LANGUAGES)
    tab.page.get_by_role("button", name="Deutsch").click()
    expect(tab.page.locator("#question-heading")).to_contain_text("clues")
    tab.page.get_by_role("button", name="Français").click()
    expect(tab.field("Word 1")).to_have_value("Katze")
    expect(tab.field("Clue 2")).to_have_value("cheval")

    tab.click("Wrong columns? Choose others")
    tab.page.get_by_role("button", name="English").click()
    tab.click("No clues")
    expect(tab.field("Word 1")).to_have_value("cat")
    expect(tab.field("Clue 1")).to_have_value("")


def test_notes_stand_beside_their_rows_until_the_row_is_corrected(tab):
    tab.open("list.txt", "horse\nx\nA&E\nrat\n")
    expect(tab.field("Word 2")).to_have_accessible_description(containing("fewer than two letters"))
    expect(tab.field("Word 3")).to_have_accessible_description(containing("without '&'"))
    tab.settled()
    assert tab.layout().keys() == {"horse", "A&E", "rat"}
    tab.type_word(2, "ah")
    expect(tab.page.locator("#note-1")).to_be_empty()
    expect(tab.word("ah")).to_be_visible()


def test_a_note_points_to_the_pages_own_control(tab):
    tab.open("list.txt", "die Katze\nder Hund\ndie Ratte\n")
    expect(tab.page.locator("#note-0")).to_have_text(re.compile("DIERATTE; see Layout → More"))


def containing(text):
    return re.compile(re.escape(text))


def test_bad_input_gets_the_terminals_message(tab, gridwright, scratch):
    text = 'words = ["cat", "rat"]\n\n[wishes]\nframe = "big"\n'
    (scratch / "bad.toml").write_text(text)
    tab.choose_file("bad.toml", text)
    shown = tab.page.inner_text("#banner-file p")
    assert "line 4" in shown
    assert gridwright("solve", "bad.toml").stderr.split() == ["error:", *shown.split()]


def test_a_file_past_the_limit_is_refused_and_not_cut_short(tab):
    tab.choose_file("huge.txt", "cat\nrat\n" + " " * 20_000_000 + "\nhorse\n")
    expect(tab.page.locator("#banner-file")).to_contain_text("the limit is 20,000,000 bytes")


def test_a_clue_never_changes_the_grid_and_a_word_keeps_the_rest(tab):
    tab.solve(words=PETS)
    before, searches = tab.layout(), []
    tab.page.route("**/jobs/search", lambda route: (searches.append(route), route.continue_()))
    tab.field("Clue 1").fill("Black Beauty")
    assert (tab.layout(), searches) == (before, [])

    tab.type_word(5, "toad")
    expect(tab.word("toad")).to_be_visible()
    tab.settled()
    assert relative(tab.layout(), PETS) == relative(before, PETS)

    tab.click("Remove toad")
    expect(tab.word("toad")).to_have_count(0)
    tab.settled()
    assert tab.layout() == before
    assert "Black Beauty" in json.dumps(tab.saved_result())


def test_a_tighter_rearrangement_is_offered_and_not_imposed(tab):
    tab.open_grid("C A T · ·", "· · O · ·", "· · E A R", "· · · · A", "· · · · T")
    tab.type_word(5, "tea")
    expect(tab.word("tea")).to_be_visible()
    tab.settled()
    kept = tab.saved_result()
    tab.click("Rearrange")
    rearranged = tab.saved_result()
    assert kept["limits"]["kept"] == 4
    assert rearranged["value"] < kept["value"]


def test_users_text_stays_text(tab):
    markup = "<img src=x onerror=alert(1)>"
    tab.solve(title=markup, words={"<b>cat</b>": markup, "rat": "</script><script>alert(1)"})
    tab.click("Puzzles")
    expect(tab.page.locator("#puzzle-list strong").first).to_have_text(markup)
    expect(tab.page.locator("main b, img[src=x]")).to_have_count(0)
    expect(tab.field("Clue 1")).to_have_value(markup)


def test_a_right_to_left_grid_is_mirrored(tab):
    tab.solve(words=["שלום", "לחם"], language="he")
    letters = tab.page.locator(".word[data-direction=across] span")
    assert letters.first.bounding_box()["x"] > letters.last.bounding_box()["x"]
