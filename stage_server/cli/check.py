"""`theater check`: find out whether a take could run, and what it would cost."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import BAD_INPUT, Output

_NO_KEY = "is not set, so the models were not checked and the cost is not known"


def command(
    play: options.Play = DEFAULT_PLAY,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    prompter: options.PrompterMode = "cues",
    scene: options.Scenes = None,
    sheet: Annotated[Path | None, Option(metavar="FILE", help="Draw the whole cast, in a .png.")] = None,
    live: Annotated[bool, Option("--live", help="Also play two turns with each model, for a few cents.")] = False,
    logs: options.Logs = options.DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    from stage_server.agents.casting import CastOptions, choose_models
    from stage_server.agents.keys import OPENROUTER_KEY, find_key
    from stage_server.agents.preflight import no_models
    from stage_server.app.cast_check import check_cast
    from stage_server.app.check_play import draw_sheet, proofread
    from stage_server.app.plan_takes import chosen_scenes
    from stage_server.cli.bill import estimate_fields
    from stage_server.cli.cast_sheet import live_fault, seat_records, show_cast, show_live_check
    from stage_server.errors import InputError
    from stage_server.log.events import Settings
    from stage_server.text import clock
    from stage_server.timeline.running_time import running_time

    output = Output(as_json=as_json)
    if sheet and sheet.suffix.lower() != ".png":
        raise InputError(f"--sheet: it is a PNG, so name it {sheet.with_suffix('.png')}.")
    play_folder, slips = proofread(play, output)
    listed = [{"message": str(slip), "file": str(slip.file), "line": slip.line} for slip in slips]
    if play_folder is None:
        output.record(
            "check", speakers={}, running_time_s=None, faults=listed, models={}, estimate=None, estimate_range=None
        )
        raise Exit(BAD_INPUT)
    settings = Settings(prompter=prompter, scenes=chosen_scenes(play_folder.play, scene or []))
    wishes = CastOptions(cast, model or [], base_url or [], provider or [])
    models = choose_models(play_folder, wishes, usual_cast=True)
    seconds = running_time(play_folder.play, settings.scenes)
    size = f"{len(play_folder.play.roles)} seats, {len(play_folder.play.beats_in(settings.scenes))} beats"
    verdict = f"Faults: {len(slips)}." if slips else "The script can be performed."
    output.tell(f"{play_folder.play.title}: {size}, running time {clock(seconds)} by rote. {verdict}", "bold")
    if sheet:
        draw_sheet(play_folder, sheet, output)
    if not models:
        output.tell("It has no production cast, so understudies will go on. For models, add --model NAME.")
    if wishes == CastOptions() and models and not find_key(OPENROUTER_KEY):
        output.tell(f"{OPENROUTER_KEY} {_NO_KEY}. The understudies can go on.")
        models = {}
    if live and not models:
        raise no_models("A live check")
    cast_check = check_cast(play_folder, settings, models, output.tell)
    if models and (by_rote := [role for role in play_folder.play.roles if role not in models]):
        output.tell(f"Understudies will play {', '.join(by_rote)}.")
    show_cast(cast_check, settings, output)
    results = show_live_check(cast_check, settings, output) if live else {}
    faults = cast_check.faults + [live_fault(result) for result in results.values() if result.fault]
    output.record(
        "check",
        speakers=play_folder.speakers,
        running_time_s=seconds,
        faults=listed + [{"message": fault, "file": None, "line": None} for fault in faults],
        models=seat_records(cast_check, results),
        **estimate_fields("estimate", cast_check.estimate, [each.connection for each in cast_check.findings.values()]),
    )
    raise Exit(BAD_INPUT if slips else 1 if faults else 0)
