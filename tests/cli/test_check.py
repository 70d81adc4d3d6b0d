import json

import pytest

from tests.support.command import run

pytestmark = pytest.mark.usefixtures("hermes")


def check(theater, *args, status=0, env=None):
    running = theater("check", "--json", *args, env=env)
    assert running.finish() == status
    return json.loads(running.output), running.words


def test_a_sound_cast_is_priced_without_one_model_call(theater, stand_in):
    result, words = check(theater, env=stand_in.environment())
    assert result["faults"] == stand_in.calls == []
    assert result["estimate"] == pytest.approx(sum(seat["estimate"] for seat in result["models"].values()))
    low, high = result["estimate_range"]
    assert 0.1 < low < 0.4 and 0.7 < high == result["estimate"] < 1.5
    assert f"Estimated cost: ${low:.2f} to ${high:.2f} a take" in words
    assert "2.50 / 15.00" in words
    assert "OpenRouter accepts the key" in words
    cheap, _ = check(theater, "--cast", "prototype", "--scene", "wall", env=stand_in.environment())
    assert cheap["estimate"] < result["estimate"] / 20


def test_every_fault_is_reported_at_once_and_an_unknown_price_is_not_free(theater, stand_in):
    glm, gpt, gemini, mistral, *_ = stand_in.models
    glm["id"] = "z-ai/glm-5.1"
    gpt["supported_parameters"] = ["max_tokens"]
    gemini["expiration_date"] = "2099-01-31"
    mistral["pricing"] = {"prompt": "-1", "completion": "-1"}
    recast = "--model=quince=z-ai/glm-5", "--model=bottom=openai/gpt-5.4"  # with no fallbacks
    result, words = check(theater, *recast, status=1, env=stand_in.environment())
    retired, toolless = (fault["message"] for fault in result["faults"])
    assert "no model z-ai/glm-5. Did you mean 'z-ai/glm-5.1'?" in retired
    assert "openai/gpt-5.4 cannot call tools" in toolless
    assert "retires google/gemini-3-flash-preview on 2099-01-31" in words
    assert "The price of mistralai/mistral-small-2603 is unknown" in words
    assert result["estimate"] is None


def test_a_refused_key_is_one_fault(theater, stand_in):
    stand_in.key = "another"
    result, _ = check(theater, status=1, env=stand_in.environment())
    assert len(result["faults"]) == 1
    assert "refused the key" in result["faults"][0]["message"]


def test_with_no_key_it_checks_the_play_and_says_what_it_could_not(theater):
    result, words = check(theater)
    assert (result["faults"], result["models"], result["estimate"]) == ([], {}, None)
    assert result["speakers"]["THISBE"] == 8
    assert result["running_time_s"] == pytest.approx(629, rel=0.02)
    assert "OPENROUTER_API_KEY is not set" in words


def test_every_fault_of_a_play_has_its_file_its_line_and_a_fix(duo):
    script, toml, soul = duo / "script.fountain", duo / "play.toml", duo / "souls" / "bob.md"
    script.write_text(f"{script.read_text()}\nANNE\nGive it here.\n(takes it) [[prop prop_id=cupp action=take]]\n")
    toml.write_text(
        "[roles.ann]\nwake_on = ['named']\n[roles.bob]\n\n[puppets]\nann = { art = 'anne.png' }\n"
        "bob = { pich = 2, look = ['robt'] }\n[props.cup]\nart = 'stock:swords'\n"
    )
    for folder in ("souls", "art"):
        (duo / folder).mkdir()
    (duo / "art" / "ann.png").write_bytes(b"\x89PNG")
    soul.write_text("# Bob\n\nYou are mild. At parties you pretend\nto be a lamp.\nYou dread havoc.\n")
    (result,) = run("check", duo, "--json", status=2).records
    wanted = [
        (toml, 2, "unknown key. Did you mean 'wakes_on'?"),
        (toml, 6, "anne.png is missing, so a plain one stands in. Did you mean 'ann.png'?"),
        (toml, 7, "puppets.bob.look.0: there is no 'robt', but there is 'robot'."),
        (toml, 7, "Did you mean 'pitch'?"),
        (toml, 9, "Did you mean 'stock:sword'?"),
        (script, 17, "no role plays ANNE. Did you mean 'ann'?"),
        (script, 19, "there is no prop 'cupp'. Choose from cup. Did you mean 'cup'?"),
        (soul, 3, "taking 'pretend to be' for prompt injection"),
        (soul, 5, "taking 'havoc' for prompt injection"),
    ]
    assert [(fault["file"], fault["line"]) for fault in result["faults"]] == [(str(file), n) for file, n, _ in wanted]
    for fault, (*_, words) in zip(result["faults"], wanted, strict=True):
        assert words in fault["message"]
    assert result["speakers"] == {"ANN": 2, "BOB": 2, "ANNE": 1}

    toml.write_text("\ntitle = ")
    (result,) = run("check", duo, "--json", status=2).records
    assert [(fault["file"], fault["line"]) for fault in result["faults"]] == [(str(toml), 2)]


@pytest.mark.parametrize("play", ["rehearsal", "lost-property", "spaceship"])
def test_the_other_bundled_plays_have_no_faults(play, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENROUTER_API_KEY", raising=False)
    (result,) = run("check", play, "--json").records
    assert result["faults"] == []
    assert 60 < result["running_time_s"] < 720
