"""Run Hermes's interpreter as a child process, with an environment chosen for it."""

import asyncio
import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

from stage_server import posix
from stage_server.errors import InputError, TheaterError, unknown
from stage_server.scratch import temporary_folder

OUTPUT_FILE = "output.log"
"""The file in an agent's home that holds what Hermes printed."""

_FIXED_VARIABLES = {
    "HERMES_DISABLE_LAZY_INSTALLS": "1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "HERMES_SESSION_SOURCE": "tool",
}
"""Settings that make Hermes reach for nothing but its model, and keep its conversations out of a person's own list."""
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE")
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy")
_TIMEOUTS = ("HERMES_API_CALL_STALE_TIMEOUT", "HERMES_STREAM_STALE_TIMEOUT", "HERMES_STREAM_READ_TIMEOUT")
_START_SCRIPT = Path(__file__).with_name("driver") / "start.py"


def _environment(home: Path) -> dict[str, str]:
    """The environment variables for a Hermes process in this home, without any key.

    `HOME` is moved too, since Hermes would borrow logins from other programs' dotfiles.
    """
    inherited = {name: os.environ[name] for name in (*_INHERITED, *_PROXIES) if name in os.environ}
    direct = ",".join(
        filter(None, ["127.0.0.1", "localhost", os.environ.get("NO_PROXY") or os.environ.get("no_proxy")])
    )
    return (
        inherited
        | _FIXED_VARIABLES
        | {"HOME": str(home), "HERMES_HOME": str(home), "NO_PROXY": direct, "no_proxy": direct}
    )


def chosen_reply_seconds() -> float | None:
    """The timeout in seconds for a model's reply, if the user has set one of Hermes's timeout variables, or None."""
    chosen = (os.environ.get(name, "").strip() for name in _TIMEOUTS)
    return next((float(text) for text in chosen if re.fullmatch(r"[0-9]+(\.[0-9]*)?", text)), None)


async def start_driver(python: Path, home: Path, credentials: dict[str, str]) -> asyncio.subprocess.Process:
    """Start the driver in an agent's home, with that agent's keys and no others."""
    home = home.resolve()  # as Hermes will write it, so that the driver can keep it out of requests
    empty_folder = home / "cwd"  # an AGENTS.md in the working directory would leak into the prompt
    empty_folder.mkdir(exist_ok=True)
    with (home / OUTPUT_FILE).open("ab") as output:
        return await asyncio.create_subprocess_exec(
            python,
            "-I",
            _START_SCRIPT,
            "main",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            cwd=empty_folder,
            env=_environment(home) | credentials,
            **posix.DETACHED,  # Ctrl-C is for the stage, which ends its actors in good order
            limit=2**24,
        )


def ask_hermes(python: Path, question: dict[str, object]) -> dict[str, Any]:
    """Put a question to Hermes's own code, with no model called. `driver/lookup.py` has the questions and answers.

    Raises TheaterError if Hermes does not run under this interpreter.
    """
    with temporary_folder() as home:
        done = subprocess.run(
            [python, "-I", _START_SCRIPT, "lookup"],
            input=json.dumps(question),
            env=_environment(home),
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise TheaterError(f"Hermes does not run under {python}: {last_line}")
    return dict(json.loads(done.stdout))


def provider_variables(python: Path, provider: str) -> tuple[list[str], str]:
    """The names of the environment variables from which Hermes reads a provider's key, and of the one for its address.

    Raises InputError if Hermes knows no such provider that takes a key.
    """
    answer = ask_hermes(python, {"describe": provider})
    if not answer["keys"]:
        raise InputError(f"Among the providers that take a key, {unknown('provider', provider, answer['known'])}")
    return answer["keys"], answer["url"]
