"""The routes of the page on which a person plays a seat. All but the page itself need the seat's bearer token."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from time import monotonic
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, field_validator
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from stage_server.bundled import WEB
from stage_server.errors import InputError
from stage_server.files import digest_of
from stage_server.limits import REQUEST_BYTES
from stage_server.live.host import TakeHost
from stage_server.live.persons_seat import PersonsSeat
from stage_server.log.verbs import OBSERVE, VERBS
from stage_server.rules.persons_turns import PersonsView
from stage_server.server.api import read_body
from stage_server.server.responses import json_response, page_response

_LONGEST_WAIT = 20.0
"""The most seconds for which a request for a seat's view is kept waiting for a change."""


@dataclass(frozen=True)
class SeatReply:
    """The answer to a page that asks how its seat stands."""

    view: PersonsView | None
    """None once the take is over."""
    version: str = ""
    """Changes whenever the view does. A request that names it as `seen` is not answered until then."""
    now: float = 0
    """The time on the clock that the view's deadline is on."""
    has_next_take: bool = False
    """Whether another take of a batch is planned after this one."""
    next_token: str | None = None
    """The token for the same seat in the next take, once that has been opened."""


class _Act(BaseModel):
    """A request to call one of the actors' tools. `beat` is the cue that a line is meant for, if any."""

    do: Literal["act"]
    tool: str
    args: dict[str, str]
    beat: int | None = None

    @field_validator("tool")
    @classmethod
    def _is_an_act(cls, tool: str) -> str:
        if tool not in VERBS or tool == OBSERVE.name:
            raise ValueError("there is no such act")
        return tool


class _EndCue(BaseModel):
    """A request to end the cue in one beat: at once, or after performing the rest of it as the script has it."""

    do: Literal["finish", "as-written"]
    beat: int


class _Typing(BaseModel):
    """Word that the person has just typed, or else that they have emptied the box."""

    do: Literal["typing"]
    is_typing: bool


_Command = _Act | _EndCue | _Typing
_COMMANDS: TypeAdapter[_Command] = TypeAdapter(Annotated[_Command, Field(discriminator="do")])


def seat_routes(host: TakeHost) -> list[Route]:
    """The routes under `/seat`: the page, taking the seat, its view, and the person's commands."""
    handlers = _Handlers(host)
    return [
        Route("/seat", handlers.page_or_claim, methods=["GET", "POST"]),
        Route("/seat/view", handlers.view),
        Route("/seat/do", handlers.command, methods=["POST"]),
    ]


class _Handlers:
    """The request handlers behind `seat_routes`."""

    def __init__(self, host: TakeHost) -> None:
        self._host = host
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By role, a lock that makes commands take turns, so that two devices cannot both play one beat."""

    async def page_or_claim(self, request: Request) -> Response:
        """On GET, send the page. On POST, mark the token's seat as a person's, and send its role and take."""
        if request.method != "POST":
            return page_response((WEB / "seat.html").read_text("utf-8"))
        seat = self._seat(request)
        return json_response({"role": seat.role, "take": seat.live.take_id}) if seat else _no_such_seat()

    async def view(self, request: Request) -> Response:
        """Send a `SeatReply`, as soon as its version is not the query's `seen`.

        A token from the take before is answered with the token that follows it.
        """
        until = monotonic() + _LONGEST_WAIT
        while seat := self._seat(request):
            if seat.live.performance.is_over:
                return json_response(SeatReply(None, has_next_take=self._host.takes_to_come > 0))
            view = seat.look()
            version = digest_of(repr(view).encode())
            if version != request.query_params.get("seen") or monotonic() >= until:
                return json_response(SeatReply(view, version, monotonic()))
            await seat.wait_for_change(until)
        token = self._host.next_token(request.headers)
        return json_response(SeatReply(None, has_next_take=True, next_token=token)) if token else _no_such_seat()

    async def command(self, request: Request) -> Response:
        """Carry out the command in the body, and send as `refusal` why it was not done, or "" if it was."""
        if (seat := self._seat(request)) is None:
            return _no_such_seat()
        try:
            command = _COMMANDS.validate_json(await read_body(request, REQUEST_BYTES))
        except InputError:
            return PlainTextResponse("This is too long.", 413)
        except ValidationError:
            return PlainTextResponse("The stage does not understand this. Reload the page.", 400)
        async with self._locks[seat.role]:
            seat = self._seat(request)  # it may have changed hands during the waits above
            return json_response({"refusal": await _carry_out(command, seat)}) if seat else _no_such_seat()

    def _seat(self, request: Request) -> PersonsSeat | None:
        """The guest's seat that the request's token opens, if it opens one. That seat is a person's from now on."""
        found = self._host.seat_for(request.headers)
        return PersonsSeat(*found) if found and found[0].performance.player(found[1]) == "guest" else None


async def _carry_out(command: _Command, seat: PersonsSeat) -> str:
    """Do what a person asks, and return why it was refused, or "" if it was not."""
    match command:
        case _Act():
            return await seat.act(command.tool, command.args, command.beat)
        case _EndCue():
            return seat.finish(command.beat) if command.do == "finish" else await seat.play_as_written(command.beat)
        case _Typing():
            seat.note_typing(is_typing=command.is_typing)
            return ""


def _no_such_seat() -> Response:
    return PlainTextResponse("This link is for another take, or is not whole.", 401)
