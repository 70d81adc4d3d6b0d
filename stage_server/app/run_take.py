"""The Python API's way to run one take. It plans and plays the take with the functions that `theater take` calls."""

import asyncio
from collections.abc import Mapping, Sequence
from os import PathLike

from stage_server.agents.casting import CastOptions
from stage_server.app.plan_takes import BatchOptions, plan_takes
from stage_server.app.run_takes import run_takes
from stage_server.bundled import DEFAULT_PLAY
from stage_server.defaults import DEFAULT_LOGS, DEFAULT_PATIENCE
from stage_server.errors import InputError
from stage_server.limits import DEFAULT_MAX_COST
from stage_server.live.host import host_for_takes
from stage_server.live.routes import serving
from stage_server.log.events import PrompterMode
from stage_server.play.folder import PlayFolder
from stage_server.progress import OnProgress, Progress, check_callback
from stage_server.stopping import StopRequest
from stage_server.take.result import TakeResult


async def run_take(
    play: str | PathLike[str] | PlayFolder = DEFAULT_PLAY,
    *,
    logs: str | PathLike[str] = DEFAULT_LOGS,
    cast: str | None = None,
    model: str | Mapping[str, str] | None = None,
    base_url: str | Mapping[str, str] | None = None,
    provider: str | Mapping[str, str] | None = None,
    understudies: Sequence[str] = (),
    open_seats: Sequence[str] = (),
    prompter: PrompterMode = "cues",
    scenes: Sequence[str] = (),
    patience: float = DEFAULT_PATIENCE,
    max_cost: float = DEFAULT_MAX_COST,
    max_events: int | None = None,
    max_minutes: float | None = None,
    on_progress: OnProgress | None = None,
) -> TakeResult:
    """Perform a play, record it in the folder `logs`, and return how it ended.

    The options are those of `theater take`. As there, the play's production cast is used, and paid for, if an
    OpenRouter key is set and no `cast` is named. `model`, `base_url` and `provider` are each one value for every role,
    or a value by role, with `"*"` for the rest.

    A take that ends early is still a result: see its `cause`. Cancelling the task, or raising from `on_progress`,
    brings the curtain down first, so the log is whole. Raises InputError or TheaterError if the take cannot start.
    """
    if not play:
        raise InputError("name a bundled play or a folder.", field="play")
    if isinstance(open_seats, str):
        raise InputError("it should be a list, even of one role.", field="open_seats")
    who = {"cast": cast, "model": model, "base_url": base_url, "provider": provider, "understudies": understudies}
    options = BatchOptions.model_validate(
        {
            "logs": logs,
            "cast": CastOptions.model_validate(who | {"open_seats": dict.fromkeys(open_seats, "")}),
            "prompter": prompter,
            "scenes": scenes,
            "patience": patience,
            "max_cost": max_cost,
            "max_events": max_events,
            "max_minutes": max_minutes,
        }
    )
    options = options.model_copy(update={"logs": options.logs.absolute()})
    callback = _GuardedCallback(on_progress)
    plan = await asyncio.to_thread(plan_takes, play, options, callback.from_another_thread)
    callback.raise_any_error()
    with host_for_takes() as host:
        async with serving(host):
            batch = await run_takes(plan, host, callback.stop, callback)
    callback.raise_any_error()
    return batch.takes[0]


class _GuardedCallback:
    """Calls the user's callback on the event loop. An error in it must not strike in the middle of a write.

    So the first error is kept, the take is asked to stop, and the error is raised once it has.
    """

    def __init__(self, on_progress: OnProgress | None) -> None:
        check_callback(on_progress)
        self.stop = StopRequest()
        self._on_progress = on_progress
        self._error: BaseException | None = None
        self._loop = asyncio.get_running_loop()

    def __call__(self, event: Progress) -> None:
        if self._on_progress and self._error is None:
            try:
                self._on_progress(event)
            except BaseException as error:  # even `sys.exit` must wait for the curtain
                self._error = error
                self.stop.request()

    def from_another_thread(self, event: Progress) -> None:
        """Pass on a progress event from a worker thread, by scheduling the callback on the event loop."""
        self._loop.call_soon_threadsafe(self, event)

    def raise_any_error(self) -> None:
        if self._error:
            raise self._error
