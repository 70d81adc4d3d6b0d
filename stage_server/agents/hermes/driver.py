"""One Hermes agent. This script runs under Hermes's own interpreter, and imports nothing of the theater's.

Each line of standard input is a job in JSON, `permit` or `halt`, and it reports in JSON lines on standard output.
Hermes takes seconds to load, so one process does job after job, each a conversation of its own. Before each model call
it asks, and waits for a permit. When standard input closes it exits at once, so it cannot outlive its stage.
"""

import gc
import json
import os
import re
import sys
import threading
from contextlib import ExitStack, suppress
from importlib import import_module
from queue import SimpleQueue
from typing import Any

_REPORTS = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")  # a model may send half an emoji
os.dup2(2, 1)  # Hermes prints as it works
_WRITING = threading.Lock()
_CLOSING = ExitStack()
_CURTAIN = re.compile(r'"result": "((ok|Not done:[^\\]*)\\n)?Curtain:')
_FRUITLESS_RUNS = 3
_OWN_TOOLS = ("memory_tool", "skills_tool", "skill_manager_tool")

Message = dict[str, Any]


class Halted(BaseException):
    """Hermes swallows any ordinary exception from a callback, and would go on to make the call."""


def report(kind: str, /, **fields: object) -> None:
    with _WRITING:
        print(json.dumps({"type": kind, **fields}, ensure_ascii=False), file=_REPORTS, flush=True)


def leave() -> None:
    """Exit at once, whatever Hermes's threads are waiting for."""
    with _WRITING:
        with suppress(Exception):
            _CLOSING.close()
        os._exit(0)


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


def connect(stage: dict[str, str]) -> None:
    from tools.mcp_tool import discover_mcp_tools, shutdown_mcp_servers

    shutdown_mcp_servers()
    os.environ.update(stage)
    if not discover_mcp_tools():
        raise RuntimeError("Hermes found none of the stage's tools. Was it installed as hermes-agent[mcp]?")


