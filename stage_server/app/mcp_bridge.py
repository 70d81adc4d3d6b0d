"""An MCP server on standard input and output that passes one role's calls to whichever stage is running.

A desktop client starts it once and keeps it, so it lists its tools with no stage there, and looks for one at each call.
"""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from stage_server.agents.understudy import take_seat
from stage_server.live.mcp_tools import BRIEF, INSTRUCTIONS, guest_tools
from stage_server.live.open_seats import OpenStage, open_stages
from stage_server.log.verbs import verbs_of
from stage_server.text import identifier


class Bridge:
    """Forwards an MCP client's tool calls to whichever running take has this role's seat open, take after take."""

    def __init__(self, role: str) -> None:
        self._role = role
        self._stage: OpenStage | None = None
        """The take that the client is playing in. None until it joins one, and after it hears of that take's end."""

    async def call(self, tool: str, arguments: Mapping[str, object]) -> str:
        """Forward a tool call to the running take, and return the stage's answer, or a refusal if no take has the seat.

        The client is told that one take has ended before it joins the next.
        """
        running = [stage for stage in open_stages() if self._token(stage)]
        if self._stage and self._stage not in running:
            self._stage = None
            if tool != BRIEF:
                return "Curtain: the take is over. Call no more tools."
        self._stage = self._stage or next(iter(running), None)
        if self._stage is None:
            return self._no_seat()
        try:
            async with take_seat(self._stage.mcp, self._token(self._stage)) as call:
                answer = await call(tool, arguments)
        except Exception:  # the SDK wraps a lost connection in several kinds of error
            return "Not done: the stage did not answer. Try again, and if it has stopped you will be told."
        if answer.startswith("Curtain:"):
            self._stage = None
        return answer

    def _token(self, stage: OpenStage) -> str:
        """The bearer token for this role's seat in a running take, or empty if that take has no such seat open."""
        return stage.seats.get(self._role) or stage.seats.get(identifier(self._role), "")

    def _no_seat(self) -> str:
        """The answer to a call when no running take has the seat open. It says how the user can start such a take."""
        others = sorted({role for stage in open_stages() for role in stage.seats})
        running = f" The open seats are {', '.join(others)}." if others else ""
        start = f"Ask the user to run `theater take --open-seat {self._role}`, and then call {BRIEF}."
        return f"Not done: no take on this machine has the seat {self._role} open.{running} {start}"


async def serve_bridge(role: str) -> None:
    """Serve the role's tools on standard input and output, until the client closes them."""
    bridge = Bridge(role)

    async def list_tools(_context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=guest_tools(verbs_of(identifier(role)), {}))

    async def call_tool(_: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        return types.CallToolResult(
            content=[types.TextContent(text=await bridge.call(call.name, call.arguments or {}))]
        )

    server = Server[Any](
        "stage",
        version=version("hermes-puppet-theater"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
