import json

import pytest


def check(theater, *args, status=0, env=None):
    running = theater("check", "--json", *args, env=env)
    assert running.finish() == status
    return json.loads(running.output), running.words


def test_a_sound_cast_is_priced_without_one_model_call(theater, stand_in):
    result, words = check(theater, env=stand_in.environment())
    assert result["faults"] == stand_in.calls == []
    assert result["estimate"] == pytest.approx(sum(seat["estimate"] for seat in result["models"].values()))
    assert 1 < result["estimate"] < 2
    assert "2.50 / 15.00" in words
    assert "OpenRouter accepts the key" in words
    cheap, _ = check(theater, "--cast", "prototype", "--scene", "wall", env=stand_in.environment())
    assert cheap["estimate"] < result["estimate"] / 20


def test_every_fault_is_reported_at_once_and_an_unknown_price_is_not_free(theater, stand_in):
    glm, gpt, gemini, mistral, *_ = stand_in.models
    glm["id"] = "z-ai/glm-5.1"
    gpt["supported_parameters"] = ["max_tokens"]
    gemini["expiration_date"] = "2027-01-31"
    mistral["pricing"] = {"prompt": "-1", "completion": "-1"}
    result, words = check(theater, status=1, env=stand_in.environment())
    retired, toolless = (fault["message"] for fault in result["faults"])
    assert "no model z-ai/glm-5. Did you mean 'z-ai/glm-5.1'?" in retired
    assert "openai/gpt-5.4 cannot call tools" in toolless
    assert "retires google/gemini-3-flash-preview on 2027-01-31" in words
    assert "The price of mistralai/mistral-small-2603 is unknown" in words
    assert result["estimate"] is None


def test_a_refused_key_is_one_fault(theater, stand_in):
    stand_in.key = "another"
    result, _ = check(theater, status=1, env=stand_in.environment())
    assert len(result["faults"]) == 1
    assert "refused the key" in result["faults"][0]["message"]


def test_with_no_key_it_checks_the_play_and_says_what_it_could_not(theater):
    result, words = check(theater)
    assert result == {"type": "check", "faults": [], "models": {}, "estimate": None}
    assert "OPENROUTER_API_KEY is not set" in words
