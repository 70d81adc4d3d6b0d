"""Hold a contest: rival companies rehearse round after round, while a scoreboard shows how they stand."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import PositiveInt

from stage_server.agents.budget import Budget
from stage_server.agents.hermes.scanner import scan_texts
from stage_server.agents.preflight import needs_model_error
from stage_server.app.costs import report_cost
from stage_server.app.paid_run import PaidRunResult, check_report_file, read_surviving_takes, run_until_stopped
from stage_server.app.plan_takes import open_play
from stage_server.errors import InputError
from stage_server.export.report_page import write_report
from stage_server.live.feed import Feed
from stage_server.live.host import TakeHost
from stage_server.log.events import Spending
from stage_server.log.reader import read_log
from stage_server.progress import OnProgress, Progress, Reporter
from stage_server.stopping import StopRequest
from stage_server.take.options import TakeOptions
from stage_server.take.planning import confirm_take, draft_take, warn_of_souls
from stage_server.timeline.played import play_through
from stage_server.timeline.poster import poster_of
from stage_server.training.company import Company
from stage_server.training.contest.company_round import SharedByRounds
from stage_server.training.contest.rounds import Contest
from stage_server.training.contest.standings import standings, standings_in_full
from stage_server.training.contest.store import ContestStore
from stage_server.training.contest.terms import ContestTerms, Entrant, read_entrants
from stage_server.training.founding import announce_new_companies
from stage_server.training.private_paths import PrivatePaths
from stage_server.training.records import lock_exclusively


class ContestOptions(TakeOptions):
    """The options for a contest: the rival companies, the number of rounds, and the usual options for each take."""

    play: str
    companies: list[tuple[str, str]]
    """Each rival's name, and an instruction to add to its actors' souls. Empty means the two bundled companies."""
    rounds: PositiveInt
    scout: bool
    """Whether each company's leader, the actor who plans its next round, may read the rivals' last takes."""
    merge: str | None
    """The name of a company into which to merge the rivals after the last round. None means no merger."""
    report: Path | None
    """Where to write the HTML report. None puts it beside the database that records the contest."""


@dataclass(frozen=True)
class RoundEnded(Progress):
    """A progress event, sent when every rival company has played a round's take and been given its notes."""

    number: int
    points: dict[str, int]
    """Each company's total points so far, by its name."""
    spent: Spending


class OpenContest:
    """A contest that is ready to be played, shown and voted on. `open_contest` makes one.

    Its companies and its evidence (the database that records it) are locked against other commands.
    """

    def __init__(self, contest: Contest, report: Path, host: TakeHost, budget: Budget, reporter: Reporter) -> None:
        self.evidence_file = contest.store.path
        self._contest = contest
        self._store = contest.store
        self._report = report
        self._reporter = reporter
        self._shared = SharedByRounds(budget, host, reporter.info)
        self._private = PrivatePaths([contest.terms.plan.logs])
        self._posters: dict[str, dict[str, object]] = {}
        for take in read_surviving_takes(self._counted_logs()).values():
            host.show(Feed.recorded(take))

    async def play(self, stop: StopRequest) -> PaidRunResult:
        """Play the remaining rounds, write the HTML report, and return the standings. The host must be serving."""
        ending = await run_until_stopped(self._contest.play(self._shared, self._report_round), stop)
        self.write_report()
        figures = standings(self._store) | {"evidence": str(self.evidence_file.absolute())}
        return PaidRunResult(ending, self._shared.budget.spent, self._report, figures)

    def scoreboard(self, voter: str) -> dict[str, object]:
        """The JSON for one viewer's scoreboard: the standings, each company's latest poster, and that viewer's vote."""
        figures = self._figures()
        shown = [take_id for take_id in figures["posters"] if take_id in self._shared.host.feeds]
        posters = {each: self._poster(each) for each in shown}
        return {"kind": "contest", "figures": figures, "posters": posters, "vote": self._store.vote_of(voter)}

    def vote(self, voter: str, company: str) -> bool:
        """Record a viewer's vote for a company, in place of that viewer's last vote.

        Returns False if the company is not one of the rivals, or if there are too many voters already.
        """
        return self._store.vote(voter, company)

    def write_report(self) -> None:
        """Write the HTML report with the present standings and votes. Call it again if more votes come in."""
        title = " against ".join(rival.name.title() for rival in self._contest.terms.rivals)
        takes = self._private.hidden_in_takes(read_surviving_takes(self._counted_logs()))
        write_report(self._report, "contest", title, self._figures(), takes)

    def _figures(self) -> dict[str, Any]:
        """The full standings without the user's paths, the number of rounds planned, and what is being done now."""
        figures: dict[str, Any] = self._private.hidden_in(standings_in_full(self._store))
        return figures | {"rounds": self._contest.terms.rounds, "now": self._shared.activity}

    def _counted_logs(self) -> list[Path]:
        """The logs of the takes that count towards the standings, which leaves out any take that was broken off."""
        return [self._log_of(row["take"]) for row in self._store.counted_takes()]

    def _log_of(self, take_id: str) -> Path:
        return self._contest.terms.plan.logs / f"{take_id}.jsonl"

    def _poster(self, take_id: str) -> dict[str, object]:
        """The data from which the browser draws a take's thumbnail. It is worked out once for each take."""
        if take_id not in self._posters:
            take = read_log(self._log_of(take_id))
            self._posters[take_id] = poster_of(take.play, [played.entry for played in play_through(take)])
        return self._posters[take_id]

    def _report_round(self, number: int) -> None:
        points = {name: company["points"] for name, company in standings(self._store)["companies"].items()}
        self._reporter(RoundEnded(number, points, self._shared.budget.spent))


