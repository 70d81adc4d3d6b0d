"""`theater take --from`."""

import pytest

from stage_server.editing.sources import Sources
from stage_server.rules.retake import steps_left
from stage_server.take.resuming import resume
from tests.support.acting import reports
from tests.support.command import run
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.theater import events_in, logged


def speeches(events):
    return [(event["agent_id"], event["args"]["text"]) for event in events if "text" in event["args"]]


def test_from_any_event_no_line_of_the_script_is_lost_or_said_twice(logs):
    source, play = Sources(logs).get("A"), pyramus()
    script = [step.text for beat in play.beats for step in beat.steps if step.text]
    last_cue = max(event.event_id for event in source.take.events if event.tool == "cue")
    for event_id in range(1, last_cue + 1):
        retake = resume(source, event_id)
        beat = play.beat_numbered[retake.beat]
        left = [step for role in beat.roles for step in steps_left(beat, role, retake.heard)]
        left += [step for later in play.beats if later.number > beat.number for step in later.steps]
        kept = [event.args["text"] for event in retake.kept if "text" in event.args]
        assert kept + [step.text for step in left if step.text] == script, event_id


def test_an_actor_is_told_all_that_went_before_and_cued_from_where_its_speech_broke_off(logs):
    source = Sources(logs).get("A")
    broken = next(event for event in source.take.events if "If we offend" in event.args.get("text", ""))
    retake = resume(source, broken.event_id)
    answer = Rehearsal(retake=retake).raise_curtain().woken("quince")
    assert "Prologue (quince) says: If we offend" in answer
    assert "Your cue (2): [confused] Consider then we come but in ..." in answer


def test_an_interrupted_take_is_rescued_with_a_fresh_bill(take, edited, logs, tmp_path):
    whole = events_in(logs / "A.jsonl")
    stop = next(index for index, event in enumerate(whole) if "Asleep, my love" in event["args"].get("text", "")) + 1
    spent = {**whole[stop], "agent_id": "stage", "tool": "usage", "args": {"role": "flute", "calls": 9, "cost": 99}}
    log = edited("A", lambda rows: [*rows[:stop], spent])
    log.write_text(log.read_text() + '{"event_id": 999, "timest')
    before = log.read_bytes()
    curtain = take("--from", log, "--max-events", 60).curtain()
    events = events_in(curtain["log"])
    assert (curtain["cause"], curtain["usage"]["cost"]) == ("finished", 0)
    assert speeches(events) == speeches(whole)
    assert [event["event_id"] for event in events] == list(range(1, len(events) + 1))
    assert [event["origin"] for event in events if "origin" in event] == [
        {"take": "A", "event_id": event_id} for event_id in range(2, stop + 2)
    ]
    assert [curtain["state"] for curtain in logged(curtain["log"], "curtain")] == ["up", "down", "up", "down"]
    assert log.read_bytes() == before
    assert run("takes", "--logs", tmp_path / "logs", "--json").records[0]["cost"] == 0


@pytest.mark.usefixtures("hermes")
def test_a_seat_is_recast_and_its_hermes_hears_the_lines_of_the_one_before(take, stand_in, duo):
    first = take(duo).curtain()["log"]
    moment = next(event["event_id"] for event in events_in(first) if "my side" in event["args"].get("text", ""))
    model = "mistralai/mistral-small-2603"
    log = take(duo, "--from", f"latest@{moment}", "--model", f"bob={model}", env=stand_in.environment()).curtain()[
        "log"
    ]
    assert speeches(events_in(log)) == speeches(events_in(first))
    assert [(seat["role"], seat["model"]) for seat in logged(log, "seat")[-2:]] == [("ann", None), ("bob", model)]
    assert "Bob (bob) says: It was on my side" in reports(stand_in.calls_by("bob")[0].request)[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--from", "A"], "nothing of A is left to play"),
        (["--from", "A@9999"], "A has no event 9999"),
        (["--from", "A@wall"], "write it as TAKE@EVENT"),
        (["--from", "A@20", "--scene", "wall"], "takes no --scene"),
        (["duo", "--from", "A@20"], "duo is another play"),
    ],
)
def test_a_retake_that_cannot_be_is_refused(logs, duo, monkeypatch, options, message):
    monkeypatch.chdir(duo.parent)
    assert message in run("take", *options, "--logs", logs, "--headless", status=2).words
