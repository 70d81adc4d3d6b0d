"""One job for a Hermes agent away from the stage, and the handling of model calls that every job shares."""

import os
from collections.abc import Callable
from typing import Any

from .attempt import attempt
from .channel import Channel, Crashed, Halted
from .context import tokens_in
from .history import Message, ready_for_user
from .installed import new_agent
from .request import Context, Request, for_openrouter, for_own_endpoint, shape

Result = tuple[str, str]
"""How a job ended, and the agent's answer or what went wrong."""


class Job:
    """One conversation, whose first reply in prose is its answer.

    Hermes's middleware calls `call_model` for each attempt and `call_tool` for each tool, and its hook `after_reply`.
    """

    def __init__(self, orders: dict[str, Any], channel: Channel) -> None:
        self.channel = channel
        self._orders = orders
        self._agent: Any = None
        self._soul = ""
        self._asked = False
        """Whether the model has been asked since the last message from the user."""
        self._tools_run: list[str] = []
        """Since the model was last asked."""
        self._in_tool = False
        self._unanswered: dict[str, str] = {}
        self._used_ids: set[str] = set()

    def halt(self) -> None:
        """End the job. A model call that is under way may finish, so that its cost is known."""
        self.channel.halt()
        if self._in_tool:
            self._agent.interrupt()

    def do(self, sessions: Any) -> Result:
        """Do the job to its end."""
        from agent.prompt_builder import DEFAULT_AGENT_IDENTITY, load_soul_md

        self._agent = new_agent(self._orders, sessions, self._after_tool)
        self._soul = (load_soul_md() or DEFAULT_AGENT_IDENTITY).strip()
        try:
            return self._converse(sessions)
        except Halted:
            return "done", ""
        finally:
            self._agent.clear_interrupt()

    def call_model(self, request: Request, next_call: Callable[[Request], Any], **_: object) -> Any:
        """Get a permit, shape the request, and make the attempt."""
        try:
            self._report_unanswered()
            purpose = self._purpose_after(self._tools_run) if self._tools_run else "again" if self._asked else "wake"
            self._asked, self._tools_run = True, []
            script = self.channel.ask(purpose, tokens_in(str(self._shaped(request, ""))))
            request = self._shaped(request, script)
        except Exception as error:  # Hermes would send its own request, with no permit
            raise Crashed from error
        reply = attempt(next_call, request, self._agent, self.channel, self._used_ids)
        self.channel.stop_if_halted()
        return reply

    def after_reply(self, assistant_message: Any, **_: object) -> None:
        """Put a reply in the agent's transcript."""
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

    def _converse(self, sessions: Any) -> Result:
        history = sessions.get_messages_as_conversation(self._orders["session"])
        result = self._run((history and self._orders["resume"]) or self._orders["prompt"], history)
        return failure_in(result) or ("done", str(result.get("final_response") or ""))

    def _run(self, message: str, history: list[Message]) -> dict[str, Any]:
        """Give Hermes a message, and let it call the model and its tools until the model answers in prose."""
        self._asked, self._tools_run = False, []
        result: dict[str, Any] = self._agent.run_conversation(message, conversation_history=ready_for_user(history))
        self.channel.stop_if_halted()
        return result

    def _purpose_after(self, tools: list[str]) -> str:
        """Why the model is to be called now that these tools have run."""
        return "wake"

    def _context(self, script: str) -> Context | None:
        """What takes the place of the first message, if anything does."""
        return None

    def _is_traced(self, tool: str) -> bool:
        """Whether the model's calls of this tool go in its transcript."""
        return True

    def _shaped(self, request: Request, script: str) -> Request:
        from agent.auxiliary_client import build_or_headers

        model = self._orders["model"]
        request = shape(request, model, soul=self._soul, home=os.environ["HERMES_HOME"], context=self._context(script))
        if model["provider"] == "openrouter":
            return for_openrouter(request, model, self._orders["session"], build_or_headers())
        return for_own_endpoint(request, model) if model["provider"] == "custom" else request

    def _after_tool(self, call: str, tool: str, _args: object, result: object) -> None:
        self._tools_run.append(tool)
        if self._is_traced(tool):
            self._unanswered.pop(call, None)
            self.channel.report("result", call=call, tool=tool, text=str(result))

    def _report_unanswered(self) -> None:
        while self._unanswered:
            call, tool = self._unanswered.popitem()
            text = "Hermes did not run it: a bad name, bad JSON or a repeat."
            self.channel.report("error", call=call, tool=tool, text=text)


def failure_in(result: dict[str, Any]) -> Result | None:
    """The job's ending, if one of Hermes's runs has failed."""
    if result.get("failed"):
        return "failed", str(result.get("error") or result.get("final_response") or "Its model call failed.")
    return None
