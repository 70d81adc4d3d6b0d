"""What `theater check` says of the cast: the table of models and costs, and each model's two turns."""

import asyncio

from rich.table import Table
from rich.text import Text
from typer import Exit

from stage_server.agents.budget import Budget
from stage_server.agents.casting import Model
from stage_server.app.cast_check import CastCheck
from stage_server.app.live_check import MAX_COST, TURNS, Trial, try_models
from stage_server.cli.bill import estimate_fields, spent, tell_unpriced
from stage_server.cli.output import INTERRUPTED, Output
from stage_server.cli.session import Interrupt
from stage_server.stage.events import Settings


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


def show_trials(check: CastCheck, settings: Settings, output: Output) -> dict[Model, Trial]:
    """Try each model once, however many seats it has, and print what it did."""
    connections = {connection.model: connection for connection in check.connections.values()}
    if not connections:
        return {}
    output.tell(f"Playing {TURNS} turns with each model. It stops at ${MAX_COST:.2f}.", "bold")
    budget = Budget(MAX_COST, output.notify)

    async def play() -> list[Trial] | None:
        return await Interrupt().unless(try_models(list(connections.values()), settings.prompter, budget))

    trials = asyncio.run(play())
    for trial in trials or []:
        _show_trial(trial, settings, output)
    output.tell(f"The check took {spent(budget.spent)}.", "bold")
    if trials is None:
        raise Exit(INTERRUPTED)
    return dict(zip(connections, trials, strict=True))


def trial_fault(trial: Trial) -> str:
    """The message for a model that failed its trial."""
    return f"{trial.model.slug} cannot act. {trial.fault}"


def seat_records(check: CastCheck, trials: dict[Model, Trial]) -> dict[str, dict[str, object]]:
    """The `models` of the JSON line."""
    records = {}
    for role, finding in check.findings.items():
        trial = trials.get(finding.model)
        records[role] = {
            "model": finding.model.slug,
            "provider": finding.model.provider,
            "ok": not finding.fault and not (trial and trial.fault),
            **estimate_fields("estimate", check.estimates.get(role, check.estimate), [finding.connection]),
        }
        if trial:
            records[role]["live"] = {
                "model": trial.model.slug,
                "turns": trial.turns,
                "fault": trial.fault,
                "mended": trial.mended,
                "seconds_a_call": trial.seconds_a_call,
                "usage": trial.usage.model_dump(),
            }
    return records


def _show_trial(trial: Trial, settings: Settings, output: Output) -> None:
    output.tell(*((trial_fault(trial), "red") if trial.fault else (f"{trial.model.slug} can act.", "green")))
    if any(trial.turns):
        for number, deeds in enumerate(trial.turns, 1):
            output.tell(f"  Turn {number}: {'; '.join(deeds) or 'nothing'}")
    if trial.mended:
        output.tell(f"  Its replies had to be mended: {', '.join(trial.mended)}.")
    if trial.seconds_a_call is not None:
        cost = "cost unknown" if trial.usage.cost is None else f"${trial.usage.cost:.4f}"
        output.tell(f"  {trial.usage.calls} calls, {trial.seconds_a_call:.1f} s each, {cost}.")
        if not trial.fault and trial.seconds_a_call > settings.patience / 2:
            wanted = round(trial.seconds_a_call * 4, -1)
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
