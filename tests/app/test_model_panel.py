"""The model panel, and a file of rules."""

import json
import re
import shlex

from fixtures.app import PETS, Server
from playwright.sync_api import expect

import gridwright as library


def run_the_copied_command(tab, gridwright, folder):
    tab.click("Copy as command")
    expect(tab.page.locator("#toast")).to_contain_text("Copied")
    script = tab.page.evaluate("navigator.clipboard.readText()")
    for name, text in re.findall(r"cat > (\S+) <<'END'\n(.*?)^END$", script, re.S | re.M):
        (folder / name).write_text(text)
    assert gridwright(*shlex.split(script.splitlines()[-1])[1:]).returncode == 0
    return json.loads((folder / "result.json").read_text())


def test_the_panel_shows_the_model_and_a_command_that_repeats_the_solve(tab, gridwright, scratch):
    tab.solve(words=PETS)
    tab.click("Model")
    for rule, variables, constraints in library.build_model(library.Crossword(words=PETS)).sizes():
        row = tab.page.get_by_role("row", name=f"{rule} {variables:,} {constraints:,}", exact=True)
        expect(row).to_be_visible()
    shown = tab.saved_result()
    expect(tab.page.locator("#model-facts")).to_contain_text(f"Found by{shown['found_by']}")
    expect(tab.page.locator("#model-chart svg")).to_have_accessible_name(
        re.compile(f"value {shown['value']}, bound")
    )
    assert run_the_copied_command(tab, gridwright, scratch)["value"] == shown["value"]

    tab.word("cat").press("t")
    expect(tab.page.locator("#command")).to_contain_text("--keep layout.json --move")
    repeated = run_the_copied_command(tab, gridwright, scratch)["placements"]
    assert {p["entry"]: p["direction"] for p in repeated}["cat"] == tab.layout()["cat"][2]


def test_rules_apply_when_saved_and_their_errors_have_a_line(tmp_path, new_tab):
    def save(*lines):
        (tmp_path / "mine.py").write_text("\n    ".join(["def rules(m):", *lines]))

    (tmp_path / "pets.txt").write_text("\n".join(PETS))
    save('m.add(m.word("cat").down == 1)')
    with Server(tmp_path, "pets.txt", "--rules", "mine.py") as server:
        tab = new_tab(server)
        expect(tab.page.locator("#verdict")).to_contain_text("under your rules")
        assert tab.layout()["cat"][2] == "down"

        save("pass", 'm.add(m.word("dog").down == 0)')
        expect(tab.page.locator("#trouble p")).to_contain_text("mine.py, line 3: ")
        expect(tab.page.locator("#trouble pre")).to_contain_text('m.word("dog")')
        assert tab.layout()["cat"][2] == "down"

        save('m.add(m.word("cat").down == 0)')
        expect(tab.word("cat")).to_have_accessible_name(re.compile("across"))
        expect(tab.page.locator("#trouble")).to_be_empty()
