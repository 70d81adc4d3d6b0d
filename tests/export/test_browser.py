"""Finding a browser, and starting one that works."""

import os
import signal
import subprocess
import sys

import pytest

from stage_server import posix
from stage_server.errors import TheaterError
from stage_server.export import programs
from stage_server.export.browser import open_browser, start_browser_early, working_browser
from stage_server.export.devtools import Tab
from stage_server.progress import Reporter


def broken_program(path):
    """Write a program that complains and fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{path.name} is broken' >&2\nexit 1\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def bin_folder(tmp_path, monkeypatch):
    """An empty folder that is the whole of PATH, on a machine with no other browser."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(programs, "_MAC_FOLDERS", ["~/Applications"])
    return folder


def test_every_browser_is_found_once_whatever_links_lead_to_it(bin_folder, tmp_path):
    chromium = broken_program(bin_folder / "chromium")
    (bin_folder / "chromium-browser").symlink_to(chromium)
    snaps = [bin_folder / "microsoft-edge", bin_folder / "brave"]
    for link in snaps:
        link.symlink_to(broken_program(tmp_path / "snap"))
    on_mac = broken_program(tmp_path / "Applications/Brave Browser.app/Contents/MacOS/Brave Browser")
    assert programs.system_browsers() == list(map(str, [chromium, *snaps, on_mac]))


def test_a_broken_browser_is_passed_over_for_the_next(tmp_path, monkeypatch):
    good = working_browser(Reporter())
    broken = broken_program(tmp_path / "chromium")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert programs.system_browsers()[0] == str(broken)
    remarks = []
    assert working_browser(Reporter(remarks.append)) == good
    with open_browser(Reporter(remarks.append)) as browser:
        assert "Chrome" in browser.send("Browser.getVersion")["userAgent"]
    assert remarks == []


async def test_with_no_browser_that_starts_each_is_named_with_the_commands_that_get_one(
    bin_folder, tmp_path, monkeypatch, capfd
):
    """It is asynchronous because Playwright, which is asked where its own browser is, refuses to run in a loop."""
    broken = [broken_program(bin_folder / name) for name in ("chromium", "google-chrome")]
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    download = broken_program(tmp_path / "download")
    monkeypatch.setattr(
        programs,
        "python_with_playwright",
        lambda *words: [str(download), *words] if "install" in words else [sys.executable, *words],
    )
    remarks = []
    with pytest.raises(TheaterError) as raised:
        working_browser(Reporter(remarks.append))
    *faults, package, fetch = str(raised.value).splitlines()
    assert faults == [
        *(f"{path} did not start. The browser stopped. {path.name} is broken" for path in broken),
        "A browser could not be fetched. download is broken",
        "Run one of these, then export again:",
    ]
    assert package.endswith(("install chromium", "install google-chrome"))
    assert fetch == f"  {download} -m playwright install --with-deps --no-shell chromium"
    assert ["Fetching one" in remark.text for remark in remarks] == [True]
    assert capfd.readouterr() == ("", "")


def test_a_browser_that_was_started_early_is_used_only_if_it_works(tmp_path, monkeypatch):
    with start_browser_early() as early, open_browser(Reporter(), early) as browser:
        assert browser is early.browser
    broken_program(tmp_path / "chromium")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with start_browser_early() as early, open_browser(Reporter(), early) as browser:
        assert browser is not early.browser
        assert Tab(browser, "about:blank", 320, 180).evaluate("[innerWidth, innerHeight]") == [320, 180]


def test_a_browser_that_refuses_its_sandbox_is_tried_once_with_it_and_once_without(tmp_path, monkeypatch):
    good, tries = working_browser(Reporter()), tmp_path / "tries"
    script = f'case "$*" in *--no-sandbox*) echo without >> {tries}; exec {good} "$@";; esac; echo with >> {tries}'
    broken_program(tmp_path / "chromium").write_text(f"#!/bin/sh\n{script}\n")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(posix, "is_root", lambda: False)
    with start_browser_early() as early, open_browser(Reporter(), early) as browser:
        assert "Chrome" in browser.version()
    assert tries.read_text().split() == ["with", "without"]


def test_no_browser_is_fetched_early(bin_folder):
    with start_browser_early() as early:
        assert early is None


def test_ctrl_c_just_as_a_browser_is_started_still_ends_it(monkeypatch):
    started, start = [], subprocess.Popen

    def start_and_interrupt(*args, **options):
        started.append(start(*args, **options))
        signal.raise_signal(signal.SIGINT)
        return started[0]

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # a run in the background has it ignored
    monkeypatch.setattr(subprocess, "Popen", start_and_interrupt)
    try:
        with pytest.raises(KeyboardInterrupt), start_browser_early():
            pass
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert started[0].returncode is not None
