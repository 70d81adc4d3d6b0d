"""A provider that says "not now" is waited for, and nobody loses a line or a seat by it."""

import json
import re
import time
from itertools import pairwise

import pytest

from stage_server.agents.pacing import RateLimiter
from stage_server.agents.provider_faults import read_fault
from tests.support.acting import Reply, act, role_of
from tests.support.catalogue import MISTRAL
from tests.support.plays import lines_by, round_robin
from tests.support.rehearsal import pyramus
from tests.support.skipping_clock import SkippingClock
from tests.support.theater import THEATER, eventually, logged

NOW = 1_800_000_000
UPSTREAM = {"raw": "The model is temporarily rate-limited upstream", "provider_name": "Mistral"}
IN_FLIGHT = Reply(
    status=402,
    prose="Too much credit is held by requests in flight",
    headers={"Retry-After": "3"},
    metadata={"limit_source": "openrouter_in_flight_budget"},
)


@pytest.mark.usefixtures("hermes")
def test_a_scene_finishes_through_a_passing_402_and_a_minute_of_429s(take, stand_in, watch, tmp_path):
    """The first 15 seconds of the spell are really waited, to show the backoff. The other 45 are skipped."""
    spell, seen_backstage, clock = [], [], SkippingClock(tmp_path / "clock")

    def decide(request):
        if not stand_in.calls:
            return IN_FLIGHT
        if role_of(request) == "bottom":
            spell.append(time.monotonic())
            if len(spell) == 2:
                clock.skip(45)
            if len(spell) <= 4 or not seen_backstage:
                ending = "late" if len(spell) % 2 else "whole"
                return Reply(status=429, prose="Provider returned error", metadata=UPSTREAM, ending=ending)
        return act(request)

    stand_in.decide = decide
    models = [f"--model={role}={MISTRAL}" for role in ("bottom", "snout")]
    limits = "--patience", "15", "--max-minutes", "0.7"  # the spell alone is longer than both
    env = stand_in.environment() | clock.environment
    running = take("--scene", "wall", "--cast", "understudies", *models, *limits, env=env, command=THEATER)
    stage = running.record()
    eventually(lambda: spell, 120)
    viewer = watch(stage["url"], drawn=False)
    viewer("() => theater.backstage.open = true")
    drawn = "() => (theater.backstage.draw(theater.timeline.end), document.getElementById('delays').textContent)"
    seen_backstage.append(eventually(lambda: (text := viewer(drawn)).startswith("bottom") and text, 120))
    assert re.fullmatch(r"bottom is delayed. It waits \d+ s. 429: .* rate-limited upstream.", seen_backstage[0])
    curtain = running.curtain()
    log = curtain["log"]

    assert curtain["cause"] == "finished"
    assert len(logged(log, "seat")) == 7
    assert logged(log, "silence") == logged(log, "missed") == []
    assert {status["state"] for status in logged(log, "status")} == {"delayed", "ok"}
    said = " ".join(say["text"] for say in logged(log, "say") + logged(log, "narrate"))
    assert all(line in said for beat in pyramus().beats_in(["wall"]) if beat.kind == "speech" for line in beat.lines)
    assert f"snout waits 3 s for {MISTRAL}. 402: Too much credit is held" in running.words
    assert "429: Provider returned error. Mistral says: The model is temporarily rate-limited" in running.words
    assert stand_in.calls[1].at - stand_in.calls[0].at >= 3
    refused = len(stand_in.calls) - len(stand_in.served)
    assert (curtain["usage"]["calls"], curtain["usage"]["refused"]) == (len(stand_in.served), refused)
    turned_away = [call.at for call in stand_in.calls if call.reply.status == 429]
    waits = [later - earlier for earlier, later in pairwise(spell[: len(turned_away) + 1])]
    assert waits[2] >= 4 and min(waits[3:]) >= 8


@pytest.mark.usefixtures("hermes")
def test_seats_on_one_model_wait_together_and_a_daily_limit_is_not_waited_for(take, stand_in, tmp_path):
    tomorrow = {"X-RateLimit-Limit": "50", "X-RateLimit-Reset": str(int(time.time() + 7200) * 1000)}
    play = round_robin(tmp_path / "play", ["ann", "bob", "cat"], rounds=1)
    with (play / "script.fountain").open("a") as script:
        script.write("\nThey bow. [[Ann, Bob: gesture type=bow]]\n")

    def decide(request):
        if role_of(request) == "cat":
            return Reply(status=429, prose="Rate limit exceeded: free-models-per-day", headers=tomorrow)
        if "Your cue (4)" in json.dumps(request) and not limited:
            limited.append(time.monotonic())
            return Reply(
                status=429, prose="Rate limit exceeded", headers={"Retry-After": "4", "X-RateLimit-Limit": "20"}
            )
        return act(request)

    limited = []
    stand_in.decide = decide
    running = take(play, "--model", MISTRAL, env=stand_in.environment())
    log = running.curtain()["log"]
    assert lines_by(log) == {"ann": 1, "bob": 1, "cat": 1}
    assert len(logged(log, "gesture")) == 2
    assert [seat["role"] for seat in logged(log, "seat") if seat["player"] == "understudy"] == ["cat"]
    assert "free-models-per-day. It asks for a wait of 120 minutes." in running.words
    assert stand_in.calls[-1].at >= limited[0] + 4


