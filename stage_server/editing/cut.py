"""Make a cut from pieces, and save it as a new log."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stage_server.editing.fit import SLACK, Exchange, fit, leaving
from stage_server.editing.pieces import Excerpt, Piece
from stage_server.editing.sources import Sources
from stage_server.editing.splice import Splice
from stage_server.editing.stretches import Stretch, find_drops, find_pieces
from stage_server.errors import InputError
from stage_server.files import replacing
from stage_server.limits import LOG_BYTES
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.play.art import copy_pictures, lost_pictures
from stage_server.text import format_duration, one_line, shorten, size_past_limit
from stage_server.timeline.played import play_through


@dataclass(frozen=True)
class Dropped:
    """A record of an exchange (a speech with its action and heckles) that was left out to make a cut short enough."""

    take: str
    runs: list[list[int]]
    """The ids of the dropped events in their take, grouped in runs. A run ends where another exchange comes between."""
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
    """The speeches, each with its action and heckles, that were left out to make the cut short enough."""

    def save(self, path: Path) -> None:
        """Write the cut as this file, with its pictures beside it.

        An earlier cut may be written over. For any other file that exists, this raises InputError.
        """
        if path.exists() and any(path.samefile(source) for source in self.sources):
            raise InputError(f"{path}: the cut is made from this. Name another file.")
        if path.exists() and not _is_cut(path):
            raise InputError(f"{path}: this exists and is not a cut, so it is left alone. Name another file.")
        data = "".join(f"{event.line()}\n" for event in self.take.events).encode()
        if len(data) > LOG_BYTES:
            raise InputError(f"This cut would be {size_past_limit(len(data), LOG_BYTES)}.")
        with replacing(path) as scratch:
            scratch.write_bytes(data)
            copy_pictures(self.take.play.pictures(), self.take.path.parent, path.parent)


def _is_cut(path: Path) -> bool:
    """Whether a file is a cut, or is empty, and so may be written over."""
    try:
        return read_log(path).opening.cut_from is not None or not path.stat().st_size
    except InputError:
        return False


def make_cut(
    name: str, wanted: Sequence[Piece], sources: Sources, drops: Sequence[Excerpt] = (), seconds: float | None = None
) -> Cut:
    """Make a cut in memory, from these pieces less the `drops`, and shortened to `seconds` if that is given."""
    pieces = find_pieces(wanted, sources)
    left_out = find_drops(drops, sources, pieces)
    dropped = [] if seconds is None else fit(pieces, left_out, seconds)
    splice = Splice(name, pieces, left_out | leaving([exchange for exchange, _ in dropped]))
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
        warnings.append(f"No choice of whole exchanges comes nearer to {format_duration(seconds)} than this.")
    return Cut(take, list(sources.read), running, [_listed(*each) for each in dropped])


def _listed(exchange: Exchange, seconds: float) -> Dropped:
    """Describe an exchange that was dropped to shorten a cut: its take, event ids, length and first words."""
    take = exchange.stretch.source.take
    opening = (f"{take.play.puppets[said.act.puppet_id].name}: {said.text}" for said in exchange.speeches)
    ids = [[take.events[place].event_id for place in run] for run in exchange.runs]
    return Dropped(
        exchange.stretch.source.name, ids, round(seconds, 3), shorten(one_line(next(opening, "business")), 70)
    )
