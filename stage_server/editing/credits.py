"""Write a cut's credits: a title card that says which model, guest or understudy played each role."""

from stage_server.editing.sources import Source
from stage_server.log.events import Card, Origin
from stage_server.log.player_names import tag
from stage_server.log.state import Act, Occupant
from stage_server.play.model import COURT, Play
from stage_server.text import one_line, shorten

_SECONDS, _SECONDS_A_ROLE = 3.5, 0.5


def credits_for(play: Play, kept: list[tuple[Source, list[int]]]) -> Card:
    """Make the title card that says who played each role in a cut.

    `kept` has each source take, with the positions of the events that the cut keeps. A role is credited to whoever had
    its seat when it acted in those events, or if it never did, to whoever had the seat while others acted.
    """
    acted: dict[str, dict[Occupant | None, None]] = {role: {} for role in play.roles}
    stood_by: dict[str, dict[Occupant | None, None]] = {role: {} for role in play.roles}
    takes: set[str] = set()
    changed: set[Origin] = set()
    for source, place in ((source, place) for source, places in kept for place in places):
        played = source.played[place]
        if isinstance(played.happening, Act):
            takes.add(source.origin(place).take)  # only acts count, or an earlier cut's cards would make it a take
            if (edited := played.event.edited) and (edited.text or edited.emotion):
                changed.add(source.origin(place))
            acted[played.happening.role][played.after.seats.get(played.happening.role)] = None
            for role, seats in stood_by.items():
                seats[played.after.seats.get(role)] = None
    rows = [
        f"{_part(play, role)}\t{shorten(', '.join(dict.fromkeys(map(_player, seats))), 90)}"
        for role in list(play.roles)[:24]
        if (seats := acted[role] or stood_by[role])
    ]
    note = f"This film was edited from {'one take' if len(takes) < 2 else f'{len(takes)} takes'}."
    if changed:
        note += f" {'One line was' if len(changed) == 1 else f'{len(changed)} lines were'} changed by the editor."
    lines = [shorten(one_line(play.title), 90), *rows, note]
    return Card(text="\n".join(lines), seconds=_SECONDS + _SECONDS_A_ROLE * len(rows), credits=True)


def is_credits(happening: object) -> bool:
    """Whether an event's content is a card of credits, and not a card that the user wrote."""
    return isinstance(happening, Card) and happening.credits


def _part(play: Play, role: str) -> str:
    """How the credits name a role, such as "Bottom as Pyramus"."""
    if role == COURT:
        return "The court"
    name, puppet = role.replace("-", " ").title(), one_line(play.puppets[play.roles[role].puppets[0]].name)
    return shorten(name if name.lower() == puppet.lower() else f"{name} as {puppet}", 60)


def _player(seat: Occupant | None) -> str:
    """How the credits name whoever had a seat, such as "Hermes Agent on GLM-5" or "an understudy, with no model"."""
    if seat is None:
        return "not recorded"
    if seat.player == "guest":
        return f"{one_line(seat.model or '') or 'a guest'}, through an open seat"
    return f"Hermes Agent on {tag(seat)}" if seat.player == "hermes" else "an understudy, with no model"
