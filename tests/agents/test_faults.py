"""Real Hermes processes whose models, or whose stage, fail them. Each seat of a take has a fault of its own."""

import json

import psutil
import pytest

from tests.support.acting import OBSERVE, PREFIX, Reply, act, prompt_of, reports, role_of
from tests.support.catalogue import MISTRAL
from tests.support.guest import Guest
from tests.support.plays import lines_by, round_robin
from tests.support.stand_in import KEY
from tests.support.theater import events_in, eventually, logged

pytestmark = pytest.mark.usefixtures("hermes")


def at_cues(faults):
    """A model that answers its cues with a role's faulty replies, in turn, for as long as they last."""
    return lambda request: next(faults.get(role_of(request), iter([])), None) or act(request)


def for_ever(reply):
    """An iterator that gives the same reply without end."""
    return iter(lambda: reply, None)


def test_passing_faults_are_ridden_out_and_nobody_loses_a_line_or_a_seat(take, stand_in, tmp_path):
    say = f"{PREFIX}say"
    faults = {
        "down": [Reply(status=500, prose="Internal error")],
        "broken": [Reply([(say, {"text": "This is half of a"})], ending="broken")],
        "stalled": [Reply(ending="stalled")],
        "clumsy": [
            Reply([("Pyramus", {"text": "O!"})]),
            Reply([(say, "{")]),
            Reply([(f"{PREFIX}heckle", {"text": "Boo"})]),
            Reply([(say, {}), (f"{PREFIX}gesture", {"type": "juggle"}), (f"{PREFIX}move", {"x": "far"})]),
            Reply(prose=f'{{"name": "{say}", "arguments": {{"text": "string"}}}}'),
        ],
    }
    stand_in.decide = at_cues({role: iter(replies) for role, replies in faults.items()})
    env = stand_in.environment() | {"HERMES_STREAM_STALE_TIMEOUT": "3"}
    curtain = take(round_robin(tmp_path / "play", faults), "--model", MISTRAL, env=env).curtain()
    log = curtain["log"]
    assert lines_by(log) == dict.fromkeys(faults, 2)
    assert [seat["player"] for seat in logged(log, "seat")] == ["hermes"] * 4
    assert logged(log, "missed") == []
    for role, replies in faults.items():
        assert all(reply in [call.reply for call in stand_in.calls_by(role)] for reply in replies)
    states = [(status["role"], status["state"]) for status in logged(log, "status")]
    for role in ("down", "broken", "stalled"):
        assert states.index((role, "retrying")) < states.index((role, "ok"))
    assert not any(call.reply.status == 400 for call in stand_in.calls)
    assert (curtain["usage"]["calls"], curtain["usage"]["refused"]) == (len(stand_in.served), 1)
    assert curtain["usage"]["cost"] == pytest.approx(stand_in.bill, rel=0.05)  # the stalled call's is an estimate


def test_lasting_faults_cost_few_calls_and_understudies_finish_the_play(take, stand_in, tmp_path):
    faults = {
        "revoked": for_ever(Reply(status=401, prose=f"Key {KEY} is revoked")),
        "broke": for_ever(Reply(status=402, prose="Insufficient credits")),
        "prosy": for_ever(Reply(prose="As an AI, I would rather describe it.")),
        "brooding": for_ever(Reply([(f"{PREFIX}say", {"text": "To be, or"})], ending="truncated")),
    }
    sound = ["ann", "bob", "cat", "dan"]
    stand_in.decide = at_cues(faults)
    curtain = take(
        round_robin(tmp_path / "play", [*sound, *faults]), "--model", MISTRAL, env=stand_in.environment()
    ).curtain()
    log = curtain["log"]
    assert lines_by(log) == dict.fromkeys([*faults, *sound], 2)
    assert [seat["role"] for seat in logged(log, "seat") if seat["player"] == "understudy"] == list(faults)
    gone = {status["role"]: status["detail"] for status in logged(log, "status") if status["state"] == "gone"}
    assert "revoked" in gone["revoked"]
    assert "Insufficient credits" in gone["broke"]
    assert "would not use the stage's tools" in gone["prosy"]
    assert "limit on their length" in gone["brooding"]
    assert [len(stand_in.calls_by(role)) for role in faults] == [1, 1, 9, 4]
    assert KEY not in json.dumps(events_in(log))


def test_an_actor_that_chatters_is_held_and_one_that_never_reaches_the_stage_is_stopped(take, stand_in, tmp_path):
    chatter = [(f"{PREFIX}say", {"text": f"And again, {n}."}) for n in range(12)]
    replies = {"chatty": Reply(chatter), "unheard": Reply([("Wall", {})])}
    stand_in.decide = lambda request: replies[role_of(request)]
    play = round_robin(tmp_path / "play", replies, rounds=3)
    curtain = take(play, "--model", f"chatty={MISTRAL}", env=stand_in.environment()).curtain(status=1)
    assert (curtain["cause"], len(stand_in.calls), len(logged(curtain["log"], "say"))) == ("cast-lost", 2, 25)

    running = take(play, "--model", f"unheard={MISTRAL}", env=stand_in.environment())
    assert running.curtain(status=1)["cause"] == "cast-lost"
    assert len(stand_in.calls_by("unheard")) == 8


