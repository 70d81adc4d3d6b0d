"""What the export page asks for, and what that means as arguments of `export_take` and as a command."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt

from stage_server.durations import parse_seconds
from stage_server.editing.pieces import Excerpt
from stage_server.errors import InputError
from stage_server.export.exporters import EXPORTERS
from stage_server.export.presentation import CameraName
from stage_server.limits import TITLE_CHARACTERS
from stage_server.play.model import Frozen
from stage_server.text import identifier, one_line

ExportKind = Literal["film", "clip", "loop", "thumbnail", "page"]
SUFFIXES: dict[ExportKind, str] = {
    "film": ".mp4",
    "clip": ".mp4",
    "loop": ".gif",
    "thumbnail": ".png",
    "page": ".html",
}
_STEM_BYTES = 100
"""The most of a take's title that goes into a file's name."""


class ExportRequest(Frozen):
    """The JSON that a page posts to export a take. A time is as the user typed it, and empty if there is none."""

    take: str
    digest: str | None = None
    """If the take is a cut, its digest when the page was drawn. Once it is saved again, its ids mean other lines."""
    kind: ExportKind
    pieces: list[tuple[NonNegativeInt, NonNegativeInt]] = Field(default=[], max_length=20)
    """The ids of the first and last events of each piece of a suggested clip. With none, it is the whole take."""
    fit: str = ""
    start: str = ""
    end: str = ""
    line: NonNegativeInt | None = None
    """The id of the event that a thumbnail shows."""
    title: str = Field(default="", max_length=TITLE_CHARACTERS)
    size: tuple[int, int] | None = None
    draft: bool = False
    camera: CameraName = "auto"
    tags: bool = True
    music: bool = True

    @property
    def needs_cutting(self) -> bool:
        """Whether the take must be cut before it is exported."""
        return bool(self.pieces or self.fit.strip())

    def excerpts(self, take: str) -> list[Excerpt]:
        """The pieces to cut from the take of this name."""
        return [Excerpt(take, events=events) for events in self.pieces] or [Excerpt(take)]

    def seconds(self, field: Literal["fit", "start", "end"]) -> float | None:
        """One of the times, or None if it is empty. Raises InputError, naming the field, if it is not a time."""
        text: str = getattr(self, field)
        try:
            return parse_seconds(text, "") if text.strip() else None
        except InputError as error:
            raise InputError(str(error).removeprefix(": "), field=field) from error

    def options(self) -> dict[str, Any]:
        """The keyword arguments for `export_take`, less those that are its defaults or mean nothing for this kind."""
        exporter = EXPORTERS[SUFFIXES[self.kind]]
        chosen = {
            "start": self.seconds("start") or None,
            "end": self.seconds("end"),
            "at": None if self.line is None else f"#{self.line}",
            "size": None if self.size is None else tuple(self.size),
            "draft": self.draft or None,
            "camera": None if self.camera == exporter.default_camera == "auto" else self.camera,
            "tags": None if self.tags else False,
            "title": one_line(self.title) or None,
            "music": None if self.music else "off",
        }
        heeded = ("start", "end", *exporter.options)
        return {name: value for name, value in chosen.items() if value is not None and name in heeded}

    def file_name(self, title: str) -> str:
        """A name for the export of a take with this title, such as `pyramus-and-thisbe-clip-draft.mp4`."""
        stem = identifier(title).encode()[:_STEM_BYTES].decode(errors="ignore").strip("-")
        return "-".join(filter(None, [stem, self.kind, "draft" if self.draft else ""])) + SUFFIXES[self.kind]
