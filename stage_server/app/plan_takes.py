"""Plan a batch of takes: check every option, find the models, and estimate the cost. Nothing is paid for yet."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pydantic import PositiveInt

from stage_server.agents.casting import role_named
from stage_server.agents.models import Model
from stage_server.agents.preflight import needs_model_error
from stage_server.app.costs import report_cost
from stage_server.app.guest_homes import choose_guest_models
from stage_server.app.load_play import load_play
from stage_server.bundled import DEFAULT_PLAY
from stage_server.errors import InputError
from stage_server.play.folder import PlayFolder
from stage_server.progress import OnProgress, Reporter
from stage_server.rules.retake import Retake
from stage_server.take.options import TakeOptions
from stage_server.take.plan import TakePlan
from stage_server.take.planning import TakeDraft, confirm_take, draft_take, explain_understudies, warn_of_souls
from stage_server.take.retake_play import prepare_retake
from stage_server.text import printable
from stage_server.training.company import Company, company_name
from stage_server.training.company_actors import REMEMBERED_TAKES, estimate_notes
from stage_server.training.founding import announce_new_companies


class BatchOptions(TakeOptions):
    """The options for one take or several, which are played one after another from one budget."""

    count: PositiveInt = 1
    homes: Path | None = None
    """The folder in which to write a ready-made Hermes home for each guest's seat. None writes no homes."""
    notes: dict[str, str] = {}
    """By role, the user's advice to a company's actor: given for the first take, and to be memorised after it."""
    resume: bool = False
    """Whether each of a company's actors carries on its conversation from the last take."""


@dataclass(frozen=True)
class BatchPlan:
    """All that is needed to run one or more takes in a row: the checked options, the take's plan and any company."""

    options: BatchOptions
    take: TakePlan
    """The plan that each take follows."""
    company: Company | None
    notes: dict[str, str]
    """The user's advice to a company's actors, from `options.notes`, keyed by role id and not by the name as typed."""
    guest_models: dict[str, Model]
    """By role, the model to configure in the Hermes home that is written for each guest's seat."""


def plan_takes(
    play: str | PathLike[str] | PlayFolder | None, options: BatchOptions, on_progress: OnProgress | None = None
) -> BatchPlan:
    """Check the options for one or more takes, find the models, report the likely cost, and return the plan.

    If `play` is None, a retake uses the play of the take that it continues, and any other take the default play. This
    blocks while it asks the models' providers, and installs Hermes if need be. Raises TheaterError.
    """
    reporter = Reporter(on_progress)
    play_folder, retake, scenes = what_to_play(play, options, reporter)
    options = options.model_copy(update={"scenes": scenes})
    if options.company is not None:
        options = options.model_copy(update={"company": company_name(options.company)})
    draft = draft_take(play_folder, options)
    company = _company(draft, options)
    explain_understudies(draft, options, reporter)
    notes = _notes_by_role(draft, options)
    guest_models = choose_guest_models(draft, options, options.homes, reporter)
    plan = BatchPlan(options, confirm_take(draft, reporter, retake), company, notes, guest_models)
    if company:
        announce_new_companies([company], options.logs, reporter)
    if plan.take.connections:
        warn_of_souls(company.own_souls() if company else [], reporter)
        _report_cost(plan, reporter)
    return plan


def what_to_play(
    play: str | PathLike[str] | PlayFolder | None, options: TakeOptions, reporter: Reporter
) -> tuple[PlayFolder, Retake | None, list[str]]:
    """The play's folder, what a retake keeps, and the names of the scenes. `play` is as for `plan_takes`."""
    if options.retake is None:
        return open_play(play or DEFAULT_PLAY, reporter), None, options.scenes
    if options.scenes:
        raise InputError("", advice="{retake} plays the scenes that its take was to play, so it takes no {scenes}.")
    setting = prepare_retake(options.retake, open_play(play, reporter) if play else None, options.logs, reporter)
    return setting.play_folder, setting.retake, setting.scenes


def open_play(play: str | PathLike[str] | PlayFolder, reporter: Reporter) -> PlayFolder:
    """Load a play, unless it is loaded already, and report its warnings."""
    play_folder = play if isinstance(play, PlayFolder) else load_play(play)
    reporter.warn(play_folder.warnings)
    return play_folder


def _company(draft: TakeDraft, options: BatchOptions) -> Company | None:
    """The company that the options name, or None if they name none.

    Raises InputError for `notes` or `resume` without a company, and for a company in a take that has no models.
    """
    if options.company is None:
        if options.notes or options.resume:
            advice = "{notes} and {resume} need {company:NAME}. Without one, every take starts clean."
            raise InputError("", advice=advice)
        return None
    if not draft.casting.models:
        raise needs_model_error("A company")
    return Company(options.logs, options.company)


def _notes_by_role(draft: TakeDraft, options: BatchOptions) -> dict[str, str]:
    """Key the user's notes by role id, joining those for one role. Raises InputError for a role that has no model."""
    notes: dict[str, str] = {}
    for name, text in options.notes.items():
        role = role_named(name, draft.play_folder, "notes")
        if role not in draft.casting.models:
            raise InputError(f"{role} has no model in this take, and only a model can take a note.", field="notes")
        notes[role] = f"{notes.get(role, '')}\n{printable(text)}".strip()
    return notes


def _report_cost(plan: BatchPlan, reporter: Reporter) -> None:
    options = plan.options
    each_take = plan.take.estimate(_takes_remembered(plan))
    if plan.company:
        each_take += estimate_notes(plan.take)
    connections = plan.take.connections.values()
    report_cost(each_take * options.count, connections, options.max_cost, reporter, options.count, "take")


def _takes_remembered(plan: BatchPlan) -> int:
    """For the estimate of cost, how many earlier takes an actor's conversation holds by the middle take of the batch.

    It is 0 unless a company's actors carry their conversations on from take to take.
    """
    if not (plan.company and plan.options.resume):
        return 0
    already = max(map(len, plan.company.last_checkpoint().conversations.values()), default=0)
    return min(already + (plan.options.count - 1) // 2, REMEMBERED_TAKES)
