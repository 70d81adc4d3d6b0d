"""The models that people have: how each is asked, fallbacks, their own casts, and their own Hermes."""

import re
import subprocess
from pathlib import Path

import pytest

from stage_server.agents.casting import CastOptions, cast_play
from stage_server.agents.connection import ModelConnection
from stage_server.agents.listings import read_listings
from stage_server.agents.models import Model
from stage_server.errors import InputError
from stage_server.play.folder import find_play, read_play_folder
from tests.support.acting import PREFIX, Reply, act, replies_in, text_of
from tests.support.catalogue import GPT, KIMI, MISTRAL
from tests.support.other_apis import GEMINI_BASE
from tests.support.plays import lines_by, round_robin
from tests.support.stand_in import KEY
from tests.support.theater import ROOT, logged

PRODUCTION = read_play_folder(find_play("pyramus"))
MANUAL = (ROOT / "docs" / "reference" / "models.md").read_text()
OLLAMA = "http://localhost:11434/v1"


@pytest.fixture
def config(tmp_path, monkeypatch):
    """The path of the user's config file, which the test may write."""
    monkeypatch.setenv("THEATER_CONFIG", str(tmp_path / "config.toml"))
    return tmp_path / "config.toml"


def cast(name, **options):
    """The models that this cast and these options give the roles of Pyramus."""
    return cast_play(PRODUCTION, CastOptions(cast=name, **options), has_key=False).models


@pytest.mark.parametrize(
    ("options", "setting", "room"),
    [
        (None, None, 100),
        ({"supported_efforts": ["high", "none"]}, {"effort": "none"}, 100),
        ({"supported_efforts": None}, {"effort": "none"}, 100),
        ({"supported_efforts": ["high", "low"], "mandatory": False}, {"enabled": False}, 100),
        ({"supported_efforts": ["high", "low", "none"], "mandatory": True}, {"effort": "low"}, 4000),
        ({"supported_efforts": None, "mandatory": True}, {"effort": "minimal"}, 4000),
        ({"mandatory": True}, None, 4000),
    ],
)
def test_reasoning_is_off_or_as_low_as_the_model_allows_with_room_for_what_is_left(options, setting, room):
    listed = {"id": "a/b", "supported_parameters": ["tools"], "top_provider": {"max_completion_tokens": 4000}}
    listing = read_listings([listed | ({"reasoning": options} if options else {})])["a/b"]
    asked = ModelConnection(Path(), Model("a/b"), listing=listing).request_settings(100)
    assert (asked["reasoning"], asked["max_tokens"]) == (setting, room)


@pytest.mark.usefixtures("hermes")
def test_a_fallback_goes_on_for_a_model_that_is_unlisted_or_turns_out_to_be_gone(take, stand_in, duo):
    (duo / "play.toml").write_text(
        f'[casts.production]\nann = ["lab/gone", "{GPT}"]\nbob = ["{KIMI}", "lab/gone", "{MISTRAL}"]\n'
    )
    gone = Reply(status=404, prose=f"No endpoints found for {KIMI}.")
    stand_in.decide = lambda request: gone if request["model"] == KIMI else act(request)
    running = take(duo, env=stand_in.environment())
    log = running.curtain()["log"]
    assert [(seat["role"], seat["model"]) for seat in logged(log, "seat")] == [
        ("ann", GPT),
        ("bob", KIMI),
        ("bob", MISTRAL),
    ]
    assert [call.request["model"] for call in stand_in.calls] == [GPT, KIMI, MISTRAL, GPT, MISTRAL]
    assert len(logged(log, "say")) == 4
    assert f"warning: OpenRouter has no model lab/gone. Its fallback {GPT} goes on instead." in running.words
    assert f"bob cannot have {KIMI}. 404: No endpoints found for {KIMI}. {MISTRAL} goes on instead." in running.words


