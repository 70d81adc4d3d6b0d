"""Have each model play two turns on a real stage, through Hermes, to see whether it can act."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path

from stage_server.agents.budget import Budget
from stage_server.agents.casting import Model
from stage_server.agents.connection import ModelConnection
from stage_server.bundled import CAST
from stage_server.live.listener import claim_port, listening
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.describing import describe_act
from stage_server.log.events import PrompterMode, Seat, Settings, Spending, Status
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.play.folder import read_play_folder
from stage_server.server.player import House
from stage_server.take.hurrying import run_hurried
from stage_server.take.supervisor import Outcome, Plan, Supervisor
from stage_server.text import one_line, shorten
from stage_server.timeline.played import PlayedEvent, play_through

MAX_COST = 0.5
"""Dollars, for all the models together. It is far above the usual few cents."""
TURNS = 2
_ROLE = "newcomer"
_AT_ONCE = 4
_HOSTED_PATIENCE, _LOCAL_PATIENCE = 90, 900


@dataclass(frozen=True)
class LiveResult:
    """What one model did."""

    model: Model
    """The one that played, which may be a fallback."""
    turns: list[list[str]]
    """What it did on each of its cues, in words."""
    fault: str | None
    """Why it cannot act, if it cannot."""
    mended: list[str]
    """What was wrong with the form of its replies, and was put right."""
    usage: Spending
    seconds_a_call: float | None


async def try_models(connections: list[ModelConnection], prompter: PrompterMode, budget: Budget) -> list[LiveResult]:
    """Give each model its two turns, and return what each did, in order. Nothing is kept on disk."""
    room = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(connection: ModelConnection, folder: Path) -> LiveResult:
        async with room:
            return await _try_model(connection, prompter, budget, folder)

    with tempfile.TemporaryDirectory(prefix="theater-") as folder:
        return await run_all(in_turn(each, Path(folder, str(at))) for at, each in enumerate(connections))


async def _try_model(connection: ModelConnection, prompter: PrompterMode, budget: Budget, logs: Path) -> LiveResult:
    play_folder, model = read_play_folder(CAST / "check" / "two-turns"), connection.model
    patience = _LOCAL_PATIENCE if model.base_url else _HOSTED_PATIENCE
    settings = Settings(prompter="lines" if prompter == "lines" else "cues", patience=patience, max_events=30)
    seats = [
        Seat(role=role, player="hermes", model=model.slug) if role == _ROLE else Seat(role=role, player="understudy")
        for role in play_folder.play.roles
    ]
    logs.mkdir()
    supervisor = await Supervisor.open(Plan(play_folder, settings, seats, {_ROLE: connection}, logs), budget)
    supervisor.actors[_ROLE].agent.name = "The check"
    house = House()
    house.live = supervisor.live
    async with listening(house, claim_port(0)) as address:
        outcome = await run_hurried(supervisor, _ROLE, address.mcp)
    whole = play_through(read_log(outcome.log))
    cues = [beat.number for beat in play_folder.play.beats if _ROLE in beat.roles]
    acts = [[act for played in whole if played.beat == cue and (act := played.act_by_model(_ROLE))] for cue in cues]
    spoken = sum(any(act.text for act in turn) for turn in acts)
    return LiveResult(
        model=supervisor.actors[_ROLE].agent.connection.model,
        turns=[[shorten(one_line(describe_act(play_folder.play, act)), 120) for act in turn] for turn in acts],
        fault=None if spoken == TURNS else _fault(outcome, whole, spoken),
        mended=outcome.mended[_ROLE],
        usage=outcome.usage,
        seconds_a_call=_seconds_a_call(whole, outcome.usage),
    )


def _fault(outcome: Outcome, whole: list[PlayedEvent], spoken: int) -> str:
    """Why the model did not speak on both its cues, and the last that was heard of it."""
    if outcome.cause == "cost":
        return f"The check had spent its ${MAX_COST:.2f} before this model had played."
    if _ROLE in outcome.outages:
        return outcome.outages[_ROLE]
    statuses = [played.happening for played in whole if isinstance(played.happening, Status)]
    gone = [status.detail for status in statuses if status.state == "gone"]
    why = gone[-1] if gone else f"It spoke on {spoken} of its {TURNS} cues."
    traces = list(read_traces(transcript_path(outcome.log, _ROLE)))
    refused = [f"Its last {trace.tool}: {trace.text}" for trace in traces if trace.kind == "error" and trace.tool]
    written = [f'It wrote: "{trace.text}"' for trace in traces if trace.kind == "thought"]
    return " ".join([why, *(shorten(one_line(last), 200) for last in (refused or written)[-1:])])


def _seconds_a_call(whole: list[PlayedEvent], usage: Spending) -> float | None:
    """The time from the first cue to the last reply, over the calls. The understudy takes next to none of it."""
    times = [played.event.timestamp for played in whole if played.event.tool in ("cue", "usage")]
    replies = [played.event.timestamp for played in whole if played.event.tool == "usage"]
    return round((replies[-1] - times[0]).total_seconds() / usage.calls, 1) if usage.calls else None
