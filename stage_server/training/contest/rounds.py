"""Run a contest. Each step is marked in the evidence when it is done, so running it again goes on from there."""

from collections.abc import Callable
from itertools import product
from typing import Literal

from stage_server.agents.estimates import Estimate, estimate_call, total
from stage_server.errors import InputError
from stage_server.limits import MODELS
from stage_server.parallel import run_all
from stage_server.training.company import Charter, Company
from stage_server.training.company_actors import estimate_notes
from stage_server.training.contest.company_round import OutOfMoney, Rehearsal, Venue
from stage_server.training.contest.leader import leader_among
from stage_server.training.contest.merger import merge
from stage_server.training.contest.rules import Rules
from stage_server.training.contest.store import ContestStore


class Contest:
    def __init__(self, rules: Rules, evidence: ContestStore) -> None:
        """Raises InputError if the evidence is of another contest."""
        self.rules, self.evidence = rules, evidence
        if (begun := evidence.rows("contest")) and begun[0]["play"] != rules.plan.play_folder.play.title:
            raise InputError(f"These companies are in a contest of '{begun[0]['play']}'. Give them new names.")
        ours, rivals = {row["name"] for row in evidence.rows("companies")}, {rival.name for rival in rules.rivals}
        if (merged := rules.merged) and (merged.name in rivals or (merged.exists and merged.name not in ours)):
            raise InputError(f"there is already a company {merged.name}. Choose a new name.", field="merge")
        if gone := next((rival for rival in rules.rivals if rival.name in ours and not rival.exists), None):
            raise InputError(f"{gone.folder} is gone. To start this contest afresh, move {evidence.path} away too.")

    def estimate(self) -> Estimate:
        """What the rest is likely to cost, taking each scene to be as likely as another."""
        rules, plan = self.rules, self.rules.plan
        scene = total(rules.playing([name]).estimate() for name in rules.scenes) * (1 / len(rules.scenes))
        leader = plan.connections[leader_among(rules.roles)]
        leading = estimate_call(leader, 3000 * (len(rules.rivals) if rules.scout else 1), 300)
        costs = {"take": scene, "snapshot": leading + estimate_notes(plan)}
        steps = product(range(1, rules.rounds + 1), rules.rivals, costs)
        left = total(costs[step] for number, rival, step in steps if not self.evidence.done(number, rival.name, step))
        gala = rules.merged and not self.evidence.rows("steps", company=rules.merged.name, step="take")
        return left + plan.estimate() if gala else left

    def open(self) -> None:
        with self.evidence.writing():
            if not self.evidence.rows("contest"):
                self.evidence.put("contest", play=self.rules.plan.play_folder.play.title)
            for entry in self.rules.entries:
                if not entry.company.exists:
                    entry.company.found(Charter(directive=entry.directive))
                if not self.evidence.rows("companies", name=entry.company.name):
                    self.evidence.put("companies", name=entry.company.name, directive=entry.directive)
                    self.evidence.snapshot(0, entry.company)

    async def play(self, venue: Venue, ended: Callable[[int], None]) -> Literal["finished", "cost"]:
        """`ended` is told of each round that this completes. Raises TheaterError if a cast or a provider fails."""
        try:
            for number in range(1, self.rules.rounds + 1):
                if not all(self.evidence.done(number, rival.name, "snapshot") for rival in self.rules.rivals):
                    await self._round(number, venue)
                    ended(number)
            if merged := self.rules.merged:
                await self._gala(merged, venue)
        except OutOfMoney:
            return "cost"
        finally:
            venue.now = None
        return "finished"

    async def _round(self, number: int, venue: Venue) -> None:
        """All the takes come before any notes, so that a scout has this round's to read whichever side it is on."""
        rehearsals = [Rehearsal(rival, number, self.rules, self.evidence, venue) for rival in self.rules.rivals]
        try:
            for rehearsal in rehearsals:
                await rehearsal.take()
                if len(rehearsals) * len(self.rules.roles) > MODELS:
                    await rehearsal.troupe.rest()
            for rehearsal in rehearsals:
                await rehearsal.learn()
                await rehearsal.troupe.rest()
        finally:
            await run_all(rehearsal.troupe.rest() for rehearsal in rehearsals)

    async def _gala(self, merged: Company, venue: Venue) -> None:
        rules, evidence = self.rules, self.evidence
        played = max(row["round"] for row in evidence.rows("steps", company=rules.rivals[0].name, step="snapshot"))
        after = next((row["merged_after"] for row in evidence.rows("companies", name=merged.name)), played)
        if after < played:
            venue.tell(f"{merged.name} was merged after round {after}. To merge again, choose a new name.")
        if evidence.done(after + 1, merged.name, "take"):
            return
        if not merged.exists:
            merge(rules.rivals, merged, rules.roles, after, evidence)
        gala = Rehearsal(merged, after + 1, rules, evidence, venue)
        try:
            await gala.take()
        finally:
            await gala.troupe.rest()
        gala.troupe.checkpoint(evidence.rows("takes", company=merged.name)[-1]["take"])
