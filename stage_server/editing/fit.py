"""Shorten a cut by dropping whole exchanges, starting with those that are closest to the script.

An exchange is a speech, with the action that leads up to it and the heckles and interruptions that answer it.
"""

from dataclasses import dataclass, field
from functools import cache

from stage_server.analysis.script_match import Said, ScriptMatch
from stage_server.editing.sources import Source
from stage_server.editing.splice import Splice
from stage_server.editing.stretches import FoundPiece, LeftOut, Stretch
from stage_server.errors import InputError
from stage_server.log.events import Cue, Missed, Silence
from stage_server.log.state import Act
from stage_server.play.model import COURT
from stage_server.text import format_durations_apart
from stage_server.timeline.schedule import Timeline

SLACK = 0.15
"""How much shorter than the length that was asked for a shortened cut may be, as a share of that length."""
_MOST_RETURNS = 40
"""The most dropped exchanges (speeches with their heckles) that `fit` tries putting back if a cut is too short."""


@dataclass(eq=False)
class Exchange:
    """A speech, the action that leads up to it, and the heckles and interruptions that answer it.

    A cut is shortened by dropping these whole.
    """

    stretch: Stretch
    runs: list[list[int]] = field(default_factory=list)
    """The positions in the log of the exchange's events, grouped in runs.

    A run ends where another exchange comes between, as before a late heckle.
    """
    speeches: list[Said] = field(default_factory=list)

    @property
    def places(self) -> list[int]:
        """The positions in the log of all the exchange's events, as one flat list."""
        return [place for run in self.runs for place in run]

    @property
    def faithfulness(self) -> float:
        """How closely the exchange keeps to the script, up to 1: the share of its text that is not ad-libbed or stolen.

        A stolen line is another role's. A silence or a missed cue counts as an ad-lib of 40 characters.
        """
        lapses = 40 * sum(isinstance(self.stretch.source.played[p].happening, Silence | Missed) for p in self.places)
        new = sum(len(text) for said in self.speeches for text in [*said.invented, *(n.text for n in said.stolen)])
        return 1 - (new + lapses) / max(sum(len(said.text) for said in self.speeches) + lapses, 1)


def exchanges_in(stretch: Stretch, reading: ScriptMatch, left_out: LeftOut) -> list[Exchange]:
    """Divide an excerpt's events into exchanges: each a speech, with the action before it and its heckles.

    `reading` is the take's speeches matched to the script. Events that are already `left_out` of the cut are ignored.
    """
    play, speeches = stretch.source.take.play, {said.place: said for said in reading.speeches}
    exchanges = [Exchange(stretch)]
    spoken: list[tuple[Said, Exchange]] = []
    lead: str | None = None  # the role whose speech the last exchange is built round, once it has one
    previous: Exchange | None = None
    for place in stretch.places:
        played = stretch.source.played[place]
        happening, said = played.happening, speeches.get(place)
        beat = play.beat_numbered.get(played.beat or 0)
        if (stretch, place) in left_out or not isinstance(happening, Act | Cue | Silence | Missed):
            continue
        role = happening.role if isinstance(happening, Act) else None
        answers = role == COURT or (said is not None and beat is not None and role not in beat.roles)
        if beat:
            turns = isinstance(happening, Cue) and beat.kind != "remark"
        else:
            turns = not answers and role is not None and (role != lead or spoken[-1][0].act.role == COURT)
        if turns and lead:
            exchanges, lead = [*exchanges, Exchange(stretch)], None
        exchange = exchanges[-1]
        if said and answers:
            exchange = _answered(said, [(other, at) for other, at in spoken if at in exchanges[-2:]]) or exchange
        elif said:
            lead = role
        if exchange is not previous:
            exchange.runs.append([])
        exchange.runs[-1].append(place)
        previous = exchange
        if said:
            exchange.speeches.append(said)
            spoken.append((said, exchange))
    return [exchange for exchange in exchanges if exchange.places]


def _answered(said: Said, recent: list[tuple[Said, Exchange]]) -> Exchange | None:
    """Find which of the `recent` speeches a heckle or an interruption answers, and return that speech's exchange.

    It is the last by another role that the speaker had heard, which may not be the latest, since a heckle can arrive
    after the play has moved on. If it had heard none, it is the latest. None if no other role has spoken.
    """
    others = [(other.played.event.event_id, at) for other, at in reversed(recent) if other.act.role != said.act.role]
    seen = said.played.event.seen or 0
    heard = [at for event_id, at in others if event_id <= seen]
    return next(iter(heard or [at for _, at in others]), None)


def fit(pieces: list[FoundPiece], left_out: LeftOut, length: float) -> list[tuple[Exchange, float]]:
    """Choose the exchanges (speeches with their heckles) to drop, so that a cut runs no longer than `length` seconds.

    Those closest to the script go first, besides the events that are already `left_out`. Returns them in the cut's
    order, each with about how many seconds it ran. Raises InputError if it cannot be done.
    """

    @cache
    def reading(source: Source) -> ScriptMatch:
        return ScriptMatch(source.take.play, source.played)

    stretches = [piece for piece in pieces if isinstance(piece, Stretch)]
    exchanges = [each for stretch in stretches for each in exchanges_in(stretch, reading(stretch.source), left_out)]
    running, shares = _measure(pieces, left_out)
    seconds = {each: sum(shares.get((each.stretch, place), 0) for place in each.places) for each in exchanges}
    order = sorted(exchanges, key=lambda each: (-round(each.faithfulness, 2), -seconds[each]))
    dropped: list[Exchange] = []

    def without(these: list[Exchange]) -> float:
        """The cut's running time in seconds, if these exchanges are left out too."""
        return _measure(pieces, left_out | leaving(these))[0]

    while running > length:
        # Playing the cut through is slow, so each round goes by the exchanges' own lengths, and is then measured.
        kept, count = [each for each in order if each not in dropped], len(dropped)
        if len(kept) < 2:
            wanted, shortest = format_durations_apart(length, running)
            raise InputError(
                f"this cannot be cut to {wanted}. With one exchange left it runs {shortest}. "
                "Allow more time, or take out cards and scene changes.",
                field="fit",
            )
        for each in kept:
            if running > length and running - seconds[each] >= length * (1 - SLACK) and len(dropped) < len(order) - 1:
                dropped.append(each)
                running -= seconds[each]
        if len(dropped) == count:  # each is too long to go and leave enough, so the longest makes room for others
            dropped.append(max(kept, key=seconds.__getitem__))
        running = without(dropped)
    small = [each for each in reversed(order) if each in dropped and seconds[each] < length - running]
    for each in small[:_MOST_RETURNS]:
        rest = [other for other in dropped if other is not each]
        if running < length * (1 - SLACK) and (longer := without(rest)) <= length:
            running, dropped = longer, rest
    return [(each, seconds[each]) for each in exchanges if each in dropped]


def leaving(exchanges: list[Exchange]) -> LeftOut:
    """All the events of these exchanges (speeches with their heckles), as a set for `Splice` to leave out of a cut."""
    return frozenset((each.stretch, place) for each in exchanges for place in each.places)


def _measure(pieces: list[FoundPiece], left_out: LeftOut) -> tuple[float, dict[tuple[Stretch, int], float]]:
    """Join the pieces into a trial cut, and return its running time and the seconds that each copied event adds."""
    splice = Splice("", pieces, left_out)
    timeline, end, shares = Timeline(splice.play), 0.0, {}
    for place, folded in enumerate(splice.folded):
        before, end = end, timeline.add(folded).end
        if place in splice.came_from:
            shares[splice.came_from[place]] = end - before
    return end, shares
