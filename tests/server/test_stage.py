"""The stage as outside programs meet it: `theater serve`, a plain MCP client, and a plain WebSocket."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import httpx2
import pytest
import websockets
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.theater import Theater, events_in, logged


@asynccontextmanager
async def seat(stage, role, **options):
    headers = {"Authorization": f"Bearer {stage['seats'][role]}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(stage["mcp"], http_client=http), **options) as client,
    ):
        yield client


async def call(client, tool, /, **args):
    result = await client.call_tool(tool, args)
    assert not result.is_error
    assert result.structured_content is None
    return result.content[0].text


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    running = Theater(tmp_path_factory.mktemp("serve"), "serve", "--headless", "--json", "--port", "0")
    yield running.record()
    running.close()


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_plain_client_takes_an_open_seat_and_plays_beside_the_understudies(take, mode):
    running = take("--scene", "wall", "--open-seat", "snout=Ada")
    stage = running.record()
    assert list(stage["seats"]) == ["snout"]
    cues = []
    async with seat(stage, "snout", mode=mode) as client:
        while not (answer := await call(client, "observe")).startswith("Curtain:"):
            if cue := re.search(r"^Your cue \((\d+)\):", answer, re.MULTILINE):
                cues.append(int(cue[1]))
                assert await call(client, "say", text="I am still a wall, and I will go on being one. " * 6) == "ok"
        assert (await call(client, "say", text="Encore?")).startswith("Curtain:")
    assert running.curtain()["cause"] == "finished"
    assert cues == [cue["beat"] for cue in logged(stage["log"], "cue") if "snout" in cue["roles"]]
    assert {"role": "snout", "player": "guest", "model": "Ada", "provider": None} in logged(stage["log"], "seat")
    assert stage["seats"]["snout"] not in json.dumps(events_in(stage["log"]))


async def test_a_seat_lists_and_may_use_only_its_own_tools(stage):
    async with seat(stage, "court") as court, seat(stage, "bottom") as bottom:
        assert [tool.name for tool in (await court.list_tools()).tools] == ["observe", "heckle", "act"]
        tools = (await bottom.list_tools()).tools
        assert "heckle" not in [tool.name for tool in tools]
        assert (await call(bottom, "heckle", text="Boo")).startswith("Not done:")
        assert (await call(bottom, "Pyramus")).startswith("Not done:")
        assert "Nick Bottom, weaver" in (await bottom.get_prompt("role")).messages[0].content.text
    for schema in (value for tool in tools for value in tool.input_schema["properties"].values()):
        assert schema["type"] in ("string", "number", "object")
        assert all(isinstance(choice, str) for choice in schema.get("enum", []))


async def test_an_act_is_on_disk_when_it_is_answered(stage):
    async with seat(stage, "flute") as flute:
        since = int((await call(flute, "observe", timeout=0)).rpartition("since=")[2])
        assert await call(flute, "act", tool="say", args={"text": "Enter Thisbe."}) == "ok"
    last = events_in(stage["log"])[-1]
    assert list(last) == ["event_id", "timestamp", "agent_id", "tool", "args", "seen"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", last["timestamp"])
    assert (last["agent_id"], last["args"]["text"], last["seen"]) == ("flute", "Enter Thisbe.", since)


async def test_a_newer_observe_releases_the_one_that_was_given_up_on(stage):
    async with seat(stage, "snug") as snug:
        polls = [asyncio.create_task(call(snug, "observe", timeout=200)) for _ in range(2)]
        done, waiting = await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
        assert "A newer observe" in done.pop().result()
        await call(snug, "observe", timeout=0)
        assert "A newer observe" in await waiting.pop()


async def test_a_viewer_gets_each_event_after_since_once_and_in_order(stage):
    async with websockets.connect(f"{stage['ws']}?since=3", proxy=None) as viewer, seat(stage, "quince") as quince:
        await asyncio.gather(*(call(quince, "aside", text=f"Note {n}.") for n in range(10)))
        expected = events_in(stage["log"])[3:]
        assert [json.loads(await viewer.recv())["event"] for _ in expected] == expected
    assert [event["event_id"] for event in expected] == list(range(4, 4 + len(expected)))


@pytest.mark.parametrize("authorization", [None, "Bearer nope", "Basic x"])
def test_nobody_acts_without_a_seat_s_token(stage, authorization):
    headers = {"Authorization": authorization} if authorization else {}
    assert httpx2.post(stage["mcp"], json={}, headers=headers, trust_env=False).status_code == 401


@pytest.mark.parametrize("route", ["", "mcp", "takes", "web/js/main.js", "art/stock:boards"])
@pytest.mark.parametrize("headers", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}])
def test_other_sites_are_refused_on_every_route(stage, route, headers):
    assert httpx2.get(stage["url"] + route, headers=headers, trust_env=False).status_code == 403


async def test_other_sites_cannot_watch(stage):
    with pytest.raises(websockets.InvalidStatus, match="403"):
        await websockets.connect(stage["ws"], origin="http://evil.example", proxy=None)
