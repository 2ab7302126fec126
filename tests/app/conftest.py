"""A real server, and a tab of a real Chromium, for each file of tests.

GRIDWRIGHT_COMMAND names another installation's `gridwright`, to test that one.
"""

import pytest
from fixtures.app import PATIENCE_MILLISECONDS, Server, Tab
from playwright.sync_api import expect

expect.set_options(timeout=PATIENCE_MILLISECONDS)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("puzzles")) as running:
        yield running


@pytest.fixture(scope="module")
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
