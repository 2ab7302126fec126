"""Painting and lighting a room."""

import random

import pytest
from playwright.sync_api import expect

import gridwright


def cell(tab, row, col, columns):
    box = tab.page.locator("#plan").bounding_box()
    size = box["width"] / columns
    return box["x"] + (col + 0.5) * size, box["y"] + (row + 0.5) * size


def open_room(tab, **room):
    tab.solve(puzzle="lumen", **room)
    tab.page.evaluate("new Promise(requestAnimationFrame)")  # The plan is drawn in the next frame.


def test_the_light_follows_the_brush_without_the_server(tab):
    open_room(tab, strength=3, rows=["X" * 100] * 100)
    tab.page.route("**/jobs/search", lambda route: None)
    tab.field("Candle").check()
    tab.page.mouse.click(*cell(tab, 50, 50, 100))
    expect(tab.page.locator("#figures")).to_contain_text("9,975 of 10,000 cells dark")
    tab.field("Wall").check()
    tab.drag(cell(tab, 0, 51, 100), cell(tab, 99, 51, 100))
    expect(tab.page.locator("#figures")).to_contain_text("9,885 of 9,900 cells dark")
    tab.click("Undo")
    expect(tab.page.locator("#figures")).to_contain_text("9,975 of 10,000 cells dark")


@pytest.mark.parametrize("moves", [4, 8])
def test_the_pages_light_agrees_with_the_solver(tab, moves):
    symbols = random.Random(moves).choices("X#CO", [60, 25, 2, 8], k=400)
    rows = ["".join(symbols[start : start + 20]) for start in range(0, 400, 20)]
    room = {"rows": rows, "strength": 5, "moves": moves}
    levels = tab.page.evaluate(
        """async (room) => {
            const { lightLevels } = await import("/js/room/light.js");
            return lightLevels(room.rows, [], room).map((row) => [...row]);
        }""",
        room,
    )
    solved = gridwright.solve(gridwright.Room(**room))
    assert levels == [[level or 0 for level in row] for row in solved.levels]


def test_a_room_is_drawn_by_keyboard(tab):
    open_room(tab, strength=1, rows=["XXXX"] * 4)
    tab.field("Room").check()
    tab.page.focus("#plan")
    tab.press(*["ArrowUp", "ArrowLeft"] * 3)
    tab.page.keyboard.down("Shift")
    tab.press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown")
    tab.page.keyboard.up("Shift")
    tab.press("ArrowRight")
    expect(tab.page.locator("#announcer")).to_have_text("Floor, dark. Row 2, column 3")
    tab.settled()
    assert tab.saved_result()["rows"] == ["###X", "#X#X", "###X", "XXXX"]


def test_the_fewest_candles_a_budget_and_the_downloads(tab):
    open_room(tab, strength=2, rows=["X" * 9] * 3)
    tab.field("The fewest that light everything").check()
    expect(tab.page.locator("#verdict")).to_have_text("Fewest possible, proved")
    tab.click("Finish")
    assert tab.download("Coordinates (CSV)").split() == [b"row,col", b"1,1", b"1,4", b"1,7"]
    assert tab.download("Picture (PNG)").startswith(b"\x89PNG")
    tab.press("Escape")

    tab.field("The most light for a budget").check()
    expect(tab.page.locator("#figures")).to_contain_text("9 of 27 cells dark · 2 candles added")
    tab.field("Budget").press("ArrowLeft")
    expect(tab.page.locator("#figures")).to_contain_text("18 of 27 cells dark · 1 candle added")


def test_a_cell_that_cannot_be_lit_is_named(tab):
    tab.open("room.txt", "1 3 2\nX#O\n")
    tab.field("The fewest that light everything").check()
    expect(tab.page.locator("#trouble")).to_contain_text("row 0, column 2", ignore_case=True)
