"""Tell the export page about the take that it is to export. All of it blocks."""

from collections.abc import Iterator
from typing import Any

from stage_server.app.library import Library
from stage_server.app.studio.exports.commands import equivalent_commands
from stage_server.app.studio.exports.request import ExportRequest
from stage_server.editing.cut_file import CutFile
from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.limits import TITLE_CHARACTERS
from stage_server.log.take import Take
from stage_server.text import shorten
from stage_server.timeline.clips import WordsClip
from stage_server.timeline.poster import poster_time


def describe_take(library: Library, name: str) -> dict[str, Any]:
    """A take's title and its play's, its length, its speeches, the time of its poster and, for a cut, its digest.

    `title_characters` is the longest that a thumbnail's title may be.
    """
    take = library.take(name)
    footage = footage_of(take)
    return {
        "title": title_of(library, name, take),
        "play": take.play.title,
        "seconds": footage.end,
        "lines": list(_lines(footage)),
        "poster_s": poster_time(footage.entries),
        "digest": CutFile(take.path).digest(),
        "title_characters": TITLE_CHARACTERS,
    }


def commands_for(library: Library, wanted: ExportRequest) -> list[str]:
    """The commands that make the same file as a request does."""
    take = library.take(wanted.take)
    return equivalent_commands(wanted, take.path, library.logs, title_of(library, wanted.take, take))


def title_of(library: Library, name: str, take: Take) -> str:
    """What a take is called: the name that the user gave it, or else a cut's id or its play's title."""
    return library.shown_marks().of(name).name or (take.play.title if take.opening.cut_from is None else name)


def footage_of(take: Take) -> Footage:
    """Lay a take out in time, without looking at its pictures. Raises InputError if it has no events."""
    return Footage.of(take, ArtSet(take.play, {}))


def _lines(footage: Footage) -> Iterator[dict[str, Any]]:
    """Yield each speech's id, when it starts, when a still would show it, and the words that would be in its bubble."""
    for event, entry in zip(footage.take.events, footage.entries, strict=True):
        if pages := [clip for clip in entry.clips if isinstance(clip, WordsClip)]:
            words = " ".join("".join(row) for row in pages[-1].rows)
            text = shorten(f"{pages[-1].name}: {'... ' if len(pages) > 1 else ''}{words}", 80)
            yield {"id": event.event_id, "start_s": entry.t, "t": footage.time_when_whole(pages[-1]), "text": text}
