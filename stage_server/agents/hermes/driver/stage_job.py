"""The driver's job of playing a seat until the final curtain.

The driver calls `observe` itself, and calls the model only when the stage wants something of it.
"""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .channel import Channel, Declined
from .context import ActorKnowledge, earlier_lines
from .history import Message
from .installed import connect_to_stage
from .job import Outcome, RunningJob, failure_in
from .request import HERMES_PREFIX, Request, result_of, set_context
from .turn import Turn

_OBSERVE = f"{HERMES_PREFIX}observe"
_SKILL_VIEW = "skill_view"
_MOST_PROSE_REPLIES = 3
"""How many replies in prose a model may give to one cue, before it is taken to have refused."""
_PASS = re.compile(r"(?i)\W*(pass|\w*observe)\W*")
"""Matches a reply in prose by which a model only passes its turn."""
_NUDGE = "Nobody heard that. Only tool calls reach the stage. If that was your line, give it again as a tool call."


class StageJob(RunningJob):
    """Plays one seat for a whole take: waits with `observe`, and has the model answer each cue or chance to interrupt.

    Each such turn is a short conversation of its own, which opens with all that the actor knows.
    """

    def __init__(self, job_spec: dict[str, Any], channel: Channel) -> None:
        super().__init__(job_spec, channel)
        self._knowledge = ActorKnowledge(job_spec["prompt"], prompted=job_spec["prompted"])
        self._turn = Turn("")
        self._batches = False
        """Whether the model has ever put two of the stage's calls in one reply."""
        self._observations = 0

    def do(self, sessions: Any) -> Outcome:
        """Connect Hermes to the stage's tools, play until the final curtain or a failure, and return the outcome."""
        connect_to_stage(self._job_spec["stage"])
        return super().do(sessions)

    def call_tool(self, tool_name: str, args: dict[str, Any], next_call: Callable[..., Any], **_: object) -> Any:
        """Run a tool that the model called, unless it is `observe`, which is answered here and never reaches the stage.

        A model's `observe` only says that its turn is over, wherever in the reply it stands.
        """
        if tool_name == _OBSERVE:
            return json.dumps({"result": "ok" if self._turn.acts else "Nothing new. If it is your cue, play it now."})
        return super().call_tool(tool_name, args, next_call)

    def after_reply(self, assistant_message: Any, **_: object) -> None:
        """Put a model's reply in the transcript, and let a reply with no tool call end the turn, if that is allowed.

        It is allowed if the actor has already acted, or was only offered a chance to interrupt. Hermes would otherwise
        ask again after an empty reply.
        """
        super().after_reply(assistant_message)
        if not assistant_message.tool_calls and (self._turn.is_chance or self._turn.acts):
            self._tools_run.append(_OBSERVE)

    def _converse(self, sessions: Any) -> Outcome:
        """Recall earlier takes, then have the model respond to each answer of `observe` until the final curtain."""
        takes = [sessions.get_messages_as_conversation(session) for session in self._job_spec["follows"]]
        self._knowledge.recall(earlier_lines(takes, self._job_spec["role"]))
        while True:
            report = self._turn.next_report or self._observe()
            if report.startswith("Curtain:"):
                return "done", ""
            self._knowledge.hear(report, self._turn.reminders(batches=self._batches))
            self._turn = Turn(report)
            with suppress(Declined):
                if outcome := self._take_turn():
                    return outcome

    def _take_turn(self) -> Outcome | None:
        """Have the model respond to one answer of `observe`, reminding it to use tools if it replies to a cue in prose.

        Returns None if the take can go on, or the job's outcome if the call failed or the model would not use the
        tools.
        """
        message = self._turn.report
        history: list[Message] = []
        for _ in range(_MOST_PROSE_REPLIES):
            result = self._run(message, history)
            if failure := failure_in(result):
                return failure
            if self._turn.acts or self._turn.is_chance or _PASS.fullmatch(str(result.get("final_response"))):
                return None
            message = _NUDGE
            history = result.get("messages") or []
        return "refused", f"It would not use the stage's tools, though asked {_MOST_PROSE_REPLIES} times."

    def _observe(self) -> str:
        """Call the stage's `observe` through Hermes's MCP client, wait, and return the text of its answer.

        The call is made on another thread, so that a halt need not wait for it.
        """
        from tools.registry import registry

        self._observations += 1
        call = f"observe-{self._observations}"
        answers: list[str] = []
        self.channel.report("call", call=call, tool=_OBSERVE, text="{}")
        waiting = threading.Thread(target=lambda: answers.append(str(registry.dispatch(_OBSERVE, {}))), daemon=True)
        waiting.start()
        while waiting.is_alive():
            waiting.join(0.1)
            self.channel.stop_if_halted()
        self.channel.report("result", call=call, tool=_OBSERVE, text=answers[0])
        report = result_of(answers[0])
        if report == answers[0]:  # there was no result to unwrap, so this is an error of Hermes's
            raise RuntimeError(f"The stage did not answer: {report}")
        return report

    def _purpose_after(self, tools: list[str]) -> str:
        """Count the reply that ran these tools, and return the reason to give for calling the model again in this turn.

        Raises Declined if the actor's turn is plainly over.
        """
        self._turn.replies += 1
        self._turn.observed = _OBSERVE in tools
        if sum(tool.startswith(HERMES_PREFIX) for tool in tools) > 1:
            self._batches = True
        if purpose := self._turn.next_purpose(batches=self._batches, read_skill=_SKILL_VIEW in tools):
            return purpose
        raise Declined

    def _get_permit(self, purpose: str, request: Request) -> str:
        """Put all that the actor knows in the request, wait for a permit, and add the script that comes with that."""
        model = self._job_spec["model"]
        set_context(request, model, self._knowledge.context(""))  # so that the request's size can be stated
        script = super()._get_permit(purpose, request)
        set_context(request, model, self._knowledge.context(script))
        return script

    def _is_traced(self, tool: str) -> bool:
        """Whether the model's calls of this tool go in its transcript, which is so for every tool but `observe`.

        The driver's own calls of `observe` are recorded instead.
        """
        return tool != _OBSERVE

    def _after_tool(self, call: str, tool: str, args: object, result: object) -> None:
        """Report a tool's result. Keep the text of an opened skill, or note whether the stage accepted the call."""
        super()._after_tool(call, tool, args, result)
        if tool == _SKILL_VIEW:
            with suppress(ValueError, KeyError):
                skill = json.JSONDecoder().raw_decode(str(result))[0]
                self._knowledge.learn(skill["name"], skill["content"])
        elif tool != _OBSERVE:
            self._turn.note(tool.removeprefix(HERMES_PREFIX), result_of(str(result)))
