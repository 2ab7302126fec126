import pytest

from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions


@pytest.fixture(scope="module")
def faults():
    return []


@pytest.fixture(scope="module")
def tabs():
    """One for each device, since a new tab is the slow part of a test."""
    return {}


@pytest.fixture
def play(browser, tabs, faults, tmp_path):
    """Open a result's page offline. A script error or a request fails the test."""
    path = tmp_path / "puzzle.html"

    def new_tab(device):
        page = browser.new_context(offline=True, **device or {}).new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.endswith(path.name) or faults.append(sent.url))
        return page

    def open_page(result, device=None, **options):
        path.write_bytes(render(result, Format.HTML, RenderOptions(**options)))
        if str(device) not in tabs:
            tabs[str(device)] = new_tab(device)
        tabs[str(device)].goto(path.as_uri())
        return tabs[str(device)]

    faults.clear()
    yield open_page
    for page in tabs.values():
        page.evaluate("localStorage.clear()")
    assert not faults
