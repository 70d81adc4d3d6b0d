"""Find API keys, which live in the environment or in `.env`, and are written nowhere."""

import io
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream

from stage_server.errors import InputError
from stage_server.text import read_text

OPENROUTER_KEY = "OPENROUTER_API_KEY"
ENDPOINT_KEY = "THEATER_API_KEY"
"""The default variable for the key of a model that has a `base_url`."""


def find_key(name: str) -> str | None:
    """The key in this variable, from the environment or else from `.env`. None if it is not set.

    Only keys are ever read from `.env`, so a stranger's folder cannot send one to an address of its choosing. Raises
    InputError if the value cannot be a key.
    """
    key = os.environ.get(name)
    source = "the environment"
    dotenv = Path(".env")
    if key is None and name.endswith(("_KEY", "_TOKEN")) and dotenv.is_file():
        key, source = _from_dotenv(dotenv, name), str(dotenv)
    key = (key or "").strip().strip("'\"\u2018\u2019\u201c\u201d").strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError(f"{name} in {source} has a space or a character that no key has. Paste it again.")
    return key or None


def _from_dotenv(path: Path, name: str) -> str | None:
    """Read one variable from a `.env` file, or return None if the file does not set it.

    Raises InputError for a malformed line that names the variable, since the key would otherwise seem to be missing,
    and understudies would play in place of the models.
    """
    key = None
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.lstrip().startswith("#") or not re.search(rf"\b{name}\b", line):
            continue
        unquoted = re.sub(r'^"([^"]*)"$', r"\1", line.strip())  # as `echo` leaves it on Windows
        binding = next(parse_stream(io.StringIO(unquoted)))
        if binding.error or binding.value is None:
            raise InputError(f"{path}:{number}: write this line as {name}=your-key")
        if binding.key == name:
            key = binding.value
    return key
