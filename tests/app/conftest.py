"""One real server and one real Chromium for all the tests of the app.

GRIDWRIGHT_COMMAND names another installation's `gridwright`, to test that one.
"""

import os
import shutil

import pytest
from fixtures.app import PATIENCE_MILLISECONDS, Server, Tab


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("puzzles")) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    """Without Chromium the tests skip, unless GRIDWRIGHT_REQUIRE_BROWSER is set."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        reason = "chromium is not on PATH, so the app is not tried in a browser"
        if "GRIDWRIGHT_REQUIRE_BROWSER" in os.environ:
            pytest.fail(reason)
        pytest.skip(reason)

    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def shared_tab(browser, server):
    """Opening a tab is the slow part of a test."""
    return Tab(browser, server)


@pytest.fixture
def tab(shared_tab):
    """A script's error, or a request to another host, fails the test."""
    shared_tab.reset()
    yield shared_tab
    assert not shared_tab.faults


@pytest.fixture
def new_tab(browser):
    """Open further tabs, on any server."""
    tabs = []

    def open_tab(server, **device):
        tabs.append(Tab(browser, server, **device))
        return tabs[-1]

    yield open_tab
    for one in tabs:
        one.page.context.close()
    assert not [fault for one in tabs for fault in one.faults]
