"""Turn a parsed script's spoken lines and stage directions into the steps of its beats."""

from dataclasses import dataclass, field

from stage_server.errors import unknown
from stage_server.limits import LINE_CHARACTERS
from stage_server.play.beat_list import BeatList
from stage_server.play.directions.business import ANYONE, Stager
from stage_server.play.directions.manner import is_voice_over, manner_in, pause_in, split_line
from stage_server.play.faults import Faults
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.model import COURT, EVERYONE, Beat, Prop, Scene, Step
from stage_server.play.script import Passage, SceneHeading, Script, SpokenLine, StageCall, StageDirection
from stage_server.text import identifier


@dataclass(frozen=True)
class Unstaged:
    """A stage direction that nothing will act. The actors are still shown it."""

    line: int
    text: str


@dataclass(frozen=True)
class StagedScript:
    """All that is worked out from a script's speeches and directions."""

    beats: list[Beat]
    scenes: list[Scene]
    """The scenes, each with the puppets and furniture that are there as it opens."""
    found_props: dict[str, Prop]
    """The props that the directions name and play.toml does not."""
    unstaged: list[Unstaged]


@dataclass
class _Speech:
    """The speech that is being read."""

    line: int = 0
    """The number of the line that has its speaker's name."""
    puppet: str = ""
    throughout: dict[str, str] = field(default_factory=dict)
    """The arguments that all its calls have: `where` for a voice from off, and `chorus` for several voices."""
    manner: dict[str, str] = field(default_factory=dict)
    """The `tool` or `emotion` for its next words."""
    is_open: bool = False
    """Whether its last step may take more words."""


class _BeatBuilder:
    """Builds beats, in `beats`, from a script's spoken lines and stage directions, given to it in order."""

    def __init__(self, script: Script, role_of: dict[str, str], stager: Stager, faults: Faults) -> None:
        self.script, self.role_of, self.stager, self.faults = script, role_of, stager, faults
        self.beats = BeatList()
        self.unstaged: list[Unstaged] = []
        self.speech = _Speech()
        self.waiting_directions: list[str] = []  # directions' text, to be attached to the next step

    def read_scene(self, scene: Scene, passages: list[Passage]) -> None:
        """Add the beats of one scene, but for the exits that end it."""
        self.beats.begin_scene(scene.name)
        heading = max((at for at, each in enumerate(passages) if isinstance(each, SceneHeading)), default=0)
        for at, passage in enumerate(passages):
            if isinstance(passage, SpokenLine):
                self._read_spoken_line(passage)
            elif isinstance(passage, StageDirection) and at < heading:  # it is in a scene with nothing to perform
                self.waiting_directions.append(passage.text)
                self.unstaged.append(Unstaged(passage.line, passage.text))
            elif isinstance(passage, StageDirection):
                self._read_direction(passage)
        self.beats.finish_scene()

    def end_scene(self, line: int, *, cleared: bool) -> None:
        """Add the exits that end a scene, at script line `line`.

        `cleared` is whether the curtain will empty the stage anyway, in which case no exits are added.
        """
        self.waiting_directions = []
        self._add_business(self.stager.end_scene(cleared=cleared), line)

    def _read_direction(self, direction: StageDirection) -> None:
        """Add the tool calls in a stage direction's `[[notes]]` or, if it has none, those that its words imply."""
        self.speech.is_open = False
        if direction.text:
            self.waiting_directions.append(direction.text)
        if direction.calls:
            self._add_business(self.stager.follow_notes(direction.calls), direction.line)
            return
        manner = manner_in(direction.text) if direction.speaker else {}
        if direction.speaker:
            self._join_speech(direction, direction.text if "where" in manner else "")
            self.speech.manner |= manner
            self.speech.throughout |= {"where": manner["where"]} if "where" in manner else {}
            self.stager.presence.expect(self.speech.puppet, in_sight="where" not in self.speech.throughout)
        business = self.stager.business_in(direction.text, self.speech.puppet if direction.speaker else None)
        for calls in business.groups:
            self._add_business(calls, direction.line)
        if direction.text and not (manner or business.groups or business.sets_the_stage):
            self.unstaged.append(Unstaged(direction.line, direction.text))

    def _join_speech(self, part: SpokenLine | StageDirection, from_off: str = "") -> None:
        """Make the speech that a line or a direction is part of the present one, after any entrance or exit it needs.

        `from_off` is a direction at its start that has it spoken from off stage. If its label names several who speak
        at once, the first leads, and the others are brought on.
        """
        if part.speech == self.speech.line:
            return
        label, presence = part.speaker, self.stager.presence
        extension = from_off or self.script.extensions.get(part.speech, "")
        speech = self.speech = _Speech(part.speech, identifier(label), manner=manner_in(extension))
        if where := speech.manner.pop("where", None):
            speech.throughout["where"] = where
        others: list[str] = []
        if speech.puppet not in self.role_of:
            if together := joint_parts(label, self.role_of):
                speech.puppet, *others = together
                speech.throughout |= {"chorus": ",".join(others)} if others else {}
            elif is_everyone(label):
                speech.puppet = presence.someone_else()
                speech.throughout["chorus"] = EVERYONE
            self.waiting_directions.append(f"{label.title()}, together")
        if where:
            self._add_unannounced([] if is_voice_over(extension) else presence.send_off(speech.puppet), part.line)
            self.waiting_directions += [] if from_off else ["from off stage"]
        else:
            self._add_unannounced(
                [StageCall(other, "enter", {}) for other in others if presence.enter(other)], part.line
            )
        if seconds := pause_in(extension):
            self.beats.add_effect(StageCall(ANYONE, "pause", {"duration": f"{seconds:g}"}), part.line)

    def _add_unannounced(self, calls: list[StageCall], line: int) -> None:
        """Add entrances or exits that a speech needs. The waiting directions are kept for the speech itself."""
        held, self.waiting_directions = self.waiting_directions, []
        self._add_business(calls, line)
        self.waiting_directions = held

    def _read_spoken_line(self, spoken: SpokenLine) -> None:
        """Add a line of a speech, and any direction such as "(beat)" that stands in it."""
        self._join_speech(spoken)
        if self.speech.puppet not in self.role_of:  # a speaker with no role has already been reported as a fault
            return
        pieces = split_line(spoken.text)
        if not any(words for words, _ in pieces) and self.role_of[self.speech.puppet] == COURT:
            pieces = [(spoken.text, "")]
        for words, direction in pieces:
            for text in _split_to_fit(words) if words else []:
                self._add_words(text, spoken.line)
            if direction:
                self._read_direction(StageDirection(spoken.line, direction, [], spoken.speaker, spoken.speech))

    def _add_words(self, text: str, line: int) -> None:
        """Append words to the speech's last tool call, or start a call if that is full or a direction ended it."""
        speech = self.speech
        self.stager.hear(speech.puppet, text)
        last = self.beats.last_step if speech.is_open else None
        if last and len(last.text) + len(text) < LINE_CHARACTERS:
            self.beats.last_step = last.model_copy(update={"args": last.args | {"text": f"{last.text}\n{text}"}})
            return
        if "where" not in speech.throughout:
            self._add_unannounced(self.stager.presence.make_room_for(speech.puppet), line)
        manner = {} if last else self._manner_before_pause() | speech.manner
        tool = manner.pop("tool", "say")
        if self.role_of[speech.puppet] == COURT:
            tool = "heckle"
        elif speech.throughout:
            tool = "say"
        args = {"text": text} | (manner | speech.throughout if tool == "say" else {})
        self.beats.add([self._step(speech.puppet, tool, args, line)])
        speech.manner, speech.is_open = {}, True

    def _manner_before_pause(self) -> dict[str, str]:
        """The emotion or aside in which the present speech was going on, if nothing but a pause has broken it."""
        last = self.beats.last_step if self.beats.is_paused else None
        if not last or not last.text or last.line <= self.speech.line or "emotion" in self.speech.manner:
            return {}
        return {"tool": last.tool} | ({"emotion": last.args["emotion"]} if "emotion" in last.args else {})

    def _add_business(self, calls: list[StageCall], line: int) -> None:
        """Add these actions to the beats, and report as an error any action by a puppet that does not exist."""
        steps = []
        for call in calls:
            if call.who == ANYONE:
                self.beats.add_effect(call, line)
            elif identifier(call.who) in self.role_of:
                steps.append(self._step(identifier(call.who), call.tool, call.args, line))
                if call.tool == "enter" and identifier(call.who) == self.speech.puppet:
                    self.speech.throughout.pop("where", None)
            else:
                fix = "To add one, list it under a role's puppets in play.toml."
                self.faults.error(self.script.path, line, f"{unknown('puppet', call.who, self.role_of)} {fix}")
        self.beats.add(steps)

    def _step(self, puppet: str, tool: str, args: dict[str, str], line: int) -> Step:
        """Make one tool call of a beat, and attach to it the stage directions read since the previous call."""
        direction = " ".join(self.waiting_directions)
        self.waiting_directions = []
        return Step(role=self.role_of[puppet], puppet=puppet, tool=tool, args=args, direction=direction, line=line)


