import pytest

from tests.support.theater import Theater
from tests.support.viewer import Viewer


@pytest.fixture(scope="module")
def replay(browser, tmp_path_factory):
    """Opens a page on a rehearsed take, for a whole module: cutting out the puppets takes seconds."""
    opened = []

    def open_page(stage, **options):
        folder = tmp_path_factory.mktemp("replay")
        running = Theater(
            folder, "replay", stage.save(folder / "take.jsonl"), "--headless", "--json", "--port", "0", command=None
        )
        opened.append(running)
        opened.append(viewer := Viewer(browser, running.record()["url"], **options))
        viewer.until("() => theater.complete")
        viewer.pause_at(0)
        return viewer

    yield open_page
    for each in reversed(opened):
        each.close()
