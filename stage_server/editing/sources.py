"""Read the takes that a cut is made from, and find the events that an excerpt means."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path

from stage_server.editing.cut_file import cut_digest, saved_as
from stage_server.editing.pieces import Excerpt
from stage_server.errors import InputError, unknown
from stage_server.log.events import Cue, Curtain, Origin, SceneChange
from stage_server.log.finding import find_take, passed_over
from stage_server.log.reader import read_log
from stage_server.log.recipe import Part
from stage_server.log.take import Take
from stage_server.messages import Hint
from stage_server.text import identifier
from stage_server.timeline.played import PlayedEvent, play_through


@dataclass(frozen=True, eq=False)
class Source:
    """A take that pieces are cut from."""

    name: str
    """The name by which the user asked for the take, such as `latest`, for use in messages."""
    take: Take

    @cached_property
    def played(self) -> list[PlayedEvent]:
        """The take's events, each with what it did to the stage and when it is shown."""
        return play_through(self.take)

    @cached_property
    def reference(self) -> Part:
        """The whole take as a recipe names it: by its id, and by its digest too if it is a cut."""
        is_cut = self.take.opening.cut_from is not None
        return Part(take=saved_as(self.take.path), digest=cut_digest(self.take) if is_cut else None)

    def origin(self, index: int) -> Origin:
        """The take and id that the event at this position had when first played, before any cut copied it."""
        event = self.take.events[index]
        return event.origin or Origin(take=self.take.opening.take or self.take.path.stem, event_id=event.event_id)

    def select(self, excerpt: Excerpt) -> range:
        """The positions in the log of an excerpt's events. Ids would not do, since they may have been edited."""
        if not self.take.events:
            raise InputError(f"{self.name}: this take has no events.")
        first, last = 0, len(self.take.events) - 1
        if excerpt.scene is not None:
            return self._scene(excerpt.scene)
        if excerpt.beats:
            first, last = self._beat(excerpt.beats[0])[0], self._beat(excerpt.beats[1])[-1]
        elif excerpt.events:
            first_id, last_id = excerpt.events
            first = first if first_id is None else self.index(first_id)
            last = last if last_id is None else self.index(last_id)
        if last < first:
            raise InputError(f"{excerpt} runs backwards. Put the earlier one first.")
        return range(first, last + 1)

    def index(self, event_id: int) -> int:
        """The position in the log of the event with this id. Raises InputError unless exactly one has it."""
        ids = [event.event_id for event in self.take.events]
        if ids.count(event_id) > 1:
            raise InputError(
                f"{self.name}@{event_id} is ambiguous: {ids.count(event_id)} events in {self.take.path} have that id. "
                f"Cut the whole take first, which numbers them afresh."
            )
        if event_id not in ids:
            span = f"Its ids run from {min(ids)} to {max(ids)}." if ids else "It has none."
            raise InputError(f"{self.name} has no event {event_id}. {span}", hint=Hint("'theater report' shows them."))
        return ids.index(event_id)

    def _scene(self, name: str) -> range:
        """The positions in the log of a scene's events. Raises InputError unless the take plays it just once."""
        scenes = dict.fromkeys(played.after.scene for played in self.played if played.after.scene)
        scene = name if name in scenes else identifier(name)
        if scene not in scenes:
            raise InputError(
                f"{self.name}: {unknown('scene', name, scenes)} A piece may also be @FIRST-LAST or @beat:N."
            )
        return self._only_run(name, lambda played: played.after.scene == scene)

    def _beat(self, number: int) -> range:
        """The positions of a beat's events, without any change of scene that follows it."""
        if not any(played.beat == number for played in self.played):
            cued = [played.beat for played in self.played if played.beat]
            span = f"Its beats run from {min(cued)} to {max(cued)}." if cued else "Its log has no cues."
            raise InputError(f"{self.name} has no beat {number}. {span}")
        run = self._only_run(f"beat:{number}", lambda played: played.beat == number)
        changes = (index for index in run if isinstance(self.played[index].happening, Curtain | SceneChange))
        cued_at = max((index for index in run if isinstance(self.played[index].happening, Cue)), default=run.start)
        return range(run.start, next((index for index in changes if index > cued_at), run.stop))

    def _only_run(self, selector: str, wanted: Callable[[PlayedEvent], bool]) -> range:
        """The positions of the one unbroken run of events that are `wanted`.

        Raises InputError if there are several runs, as in some cuts. `selector` is the scene or beat, for the message.
        """
        runs = [
            list(run)
            for is_wanted, run in groupby(range(len(self.played)), lambda i: wanted(self.played[i]))
            if is_wanted
        ]
        if len(runs) > 1:
            ids = (f"{self.take.events[run[0]].event_id}-{self.take.events[run[-1]].event_id}" for run in runs)
            raise InputError(
                f"{self.name}@{selector} is ambiguous: it comes {len(runs)} times. Use {' or '.join(ids)}."
            )
        return range(runs[0][0], runs[0][-1] + 1)


class Sources:
    """Reads takes by name, each only once however it is named."""

    def __init__(self, logs: Path, find: Callable[[str, Path], Path] = find_take) -> None:
        self._logs, self._find = logs, find
        self.read: dict[Path, Source] = {}

    def get(self, name: str) -> Source:
        """Find and read the take that a path, an id or a word such as `latest` names, or raise InputError."""
        path = self._find(name, self._logs)
        if path.resolve() not in self.read:
            take = read_log(path)
            take = replace(take, warnings=take.warnings + passed_over(name, self._logs))
            self.read[path.resolve()] = Source(name, take)
        return self.read[path.resolve()]
