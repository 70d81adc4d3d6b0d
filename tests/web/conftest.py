import pytest
from playwright.sync_api import sync_playwright

from stage_server.film.browser import FLAGS
from stage_server.film.supplies import browsers
from tests.support.theater import Theater
from tests.support.viewer import Viewer


# Playwright keeps an event loop running, which asynchronous tests in other modules could not share.
@pytest.fixture(scope="module")
def browser():
    program = next(browsers(print))
    with sync_playwright() as playwright:
        args = [*FLAGS, "--autoplay-policy=document-user-activation-required"]
        yield playwright.chromium.launch(executable_path=program, args=args)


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


@pytest.fixture(scope="module")
def replay(browser, tmp_path_factory):
    """Opens a page on a rehearsed take, for a whole module: cutting out the puppets takes seconds."""
    opened = []

    def open_page(stage, **options):
        folder = tmp_path_factory.mktemp("replay")
        running = Theater(folder, "replay", stage.save(folder / "take.jsonl"), "--headless", "--json", "--port", "0")
        opened.append(running)
        opened.append(viewer := Viewer(browser, running.record()["url"], **options))
        viewer.until("() => theater.complete")
        viewer.pause_at(0)
        return viewer

    yield open_page
    for each in reversed(opened):
        each.close()
