"""Send a take to its viewers. Each reads the same list of messages at its own pace, so a slow one delays nobody."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.websockets import WebSocket, WebSocketDisconnect

from stage_server.live.change_signal import ChangeSignal
from stage_server.log.fold import FoldedEvent
from stage_server.log.take import Take
from stage_server.timeline.schedule import Entry
from stage_server.timeline.viewer_messages import COMPLETE, ViewerMessages


class Feed:
    """Holds the messages that show one take to viewers, and sends them over WebSockets. It grows during a live take."""

    def __init__(self, viewer_messages: ViewerMessages, log: Path) -> None:
        self.viewer_messages = viewer_messages
        self.take_id = viewer_messages.take_id
        self.log = log
        """The path of the take's log. The play's own pictures and the actors' transcripts are kept beside it."""
        self.is_complete = False
        self._changed = ChangeSignal()

    @classmethod
    def recorded(cls, take: Take) -> "Feed":
        """Make a finished feed, with the viewers' messages for every event of a recorded take."""
        feed = cls(ViewerMessages(take.opening, take.play), take.path)
        for folded in take.folded:
            feed.add(folded)
        feed.finish()
        return feed

    def add(self, folded: FoldedEvent) -> Entry:
        """Add the next event for every viewer, and return its entry in the timeline."""
        entry = self.viewer_messages.add(folded)
        self._changed.notify()
        return entry

    def finish(self) -> None:
        """Note that there will be no more events, so that each viewer's connection closes when it has them all."""
        self.is_complete = True
        self._changed.notify()

    async def play_to(self, viewer: WebSocket, position: int) -> None:
        """Send a viewer every message from the index `position` on, and new ones as they come, until it disconnects."""
        sending = asyncio.create_task(self._send(viewer, position))
        try:
            while (await viewer.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()

    async def _send(self, viewer: WebSocket, position: int) -> None:
        """Send the messages from the index `position` on, waiting for more, and close the socket once the take ends."""
        with suppress(WebSocketDisconnect, RuntimeError):  # the second is a send that races the viewer's leaving
            while position < len(self.viewer_messages.messages) or not self.is_complete:
                if position < len(self.viewer_messages.messages):
                    await viewer.send_text(self.viewer_messages.messages[position])
                    position += 1
                else:
                    await self._changed.wait()
            await viewer.close(COMPLETE)
