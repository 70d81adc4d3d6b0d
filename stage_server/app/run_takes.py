"""Run one or more takes in a row, on one server and from one budget."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from stage_server.agents.budget import Budget
from stage_server.app.company_notes import give_company_notes
from stage_server.app.guest_homes import set_aside_own_files, write_guest_home
from stage_server.app.plan_takes import BatchPlan
from stage_server.app.take_progress import CurtainFell, TakeDone, TakeStarted, report_event
from stage_server.live.host import TakeHost
from stage_server.live.live_take import LiveTake
from stage_server.live.open_seats import listed
from stage_server.progress import OnProgress, Reporter
from stage_server.stopping import StopRequest
from stage_server.take.result import TakeResult
from stage_server.take.run import run_planned_take
from stage_server.training.company import Charter
from stage_server.training.company_actors import CompanyActors

_LAST_ANSWER_SECONDS = 1.0
"""Seconds to keep serving after a take, so that a guest who was acting can call once more and learn that it ended."""


@dataclass(frozen=True)
class BatchResult:
    """The results of a series of takes, and whether it ended early for lack of money or at the user's request."""

    takes: list[TakeResult]
    ran_out_of_money: bool
    """Whether a take was not begun because the budget was spent."""
    was_interrupted: bool
    """Whether a request to stop, such as Ctrl-C, cut short a take, the rest of the series, or a company's notes."""

    @property
    def all_finished(self) -> bool:
        """Whether every take that was planned was played to the end of the play."""
        return not (self.ran_out_of_money or self.was_interrupted) and all(
            take.cause == "finished" for take in self.takes
        )


async def run_takes(
    plan: BatchPlan,
    host: TakeHost,
    stop: StopRequest,
    on_progress: OnProgress | None = None,
    budget: Budget | None = None,
) -> BatchResult:
    """Play the planned takes one after another, and return their results. `host` must already be serving.

    No more takes are begun after a request to stop, or after a take that ran out of money or lost too many of its
    actors, since the next take would too. Without a `budget` they have their own, of the plan's `max_cost`.
    """
    reporter = Reporter(on_progress)
    batch = _Batch(plan, host, stop, reporter, budget or Budget(plan.options.max_cost, reporter.trouble))
    results: list[TakeResult] = []
    ran_out_of_money = False
    with ExitStack() as stack:
        stack.callback(batch.close)
        if plan.company:
            stack.enter_context(plan.company.locked())
            if not plan.company.exists:
                plan.company.create(Charter())
        while len(results) < plan.options.count and not stop.is_requested:
            if batch.budget.left <= 0:
                ran_out_of_money = True
                break
            results.append(await batch.run_next(notes={} if results else plan.notes))
            if results[-1].cause in ("cost", "cast-lost"):
                break
    cut_short = len(results) < plan.options.count or results[-1].cause == "interrupted" or plan.company is not None
    return BatchResult(results, ran_out_of_money, was_interrupted=stop.is_requested and cut_short)


class _Batch:
    """Plays the takes of a series one at a time, and holds the budget, server and stop request that they share."""

    def __init__(self, plan: BatchPlan, host: TakeHost, stop: StopRequest, reporter: Reporter, budget: Budget) -> None:
        self.budget = budget
        self._plan = plan
        self._host = host
        self._stop = stop
        self._reporter = reporter
        self._takes_begun = 0

    def close(self) -> None:
        """Let people's pages know that no more takes will follow, even if more were planned."""
        self._host.takes_to_come = 0

    async def run_next(self, notes: dict[str, str]) -> TakeResult:
        """Play one take, and then give a company's actors their notes. `notes` is the user's advice, by role."""
        plan, learnt = self._plan, None
        if plan.company is None:
            result = await self._play(None)
        else:
            actors = CompanyActors(plan.company, plan.take, self.budget, notes, resume=plan.options.resume)
            try:
                result = await self._play(actors)
                learnt = await give_company_notes(actors, result, notes, self._stop, self._reporter)
            finally:
                await actors.stop_processes()
        self._reporter(TakeDone(result, learnt))
        if plan.take.open_roles and not self._stop.is_requested:
            await asyncio.sleep(_LAST_ANSWER_SECONDS)
        return result

    async def _play(self, company_actors: CompanyActors | None) -> TakeResult:
        """Run one take, with the company's actors if given, and report its final curtain."""
        with ExitStack() as until_the_curtain:
            result = await run_planned_take(
                self._plan.take,
                self.budget,
                self._host,
                actors=company_actors.actors if company_actors else None,
                on_start=partial(self._open_to_guests, until_the_curtain),
                stop=self._stop,
                reporter=self._reporter,
            )
        self._reporter(CurtainFell(result))
        return result

    def _open_to_guests(self, until_the_curtain: ExitStack, live: LiveTake) -> None:
        """Write the guests' homes, advertise the open seats to `theater mcp`, and only then report `TakeStarted`.

        The seats are advertised until `until_the_curtain` closes. From here on, the take's events are reported as
        progress.
        """
        plan, mcp_url = self._plan, self._host.address.mcp
        self._takes_begun += 1
        self._host.takes_to_come = plan.options.count - self._takes_begun
        tokens = {role: live.tokens[role] for role in plan.take.open_roles}
        homes = []
        if plan.options.homes:
            for role, model in plan.guest_models.items():
                homes.append(plan.options.homes.absolute() / role)
                set_aside_own_files(homes[-1], self._reporter)
                write_guest_home(homes[-1], plan.take, role, model, mcp_url, tokens[role])
        until_the_curtain.enter_context(listed(mcp_url, tokens))
        play = plan.take.play_folder.play
        live.subscribe(partial(report_event, play, reporter=self._reporter))
        self._reporter(TakeStarted(live.log, play.title, mcp_url, tokens, homes))
