"""Turn a parsed script's spoken lines and stage directions into beats.

Every beat cues an actor, and every cue is a paid call to a model. So a role's business (its actions, such as an
entrance) shares a beat with its speech when the two are adjacent, and a run of the court's remarks is one beat.
"""

from dataclasses import dataclass, field
from typing import Literal

from stage_server.errors import unknown
from stage_server.limits import LINE_CHARACTERS
from stage_server.play.faults import Faults
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.model import COURT, Beat, Puppet, Scene, Step
from stage_server.play.script import Passage, Script, SpokenLine, StageCall, StageDirection
from stage_server.play.staging import Staging, manner_in
from stage_server.text import identifier


@dataclass
class _BeatDraft:
    """A beat that is still being built: it may gain more steps (tool calls), and has no number yet."""

    scene: str
    steps: list[Step] = field(default_factory=list)

    @property
    def roles(self) -> set[str]:
        """The roles that act in the beat."""
        return {step.role for step in self.steps}

    @property
    def kind(self) -> Literal["speech", "business", "remark"]:
        """`remark` if only the court acts, else `speech` if any words are spoken, else `business` (actions alone)."""
        if self.roles == {COURT}:
            return "remark"
        return "speech" if any(step.text for step in self.steps) else "business"


class _BeatBuilder:
    """Builds beats, in `drafts`, from a script's spoken lines and stage directions, given to it in order."""

    def __init__(self, script: Script, role_of: dict[str, str], puppets: dict[str, Puppet], faults: Faults) -> None:
        self.script, self.role_of, self.faults = script, role_of, faults
        self.staging = Staging(role_of, puppets)
        self.drafts: list[_BeatDraft] = []
        self.scene = ""
        self.waiting_directions: list[str] = []  # directions' text, to be attached to the next step
        self.manner: dict[str, str] = {}  # the `tool` or `emotion` for the next spoken words
        self.open_speech = 0  # the speech whose last step may take more words, by its label's line number, or 0
        self.current_speech = 0  # the speech being read, by its label's line number
        self.current_puppet = ""  # and who speaks it

    def read(self, passage: Passage) -> None:
        """Add to the beats the tool calls for one spoken line or stage direction. A scene heading adds none."""
        if isinstance(passage, SpokenLine):
            self._read_spoken_line(passage)
        elif isinstance(passage, StageDirection):
            self._read_direction(passage)

    def end_scene(self, line: int, *, cleared: bool) -> None:
        """Add the exits that end a scene, at script line `line`.

        `cleared` is whether the curtain will empty the stage anyway, in which case no exits are added.
        """
        self.waiting_directions = []
        self._add_business(self.staging.end_scene(cleared=cleared), line)

    def _read_direction(self, direction: StageDirection) -> None:
        """Add the tool calls in a stage direction's `[[notes]]` or, if it has none, those that its words imply."""
        self.open_speech = 0
        if direction.text:
            self.waiting_directions.append(direction.text)
        if direction.calls:
            for call in direction.calls:
                self.staging.follow_note(identifier(call.who), call.tool)
            self._add_business(direction.calls, direction.line)
            return
        if direction.speaker:
            self.manner = self.manner | manner_in(direction.text)
            speaker = self._join_speech(direction.speech, direction.speaker, direction.line)
        else:
            self.manner = {}
            speaker = None
        self._add_business(self.staging.business_in(direction.text, speaker), direction.line)

    def _join_speech(self, speech: int, label: str, line: int) -> str:
        """Return the puppet that speaks a speech. If the speech is new, first add any exit that a full stage needs.

        `label` is the speaker's name as the script has it, and `speech` is that name's line number. If it names several
        who speak at once, the first is heard, and the others are brought on.
        """
        if speech == self.current_speech:
            return self.current_puppet
        puppet = identifier(label)
        if puppet not in self.role_of:
            others: list[str] = []
            if together := joint_parts(label, self.role_of):
                puppet, *others = together
            elif is_everyone(label):
                puppet = self.staging.someone_else()
            if others:
                self._add_business(self.staging.business_in(f"Enter {', '.join(others).upper()}", None), line)
            self.waiting_directions.append(f"{label.title()}, together")
        # The waiting directions belong to the speech, and not to an exit that makes room for it.
        held = self.waiting_directions
        self.waiting_directions = []
        self._add_business(self.staging.make_room_for(puppet), line)
        self.waiting_directions = held
        self.current_speech, self.current_puppet = speech, puppet
        return puppet

    def _read_spoken_line(self, spoken: SpokenLine) -> None:
        """Append a script line to the text of its speech's current tool call, or start a call if that is full.

        A speech's first line, or the first after a stage direction, always starts a call.
        """
        puppet = self._join_speech(spoken.speech, spoken.speaker, spoken.line)
        if puppet not in self.role_of:  # a speaker with no role has already been reported as a fault
            return
        for text in _split_to_fit(spoken.text):
            last = self.drafts[-1].steps[-1] if spoken.speech == self.open_speech else None
            if last and len(last.text) + len(text) < LINE_CHARACTERS:
                longer = last.args | {"text": f"{last.text}\n{text}"}
                self.drafts[-1].steps[-1] = last.model_copy(update={"args": longer})
                continue
            tool = "heckle" if self.role_of[puppet] == COURT else self.manner.pop("tool", "say")
            args = {"text": text}
            if tool == "say":
                args |= self.manner
            self._add_steps([self._step(puppet, tool, args, spoken.line)])
            self.manner = {}
            self.open_speech = spoken.speech

    def _add_business(self, calls: list[StageCall], line: int) -> None:
        """Add these actions to the beats, and report as an error any action by a puppet that does not exist."""
        for call in calls:
            if identifier(call.who) not in self.role_of:
                fix = "To add one, list it under a role's puppets in play.toml."
                self.faults.error(self.script.path, line, f"{unknown('puppet', call.who, self.role_of)} {fix}")
        known = [call for call in calls if identifier(call.who) in self.role_of]
        self._add_steps([self._step(identifier(call.who), call.tool, call.args, line) for call in known])

    def _step(self, puppet: str, tool: str, args: dict[str, str], line: int) -> Step:
        """Make one tool call of a beat, and attach to it the stage directions read since the previous call."""
        direction = " ".join(self.waiting_directions)
        self.waiting_directions = []
        return Step(role=self.role_of[puppet], puppet=puppet, tool=tool, args=args, direction=direction, line=line)

    def _add_steps(self, steps: list[Step]) -> None:
        """Append tool calls to the last beat if it has the same single role and scene, or else start a new beat."""
        draft = _BeatDraft(self.scene, steps)
        last = self.drafts[-1] if self.drafts else None
        if last and last.scene == draft.scene and len(draft.roles) == 1 and last.roles == draft.roles:
            last.steps += steps
        elif steps:
            self.drafts.append(draft)


