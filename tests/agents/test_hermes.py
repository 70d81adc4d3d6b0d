"""Real Hermes Agent processes, against the stand-in model."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import psutil
import pytest

from stage_server.play.folder import find_play, read_play_folder
from tests.support.acting import OBSERVE, PREFIX, REACT, Reply, act, prompt_of, replies_in, reports, role_of, text_of
from tests.support.catalogue import MISTRAL
from tests.support.guest import Guest
from tests.support.stand_in import KEY
from tests.support.theater import environment, events_in, eventually, logged

pytestmark = pytest.mark.usefixtures("hermes")

PRODUCTION = read_play_folder(find_play("pyramus"))
FIRST_CHOICES = {role: slugs[0] for role, slugs in PRODUCTION.casts["production"].items()}
PLAYER_TOOLS = {"observe", "say", "aside", "narrate", "enter", "exit", "move", "face", "gesture", "prop"}
HECKLE = (f"{PREFIX}heckle", {"text": "Get on with it."})
REQUEST_SETTINGS = {
    "quince": ({"enabled": False}, 2048),
    "bottom": ({"effort": "none"}, 2048),
    "flute": ({"effort": "minimal"}, 8192),
    "snout": ({"effort": "none"}, 2048),
    "snug": (None, 8192),
    "starveling": ({"effort": "none"}, 2048),
    "court": ({"enabled": False}, 2048),
}
"""Each seat's `reasoning` and `max_tokens`."""


