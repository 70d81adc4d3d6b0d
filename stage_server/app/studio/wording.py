"""How the studio's pages name the options that messages mention."""

from stage_server.errors import TheaterError
from stage_server.messages import Message

_LABELS = {
    "at": "Moment",
    "base_url": "Endpoint",
    "end": "To",
    "fit": "Fit to",
    "max_cost": "Spending cap",
    "open_seats": "Seats",
    "retake": "Retake",
    "start": "From",
    "understudies": "Seats",
}
"""The label of each option whose label is not just its Python name with a capital."""


def as_label(field: str, _example: str) -> str:
    """Name an option by its label on the page, such as “Fit to”."""
    return f"“{_LABELS.get(field) or field.replace('_', ' ').capitalize()}”"


def for_the_page(what: Message | TheaterError | OSError) -> str:
    """Put a message or an error into the page's words, with no flags in it."""
    if isinstance(what, OSError):
        return f"{what.filename}: {what.strerror}." if what.filename else str(what)
    return (what.message if isinstance(what, TheaterError) else what).spelt(as_label)
