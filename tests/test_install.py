"""The theater, installed as a user would install it, away from this checkout."""

import os
import shutil
import subprocess
import sys

import httpx2
import pytest
from uv import find_uv_bin

from tests.support.theater import ROOT

PINS = {
    "run": ROOT / "requirements" / "run.txt",
    "dev": ROOT / "requirements" / "dev.txt",
    "film": ROOT / "stage_server" / "export" / "requirements.txt",
    "hermes": ROOT / "stage_server" / "agents" / "hermes" / "requirements.txt",
}
OLDEST_MACOS = "13.0"
"""A wheel for one release of macOS serves for all later ones."""
OLDEST_PYTHON, NEWEST_PYTHON, NEWEST_PYTHON_FOR_HERMES = "3.11", "3.14", "3.13"
on_each_mac = pytest.mark.parametrize("processor", ["x86_64", "aarch64"])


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


def uv_pip_for_mac(processor, python, *arguments, cwd):
    """Run `uv pip` as if on a Mac with the oldest macOS. It must succeed."""
    target = ["--python", sys.executable, "--python-version", python, "--python-platform", f"{processor}-apple-darwin"]
    done = subprocess.run(
        [find_uv_bin(), "pip", *arguments, *target],
        cwd=cwd,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, f"With Python {python}: {done.stderr}"


def assert_mac_has_wheels(pins, processor, python, folder):
    dry_run = ["install", "--dry-run", "--only-binary", ":all:", "--target", folder / "empty"]
    uv_pip_for_mac(processor, python, *dry_run, "--requirements", pins, cwd=folder)


@on_each_mac
@pytest.mark.parametrize("name", PINS)
def test_a_mac_has_a_wheel_for_every_pin(name, processor, tmp_path):
    for python in (OLDEST_PYTHON, NEWEST_PYTHON_FOR_HERMES if name == "hermes" else NEWEST_PYTHON):
        assert_mac_has_wheels(PINS[name], processor, python, tmp_path)


@on_each_mac
def test_a_mac_has_wheels_for_the_newest_versions_that_pyproject_allows(processor, tmp_path):
    """Releases after the newest that is pinned for any platform are left out, so that a new one cannot fail this."""
    ceilings = dict(line.partition(" ;")[0].split("==") for line in PINS["dev"].read_text().splitlines())
    (tmp_path / "ceilings.txt").write_text("".join(f"{name}<={version}\n" for name, version in ceilings.items()))
    for python in (OLDEST_PYTHON, NEWEST_PYTHON):
        chosen = tmp_path / f"chosen-{python}.txt"
        resolve = ["compile", ROOT / "pyproject.toml", "--extra", "film", "--constraints", "ceilings.txt"]
        uv_pip_for_mac(processor, python, *resolve, "--output-file", chosen, cwd=tmp_path)
        assert_mac_has_wheels(chosen, processor, python, tmp_path)


@pytest.mark.parametrize("name", ["run", "film"])
def test_users_get_the_versions_that_are_tested(name):
    assert set(PINS[name].read_text().splitlines()) <= set(PINS["dev"].read_text().splitlines())


def test_templates_work_with_the_release_of_mstache_that_macs_get(tmp_path):
    (pin,) = (line for line in PINS["run"].read_text().splitlines() if "mstache" in line and "== 'darwin'" in line)
    install = ["pip", "install", "--python", sys.executable, "--target", tmp_path, pin.partition(" ;")[0]]
    run(find_uv_bin(), *install, cwd=tmp_path)
    program = """
import sys
sys.path.insert(0, sys.argv[1])
from stage_server.template import mstache, names_in, render
template = "{{a}} {{#b}}{{.}}{{/b}} {{^c}}{{{d}}}{{/c}}"
print(mstache.__file__.startswith(sys.argv[1]), *names_in(template), render(template, {"a": "<", "b": [1, 2], "d": 3}))
"""
    assert run(sys.executable, "-c", program, tmp_path, cwd=ROOT) == "True a b . c d < 12 3\n"
