"""Encode a take for the browser: one JSON message for each event, with the event and its clips."""

from dataclasses import dataclass

from pydantic_core import to_json

from stage_server.log.events import Open, PrompterMode
from stage_server.log.fold import FoldedEvent
from stage_server.play.model import Play
from stage_server.timeline.schedule import Entry, Timeline

COMPLETE = 1000
"""The WebSocket close code that says that the take has no more events."""
NO_SUCH_TAKE = 4404
"""The WebSocket close code that says that the take which was asked for is not here."""
PREVIEW_PREFIX = "preview/"
"""The prefix of the id of a cut that is only being previewed, and so has no log."""


@dataclass(frozen=True)
class TakeInfo:
    """What the browser needs before it can show any event: the take's id, the prompter's mode and the play."""

    take: str
    """The take's id."""
    prompter: PrompterMode
    play: Play


class ViewerMessages:
    """The JSON messages that send a take to the browser, one per event so far, each encoded once for all viewers."""

    def __init__(self, opening: Open, play: Play) -> None:
        self.take_id = opening.take
        self.play = play
        self.messages: list[str] = []
        self._info = TakeInfo(opening.take, opening.settings.prompter, play)
        self._timeline = Timeline(play)
        self._event_ids: list[int] = []

    def add(self, folded: FoldedEvent) -> Entry:
        """Schedule the next event, append its message, and return its entry in the timeline.

        The first message also has the `TakeInfo`, under the key `house`, since a log need not hold its play.
        """
        entry = self._timeline.add(folded)
        beside_event: dict[str, object] = {"entry": entry}
        if not self.messages:
            beside_event["house"] = self._info
        self.messages.append(f'{{"event":{folded.event.line()},{to_json(beside_event).decode()[1:]}')
        self._event_ids.append(folded.event.event_id)
        return entry

    def position_after(self, event_id: int) -> int:
        """Find the index of the first message to send to a viewer who has seen this event."""
        return next((index for index, seen in enumerate(self._event_ids) if seen > event_id), len(self._event_ids))
