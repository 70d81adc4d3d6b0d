"""Turn a script's passages into beats.

Every beat wakes an actor, and every wake is a paid call. So a role's business joins its speech when the two are next to
each other, and a run of the court's remarks is one beat.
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
    """A beat that may still gain steps, and has no number yet."""

    scene: str
    steps: list[Step] = field(default_factory=list)

    @property
    def roles(self) -> set[str]:
        """The roles that act in the beat."""
        return {step.role for step in self.steps}

    @property
    def kind(self) -> Literal["speech", "business", "remark"]:
        """The kind of beat that the steps add up to."""
        if self.roles == {COURT}:
            return "remark"
        return "speech" if any(step.text for step in self.steps) else "business"


class _BeatBuilder:
    """Gathers steps into beats as it is given a script's passages in order."""

    def __init__(self, script: Script, role_of: dict[str, str], puppets: dict[str, Puppet], faults: Faults) -> None:
        self.script, self.role_of, self.faults = script, role_of, faults
        self.staging = Staging(role_of, puppets)
        self.drafts: list[_BeatDraft] = []
        self.scene = ""
        self.waiting_directions: list[str] = []  # printed words that wait for a step to stand before
        self.manner: dict[str, str] = {}  # how the next words are spoken
        self.open_speech = 0  # the speech whose last step further words would continue
        self.current_speech = 0  # the speech being read
        self.current_puppet = ""  # and who speaks it

    def read(self, passage: Passage) -> None:
        """Add the steps that one passage calls for."""
        if isinstance(passage, SpokenLine):
            self._read_spoken_line(passage)
        elif isinstance(passage, StageDirection):
            self._read_direction(passage)

    def end_scene(self, line: int, *, cleared: bool) -> None:
        """Add the exits that end a scene. `cleared` is whether the curtain will empty the stage anyway."""
        self.waiting_directions = []
        self._add_business(self.staging.end_scene(cleared=cleared), line)

    def _read_direction(self, direction: StageDirection) -> None:
        """Add the business in a direction's notes or, if it has none, the business that its words describe."""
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
        """Return the puppet that speaks a speech, and make room for it if the speech is only beginning.

        Of several who speak at once, one is heard, and the others are brought on.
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
        """Add a line to the step that is being spoken, or start a new step if there is none or it is full."""
        puppet = self._join_speech(spoken.speech, spoken.speaker, spoken.line)
        if puppet not in self.role_of:  # which has been reported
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
        """Add a step for each call, and report any call by a puppet that does not exist."""
        for call in calls:
            if identifier(call.who) not in self.role_of:
                fix = "To add one, list it under a role's puppets in play.toml."
                self.faults.error(self.script.path, line, f"{unknown('puppet', call.who, self.role_of)} {fix}")
        known = [call for call in calls if identifier(call.who) in self.role_of]
        self._add_steps([self._step(identifier(call.who), call.tool, call.args, line) for call in known])

    def _step(self, puppet: str, tool: str, args: dict[str, str], line: int) -> Step:
        """Make a step, which takes the directions that were waiting for one."""
        direction = " ".join(self.waiting_directions)
        self.waiting_directions = []
        return Step(role=self.role_of[puppet], puppet=puppet, tool=tool, args=args, direction=direction, line=line)

    def _add_steps(self, steps: list[Step]) -> None:
        """Join steps to the last beat if both are one role's in one scene, or else start a beat with them."""
        draft = _BeatDraft(self.scene, steps)
        last = self.drafts[-1] if self.drafts else None
        if last and last.scene == draft.scene and len(draft.roles) == 1 and last.roles == draft.roles:
            last.steps += steps
        elif steps:
            self.drafts.append(draft)


def _split_to_fit(text: str) -> list[str]:
    """Split a paragraph that is longer than one call can hold, at the end of a sentence or a word if it can."""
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
