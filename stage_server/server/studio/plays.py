"""The routes of the studio's plays: listing and starting them, and changing or deleting one."""

import asyncio
from collections.abc import Callable
from typing import Any

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from stage_server.app.studio.plays import design, pictures, starting, views
from stage_server.app.studio.plays.bin import PlayBin
from stage_server.app.studio.plays.doubts import settle_doubts
from stage_server.app.studio.plays.files import save_file
from stage_server.app.studio.plays.shelf import PlayShelf, is_bundled
from stage_server.app.studio.plays.things import Thing
from stage_server.app.studio.plays.titles import retitle
from stage_server.app.studio.plays.writing import WritingRequest, can_be_used, playwright, start_writing
from stage_server.app.studio.studio import Studio
from stage_server.defaults import DEFAULT_MINUTES
from stage_server.errors import InputError
from stage_server.files import name_as_text
from stage_server.limits import (
    DOCUMENT_BYTES,
    IDEA_CHARACTERS,
    MAX_MODELS,
    PICTURE_BYTES,
    TEXT_FILE_BYTES,
    TITLE_CHARACTERS,
)
from stage_server.play.look_words import Look
from stage_server.play.model import Frozen, Size
from stage_server.play.picture_files import MEDIA_TYPES
from stage_server.server.api import Api, read_body, read_query
from stage_server.server.player import PICTURE_HEADERS
from stage_server.text import one_line


class _Play(Frozen):
    """A request about one play."""

    name: str


class _Title(_Play):
    title: str = Field(max_length=TITLE_CHARACTERS)
    was: str
    """The title that the page was showing."""


class _PuttingBack(Frozen):
    entry: str


class _File(_Play):
    """A request about a file: one in the play, a picture by its name in the play's view, or one that is uploaded."""

    file: str


class _Save(_File):
    digest: str
    keep_old: bool = False


class _Thing(_Play, Thing):
    """A request about one part, prop or place."""


class _Look(_Thing):
    look: list[Look]
    size: Size | None = None


class _Stock(_Thing):
    stock: str | None


class _Upload(_Thing):
    file: str


class _Import(WritingRequest):
    file: str
    encoding: str = ""
    staged: bool = False
    """Whether a model is to write its souls, looks and business."""


def routes(studio: Studio, api: Api) -> list[BaseRoute]:
    """The routes under `/studio/plays`."""
    shelf, deleted = PlayShelf(studio.options.plays), PlayBin(studio.options.plays, studio.options.logs)
    new, play = _Starting(studio, shelf, deleted), _OnePlay(studio, shelf, deleted)
    return [
        api.get("/studio/plays", new.listing),
        api.post("/studio/plays/write", WritingRequest, new.write),
        api.upload("/studio/plays/import", new.import_script),
        api.post("/studio/plays/copy", _Play, new.copy),
        api.get("/studio/plays/card", lambda request: play.read(request, views.play_card)),
        api.get("/studio/plays/view", lambda request: play.read(request, views.play_view)),
        api.get("/studio/plays/scan", lambda request: play.read(request, views.scanned_souls)),
        api.get("/studio/plays/file", play.file),
        api.get("/studio/plays/picture", play.picture),
        api.upload("/studio/plays/save", play.save),
        api.upload("/studio/plays/use-picture", play.use_picture),
        api.post("/studio/plays/stock", _Stock, lambda it: play.change(it, pictures.choose_stock, it, it.stock)),
        api.post("/studio/plays/look", _Look, lambda it: play.change(it, design.change_look, it, it.look, it.size)),
        api.post("/studio/plays/seat", _Thing, lambda it: play.change(it, design.give_seat, it)),
        api.post("/studio/plays/remove-part", _Thing, lambda it: play.change(it, design.remove_part, it)),
        api.post("/studio/plays/settle", _Play, lambda it: play.change(it, settle_doubts)),
        api.post("/studio/plays/title", _Title, lambda it: play.change(it, retitle, it.title, it.was)),
        api.post("/studio/plays/delete", _Play, play.delete),
        api.post("/studio/plays/put-back", _PuttingBack, play.put_back),
    ]


