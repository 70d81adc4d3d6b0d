"""Make a cut from pieces, and save it as a new log."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from stage_server.durations import format_duration
from stage_server.editing.cut_file import CutFile
from stage_server.editing.fit import SLACK, Gap, fit, leaving
from stage_server.editing.line_edits import with_edits
from stage_server.editing.pieces import Edit, Excerpt, Piece
from stage_server.editing.recipes import write_recipe
from stage_server.editing.sources import Sources
from stage_server.editing.splice import Splice
from stage_server.editing.stretches import Stretch, find_drops, find_pieces
from stage_server.errors import InputError
from stage_server.log.take import Take
from stage_server.play.art import lost_pictures
from stage_server.text import one_line, shorten
from stage_server.timeline.played import play_through


@dataclass(frozen=True)
class Dropped:
    """A record of a run of speeches and business that was left out to make a cut short enough."""

    take: str
    runs: list[list[int]]
    """The ids of the dropped events in their take, grouped in unbroken runs."""
    seconds: float
    text: str
    """The speaker and opening words of the first dropped speech, or "business" if nothing was said."""

    @property
    def event_ids(self) -> list[int]:
        """The ids of all the dropped events in their take, as one flat list."""
        return [event_id for run in self.runs for event_id in run]

    @property
    def excerpts(self) -> list[Excerpt]:
        """The dropped events as excerpts, one for each run of them, which a user can drop by hand from another cut."""
        return [Excerpt(self.take, events=(run[0], run[-1])) for run in self.runs]


@dataclass(frozen=True)
class Cut:
    """A cut that is held in memory: its events, its source logs, its length in seconds, and what was dropped."""

    take: Take
    """The cut as a take. Until it is saved, its path is that of its first source, where its pictures are."""
    sources: list[Path]
    running_time: float
    dropped: list[Dropped]
    """The runs of speeches and business that were left out to make the cut short enough."""
    came_from: dict[int, tuple[Stretch, int]]
    """For each copied event, by its position in the cut: its excerpt, and its position in the source take."""

    def is_made_from(self, path: Path) -> bool:
        """Whether a file is one of the cut's sources."""
        return path.exists() and any(path.samefile(source) for source in self.sources)

    def save(self, path: Path, replaceable: Collection[str] | None = None) -> Path | None:
        """Write the cut as this file, and return where the cut that it replaced is kept, if it replaced one.

        Raises InputError if the file is one of the cut's sources. `CutFile.write` explains the rest.
        """
        if self.is_made_from(path):
            raise InputError(f"{path}: the cut is made from this. Name another file.")
        return CutFile(path).write(self.take, replaceable)


def make_cut(
    name: str,
    wanted: Sequence[Piece],
    sources: Sources,
    drops: Sequence[Excerpt] = (),
    seconds: float | None = None,
    edits: Sequence[Edit] = (),
) -> Cut:
    """Make a cut in memory: these pieces with the `edits`, less the `drops`, and shortened to `seconds` if given."""
    pieces = with_edits(find_pieces(wanted, sources), edits, sources)
    left_out = find_drops(drops, sources, pieces)
    dropped = [] if seconds is None else fit(pieces, left_out, seconds)
    splice = Splice(name, pieces, left_out | leaving(dropped), write_recipe(wanted, drops, edits, seconds, sources))
    first, *others = dict.fromkeys(piece.source for piece in pieces if isinstance(piece, Stretch))
    warnings = [warning for source in (first, *others) for warning in source.take.warnings]
    warnings += lost_pictures(splice.play.pictures(), first.take.path.parent)
    warnings += [
        f"{other.name} was played from a revised script or in other art. The cut has {first.name}'s."
        for other in others
        if (other.take.play.beats, other.take.play.pictures()) != (splice.play.beats, splice.play.pictures())
    ]
    take = Take(first.take.path, splice.opening, splice.play, splice.folded, warnings)
    running = play_through(take)[-1].entry.end
    if seconds and dropped and running < seconds * (1 - SLACK):
        warnings.append(f"No choice of whole speeches comes nearer to {format_duration(seconds)} than this.")
    return Cut(take, list(sources.read), running, [_listed(gap) for gap in dropped], splice.came_from)


def _listed(gap: Gap) -> Dropped:
    """Describe what was dropped at one place to shorten a cut: its take, event ids, length and first words."""
    source = gap.stretch.source
    speeches = (speech for place in gap.places if (speech := source.played[place].speech))
    opening = next((f"{source.take.play.puppets[each.puppet_id].name}: {each.text}" for each in speeches), "business")
    runs = groupby(enumerate(gap.places), key=lambda at: at[1] - at[0])
    ids = [[source.take.events[place].event_id for _, place in run] for _, run in runs]
    return Dropped(source.name, ids, round(gap.seconds, 3), shorten(one_line(opening), 70))
