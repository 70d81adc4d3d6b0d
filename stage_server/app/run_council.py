"""From the options of `council` to its landscape and its report."""

import asyncio
import re
from dataclasses import dataclass
from pathlib import Path

from stage_server.agents.casting import DEFAULT_CAST, OPENROUTER, Model, model_named
from stage_server.agents.preflight import connect, no_models
from stage_server.app.paid_run import conclude, dated, open_budget, report_file, see_through, write_report
from stage_server.app.plan_takes import open_play
from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.cli.landscape_sheet import show_findings
from stage_server.cli.output import Output
from stage_server.errors import InputError
from stage_server.limits import CONTEXT_CHARACTERS, LINE_CHARACTERS
from stage_server.log.events import Seat
from stage_server.log.finding import find_take
from stage_server.log.writer import check_writable
from stage_server.play.folder import PlayFolder, bundled_play_like, read_play_folder
from stage_server.play.model import COURT
from stage_server.text import one_line, printable, read_text, shorten
from stage_server.training.council.debate import Debate
from stage_server.training.council.exhibits import Exhibits
from stage_server.training.council.findings import findings
from stage_server.training.council.replies import MODES


@dataclass(frozen=True)
class CouncilOptions:
    question: str
    takes: list[str]
    mode: str
    context: Path | None
    model: str | None
    base_url: str | None
    provider: str | None
    play: str | None
    max_cost: float
    file: Path | None
    logs: Path


def convene(options: CouncilOptions, output: Output) -> int:
    """The exit status."""
    question, context = _question(options), read_text(options.context) if options.context else ""
    if len(context) > CONTEXT_CHARACTERS:
        raise InputError(f"{options.context}: a context may have {CONTEXT_CHARACTERS:,} characters, and this has more.")
    exhibits = Exhibits(options.takes, options.logs)
    output.warn(exhibits.warnings)
    connection = connect({"": _model(options, exhibits, output)}, output.tell)[""]
    check_writable(options.logs)
    usual = dated(options.logs / "councils", "council")
    file = report_file(options.file or usual)
    debate = Debate(question, printable(context), MODES[options.mode], exhibits, connection, usual.with_suffix(""))
    estimate = debate.estimate()
    budget = open_budget(estimate, "", [connection], options.max_cost, output)
    hopeless = estimate.low > budget.cap  # the landscape is the last call, and a council cannot be resumed
    cause = "cost" if hopeless else asyncio.run(see_through(debate.hold(budget, output.tell)))
    record = findings(debate, Path(f"{usual.stem}.jsonl")) | {"mode": options.mode}
    show_findings(record, output)
    if heard := any(critic.said for critic in debate.critics):
        title = shorten(one_line(question), 80)
        write_report(file, "council", title, record | {"posters": list(exhibits.takes)}, exhibits.takes)
    return conclude("council", cause, budget, file if heard else None, record, output, resumes=False)


def _question(options: CouncilOptions) -> str:
    """One bare word is a slip if it is a take, or if what follows it is not."""
    question, logs = printable(options.question).strip(), options.logs
    if not 0 < len(question) <= LINE_CHARACTERS:
        raise InputError(f"Ask a question of up to {LINE_CHARACTERS:,} characters. More can go in --context FILE.")
    bare = not re.search(r"[\s?\uff1f]", question)
    if bare and (_is_take(question, logs) or not all(_is_take(name, logs) for name in options.takes)):
        raise InputError("Put the question first, in quotes, as in: theater council 'What should we cut?' latest")
    return question


def _is_take(name: str, logs: Path) -> bool:
    try:
        return bool(find_take(name, logs))
    except InputError:
        return False


def _model(options: CouncilOptions, exhibits: Exhibits, output: Output) -> Model:
    """A log has no casts. So for a play that is not bundled or named, the court is whoever sat in the take."""
    if options.model is not None:
        return model_named(options.model, options.provider, options.base_url)
    if options.base_url or (options.provider or OPENROUTER).lower() != OPENROUTER:
        raise InputError(f"{'--base-url' if options.base_url else '--provider'} needs a model. Add --model NAME.")
    takes = list(exhibits.takes.values())
    play_folder: PlayFolder | None
    if options.play:
        play_folder = open_play(options.play, output)
    else:
        play_folder = bundled_play_like(takes[0].play) if takes else read_play_folder(CAST / DEFAULT_PLAY)
    if play_folder and play_folder.council:
        return model_named(play_folder.council)
    if play_folder and (court := play_folder.casts.get(DEFAULT_CAST, {}).get(COURT)):
        return Model(court[0], fallbacks=tuple(court[1:]))
    seats = (seat for take in takes for event in take.events if isinstance(seat := event.notice(), Seat))
    named = [seat.model for seat in seats if (seat.role, seat.provider) == (COURT, OPENROUTER)]
    if slug := next(filter(None, named), None):
        return model_named(slug)
    raise no_models("A council")
