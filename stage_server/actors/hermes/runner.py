"""The one way to start a Hermes agent: as a child process with its own home, and an environment chosen for it."""

import asyncio
import json
import os
import signal
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel

from stage_server.actors.casting import Model
from stage_server.actors.hermes.home import QUIET
from stage_server.actors.prices import Price
from stage_server.errors import InputError, TheaterError, unknown
from stage_server.stage.events import Spending
from stage_server.text import one_line, shorten

GRACE = 10.0
OUTPUT = "output.log"
"""What Hermes printed, in its home."""

_DRIVER = Path(__file__).with_name("driver.py")
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE")
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy")
_TIMEOUTS = ("HERMES_STREAM_READ_TIMEOUT", "HERMES_STREAM_STALE_TIMEOUT")


@dataclass(frozen=True)
class Engagement:
    """What it takes to run one model."""

    python: Path
    model: Model
    credentials: dict[str, str] = field(repr=False)
    price: Price | None


class Report(BaseModel):
    """One line from the driver. Usage is the running total of that process."""

    type: Literal["usage", "asking", "retrying", "failed", "done"]
    detail: str = ""
    calls: int = 0
    fresh: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0
    cost: float | None = None

    def spending(self, price: Price | None) -> Spending:
        """At the listed price if there is one, and otherwise by Hermes's estimate."""
        cost = price.of(self.fresh, self.output, self.cache_read, self.cache_write) if price else self.cost
        read = self.fresh + self.cache_read + self.cache_write
        return Spending(calls=self.calls, input_tokens=read, output_tokens=self.output, cost=cost if self.calls else 0)


def _environment(home: Path) -> dict[str, str]:
    """`HOME` is moved too: Hermes would borrow logins from other programs' dotfiles."""
    inherited = {name: os.environ[name] for name in (*_INHERITED, *_PROXIES, *_TIMEOUTS) if name in os.environ}
    direct = ",".join(
        filter(None, ["127.0.0.1", "localhost", os.environ.get("NO_PROXY") or os.environ.get("no_proxy")])
    )
    return inherited | QUIET | {"HOME": str(home), "HERMES_HOME": str(home), "NO_PROXY": direct, "no_proxy": direct}


def ask(python: Path, errand: dict[str, object]) -> dict[str, Any]:
    """What Hermes's own code says, with no model called."""
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [python, "-I", _DRIVER],
            input=json.dumps(errand),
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
    answer = ask(python, {"describe": provider})
    if not answer["keys"]:
        raise InputError(f"--provider: among those that take a key, {unknown('provider', provider, answer['known'])}")
    return answer["keys"], answer["url"]


class Agent:
    def __init__(self, process: asyncio.subprocess.Process, secrets: list[str]) -> None:
        self._process = process
        self._secrets = secrets

    @classmethod
    async def start(
        cls, engagement: Engagement, home: Path, orders: dict[str, str], stage: dict[str, str], stall: float
    ) -> Self:
        """`stage` is the environment that leads to its seat. A stream silent for `stall` seconds is tried again."""
        home = home.absolute()
        empty = home / "cwd"  # an AGENTS.md in the working directory would leak into the prompt
        empty.mkdir(exist_ok=True)
        # A local model may read its first prompt for minutes, and Hermes's own timeouts allow for that.
        timeouts = {} if engagement.model.base_url else dict.fromkeys(_TIMEOUTS, str(stall))
        with (home / OUTPUT).open("ab") as output:
            process = await asyncio.create_subprocess_exec(
                engagement.python,
                "-I",
                _DRIVER,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                cwd=empty,
                env=timeouts | _environment(home) | engagement.credentials | stage,
                start_new_session=True,  # Ctrl-C is for the stage, which ends its actors in good order
                limit=2**24,
            )
        assert process.stdin is not None
        process.stdin.write(json.dumps(orders).encode() + b"\n")
        return cls(process, [*engagement.credentials.values(), *stage.values(), engagement.model.base_url or "***"])

    async def reports(self) -> AsyncIterator[Report]:
        """Until the process ends. A provider's error may quote the key it refused, so details are cleaned."""
        assert self._process.stdout is not None
        async for line in self._process.stdout:
            with suppress(ValueError):  # a line cut short by a kill
                report = Report.model_validate_json(line)
                for secret in self._secrets:
                    report.detail = report.detail.replace(secret, "***")
                report.detail = shorten(one_line(report.detail), 300)
                yield report

    def permit(self) -> None:
        """Let it make the model call that it is asking for."""
        assert self._process.stdin is not None
        if not self._process.stdin.is_closing():
            self._process.stdin.write(b"\n")

    async def stop(self) -> int:
        """End the process, by force if it takes longer than the grace, and give its exit status."""
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            return await asyncio.wait_for(self._process.wait(), GRACE)
        except TimeoutError:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            return await self._process.wait()
