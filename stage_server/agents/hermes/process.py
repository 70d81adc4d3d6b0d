"""Hermes's interpreter as a child process, with an environment chosen for it."""

import asyncio
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from stage_server.errors import InputError, TheaterError, unknown

OUTPUT = "output.log"
"""What Hermes printed, in its home."""

_FIXED = {"HERMES_DISABLE_LAZY_INSTALLS": "1", "AWS_EC2_METADATA_DISABLED": "true", "HERMES_SESSION_SOURCE": "tool"}
"""Hermes reaches for nothing but its model, and keeps these conversations out of a person's list of their own."""
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE")
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy")
_TIMEOUTS = ("HERMES_API_CALL_STALE_TIMEOUT", "HERMES_STREAM_STALE_TIMEOUT", "HERMES_STREAM_READ_TIMEOUT")
_START = Path(__file__).with_name("driver") / "start.py"


def _environment(home: Path) -> dict[str, str]:
    """`HOME` is moved too: Hermes would borrow logins from other programs' dotfiles."""
    inherited = {name: os.environ[name] for name in (*_INHERITED, *_PROXIES) if name in os.environ}
    direct = ",".join(
        filter(None, ["127.0.0.1", "localhost", os.environ.get("NO_PROXY") or os.environ.get("no_proxy")])
    )
    return inherited | _FIXED | {"HOME": str(home), "HERMES_HOME": str(home), "NO_PROXY": direct, "no_proxy": direct}


def chosen_reply_seconds() -> float | None:
    """How long a reply may take, if the user has said so in one of Hermes's own variables."""
    chosen = (os.environ.get(name, "").strip() for name in _TIMEOUTS)
    return next((float(text) for text in chosen if re.fullmatch(r"[0-9]+(\.[0-9]*)?", text)), None)


async def start_driver(python: Path, home: Path, credentials: dict[str, str]) -> asyncio.subprocess.Process:
    """Start the driver in an agent's home, with that agent's keys and no others."""
    home = home.resolve()  # as Hermes will write it, so that the driver can keep it out of requests
    empty = home / "cwd"  # an AGENTS.md in the working directory would leak into the prompt
    empty.mkdir(exist_ok=True)
    with (home / OUTPUT).open("ab") as output:
        return await asyncio.create_subprocess_exec(
            python,
            "-I",
            _START,
            "main",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            cwd=empty,
            env=_environment(home) | credentials,
            start_new_session=True,  # Ctrl-C is for the stage, which ends its actors in good order
            limit=2**24,
        )


def look_up(python: Path, question: dict[str, object]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [python, "-I", _START, "lookup"],
            input=json.dumps(question),
            env=_environment(Path(home)),
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode:
        raise TheaterError(f"Hermes does not run under {python}: {done.stderr.strip().rpartition(chr(10))[2]}")
    return dict(json.loads(done.stdout))


def provider_variables(python: Path, provider: str) -> tuple[list[str], str]:
    """The variables from which Hermes reads a provider's key, and its address."""
    answer = look_up(python, {"describe": provider})
    if not answer["keys"]:
        raise InputError(f"Among the providers that take a key, {unknown('provider', provider, answer['known'])}")
    return answer["keys"], answer["url"]
