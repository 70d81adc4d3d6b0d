"""One Hermes agent. This script runs under Hermes's own interpreter, and imports nothing of the theater's.

It reads one JSON line of orders from standard input, and reports in JSON lines on standard output. Before each model
call it asks, and waits for a byte in reply. When standard input closes it exits at once, so an actor cannot outlive its
stage, however the stage dies.
"""

import json
import os
import re
import sys
import threading
from bisect import bisect_left
from contextlib import ExitStack, suppress
from typing import Any

_REPORTS = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # Hermes prints as it works
_WRITING = threading.Lock()
_CLOSING = ExitStack()
_PERMITS = threading.Semaphore(0)
_CURTAIN = re.compile(r'"result": "((ok|Not done:[^\\]*)\\n)?Curtain:')
_FRUITLESS_RUNS = 3

Message = dict[str, Any]


def report(kind: str, **fields: object) -> None:
    with _WRITING:
        print(json.dumps({"type": kind, **fields}), file=_REPORTS, flush=True)


def leave() -> None:
    """Exit at once, whatever Hermes's threads are waiting for."""
    with _WRITING:
        with suppress(Exception):
            _CLOSING.close()
        os._exit(0)


def scan(souls: list[str]) -> None:
    """For each soul, the fewest words that make Hermes drop it, and the line on which they begin."""
    from tools.threat_patterns import scan_for_threats

    def hits(text: str) -> list[tuple[int, str]]:
        found, start = list[tuple[int, str]](), 0
        while scan_for_threats(text[start:], scope="context") and len(found) < 10:
            ends = range(start, len(text) + 1)
            end = start + bisect_left(
                ends, True, key=lambda at: bool(scan_for_threats(text[start:at], scope="context"))
            )
            start += bisect_left(ends, True, key=lambda at: not scan_for_threats(text[at:end], scope="context")) - 1
            found.append((text.count("\n", 0, start) + 1, text[start:end]))
            start = end
        return found

    report("scanned", hits=[hits(soul) for soul in souls])


def describe(provider: str) -> None:
    """Which environment variables Hermes reads for a provider."""
    from hermes_cli.auth import PROVIDER_REGISTRY, AuthError, resolve_provider

    try:
        found = PROVIDER_REGISTRY.get(resolve_provider(provider))
    except AuthError:
        found = None
    report(
        "provider",
        keys=list(found.api_key_env_vars) if found else [],
        url=found.base_url_env_var if found else "",
        known=sorted({entry.id for entry in PROVIDER_REGISTRY.values() if entry.api_key_env_vars}),
    )


def ready_for_user(history: list[Message]) -> list[Message]:
    """The conversation, mended so that a user may speak next. Mistral refuses a user straight after a tool.

    Hermes does not store the turns that are put in here, so a restored conversation can lack them anywhere.
    """
    answered = {message.get("tool_call_id") for message in history}
    mended: list[Message] = []
    for message in [*history, {"role": "user"}]:
        calls = [call for call in message.get("tool_calls") or [] if call.get("id") in answered]
        if message.get("tool_calls") and not calls:  # it was cut off before any of them returned
            continue
        if message["role"] == "user" and mended and mended[-1]["role"] != "assistant":
            mended.append({"role": "assistant", "content": "(Waiting.)"})
        mended.append(message | {"tool_calls": calls} if calls else message)
    return mended[:-1]


