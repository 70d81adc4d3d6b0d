"""List a take's lines, and preview and save cuts, for the browser's editor of cuts (the cutting room)."""

import re
import shlex
import threading
from dataclasses import asdict
from itertools import count
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from stage_server.analysis.script_match import ScriptMatch
from stage_server.app.library import Library
from stage_server.editing.cut import make_cut
from stage_server.editing.cut_file import CutFile, digest_of, log_bytes
from stage_server.editing.notation import cut_command, read_excerpts, read_pieces
from stage_server.editing.sources import Sources
from stage_server.errors import ConflictError, InputError
from stage_server.log.describing import describe_act
from stage_server.log.events import Card
from stage_server.log.finding import WORDS, id_of, name_of
from stage_server.log.reader import read_log
from stage_server.log.state import Act
from stage_server.log.take import Take
from stage_server.play.model import Frozen
from stage_server.text import one_line, parse_seconds
from stage_server.timeline.clips import MANNERS
from stage_server.timeline.played import play_through

_Name = Annotated[str, StringConstraints(pattern=r"^\w[\w .-]{0,63}$")]


class _Part(Frozen):
    """One item in the browser's request for a cut: a piece to include, or a range of events to leave out."""

    take: str | None = None
    text: str
    """The scene or range of events within `take`, or empty for all of it. With no `take`, a piece such as `pause:2`."""
    digest: str | None = None
    """If `take` is a cut, its digest when this was chosen. Once it is saved again, its ids mean other lines."""


class CutRequest(Frozen):
    """The JSON that the browser posts to preview or save a cut: its pieces, events to drop, target length and name."""

    pieces: list[_Part] = Field(max_length=500)
    drops: list[_Part] = []
    fit: str = ""
    name: _Name = "film"
    save: bool = False
    replaces: list[str] = []
    """The digests of the cuts that saving may replace: the one that this page saved, or one that the user agreed to."""


class NameRequest(Frozen):
    """The JSON that the browser posts to ask what is saved under a name."""

    name: _Name


class PutBackRequest(NameRequest):
    """The JSON that the browser posts to put an earlier cut back under its name."""

    number: int
    replaces: list[str] = []
    """The digest of the cut that the page shows as saved under the name, if there is one."""