def files_holding(folder, secret):
    return [path for path in Path(folder).rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def test_seven_hermes_agents_on_seven_models_play_the_whole_play(take, stand_in, tmp_path):
    stand_in.meter.markup = 1.2
    running = take(env=stand_in.environment() | {"AWS_SECRET_ACCESS_KEY": "not-for-actors"})
    log = running.record()["log"]
    eventually(lambda: logged(log, "cue"), 180)
    actors = [(actor.environ(), actor.cmdline()) for actor in running.children()]
    curtain = running.curtain()

    assert curtain["cause"] == "finished"
    assert len({env["HERMES_HOME"] for env, _ in actors}) == len(actors) == 7
    assert not any("AWS_SECRET_ACCESS_KEY" in env or KEY in " ".join(command) for env, command in actors)
    assert {seat["role"]: seat["model"] for seat in logged(log, "seat")} == FIRST_CHOICES
    assert logged(log, "missed") == logged(log, "status") == []
    assert {role_of(call.request) for call in stand_in.calls} == set(PRODUCTION.souls)
    for call in stand_in.calls:
        role, system = role_of(call.request), text_of(call.request["messages"][0])
        assert call.request["model"] == FIRST_CHOICES[role]
        assert system == PRODUCTION.souls[role]
        assert re.search(r"^(Your cue \(\d+\):|Not your cue, but)", reports(call.request)[0], re.MULTILINE)
        assert (call.request.get("reasoning"), call.request["max_tokens"]) == REQUEST_SETTINGS[role]
        assert call.request["session_id"] == f"{Path(log).stem}-{role}"
        assert call.headers["X-Title"] == "Hermes Agent"
        assert ("cache_control" in json.dumps(call.request)) == (role == "starveling")
        assert str(tmp_path) not in json.dumps(call.request)
        own = {"observe", "heckle", "react"} if role == "court" else PLAYER_TOOLS
        assert {tool["function"]["name"] for tool in call.request["tools"]} == {PREFIX + name for name in own}
    assert len(list((tmp_path / "logs" / "homes").glob("*/*/SOUL.md"))) == 7
    assert files_holding(tmp_path, KEY) == []

    heckles = Counter()
    scene = None
    for event in events_in(log):
        if event["tool"] == "scene":
            scene = event["args"]["name"]
        elif event["tool"] == "heckle":
            heckles[scene] += 1
    assert all(heckles[scene] >= 3 for scene in PRODUCTION.play.scene_named), heckles
    assert logged(log, "react")

    assert curtain["usage"]["calls"] == len(stand_in.calls) == len(stand_in.served)
    assert curtain["usage"]["input_tokens"] == sum(call.input_tokens for call in stand_in.calls)
    assert curtain["usage"]["cost"] == pytest.approx(stand_in.bill)
    by_seat = {usage["role"]: usage["cost"] for usage in logged(log, "usage")}
    assert sum(by_seat.values()) == pytest.approx(stand_in.bill)
    assert events_in(log)[-1]["args"] == {"state": "down", "cause": "finished"}
    low, high = map(float, re.match(r"Estimated cost: \$([\d.]+) to \$([\d.]+) a take", running.words).groups())
    assert stand_in.bill / 2 < low < stand_in.bill < high < stand_in.bill * 6

    for role in ("bottom", "starveling"):  # one model caches by itself, and the other only up to a marker
        usages = [call.usage for call in stand_in.calls_by(role)]
        cached = sum(usage["prompt_tokens_details"]["cached_tokens"] for usage in usages)
        assert cached > sum(usage["prompt_tokens"] for usage in usages) / 2
    assert "If we offend, it is with our good will." in prompt_of(stand_in.calls_by("bottom")[-1].request)


@pytest.mark.parametrize("beside", [[HECKLE], [OBSERVE], []], ids=["a heckle", "a pass", "nothing"])
def test_a_reaction_costs_the_court_no_call(take, stand_in, duo, beside):
    (duo / "script.fountain").write_text("ANN\nWho?\n\nKING\nNobody.\n\nANN\nOh.\n\nKING\nAlas.\n")
    (duo / "play.toml").write_text('[roles.ann]\n[roles.court]\npuppets = ["king"]\n')
    stand_in.decide = lambda _: Reply([(REACT, {"type": "laugh"}), *beside])
    log = take(duo, "--model", f"court={MISTRAL}", env=stand_in.environment()).curtain()["log"]
    assert logged(log, "react") == [{"type": "laugh"}] * 2
    assert len(logged(log, "heckle")) == 2 * (HECKLE in beside)
    assert len(stand_in.calls) == 2
    assert ("only reacted" in json.dumps(stand_in.calls[1].request)) == (not beside)


def test_with_the_prompter_off_the_actors_find_their_own_cues(take, stand_in):
    models = [f"--model={role}={MISTRAL}" for role in ("bottom", "flute", "snout", "court")]  # all who are in it
    running = take(
        "--scene", "wall", "--prompter", "off", "--cast", "understudies", *models, env=stand_in.environment()
    )
    curtain = running.curtain()
    assert curtain["cause"] == "finished"
    assert not any(
        "cue" in report.replace("Thisby's cue", "") for call in stand_in.calls for report in reports(call.request)
    )
    said = [
        event["args"]["text"].replace(" / ", "\n") for event in events_in(curtain["log"]) if "text" in event["args"]
    ]
    assert "\n".join(said) == "\n".join(line for beat in PRODUCTION.play.beats_in(["wall"]) for line in beat.lines)
    assert len(logged(curtain["log"], "seat")) == 7


def test_an_actor_that_falls_into_prose_is_prompted_again_at_another_endpoint(take, stand_in, duo, tmp_path):
    stand_in.decide = lambda request: act(request) if replies_in(request) else Reply(prose="ANN: I say my line.")
    stand_in.key = "local-secret-key"
    env = stand_in.environment() | {"THEATER_API_KEY": stand_in.key}
    curtain = take(duo, "--model", "ann=tiny", "--base-url", stand_in.url, env=env).curtain()
    assert [say["text"] for say in logged(curtain["log"], "say")][2] == "You moved the table."
    assert logged(curtain["log"], "silence") == []
    assert {call.headers["Authorization"] for call in stand_in.calls} == {"Bearer local-secret-key"}
    assert curtain["usage"]["cost"] is None
    assert files_holding(tmp_path, stand_in.key) == []
    assert stand_in.url not in Path(curtain["log"]).read_text()


def test_another_hermes_provider_gets_its_own_key_and_no_other(take, stand_in, duo):
    stand_in.key = "deepseek-secret-key"
    env = stand_in.environment() | {"DEEPSEEK_API_KEY": stand_in.key, "DEEPSEEK_BASE_URL": stand_in.url}
    curtain = take(duo, "--model", "bob=deepseek-chat", "--provider", "deepseek", env=env).curtain()
    assert logged(curtain["log"], "seat")[1]["provider"] == "deepseek"
    assert {call.headers["Authorization"] for call in stand_in.calls} == {"Bearer deepseek-secret-key"}


def test_an_actor_that_fails_before_any_model_has_acted_stops_the_take_with_the_cause(take, stand_in, duo, tmp_path):
    stand_in.decide = lambda _: Reply(status=402, prose=f"Insufficient credits on {KEY}")
    running = take(duo, "--model", f"ann={MISTRAL}", env=stand_in.environment())
    assert running.curtain(status=1)["cause"] == "cast-lost"
    assert re.search(rf"ann \({MISTRAL}\) could not start: .*Insufficient credits", running.words)
    assert len(stand_in.calls) == 1
    assert files_holding(tmp_path, KEY) == []


def test_ctrl_c_keeps_the_take_and_leaves_no_process(take, stand_in, duo):
    running = take(duo, "--model", f"ann={MISTRAL}", "--open-seat", "bob", env=stand_in.environment())
    stage = running.record()
    log = stage["log"]
    Guest(stage, "bob")("observe", timeout=0)
    eventually(lambda: logged(log, "usage"))
    actors = running.children()
    running.ctrl_c()
    assert running.curtain(status=130)["cause"] == "interrupted"
    assert events_in(log)[-1]["args"] == {"state": "down", "cause": "interrupted"}
    assert len(actors) == 1
    assert not psutil.pid_exists(actors[0].pid)


def test_a_home_written_by_serve_seats_the_user_s_own_hermes(theater, stand_in, duo, hermes, tmp_path):
    running = theater(
        "serve",
        duo,
        "--headless",
        "--json",
        "--port",
        "0",
        "--understudy",
        "bob",
        "--homes",
        "homes",
        "--model",
        MISTRAL,
    )
    log = running.record()["log"]
    command = eventually(lambda: re.search(r"\(cd .*\)$", running.words, re.MULTILINE))[0]
    env = environment(**stand_in.environment(), NO_PROXY="127.0.0.1", HOME=str(tmp_path))
    env["PATH"] = f"{hermes.parent}:{env['PATH']}"
    subprocess.run(["sh", "-c", command], env=env, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    assert running.curtain()["cause"] == "finished"
    assert len(logged(log, "say")) == 4
