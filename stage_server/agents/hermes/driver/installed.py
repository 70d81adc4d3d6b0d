"""What differs between releases of Hermes, and the few places where the driver reaches past its public surface."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from itertools import count
from typing import Any

_ALLOWED_TOOL_MODULES = ("memory_tool", "skills_tool", "skill_manager_tool")
"""The modules of those of Hermes's own tools that a job may use."""
_TIMEOUTS = (
    "HERMES_API_CALL_STALE_TIMEOUT",
    "HERMES_CODEX_TTFB_TIMEOUT_SECONDS",
    "HERMES_CODEX_EVENT_STALE_TIMEOUT_SECONDS",
)
_NEVER_REASONS = ("gpt-3", "gpt-4", "chatgpt")
"""The prefixes of the names of the models for which OpenAI refuses any reasoning setting."""
_MOVED = {"discover_mcp_tools": "tools.mcp_tool_discovery", "shutdown_mcp_servers": "tools.mcp_tool_lifecycle"}
"""The module in which later releases of Hermes keep each of these functions. In 0.19 they are in `tools.mcp_tool`."""
_LOOP_WAITS = (0.1, 0.5, 2, 8)
"""The seconds to wait before each new try, if the event loop of Hermes's MCP client has not yet begun to run."""
_NEEDED = (
    "hermes_cli.plugins:PluginContext.register_middleware",
    "hermes_cli.config:load_config",
    "hermes_cli.runtime_provider:resolve_runtime_provider",
    "hermes_state:SessionDB",
    "agent.auxiliary_client:build_or_headers",
    "agent.prompt_builder:load_soul_md",
    "agent.usage_pricing:normalize_usage",
    "agent.usage_pricing:estimate_usage_cost",
    "tools.registry:registry.dispatch",
    "toolsets:create_custom_toolset",
    "run_agent:AIAgent",
    "mcp:ClientSession",
)
"""What the driver imports from Hermes, each as `module:attribute`."""


def hermes_version() -> str | None:
    """The release of Hermes under this interpreter, or None if there is none."""
    try:
        return version("hermes-agent")
    except PackageNotFoundError:
        return None


def missing_parts() -> list[str]:
    """What the driver needs and cannot import from this Hermes."""
    missing = []
    for place in [*_NEEDED, *_MOVED]:
        try:
            _import(place if ":" in place else f"{_module_of(place)}:{place}")
        except Exception:  # an import may fail in any way
            missing.append(place.replace(":", "."))
    return missing


def connect_to_stage(variables: dict[str, str]) -> None:
    """Connect Hermes to the stage over MCP, in place of any earlier stage. `variables` give its address and token."""
    discover, shut_down = (_import(f"{_module_of(name)}:{name}") for name in _MOVED)
    shut_down()
    os.environ.update(variables)
    if not _once_loop_runs(discover):
        raise RuntimeError("Hermes found none of the stage's tools. Was it installed as hermes-agent[mcp]?")


def _once_loop_runs(discover: Callable[[], list[str]]) -> list[str]:
    """Call Hermes's `discover` for the names of the stage's tools, and call it again if its event loop was late.

    Hermes starts the loop on a thread and uses it without waiting for that thread, which on a busy machine may be late.
    """
    for seconds in _LOOP_WAITS:
        try:
            return discover()
        except RuntimeError as error:
            if "event loop is not running" not in str(error):
                raise
        time.sleep(seconds)
    return discover()


def load_only_allowed_tools() -> None:
    """Make Hermes load only its tools for memory and skills.

    No job may use the others, such as the terminal, and they slow its start.
    """
    vars(import_module("tools.registry"))["discover_builtin_tools"] = lambda: [
        import_module(f"tools.{name}") for name in _ALLOWED_TOOL_MODULES
    ]


def new_agent(job_spec: dict[str, Any], sessions: Any, after_tool: object) -> Any:
    """Make a Hermes agent for one job, with that job's tools and no others.

    `sessions` is Hermes's store of conversations, and Hermes calls `after_tool` each time that a tool has run.
    """
    from hermes_cli.config import load_config
    from hermes_cli.runtime_provider import resolve_runtime_provider
    from run_agent import AIAgent
    from toolsets import create_custom_toolset

    model, tools = job_spec["model"], job_spec["tools"]
    runtime = resolve_runtime_provider(requested=load_config()["model"]["provider"], target_model=model["slug"])
    toolset = "-".join(["only", *tools])  # Hermes caches a toolset by its name
    create_custom_toolset(toolset, "", tools)
    os.environ.update(dict.fromkeys(_TIMEOUTS, str(job_spec["reply_seconds"])))
    agent = AIAgent(
        model=model["slug"],
        provider=runtime["provider"],
        base_url=runtime["base_url"],
        api_key=runtime["api_key"],
        api_mode=runtime["api_mode"],
        enabled_toolsets=[toolset, "stage"] if job_spec["stage"] else [toolset],
        max_iterations=sys.maxsize,  # at its own limit Hermes buys a summary without asking
        max_tokens=model["max_tokens"],
        reasoning_config=_reasoning(model["slug"], model["effort"], runtime["api_mode"]),
        tool_delay=0,
        quiet_mode=True,
        skip_context_files=True,
        load_soul_identity=True,
        platform="cli",
        session_db=sessions,
        session_id=job_spec["session"],
        tool_complete_callback=after_tool,
    )
    # Hermes refuses an Ollama model with under 64,000 tokens of context. A call here needs an eighth of that.
    agent._ollama_num_ctx = None
    # While streaming, Hermes drops a reply's signatures and its cost, and tries again without asking.
    agent._disable_streaming = True
    # The supervisor says how often a call is tried. A user's own Hermes, in the same kind of home, keeps its three.
    agent._api_max_retries = sys.maxsize
    return agent


@contextmanager
def one_request_only(agent: Any) -> Iterator[None]:
    """Within this block, make a second request to OpenAI's Responses API raise an error.

    When a stream breaks off, Hermes would otherwise send the request again without the driver's knowing.
    """
    if agent.api_mode != "codex_responses":
        yield
        return
    from openai.resources.responses import Responses

    create, requests = Responses.create, count()

    def create_once(*args: object, **options: object) -> object:
        if next(requests):
            raise RuntimeError("The reply broke off.")
        return create(*args, **options)

    Responses.create = create_once
    try:
        yield
    finally:
        Responses.create = create


def _reasoning(slug: str, chosen: str | None, api_mode: str) -> dict[str, object]:
    """Hermes's reasoning setting for a model: off, unless the user has chosen an effort.

    The Responses API has no word for "off" that every model takes, so there the default is a low effort.
    """
    if api_mode == "codex_responses" and not slug.startswith(_NEVER_REASONS):
        return {"enabled": True, "effort": chosen or "low"}
    return {"enabled": False} if chosen in (None, "none") else {"enabled": True, "effort": chosen}


def _module_of(name: str) -> str:
    """The module in which this release of Hermes keeps one of the functions in `_MOVED`."""
    return _MOVED[name] if find_spec(_MOVED[name]) else "tools.mcp_tool"


def _import(place: str) -> Any:
    """Import what `module:attribute` names. The attribute may be dotted."""
    module, _, path = place.partition(":")
    found = import_module(module)
    for name in path.split("."):
        found = getattr(found, name)
    return found
