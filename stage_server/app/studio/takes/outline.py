"""Describe a take before it is recorded: its scenes and seats, its running time, its faults and its likely cost."""

from typing import Any

from stage_server.agents.casting import DEFAULT_CAST, CastOptions
from stage_server.agents.hermes.install import has_hermes
from stage_server.agents.hermes.scanner import scan_souls
from stage_server.agents.preflight import check_without_hermes
from stage_server.app.check_cast import sum_up_checks
from stage_server.app.check_play import check_play
from stage_server.app.studio.plays.shelf import PlayShelf
from stage_server.app.studio.plays.titles import scene_titles
from stage_server.app.studio.studio import Studio
from stage_server.app.studio.takes.choices import (
    ChosenTake,
    RetakeChoice,
    TakeChoices,
    cast_names,
    choose_take,
    require_means,
)
from stage_server.app.studio.takes.wording import plainly
from stage_server.app.studio.wording import for_the_page
from stage_server.errors import InputError
from stage_server.log.events import Seat
from stage_server.play.faults import Fault, PlayError
from stage_server.play.folder import UNDERSTUDIES
from stage_server.progress import Reporter
from stage_server.take.plan import share_to_play
from stage_server.timeline.running_time import running_time


def outline_take(studio: Studio, choices: TakeChoices) -> dict[str, Any]:
    """All that can be told of a take without asking a provider. `obstacle` says why it cannot start, if it cannot.

    `form` is what there is to choose from. It is still sent if a seat or a cast is wrongly chosen, to be chosen again.
    """
    outline: dict[str, Any] = {"form": None, "line": None, "findings": [], "obstacle": ""}
    try:
        if choices.retake:
            outline["line"] = _line_at(studio, choices.retake)
        elif choices.play:
            check = check_play(str(PlayShelf(studio.options.plays).path(choices.play)), [], scan=False)
            outline["findings"] = [_finding(fault) for fault in check.faults]
        usual = choose_take(studio, TakeChoices(play=choices.play, retake=choices.retake))
        outline["form"] = _form(studio, usual)
        cast_alone = choose_take(studio, choices.model_copy(update={"seats": {}}))
        outline["cast_models"] = {role: model.slug for role, model in cast_alone.draft.casting.models.items()}
        chosen = choose_take(studio, choices) if choices.seats else cast_alone
        require_means(studio, chosen)
    except PlayError:
        return outline | {"obstacle": "This play has a fault that must be mended before it can be performed."}
    except InputError as error:
        return outline | {"obstacle": plainly(error)}
    draft = chosen.draft
    return outline | {
        "seconds": running_time(draft.play_folder.play, draft.settings.scenes),
        "has_models": bool(draft.casting.models),
        "must_install": bool(draft.casting.models) and not has_hermes(),
        "digest": chosen.digest,
        "guests_replaced": _guests_replaced(studio, choices),
    }


def estimate_take(studio: Studio, choices: TakeChoices) -> dict[str, Any]:
    """Check the chosen models with their providers, at no cost, and estimate the take. It never installs Hermes."""
    chosen = choose_take(studio, choices)
    require_means(studio, chosen)
    play_folder, settings, models = chosen.draft.play_folder, chosen.draft.settings, chosen.draft.casting.models
    share = share_to_play(play_folder, settings, chosen.retake)
    check = sum_up_checks(check_without_hermes(models), play_folder, settings, share)
    priced = [role for role, connection in check.connections.items() if connection.price]
    souls = [path for role, path in play_folder.soul_files.items() if role in models and has_hermes()]
    return {
        "words": str(check.estimate) if priced else "",
        "high": check.estimate.high,
        "seats": {role: str(check.estimates[role]) for role in priced},
        "unpriced": sorted({model.slug for role, model in models.items() if role not in priced}),
        "obstacles": list(dict.fromkeys(plainly(fault) for fault in check.faults)),
        "warnings": check.warnings,
        "findings": [_finding(fault) for fault in scan_souls(souls, Reporter().info)],
    }


def _form(studio: Studio, usual: ChosenTake) -> dict[str, Any]:
    """The scenes, casts and seats to choose among. `usual` is the take that is recorded if nothing is chosen."""
    play_folder = usual.draft.play_folder
    play = play_folder.play
    usual_cast: str | None
    usual_cast = usual.options.cast.cast or (DEFAULT_CAST if usual.draft.casting.models else UNDERSTUDIES)
    if studio.options.cast.model_copy(update={"cast": None}) != CastOptions() and usual.draft.casting.models:
        usual_cast = None
    titles = {} if usual.retake else scene_titles(play_folder)
    return {
        "play": usual.name,
        "title": play.title,
        "scenes": [
            {"id": scene, "title": titles.get(scene, scene), "synopsis": play_folder.synopses.get(scene, "")}
            for scene in play.scene_named
        ],
        "casts": cast_names(play_folder),
        "usual_cast": usual_cast,
        "seats": [
            {"role": role, "parts": [play.puppets[puppet].name for puppet in each.puppets]}
            for role, each in play.roles.items()
        ],
    }


def _guests_replaced(studio: Studio, choices: TakeChoices) -> list[str]:
    """The roles that a guest played in the take that a retake is of, and for which the user has yet to choose."""
    if not choices.retake:
        return []
    notices = (event.notice() for event in studio.library.take(choices.retake.take).events)
    guests = dict.fromkeys(seat.role for seat in notices if isinstance(seat, Seat) and seat.player == "guest")
    return [role for role in guests if role not in choices.seats]


def _line_at(studio: Studio, choice: RetakeChoice) -> dict[str, Any] | None:
    """The last words that were said by the event that a retake starts at, and whether they are that event's own."""
    if choice.take not in studio.library.paths():
        raise InputError("That take is not in the library. It may have been deleted.")
    take, line = studio.library.take(choice.take), None
    for folded in take.folded:
        is_there = folded.event.event_id == choice.event
        if speech := folded.speech:
            line = {"speaker": take.play.puppets[speech.puppet_id].name, "text": speech.text, "is_chosen": is_there}
        if is_there:
            return line
    return line if choice.event is None else None


def _finding(fault: Fault) -> dict[str, str]:
    place = f"{fault.file.name}, line {fault.line}" if fault.line else fault.file.name
    return {"place": place, "text": for_the_page(fault)}
