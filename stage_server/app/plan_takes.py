"""From the options of `take` or `serve` to a plan that is known to be sound, and a word on what it will cost."""

import socket
from dataclasses import dataclass, field, replace
from pathlib import Path

from stage_server.agents.casting import (
    DEFAULT_CAST,
    Casting,
    CastOptions,
    Model,
    cast_play,
    choose_models,
    open_house,
    role_named,
)
from stage_server.agents.hermes.scanner import scan_souls
from stage_server.agents.keys import OPENROUTER_KEY, find_key
from stage_server.agents.openrouter import KEYS_PAGE
from stage_server.agents.preflight import connect, no_models
from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli.bill import tell_cost
from stage_server.cli.output import Output
from stage_server.errors import InputError, unknown
from stage_server.live.listener import claim_beside_loopback
from stage_server.log.events import PrompterMode, Settings
from stage_server.log.walkthrough import walk_through
from stage_server.log.writer import check_writable
from stage_server.play.folder import SCRIPT, UNDERSTUDIES, PlayFolder, find_play, read_play_folder
from stage_server.play.model import Play
from stage_server.take.retake_play import revive
from stage_server.take.supervisor import Plan, usual_budgets
from stage_server.text import identifier, printable
from stage_server.training.company import Company, company_name
from stage_server.training.company_actors import REMEMBERED_TAKES, estimate_notes


@dataclass(frozen=True)
class Request:
    play: str | None
    wishes: CastOptions
    prompter: PrompterMode
    scenes: list[str]
    patience: float
    max_cost: float
    headless: bool
    host: str | None
    port: int | None
    logs: Path
    every_seat_open: bool = False
    homes: Path | None = None
    company: str | None = None
    notes: list[str] = field(default_factory=list)
    resume: bool = False
    source: str | None = None
    count: int = 1
    max_events: int | None = None
    max_minutes: float | None = None


@dataclass(frozen=True)
class Booking:
    request: Request
    plan: Plan
    listeners: list[socket.socket]
    home_models: dict[str, Model]
    """For `--homes`: the model to write into each open seat's home."""
    company: Company | None
    notes: dict[str, str]


def open_play(name: str, output: Output) -> PlayFolder:
    """A play whose script is known to be performable."""
    play_folder = read_play_folder(find_play(name))
    walk_through(play_folder.play, play_folder.folder / SCRIPT)
    output.warn(play_folder.warnings)
    return play_folder


def chosen_scenes(play: Play, given: list[str]) -> list[str]:
    """In the play's order."""
    wanted = [identifier(name) for names in given for name in names.split(",")]
    for name in wanted:
        if name not in play.scene_named:
            raise InputError(f"--scene: {unknown('scene', name, play.scene_named)}")
    return [name for name in play.scene_named if name in wanted]


def book(request: Request, output: Output) -> Booking:
    retake = None
    if request.source is None:
        play_folder = open_play(request.play or DEFAULT_PLAY, output)
    elif request.scenes:
        raise InputError("--from plays the scenes that its take was to play, so it takes no --scene.")
    else:
        given = open_play(request.play, output) if request.play else None
        play_folder, retake, scenes = revive(request.source, given, request.logs, output)
        request = replace(request, scenes=scenes)
    settings = _settings(request, play_folder)
    casting = _casting(request, play_folder, output)
    home_models = _home_models(request, play_folder, casting, output)
    company, notes = _company(request, play_folder, casting)
    listeners = claim_beside_loopback(request.port, request.host)
    plan = replace(_plan(request, play_folder, settings, casting, output), retake=retake)
    if plan.connections:
        warn_of_souls(company.own_souls() if company else [], output)
        _tell_cost(plan, request, company, output)
    return Booking(request, plan, listeners, home_models, company, notes)


def plan_for_models(request: Request, what: str, output: Output) -> Plan:
    """For work that understudies cannot do alone."""
    play_folder = open_play(request.play or DEFAULT_PLAY, output)
    settings = _settings(request, play_folder)
    casting = cast_play(play_folder, request.wishes, has_key=find_key(OPENROUTER_KEY) is not None)
    if not casting.models:
        raise no_models(what)
    return _plan(request, play_folder, settings, casting, output)


def _plan(request: Request, play_folder: PlayFolder, settings: Settings, casting: Casting, output: Output) -> Plan:
    check_writable(request.logs)
    connections = connect(casting.models, output.tell)
    warn_of_souls([path for role, path in play_folder.soul_files.items() if role in connections], output)
    return Plan(play_folder, settings, casting.seats, connections, request.logs)


