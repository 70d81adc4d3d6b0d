"""Hold a council: have critics debate a question, and write a report of where they agree and differ."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import PositiveFloat

from stage_server.agents.budget import Budget
from stage_server.agents.casting import DEFAULT_CAST
from stage_server.agents.models import OPENROUTER, Model, model_named
from stage_server.agents.preflight import NO_ROLE, connect, needs_model_error
from stage_server.app.costs import report_cost
from stage_server.app.paid_run import (
    PaidRunResult,
    RunEnding,
    check_report_file,
    dated_report,
    model_asked_for,
    run_until_stopped,
)
from stage_server.app.plan_takes import open_play
from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.errors import InputError
from stage_server.export.report_page import write_report
from stage_server.limits import CONTEXT_CHARACTERS, LINE_CHARACTERS
from stage_server.log.events import Seat
from stage_server.log.finding import find_take
from stage_server.log.writer import check_writable
from stage_server.options import Options
from stage_server.play.folder import PlayFolder, bundled_play_like, read_play_folder
from stage_server.play.model import COURT
from stage_server.progress import OnProgress, Reporter
from stage_server.stopping import StopRequest
from stage_server.text import one_line, printable, shorten
from stage_server.text_files import read_text
from stage_server.training.council.debate import Debate
from stage_server.training.council.findings import findings
from stage_server.training.council.replies import MODES
from stage_server.training.council.reviewed_takes import ReviewedTakes
from stage_server.training.private_paths import PrivatePaths


class CouncilOptions(Options):
    """What a council is asked, what it reads, and which model its critics run on."""

    question: str
    takes: list[str]
    mode: str
    """A key of `MODES`, such as `quick` or `deep`. It sets the number of critics and the phases of their debate."""
    context: Path | None
    """A text file with more for the critics to read."""
    model: str | None
    base_url: str | None
    provider: str | None
    play: str | None
    """The play whose play.toml chooses the critics' model when `model` is None. A bundled play need not be named."""
    max_cost: PositiveFloat
    report: Path | None
    """Where to write the HTML report. None means a dated file in `councils/` under `logs`."""
    logs: Path


@dataclass(frozen=True)
class CouncilPlan:
    """A council that is ready to run: its takes have been read, its model checked, and its report's path chosen."""

    options: CouncilOptions
    debate: Debate
    report: Path
    suggested_cut: Path
    """The output file for the `theater cut` command that is shown to the user if the council suggests a cut."""


def plan_council(options: CouncilOptions, on_progress: OnProgress | None = None) -> CouncilPlan:
    """Check the options, read the takes, find the model and report the likely cost. Raises TheaterError."""
    reporter = Reporter(on_progress)
    question = _question(options)
    context = read_text(options.context) if options.context else ""
    if len(context) > CONTEXT_CHARACTERS:
        raise InputError(f"{options.context}: a context may have {CONTEXT_CHARACTERS:,} characters, and this has more.")
    reviewed = ReviewedTakes(options.takes, options.logs)
    reporter.warn(reviewed.warnings)
    connection = connect({NO_ROLE: _model(options, reviewed, reporter)}, reporter)[NO_ROLE]
    check_writable(options.logs)
    dated = dated_report(options.logs / "councils", "council")
    report = options.report or dated
    check_report_file(report)
    debate = Debate(question, printable(context), MODES[options.mode], reviewed, connection, dated.with_suffix(""))
    report_cost(debate.estimate(), [connection], options.max_cost, reporter)
    return CouncilPlan(options, debate, report, Path(f"{dated.stem}.jsonl"))


async def run_council(plan: CouncilPlan, stop: StopRequest, on_progress: OnProgress | None = None) -> PaidRunResult:
    """Run the critics' debate, and write the HTML report if any critic answered.

    The debate is not begun if the cap on money is under the lowest estimate of its cost, since the conclusions come
    last and a council cannot be resumed.
    """
    debate, reporter = plan.debate, Reporter(on_progress)
    budget = Budget(plan.options.max_cost, reporter.trouble)
    if debate.estimate().low > budget.cap:
        ending = RunEnding("cost")
    else:
        ending = await run_until_stopped(debate.hold(budget, reporter.info), stop)
    figures = findings(debate, plan.suggested_cut) | {"mode": plan.options.mode}
    if not any(critic.said for critic in debate.critics):
        return PaidRunResult(ending, budget.spent, None, figures)
    _write_report(plan, figures)
    return PaidRunResult(ending, budget.spent, plan.report, figures)


def _write_report(plan: CouncilPlan, figures: dict[str, Any]) -> None:
    """Write a council's HTML report, without the user's paths. It says so if the suggested cut's command had any."""
    takes = plan.debate.reviewed.takes
    private = PrivatePaths([plan.options.logs, *(take.path.parent for take in takes.values())])
    shown = private.hidden_in(figures) | {"posters": list(takes)}
    if command := (figures["cut"] or {}).get("command"):
        shortened = private.hidden_in_command(command)
        shown["cut"] |= {"command": shortened, "lacks_folders": shortened != command}
    title = shorten(one_line(shown["question"]), 80)
    write_report(plan.report, "council", title, shown, private.hidden_in_takes(takes))


def _question(options: CouncilOptions) -> str:
    """Return the user's question, made printable. Raises InputError if it is empty, too long, or seems a mistake.

    A single word with no question mark is a mistake if it names a take (the question was left out), or if the arguments
    after it are not all takes (the quotes were left out).
    """
    question, logs = printable(options.question).strip(), options.logs
    if not 0 < len(question) <= LINE_CHARACTERS:
        raise InputError(
            f"Ask a question of up to {LINE_CHARACTERS:,} characters.", advice="More can go in {context:FILE}."
        )
    bare = not re.search(r"[\s?\uff1f]", question)
    if bare and (_is_take(question, logs) or not all(_is_take(name, logs) for name in options.takes)):
        raise InputError("Put the question first, in quotes, as in: theater council 'What should we cut?' latest")
    return question


def _is_take(name: str, logs: Path) -> bool:
    try:
        return bool(find_take(name, logs))
    except InputError:
        return False


def _model(options: CouncilOptions, reviewed: ReviewedTakes, reporter: Reporter) -> Model:
    """Choose the critics' model: the one in the options, or else the play's model for councils, or else its court's.

    A log does not record the models that play.toml lists. So for a play that is neither bundled nor named in the
    options, the model is the one that played the court in the takes under review.
    """
    if model := model_asked_for(options.model, options.provider, options.base_url):
        return model
    takes = list(reviewed.takes.values())
    play_folder: PlayFolder | None
    if options.play:
        play_folder = open_play(options.play, reporter)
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
    raise needs_model_error("A council")
