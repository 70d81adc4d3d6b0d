"""Record the studio's takes, one at a time, each as a job that the pages can follow."""

import asyncio
from functools import partial
from urllib.parse import urlencode

from stage_server.agents.hermes.install import has_hermes
from stage_server.app.plan_takes import BatchPlan, plan_takes
from stage_server.app.run_takes import run_takes
from stage_server.app.studio.jobs import Job
from stage_server.app.studio.studio import Studio
from stage_server.app.studio.takes.choices import ChosenTake, TakeChoices, choose_take, require_means
from stage_server.app.studio.takes.wording import ENDINGS, ONLY_UNDERSTUDIES, plainly
from stage_server.app.take_progress import TakeStarted
from stage_server.errors import ConflictError, InputError, TheaterError
from stage_server.live.host import TakeHost
from stage_server.messages import Message
from stage_server.play.model import Frozen
from stage_server.progress import Progress, Remark, Reporter
from stage_server.rules.retake import Retake
from stage_server.rules.status import TakeStatus

_SECONDS_BETWEEN_LOOKS = 0.25


class StartRequest(Frozen):
    """The JSON that a page posts to start a take."""

    choices: TakeChoices
    digest: str
    """From the outline that the page was showing."""


class Recorder:
    """Starts takes on the studio's host.

    A job's `details` have the name of its `play`, the id of its `take` once there is one, the tokens of the user's own
    `seats` by role, the roles that are `missing`, the `cost` so far, the seats' present `trouble`, and at last the
    words for its `ending`.
    """

    def __init__(self, studio: Studio, host: TakeHost) -> None:
        self._studio = studio
        self._host = host

    async def start(self, wanted: StartRequest) -> Job:
        """Begin a take, and return its job at once.

        Raises ConflictError if a take is running, or if this is no longer the take that the page described.
        """
        studio = self._studio
        chosen = await asyncio.to_thread(choose_take, studio, wanted.choices)
        await asyncio.to_thread(require_means, studio, chosen)
        if running := studio.jobs.running("take"):
            raise ConflictError("A take is being recorded already. The stage holds one at a time.", running[0].id)
        if chosen.digest != wanted.digest:
            raise ConflictError("The play or the key has just changed. Look over the take, and start again.", "")
        job = Job("take", f"Recording {chosen.draft.play_folder.title}", "record", step="Checking the cast")
        job.details["play"] = chosen.name
        return studio.jobs.start(job, partial(self._record, chosen))

    async def _record(self, chosen: ChosenTake, job: Job) -> None:
        plan = await job.stop.unless_stopped(asyncio.to_thread(_plan, chosen, job))
        if plan is None or job.stop.is_requested:
            return
        # Understudies cost nothing, so they play even when the studio's money is gone.
        budget = self._studio.budget if plan.take.connections else None
        following = asyncio.create_task(self._follow(job))
        try:
            batch = await run_takes(plan, self._host, job.stop, partial(self._note, job, plan), budget)
        finally:
            following.cancel()
            self._host.feeds.pop(job.details.get("take", ""), None)  # from now on it is played from its log
            job.details |= {"seats": {}, "missing": [], "trouble": []}
        if batch.ran_out_of_money:
            raise InputError(ONLY_UNDERSTUDIES)
        for result in batch.takes:
            job.details |= {"ending": ENDINGS[result.cause], "cost": result.usage.cost, "trouble": result.failures}

    def _note(self, job: Job, plan: BatchPlan, event: Progress) -> None:
        if isinstance(event, Remark):
            job.note(Remark(event.level, Message(plainly(event.message))))
        elif isinstance(event, TakeStarted):
            job.page = _players_address(event.log.stem, plan.take.retake)
            job.details |= {"take": event.log.stem, "seats": event.seats}
            _describe(job, self._host.status())

    async def _follow(self, job: Job) -> None:
        """Keep the job up to date with its take, until cancelled."""
        while True:
            if "take" in job.details:
                _describe(job, self._host.status())
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)


def _plan(chosen: ChosenTake, job: Job) -> BatchPlan:
    """Plan the take, which installs Hermes the first time. The page has shown the rest of what planning reports."""
    must_install = bool(chosen.draft.casting.models) and not has_hermes()

    def note(event: Progress) -> None:
        if not (must_install and isinstance(event, Remark)):
            return
        if event.level == "info":
            job.step = plainly(event.message).rstrip(" .")
        else:  # the page could not show what Hermes finds in the souls
            Reporter(job.note).warn([plainly(event.message)])

    try:
        return plan_takes(chosen.given, chosen.options, note)
    except TheaterError as error:
        raise TheaterError(plainly(error)) from error


def _players_address(take: str, retake: Retake | None) -> str:
    """The address at which to watch a take. A retake opens at the last line that it kept."""
    kept_lines = [event.event_id for event in (retake.kept if retake else []) if event.tool == "say"]
    return f"./?{urlencode({'take': take})}" + (f"#line={kept_lines[-1]}" if kept_lines else "")


def _describe(job: Job, status: TakeStatus) -> None:
    """Put into the job where the take has got to, what it has cost, and who is in trouble."""
    costs = [seat.spending.cost for seat in status.seats.values() if seat.spending]
    troubles = [seat.trouble for seat in status.seats.values() if seat.trouble and seat.occupant.player == "hermes"]
    job.details |= {
        "missing": status.missing,
        "cost": None if None in costs else sum(cost or 0 for cost in costs),
        "trouble": [f"{each.role} is {each.state}. {each.detail}".strip() for each in troubles],
    }
    if status.beat:
        job.step, job.share = f"Beat {status.beat} of {status.beats}", (status.beat - 1) / status.beats
    else:
        job.step = f"Waiting for {', '.join(status.missing)}" if status.missing else "The curtain is going up"
