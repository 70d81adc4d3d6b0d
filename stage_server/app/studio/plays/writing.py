"""Have a model write a play from an idea, or stage a script, as one of the studio's jobs."""

import asyncio
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field

from stage_server.agents.casting import EVERY_ROLE, ByRole, CastOptions
from stage_server.agents.keys import OPENROUTER_KEY, find_key
from stage_server.agents.models import OPENROUTER, Model, model_named
from stage_server.agents.user_casts import UserCasts
from stage_server.app.costs import CostEstimated
from stage_server.app.new_play import ImportedScript
from stage_server.app.studio.jobs import Job
from stage_server.app.studio.plays.settings import changing_settings
from stage_server.app.studio.plays.starting import claiming_folder, folder_name
from stage_server.app.studio.studio import Studio
from stage_server.app.studio.wording import CAP_IS_SPENT, for_the_page
from stage_server.app.write_play import DEFAULT_PLAYWRIGHT, WritingOptions, WritingResult, plan_writing, write_play
from stage_server.authoring.playwright.drafting import UNUSABLE_REPLY
from stage_server.errors import InputError, TheaterError
from stage_server.limits import TITLE_CHARACTERS
from stage_server.play.folder import SCRIPT
from stage_server.play.model import Frozen
from stage_server.progress import Progress, Remark
from stage_server.text import one_line, shorten


class WritingRequest(Frozen):
    """What a page asks of a playwright. A script to stage is sent apart."""

    title: Annotated[str, Field(max_length=TITLE_CHARACTERS)] = ""
    idea: str | None = None
    minutes: float | None = None
    parts: int | None = None
    model: str = ""
    """Another model's name, at the place where the studio's own playwright is served."""


def playwright(cast: CastOptions, slug: str = "") -> Model:
    """The model that writes plays: the one that the studio was given for every seat, or else the usual one.

    With a `slug`, it is the model of that name at the same endpoint. Raises InputError.
    """
    named, provider, url = map(_for_every_role, (cast.model, cast.provider, cast.base_url))
    if named or (slug and (provider or url)):
        return model_named(slug or named or "", provider, url)
    own = UserCasts()
    model = DEFAULT_PLAYWRIGHT
    if cast.cast and (seats := own.casts.get(cast.cast)):
        seat = "default" if "default" in seats else next(iter(seats))
        model = own.models_for(cast.cast, [seat])[seat]
    if not slug or slug == model.slug:
        return model
    return Model(model_named(slug).slug, model.provider, model.base_url, (), model.key_variable)


def can_be_used(model: Model) -> bool:
    """Whether a model is worth trying: it is not at OpenRouter, or there is a key for that."""
    return model.provider != OPENROUTER or bool(find_key(OPENROUTER_KEY))


async def start_writing(studio: Studio, request: WritingRequest, imported: ImportedScript | None = None) -> Job:
    """Start the job that writes a play, or stages an `imported` one. Raises InputError if it cannot begin."""
    model = await asyncio.to_thread(playwright, studio.options.cast, request.model.strip())
    if not await asyncio.to_thread(can_be_used, model):
        raise InputError("Writing a play needs a model. Give the studio an OpenRouter key first.")
    if studio.budget.left <= 0:
        raise InputError(CAP_IS_SPENT)
    if studio.jobs.running("play"):
        raise InputError("A play is already being written. Wait for it, or stop it.")
    options = WritingOptions(
        folder=studio.options.plays,
        idea=None if imported else request.idea or "",
        minutes=request.minutes,
        parts=request.parts,
        script=Path(SCRIPT) if imported else None,
        max_cost=studio.budget.left,
        logs=studio.options.logs,
    )
    title = imported.settings.title if imported else one_line(request.title)
    subject = shorten(title or one_line(request.idea or ""), 50)
    job = Job("play", f"{'Staging' if imported else 'Writing'} “{subject}”", "plays", step="Checking the model.")
    return studio.jobs.start(job, partial(_write, studio, options, model, imported, title))


async def _write(
    studio: Studio, options: WritingOptions, model: Model, imported: ImportedScript | None, title: str, job: Job
) -> None:
    """Do the job. Its `details` are given the `estimate`, and at the end the `name` of any play that was made."""
    note, claim = partial(_note, job), ExitStack()
    folder = await asyncio.to_thread(claim.enter_context, claiming_folder(options.folder, title or options.idea or ""))
    try:
        options = options.model_copy(update={"folder": folder})
        planning = asyncio.to_thread(plan_writing, options, note, model=model, imported=imported)
        plan = await job.stop.unless_stopped(planning)
        if plan is None:
            return
        result = await write_play(plan, job.stop, note, studio.budget)
        if SCRIPT in result.files:
            job.details["name"] = await asyncio.to_thread(_entitle, folder, title, result)
    finally:
        await asyncio.to_thread(claim.close)
    job.details["shortcomings"] = result.shortcomings
    job.details["has_faults"] = bool(result.faults)
    job.details["is_unstaged"] = UNUSABLE_REPLY in result.files
    if result.ending.error:
        raise result.ending.error
    if result.ending.cause == "cost":
        raise TheaterError(CAP_IS_SPENT)
    if UNUSABLE_REPLY in result.files:
        raise TheaterError(f"The model's replies could not be used. The last is kept in {folder / UNUSABLE_REPLY}.")


def _entitle(folder: Path, title: str, result: WritingResult) -> str:
    """Give a new play the user's title or, with none, name its folder after the playwright's. Returns its name."""
    if title:
        with changing_settings(folder) as settings:
            settings.set_title(title)
    elif result.play_folder and folder_name(result.play_folder.title) != folder.name:
        with claiming_folder(folder.parent, result.play_folder.title) as named:
            return folder.replace(named).name
    return folder.name


def _note(job: Job, event: Progress) -> None:
    """Show the estimate and each step of the work, and keep any warnings."""
    if isinstance(event, CostEstimated):
        job.details["estimate"] = str(event.estimate) if event.priced else ""
    elif isinstance(event, Remark) and event.level == "info" and "\n" not in event.message.text:
        job.step = for_the_page(event.message)
    else:
        job.note(event)


def _for_every_role(option: ByRole) -> str | None:
    return option.get(EVERY_ROLE) if isinstance(option, dict) else option
