"""The theater, installed as a user would install it, away from this checkout."""

import shutil
import subprocess
import sys

import httpx2
import pytest
from uv import find_uv_bin

from tests.support.theater import ROOT


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("clone")
    ignored = shutil.ignore_patterns(".git", ".venv", ".env", "__pycache__", ".*_cache", "homes", "dist")
    shutil.copytree(ROOT, folder, ignore=ignored, dirs_exist_ok=True)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-qm", "All", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_theater_finishes_a_take_and_serves_its_page(clone, theater, tmp_path, source):
    uv, venv = find_uv_bin(), tmp_path / "venv"
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--out-dir", tmp_path / "dist", cwd=clone)
        package = next((tmp_path / "dist").glob("*.whl"))
    run(uv, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    run(uv, "pip", "install", "--python", venv, "-c", ROOT / "requirements" / "run.txt", package, cwd=tmp_path)
    command = venv / "bin" / "theater"
    assert (
        theater("take", "--headless", "--json", "--port", "0", "--scene", "lion", command=command).curtain()["cause"]
        == "finished"
    )
    url = theater("replay", "--headless", "--json", "--port", "0", command=command).record()["url"]
    assert httpx2.get(url + "lobby/lines?take=sample", trust_env=False).json()[0]["kind"] == "heckle"
    for route in ("", "web/js/stage/scene.js", "web/fonts/patrick-hand.woff2", "art/stock:curtain"):
        assert httpx2.get(url + route, trust_env=False).status_code == 200


def test_the_script_sets_up_a_fresh_clone_and_prints_only_the_command_s_json(clone, theater):
    running = theater(
        "take", "--headless", "--json", "--port", "0", "--scene", "lion", command=clone / "scripts" / "theater"
    )
    assert running.record()["type"] == "listening"
    assert running.curtain()["cause"] == "finished"
