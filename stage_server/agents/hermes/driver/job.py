"""One job for a Hermes agent: a question to answer, or a seat to play until the curtain."""

import json
import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .attempt import attempt
from .channel import Channel, Crashed, Declined, Halted
from .context import Tonight, earlier_lines, tokens_in
from .history import Message, ready_for_user
from .installed import connect_to_stage, new_agent
from .request import HERMES_PREFIX, Request, for_openrouter, for_own_endpoint, result_of, shape
from .turn import Turn

_OBSERVE = f"{HERMES_PREFIX}observe"
_PROSE_REPLIES = 3
_PASS = re.compile(r"(?i)\W*(pass|\w*observe)\W*")
_NUDGE = "Nobody heard that. Only tool calls reach the stage. If that was your line, give it again as a tool call."

Result = tuple[str, str]
"""How a job ended, and the agent's answer or what went wrong."""


class Job:
    """One conversation. Hermes's middleware calls `call_model` for each attempt, and `call_tool` for each tool."""

    def __init__(self, orders: dict[str, Any], channel: Channel) -> None:
        self.channel = channel
        self._orders = orders
        self._agent: Any = None
        self._soul = ""
        self._tonight: Tonight | None = None
        self._turn = Turn("")
        self._purpose = "wake"
        """Why the next call would be made, unless tools have run since the last."""
        self._tools_run: list[str] = []
        self._batches = False
        self._in_tool = False
        self._unanswered: dict[str, str] = {}
        self._used_ids: set[str] = set()
        self._observations = 0

    def halt(self) -> None:
        """End the job. A model call that is under way may finish, so that its cost is known."""
        self.channel.halt()
        if self._in_tool:
            self._agent.interrupt()

    def do(self, sessions: Any) -> Result:
        """Do the job to its end."""
        from agent.prompt_builder import DEFAULT_AGENT_IDENTITY, load_soul_md

        if self._orders["stage"]:
            connect_to_stage(self._orders["stage"])
        self._agent = new_agent(self._orders, sessions, self._after_tool)
        self._soul = (load_soul_md() or DEFAULT_AGENT_IDENTITY).strip()
        try:
            return self._play(sessions) if self._orders["stage"] else self._answer(sessions)
        except Halted:
            return "done", ""
        finally:
            self._agent.clear_interrupt()

    def _answer(self, sessions: Any) -> Result:
        """Away from the stage, the first reply in prose is the answer."""
        history = sessions.get_messages_as_conversation(self._orders["session"])
        result = self._run((history and self._orders["resume"]) or self._orders["prompt"], history)
        return _failure(result) or ("done", str(result.get("final_response") or ""))

    def _play(self, sessions: Any) -> Result:
        """On stage, the driver observes, and the model is called only when the stage wants something of it."""
        takes = [sessions.get_messages_as_conversation(session) for session in self._orders["follows"]]
        earlier = earlier_lines(takes, self._orders["role"])
        self._tonight = Tonight(self._orders["prompt"], earlier, prompted=self._orders["prompted"])
        while not (report := self._turn.next_report or self._observe()).startswith("Curtain:"):
            self._tonight.hear(report, self._turn.refusals)
            self._turn = Turn(report)
            with suppress(Declined):
                if ending := self._take_turn():
                    return ending
        return "done", ""

    def _take_turn(self) -> Result | None:
        """Each turn is a short conversation of its own. Returns an ending only if the job cannot go on."""
        message, history = self._turn.report, list[Message]()
        for _ in range(_PROSE_REPLIES):
            result = self._run(message, history)
            if failure := _failure(result):
                return failure
            if self._turn.acts or self._turn.is_chance or _PASS.fullmatch(str(result.get("final_response"))):
                return None
            message, history = _NUDGE, result.get("messages") or []
        return "balked", f"It would not use the stage's tools, though asked {_PROSE_REPLIES} times."

    def _run(self, message: str, history: list[Message]) -> dict[str, Any]:
        self._purpose, self._tools_run = "wake", []
        result: dict[str, Any] = self._agent.run_conversation(message, conversation_history=ready_for_user(history))
        self.channel.stop_if_halted()
        return result

    def _observe(self) -> str:
        """Call the stage's `observe` through Hermes's own client, on a thread that a halt can leave behind."""
        from tools.registry import registry

        self._observations += 1
        call, answers = f"observe-{self._observations}", list[str]()
        self.channel.report("call", call=call, tool=_OBSERVE, text="{}")
        waiting = threading.Thread(target=lambda: answers.append(str(registry.dispatch(_OBSERVE, {}))), daemon=True)
        waiting.start()
        while waiting.is_alive():
            waiting.join(0.1)
            self.channel.stop_if_halted()
        self.channel.report("result", call=call, tool=_OBSERVE, text=answers[0])
        if (report := result_of(answers[0])) == answers[0]:
            raise RuntimeError(f"The stage did not answer: {report}")
        return report

    def call_model(self, request: Request, next_call: Callable[[Request], Any], **_: object) -> Any:
        """Get a permit, shape the request, and make the attempt."""
        try:
            self._report_unanswered()
            size = tokens_in(str(self._shaped(request, "")))
            request = self._shaped(request, self.channel.ask(self._next_purpose(), size))
        except Exception as error:  # Hermes would send its own request, with no permit
            raise Crashed from error
        reply = attempt(next_call, request, self._agent, self.channel, self._used_ids)
        self.channel.stop_if_halted()
        return reply

    def _next_purpose(self) -> str:
        """Why this call is to be made. Raises Declined if the turn is plainly over."""
        purpose: str | None = self._purpose
        if self._tools_run and self._tonight:
            self._turn.replies += 1
            self._turn.observed = _OBSERVE in self._tools_run
            self._batches |= sum(tool.startswith(HERMES_PREFIX) for tool in self._tools_run) > 1
            purpose = self._turn.next_purpose(batches=self._batches, read_skill="skill_view" in self._tools_run)
        elif self._tools_run:
            purpose = "wake"
        self._purpose, self._tools_run = "again", []
        if purpose is None:
            raise Declined
        return purpose

    def _shaped(self, request: Request, script: str) -> Request:
        from agent.auxiliary_client import build_or_headers

        model, context = self._orders["model"], self._tonight.context(script) if self._tonight else None
        request = shape(request, model, soul=self._soul, home=os.environ["HERMES_HOME"], context=context)
        if model["provider"] == "openrouter":
            return for_openrouter(request, model, self._orders["session"], build_or_headers())
        return for_own_endpoint(request, model) if model["provider"] == "custom" else request

    def after_reply(self, assistant_message: Any, **_: object) -> None:
        """Put a reply in the actor's transcript. Its `observe` is left out, as the driver's own takes its place."""
        thoughts = (getattr(assistant_message, name, None) for name in ("reasoning", "reasoning_content", "content"))
        for thought in dict.fromkeys(str(thought) for thought in thoughts if thought):
            self.channel.report("thought", text=thought)
        for call in assistant_message.tool_calls or []:
            if call.function.name != _OBSERVE:
                self._unanswered[call.id] = call.function.name
                self.channel.report("call", call=call.id, tool=call.function.name, text=str(call.function.arguments))

    def call_tool(self, tool_name: str, args: dict[str, Any], next_call: Callable[..., Any], **_: object) -> Any:
        """Run a tool. A model's `observe` only ends its turn, wherever in the reply it stands."""
        if tool_name == _OBSERVE:
            return json.dumps({"result": "ok" if self._turn.acts else "Nothing new. If it is your cue, play it now."})
        self._in_tool = True
        try:
            self.channel.stop_if_halted()
            return next_call(args)
        finally:
            self._in_tool = False

    def _after_tool(self, call: str, tool: str, _args: object, result: object) -> None:
        self._tools_run.append(tool)
        if tool == _OBSERVE:
            return
        self._unanswered.pop(call, None)
        self.channel.report("result", call=call, tool=tool, text=str(result))
        if tool.startswith(HERMES_PREFIX):
            self._note_answer(tool.removeprefix(HERMES_PREFIX), result_of(str(result)))
        elif tool == "skill_view" and self._tonight:
            with suppress(ValueError, KeyError):
                skill = json.JSONDecoder().raw_decode(str(result))[0]
                self._tonight.learn(skill["name"], skill["content"])

    def _note_answer(self, verb: str, answer: str) -> None:
        verdict, _, report = answer.partition("\n")
        if verdict == "ok":
            self._turn.acts += 1
        elif verdict.startswith("Curtain:"):
            report = answer
        else:
            self._turn.refusals.append(f"Your last {verb}: {verdict}")
        if report.startswith("Curtain:") or "\nsince=" in report:
            self._turn.next_report = report

    def _report_unanswered(self) -> None:
        while self._unanswered:
            call, tool = self._unanswered.popitem()
            text = "Hermes did not run it: a bad name, bad JSON or a repeat."
            self.channel.report("error", call=call, tool=tool, text=text)


def _failure(result: dict[str, Any]) -> Result | None:
    if result.get("failed"):
        return "failed", str(result.get("error") or result.get("final_response") or "Its model call failed.")
    return None
