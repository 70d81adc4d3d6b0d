"""`theater check`: find out, for nothing, whether a take could run and what it would cost."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.table import Table
from rich.text import Text
from typer import Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import Output

if TYPE_CHECKING:
    from stage_server.agents.preflight import Finding

_NO_KEY = "is not set, so the models were not checked and the cost is not known"


def command(
    play: options.Play = DEFAULT_PLAY,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    prompter: options.Prompter = "cues",
    scene: options.Scenes = None,
    sheet: Annotated[Path | None, Option(metavar="FILE", help="Draw the whole cast, in a .png.")] = None,
    logs: options.Logs = options.USUAL_LOGS,
    as_json: options.AsJson = False,
) -> None:
    from stage_server.agents.casting import OPENROUTER, Wishes, choose_models
    from stage_server.agents.keys import OPENROUTER_KEY, find_key
    from stage_server.agents.preflight import examine
    from stage_server.agents.prices import estimate, unpriced_note
    from stage_server.cli.booking import chosen_scenes
    from stage_server.cli.proofread import draw_sheet, proofread
    from stage_server.errors import InputError
    from stage_server.stage.events import Settings
    from stage_server.stage.walkthrough import running_time
    from stage_server.text import clock

    output = Output(as_json=as_json)
    if sheet and sheet.suffix.lower() != ".png":
        raise InputError(f"--sheet: it is a PNG, so name it {sheet.with_suffix('.png')}.")
    production, slips = proofread(play, output)
    listed = [{"message": str(slip), "file": str(slip.file), "line": slip.line} for slip in slips]
    if production is None:
        output.record("check", speakers={}, running_time_s=None, faults=listed, models={}, estimate=None)
        raise Exit(InputError.exit_status)
    settings = Settings(prompter=prompter, scenes=chosen_scenes(production.play, scene or []))
    wishes = Wishes(cast, model or [], base_url or [], provider or [])
    models = choose_models(production, wishes, usual_cast=True)
    seconds = running_time(production.play, settings.scenes)
    size = f"{len(production.play.roles)} seats, {len(production.play.beats_in(settings.scenes))} beats"
    verdict = f"Faults: {len(slips)}." if slips else "The script can be performed."
    output.tell(f"{production.play.title}: {size}, running time {clock(seconds)} by rote. {verdict}", "bold")
    if sheet:
        draw_sheet(production, sheet, output)
    if not models:
        output.tell("It has no production cast, so understudies will go on. For models, add --model NAME.")
    if wishes == Wishes() and models and not find_key(OPENROUTER_KEY):
        output.tell(f"{OPENROUTER_KEY} {_NO_KEY}. The understudies can go on.")
        models = {}
    findings = examine(models, output.tell)
    costs = {role: estimate(production, settings, role, f.price) for role, f in findings.items() if f.price}
    faults = list(dict.fromkeys(str(finding.fault) for finding in findings.values() if finding.fault))
    unpriced = sorted({f.model.slug for f in findings.values() if not f.price and not f.fault})
    if findings:
        output.console.print(_table(findings, costs))
    if any(f.model.provider == OPENROUTER and not f.fault for f in findings.values()):
        output.tell("OpenRouter accepts the key.")
    if costs:
        output.tell(f"Estimated cost: about ${sum(costs.values()):.2f} a take, with nothing cached.", "bold")
    if unpriced:
        output.tell(unpriced_note(unpriced, settings.max_cost))
    output.warn(list(dict.fromkeys(finding.warning for finding in findings.values() if finding.warning)))
    for fault in faults:
        output.tell(fault, "red")
    output.record(
        "check",
        speakers=production.speakers,
        running_time_s=seconds,
        faults=listed + [{"message": fault, "file": None, "line": None} for fault in faults],
        models={
            role: {"model": f.model.slug, "provider": f.model.provider, "ok": not f.fault, "estimate": costs.get(role)}
            for role, f in findings.items()
        },
        estimate=sum(costs.values()) if costs and len(costs) == len(findings) else None,
    )
    raise Exit(InputError.exit_status if slips else 1 if faults else 0)


def _table(findings: "dict[str, Finding]", costs: dict[str, float]) -> Table:
    table = Table("Seat", "Model", "$ a million, in / out", "A take", "", box=None, pad_edge=False)
    for role, finding in findings.items():
        price = finding.price
        table.add_row(
            role,
            finding.model.slug,
            f"{price.prompt * 1e6:.2f} / {price.completion * 1e6:.2f}" if price else "unknown",
            f"${costs[role]:.2f}" if role in costs else "",
            Text("fault", "red") if finding.fault else Text("ok", "green"),
        )
    return table