class Job:
    def __init__(self, orders: dict[str, Any]) -> None:
        self.orders = orders
        self.permits = threading.Semaphore(0)
        self.agent: Any = None
        self.over = False
        self.tool_calls = self.replies = self.request_size = self.unstated = 0
        self.unanswered: dict[str, str] = {}
        self._halting = threading.Lock()

    def halt(self) -> None:
        with self._halting:
            if self.agent and not self.over:
                self.agent.interrupt()
            self.over = True
        self.permits.release()

    def do(self, sessions: Any) -> tuple[str, str]:
        """How it ended, and the agent's last words or what went wrong."""
        if self.orders["stage"]:
            connect(self.orders["stage"])
        self.agent = self._hire(sessions)
        try:
            return self._converse(sessions)
        except Halted:
            return "done", ""
        finally:
            with self._halting:
                self.over = True
                self.agent.clear_interrupt()
            self.report_usage()

    def _hire(self, sessions: Any) -> Any:
        from hermes_cli.config import load_config
        from hermes_cli.runtime_provider import resolve_runtime_provider
        from run_agent import AIAgent
        from toolsets import create_custom_toolset

        config, tools = load_config(), self.orders["tools"]
        model, effort = config["model"], config["agent"].get("reasoning_effort")
        runtime = resolve_runtime_provider(requested=model["provider"], target_model=model["default"])
        create_custom_toolset(own := "-".join(["only", *tools]), "", tools)  # Hermes caches a toolset by its name
        agent = AIAgent(
            model=model["default"],
            provider=runtime["provider"],
            base_url=runtime["base_url"],
            api_key=runtime["api_key"],
            api_mode=runtime["api_mode"],
            enabled_toolsets=[own, *["stage"] * bool(self.orders["stage"])],
            max_iterations=sys.maxsize,  # at its own limit Hermes buys a summary without asking
            max_tokens=model["max_tokens"],
            reasoning_config={"enabled": True, "effort": effort} if effort else None,
            tool_delay=0,
            quiet_mode=True,
            skip_context_files=True,
            load_soul_identity=True,
            platform="cli",
            session_db=sessions,
            session_id=self.orders["session"],
            tool_complete_callback=self.after_tool,
            step_callback=self.ask,
        )
        # Hermes refuses an Ollama model with under 64,000 tokens of context. A scene fits in an eighth of that.
        agent._ollama_num_ctx = None
        return agent

    def _converse(self, sessions: Any) -> tuple[str, str]:
        """A reply in prose ends one of Hermes's runs. That is an answer, but on stage the agent is kept acting.

        Earlier conversations are only laid before this one: Hermes would give a resumed one its old system prompt.
        """
        orders, own = self.orders, sessions.get_messages_as_conversation(self.orders["session"])
        history = [each for earlier in orders["follows"] for each in sessions.get_messages_as_conversation(earlier)]
        history, prompt = history + own, (own and orders["resume"]) or orders["prompt"]
        fruitless = 0
        while fruitless < _FRUITLESS_RUNS:
            before = self.tool_calls
            result = self.agent.run_conversation(prompt, conversation_history=ready_for_user(history))
            if self.over:
                raise Halted
            if result.get("failed"):
                return "failed", str(result.get("error") or result.get("final_response") or "Its model call failed.")
            if not orders["stage"]:
                return "done", str(result.get("final_response") or "")
            history, prompt = result.get("messages") or history, orders["nudge"]
            fruitless = 0 if self.tool_calls > before else fruitless + 1
        return "balked", f"It would not use the stage's tools, though asked {_FRUITLESS_RUNS} times."

    def ask(self, *_: object) -> None:
        if not self.over:
            while self.unanswered:
                call, tool = self.unanswered.popitem()
                report("error", call=call, tool=tool, text="Hermes did not run it: a bad name, bad JSON or a repeat.")
            self.report_usage()
            report("asking")
            self.permits.acquire()
        if self.over:
            raise Halted

    def before_call(self, approx_input_tokens: int = 0, **_: object) -> None:
        self.request_size = approx_input_tokens

    def after_call(self, assistant_message: Any, usage: object = None, **_: object) -> None:
        """Some endpoints do not say how many tokens they read. Hermes's guess then keeps the take within its cap."""
        self.replies += 1
        self.unstated += 0 if usage else self.request_size
        self.report_usage()
        for words in dict.fromkeys([self.agent._extract_reasoning(assistant_message), assistant_message.content]):
            if words:
                report("thought", text=str(words))
        for call in assistant_message.tool_calls or []:
            self.unanswered[call.id] = call.function.name
            report("call", call=call.id, tool=call.function.name, text=str(call.function.arguments))

    def after_tool(self, call: str, tool: str, _args: object, result: object) -> None:
        self.tool_calls += 1
        self.unanswered.pop(call, None)
        report("result", call=call, tool=tool, text=str(result))
        self.over = self.over or bool(_CURTAIN.search(str(result)))  # one more call would buy only a goodbye

    def after_error(self, error: dict[str, str], retryable: bool | None = None, **_: object) -> None:
        if retryable is not False and not self.over:
            report("retrying", text=error["message"] or error["type"])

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


def listen(jobs: SimpleQueue[Job]) -> None:
    for line in sys.stdin:
        if line.startswith("{"):
            jobs.put(job := Job(json.loads(line)))
        elif line.strip() == "permit":
            job.permits.release()
        else:
            job.halt()
    leave()


def work(jobs: SimpleQueue[Job]) -> None:
    from hermes_cli.plugins import PluginContext, PluginManifest, get_plugin_manager
    from hermes_state import SessionDB

    # Hermes would load all its tools, the terminal too. No job may use them, and they slow its start.
    vars(import_module("tools.registry"))["discover_builtin_tools"] = lambda: [
        import_module(f"tools.{name}") for name in _OWN_TOOLS
    ]

    sessions = SessionDB()
    _CLOSING.callback(sessions.close)  # or each home keeps 4 MB of write-ahead log
    job = jobs.get()
    hooks = PluginContext(PluginManifest(name="theater"), get_plugin_manager())
    hooks.register_hook("pre_api_request", lambda **facts: job.before_call(**facts))
    hooks.register_hook("post_api_request", lambda **facts: job.after_call(**facts))
    hooks.register_hook("api_request_error", lambda **facts: job.after_error(**facts))
    while True:
        how, text = job.do(sessions)
        report(how, text=text)
        job = jobs.get()


def main() -> None:
    gc.set_threshold(50_000)  # a fifth of Hermes's start is otherwise spent looking for garbage among its imports
    jobs = SimpleQueue[Job]()
    threading.Thread(target=listen, args=[jobs], daemon=True).start()
    try:
        work(jobs)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        report("crashed", text=f"{type(error).__name__}: {error}")
    leave()


if __name__ == "__main__":
    main()
