"""Play a seat until the curtain. The driver observes, and calls the model only when the stage wants something of it."""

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
from .request import HERMES_PREFIX, Context, result_of
from .turn import Turn

_OBSERVE = f"{HERMES_PREFIX}observe"
_SKILL_VIEW = "skill_view"
_MOST_PROSE_REPLIES = 3
"""How many replies in prose a model may give to one cue, before it is taken to have refused."""
_PASS = re.compile(r"(?i)\W*(pass|\w*observe)\W*")
"""Matches a reply in prose by which a model only passes its turn."""
_NUDGE = "Nobody heard that. Only tool calls reach the stage. If that was your line, give it again as a tool call."


class StageJob(RunningJob):
    """Plays one actor's take.

    Each turn is a short conversation of its own, which opens with all that the actor knows.
    """

    def __init__(self, job_spec: dict[str, Any], channel: Channel) -> None:
        super().__init__(job_spec, channel)
        self._knowledge = ActorKnowledge(job_spec["prompt"], prompted=job_spec["prompted"])
        self._turn = Turn("")
        self._batches = False
        """Whether the model has ever put two of the stage's calls in one reply."""
        self._observations = 0

    def do(self, sessions: Any) -> Outcome:
        """Take the seat, and play to the end."""
        connect_to_stage(self._job_spec["stage"])
        return super().do(sessions)

    def call_tool(self, tool_name: str, args: dict[str, Any], next_call: Callable[..., Any], **_: object) -> Any:
        """Run a tool. A model's `observe` only ends its turn, wherever in the reply it stands."""
        if tool_name == _OBSERVE:
            return json.dumps({"result": "ok" if self._turn.acts else "Nothing new. If it is your cue, play it now."})
        return super().call_tool(tool_name, args, next_call)

    def after_reply(self, assistant_message: Any, **_: object) -> None:
        """Let a reply with no call end the turn, if none is owed. Hermes would ask again for an empty one."""
        super().after_reply(assistant_message)
        if not assistant_message.tool_calls and (self._turn.is_chance or self._turn.acts):
            self._tools_run.append(_OBSERVE)

    def _converse(self, sessions: Any) -> Outcome:
        """Take one turn for each report of `observe`, until the curtain."""
        takes = [sessions.get_messages_as_conversation(session) for session in self._job_spec["follows"]]
        self._knowledge.recall(earlier_lines(takes, self._job_spec["role"]))
        while True:
            report = self._turn.next_report or self._observe()
            if report.startswith("Curtain:"):
                return "done", ""
            self._knowledge.hear(report, self._turn.refusals)
            self._turn = Turn(report)
            with suppress(Declined):
                if outcome := self._take_turn():
                    return outcome

    def _take_turn(self) -> Outcome | None:
        """Have the model answer one report. Returns an outcome only if the job cannot go on."""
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
        """Call the stage's `observe` through Hermes's own client, on a thread that a halt can leave behind."""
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
        """Count the reply that ran these tools, and say why the model is to be called again.

        Raises Declined if the turn is plainly over.
        """
        self._turn.replies += 1
        self._turn.observed = _OBSERVE in tools
        if sum(tool.startswith(HERMES_PREFIX) for tool in tools) > 1:
            self._batches = True
        if purpose := self._turn.next_purpose(batches=self._batches, read_skill=_SKILL_VIEW in tools):
            return purpose
        raise Declined

    def _context(self, script: str) -> Context:
        return self._knowledge.context(script)

    def _is_traced(self, tool: str) -> bool:
        """Whether the model's calls of this tool go in its transcript. The driver's `observe` replaces the model's."""
        return tool != _OBSERVE

    def _after_tool(self, call: str, tool: str, args: object, result: object) -> None:
        """Note that a tool has run, and keep the skill that it opened or the stage's answer."""
        super()._after_tool(call, tool, args, result)
        if tool == _SKILL_VIEW:
            with suppress(ValueError, KeyError):
                skill = json.JSONDecoder().raw_decode(str(result))[0]
                self._knowledge.learn(skill["name"], skill["content"])
        elif tool != _OBSERVE:
            self._turn.note(tool.removeprefix(HERMES_PREFIX), result_of(str(result)))
