"""Take the OpenRouter key that a user pastes, and say whether a model can be used. No key is ever sent to a page."""

import os
import re
from typing import Any

from stage_server.agents.casting import CastOptions
from stage_server.agents.keys import OPENROUTER_KEY, find_key, held_keys, is_saved, save_key, tidy_key
from stage_server.agents.openrouter import KEYS_PAGE, look_up_account
from stage_server.agents.user_casts import UserCasts
from stage_server.app.studio.takes.wording import plainly
from stage_server.errors import ConflictError, InputError, TheaterError
from stage_server.play.model import Frozen

_KEY = r"[\w.~+/=-]{1,500}"
"""What a pasted key must look like, so that it means the same when it is read back from `.env`."""


class PastedKey(Frozen):
    """The JSON that a page posts to give the studio a key."""

    key: str
    save: bool = False
    replace: bool = False
    """Whether the user knows that saving it replaces a key in `.env`."""


class Forgetting(Frozen):
    """The JSON that a page posts to have a key forgotten."""

    saved: bool = False
    """Whether to take the key out of `.env` too."""


def key_status(cast: CastOptions) -> dict[str, Any]:
    """Where the key in use comes from, if there is one, and whether the studio was started with models elsewhere."""
    status = {"source": None, "saved": False, "elsewhere": False, "problem": "", "keys_page": KEYS_PAGE}
    try:
        status["saved"] = is_saved(OPENROUTER_KEY)
        if find_key(OPENROUTER_KEY):
            unpasted = "environment" if OPENROUTER_KEY in os.environ else "file"
            status["source"] = "memory" if OPENROUTER_KEY in held_keys else unpasted
        own_cast = UserCasts().casts.get(cast.cast, {}) if cast.cast else {}
        places = [cast.base_url, cast.provider, *(seat.base_url or seat.provider for seat in own_cast.values())]
        status["elsewhere"] = any(places)
    except InputError as error:
        status["problem"] = plainly(error)
    return status


def accept_key(pasted: PastedKey) -> None:
    """Check a key with OpenRouter, at no cost, and use it from now on. Raises TheaterError, and then keeps nothing."""
    key = tidy_key(pasted.key.strip().removeprefix(f"{OPENROUTER_KEY}="), "That")
    if not re.fullmatch(_KEY, key):
        raise InputError("That does not look like a key. One from OpenRouter begins with sk-or-.")
    if pasted.save and not pasted.replace and is_saved(OPENROUTER_KEY):
        raise ConflictError("There is a key in .env already. Press the button again to replace it.", "")
    try:
        look_up_account(key)
    except TheaterError as error:
        raise InputError(plainly(error)) from None
    if pasted.save:
        save_key(OPENROUTER_KEY, key)
        held_keys.pop(OPENROUTER_KEY, None)
    if not pasted.save or OPENROUTER_KEY in os.environ:  # the environment would win over `.env`
        held_keys[OPENROUTER_KEY] = key


def forget_key(wanted: Forgetting) -> None:
    """Forget the pasted key. A take that is running keeps it until it ends."""
    if wanted.saved and is_saved(OPENROUTER_KEY):
        save_key(OPENROUTER_KEY, None)
    held_keys.pop(OPENROUTER_KEY, None)


def acting_models() -> list[str]:
    """The names of OpenRouter's models that can act, to suggest as the user types. Empty if they cannot be had."""
    try:
        key = find_key(OPENROUTER_KEY)
        account = look_up_account(key) if key else None
    except TheaterError:
        return []
    return (
        sorted(slug for slug in account.listings if not account.why_unusable(slug, needs_tools=True)) if account else []
    )