class _Starting:
    """The handlers for the list of plays, and for each way to start one."""

    def __init__(self, studio: Studio, shelf: PlayShelf, deleted: PlayBin) -> None:
        self._studio, self._shelf, self._bin = studio, shelf, deleted

    async def listing(self, _: Request) -> dict[str, Any]:
        """The plays' names, the deleted ones, the model that would write one, and the limits of the page's form."""

        def look() -> dict[str, Any]:
            plays = [{"name": name, "bundled": is_bundled(path)} for name, path in self._shelf.paths().items()]
            found = {"plays": plays, "deleted": self._bin.listing(), "bin": name_as_text(str(self._bin.folder))}
            try:
                model = playwright(self._studio.options.cast)
                return found | {"model": model.slug, "can_write": can_be_used(model)}
            except InputError:  # the plays can still be opened, and asking for one to be written gives the reason
                return found | {"model": "", "can_write": True}

        limits = {"idea": IDEA_CHARACTERS, "title": TITLE_CHARACTERS, "parts": MAX_MODELS - 1, "bytes": DOCUMENT_BYTES}
        return await asyncio.to_thread(look) | {"limits": limits, "minutes": DEFAULT_MINUTES}

    async def write(self, wanted: WritingRequest) -> dict[str, Any]:
        """Start to have a play written from an idea."""
        return {"job": (await start_writing(self._studio, wanted)).id}

    async def import_script(self, request: Request) -> dict[str, Any]:
        """Make a play of the script that is the body. Answers with its name, a job, or a question of encoding."""
        wanted, data = read_query(request, _Import), await read_body(request, DOCUMENT_BYTES)
        encoding, title = wanted.encoding.strip() or None, one_line(wanted.title)
        imported = await asyncio.to_thread(starting.read_script, data, wanted.file, encoding, title)
        if question := starting.encoding_question(imported):
            return question
        if wanted.staged:
            return {"job": (await start_writing(self._studio, wanted, imported)).id}
        return {"name": await asyncio.to_thread(starting.save_import, self._shelf.folder, imported)}

    async def copy(self, wanted: _Play) -> dict[str, Any]:
        """Make the user a copy of a bundled play."""
        shelf = self._shelf
        return {"name": await asyncio.to_thread(lambda: starting.copy_play(shelf.folder, shelf.path(wanted.name)))}


class _OnePlay:
    """The handlers that read, change and delete one play."""

    def __init__(self, studio: Studio, shelf: PlayShelf, deleted: PlayBin) -> None:
        self._jobs, self._shelf, self._bin = studio.jobs, shelf, deleted
        self._changing = asyncio.Lock()
        """Held from the check of a digest to the write, so that two tabs cannot both pass it."""

    async def _with_folder(self, wanted: _Play, work: Callable[..., Any], *more: object) -> Any:
        """Call `work` off the event loop, with the play's folder as its first argument."""
        return await asyncio.to_thread(lambda: work(self._shelf.path(wanted.name), *more))

    async def read(self, request: Request, describe: Callable[..., object]) -> object:
        """Describe the play that the query names."""
        return await self._with_folder(read_query(request, _Play), describe)

    async def file(self, request: Request) -> object:
        """Send a text file for the editor."""
        wanted = read_query(request, _File)
        return await self._with_folder(wanted, views.file_to_edit, wanted.file)

    async def picture(self, request: Request) -> Response:
        """Send one of the play's own pictures."""
        wanted = read_query(request, _File)
        picture = await self._with_folder(wanted, views.own_picture, wanted.file)
        return Response(picture.data, media_type=MEDIA_TYPES[picture.suffix], headers=PICTURE_HEADERS)

    async def change(self, wanted: _Play, work: Callable[..., object], *more: object) -> dict[str, Any]:
        """Make a change, and answer with its `result` and the play's `view` after it."""
        async with self._changing:
            result = await self._with_folder(wanted, work, *more)
        return {"result": result, "view": await self._with_folder(wanted, views.play_view)}

    async def save(self, request: Request) -> dict[str, Any]:
        """Save the text that is the body."""
        wanted, text = read_query(request, _Save), (await read_body(request, TEXT_FILE_BYTES)).decode(errors="replace")
        return await self.change(
            wanted, lambda folder: save_file(folder, wanted.file, text, wanted.digest, keep_old=wanted.keep_old)
        )

    async def use_picture(self, request: Request) -> dict[str, Any]:
        """Give a part, a prop or a place the picture that is the body."""
        wanted, data = read_query(request, _Upload), await read_body(request, PICTURE_BYTES)
        return await self.change(wanted, pictures.use_picture, wanted, one_line(wanted.file), data)

    async def delete(self, wanted: _Play) -> dict[str, Any]:
        """Move a play into the bin, and answer with its `entry` there."""
        if any(job.details["play"] == wanted.name for job in self._jobs.running("take")):
            raise InputError("A take of this play is being recorded. Wait for it, or stop it.")
        async with self._changing:
            return {"entry": await self._with_folder(wanted, self._bin.add)}

    async def put_back(self, wanted: _PuttingBack) -> dict[str, Any]:
        """Bring a play back from the bin, and answer with its `name`."""
        async with self._changing:
            return {"name": await asyncio.to_thread(self._bin.put_back, wanted.entry)}
