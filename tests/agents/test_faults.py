"""Real Hermes processes whose models, or whose stage, fail them. Each seat of a take has a fault of its own."""

import json
from collections import Counter

import psutil
import pytest

from tests.support.acting import OBSERVE, PREFIX, Reply, act, reports, role_of, text_of
from tests.support.stand_in import KEY, MISTRAL
from tests.support.theater import events_in, eventually, logged

pytestmark = pytest.mark.usefixtures("hermes")


def round_robin(folder, roles, rounds=2):
    """A play in which each role has a line in each round."""
    folder.mkdir()
    speeches = [f"{role.upper()}\nThis is {role} in round {n}.\n" for n in range(rounds) for role in roles]
    (folder / "script.fountain").write_text("\n".join(speeches))
    return folder


def at_cues(faults, otherwise=act):
    """A model that answers its cues with a role's faulty replies, in turn, for as long as they last."""

    def decide(request):
        role = role_of(request)
        cue = next((report for report in reversed(reports(request)) if "since=" in report), "")
        if "Your cue" not in cue:
            return otherwise(request)
        last_cue = {"role": "tool", "content": json.dumps({"result": cue})}
        return next(faults.get(role, iter([])), None) or act(request | {"messages": [*request["messages"], last_cue]})

    return decide


def for_ever(reply):
    return iter(lambda: reply, None)


def lines_by(log):
    return Counter(event["agent_id"] for event in events_in(log) if event["args"].get("text", "").startswith("This is"))


def test_passing_faults_are_ridden_out_and_nobody_loses_a_line_or_a_seat(take, stand_in, tmp_path):
    say = f"{PREFIX}say"
    faults = {
        "busy": [Reply(status=429, prose="Rate limit exceeded")],
        "down": [Reply(status=500, prose="Internal error")],
        "broken": [Reply(prose="I beg", stream="broken")],
        "stalled": [Reply(stream="stalled")],
        "clumsy": [
            Reply([("Pyramus", {"text": "O!"})]),
            Reply([(say, "{")]),
            Reply([(f"{PREFIX}heckle", {"text": "Boo"})]),
            Reply([(say, {}), (f"{PREFIX}gesture", {"type": "wave"}), (f"{PREFIX}move", {"x": "far"})]),
            Reply(prose=f'{{"name": "{say}", "arguments": {{"text": "string"}}}}'),
        ],
    }
    stand_in.decide = at_cues({role: iter(replies) for role, replies in faults.items()})
    env = stand_in.environment() | {"HERMES_STREAM_READ_TIMEOUT": "3", "HERMES_STREAM_STALE_TIMEOUT": "3"}
    curtain = take(round_robin(tmp_path / "play", faults), "--model", MISTRAL, env=env).curtain()
    log = curtain["log"]
    assert lines_by(log) == dict.fromkeys(faults, 2)
    assert [seat["player"] for seat in logged(log, "seat")] == ["hermes"] * 5
    assert logged(log, "missed") == []
    for role, replies in faults.items():
        assert all(reply in [call.reply for call in stand_in.calls_by(role)] for reply in replies)
    states = [(status["role"], status["state"]) for status in logged(log, "status")]
    for role in ("busy", "down"):
        assert states.index((role, "retrying")) < states.index((role, "ok"))
    assert not any(call.reply.status == 400 for call in stand_in.calls)


def test_lasting_faults_cost_few_calls_and_understudies_finish_the_play(take, stand_in, tmp_path):
    faults = {
        "revoked": for_ever(Reply(status=401, prose=f"Key {KEY} is revoked")),
        "broke": for_ever(Reply(status=402, prose="Insufficient credits")),
        "prosy": for_ever(Reply(prose="As an AI, I would rather describe it.")),
    }
    sound = ["ann", "bob", "cat"]
    stand_in.decide = at_cues(faults)
    curtain = take(
        round_robin(tmp_path / "play", [*faults, *sound]), "--model", MISTRAL, env=stand_in.environment()
    ).curtain()
    log = curtain["log"]
    assert lines_by(log) == dict.fromkeys([*faults, *sound], 2)
    assert [seat["role"] for seat in logged(log, "seat") if seat["player"] == "understudy"] == list(faults)
    gone = {status["role"]: status["detail"] for status in logged(log, "status") if status["state"] == "gone"}
    assert "revoked" in gone["revoked"]
    assert "Insufficient credits" in gone["broke"]
    assert "would not use the stage's tools" in gone["prosy"]
    assert all(len(stand_in.calls_by(role)) <= 12 for role in faults)
    assert KEY not in json.dumps(events_in(log))


