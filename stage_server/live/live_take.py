"""A take that is running: the pure performance, joined to a log, a clock and callers who wait."""

import asyncio
import math
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic
from typing import Any, TypeVar

from stage_server.errors import TheaterError
from stage_server.live.change_signal import ChangeSignal
from stage_server.live.feed import Feed
from stage_server.log.events import Cause, Curtain, Event, Happening, Notice, Open, Seat, Settings
from stage_server.log.fold import Change
from stage_server.log.verbs import OBSERVE, Arguments, Refusal
from stage_server.log.writer import LogWriter
from stage_server.play.model import Play
from stage_server.rules.observing import Observation, curtain_answer
from stage_server.rules.prompter import Prompter
from stage_server.rules.retake import Retake
from stage_server.timeline.viewer_messages import ViewerMessages

T = TypeVar("T")

_RECAST = "Curtain: your seat has gone to another player. Call no more tools."
_WRITE_TRIES = 5


async def _nothing() -> None:
    pass


async def _persistently(write: Callable[[], Awaitable[None]]) -> None:
    """A take cannot be repeated, so a full disk gets a moment to recover."""
    for _ in range(_WRITE_TRIES - 1):
        with suppress(OSError):
            return await write()
        await asyncio.sleep(0.2)
    return await write()


class LiveTake:
    def __init__(self, play: Play, settings: Settings, writer: LogWriter, retake: Retake | None = None) -> None:
        self.performance = Prompter(play, settings, monotonic(), retake)
        self.path = writer.path
        self.changed = ChangeSignal()
        self.watchers: list[Callable[[Change], None]] = []
        """Each is told of every change once it is written. None may raise."""
        self.briefs: dict[str, str] = {}
        """What each role's player should be told before it starts."""
        self.tokens: dict[str, str] = {}
        """Role to token. A seat that changes hands gets a new one."""
        self._opening = Open(take=writer.path.stem, settings=settings, play=play)
        self.feed = Feed(ViewerMessages(self._opening, play), writer.path)
        self._writer = writer
        self._length = 0.0
        self._lock = asyncio.Lock()
        self._ending: Cause | None = None
        self._over = asyncio.Event()
        self._polls: dict[str, Observation] = {}
        self._unfinished: set[asyncio.Task[Any]] = set()

    async def open(self, seats: list[Seat]) -> None:
        await self._commit([self._opening])
        if retake := self.performance.retake:
            await self._write(retake.kept)
        await self._commit(seats)
        await self._commit(self.performance.opening())

    def role_for(self, token: str) -> str | None:
        return next(
            (role for role, own in self.tokens.items() if secrets.compare_digest(own.encode(), token.encode())), None
        )

    @property
    def closing(self) -> bool:
        return bool(self._ending or self.performance.ending(monotonic()))

    def stop(self, cause: Cause) -> None:
        """Bring the final curtain down, unless it is already falling for another cause."""
        self._ending = self._ending or cause
        self.changed.notify()

    def lose_patience(self) -> None:
        """As if the wait for the present beat had run out."""
        self.performance.book.waiting_since = -math.inf
        self.changed.notify()

    async def run(self, before_curtain: Callable[[], Awaitable[None]] = _nothing) -> str:
        """Keep the prompt book until the final curtain, and give its cause.

        `before_curtain` runs once no more acts are taken, so that what the actors last spent is in the log before it.
        """
        try:
            while not self._ending:
                await _persistently(self._settle)
                now = monotonic()
                if not (self._ending or self._unsettled(now)):
                    await self.changed.wait(self.performance.next_deadline(now) - now)
            await before_curtain()
            await self.record(Curtain(state="down", cause=self._ending))
        except OSError as error:
            raise TheaterError(
                f"{self.path} can no longer be written: {error.strerror}. The take is kept up to there."
            ) from error
        finally:
            self.stop("interrupted")
            self._over.set()
            self.feed.finish()
            async with self._lock:
                await self._writer.close()
        return self._ending

    async def record(self, *notices: Notice) -> None:
        """Write notices that come from outside the rules. Raises OSError, if trying again does not help."""

        async def write() -> None:
            if not self._over.is_set():
                await self._commit(notices)

        await _persistently(lambda: self._exclusively(write()))

    async def call(self, role: str, tool: str, given: Mapping[str, object]) -> str:
        """Answer one tool call, however malformed."""
        token, refusal = self.tokens[role], None
        try:
            tool, args = self.performance.read(role, tool, given)
            if tool == OBSERVE.name:
                return await self._observe(role, args)
            answer = await self._exclusively(self._act(role, tool, args, token))
        except Refusal as error:
            refusal = error
        except OSError as error:
            refusal = Refusal(f"the stage could not write its log ({error.strerror}). Try again.")
        if refusal:
            answer = f"Not done: {refusal}"
        if answer is None or (self._ending and answer != "ok"):
            return await self._last_word(role, token)
        chattering = self.performance.called(role, monotonic(), refusal)
        self.changed.notify()
        return f"{answer}\n{await self._observe(role, {}, held=True)}" if chattering else answer

    async def _act(self, role: str, tool: str, args: Arguments, token: str) -> str | None:
        if self._ending or self.tokens[role] != token:
            return None
        await self._commit(self.performance.follow(role, tool, args))
        acts = self.performance.act(role, tool, args)
        if not self.performance.has_room_for(acts):
            self.stop("events")
            return None
        await self._commit(acts, seen=self.performance.seats[role].cursor)
        return "ok"

    async def _observe(self, role: str, args: Arguments, *, held: bool = False) -> str:
        token = self.tokens[role]
        poll = self._polls[role] = Observation(self.performance, role, args, monotonic(), held=held)
        self.changed.notify()
        try:
            with suppress(OSError):  # `run` tries again
                await self._settle()
            while not self._ending and self.tokens[role] == token:
                now = monotonic()
                if self._polls[role] is not poll:  # a client that gave up on this poll has sent another
                    return f"A newer observe has taken this one's place.\nsince={self.performance.seats[role].cursor}"
                if poll.ready(now):
                    return poll.answer(now)
                await self.changed.wait(min(poll.deadline, self.performance.next_deadline(now)) - now)
            return f"{await self._last_word(role, token)}\nsince={self.performance.last_id}"
        finally:
            if self._polls[role] is poll:
                poll.abandon()
                self.changed.notify()

    async def _last_word(self, role: str, token: str) -> str:
        if not self._ending and self.tokens[role] != token:
            return _RECAST
        await self._over.wait()
        return curtain_answer(self._ending or "")

    def _unsettled(self, now: float) -> bool:
        return bool(self.performance.ending(now) or self.performance.due(now))

    async def _settle(self) -> None:
        """Write whatever the rules say is due."""

        async def write() -> None:
            while not self._ending and self._unsettled(now := monotonic()):
                if cause := self.performance.ending(now):
                    self.stop(cause)
                else:
                    await self._commit(self.performance.due(now))

        if self._unsettled(monotonic()):
            await self._exclusively(write())

    async def _exclusively(self, work: Coroutine[Any, Any, T]) -> T:
        """Do work that writes: one piece at a time, and to its end even if the caller hangs up."""

        async def locked() -> T:
            async with self._lock:
                return await work

        task = asyncio.create_task(locked())
        self._unfinished.add(task)
        task.add_done_callback(self._unfinished.discard)
        return await asyncio.shield(task)

    async def _commit(self, happenings: Sequence[Happening], seen: int | None = None) -> None:
        if not happenings or self.performance.cause:
            return
        at = datetime.now(UTC)
        await self._write([Event.of(h, n, at, seen) for n, h in enumerate(happenings, self.performance.last_id + 1)])

    async def _write(self, events: list[Event]) -> None:
        await self._writer.append(events)
        written = [self.performance.apply(event, monotonic()) for event in events]
        for folded in written:
            before, self._length = self._length, self.feed.add(folded).end
            self.performance.lengthen(0 if folded.event.origin else self._length - before, monotonic())
        for change in (change for folded in written for change in folded.changes):
            if isinstance(change.happening, Seat):
                self.tokens[change.happening.role] = secrets.token_urlsafe(24)
            for watcher in self.watchers:
                watcher(change)
        self.changed.notify()
