"""A recorded take, held in memory."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from stage_server.log.events import Event, Open
from stage_server.log.fold import FoldedEvent, fold_events
from stage_server.play.model import Play


@dataclass(frozen=True, repr=False)
class Take:
    """A log that has been read: one performance of a play, or a cut made from several."""

    path: Path
    opening: Open
    """The log's first event, which has the take's id and settings."""
    play: Play
    folded: list[FoldedEvent]
    """Each event in order, with what it did to the stage."""
    warnings: list[str]
    """What was wrong with the log, and did not stop it from being read."""

    @cached_property
    def events(self) -> list[Event]:
        """The lines of the log, in order."""
        return [folded.event for folded in self.folded]

    def renamed(self, take_id: str) -> Self:
        """The same take under another id, which is how a page will ask for it."""
        return replace(self, opening=self.opening.model_copy(update={"take": take_id}))

    def with_play(self, play: Play) -> Self:
        """The same events in a play with other pictures. They are folded again, as backdrops are in the state."""
        return self if play == self.play else replace(self, play=play, folded=fold_events(play, self.events))

    def __repr__(self) -> str:
        return f"<Take {self.path}, {len(self.folded)} events>"