@contextmanager
def open_contest(
    options: ContestOptions, host: TakeHost, on_progress: OnProgress | None = None
) -> Iterator[OpenContest]:
    """Check a contest's options, report its likely cost, and yield it ready to play. Raises TheaterError.

    Its companies, and the database that records it, are locked until the block ends. A contest between the same
    companies that was begun before goes on from where it stopped.
    """
    reporter = Reporter(on_progress)
    terms = _terms(options, reporter)
    report = options.report or terms.evidence_file.with_suffix(".html")
    check_report_file(report)
    with ExitStack() as stack:
        stack.enter_context(lock_exclusively(terms.evidence_file, "This contest"))
        contest = Contest(terms, stack.enter_context(closing(ContestStore(terms.evidence_file))))
        for company in filter(None, [*terms.rivals, terms.merged]):
            stack.enter_context(company.locked())
        report_cost(contest.estimate(), terms.plan.connections.values(), options.max_cost, reporter)
        if contest.store.rows("takes"):
            reporter.info(f"This contest has begun, and goes on from what is in {terms.evidence_file}.")
        announce_new_companies(terms.rivals, options.logs, reporter)
        contest.enter_rivals()
        yield OpenContest(contest, report, host, Budget(options.max_cost, reporter.trouble), reporter)


def _terms(options: ContestOptions, reporter: Reporter) -> ContestTerms:
    """Check the options and the models, and gather the contest's settings: take plan, rivals, rounds and merger."""
    entrants = read_entrants(options.companies, options.logs)
    merged = None if options.merge is None else Company(options.logs, options.merge)
    draft = draft_take(open_play(options.play, reporter), options)
    if not draft.casting.models:
        raise needs_model_error("A contest")
    terms = ContestTerms(confirm_take(draft, reporter), entrants, options.rounds, options.scout, merged)
    _check_directives(entrants, reporter)
    warn_of_souls([soul for entrant in entrants for soul in entrant.company.own_souls()], reporter)
    return terms


def _check_directives(entrants: list[Entrant], reporter: Reporter) -> None:
    """Raise InputError if Hermes would flag a company's directive as prompt injection.

    A directive is an instruction that is added to each of the company's souls, so Hermes would ignore them all.
    """
    for entrant, hits in zip(
        entrants, scan_texts([entrant.directive for entrant in entrants], reporter.info), strict=True
    ):
        if hits:
            _, why = hits[0]
            raise InputError(f"the directive of {entrant.company.name} goes in every soul. {why}", field="companies")
