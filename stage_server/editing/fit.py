"""Shorten a cut to a length, and keep its story.

The opening, the deaths, the ending and the other turning points are kept first. The time that is left goes to
whatever is worth most for its length. `analysis/story/` says what each moment is worth, and what it cannot do without.
"""

from dataclasses import dataclass
from functools import cache
from itertools import groupby

from stage_server.analysis.story.moments import Moment, seconds_added
from stage_server.analysis.story.reading import Story, read_story
from stage_server.durations import format_durations_apart
from stage_server.editing.selection import Part, Selection
from stage_server.editing.sources import Source
from stage_server.editing.splice import Splice
from stage_server.editing.stretches import FoundPiece, LeftOut, Stretch
from stage_server.errors import InputError
from stage_server.log.events import Curtain
from stage_server.timeline.schedule import Timeline

SLACK = 0.15
"""How much shorter than the length that was asked for a shortened cut may be, as a share of that length."""
_ROUNDS = 6
"""The most times that a cut is filled by estimate and then measured."""
_MARGIN = 5.0
"""How many seconds an estimate may be out. Something that matters is measured if it seems no further from fitting."""
_FRAME = 4.0
"""The extra worth of the curtain and business before a cut's first line and after its last, as `Moment.worth`."""


@dataclass(frozen=True)
class Gap:
    """Moments in a row that are dropped from one excerpt: their events' positions in the log, and their length."""

    stretch: Stretch
    places: list[int]
    seconds: float


@dataclass(frozen=True, eq=False)
class _Showing:
    """A moment where it comes in a cut, which may have it more than once, or have only some of its events."""

    stretch: Stretch
    story: Story
    moment: Moment
    places: list[int]
    seconds: float


def fit(pieces: list[FoundPiece], left_out: LeftOut, length: float) -> list[Gap]:
    """Choose what to drop, besides the events that are already `left_out`, so that a cut runs no longer than `length`.

    Returns the gaps in the cut's order. Raises InputError if it cannot be done.
    """
    if running_time(pieces, left_out) <= length:
        return []
    fitting = _Fitting(pieces, left_out, length)
    fitting.keep_essentials()
    fitting.fill()
    fitting.insist_on_something()
    return fitting.gaps()


def leaving(gaps: list[Gap]) -> LeftOut:
    """All the events of these gaps, as a set for `Splice` to leave out of a cut."""
    return frozenset((gap.stretch, place) for gap in gaps for place in gap.places)


def running_time(pieces: list[FoundPiece], left_out: LeftOut = frozenset()) -> float:
    """Join the pieces into a trial cut, and return how many seconds it runs."""
    splice = Splice("", pieces, left_out)
    timeline = Timeline(splice.play)
    return [timeline.add(folded) for folded in splice.folded][-1].end


class _Fitting:
    """A cut that is being built up to a length, from nothing but its cards, pauses and credits.

    Playing a cut through is slow, so moments are chosen by their lengths in their takes, and the cut is then measured.
    """

    def __init__(self, pieces: list[FoundPiece], left_out: LeftOut, length: float) -> None:
        self._pieces, self._left_out, self._length = pieces, left_out, length
        self._showings = _showings([piece for piece in pieces if isinstance(piece, Stretch)], left_out)
        self._selection = Selection(_parts(self._showings))
        self._edits = frozenset(index for index, each in enumerate(self._showings) if each.moment.kind == "edit")
        self._selection.add(self._edits)
        self._running = self._measure()

    def keep_essentials(self) -> None:
        """Keep each thing that the story cannot do without, most important first, if there is still room for it."""
        for choice in _essentials(self._showings):
            is_met = not self._selection.kept.isdisjoint(choice)
            if not is_met and (batch := self._selection.best_of(choice, self._length - self._running + _MARGIN)):
                self._try(batch)

    def fill(self) -> None:
        """Spend the time that is left on what is worth most. Anything will do while the cut is much too short."""
        for _ in range(_ROUNDS):
            added = self._selection.fill(self._length - self._running, at_a_loss=False)
            if not added and self._running < self._length * (1 - SLACK):
                added = self._selection.fill(self._length - self._running, at_a_loss=True)
            if not added:
                return
            self._running = self._measure()
            while self._running > self._length:
                while added and self._running > self._length:
                    self._running -= self._selection.take_back()
                    added -= 1
                self._running = self._measure()

    def insist_on_something(self) -> None:
        """If nothing of a take is kept yet, keep the shortest thing. Raises InputError if even that is too long."""
        if self._selection.kept - self._edits:
            return
        batches = [self._selection.batch_for([index]) for index in _spoken(self._showings) if index not in self._edits]
        running = self._try(min(batches, key=self._selection.seconds)) if batches else self._running
        if running > self._length:
            wanted, shortest = format_durations_apart(self._length, running)
            raise InputError(
                f"this cannot be cut to {wanted}. With all but a moment dropped it runs {shortest}. "
                "Allow more time, or take out cards and pauses.",
                field="fit",
            )

    def gaps(self) -> list[Gap]:
        """Gather what is not kept into gaps, in the cut's order."""
        gaps = []
        kept = self._selection.kept
        for (stretch, is_kept), run in groupby(enumerate(self._showings), lambda at: (at[1].stretch, at[0] in kept)):
            if not is_kept:
                dropped = [each for _, each in run]
                places = sorted(place for each in dropped for place in each.places)
                gaps.append(Gap(stretch, places, sum(each.seconds for each in dropped)))
        return gaps

    def _try(self, batch: frozenset[int]) -> float:
        """Keep a batch unless it makes the cut too long, and return how long the cut runs with it."""
        self._selection.add(batch)
        running = self._measure()
        if running <= self._length:
            self._running = running
        else:
            self._selection.take_back()
        return running

    def _measure(self) -> float:
        return running_time(self._pieces, self._left_out | leaving(self.gaps()))


