"""Decide when the audience reacts. A reaction fills the pauses that are there, and never moves another clip.

The court leads the house with its tool `react`. While it does not, and in a play with no court, the house reacts
unasked, by the rules here. Like the rest of the timeline, they look only at what has already happened.
"""

from dataclasses import dataclass
from zlib import crc32

from stage_server.log.events import Curtain, Missed, Open, Restore, SceneChange
from stage_server.log.fold import FoldedEvent
from stage_server.log.state import Act
from stage_server.play import matching
from stage_server.play.model import Play
from stage_server.timeline.clips import BodyClip, Clip, CurtainClip, ReactionClip, WordsClip
from stage_server.timeline.timings import CONTACT

_SECONDS = {"laugh": 2.2, "groan": 1.8, "gasp": 1.5, "aww": 1.9, "applaud": 2.8, "boo": 2.0, "titter": 1.5}
"""How long each kind of reaction lasts."""
_FINAL_APPLAUSE = 4.6
"""Seconds of applause at the final curtain, which is held for a little longer than that."""
_SHORTEST = 1.0
"""The fewest seconds to which a reaction is cut down, so as to be over when the next line could begin."""
_PAUSE_AFTER_A_LINE = 0.35
"""About how many seconds pass between one speaker's bubble and the next speaker's."""
_LONGEST_DELAY = 2.5
"""The most seconds for which a reaction waits for the one before it. Any later, it would answer something else."""
_LEAD_SECONDS = 30.0
"""How long after the court's reaction the house waits for its next, before it goes back to reacting unasked."""

_TENDER = ("sad", "loving")
"""The emotions of the lines at which the house never laughs unasked."""


@dataclass(frozen=True)
class _Impulse:
    """A reaction that the house is moved to make at the time `t`."""

    kind: str
    t: float
    dur: float
    rest: float | None = None
    """The seconds for which the house must first have been quiet. If None, it waits for the reaction before it."""


@dataclass(frozen=True)
class _Response:
    """How the house answers a gesture unasked, how far through the gesture (from 0 to 1), and after what `rest`."""

    kind: str
    share: float
    rest: float


_GESTURES = {
    "die": _Response("gasp", 0.6, 0),
    "die again": _Response("laugh", 0.8, 0),
    "stab": _Response("gasp", 0.5, 2),
    "roar": _Response("gasp", 0.3, 4),
    "kiss": _Response("aww", 0.5, 1),
    "bow": _Response("applaud", 0.4, 6),
    "dance": _Response("applaud", 0.55, 2),
    "hug": _Response("aww", CONTACT["hug"], 1),
    "hit": _Response("gasp", CONTACT["hit"], 1),
    "throw": _Response("laugh", CONTACT["throw"], 2),
}
_REST_BEFORE_AN_ASIDE, _REST_BEFORE_AN_AD_LIB, _REST_BEFORE_PITY = 5.0, 14.0, 20.0
"""The seconds for which the house must have been quiet to answer each kind of line unasked."""


