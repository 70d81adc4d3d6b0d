"""Serve recorded takes to the browser, to list, play and cut. Nobody can join as an actor here."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from stage_server.app.library import Library
from stage_server.live.feed import Feed
from stage_server.live.host import TakeHost
from stage_server.live.listener import LOOPBACK, Address, claim_port
from stage_server.live.routes import serving
from stage_server.server.api import Api
from stage_server.server.lobby import Lobby
from stage_server.server.player import player_routes


@asynccontextmanager
async def serving_replays(library: Library, port: int | None, address: str | None) -> AsyncIterator[Address]:
    """Serve a library's takes for as long as the block runs: on loopback, or read-only on `address`."""
    lobby = Lobby(library)
    with claim_port(port, LOOPBACK if address is None else address) as socket:
        host = TakeHost([socket], public=library.public, find_recorded=lobby.feed)
        if library.featured:
            host.show(Feed.recorded(library.featured))
        pages = [*player_routes(host, "replay"), *lobby.routes(None if host.public else Api(), gives_token=True)]
        async with serving(host, pages, seats=False):
            yield host.address
