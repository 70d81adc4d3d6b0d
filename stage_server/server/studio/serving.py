"""Serve the studio: the lobby and the player, with the pages that write plays, record takes and export films."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from stage_server.app.studio.studio import Studio
from stage_server.live.host import TakeHost
from stage_server.live.listener import LOOPBACK, Address, claim_port
from stage_server.live.routes import serving
from stage_server.play.model import Frozen
from stage_server.server.api import Api
from stage_server.server.lobby import Lobby
from stage_server.server.player import marked_page, player_routes
from stage_server.server.studio import exports, library, plays, takes

_PAGES = ("plays", "play", "record", "export")
"""The studio's own pages. `web/js/studio/main.js` draws each."""


class _StopRequest(Frozen):
    """The JSON that a page posts to stop a job."""

    job: str


@asynccontextmanager
async def serving_studio(studio: Studio, port: int | None) -> AsyncIterator[tuple[Address, str]]:
    """Serve the studio on loopback for as long as the block runs. Yields its address, and the token that it needs."""
    api, lobby = Api(), Lobby(studio.library)
    with claim_port(port, LOOPBACK) as socket:
        host = TakeHost([socket], public=False, find_recorded=lobby.feed)
        routes = [
            *player_routes(host, "studio"),
            *lobby.routes(api, gives_token=False),
            *(Route(f"/{name}", _page) for name in _PAGES),
            *_job_routes(studio, api),
            *plays.routes(studio, api),
            *takes.routes(studio, api, host),
            *library.routes(studio, api),
            *exports.routes(studio, api),
        ]
        async with serving(host, routes):
            yield host.address, api.token


def _page(_: Request) -> Response:
    return marked_page("studio.html", "studio")


def _job_routes(studio: Studio, api: Api) -> list[BaseRoute]:
    """The routes that tell of the money and the jobs, and that stop a job."""

    async def status(_: Request) -> dict[str, Any]:
        return studio.status()

    async def stop(wanted: _StopRequest) -> dict[str, Any]:
        job = studio.jobs.get(wanted.job)
        if job.state == "running" and not job.stop.is_requested:
            job.stop.request()
        return studio.status()

    return [api.get("/studio/status", status), api.post("/studio/stop", _StopRequest, stop)]
