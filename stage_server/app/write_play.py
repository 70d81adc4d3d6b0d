"""Have a playwright, which is a model, write a new play from an idea or stage the user's script."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field, PositiveFloat

from stage_server.agents.budget import Budget
from stage_server.agents.keys import OPENROUTER_KEY, find_key
from stage_server.agents.models import OPENROUTER, Model
from stage_server.agents.openrouter import KEYS_PAGE
from stage_server.agents.preflight import NO_ROLE, connect
from stage_server.app.check_play import check_play
from stage_server.app.costs import report_cost
from stage_server.app.new_play import ImportedScript, import_script
from stage_server.app.paid_run import RunEnding, dated_report, model_asked_for, run_until_stopped
from stage_server.authoring.new_folder import check_is_free, trial_folder, write_files
from stage_server.authoring.playwright.commissions import Commission, FromIdea, FromScript
from stage_server.authoring.playwright.drafting import Drafting
from stage_server.defaults import DEFAULT_MINUTES
from stage_server.errors import InputError
from stage_server.limits import IDEA_CHARACTERS, MAX_MODELS
from stage_server.log.events import Spending
from stage_server.log.writer import check_writable
from stage_server.options import Options
from stage_server.play.folder import SCRIPT, PlayFolder, read_play_folder
from stage_server.play.model import Play
from stage_server.progress import OnProgress, Reporter
from stage_server.stopping import StopRequest
from stage_server.text import printable

DEFAULT_PLAYWRIGHT = Model(
    "anthropic/claude-sonnet-4.6", fallbacks=("anthropic/claude-sonnet-5", "moonshotai/kimi-k2.6")
)
"""The model that writes a play from an idea, if the user has an OpenRouter key and names none."""


class WritingOptions(Options):
    """What a playwright is to work from, which is an `idea` or a `script`, and which model it is."""

    folder: Path
    idea: str | None = None
    minutes: Annotated[float, Field(ge=0.5, le=10)] | None = None
    parts: Annotated[int, Field(ge=1, lt=MAX_MODELS)] | None = None
    script: Path | None = None
    encoding: str | None = None
    model: str | None = None
    base_url: str | None = None
    provider: str | None = None
    max_cost: PositiveFloat
    logs: Path
    """The playwright's home and transcript go in `playwrights/` here."""


@dataclass(frozen=True)
class WritingPlan:
    """A playwright's work that is ready to begin: the folder is free, the script is read, and the model is checked."""

    options: WritingOptions
    drafting: Drafting
    imported: ImportedScript | None
    """How the user's script was understood. None for an idea."""


@dataclass(frozen=True)
class WritingResult:
    """What came of a playwright's work."""

    ending: RunEnding
    usage: Spending
    files: list[str] = field(default_factory=list)
    """The names of the files that were written in the play's folder. Empty if the playwright never replied."""
    faults: list[str] = field(default_factory=list)
    """What keeps the draft that was written from being performed."""
    shortcomings: list[str] = field(default_factory=list)
    """How it differs from what was asked for."""
    play_folder: PlayFolder | None = None
    """The play, if it can be performed."""


def plan_writing(
    options: WritingOptions,
    on_progress: OnProgress | None = None,
    *,
    model: Model | None = None,
    imported: ImportedScript | None = None,
) -> WritingPlan:
    """Check the options and the folder, read any script, find the model and report the likely cost.

    A caller that already has the `model`, or has `imported` the script, may give them.
    Nothing is paid for or written. Raises TheaterError.
    """
    reporter = Reporter(on_progress)
    _check_source(options)
    if options.script and not imported:
        imported = import_script(options.folder, options.script, options.encoding)
    check_is_free(options.folder, list(imported.files) if imported else [SCRIPT, "play.toml", "souls"])
    connection = connect({NO_ROLE: model or _model(options)}, reporter)[NO_ROLE]
    check_writable(options.logs)
    cast = connection.model.slug if connection.model.provider == OPENROUTER else None
    commission: Commission
    if imported:
        commission = FromScript(imported.files, replace(imported.settings, model=cast), imported.play_folder)
    else:
        commission = FromIdea(
            printable(options.idea or "").strip(), options.minutes or DEFAULT_MINUTES, options.parts, cast
        )
    home = dated_report(options.logs / "playwrights", "playwright").with_suffix("")
    drafting = Drafting(commission, connection, partial(_check_draft, options.folder), home)
    report_cost(drafting.estimate(), [connection], options.max_cost, reporter)
    return WritingPlan(options, drafting, imported)


