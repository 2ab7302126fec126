"""Undo, saving, two tabs, late answers, and processes that die."""

import json
import os
import signal
import sys

import pytest
from fixtures.app import PETS, Server
from playwright.sync_api import expect


def test_undo_and_redo_cover_every_kind_of_edit(tab):
    def state():
        tab.settled()
        fields = tab.page.locator("#title, #word-rows input, #layout-form [name=objective]")
        values = fields.evaluate_all("all => all.map((one) => one.value)")
        return values, tab.layout(), tab.page.text_content("#wish-list")

    tab.solve(words=PETS)
    states = [state()]
    for edit in (
        lambda: tab.field("Title").press_sequentially("Pets"),
        lambda: tab.field("Clue 2").fill("Pouched"),
        lambda: tab.type_word(4, "rats"),
        lambda: tab.page.select_option("[name=objective]", "intersections", force=True),
        lambda: tab.word("cat").press("l"),
    ):
        edit()
        states.append(state())
    assert len(set(map(str, states))) == len(states)
    for expected in reversed(states[:-1]):
        tab.press("Control+z")
        assert state() == expected
    for expected in states[1:]:
        tab.click("Redo")
        assert state() == expected


def test_work_survives_a_reload_and_earlier_puzzles_are_listed(tab):
    tab.solve(title="Earlier", words=["tea", "eat"])
    tab.solve(words=PETS)
    layout = tab.layout()
    tab.field("Clue 1").fill("Typed a moment ago")
    tab.reload()
    assert tab.layout() == layout
    expect(tab.field("Clue 1")).to_have_value("Typed a moment ago")
    tab.click("Puzzles")
    tab.page.locator(".puzzle", has_text="Earlier").click()
    expect(tab.word("tea")).to_be_visible()

    tab.click("Puzzles")
    tab.click("Delete Earlier")
    tab.click("Delete for good")
    expect(tab.page.locator(".puzzle", has_text="Earlier")).to_have_count(0)


def test_saved_files_are_those_of_the_command_line(tab, gridwright, scratch):
    tab.solve(title="Pets", words=PETS, wishes={"cross": ["cat+rat"]})
    layout = tab.layout()
    (scratch / "saved.json").write_text(json.dumps(tab.saved_result()))
    tab.click("Puzzles")
    (scratch / "saved.toml").write_bytes(tab.download("Save without the solution"))
    kept = gridwright("solve", "saved.toml", "--keep", "saved.json", "--format", "json")
    tab.open("kept.json", kept.stdout)
    assert tab.layout() == layout
    expect(tab.field("Clue 3")).to_have_value("It purrs")
    expect(tab.page.locator("#wish-list")).to_have_text("cat crosses rat")


def test_two_tabs_keep_both_versions(tab, new_tab, server):
    tab.solve(title="Shared", words=PETS)
    expect(tab.page.locator("#saved")).to_have_text("Saved")
    other = new_tab(server)
    assert other.page.url == tab.page.url
    other.field("Title").fill("Theirs")
    expect(other.page.locator("#saved")).to_have_text("Saved")

    tab.field("Title").fill("Mine")
    expect(tab.page.locator("#banner-conflict")).to_contain_text("changed in another tab")
    expect(tab.page.locator("#saved")).to_have_text("Saved")
    titles = [one["title"] for one in tab.page.request.get(f"{server.origin}/api/puzzles").json()]
    assert titles[:2] == ["Mine", "Theirs"]
    tab.click("Open the other version")
    expect(tab.field("Title")).to_have_value("Theirs")


def test_a_late_answer_never_replaces_a_newer_edit(tab):
    tab.solve(words=PETS)
    # The first answer is fetched whole, so that no abort can stop it, and is then held back.
    tab.page.evaluate("""() => {
        const real = fetch;
        const released = new Promise((resolve) => (window.release = resolve));
        window.fetch = async (path, options) => {
            if (!path.endsWith("/search")) return real(path, options);
            window.fetch = real;
            window.late = await (await real(path, { ...options, signal: null })).text();
            document.body.dataset.held = "true";
            await released;
            return new Response(window.late);
        };
    }""")
    tab.type_word(5, "toad")
    tab.wait_for("body[data-held]")
    tab.type_word(5, "moth")
    expect(tab.word("moth")).to_be_visible()
    tab.settled()
    assert "TOAD" in tab.page.evaluate("release(), late")
    assert {placed["entry"] for placed in tab.saved_result()["placements"]} == {*PETS, "moth"}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers through /proc")
def test_work_outlives_the_worker_the_server_and_the_port(tmp_path, new_tab):
    (tmp_path / "pets.txt").write_text("\n".join(PETS))
    with Server(tmp_path, "pets.txt") as server:
        tab = new_tab(server)
        tab.settled()
        workers = server.workers()
        for worker in workers:
            os.kill(worker, signal.SIGSTOP)
        with tab.page.expect_response("**/jobs/search"):
            tab.type_word(5, "toad")
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        expect(tab.page.locator("#trouble")).to_contain_text("ended unexpectedly")
        assert tab.layout().keys() == PETS.keys()
        tab.click("Try again")
        expect(tab.word("toad")).to_be_visible()
        tab.settled()
        layout = tab.layout()
        expect(tab.page.locator("#saved")).to_have_text("Saved")

    expect(tab.page.locator("#banner-unsaved")).to_contain_text("not running any more")
    tab.field("Title").fill("Typed while it was down")
    expect(tab.page.locator("#saved")).to_have_text("Not saved")
    assert json.loads(tab.download("Download this puzzle"))["title"] == "Typed while it was down"

    with Server(tmp_path, port=server.port) as same_port:
        tab.visit(same_port.address)
        expect(tab.field("Title")).to_have_value("Typed while it was down")
        with Server(tmp_path) as other_port:
            other = new_tab(other_port)
            assert other.layout() == layout
            expect(other.field("Title")).to_have_value("Typed while it was down")
