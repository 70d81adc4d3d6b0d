"""The routes of a contest's live scoreboard. What it shows is the contest's business."""

import re
import secrets
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from stage_server.bundled import WEB
from stage_server.live.guards import bears
from stage_server.server.responses import json_response, page_response


class Scoreboard:
    def __init__(self, state: Callable[[], dict[str, object]], vote: Callable[[str, str], bool]) -> None:
        self.token = secrets.token_urlsafe(12)
        self._state, self._vote = state, vote

    def routes(self, *, public: bool) -> list[Route]:
        async def page(_: Request) -> Response:
            return page_response((WEB / "report.html").read_text("utf-8"))

        async def state(_: Request) -> Response:
            """Facing a network, the token is only in the link that the command prints."""
            return json_response(self._state() | {"token": None if public else self.token})

        async def vote(request: Request) -> Response:
            voter, company = (request.query_params.get(name, "") for name in ("voter", "company"))
            if not bears(request.headers, self.token):
                return json_response({"fault": "To vote, open the link that the contest printed."}, 401)
            if not (re.fullmatch(r"[\w-]{8,64}", voter) and self._vote(voter, company)):
                return json_response({"fault": "That vote cannot be counted."}, 400)
            return await state(request)

        return [
            Route("/scoreboard", page),
            Route("/scoreboard/state", state),
            Route("/scoreboard/vote", vote, methods=["POST"]),
        ]
