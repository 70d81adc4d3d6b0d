"""Run one company's part of a contest's round: play a take, have its leader choose the next scene, and give notes.

Each step is recorded when it is done, so a contest that is run again does not repeat it.
"""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from stage_server.agents.budget import Budget
from stage_server.agents.hermes.jobs import Job, JobResult
from stage_server.agents.offstage_jobs import ask_for_json
from stage_server.analysis.report import Report
from stage_server.editing.sources import Source
from stage_server.errors import InputError, TheaterError
from stage_server.live.host import TakeHost
from stage_server.live.live_take import LiveTake
from stage_server.log.actor_transcript import transcript_path
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.pasteable import pasteable_command
from stage_server.take.resuming import resume
from stage_server.take.run import run_planned_take
from stage_server.training.company import Company
from stage_server.training.company_actors import CompanyActors
from stage_server.training.contest.authorship import mark_unearned_skills
from stage_server.training.contest.leader import LeaderReply, leader_among, leader_prompt
from stage_server.training.contest.recording import record_snapshots, record_take_result, record_take_usage
from stage_server.training.contest.store import ContestStore
from stage_server.training.contest.terms import ContestTerms
from stage_server.training.lost_seats import lost_seats


class OutOfMoney(Exception):
    """The budget has run out, so the contest stops where it is."""


@dataclass
class SharedByRounds:
    """The budget, the host of takes and the means of reporting progress, which all of a command's rounds share."""

    budget: Budget
    host: TakeHost
    tell: Callable[[str], None]
    """Reports a line of progress to the user."""
    activity: dict[str, object] | None = None
    """The current `round`, `company`, what it is `doing` and any `take` id, for the scoreboard. None when idle."""


