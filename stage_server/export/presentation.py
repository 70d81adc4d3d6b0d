"""The choices that change how a take looks and sounds in an export, and not what happens in it or when."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

CameraName = Literal["auto", "wide"]
"""`auto` cuts from shot to shot, and `wide` shows as much of the stage as the frame can hold."""


@dataclass(frozen=True)
class Presentation:
    """The camera, the music and the lettering of one export."""

    camera: CameraName = "auto"
    tags: bool = True
    """Whether the picture says who plays each speaker, and who plays the court."""
    title: str = ""
    """Words to lay over a still, which make it a thumbnail."""
    music: Literal["band", "off"] | Path = "band"
    """The theatre's own band, no music, or the user's file."""
