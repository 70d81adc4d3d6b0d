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
from stage_server.play.script import Call, Direction, Passage, Script, Words
from stage_server.play.staging import Staging, manner_in
from stage_server.text import identifier


@dataclass
class _Run:
    scene: str
    steps: list[Step] = field(default_factory=list)

    @property
    def roles(self) -> set[str]:
        return {step.role for step in self.steps}

    @property
    def kind(self) -> Literal["speech", "business", "remark"]:
        if self.roles == {COURT}:
            return "remark"
        return "speech" if any(step.text for step in self.steps) else "business"


class _Reader:
    def __init__(self, script: Script, role_of: dict[str, str], puppets: dict[str, Puppet], faults: Faults) -> None:
        self.script, self.role_of, self.puppets, self.faults = script, role_of, puppets, faults
        self.staging = Staging(role_of, puppets)
        self.runs: list[_Run] = []
        self.scene = ""
        self.directions: list[str] = []  # printed words that wait for a step to stand before
        self.manner: dict[str, str] = {}  # how the next words are spoken
        self.speech = 0  # the speech that further words would continue
        self.speaker = (0, "")  # the speech being read, and its puppet

    def read(self, passage: Passage) -> None:
        if isinstance(passage, Words):
            self.words(passage)
        elif isinstance(passage, Direction):
            self.direction(passage)

    def direction(self, direction: Direction) -> None:
        self.speech = 0
        self.directions += [direction.text] * bool(direction.text)
        if direction.calls:
            for call in direction.calls:
                self.staging.noted(identifier(call.who), call.tool)
            self.business(direction.calls, direction.line)
            return
        self.manner = self.manner | manner_in(direction.text) if direction.speaker else {}
        speaker = self.speaking(direction.speech, direction.speaker, direction.line) if direction.speaker else None
        self.business(self.staging.read(direction.text, speaker), direction.line)

    def speaking(self, speech: int, label: str, line: int) -> str:
        """Of several who speak at once, one is heard, and the others are brought on."""
        if speech != self.speaker[0]:
            puppet = identifier(label)
            if puppet not in self.role_of:
                puppet, *others = joint_parts(label, self.role_of) or [
                    self.staging.someone_else() if is_everyone(label) else puppet
                ]
                self.business(self.staging.read(f"Enter {', '.join(others).upper()}", None) if others else [], line)
                self.directions.append(f"{label.title()}, together")
            waiting, self.directions = self.directions, []
            self.business(self.staging.speaks(puppet), line)
            self.speaker, self.directions = (speech, puppet), waiting
        return self.speaker[1]

    def words(self, words: Words) -> None:
        puppet = self.speaking(words.speech, words.speaker, words.line)
        if puppet not in self.role_of:  # which has been reported
            return
        for text in _pieces(words.text):
            last = self.runs[-1].steps[-1] if words.speech == self.speech else None
            if last and len(last.text) + len(text) < LINE_CHARACTERS:
                self.runs[-1].steps[-1] = last.model_copy(update={"args": last.args | {"text": f"{last.text}\n{text}"}})
                continue
            tool = "heckle" if self.role_of[puppet] == COURT else self.manner.pop("tool", "say")
            self.add([self.step(puppet, tool, {"text": text} | (self.manner if tool == "say" else {}), words.line)])
            self.manner, self.speech = {}, words.speech

    def business(self, calls: list[Call], line: int) -> None:
        for call in calls:
            if identifier(call.who) not in self.role_of:
                fix = "To add one, list it under a role's puppets in play.toml."
                self.faults.stop(self.script.path, line, f"{unknown('puppet', call.who, self.role_of)} {fix}")
        known = [call for call in calls if identifier(call.who) in self.role_of]
        self.add([self.step(identifier(call.who), call.tool, call.args, line) for call in known])

    def step(self, puppet: str, tool: str, args: dict[str, str], line: int) -> Step:
        direction, self.directions = " ".join(self.directions), []
        return Step(role=self.role_of[puppet], puppet=puppet, tool=tool, args=args, direction=direction, line=line)

    def add(self, steps: list[Step]) -> None:
        run = _Run(self.scene, steps)
        last = self.runs[-1] if self.runs else None
        if last and last.scene == run.scene and len(run.roles) == 1 and last.roles == run.roles:
            last.steps += steps
        elif steps:
            self.runs.append(run)


def _pieces(text: str) -> list[str]:
    """A paragraph may be longer than one call can hold."""
    pieces: list[str] = []
    while len(text) >= LINE_CHARACTERS:
        cut = max(text.rfind(". ", 0, LINE_CHARACTERS - 1), 0) or max(text.rfind(" ", 0, LINE_CHARACTERS - 1), 0)
        cut = cut + 1 if cut else LINE_CHARACTERS - 1
        pieces, text = [*pieces, text[:cut].strip()], text[cut:].strip()
    return [*pieces, text]


def beats_of(
    script: Script, scenes: list[Scene], role_of: dict[str, str], puppets: dict[str, Puppet], faults: Faults
) -> list[Beat]:
    """The script's beats, numbered from 1."""
    reader, parts = _Reader(script, role_of, puppets, faults), script.scenes()
    for scene, following in zip(scenes, [*scenes[1:], None], strict=True):
        reader.scene = scene.name
        for passage in parts[scene.name]:
            reader.read(passage)
        if following:
            reader.directions = []
            leaving = reader.staging.end_scene(cleared=following.backdrop != scene.backdrop)
            reader.business(leaving, parts[scene.name][-1].line)
    return [Beat(number=n, scene=run.scene, kind=run.kind, steps=run.steps) for n, run in enumerate(reader.runs, 1)]
