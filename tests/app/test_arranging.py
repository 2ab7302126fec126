"""Moving words, wishing, and choosing among layouts."""

import re

from fixtures.app import PETS
from playwright.sync_api import expect

GRID = ("H A M S T E R", "O · · · · · A", "R · · · · · T", "S · · · · · ·", "E · · · · · ·")
"""RAT can also cross HORSE, in row 2."""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_dragged_word_lands_where_it_is_dropped_and_undo_takes_it_back(tab):
    tab.open_grid("H A M S T E R", "· · · · E · ·", "· · · · A · ·")
    before, tiles = tab.layout(), tab.word("HAMSTER").locator("span")
    tab.drag(middle(tab.word("TEA").locator("span").last), middle(tiles.nth(1)))
    expect(tab.word("HAMSTER")).to_have_accessible_name(re.compile("from row 2, column 0"))
    assert tab.layout() == {"HAMSTER": (2, 0, "across"), "TEA": (0, 1, "down")}
    tab.click("Undo")
    assert tab.layout() == before


def test_a_turned_word_makes_the_others_give_way_but_not_the_locked(tab):
    tab.open_grid("· H · ·", "· O · ·", "· R A T", "· S · ·", "H E R ·")
    tab.word("HORSE").locator("span").first.click()
    tab.click("Lock")
    tab.click("Turn")
    expect(tab.page.locator("#toast")).to_contain_text("HORSE is locked")

    tab.word("RAT").locator("span").last.click()
    tab.click("Turn")
    expect(tab.word("RAT")).to_have_accessible_name(re.compile("down"))
    assert tab.layout() == {"HORSE": (0, 0, "down"), "RAT": (0, 2, "down"), "HER": (0, 0, "across")}


def test_a_move_onto_a_locked_word_is_refused_and_the_word_goes_back(tab):
    tab.open_grid(*GRID)
    before = tab.layout()
    tab.word("HORSE").click()
    tab.click("Lock")
    tab.drag(middle(tab.word("RAT")), middle(tab.word("HORSE")))
    expect(tab.page.locator("#trouble")).to_contain_text("That word cannot go there")
    expect(tab.page.locator("#trouble p")).to_have_text(re.compile("^These words would overlap"))
    expect(tab.page.locator(".word.lifted")).to_have_count(0)
    assert tab.layout() == before


def test_a_word_is_moved_by_keyboard_alone(tab):
    tab.open_grid(*GRID)
    tab.page.focus("#show-finish")
    tab.press("Tab", *["ArrowRight"] * 2)
    expect(tab.word("RAT")).to_be_focused()
    tab.press("m", "t", "ArrowDown", *["ArrowLeft"] * 5)
    expect(tab.page.locator("#announcer")).to_have_text("across from row 2, column 0")
    tab.press("Enter")
    expect(tab.word("RAT")).to_have_accessible_name(re.compile("across.*crosses HORSE"))
    expect(tab.word("RAT")).to_be_focused()
    assert tab.layout()["HAMSTER"] == (0, 0, "across")


def test_two_words_are_made_to_cross_and_then_kept_apart(tab):
    tab.open_grid(*GRID)
    for action, crossed in [("Cross…", "HORSE"), ("Keep apart…", "HAMSTER")]:
        tab.word("RAT").locator("span").last.click()
        tab.click(action)
        tab.word("HORSE").locator("span").nth(3).click()
        expect(tab.word("RAT")).to_have_accessible_name(re.compile(f"crosses {crossed}$"))
        tab.settled()


def test_wishes_that_cannot_hold_are_marked_and_one_click_drops_one(tab):
    tab.solve(words=PETS)
    before = tab.layout()
    tab.page.click("#layout-tab")
    tab.field("First word").select_option("horse")
    tab.field("Second word").select_option("cat")
    tab.click("Add this wish")
    expect(tab.page.locator("#wish-list .at-fault")).to_have_text("horse crosses cat")
    assert sorted(tab.page.locator(".word.at-fault").all_text_contents()) == ["CAT", "HORSE"]
    assert tab.layout() == before
    tab.page.locator("#trouble").get_by_role("button", name="Drop").click()
    expect(tab.page.locator("#trouble")).to_be_empty()
    tab.settled()
    assert tab.layout() == before


def test_a_frame_is_obeyed_and_a_tight_one_can_leave_words_out(tab):
    tab.solve(words=PETS)
    tab.page.click("#layout-tab")
    tab.page.get_by_label("Frame").check()
    for label in ("Cells wide", "Cells high"):
        tab.field(label).fill("5")
        tab.press("Tab")
    expect(tab.field("Cells wide")).to_have_attribute("aria-invalid", "true")
    tab.click("Leave out what does not fit")
    tab.settled()
    result = tab.saved_result()
    assert "hamster" in result["left_out"]
    assert max(result["width"], result["height"]) <= 5


def test_a_shape_is_picked_or_painted(tab):
    tab.solve(words=["cat", "tea"])
    tab.page.click("#layout-tab")
    tab.page.get_by_label("Heart").check()
    tab.settled()
    assert tab.saved_result()["wishes"]["shape"] == "heart"

    tab.click("Paint a shape…")
    tab.click("Clear")
    tab.page.focus("#shape-canvas")
    tab.page.keyboard.down("Shift")
    tab.press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown")
    tab.page.keyboard.up("Shift")
    tab.click("Use this shape")
    tab.settled()
    assert tab.layout() == {"cat": (0, 0, "across"), "tea": (0, 2, "down")}


def test_a_long_search_shows_layouts_until_it_is_stopped_and_another_differs(tab, instances):
    tab.open("nato.txt", (instances / "crossword" / "nato.txt").read_bytes())
    expect(tab.page.locator("#verdict")).to_have_text("Improving…")
    tab.click("Stop")
    expect(tab.page.locator("#verdict")).to_have_text("Best found")
    first = tab.layout()
    assert len(first) == 26

    tab.click("Another")
    expect(tab.page.locator("#verdict")).to_have_text("Improving…")
    tab.click("Stop")
    assert tab.layout() != first
    tab.click("Undo")
    assert tab.layout() == first


def test_goals_points_of_the_trade_off_and_versions_can_be_taken(tab):
    tab.solve(words=["moon", "note", "ten", "stone"])
    tab.click("Compare")
    tab.page.get_by_role("button", name="Most crossings").click()
    expect(tab.page.locator("#verdict")).to_contain_text("Most crossings possible")

    tab.click("Compare")
    tab.page.get_by_role("tab", name="Size or crossings").click()
    point = tab.page.locator(".point").first
    size = point.get_attribute("aria-label").split(",")[0]
    point.click()
    expect(tab.page.locator("#figures")).to_contain_text(size)

    taken = []
    for name in ("Version 1", "Version 2"):
        tab.click("Compare")
        tab.page.get_by_role("tab", name="Versions").click()
        tab.page.get_by_role("button", name=name).click()
        taken.append(tab.layout())
    assert taken[0] != taken[1]
