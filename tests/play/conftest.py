import pytest

from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import read_play_folder


@pytest.fixture
def read(tmp_path):
    """Reads a script and a play.toml as a play's folder. All of its business must be possible."""

    def load(script, toml=""):
        (tmp_path / "script.fountain").write_text(script)
        (tmp_path / "play.toml").write_text(toml)
        play_folder = read_play_folder(tmp_path)
        walk_through(play_folder.play)
        return play_folder

    return load


@pytest.fixture
def play_of(read):
    return lambda *files: read(*files).play
