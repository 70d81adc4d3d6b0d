"""Choose the camera's shots, as a sitcom's director would, from what has been shown so far.

The camera cuts between pages of speech and never within one, and holds a shot for `LEAST_HOLD`. It cannot see what is
coming, so it goes near only for something that is sure to last that long. The wide shot shows whatever happens next.
"""

from dataclasses import replace

from stage_server.log.events import Happening, Shot
from stage_server.play.model import COURT, Play
from stage_server.timeline.clips import (
    BodyClip,
    CardClip,
    Clip,
    CurtainClip,
    LightsClip,
    Pose,
    SceneClip,
    ShotClip,
    ShotKind,
    SilenceClip,
    WordsClip,
)
from stage_server.timeline.timings import TIMINGS

LEAST_HOLD = 1.5
"""The fewest seconds between one cut and the next."""
_LONGEST_NEAR = 24.0
"""The seconds after which a stage with three or more on it is seen whole again, or twice that for a long page."""
_PUSH_SECONDS = 3.5
"""How long a page must last for the camera to move in during it."""
_BETWEEN_PUSHES = 60.0
_TWO_SHOT_SPAN = 62.0
"""How far apart two puppets may stand and share a two-shot, in hundredths of the stage's width."""
_CONFESSIONS = ("sad", "loving")
"""The emotions that are played close."""
_SOLO_BUSINESS = ("die", "stab", "roar", "kiss")
"""The gestures during which nobody speaks, and which are best seen with one puppet filling the frame."""
_SMALL_BUSINESS = ("turn", "point", "handle", "cower", "shrug", "nod", "shake-head", "wave", "laugh", "cry", "think")
"""What a puppet can do without its feet being seen."""
_MOODS = ("cry", "think", "sleep")
"""The gestures that are worth going nearer for, if there is time before anyone may speak."""
_ARMS_LENGTH = 30.0
"""How near two puppets must be for a two-shot to show both in a frame of any shape."""


def _shot(kind: ShotKind, role: str = "", other: str = "", heckler: str = "") -> ShotClip:
    """Make a shot that has yet to be given its time."""
    return ShotClip("shot", 0, 0, kind, role, other, heckler)


def _picture(shot: ShotClip) -> object:
    """A value that is equal for two shots if going from one to the other is no cut in a 16:9 frame."""
    if shot.kind == "wide":
        return "wide"
    return "close" if shot.kind == "reaction" else shot.kind, {shot.role, shot.other}, shot.heckler


