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
    """A message for each fault in the log that did not stop it from being read, such as a skipped act."""

    @cached_property
    def events(self) -> list[Event]:
        """The lines of the log, in order."""
        return [folded.event for folded in self.folded]

    def renamed(self, take_id: str) -> Self:
        """A copy of the take with another id, which is the id by which a browser page will ask for it."""
        return replace(self, opening=self.opening.model_copy(update={"take": take_id}))

    def with_play(self, play: Play) -> Self:
        """A copy of the take that uses `play`, a version of its own play with other pictures.

        The events are folded again, because the state of the stage names the backdrop's picture.
        """
        return self if play == self.play else replace(self, play=play, folded=fold_events(play, self.events))

    def __repr__(self) -> str:
        return f"<Take {self.path}, {len(self.folded)} events>"
