import pytest

from tests.support.studio import RunningStudio


@pytest.fixture
def studio(theater):
    """Starts `theater studio` in an empty folder."""
    started = []

    def start(*args, **options):
        started.append(RunningStudio(theater, *args, **options))
        return started[-1]

    yield start
    for each in started:
        each.http.close()
