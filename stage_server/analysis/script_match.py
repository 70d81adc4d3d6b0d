"""Match what was said in a take to the script, line by line. A line is a line of verse, or a sentence of prose.

Actors paraphrase, run lines together and break them apart, so matches are fuzzy, and the nearest beat comes first.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from stage_server.log.state import Act
from stage_server.play import matching
from stage_server.play.model import Play
from stage_server.timeline.played import PlayedEvent

_FAR = 86
"""The similarity, out of 100, that spoken words need to match a line of the script other than one that was cued."""
_TELLING = 16
"""How many letters a line needs for its words to identify it. A shorter one could be anyone's."""


@dataclass(frozen=True, eq=False)
class Line:
    """One line of verse or sentence of prose in the script, with its beat's number, its role and its puppet."""

    beat: int
    role: str
    puppet: str
    text: str
    plain: str
    """The text as it is compared: its words alone, in lower case."""


@dataclass
class Said:
    """One speech in a take, with the script's lines that it matched and the phrases that were made up."""

    place: int
    """The event's position in the log, from 0."""
    played: PlayedEvent
    act: Act
    beat: int | None
    """The number of the beat that the play had reached at this speech, or None if that is not known."""
    delivered: list[Line] = field(default_factory=list)
    """The speaker's own lines of the script that are in this speech, and had not been said before."""
    stolen: list[Line] = field(default_factory=list)
    """Other roles' lines of the script that are in this speech, and that those roles had not yet said."""
    invented: list[str] = field(default_factory=list)
    """The phrases of this speech that are ad-libs. One that an editor has reworded has none."""
    stepped_on: int | None = None
    """The event id of the speech just before, if it was another role's and this speaker had not yet been told of it."""

    @property
    def text(self) -> str:
        """The text of the speech."""
        return self.act.text or ""

    @property
    def seconds(self) -> float:
        """How many seconds the speech is on screen."""
        return self.played.until - self.played.entry.t


class ScriptMatch:
    """Every speech of a take, matched to the script's lines."""

    def __init__(self, play: Play, whole: list[PlayedEvent]) -> None:
        self.script: dict[int, list[Line]] = defaultdict(list)
        """The script's lines in each beat, by the beat's number."""
        for beat in play.beats:
            for step in beat.steps:
                self.script[beat.number] += [
                    Line(beat.number, step.role, step.puppet, text, matching.normalise(text))
                    for text in matching.phrases(step.text)
                ]
        self._all = [line for beat in self.script.values() for line in beat]
        self._plains = [line.plain for line in self._all]
        self.delivered: set[Line] = set()
        self.speeches: list[Said] = []
        self._reached = 0
        for place, played in enumerate(whole):
            if played.speech:
                self.speeches.append(self._hear(Said(place, played, played.speech, played.beat)))

    def _hear(self, said: Said) -> Said:
        """Fill in which lines of the script the take's next speech says and which phrases are ad-libs, and return it.

        The speech is matched first to the present beat, and then phrase by phrase to the rest of the script.
        """
        last = self.speeches[-1] if self.speeches else None
        again = last is not None and last.act.role == said.act.role
        words = matching.normalise(said.text)
        # A line may have been broken across two speeches.
        joined = f"{matching.normalise(last.text)[-60:]} {words}" if last and again else words
        tried = [said.beat or self._next_of(said.act.role, words)]
        self._match(said, tried[0], joined, cued=said.beat is not None)
        unplaced = [phrase for phrase in matching.phrases(said.text) if not self._written(phrase, tried)]
        for phrase in unplaced:
            if not self._written(phrase, tried) and (line := self._find(said, matching.normalise(phrase))):
                tried.append(line.beat)
                self._match(said, line.beat, words, cued=False)
                if said.played.beat is None and line.role == said.act.role:
                    self._reached = line.beat
        if not said.played.event.is_reworded:
            said.invented = [phrase for phrase in unplaced if not self._written(phrase, tried)]
        self._reached = said.played.beat or self._reached
        said.beat = self._reached or None
        seen = said.played.event.seen
        if last and not again and seen is not None and seen < last.played.event.event_id:
            said.stepped_on = last.played.event.event_id
        return said

    def _next_of(self, role: str, words: str) -> int:
        """Guess the present beat's number in a log with no cues, and keep it as the place reached.

        It is the beat of the role's next unsaid line that is in these words, up to three beats ahead. If there is no
        such line, the place does not move.
        """
        ahead = (line for beat in range(self._reached, self._reached + 4) for line in self.script.get(beat, []))
        own = (line for line in ahead if line.role == role and line not in self.delivered)
        self._reached = next((line.beat for line in own if matching.contains(words, line.plain, _FAR)), self._reached)
        return self._reached

    def _match(self, said: Said, beat: int, words: str, *, cued: bool) -> None:
        """Record in `said` which of one beat's unsaid lines are in these words, the speaker's own or another's.

        The speaker's own lines are matched more loosely in a beat that was `cued`.
        """
        for line in self.script.get(beat, []):
            if line in self.delivered:
                continue
            if line.role != said.act.role:
                if len(line.plain) >= _TELLING and matching.contains(matching.normalise(said.text), line.plain, _FAR):
                    said.stolen.append(line)
            elif matching.contains(words, line.plain) if cued else matching.contains(words, line.plain, _FAR):
                said.delivered.append(line)
                self.delivered.add(line)

    def _written(self, phrase: str, beats: list[int]) -> bool:
        """Whether a spoken phrase is, near enough, in the script of one of these beats, and so is not an ad-lib.

        A line that is padded to twice its length fails this, so it counts both as said and as an ad-lib.
        """
        written = (" ".join(line.plain for line in self.script.get(beat, [])) for beat in beats)
        return not matching.is_ad_lib(phrase, written)

    def _find(self, said: Said, phrase: str) -> Line | None:
        """Find the line, anywhere in the script, that a phrase of this speech matches. None if there is no such line.

        The speaker's own line is preferred, then one that has not been said, and then the nearest.
        """
        if len(phrase) < _TELLING:
            alike = [line for line in self._all if line.plain == phrase and line.role == said.act.role]
            alike = alike if said.played.beat is None else []
        else:
            found = process.extract(phrase, self._plains, scorer=fuzz.partial_ratio, score_cutoff=_FAR, limit=None)
            alike = [self._all[index] for plain, _, index in found if len(plain) >= _TELLING or plain == phrase]

        def distance(line: Line) -> tuple[bool, bool, int]:
            return line.role != said.act.role, line in self.delivered, abs(line.beat - (said.beat or self._reached))

        return min(alike, key=distance, default=None)
