"""Keep a take's seats filled: start its models and understudies, replace those that fail, and stop them at the end."""

import asyncio

from stage_server.agents.hermes_seat import Actor, HermesSeat
from stage_server.agents.understudy import perform, take_seat
from stage_server.live.live_take import LiveTake
from stage_server.log.events import Cause, Seat, Spending
from stage_server.log.fold import FoldedEvent
from stage_server.take.plan import TakePlan
from stage_server.take.result import TakeResult

_LEAVING_SECONDS = 5.0
"""Seconds that understudies get to hear that the take is over, before their tasks are cancelled."""


class Supervisor:
    """Runs the Hermes agents and understudies of one take. They reach the stage at `mcp_url`, as a guest would."""

    def __init__(self, plan: TakePlan, live: LiveTake, actors: dict[str, Actor], mcp_url: str) -> None:
        self._plan = plan
        self._live = live
        self._actors = actors
        self._mcp_url = mcp_url
        self._hermes_seats = {role: HermesSeat(live, role, actor) for role, actor in actors.items()}
        self._models: list[asyncio.Task[None]] = []
        self._understudies: list[asyncio.Task[None]] = []
        self._understudy_failures: dict[str, str] = {}

    @property
    def is_calling_a_model(self) -> bool:
        """Whether any model call is under way."""
        return any(actor.agent.is_calling for actor in self._actors.values())

    def kill_agents(self) -> None:
        """End every agent's process at once, without waiting to learn what its call has cost."""
        for actor in self._actors.values():
            actor.agent.kill()

    async def play(self) -> TakeResult:
        """Start the actors, run the take to its final curtain, stop the actors, and return how the take ended.

        Raises TheaterError if the log can no longer be written.
        """
        self._models = [asyncio.create_task(seat.play(self._mcp_url)) for seat in self._hermes_seats.values()]
        for seat in self._plan.seats:
            self._start_understudy(seat)
        self._live.subscribe(self._on_event)
        try:
            cause = await self._live.run(before_curtain=self._dismiss_models)
        finally:
            await self._dismiss_models()
            if self._understudies:
                await asyncio.wait(self._understudies, timeout=_LEAVING_SECONDS)
            for task in self._understudies:
                task.cancel()
        return self._result(cause)

    def _on_event(self, folded: FoldedEvent) -> None:
        """When a `seat` event takes a role from its Hermes agent, dismiss the agent and start any understudy.

        A `seat` event for Hermes is only a change to a fallback model, and needs nothing.
        """
        if isinstance(seat := folded.happening, Seat) and seat.player != "hermes":
            self._hermes_seats[seat.role].dismiss()
            self._start_understudy(seat)

    def _start_understudy(self, seat: Seat) -> None:
        if seat.player == "understudy":
            self._understudies.append(asyncio.create_task(self._run_understudy(seat.role)))

    async def _run_understudy(self, role: str) -> None:
        try:
            async with take_seat(self._mcp_url, self._live.tokens[role]) as call:
                await perform(self._plan.play_folder.play, role, call, self._plan.retake)
        except Exception as error:  # an understudy has no replacement, so the take must end and say why
            self._understudy_failures[role] = f"The understudy for {role} failed: {_root_cause(error)}"
            self._live.stop("cast-lost")

    async def _dismiss_models(self) -> None:
        """Tell every Hermes seat to stop playing, and wait until they all have."""
        for seat in self._hermes_seats.values():
            seat.dismiss()
        await asyncio.gather(*self._models)

    def _result(self, cause: Cause) -> TakeResult:
        status, hermes = self._live.performance.status(), self._hermes_seats
        spending = {role: seat.spending for role, seat in status.seats.items() if seat.spending}
        return TakeResult(
            log=self._live.log,
            cause=cause,
            usage=sum(spending.values(), Spending()),
            failures=[*self._understudy_failures.values(), *(seat.failure for seat in hermes.values() if seat.failure)],
            spending=spending,
            outages=self._understudy_failures | {role: seat.outage for role, seat in hermes.items() if seat.outage},
            past_outages={role: seat.past_outage for role, seat in hermes.items() if seat.past_outage},
            mended={role: seat.mended for role, seat in hermes.items()},
            homes=next((actor.agent.home.parent for actor in self._actors.values()), None),
            curtain_rose=status.beat is not None,
            a_model_acted=self._live.performance.a_model_has_acted,
        )


def _root_cause(error: BaseException) -> str:
    """The type and message of an error, taken out of the exception groups that the MCP client wraps it in."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
