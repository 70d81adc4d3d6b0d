"""An understudy: no model, just the script, performed through the same MCP tools as any other actor."""

import re
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client

from stage_server.log.verbs import MAX_POLL, OBSERVE
from stage_server.log.walkthrough import call_for
from stage_server.play.model import Play
from stage_server.rules.retake import Retake, steps_left

Call = Callable[[str, Mapping[str, object]], Awaitable[str]]
"""Calls one of the stage's tools, given its name and arguments, and returns the text of the answer."""

_CUE = re.compile(r"^Your cue \((\d+)\):", re.MULTILINE)


@asynccontextmanager
async def take_seat(url: str, token: str) -> AsyncIterator[Call]:
    """Connect to the stage as the seat that has this token, and yield a function that calls its tools."""
    # The stage is plain HTTP on loopback: no proxy applies, and loading certificates would only take time.
    http = httpx2.AsyncClient(
        headers={"Authorization": f"Bearer {token}"},
        timeout=MAX_POLL + 60,
        trust_env=False,
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )
    async with http, Client(streamable_http_client(url, http_client=http)) as client:

        async def call(tool: str, args: Mapping[str, object]) -> str:
            result = await client.call_tool(tool, dict(args))
            return "".join(block.text for block in result.content if isinstance(block, types.TextContent))

        yield call


async def perform(play: Play, role: str, call: Call, retake: Retake | None = None) -> None:
    """Act as this role's understudy: wait for each cue and play its beat as written, until the final curtain.

    In a `retake`, steps that were kept from the earlier take are not repeated. A step that other actors have made
    impossible is refused by the stage, and passed over.
    """
    while True:
        answer = await call(OBSERVE.name, {"timeout": MAX_POLL})
        if answer.startswith("Curtain:"):
            return
        if cue := _CUE.search(answer):
            beat = play.beat_numbered[int(cue[1])]
            already_heard = retake.heard if retake and retake.beat == beat.number else []
            for step in steps_left(beat, role, already_heard):
                await call(step.tool, call_for(step))
