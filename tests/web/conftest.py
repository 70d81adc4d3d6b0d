import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import FLAGS, system_chromium
from tests.support.viewer import Viewer


# Playwright keeps an event loop running, which asynchronous tests in other modules could not share.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        args = [*FLAGS, "--autoplay-policy=document-user-activation-required"]
        yield playwright.chromium.launch(executable_path=system_chromium(), args=args)


@pytest.fixture
def watch(browser):
    """Opens a page on a stage. It must raise no error, and ask for nothing but that stage."""
    viewers = []

    def open_page(url, **options):
        viewers.append(Viewer(browser, url, **options))
        return viewers[-1]

    yield open_page
    for viewer in viewers:
        viewer.close()
