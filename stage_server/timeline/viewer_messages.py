"""A take as the page receives it: one JSON message an event, carrying that event's share of the timeline."""

from pydantic_core import to_json

from stage_server.log.events import Open
from stage_server.log.fold import FoldedEvent
from stage_server.play.model import Play
from stage_server.timeline.schedule import Entry, Timeline


class ViewerMessages:
    def __init__(self, opening: Open, play: Play) -> None:
        self.take = opening.take
        self.play = play
        self.messages: list[str] = []
        self._house = {"take": opening.take, "prompter": opening.settings.prompter, "play": play}
        self._timeline = Timeline(play)
        self._ids: list[int] = []

    def add(self, folded: FoldedEvent) -> Entry:
        """The first message also says what the page must know of the play, since a log need not."""
        event, entry = folded.event, self._timeline.add(folded)
        beside = {"entry": entry} | ({} if self.messages else {"house": self._house})
        self.messages.append(f'{{"event":{event.line()},{to_json(beside).decode()[1:]}')
        self._ids.append(event.event_id)
        return entry

    def position_after(self, event_id: int) -> int:
        """Where a viewer who has seen this event goes on from."""
        return next((index for index, seen in enumerate(self._ids) if seen > event_id), len(self._ids))
