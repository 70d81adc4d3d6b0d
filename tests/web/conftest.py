import pytest

from tests.support.theater import Theater
from tests.support.viewer import Viewer


@pytest.fixture(scope="module")
def replay(browser, tmp_path_factory):
    """Opens a page on a rehearsed or a named take, for a whole module: cutting out the puppets takes seconds."""
    opened = []

    def open_page(stage, **options):
        folder = tmp_path_factory.mktemp("replay")
        take = stage if isinstance(stage, str) else stage.save(folder / "take.jsonl")
        running = Theater(folder, "replay", take, "--headless", "--json", "--port", "0", command=None)
        opened.append(running)
        opened.append(viewer := Viewer(browser, running.record()["url"], **options))
        viewer.until("() => theater.complete")
        if options.get("drawn", True):
            viewer.pause_at(0)
        return viewer

    yield open_page
    for each in reversed(opened):
        each.close()
