"""`theater check`: find out whether a take could run, and what it would cost."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import Output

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
    live: Annotated[bool, Option("--live", help="Also play two turns with each model, for a few cents.")] = False,
    logs: options.Logs = options.USUAL_LOGS,
    as_json: options.AsJson = False,
) -> None:
    from stage_server.agents.casting import Wishes, choose_models
    from stage_server.agents.keys import OPENROUTER_KEY, find_key
    from stage_server.agents.preflight import no_models
    from stage_server.app.cast_check import check_cast
    from stage_server.cli.bill import estimate_fields
    from stage_server.cli.booking import chosen_scenes
    from stage_server.cli.cast_sheet import live_fault, seat_records, show_cast, show_live_check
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
        output.record(
            "check", speakers={}, running_time_s=None, faults=listed, models={}, estimate=None, estimate_range=None
        )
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
    if live and not models:
        raise no_models("A live check")
    cast_check = check_cast(production, settings, models, output.tell)
    if models and (by_rote := [role for role in production.play.roles if role not in models]):
        output.tell(f"Understudies will play {', '.join(by_rote)}.")
    show_cast(cast_check, settings, output)
    results = show_live_check(cast_check, settings, output) if live else {}
    faults = cast_check.faults + [live_fault(result) for result in results.values() if result.fault]
    output.record(
        "check",
        speakers=production.speakers,
        running_time_s=seconds,
        faults=listed + [{"message": fault, "file": None, "line": None} for fault in faults],
        models=seat_records(cast_check, results),
        **estimate_fields("estimate", cast_check.estimate, [each.connection for each in cast_check.findings.values()]),
    )
    raise Exit(InputError.exit_status if slips else 1 if faults else 0)
