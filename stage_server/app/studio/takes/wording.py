"""Put what is said of keys, models and the end of a take into the page's words."""

from stage_server.app.studio.wording import CAP_IS_SPENT
from stage_server.errors import TheaterError
from stage_server.log.events import Cause
from stage_server.messages import Message

ONLY_UNDERSTUDIES = f"{CAP_IS_SPENT} Understudies are free."
ENDINGS: dict[Cause, str] = {
    "finished": "The take is recorded.",
    "events": "The take grew too long, and was ended. It is kept.",
    "time": "The take ran out of time. It is kept.",
    "cost": "The studio reached its spending cap. The take is kept up to there.",
    "cast-lost": "Too much of the cast was lost. The take is kept up to there.",
    "interrupted": "The take was stopped. It is kept up to there.",
}


def plainly(what: Message | TheaterError) -> str:
    """Word a message without its advice on options, which the record page does not have."""
    message = what.message if isinstance(what, TheaterError) else what
    advice = "" if message.advised_options and message.text else message.advice
    plain = Message(message.text, advice=advice, hint=message.hint)
    return plain.spelt(lambda field, _: f"the {field.replace('_', ' ')}", on_page=True)