@pytest.mark.parametrize(
    ("status", "error", "headers", "kind", "wait"),
    [
        (429, {"message": "Slow down"}, {}, "busy", None),
        (429, {"message": "Slow down"}, {"retry-after": "7"}, "busy", 7),
        (429, {"message": "Slow down"}, {"retry-after": "Fri, 15 Jan 2027 08:00:30 GMT"}, "busy", 30),
        (429, {"message": "Slow down"}, {"retry-after": "soon"}, "busy", None),
        (429, {"message": "Slow", "metadata": {"headers": {"X-RateLimit-Reset": f"{NOW + 12}000"}}}, {}, "busy", 12),
        (429, {"message": "Check your plan", "code": "insufficient_quota"}, {}, "lasting", None),
        (429, {"message": "Slow down"}, {"retry-after": "86400"}, "lasting", None),
        (402, {"message": "In flight"}, {"retry-after": "120"}, "busy", 120),
        (402, {"message": "Insufficient credits"}, {}, "lasting", None),
        (503, {"message": "Overloaded"}, {"retry-after": "2"}, "busy", 2),
        (503, {"message": "No provider"}, {}, "passing", None),
        (529, {"type": "error", "error": {"message": "Overloaded"}}, {}, "busy", None),
        (401, "No key", {}, "lasting", None),
        (404, {"message": "No endpoints found for a/b."}, {}, "retired", None),
        (400, {"message": "a/b is not a valid model ID"}, {}, "retired", None),
        (None, "Connection refused", {}, "passing", None),
    ],
)
def test_a_failed_call_is_waited_for_tried_again_or_given_up(status, error, headers, kind, wait):
    fault = read_fault(status, error, headers, NOW)
    assert (fault.kind, fault.wait) == (kind, wait)


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (
            {"message": "Provider returned error", "metadata": {"raw": '[{"error": {"message": "Bad signature"}}]'}},
            "400: Provider returned error. The provider says: Bad signature.",
        ),
        (
            {"message": "Flagged", "metadata": {"reasons": ["self-harm"]}},
            "400: Flagged. It was flagged for: self-harm.",
        ),
        ({"error": "Unexpected endpoint"}, "400: Unexpected endpoint."),
        ({"detail": "No such route"}, "400: No such route."),
    ],
)
def test_an_error_shows_the_provider_s_real_cause(error, text):
    assert read_fault(400, error, {}, NOW).text == text


def call_times(limiter, count, start=0.0):
    """When each of so many calls is made, if each is made as soon as the limiter allows."""
    times = []
    now = start
    for _ in range(count):
        now += limiter.delay(now)[0]
        limiter.note_call(now)
        times.append(now)
        now += 0.1
    return times


def test_a_known_limit_is_never_passed_in_any_minute_and_no_time_is_wasted():
    times = call_times(RateLimiter(20), 100)
    assert min(later - earlier for earlier, later in zip(times, times[20:], strict=False)) > 60
    assert times[19] < 2 and times[-1] < 250


@pytest.mark.parametrize("headers", [{"x-ratelimit-limit": "20", "x-ratelimit-reset": f"{NOW + 5}000"}, {}])
def test_a_limit_is_learnt_from_the_first_refusal(headers):
    limiter = RateLimiter()
    assert call_times(limiter, 21)[-1] < 3
    limiter.note_busy(read_fault(429, "Rate limit exceeded", headers, NOW), 3)
    assert (limiter.calls_per_minute, round(limiter.delay(3)[0])) == (20, 58)


def test_another_provider_s_limit_is_not_taken_to_be_for_a_minute():
    headers = {"x-ratelimit-limit": "1", "x-ratelimit-reset": "1", "retry-after": "1"}
    assert read_fault(429, "One a second", headers, NOW).calls_per_minute is None


def test_with_no_word_of_how_long_the_wait_doubles_up_to_a_limit_and_starts_afresh_after_a_reply():
    limiter = RateLimiter()
    times = []
    for _ in range(8):
        times += call_times(limiter, 1, times[-1] if times else 0)
        limiter.note_busy(read_fault(429, "Busy", {}, NOW), times[-1])
    assert [later - earlier for earlier, later in pairwise(times)] == [1, 2, 4, 8, 15, 15, 15]
    limiter.note_reply()
    limiter.note_busy(read_fault(429, "Busy", {}, NOW), 100)
    assert (limiter.delay(100), limiter.calls_per_minute) == ((1, "429: Busy."), None)
