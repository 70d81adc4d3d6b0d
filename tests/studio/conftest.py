import pytest

from tests.support.studio import RunningStudio, leave_the_stage_undrawn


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


@pytest.fixture
def keyless(stand_in):
    """An environment in which OpenRouter is the stand-in, and there is no key for it."""
    return {name: value for name, value in stand_in.environment().items() if name != "OPENROUTER_API_KEY"}


@pytest.fixture
def undrawn_page(watch):
    """Opens an address on a small laptop's screen, in a page that draws no puppets."""
    return lambda url: watch(url, size=(1366, 657), prepare=leave_the_stage_undrawn, until="() => true").page
