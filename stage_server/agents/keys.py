"""Find API keys: in memory, in the environment or in `.env`. One is written only if the user asks to save it."""

import io
import os
import re
from contextlib import suppress
from pathlib import Path

from dotenv.parser import parse_stream

from stage_server.errors import InputError
from stage_server.files import write_file
from stage_server.text_files import read_text

OPENROUTER_KEY = "OPENROUTER_API_KEY"
ENDPOINT_KEY = "THEATER_API_KEY"
"""The default variable for the key of a model that has a `base_url`."""
DOTENV = Path(".env")

held_keys: dict[str, str] = {}
"""By variable, the keys that the user has given to this process. No child process inherits them."""


def find_key(name: str) -> str | None:
    """The key in this variable: one that is held, or else from the environment or from `.env`. None if it is not set.

    Only keys are ever read from `.env`, so a stranger's folder cannot send one to an address of its choosing. Raises
    InputError if the value cannot be a key.
    """
    key = held_keys.get(name) or os.environ.get(name)
    source = "the environment"
    if key is None and name.endswith(("_KEY", "_TOKEN")) and DOTENV.is_file():
        key, source = _from_dotenv(DOTENV, name), str(DOTENV)
    return tidy_key(key or "", f"{name} in {source}") or None


def key_in_words(name: str, key: str | None = None) -> str:
    """What a message calls the key in use, or else this `key`: "key in NAME", or just "key" if it was pasted."""
    with suppress(InputError):
        if name not in held_keys and (key is None or key == find_key(name)):
            return f"key in {name}"
    return "key"


def tidy_key(pasted: str, what: str) -> str:
    """Take the spaces and quotes from round a key. Raises InputError, which calls it `what`, if it cannot be one."""
    key = pasted.strip().strip("'\"\u2018\u2019\u201c\u201d").strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError(f"{what} has a space or a character that no key has. Paste it again.")
    return key


def is_saved(name: str) -> bool:
    """Whether `.env` has a line that sets this variable."""
    return any(_sets(name, line) for line in _dotenv_lines())


def save_key(name: str, key: str | None) -> None:
    """Set a variable in `.env`, or with None remove it, and keep the other lines. A new file is for its owner alone."""
    kept = b"".join(line for line in _dotenv_lines() if not _sets(name, line))
    if key is not None:
        if kept and not kept.endswith(b"\n"):
            kept += b"\n"
        kept += f"{name}={key}\n".encode()
    DOTENV.touch(mode=0o600)
    write_file(DOTENV, kept)


def _dotenv_lines() -> list[bytes]:
    """The lines of `.env` as they are, unless it is in UTF-16, to which a line could not be added."""
    data = DOTENV.read_bytes() if DOTENV.is_file() else b""
    return (read_text(DOTENV).encode() if b"\0" in data else data).splitlines(keepends=True)


def _sets(name: str, line: bytes) -> bool:
    return re.match(rf"\W*(export\s+)?{name}\b".encode(), line) is not None and not line.lstrip().startswith(b"#")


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
