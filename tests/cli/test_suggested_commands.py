import shlex
import subprocess
from pathlib import Path

import pytest

from stage_server.pasteable import pasteable_command
from stage_server.training.council.reviewed_takes import ReviewedTakes
from stage_server.training.private_paths import PrivatePaths
from tests.support.command import run
from tests.support.theater import ROOT


@pytest.mark.parametrize("in_the_clone", [True, False])
def test_a_suggested_command_runs_when_the_theater_is_not_on_the_path(tmp_path, monkeypatch, in_the_clone):
    assert pasteable_command(["replay", "my film.jsonl"]) == "theater replay 'my film.jsonl'"
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.chdir(ROOT if in_the_clone else tmp_path)
    suggested = pasteable_command(["report", "sample"])
    assert shlex.split(suggested)[0] == ("scripts/theater" if in_the_clone else str(ROOT / "scripts" / "theater"))
    assert "Pyramus and Thisbe" in subprocess.check_output(suggested, shell=True, text=True)


def test_a_council_s_cut_can_be_pasted_and_its_report_names_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.chdir(tmp_path)
    command = ReviewedTakes(["sample"], Path("logs")).try_cut(["A@1-20"], Path("cut.jsonl")).command
    assert shlex.split(command) == [str(ROOT / "scripts" / "theater"), "cut", "sample@1-20", "-o", "cut.jsonl"]
    assert PrivatePaths([]).hidden_in_command("/opt/al/bin/theater cut sample") == "theater cut sample"


@pytest.mark.parametrize(("command", "suggested"), [("takes", "take"), ("company", "take --company NAME")])
def test_a_suggested_command_keeps_to_the_folder_that_was_named(tmp_path, command, suggested):
    assert f"theater {suggested} --logs {tmp_path}" in run(command, "--logs", tmp_path).output
