"""Run a contest. Each step is marked in the evidence when it is done, so running it again goes on from there."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.actors.hermes.runner import Ending, Job, Purse
from stage_server.actors.prices import estimate_errand
from stage_server.actors.supervisor import Plan, Supervisor
from stage_server.company.company import Charter, Company
from stage_server.company.contest.entries import Entry
from stage_server.company.contest.evidence import Evidence
from stage_server.company.contest.leader import Direction, leader_among, leader_prompt
from stage_server.company.contest.merger import merge
from stage_server.company.errands import ask
from stage_server.company.together import together
from stage_server.company.troupe import Troupe, estimate_notes
from stage_server.cutting.report import Report
from stage_server.cutting.resuming import resume
from stage_server.cutting.sources import Source
from stage_server.errors import InputError, TheaterError
from stage_server.limits import MODELS
from stage_server.server.app import House
from stage_server.stage.log import read_take
from stage_server.stage.trace import transcript_path


class _Broke(Exception):
    """The money has run out."""


@dataclass(frozen=True)
class Rules:
    plan: Plan
    """For a take of all the scenes that may be rehearsed."""
    entries: list[Entry]
    rounds: int
    scout: bool
    merged: Company | None

    @property
    def evidence(self) -> Path:
        return self.plan.logs / "contests" / f"{'+'.join(sorted(each.company.name for each in self.entries))}.sqlite"


class Contest:
    def __init__(self, rules: Rules, evidence: Evidence, tell: Callable[[str], None]) -> None:
        self.rules, self.evidence = rules, evidence
        self.now: dict[str, object] | None = None
        """What is going on, for the scoreboard."""
        self._tell, self._plan = tell, rules.plan
        self._rivals, self._roles = [entry.company for entry in rules.entries], list(rules.plan.engagements)
        self._scenes = self._plan.settings.scenes or list(self._plan.production.play.scene_named)
        title, merged = self._plan.production.play.title, rules.merged
        if (begun := evidence.rows("contest")) and begun[0]["play"] != title:
            raise InputError(f"These companies are in a contest of '{begun[0]['play']}'. Give them new names.")
        ours = {row["name"]: row["merged_after"] for row in evidence.rows("companies")}
        if merged and (
            merged.name in [rival.name for rival in self._rivals] or (merged.exists and merged.name not in ours)
        ):
            raise InputError(f"--merge: there is already a company {merged.name}. Choose a new name.")
        if gone := next((rival for rival in self._rivals if rival.name in ours and not rival.exists), None):
            raise InputError(f"{gone.folder} is gone. To start this contest afresh, move {evidence.path} away too.")

    def estimate(self) -> float:
        """Dollars for what is left, taking each scene to be as likely as another."""
        plan, merged = self._plan, self.rules.merged
        scene = sum(self._playing([name]).estimate() for name in self._scenes) / len(self._scenes)
        price = plan.engagements[leader_among(self._roles)].price
        leading = estimate_errand(price, 3000 * (len(self._rivals) if self.rules.scout else 1), 300) if price else 0
        costs = {"take": scene, "snapshot": leading + estimate_notes(plan)}
        due = [
            (n, rival.name, step) for n in range(1, self.rules.rounds + 1) for rival in self._rivals for step in costs
        ]
        gala = merged is not None and not self.evidence.rows("steps", company=merged.name, step="take")
        return sum(costs[each[2]] for each in due if not self.evidence.done(*each)) + plan.estimate() * gala

    def open(self) -> None:
        with self.evidence.writing():
            if not self.evidence.rows("contest"):
                self.evidence.put("contest", play=self._plan.production.play.title)
            for entry in self.rules.entries:
                if not entry.company.exists:
                    entry.company.found(Charter(directive=entry.directive))
                if not self.evidence.rows("companies", name=entry.company.name):
                    self.evidence.put("companies", name=entry.company.name, directive=entry.directive)
                    self.evidence.snapshot(0, entry.company)

    async def play(self, purse: Purse, house: House, url: str, ended: Callable[[int], None]) -> str:
        """`ended` is told of each round that this completes. Raises TheaterError if a cast or a provider fails."""
        try:
            for number in range(1, self.rules.rounds + 1):
                if not all(self.evidence.done(number, rival.name, "snapshot") for rival in self._rivals):
                    await self._round(number, purse, house, url)
                    ended(number)
            if merged := self.rules.merged:
                await self._gala(merged, purse, house, url)
        except _Broke:
            return "cost"
        finally:
            self.now = None
        return "finished"

    async def _round(self, number: int, purse: Purse, house: House, url: str) -> None:
        """All the takes come before any notes, so that a scout has this round's to read whichever side it is on."""
        async with AsyncExitStack() as stack:
            troupes = [await stack.enter_async_context(self._troupe(rival, number, purse)) for rival in self._rivals]
            for troupe in troupes:
                await self._take(number, troupe, purse, house, url)
                if len(troupes) * len(self._roles) > MODELS:
                    await troupe.rest()
            for troupe in troupes:
                if not self.evidence.done(number, troupe.company.name, "snapshot"):
                    if report := self._report(number, troupe.company.name):
                        await self._notes(number, troupe, report, purse)
                    with self.evidence.step(number, troupe.company.name, "snapshot"):
                        self.evidence.snapshot(number, troupe.company)
                    await troupe.rest()

    async def _gala(self, merged: Company, purse: Purse, house: House, url: str) -> None:
        begun = self.evidence.rows("companies", name=merged.name)
        played = max(row["round"] for row in self.evidence.rows("steps", company=self._rivals[0].name, step="snapshot"))
        number = (begun[0]["merged_after"] if begun else played) + 1
        if number <= played:
            self._tell(f"{merged.name} was merged after round {number - 1}. To merge again, give --merge a new name.")
        if not self.evidence.done(number, merged.name, "take"):
            if not merged.exists:
                merge(self._rivals, merged, self._roles, number - 1, self.evidence)
            async with self._troupe(merged, number, purse) as troupe:
                await self._take(number, troupe, purse, house, url)
                troupe.checkpoint(self.evidence.rows("takes", company=merged.name)[-1]["take"])

    def _playing(self, scenes: list[str]) -> Plan:
        return replace(self._plan, settings=self._plan.settings.model_copy(update={"scenes": scenes}))

    def _plan_for(self, company: Company, number: int) -> Plan:
        if company is self.rules.merged:
            return self._plan
        chosen = [row["scene"] for row in self.evidence.rows("plans", company=company.name, round=number - 1)]
        return self._playing([scene for scene in chosen if scene in self._scenes] or self._scenes[:1])

    @asynccontextmanager
    async def _troupe(self, company: Company, number: int, purse: Purse) -> AsyncIterator[Troupe]:
        troupe = Troupe(company, self._plan_for(company, number), purse)
        try:
            yield troupe
        finally:
            await troupe.rest()

    def _report(self, number: int, name: str) -> Report | None:
        """Of its last take in that round, if it has begun one and the log has not been deleted."""
        logs = [
            self._plan.logs / f"{row['take']}.jsonl" for row in self.evidence.rows("takes", round=number, company=name)
        ]
        return Report(read_take(logs[-1])) if logs and logs[-1].exists() else None

    async def _take(self, number: int, troupe: Troupe, purse: Purse, house: House, url: str) -> None:
        """A take that broke off is played on from where it had got to."""
        name, evidence, plan = troupe.company.name, self.evidence, self._plan_for(troupe.company, number)
        if evidence.done(number, name, "take"):
            return
        if broken := self._report(number, name):
            with evidence.writing():
                evidence.witness(number, name, broken)
            same = (broken.take.play, broken.take.opening.settings.scenes) == (
                plan.production.play,
                plan.settings.scenes,
            )
            if broken.speeches and same:
                try:
                    plan = replace(plan, retake=resume(Source(name, broken.take), None))
                except InputError:  # only its curtain was missing
                    with evidence.step(number, name, "take"):
                        evidence.count(number, name, broken, finished=True)
                    return
        if purse.left <= 0:
            raise _Broke
        supervisor = await Supervisor.open(plan, purse, troupe.actors)
        live, scenes = supervisor.live, ", ".join(plan.settings.scenes or self._scenes)
        with evidence.writing():
            evidence.put("takes", take=live.path.stem, round=number, company=name, scenes=scenes)
        house.show(live.feed, live)
        self._announce(number, name, f"plays {scenes}", live.path.stem)
        outcome = await supervisor.run(url)
        report = Report(read_take(outcome.log))
        with evidence.writing():
            evidence.witness(number, name, report)
        if outcome.cause == "cost":
            raise _Broke
        if not outcome.played_out:
            faults = outcome.failures or [f"{role}: {fault}" for role, fault in outcome.outages.items()]
            raise TheaterError(f"{name} lost too much of its cast. {' '.join(faults)} See: theater report {live.path}")
        with evidence.step(number, name, "take"):
            evidence.count(number, name, report, finished=outcome.cause == "finished")

    async def _notes(self, number: int, troupe: Troupe, report: Report, purse: Purse) -> None:
        name, evidence, leader = troupe.company.name, self.evidence, leader_among(self._roles)
        self._announce(number, name, "takes notes")
        counted = purse.spent

        def count_spending() -> None:
            """After each step, so that a kill loses little of it."""
            nonlocal counted
            if purse.spent != counted:
                with evidence.writing():
                    evidence.spend(number, name, purse.spent - counted)
                counted = purse.spent

        async def give(role: str, note: str) -> Ending:
            lesson = await troupe.give_notes(report, role, note, f"{leader.title()}, who leads the company")
            count_spending()
            if lesson.ending.how not in ("cost", "failed") or lesson.memories or lesson.skills:
                with evidence.step(number, name, f"notes/{role}"):
                    self._tell(f"  {role:<12} {lesson}")
            return lesson.ending

        try:
            if not evidence.done(number, name, "plan"):
                await self._lead(number, troupe, report)
                count_spending()
            notes = json.loads(evidence.rows("plans", round=number, company=name)[0]["notes"])
            due = [role for role in self._roles if not evidence.done(number, name, f"notes/{role}")]
            for ending in await together(give(role, notes.get(role, "")) for role in due):
                _require(ending, f"The notes of {name}")
        finally:
            count_spending()
        troupe.checkpoint(report.take.path.stem)

    async def _lead(self, number: int, troupe: Troupe, report: Report) -> None:
        """A leader who gives no usable answer gives no notes, and the least rehearsed scene is next."""
        name, leader, log = troupe.company.name, leader_among(self._roles), report.take.path
        others = [rival.name for rival in self._rivals if rival.name != name]
        takes = self.evidence.rows("takes", company=name)
        rehearsed = Counter(take["scenes"] for take in takes if take["scenes_completed"] is not None)
        scouted = {other: seen.take for other in others if self.rules.scout and (seen := self._report(number, other))}
        facts = {"company": name.title(), "rivals": " and ".join(others).title(), "round": number}
        prompt = leader_prompt(report, self._roles, rehearsed, self._scenes, scouted, rounds=self.rules.rounds, **facts)
        answer = await ask(
            troupe.actors[leader].agent,
            Job(f"{log.stem}-{leader}-leads", prompt),
            transcript_path(log, leader),
            Direction,
            lambda direction: direction.check(self._scenes),
            report.take.events[-1].event_id,
        )
        _require(answer.ending, f"The leader of {name}")
        direction = answer.reply or Direction.model_construct(
            scene=min(self._scenes, key=rehearsed.__getitem__), notes={}
        )
        notes = json.dumps({role: note for role, note in direction.notes.items() if role in self._roles})
        with self.evidence.step(number, name, "plan"):
            self.evidence.put("plans", round=number, company=name, leader=leader, scene=direction.scene, notes=notes)
        chooser = f"{leader} chooses" if answer.reply else f"{leader} gave no notes. {answer.ending.text} Next is"
        self._tell(f"  {chooser} {direction.scene}.")

    def _announce(self, number: int, name: str, doing: str, take: str | None = None) -> None:
        self.now = {"round": number, "company": name, "doing": doing, "take": take}
        self._tell(f"Round {number}: {name} {doing}.")


def _require(ending: Ending, what: str) -> None:
    if ending.how == "cost":
        raise _Broke
    if ending.how == "failed":
        raise TheaterError(f"{what} failed: {ending.text}")