def warn_of_souls(souls: list[Path], output: Output) -> None:
    output.warn([str(fault) for fault in scan_souls(souls, output.tell)])


def _company(request: Request, play_folder: PlayFolder, casting: Casting) -> tuple[Company | None, dict[str, str]]:
    if request.company is None:
        if request.notes or request.resume:
            raise InputError("--note and --resume need --company NAME. Without one, every take starts clean.")
        return None, {}
    if not casting.models:
        raise no_models("A company")
    notes: dict[str, str] = {}
    for entry in request.notes:
        name, equals, text = entry.partition("=")
        if not (equals and text.strip()):
            raise InputError(f"--note: write it as ROLE=TEXT, and not {entry[:60]!r}.")
        if (role := role_named("--note", name, play_folder)) not in casting.models:
            raise InputError(f"--note: {role} has no model in this take, and only a model can take a note.")
        notes[role] = f"{notes.get(role, '')}\n{printable(text)}".strip()
    return Company(request.logs, request.company), notes


def _settings(request: Request, play_folder: PlayFolder) -> Settings:
    scenes = chosen_scenes(play_folder.play, request.scenes)
    events, minutes = usual_budgets(play_folder.play.beats_in(scenes))
    return Settings(
        prompter=request.prompter,
        patience=request.patience,
        scenes=scenes,
        max_events=request.max_events or events,
        max_minutes=request.max_minutes or minutes,
        max_cost=request.max_cost,
        company=None if request.company is None else company_name(request.company),
    )


def _casting(request: Request, play_folder: PlayFolder, output: Output) -> Casting:
    wishes = request.wishes
    if request.every_seat_open:
        return open_house(play_folder, wishes)
    has_key = wishes.cast is None and find_key(OPENROUTER_KEY) is not None
    casting = cast_play(play_folder, wishes, has_key=has_key)
    if (
        wishes.cast is None
        and not (casting.models or request.company)
        and any(seat.player == "understudy" for seat in casting.seats)
    ):
        if request.source and not play_folder.casts.get(DEFAULT_CAST):
            output.tell("The understudies go on. For models, add --cast NAME or --model NAME.")
        elif DEFAULT_CAST not in play_folder.casts:
            output.tell(
                f"This play has no {DEFAULT_CAST} cast, so the understudies go on. For models, add --model NAME."
            )
        elif not has_key:
            output.tell(f"No {OPENROUTER_KEY} is set, so the understudies go on: no models, no cost, no surprises.")
            output.tell(f"For the real cast, get a key at {KEYS_PAGE} and put {OPENROUTER_KEY}=... in .env")
    return casting


def _home_models(request: Request, play_folder: PlayFolder, casting: Casting, output: Output) -> dict[str, Model]:
    wishes = request.wishes
    if request.homes is None and not request.every_seat_open:
        return {}
    asked = replace(wishes, cast=None) if wishes.cast == UNDERSTUDIES else wishes
    models = choose_models(play_folder, asked, usual_cast=True)
    if request.homes is None:
        if asked.models or asked.cast:
            output.warn(
                ["serve starts no models, so --cast and --model count only with --homes. Try take --open-seat."]
            )
        return {}
    guests = [seat.role for seat in casting.seats if seat.player == "guest"]
    if not guests:
        raise InputError("--homes writes a home for each open seat, and there is none. Use serve, or --open-seat ROLE.")
    if unfilled := [role for role in guests if role not in models]:
        raise InputError(f"--homes needs a model for {', '.join(unfilled)}. Add --model NAME or --cast NAME.")
    for role in guests:
        check_writable(request.homes / role, "Homes", "--homes")
    return {role: models[role] for role in guests}


def _tell_cost(plan: Plan, request: Request, company: Company | None, output: Output) -> None:
    said = company.last_checkpoint().conversations if company and request.resume else {}
    remembered = min(
        max(map(len, said.values()), default=0) + (request.count - 1) // 2 * request.resume, REMEMBERED_TAKES
    )
    each = plan.estimate(remembered) + estimate_notes(plan) if company else plan.estimate()
    what = f" for {request.count} takes, at {each} a take" if request.count > 1 else " a take"
    tell_cost(each * request.count, what, plan.connections.values(), request.max_cost, output)
