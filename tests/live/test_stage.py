"""The stage as outside programs meet it: `theater serve`, a plain MCP client, and a plain WebSocket."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import httpx2
import psutil
import pytest
import websockets
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS

from tests.support.guest import Guest, call
from tests.support.theater import ROOT, Theater, events_in, logged


@asynccontextmanager
async def seat(stage, role, **options):
    headers = {"Authorization": f"Bearer {stage['seats'][role]}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(stage["mcp"], http_client=http), **options) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    running = Theater(tmp_path_factory.mktemp("serve"), "serve", "--headless", "--json", "--port", "0", command=None)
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
        assert [tool.name for tool in (await court.list_tools()).tools] == ["observe", "heckle", "react", "act", "role"]
        tools = (await bottom.list_tools()).tools
        assert "heckle" not in [tool.name for tool in tools]
        assert (await call(bottom, "heckle", text="Boo")).startswith("Not done:")
        assert (await call(bottom, "Pyramus")).startswith("Not done:")
        brief = await call(bottom, "role")
        assert brief == (await bottom.get_prompt("role")).messages[0].content.text
        assert all(part in brief for part in ("Nick Bottom, weaver", "# How it works", "Adieu, adieu, adieu."))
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


@pytest.mark.parametrize("revision", HANDSHAKE_PROTOCOL_VERSIONS)
def test_a_client_of_each_revision_with_a_handshake_is_served(stage, revision):
    snout = Guest(stage, "snout")
    hello = {"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    assert snout.request("initialize", hello)["protocolVersion"] == revision
    snout.headers["MCP-Protocol-Version"] = revision
    assert snout.request("tools/list", {})["tools"][0]["name"] == "observe"
    assert snout("narrate", text=f"A wall of {revision}.") == "ok"


@pytest.mark.parametrize("revision", MODERN_PROTOCOL_VERSIONS)
async def test_a_client_of_each_revision_without_one_is_served(stage, revision):
    async with seat(stage, "snout", mode=revision) as snout:
        assert await call(snout, "narrate", text=f"A wall of {revision}.") == "ok"
        assert snout.protocol_version == revision


@pytest.mark.parametrize("arguments", [None, {}, {"text": None}, {"text": {"a": [1]}}, {"text": "\0"}, {"x": 1e308}])
@pytest.mark.parametrize("tool", ["say", "move", "act", "no such tool"])
def test_bad_arguments_over_the_wire_get_an_ordinary_answer(stage, tool, arguments):
    result = Guest(stage, "starveling").request("tools/call", {"name": tool, "arguments": arguments})
    assert not result.get("isError")
    assert result["content"][0]["text"].startswith(("ok", "Not done:"))


def test_a_request_beyond_the_limit_is_refused_and_the_stage_goes_on(stage):
    bottom = Guest(stage, "bottom")
    assert httpx2.post(stage["mcp"], content=b" " * 300_000, headers=bottom.headers, trust_env=False).status_code == 413
    assert bottom("say", text="🦁" * 4000) == "ok"


@pytest.mark.parametrize("route", ["art/..%2F..%2FLICENSE", "art/stock:..%2Ficon", "web/%2e%2e/LICENSE", "logs/"])
def test_no_route_leads_out_of_the_page_and_its_art(stage, route):
    assert httpx2.get(stage["url"] + route, trust_env=False).status_code == 404


def test_a_picture_opened_by_itself_can_run_no_script(stage):
    assert "sandbox" in httpx2.get(f"{stage['url']}art/stock:wall", trust_env=False).headers["Content-Security-Policy"]


def test_the_stage_listens_on_loopback_alone(stage):
    port = urlsplit(stage["url"]).port
    listening = [c.laddr.ip for c in psutil.net_connections("tcp") if c.status == "LISTEN" and c.laddr.port == port]
    assert listening == ["127.0.0.1"]


def test_a_replay_that_faces_a_network_goes_by_any_name_and_is_read_only(theater, stage):
    url = theater("replay", stage["log"], "--host", "0.0.0.0", "--headless", "--json", "--port", "0").record()["url"]
    with httpx2.Client(base_url=url, headers={"Host": "theatre.example"}, trust_env=False) as visitor:
        assert visitor.get("/").status_code == 200
        assert visitor.get("/", headers={"Origin": "http://evil.example"}).status_code == 403
        assert {visitor.post(route).status_code for route in ("/", "/mcp", "/takes", "/web/x")} <= {404, 405}


def test_the_manual_s_own_client_plays_a_seat(take, duo, tmp_path):
    manual = (ROOT / "docs/reference/stage.md").read_text()
    (tmp_path / "seat.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    running = take(duo, "--open-seat", "bob", "--prompter", "lines")
    stage = running.record()
    subprocess.run([sys.executable, tmp_path / "seat.py", stage["mcp"], stage["seats"]["bob"]], check=True)
    assert running.curtain()["cause"] == "finished"
    assert logged(stage["log"], "say")[-1] == {"puppet_id": "bob", "text": "Only a little."}
