"""List, read and cut the takes in a folder, for the browser's lobby and its editor of cuts (the cutting room)."""

import re
import shlex
import threading
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StringConstraints, ValidationError

from stage_server.analysis.script_match import ScriptMatch
from stage_server.analysis.summaries import SummaryCache
from stage_server.app.read_take import read_take
from stage_server.bundled import SAMPLE
from stage_server.editing.cut import make_cut
from stage_server.editing.notation import cut_command, read_excerpts, read_pieces
from stage_server.editing.sources import Sources
from stage_server.errors import InputError, first_fault
from stage_server.log.describing import describe_act
from stage_server.log.events import Card
from stage_server.log.finding import name_of, takes_in
from stage_server.log.reader import read_log
from stage_server.log.state import Act
from stage_server.log.take import Take
from stage_server.play.art import lost_pictures
from stage_server.play.model import Frozen
from stage_server.progress import OnProgress, Reporter
from stage_server.text import one_line, parse_seconds
from stage_server.timeline.clips import MANNERS
from stage_server.timeline.played import play_through

_SAMPLE_NOTE = "Performed by language models through open seats, and not edited."


class _Part(Frozen):
    """One item in the browser's request for a cut: a piece to include, or a range of events to leave out."""

    take: str | None = None
    text: str
    """The scene or range of events within `take`, or empty for all of it. With no `take`, a piece such as `pause:2`."""


class _CutRequest(Frozen):
    """The JSON that the browser posts to preview or save a cut: its pieces, events to drop, target length and name."""

    pieces: list[_Part] = Field(max_length=500)
    drops: list[_Part] = []
    fit: str = ""
    name: Annotated[str, StringConstraints(pattern=r"^\w[\w .-]{0,63}$")] = "film"
    save: bool = False


class Library:
    """Lists, reads and cuts the takes that `theater replay` serves. It blocks, so call it off the event loop."""

    def __init__(self, logs: Path, featured: Take | None, *, public: bool) -> None:
        """`featured` is a take to show first, if any. `public` means that the library is served to a network.

        A public library shows the featured take alone, if there is one, and never reveals a file's path.
        """
        self._logs, self.featured, self.public = logs, featured, public
        self._summaries = SummaryCache(logs)
        self._summing_up = threading.Lock()

    def paths(self) -> dict[str, Path]:
        """The paths of the logs that can be shown, by take id: the featured take, and then the rest, newest first."""
        own = {self.featured.opening.take: self.featured.path} if self.featured else {}
        if own and self.public:
            return own
        found = [path for path in reversed(takes_in(self._logs)) if not (self.public and path.is_symlink())]
        if not (self.public and found):
            found.append(SAMPLE)
        for path in found:
            if not (self.featured and path.resolve() == self.featured.path.resolve()):
                own.setdefault(path.stem, path)
        return own

    def version(self, name: str) -> object:
        """A value that changes whenever the take's log does. Raises InputError if there is no such take."""
        found = self._path(name).stat()
        return found.st_mtime_ns, found.st_size

    def take(self, name: str) -> Take:
        """Read the take with this id. Raises InputError."""
        return read_log(self._path(name)).renamed(name)

    def listing(self, after: str = "") -> Iterator[dict[str, Any]]:
        """Yield the lobby's entry for each take, newest first, as soon as that take has been read.

        An entry has the take's headline figures and its poster, or else a `fault` that says why it cannot be read.
        If `after` is the id of a take, the entries start with the next.
        """
        paths = self.paths()
        first = list(paths).index(after) + 1 if after in paths else 0
        for name, path in list(paths.items())[first:]:
            try:
                with self._summing_up:  # so that a crowd of visitors has each take read only once
                    summary = self._summaries.summary(path)
            except InputError as error:
                if not self.public:
                    yield {"take": name, "fault": str(error)}
            else:
                note = _SAMPLE_NOTE if path.resolve() == SAMPLE.resolve() else ""
                yield summary.figures | {"take": name, "note": note, "poster": summary.poster}

    def lines(self, name: str) -> list[dict[str, Any]]:
        """A row for each speech, action and title card in a take, for the browser's editor of cuts to list.

        A row's `place` is its event's position in the log.
        """
        take = self.take(name)
        whole, rows = play_through(take), []
        invented = {said.place: said.invented for said in ScriptMatch(take.play, whole).speeches}
        for place, played in enumerate(whole):
            row = {"place": place, "id": played.event.event_id, "scene": played.after.scene}
            if isinstance(act := played.happening, Act):
                speaker = take.play.puppets[act.puppet_id].name
                if act.text:
                    said = {"name": speaker + MANNERS.get(act.tool, ""), "text": act.text, "invented": invented[place]}
                    rows.append(row | said | {"kind": "heckle" if act.tool == "heckle" else "speech"})
                else:
                    rows.append(
                        row | {"kind": "business", "text": one_line(f"{speaker} {describe_act(take.play, act)}")}
                    )
            elif isinstance(act, Card):
                rows.append(row | {"kind": "business", "text": f"Card: {one_line(act.text)}"})
        return rows

    def cut(self, request: bytes) -> tuple[Take, dict[str, Any]]:
        """Make the cut that the browser's JSON request describes, and save it if the request says to.

        Returns the cut as a `Take`, and the JSON reply for the browser. The reply includes a `theater cut` command that
        makes the same cut, since both are made from the same pieces in the same notation.
        """
        try:
            wanted = _CutRequest.model_validate_json(request)
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}.") from error
        pieces, drops = ([self._written(part) for part in parts] for parts in (wanted.pieces, wanted.drops))
        path = self._logs / f"{wanted.name}.jsonl"
        cut = make_cut(
            wanted.name,
            [piece for text in pieces for piece in read_pieces(text)],
            Sources(self._logs),
            [excerpt for text in drops for excerpt in read_excerpts(text)],
            parse_seconds(wanted.fit, "Fit") if wanted.fit else None,
        )
        if wanted.save:
            cut.save(path)
        return cut.take, {
            "command": cut_command(pieces, self._logs, path, drops, wanted.fit),
            "export": shlex.join(["theater", "export", str(path), "-o", f"{wanted.name}.mp4"]),
            "running_time_s": cut.running_time,
            "dropped": [asdict(each) for each in cut.dropped],
            "warnings": cut.take.warnings,
        }

    def _path(self, name: str) -> Path:
        if path := self.paths().get(name):
            return path
        raise InputError(f"There is no take '{name[:80]}' here.")

    def _written(self, part: _Part) -> str:
        """Turn one item of the browser's request into a `theater cut` argument, such as `TAKE@SCENE`.

        Raises InputError for an item that could name a file outside the library.
        """
        if part.take is None:
            if not re.match(r"(card|pause|view):|credits$", part.text):
                raise InputError(f"'{part.text[:60]}' is not a card, a pause, a view or the credits.")
            return part.text
        name = name_of(self._path(part.take), self._logs)
        if not re.fullmatch(r"[\w-]*", part.text):
            raise InputError(f"'{part.text[:60]}' is not a range of events or a scene.")
        return f"{name}@{part.text}" if part.text else name


def open_library(logs: Path, take: str | None, *, public: bool, on_progress: OnProgress | None = None) -> Library:
    """Make the `Library` that serves the takes in `logs`. `public` means that it will be served to a network.

    If `take` names a take, that one is read now and shown first. Raises InputError.
    """
    if take is None:
        return Library(logs, None, public=public)
    featured = read_take(take, logs=logs)
    Reporter(on_progress).warn(featured.warnings + lost_pictures(featured.play.pictures(), featured.path.parent))
    return Library(logs, featured.renamed(featured.path.stem), public=public)
