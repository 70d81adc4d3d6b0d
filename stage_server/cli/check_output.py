"""What `theater check` prints: the play's faults, the table of models and costs, and the results of `--live`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from stage_server.agents.models import Model
from stage_server.agents.preflight import ModelCheck
from stage_server.app.check_cast import CastCheck
from stage_server.app.check_play import PlayCheck
from stage_server.app.costs import unpriced_models
from stage_server.cli.flags import as_flag
from stage_server.cli.money import calls_and_cost, estimate_fields, print_unpriced
from stage_server.cli.output import Output
from stage_server.durations import format_duration
from stage_server.log.events import Settings
from stage_server.play.folder import SCRIPT, PlayFolder
from stage_server.text import counted, one_line, shorten

if TYPE_CHECKING:  # only a live check should wait for the MCP server to load
    from stage_server.app.check_live import LiveCheck, LiveResult


def print_play_check(check: PlayCheck, output: Output) -> None:
    """Print the play's faults and, if the play could be read, a line with its title, size and running time."""
    for fault in check.faults:
        output.tell(str(fault), "red")
    if check.play_folder:
        play = check.play_folder.play
        _print_unstaged(check.play_folder, output)
        size = f"{counted(len(play.roles), 'seat')}, {counted(len(play.beats_in(check.scenes)), 'beat')}"
        verdict = f"Faults: {len(check.faults)}." if check.faults else "The script can be performed."
        output.tell(
            f"{play.title}: {size}, running time {format_duration(check.running_time_s or 0)} by rote. {verdict}",
            "bold",
        )


def print_cast_check(check: CastCheck, settings: Settings, output: Output) -> None:
    """Print each role's model, price and estimated cost, the total for a take, and any warnings and faults."""
    connections = check.connections.values()
    if check.findings:
        output.show(_table(check))
    if any(connection.account for connection in connections):
        output.tell("OpenRouter accepts the key.")
    if any(connection.price for connection in connections):
        output.tell(f"Estimated cost: {check.estimate} a take. The low end is with every cache holding.", "bold")
    print_unpriced(unpriced_models(connections), settings.max_cost, output)
    output.warn(check.warnings)
    for fault in check.faults:
        output.tell(fault.spelt(as_flag), "red")


def announce_live_check(output: Output) -> None:
    """Say that models are about to be called, and the most that it can cost."""
    from stage_server.app.check_live import MAX_COST, TURNS

    output.tell(f"Playing {TURNS} turns with each model. It stops at ${MAX_COST:.2f}.", "bold")


def print_live_check(check: LiveCheck, settings: Settings, output: Output) -> None:
    """Print whether each model passed its short test take, what it did on each cue, and the total cost."""
    for result in (check.results or {}).values():
        _print_result(result, settings, output)
    output.tell(f"The check took {calls_and_cost(check.usage)}.", "bold")


def record_check(play: PlayCheck, cast: CastCheck, results: dict[Model, LiveResult], output: Output) -> None:
    """With `--json`, print one line of type `check`, with the faults, each role's model and the estimated cost."""
    cast_faults = [fault.spelt(as_flag) for fault in cast.faults]
    cast_faults += [_live_fault(result) for result in results.values() if result.fault]
    all_priced = bool(cast.findings) and all(_is_priced(finding) for finding in cast.findings.values())
    output.record(
        "check",
        speakers=play.play_folder.speakers if play.play_folder else {},
        running_time_s=play.running_time_s,
        faults=[{"message": str(fault), "file": str(fault.file), "line": fault.line} for fault in play.faults]
        + [{"message": fault, "file": None, "line": None} for fault in cast_faults],
        unstaged=[asdict(each) for each in play.play_folder.unstaged] if play.play_folder else [],
        models=_seat_records(cast, results),
        **estimate_fields("estimate", cast.estimate if all_priced else None),
    )


def _print_unstaged(play_folder: PlayFolder, output: Output) -> None:
    """List the stage directions that nothing will act, each with its line. They are no faults."""
    if play_folder.unstaged:
        lines = (f"{SCRIPT}:{each.line}: {shorten(one_line(each.text), 80)}" for each in play_folder.unstaged)
        heading = "Nothing will act these directions. To have one acted, say it more plainly, or add a [[note]]:"
        output.tell("\n  ".join([heading, *lines]), "yellow")


def _is_priced(finding: ModelCheck) -> bool:
    return finding.connection is not None and finding.connection.price is not None


def _live_fault(result: LiveResult) -> str:
    """The message for a model that failed its test take: its name, "cannot act", and why."""
    return f"{result.model.slug} cannot act. {result.fault}"


def _seat_records(check: CastCheck, results: dict[Model, LiveResult]) -> dict[str, dict[str, object]]:
    """Build the JSON output's `models` field: by role, its model, whether it passed, its cost and any test take."""
    records = {}
    for role, finding in check.findings.items():
        result = results.get(finding.model)
        records[role] = {
            "model": finding.model.slug,
            "provider": finding.model.provider,
            "ok": not finding.fault and not (result and result.fault),
            **estimate_fields("estimate", check.estimates[role] if _is_priced(finding) else None),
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


def _print_result(result: LiveResult, settings: Settings, output: Output) -> None:
    """Print how one model did in its test take, and advise a longer `--patience` if its calls were slow."""
    output.tell(*((_live_fault(result), "red") if result.fault else (f"{result.model.slug} can act.", "green")))
    if any(result.turns):
        for number, deeds in enumerate(result.turns, 1):
            output.tell(f"  Turn {number}: {'; '.join(deeds) or 'nothing'}")
    if result.mended:
        output.tell(f"  Its replies had to be mended: {', '.join(result.mended)}.")
    if result.seconds_a_call is not None:
        cost = "cost unknown" if result.usage.cost is None else f"${result.usage.cost:.4f}"
        output.tell(f"  {counted(result.usage.calls, 'call')}, {result.seconds_a_call:.1f} s each, {cost}.")
        if not result.fault and result.seconds_a_call > settings.patience / 2:
            wanted = round(result.seconds_a_call * 4, -1)
            output.tell(
                f"  That is slow, and a take's calls are longer. Give the take --patience {wanted:.0f}.", "yellow"
            )


def _table(check: CastCheck) -> Table:
    """Tabulate each seat's model, its price for a million tokens, its cost a take, and whether it passed."""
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
