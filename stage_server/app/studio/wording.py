"""Put messages into the words of the studio's pages, which have labels for options and no terminal."""

from stage_server.agents.keys import OPENROUTER_KEY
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
_FOR_THE_TERMINAL = {
    "'theater new' reads other layouts.": "For other layouts, paste the script on the Plays page.",
    ", and 'theater report' shows them.": ".",
    " Record one with 'theater take', or try 'sample'.": "",
    " Give a path, a take's id, 'latest' or 'sample'.": "",
    f" key in {OPENROUTER_KEY}": " key",  # a pasted key was never put in that variable
}
"""Words in a message that suit only the command line, and what a page says instead."""


def as_label(field: str, _example: str) -> str:
    """Name an option by its label on the page, such as “Fit to”."""
    return f"“{_LABELS.get(field) or field.replace('_', ' ').capitalize()}”"


def for_the_page(what: Message | TheaterError | OSError) -> str:
    """Put a message or an error into the page's words, with no flags in it."""
    if isinstance(what, OSError):
        return f"{what.filename}: {what.strerror}." if what.filename else str(what)
    return without_terminal_advice((what.message if isinstance(what, TheaterError) else what).spelt(as_label))


def without_terminal_advice(text: str) -> str:
    """Replace any words that suit only the command line."""
    for words, instead in _FOR_THE_TERMINAL.items():
        text = text.replace(words, instead)
    return text
