"""The command in a process that is forked from one with its libraries loaded, which saves over a second each time."""

import gc
import multiprocessing
import os
import sys
import tempfile

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [f"stage_server.cli.{name}" for name in ("main", "parsing", "take_output", "audition_output", "contest_output")]
    + ["stage_server.app.run_council", "stage_server.server.scoreboard"]
)


def _run(arguments, folder, environment, output, words):
    from stage_server.cli.main import main

    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(words, os.O_WRONLY | os.O_APPEND), 2)
    sys.stdout, sys.stderr = os.fdopen(1, "w", closefd=False), os.fdopen(2, "w", buffering=1, closefd=False)
    sys.argv, tempfile.tempdir = ["theater", *arguments], None
    gc.freeze()
    main()


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, folder, environment, words):
        reader, writer = _CONTEXT.Pipe(duplex=False)
        with reader, writer:
            self._process = _CONTEXT.Process(target=_run, args=(arguments, folder, environment, writer, words))
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid, self.kill = self._process.pid, self._process.kill

    def wait(self):
        self._process.join()
        return self._process.exitcode
