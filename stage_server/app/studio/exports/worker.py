"""Make one export, as a process of its own. `process.py` starts it, and reads what it prints.

Its arguments are a log, and the file to write. It reads an `ExportRequest` from the first line of standard input, and
prints a line of JSON for each piece of news. When its input closes, it tidies up and ends, so it cannot outlive the
studio, however that ends.
"""

import gc
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

from stage_server import posix
from stage_server.app.cut_takes import cut_takes
from stage_server.app.export_take import export_take
from stage_server.app.studio.exports.request import ExportRequest
from stage_server.app.studio.wording import for_the_page
from stage_server.errors import TheaterError
from stage_server.export.progress import FramesDrawn
from stage_server.progress import Progress, Remark, Reporter


def _say(kind: str, **fields: object) -> None:
    os.write(sys.stdout.fileno(), f"{json.dumps({'type': kind, **fields})}\n".encode())


def _report(event: Progress) -> None:
    if isinstance(event, Remark):
        _say("remark", level=event.level, text=for_the_page(event.message))
    elif isinstance(event, FramesDrawn):
        if event.done == 1:
            gc.freeze()  # or each collection would go through the libraries again
        _say("frames", done=event.done, total=event.total)


def _interrupt_when_input_closes() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _export(wanted: ExportRequest, log: Path, file: Path) -> None:
    """Cut the take if that is wanted, export it, and print the result."""
    if wanted.needs_cutting:
        pieces = wanted.excerpts(str(log))
        cut = cut_takes(pieces, file.with_suffix(".jsonl"), fit=wanted.seconds("fit"), on_progress=_report)
        log = cut.log
        if cut.dropped:
            Reporter(_report).warn([f"Passages left out to fit the length: {len(cut.dropped)}."])
    result = export_take(log, file, **wanted.options(), on_progress=_report)
    _say("result", seconds=result.end_s - result.start_s, size=result.size)


def main() -> None:
    """Make the export that standard input asks for."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a studio in the background passes it on as ignored
    with suppress(KeyboardInterrupt, BrokenPipeError):
        wanted = ExportRequest.model_validate_json(sys.stdin.buffer.readline())
        threading.Thread(target=_interrupt_when_input_closes, daemon=True).start()
        try:
            _export(wanted, Path(sys.argv[1]), Path(sys.argv[2]))
        except (TheaterError, OSError) as error:
            _say("fault", text=for_the_page(error))
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
    posix.kill_process_group(os.getpid())  # a download that was interrupted leaves processes of its own


if __name__ == "__main__":
    main()