class Audience:
    """Follows a take's events, and gives the clips in which the audience reacts to them. No two overlap."""

    def __init__(self) -> None:
        self._play: Play | None = None
        self._led_until = 0.0
        """The time until which the house leaves it to the court to react."""
        self._lands_at = 0.0
        """When the latest words were whole, or the latest business made its point."""
        self._last: ReactionClip | None = None
        self._sad_line: int | None = None
        """The event id of the latest `say`, if it was a sad one."""
        self._fallen_curtain = 0
        """The event id of the latest fall of the curtain."""

    def add(self, folded: FoldedEvent, shown: list[Clip], firm: float) -> list[ReactionClip]:
        """Return the reactions to one event, given the clips that show it. None may start before the time `firm`."""
        shown = [clip for clip in shown if clip.takes_time]
        self._follow(folded, shown)
        if folded.reaction:
            self._led_until = firm + _LEAD_SECONDS
            impulse = self._led(folded.reaction, folded.event.seen)
        else:
            impulse = _at_the_curtain(shown)
            if impulse is None and firm >= self._led_until:
                impulse = self._unasked(folded, shown)
        clip = impulse and self._place(impulse, firm)
        if folded.speech and folded.speech.tool == "say":
            self._sad_line = folded.event.event_id if folded.speech.emotion == "sad" else None
        self._last = clip or self._last
        return [clip] if clip else []

    def _follow(self, folded: FoldedEvent, shown: list[Clip]) -> None:
        """Keep what an event says of the play, and note when what it shows can be answered."""
        match folded.happening:
            case Open(play=play):
                self._play = play
            case Curtain(state="down"):
                self._fallen_curtain = folded.event.event_id
            case SceneChange() | Restore():
                self._sad_line = None
        self._lands_at = max([self._lands_at, *map(_landing, shown)])

    def _led(self, kind: str, seen: int | None) -> _Impulse | None:
        """The reaction that the court asks for, having `seen` the events up to that id, unless it comes too late.

        It does if the curtain has fallen since, or if it is a laugh and there has since been a sad line.
        """
        overtaken_at = max(self._fallen_curtain, self._sad_line or 0) if kind == "laugh" else self._fallen_curtain
        if seen is not None and seen < overtaken_at:
            return None
        return _Impulse(kind, self._lands_at, _SECONDS[kind])

    def _unasked(self, folded: FoldedEvent, shown: list[Clip]) -> _Impulse | None:
        """What the house makes of an event by itself, if anything."""
        if not shown:
            return None
        last = shown[-1]
        if folded.speech and isinstance(last, WordsClip):
            return self._at_a_line(folded.speech, last, folded.beat)
        if isinstance(folded.happening, Missed):
            return _Impulse("groan", last.t, last.dur, rest=0)
        gestures = [clip for clip in shown if isinstance(clip, BodyClip) and clip.kind in _GESTURES]
        if not gestures or (gestures[-1].kind in CONTACT and not gestures[-1].target):
            return None
        response = _response_to(gestures[-1])
        return _Impulse(response.kind, _landing(gestures[-1]), _SECONDS[response.kind], response.rest)

    def _at_a_line(self, act: Act, page: WordsClip, beat: int | None) -> _Impulse | None:
        """What the house makes of a line by itself, once the last `page` of its bubble is whole."""
        t = _landing(page)
        room = max(page.t + page.dur + _PAUSE_AFTER_A_LINE - t, _SHORTEST)
        whim = crc32(ascii(act.text).encode()) % 100 / 100  # from 0 to 1, so that no two titters are quite alike
        titter = min(_SECONDS["titter"] * (0.8 + 0.4 * whim), room)
        if act.tool == "heckle":
            is_a_hit = whim > 0.6 and room > _SECONDS["titter"]
            return _Impulse("laugh", t, min(_SECONDS["laugh"], room)) if is_a_hit else _Impulse("titter", t, titter)
        if act.tool == "aside" and (self._sad_line is None or self._ends_on_an_ad_lib(act, beat)):
            return _Impulse("titter", t, titter, _REST_BEFORE_AN_ASIDE)
        if act.emotion == "sad" and self._has_rested(t, _REST_BEFORE_PITY) and self._ends_on_an_ad_lib(act, beat):
            return _Impulse("aww", t, min(_SECONDS["aww"], room))
        may_laugh = act.emotion not in _TENDER and self._has_rested(t, _REST_BEFORE_AN_AD_LIB)
        return _Impulse("titter", t, titter) if may_laugh and self._ends_on_an_ad_lib(act, beat) else None

    def _ends_on_an_ad_lib(self, act: Act, number: int | None) -> bool:
        """Whether a speech's last phrase is not in the beat with this number. False if the log has no cues."""
        beat = self._play and self._play.beat_numbered.get(number or 0)
        phrases = matching.phrases(act.text or "")
        return bool(beat and phrases and matching.ad_libs(beat.lines, phrases[-1]))

    def _has_rested(self, t: float, seconds: float) -> bool:
        """Whether at the time `t` the house has been quiet for so many seconds, or has yet to react at all."""
        return self._last is None or t >= self._last.t + self._last.dur + seconds

    def _place(self, impulse: _Impulse, firm: float) -> ReactionClip | None:
        """Make an impulse's clip, no earlier than `firm` and after the reaction before it. None if there is no room."""
        due = max(impulse.t, firm)
        if impulse.rest is not None and not self._has_rested(due, impulse.rest):
            return None
        t = max(due, self._last.t + self._last.dur) if self._last else due
        if t - due > _LONGEST_DELAY:
            return None
        dur = max(impulse.dur - (t - due), min(impulse.dur, _SHORTEST))
        return ReactionClip("reaction", round(t, 3), round(dur, 3), impulse.kind)


def _at_the_curtain(shown: list[Clip]) -> _Impulse | None:
    """The applause for a curtain that falls, which the house gives whether or not the court leads it."""
    for clip in shown:
        if isinstance(clip, CurtainClip) and clip.dur and not clip.up:
            return _Impulse("applaud", clip.t + 0.3, _FINAL_APPLAUSE if clip.final else _SECONDS["applaud"])
    return None


def _response_to(gesture: BodyClip) -> _Response:
    """How the house answers one of `_GESTURES`. Only a role's first death is a shock."""
    return _GESTURES["die again" if gesture.kind == "die" and gesture.count else gesture.kind]


def _landing(clip: Clip) -> float:
    """The time from which a clip can be answered: when its words are whole, or its gesture has made its point."""
    if isinstance(clip, WordsClip):
        return clip.t + max(clip.times, default=0)
    if isinstance(clip, BodyClip):
        return clip.t + clip.dur * (_response_to(clip).share if clip.kind in _GESTURES else 0.5)
    return clip.t
