"""Send a take to its viewers. Each reads the one reel at its own pace, so a slow one delays nobody."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.websockets import WebSocket, WebSocketDisconnect

from stage_server.server.bell import Bell
from stage_server.stage.events import Event
from stage_server.stage.log import Take
from stage_server.stage.reel import Reel
from stage_server.stage.timeline import Entry

COMPLETE = 1000
"""The close code that says that the take has no more events."""


class Feed:
    def __init__(self, reel: Reel, log: Path) -> None:
        self.reel = reel
        self.log = log
        """The take's own art and its actors' transcripts are kept beside it."""
        self._complete = False
        self._bell = Bell()

    @classmethod
    def recorded(cls, take: Take) -> "Feed":
        feed = cls(Reel(take.opening, take.play), take.path)
        for event in take.events:
            feed.add(event)
        feed.finish()
        return feed

    def add(self, event: Event) -> Entry:
        entry = self.reel.add(event)
        self._bell.ring()
        return entry

    def finish(self) -> None:
        self._complete = True
        self._bell.ring()

    async def play_to(self, viewer: WebSocket, position: int) -> None:
        sending = asyncio.create_task(self._send(viewer, position))
        try:
            while (await viewer.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()

    async def _send(self, viewer: WebSocket, position: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the second is a send that races the viewer's leaving
            while position < len(self.reel.messages) or not self._complete:
                if position < len(self.reel.messages):
                    await viewer.send_text(self.reel.messages[position])
                    position += 1
                else:
                    await self._bell.wait()
            await viewer.close(COMPLETE)
