"""Run a command that holds no port inside the test's own process, which saves a second each time."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from stage_server.cli.main import main


@dataclass
class Ran:
    output: str
    words: str

    @property
    def records(self):
        return [json.loads(line) for line in self.output.splitlines()]


def run(*arguments, status=0):
    output, words = io.StringIO(), io.StringIO()
    argv = patch("sys.argv", ["theater", *map(str, arguments)])
    with argv, redirect_stdout(output), redirect_stderr(words), pytest.raises(SystemExit) as ending:
        main()
    assert (ending.value.code or 0) == status, words.getvalue()
    return Ran(output.getvalue(), words.getvalue())