class Actor:
    def __init__(self, orders: dict[str, Any]) -> None:
        from hermes_cli.config import load_config
        from hermes_cli.plugins import PluginContext, PluginManifest, get_plugin_manager
        from hermes_cli.runtime_provider import resolve_runtime_provider
        from hermes_state import SessionDB
        from run_agent import AIAgent
        from tools.mcp_tool import discover_mcp_tools

        if not discover_mcp_tools():
            raise RuntimeError("Hermes found none of the stage's tools. Was it installed as hermes-agent[mcp]?")
        config = load_config()
        model = config["model"]
        runtime = resolve_runtime_provider(requested=model["provider"], target_model=model["default"])
        effort = config["agent"].get("reasoning_effort")
        sessions = SessionDB()
        _CLOSING.callback(sessions.close)  # or each home keeps 4 MB of write-ahead log
        self.orders = orders
        self.tool_calls = self.replies = self.request_size = self.unstated = 0
        self.history: list[Message] = sessions.get_messages_as_conversation(orders["session"])
        self.agent = AIAgent(
            model=model["default"],
            provider=runtime["provider"],
            base_url=runtime["base_url"],
            api_key=runtime["api_key"],
            api_mode=runtime["api_mode"],
            enabled_toolsets=config["platform_toolsets"]["cli"],
            max_iterations=config["agent"]["max_turns"],
            max_tokens=model["max_tokens"],
            reasoning_config={"enabled": True, "effort": effort} if effort else None,
            tool_delay=0,
            quiet_mode=True,
            skip_context_files=True,
            load_soul_identity=True,
            platform="cli",
            session_db=sessions,
            session_id=orders["session"],
            tool_complete_callback=self.after_tool,
            step_callback=self.ask,
        )
        # Hermes refuses an Ollama model with under 64,000 tokens of context. A scene fits in an eighth of that.
        self.agent._ollama_num_ctx = None
        hooks = PluginContext(PluginManifest(name="theater"), get_plugin_manager())
        hooks.register_hook("pre_api_request", self.before_call)
        hooks.register_hook("post_api_request", self.after_call)
        hooks.register_hook("api_request_error", self.report_trouble)

    def after_tool(self, _id: str, _name: str, _args: object, result: object) -> None:
        self.tool_calls += 1
        if _CURTAIN.search(str(result)):
            report("done")
            leave()  # one more call would buy only a goodbye

    def ask(self, *_: object) -> None:
        self.report_usage()
        report("asking")
        _PERMITS.acquire()

    def before_call(self, approx_input_tokens: int = 0, **_: object) -> None:
        self.request_size = approx_input_tokens

    def after_call(self, usage: object = None, **_: object) -> None:
        """Some endpoints do not say how many tokens they read. Hermes's guess then keeps the take within its cap."""
        self.replies += 1
        self.unstated += 0 if usage else self.request_size
        self.report_usage()

    def report_usage(self) -> None:
        agent = self.agent
        priced = agent.session_cost_status in ("actual", "estimated", "included") and not self.unstated
        report(
            "usage",
            calls=max(agent.session_api_calls, self.replies),  # Hermes counts only replies that state their tokens
            fresh=agent.session_input_tokens + self.unstated,
            cache_read=agent.session_cache_read_tokens,
            cache_write=agent.session_cache_write_tokens,
            output=agent.session_output_tokens,
            cost=agent.session_estimated_cost_usd if priced else None,
        )

    def report_trouble(self, error: dict[str, str], retryable: bool | None = None, **_: object) -> None:
        if retryable is not False:
            report("retrying", detail=error["message"] or error["type"])

    def perform(self) -> str:
        """Keep the agent acting, and say why it could not go on. A reply in prose ends one of Hermes's runs."""
        prompt = self.orders["resume"] if self.history else self.orders["prompt"]
        fruitless = 0
        while fruitless < _FRUITLESS_RUNS:
            before = self.tool_calls
            result = self.agent.run_conversation(prompt, conversation_history=ready_for_user(self.history))
            self.report_usage()
            if result.get("failed"):
                return str(result.get("error") or result.get("final_response") or "Its model call failed.")
            self.history = result.get("messages") or self.history
            prompt = self.orders["nudge"]
            fruitless = 0 if self.tool_calls > before else fruitless + 1
        return f"It would not use the stage's tools, though asked {_FRUITLESS_RUNS} times."


def main() -> None:
    orders = json.loads(sys.stdin.readline())
    for name, errand in (("describe", describe), ("scan", scan)):
        if name in orders:
            errand(orders[name])
            return

    def watch_the_stage() -> None:
        while os.read(0, 1):
            _PERMITS.release()
        leave()

    threading.Thread(target=watch_the_stage, daemon=True).start()
    try:
        report("failed", detail=Actor(orders).perform())
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        report("failed", detail=f"{type(error).__name__}: {error}")
    leave()


if __name__ == "__main__":
    main()
