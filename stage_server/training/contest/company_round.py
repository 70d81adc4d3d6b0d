"""One company's share of one round: its take, its leader's choice, and its notes. Each step is done only once."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from stage_server.agents.budget import Budget
from stage_server.agents.hermes.jobs import Ending, Job
from stage_server.analysis.report import Report
from stage_server.editing.sources import Source
from stage_server.errors import InputError, TheaterError
from stage_server.live.host import TakeHost
from stage_server.live.live_take import LiveTake
from stage_server.log.actor_transcript import transcript_path
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.take.resuming import resume
from stage_server.take.run import run_planned_take
from stage_server.training.company import Company
from stage_server.training.company_actors import CompanyActors
from stage_server.training.contest.leader import LeaderReply, leader_among, leader_prompt
from stage_server.training.contest.store import ContestStore
from stage_server.training.contest.terms import ContestTerms
from stage_server.training.offstage_jobs import ask


class OutOfMoney(Exception):
    pass


@dataclass
class SharedByRounds:
    """What every rehearsal of one command shares."""

    budget: Budget
    host: TakeHost
    tell: Callable[[str], None]
    now: dict[str, object] | None = None
    """What is going on, for the scoreboard."""


class CompanyRound:
    def __init__(
        self, company: Company, number: int, terms: ContestTerms, store: ContestStore, shared: SharedByRounds
    ) -> None:
        self._name, self._number, self._terms, self._store, self._shared = (
            company.name,
            number,
            terms,
            store,
            shared,
        )
        chosen = [row["scene"] for row in store.rows("plans", company=company.name, round=number - 1)]
        scenes = [scene for scene in chosen if scene in terms.scenes] or terms.scenes[:1]
        self._plan = terms.playing(terms.plan.settings.scenes if company is terms.merged else scenes, company.name)
        self.company_actors = CompanyActors(company, self._plan, shared.budget)
        self._counted = shared.budget.spent

    async def take(self) -> None:
        """A take that broke off is played on from where it had got to. Raises TheaterError if the cast is lost."""
        name, number, store, shared, plan = self._name, self._number, self._store, self._shared, self._plan
        if store.done(number, name, "take"):
            return
        if broken := self._report(name):
            self._witness(broken)
            take = broken.take
            if (
                broken.speeches
                and take.play == plan.play_folder.play
                and take.opening.settings.scenes == plan.settings.scenes
            ):
                try:
                    plan = replace(plan, retake=resume(Source(name, take), None))
                except InputError:  # only its curtain was missing
                    self._count(broken, finished=True)
                    return
        if shared.budget.left <= 0:
            raise OutOfMoney

        def on_start(live: LiveTake) -> None:
            scenes = ", ".join(plan.settings.scenes or self._terms.scenes)
            with store.writing():
                store.put("takes", take=live.take_id, round=number, company=name, scenes=scenes)
            self._announce(f"plays {scenes}", live.take_id)

        result = await run_planned_take(
            plan, shared.budget, shared.host, actors=self.company_actors.actors, on_start=on_start
        )
        self._witness(report := Report(read_log(result.log)))
        if result.cause == "cost":
            raise OutOfMoney
        if not result.played_out:
            faults = result.failures or [f"{role}: {fault}" for role, fault in result.outages.items()]
            raise TheaterError(f"{name} lost too much of its cast. {' '.join(faults)} See: theater report {result.log}")
        self._count(report, finished=result.cause == "finished")

    async def learn(self) -> None:
        """The notes, unless the take's log has been deleted, and then a snapshot."""
        name, number, store = self._name, self._number, self._store
        if store.done(number, name, "snapshot"):
            return
        if report := self._report(name):
            self._announce("takes notes")
            self._counted = self._shared.budget.spent
            try:
                if not store.done(number, name, "plan"):
                    await self._lead(report)
                due = [role for role in self._terms.roles if not store.done(number, name, f"notes/{role}")]
                for ending in await run_all(self._give_notes(report, role) for role in due):
                    _require(ending, f"The notes of {name}")
            finally:
                self._count_spending()
            self.company_actors.checkpoint(report.take.path.stem)
        with store.step(number, name, "snapshot"):
            store.snapshot(number, self.company_actors.company)

    async def _lead(self, report: Report) -> None:
        """A leader who gives no usable answer gives no notes, and the least rehearsed scene is next."""
        name, terms, log, leader = self._name, self._terms, report.take.path, leader_among(self._terms.roles)
        others = [rival.name for rival in terms.rivals if rival.name != name]
        takes = self._store.rows("takes", company=name)
        rehearsed = Counter(take["scenes"] for take in takes if take["scenes_completed"] is not None)
        scouted = {other: seen.take for other in others if terms.scout and (seen := self._report(other))}
        facts = {"company": name.title(), "rivals": " and ".join(others).title(), "round": self._number}
        prompt = leader_prompt(report, terms.roles, rehearsed, terms.scenes, scouted, rounds=terms.rounds, **facts)
        answer = await ask(
            self.company_actors.actors[leader].agent,
            Job(f"{log.stem}-{leader}-leads", prompt),
            transcript_path(log, leader),
            LeaderReply,
            lambda reply: reply.check(terms.scenes),
            report.take.events[-1].event_id,
        )
        self._count_spending()
        _require(answer.ending, f"The leader of {name}")
        scene = answer.reply.scene if answer.reply else min(terms.scenes, key=rehearsed.__getitem__)
        notes = {role: note for role, note in answer.reply.notes.items() if role in terms.roles} if answer.reply else {}
        with self._store.step(self._number, name, "plan"):
            self._store.put(
                "plans", round=self._number, company=name, leader=leader, scene=scene, notes=json.dumps(notes)
            )
        chooser = f"{leader} chooses" if answer.reply else f"{leader} gave no notes. {answer.ending.text} Next is"
        self._shared.tell(f"  {chooser} {scene}.")

    async def _give_notes(self, report: Report, role: str) -> Ending:
        (plan,) = self._store.rows("plans", round=self._number, company=self._name)
        note, giver = json.loads(plan["notes"]).get(role, ""), f"{plan['leader'].title()}, who leads the company"
        lesson = await self.company_actors.give_notes(report, role, note, giver)
        self._count_spending()
        if lesson.ending.how not in ("cost", "failed") or lesson.memories or lesson.skills:
            with self._store.step(self._number, self._name, f"notes/{role}"):
                self._shared.tell(f"  {role:<12} {lesson}")
        return lesson.ending

    def _report(self, name: str) -> Report | None:
        """Of a company's last take in this round, if it has begun one and the log has not been deleted."""
        takes = self._store.rows("takes", round=self._number, company=name)
        log = self._plan.logs / f"{takes[-1]['take']}.jsonl" if takes else None
        return Report(read_log(log)) if log and log.exists() else None

    def _witness(self, report: Report) -> None:
        with self._store.writing():
            self._store.witness(self._number, self._name, report)

    def _count(self, report: Report, *, finished: bool) -> None:
        with self._store.step(self._number, self._name, "take"):
            self._store.count(self._number, self._name, report, finished=finished)

    def _count_spending(self) -> None:
        """After each step of the notes, so that a kill loses little of it."""
        if (spent := self._shared.budget.spent) != self._counted:
            with self._store.writing():
                self._store.spend(self._number, self._name, spent - self._counted)
            self._counted = spent

    def _announce(self, doing: str, take: str | None = None) -> None:
        self._shared.now = {"round": self._number, "company": self._name, "doing": doing, "take": take}
        when = "The merger" if self.company_actors.company is self._terms.merged else f"Round {self._number}"
        self._shared.tell(f"{when}: {self._name} {doing}.")


def _require(ending: Ending, what: str) -> None:
    if ending.how == "cost":
        raise OutOfMoney
    if ending.how == "failed":
        raise TheaterError(f"{what} failed: {ending.text}")
