"""Put together a take's story, and weigh each of its moments."""

import math
from collections import Counter
from dataclasses import dataclass

from stage_server.analysis.story import words
from stage_server.analysis.story.business import link_business
from stage_server.analysis.story.moments import Moment, moments_of
from stage_server.analysis.story.set_ups import link_speeches
from stage_server.analysis.story.turning_points import Turn, TurningPoint, turning_points
from stage_server.play.model import COURT, Play
from stage_server.timeline.played import PlayedEvent

# Worths, where an ordinary line of the script has 1.
_ORDINARY_SECONDS = 5
_AD_LIB = 0.8
_HECKLE = 1.5
_ANSWERED = 0.6
_REACTION = 2.5
_MILD_REACTIONS = {"groan": 1.8, "boo": 1.2}
_PAY_OFF = 2.0
_BUSINESS = 0.1
_PRATFALL = 1.5
_EXPOSITION = 3.0
_TURNS: dict[Turn, float] = {
    "death": 10,
    "blow": 8,
    "discovery": 9,
    "change": 8,
    "loss": 7,
    "parting": 6,
    "revival": 2,
    "naming": 3,
    "gesture": 3,
    "introduction": 3,
    "prop": 2,
    "arrival": 1.5,
}
_MAJOR = 6
"""The least worth of a turning point without which the plot cannot be followed."""


@dataclass(frozen=True)
class Story:
    """A take's moments, linked to one another and weighed, and its turning points."""

    moments: list[Moment]
    turning_points: list[TurningPoint]
    plot: dict[Moment, float]
    """How much each moment tells of the plot. It is in the units of `Moment.worth`, and is not counted in that."""

    @property
    def deaths(self) -> list[Moment]:
        """The moments in which someone who was alive dies."""
        return [point.moment for point in self.turning_points if point.turn == "death"]

    @property
    def backbone(self) -> list[Moment]:
        """The moments without which the plot cannot be followed, those that tell most of it first."""
        major = dict.fromkeys(point.moment for point in self.turning_points if _TURNS[point.turn] >= _MAJOR)
        return sorted(major, key=lambda moment: (-self.plot[moment], moment.number))


def read_story(play: Play, whole: list[PlayedEvent]) -> Story:
    """Read a take's events as a story."""
    moments = moments_of(play, whole)
    link_speeches(play, moments)
    link_business(play, moments)
    for moment in moments:
        moment.worth += _own_worth(moment)
        moment.worth += max((_MILD_REACTIONS.get(kind, _REACTION) for kind in moment.reactions.values()), default=0)
        if moment.answers and (moment.is_heckle or (moment.said and moment.said.invented)):
            moment.answers.worth += _ANSWERED
    points = turning_points(play, moments)
    plot = _exposition(play, moments)
    for point in points:
        plot[point.moment] += _TURNS[point.turn]
        _credit_pay_off(point, moments)
    return Story(moments, points, plot)


def _own_worth(moment: Moment) -> float:
    """What a moment is worth before anyone has responded to it. A speech is worth more for being made up."""
    if not moment.said:
        return _PRATFALL if any(act.type in ("die", "dance") for act in moment.acts) else _BUSINESS
    said = moment.said
    new = sum(len(text) for text in [*said.invented, *(line.text for line in said.stolen)])
    share = min(new / len(said.text), 1)
    return math.sqrt(said.seconds / _ORDINARY_SECONDS) + share * (_AD_LIB + _HECKLE * moment.is_heckle)


def _credit_pay_off(point: TurningPoint, moments: list[Moment]) -> None:
    """Have a major deed lean on what its doer says straight afterwards, since it is often only the set-up for that."""
    deed = point.moment
    for line in moments[deed.number + 1 : deed.number + 2]:
        if deed.kind == "business" and _TURNS[point.turn] >= _MAJOR and line.is_line and line.role == deed.role:
            deed.leans_on[line] = _PAY_OFF


def _exposition(play: Play, moments: list[Moment]) -> dict[Moment, float]:
    """Weigh each line by how much it says of what the play is about: the words that several parts come back to."""
    users: dict[str, set[str]] = {}
    beats: Counter[str] = Counter()
    for beat in play.beats:
        steps = [step for step in beat.steps if step.role != COURT]
        beats.update({word for step in steps for word in words.key_words(step.text)})
        for step in steps:
            for word in words.key_words(step.text):
                users.setdefault(word, set()).add(step.role)
    weights = {word: math.log(count) for word, count in beats.items() if len(users[word]) > 1}
    told = {
        moment: math.fsum(weights.get(word, 0) for word in words.key_words(moment.text)) if moment.is_line else 0.0
        for moment in moments
    }
    lines = sorted(amount for amount in told.values() if amount)
    much = lines[len(lines) * 9 // 10] if lines else 1
    return {moment: _EXPOSITION * min(amount / much, 1) ** 2 for moment, amount in told.items()}
