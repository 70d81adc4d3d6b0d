"""What the driver says, and what that means for the bill and for an actor's transcript."""

import json
from typing import Any, Literal

from pydantic import BaseModel

from stage_server.agents.prices import Price
from stage_server.stage.events import Spending
from stage_server.stage.trace import SKILL_VIEW, Trace
from stage_server.text import printable, shorten

HERMES_PREFIX = "mcp__stage__"
"""Hermes shows the stage's tools under this prefix, and ends a run after three calls without it."""
_LONGEST = 8000


class Report(BaseModel):
    """Usage is the running total of one job."""

    type: Literal[
        "asking", "usage", "thought", "call", "result", "error", "retrying", "done", "balked", "failed", "crashed"
    ]
    text: str = ""
    tool: str = ""
    call: str | None = None
    calls: int = 0
    fresh: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0
    cost: float | None = None

    def spending(self, price: Price | None) -> Spending:
        """At the listed price if there is one, and otherwise by Hermes's estimate."""
        cost = price.of(self.fresh, self.output, self.cache_read, self.cache_write) if price else self.cost
        read = self.fresh + self.cache_read + self.cache_write
        return Spending(calls=self.calls, input_tokens=read, output_tokens=self.output, cost=cost if self.calls else 0)

    def trace(self) -> Trace:
        kind, text = self.type, self.text
        if kind == "result":
            kind, text = _outcome(self.tool, text)
        return Trace(
            kind=kind if kind in ("thought", "call", "result") else "error",
            tool=self.tool.removeprefix(HERMES_PREFIX),
            call=self.call or "",
            text=shorten(printable(text), _LONGEST),
        )


def _outcome(tool: str, text: str) -> tuple[Literal["result", "error"], str]:
    """Hermes's tools answer in JSON, to which it may add a warning in words."""
    try:
        answer: dict[str, Any] = dict(json.JSONDecoder().raw_decode(text[text.index("{") :])[0])
    except ValueError:
        return "error", text
    if answer.get("error") or answer.get("success") is False:
        return "error", str(answer.get("error") or text)
    said = str(answer.get("name" if tool == SKILL_VIEW else "result") or answer.get("message") or text)
    return "error" if said.startswith("Not done:") else "result", said
