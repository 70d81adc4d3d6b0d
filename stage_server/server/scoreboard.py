"""Serve a contest's live scoreboard, and take its viewers' votes."""

import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from stage_server.app.run_contest import OpenContest
from stage_server.bundled import WEB
from stage_server.live.guards import bears
from stage_server.live.host import TakeHost
from stage_server.live.routes import serving
from stage_server.server.player import player_routes
from stage_server.server.responses import json_response, page_response

_WRONG_TOKEN = "Open the link that the contest printed when it last started, since each start has a new one."


@asynccontextmanager
async def serving_scoreboard(contest: OpenContest, host: TakeHost, address: str | None) -> AsyncIterator[str]:
    """Serve the scoreboard and the contest's takes for as long as the block runs. Yields the scoreboard's link.

    A vote needs a token. On loopback, any page that asks is given the token. When the server faces a network at
    `address`, the token is only in the link.
    """
    token = secrets.token_urlsafe(12)

    async def page(_: Request) -> Response:
        return page_response((WEB / "report.html").read_text("utf-8"))

    async def state(request: Request) -> Response:
        voter = request.query_params.get("voter", "")
        return json_response(contest.scoreboard(voter) | {"token": None if host.public else token})

    async def vote(request: Request) -> Response:
        voter, company = (request.query_params.get(name, "") for name in ("voter", "company"))
        if not bears(request.headers, token):
            return json_response({"fault": _WRONG_TOKEN}, 401)
        if not (re.fullmatch(r"[\w-]{8,64}", voter) and contest.vote(voter, company)):
            return json_response({"fault": "This contest cannot take it."}, 400)
        return await state(request)

    routes = [
        Route("/scoreboard", page),
        Route("/scoreboard/state", state),
        Route("/scoreboard/vote", vote, methods=["POST"]),
    ]
    async with serving(host, [*player_routes(host), *routes]):
        yield host.address.link("scoreboard", token, address) if host.public else f"{host.address.url}scoreboard"