class CuttingRoom:
    """Makes cuts from a library's takes, and saves them among those. It blocks, so call it off the event loop."""

    def __init__(self, library: Library) -> None:
        self._library, self._logs = library, library.logs
        self._saving = threading.Lock()

    def lines(self, name: str) -> list[dict[str, Any]]:
        """A row for each speech, action and title card in a take, for the browser's editor of cuts to list.

        A row's `place` is its event's position in the log.
        """
        take = self._library.take(name)
        whole, rows = play_through(take), []
        invented = {said.place: said.invented for said in ScriptMatch(take.play, whole).speeches}
        for place, played in enumerate(whole):
            row = {"place": place, "id": played.event.event_id, "scene": played.after.scene}
            if isinstance(act := played.happening, Act):
                speaker = "The court" if act.is_reaction else take.play.puppets[act.puppet_id].name
                if act.text:
                    said = {
                        "name": speaker + MANNERS.get(act.where or act.tool, ""),
                        "text": act.text,
                        "invented": invented[place],
                    }
                    rows.append(row | said | {"kind": "heckle" if act.tool == "heckle" else "speech"})
                else:
                    rows.append(
                        row | {"kind": "business", "text": one_line(f"{speaker} {describe_act(take.play, act)}")}
                    )
            elif isinstance(act, Card):
                rows.append(row | {"kind": "business", "text": f"Card: {one_line(act.text)}"})
        return rows

    def digest(self, name: str) -> str | None:
        """A hash of the log of the cut with this id, which changes when it is saved again. None if it is a take."""
        return CutFile(self._library.path(name)).digest()

    def cut(self, wanted: CutRequest) -> tuple[Take, dict[str, Any]]:
        """Make the cut that the browser's JSON request describes, and save it if the request says to.

        Returns the cut as a `Take`, and the JSON reply for the browser. The reply includes a `theater cut` command that
        makes the same cut, since both are made from the same pieces in the same notation. Raises ConflictError if
        saving would replace a cut that the request does not allow, and InputError for any other fault.
        """
        self._check_unchanged(wanted.pieces + wanted.drops)
        pieces, drops = ([self._written(part) for part in parts] for parts in (wanted.pieces, wanted.drops))
        path = self._file(wanted.name).path
        cut = make_cut(
            id_of(path),
            [piece for text in pieces for piece in read_pieces(text)],
            Sources(self._logs),
            [excerpt for text in drops for excerpt in read_excerpts(text)],
            parse_seconds(wanted.fit, "Fit") if wanted.fit else None,
        )
        if wanted.save:
            with self._saving:
                cut.save(path, wanted.replaces)
        return cut.take, {
            "command": cut_command(pieces, self._logs, path, drops, wanted.fit),
            "export": shlex.join(["theater", "export", str(path), "-o", f"{wanted.name}.mp4"]),
            "digest": digest_of(log_bytes(cut.take)),
            "running_time_s": cut.running_time,
            "dropped": [asdict(each) for each in cut.dropped],
            "warnings": cut.take.warnings,
        }

    def saved(self, wanted: NameRequest) -> dict[str, Any]:
        """Say what is saved under the name in the browser's JSON request.

        The reply has that cut's `digest` and its id as `take`, which are None if there is no cut, the `earlier` cuts
        that it has replaced, newest first, and a similar name that is `free`. A `note` warns of a name like `latest`.
        """
        name = wanted.name
        file = self._file(name)
        stem = re.sub(r"-[0-9]+$", "", name)[:58]
        ids = {path.resolve(): take for take, path in self._library.paths().items()}
        return {
            "digest": file.digest(),
            "take": ids.get(file.path.resolve()),
            "earlier": [
                {"number": number, "path": str(path), "saved_at": path.stat().st_mtime}
                for number, path in reversed(file.earlier().items())
            ],
            "free": next(free for free in (f"{stem}-{n}" for n in count(2)) if not self._file(free).path.exists()),
            "note": f"“{name}” still means {WORDS[name]}, so this cut goes by {name}.jsonl." if name in WORDS else "",
        }

    def put_back(self, wanted: PutBackRequest) -> dict[str, Any]:
        """Put back the earlier cut that the browser's JSON request names. The cut that it replaces is kept in turn.

        Returns the JSON reply for the browser. Raises InputError.
        """
        file = self._file(wanted.name)
        path = file.earlier().get(wanted.number)
        if path is None or not CutFile(path).digest():
            raise InputError(f"That earlier cut of “{wanted.name}” is gone, or cannot be read.")
        try:
            with self._saving:
                kept = file.write(read_log(path), wanted.replaces)
        except ConflictError as error:
            raise InputError(f"“{wanted.name}” has just been saved from elsewhere, so it is left alone.") from error
        return {"replaced": kept is not None}

    def _file(self, name: str) -> CutFile:
        """The file, among the takes, of the cut with this name."""
        return CutFile(self._logs / f"{name}.jsonl")

    def _check_unchanged(self, parts: list[_Part]) -> None:
        """Raise InputError if any of these was chosen from a cut that has been saved again since."""
        for take, digest in {(part.take, part.digest) for part in parts if part.take and part.digest}:
            if self.digest(take) != digest:
                raise InputError(
                    f"“{take}” has been saved again since lines were chosen from it. "
                    "Take out its pieces, and choose them again."
                )

    def _written(self, part: _Part) -> str:
        """Turn one item of the browser's request into a `theater cut` argument, such as `TAKE@SCENE`.

        Raises InputError for an item that could name a file outside the library.
        """
        if part.take is None:
            if not re.match(r"(card|pause|view):|credits$", part.text):
                raise InputError(f"'{part.text[:60]}' is not a card, a pause, a view or the credits.")
            return part.text
        name = name_of(self._library.path(part.take), self._logs)
        if not re.fullmatch(r"[\w-]*", part.text):
            raise InputError(f"'{part.text[:60]}' is not a range of events or a scene.")
        return f"{name}@{part.text}" if part.text else name
