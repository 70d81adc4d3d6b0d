"""Run a job outside a take, such as a critic's. Its handling of model calls and tools also serves a job in a take."""

import os
from collections.abc import Callable
from typing import Any

from .attempt import attempt
from .channel import Channel, Crashed, Halted
from .context import tokens_in
from .history import Message, ready_for_user
from .installed import new_agent
from .request import Request, for_openrouter, for_own_endpoint, shape

Outcome = tuple[str, str]
"""How a job ended (`done`, `refused` or `failed`), and the agent's answer or what went wrong."""


class RunningJob:
    """Runs one job as a Hermes conversation, which ends with the model's first reply in prose: the job's answer.

    Hermes calls `call_model` for each attempt at a model call, `call_tool` for each tool, and `after_reply` after each
    reply.
    """

    def __init__(self, job_spec: dict[str, Any], channel: Channel) -> None:
        """Keep `job_spec`: the fields of `hermes.jobs.Job` and, under `model`, the settings for each request."""
        self.channel = channel
        self._job_spec = job_spec
        self._agent: Any = None
        self._soul = ""
        self._has_asked_model = False
        """Whether the model has been asked since the last message from the user."""
        self._tools_run: list[str] = []
        """The tools that have run since the model was last asked."""
        self._in_tool = False
        self._unanswered: dict[str, str] = {}
        """The tool's name for each of the model's tool calls that has no result yet, by the call's id."""
        self._used_ids: set[str] = set()
        """The ids of the job's tool calls so far, none of which may be used again."""

    def halt(self) -> None:
        """End the job. A model call that is under way may finish, so that its cost is known."""
        self.channel.halt()
        if self._in_tool:
            self._agent.interrupt()

    def do(self, sessions: Any) -> Outcome:
        """Do the job to its end, and return its outcome. `sessions` is Hermes's store of conversations."""
        from agent.prompt_builder import DEFAULT_AGENT_IDENTITY, load_soul_md

        self._agent = new_agent(self._job_spec, sessions, self._after_tool)
        self._soul = (load_soul_md() or DEFAULT_AGENT_IDENTITY).strip()
        try:
            return self._converse(sessions)
        except Halted:
            return "done", ""
        finally:
            self._agent.clear_interrupt()

    def call_model(self, request: Request, next_call: Callable[[Request], Any], **_: object) -> Any:
        """Make one model call for Hermes: wait for a permit, rewrite and send the request, and return the reply.

        `next_call` is Hermes's function that sends a request.
        """
        try:
            self._report_unanswered()
            purpose = self._purpose()
            self._has_asked_model = True
            self._tools_run = []
            request = self._shaped(request)
            self._get_permit(purpose, request)
        except Exception as error:  # Hermes would send its own request, with no permit
            raise Crashed from error
        reply = attempt(next_call, request, self._agent, self.channel, self._used_ids)
        self.channel.stop_if_halted()
        return reply

    def after_reply(self, assistant_message: Any, **_: object) -> None:
        """Report the reasoning, the text and the tool calls of a model's reply, for the agent's transcript."""
        thoughts = (getattr(assistant_message, name, None) for name in ("reasoning", "reasoning_content", "content"))
        for thought in dict.fromkeys(str(thought) for thought in thoughts if thought):
            self.channel.report("thought", text=thought)
        for call in assistant_message.tool_calls or []:
            if self._is_traced(call.function.name):
                self._unanswered[call.id] = call.function.name
                self.channel.report("call", call=call.id, tool=call.function.name, text=str(call.function.arguments))

    def call_tool(self, tool_name: str, args: dict[str, Any], next_call: Callable[..., Any], **_: object) -> Any:
        """Run a tool, in a way that a halt can interrupt."""
        self._in_tool = True
        try:
            self.channel.stop_if_halted()
            return next_call(args)
        finally:
            self._in_tool = False

    def _converse(self, sessions: Any) -> Outcome:
        """Hold the job's conversation, carrying on from its stored session if there is one."""
        history = sessions.get_messages_as_conversation(self._job_spec["session"])
        resumes = history and self._job_spec["resume"]
        result = self._run(self._job_spec["resume" if resumes else "prompt"], history)
        return failure_in(result) or ("done", str(result.get("final_response") or ""))

    def _run(self, message: str, history: list[Message]) -> dict[str, Any]:
        """Give Hermes a message, and let it call the model and its tools until the model answers in prose."""
        self._has_asked_model = False
        self._tools_run = []
        result: dict[str, Any] = self._agent.run_conversation(message, conversation_history=ready_for_user(history))
        self.channel.stop_if_halted()
        return result

    def _purpose(self) -> str:
        """Why the model is about to be called, as one of the purposes in `rules/model_calls.py`.

        `wake` means that there is something new to answer, and `again` that the last attempt is being repeated.
        """
        if self._tools_run:
            return self._purpose_after(self._tools_run)
        return "again" if self._has_asked_model else "wake"

    def _purpose_after(self, tools: list[str]) -> str:
        """The reason to give for calling the model after these tools have run. Here it is `wake`: something is new."""
        return "wake"

    def _get_permit(self, purpose: str, request: Request) -> str:
        """Wait for a permit to send this request, and return the excerpt of the script that comes with it."""
        return self.channel.ask(purpose, tokens_in(str(request)))

    def _is_traced(self, tool: str) -> bool:
        """Whether the model's calls of this tool go in its transcript."""
        return True

    def _shaped(self, request: Request) -> Request:
        """Copy Hermes's request for sending: take out its boilerplate, and apply the provider's settings."""
        from agent.auxiliary_client import build_or_headers

        model = self._job_spec["model"]
        request = shape(request, soul=self._soul, home=os.environ["HERMES_HOME"])
        if model["provider"] == "openrouter":
            return for_openrouter(request, model, self._job_spec["session"], build_or_headers())
        return for_own_endpoint(request, model) if model["provider"] == "custom" else request

    def _after_tool(self, call: str, tool: str, _args: object, result: object) -> None:
        """Note that a tool has run, and report its result. Hermes calls this."""
        self._tools_run.append(tool)
        if self._is_traced(tool):
            self._unanswered.pop(call, None)
            self.channel.report("result", call=call, tool=tool, text=str(result))

    def _report_unanswered(self) -> None:
        """Report an error for each tool call that Hermes never ran."""
        while self._unanswered:
            call, tool = self._unanswered.popitem()
            text = "Hermes did not run it: a bad name, bad JSON or a repeat."
            self.channel.report("error", call=call, tool=tool, text=text)


def failure_in(result: dict[str, Any]) -> Outcome | None:
    """The job's outcome if this result of one of Hermes's runs is a failure, or else None."""
    if result.get("failed"):
        return "failed", str(result.get("error") or result.get("final_response") or "Its model call failed.")
    return None