def _showings(stretches: list[Stretch], left_out: LeftOut) -> list[_Showing]:
    """List the moments of a cut's excerpts in order, each with those of its events that are in the cut."""

    @cache
    def read(source: Source) -> tuple[Story, list[float]]:
        seconds = seconds_added(source.played)
        for place, played in enumerate(source.played):
            if isinstance(played.happening, Curtain) and played.happening.cause:
                seconds[place] = 0  # the cut has a final curtain whether or not this one is kept
        return read_story(source.take.play, source.played), seconds

    showings = []
    for stretch in stretches:
        story, seconds = read(stretch.source)
        for moment in story.moments:
            events = (*moment.places, *moment.reactions)
            if places := [each for each in events if each in stretch.places and (stretch, each) not in left_out]:
                showings.append(_Showing(stretch, story, moment, places, sum(seconds[each] for each in places)))
    return showings


def _parts(showings: list[_Showing]) -> list[Part]:
    """Describe each moment of a cut for `Selection`. A link to a moment that the cut never had is forgotten."""
    where = _where_shown(showings)

    def nearest(moment: Moment, index: int) -> int:
        stretch = showings[index].stretch
        return min(where[moment], key=lambda other: (showings[other].stretch is not stretch, abs(other - index)))

    spoken = _spoken(showings)
    parts = []
    for index, each in enumerate(showings):
        moment, played = each.moment, each.stretch.source.played
        looks = played[each.places[0]].before.look(), moment.shown[-1].after.look()
        part = Part(each.seconds, 0, (repr(looks[0]), repr(looks[1])))
        if _is_shown(each):
            part.worth = moment.worth + each.story.plot[moment]
            part.needs = [nearest(other, index) for other in moment.needs if other in where]
            part.leans_on = {nearest(other, index): loss for other, loss in moment.leans_on.items() if other in where}
        if spoken and moment.kind != "edit" and index not in spoken and not part.needs:
            part.needs = [min(spoken, key=lambda other: abs(other - index))]
        parts.append(part)
    lines = _lines(showings)
    for index, each in enumerate(showings):
        if lines and not each.moment.said and not lines[0] <= index <= lines[-1]:
            parts[index].worth += _FRAME
    return parts


def _essentials(showings: list[_Showing]) -> list[list[int]]:
    """List what a cut must keep if it can, most important first. Each entry is a choice, of which any one will do.

    That is each line that the user has edited, the last death, the first line, the last speech, the other deaths, a
    speech from each excerpt, the rest of the plot's backbone, and a line from each scene.
    """
    spoken = _spoken(showings)
    lines = _lines(showings)
    stories = {id(each.story): each.story for each in showings}.values()
    where = _where_shown(showings)
    deaths = sorted(index for story in stories for moment in story.deaths for index in where.get(moment, []))
    edited = [index for index in spoken if any(played.event.edited for played in showings[index].moment.shown)]
    frame = [*edited, *deaths[-1:], *lines[:1], *spoken[-1:], *reversed(deaths[:-1])]
    excerpts = groupby(spoken, lambda index: showings[index].stretch)
    scenes = groupby(lines, lambda index: showings[index].moment.scene)
    return [
        *([index] for index in frame),
        *(list(speeches) for _, speeches in excerpts),
        *(where[moment] for story in stories for moment in story.backbone if moment in where),
        *(list(speeches) for _, speeches in scenes),
    ]


def _where_shown(showings: list[_Showing]) -> dict[Moment, list[int]]:
    """The positions among a cut's moments at which each moment is seen."""
    where: dict[Moment, list[int]] = {}
    for index, each in enumerate(showings):
        if _is_shown(each):
            where.setdefault(each.moment, []).append(index)
    return where


def _spoken(showings: list[_Showing]) -> list[int]:
    """The positions of the speeches among a cut's moments, or of its business if nothing is said."""
    shown = [(index, each.moment) for index, each in enumerate(showings) if _is_shown(each)]
    speeches = [index for index, moment in shown if moment.said]
    return speeches or [index for index, moment in shown if moment.kind == "business"]


def _lines(showings: list[_Showing]) -> list[int]:
    """The positions of the players' speeches among a cut's moments, or all of `_spoken` if there are none."""
    spoken = _spoken(showings)
    return [index for index in spoken if showings[index].moment.is_line] or spoken


def _is_shown(showing: _Showing) -> bool:
    """Whether the cut has any of what a moment shows, and not only its cue or a reaction to it."""
    played = showing.stretch.source.played
    return any(played[place] is each for place in showing.places for each in showing.moment.shown)
