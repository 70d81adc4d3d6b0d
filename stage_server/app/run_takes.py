"""Run a booking: one take or a batch of them, on one port."""

import asyncio
import shlex
from contextlib import nullcontext

from stage_server.agents.brief import prompt_for, soul_of
from stage_server.agents.budget import Budget
from stage_server.agents.hermes.driver.request import HERMES_PREFIX
from stage_server.agents.hermes.home import AgentProfile, write_home
from stage_server.agents.keys import ENDPOINT_KEY, find_key
from stage_server.app.company_notes import after_curtain
from stage_server.app.plan_takes import Booking
from stage_server.cli.monitor import money, monitor
from stage_server.cli.output import INTERRUPTED, Output, complain
from stage_server.cli.session import Interrupt, open_browser
from stage_server.live.listener import Address, listening
from stage_server.live.live_take import LiveTake
from stage_server.live.open_seats import listed
from stage_server.log.verbs import MAX_POLL
from stage_server.server.player import House
from stage_server.take.supervisor import Outcome, Supervisor
from stage_server.training.company import Charter
from stage_server.training.company_actors import CompanyActors

_CAUSES = {
    "finished": "The play is over.",
    "events": "The take ran out of events. Raise --max-events.",
    "time": "The take ran out of time. Raise --max-minutes.",
    "cost": "The take reached its cap. Raise --max-cost.",
    "cast-lost": "Too much of the cast was lost.",
    "interrupted": "The take was interrupted.",
}
_LAST_ANSWERS = 1.0
"""Seconds for guests who were acting at the curtain to call once more, and hear of it."""


def run_evening(booking: Booking, output: Output) -> int:
    """The exit status."""
    with booking.company.held() if booking.company else nullcontext():
        if booking.company and not booking.company.exists:
            booking.company.found(Charter())
        return asyncio.run(_evening(booking, output))


async def _evening(booking: Booking, output: Output) -> int:
    request, interrupt, house = booking.request, Interrupt(), House(public=booking.request.host is not None)
    causes: list[str] = []
    budget, company = Budget(request.max_cost, output.notify), booking.company
    async with listening(house, *booking.listeners) as address:
        while len(causes) < request.count and not interrupt.event.is_set():
            if budget.left <= 0:
                output.tell(f"The money ran out after {len(causes)} of {request.count} takes. Raise --max-cost.")
                causes.append("cost")
                break
            notes = {} if causes else booking.notes
            troupe = CompanyActors(company, booking.plan, budget, notes, resume=request.resume) if company else None
            supervisor = await Supervisor.open(booking.plan, budget, troupe.actors if troupe else None)
            house.show(supervisor.live.feed, supervisor.live)
            try:
                with listed(address.mcp, _open_seats(booking, supervisor.live)):  # before anyone is told of the take
                    _announce(booking, supervisor.live, address, output)
                    if not request.headless and not causes:
                        open_browser(address.url)
                    outcome = await _perform(supervisor, address, interrupt, output)
                learnt = await after_curtain(troupe, outcome, notes, interrupt, output) if troupe else {}
            finally:
                if troupe:
                    await troupe.rest()
            log, usage = str(outcome.log.absolute()), outcome.usage.model_dump()
            output.record("curtain", log=log, cause=outcome.cause, usage=usage, **learnt)
            causes.append(outcome.cause)
            if any(seat.player == "guest" for seat in booking.plan.seats) and not interrupt.event.is_set():
                await asyncio.sleep(_LAST_ANSWERS)
            if outcome.cause in ("cost", "cast-lost"):  # the next take would go the same way
                break
        if interrupt.event.is_set() and (len(causes) < request.count or causes[-1] == "interrupted" or company):
            return INTERRUPTED
        if not request.headless and house.live and house.live.performance.book.beat:
            output.tell(f"The browser plays it at its own pace, at {address.url}  Ctrl-C when you have seen it.")
            await interrupt.event.wait()
    return int(set(causes) != {"finished"})


