"""Previews, options and downloads."""

import io
import json
import zipfile

import puz
import pypdfium2
import pytest
from fixtures.app import PETS
from fixtures.playing import letters
from playwright.sync_api import expect


def texts_of(data):
    pages = pypdfium2.PdfDocument(io.BytesIO(data))
    return [page.get_textpage().get_text_bounded() for page in pages]


def test_a_worksheet_has_its_options_in_the_preview_and_every_format(tab):
    tab.solve(title="Pets", words=PETS)
    layout = tab.layout()
    tab.click("Finish")
    tab.field("Subtitle").fill("Class 4b")
    tab.page.select_option("[name=key]", "none")
    expect(tab.page.get_by_alt_text("Page 1 of 1")).to_be_visible()

    (page,) = texts_of(tab.download("Download PDF"))
    assert "Class 4b" in page
    word_file = zipfile.ZipFile(io.BytesIO(tab.download("Word")))
    assert b"Class 4b" in word_file.read("word/document.xml")
    assert tab.download("Picture (PNG)").startswith(b"\x89PNG")
    assert b"<svg" in tab.download("Drawing (SVG)")
    assert b"It purrs" in tab.download("Web page")
    assert json.loads(tab.download("ipuz"))["title"] == "Pets"
    assert "It purrs (3)" in puz.load(tab.download("Across Lite")).clues
    assert b"intersections" in tab.download("Text")
    placements = json.loads(tab.download("JSON"))["placements"]
    assert {p["entry"]: (p["row"], p["col"], p["direction"]) for p in placements} == layout


def test_a_bad_option_is_explained_beside_the_preview(tab):
    tab.solve(words=PETS)
    tab.click("Finish")
    tab.page.click("#finish-form summary")
    tab.page.fill("[name=solution_word]", "zzz")
    expect(tab.page.locator("#finish-remarks .error")).to_contain_text("Z")


def test_it_can_be_played(tab):
    tab.solve(words=PETS)
    tab.click("Finish")
    with tab.page.expect_popup() as opened:
        tab.click("Play it")
    player = opened.value
    player.get_by_text("It purrs").first.click()
    player.keyboard.type("cat")
    assert sorted(letters(player).replace("-", "")) == sorted("CAT")
    player.close()


def test_a_poster_has_its_size(tab):
    tab.solve(title="Pets", words=PETS)
    tab.click("Finish")
    tab.page.get_by_label("Poster").check()
    (page,) = pypdfium2.PdfDocument(io.BytesIO(tab.download("Download PDF")))
    assert sorted(side * 2.54 / 72 for side in page.get_size()) == pytest.approx([30, 40], abs=0.1)


@pytest.mark.parametrize(("source", "sizes"), [("versions", [4, 4]), ("split", [2, 2])])
def test_a_booklet_is_made_from_the_list(tab, source, sizes):
    tab.solve(words=PETS)
    tab.click("Finish")
    tab.page.get_by_label("Booklet", exact=True).check()
    tab.page.select_option("[name=source]", source)
    results = json.loads(tab.download("JSON"))["results"]
    assert [len(result["placements"]) for result in results] == sizes


def test_a_booklet_is_made_from_saved_puzzles(tab):
    tab.solve(title="Week one", words={"tea": "A hot drink", "eat": "Have a meal"})
    tab.solve(title="Week two", words=PETS)
    tab.click("Finish")
    tab.page.get_by_label("Booklet", exact=True).check()
    tab.page.select_option("[name=source]", "saved")
    tab.field("Week one").check()
    text = "".join(texts_of(tab.download("Download PDF")))
    assert "A hot drink" in text
    assert "It purrs" in text
