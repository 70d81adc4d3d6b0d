"""Run `worker.py` at low priority, so that the pages and a live take stay quick, and follow its news."""

import asyncio
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from stage_server import posix
from stage_server.app.studio.exports.request import ExportRequest
from stage_server.app.studio.jobs import Job
from stage_server.errors import TheaterError
from stage_server.limits import MB
from stage_server.progress import Reporter
from stage_server.scratch import sweep

_WORKER = "stage_server.app.studio.exports.worker"
_SECONDS_TO_TIDY = 8
"""How long a worker that has been asked to stop has, before it is killed."""
_SECONDS_BEFORE_ESTIMATE = 2
_INHERITED = (
    *("PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_", "TZ", "TMPDIR", "XDG_", "DBUS_", "FONTCONFIG_", "LD_", "DYLD_"),
    *("PYTHON", "UV_", "PLAYWRIGHT_", "IMAGEIO_", "NIX_", "SSL_CERT_", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
)
"""How the names begin of the variables that filming and its downloads need. A key may be in any other."""


def _environment() -> dict[str, str]:
    """The environment variables for a worker, without any key."""
    needed = (name for name in os.environ if name.upper().startswith(_INHERITED))
    return {name: os.environ[name] for name in needed if not name.endswith(("_KEY", "_TOKEN"))}


async def run_worker(job: Job, wanted: ExportRequest, log: Path, file: Path) -> dict[str, Any] | None:
    """Export the take in `log` as `file`, keeping the job's progress up to date.

    Returns the export's `seconds` and `size`, or None if the job was stopped. Raises TheaterError if it fails.
    """
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", _WORKER, log, file),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=_environment(),
        limit=MB,
        **posix.DETACHED,
    )
    assert process.stdin
    assert process.stdout
    following = asyncio.create_task(_follow(job, process.stdout))
    try:
        posix.lower_priority(process.pid)
        process.stdin.write(f"{wanted.model_dump_json()}\n".encode())
        await job.stop.unless_stopped(asyncio.wait([following]))
    finally:
        process.stdin.close()
        await asyncio.wait([following], timeout=_SECONDS_TO_TIDY)
        posix.kill_process_group(process.pid)
        await process.wait()
        await asyncio.to_thread(sweep, Path(tempfile.gettempdir()))
    ending = await following
    if job.stop.is_requested:
        return None
    if ending is None:
        raise TheaterError("The export ended before it was complete. If memory ran out, try a smaller size.")
    if ending.pop("type") == "fault":
        raise TheaterError(ending["text"])
    return ending


async def _follow(job: Job, lines: asyncio.StreamReader) -> dict[str, Any] | None:
    """Put a worker's news into its job until it ends, and return its result or its fault, if it gave either."""
    ending, first_frame_at = None, time.monotonic()
    async for line in lines:
        if not (line.startswith(b"{") and line.endswith(b"}\n")):  # a library's chatter, or a line that a kill tore
            continue
        match news := json.loads(line):
            case {"type": "remark", "level": "info", "text": text}:  # such as of a download
                job.step = text
            case {"type": "remark", "text": text}:
                Reporter(job.note).warn([text])
            case {"type": "frames", "done": 1}:
                first_frame_at = time.monotonic()
            case {"type": "frames", "done": done, "total": total}:
                _show_frames(job, done, total, time.monotonic() - first_frame_at)
            case _:
                ending = news
    return ending


def _show_frames(job: Job, done: int, total: int, seconds: float) -> None:
    """Set a job's share, and its time left, from the frames that were drawn in the `seconds` since the first."""
    if not done:
        return
    job.share = done / total
    job.step = "Drawing the frames" if done < total else "Putting it together"
    is_known = seconds > _SECONDS_BEFORE_ESTIMATE and done < total
    job.details["left_s"] = seconds / (done - 1) * (total - done) if is_known else None
