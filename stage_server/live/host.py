"""Keep what one server offers: the take that is running, if any, and the takes that viewers can ask to watch."""

import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager

from starlette.datastructures import Headers

from stage_server.live.feed import Feed
from stage_server.live.guards import bears
from stage_server.live.listener import Address, claim_beside_loopback
from stage_server.live.live_take import LiveTake
from stage_server.rules.status import TakeStatus

FindFeed = Callable[[str | None], Awaitable[Feed | None]]
"""A function that finds a recorded take's messages for viewers, given its id, or None for the newest take."""


class TakeHost:
    """Holds a server's sockets, the take that is running on it, and each take's feed of messages for viewers.

    A batch of takes shares one host, so that one browser tab follows them all.
    """

    def __init__(self, sockets: list[socket.socket], *, public: bool, find_recorded: FindFeed | None = None) -> None:
        self.sockets = sockets
        self.address = Address.of(sockets[0])
        self.public = public
        """Whether the server may be reached from a network, and not only from this machine."""
        self.running: LiveTake | None = None
        """The take that actors' tool calls go to, which is the last that was started here. None before `start`."""
        self.feeds: dict[str, Feed] = {}
        """The viewers' messages for each take that has been shown here, by take id, oldest first."""
        self.takes_to_come = 0
        """How many more takes of a batch are planned after the running one."""
        self._find_recorded = find_recorded
        self._earlier_guests: dict[str, str] = {}
        """By role, the tokens that guests held at the end of the take before the running one."""

    def show(self, feed: Feed) -> None:
        """Let viewers watch this feed's take, and make it the take that they get if they name none."""
        self.feeds[feed.take_id] = feed

    def start(self, live: LiveTake) -> None:
        """Send actors' tool calls to this take from now on, and make it the default take for viewers."""
        self._earlier_guests = self.running.guests_tokens() if self.running else {}
        self.running = live
        self.show(live.feed)

    def status(self) -> TakeStatus:
        """A snapshot of the running take's seats and progress. It must not be called before `start`."""
        assert self.running is not None
        return self.running.performance.status()

    def seat_for(self, headers: Headers) -> tuple[LiveTake, str] | None:
        """The running take and the role that a request's bearer token opens, if it opens one."""
        role = self.running and _role_for(headers, self.running.tokens)
        return (self.running, role) if self.running and role else None

    def next_token(self, headers: Headers) -> str | None:
        """The token that opens the same seat in the running take, for a request with a token from the take before it.

        None unless that token was still a guest's when its take ended, and the seat is a guest's again now.
        """
        role = _role_for(headers, self._earlier_guests)
        return self.running.guests_tokens().get(role) if self.running and role else None

    async def feed(self, take_id: str | None) -> Feed | None:
        """The viewers' messages for the take with this id, or for the newest take if the id is None.

        Unless the take is still being played, its log is tried first, since a cut may have been saved again since it
        was shown. Returns None if there is no such take.
        """
        shown = self.feeds.get(take_id) if take_id is not None else next(reversed(self.feeds.values()), None)
        if shown and not shown.is_complete:
            return shown
        return (await self._find_recorded(take_id) if self._find_recorded else None) or shown


def _role_for(headers: Headers, tokens: dict[str, str]) -> str | None:
    """The role whose token a request bears, among `tokens` by role, if any."""
    return next((role for role, token in tokens.items() if bears(headers, token)), None)


@contextmanager
def host_for_takes(port: int | None = 0, address: str | None = None) -> Iterator[TakeHost]:
    """Listen on a port on loopback, and on `address` too if it is given, and yield a `TakeHost` for those sockets.

    Port 0 means any free port, and None means the default port if that is free. Raises InputError if the port or
    address cannot be had.
    """
    with ExitStack() as stack:
        sockets = [stack.enter_context(each) for each in claim_beside_loopback(port, address)]
        yield TakeHost(sockets, public=address is not None)