@pytest.mark.usefixtures("hermes")
def test_a_user_s_cast_seats_six_providers_in_any_play_each_with_its_own_key(take, stand_in, config, tmp_path):
    """Hermes uses the Responses API for xAI wherever that is, and for OpenAI only at OpenAI's own address."""
    config.write_text(f"""[casts.mine]
        default = "{MISTRAL}"
        local = {{ model = "qwen3", base_url = "{stand_in.url}", key_variable = "LOCAL_KEY", reasoning = "none" }}
        claude = {{ model = "claude-haiku-4-5", provider = "anthropic" }}
        gpt = {{ model = "gpt-5.4-mini", provider = "openai-api" }}
        grok = {{ model = "grok-3-mini", provider = "xai" }}
        gemini = {{ model = "gemini-3-flash-preview", provider = "gemini" }}
        someone-in-another-play = "{GPT}"
    """)
    keys = {"LOCAL_KEY": "local-key", "ANTHROPIC_API_KEY": "sk-ant-api", "OPENAI_API_KEY": "sk-1", "XAI_API_KEY": "x-1"}
    keys["GEMINI_API_KEY"] = "g-1"
    (tmp_path / ".env").write_text("".join(f"{name}={key}\n" for name, key in keys.items()))
    addresses = dict.fromkeys(["OPENAI_BASE_URL", "XAI_BASE_URL"], stand_in.url)
    addresses["GEMINI_BASE_URL"] = stand_in.origin + GEMINI_BASE
    env = stand_in.environment() | addresses | {"ANTHROPIC_BASE_URL": f"{stand_in.origin}/anthropic"}
    roles = ["routed", "local", "claude", "gpt", "grok", "gemini"]
    stand_in.key = None
    stand_in.decide = lambda request: act(request) if replies_in(request) else Reply([(f"{PREFIX}say", {})])
    curtain = take(round_robin(tmp_path / "play", roles, rounds=1), "--cast", "mine", env=env).curtain()

    assert lines_by(curtain["log"]) == dict.fromkeys(roles, 1)
    providers = [seat["provider"] for seat in logged(curtain["log"], "seat")]
    assert providers == ["openrouter", "custom", "anthropic", "openai-api", "xai", "gemini"]
    assert curtain["usage"]["input_tokens"] == sum(call.input_tokens for call in stand_in.calls)
    calls = [stand_in.calls_by(role)[-1] for role in roles]
    _, local, claude, _, grok, _ = calls
    secrets = [KEY, *keys.values()]
    assert [[key for key in secrets if key in str(call.headers)] for call in calls] == [[key] for key in secrets]
    assert (local.request["reasoning_effort"], local.request["max_tokens"]) == ("none", 2048)
    assert "system" in claude.request and "thinking" not in claude.request
    assert "instructions" in grok.request and grok.request["reasoning"]["effort"] == "low"
    for call in calls:
        system, _, _, refusal = call.request["messages"]
        assert text_of(system).endswith("and you listen to the others.")
        assert text_of(refusal) == "Not done: say needs text: the words to speak."


@pytest.mark.usefixtures("hermes")
def test_a_stream_of_the_responses_api_that_breaks_off_is_not_asked_for_again_without_a_permit(take, stand_in, duo):
    stand_in.decide = lambda request: Reply(act(request).calls, ending="whole" if stand_in.calls else "broken")
    env = stand_in.environment() | {"XAI_API_KEY": KEY, "XAI_BASE_URL": stand_in.url}
    curtain = take(duo, "--model", "ann=grok-4", "--provider", "xai", env=env).curtain()
    assert curtain["usage"]["calls"] == len(stand_in.calls) == 3
    assert [status["state"] for status in logged(curtain["log"], "status")] == ["retrying", "ok"]


def test_every_recipe_in_the_manual_fills_every_seat(config):
    recipes = re.findall(r"```toml\n(\[casts\.([\w-]+)\].*?)```", MANUAL, re.DOTALL)
    assert len(recipes) >= 5
    config.write_text("\n".join(text for text, _ in recipes))
    casts = [cast(name) for _, name in recipes]
    assert all(len(models) == 7 for models in casts)
    assert {models["bottom"].provider for models in casts} == {"openrouter", "custom", "anthropic", "openai-api"}


def test_a_user_s_cast_wins_over_the_play_s_and_options_win_over_it(config):
    config.write_text(
        f'[casts.thrifty]\ndefault = {{ model = "qwen3", base_url = "{OLLAMA}/", key_variable = "A_KEY" }}'
    )
    models = cast("thrifty", model={"bottom": "llama3", "snug": "a/b"}, provider={"snug": "openrouter"})
    assert models["flute"] == Model("qwen3", "custom", OLLAMA, key_variable="A_KEY")
    assert models["bottom"] == Model("llama3", "custom", OLLAMA, key_variable="A_KEY")
    assert models["snug"] == Model("a/b")
    assert cast("thrifty", base_url="http://elsewhere/v1")["flute"] == Model("qwen3", "custom", "http://elsewhere/v1")


