import gc

import pytest
from playwright.sync_api import sync_playwright

from stage_server.agents.hermes.install import hermes_python
from stage_server.export.browser import FLAGS, working_browser
from stage_server.progress import Reporter
from tests.support.stand_in import StandIn
from tests.support.theater import THEATER, Theater
from tests.support.viewer import Viewer

gc.set_threshold(20_000)  # as the command does

DUO = """\
Title: Duo

.KITCHEN

ANN
Is that my cup that you are drinking from, or is it not?

BOB
It was on my side of the table when I sat down.

ANN
You moved the table.

BOB
Only a little.
"""


@pytest.fixture(scope="session", autouse=True)
def no_user_config(tmp_path_factory):
    """The developer's own casts must never reach a test."""
    (config := tmp_path_factory.mktemp("config") / "config.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THEATER_CONFIG", str(config))
        yield


@pytest.fixture(scope="session", autouse=True)
def theater_on_the_path(tmp_path_factory):
    """As it is for someone who has installed it, so that the commands which it suggests begin with its bare name."""
    (folder := tmp_path_factory.mktemp("bin")).joinpath("theater").symlink_to(THEATER)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder), prepend=":")
        yield


@pytest.fixture
def theater(tmp_path):
    """Starts the command in an empty folder, and ends whatever is still running afterwards."""
    started = []

    def start(*args, **options):
        started.append(Theater(tmp_path, *args, **{"command": None} | options))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def take(theater):
    return lambda *args, **options: theater("take", "--headless", "--json", "--port", "0", *args, **options)


@pytest.fixture
def stand_in():
    with StandIn() as server:
        yield server
    assert server.strays == []


@pytest.fixture(scope="session")
def hermes():
    return hermes_python(print)


@pytest.fixture
def duo(tmp_path):
    folder = tmp_path / "duo"
    folder.mkdir()
    (folder / "script.fountain").write_text(DUO)
    return folder


# Playwright keeps an event loop running, which asynchronous tests in other modules could not share.
@pytest.fixture(scope="module")
def browser():
    program = working_browser(Reporter())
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


def pytest_collection_modifyitems(items):
    """Start with the folders whose files take longest, so that no worker is left alone with one at the end."""
    slowest = ["web", "studio", "export", "training", "agents"]
    items.sort(key=lambda item: [*slowest, item.path.parent.name].index(item.path.parent.name))
