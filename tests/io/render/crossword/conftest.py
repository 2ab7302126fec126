import os
import shutil

import pytest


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
