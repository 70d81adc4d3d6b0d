"""Claim a port, and serve a web application on it."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from stage_server.errors import InputError
from stage_server.parallel import run_to_the_end

DEFAULT_PORT = 7595
LOOPBACK = "127.0.0.1"
_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": LOOPBACK, "::": "::1"}


@dataclass(frozen=True)
class Address:
    """Where a server can be reached from this machine."""

    host: str
    port: int

    @classmethod
    def of(cls, listener: socket.socket) -> Self:
        """The address by which this machine reaches a listening socket."""
        host, port = listener.getsockname()[:2]
        return cls(_as_in_a_url(_LOOPBACK_FOR_WILDCARD.get(host, host)), port)

    @property
    def url(self) -> str:
        """The server's root URL, which is the browser page that shows a take."""
        return f"http://{self.host}:{self.port}/"

    @property
    def mcp(self) -> str:
        """The URL of `/mcp`, where actors call their tools."""
        return f"{self.url}mcp"

    def link(self, page: str, token: str, host: str | None) -> str:
        """The URL of a page that needs a token. `host` is the server's network address, or None for a local link.

        For a wildcard `host`, the link has this machine's name. The token follows the `#`, so it is in no request's
        URL.
        """
        if host in _LOOPBACK_FOR_WILDCARD:
            host = socket.gethostname()
        return f"http://{self.host if host is None else _as_in_a_url(host)}:{self.port}/{page}#{token}"

    @property
    def ws(self) -> str:
        """The URL of the WebSocket that streams a take to viewers."""
        return f"ws://{self.host}:{self.port}/ws"


def _as_in_a_url(host: str) -> str:
    """Write a host's name or address for a URL, where an IPv6 address goes in brackets."""
    return f"[{host}]" if ":" in host else host


def claim_port(port: int | None, host: str = LOOPBACK) -> socket.socket:
    """Open a listening socket. If `port` is None, use the default port if that is free, and otherwise any free port.

    Raises InputError if the port or the host cannot be had.
    """
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, DEFAULT_PORT if port is None else port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if not isinstance(error, OSError) or error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(
                f"{host!r} is not an address of this machine. For all of them, use 0.0.0.0.", field="host"
            ) from error
        if port is None:
            return claim_port(0, host)
        reason = "is already in use" if error.errno == errno.EADDRINUSE else "may not be used by this user"
        raise InputError(
            f"Port {port} {reason}.", advice="Choose another with {port:N}, or any free one with {port:0}."
        ) from error
    # Connections inherit this. Without it a reply sent in two pieces waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def claim_beside_loopback(port: int | None, host: str | None) -> list[socket.socket]:
    """Open the sockets to listen on loopback and on `host`. A take's own actors always come by loopback."""
    if host in (None, LOOPBACK, "localhost", "0.0.0.0"):
        return [claim_port(port, "0.0.0.0" if host == "0.0.0.0" else LOOPBACK)]
    near = claim_port(port)
    try:
        return [near, claim_port(near.getsockname()[1], host)]
    except InputError:
        near.close()
        raise


class _Server(uvicorn.Server):
    """A uvicorn server that leaves signals alone."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C belongs to the take, which must write its curtain before the server goes


@asynccontextmanager
async def listening(app: ASGIApp, sockets: list[socket.socket]) -> AsyncIterator[None]:
    """Serve the application on these sockets for as long as the block runs."""
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_per_message_deflate=False,
        timeout_keep_alive=600,  # a model thinks between calls, and a connection closed under one loses its act
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve(sockets))
    try:
        while not server.started and not serving.done():
            await asyncio.sleep(0.005)
        yield
    finally:
        server.should_exit = True
        await run_to_the_end(serving)
