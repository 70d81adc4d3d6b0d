"""The routes of the studio's exports."""

import asyncio
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from stage_server.app.studio.exports.queue import ExportQueue
from stage_server.app.studio.exports.request import ExportRequest
from stage_server.app.studio.exports.subject import commands_for, describe_take
from stage_server.app.studio.exports.suggestions import suggest_passages
from stage_server.app.studio.studio import Studio
from stage_server.errors import InputError
from stage_server.play.model import Frozen
from stage_server.server.api import Api

_MEDIA_TYPES = {".mp4": "video/mp4", ".gif": "image/gif", ".png": "image/png"}
_FILE_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
"""A page that was made from a stranger's take must never run in the origin where the token is stored."""


class _DeleteRequest(Frozen):
    """The JSON that a page posts to delete a finished export."""

    id: str


def routes(studio: Studio, api: Api) -> list[BaseRoute]:
    """The routes under `/studio/exports`, and `/exports/ID`, which a link or a video can fetch with no token."""
    queue = ExportQueue(studio)
    shelf = queue.shelf

    async def listing(_: Request) -> dict[str, Any]:
        return {"exports": await asyncio.to_thread(shelf.listing), "folder": str(shelf.folder)}

    async def about(request: Request) -> dict[str, Any]:
        return await asyncio.to_thread(describe_take, studio.library, request.query_params.get("take", ""))

    async def passages(request: Request) -> dict[str, Any]:
        query = request.query_params
        log = await asyncio.to_thread(studio.library.path, query.get("take", ""))
        return {"passages": await asyncio.to_thread(suggest_passages, log, for_loop=query.get("kind") == "loop")}

    async def commands(wanted: ExportRequest) -> dict[str, Any]:
        return {"commands": await asyncio.to_thread(commands_for, studio.library, wanted)}

    async def start(wanted: ExportRequest) -> dict[str, Any]:
        return {"job": (await queue.start(wanted)).id}

    async def delete(wanted: _DeleteRequest) -> dict[str, Any]:
        await asyncio.to_thread(shelf.delete, wanted.id)
        return {}

    def download(request: Request) -> Response:
        """Stream a finished export as an attachment, or the range of it that is asked for."""
        try:
            file = shelf.file(request.path_params["id"])
        except InputError as error:
            return PlainTextResponse(str(error), 404)
        media_type = _MEDIA_TYPES.get(file.suffix, "application/octet-stream")
        return FileResponse(file, headers=_FILE_HEADERS, media_type=media_type, filename=file.name)

    return [
        api.get("/studio/exports", listing),
        api.get("/studio/exports/take", about),
        api.get("/studio/exports/passages", passages),
        api.post("/studio/exports/commands", ExportRequest, commands),
        api.post("/studio/exports/start", ExportRequest, start),
        api.post("/studio/exports/delete", _DeleteRequest, delete),
        Route("/exports/{id}", download),
    ]
