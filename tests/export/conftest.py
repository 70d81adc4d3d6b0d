import pytest

from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.log.reader import read_log
from tests.support.rehearsal import Rehearsal
from tests.support.showcase import showcase


@pytest.fixture(scope="session")
def play_log(tmp_path_factory):
    return Rehearsal().play_until().save(tmp_path_factory.mktemp("play") / "take.jsonl")


@pytest.fixture(scope="session")
def showcase_log(tmp_path_factory):
    return showcase().save(tmp_path_factory.mktemp("showcase") / "take.jsonl")


@pytest.fixture(scope="session")
def footage_of():
    def footage(log, view=None):
        take = read_log(log)
        return Footage.of(take, ArtSet.of(take), view)

    return footage
