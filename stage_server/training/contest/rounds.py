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
from stage_server.training.contest.company_round import CompanyRound, OutOfMoney, SharedByRounds
from stage_server.training.contest.leader import leader_among
from stage_server.training.contest.merger import merge
from stage_server.training.contest.store import ContestStore
from stage_server.training.contest.terms import ContestTerms


class Contest:
    def __init__(self, terms: ContestTerms, store: ContestStore) -> None:
        """Raises InputError if the evidence is of another contest."""
        self.terms, self.store = terms, store
        if (begun := store.rows("contest")) and begun[0]["play"] != terms.plan.play_folder.play.title:
            raise InputError(f"These companies are in a contest of '{begun[0]['play']}'. Give them new names.")
        ours, rivals = {row["name"] for row in store.rows("companies")}, {rival.name for rival in terms.rivals}
        if (merged := terms.merged) and (merged.name in rivals or (merged.exists and merged.name not in ours)):
            raise InputError(f"there is already a company {merged.name}. Choose a new name.", field="merge")
        if gone := next((rival for rival in terms.rivals if rival.name in ours and not rival.exists), None):
            raise InputError(f"{gone.folder} is gone. To start this contest afresh, move {store.path} away too.")

    def estimate(self) -> Estimate:
        """What the rest is likely to cost, taking each scene to be as likely as another."""
        terms, plan = self.terms, self.terms.plan
        scene = total(terms.playing([name]).estimate() for name in terms.scenes) * (1 / len(terms.scenes))
        leader = plan.connections[leader_among(terms.roles)]
        leading = estimate_call(leader, 3000 * (len(terms.rivals) if terms.scout else 1), 300)
        costs = {"take": scene, "snapshot": leading + estimate_notes(plan)}
        steps = product(range(1, terms.rounds + 1), terms.rivals, costs)
        left = total(costs[step] for number, rival, step in steps if not self.store.done(number, rival.name, step))
        gala = terms.merged and not self.store.rows("steps", company=terms.merged.name, step="take")
        return left + plan.estimate() if gala else left

    def open(self) -> None:
        with self.store.writing():
            if not self.store.rows("contest"):
                self.store.put("contest", play=self.terms.plan.play_folder.play.title)
            for entrant in self.terms.entrants:
                if not entrant.company.exists:
                    entrant.company.found(Charter(directive=entrant.directive))
                if not self.store.rows("companies", name=entrant.company.name):
                    self.store.put("companies", name=entrant.company.name, directive=entrant.directive)
                    self.store.snapshot(0, entrant.company)

    async def play(self, shared: SharedByRounds, ended: Callable[[int], None]) -> Literal["finished", "cost"]:
        """`ended` is told of each round that this completes. Raises TheaterError if a cast or a provider fails."""
        try:
            for number in range(1, self.terms.rounds + 1):
                if not all(self.store.done(number, rival.name, "snapshot") for rival in self.terms.rivals):
                    await self._round(number, shared)
                    ended(number)
            if merged := self.terms.merged:
                await self._gala(merged, shared)
        except OutOfMoney:
            return "cost"
        finally:
            shared.now = None
        return "finished"

    async def _round(self, number: int, shared: SharedByRounds) -> None:
        """All the takes come before any notes, so that a scout has this round's to read whichever side it is on."""
        company_rounds = [CompanyRound(rival, number, self.terms, self.store, shared) for rival in self.terms.rivals]
        try:
            for company_round in company_rounds:
                await company_round.take()
                if len(company_rounds) * len(self.terms.roles) > MODELS:
                    await company_round.company_actors.rest()
            for company_round in company_rounds:
                await company_round.learn()
                await company_round.company_actors.rest()
        finally:
            await run_all(company_round.company_actors.rest() for company_round in company_rounds)

    async def _gala(self, merged: Company, shared: SharedByRounds) -> None:
        terms, store = self.terms, self.store
        played = max(row["round"] for row in store.rows("steps", company=terms.rivals[0].name, step="snapshot"))
        after = next((row["merged_after"] for row in store.rows("companies", name=merged.name)), played)
        if after < played:
            shared.tell(f"{merged.name} was merged after round {after}. To merge again, choose a new name.")
        if store.done(after + 1, merged.name, "take"):
            return
        if not merged.exists:
            merge(terms.rivals, merged, terms.roles, after, store)
        gala = CompanyRound(merged, after + 1, terms, store, shared)
        try:
            await gala.take()
        finally:
            await gala.company_actors.rest()
        gala.company_actors.checkpoint(store.rows("takes", company=merged.name)[-1]["take"])
