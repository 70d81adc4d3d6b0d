"""Run a contest's rounds. Each step is marked as done in its database, so a stopped contest can go on from there."""

from collections.abc import Callable
from typing import Literal

from stage_server.agents.estimates import Estimate, estimate_call, total
from stage_server.errors import InputError
from stage_server.limits import MAX_MODELS
from stage_server.parallel import run_all
from stage_server.training.company import Charter, Company
from stage_server.training.company_actors import estimate_notes
from stage_server.training.contest.company_round import CompanyRound, OutOfMoney, SharedByRounds
from stage_server.training.contest.leader import leader_among
from stage_server.training.contest.merger import merge
from stage_server.training.contest.recording import record_snapshots
from stage_server.training.contest.store import ContestStore
from stage_server.training.contest.terms import ContestTerms


class Contest:
    """Runs a contest's rounds and any final merger of the rivals, skipping steps that its database marks as done."""

    def __init__(self, terms: ContestTerms, store: ContestStore) -> None:
        """Check that the contest asked for in `terms` agrees with what its database, `store`, already holds.

        Raises InputError if the database is of another play, the merged company's name is taken, or a rival's folder is
        gone.
        """
        self.terms = terms
        self.store = store
        begun = store.rows("contest")
        if begun and begun[0]["play"] != terms.plan.play_folder.play.title:
            raise InputError(f"These companies are in a contest of '{begun[0]['play']}'. Give them new names.")
        on_record = {row["name"] for row in store.rows("companies")}
        rival_names = {rival.name for rival in terms.rivals}
        merged = terms.merged
        if merged and (merged.name in rival_names or (merged.exists and merged.name not in on_record)):
            raise InputError(f"there is already a company {merged.name}. Choose a new name.", field="merge")
        for rival in terms.rivals:
            if rival.name in on_record and not rival.exists:
                raise InputError(f"{rival.folder} is gone. To start this contest afresh, move {store.path} away too.")

    def estimate(self) -> Estimate:
        """What the rest of the contest is likely to cost. A rival's take is priced at the average of the scenes."""
        terms = self.terms
        average_take = total(terms.plan_for([scene]).estimate() for scene in terms.scenes) * (1 / len(terms.scenes))
        takes_read = len(terms.rivals) if terms.scout else 1
        leader = terms.plan.connections[leader_among(terms.roles)]
        leading = estimate_call(leader, read=3000 * takes_read, written=300)
        cost_of_step = {"take": average_take, "snapshot": leading + estimate_notes(terms.plan)}
        left = total(
            cost
            for round_number in range(1, terms.rounds + 1)
            for rival in terms.rivals
            for step, cost in cost_of_step.items()
            if not self.store.is_step_done(round_number, rival.name, step)
        )
        if terms.merged and not self.store.rows("steps", company=terms.merged.name, step="take"):
            return left + terms.plan.estimate()
        return left

    def enter_rivals(self) -> None:
        """Create any rival company that is new, and record the play's title and each rival's first memory and skills.

        Whatever is already on record is left as it is.
        """
        with self.store.writing():
            if not self.store.rows("contest"):
                self.store.insert("contest", play=self.terms.plan.play_folder.play.title)
            for entrant in self.terms.entrants:
                if not entrant.company.exists:
                    entrant.company.create(Charter(directive=entrant.directive))
                if not self.store.rows("companies", name=entrant.company.name):
                    self.store.insert("companies", name=entrant.company.name, directive=entrant.directive)
                    record_snapshots(self.store, 0, entrant.company)

    async def play(self, shared: SharedByRounds, on_round_end: Callable[[int], None]) -> Literal["finished", "cost"]:
        """Play the remaining rounds, and then merge the rivals into one company for a last take if that was asked for.

        Returns `finished`, or `cost` if the money runs out first. `on_round_end` is called with the number of each
        round that this completes. Raises TheaterError if a cast or a provider fails.
        """
        try:
            for round_number in range(1, self.terms.rounds + 1):
                if not self._is_round_done(round_number):
                    await self._play_round(round_number, shared)
                    on_round_end(round_number)
            if self.terms.merged:
                await self._merge_and_play(self.terms.merged, shared)
        except OutOfMoney:
            return "cost"
        finally:
            shared.activity = None
        return "finished"

    def _is_round_done(self, round_number: int) -> bool:
        return all(self.store.is_step_done(round_number, rival.name, "snapshot") for rival in self.terms.rivals)

    async def _play_round(self, round_number: int, shared: SharedByRounds) -> None:
        """Have each rival company play its take, and then give each company its notes.

        All the takes come first, so that a leader who reads its rivals' takes has this round's, whichever company it
        leads.
        """
        company_rounds = [
            CompanyRound(rival, round_number, self.terms, self.store, shared) for rival in self.terms.rivals
        ]
        too_many_processes = len(company_rounds) * len(self.terms.roles) > MAX_MODELS
        try:
            for company_round in company_rounds:
                await company_round.play_take()
                if too_many_processes:
                    await company_round.company_actors.stop_processes()
            for company_round in company_rounds:
                await company_round.learn()
                await company_round.company_actors.stop_processes()
        finally:
            await run_all(company_round.company_actors.stop_processes() for company_round in company_rounds)

    async def _merge_and_play(self, merged: Company, shared: SharedByRounds) -> None:
        """Unite the rivals and have the merged company play its one take, skipping whichever has been done."""
        terms, store = self.terms, self.store
        last_round = max(row["round"] for row in store.rows("steps", company=terms.rivals[0].name, step="snapshot"))
        on_record = store.rows("companies", name=merged.name)
        merged_after = on_record[0]["merged_after"] if on_record else last_round
        if merged_after < last_round:
            shared.tell(f"{merged.name} was merged after round {merged_after}. To merge again, choose a new name.")
        if store.is_step_done(merged_after + 1, merged.name, "take"):
            return
        if not merged.exists:
            merge(terms.rivals, merged, terms.roles, merged_after, store)
            shared.tell(f"The rivals are merged in a new company, {merged.name}.")
        merged_round = CompanyRound(merged, merged_after + 1, terms, store, shared)
        try:
            await merged_round.play_take()
        finally:
            await merged_round.company_actors.stop_processes()
        merged_round.company_actors.save_checkpoint(store.rows("takes", company=merged.name)[-1]["take"])
