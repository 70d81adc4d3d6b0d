"""Export takes for the studio's pages, one at a time, each from a copy that is made when it is asked for."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from stage_server.app.studio.exports.process import run_worker
from stage_server.app.studio.exports.request import ExportRequest
from stage_server.app.studio.exports.shelf import ExportRecord, ExportShelf
from stage_server.app.studio.exports.subject import footage_of, title_of
from stage_server.app.studio.jobs import Job
from stage_server.app.studio.studio import Studio
from stage_server.editing.cut_file import CutFile
from stage_server.errors import ConflictError, InputError
from stage_server.limits import LOG_BYTES, LOOP_SECONDS, WAITING_EXPORTS
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.play.art import copy_pictures
from stage_server.scratch import scratch_folder
from stage_server.text import shorten
from stage_server.text_files import read_bytes


@dataclass(frozen=True)
class _Order:
    """An export that has been accepted, with its own copy of the take."""

    wanted: ExportRequest
    title: str
    log: Path
    """The copy, in a scratch folder that is on the same disk as the finished exports."""
    held: ExitStack
    """Deletes that folder when it is closed."""


class ExportQueue:
    """The studio's queue of exports. It belongs to one event loop."""

    def __init__(self, studio: Studio) -> None:
        self._library, self._jobs = studio.library, studio.jobs
        self.shelf = ExportShelf(studio.options.logs)
        self._turn = asyncio.Lock()
        self._accepting = asyncio.Lock()
        """Held from counting the queue to joining it, so that requests which come together cannot pass its limit."""

    async def start(self, wanted: ExportRequest) -> Job:
        """Queue an export, and return its job.

        Raises ConflictError if the cut has been saved again since the page was drawn, and otherwise InputError.
        """
        async with self._accepting:
            if len(self._jobs.running("export")) >= WAITING_EXPORTS:
                raise InputError(f"{WAITING_EXPORTS} exports are under way already. Wait for one, or cancel one.")
            order = await asyncio.to_thread(self._accept, wanted)
            title = f"Exporting a {wanted.kind} of {shorten(order.title, 60)}"
            job = Job("export", title, f"export?{urlencode({'take': wanted.take})}", step="Waiting for its turn")
            job.details = {"take": wanted.take, "is_waiting": True}
            try:
                return self._jobs.start(job, lambda job: self._export(job, order))
            except InputError:  # the studio is stopping
                await asyncio.to_thread(order.held.close)
                raise

    def _accept(self, wanted: ExportRequest) -> _Order:
        """Copy the take with its pictures, so that it may be saved again or deleted, and check the request by it."""
        source = self._library.take(wanted.take)
        self.shelf.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            log = held.enter_context(scratch_folder(self.shelf.folder)).absolute() / "take.jsonl"
            log.write_bytes(read_bytes(source.path, LOG_BYTES))
            if wanted.digest and (digest := CutFile(log).digest()) != wanted.digest:
                raise ConflictError("This cut has been saved again since the page was opened.", digest or "")
            copy_pictures(source.play.pictures(), source.path.parent, log.parent)
            _check(wanted, read_log(log))
            return _Order(wanted, title_of(self._library, wanted.take, source), log, held.pop_all())

    async def _export(self, job: Job, order: _Order) -> None:
        """Wait for the exports before this one, make it, and put it on the shelf."""
        try:
            if await job.stop.unless_stopped(self._turn.acquire()):
                try:
                    await self._make(job, order)
                finally:
                    self._turn.release()
        finally:
            await asyncio.to_thread(order.held.close)

    async def _make(self, job: Job, order: _Order) -> None:
        wanted = order.wanted
        job.step, job.details["is_waiting"] = "Setting the stage", False
        file = order.log.with_name(wanted.file_name(order.title))
        if job.stop.is_requested or not (result := await run_worker(job, wanted, order.log, file)):
            return
        scratch, logs = str(order.log.parent), str(self._library.logs)
        warnings = list(dict.fromkeys(remark["text"].replace(scratch, logs) for remark in job.remarks))
        record = ExportRecord(take=wanted.take, title=order.title, kind=wanted.kind, warnings=warnings, **result)
        await asyncio.to_thread(self.shelf.add, file, record)
        job.details["export"] = record.id


def _check(wanted: ExportRequest, take: Take) -> None:
    """Raise InputError for a fault in a request, so that it is told at once and not when the export's turn comes."""
    start, end = wanted.seconds("start") or 0, wanted.seconds("end")
    if wanted.seconds("fit") == 0:
        raise InputError("it should be more than 0 seconds.", field="fit")
    named = {event_id for piece in wanted.pieces for event_id in piece} | {wanted.line}
    if named - {None, *(event.event_id for event in take.events)}:
        raise InputError("That line is not in this take. Choose another.")
    footage = footage_of(take).between(start, end)
    if wanted.kind == "loop" and end is not None and footage.length > LOOP_SECONDS:
        raise InputError(f"a loop may last up to {LOOP_SECONDS} seconds. For more, make a film.", field="end")
