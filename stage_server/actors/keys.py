"""API keys. They live in the environment, or in `.env`, and are written nowhere."""

import io
import os
from pathlib import Path

from dotenv import dotenv_values

from stage_server.errors import InputError
from stage_server.text import read_text

OPENROUTER_KEY = "OPENROUTER_API_KEY"
ENDPOINT_KEY = "THEATER_API_KEY"


def find_key(name: str) -> str | None:
    """Only keys are ever read from `.env`, so a stranger's folder cannot send one to an address of its choosing."""
    key, source = os.environ.get(name), "the environment"
    dotenv = Path(".env")
    if key is None and name.endswith(("_KEY", "_TOKEN")) and dotenv.is_file():
        key, source = dotenv_values(stream=io.StringIO(read_text(dotenv)), interpolate=False).get(name), str(dotenv)
    key = (key or "").strip().strip("'\"\u2018\u2019\u201c\u201d").strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError(f"{name} in {source} has a space or a character that no key has. Paste it again.")
    return key or None
