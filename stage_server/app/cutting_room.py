"""Preview, save and open cuts for the browser's editor of cuts (the cutting room)."""

import re
import threading
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from pydantic import Field

from stage_server.app.cut_documents import CutMaker, open_cut
from stage_server.app.cut_listing import list_lines, list_recipe, list_sources
from stage_server.app.library import Library, file_version
from stage_server.durations import parse_seconds
from stage_server.editing.cut import Cut
from stage_server.editing.cut_file import EARLIER_CUTS, CutFile, cut_digest, file_stem, log_bytes, looks_like_a_cut
from stage_server.errors import ConflictError, InputError
from stage_server.files import digest_of
from stage_server.log.finding import WORDS
from stage_server.log.reader import read_log
from stage_server.log.recipe import LineChange, Part, Recipe
from stage_server.pasteable import pasteable_command
from stage_server.play.model import Frozen
from stage_server.text import numbered
from stage_server.timeline.viewer_messages import PREVIEW_PREFIX


class CutRequest(Frozen):
    """The JSON that the browser posts to preview or save a cut: its recipe, with the length as typed, and its name."""

    pieces: list[Part] = Field(max_length=500)
    drops: list[Part] = []
    edits: list[LineChange] = Field(default=[], max_length=500)
    fit: str = ""
    name: str = "film"
    save: bool = False
    replaces: list[str] = []
    """The digests of the cuts that saving may replace: the one that this page saved, or one that the user agreed to."""


class NameRequest(Frozen):
    """The JSON that the browser posts to ask what is saved under a name."""

    name: str


class PutBackRequest(NameRequest):
    """The JSON that the browser posts to put an earlier cut back under its name."""

    number: int
    replaces: list[str] = []
    """The digest of the cut that the page shows as saved under the name, if there is one."""


@dataclass(frozen=True)
class Preview:
    """A cut that can be watched without having been saved."""

    cut: Cut
    maker: CutMaker

    @cached_property
    def id(self) -> str:
        """The id by which a page asks for it. Cuts that play the same have the same id, whatever their names."""
        _opening, _, events = log_bytes(self.cut.take).partition(b"\n")
        return PREVIEW_PREFIX + digest_of(self.cut.take.play.model_dump_json().encode() + events)

    def listing(self) -> dict[str, Any]:
        """Its lines, and the events that they are copies of."""
        return {"lines": list_lines(self.cut.take), "sources": list_sources(self.cut.take, self.cut, self.maker)}


class CuttingRoom:
    """Makes cuts from a library's takes, and saves them among those. It blocks, so call it off the event loop."""

    def __init__(self, library: Library) -> None:
        self._library, self._logs = library, library.logs
        self._saving = threading.Lock()

    def digest(self, name: str) -> str | None:
        """A hash of the log of the cut with this id, which changes when it is saved again. None if it is a take."""
        return CutFile(self._library.path(name)).digest()

    def version(self, name: str) -> object:
        """A value that changes whenever `open` may answer differently. For a cut, that is when any log changes."""
        if not looks_like_a_cut(self._library.path(name)):
            return self._library.version(name)
        logs = self._library.paths().values()
        return {path: file_version(path) for path in {*logs, *(log.parent / EARLIER_CUTS for log in logs)}}

    def open(self, name: str) -> dict[str, Any]:
        """List the lines of the take with this id. A cut also has their `sources`, and its pieces as a `document`."""
        take = read_log(self._library.path(name))
        if take.opening.cut_from is None:
            return {"lines": list_lines(take)}
        maker = CutMaker(self._library)
        opened = open_cut(take, maker)
        return {
            "lines": list_lines(take),
            "sources": list_sources(take, opened.remade, maker),
            "document": list_recipe(opened.recipe, maker) | {"name": take.path.stem},
            "digest": cut_digest(take),
            "preview": Preview(opened.remade, maker).id,
            "has_its_takes": opened.has_its_takes,
        }

    def cut(self, wanted: CutRequest) -> tuple[Preview, dict[str, Any]]:
        """Make the cut that the browser's request describes, and save it if the request says to.

        Returns the cut, and the JSON reply for the browser, with a `theater cut` command that makes the same file.
        Raises ConflictError if saving would replace a cut that the request does not allow, and otherwise InputError.
        """
        fit = parse_seconds(wanted.fit, "“Fit to”") if wanted.fit else None
        recipe = Recipe(pieces=wanted.pieces, drops=wanted.drops, edits=wanted.edits, fit=fit)
        file, maker = self._file(wanted.name), CutMaker(self._library)
        preview = Preview(cut := maker.make(recipe, file.path), maker)
        dropped = [asdict(each) | {"source": maker.source(each.take).reference} for each in cut.dropped]
        if wanted.save:
            with self._saving:
                # The file may be one of the cut's sources, since what it held is kept as an earlier cut.
                file.write(cut.take, wanted.replaces)
        return preview, {
            "command": "" if cut.is_made_from(file.path) else pasteable_command(maker.arguments(recipe, file.path)),
            "export": pasteable_command(["export", str(file.path), "-o", f"{file.path.stem}.mp4"]),
            "digest": cut_digest(cut.take),
            "preview": preview.id,
            "running_time_s": cut.running_time,
            "dropped": dropped,
            "warnings": cut.take.warnings,
        }

    def saved(self, wanted: NameRequest) -> dict[str, Any]:
        """Say what is saved under the name in the browser's JSON request.

        The reply has the `name` as its file has it, that cut's `digest` and its id as `take`, which are None if there
        is no cut, the `earlier` cuts that it has replaced, newest first, and a similar name that is `free`. A `note`
        warns of a name like `latest`.
        """
        file = self._file(wanted.name)
        name = file.path.stem
        stem = re.sub(r"-[0-9]+$", "", name).encode()[:150].decode(errors="ignore")
        ids = {path.resolve(): take for take, path in self._library.paths().items()}
        return {
            "name": name,
            "digest": file.digest(),
            "take": ids.get(file.path.resolve()),
            "earlier": [
                {"number": number, "path": str(path), "saved_at": path.stat().st_mtime}
                for number, path in reversed(file.earlier().items())
            ],
            "free": next(free for free in numbered(stem) if not self._file(free).path.exists()),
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
        return CutFile(self._logs / f"{file_stem(name)}.jsonl")
