"""Run a take: connect `Performance`, which does no I/O, to the log file, the clock and the actors' tool calls."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic
from typing import Any, TypeVar

from stage_server.errors import TheaterError
from stage_server.live.change_signal import ChangeSignal
from stage_server.live.feed import Feed
from stage_server.log.events import Cause, Event, Happening, Notice, Open, Seat, Settings
from stage_server.log.fold import FoldedEvent
from stage_server.log.verbs import Refusal
from stage_server.log.writer import LogWriter
from stage_server.play.model import Play
from stage_server.rules.performance import Call, Performance
from stage_server.rules.retake import Retake
from stage_server.timeline.viewer_messages import ViewerMessages

T = TypeVar("T")
_WRITE_TRIES = 5
_SECONDS_BETWEEN_TRIES = 0.2


async def _do_nothing() -> None:
    pass


async def _with_retries(write: Callable[[], Awaitable[None]]) -> None:
    """Try a write several times before raising its OSError. A take cannot be repeated, and a full disk may recover."""
    for _ in range(_WRITE_TRIES - 1):
        with suppress(OSError):
            return await write()
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    return await write()


class LiveTake:
    """Writes a take's log as it is played. Each event is on the disk before anyone is told of it."""

    def __init__(self, play: Play, settings: Settings, writer: LogWriter, retake: Retake | None = None) -> None:
        self.performance = Performance(play, settings, monotonic(), retake)
        self.log = writer.path
        self.take_id = writer.path.stem
        self.briefs: dict[str, str] = {}
        """By role, what a guest is told before it starts: its soul, the rules and the script."""
        self.tokens: dict[str, str] = {}
        """By role, the bearer token that lets an actor call tools. A seat that changes hands gets a new token."""
        self._opening = Open(take=self.take_id, settings=settings, play=play)
        self.feed = Feed(ViewerMessages(self._opening, play), writer.path)
        self._writer = writer
        self._write_lock = asyncio.Lock()
        self._write_error: OSError | None = None
        self._writes_under_way: set[asyncio.Task[Any]] = set()
        self.changed = ChangeSignal()
        """Signalled after anything that may change what the rules would say. It also makes `run` ask them again."""
        self._listeners: list[Callable[[FoldedEvent], None]] = []
        self._seconds_on_screen = 0.0

    async def open(self, seats: list[Seat]) -> None:
        """Write the start of the log: the play, the seats and the first scene. Raises OSError."""
        for events in self.performance.opening(self._opening, seats, datetime.now(UTC)):
            await self._write_events(events)

    async def discard(self) -> None:
        """Delete the log of a take that could not be started, so that it is never mistaken for one that was played."""
        await self._close()
        self.log.unlink(missing_ok=True)

    async def run(self, before_curtain: Callable[[], Awaitable[None]] = _do_nothing) -> Cause:
        """Write cues as they fall due until the take ends, then write the final curtain, and return why it ended.

        `before_curtain` runs once no more acts are accepted, so that the actors' last costs are logged before the
        curtain. Raises TheaterError if the log can no longer be written.
        """
        performance = self.performance
        try:
            while not performance.ending:
                now = monotonic()
                if performance.has_work(now):
                    await _with_retries(self._write_what_is_due)
                else:
                    await self.changed.wait(performance.next_deadline(now) - now)
            await before_curtain()
            await self.record(performance.final_curtain())
            if self._write_error:
                raise self._write_error
        except OSError as error:
            raise TheaterError(
                f"{self.log} can no longer be written: {error.strerror}. The take is kept up to there."
            ) from error
        finally:
            await self._close()
        return performance.ending

    async def call(self, role: str, tool: str, given: Mapping[str, object]) -> str:
        """Log what one tool call does, and return the answer. A malformed call is answered `Not done:` and why.

        An `observe` waits here until there is something to tell the actor, or it times out.
        """
        performance = self.performance
        call = performance.receive(role, tool, given, monotonic())
        try:
            if call.is_act:
                await self._exclusively(self._write_act(call))
                performance.complete(call, monotonic())
            self.changed.notify()
            if call.observation:
                with suppress(OSError):  # `run` tries again
                    await self._write_what_is_due()
            while True:
                now = monotonic()
                if answer := performance.answer(call, now):
                    return answer
                await self.changed.wait(performance.deadline(call, now) - now)
        finally:
            if call.observation:
                performance.hang_up(call)
                self.changed.notify()

    async def record(self, *notices: Notice) -> None:
        """Log events that come from outside the rules, such as a seat's change of actor or what it has spent.

        A failed write is never ignored. If trying again does not help, the take ends, and `run` raises the reason.
        """
        try:
            await _with_retries(lambda: self._exclusively(self._write(notices)))
        except OSError as error:
            self._write_error = error
            self.stop("interrupted")

    def stop(self, cause: Cause) -> None:
        """Have `run` end the take for this cause, unless the take is already ending for another cause."""
        self.performance.stop(cause)
        self.changed.notify()

    def lose_patience(self) -> None:
        """Make the present beat overdue at once, as if its actors had used up the time allowed to answer their cue."""
        self.performance.lose_patience()
        self.changed.notify()

    def subscribe(self, listener: Callable[[FoldedEvent], None]) -> None:
        """Have a listener told of every later event, once it is written. The listener must not raise."""
        self._listeners.append(listener)

    def guests_tokens(self) -> dict[str, str]:
        """By role, the tokens of the seats that guests have now."""
        return {role: token for role, token in self.tokens.items() if self.performance.player(role) == "guest"}

    async def _close(self) -> None:
        """Mark the take as over, release the waiting callers, finish the viewers' feed and close the log."""
        self.performance.abandon()
        self.changed.notify()
        self.feed.finish()
        async with self._write_lock:
            await self._writer.close()

    async def _write_act(self, call: Call) -> None:
        try:
            await self._write(self.performance.effects(call))
        except OSError as error:
            call.refusal = Refusal(f"the stage could not write its log ({error.strerror}). Try again.")
        self.changed.notify()  # the act may have ended the take, and its caller may have hung up

    async def _write_what_is_due(self) -> None:
        async def write_all() -> None:
            while notices := self.performance.due(monotonic()):
                await self._write(notices)
            if self.performance.ending:
                self.changed.notify()

        if self.performance.has_work(monotonic()):
            await self._exclusively(write_all())

    async def _exclusively(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` while holding the log's write lock, and let it finish even if the caller is cancelled."""

        async def locked() -> T:
            async with self._write_lock:
                return await work

        task = asyncio.create_task(locked())
        self._writes_under_way.add(task)
        task.add_done_callback(self._writes_under_way.discard)
        return await asyncio.shield(task)

    async def _write(self, happenings: Sequence[Happening]) -> None:
        await self._write_events(self.performance.stamp(happenings, datetime.now(UTC)))

    async def _write_events(self, events: list[Event]) -> None:
        """Put events on the disk, and only then apply them and tell the viewers and the listeners."""
        if not events:
            return
        await self._writer.append(events)
        written = [self.performance.apply(event, monotonic()) for event in events]
        for folded in written:
            self._show(folded)
            if isinstance(folded.happening, Seat):
                self.tokens[folded.happening.role] = secrets.token_urlsafe(24)
            for listener in self._listeners:
                listener(folded)
        self.changed.notify()

    def _show(self, folded: FoldedEvent) -> None:
        """Send an event to the viewers, and tell the rules how many seconds it adds to the take's time on screen."""
        before = self._seconds_on_screen
        self._seconds_on_screen = self.feed.add(folded).end
        if folded.event.origin is None:  # what a retake has kept is not watched again
            self.performance.lengthen(self._seconds_on_screen - before, monotonic())
