"""Write a Hermes home for each seat that is left open for a guest, so that users can run their own Hermes in it."""

import io
import os
from itertools import count
from pathlib import Path

from stage_server.agents.casting import choose_models
from stage_server.agents.hermes.driver.request import HERMES_PREFIX
from stage_server.agents.hermes.home import LENT_SKILLS, SOUL, AgentProfile, write_home
from stage_server.agents.keys import ENDPOINT_KEY, find_key
from stage_server.agents.models import Model
from stage_server.agents.prompts import prompt_for, soul_of
from stage_server.errors import InputError
from stage_server.files import save_atomically
from stage_server.log.verbs import MAX_POLL
from stage_server.log.writer import check_writable
from stage_server.messages import Message
from stage_server.play.folder import UNDERSTUDIES
from stage_server.progress import Reporter
from stage_server.take.options import TakeOptions
from stage_server.take.plan import TakePlan
from stage_server.take.planning import TakeDraft

PROMPT_FILE = "PROMPT.md"
"""The name of the file, in a home written for a guest, that holds the prompt to start its Hermes with."""
_PROMPT_ENDING = "Always observe with timeout="
"""How that prompt's last line begins. It marks a folder as a home that was written for a guest."""


def choose_guest_models(
    draft: TakeDraft, options: TakeOptions, homes: Path | None, reporter: Reporter
) -> dict[str, Model]:
    """By role, the model to configure in the Hermes home that will be written for each guest's seat.

    `homes` is the folder to write those homes in, and if it is None the result is empty. Raises InputError if there is
    no guest's seat, if one has no model, or if a home cannot be written.
    """
    if homes is None and not options.every_seat_open:
        return {}
    cast = options.cast.model_copy(update={"cast": None}) if options.cast.cast == UNDERSTUDIES else options.cast
    models = choose_models(draft.play_folder, cast, use_default_cast=True)
    if homes is None:
        if cast.model or cast.cast:
            advice = "So {cast} and {model} count only with {homes}. For models beside a guest, use {open_seats}."
            reporter.warn([Message("With every seat open, the theater starts no models.", advice=advice)])
        return {}
    guests = [seat.role for seat in draft.casting.seats if seat.player == "guest"]
    if not guests:
        raise InputError(
            "it writes a home for each open seat, and there is none.", field="homes", advice="Add {open_seats:ROLE}."
        )
    if unfilled := [role for role in guests if role not in models]:
        raise InputError(
            f"it needs a model for {', '.join(unfilled)}.", field="homes", advice="Add {model:NAME} or {cast:NAME}."
        )
    for role in guests:
        check_writable(homes / role, "Homes", "homes")
    return {role: models[role] for role in guests}


def set_aside_own_files(home: Path, reporter: Reporter) -> None:
    """Rename each file that writing a guest's home here would replace, unless it is from an earlier such home."""
    prompt = home / PROMPT_FILE
    is_earlier_home = prompt.is_file() and _PROMPT_ENDING.encode() in prompt.read_bytes()
    for path in (home / name for name in (SOUL, "config.yaml", PROMPT_FILE, LENT_SKILLS)):
        would_be_lost = path.is_dir() if path.name == LENT_SKILLS else path.is_file()
        if path.is_symlink() or (would_be_lost and not is_earlier_home):
            names = (path.with_name(f"{path.name}.kept-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not os.path.lexists(name)))
            reporter.warn([f"{path} was not written for a guest, so it is kept as {kept.name}."])


def write_guest_home(home: Path, plan: TakePlan, role: str, model: Model, mcp_url: str, token: str) -> None:
    """Write a Hermes home for a guest to play `role` from: its soul, model, prompt, and the stage's URL and token."""
    prompt = prompt_for(plan.play_folder, plan.settings, role, HERMES_PREFIX)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The prompt comes first, so that a home that is left half written is known for a guest's the next time.
    save_atomically(home / PROMPT_FILE, io.BytesIO(f"{prompt}\n\n{_PROMPT_ENDING}{MAX_POLL:.0f}.\n".encode()))
    key_variable = model.key_variable or ENDPOINT_KEY
    write_home(
        home,
        AgentProfile(soul_of(plan.play_folder, role)),
        model,
        has_key=bool(find_key(key_variable)),
        key_variable=key_variable,
        url=mcp_url,
        token=token,
    )
