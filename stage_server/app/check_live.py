"""Test whether each model can act, by running it through Hermes in a short real take in which it has two cues."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hiring import fresh_profile, hire
from stage_server.agents.models import Model
from stage_server.app.check_cast import CastCheck
from stage_server.bundled import CAST
from stage_server.live.host import host_for_takes
from stage_server.live.routes import serving
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.describing import describe_act
from stage_server.log.events import PrompterMode, Seat, Settings, Spending, Status
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.play.folder import read_play_folder
from stage_server.progress import OnProgress, Reporter
from stage_server.scratch import temporary_folder
from stage_server.stopping import StopRequest
from stage_server.take.plan import TakePlan
from stage_server.take.result import TakeResult
from stage_server.take.run import run_planned_take
from stage_server.text import one_line, shorten
from stage_server.timeline.played import PlayedEvent, play_through

MAX_COST = 0.5
"""The most dollars that the check may spend, on all the models together. It is far above the usual few cents."""
TURNS = 2
_ROLE = "newcomer"
_AT_ONCE = 4
_HOSTED_PATIENCE, _LOCAL_PATIENCE = 90, 900


@dataclass(frozen=True)
class LiveResult:
    """The result of one model's short test take: what it did on its two cues, whether it passed, and the cost."""

    model: Model
    """The model that played, which may be a fallback that took the place of the first choice."""
    turns: list[list[str]]
    """For each of the model's cues, a short description of each act that it made."""
    fault: str | None
    """Why the model failed the test. None if it spoke on both its cues."""
    mended: list[str]
    """The ways in which the model's replies were malformed, and had to be repaired."""
    usage: Spending
    seconds_a_call: float | None


@dataclass(frozen=True)
class LiveCheck:
    """The results of every model's short test take, and what the takes cost together."""

    results: dict[Model, LiveResult] | None
    """Each model's result. None if the check was interrupted."""
    usage: Spending


async def check_live(
    cast: CastCheck, prompter: PrompterMode, stop: StopRequest, on_progress: OnProgress | None = None
) -> LiveCheck:
    """Run a short paid test take, of two cues, for each model that passed `check_cast`. Nothing is kept on disk.

    A model that has several seats is tested only once.
    """
    connections = {connection.model: connection for connection in cast.connections.values()}
    budget = Budget(MAX_COST, Reporter(on_progress).trouble)
    results = await stop.unless_stopped(_try_models(list(connections.values()), prompter, budget))
    return LiveCheck(None if results is None else dict(zip(connections, results, strict=True)), budget.spent)


async def _try_models(connections: list[ModelConnection], prompter: PrompterMode, budget: Budget) -> list[LiveResult]:
    """Run each model's test take, a few at a time, in a temporary folder. The results are in the order given."""
    room = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(connection: ModelConnection, folder: Path) -> LiveResult:
        async with room:
            return await _try_model(connection, prompter, budget, folder)

    with temporary_folder() as folder:
        return await run_all(in_turn(each, folder / str(at)) for at, each in enumerate(connections))


async def _try_model(connection: ModelConnection, prompter: PrompterMode, budget: Budget, logs: Path) -> LiveResult:
    """Run the bundled two-cue play with this model and an understudy, and sum up how the model did."""
    play_folder, model = read_play_folder(CAST / "check" / "two-turns"), connection.model
    patience = _LOCAL_PATIENCE if model.base_url else _HOSTED_PATIENCE
    settings = Settings(prompter="lines" if prompter == "lines" else "cues", patience=patience, max_events=30)
    seats = [
        Seat(role=role, player="hermes", model=model.slug) if role == _ROLE else Seat(role=role, player="understudy")
        for role in play_folder.play.roles
    ]
    logs.mkdir()
    plan = TakePlan(play_folder, settings, seats, {_ROLE: connection}, logs)
    actor = hire(play_folder, settings, _ROLE, connection, logs / "home", fresh_profile(play_folder, _ROLE), budget)
    actor.agent.name = "The check"  # which is who the user is told is waiting for a provider
    try:
        with host_for_takes() as host:
            async with serving(host):
                result = await run_planned_take(plan, budget, host, actors={_ROLE: actor}, hurried_role=_ROLE)
    finally:
        await actor.agent.close()
    events = play_through(read_log(result.log))
    cues = [beat.number for beat in play_folder.play.beats if _ROLE in beat.roles]
    acts = [[act for played in events if played.beat == cue and (act := played.act_by_model(_ROLE))] for cue in cues]
    spoken = sum(any(act.text for act in turn) for turn in acts)
    return LiveResult(
        model=actor.agent.connection.model,
        turns=[[shorten(one_line(describe_act(play_folder.play, act)), 120) for act in turn] for turn in acts],
        fault=None if spoken == TURNS else _fault(result, events, spoken),
        mended=result.mended[_ROLE],
        usage=result.usage,
        seconds_a_call=_seconds_a_call(events, result.usage),
    )


def _fault(result: TakeResult, events: list[PlayedEvent], spoken: int) -> str:
    """Say why the model did not speak on both its cues, and quote its last refused call or else its last thought.

    Nothing is quoted if the money ran out or the provider failed. `spoken` is how many cues it did speak on.
    """
    if result.cause == "cost":
        return f"The check had spent its ${MAX_COST:.2f} before this model had played."
    if _ROLE in result.outages:
        return result.outages[_ROLE]
    statuses = [played.happening for played in events if isinstance(played.happening, Status)]
    gone = [status.detail for status in statuses if status.state == "gone"]
    why = gone[-1] if gone else f"It spoke on {spoken} of its {TURNS} cues."
    traces = list(read_traces(transcript_path(result.log, _ROLE)))
    refused = [f"Its last {trace.tool}: {trace.text}" for trace in traces if trace.kind == "error" and trace.tool]
    written = [f'It wrote: "{trace.text}"' for trace in traces if trace.kind == "thought"]
    return " ".join([why, *(shorten(one_line(last), 200) for last in (refused or written)[-1:])])


def _seconds_a_call(events: list[PlayedEvent], usage: Spending) -> float | None:
    """The mean seconds for a model call, or None if there were no calls.

    It is measured from the first cue to the last reply, since the understudy takes next to none of that time.
    """
    times = [played.event.timestamp for played in events if played.event.tool in ("cue", "usage")]
    replies = [played.event.timestamp for played in events if played.event.tool == "usage"]
    return round((replies[-1] - times[0]).total_seconds() / usage.calls, 1) if usage.calls else None
