"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Logs = Annotated[Path, Option("--logs", metavar="DIR", help="Where takes are kept.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON on standard output, one object a line.")]
Headless = Annotated[bool, Option("--headless", help="Open no browser. A take exits at its curtain.")]
Port = Annotated[
    int | None,
    Option("--port", metavar="N", min=0, max=65535, help="0 picks a free one.", show_default="7595, if free"),
]

USUAL_LOGS = Path("logs")
