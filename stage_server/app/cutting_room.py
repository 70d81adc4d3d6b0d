"""List a take's lines, and preview and save cuts, for the browser's editor of cuts (the cutting room)."""

import re
import shlex
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field, StringConstraints, ValidationError

from stage_server.analysis.script_match import ScriptMatch
from stage_server.app.library import Library
from stage_server.editing.cut import make_cut
from stage_server.editing.notation import cut_command, read_excerpts, read_pieces
from stage_server.editing.sources import Sources
from stage_server.errors import InputError, first_fault
from stage_server.log.describing import describe_act
from stage_server.log.events import Card
from stage_server.log.finding import name_of
from stage_server.log.state import Act
from stage_server.log.take import Take
from stage_server.play.model import Frozen
from stage_server.text import one_line, parse_seconds
from stage_server.timeline.clips import MANNERS
from stage_server.timeline.played import play_through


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


class CuttingRoom:
    """Makes cuts from a library's takes, and saves them among those. It blocks, so call it off the event loop."""

    def __init__(self, library: Library) -> None:
        self._library, self._logs = library, library.logs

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
