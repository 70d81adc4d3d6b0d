"""Turn a script's passages into beats.

Every beat wakes an actor, and every wake is a paid call. So a role's business joins its speech when the two are next to
each other, and a run of the court's remarks is one beat.
"""

from dataclasses import dataclass, field
from typing import Literal

from stage_server.errors import InputError, unknown
from stage_server.limits import LINE_CHARACTERS
from stage_server.play.model import COURT, Beat, Step
from stage_server.play.script import Direction, Heading, Script, Words
from stage_server.text import identifier

FIRST_SCENE = "opening"
_MANNERS = {"aside": "aside", "to the audience": "narrate"}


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
    def __init__(self, script: Script, role_of: dict[str, str]) -> None:
        self.script = script
        self.role_of = role_of
        self.runs: list[_Run] = []
        self.scene = FIRST_SCENE
        self.directions: list[str] = []  # printed words that wait for a step to stand before
        self.manner: dict[str, str] = {}  # how the next words are spoken
        self.speech = 0  # the speech that further words would continue

    def heading(self, heading: Heading) -> None:
        base = identifier(heading.title)[:56] or "scene"
        taken = {run.scene for run in self.runs}
        self.scene = next(
            name for n in range(1, len(taken) + 2) if (name := f"{base}-{n}" if n > 1 else base) not in taken
        )

    def direction(self, direction: Direction) -> None:
        self.speech = 0
        words = direction.text.lower()
        if direction.in_speech and not direction.calls and words in _MANNERS:
            self.manner["tool"] = _MANNERS[words]
        elif direction.in_speech and not direction.calls and words.isalpha():
            self.manner["emotion"] = words
        if direction.text:
            self.directions.append(direction.text)
        if direction.calls:
            self.add([self.step(call.who, call.tool, call.args, direction.line) for call in direction.calls])

    def words(self, words: Words) -> None:
        if words.speech == self.speech and len(self.runs[-1].steps[-1].text) + len(words.text) < LINE_CHARACTERS:
            steps = self.runs[-1].steps
            steps[-1] = steps[-1].model_copy(
                update={"args": steps[-1].args | {"text": f"{steps[-1].text}\n{words.text}"}}
            )
            return
        tool = self.manner.pop("tool", "say")
        if self.role_of.get(identifier(words.speaker)) == COURT:
            tool = "heckle"
        args = {"text": words.text} | (self.manner if tool == "say" else {})
        self.add([self.step(words.speaker, tool, args, words.line)])
        self.manner, self.speech = {}, words.speech

    def step(self, who: str, tool: str, args: dict[str, str], line: int) -> Step:
        puppet = identifier(who)
        if puppet not in self.role_of:
            raise InputError(
                f"{self.script.path}:{line}: {unknown('puppet', who, self.role_of)} "
                "To add one, list it under a role's puppets in play.toml."
            )
        direction, self.directions = " ".join(self.directions), []
        return Step(role=self.role_of[puppet], puppet=puppet, tool=tool, args=args, direction=direction, line=line)

    def add(self, steps: list[Step]) -> None:
        run = _Run(self.scene, steps)
        last = self.runs[-1] if self.runs else None
        if last and last.scene == run.scene and len(run.roles) == 1 and last.roles == run.roles:
            last.steps += steps
        else:
            self.runs.append(run)


def beats_of(script: Script, role_of: dict[str, str]) -> list[Beat]:
    """The script's beats, numbered from 1. `role_of` gives each puppet's role."""
    reader = _Reader(script, role_of)
    for passage in script.passages:
        match passage:
            case Heading():
                reader.heading(passage)
            case Direction():
                reader.direction(passage)
            case Words():
                reader.words(passage)
    return [Beat(number=n, scene=run.scene, kind=run.kind, steps=run.steps) for n, run in enumerate(reader.runs, 1)]
