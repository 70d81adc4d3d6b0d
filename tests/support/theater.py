"""Run the `theater` command as a user's program would."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.forked import Forked

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "tests" / "golden"
THEATER = Path(sys.executable).with_name("theater")


def environment(**extra):
    """The developer's own keys must never reach a test."""
    kept = {k: v for k, v in os.environ.items() if not k.endswith(("_API_KEY", "_BASE_URL")) and k != "BROWSER"}
    return kept | extra


def events_in(log):
    return [json.loads(line) for line in Path(log).read_text("utf-8").split("\n")[:-1]]


def logged(log, tool):
    return [event["args"] for event in events_in(log) if event["tool"] == tool]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Theater:
    def __init__(self, folder, *args, env=None, command=THEATER):
        """With no `command` it is forked, which is quicker."""
        self.folder = folder
        self._words = folder / f"stderr-{time.monotonic_ns()}.txt"
        if command is None:
            self._words.touch()
            self.process = Forked(list(map(str, args)), folder, environment(**env or {}), self._words)
            return
        with self._words.open("wb") as words:
            self.process = subprocess.Popen(
                [command, *map(str, args)],
                cwd=folder,
                env=environment(**env or {}),
                stdout=subprocess.PIPE,
                stderr=words,
                text=True,
                start_new_session=True,
            )

    @property
    def words(self):
        return self._words.read_text()

    def record(self):
        line = self.process.stdout.readline()
        assert line, self.words
        return json.loads(line)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def finish(self):
        """The exit status. What was left of standard output is in `output`."""
        self.output = self.process.stdout.read()
        status = self.process.wait()
        assert "Traceback" not in self.words, self.words
        return status

    def curtain(self, status=0):
        assert self.finish() == status, self.words
        return json.loads(self.output.splitlines()[-1])

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
