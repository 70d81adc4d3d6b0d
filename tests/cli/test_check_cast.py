"""`theater check` finds a key that cannot pay, a mistyped address, and with `--live` a model that cannot act."""

import json

import pytest

from tests.support.acting import OBSERVE, PREFIX, Reply, act
from tests.support.catalogue import CLAUDE, GEMINI, GPT, KIMI, MISTRAL
from tests.support.stand_in import KEY

pytestmark = pytest.mark.usefixtures("hermes")


@pytest.fixture
def check(theater, stand_in):
    def run(*args, status=0, **env):
        running = theater("check", "--json", *args, env=stand_in.environment() | {"THEATER_API_KEY": KEY} | env)
        assert running.finish() == status, running.words
        result = json.loads(running.output)
        return result, [fault["message"] for fault in result["faults"]], running.words

    return run


def test_a_key_s_own_limit_is_a_fault_below_the_estimate_and_a_warning_within_it(check, stand_in, take, duo):
    stand_in.credit = 0.05
    _, (fault,), _ = check(status=1)
    assert "has $0.05 left under its own limit, and this needs $0." in fault
    stand_in.credit = 0.5
    _, faults, words = check()
    assert faults == [] and "warning: The key in OPENROUTER_API_KEY has $0.50 left" in words
    stand_in.credit = 0.0001
    running = take(duo, "--model", f"ann={GPT}", env=stand_in.environment())
    assert running.curtain()["cause"] == "finished"
    assert "has $0.00 left under its own limit" in running.words


def test_the_free_tier_covers_a_scene_on_a_free_model_and_nothing_more(check, stand_in):
    stand_in.account = {"is_free_tier": True, "free_model_daily_requests": {"used": 2, "limit": 50, "remaining": 48}}
    stand_in.models.append({"id": "lab/tiny:free", "pricing": {"prompt": "0", "completion": "0"}})
    assert "is on the free tier" in check(status=1)[1][0]
    assert "has 48 calls to free models left today" in check("--model", "lab/tiny:free", status=1)[1][0]
    assert check("--model", "lab/tiny:free", "--scene", "thisbe-dies")[1] == []
    assert f"no model {MISTRAL}:free" in check("--model", f"{MISTRAL}:free", "--scene", "wall", status=1)[1][0]


@pytest.mark.parametrize("answer", [(404, {"error": "Not found"}), (200, {"error": "Unexpected endpoint or method."})])
@pytest.mark.parametrize("path", ["", "/api", "/api/v1/chat/completions", "/api/v1/v1"])
def test_a_mistyped_address_is_named_with_the_right_one(check, stand_in, duo, answer, path):
    stand_in.wrong_address = answer
    _, faults, _ = check(duo, "--model", "tiny", "--base-url", stand_in.origin + path, status=1)
    assert faults == [f"{stand_in.origin}{path} is not where that server's API is. Write the address as {stand_in.url}"]


def test_a_mistyped_address_for_openrouter_stops_a_take_without_blaming_the_key(take, stand_in):
    running = take(env=stand_in.environment() | {"OPENROUTER_BASE_URL": stand_in.origin})
    assert running.finish() == 2
    assert f"Write the address as {stand_in.url}" in running.words and "key" not in running.words


def test_a_model_that_ollama_lists_as_latest_gets_no_warning(check, stand_in, duo):
    stand_in.models = [{"id": "qwen3:latest", "object": "model"}]
    assert "warning" not in check(duo, "--model", "qwen3", "--base-url", stand_in.url)[2]
    assert "does not list qwen2. Did you mean" in check(duo, "--model", "qwen2", "--base-url", stand_in.url)[2]


def test_an_expired_model_gives_way_to_its_fallback(check, stand_in):
    stand_in.listing(CLAUDE)["expiration_date"] = "2026-01-01"
    result, _, words = check()
    assert f"These fallbacks for {KIMI} are not to be had: moonshotai/kimi-k2.6," in words
    assert result["models"]["starveling"]["model"] == "anthropic/claude-haiku-4.5"
    assert f"OpenRouter retired {CLAUDE} on 2026-01-01. Its fallback anthropic/claude-haiku-4.5 goes on" in words


def test_live_plays_two_turns_with_each_model_once_and_keeps_nothing(check, stand_in, duo, tmp_path):
    result, faults, words = check(duo, "--live", "--model", GEMINI)
    assert (faults, len(stand_in.calls)) == ([], 2)
    assert result["models"]["ann"]["live"] == result["models"]["bob"]["live"]
    assert result["models"]["ann"]["live"]["usage"]["cost"] == pytest.approx(stand_in.bill)
    assert f"{GEMINI} can act." in words
    assert "Turn 2: says: Like this, and lower on Saturdays.; bows" in words
    assert not (tmp_path / "logs").exists()


def test_live_says_why_each_model_cannot_act(check, stand_in):
    replies = {
        GPT: Reply(prose="As an AI, I would rather not."),
        KIMI: Reply(status=403, prose="Provider returned error", metadata={"raw": "Not in your region"}),
        GEMINI: Reply([(f"{PREFIX}say", {"text": "string"}), OBSERVE]),
    }
    passing_outage = {GPT: Reply(status=500, prose="Internal error")}  # which is not to blame for what follows
    stand_in.decide = lambda request: (
        passing_outage.pop(request["model"], None) or replies.get(request["model"]) or act(request)
    )
    models = [f"--model={role}={slug}" for role, slug in zip(("bottom", "court", "flute"), replies, strict=True)]
    result, faults, words = check("--live", "--cast", "prototype", *models, status=1)
    assert [role for role, seat in result["models"].items() if not seat["ok"]] == ["bottom", "flute", "court"]
    prosy, empty, blocked = faults
    assert prosy.endswith('''though asked 3 times. It wrote: "As an AI, I would rather not."''')
    assert empty.startswith(f"{GEMINI} cannot act.") and "say needs the words to speak" in empty
    assert blocked == f"{KIMI} cannot act. 403: Provider returned error. The provider says: Not in your region."
    assert f"{MISTRAL} can act." in words


def test_live_with_no_model_says_what_is_needed(theater):
    running = theater("check", "--live")
    assert running.finish() == 2
    assert "A live check needs a model" in running.words
