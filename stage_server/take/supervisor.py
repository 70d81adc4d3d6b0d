"""Run one take: open its log, fill its seats, and see everyone off at the curtain."""

import asyncio
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from stage_server.agents.brief import prompt_for, soul_of
from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, estimate_seat, total
from stage_server.agents.hermes_seat import Actor, HermesSeat
from stage_server.agents.hiring import fresh_profile, hire
from stage_server.agents.understudy import perform, take_seat
from stage_server.errors import TheaterError
from stage_server.live.live_take import LiveTake
from stage_server.log.events import Seat, Settings, Spending
from stage_server.log.fold import Change
from stage_server.log.writer import LogWriter
from stage_server.play.art import carry
from stage_server.play.folder import PlayFolder
from stage_server.play.model import Beat
from stage_server.rules.retake import Retake

_LEAVING = 5.0
"""Seconds that understudies get to read the last answer."""


def usual_budgets(beats: list[Beat]) -> tuple[int, float]:
    """Events and minutes. They grow with a script that is longer than the default ones allow for."""
    usual = Settings()
    steps = sum(len(beat.steps) for beat in beats)
    return max(usual.max_events, math.ceil(steps * 2.5)), max(usual.max_minutes, math.ceil(len(beats) * 0.45))


@dataclass(frozen=True)
class Plan:
    play_folder: PlayFolder
    settings: Settings
    seats: list[Seat]
    connections: dict[str, ModelConnection]
    logs: Path
    retake: Retake | None = None

    def estimate(self, remembered: int = 0) -> Estimate:
        """What the take is likely to cost, for actors who have `remembered` so many earlier takes."""
        seats = self.connections.items()
        whole = total(estimate_seat(self.play_folder, self.settings, role, each, remembered) for role, each in seats)
        beats = self.play_folder.play.beats_in(self.settings.scenes)
        return whole * (sum(beat.number >= self.retake.beat for beat in beats) / len(beats)) if self.retake else whole


def _as_played(seat: Seat, plan: Plan) -> Seat:
    """The seat with the model that will really play it, which may be a fallback."""
    connection = plan.connections.get(seat.role)
    return seat.model_copy(update={"model": connection.model.slug}) if connection else seat


@dataclass(frozen=True)
class Outcome:
    log: Path
    cause: str
    usage: Spending
    failures: list[str]
    outages: dict[str, str]
    """By role, trouble that was no model's own doing."""
    mended: dict[str, list[str]]
    """By role, what was wrong with the form of its model's replies."""

    @property
    def played_out(self) -> bool:
        """Whether it went as far as it was going to, and is worth notes."""
        return self.cause in ("finished", "events", "time")


class Supervisor:
    def __init__(self, plan: Plan, live: LiveTake, budget: Budget, actors: dict[str, Actor] | None) -> None:
        self.live = live
        self._plan, self._lent = plan, actors is not None
        play_folder, homes = plan.play_folder, plan.logs / "homes" / live.path.stem
        self.actors = actors or {
            role: hire(
                play_folder, plan.settings, role, connection, homes / role, fresh_profile(play_folder, role), budget
            )
            for role, connection in plan.connections.items()
        }
        self._hermes = {role: HermesSeat(live, role, actor) for role, actor in self.actors.items()}
        self._models: list[asyncio.Task[None]] = []
        self._understudies: list[asyncio.Task[None]] = []
        self._failures: dict[str, str] = {}
        self._url = ""

    @classmethod
    async def open(cls, plan: Plan, budget: Budget, actors: dict[str, Actor] | None = None) -> Self:
        """Actors that are given are left running at the curtain. With none, each model starts in a clean home."""
        play_folder, settings = plan.play_folder, plan.settings.model_copy(update={"max_cost": round(budget.left, 6)})
        try:
            play_folder.portfolio.store(plan.logs)
            if plan.retake:
                carry(play_folder.play.pictures(), plan.retake.source.parent, plan.logs)
            live = LiveTake(play_folder.play, settings, await LogWriter.create(plan.logs), plan.retake)
            await live.open([_as_played(seat, plan) for seat in plan.seats])
            supervisor = cls(plan, live, budget, actors)
        except OSError as error:
            raise TheaterError(f"The take cannot be written in {plan.logs}: {error.strerror}.") from error
        for role in play_folder.play.roles:
            live.briefs[role] = f"{soul_of(play_folder, role)}\n\n{prompt_for(play_folder, settings, role)}"
        return supervisor

    async def run(self, url: str) -> Outcome:
        """Play to the curtain, which is written even if this is cancelled."""
        playing = asyncio.create_task(self._play(url))
        try:
            return await asyncio.shield(playing)
        finally:
            self.live.stop("interrupted")
            await asyncio.wait([playing])

    async def _play(self, url: str) -> Outcome:
        self._url = url
        self._models = [asyncio.create_task(seat.play(url)) for seat in self._hermes.values()]
        for seat in self._plan.seats:
            self._fill(seat)
        self.live.watchers.append(self._on_change)
        try:
            cause = await self.live.run(before_curtain=self._dismiss_models)
        finally:
            await self._dismiss_models()
            await asyncio.gather(*(actor.agent.close() for actor in self.actors.values() if not self._lent))
            if self._understudies:
                await asyncio.wait(self._understudies, timeout=_LEAVING)
            for task in self._understudies:
                task.cancel()
        take = self.live.performance
        failures = [*self._failures.values(), *(seat.failure for seat in self._hermes.values() if seat.failure)]
        outages = self._failures | {role: seat.outage for role, seat in self._hermes.items() if seat.outage}
        mended = {role: seat.mended for role, seat in self._hermes.items()}
        return Outcome(self.live.path, cause, sum(take.spending.values(), Spending()), failures, outages, mended)

    def _on_change(self, change: Change) -> None:
        if isinstance(change.happening, Seat) and change.happening.player != "hermes":  # else it is a fallback
            self._hermes[change.happening.role].dismiss()
            self._fill(change.happening)

    def _fill(self, seat: Seat) -> None:
        if seat.player == "understudy":
            self._understudies.append(asyncio.create_task(self._understudy(seat.role)))

    async def _understudy(self, role: str) -> None:
        try:
            async with take_seat(self._url, self.live.tokens[role]) as call:
                await perform(self._plan.play_folder.play, role, call, self._plan.retake)
        except Exception as error:  # nobody stands behind an understudy, so the take must end and say why
            self._failures[role] = f"The understudy for {role} failed: {error!r}"
            self.live.stop("cast-lost")

    async def _dismiss_models(self) -> None:
        for seat in self._hermes.values():
            seat.dismiss()
        await asyncio.gather(*self._models)
