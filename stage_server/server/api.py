"""Make routes that take and give JSON, and that answer only a request with the right token."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from stage_server.app.studio.wording import for_the_page
from stage_server.errors import ConflictError, InputError, TheaterError, first_fault
from stage_server.limits import REQUEST_BYTES
from stage_server.live.guards import bears
from stage_server.server.responses import json_response

Handler = Callable[[Request], Awaitable[object]]
_Body = TypeVar("_Body", bound=BaseModel)


class _TooLargeError(InputError):
    """A request's body is past its limit."""


class Api:
    """Holds a token, and makes routes that need it.

    A route replies with what its handler returns, as JSON unless that is a `Response`. An error's reply has its words
    as `fault`, with the status 401 for a wrong token, 409 for a conflict, 413 for too much, and otherwise 400.
    """

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)

    def get(self, path: str, handler: Handler) -> Route:
        """Make a route for a GET."""
        return self._route(path, "GET", handler)

    def post(self, path: str, kind: type[_Body], handler: Callable[[_Body], Awaitable[object]]) -> Route:
        """Make a route for a POST whose body is JSON of this kind."""

        async def parse(request: Request) -> object:
            with _as_input_error():
                body = kind.model_validate_json(await read_body(request, REQUEST_BYTES))
            return await handler(body)

        return self._route(path, "POST", parse)

    def upload(self, path: str, handler: Handler) -> Route:
        """Make a route for a POST whose handler reads the body itself, with `read_body`."""
        return self._route(path, "POST", handler)

    def _route(self, path: str, method: str, handler: Handler) -> Route:
        async def respond(request: Request) -> Response:
            if not bears(request.headers, self.token):
                return json_response({"fault": "The theater has been started again since this page was opened."}, 401)
            try:
                answer = await handler(request)
            except ConflictError as error:
                return json_response({"fault": for_the_page(error), "taken": error.digest}, 409)
            except (TheaterError, OSError) as error:
                return json_response({"fault": for_the_page(error)}, 413 if isinstance(error, _TooLargeError) else 400)
            except ClientDisconnect:
                return Response(status_code=400)
            return answer if isinstance(answer, Response) else json_response(answer)

        return Route(path, respond, methods=[method])


@contextmanager
def _as_input_error() -> Iterator[None]:
    """Raise InputError if the block finds a request to be of the wrong kind."""
    try:
        yield
    except ValidationError as error:
        raise InputError(f"{first_fault(error)}.") from error


def read_query(request: Request, kind: type[_Body]) -> _Body:
    """Read a request's query. Raises InputError if it is not of this kind."""
    with _as_input_error():
        return kind.model_validate(dict(request.query_params))


async def read_body(request: Request, most: int) -> bytes:
    """Read a request's body. Raises InputError as soon as it is longer than `most` bytes."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise _TooLargeError(f"This is too large to send. The limit is {most / 2**20:.3g} MB.")
    return bytes(body)
