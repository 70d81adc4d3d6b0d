"""Do job after job with one Hermes process, since Hermes takes seconds to load.

Each line of standard input is a JSON object with one key: `job`, `permit` (null to decline a call) or `halt`. When
standard input closes the process exits at once, so it cannot outlive its stage.
"""

import gc
import json
import os
import sys
import threading
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import TextIO

from .channel import Channel, Crashed
from .installed import load_only_allowed_tools
from .job import RunningJob
from .stage_job import StageJob

_CLOSING = ExitStack()
"""What must be closed before the process exits."""


def main() -> None:
    """Do the jobs that the theater's process sends on standard input, until that closes or the driver crashes."""
    gc.set_threshold(50_000)  # a fifth of Hermes's start is otherwise spent looking for garbage among its imports
    reports = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")  # a model may send half an emoji
    os.dup2(2, 1)  # Hermes prints as it works
    jobs = SimpleQueue[RunningJob]()
    threading.Thread(target=_listen, args=[jobs, reports], daemon=True).start()
    try:
        _work(jobs)
    except (Exception, Crashed) as raised:
        error = raised.__cause__ if isinstance(raised, Crashed) and raised.__cause__ else raised
        sys.excepthook(type(error), error, error.__traceback__)
        Channel(reports).report("crashed", text=f"{type(error).__name__}: {error}")
    _exit_now()


def _listen(jobs: SimpleQueue[RunningJob], reports: TextIO) -> None:
    """Read standard input: queue each job, and pass permits and halts to the latest job. Exit when the input closes."""
    for line in sys.stdin:
        message = json.loads(line)
        if "job" in message:
            job_class = StageJob if message["job"]["stage"] else RunningJob
            job = job_class(message["job"], Channel(reports))
            jobs.put(job)
        elif "permit" in message:
            job.channel.answer(message["permit"])
        else:
            job.halt()
    _exit_now()


def _work(jobs: SimpleQueue[RunningJob]) -> None:
    """Load Hermes, hook the job in hand into its model and tool calls, and do each job as it comes."""
    from hermes_cli.plugins import PluginContext, PluginManifest, get_plugin_manager
    from hermes_state import SessionDB

    load_only_allowed_tools()
    sessions = SessionDB()
    _CLOSING.callback(sessions.close)  # or each home keeps 4 MB of write-ahead log
    job = jobs.get()
    plugin = PluginContext(PluginManifest(name="theater"), get_plugin_manager())
    plugin.register_middleware("llm_execution", lambda **facts: job.call_model(**facts))
    plugin.register_middleware("tool_execution", lambda **facts: job.call_tool(**facts))
    plugin.register_hook("post_api_request", lambda **facts: job.after_reply(**facts))
    while True:
        how, text = job.do(sessions)
        job.channel.report(how, text=text)
        job = jobs.get()


def _exit_now() -> None:
    """Exit the process at once, no matter what Hermes's threads are waiting for."""
    with Channel.write_lock:
        with suppress(Exception):
            _CLOSING.close()
        os._exit(0)