def _split_to_fit(text: str) -> list[str]:
    """Split text into pieces short enough for one `say` call, at the end of a sentence or a word if possible."""
    pieces: list[str] = []
    while len(text) >= LINE_CHARACTERS:
        cut = max(text.rfind(". ", 0, LINE_CHARACTERS - 1), 0) or max(text.rfind(" ", 0, LINE_CHARACTERS - 1), 0)
        cut = cut + 1 if cut else LINE_CHARACTERS - 1
        pieces.append(text[:cut].strip())
        text = text[cut:].strip()
    return [*pieces, text]


def stage_script(
    script: Script, scenes: list[Scene], role_of: dict[str, str], stager: Stager, faults: Faults
) -> StagedScript:
    """Turn a script into its beats, numbered from 1, with `stager` to read its directions."""
    builder = _BeatBuilder(script, role_of, stager, faults)
    noted = (call for passage in script.passages if isinstance(passage, StageDirection) for call in passage.calls)
    stager.props.leave_alone(identifier(call.args.get("to", "")) for call in noted)
    passages = script.scenes()
    opened = []
    for scene, following in zip(scenes, [*scenes[1:], None], strict=True):
        put_away = stager.props.put_away()
        builder.read_scene(scene, passages[scene.name])
        opening = stager.presence.opening
        setting = {"cast": opening.cast(), "props": scene.props or opening.furniture, "put_away": put_away}
        opened.append(scene.model_copy(update=setting))
        if following:
            builder.end_scene(passages[scene.name][-1].line, cleared=following.backdrop != scene.backdrop)
    return StagedScript(builder.beats.beats(), opened, stager.props.found, builder.unstaged)