async def _perform(supervisor: Supervisor, address: Address, interrupt: Interrupt, output: Output) -> Outcome:
    agents = [actor.agent for actor in supervisor.actors.values()]

    def stop() -> None:
        supervisor.live.stop("interrupted")
        if any(agent.is_calling for agent in agents):
            output.notify("Waiting for the calls under way, to learn their cost. Ctrl-C again stops at once.")
            interrupt.then = stop_at_once

    def stop_at_once() -> None:
        for agent in agents:
            agent.kill()

    interrupt.then = stop
    if interrupt.event.is_set():
        interrupt.then()
    async with monitor(supervisor.live, output):
        outcome = await supervisor.run(address.mcp)
    for failure in outcome.failures:
        complain(failure)
    if outcome.failures and supervisor.actors:
        homes = next(iter(supervisor.actors.values())).agent.home.parent
        complain(f"Check the key and the model, or recast with --model or --understudy. Logs are in {homes}")
    spent = f" {outcome.usage.calls} model calls, {money(supervisor.live.performance)}." if outcome.usage.calls else ""
    output.tell(
        f"{_CAUSES[outcome.cause]}{spent} See it again with: theater replay {shlex.quote(str(outcome.log))}", "bold"
    )
    if outcome.usage.calls and supervisor.live.performance.a_model_has_acted and outcome.cause != "finished":
        output.tell(f"To keep this much and play on, use --from {shlex.quote(str(outcome.log))}")
    return outcome


def _open_seats(booking: Booking, live: LiveTake) -> dict[str, str]:
    """Each open seat's token, by role."""
    return {seat.role: live.tokens[seat.role] for seat in booking.plan.seats if seat.player == "guest"}


def _announce(booking: Booking, live: LiveTake, address: Address, output: Output) -> None:
    tokens = _open_seats(booking, live)
    links = {role: address.link("seat", token, booking.request.host) for role, token in tokens.items()}
    commands = [_write_guest_home(booking, role, address, tokens[role]) for role in booking.home_models]
    output.record(
        "listening",
        url=address.url,
        mcp=address.mcp,
        ws=address.ws,
        log=str(live.path.absolute()),
        seats=tokens,
        links=links,
    )
    output.tell(f"{live.performance.play.title}: watch at {address.url}", "bold")
    if tokens:
        output.tell("Open seats. A person opens the link:")
        for role, link in links.items():
            output.tell(f"  {role:<12} {link}")
        output.tell(f"An MCP client calls {address.mcp} with 'Authorization: Bearer TOKEN'. The token follows the #.")
        output.tell("A client that is set up with `theater mcp ROLE` finds its seat by itself.")
    if commands:
        output.tell(
            "\n  ".join(
                [
                    "Or seat your own Hermes, with its key in the environment. --max-cost cannot see what it spends:",
                    *commands,
                ]
            )
        )


def _write_guest_home(booking: Booking, role: str, address: Address, token: str) -> str:
    """Write a home for the user's own Hermes, and give the command that runs it."""
    assert booking.request.homes is not None
    play_folder, home = booking.plan.play_folder, booking.request.homes.absolute() / role
    model, profile = booking.home_models[role], AgentProfile(soul_of(play_folder, role))
    variable = model.key_variable or ENDPOINT_KEY
    write_home(
        home, profile, model, keyed=bool(find_key(variable)), key_variable=variable, url=address.mcp, token=token
    )
    prompt = prompt_for(play_folder, booking.plan.settings, role, HERMES_PREFIX)
    (home / "PROMPT.md").write_text(f"{prompt}\n\nAlways observe with timeout={MAX_POLL:.0f}.\n", "utf-8")
    return f'(cd {shlex.quote(str(home))} && HERMES_HOME="$PWD" hermes chat -Q -q "$(cat PROMPT.md)")'
