import os
import shutil

import pytest

from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. Without it the tests skip, unless GRIDWRIGHT_REQUIRE_BROWSER is set."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        reason = "chromium is not on PATH, so the web page is not played"
        if "GRIDWRIGHT_REQUIRE_BROWSER" in os.environ:
            pytest.fail(reason)
        pytest.skip(reason)

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def tabs(browser):
    """One tab for each device, since a new one is the slow part of a test."""
    return {}


@pytest.fixture
def play(browser, tabs, tmp_path):
    """Open a result's page offline. A script error or a request fails the test."""
    faults = []

    def open_page(result, device=None, **options):
        path = tmp_path / "puzzle.html"
        path.write_bytes(render(result, Format.HTML, RenderOptions(**options)))
        if str(device) not in tabs:
            tabs[str(device)] = browser.new_context(offline=True, **device or {}).new_page()
            tabs[str(device)].on("dialog", lambda dialog: dialog.accept())
        page = tabs[str(device)]
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in tabs.values():
        page.evaluate("localStorage.clear()")
    assert not faults
