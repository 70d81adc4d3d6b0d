import shlex
import subprocess

import pytest

from stage_server.text import pasteable_command
from tests.support.theater import ROOT


@pytest.mark.parametrize("in_the_clone", [True, False])
def test_a_suggested_command_runs_when_the_theater_is_not_on_the_path(tmp_path, monkeypatch, in_the_clone):
    assert pasteable_command(["replay", "my film.jsonl"]) == "theater replay 'my film.jsonl'"
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.chdir(ROOT if in_the_clone else tmp_path)
    suggested = pasteable_command(["report", "sample"])
    assert shlex.split(suggested)[0] == ("scripts/theater" if in_the_clone else str(ROOT / "scripts" / "theater"))
    assert "Pyramus and Thisbe" in subprocess.check_output(suggested, shell=True, text=True)
