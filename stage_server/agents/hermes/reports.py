"""The JSON messages that the driver sends, and their conversion into spending and entries for an actor's transcript."""

import json
from typing import Any, Literal

from pydantic import BaseModel

from stage_server.agents.hermes.driver.request import HERMES_PREFIX
from stage_server.agents.prices import Price
from stage_server.log.actor_transcript import SKILL_VIEW, Trace
from stage_server.log.events import Spending
from stage_server.rules.model_calls import Purpose
from stage_server.text import printable, shorten

_TRACE_CHARACTERS = 8000
"""The most characters that are kept of one entry in an actor's transcript."""


class StatedUsage(BaseModel):
    """The tokens that one model call used, as the provider states them, and what the call cost."""

    fresh: int
    """The input tokens that were neither read from a cache nor written to one."""
    cache_read: int
    cache_write: int
    output: int
    cost: float | None
    """The dollars that the provider says it charged, or None if it does not say."""
    guessed_cost: float | None
    """The call's cost in dollars by Hermes's own table of prices, or None if there is no such guess."""

    def spending(self, price: Price | None) -> Spending:
        """The spending for this call: the provider's own charge, or else the listed price, or else Hermes's guess."""
        cost = self.cost
        if cost is None:
            cost = price.of(self.fresh, self.output, self.cache_read, self.cache_write) if price else self.guessed_cost
        read = self.fresh + self.cache_read + self.cache_write
        return Spending(calls=1, input_tokens=read, output_tokens=self.output, cost=cost)


class FailedCall(BaseModel):
    """The error from a failed model call: its HTTP status if any, its body or message, and its rate-limit headers."""

    status: int | None
    error: Any
    headers: dict[str, str] = {}
    began: bool
    """Whether the model may have started work on the call, which is charged for."""


class DriverReport(BaseModel):
    """One message from the driver, which it writes as a line of JSON."""

    type: Literal["asking", "attempt", "thought", "call", "result", "error", "done", "refused", "failed", "crashed"]
    """What the message is about.

    `asking` wants a permit, and `attempt` says how a model call went. `thought`, `call`, `result` and `error` are for
    the transcript. `done`, `refused` and `failed` end the job, and `crashed` ends the process.
    """
    text: str = ""
    tool: str = ""
    call: str | None = None
    """The id of the tool call that the message is about."""
    purpose: Purpose = "wake"
    tokens: int = 0
    """The driver's own count of tokens: of the request when it is asking, and of the reply after an attempt."""
    usage: StatedUsage | None = None
    fault: FailedCall | None = None
    truncated: bool = False
    """Whether the model's reply was cut off at the limit on its length."""
    mended: list[str] = []
    """The faults that the driver repaired in the format of the model's reply, such as "calls written as text"."""

    def trace(self) -> Trace:
        """Turn the message into an entry for the actor's transcript."""
        kind, text = self.type, self.text
        if kind == "result":
            kind, text = _outcome(self.tool, text)
        return Trace(
            kind=kind if kind in ("thought", "call", "result") else "error",
            tool=self.tool.removeprefix(HERMES_PREFIX),
            call=self.call or "",
            text=shorten(printable(text), _TRACE_CHARACTERS),
        )


def _outcome(tool: str, text: str) -> tuple[Literal["result", "error"], str]:
    """Read a tool's answer, and return whether it is a result or an error, with its words.

    Hermes's tools answer in JSON, to which it may add a warning in words.
    """
    try:
        answer: dict[str, Any] = dict(json.JSONDecoder().raw_decode(text[text.index("{") :])[0])
    except ValueError:
        return "error", text
    if answer.get("error") or answer.get("success") is False:
        return "error", str(answer.get("error") or text)
    said = str(answer.get("name" if tool == SKILL_VIEW else "result") or answer.get("message") or text)
    return ("error" if said.startswith("Not done:") else "result"), said
