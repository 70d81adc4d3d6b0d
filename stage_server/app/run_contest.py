"""From the options of `contest` to its scoreboard and its report."""

import asyncio
import socket
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any

from stage_server.agents.budget import Budget
from stage_server.agents.hermes.scanner import objections
from stage_server.app.paid_run import conclude, open_budget, report_file, see_through, takes_at, write_report
from stage_server.app.plan_takes import Request, plan_for_models, warn_of_souls
from stage_server.cli.bill import spent
from stage_server.cli.output import Output
from stage_server.cli.session import Interrupt, open_browser
from stage_server.cli.tables import table
from stage_server.errors import InputError
from stage_server.live.feed import Feed
from stage_server.live.listener import claim_beside_loopback, listening
from stage_server.log.reader import read_log
from stage_server.server.player import House
from stage_server.server.scoreboard import Scoreboard
from stage_server.timeline.played import play_through
from stage_server.timeline.poster import poster_of
from stage_server.training.company import Company
from stage_server.training.contest.company_round import Venue
from stage_server.training.contest.rounds import Contest
from stage_server.training.contest.rules import Rules, read_entries
from stage_server.training.contest.standings import standings, standings_in_full
from stage_server.training.contest.store import ContestStore
from stage_server.training.records import exclusively


def hold_contest(
    request: Request, given: list[str], rounds: int, scout: bool, merge: str | None, file: Path | None, output: Output
) -> int:
    """The exit status."""
    entries, merged = read_entries(given, request.logs), None if merge is None else Company(request.logs, merge)
    rules = Rules(plan_for_models(request, "A contest", output), entries, rounds, scout, merged)
    for entry, hits in zip(entries, objections([entry.directive for entry in entries], output.tell), strict=True):
        if hits:
            raise InputError(f"--company: the directive of {entry.company.name} goes in every soul. {hits[0][1]}")
    warn_of_souls([soul for entry in entries for soul in entry.company.own_souls()], output)
    file = report_file(file or rules.evidence.with_suffix(".html"))
    with ExitStack() as stack:
        stack.enter_context(exclusively(rules.evidence, "This contest"))
        contest = Contest(rules, stack.enter_context(closing(ContestStore(rules.evidence))))
        for company in filter(None, [*rules.rivals, merged]):
            stack.enter_context(company.held())
        listeners = claim_beside_loopback(request.port, request.host)
        budget = open_budget(contest.estimate(), "", rules.plan.connections.values(), request.max_cost, output)
        if contest.evidence.rows("takes"):
            output.tell(f"This contest has begun, and goes on from what is in {rules.evidence}.")
        contest.open()
        return asyncio.run(_hold(contest, request, budget, listeners, file, output))


async def _hold(
    contest: Contest, request: Request, budget: Budget, listeners: list[socket.socket], file: Path, output: Output
) -> int:
    evidence, interrupt = contest.evidence, Interrupt()

    def logs() -> list[Path]:
        counted = (row["take"] for row in evidence.rows("takes") if row["scenes_completed"] is not None)
        return [request.logs / f"{take}.jsonl" for take in counted]

    def figures() -> dict[str, Any]:
        return standings_in_full(evidence) | {"rounds": contest.rules.rounds, "now": venue.now}

    @cache
    def poster(name: str) -> dict[str, object]:
        take = read_log(request.logs / f"{name}.jsonl")
        return poster_of(take.play, [played.entry for played in play_through(take)])

    def state() -> dict[str, object]:
        now = figures()
        posters = {name: poster(name) for name in now["posters"] if name in house.feeds}
        return {"kind": "contest", "figures": now, "posters": posters}

    def ended(number: int) -> None:
        points = {name: each["points"] for name, each in standings(evidence)["companies"].items()}
        output.record("round", round=number, points=points)
        output.tell(
            f"After round {number}: {', '.join(f'{n} {p}' for n, p in points.items())}. {spent(budget.spent)}.", "bold"
        )

    scoreboard, public = Scoreboard(state, evidence.vote), request.host is not None
    house = House(public=public, routes=scoreboard.routes(public=public))
    for take in takes_at(logs()).values():
        house.show(Feed.recorded(take))
    async with listening(house, *listeners) as address:
        venue = Venue(budget, house, address.mcp, output.tell)
        url = address.link("scoreboard", scoreboard.token, request.host) if public else f"{address.url}scoreboard"
        output.record("listening", url=url, ws=address.ws, evidence=str(evidence.path.absolute()))
        output.tell(f"The scoreboard is at {url}", "bold")
        if not request.headless:
            open_browser(url)
        cause = await see_through(contest.play(venue, ended), interrupt)
        record: dict[str, Any] = standings(evidence) | {"evidence": str(evidence.path.absolute())}
        _show_standings(record, output)
        title = " against ".join(rival.name.title() for rival in contest.rules.rivals)
        write_report(file, "contest", title, figures(), takes_at(logs()))
        status = conclude("contest", cause, budget, file, record, output)
        if not (request.headless or interrupt.event.is_set()):
            output.tell(f"The scoreboard stays open for votes at {url}  Ctrl-C to close it.")
            await interrupt.event.wait()
            write_report(file, "contest", title, figures(), takes_at(logs()))
        return status


def _show_standings(record: dict[str, Any], output: Output) -> None:
    """A merged company is no rival, so it has its milestones in place of points."""
    columns = ("points", "scenes", "skills", "versions", "votes")
    rivals = {name: each for name, each in record["companies"].items() if not each["merged"]}
    rows = [[name, *(str(each[column]) for column in columns)] for name, each in rivals.items()]
    output.show(table(["Company", *(f">{column.title()}" for column in columns)], rows))
    for milestone in record["milestones"]:
        if milestone["company"] not in rivals:
            output.tell(f"{milestone['text']}.")