def test_an_actor_that_loops_is_stopped_before_the_curtain_has_even_risen(take, stand_in, tmp_path):
    replies = {"chatty": Reply([(f"{PREFIX}say", {"text": "And again."})]), "unheard": Reply([("Wall", {})])}
    stand_in.decide = lambda request: replies[role_of(request)]
    play = round_robin(tmp_path / "play", [*replies, "absent"])
    running = take(
        play,
        "--model",
        "chatty=tiny",
        "--base-url",
        stand_in.url,
        "--open-seat",
        "absent",
        "--understudy",
        "unheard",
        env=stand_in.environment() | {"THEATER_API_KEY": KEY},
    )
    log = running.record()["log"]
    eventually(lambda: len(logged(log, "say")) == 12)
    running.ctrl_c()
    assert running.curtain(status=130)["usage"]["calls"] == len(stand_in.calls) == 12

    running = take(play, "--model", f"unheard={MISTRAL}", "--cast", "understudies", env=stand_in.environment())
    assert running.curtain(status=1)["cause"] == "cast-lost"
    assert len(stand_in.calls_by("unheard")) <= 9


def test_a_killed_actor_comes_back_with_its_conversation_and_its_bill(take, stand_in, tmp_path):
    def decide(request):
        if "Your cue (3)" in "".join(reports(request)[-1:]) and not killed:
            killed.append(running.children()[0])
            killed[0].kill()
            return Reply([OBSERVE])
        return act(request)

    killed, stand_in.decide = [], decide
    play = round_robin(tmp_path / "play", ["ann", "bob"])
    running = take(play, "--model", f"ann={MISTRAL}", env=stand_in.environment())
    curtain = running.curtain()
    assert lines_by(curtain["log"]) == {"ann": 2, "bob": 2}
    assert [status["state"] for status in logged(curtain["log"], "status")] == ["retrying", "ok"]
    assert curtain["usage"]["calls"] == len(stand_in.calls) - 1
    history = stand_in.calls[-1].request["messages"]
    assert any("This is ann in round 0" in json.dumps(message.get("tool_calls")) for message in history)
    assert sum("# The script" in text_of(message) for message in history) == 1


def test_when_the_stage_is_killed_its_actors_exit_by_themselves(take, stand_in, duo):
    running = take(duo, "--model", f"ann={MISTRAL}", "--open-seat", "bob", env=stand_in.environment())
    log = running.record()["log"]
    eventually(lambda: logged(log, "usage"))
    (actor,) = running.children()
    running.process.kill()
    eventually(lambda: not actor.is_running() or actor.status() == psutil.STATUS_ZOMBIE, 10)
    assert len(stand_in.calls) == 1


def test_the_cap_stops_new_calls_across_a_batch(take, stand_in, duo):
    stand_in.models[3]["pricing"] = {"prompt": "0.0001", "completion": "0"}
    running = take(duo, "--model", f"ann={MISTRAL}", "--count", "9", "--max-cost", "0.9", env=stand_in.environment())
    assert running.finish() == 1
    curtains = [record for line in running.output.splitlines() if (record := json.loads(line))["type"] == "curtain"]
    assert [curtain["cause"] for curtain in curtains] == ["finished", "cost"]
    costs = [call.input_tokens * 0.0001 for call in stand_in.calls]
    assert sum(costs[:-1]) < 0.9 <= sum(costs)
    assert sum(curtain["usage"]["cost"] for curtain in curtains) == pytest.approx(sum(costs))


def test_a_model_with_no_price_and_no_meter_is_said_to_be_so_and_is_bounded_by_tokens(take, stand_in, duo):
    stand_in.decide = lambda request: Reply(act(request).calls, stream="unmetered")
    env = stand_in.environment() | {"THEATER_API_KEY": KEY}
    running = take(duo, "--model", "ann=tiny", "--base-url", stand_in.url, "--max-cost", "0.0001", env=env)
    curtain = running.curtain(status=1)
    assert (curtain["cause"], curtain["usage"]["cost"], len(stand_in.calls)) == ("cost", None, 1)
    assert "The price of tiny is unknown" in running.words


def test_a_small_model_that_only_talks_about_its_tools_stops_the_take_after_a_few_calls(take, stand_in, duo):
    """As SmolLM2 1.7B does: a reply that its server empties, and then prose about the instructions."""
    replies = iter([Reply()])
    stand_in.decide = lambda _: next(replies, Reply(prose="The first action should be mcp__stage__observe."))
    env = stand_in.environment() | {"THEATER_API_KEY": KEY}
    running = take(duo, "--model", "ann=tiny", "--base-url", stand_in.url, "--prompter", "lines", env=env)
    assert running.curtain(status=1)["cause"] == "cast-lost"
    assert "ann (tiny) could not start: It would not use the stage's tools" in running.words
    assert len(stand_in.calls) == 4
    first = stand_in.calls[0].request
    assert text_of(first["messages"][-1]).endswith(f"Now call {PREFIX}observe, and write nothing else.")
    assert "reasoning_effort" not in first
