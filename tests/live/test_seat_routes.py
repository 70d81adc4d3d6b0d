"""The routes behind a person's page: who may use them, and who is led to the next take."""

import asyncio

import httpx2
import pytest
from starlette.applications import Starlette

from stage_server.live.host import host_for_takes
from stage_server.log.events import Seat
from stage_server.play.folder import read_play_folder
from stage_server.server.seat import seat_routes
from tests.support.live import open_take
from tests.support.theater import logged


class Server:
    """A host with the seat's routes, which are called with no network."""

    def __init__(self, host, play, folder):
        self.host, self.play, self.folder, self.runs = host, play, folder, []
        transport = httpx2.ASGITransport(Starlette(routes=seat_routes(host)))
        self.http = httpx2.AsyncClient(transport=transport, base_url="http://localhost")

    async def start_take(self, **players):
        await self.end_take()
        live = await open_take(self.play, self.folder, players)
        self.host.start(live)
        self.runs.append(asyncio.create_task(live.run()))
        return live

    async def end_take(self):
        if self.host.running:
            self.host.running.stop("interrupted")
        await asyncio.gather(*self.runs)

    async def view(self, token, seen=""):
        return await self.http.get("/seat/view", params={"seen": seen}, headers={"Authorization": f"Bearer {token}"})

    async def do(self, token, **command):
        return await self.http.post("/seat/do", json=command, headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
async def server(duo, tmp_path):
    with host_for_takes() as host:
        server = Server(host, read_play_folder(duo).play, tmp_path)
        yield server
        await server.end_take()


async def test_only_a_guests_own_last_token_leads_to_its_seat_in_the_next_take(server):
    first = await server.start_take()
    ann, bob = first.tokens.values()
    await first.record(Seat(role="bob", player="understudy"))
    understudy = first.tokens["bob"]
    assert [(await server.view(token)).status_code for token in (bob, understudy)] == [401, 401]
    assert not first.performance.seat("bob").arrived

    second = await server.start_take()
    assert (await server.view(ann)).json()["next_token"] == second.tokens["ann"]
    assert not second.performance.seat("ann").arrived
    assert (await server.do(ann, do="as-written", beat=1)).status_code == 401
    assert [(await server.view(token)).status_code for token in (bob, understudy, "guess", ann[:-1])] == [401] * 4

    third = await server.start_take(bob="understudy")
    assert (await server.view(second.tokens["ann"])).json()["next_token"] == third.tokens["ann"]
    assert [(await server.view(token)).status_code for token in (ann, second.tokens["bob"])] == [401, 401]


async def test_a_view_waits_for_a_change_and_two_devices_play_a_beat_once(server):
    live = await server.start_take()
    ann, bob = live.tokens.values()
    waiting = (await server.view(ann)).json()
    assert not waiting["view"]["has_begun"]
    changed = asyncio.create_task(server.view(ann, waiting["version"]))
    await server.view(bob)
    assert (await changed).json()["view"]["cue"]["beat"] == 1
    await asyncio.gather(*(server.do(ann, do="as-written", beat=1) for _ in range(2)))
    assert len(logged(live.log, "say")) == 1


async def test_a_bad_command_is_refused_and_logs_nothing(server):
    live = await server.start_take()
    ann, last_id = live.tokens["ann"], live.performance.last_id
    for command in [
        {},
        {"do": "finish", "beat": "soon"},
        {"do": "act", "tool": "observe", "args": {}},
        {"do": "act", "tool": "act", "args": {"tool": "observe"}},
    ]:
        assert (await server.do(ann, **command)).status_code == 400
    assert (await server.do(ann, do="act", tool="say", args={"text": "x" * 300_000})).status_code == 413
    heckled = await server.do(ann, do="act", tool="heckle", args={"text": "Boo."})
    assert heckled.json()["refusal"].startswith("You have no tool")
    assert live.performance.last_id == last_id
    await server.end_take()
    late = await server.do(ann, do="act", tool="say", args={"text": "Wait."})
    assert late.json() == {"refusal": "Too late: the curtain is down."}
