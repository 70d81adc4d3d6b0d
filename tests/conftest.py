import pytest

from stage_server.actors.hermes.install import hermes_python
from tests.support.stand_in import StandIn
from tests.support.theater import Theater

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


@pytest.fixture
def theater(tmp_path):
    """Starts the command in an empty folder, and ends whatever is still running afterwards."""
    started = []

    def start(*args, **options):
        started.append(Theater(tmp_path, *args, **options))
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
