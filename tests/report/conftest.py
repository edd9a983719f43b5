import shutil

import pytest

from onshell.report import write_report
from tests.report.chromium import find_chromium, launch


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not find_chromium():
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield launch(driver)


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a run's page alone in a folder. The test fails if the page errs or asks for anything."""
    page, faults = chromium.new_page(offline=True), []
    alone = tmp_path / "alone.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url == alone.as_uri() or faults.append(request.url))

    def opened(run):
        write_report(run)
        shutil.copy(run.path / "report.html", alone)
        page.goto(alone.as_uri())
        page.locator("#detail .top").scroll_into_view_if_needed()
        return page

    yield opened
    page.close()
    assert faults == []
