"""What one address is serving: the take that is running, if any, and the feeds that viewers can ask for."""

import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager

from starlette.datastructures import Headers

from stage_server.live.feed import Feed
from stage_server.live.listener import Address, claim_beside_loopback
from stage_server.live.live_take import LiveTake
from stage_server.rules.status import TakeStatus

FindFeed = Callable[[str | None], Awaitable[Feed | None]]
"""Finds the feed of a recorded take by its id, or of the newest for None."""


class TakeHost:
    """The takes at one address. A batch of takes shares one host, so that one browser tab follows them all."""

    def __init__(self, sockets: list[socket.socket], *, public: bool, find_recorded: FindFeed | None = None) -> None:
        self.sockets = sockets
        self.address = Address.of(sockets[0])
        self.public = public
        """Whether it may face a network, and not only this machine."""
        self.running: LiveTake | None = None
        """The take whose seats can be called, which is the last that was started here."""
        self.feeds: dict[str, Feed] = {}
        """By take id, oldest first."""
        self._find_recorded = find_recorded

    def show(self, feed: Feed) -> None:
        """Let viewers watch this feed, and make it the one that they get if they name no take."""
        self.feeds[feed.take_id] = feed

    def start(self, live: LiveTake) -> None:
        """Send actors' calls to this take from now on, and show it."""
        self.running = live
        self.show(live.feed)

    def status(self) -> TakeStatus:
        """How the running take stands now. Only call it once a take has been started."""
        assert self.running is not None
        return self.running.performance.status()

    def seat_for(self, headers: Headers) -> tuple[LiveTake, str] | None:
        """The running take and the role that a request's bearer token opens, if it opens one."""
        scheme, _, token = headers.get("authorization", "").partition(" ")
        role = self.running.role_for(token.strip()) if self.running and scheme.lower() == "bearer" else None
        return (self.running, role) if self.running and role else None

    async def feed(self, take_id: str | None) -> Feed | None:
        """The feed of the take with this id, or of the newest if there is no id."""
        shown = self.feeds.get(take_id) if take_id is not None else next(reversed(self.feeds.values()), None)
        return shown or (await self._find_recorded(take_id) if self._find_recorded else None)


@contextmanager
def host_for_takes(port: int | None = 0, address: str | None = None) -> Iterator[TakeHost]:
    """Claim a port on loopback, and on `address` too if one is given, for takes to be played on.

    Port 0 is any that is free, and None prefers the default. Raises InputError if the port or address cannot be had.
    """
    with ExitStack() as stack:
        sockets = [stack.enter_context(each) for each in claim_beside_loopback(port, address)]
        yield TakeHost(sockets, public=address is not None)
