"""Decide how the puppets take what they hear and see, whom a line is said to, and whom a heckle lands on.

An expression takes no time of its own. Each follows from its event and the earlier ones alone, with no chance in it.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, TypeGuard

from stage_server.log.events import Restore, SceneChange
from stage_server.log.fold import FoldedEvent
from stage_server.log.state import Act, Side
from stage_server.play.model import COURT, Play
from stage_server.text import word_set
from stage_server.timeline.clips import BodyClip, Clip, Expression, ExpressionClip, Pose, WordsClip
from stage_server.timeline.mentions import Mention, Names, Word, sentence_numbers, words_of
from stage_server.timeline.positions import toward
from stage_server.timeline.timings import CONTACT

Choices = tuple[Expression, ...]
"""Expressions that suit one cause, the most fitting first."""

# Lengths, in seconds.
_THROWN_EARLY = 0.05
"""How long before its bubble goes a heckle is thrown. So it lands in sight, once the camera has left the heckler."""
_SMARTING = 2.0
"""How long the victim of a heckle holds their expression."""
_HOLD = 1.7
_LEAST_HOLD = 1.2
"""How long an expression lasts before any but a heckle may replace it."""
_LONGEST_STILL = 3.6
"""How long after one expression began a listener looks for another, at the next pause in a speech."""
_UPTAKE = 0.08
"""How long after its cause an expression comes."""
_RIPPLE = 0.16
"""How much later each listener reacts than the one who is next nearer."""
_MOST_RIPPLES = 4

_NEARBY = 55.0
"""How far off a stab or a kiss is noticed, in hundredths of the stage's width."""

_PRAISE = word_set(
    """
    beautiful beauteous lovely sweet sweetest fair fairest dear dearest darling brave noble gentle courteous kind
    wise clever handsome splendid wonderful marvellous brilliant excellent perfect magnificent great best better
    bravo thanks thank love adore genius
    """
)
_INSULTS = word_set(
    """
    fool fools foolish idiot stupid silly silliest dull boring tedious ugly vile wicked cursed villain knave rogue
    coward liar traitor wretch ass beast grisly monster awful terrible dreadful horrid worst worse useless
    forgettable hate rubbish nonsense shame
    """
)
_GRIM = word_set("die dies dying dead death deaths kill killed murder blood bloody hanged poison stab wound")
_DENIALS = word_set("not no never nor hardly")
_TITLES = word_set("grace majesty highness lordship ladyship lord lords madam ladies gentlemen gentles")
_YOU = word_set("you your yours thou thee thy thine ye")

_TO_EMOTION: dict[str, Choices] = {
    "neutral": ("attend", "nod", "deadpan", "puzzle"),
    "happy": ("beam", "nod", "deadpan", "smirk"),
    "sad": ("pity", "attend", "droop", "nod"),
    "angry": ("wince", "startle", "bristle", "deadpan"),
    "afraid": ("pity", "wince", "puzzle", "attend"),
    "proud": ("deadpan", "scoff", "nod", "smirk"),
    "loving": ("melt", "beam", "attend", "deadpan"),
    "weary": ("nod", "pity", "deadpan", "attend"),
    "confused": ("puzzle", "deadpan", "attend", "scoff"),
}
"""How listeners take a speech in each emotion, when nothing in its words concerns them."""
_NAMED_IN: dict[str, Choices] = {"angry": ("wince", "bristle"), "loving": ("melt", "beam"), "happy": ("beam", "perk")}
"""How a listener takes their own name, in the emotions that colour it."""
_STRUCK_WHILE: dict[str, Choices] = {
    "angry": ("bristle", "deadpan"),
    "proud": ("droop", "bristle", "wince"),
    "weary": ("deadpan", "bristle"),
    "neutral": ("deadpan", "wince"),
    "confused": ("puzzle", "wince"),
}
"""How a heckle is taken, by the emotion of its victim's last line, where that is not with a wince."""
_ONLOOKERS: Choices = ("smirk", "wince", "deadpan", "pity")
_TO_GESTURE: dict[str, list[tuple[float, Choices]]] = {
    "die": [(0.14, ("gasp", "startle", "wince")), (0.76, ("mourn", "wince", "pity"))],
    "die again": [(0.76, ("deadpan", "scoff", "wince"))],
    "stab": [(0.46, ("wince", "gasp", "startle"))],
    "kiss": [(0.5, ("smirk", "scoff", "beam", "wince"))],
    "rise": [(0.4, ("gasp", "startle", "deadpan"))],
}
"""For each gesture that draws any, how far through it onlookers react, and how."""
_TO_CONTACT: dict[str, Choices] = {
    "hug": ("melt", "beam", "smirk", "scoff"),
    "hit": ("gasp", "wince", "startle"),
    "throw": ("wince", "smirk", "startle"),
}
"""How onlookers take each gesture that reaches someone. The browser shows how that someone does."""
_WHEN_AIMED_AT: dict[str, Choices] = {"point": ("startle", "perk"), "wave": ("beam", "perk")}
"""How a puppet takes a gesture that is aimed at it from afar. For any other, it only looks round."""
_NOTICED = 0.2
"""How far through such a gesture it does."""

