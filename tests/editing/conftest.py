import pytest

from stage_server.editing.sources import Sources
from tests.support.recorded_takes import edited, logs

__all__ = ["edited", "logs"]


@pytest.fixture(scope="session")
def sources(logs):
    return Sources(logs)
