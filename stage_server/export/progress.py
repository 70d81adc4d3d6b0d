"""What an export tells its caller as it goes."""

from dataclasses import dataclass

from stage_server.progress import Progress


@dataclass(frozen=True)
class FramesDrawn(Progress):
    """How many of an export's frames have been drawn. It is reported after each frame.

    It is first reported with both numbers 0, while the libraries and the browser are being made ready.
    """

    done: int
    total: int