@pytest.mark.parametrize(
    ("seat", "complaint"),
    [
        ("default = qwen3", "this is not valid TOML"),
        ('default = { model = "a", baseurl = "x" }', "unknown key. Did you mean 'base_url'?"),
        ('default = { model = "a", base_url = "localhost:11434" }', "base_url: it must be a web address"),
        (f'default = {{ model = ["a", "b"], base_url = "{OLLAMA}" }}', "only a model at OpenRouter can have fallbacks"),
        ('default = { model = "a", key_variable = "A_KEY" }', "key_variable goes with base_url"),
        (
            f'default = {{ model = "a", base_url = "{OLLAMA}", key_variable = "sk-secret" }}',
            "Put the key itself in .env",
        ),
        ('default = { model = "${HOME}" }', "has a character that such a name cannot have"),
        (f'base_url = "{OLLAMA}"', "this belongs inside a seat"),
        ('default = ""', "this is empty"),
        ('botom = "a/b"', "Did you mean 'bottom'?"),
        ('defualt = "a/b"', "Did you mean 'default'?"),
    ],
)
def test_a_fault_in_a_user_s_cast_is_named_with_its_line(config, seat, complaint):
    config.write_text(f"# Mine\n[casts.mine]\n{seat}\n")
    with pytest.raises(InputError) as caught:
        cast("mine")
    assert str(caught.value).startswith(f"{config}:3: ") and complaint in str(caught.value)
    assert "sk-secret" not in str(caught.value)


def test_one_word_of_a_role_s_name_is_taken_for_a_slip(config):
    config.write_text('[casts.mine]\ndefault = "a/b"\nplumb = "c/d"')
    with pytest.raises(InputError, match="Did you mean 'mrs-plumb'"):
        cast_play(read_play_folder(find_play("lost-property")), CastOptions(cast="mine"), has_key=False)


def test_a_play_cannot_name_an_endpoint(duo):
    (duo / "play.toml").write_text(f'[casts.production]\ndefault = {{ model = "a", base_url = "{OLLAMA}" }}')
    with pytest.raises(InputError, match=r"play\.toml:2: casts\.production\.default"):
        read_play_folder(duo)


MOVED = """
import importlib.abc, importlib.util, sys

class Moved(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    names = {"tools.mcp_tool_discovery": "discover_mcp_tools", "tools.mcp_tool_lifecycle": "shutdown_mcp_servers"}

    def find_spec(self, name, path, target=None):
        return importlib.util.spec_from_loader(name, self) if name in self.names else None

    def exec_module(self, module):
        import tools.mcp_tool as old
        if WORKS:
            setattr(module, self.names[module.__name__], getattr(old, self.names[module.__name__]))
        delattr(old, self.names[module.__name__])

sys.meta_path.insert(0, Moved())
"""
"""The source of a module that makes Hermes keep two functions where later releases do, or nowhere unless WORKS."""


LATE_LOOP = """
import asyncio, threading, time

run_forever = asyncio.BaseEventLoop.run_forever

def run_late(loop):
    if threading.current_thread().name == "mcp-event-loop":
        print("The loop is late.", flush=True)
        time.sleep(0.3)
    run_forever(loop)

asyncio.BaseEventLoop.run_forever = run_late
"""
"""The source of a module that holds up the thread of Hermes's MCP client as it starts, as a busy machine may."""


@pytest.fixture
def altered_hermes(hermes, tmp_path):
    """Makes a Hermes that first runs the source that it is given, and returns the variable that chooses it."""

    def make(source):
        subprocess.run([hermes, "-m", "venv", "--without-pip", tmp_path / "own"], check=True)
        (packages,) = (tmp_path / "own").glob("lib/*/site-packages")
        (packages / "altered.py").write_text(source)
        original = next(hermes.parents[1].glob("lib/*/site-packages"))
        (packages / "hermes.pth").write_text(f"{original}\nimport altered\n")
        return {"THEATER_HERMES": "own"}

    return make


def test_an_actor_arrives_though_the_thread_of_its_mcp_client_starts_late(
    take, stand_in, duo, altered_hermes, tmp_path
):
    running = take(duo, "--model", f"ann={MISTRAL}", env=stand_in.environment() | altered_hermes(LATE_LOOP))
    assert (running.curtain()["cause"], len(stand_in.calls)) == ("finished", 2)
    assert "ann is gone" not in running.words
    (output,) = tmp_path.glob("logs/homes/*/ann/output.log")
    assert "The loop is late." in output.read_text()


@pytest.mark.parametrize("works", [True, False])
def test_a_user_s_own_hermes_may_keep_its_functions_in_their_later_places(take, stand_in, duo, altered_hermes, works):
    own = altered_hermes(f"WORKS = {works}{MOVED}")
    running = take(duo, "--model", f"ann={MISTRAL}", env=stand_in.environment() | own)
    if works:
        assert (running.curtain()["cause"], len(stand_in.calls)) == ("finished", 2)
    else:
        assert running.finish() == 2
        assert "Hermes Agent 0.19.0, which the theater cannot drive: it has no discover_mcp_tools" in running.words