class Camera:
    """Follows the clips of a take, and gives the shots that go with them."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._shot = _shot("wide")
        self._new: list[ShotClip] = []
        self._forced: Shot | None = None
        self._bodies: dict[str, BodyClip] = {}
        self._curtain_up = self._dark = False
        self._last_words: WordsClip | None = None
        self._speakers: list[str] = []  # the last two roles to have spoken on stage, the latest last
        self._pages_in_run = 0  # how many pages in a row the last speaker has had
        self._victim = ""  # whom the last heckle was aimed at, until something else is shown
        # Times, in seconds of playback.
        self._earliest = 0.0  # before this, a live viewer may already have watched
        self._join_at: float | None = None  # the darkest moment of a dip, until something follows it
        self._cut_at = -LEAST_HOLD
        self._scene_began = 0.0
        self._wide_at = 0.0  # when the whole stage was last seen
        self._push_at = -_BETWEEN_PUSHES

    def add(
        self, happening: Happening | None, shown: list[Clip], earliest: float, own_shot: Shot | None = None
    ) -> list[ShotClip]:
        """Return the shots for one event, given the clips that show it. None starts before the time `earliest`.

        `own_shot` is the shot that a cut has chosen for this speech alone.
        """
        self._new, self._earliest = [], earliest
        if isinstance(happening, Shot):
            self._force(happening)
        for clip in shown:
            match clip:
                case WordsClip() if own_shot:
                    usual = self._forced
                    self._force(own_shot)
                    self._page(clip)
                    self._forced = usual
                case WordsClip():
                    self._page(clip)
                case BodyClip():
                    self._bodies[clip.role] = clip
                    self._business(clip)
                case CurtainClip() | CardClip() | SceneClip():
                    self._opening_or_ending(clip)
                case LightsClip():
                    self._lights(clip)
                case SilenceClip(roles=roles):
                    self._go(_shot("wide", next((role for role in roles if self._pose(role)), "")), clip.t)
                case Clip(track="splice"):
                    self._join_at, self._victim = round(clip.t + clip.dur / 2, 3), ""
                case Clip(track="pause"):
                    self._pause(clip)
        return self._new

    def _force(self, shot: Shot) -> None:
        """Hold the shot that a cut asks for, or with `auto` go back to choosing."""
        self._forced = None if shot.name == "auto" else shot

    # What to look at

    def _opening_or_ending(self, clip: CurtainClip | CardClip | SceneClip) -> None:
        """Go wide for a curtain, a card or a new backdrop. A new scene on the same set only begins wide."""
        self._scene_began = clip.t
        if isinstance(clip, CurtainClip):
            self._curtain_up = clip.up
        if not isinstance(clip, SceneClip):
            is_falling = isinstance(clip, CurtainClip) and not clip.up and self._pose(self._shot.role)
            self._go(_shot("wide", self._shot.role if is_falling else ""), clip.t, at_once=True)

    def _lights(self, clip: LightsClip) -> None:
        """Go wide as the lights go out. Once they are on again, the stage is seen whole as if it were a new scene."""
        self._dark = clip.dark
        if clip.dur:
            self._scene_began = clip.t
        if clip.dark:
            self._go(_shot("wide", self._shot.role if self._pose(self._shot.role) else ""), clip.t)

    def _pause(self, clip: Clip) -> None:
        """Watch a heckle's victim through a pause that is long enough. Otherwise stay."""
        if self._pose(self._victim) and clip.dur >= LEAST_HOLD:
            self._go(self._near(self._victim, "reaction"), clip.t)
        elif self._join_at is not None or self._forced or self._shot.forced:
            self._go(_shot("wide", self._shot.role, heckler=self._shot.heckler), clip.t)

    def _business(self, clip: BodyClip) -> None:
        """Show a movement or a gesture, from far enough back to see the feet if they matter."""
        role = clip.role
        is_seen = role in (self._shot.role, self._shot.other) and self._join_at is None
        if self._pose(clip.target):
            self._aimed(clip)
            return
        changes_height = clip.kind == "jump" or clip.start.posture != clip.end.posture
        if clip.kind in ("cut", "turn") or (is_seen and clip.kind in _SMALL_BUSINESS and not changes_height):
            return
        start = self._next_cut(clip.t)
        lasts = clip.t + clip.dur - start >= LEAST_HOLD
        outlasts_a_hold = clip.t + clip.dur - max(start, self._cut_at + LEAST_HOLD) >= LEAST_HOLD
        is_solo = (clip.kind in _SOLO_BUSINESS and outlasts_a_hold) or (clip.kind in _MOODS and self._has_time(clip))
        shows_enough = self._shot.kind == "full" or (self._shot.kind == "two" and not is_solo and not changes_height)
        if is_seen and shows_enough and clip.kind not in ("walk", "dance", "bow"):
            return
        if clip.kind == "point" and not (outlasts_a_hold or changes_height) and self._join_at is None:
            return  # not worth a cut
        if is_solo:
            self._go(_shot("full", role), clip.t)
        elif (
            self._shot.kind != "wide" or self._join_at is not None or (clip.end.on and not self._pose(self._shot.role))
        ):
            self._go(_shot("wide", role), clip.t)
        elif lasts and role != self._shot.role and start >= self._shot.t + LEAST_HOLD:
            self._go(_shot("wide", role), clip.t)  # only a narrow frame moves

    def _aimed(self, clip: BodyClip) -> None:
        """Show both whoever makes a gesture and whoever it is aimed at."""
        pair = self._pair(clip.role, clip.target, _ARMS_LENGTH)
        is_on = pair and _picture(pair) == _picture(self._shot) and self._join_at is None
        if pair and clip.start.posture == clip.end.posture and (is_on or self._has_time(clip)):
            self._go(pair, clip.t)
        else:
            self._go(_shot("wide", clip.role, clip.target), clip.t)

    def _has_time(self, clip: BodyClip) -> bool:
        """Whether a new shot of a gesture could be held for long enough before anyone may speak."""
        start = max(self._next_cut(clip.t), self._cut_at + LEAST_HOLD)
        return clip.t + min(TIMINGS[clip.kind].speech, clip.dur) - start >= LEAST_HOLD

    def _page(self, words: WordsClip) -> None:
        """Show whoever speaks one page, and note what the next shot needs to know."""
        is_same_speaker = self._last_words is not None and self._last_words.puppet == words.puppet
        self._pages_in_run = self._pages_in_run + 1 if is_same_speaker else 1
        if self._pose(words.role) and not words.off:
            self._speakers = [*(role for role in self._speakers if role != words.role), words.role][-2:]
        self._go(self._shot_for(words), words.t, at_once=True)
        self._last_words = words
        self._victim = words.victim

    def _shot_for(self, words: WordsClip) -> ShotClip:
        """Choose the shot for a page: the best that there is time for."""
        if words.off:
            return self._shot_of_listeners(words)
        if words.chorus:
            return _shot("wide", words.role)
        heckler = words.puppet if words.role == COURT else ""
        if words.role:
            wide = _shot("wide", words.role, words.addressee, heckler)
        else:  # the prompter's whisper
            wide = _shot("wide", self._shot.role, heckler=self._shot.heckler)
        best = _shot("heckler", COURT, heckler=heckler) if heckler else self._shot_of_speaker(words) or wide
        if _picture(best) == _picture(self._shot):
            return best
        if self._may_cut_for(words):
            return best
        shot = self._shot
        if words.role not in (shot.role, shot.other) or shot.heckler != heckler or shot.forced or self._join_at:
            return wide
        return replace(shot, role=words.role, other=shot.role if words.role == shot.other else shot.other, dur=0)

    def _may_cut_for(self, words: WordsClip) -> bool:
        """Whether the present shot has had its time, and a page lasts long enough for one of its own."""
        is_free = self._join_at is not None or self._next_cut(words.t) >= self._cut_at + LEAST_HOLD
        return is_free and words.dur >= LEAST_HOLD

    def _shot_of_listeners(self, words: WordsClip) -> ShotClip:
        """Choose the shot for a voice from off. It is of whoever listens, or failing that of a speaker in sight."""
        likeliest = dict.fromkeys([words.addressee, *reversed(self._speakers), *self._bodies])
        present = {role: pose for role in likeliest if role != words.role and (pose := self._pose(role))}
        awake = [role for role, pose in present.items() if pose.is_awake]
        first, *others = awake or list(present) or [words.role if self._pose(words.role) else ""]
        wide = _shot("wide", first)
        if not first or not self._is_established(words):
            return wide
        best = (self._pair(first, others[0]) if others else None) or _shot("full", first)
        if _picture(best) == _picture(self._shot) or self._may_cut_for(words):
            return best
        may_stay = self._pose(self._shot.role) and not self._shot.forced and self._join_at is None
        return replace(self._shot, dur=0) if may_stay else wide

    def _is_established(self, words: WordsClip) -> bool:
        """Whether the scene has been seen whole for long enough, by the time that a page begins."""
        return self._wide_until(words) - self._scene_began >= LEAST_HOLD

    def _wide_until(self, words: WordsClip) -> float:
        """When the whole stage was last seen, as a page begins."""
        return words.t if self._shot.kind == "wide" else self._wide_at

    def _shot_of_speaker(self, words: WordsClip) -> ShotClip | None:
        """Choose the shot for a page that is spoken on stage. None means that it should be wide."""
        role, pose = words.role, self._pose(words.role)
        on_stage = sum(body.end.on for body in self._bodies.values())
        # A short page is the cheapest place for a reminder of where everyone is.
        patience = _LONGEST_NEAR * (1 if words.dur < _PUSH_SECONDS else 2)
        is_overdue = on_stage >= 3 and words.t - self._wide_until(words) > patience and words.kind != "aside"
        if not pose or not self._is_established(words) or is_overdue:
            return None
        if self._victim == role:
            return self._near(role, "reaction", words.t)
        if self._pose(self._victim):
            return self._pair(role, self._victim)
        is_confession = words.emotion in _CONFESSIONS and words.kind == "say"
        was_close = _picture(self._shot) == _picture(_shot("close", role))
        if is_confession and self._pages_in_run > 1 and not pose.dead:
            is_push = words.dur >= _PUSH_SECONDS and words.t - self._push_at >= _BETWEEN_PUSHES and not was_close
            close = self._near(role, "close", words.t)
            return replace(close, dur=words.dur) if is_push and close.kind == "close" else close
        ends_a_run = self._pages_in_run > 1 and words.page == words.pages - 1
        if words.kind == "aside" or (ends_a_run and not was_close):
            return self._near(role, "close", words.t)
        partner = words.addressee or next((other for other in self._speakers if other != role), "")
        pair = self._pair(role, partner) if words.kind == "say" else None
        if pair and not (_picture(pair) == _picture(self._shot) and words.t - self._cut_at > _LONGEST_NEAR / 2):
            return pair
        return self._near(role, "close", words.t) if self._shot.kind in ("two", "full") else _shot("full", role)

    def _near(self, role: str, kind: ShotKind, t: float | None = None) -> ShotClip:
        """A shot of a role's face, or of the whole puppet if it is dead, asleep or still on the move at `t`."""
        body = self._bodies[role]
        is_moving = t is not None and body.kind not in _SMALL_BUSINESS and body.t + body.dur > t + 0.01
        return _shot(kind if body.end.is_awake and not is_moving else "full", role)

    def _pair(self, role: str, other: str, span: float = _TWO_SHOT_SPAN) -> ShotClip | None:
        """A two-shot of two roles, or None unless both are on stage and near enough to each other."""
        first, second = self._pose(role), self._pose(other)
        return _shot("two", role, other) if first and second and abs(first.x - second.x) <= span else None

    def _pose(self, role: str) -> Pose | None:
        """Where a role is, once it has finished moving. None if it is not on stage."""
        body = self._bodies.get(role)
        return body.end if body and body.end.on else None

    def _as_forced(self, wanted: ShotClip) -> ShotClip:
        """The shot that the cut has asked for, if any. While its puppet cannot be seen, that is the wide shot."""
        if not self._forced:
            return wanted
        puppet = self._forced.puppet or ""
        role = self._play.role_of.get(puppet, "")
        shot = _shot("wide", wanted.role, heckler=wanted.heckler)
        if role == COURT and wanted.role:
            shot = _shot("heckler", COURT, heckler=puppet)
        elif self._pose(role) and self._curtain_up and wanted.role:
            shot = _shot("close", role)
        return replace(shot, forced=True)

    # When to cut

    def _next_cut(self, t: float) -> float:
        """The time at which to cut to something that begins at `t`: in a dip or after a heckle, as soon as may be."""
        page_over = round(self._last_words.t + self._last_words.dur, 3) if self._last_words else 0.0
        if self._join_at is not None:
            t = self._join_at
        elif self._victim:
            t = page_over
        return max(t, page_over, self._earliest, self._shot.t)

    def _go(self, wanted: ShotClip, t: float, *, at_once: bool = False) -> None:
        """Go to a shot of something that begins at `t`. Unless `at_once`, first let the present shot have its time."""
        if self._dark and wanted.kind not in ("wide", "heckler"):
            wanted = _shot("wide", wanted.role)
        shot, start = self._as_forced(wanted), self._next_cut(t)
        is_cut = _picture(shot) != _picture(self._shot)
        if is_cut and self._join_at is None:
            start = max(start, min(self._cut_at + LEAST_HOLD, t) if at_once else self._cut_at + LEAST_HOLD)
        self._join_at, self._victim = None, ""
        if self._shot.kind == "wide" or shot.kind == "wide":
            self._wide_at = start
        if replace(shot, t=0, dur=0) == replace(self._shot, t=0, dur=0) or (
            not is_cut and shot.kind in ("close", "reaction") and shot.forced == self._shot.forced
        ):
            return
        self._shot = replace(shot, t=round(start, 3))
        self._new.append(self._shot)
        if is_cut:
            self._cut_at = self._shot.t
        if shot.dur:
            self._push_at = start
