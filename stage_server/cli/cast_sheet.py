"""What `theater check` says of the cast: the table of models and costs, and each model's two turns."""

import asyncio

from rich.table import Table
from rich.text import Text
from typer import Exit

from stage_server.agents.budget import Budget
from stage_server.agents.casting import Model
from stage_server.app.cast_check import CastCheck
from stage_server.app.live_check import MAX_COST, TURNS, LiveResult, try_models
from stage_server.cli.bill import estimate_fields, spent, tell_unpriced
from stage_server.cli.output import INTERRUPTED, Output
from stage_server.cli.session import Interrupt
from stage_server.log.events import Settings


def show_cast(check: CastCheck, settings: Settings, output: Output) -> None:
    """Print what was found without a model call."""
    connections = check.connections.values()
    if check.findings:
        output.show(_table(check))
    if any(connection.account for connection in connections):
        output.tell("OpenRouter accepts the key.")
    if any(connection.price for connection in connections):
        output.tell(f"Estimated cost: {check.estimate} a take. The low end is with every cache holding.", "bold")
    tell_unpriced(connections, settings.max_cost, output)
    output.warn(check.warnings)
    for fault in check.faults:
        output.tell(fault, "red")


def show_live_check(check: CastCheck, settings: Settings, output: Output) -> dict[Model, LiveResult]:
    """Try each model once, however many seats it has, and print what it did."""
    connections = {connection.model: connection for connection in check.connections.values()}
    if not connections:
        return {}
    output.tell(f"Playing {TURNS} turns with each model. It stops at ${MAX_COST:.2f}.", "bold")
    budget = Budget(MAX_COST, output.notify)

    async def play() -> list[LiveResult] | None:
        return await Interrupt().unless(try_models(list(connections.values()), settings.prompter, budget))

    results = asyncio.run(play())
    for result in results or []:
        _show_result(result, settings, output)
    output.tell(f"The check took {spent(budget.spent)}.", "bold")
    if results is None:
        raise Exit(INTERRUPTED)
    return dict(zip(connections, results, strict=True))


def live_fault(result: LiveResult) -> str:
    """The message for a model that failed its two turns."""
    return f"{result.model.slug} cannot act. {result.fault}"


def seat_records(check: CastCheck, results: dict[Model, LiveResult]) -> dict[str, dict[str, object]]:
    """The `models` of the JSON line."""
    records = {}
    for role, finding in check.findings.items():
        result = results.get(finding.model)
        records[role] = {
            "model": finding.model.slug,
            "provider": finding.model.provider,
            "ok": not finding.fault and not (result and result.fault),
            **estimate_fields("estimate", check.estimates.get(role, check.estimate), [finding.connection]),
        }
        if result:
            records[role]["live"] = {
                "model": result.model.slug,
                "turns": result.turns,
                "fault": result.fault,
                "mended": result.mended,
                "seconds_a_call": result.seconds_a_call,
                "usage": result.usage.model_dump(),
            }
    return records


def _show_result(result: LiveResult, settings: Settings, output: Output) -> None:
    output.tell(*((live_fault(result), "red") if result.fault else (f"{result.model.slug} can act.", "green")))
    if any(result.turns):
        for number, deeds in enumerate(result.turns, 1):
            output.tell(f"  Turn {number}: {'; '.join(deeds) or 'nothing'}")
    if result.mended:
        output.tell(f"  Its replies had to be mended: {', '.join(result.mended)}.")
    if result.seconds_a_call is not None:
        cost = "cost unknown" if result.usage.cost is None else f"${result.usage.cost:.4f}"
        output.tell(f"  {result.usage.calls} calls, {result.seconds_a_call:.1f} s each, {cost}.")
        if not result.fault and result.seconds_a_call > settings.patience / 2:
            wanted = round(result.seconds_a_call * 4, -1)
            output.tell(
                f"  That is slow, and a take's calls are longer. Give the take --patience {wanted:.0f}.", "yellow"
            )


def _table(check: CastCheck) -> Table:
    table = Table("Seat", "Model", "$ a million, in / out", "A take", "", box=None, pad_edge=False)
    for role, finding in check.findings.items():
        price = finding.connection and finding.connection.price
        table.add_row(
            role,
            finding.model.slug,
            f"{price.prompt * 1e6:.2f} / {price.completion * 1e6:.2f}" if price else "unknown",
            str(check.estimates[role]) if price else "",
            Text("fault", "red") if finding.fault else Text("ok", "green"),
        )
    return table
