"""Deal with arguments that are not UTF-8, such as the name of a file from a Latin-1 system.

Python keeps each byte that it cannot decode as a lone surrogate. That still opens the file, but is not text.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any, get_type_hints

_BYTE = re.compile("[\udc80-\udcff]")
_MAY_NAME_A_FILE = {"take", "takes", "play", "source", "pieces", "drop", "variant"}
"""The parameters of the commands that are read as strings, and yet may hold a path."""


def with_bytes_shown(text: str) -> str:
    r"""Write out each byte that could not be decoded as its number, as in `caf\xe9`."""
    return _BYTE.sub(lambda byte: f"\\x{ord(byte[0]) - 0xDC00:02x}", text)


def check_words(context: Any) -> None:
    """Raise InputError for an argument that is words, such as a note or a card, and is not UTF-8 text."""
    from stage_server.errors import InputError

    types = get_type_hints(context.command.callback)
    for parameter in context.command.params:
        given = context.params.get(parameter.name)
        may_be_a_path = types.get(parameter.name) in (Path, Path | None) or parameter.name in _MAY_NAME_A_FILE
        for text in given if isinstance(given, list | tuple) else [given]:
            if isinstance(text, str) and _BYTE.search(text) and (not may_be_a_path or text.startswith("card:")):
                place = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.metavar
                raise InputError(f"{place}: '{text[:60]}' is not UTF-8 text. Set the terminal to UTF-8.")


def explain(error: Exception) -> str | None:
    """The message for an error that came of storing a file's name that cannot be encoded. None for any other error."""
    if isinstance(error, UnicodeEncodeError) and error.encoding == sys.getfilesystemencoding() != "utf-8":
        return (
            f"{Path(error.object).name}: this name cannot be written in {error.encoding}, the encoding of this "
            "system's locale. Set PYTHONUTF8=1, or use a UTF-8 locale."
        )
    if "surrogates not allowed" not in str(error):  # pydantic passes on Python's words in an error of its own
        return None
    named = [text for text in (*sys.argv[1:], os.path.realpath(".")) if _BYTE.search(text)]
    return f"{named[0]}: this name is not UTF-8, so it cannot be recorded. Rename it." if named else None
