"""Real Hermes Agent processes, against the stand-in model."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import psutil
import pytest

from stage_server.play.production import find_play, load_production
from tests.support.acting import PREFIX, Reply, act, reports, role_of, text_of
from tests.support.stand_in import KEY, MISTRAL, PRICES
from tests.support.theater import environment, events_in, eventually, logged

pytestmark = pytest.mark.usefixtures("hermes")

PRODUCTION = load_production(find_play("pyramus"))
PLAYER_TOOLS = {"observe", "say", "aside", "narrate", "enter", "exit", "move", "face", "gesture", "prop"}


def files_holding(folder, secret):
    return [path for path in Path(folder).rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def test_seven_hermes_agents_on_seven_models_play_the_whole_play(take, stand_in, tmp_path):
    running = take(env=stand_in.environment() | {"AWS_SECRET_ACCESS_KEY": "not-for-actors"})
    log = running.record()["log"]
    eventually(lambda: logged(log, "cue"), 180)
    actors = [(actor.environ(), actor.cmdline()) for actor in running.children()]
    curtain = running.curtain()

    assert curtain["cause"] == "finished"
    assert len({env["HERMES_HOME"] for env, _ in actors}) == len(actors) == 7
    assert not any("AWS_SECRET_ACCESS_KEY" in env or KEY in " ".join(command) for env, command in actors)
    assert {seat["role"]: seat["model"] for seat in logged(log, "seat")} == PRODUCTION.casts["production"]
    assert logged(log, "missed") == logged(log, "status") == []
    assert {role_of(call.request) for call in stand_in.calls} == set(PRODUCTION.souls)
    for call in stand_in.calls:
        role, system = role_of(call.request), text_of(call.request["messages"][0])
        assert call.request["model"] == PRODUCTION.casts["production"][role]
        assert [other for other, soul in PRODUCTION.souls.items() if soul in system] == [role]
        own = {"observe", "heckle"} if role == "court" else PLAYER_TOOLS
        assert {tool["function"]["name"] for tool in call.request["tools"]} == {PREFIX + name for name in own}
    assert len(list((tmp_path / "logs" / "homes").glob("*/*/SOUL.md"))) == 7
    assert files_holding(tmp_path, KEY) == []

    heckles, scene = Counter(), None
    for event in events_in(log):
        scene = event["args"]["name"] if event["tool"] == "scene" else scene
        heckles[scene] += event["tool"] == "heckle"
    assert all(heckles[scene] >= 3 for scene in PRODUCTION.play.scene_named), heckles

    rates = [(call, *PRICES[call.request["model"]]) for call in stand_in.calls]
    bill = sum(call.input_tokens * read + call.output_tokens * written for call, read, written in rates) / 1e6
    assert curtain["usage"]["calls"] == pytest.approx(len(stand_in.calls), abs=1)
    assert curtain["usage"]["cost"] == pytest.approx(bill, rel=0.03)
    assert sum({usage["role"]: usage["cost"] for usage in logged(log, "usage")}.values()) == pytest.approx(
        bill, rel=0.03
    )
    assert events_in(log)[-1]["args"] == {"state": "down", "cause": "finished"}
    assert float(re.match(r"Estimated cost: about \$([\d.]+)", running.words)[1]) == pytest.approx(bill, rel=0.4)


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
    def prose_at_every_cue(request):
        heard = reports(request)
        if heard and request["messages"][-1]["role"] == "tool":
            return Reply(prose="ANN: I say my line.")
        return act(request | {"messages": request["messages"][:-1]} if heard else request)

    stand_in.decide, stand_in.key = prose_at_every_cue, "local-secret-key"
    env = stand_in.environment() | {"THEATER_API_KEY": stand_in.key}
    curtain = take(duo, "--model", "ann=tiny", "--base-url", stand_in.url, env=env).curtain()
    assert [say["text"] for say in logged(curtain["log"], "say")][2] == "You moved the table."
    assert logged(curtain["log"], "silence") == []
    assert {call.authorization for call in stand_in.calls} == {"Bearer local-secret-key"}
    assert curtain["usage"]["cost"] is None
    assert files_holding(tmp_path, stand_in.key) == files_holding(curtain["log"], stand_in.url) == []


def test_another_hermes_provider_gets_its_own_key_and_no_other(take, stand_in, duo):
    stand_in.key = "deepseek-secret-key"
    env = stand_in.environment() | {"DEEPSEEK_API_KEY": stand_in.key, "DEEPSEEK_BASE_URL": stand_in.url}
    curtain = take(duo, "--model", "bob=deepseek-chat", "--provider", "deepseek", env=env).curtain()
    assert logged(curtain["log"], "seat")[1]["provider"] == "deepseek"
    assert {call.authorization for call in stand_in.calls} == {"Bearer deepseek-secret-key"}


def test_an_actor_that_fails_before_it_observes_stops_the_take_with_the_cause(take, stand_in, duo, tmp_path):
    stand_in.decide = lambda _: Reply(status=402, prose=f"Insufficient credits on {KEY}")
    running = take(duo, "--model", f"ann={MISTRAL}", env=stand_in.environment())
    assert running.curtain(status=1)["cause"] == "cast-lost"
    assert re.search(rf"ann \({MISTRAL}\) could not start: .*Insufficient credits", running.words)
    assert len(stand_in.calls) == 1
    assert files_holding(tmp_path, KEY) == []


def test_ctrl_c_keeps_the_take_and_leaves_no_process(take, stand_in, duo):
    running = take(duo, "--model", f"ann={MISTRAL}", "--open-seat", "bob", env=stand_in.environment())
    log = running.record()["log"]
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
