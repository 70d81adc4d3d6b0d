"""The options that several commands share."""

import math
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option


def casting(name: str, metavar: str, about: str) -> Any:
    """Declare an option for the "Cast" part of `--help`."""
    return Option(name, metavar=metavar, help=about, rich_help_panel="Cast", show_default=False)


def _positive(value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise BadParameter("it must be a number above 0.")
    return value


def limit(name: str, about: str, default: bool | str = True) -> Any:
    """Declare an option for the "Limits" part of `--help`. Its value must be a number above 0."""
    return Option(name, metavar="N", help=about, callback=_positive, rich_help_panel="Limits", show_default=default)


PLAY_HELP = "A play's folder, or a bundled play."
Play = Annotated[str, Argument(metavar="PLAY", help=PLAY_HELP)]
TAKE_HELP = "A path, a take's id, 'latest' or 'sample'."
Take = Annotated[str, Argument(metavar="TAKE", help=TAKE_HELP)]
Cast = Annotated[str | None, casting("--cast", "NAME", "A cast from your config or play.toml, or 'understudies'.")]
Models = Annotated[list[str] | None, casting("--model", "[ROLE=]NAME", "Another model.")]
_BASE_URL_HELP = "An OpenAI-compatible endpoint. Its key is THEATER_API_KEY."
_PROVIDER_HELP = "Another Hermes provider."
BaseUrls = Annotated[list[str] | None, casting("--base-url", "[ROLE=]URL", _BASE_URL_HELP)]
Providers = Annotated[list[str] | None, casting("--provider", "[ROLE=]NAME", _PROVIDER_HELP)]
BaseUrl = Annotated[str | None, casting("--base-url", "URL", _BASE_URL_HELP)]
Provider = Annotated[str | None, casting("--provider", "NAME", _PROVIDER_HELP)]
Understudies = Annotated[list[str] | None, casting("--understudy", "ROLE", "Play this seat by rote.")]
Patience = Annotated[float, limit("--patience", "Seconds to wait for a cue to be taken.")]
MaxCost = Annotated[float, limit("--max-cost", "Dollars, for the whole command.")]
ReportFile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="The report, in HTML.", show_default="in --logs")
]
PrompterMode = Annotated[
    Literal["cues", "lines", "off"],
    Option("--prompter", help="Tell actors a beat's first words, all of it, or nothing."),
]
Scenes = Annotated[list[str] | None, Option("--scene", metavar="NAME", help="Only this scene. Repeatable.")]
Logs = Annotated[Path, Option("--logs", metavar="DIR", help="Where takes are kept.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON on standard output, one object a line.")]
Headless = Annotated[bool, Option("--headless", help="Open no browser, and exit when the playing is over.")]
Port = Annotated[
    int | None,
    Option("--port", metavar="N", min=0, max=65535, help="0 picks a free one.", show_default="7595, if free"),
]
