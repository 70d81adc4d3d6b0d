"""Hold what the studio's pages share for as long as it runs: its folders, its one budget and its jobs."""

from pathlib import Path
from typing import Any

from pydantic import PositiveFloat

from stage_server.agents.budget import Budget
from stage_server.agents.casting import CastOptions
from stage_server.app.library import Library
from stage_server.app.studio.jobs import Jobs
from stage_server.defaults import DEFAULT_LOGS
from stage_server.limits import DEFAULT_MAX_COST
from stage_server.options import Options
from stage_server.progress import Reporter


class StudioOptions(Options):
    """The choices that are made when the studio is started. No page can change them."""

    logs: Path = DEFAULT_LOGS
    plays: Path = Path()
    """The folder in which the user's plays are found, and new ones are made."""
    max_cost: PositiveFloat = DEFAULT_MAX_COST
    cast: CastOptions = CastOptions()
    """Who fills the seats, and writes plays, unless a page chooses otherwise."""


class Studio:
    """One run of `theater studio`."""

    def __init__(self, options: StudioOptions) -> None:
        self.options = options
        self.library = Library(options.logs, None, public=False)
        self.jobs = Jobs()
        self.budget = Budget(options.max_cost, self._tell_paid_jobs)
        """Every model call of every job draws on this."""

    def status(self) -> dict[str, Any]:
        """The money and the jobs, which every page shows."""
        cap = self.budget.cap
        money = {"cap": cap, "spent": cap - self.budget.left, "calls": self.budget.spent.calls}
        return {"money": money, "jobs": [job.as_json() for job in self.jobs.all.values()]}

    def _tell_paid_jobs(self, text: str) -> None:
        """Pass on news of a provider, such as a rate limit, to the jobs that call models."""
        for job in self.jobs.running("take") + self.jobs.running("play"):
            Reporter(job.note).trouble(text)
