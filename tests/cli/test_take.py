import json
import os
import pty
import socket
import subprocess

import pytest

from tests.support.command import run
from tests.support.rehearsal import pyramus
from tests.support.theater import THEATER, environment, events_in, eventually, logged


def test_with_no_key_the_browser_opens_and_the_understudies_play_to_the_curtain(theater, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho noise\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    running = theater("take", "--json", "--port", "0", env={"BROWSER": str(browser)})
    listening, curtain = running.record(), running.record()
    assert list(listening) == ["type", "url", "mcp", "ws", "log", "seats", "links"]
    assert list(curtain) == ["type", "log", "cause", "usage"]
    assert (listening["seats"], curtain["cause"]) == ({}, "finished")
    assert (tmp_path / "opened").read_text().strip() == listening["url"]
    assert "understudies" in running.words.splitlines()[0]
    assert "OPENROUTER_API_KEY" in running.words.splitlines()[1]
    said = [event["args"]["text"] for event in events_in(curtain["log"]) if "text" in event["args"]]
    assert said == [step.text for beat in pyramus().beats for step in beat.steps if step.text]
    assert {(seat["player"], seat["model"]) for seat in logged(curtain["log"], "seat")} == {("understudy", None)}
    eventually(lambda: "Ctrl-C when you have seen it" in running.words)
    running.ctrl_c()
    assert running.finish() == 0
    assert running.output == ""


def test_a_batch_records_a_log_for_each_take(take, duo):
    running = take(duo, "--count", "3", "--prompter", "off")
    assert running.finish() == 0
    records = [json.loads(line) for line in running.output.splitlines()]
    assert [record["type"] for record in records] == ["listening", "curtain"] * 3
    assert len({record["log"] for record in records}) == 3


@pytest.mark.parametrize(
    ("options", "cause"), [(["--max-events", "3"], "events"), (["--max-minutes", "0.01", "--open-seat", "ann"], "time")]
)
def test_a_take_that_runs_out_exits_1_and_says_why(take, duo, options, cause):
    curtain = take(duo, *options).curtain(status=1)
    assert curtain["cause"] == cause
    assert sum(event["agent_id"] != "stage" for event in events_in(curtain["log"])) <= 3


def refusal(running, status=2):
    assert running.finish() == status
    assert running.output == ""
    assert list(running.folder.glob("logs/*.jsonl")) == []
    return running.words


def test_an_unwritable_logs_folder_fails_at_once(take, stand_in, tmp_path):
    (tmp_path / "file").touch()
    assert "--logs DIR" in refusal(take("--logs", "file/logs", env=stand_in.environment()))
    assert stand_in.calls == []


def test_a_busy_port_fails_at_once(take, stand_in):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(take("--port", port, env=stand_in.environment()))
    assert stand_in.calls == []


@pytest.mark.parametrize(
    ("change", "options", "advice"),
    [
        ({"key": "another"}, [], "OpenRouter refused the key in OPENROUTER_API_KEY (401). Make a new one"),
        ({"credit": 0}, [], "no credit left"),
        ({}, ["--model", "court=moonshotai/kimi-k2"], "Did you mean 'moonshotai/kimi-k2.5'?"),
    ],
)
def test_a_key_or_a_model_that_cannot_work_fails_before_money_is_spent(take, stand_in, change, options, advice):
    vars(stand_in).update(change)
    assert advice in refusal(take(*options, env=stand_in.environment()))
    assert stand_in.calls == []


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["take", "--cast", "production"], "needs an OpenRouter key"),
        (["take", "--scene", "walls"], "Did you mean 'wall'?"),
        (["take", "hamlet"], "no bundled play 'hamlet'"),
        (["take", "--patience", "nan"], "above 0"),
        (["replay", "latest"], "Record one with 'theater take'"),
    ],
)
def test_a_mistake_exits_2_with_advice(theater, args, advice):
    assert advice in refusal(theater(*args))


def test_the_terminal_shows_the_seats_the_scene_the_lines_and_the_money(tmp_path):
    screen, terminal = pty.openpty()
    command = [
        THEATER,
        "take",
        "--headless",
        "--port",
        "0",
        "--scene",
        "lion",
        "--open-seat",
        "flute",
        "--max-minutes",
        "0.03",
    ]
    env = environment(TERM="xterm", COLUMNS="100")
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=terminal, stderr=terminal) as process:
        shown = b""
        while b"See it again" not in shown:
            shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert process.returncode == 1
    for words in ("Scene: lion", "waiting for flute", "not here yet", "understudy", "$0.00 spent", "prompter: cues"):
        assert words in shown.decode()


def test_help_shows_no_value_for_a_flag():
    shown = run("take", "--help").output
    assert "Open no browser" in shown and "bool" not in shown and "[[" not in shown


@pytest.mark.parametrize(
    ("ending", "status", "words"),
    [
        ("> /dev/full", 1, b"theater: standard output cannot be written: No space left on device.\n"),
        ("| head -1", 0, b""),
    ],
    ids=["full", "head"],
)
def test_a_take_survives_a_terminal_that_cannot_be_written_to(duo, tmp_path, ending, status, words):
    command = f"{THEATER} take {duo} --headless --port 0 {ending}"
    done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment(), capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (status, words)
    (log,) = tmp_path.glob("logs/*.jsonl")
    assert (len(logged(log, "say")), logged(log, "curtain")[-1]["cause"]) == (4, "finished")


def test_a_provider_in_trouble_stops_the_take_rather_than_leaving_it_unpriced(take, stand_in):
    stand_in.trouble = 503
    assert "OpenRouter is not answering properly (503)" in refusal(take(env=stand_in.environment()), status=1)
