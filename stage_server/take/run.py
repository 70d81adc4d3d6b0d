"""Run one take. Every take goes through `run_planned_take`: a user's, an audition's, a contest's and a live check's."""

import asyncio
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stage_server.agents.budget import Budget
from stage_server.agents.hermes_seat import Actor
from stage_server.agents.hiring import fresh_profile, hire
from stage_server.agents.prompts import prompt_for, soul_of
from stage_server.errors import TheaterError
from stage_server.live.host import TakeHost
from stage_server.live.live_take import LiveTake
from stage_server.log.writer import LogWriter
from stage_server.parallel import run_to_the_end
from stage_server.play.art import copy_pictures
from stage_server.progress import Progress, Reporter
from stage_server.stopping import StopRequest
from stage_server.take.hurrying import hurry
from stage_server.take.plan import TakePlan
from stage_server.take.result import TakeResult
from stage_server.take.supervisor import Supervisor


@dataclass(frozen=True)
class WaitingForCalls(Progress):
    """A progress report: the take is stopping, but waits for the model calls under way so as to learn their cost.

    A second request to stop kills them.
    """


async def run_planned_take(
    plan: TakePlan,
    budget: Budget,
    host: TakeHost,
    *,
    actors: dict[str, Actor] | None = None,
    on_start: Callable[[LiveTake], None] | None = None,
    hurried_role: str | None = None,
    stop: StopRequest | None = None,
    reporter: Reporter | None = None,
) -> TakeResult:
    """Open a log, fill the seats, and play to the final curtain, on a host that is being served.

    The curtain is written even if this is stopped or cancelled. A take that fails before it starts leaves no log.
    Raises TheaterError if the log cannot be written.

    - `actors` are the caller's own, and are left running. Without them each model gets a clean home for this take.
    - `on_start` is called once the log is open, before any player has started.
    - `hurried_role` is for a trial: the play does not wait out its patience for that role's model.
    """
    interruptions = StopRequest()

    async def run() -> TakeResult:
        live, hired = await _start(plan, budget, host, on_start, should_hire=actors is None)
        supervisor = Supervisor(plan, live, actors or hired, host.address.mcp)
        hurrying = asyncio.create_task(hurry(live, hurried_role)) if hurried_role else None
        try:
            with interruptions.calling(_interrupter(supervisor, live, reporter or Reporter())):
                return await supervisor.play()
        finally:
            if hurrying:
                hurrying.cancel()
            await asyncio.gather(*(actor.agent.close() for actor in hired.values()))

    with (stop or StopRequest()).calling(interruptions.request):
        return await run_to_the_end(run(), on_cancel=interruptions.request)


async def _start(
    plan: TakePlan, budget: Budget, host: TakeHost, on_start: Callable[[LiveTake], None] | None, *, should_hire: bool
) -> tuple[LiveTake, dict[str, Actor]]:
    """Open the log, hire any actors, and put the take on the host. If any of that fails, the log is deleted."""
    live = await _create_log(plan, budget)
    try:
        try:
            await live.open(plan.seats_as_played())
            hired = _hire_actors(plan, live, budget) if should_hire else {}
        except OSError as error:
            raise _cannot_be_written(plan, error) from error
        host.start(live)
        if on_start:
            on_start(live)
    except BaseException:
        await live.discard()
        shutil.rmtree(_homes_of(plan, live), ignore_errors=True)
        raise
    return live, hired


async def _create_log(plan: TakePlan, budget: Budget) -> LiveTake:
    """Store the play's pictures beside the logs, and make a `LiveTake` with an empty log and guests' instructions."""
    play_folder = plan.play_folder
    settings = plan.settings.model_copy(update={"max_cost": round(budget.left, 6)})
    briefs = {
        role: f"{soul_of(play_folder, role)}\n\n{prompt_for(play_folder, settings, role)}"
        for role in play_folder.play.roles
    }
    try:
        play_folder.pictures.store(plan.logs)
        if plan.retake:
            copy_pictures(play_folder.play.pictures(), plan.retake.source.parent, plan.logs)
        live = LiveTake(play_folder.play, settings, await LogWriter.create(plan.logs), plan.retake)
    except OSError as error:
        raise _cannot_be_written(plan, error) from error
    live.briefs = briefs
    return live


def _hire_actors(plan: TakePlan, live: LiveTake, budget: Budget) -> dict[str, Actor]:
    """Make a Hermes actor, with a fresh home, for each role that a model plays. Returns the actors by role."""
    play_folder, homes = plan.play_folder, _homes_of(plan, live)
    return {
        role: hire(play_folder, plan.settings, role, connection, homes / role, fresh_profile(play_folder, role), budget)
        for role, connection in plan.connections.items()
    }


def _interrupter(supervisor: Supervisor, live: LiveTake, reporter: Reporter) -> Callable[[], None]:
    """Make the function that interrupts a take. Its first call ends the take cleanly, and a second kills the agents."""
    was_interrupted = False

    def interrupt() -> None:
        nonlocal was_interrupted
        if was_interrupted:
            supervisor.kill_agents()
        else:
            was_interrupted = True
            live.stop("interrupted")
            if supervisor.is_calling_a_model:
                reporter(WaitingForCalls())

    return interrupt


def _homes_of(plan: TakePlan, live: LiveTake) -> Path:
    return plan.logs / "homes" / live.take_id


def _cannot_be_written(plan: TakePlan, error: OSError) -> TheaterError:
    where = f"{error.filename}: " if error.filename else ""
    return TheaterError(f"The take cannot be started in {plan.logs}: {where}{error.strerror}.")
