"""`theater mcp`: a desktop client that is set up once, and started before any take."""

import asyncio
import re
import stat

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from tests.support.guest import call
from tests.support.theater import THEATER, logged


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return {"HOME": str(tmp_path / "home")}


def desktop_client(role, home):
    return Client(stdio_client(StdioServerParameters(command=str(THEATER), args=["mcp", role], env=home, cwd="/")))


async def test_a_client_finds_each_take_by_itself_and_hears_of_each_curtain(take, duo, home, tmp_path):
    async with desktop_client("Ann", home) as client:
        assert {"role", "observe", "say", "prop"} <= {tool.name for tool in (await client.list_tools()).tools}
        assert "run `theater take --open-seat Ann`" in await call(client, "observe")
        for _ in range(2):
            running = take(duo, "--open-seat", "ann", "--prompter", "lines", env=home)
            await asyncio.to_thread(running.record)
            assert "4. BOB: Only a little." in await call(client, "role")
            (listing,) = (tmp_path / "home").rglob("*.json")
            assert stat.S_IMODE(listing.stat().st_mode) == 0o600
            while not (news := await call(client, "observe")).startswith("Curtain:"):
                if cue := re.search(r"^Your cue \(\d+\): (.*)", news, re.MULTILINE):
                    assert await call(client, "say", text=f"**{cue[1]}**") == "ok"
            log = running.curtain()["log"]
            assert logged(log, "say")[2]["text"] == "**You moved the table.**"
            assert not listing.exists()


async def test_a_client_is_told_of_a_wrong_role_and_of_a_stage_that_was_killed(take, duo, home):
    running = take(duo, "--open-seat", "ann", env=home)
    running.record()
    async with desktop_client("court", home) as client:
        assert "heckle" in [tool.name for tool in (await client.list_tools()).tools]
        assert "The open seats are ann." in await call(client, "role")
    async with desktop_client("ann", home) as client:
        assert "Your cue (1)" in await call(client, "observe")
        running.close()
        assert (await call(client, "say", text="Hello?")).startswith("Curtain:")
        assert (await call(client, "observe")).startswith("Not done: no take on this machine")
