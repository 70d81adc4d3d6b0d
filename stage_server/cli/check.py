"""`theater check`: find out whether a take could run, and what it would cost."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import BAD_INPUT, FAILED, INTERRUPTED, Output
from stage_server.defaults import DEFAULT_LOGS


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
    logs: options.Logs = DEFAULT_LOGS,  # unused, but accepted so that a take's options can be given as they are
    as_json: options.AsJson = False,
) -> None:
    """Check a play's files and then its models, and print what was found.

    Exits with status 2 if the play has a fault, or else 1 if a model has.
    """
    from stage_server.agents.preflight import needs_model_error
    from stage_server.app.check_cast import CastCheck, check_cast
    from stage_server.app.check_play import check_play, draw_sheet
    from stage_server.cli import check_output
    from stage_server.cli.parsing import cast_options, scene_names
    from stage_server.cli.progress_bar import progress_bar
    from stage_server.cli.signals import run_stoppable
    from stage_server.errors import InputError
    from stage_server.log.events import Settings

    output = Output(as_json=as_json)
    if sheet and sheet.suffix.lower() != ".png":
        raise InputError(f"it is a PNG, so name it {sheet.with_suffix('.png')}.", field="sheet")
    play_check = check_play(play, scene_names(scene), output.on_progress)
    check_output.print_play_check(play_check, output)
    if play_check.play_folder is None:
        check_output.record_check(play_check, CastCheck({}, {}, {}, [], []), {}, output)
        raise Exit(BAD_INPUT)
    settings = Settings(prompter=prompter, scenes=play_check.scenes)
    chosen = cast_options(cast, model, base_url, provider)
    cast_check = check_cast(play_check.play_folder, chosen, settings, output.on_progress)
    if sheet:
        with progress_bar(output, sheet.name) as on_progress:
            draw_sheet(play_check.play_folder, sheet, on_progress)
        output.tell(f"The cast is drawn in {sheet}.")
    if live and not cast_check.findings:
        raise needs_model_error("A live check")
    check_output.print_cast_check(cast_check, settings, output)

    results = {}
    if live and cast_check.connections:
        # This loads the MCP server, which would double the time of every other check.
        from stage_server.app.check_live import check_live

        check_output.announce_live_check(output)
        live_check = run_stoppable(lambda stop: check_live(cast_check, prompter, stop, output.on_progress))
        check_output.print_live_check(live_check, settings, output)
        if live_check.results is None:
            raise Exit(INTERRUPTED)
        results = live_check.results
    check_output.record_check(play_check, cast_check, results, output)
    if play_check.faults:
        raise Exit(BAD_INPUT)
    if cast_check.faults or any(result.fault for result in results.values()):
        raise Exit(FAILED)
