"""Read the user's choice of music for an export."""

import os
from pathlib import Path
from typing import Literal

from stage_server.errors import InputError


def read_music_option(music: object) -> Literal["off"] | Path:
    """Return "off", or the path of a sound file. Raises InputError if it is neither."""
    if music == "off":
        return "off"
    if not (isinstance(music, str | os.PathLike) and Path(music).is_file()):
        raise InputError(f"{music!s:.200} is not a file. Name a sound file, or say off.", field="music")
    return Path(music)