_Tone = Literal["praise", "insult"]
_TO_TONE: dict[_Tone, Choices] = {"praise": ("beam", "melt"), "insult": ("bristle", "wince", "droop")}


@dataclass(frozen=True)
class _Urge:
    """A reason for a role to make a face at time `t`, turned to the side `look` if that is given."""

    role: str
    t: float
    choices: Choices
    look: Side | None = None
    dur: float = _HOLD
    struck: bool = False
    idle: bool = False
    """Whether it is only for want of anything else, and so needs a longer stillness around it."""


class Listeners:
    """Follows a take's events, and gives the clips in which those on stage react to them."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._names = Names(play)
        self._poses: dict[str, Pose] = {}  # of those on stage
        self._acts: list[tuple[int, str]] = []  # the event id and the role of each act since the stage last jumped
        self._was_heckled = False  # whether the last speech was the court's
        self._emotions: dict[str, str] = {}
        self._last: dict[str, ExpressionClip] = {}
        self._made: Counter[str] = Counter()

    def add(self, folded: FoldedEvent, shown: list[Clip], poses: dict[str, Pose], end: float) -> list[Clip]:
        """Return the clips that show an event, with each bubble's victim or addressee, and then the expressions.

        `poses` are those that the clips leave. No expression starts after the time `end`.
        """
        self._poses = {role: pose for role, pose in poses.items() if pose.on}
        urges = [
            urge
            for clip in shown
            if isinstance(clip, BodyClip)
            for urge in (*self._watch(clip), *self._watch_aimed(clip))
        ]
        pages = [clip for clip in shown if isinstance(clip, WordsClip) and clip.kind != "whisper"]
        if pages:
            speech, words = pages[0], words_of(pages)
            words = words or [Word("", ".", pages[-1].t + pages[-1].times[-1])]
            named = [mention for mention in self._names.mentions(words) if mention.role not in (speech.role, COURT)]
            victim = addressee = ""
            if speech.kind == "heckle":
                victim = self._victim(words, named, folded.event.seen)
                urges += self._hear_heckle(pages, words, victim)
            elif speech.kind == "aside":
                urges += self._ripple(self._others(speech.role)[:2], speech.t + 0.4, ("daydream",), idle=True)
            else:
                addressee = self._addressee(speech, words, named) if speech.kind == "say" else ""
                urges += self._hear(speech, words, named, addressee)
                self._emotions[speech.role] = speech.emotion
            self._was_heckled = speech.kind == "heckle"
            shown = [
                replace(clip, victim=victim, addressee=addressee) if _is_in(clip, pages) else clip for clip in shown
            ]
        for change in folded.changes:
            match change.happening:
                case Act(role=role, tool=tool) if tool != "react":
                    self._acts.append((folded.event.event_id, role))
                case Restore():
                    self._acts.clear()
                case SceneChange() if change.before.backdrop != change.after.backdrop:
                    self._acts.clear()
        return [*shown, *self._express([urge for urge in urges if urge.t <= end])]

    def _others(self, role: str) -> list[str]:
        """List those on stage who are alive and awake, besides this role, the nearest to it first."""
        x = self._poses[role].x if role in self._poses else 50
        others = [other for other, pose in self._poses.items() if other != role and pose.is_awake]
        return sorted(others, key=lambda other: abs(self._poses[other].x - x))

    def _ripple(
        self, roles: list[str], cause: float, choices: Choices, *, at: str = "", idle: bool = False
    ) -> list[_Urge]:
        """Urge these roles to react one after another to a cause, each in its own way, and to look `at` a role."""
        urges = []
        for rank, role in enumerate(roles):
            first = (rank + (self._made[role] if idle else 0)) % len(choices)
            look = toward(self._poses[role], self._poses[at].x) if at in self._poses else None
            t = cause + _UPTAKE + _RIPPLE * (rank % _MOST_RIPPLES) + 0.04 * (rank // _MOST_RIPPLES)
            urges.append(_Urge(role, t, choices[first:] + choices[:first], look, idle=idle))
        return urges

    def _victim(self, words: list[Word], named: list[Mention], seen: int | None) -> str:
        """Find the role on stage that a heckle names, or else the one that acted last in the events it had `seen`.

        It lands on nobody if it opens by naming someone who is off stage, or if it answers another heckle.
        """
        heard = [role for event_id, role in reversed(self._acts) if seen is None or event_id <= seen]
        latest = list(dict.fromkeys(heard))[:2]
        if present := [mention for mention in named if mention.role in self._poses]:
            return max(present, key=lambda mention: (mention.called, mention.role in latest[:1])).role
        if (named and sentence_numbers(words)[named[0].index] == 0) or latest[:1] == [COURT]:
            return ""
        if not heard and len(self._poses) == 1:  # as after a join in a cut
            return next(iter(self._poses))
        return next((role for role in latest if role in self._poses), "")

    def _addressee(self, speech: WordsClip, words: list[Word], named: list[Mention]) -> str:
        """Find the role on stage that a line calls or names, or the only other one there if it says "you" or asks.

        A "you" is the court's, and so nobody's on stage, straight after a heckle or along with a courtly title.
        """
        if present := [mention for mention in named if mention.role in self._poses]:
            return max(present, key=lambda mention: mention.called).role
        others = [role for role in self._poses if role != speech.role]
        if len(others) != 1 or named or self._is_to_court(words):
            return ""
        return others[0] if any(word.plain in _YOU or word.asks for word in words) else ""

    def _is_to_court(self, words: list[Word]) -> bool:
        """Whether a line answers a heckle, or has one of the titles by which the court is addressed."""
        if COURT not in self._play.roles:
            return False
        return self._was_heckled or any(word.plain in _TITLES for word in words)

    def _hear_heckle(self, pages: list[WordsClip], words: list[Word], victim: str) -> list[_Urge]:
        """Urge the stage to look round at a heckler, its victim to take the blow, and the rest to see how they do."""
        # The court's first seat is at the left, and its second and third at the right.
        side: Side = "R" if self._play.roles[COURT].puppets.index(pages[0].puppet) % 3 else "L"
        urges = []
        if victim:
            choices = _STRUCK_WHILE.get(self._emotions.get(victim, ""), ("wince", "droop", "bristle"))
            if _tone(words) == "praise":
                choices = ("beam", *choices)
            thrown = pages[-1].t + pages[-1].dur - _THROWN_EARLY
            urges.append(_Urge(victim, thrown, choices, side, _SMARTING, struck=True))
        others = self._others(victim)
        urges += self._ripple(others, words[-1].t, _ONLOOKERS, at=victim)
        living = [role for role in (victim, *others) if role and self._poses[role].is_awake]
        return urges + [replace(urge, look=side) for urge in self._ripple(living, words[0].t, ("attend", "startle"))]

    def _hear(self, speech: WordsClip, words: list[Word], named: list[Mention], addressee: str) -> list[_Urge]:
        """Urge the listeners to react to a speech. The most pressing reasons come first."""
        others = self._others(speech.role)
        numbers = sentence_numbers(words)
        personal: list[_Urge] = []
        general: list[_Urge] = []
        for number in range(numbers[-1] + 1):
            sentence = words[bisect_left(numbers, number) : bisect_right(numbers, number)]
            here = {
                mention.role: words[mention.index]
                for mention in reversed(named)
                if numbers[mention.index] == number and mention.role in self._poses
            }
            tone = _tone(sentence)
            loaded = next((word.t for word in sentence if tone and _tone_of(word) == tone), 0)
            for role, name in here.items():
                choices = _TO_TONE[tone] if tone else _NAMED_IN.get(speech.emotion, ("perk", "attend"))
                personal += self._ripple([role], max(name.t, loaded), choices, at=speech.role)
                onlookers = [other for other in others if other not in here]
                general += self._ripple(onlookers[:3], name.t + _RIPPLE, ("attend", "smirk", "puzzle"), at=role)
            spoken_to = [addressee] if addressee in others else others[:1]
            if tone and not here and addressee and any(word.plain in _YOU for word in sentence):
                personal += self._ripple(spoken_to, loaded, _TO_TONE[tone])
            if sentence[-1].asks and not self._is_to_court(sentence):
                general += self._ripple(spoken_to, sentence[-1].t, ("puzzle", "shrug"))
            if grim := next((word for word in sentence if word.plain in _GRIM), None):
                general += self._ripple(others[:3], grim.t, ("startle", "wince", "pity"))
        pauses = [word.t for word in words if word.ends_clause or word is words[-1]]
        idle = [
            urge
            for t in (*pauses, *(word.t for word in words[5::6]))  # the second are for a speech with few pauses
            for urge in self._ripple(others, t, _TO_EMOTION[speech.emotion], idle=True)
        ]
        return personal + general + idle

    def _watch(self, clip: BodyClip) -> list[_Urge]:
        """Urge the onlookers to react to a death, a stab, a kiss or a return to life."""
        kind = "die again" if clip.kind == "die" and clip.start.dead else clip.kind
        if kind not in _TO_GESTURE or clip.role not in self._poses or (kind == "rise" and not clip.start.dead):
            return []
        others = self._others(clip.role)
        if kind in ("stab", "kiss"):
            others = [role for role in others if abs(self._poses[role].x - clip.end.x) <= _NEARBY]
        urges = []
        for share, choices in _TO_GESTURE[kind]:
            t = clip.t + clip.dur * share
            kissed = [
                role for role in others if kind == "kiss" and toward(clip.end, self._poses[role].x) == clip.end.facing
            ][:1]
            urges += self._ripple(kissed, t, ("melt", "startle"), at=clip.role)
            urges += self._ripple(
                [role for role in others if role not in kissed], t + _RIPPLE * len(kissed), choices, at=clip.role
            )
        return urges

    def _watch_aimed(self, clip: BodyClip) -> list[_Urge]:
        """Urge the onlookers to react as a gesture reaches its target, or the target to look round at any other."""
        if clip.target not in self._poses or clip.kind in _TO_GESTURE:
            return []
        if clip.kind not in CONTACT:
            choices = _WHEN_AIMED_AT.get(clip.kind, ("attend",))
            return self._ripple([clip.target], clip.t + clip.dur * _NOTICED, choices, at=clip.role)
        onlookers = [role for role in self._others(clip.target) if role != clip.role]
        return self._ripple(onlookers, clip.t + clip.dur * CONTACT[clip.kind], _TO_CONTACT[clip.kind], at=clip.target)

    def _express(self, urges: list[_Urge]) -> list[ExpressionClip]:
        """Make clips of the urges for which their roles have time. Where two clash, the earlier in the list wins."""
        taken: dict[str, list[_Urge]] = {}
        for urge in urges:
            apart = _LONGEST_STILL if urge.idle else _LEAST_HOLD
            last = self._last.get(urge.role)
            rested = not last or urge.t >= last.t + max(apart, last.dur if last.struck else 0)
            own = taken.setdefault(urge.role, [])
            is_ready = rested and self._poses[urge.role].is_awake
            if urge.struck or (is_ready and all(_can_follow(urge, other, apart) for other in own)):
                own.append(urge)
        clips = []
        for urge in sorted((urge for own in taken.values() for urge in own), key=lambda urge: urge.t):
            last = self._last.get(urge.role)
            t = round(max(urge.t, last.t if last else 0), 3)
            dur = round(urge.dur, 3)
            clip = ExpressionClip(f"expression/{urge.role}", t, dur, self._choose(urge), urge.look, urge.struck)
            self._last[urge.role] = clip
            self._made[urge.role] += 1
            clips.append(clip)
        return clips

    def _choose(self, urge: _Urge) -> Expression:
        """Choose the first of an urge's expressions that its role did not make last, and that the fewest are making."""
        own = self._last[urge.role].kind if urge.role in self._last else None
        showing = Counter(clip.kind for clip in self._last.values() if clip.t + clip.dur > urge.t and not urge.struck)
        return min(urge.choices, key=lambda kind: (kind == own, showing[kind]))


def _is_in(clip: Clip, pages: list[WordsClip]) -> TypeGuard[WordsClip]:
    """Whether a clip is one of these pages."""
    return any(clip is page for page in pages)


def _can_follow(urge: _Urge, taken: _Urge, apart: float) -> bool:
    """Whether an urge comes `apart` seconds after one that is taken, or leaves its own face time to be seen first."""
    return urge.t >= taken.t + apart or urge.t <= taken.t - (_HOLD if urge.idle else _LEAST_HOLD)


def _tone_of(word: Word) -> _Tone | None:
    """Say whether one word praises or insults, if it does either."""
    if word.plain in _INSULTS:
        return "insult"
    return "praise" if word.plain in _PRAISE else None


def _tone(words: list[Word]) -> _Tone | None:
    """Say whether words praise or insult, if they do either. An insult outweighs praise, and a denial cancels both."""
    tones = {
        _tone_of(word)
        for index, word in enumerate(words)
        if not any(before.plain in _DENIALS for before in words[max(index - 2, 0) : index])
    }
    if "insult" in tones:
        return "insult"
    return "praise" if "praise" in tones else None
