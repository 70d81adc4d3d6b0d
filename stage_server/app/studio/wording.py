"""Put messages into the words of the studio's pages, which have labels for options and no terminal."""

from stage_server.errors import TheaterError
from stage_server.messages import Message
from stage_server.play.faults import Fault

CAP_IS_SPENT = "The studio has spent its cap, so no model can be used until it is started again."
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


def for_the_page(what: Message | Fault | TheaterError | OSError) -> str:
    """Put a message or an error into the page's words, with no flag or command in it. A fault's place is left out."""
    match what:
        case OSError():
            return f"{what.filename}: {what.strerror}." if what.filename else str(what)
        case Fault():
            return for_the_page(Message(what.message, hint=what.hint))
        case TheaterError():
            return for_the_page(what.message)
    return what.spelt(as_label, on_page=True)