def _split_to_fit(text: str) -> list[str]:
    """Split text into pieces short enough for one `say` call, at the end of a sentence or a word if possible."""
    pieces: list[str] = []
    while len(text) >= LINE_CHARACTERS:
        cut = max(text.rfind(". ", 0, LINE_CHARACTERS - 1), 0) or max(text.rfind(" ", 0, LINE_CHARACTERS - 1), 0)
        cut = cut + 1 if cut else LINE_CHARACTERS - 1
        pieces.append(text[:cut].strip())
        text = text[cut:].strip()
    return [*pieces, text]


def beats_of(
    script: Script, scenes: list[Scene], role_of: dict[str, str], puppets: dict[str, Puppet], faults: Faults
) -> list[Beat]:
    """Turn a script into its beats, numbered from 1."""
    builder = _BeatBuilder(script, role_of, puppets, faults)
    passages = script.scenes()
    for scene, following in zip(scenes, [*scenes[1:], None], strict=True):
        builder.scene = scene.name
        for passage in passages[scene.name]:
            builder.read(passage)
        if following:
            builder.end_scene(passages[scene.name][-1].line, cleared=following.backdrop != scene.backdrop)
    return [
        Beat(number=number, scene=draft.scene, kind=draft.kind, steps=draft.steps)
        for number, draft in enumerate(builder.drafts, 1)
    ]
