"""Ask a playwright for a play, check each draft, and send it back with its faults."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, estimate_call
from stage_server.agents.hermes.driver.context import tokens_in
from stage_server.agents.hermes.home import AgentProfile, write_home
from stage_server.agents.hermes.jobs import Job
from stage_server.agents.hermes.runner import Agent
from stage_server.agents.offstage_jobs import run_offstage_job
from stage_server.authoring.playwright.commissions import Commission
from stage_server.bundled import CAST
from stage_server.errors import TheaterError, first_fault
from stage_server.play.manifest import RunnerLimits
from stage_server.play.model import Play
from stage_server.template import fill
from stage_server.text import printable
from stage_server.text_files import read_text

_DRAFTS = 3
"""The most drafts that are asked for: the first, and two more if it is sent back."""
UNUSABLE_REPLY = "draft.txt"
"""The file that keeps the playwright's last reply, if no play could be made of any."""
_MOST_REPLY_TOKENS, _TYPICAL_REPLY_TOKENS = 12_000, 2500
_MOST_FAULTS_SENT = 12

Check = Callable[[dict[str, str]], tuple[Play | None, list[str]]]
"""Checks a play's files, given by name, and returns the play if it can be read, and its faults."""


class _Merit(IntEnum):
    """How good a draft is. Of two that are as good, the later is kept."""

    UNREADABLE = 0
    FAULTY = 1
    NOT_AS_ASKED = 2
    RIGHT = 3


class Drafting:
    """One playwright's work on one commission. Whenever `run` ends, however it ends, the best draft so far is here."""

    def __init__(self, commission: Commission, connection: ModelConnection, check: Check, home: Path) -> None:
        self.commission, self.connection, self.home = commission, connection, home
        self._check = check
        self.files: dict[str, str] = {}
        """The draft's files by name. Empty until the playwright has replied."""
        self.faults: list[str] = []
        """What keeps the draft from being performed."""
        self.shortcomings: list[str] = []
        """How the draft differs from what was asked for, though it can be performed."""
        self._merit = _Merit.UNREADABLE

    def estimate(self) -> Estimate:
        """What the work is likely to cost, from one draft to all that there may be."""
        asked = tokens_in(self.commission.prompt())
        calls = [
            estimate_call(self.connection, asked + earlier * _TYPICAL_REPLY_TOKENS, _TYPICAL_REPLY_TOKENS)
            for earlier in range(_DRAFTS)
        ]
        return replace(calls[0], high=sum(call.high for call in calls))

    async def run(self, budget: Budget, tell: Callable[[str], None]) -> Literal["finished", "cost"]:
        """Ask for drafts until one has nothing wrong with it, or `_DRAFTS` have been written, or the money runs out.

        `tell` is given each line of progress. Raises TheaterError if the model cannot be called.
        """
        connection = self.connection
        profile = AgentProfile(read_text(CAST / "playwright" / "soul.md").strip(), acts=False)
        write_home(self.home, profile, connection.model, has_key=bool(connection.credentials))
        agent = Agent("playwright", connection, self.home, budget, RunnerLimits())
        job = Job("play", self.commission.prompt(), reply_tokens=_MOST_REPLY_TOKENS, reply_seconds=600)
        try:
            for number in range(1, _DRAFTS + 1):
                tell(f"The playwright is writing draft {number}.")
                ending = await run_offstage_job(agent, job, self.home / "transcript.jsonl", turns=1)
                if ending.how == "cost":
                    return "cost"
                if ending.how in ("failed", "time", "halted"):
                    raise TheaterError(
                        f"The playwright did not answer. {ending.text}", advice="Try again, or another {model}."
                    )
                wrong = await asyncio.to_thread(self._consider, ending.text)
                if not wrong:
                    break
                tell("\n  ".join([f"Draft {number} is not right:", *wrong[:_MOST_FAULTS_SENT]]))
                job = replace(job, resume=fill("playwright/mend", faults=wrong[:_MOST_FAULTS_SENT]))
        finally:
            await agent.close()
        return "finished"

    def _consider(self, reply: str) -> list[str]:
        """Check a reply, keep it unless an earlier draft was better, and return all that is wrong with it."""
        shortcomings: list[str] = []
        try:
            manuscript = self.commission.manuscript(reply)
        except ValueError as error:
            why = first_fault(error) if isinstance(error, ValidationError) else str(error)
            files, faults = {UNUSABLE_REPLY: f"{printable(reply)}\n"}, [f"The reply could not be used: {why}."]
            merit = _Merit.UNREADABLE
        else:
            files = manuscript.files
            play, faults = self._check(files)
            faults = [*manuscript.faults, *faults]
            shortcomings = self.commission.shortcomings(play) if play and not faults else []
            merit = _Merit.FAULTY if faults else _Merit.NOT_AS_ASKED if shortcomings else _Merit.RIGHT
        if merit >= self._merit:
            self.files, self.faults, self.shortcomings, self._merit = files, faults, shortcomings, merit
        return [*faults, *shortcomings]