def test_a_killed_actor_comes_back_knowing_the_take_and_its_lost_call_is_counted(take, stand_in, tmp_path):
    def decide(request):
        if "Your cue (3)" in reports(request)[0] and not killed:
            killed.append(running.children()[0])
            killed[0].kill()
            return Reply([OBSERVE])
        return act(request)

    killed = []
    stand_in.decide = decide
    play = round_robin(tmp_path / "play", ["ann", "bob"])
    running = take(play, "--model", f"ann={MISTRAL}", env=stand_in.environment())
    curtain = running.curtain()
    assert lines_by(curtain["log"]) == {"ann": 2, "bob": 2}
    assert [status["state"] for status in logged(curtain["log"], "status")] == ["retrying", "ok"]
    assert curtain["usage"]["calls"] == len(stand_in.calls)
    assert prompt_of(stand_in.calls[-1].request).count("says: This is ann in round 0") == 1


def test_ctrl_c_waits_for_a_call_under_way_and_a_second_does_not(take, stand_in, duo):
    (duo / "play.toml").write_text("[runner.default]\ngrace = 60")
    stand_in.decide = lambda request: Reply(ending="stalled") if stand_in.calls else act(request)
    running = take(duo, "--model", f"ann={MISTRAL}", env=stand_in.environment())
    eventually(lambda: len(stand_in.calls) == 2)
    running.ctrl_c()
    eventually(lambda: "Ctrl-C again stops at once" in running.words)
    running.ctrl_c()
    eventually(lambda: "was cut off, so its cost is an estimate" in running.words, 30)
    curtain = running.curtain(status=130)
    assert (curtain["cause"], curtain["usage"]["calls"]) == ("interrupted", 2)
    assert "To keep this much and play on, use --from logs/" in running.words


def test_when_the_stage_is_killed_its_actors_exit_by_themselves(take, stand_in, duo):
    running = take(duo, "--model", f"ann={MISTRAL}", "--open-seat", "bob", env=stand_in.environment())
    stage = running.record()
    Guest(stage, "bob")("observe", timeout=0)
    eventually(lambda: logged(stage["log"], "usage"))
    (actor,) = running.children()
    running.process.kill()
    eventually(lambda: not actor.is_running() or actor.status() == psutil.STATUS_ZOMBIE, 10)
    assert len(stand_in.calls) == 1


def test_the_cap_stops_new_calls_across_a_batch(take, stand_in, duo):
    stand_in.listing(MISTRAL)["pricing"] = {"prompt": "0.0001", "completion": "0"}
    running = take(duo, "--model", f"ann={MISTRAL}", "--count", "9", "--max-cost", "0.3", env=stand_in.environment())
    assert running.finish() == 1
    curtains = [record for line in running.output.splitlines() if (record := json.loads(line))["type"] == "curtain"]
    assert [curtain["cause"] for curtain in curtains] == ["finished", "cost"]
    costs = [call.input_tokens * 0.0001 for call in stand_in.calls]
    assert sum(costs[:-1]) < 0.3 <= sum(costs)
    assert sum(curtain["usage"]["cost"] for curtain in curtains) == pytest.approx(sum(costs))


def test_a_model_with_no_price_and_no_meter_is_said_to_be_so_and_is_bounded_by_tokens(take, stand_in, duo):
    stand_in.decide = lambda request: Reply(act(request).calls, ending="unmetered")
    env = stand_in.environment() | {"THEATER_API_KEY": KEY}
    running = take(duo, "--model", "ann=tiny", "--base-url", stand_in.url, "--max-cost", "0.0001", env=env)
    curtain = running.curtain(status=1)
    assert (curtain["cause"], curtain["usage"]["cost"], len(stand_in.calls)) == ("cost", None, 1)
    assert "The price of tiny is unknown" in running.words


def test_a_small_model_that_only_talks_about_its_tools_stops_the_take_after_a_few_calls(take, stand_in, duo):
    """The model acts as SmolLM2 1.7B does: a reply that its server empties, and then prose about the instructions."""
    replies = iter([Reply()])
    stand_in.decide = lambda _: next(replies, Reply(prose="The first action should be mcp__stage__observe."))
    env = stand_in.environment() | {"THEATER_API_KEY": KEY}
    running = take(duo, "--model", "ann=tiny", "--base-url", stand_in.url, "--prompter", "lines", env=env)
    assert running.curtain(status=1)["cause"] == "cast-lost"
    assert "ann (tiny) could not start: It would not use the stage's tools" in running.words
    assert len(stand_in.calls) == 4
    first = stand_in.calls[0].request
    assert prompt_of(first).endswith("Your cue (1): Is that my cup that you are drinking from, or is it not?")
    assert not {"reasoning_effort", "reasoning", "think"} & first.keys()