async def write_play(
    plan: WritingPlan, stop: StopRequest, on_progress: OnProgress | None = None, budget: Budget | None = None
) -> WritingResult:
    """Have the playwright write, and put its best draft in the play's folder, even if that has faults.

    If it draws on a `budget` that other work shares, the result's usage is all that has been spent of that.
    Raises InputError if the folder can no longer be written.
    """
    drafting, folder, reporter = plan.drafting, plan.options.folder, Reporter(on_progress)
    budget = budget or Budget(plan.options.max_cost, reporter.trouble)
    ending = await run_until_stopped(drafting.run(budget, reporter.info), stop)
    if not drafting.files:
        return WritingResult(ending, budget.spent)
    files = (plan.imported.files if plan.imported else {}) | drafting.files
    try:
        write_files(folder, files)
    except InputError as error:
        raise InputError(f"{error} The playwright's replies are in {drafting.home}.") from error
    play_folder = None if drafting.faults else read_play_folder(folder)
    return WritingResult(ending, budget.spent, list(files), drafting.faults, drafting.shortcomings, play_folder)


def _check_source(options: WritingOptions) -> None:
    """Raise InputError unless the options give an idea or a script, and nothing that goes only with the other."""
    if options.idea is not None and options.script:
        raise InputError(
            "a play comes from an idea or from a script, and not both.", field="idea", advice="Drop it, or {script}."
        )
    if options.idea is None:
        for name in ("minutes", "parts"):
            if getattr(options, name) is not None:
                raise InputError("it sizes a play that is written from an idea.", field=name, advice="Add {idea:TEXT}.")
        if not options.script:
            raise InputError("A model needs something to work from.", advice="Add {idea:TEXT} or {script:FILE}.")
    elif options.encoding is not None:
        raise InputError("there is no script to read in it.", field="encoding", advice="Drop it.")
    elif not 0 < len(printable(options.idea).strip()) <= IDEA_CHARACTERS:
        raise InputError(f"say what the play is about, in up to {IDEA_CHARACTERS:,} characters.", field="idea")


def _model(options: WritingOptions) -> Model:
    """Choose the playwright's model. Raises InputError, saying what is needed, if there is none to be had."""
    if model := model_asked_for(options.model, options.provider, options.base_url):
        return model
    if not find_key(OPENROUTER_KEY):
        raise InputError(
            f"Writing a play needs a model. For OpenRouter, get a key at {KEYS_PAGE} and set {OPENROUTER_KEY}, in the "
            "environment or in .env.",
            advice="For another endpoint, add {model:NAME} and {base_url:URL}. With no model, bring a {script:FILE}.",
        )
    return DEFAULT_PLAYWRIGHT


def _check_draft(folder: Path, files: dict[str, str]) -> tuple[Play | None, list[str]]:
    """Check a draft as `check` would. Each fault names its file within the play, and quotes the line that it is on."""
    with trial_folder(folder, files) as trial:
        check = check_play(str(trial), [])
        faults = []
        for fault in check.faults:
            name = fault.file.relative_to(trial).as_posix()
            lines = files.get(name, "").split("\n")
            quoted = f" The line is: {lines[fault.line - 1][:200]}" if fault.line and fault.line <= len(lines) else ""
            faults.append(f"{replace(fault, file=Path(name))}{quoted}".replace(f"{trial}/", ""))
    return check.play_folder.play if check.play_folder else None, faults
