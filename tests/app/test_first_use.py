"""What a new installation must do. These tests are also run against the installed wheel."""

import io
import re

import pypdfium2
from fixtures.app import PETS, Server
from playwright.sync_api import expect


def test_it_opens_on_a_finished_example_that_prints(tmp_path, new_tab):
    with Server(tmp_path) as server:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", server.address)
        tab = new_tab(server)
        assert "token" not in tab.page.url
        assert sorted(tab.layout()) == sorted(tab.words())
        assert len(tab.words()) > 10
        expect(tab.page.locator("#example-note")).to_be_visible()

        tab.click("Finish")
        expect(tab.page.get_by_alt_text("Page 1 of 2")).to_be_visible()
        sheet = pypdfium2.PdfDocument(io.BytesIO(tab.download("Download PDF")))
        assert "A slow river of ice" in sheet[0].get_textpage().get_text_bounded()

        tab.page.keyboard.press("Escape")
        tab.click("Puzzles")
        tab.click("Quit gridwright")
        assert server.process.wait(60) == 0


def test_a_pasted_list_is_laid_out_and_proved(tab):
    tab.click("Puzzles")
    tab.click("New crossword")
    tab.click("Paste a list")
    tab.page.fill("#paste-text", "\n".join(f"{word}: {clue}" for word, clue in PETS.items()))
    tab.click("Make the crossword")
    expect(tab.page.locator("#verdict")).to_have_text(re.compile("^Smallest possible.*, proved$"))
    assert tab.layout().keys() == PETS.keys()
    expect(tab.field("Clue 3")).to_have_value("It purrs")


def test_the_other_examples_open(tab):
    tab.click("Puzzles")
    tab.click("a gift")
    expect(tab.word("Margaret")).to_be_visible()
    tab.click("Puzzles")
    tab.click("a building")
    expect(tab.page.locator("#figures")).to_contain_text("Every cell is lit")


def test_it_says_that_it_is_preparing_and_still_shows_a_layout(tab):
    status = {"readiness": "compiling", "file": None, "rules": None}
    tab.page.route("**/api/status", lambda route: route.fulfill(json=status))
    expect(tab.page.locator("#preparing")).to_contain_text("Preparing for first use")
    with tab.page.expect_request("**/api/jobs/search") as search:
        tab.solve(words=PETS)
    assert not search.value.post_data_json["repeatable"], "counted work waits for the compiler"
    assert tab.layout().keys() == PETS.keys()
