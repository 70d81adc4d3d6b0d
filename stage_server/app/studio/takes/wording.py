"""Put what is said of keys, models and the end of a take into the page's words."""

from stage_server.app.studio.wording import without_terminal_advice
from stage_server.errors import TheaterError
from stage_server.log.events import Cause
from stage_server.messages import Message

CAP_IS_SPENT = "The studio has spent its cap, so no model can play until it is started again. Understudies are free."
ENDINGS: dict[Cause, str] = {
    "finished": "The take is recorded.",
    "events": "The take grew too long, and was ended. It is kept.",
    "time": "The take ran out of time. It is kept.",
    "cost": "The studio reached its spending cap. The take is kept up to there.",
    "cast-lost": "Too much of the cast was lost. The take is kept up to there.",
    "interrupted": "The take was stopped. It is kept up to there.",
}


def plainly(what: Message | TheaterError | str) -> str:
    """Word a message without its advice on options, which the record page does not have."""
    message = what.message if isinstance(what, TheaterError) else Message(what) if isinstance(what, str) else what
    advice = "" if "{" in message.advice and message.text else message.advice
    words = Message(message.text, advice=advice).spelt(lambda field, _: f"the {field.replace('_', ' ')}")
    return without_terminal_advice(words)
