"""A page is never told to run a command, to set a variable or to look in the cache. A terminal still is."""

import pytest

from stage_server import installer
from stage_server.agents.hermes import install
from stage_server.agents.keys import OPENROUTER_KEY, held_keys, key_in_words
from stage_server.app.studio.plays.starting import read_script
from stage_server.app.studio.studio import Studio, StudioOptions
from stage_server.app.studio.takes.choices import TakeChoices
from stage_server.app.studio.takes.outline import outline_take
from stage_server.app.studio.wording import for_the_page
from stage_server.editing.sources import Sources
from stage_server.errors import TheaterError
from stage_server.log.finding import find_take
from stage_server.play.folder import read_play_folder
from tests.support.pdfs import SCAN, pdf_of


@pytest.mark.parametrize(
    ("attempt", "on_a_page", "only_in_a_terminal"),
    [
        (lambda folder: find_take("latest", folder), "none at all", "theater take"),
        (lambda folder: Sources(folder).get("sample").index(10**6), "Its ids run from", "theater report"),
        (lambda _: read_script(pdf_of(SCAN), "a.pdf", None, ""), "Have its text recognised", "ocrmypdf"),
        (read_play_folder, "paste the script on the Plays page", "theater new"),
    ],
)
def test_an_error_keeps_its_command_for_the_terminal(tmp_path, attempt, on_a_page, only_in_a_terminal):
    (tmp_path / "script.fountain").write_text("Nobody says a word.\n")
    with pytest.raises(TheaterError, match=only_in_a_terminal) as raised:
        attempt(tmp_path)
    assert on_a_page in for_the_page(raised.value)
    assert only_in_a_terminal not in for_the_page(raised.value)


def test_a_fault_in_a_play_is_told_without_advice_for_the_terminal(duo, tmp_path):
    (duo / "script.fountain").write_text("Nobody says a word.\n")
    studio = Studio(StudioOptions(plays=duo.parent, logs=tmp_path / "logs"))
    told = str(outline_take(studio, TakeChoices(play=duo.name)))
    assert "paste the script on the Plays page" in told
    assert "theater new" not in told


def test_an_installation_and_its_failure_show_a_page_no_path(tmp_path, monkeypatch):
    def fail(*_):
        raise installer.InstallError(f"Using Python at {tmp_path}\nerror: No space left on device")

    monkeypatch.delenv(install.HERMES_VARIABLE, raising=False)
    monkeypatch.setattr(installer, "user_cache", lambda: tmp_path)
    monkeypatch.setattr(install, "run_uv", fail)
    told = []
    with pytest.raises(TheaterError) as raised:
        install.hermes_python(told.append)
    assert [str(tmp_path) in str(each) for each in (*told, raised.value)] == [True, True]
    assert [for_the_page(each) for each in (*told, raised.value)] == [
        "Installing Hermes Agent (about 150 MB, only this once) ...",
        "Hermes could not be installed. Check the network and the disk, and try again. "
        "(error: No space left on device)",
    ]


def test_a_pasted_key_is_not_said_to_be_in_a_variable(monkeypatch):
    monkeypatch.setenv(OPENROUTER_KEY, "set")
    assert [key_in_words(OPENROUTER_KEY, key) for key in ("set", "pasted")] == [f"key in {OPENROUTER_KEY}", "key"]
    monkeypatch.setitem(held_keys, OPENROUTER_KEY, "pasted")
    assert key_in_words(OPENROUTER_KEY) == "key"