class CompanyRound:
    """Runs one company's part of a contest's round. Call `play_take`, and then `learn` to give the actors notes."""

    def __init__(
        self, company: Company, round_number: int, terms: ContestTerms, store: ContestStore, shared: SharedByRounds
    ) -> None:
        self._name = company.name
        self._round_number = round_number
        self._terms = terms
        self._store = store
        self._shared = shared
        self._plan = terms.plan_for(self._scenes_for(company), company.name)
        self.company_actors = CompanyActors(company, self._plan, shared.budget)
        self._spent_when_last_recorded = shared.budget.spent

    async def play_take(self) -> None:
        """Play the company's take for this round and record its result, unless that has been done already.

        A take that broke off in an earlier command is played on from where it stopped. Raises OutOfMoney, or
        TheaterError if too much of the cast is lost.
        """
        if self._is_done("take"):
            return
        shared = self._shared
        plan = self._plan
        if broken_off := self._last_report_of(self._name):
            self._record_usage(broken_off)
            if self._can_play_on_from(broken_off):
                try:
                    plan = replace(plan, retake=resume(Source(self._name, broken_off.take), None))
                except InputError:  # nothing is left to play: the take lacked only its final curtain
                    self._complete_take(broken_off, finished=True)
                    return
        if shared.budget.left <= 0:
            raise OutOfMoney
        result = await run_planned_take(
            plan, shared.budget, shared.host, actors=self.company_actors.actors, on_start=self._record_start
        )
        report = Report(read_log(result.log))
        self._record_usage(report)
        if result.cause == "cost":
            raise OutOfMoney
        if not result.played_out:
            faults = result.failures or [f"{role}: {why}" for role, why in lost_seats(report.played_events).items()]
            see = pasteable_command(["report", str(result.log)])
            raise TheaterError(f"{self._name} lost too much of its cast. {' '.join(faults)} See: {see}")
        self._complete_take(report, finished=result.cause == "finished")

    async def learn(self) -> None:
        """Give the actors their notes on this round's take, and record a snapshot of their memory and skills.

        First the leader, who is one of the actors, chooses the next scene and writes a note for each role. If the
        take's log has been deleted there is only the snapshot. Raises OutOfMoney, or TheaterError if a provider fails.
        """
        if self._is_done("snapshot"):
            return
        if report := self._last_report_of(self._name):
            self._announce("takes notes")
            self._spent_when_last_recorded = self._shared.budget.spent
            try:
                if not self._is_done("plan"):
                    await self._ask_leader(report)
                roles_left = [role for role in self._terms.roles if not self._is_done(f"notes/{role}")]
                for ending in await run_all(self._give_notes(report, role) for role in roles_left):
                    _raise_if_stopped(ending, f"The notes of {self._name}")
            finally:
                self._record_notes_spending()
            self.company_actors.save_checkpoint(report.take.path.stem)
        company = self.company_actors.company
        log = report.take.path if report else None
        with self._completing("snapshot"):
            unearned = mark_unearned_skills(self._store, self._round_number, company, log)
            record_snapshots(self._store, self._round_number, company)
        for text in unearned:
            self._shared.tell(f"  {text}.")

    def _scenes_for(self, company: Company) -> list[str]:
        """The scenes for a company's take: the one that its leader chose last round, or else the contest's first.

        The company that is made by merging the rivals plays all the contest's scenes.
        """
        if company is self._terms.merged:
            return self._terms.plan.settings.scenes
        plans = self._store.rows("plans", company=company.name, round=self._round_number - 1)
        return [plan["scene"] for plan in plans if plan["scene"] in self._terms.scenes] or self._terms.scenes[:1]

    def _can_play_on_from(self, broken_off: Report) -> bool:
        """Whether a take that broke off has any speech to keep, and is of the same play and scenes as are planned."""
        return (
            bool(broken_off.speeches)
            and broken_off.take.play == self._plan.play_folder.play
            and broken_off.take.opening.settings.scenes == self._plan.settings.scenes
        )

    async def _ask_leader(self, report: Report) -> None:
        """Ask the company's leading actor to choose the next scene and write a note for each role, and record both.

        If it gives no usable reply there are no such notes, and the least rehearsed scene is next.
        """
        name, terms = self._name, self._terms
        log = report.take.path
        leader = leader_among(terms.roles)
        others = [rival.name for rival in terms.rivals if rival.name != name]
        rehearsed = Counter(take["scenes"] for take in self._store.counted_takes(company=name))
        scouted = {}
        if terms.scout:
            scouted = {other: seen.take for other in others if (seen := self._last_report_of(other))}
        prompt = leader_prompt(
            report,
            terms.roles,
            rehearsed,
            terms.scenes,
            scouted,
            company=name.title(),
            rivals=" and ".join(others).title(),
            round=self._round_number,
            rounds=terms.rounds,
        )
        asked = await ask_for_json(
            self.company_actors.actors[leader].agent,
            Job(f"{log.stem}-{leader}-leads", prompt),
            transcript_path(log, leader),
            LeaderReply,
            check=lambda reply: reply.check(terms.scenes),
            after=report.take.events[-1].event_id,
        )
        self._record_notes_spending()
        _raise_if_stopped(asked.ending, f"The leader of {name}")
        if asked.reply:
            scene = asked.reply.scene
            notes = {role: note for role, note in asked.reply.notes.items() if role in terms.roles}
            news = f"{leader} chooses {scene}."
        else:
            scene = min(terms.scenes, key=lambda each: rehearsed[each])
            notes = {}
            news = f"{leader} gave no notes. {asked.ending.text} Next is {scene}."
        with self._completing("plan"):
            self._store.insert(
                "plans", round=self._round_number, company=name, leader=leader, scene=scene, notes=json.dumps(notes)
            )
        self._shared.tell(f"  {news}")

    async def _give_notes(self, report: Report, role: str) -> JobResult:
        """Give one actor its notes, with the leader's note for it, and return how the actor's job ended.

        The step is marked as done, unless the job failed or ran out of money before the actor had saved anything.
        """
        (plan,) = self._store.rows("plans", round=self._round_number, company=self._name)
        note = json.loads(plan["notes"]).get(role, "")
        giver = f"{plan['leader'].title()}, who leads the company"
        lesson = await self.company_actors.give_notes(report, role, note, giver)
        self._record_notes_spending()
        if lesson.ending.how not in ("cost", "failed") or lesson.memories or lesson.skills:
            with self._completing(f"notes/{role}"):
                self._shared.tell(f"  {role:<12} {lesson}")
        return lesson.ending

    def _last_report_of(self, company: str) -> Report | None:
        """The report of a company's last take in this round. None if it has begun none, or the log has been deleted."""
        takes = self._store.rows("takes", round=self._round_number, company=company)
        if not takes:
            return None
        log = self._plan.logs / f"{takes[-1]['take']}.jsonl"
        return Report(read_log(log)) if log.exists() else None

    def _is_done(self, step: str) -> bool:
        return self._store.is_step_done(self._round_number, self._name, step)

    def _completing(self, step: str) -> AbstractContextManager[None]:
        """A transaction for the block's writes, which also marks this step of the company's round as done."""
        return self._store.completing_step(self._round_number, self._name, step)

    def _record_start(self, live: LiveTake) -> None:
        """Record and announce a take as it begins, so that it can be found again if it breaks off."""
        scenes = ", ".join(self._plan.settings.scenes or self._terms.scenes)
        with self._store.writing():
            self._store.insert("takes", take=live.take_id, round=self._round_number, company=self._name, scenes=scenes)
        self._announce(f"plays {scenes}", live.take_id)

    def _record_usage(self, report: Report) -> None:
        with self._store.writing():
            record_take_usage(self._store, self._round_number, self._name, report)

    def _complete_take(self, report: Report, *, finished: bool) -> None:
        """Record how well a take was played, and mark the round's `take` step as done.

        `finished` is False if the take was stopped by a limit before the end of its script.
        """
        with self._completing("take"):
            record_take_result(self._store, self._round_number, self._name, report, finished=finished)

    def _record_notes_spending(self) -> None:
        """Record what has been spent on notes since spending was last recorded.

        This is called after each step, so that little goes unrecorded if the process is killed.
        """
        spent = self._shared.budget.spent
        if spent != self._spent_when_last_recorded:
            with self._store.writing():
                self._store.add_spending(self._round_number, self._name, spent - self._spent_when_last_recorded)
            self._spent_when_last_recorded = spent

    def _announce(self, doing: str, take_id: str | None = None) -> None:
        """Tell the scoreboard and the user what the company is doing."""
        self._shared.activity = {"round": self._round_number, "company": self._name, "doing": doing, "take": take_id}
        when = "The merger" if self.company_actors.company is self._terms.merged else f"Round {self._round_number}"
        self._shared.tell(f"{when}: {self._name} {doing}.")


def _raise_if_stopped(ending: JobResult, what: str) -> None:
    """Raise OutOfMoney if a job ran out of money, or a TheaterError that names `what` if it failed."""
    if ending.how == "cost":
        raise OutOfMoney
    if ending.how == "failed":
        raise TheaterError(f"{what} failed: {ending.text}")
